//! Fire, smoke, sparks and rain. An [`Emitter`] is one component, and its particles are not entities.
//!
//! ```
//! use runaway::particles::Emitter;
//! use runaway::prelude::*;
//!
//! # let mut world = World::new();
//! let sparks = Emitter::explosion(80).colors([Color::YELLOW, Color::RED.with_alpha(0.0)]);
//! world.spawn((Transform::at(400.0, 300.0), sparks));
//! ```

pub use crate::features::particles::{Area, Between, Burst, Dot, Emitter};
pub use crate::render::Blend;
