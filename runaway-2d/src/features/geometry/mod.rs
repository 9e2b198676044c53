//! The geometry beneath collision. Nothing here knows an entity.
//!
//! Every test of two shapes is a test of one point against their [`Difference`]. That works in `f64`, so
//! the only rounding that matters is that of the `f32` positions which go in and come out.

mod bounds;
mod convex;
mod difference;
mod hilbert;
mod outline;
mod tree;

pub(crate) use bounds::{Bounds, Sweep};
pub(crate) use convex::{Convex, RoundedBox};
pub(crate) use difference::{Difference, Impact};
pub use outline::ColliderPoints;
pub(crate) use tree::{Item, Lanes, Tree};

/// How far a shape may be inside a solid and still count as resting on it, so that rounding neither
/// drops it through a floor nor catches it on the seam between two tiles.
pub(crate) const SKIN: f32 = 1e-3;

/// The share of a coordinate that a few sums can lose to rounding.
pub(crate) const ROUNDING: f32 = 2.0 * f32::EPSILON;
