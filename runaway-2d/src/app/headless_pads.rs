//! Scripted gamepads, for a game with no window.

use runaway::prelude::*;

use super::headless::Headless;
use crate::features::controls::{Rumble, RumbleRequest};
use crate::input::{InputEvent, PadAxis, PadButton, PadId};

impl Headless {
    /// Plugs a gamepad in at the next frame. Using a pad also plugs it in.
    pub fn plug_in(&mut self, pad: PadId) -> &mut Headless {
        self.input(InputEvent::PadConnected(pad))
    }

    /// Unplugs a gamepad at the next frame, which lets go of its buttons and sticks.
    pub fn unplug(&mut self, pad: PadId) -> &mut Headless {
        self.input(InputEvent::PadDisconnected(pad))
    }

    /// Holds a button of this pad down from the next frame. [`press`](Headless::press) uses the first pad.
    pub fn press_on(&mut self, pad: PadId, button: PadButton) -> &mut Headless {
        self.input(InputEvent::PadPressed(pad, button))
    }

    /// Lets a button of this pad go at the next frame.
    pub fn release_on(&mut self, pad: PadId, button: PadButton) -> &mut Headless {
        self.input(InputEvent::PadReleased(pad, button))
    }

    /// Presses and releases a button of this pad within the next frame.
    pub fn tap_on(&mut self, pad: PadId, button: PadButton) -> &mut Headless {
        self.press_on(pad, button).release_on(pad, button)
    }

    /// Moves a trigger, or one axis of a stick, at the next frame.
    pub fn move_axis(&mut self, pad: PadId, axis: PadAxis, value: f32) -> &mut Headless {
        self.input(InputEvent::PadMoved(pad, axis, value))
    }

    /// Tilts this pad's left stick from the next frame, with y down.
    pub fn tilt_left_stick(&mut self, pad: PadId, tilt: Vec2) -> &mut Headless {
        self.move_axis(pad, PadAxis::LeftX, tilt.x).move_axis(pad, PadAxis::LeftY, tilt.y)
    }

    /// Tilts this pad's right stick from the next frame, with y down.
    pub fn tilt_right_stick(&mut self, pad: PadId, tilt: Vec2) -> &mut Headless {
        self.move_axis(pad, PadAxis::RightX, tilt.x).move_axis(pad, PadAxis::RightY, tilt.y)
    }

    /// What the game has asked of the pads' motors since the last call: the latest request for each
    /// pad that was plugged in.
    pub fn take_rumble(&mut self) -> Vec<RumbleRequest> {
        self.world_mut().get_resource_mut().map(Rumble::take_requests).unwrap_or_default()
    }
}
