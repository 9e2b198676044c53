//! Which kind of device the player used last.

use serde::{Deserialize, Serialize};

use super::{Button, Input, InputEvent};

/// A kind of device, for choosing a prompt or listing bindings.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum DeviceKind {
    /// The keyboard and the mouse.
    Keyboard,
    /// A gamepad.
    Pad,
    /// A touch screen.
    Touch,
}

impl Input {
    /// The kind of device on which something was last pressed, even if a menu took the press. It is
    /// `Keyboard` at first. Moving the mouse does not count, nor does a stick that drifts.
    #[doc(alias = "control_scheme")]
    pub fn last_device(&self) -> DeviceKind {
        self.last_device
    }

    pub(super) fn note_device(&mut self, event: InputEvent) {
        self.last_device = match event {
            InputEvent::Pressed(Button::Key(_) | Button::Mouse(_)) | InputEvent::Wheel(_) => {
                DeviceKind::Keyboard
            }
            InputEvent::Pressed(Button::Pad(_)) | InputEvent::PadPressed(..) => DeviceKind::Pad,
            InputEvent::PadMoved(_, axis, value) if axis.button(value).is_some() => DeviceKind::Pad,
            InputEvent::TouchStarted(..) => DeviceKind::Touch,
            _ => return,
        };
    }
}
