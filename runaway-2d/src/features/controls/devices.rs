//! Which devices belong to a player.

use std::ops::BitOr;

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use super::binding::Binding;
use crate::input::{Button, Input, InputEvent, Key, PadId};

/// The devices from which [`read_controls`](super::read_controls) fills this entity's controls. `|`
/// combines them.
///
/// ```
/// use runaway::controls::{Devices, PadId};
///
/// let first = Devices::KEYBOARD_LEFT | Devices::pad(0);
/// let second = Devices::KEYBOARD_RIGHT | Devices::pad(1);
/// assert!(first.has_pad(PadId(0)) && !first.overlaps(second));
/// ```
#[derive(Component, Clone, Copy, Default, PartialEq, Eq, Hash, Debug, Serialize, Deserialize)]
#[serde(default)]
#[doc(alias = "PlayerInput", alias = "player")]
pub struct Devices {
    keyboard_left: bool,
    keyboard_right: bool,
    mouse: bool,
    touch: bool,
    /// A bit for each pad, from the lowest.
    pads: u32,
}

impl Devices {
    /// No device, so the controls are at rest. It is the default.
    pub const NONE: Devices = Devices {
        keyboard_left: false,
        keyboard_right: false,
        mouse: false,
        touch: false,
        pads: 0,
    };
    /// Every device, for a game with one player.
    pub const ANY: Devices = Devices { touch: true, pads: u32::MAX, ..Devices::KEYBOARD_AND_MOUSE };
    /// The whole keyboard.
    pub const KEYBOARD: Devices = Devices { keyboard_right: true, ..Devices::KEYBOARD_LEFT };
    /// The keys as far as F5, 5, T, G and B, with the space bar.
    pub const KEYBOARD_LEFT: Devices = Devices { keyboard_left: true, ..Devices::NONE };
    /// The other keys, with the arrows and the number pad.
    pub const KEYBOARD_RIGHT: Devices = Devices { keyboard_right: true, ..Devices::NONE };
    /// The mouse's buttons and wheel.
    pub const MOUSE: Devices = Devices { mouse: true, ..Devices::NONE };
    /// The whole keyboard and the mouse.
    pub const KEYBOARD_AND_MOUSE: Devices = Devices { mouse: true, ..Devices::KEYBOARD };
    /// The sticks and buttons on a touch screen.
    pub const TOUCH: Devices = Devices { touch: true, ..Devices::NONE };
    /// Every gamepad.
    pub const ANY_PAD: Devices = Devices { pads: u32::MAX, ..Devices::NONE };

    /// One gamepad, by its number from 0. There is no pad past number 31.
    pub const fn pad(number: u8) -> Devices {
        let pads = if (number as u32) < u32::BITS { 1 << number } else { 0 };
        Devices { pads, ..Devices::NONE }
    }

    /// Whether the two have a device in common.
    pub fn overlaps(self, other: Devices) -> bool {
        (self.keyboard_left && other.keyboard_left)
            || (self.keyboard_right && other.keyboard_right)
            || (self.mouse && other.mouse)
            || (self.touch && other.touch)
            || self.pads & other.pads != 0
    }

    /// Whether this gamepad is among them.
    pub fn has_pad(self, pad: PadId) -> bool {
        self.overlaps(pad.into())
    }

    /// Whether one of them can press this.
    pub fn can_press(self, binding: impl Into<Binding>) -> bool {
        self.overlaps(match binding.into() {
            Binding::Key(key) => half_with(key),
            Binding::Mouse(_) | Binding::Wheel(_) => Devices::MOUSE,
            Binding::Pad(_) => Devices::ANY_PAD,
        })
    }

    /// Whether any of them can be used now. It is false for a player whose only pad is unplugged.
    pub fn is_connected(self, input: &Input) -> bool {
        Devices { pads: 0, ..self } != Devices::NONE
            || input.pads().iter().any(|pad| self.has_pad(pad.id()))
    }

    /// "Press a button to join": each device that is not `taken`, and on which a key or a button went
    /// down since the last tick. That is one pad, the keyboard with the mouse, or the touch screen.
    ///
    /// ```
    /// # use runaway::controls::*;
    /// # use runaway::prelude::*;
    /// # #[derive(Component, Default)] struct Pad;
    /// #[update]
    /// fn join(input: &Input, players: View<&Devices>, commands: &mut Commands) {
    ///     for devices in Devices::joining(input, players.iter()) {
    ///         commands.spawn((Pad::default(), devices));
    ///     }
    /// }
    /// ```
    pub fn joining<'a>(
        input: &Input,
        taken: impl IntoIterator<Item = &'a Devices>,
    ) -> Vec<Devices> {
        newcomers(input, taken.into_iter().copied().collect(), |_| Devices::KEYBOARD_AND_MOUSE)
    }

    /// Like [`joining`](Devices::joining), but each half of the keyboard is a player, and neither has the mouse.
    pub fn joining_with_halves<'a>(
        input: &Input,
        taken: impl IntoIterator<Item = &'a Devices>,
    ) -> Vec<Devices> {
        newcomers(input, taken.into_iter().copied().collect(), half_with)
    }
}

fn newcomers(input: &Input, mut taken: Devices, owner_of: fn(Key) -> Devices) -> Vec<Devices> {
    let mut newcomers = Vec::new();
    // Asking for the pads tells a build which cannot reach them that they are wanted.
    let pads = input.pads();
    for event in input.events() {
        let devices = match event {
            InputEvent::Pressed(Button::Key(key)) => owner_of(key),
            InputEvent::PadPressed(pad, button)
                if button.axis().is_none() && pads.iter().any(|it| it.id() == pad) =>
            {
                pad.into()
            }
            InputEvent::TouchStarted(..) => Devices::TOUCH,
            _ => Devices::NONE,
        };
        if devices != Devices::NONE && !taken.overlaps(devices) {
            taken = taken | devices;
            newcomers.push(devices);
        }
    }
    newcomers
}

fn half_with(key: Key) -> Devices {
    use Key::*;
    match key {
        Escape | F1 | F2 | F3 | F4 | F5 => Devices::KEYBOARD_LEFT,
        Backquote | Digit1 | Digit2 | Digit3 | Digit4 | Digit5 => Devices::KEYBOARD_LEFT,
        Tab | Q | W | E | R | T | CapsLock | A | S | D | F | G => Devices::KEYBOARD_LEFT,
        LeftShift | Z | X | C | V | B => Devices::KEYBOARD_LEFT,
        LeftControl | LeftSuper | LeftAlt | Space => Devices::KEYBOARD_LEFT,
        _ => Devices::KEYBOARD_RIGHT,
    }
}

impl BitOr for Devices {
    type Output = Devices;

    fn bitor(self, other: Devices) -> Devices {
        Devices {
            keyboard_left: self.keyboard_left || other.keyboard_left,
            keyboard_right: self.keyboard_right || other.keyboard_right,
            mouse: self.mouse || other.mouse,
            touch: self.touch || other.touch,
            pads: self.pads | other.pads,
        }
    }
}

impl FromIterator<Devices> for Devices {
    fn from_iter<I: IntoIterator<Item = Devices>>(all: I) -> Devices {
        all.into_iter().fold(Devices::NONE, BitOr::bitor)
    }
}

impl From<PadId> for Devices {
    fn from(pad: PadId) -> Devices {
        Devices::pad(pad.0)
    }
}

impl From<&Devices> for Devices {
    fn from(devices: &Devices) -> Devices {
        *devices
    }
}
