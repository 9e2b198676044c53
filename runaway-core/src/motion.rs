//! Position, velocity and acceleration in three dimensions, and the system that joins them.
//!
//! ```
//! # use runaway::prelude::*;
//! use runaway::motion::{Acceleration, MotionSystem, Position, Velocity};
//!
//! let mut world = World::new();
//! world.add_system(MotionSystem);
//! let alice = world.spawn((Position(Vec3::ZERO), Velocity(Vec3::ZERO), Acceleration(Vec3::Z)));
//! world.update(5.0);
//! assert_eq!(world.get::<Position>(alice).unwrap().0.z, 12.5);
//! ```

use glam::Vec3;
use runaway_macros::{Component, system};
use serde::{Deserialize, Serialize};

/// Where an entity is.
#[derive(Component, Clone, Copy, Default, PartialEq, Debug, Serialize, Deserialize)]
pub struct Position(pub Vec3);

/// How far its [`Position`] moves in a second.
#[derive(Component, Clone, Copy, Default, PartialEq, Debug, Serialize, Deserialize)]
pub struct Velocity(pub Vec3);

/// How much its [`Velocity`] changes in a second.
#[derive(Component, Clone, Copy, Default, PartialEq, Debug, Serialize, Deserialize)]
pub struct Acceleration(pub Vec3);

/// Moves every entity that has a [`Position`] and a [`Velocity`], and perhaps an [`Acceleration`].
/// For constant acceleration it is exact to rounding at any frame rate.
#[derive(Clone, Copy, Default, Debug)]
pub struct MotionSystem;

#[system]
impl MotionSystem {
    #[update(allow_unmatched)]
    fn advance(
        position: &mut Position,
        velocity: &mut Velocity,
        acceleration: Option<&Acceleration>,
        dt: f32,
    ) {
        if let Some(acceleration) = acceleration {
            let gain = acceleration.0 * dt;
            position.0 += (velocity.0 + gain * 0.5) * dt;
            velocity.0 += gain;
        } else {
            position.0 += velocity.0 * dt;
        }
    }
}
