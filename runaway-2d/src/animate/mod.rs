//! Things that change by themselves: frame animation, tweens, and smooth drawing over fixed steps.

mod animation;
mod clip;
mod ease;
mod smooth;
mod timeline;
mod tween;
mod tweening;

pub use animation::{Animation, AnimationEnded};
pub use clip::{Clip, PlayMode};
pub use ease::Ease;
use runaway::prelude::*;
pub use smooth::Smooth;
pub use tween::{Tween, Tweenable};
pub use tweening::{TweenEnded, Tweening, Tweens};

use self::animation::Animator;
use self::tweening::Tweener;

/// Makes a world run [`Animation`]s, [`Tween`]s and [`Smooth`]. Every scene does already; a plain
/// world needs this call, and for animations an [`Assets`](crate::Assets) resource.
///
/// They are late updates in a list named `animation`, after all others. Pause or scale its clock to
/// pause or slow them.
pub fn add_animation(world: &mut World) -> SystemId {
    world.around_fixed_ticks(smooth::before_tick, smooth::after_tick);
    let list = systems![].with(Tweener::default()).with(Animator::default());
    world.add_system(list.named("animation").priority(i32::MIN))
}
