//! Frame animation of sprites, and the list of systems that it shares with tweens.

mod animator;
mod clip;
mod clip_frames;
mod frame_events;
mod playing;
mod steps;

pub use clip::Clip;
pub use frame_events::FrameEvent;
pub use playing::{Animation, AnimationEnded};
use runaway::prelude::*;

use self::animator::Animator;
use crate::features::smooth;
use crate::features::text::type_letters;
use crate::features::tween::{self, Tweener};
use crate::plugin::Setup;

pub(crate) fn install(setup: &mut Setup) {
    setup.add(tween::install);
    setup.add(smooth::install);
    setup.register::<(Animation, AnimationEnded, FrameEvent)>();
    setup.each_scene(|world| _ = add_list(world));
}

/// Makes a world run [`Animation`]s, [`Tween`](crate::Tween)s and [`Smooth`](crate::Smooth). Every
/// scene does so already. A plain world needs this call, and for animations it also needs an
/// [`Assets`](crate::Assets) resource.
///
/// They are late updates in a list named `animation`, after all others. Pause or scale its clock to
/// pause or slow them.
///
/// ```
/// # use runaway::prelude::*;
/// let mut world = World::new();
/// runaway::add_animation(&mut world);
/// let door = world.spawn((Transform::at(0.0, 0.0), Tween::move_to(vec2(0.0, 80.0), 2.0)));
/// world.update(0.5);
/// assert_eq!(world.get::<Transform>(door).unwrap().position.y, 20.0);
/// ```
pub fn add_animation(world: &mut World) -> SystemId {
    smooth::add_to(world);
    add_list(world)
}

fn add_list(world: &mut World) -> SystemId {
    // They hold only caches, and work that is done within one frame.
    world.leave_out_of_snapshots::<Tweener>();
    world.leave_out_of_snapshots::<Animator>();
    let list = systems![type_letters].with(Tweener::default()).with(Animator::default());
    world.add_system(list.named("animation").priority(i32::MIN))
}
