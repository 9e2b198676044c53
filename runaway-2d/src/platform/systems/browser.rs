//! The web: the full screen and the keyboard. Most of the work is the page's, in `runaway.js`.

use macroquad::miniquad::KeyCode;
use macroquad::miniquad::conf::Conf;
use runaway::prelude::*;

use super::System;
use crate::host::web;
use crate::input::{Key, KeyLabels};
use crate::screen::ScaleMode;

pub(in crate::platform) struct Native {
    labels: KeyLabels,
}

impl System for Native {
    /// The library ignores this setting on the web.
    fn new(config: &mut Conf, _: ScaleMode) -> Native {
        web::set_fullscreen(config.fullscreen);
        Native { labels: KeyLabels::default() }
    }

    /// The page decides the size.
    fn set_size(&mut self, _: UVec2) {}

    fn set_fullscreen(&mut self, fullscreen: bool) {
        web::set_fullscreen(fullscreen);
    }

    fn has_left_fullscreen(&mut self) -> bool {
        web::has_left_fullscreen()
    }

    /// The library has no number for the backquote, so the page sends it as a key that we lack.
    fn true_key(&mut self, code: KeyCode) -> Option<Key> {
        (code == KeyCode::F24).then_some(Key::Backquote)
    }

    fn key_labels(&mut self) -> KeyLabels {
        if let Some(typed) = web::new_key_layout() {
            self.labels = KeyLabels::of_layout(typed.chars().map(Some));
        }
        self.labels
    }
}
