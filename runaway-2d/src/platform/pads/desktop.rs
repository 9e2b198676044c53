//! The desktop's gamepads, through gilrs.

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, Button, EventType, Filter, GamepadId, Gilrs, GilrsBuilder};
use runaway::Reporter;
use runaway::prelude::*;

use crate::features::controls::{Rumble, RumbleRequest};
use crate::input::{InputEvent, PadAxis, PadButton, PadId};

/// An axis is rounded to this many steps on each side of rest. `runaway.js` does the same.
const STEPS: f32 = 64.0;

/// An axis must leave its step by this much, so that jitter between two steps sends nothing.
const SMALLEST_MOVE: f32 = 0.75;

/// `Devices` can name this many.
const MOST_PADS: u8 = 32;

pub(crate) struct Pads {
    gilrs: Option<Gilrs>,
    plugged: Vec<(GamepadId, Pad)>,
    events: Vec<InputEvent>,
    reporter: Reporter,
}

#[derive(Default)]
struct Pad {
    id: PadId,
    /// The step that each axis last reported.
    steps: [i8; 6],
    /// Dropping it stops it.
    rumble: Option<Effect>,
}

impl Pads {
    pub fn new() -> Pads {
        let reporter = Reporter::default();
        // The default filters include a dead zone, and controls have their own.
        let gilrs = GilrsBuilder::new().with_default_filters(false).set_update_state(false).build();
        let gilrs = gilrs
            .inspect_err(|error| reporter.warning(format_args!("gamepads cannot be read: {error}")))
            .ok();
        // Those that are there from the start send no event on every system.
        let present: Vec<_> = gilrs.iter().flat_map(Gilrs::gamepads).map(|(id, _)| id).collect();
        let mut pads = Pads { gilrs, plugged: Vec::new(), events: Vec::new(), reporter };
        for device in present {
            pads.take_in(device, EventType::Connected);
        }
        pads
    }

    pub fn take(&mut self) -> impl Iterator<Item = InputEvent> {
        while let Some(gilrs) = &mut self.gilrs
            && let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs)
        {
            gilrs.update(&event);
            self.take_in(event.id, event.event);
        }
        self.events.drain(..)
    }

    fn take_in(&mut self, device: GamepadId, event: EventType) {
        match (self.plugged.iter().position(|&(known, _)| known == device), event) {
            (None, EventType::Connected) => {
                let is_free = |&id: &PadId| self.plugged.iter().all(|(_, pad)| pad.id != id);
                if let Some(id) = (0..MOST_PADS).map(PadId).find(is_free) {
                    self.plugged.push((device, Pad { id, ..Pad::default() }));
                    self.events.push(InputEvent::PadConnected(id));
                }
            }
            (Some(place), EventType::Disconnected) => {
                self.events.push(InputEvent::PadDisconnected(self.plugged.remove(place).1.id));
            }
            (Some(place), _) => self.events.extend(self.plugged[place].1.translate(event)),
            (None, _) => {}
        }
    }

    pub fn grant_requests(&mut self, world: &mut World) {
        let (Some(gilrs), Some(rumble)) = (&mut self.gilrs, world.get_resource_mut::<Rumble>())
        else {
            return;
        };
        for request in rumble.take_requests() {
            let Some((device, pad)) =
                self.plugged.iter_mut().find(|(_, pad)| pad.id == request.pad)
            else {
                continue;
            };
            pad.rumble = None;
            if request.seconds > 0.0 && gilrs.gamepad(*device).is_ff_supported() {
                match start_rumble(gilrs, *device, request) {
                    Ok(effect) => pad.rumble = Some(effect),
                    Err(error) => {
                        self.reporter.warning(format_args!("a pad cannot rumble: {error}"))
                    }
                }
            }
        }
    }
}

