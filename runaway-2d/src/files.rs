//! Lets levels and saves hold the 2D layer's types.

use runaway::prelude::*;

use crate::{
    Animation, Camera, Collider, Collisions, Layer, Shape, Smooth, Sprite, Text, Transform, Tween,
    Tweens, YSorted,
};

/// Registers the 2D layer's components and resources for files. Every scene has them already; a
/// plain world, such as a test's or a tool's, needs this call.
///
/// ```
/// # use runaway::prelude::*;
/// let mut world = World::new();
/// runaway::register_2d(&mut world);
/// world.load(r#"(entities: [(Transform: (position: (40, 30)), Sprite: (image: "bunny.png"))])"#)?;
/// assert_eq!(world.view::<&Sprite>().single(), Some(&Sprite::new("bunny.png")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn register_2d(world: &mut World) {
    world.register_built_in::<BuiltIn>();
}

type BuiltIn = (
    (Transform, Layer, Sprite, Shape, Text, Camera, YSorted),
    (Animation, Tween, Tweens, Smooth, Collider, Collisions),
);

/// The same for a new scene, in a way that costs nothing unless the game uses files.
pub(crate) fn register_in_scene(world: &mut World) {
    world.register_built_in_lazily::<BuiltIn>();
}
