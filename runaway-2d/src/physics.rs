//! Bodies that walk, ride and bounce, a ready platformer, what rays hit, and paths on a grid.
//!
//! See [`move_bodies`] for an example.

pub use crate::features::collision::Hit;
pub use crate::features::geometry::ColliderPoints;
pub use crate::features::paths::{FlowField, GridPath, Movement, NoPath, PathGrid};
pub use crate::features::physics::{Body, Bumped, Crushed, Platformer, SolidSurface, move_bodies};
