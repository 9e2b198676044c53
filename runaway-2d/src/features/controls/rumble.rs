//! Asks gamepads to vibrate. The window passes the requests on, and a headless game can look at them.

use runaway::prelude::*;

use super::devices::Devices;
use crate::input::{Input, PadId};
use crate::plugin::{Setup, Stage};

/// Browsers allow no more.
const LONGEST_SECONDS: f32 = 5.0;

/// A resource that makes gamepads vibrate. It is there as soon as a function takes it, and every scene
/// sees the same one.
///
/// ```
/// # use runaway::controls::*;
/// # use runaway::prelude::*;
/// #[on_event]
/// fn feel_the_hit(_: &ContactStarted, devices: &Devices, rumble: &mut Rumble) {
///     rumble.play(devices, 0.8, 0.2);
/// }
/// ```
#[derive(Resource, Debug)]
#[resource(prepare = prepare)]
#[doc(alias = "vibration", alias = "haptics", alias = "force_feedback")]
pub struct Rumble {
    /// Multiplies every strength, for a player's setting. It is 1 at first, and 0 turns rumble off.
    pub scale: f32,
    /// This frame's requests, whose `pad` is not filled in yet.
    asked: Vec<(Devices, RumbleRequest)>,
    /// At most one for each pad.
    due: Vec<RumbleRequest>,
}

/// What one gamepad's motors have been asked to do, in place of what they were doing.
#[derive(Clone, Copy, PartialEq, Debug)]
#[non_exhaustive]
pub struct RumbleRequest {
    /// Which pad.
    pub pad: PadId,
    /// The strength of the heavy, slow motor, from 0 to 1.
    pub strong: f32,
    /// The strength of the light, fast motor, from 0 to 1.
    pub weak: f32,
    /// How long, in real time.
    pub seconds: f32,
}

impl Default for Rumble {
    fn default() -> Rumble {
        Rumble { scale: 1.0, asked: Vec::new(), due: Vec::new() }
    }
}

impl Rumble {
    /// Runs both motors of a player's [`Devices`], or of one [`PadId`], with a strength from 0 to 1, for up
    /// to 5 seconds. It replaces what those pads were doing.
    pub fn play(&mut self, pads: impl Into<Devices>, strength: f32, seconds: f32) {
        self.play_motors(pads, strength, strength, seconds);
    }

    /// Like [`play`](Rumble::play), with one strength for the heavy motor and one for the light.
    pub fn play_motors(&mut self, pads: impl Into<Devices>, strong: f32, weak: f32, seconds: f32) {
        let up_to = |most, value: f32| if value > 0.0 { value.min(most) } else { 0.0 };
        let request = RumbleRequest {
            pad: PadId(0),
            strong: up_to(1.0, strong * self.scale),
            weak: up_to(1.0, weak * self.scale),
            seconds: up_to(LONGEST_SECONDS, seconds),
        };
        let devices = pads.into();
        self.asked.retain(|&(earlier, _)| earlier != devices);
        self.asked.push((devices, request));
    }

    /// Stops these pads' motors.
    pub fn stop(&mut self, pads: impl Into<Devices>) {
        self.play(pads, 0.0, 0.0);
    }

    pub(crate) fn take_requests(&mut self) -> Vec<RumbleRequest> {
        std::mem::take(&mut self.due)
    }
}

fn prepare(world: &mut World) {
    if world.get_resource::<Rumble>().is_none() {
        world.insert_resource(Rumble::default());
        world.leave_out_of_snapshots::<Rumble>();
    }
    world.require_plugin(install);
}

fn install(setup: &mut Setup) {
    setup.share(Rumble::default());
    setup.at(Stage::AfterSceneChanges, |world, _| {
        let pads: Vec<_> = world.resource::<Input>().pads().iter().map(|pad| pad.id()).collect();
        let Rumble { asked, due, .. } = world.resource_mut();
        for (devices, request) in asked.drain(..) {
            for &pad in pads.iter().filter(|&&pad| devices.has_pad(pad)) {
                due.retain(|earlier| earlier.pad != pad);
                due.push(RumbleRequest { pad, ..request });
            }
        }
    });
}
