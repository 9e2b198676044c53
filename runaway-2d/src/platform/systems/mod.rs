//! What the window library gets wrong on each system, and how we get round it.
//!
//! Each system has a file with its [`Native`]. The logic that needs no system is in the other files,
//! whose tests run everywhere.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(any(windows, test))]
mod ime;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(any(windows, target_os = "linux", test))]
mod opening;
#[cfg(any(windows, target_os = "linux", test))]
mod scan_codes;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

use macroquad::miniquad::conf::Conf;
use macroquad::miniquad::{KeyCode, window};
use runaway::prelude::*;

#[cfg(target_family = "wasm")]
pub(super) use self::browser::Native;
#[cfg(target_os = "macos")]
pub(super) use self::macos::Native;
#[cfg(windows)]
pub(super) use self::windows::Native;
#[cfg(target_os = "linux")]
pub(super) use self::x11::Native;
use crate::input::{InputEvent, Key, KeyLabels};
use crate::screen::{ScaleMode, Screen};

/// The default of each call is to trust the window library.
pub(super) trait System {
    /// Runs before the window opens, and may change how it does.
    fn new(config: &mut Conf, mode: ScaleMode) -> Self;

    /// Runs in the window's first frame, together with the start of its events.
    fn attach(&mut self) {}

    /// The window's size in the display's pixels, which is zero while it is minimised.
    fn size(&self) -> UVec2 {
        library_size()
    }

    fn dpi_scale(&self) -> f32 {
        window::dpi_scale()
    }

    /// Asks for a size in the display's pixels.
    fn set_size(&mut self, size: UVec2) {
        window::set_window_size(size.x, size.y);
    }

    fn set_fullscreen(&mut self, fullscreen: bool) {
        window::set_fullscreen(fullscreen);
    }

    /// Whether the player has ended the full screen since the last call, without the game's help.
    fn has_left_fullscreen(&mut self) -> bool {
        false
    }

    /// The key of the library's next event, if the library names it wrongly. It is called once for
    /// each press and release.
    fn true_key(&mut self, _: KeyCode) -> Option<Key> {
        None
    }

    fn key_labels(&mut self) -> KeyLabels {
        KeyLabels::default()
    }

    /// Whether the window has the focus although the library has just said otherwise.
    fn still_has_focus(&self) -> bool {
        false
    }

    /// Adds to a frame's events those that the library has missed.
    fn add_missed_events(&mut self, _: &mut Vec<InputEvent>) {}

    /// Runs after each of the game's frames.
    fn finish_frame(&mut self, _: &Screen) {}

    /// Runs whenever the library is about to get control back.
    fn ask_for_frame(&self) {}
}

fn library_size() -> UVec2 {
    Vec2::from(window::screen_size()).as_uvec2()
}

#[cfg(not(any(windows, target_os = "linux", target_os = "macos", target_family = "wasm")))]
pub(super) struct Native;

#[cfg(not(any(windows, target_os = "linux", target_os = "macos", target_family = "wasm")))]
impl System for Native {
    fn new(_: &mut Conf, _: ScaleMode) -> Native {
        Native
    }
}
