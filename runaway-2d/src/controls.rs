//! A player's controls as one struct, filled from keys, the mouse, gamepads and touch.
//!
//! ```
//! use runaway::controls::*;
//! use runaway::prelude::*;
//!
//! #[derive(Component, Controls, Clone, Default)]
//! struct Pad {
//!     #[bind(Key::Space, PadButton::South)]
//!     jump: Action,
//!     #[bind(Stick::WASD, Stick::ARROWS, Stick::LEFT)]
//!     walk: Vec2,
//! }
//!
//! let mut game = Game::new("Jump", 800, 600).headless(|world| {
//!     world.add_system(systems![read_controls::<Pad>]);
//!     world.spawn((Pad::default(), Devices::ANY));
//! })?;
//! game.press(PadButton::South).press(Key::D).step(0.1)?;
//! let pad = game.world().view::<&Pad>().single().unwrap().clone();
//! assert!(pad.jump.pressed() && pad.walk == Vec2::X);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use runaway_macros::Controls;

pub use crate::features::controls::{
    Action, Binding, BindingRow, BindingTable, Bindings, Conflict, Controls, Devices,
    PackedControls, Rumble, RumbleRequest, Stick, TouchButton, TouchStick, Wheel, read_controls,
};
pub use crate::input::{DeviceKind, KeyLabels, PadAxis, PadButton, PadId, PadState};

/// What generated code uses. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::features::controls::{Field, Kind, Value, ValueMut, packed_len};
}
