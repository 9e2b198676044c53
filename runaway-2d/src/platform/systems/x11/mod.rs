//! X11: the display's scale, and keys by their position.
#![allow(unsafe_code)]

mod keyboard;

use std::ffi::c_int;
use std::{mem, ptr};

use macroquad::miniquad::KeyCode;
use macroquad::miniquad::conf::Conf;
use macroquad::miniquad::native::linux_x11::libx11::{Display, LibX11};
use macroquad::miniquad::native::module::Module;
use runaway::prelude::*;

use self::keyboard::Keyboard;
use super::System;
use super::opening::scale_window;
use crate::input::{Key, KeyLabels};
use crate::screen::{ScaleMode, Screen};

pub(in crate::platform) struct Native {
    /// Without it, keys are named as the window library names them.
    keyboard: Option<Keyboard>,
}

impl System for Native {
    fn new(config: &mut Conf, mode: ScaleMode) -> Native {
        if let Some((dpi_scale, display)) = measure_display() {
            // The rest is for the title bar and the desktop's panels.
            scale_window(config, dpi_scale, display * 9 / 10, mode);
        }
        Native { keyboard: None }
    }

    fn attach(&mut self) {
        self.keyboard = Keyboard::attach();
    }

    fn true_key(&mut self, _: KeyCode) -> Option<Key> {
        self.keyboard.as_mut()?.next_key()
    }

    fn key_labels(&mut self) -> KeyLabels {
        self.keyboard.as_ref().map(Keyboard::labels).unwrap_or_default()
    }

    fn finish_frame(&mut self, _: &Screen) {
        if let Some(keyboard) = &mut self.keyboard {
            keyboard.forget_dropped_events();
        }
    }
}

/// A function of a system library, which then stays loaded. `F` is its signature.
fn function<F>(library: &str, name: &str) -> Option<F> {
    mem::ManuallyDrop::new(Module::load(library).ok()?).get_symbol(name).ok()
}

const XLIB: &str = "libX11.so.6";

/// The display's scale and size. The window library tells the scale only once the window is open.
fn measure_display() -> Option<(f32, IVec2)> {
    type Side = unsafe extern "C" fn(*mut Display, c_int) -> c_int;
    let width: Side = function(XLIB, "XDisplayWidth")?;
    let height: Side = function(XLIB, "XDisplayHeight")?;
    let mut xlib = LibX11::try_load().ok()?;
    // SAFETY: Xlib is started as the window library starts it, and every display has a screen 0.
    unsafe {
        (xlib.XInitThreads)();
        (xlib.XrmInitialize)();
        // It stays open, because a server may restart when its last client leaves.
        let display = (xlib.XOpenDisplay)(ptr::null());
        (!display.is_null()).then(|| {
            (xlib.update_system_dpi(display), ivec2(width(display, 0), height(display, 0)))
        })
    }
}
