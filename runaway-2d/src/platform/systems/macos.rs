//! macOS: sizes in points, a move that counts as losing the focus, and frames without vsync.
#![allow(unsafe_code)]
#![allow(unexpected_cfgs, reason = "`msg_send` names a feature of its own crate")]

use macroquad::miniquad::conf::Conf;
use macroquad::miniquad::native::apple::frameworks::{
    BOOL, NO, NSRect, ObjcId, msg_send, sel, sel_impl,
};
use macroquad::miniquad::window;
use runaway::prelude::*;

use super::System;
use crate::screen::ScaleMode;

pub(in crate::platform) struct Native {
    has_vsync: bool,
}

impl System for Native {
    /// The library waits for the display whatever the swap interval, except in the loop that draws
    /// on demand. So a game without vsync uses that loop, and demands every frame.
    fn new(config: &mut Conf, _: ScaleMode) -> Native {
        let has_vsync = config.platform.swap_interval != Some(0);
        config.platform.blocking_event_loop = !has_vsync;
        Native { has_vsync }
    }

    fn ask_for_frame(&self) {
        if !self.has_vsync {
            window::schedule_update();
        }
    }

    /// The library takes points, and counts the title bar among them.
    fn set_size(&mut self, size: UVec2) {
        // SAFETY: the view and its window live while frames run, this is their thread, and `frame`
        // gives a rectangle.
        let (outer, inner): (NSRect, NSRect) =
            unsafe { (msg_send![own_window(), frame], msg_send![window::apple_view(), frame]) };
        let title_bar = (outer.size.height - inner.size.height) as f32;
        let points = (size.as_vec2() / self.dpi_scale() + vec2(0.0, title_bar)).round().as_uvec2();
        window::set_window_size(points.x.max(1), points.y.max(1));
    }

    /// The library reports a move of the window as it reports the loss of the focus.
    fn still_has_focus(&self) -> bool {
        // SAFETY: the window lives while frames run, this is its thread, and the call gives a `BOOL`.
        let is_key: BOOL = unsafe { msg_send![own_window(), isKeyWindow] };
        is_key != NO
    }
}

fn own_window() -> ObjcId {
    // SAFETY: the view lives while frames run, this is its thread, and the call gives an object.
    unsafe { msg_send![window::apple_view(), window] }
}
