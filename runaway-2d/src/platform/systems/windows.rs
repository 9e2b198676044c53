//! Windows: the display's scale, the way back from the full screen, drags, labels and the input method.
#![allow(unsafe_code)]

use macroquad::miniquad::conf::Conf;
use macroquad::miniquad::window;
use runaway::prelude::*;

use super::ime::Ime;
use super::opening::scale_window;
use super::scan_codes::scan_codes;
use super::{System, library_size};
use crate::host::now;
use crate::input::{Button, InputEvent, KeyLabels, MouseButton, take_interest_in_text};
use crate::screen::{ScaleMode, Screen};

type Handle = isize;

const SM_CXFULLSCREEN: i32 = 16;
const SM_CYFULLSCREEN: i32 = 17;
const SM_SWAPBUTTON: i32 = 23;
const VK_LBUTTON: i32 = 1;
const VK_RBUTTON: i32 = 2;
const VK_MBUTTON: i32 = 4;
const MAPVK_VSC_TO_VK: u32 = 1;
const MAPVK_VK_TO_CHAR: u32 = 2;

// SAFETY: these are the signatures in Windows' headers. A bad handle only makes a call fail.
#[link(name = "user32")]
unsafe extern "system" {
    safe fn SetProcessDPIAware() -> i32;
    safe fn GetDpiForSystem() -> u32;
    safe fn GetSystemMetrics(index: i32) -> i32;
    safe fn WindowFromDC(context: Handle) -> Handle;
    safe fn GetWindowRect(window: Handle, edges: &mut [i32; 4]) -> i32;
    safe fn IsIconic(window: Handle) -> i32;
    safe fn GetCapture() -> Handle;
    safe fn SetCapture(window: Handle) -> Handle;
    safe fn ReleaseCapture() -> i32;
    safe fn GetAsyncKeyState(key: i32) -> i16;
    safe fn GetKeyboardLayout(thread: u32) -> Handle;
    safe fn MapVirtualKeyW(code: u32, direction: u32) -> u32;
}

// SAFETY: as above.
#[link(name = "opengl32")]
unsafe extern "system" {
    safe fn wglGetCurrentDC() -> Handle;
}

#[derive(Default)]
pub(in crate::platform) struct Native {
    window: Handle,
    dpi_scale: f32,
    is_fullscreen: bool,
    /// The corner and the size that the window goes back to from the full screen.
    windowed: (IVec2, UVec2),
    held: Vec<MouseButton>,
    ime: Ime,
    layout: Handle,
    labels: KeyLabels,
}

impl System for Native {
    fn new(config: &mut Conf, mode: ScaleMode) -> Native {
        // The library would divide sizes by the scale and multiply them again, and lose a pixel.
        // So it is not told of the scale, and counts the display's pixels.
        if std::mem::take(&mut config.high_dpi) {
            SetProcessDPIAware();
        }
        let dpi_scale = GetDpiForSystem() as f32 / 96.0;
        let room = ivec2(GetSystemMetrics(SM_CXFULLSCREEN), GetSystemMetrics(SM_CYFULLSCREEN));
        scale_window(config, dpi_scale, room, mode);
        let size = ivec2(config.window_width, config.window_height);
        let windowed = (((room - size) / 2).max(IVec2::ZERO), size.as_uvec2());
        Native { dpi_scale, is_fullscreen: config.fullscreen, windowed, ..Native::default() }
    }

    fn attach(&mut self) {
        self.window = WindowFromDC(wglGetCurrentDC());
    }

    fn size(&self) -> UVec2 {
        if IsIconic(self.window) == 0 { library_size() } else { UVec2::ZERO }
    }

    fn dpi_scale(&self) -> f32 {
        self.dpi_scale
    }

    fn set_size(&mut self, size: UVec2) {
        if self.is_fullscreen {
            self.windowed.1 = size;
        } else {
            window::set_window_size(size.x, size.y);
        }
    }

    /// The library would leave the window as large as the display.
    fn set_fullscreen(&mut self, fullscreen: bool) {
        if std::mem::replace(&mut self.is_fullscreen, fullscreen) == fullscreen {
            return;
        }
        window::set_fullscreen(fullscreen);
        let mut edges = [0; 4];
        if !fullscreen {
            let (corner, size) = self.windowed;
            window::set_window_size(size.x, size.y);
            // The library casts these back, so a corner on a display to the left stays negative.
            window::set_window_position(corner.x as u32, corner.y as u32);
        } else if IsIconic(self.window) == 0 && GetWindowRect(self.window, &mut edges) != 0 {
            self.windowed = (ivec2(edges[0], edges[1]), library_size());
        }
    }

    fn key_labels(&mut self) -> KeyLabels {
        let layout = GetKeyboardLayout(0);
        if std::mem::replace(&mut self.layout, layout) != layout {
            self.labels = KeyLabels::of_layout(scan_codes().map(|code| {
                let key = MapVirtualKeyW(code.into(), MAPVK_VSC_TO_VK);
                // The high bits mark a dead key.
                char::from_u32(MapVirtualKeyW(key, MAPVK_VK_TO_CHAR) & 0xffff)
            }));
        }
        self.labels
    }

    /// A window hears of the mouse outside it only while it has captured it.
    fn add_missed_events(&mut self, events: &mut Vec<InputEvent>) {
        for event in &*events {
            match *event {
                InputEvent::Pressed(Button::Mouse(button)) => self.held.push(button),
                InputEvent::Released(Button::Mouse(button)) => self.held.retain(|&it| it != button),
                InputEvent::FocusLost => self.held.clear(),
                _ => {}
            }
        }
        let has_captured = GetCapture() == self.window;
        if self.held.is_empty() && has_captured {
            ReleaseCapture();
        } else if !self.held.is_empty() && !has_captured {
            SetCapture(self.window);
            let released = self.held.extract_if(.., |&mut button| !is_down(button));
            events.extend(released.map(|button| InputEvent::Released(button.into())));
        }
    }

    fn finish_frame(&mut self, screen: &Screen) {
        if let Some(is_on) = self.ime.update(screen.takes_text(), take_interest_in_text(), now()) {
            window::set_ime_enabled(is_on);
        }
    }
}

fn is_down(button: MouseButton) -> bool {
    // This call names a button by its side, whichever is the main one.
    let key = match (button, GetSystemMetrics(SM_SWAPBUTTON) != 0) {
        (MouseButton::Left, false) | (MouseButton::Right, true) => VK_LBUTTON,
        (MouseButton::Right, false) | (MouseButton::Left, true) => VK_RBUTTON,
        (MouseButton::Middle, _) => VK_MBUTTON,
    };
    GetAsyncKeyState(key) < 0
}
