//! The components that make an entity visible. On one entity a shape is drawn first, then a sprite,
//! then text.

mod layout;
mod shape;
mod sprite;
mod text;

pub(crate) use layout::Layout;
pub use shape::{Shape, ShapeForm};
pub use sprite::{Sampling, Sprite};
pub use text::{Align, Text};
