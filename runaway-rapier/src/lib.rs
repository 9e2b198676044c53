//! Rigid bodies for Runaway: things that tumble, stack and swing on joints, by [rapier2d](https://rapier.rs).
//!
//! ```
//! use runaway::prelude::*;
//! use runaway_rapier::{RigidBody, move_rigid_bodies};
//!
//! let mut world = World::new();
//! world.add_system(systems![move_rigid_bodies].fixed_step(1.0 / 60.0));
//! world.spawn((Transform::at(0.0, 110.0), Collider::rect(800.0, 20.0).solid()));
//! let tilted = Transform::at(0.0, 0.0).rotated(0.3);
//! let barrel = world.spawn((tilted, Collider::rect(32.0, 32.0).solid(), RigidBody::dynamic()));
//! for _ in 0..120 {
//!     world.update(1.0 / 60.0);
//! }
//! assert_eq!(world.get::<Transform>(barrel).unwrap().position.y.round(), 84.0);
//! ```
//!
//! | Name | Is |
//! |---|---|
//! | [`RigidBody`] | the component with a body's velocity, mass and surface |
//! | [`Joint`] | a component that ties two entities together |
//! | [`move_rigid_bodies`] | the function that runs the simulation |
//! | [`RigidSettings`] | a resource with the gravity |
//! | [`rigid_bodies`] | the plugin that lets levels and saves hold all these |
//!
//! Lengths are in the world's units, which are pixels, and y points down. Angles are in radians, clockwise.

mod body;
mod joint;
mod plugin;
mod settings;
mod simulation;

pub use body::{BodyKind, RigidBody};
pub use joint::{Joint, JointKind, Motor};
pub use plugin::{register_rigid_bodies, rigid_bodies};
pub use settings::RigidSettings;
pub use simulation::move_rigid_bodies;

#[cfg(doctest)]
#[doc = include_str!("../../docs/rigid-bodies.md")]
mod manual {}
