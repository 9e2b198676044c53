//! Gamepads: their buttons and axes, and what each one is doing.

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

/// Which gamepad. The first is `PadId(0)`, and a pad keeps its number while it is plugged in.
#[derive(
    Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Serialize, Deserialize,
)]
#[doc(alias = "GamepadId", alias = "joypad")]
pub struct PadId(pub u8);

/// A button of a gamepad, named for its place, since each maker prints other letters on it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias = "GamepadButton", alias = "JoyButton")]
pub enum PadButton {
    /// The lowest face button: A on an Xbox pad, and the cross on a PlayStation's.
    South,
    /// The right face button.
    East,
    /// The left face button.
    West,
    /// The top face button.
    North,
    /// The left bumper.
    LeftShoulder,
    /// The right bumper.
    RightShoulder,
    /// The left trigger, pulled at least halfway. [`PadAxis::LeftTrigger`] says how far.
    LeftTrigger,
    /// The right trigger, pulled at least halfway.
    RightTrigger,
    /// Select, Back, View or Share.
    Select,
    /// Start, Menu or Options.
    Start,
    /// The left stick, pushed in.
    LeftStick,
    /// The right stick, pushed in.
    RightStick,
    /// Up on the d-pad.
    Up,
    /// Down on the d-pad.
    Down,
    /// Left on the d-pad.
    Left,
    /// Right on the d-pad.
    Right,
    /// The maker's button in the middle, which some systems keep for themselves.
    Home,
    /// The left stick, tilted at least halfway up.
    LeftStickUp,
    /// The left stick, tilted at least halfway down.
    LeftStickDown,
    /// The left stick, tilted at least halfway to the left.
    LeftStickLeft,
    /// The left stick, tilted at least halfway to the right.
    LeftStickRight,
    /// The right stick, tilted at least halfway up.
    RightStickUp,
    /// The right stick, tilted at least halfway down.
    RightStickDown,
    /// The right stick, tilted at least halfway to the left.
    RightStickLeft,
    /// The right stick, tilted at least halfway to the right.
    RightStickRight,
}

/// The buttons that an axis presses, each with the end of the axis at which it does.
pub(super) const ANALOG_BUTTONS: [(PadButton, PadAxis, i8); 10] = [
    (PadButton::LeftTrigger, PadAxis::LeftTrigger, 1),
    (PadButton::RightTrigger, PadAxis::RightTrigger, 1),
    (PadButton::LeftStickUp, PadAxis::LeftY, -1),
    (PadButton::LeftStickDown, PadAxis::LeftY, 1),
    (PadButton::LeftStickLeft, PadAxis::LeftX, -1),
    (PadButton::LeftStickRight, PadAxis::LeftX, 1),
    (PadButton::RightStickUp, PadAxis::RightY, -1),
    (PadButton::RightStickDown, PadAxis::RightY, 1),
    (PadButton::RightStickLeft, PadAxis::RightX, -1),
    (PadButton::RightStickRight, PadAxis::RightX, 1),
];

/// How far an axis must move to press its button.
const PRESS_AT: f32 = 0.5;

/// It is below [`PRESS_AT`], so that a trembling thumb does not press again and again.
pub(super) const RELEASE_BELOW: f32 = 0.375;

impl PadButton {
    /// For a trigger or a tilt of a stick, its axis and the end of that axis, which is −1 or 1.
    pub fn axis(self) -> Option<(PadAxis, f32)> {
        let &(_, axis, end) = ANALOG_BUTTONS.iter().find(|&&(button, ..)| button == self)?;
        Some((axis, end.into()))
    }
}

impl PadAxis {
    /// The button that this axis presses at this value, if the value is far enough from rest.
    pub fn button(self, value: f32) -> Option<PadButton> {
        let mut buttons = ANALOG_BUTTONS.iter();
        let found =
            buttons.find(|&&(_, axis, end)| axis == self && value * f32::from(end) >= PRESS_AT);
        found.map(|&(button, ..)| button)
    }
}

/// An analogue part of a gamepad. A stick goes from −1 to 1, with y down, and a trigger from 0 to 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias = "GamepadAxis", alias = "JoyAxis")]
pub enum PadAxis {
    /// The left stick, to the right.
    LeftX,
    /// The left stick, downwards.
    LeftY,
    /// The right stick, to the right.
    RightX,
    /// The right stick, downwards.
    RightY,
    /// The left trigger.
    LeftTrigger,
    /// The right trigger.
    RightTrigger,
}

/// One gamepad that is plugged in, from [`Input::pads`](crate::Input::pads).
#[derive(Clone, Debug)]
pub struct PadState {
    pub(super) id: PadId,
    pub(super) held: Vec<PadButton>,
    pub(super) axes: [f32; 6],
}

impl PadState {
    pub(super) fn at_rest(id: PadId) -> PadState {
        PadState { id, held: Vec::new(), axes: [0.0; 6] }
    }

    /// Which pad it is.
    pub fn id(&self) -> PadId {
        self.id
    }

    /// Whether this pad's button is held now.
    pub fn down(&self, button: PadButton) -> bool {
        self.held.contains(&button)
    }

    /// The value of an axis, with no dead zone.
    pub fn axis(&self, axis: PadAxis) -> f32 {
        self.axes[axis as usize]
    }

    /// How far a button is pressed, from 0 to 1, with no dead zone. Only triggers and tilts have values between.
    pub fn strength(&self, button: PadButton) -> f32 {
        match button.axis() {
            // A script may press a trigger's button and leave its axis at rest.
            Some((axis, end)) if self.axis(axis) != 0.0 => (self.axis(axis) * end).max(0.0),
            _ => f32::from(self.down(button)),
        }
    }

    /// Both axes of the left stick, with no dead zone.
    pub fn left_stick(&self) -> Vec2 {
        vec2(self.axis(PadAxis::LeftX), self.axis(PadAxis::LeftY))
    }

    /// Both axes of the right stick, with no dead zone.
    pub fn right_stick(&self) -> Vec2 {
        vec2(self.axis(PadAxis::RightX), self.axis(PadAxis::RightY))
    }
}
