//! The browser's gamepads. `runaway.js` compares their state with the last frame's, and numbers what changed.
#![allow(unsafe_code)]

use runaway::prelude::*;

use crate::features::controls::Rumble;
use crate::input::{InputEvent, PadAxis, PadButton, PadId};

// SAFETY: `runaway.js` defines these. They touch no memory, and do not call back into the game.
#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn runaway_poll_pads();
    safe fn runaway_next_pad_change() -> u32;
    safe fn runaway_rumble(pad: u32, strong: f32, weak: f32, seconds: f32);
}

/// The value of an axis comes as a whole number of these steps.
const STEPS: f32 = 64.0;

/// In the order of the standard mapping.
const BUTTONS: [PadButton; 17] = {
    use PadButton::*;
    [
        South,
        East,
        West,
        North,
        LeftShoulder,
        RightShoulder,
        LeftTrigger,
        RightTrigger,
        Select,
        Start,
        LeftStick,
        RightStick,
        Up,
        Down,
        Left,
        Right,
        Home,
    ]
};

const AXES: [PadAxis; 6] = {
    use PadAxis::*;
    [LeftX, LeftY, RightX, RightY, LeftTrigger, RightTrigger]
};

pub(crate) struct Pads;

impl Pads {
    pub fn new() -> Pads {
        Pads
    }

    pub fn take(&mut self) -> impl Iterator<Item = InputEvent> {
        runaway_poll_pads();
        std::iter::from_fn(|| event_of(runaway_next_pad_change()))
    }

    pub fn grant_requests(&mut self, world: &mut World) {
        if let Some(rumble) = world.get_resource_mut::<Rumble>() {
            for request in rumble.take_requests() {
                runaway_rumble(request.pad.0.into(), request.strong, request.weak, request.seconds);
            }
        }
    }
}

/// The kind 0 ends the frame's changes.
fn event_of(change: u32) -> Option<InputEvent> {
    let [kind, pad, part, value] = change.to_le_bytes();
    let (pad, part) = (PadId(pad), usize::from(part));
    Some(match kind {
        1 => InputEvent::PadConnected(pad),
        2 => InputEvent::PadDisconnected(pad),
        3 if value == 0 => InputEvent::PadReleased(pad, *BUTTONS.get(part)?),
        3 => InputEvent::PadPressed(pad, *BUTTONS.get(part)?),
        4 => InputEvent::PadMoved(pad, *AXES.get(part)?, f32::from(value.cast_signed()) / STEPS),
        _ => return None,
    })
}
