//! Bodies that walk, ride and bounce, a ready platformer, and what rays hit.
//!
//! See [`move_bodies`] for an example.

pub use crate::features::collision::Hit;
pub use crate::features::geometry::Outline;
pub use crate::features::physics::{Body, Bumped, Crushed, Platformer, Surface, move_bodies};
