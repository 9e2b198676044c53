//! How [`Input`] takes in what gamepads do.
//!
//! Each pad's own press is logged as `PadPressed`. The first pad to press a button also logs `Pressed`, and
//! the last to let go logs `Released`, so a game for one player need not ask which pad it was.
//! Moves are not logged, but the buttons that they press are, so no clock misses a flick of a stick.

use std::sync::atomic::{AtomicBool, Ordering};

use super::pad::{ANALOG_BUTTONS, PadAxis, PadButton, PadId, PadState, RELEASE_BELOW};
use super::{Button, Input, InputEvent};

/// Whether this build has no way to reach a real gamepad.
const LACKS_PADS: bool = !cfg!(any(feature = "gamepad", target_family = "wasm"));

/// Set in such a build once the game has asked about a pad, so that its window can say why none answers.
pub(crate) static WANTS_PADS: AtomicBool = AtomicBool::new(false);

pub(super) fn note_interest_in_pads() {
    if LACKS_PADS {
        WANTS_PADS.store(true, Ordering::Relaxed);
    }
}

impl Input {
    /// The gamepads that are plugged in, by their numbers.
    #[doc(alias = "gamepads")]
    pub fn pads(&self) -> &[PadState] {
        note_interest_in_pads();
        &self.pads
    }

    /// One gamepad, if it is plugged in.
    pub fn pad(&self, id: PadId) -> Option<&PadState> {
        self.pads().iter().find(|pad| pad.id == id)
    }

    /// A pad that is heard from counts as plugged in.
    pub(super) fn connect_pad(&mut self, id: PadId) -> &mut PadState {
        let place = self.pads.iter().take_while(|pad| pad.id < id).count();
        if self.pad(id).is_none() {
            self.pads.insert(place, PadState::at_rest(id));
            self.note(InputEvent::PadConnected(id));
        }
        &mut self.pads[place]
    }

    pub(super) fn disconnect_pad(&mut self, id: PadId) {
        if self.pad(id).is_some() {
            self.let_go_of_pad(id);
            self.pads.retain(|pad| pad.id != id);
            self.note(InputEvent::PadDisconnected(id));
        }
    }

    pub(super) fn let_go_of_pad(&mut self, id: PadId) {
        while let Some(&button) = self.connect_pad(id).held.first() {
            self.release_on_pad(id, button);
        }
        self.connect_pad(id).axes.fill(0.0);
    }

    pub(super) fn press_on_pad(&mut self, id: PadId, button: PadButton) {
        let pad = self.connect_pad(id);
        if pad.down(button) {
            return;
        }
        pad.held.push(button);
        self.note(InputEvent::PadPressed(id, button));
        if !self.down(button) {
            self.held.push(Button::Pad(button));
            self.note(InputEvent::Pressed(Button::Pad(button)));
        }
    }

    pub(super) fn release_on_pad(&mut self, id: PadId, button: PadButton) {
        if !self.pad(id).is_some_and(|pad| pad.down(button)) {
            return;
        }
        self.connect_pad(id).held.retain(|&held| held != button);
        self.note(InputEvent::PadReleased(id, button));
        if !self.pads.iter().any(|pad| pad.down(button)) {
            self.held.retain(|&held| held != Button::Pad(button));
            self.note(InputEvent::Released(Button::Pad(button)));
        }
    }

    pub(super) fn move_pad_axis(&mut self, id: PadId, axis: PadAxis, value: f32) {
        let value = if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) };
        self.connect_pad(id).axes[axis as usize] = value;
        for &(button, own_axis, end) in &ANALOG_BUTTONS {
            if own_axis == axis && value * f32::from(end) < RELEASE_BELOW {
                self.release_on_pad(id, button);
            }
        }
        if let Some(button) = axis.button(value) {
            self.press_on_pad(id, button);
        }
    }
}