fn start_rumble(
    gilrs: &mut Gilrs,
    device: GamepadId,
    request: RumbleRequest,
) -> Result<Effect, gilrs::ff::Error> {
    let length = Ticks::from_ms((request.seconds * 1000.0).ceil() as u32);
    let scheduling = Replay { play_for: length, ..Replay::default() };
    let motor = |kind| BaseEffect { kind, scheduling, ..BaseEffect::default() };
    let magnitude = |strength: f32| (strength * f32::from(u16::MAX)) as u16;
    let effect = EffectBuilder::new()
        .add_effect(motor(BaseEffectType::Strong { magnitude: magnitude(request.strong) }))
        .add_effect(motor(BaseEffectType::Weak { magnitude: magnitude(request.weak) }))
        .repeat(Repeat::For(length))
        .gamepads(&[device])
        .finish(gilrs)?;
    effect.play()?;
    Ok(effect)
}

impl Pad {
    fn translate(&mut self, event: EventType) -> Option<InputEvent> {
        let (axis, value) = match event {
            EventType::ButtonPressed(button, _) => {
                return Some(InputEvent::PadPressed(self.id, button_of(button)?));
            }
            EventType::ButtonReleased(button, _) => {
                return Some(InputEvent::PadReleased(self.id, button_of(button)?));
            }
            EventType::ButtonChanged(Button::LeftTrigger2, value, _) => {
                (PadAxis::LeftTrigger, value)
            }
            EventType::ButtonChanged(Button::RightTrigger2, value, _) => {
                (PadAxis::RightTrigger, value)
            }
            // In gilrs y is up.
            EventType::AxisChanged(Axis::LeftStickX, value, _) => (PadAxis::LeftX, value),
            EventType::AxisChanged(Axis::LeftStickY, value, _) => (PadAxis::LeftY, -value),
            EventType::AxisChanged(Axis::RightStickX, value, _) => (PadAxis::RightX, value),
            EventType::AxisChanged(Axis::RightStickY, value, _) => (PadAxis::RightY, -value),
            _ => return None,
        };
        let (exact, step) = (value.clamp(-1.0, 1.0) * STEPS, &mut self.steps[axis as usize]);
        ((exact - f32::from(*step)).abs() >= SMALLEST_MOVE).then(|| {
            *step = exact.round() as i8;
            InputEvent::PadMoved(self.id, axis, f32::from(*step) / STEPS)
        })
    }
}

/// The triggers are not here, since `Input` presses their buttons from their axes.
fn button_of(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftTrigger => PadButton::LeftShoulder,
        Button::RightTrigger => PadButton::RightShoulder,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::Mode => PadButton::Home,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gamepads_stick_has_y_down_and_its_jitter_sends_nothing() {
        let (mut pad, code) = (Pad::default(), Button::South.to_nec().unwrap());
        let tilts = [0.5, 0.508, 0.492, 0.509, 1.0, f32::NAN, 0.004];
        let moves = tilts.map(|y| EventType::AxisChanged(Axis::LeftStickY, y, code));
        let sent: Vec<_> = moves.into_iter().filter_map(|event| pad.translate(event)).collect();
        assert_eq!(
            sent,
            [-0.5, -1.0, 0.0].map(|y| InputEvent::PadMoved(PadId(0), PadAxis::LeftY, y))
        );
    }

    #[test]
    fn a_gamepads_trigger_is_an_axis_and_its_bumper_a_button() {
        let (mut pad, code) = (Pad::default(), Button::South.to_nec().unwrap());
        let events = [
            EventType::ButtonPressed(Button::LeftTrigger, code),
            EventType::ButtonChanged(Button::LeftTrigger, 1.0, code),
            EventType::ButtonPressed(Button::LeftTrigger2, code),
            EventType::ButtonChanged(Button::LeftTrigger2, 0.75, code),
        ];
        let sent: Vec<_> = events.into_iter().filter_map(|event| pad.translate(event)).collect();
        let bumper = InputEvent::PadPressed(PadId(0), PadButton::LeftShoulder);
        assert_eq!(sent, [bumper, InputEvent::PadMoved(PadId(0), PadAxis::LeftTrigger, 0.75)]);
    }
}
