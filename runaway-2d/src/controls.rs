//! Gamepads.

pub use crate::input::{PadAxis, PadButton, PadId, PadState};
