//! Draws an entity between its last two fixed steps.
//!
//! It notes how far the last tick moved the entity, and draws it short by the part of a step that
//! has yet to pass. A move made outside the ticks therefore shows at once.

use std::f32::consts::{PI, TAU};

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::plugin::Setup;
use crate::space::{LocalTransforms, Transform};

pub(crate) fn install(setup: &mut Setup) {
    setup.register::<Smooth>();
    setup.each_scene(add_to);
}

pub(crate) fn add_to(world: &mut World) {
    world.around_fixed_ticks(before_tick, after_tick);
    LocalTransforms::adjust_in(world, interpolate);
}

/// Makes an entity that moves in a fixed-step list draw smoothly at any frame rate, at most one step
/// behind its [`Transform`]. Its children, and a camera on it, follow.
///
/// ```
/// # use runaway::prelude::*;
/// #[update]
/// fn wrap_around(transform: &mut Transform, smooth: &mut Smooth) {
///     if transform.position.x > 800.0 {
///         transform.position.x = 0.0;
///         smooth.teleport();
///     }
/// }
///
/// # let mut world = World::new();
/// world.spawn((Transform::at(0.0, 300.0), Sprite::new("ball.png"), Smooth::default()));
/// ```
#[derive(Component, Clone, Default, Debug, Serialize, Deserialize)]
#[doc(alias = "interpolation", alias = "physics_interpolation", alias = "RigidbodyInterpolation2D")]
pub struct Smooth {
    /// The transform before the tick that is running, unless it has teleported since.
    #[serde(skip)]
    before: Option<Transform>,
    #[serde(skip)]
    last_step: Option<Step>,
}

/// One tick that moved an entity.
#[derive(Clone, Copy, Debug)]
struct Step {
    list: SystemId,
    /// What the tick added to each part of the transform.
    change: Transform,
}

impl Smooth {
    /// Shows the entity where it is at the end of this tick, without sliding there.
    #[doc(alias = "reset_physics_interpolation")]
    pub fn teleport(&mut self) {
        *self = Smooth::default();
    }

    /// Where the entity is drawn, given [`Time::blend`] of the list that moves it. Code of your
    /// own that follows it from a `#[late_update]` of that list needs this.
    pub fn blended(&self, transform: &Transform, blend: f32) -> Transform {
        let Some(Step { change, .. }) = self.last_step else { return *transform };
        let remaining = 1.0 - blend;
        Transform {
            position: transform.position - change.position * remaining,
            rotation: transform.rotation - change.rotation * remaining,
            scale: transform.scale - change.scale * remaining,
        }
    }

    /// Where the entity is drawn, by the clocks of its world.
    #[inline]
    pub(crate) fn blended_in(&self, world: &World, transform: &Transform) -> Transform {
        let blend = self.last_step.and_then(|step| world.clock(step.list)?.blend());
        self.blended(transform, blend.unwrap_or(1.0))
    }
}

fn interpolate(world: &World, transforms: &mut LocalTransforms) {
    for (entity, own, smooth) in world.view::<(Entity, &Transform, &Smooth)>() {
        let drawn = transforms.adjust(entity, own);
        *drawn = smooth.blended_in(world, drawn);
    }
}

fn before_tick(world: &mut World, _: SystemId) {
    world
        .view_mut::<(&mut Smooth, &Transform)>()
        .iter_mut()
        .for_each(|(smooth, now)| smooth.before = Some(*now));
}

fn after_tick(world: &mut World, list: SystemId) {
    for (smooth, now) in world.view_mut::<(&mut Smooth, &Transform)>() {
        // `before` is renewed, so that a list around this one does not take this move for its own.
        match smooth.before.replace(*now) {
            Some(before) if before != *now => {
                smooth.last_step = Some(Step { list, change: change_between(&before, now) });
            }
            _ => {
                if smooth.last_step.is_some_and(|step| step.list == list) {
                    smooth.last_step = None;
                }
            }
        }
    }
}

#[inline]
fn change_between(before: &Transform, now: &Transform) -> Transform {
    let shortest_turn = (now.rotation - before.rotation + PI).rem_euclid(TAU) - PI;
    // Turning to face the other way is a jump, not a squeeze through zero.
    let mirrored = (now.scale * before.scale).cmplt(Vec2::ZERO);
    let scale = Vec2::select(mirrored, Vec2::ZERO, now.scale - before.scale);
    Transform { position: now.position - before.position, rotation: shortest_turn, scale }
}
