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
    LocalTransforms::adjust_in(world, hold_back);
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
pub struct Smooth {
    /// The transform before the tick that is running, unless it has teleported since.
    #[serde(skip)]
    before: Option<Transform>,
    /// The list that last moved it, and what that tick added to each part of its transform.
    #[serde(skip)]
    last_step: Option<(SystemId, Transform)>,
}

impl Smooth {
    /// Shows the entity where it is at the end of this tick, without sliding there.
    pub fn teleport(&mut self) {
        *self = Smooth::default();
    }

    /// Where the entity is drawn, given [`Time::blend`] of the list that moves it. A camera that
    /// follows it from a `#[late_update]` of that list needs this.
    pub fn blended(&self, transform: &Transform, blend: f32) -> Transform {
        let Some((_, step)) = self.last_step else { return *transform };
        let short = 1.0 - blend;
        Transform {
            position: transform.position - step.position * short,
            rotation: transform.rotation - step.rotation * short,
            scale: transform.scale - step.scale * short,
        }
    }
}

fn hold_back(world: &World, transforms: &mut LocalTransforms) {
    for (entity, own, smooth) in world.view::<(Entity, &Transform, &Smooth)>() {
        let blend = smooth.last_step.and_then(|(list, _)| world.clock(list)?.blend());
        let drawn = transforms.adjust(entity, own);
        *drawn = smooth.blended(drawn, blend.unwrap_or(1.0));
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
        // A list around this one must not take this move for its own.
        match smooth.before.replace(*now) {
            Some(before) if before != *now => {
                let rotation = (now.rotation - before.rotation + PI).rem_euclid(TAU) - PI;
                // Turning to face the other way is a jump, not a squeeze through zero.
                let mirrored = (now.scale * before.scale).cmplt(Vec2::ZERO);
                let scale = Vec2::select(mirrored, Vec2::ZERO, now.scale - before.scale);
                smooth.last_step = Some((
                    list,
                    Transform { position: now.position - before.position, rotation, scale },
                ));
            }
            _ => _ = smooth.last_step.take_if(|(mover, _)| *mover == list),
        }
    }
}
