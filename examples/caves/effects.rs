//! Lets one prefab be a whole effect: its particles, its sound, and a jolt of the camera and the pad.

use runaway::cameras::{Shake, Shaking};
use runaway::controls::{Devices, Rumble};
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::settings::Settings;

#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Cue {
    sound: Handle<Sound>,
    /// In pixels.
    #[serde(default)]
    shake: f32,
}

#[on_add]
pub fn play_cue(
    cue: &Cue,
    cameras: View<Entity, (With<Camera>, With<Transform>)>,
    settings: &Settings,
    sounds: &mut Sounds,
    rumble: &mut Rumble,
    commands: &mut Commands,
) {
    sounds.play(cue.sound);
    if let Some(camera) = cameras.single().filter(|_| cue.shake > 0.0 && settings.shakes) {
        let seconds = 0.1 + cue.shake * 0.05;
        commands.shake(camera, Shake::new(cue.shake, seconds));
        rumble.play(Devices::ANY_PAD, (cue.shake / 6.0).min(1.0), seconds);
    }
}
