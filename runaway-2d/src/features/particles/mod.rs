//! Particles: many small pictures that one component sends out, moves and draws.

mod advance;
mod between;
mod birth;
mod check;
mod drawer;
mod emitter;
mod frames;
mod history;
mod looks;
mod maths;
mod place;
mod swarm;

pub use between::Between;
pub use emitter::{Area, Burst, Dot, Emitter};
use runaway::prelude::*;

use self::advance::Advancer;
use self::drawer::EmitterDrawer;
use crate::plugin::{Setup, Stage};

fn install(setup: &mut Setup) {
    setup.draw(EmitterDrawer::default());
    setup.share(Advancer::default());
    setup.at(Stage::AfterUpdates, |world, frame| advance(world, animation_time(world, frame.dt())));
    // A scene is drawn before its first update, and its warm-ups must show by then.
    setup.at(Stage::AfterSceneChanges, |world, _| {
        if world.view::<&Emitter>().iter().any(|emitter| emitter.live.owner.is_none()) {
            advance(world, 0.0);
        }
    });
}

fn advance(world: &mut World, seconds: f32) {
    world.with_resource(|world, advancer: &mut Advancer| advancer.advance_all(world, seconds));
}

/// The seconds that the list `animation` gets from a frame of `dt`.
fn animation_time(world: &World, dt: f32) -> f32 {
    let clock = world.find_system("animation").and_then(|list| world.clock(list));
    match clock {
        Some(clock) if !clock.is_paused() && dt.is_finite() => {
            (dt * clock.time_scale()).clamp(0.0, clock.max_time().min(f32::MAX))
        }
        _ => 0.0,
    }
}
