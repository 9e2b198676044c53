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
    /// The left trigger, when it is pulled far enough. [`PadAxis::LeftTrigger`] says how far.
    LeftTrigger,
    /// The right trigger, when it is pulled far enough.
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

    /// Both axes of the left stick, with no dead zone.
    pub fn left_stick(&self) -> Vec2 {
        vec2(self.axis(PadAxis::LeftX), self.axis(PadAxis::LeftY))
    }

    /// Both axes of the right stick, with no dead zone.
    pub fn right_stick(&self) -> Vec2 {
        vec2(self.axis(PadAxis::RightX), self.axis(PadAxis::RightY))
    }
}
