//! A desktop build without the feature `gamepad`, which only says why no pad answers.

use std::sync::atomic::Ordering;

use runaway::Reporter;
use runaway::prelude::*;

use crate::input::InputEvent;
use crate::input::pad_events::WANTS_PADS;

pub(crate) struct Pads {
    has_told: bool,
}

impl Pads {
    pub fn new() -> Pads {
        Pads { has_told: false }
    }

    pub fn take(&mut self) -> impl Iterator<Item = InputEvent> {
        std::iter::empty()
    }

    pub fn grant_requests(&mut self, _: &mut World) {
        if !self.has_told && WANTS_PADS.load(Ordering::Relaxed) {
            self.has_told = true;
            Reporter::default().warning(
                "this build does not read gamepads; turn on the feature `gamepad` of `runaway`",
            );
        }
    }
}
