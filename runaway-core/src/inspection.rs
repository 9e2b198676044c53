//! Looking at values, editing them and watching them, for tools that do not name their types.
//!
//! A [`ValueId`] stands for one component of one entity, or for one resource.
//!
//! Printing, editing and watching need a debug build, or the Cargo feature `debug-tools`. Without
//! either, values are still listed, but none has a text and none is editable.

pub use crate::files::{EditError, Edited, Field};
pub use crate::world::{ValueId, ValueType};
