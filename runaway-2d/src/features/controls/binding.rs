//! The things on a device that a field can be bound to.

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::input::{Button, DeviceKind, InputEvent, Key, MouseButton, PadButton};

/// A direction in which the mouse's wheel turns. An `Action` takes a turn as a tap.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Serialize, Deserialize)]
pub enum Wheel {
    /// Away from the player.
    Up,
    /// Towards the player.
    Down,
    /// To the left.
    Left,
    /// To the right.
    Right,
}

impl Wheel {
    /// How many notches of a turn are in this direction.
    pub(super) fn part_of(self, turn: Vec2) -> f32 {
        let notches = match self {
            Wheel::Up => turn.y,
            Wheel::Down => -turn.y,
            Wheel::Left => turn.x,
            Wheel::Right => -turn.x,
        };
        if notches > 0.0 { notches } else { 0.0 }
    }
}

/// One thing that a player can press. Its `Display` is a name for players, such as "Left Shift".
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Binding {
    /// A key.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// A turn of the wheel.
    Wheel(Wheel),
    /// A gamepad's button or trigger, or one direction of a stick.
    Pad(PadButton),
}

impl Binding {
    /// What an event presses, if anything. A stick or a trigger must have moved at least halfway.
    ///
    /// ```
    /// use runaway::controls::*;
    /// use runaway::prelude::*;
    ///
    /// let tilt = |value| Binding::from_event(InputEvent::PadMoved(PadId(0), PadAxis::LeftY, value));
    /// assert_eq!(tilt(-0.9).unwrap().to_string(), "Left stick up");
    /// assert_eq!(tilt(-0.1), None);
    /// ```
    pub fn from_event(event: InputEvent) -> Option<Binding> {
        match event {
            InputEvent::Pressed(Button::Key(key)) => Some(key.into()),
            InputEvent::Pressed(Button::Mouse(button)) => Some(button.into()),
            InputEvent::Pressed(Button::Pad(button)) | InputEvent::PadPressed(_, button) => {
                Some(button.into())
            }
            InputEvent::PadMoved(_, axis, value) => axis.button(value).map(Binding::Pad),
            InputEvent::Wheel(turn) => {
                let ways = [Wheel::Left, Wheel::Right, Wheel::Down, Wheel::Up].into_iter();
                let turned = ways.filter(|way| way.part_of(turn) > 0.0);
                turned
                    .max_by(|a, b| a.part_of(turn).total_cmp(&b.part_of(turn)))
                    .map(Binding::Wheel)
            }
            _ => None,
        }
    }

    /// The kind of device that it is on. The mouse counts as `Keyboard`.
    pub fn kind(self) -> DeviceKind {
        match self {
            Binding::Pad(_) => DeviceKind::Pad,
            _ => DeviceKind::Keyboard,
        }
    }
}

impl From<Key> for Binding {
    fn from(key: Key) -> Binding {
        Binding::Key(key)
    }
}

impl From<MouseButton> for Binding {
    fn from(button: MouseButton) -> Binding {
        Binding::Mouse(button)
    }
}

impl From<Wheel> for Binding {
    fn from(way: Wheel) -> Binding {
        Binding::Wheel(way)
    }
}

impl From<PadButton> for Binding {
    fn from(button: PadButton) -> Binding {
        Binding::Pad(button)
    }
}

/// Four bindings that together give a `Vec2`: a real stick, the d-pad or four keys.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[doc(alias = "VirtualDPad", alias = "get_vector")]
pub struct Stick {
    /// Gives a negative y.
    pub up: Binding,
    /// Gives a negative x.
    pub left: Binding,
    /// Gives a positive y.
    pub down: Binding,
    /// Gives a positive x.
    pub right: Binding,
}

impl Stick {
    /// The keys W, A, S and D.
    pub const WASD: Stick = Stick::keys(Key::W, Key::A, Key::S, Key::D);
    /// The arrow keys.
    pub const ARROWS: Stick = Stick::keys(Key::Up, Key::Left, Key::Down, Key::Right);
    /// A gamepad's left stick.
    pub const LEFT: Stick = Stick::buttons(
        PadButton::LeftStickUp,
        PadButton::LeftStickLeft,
        PadButton::LeftStickDown,
        PadButton::LeftStickRight,
    );
    /// A gamepad's right stick.
    pub const RIGHT: Stick = Stick::buttons(
        PadButton::RightStickUp,
        PadButton::RightStickLeft,
        PadButton::RightStickDown,
        PadButton::RightStickRight,
    );
    /// A gamepad's d-pad.
    pub const DPAD: Stick =
        Stick::buttons(PadButton::Up, PadButton::Left, PadButton::Down, PadButton::Right);

    /// Four keys, in the order of W, A, S and D.
    pub const fn keys(up: Key, left: Key, down: Key, right: Key) -> Stick {
        use Binding::Key;
        Stick { up: Key(up), left: Key(left), down: Key(down), right: Key(right) }
    }

    /// Four buttons of a gamepad, in the same order.
    pub const fn buttons(
        up: PadButton,
        left: PadButton,
        down: PadButton,
        right: PadButton,
    ) -> Stick {
        use Binding::Pad;
        Stick { up: Pad(up), left: Pad(left), down: Pad(down), right: Pad(right) }
    }

    /// Its left and right, to bind to an `f32`.
    pub const fn x(self) -> (Binding, Binding) {
        (self.left, self.right)
    }

    /// Its up and down, to bind to an `f32`.
    pub const fn y(self) -> (Binding, Binding) {
        (self.up, self.down)
    }

    /// In the order of a field's rows.
    pub(super) fn bindings(self) -> [Binding; 4] {
        [self.up, self.down, self.left, self.right]
    }
}
