//! The one list of what every game has.

use runaway::prelude::*;

use super::missing_transform;
use crate::features::animation::{self, Animation, AnimationEnded, FrameEvent};
use crate::features::camera_motion::{self, Follow, Shake};
use crate::features::collider::Collider;
use crate::features::collision::{self, Collisions, ContactEnded, ContactStarted};
use crate::features::controls::Devices;
use crate::features::lights::Light;
use crate::features::maps::{MapLayer, MapObject, MapRoom, TileAnimation};
use crate::features::particles::Emitter;
use crate::features::paths::{FlowField, GridPath, PathGrid};
use crate::features::physics::{Body, Bumped, Crushed, Platformer};
use crate::features::shape::{self, Shape};
use crate::features::smooth::Smooth;
use crate::features::sound;
use crate::features::sprite::{self, Sprite};
use crate::features::text::{self, Text};
use crate::features::tilemap::{Properties, TileMap};
use crate::features::tween::{Tween, TweenEnded, Tweens};
use crate::plugin::Setup;
use crate::render::{Blend, Flash, Lighting, Material, Opacity, Parallax, Visible};
use crate::space::{self, Camera, Layer, Transform, YSorted};
use crate::{assets, input, render, screen};

/// The debug overlay is not here: it is added last, so that it is drawn over every plugin's overlay.
pub(super) fn install(setup: &mut Setup) {
    setup.add(input::install);
    setup.add(screen::install);
    setup.add(assets::install);
    setup.add(space::install);
    setup.add(render::install);

    // The components of one entity are drawn in this order.
    setup.add(shape::install);
    setup.add(sprite::install);
    setup.add(text::install);

    setup.add(animation::install);
    setup.add(camera_motion::install);
    setup.add(collision::install);
    setup.add(sound::install);
    setup.add(missing_transform::install);
    setup.register::<(Body, Platformer, Bumped, Crushed)>();
    setup.register::<(PathGrid, FlowField, GridPath)>();
    setup.register::<Devices>();
    setup.register::<(TileMap, Properties)>();
    setup.register::<(MapRoom, MapLayer, MapObject, TileAnimation)>();

    // Each of these installs its own feature, when a scene first holds one.
    setup.register::<(Emitter, Light)>();
}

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
    world.register_built_in::<(Transform, Layer, Camera, YSorted)>();
    world.register_built_in::<(Shape, Sprite, Text)>();
    world.register_built_in::<(Blend, Opacity, Visible, Flash, Material, Parallax, Lighting)>();
    world.register_built_in::<(Animation, Tween, Tweens, Smooth)>();
    world.register_built_in::<(Follow, Shake, FrameEvent)>();
    world.register_built_in::<(Collider, Collisions)>();
    world.register_built_in::<(Body, Platformer, Bumped, Crushed)>();
    world.register_built_in::<(PathGrid, FlowField, GridPath)>();
    world.register_built_in::<Devices>();
    world.register_built_in::<(TileMap, Properties)>();
    world.register_built_in::<(MapRoom, MapLayer, MapObject, TileAnimation)>();
    world.register_built_in::<(Emitter, Light)>();
    world.register_built_in::<sound::Listener>();
    world.register_built_in::<(AnimationEnded, TweenEnded, ContactStarted, ContactEnded)>();
}
