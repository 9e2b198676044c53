//! Turns real gamepads into `InputEvent`s, and passes rumble on to them.
//!
//! Each kind of build has a `Pads` of its own, with the same three calls: `new`, `take` before a frame, and
//! `grant_requests` after it.

#[cfg(not(any(feature = "gamepad", target_family = "wasm")))]
mod absent;
#[cfg(target_family = "wasm")]
mod browser;
#[cfg(all(feature = "gamepad", not(target_family = "wasm")))]
mod desktop;

#[cfg(not(any(feature = "gamepad", target_family = "wasm")))]
pub(super) use absent::Pads;
#[cfg(target_family = "wasm")]
pub(super) use browser::Pads;
#[cfg(all(feature = "gamepad", not(target_family = "wasm")))]
pub(super) use desktop::Pads;
