//! Paths on a grid: A* for one walker, and a flow field for a crowd.
//!
//! Costs are whole numbers and ties go by the place of a cell, so a result depends on the grid alone.

mod cells;
mod field;
mod grid;
mod path;
mod saved;
mod scan;
mod search;
mod steering;
mod straighten;

pub use field::FlowField;
pub use grid::{Movement, PathGrid};
pub use path::{GridPath, NoPath};
