//! What passes from a game's `Sounds` to the mixer.

use runaway::prelude::*;

use super::scene::SceneRef;
use super::{Channel, Playback, Voice};

pub(super) struct Request {
    pub voice: Voice,
    pub action: Action,
    /// Whether new sounds were suppressed at the call. That can change several times in a frame.
    pub is_suppressed: bool,
}

pub(super) enum Action {
    Play { playback: Playback, channel: Channel, scene: Option<SceneRef> },
    Fade { volume: f32, seconds: f32 },
    Stop { seconds: f32 },
    SetPaused(bool),
}

/// Where mixed sound goes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Output {
    Nowhere,
    Speakers,
    /// It is mixed when `Sounds::mix` asks for it.
    Samples,
}

/// What the mixer is told each time, since it may open long after these were set.
#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub output: Output,
    /// The volume of each channel, in the order of [`Channel`].
    pub volumes: [f32; 3],
    pub paused: [bool; 3],
    pub is_suppressed: bool,
}

impl Settings {
    pub const AT_FIRST: Settings = Settings {
        output: Output::Nowhere,
        volumes: [1.0; 3],
        paused: [false; 3],
        is_suppressed: false,
    };
}

/// The mixer is behind this trait so that a game that plays nothing carries no mixer or decoder.
pub(super) trait Mixing: Send {
    /// Takes a frame's requests in, and loads their files. `world` is the top scene's.
    fn apply(&mut self, requests: Vec<Request>, settings: Settings, world: &mut World);

    /// Starts the new voices, and gives all their volumes and places.
    fn steer(&mut self, settings: Settings, world: &World);

    fn mix(&mut self, samples: &mut [[f32; 2]], settings: Settings);
}
