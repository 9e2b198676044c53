//! The debug overlay, for switching it by code.

pub use crate::features::overlay::DebugOverlay;
