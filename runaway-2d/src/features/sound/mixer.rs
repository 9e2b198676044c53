//! Carries a game's requests out, and keeps what should be playing until there is an output.

use runaway::Reporter;
use runaway::prelude::*;

use super::request::{Action, Mixing, Output, Request, Settings};
use super::scene::SceneRef;
use super::speakers::{self, SampleSource, Speakers};
use super::voice::LiveVoice;
use super::{SAMPLE_RATE, Voice, placing};
use crate::assets::Assets;

/// How many voices a channel plays at once. One more sound would not be missed then.
const MOST_VOICES: usize = 128;

#[derive(Default)]
pub(super) struct Mixer {
    state: State,
    /// They are in the order of their ids. While there is no output, only the looped ones are here.
    voices: Vec<LiveVoice>,
}

#[derive(Default)]
enum State {
    #[default]
    NoOutputYet,
    Open {
        source: SampleSource,
        _speakers: Option<Speakers>,
    },
    /// The output could not be opened, and is not tried again.
    Failed,
}

impl Mixing for Mixer {
    fn apply(&mut self, requests: Vec<Request>, settings: Settings, world: &mut World) {
        self.open(settings);
        let newest_before = self.voices.last().map_or(0, |voice| voice.id.0);
        let assets = world.resource_mut::<Assets>();
        for request in requests {
            self.carry_out(request, assets);
        }
        self.voices.iter_mut().for_each(|voice| voice.load(assets));
        // The places are still the last frame's, which has the entities that this one has despawned.
        self.observe(world);
        self.drop_newest_past_the_limit(newest_before);
    }

    fn steer(&mut self, settings: Settings, world: &World) {
        self.observe(world);
        let mut listeners = None;
        for voice in self.voices.iter_mut().filter(|voice| voice.needs_listeners()) {
            voice.place(listeners.get_or_insert_with(|| placing::listeners(world)), world);
        }
        self.steer_tracks(settings);
    }

    fn mix(&mut self, samples: &mut [[f32; 2]], settings: Settings) {
        if matches!(self.state, State::NoOutputYet) {
            self.open(settings);
            self.steer_tracks(settings);
        }
        if let State::Open { source, .. } = &self.state {
            source.pull(samples.as_flattened_mut(), 2, SAMPLE_RATE);
        }
    }
}

impl Mixer {
    /// Opens the output if it is new.
    fn open(&mut self, settings: Settings) {
        if !matches!(self.state, State::NoOutputYet) || settings.output == Output::Nowhere {
            return;
        }
        let source = SampleSource::default();
        let speakers =
            (settings.output == Output::Speakers).then(|| speakers::open(source.clone()));
        self.state = match speakers.transpose() {
            Ok(_speakers) => State::Open { source, _speakers },
            Err(cause) => {
                Reporter::default().warning(format_args!("the game runs silent: {cause}"));
                State::Failed
            }
        };
    }

    fn carry_out(&mut self, request: Request, assets: &mut Assets) {
        let Request { voice: id, action, is_suppressed } = request;
        // Where nothing is heard, there is no time for an effect or a fade to take.
        let is_heard = matches!(self.state, State::Open { .. }) && !is_suppressed;
        match (action, self.voice(id)) {
            (Action::Play { playback, channel, scene }, _) => {
                // The game can see which files are loaded, so that must not depend on what is heard.
                assets.get_or_load(playback.sound);
                if is_heard || playback.looped {
                    let mut voice = LiveVoice::new(id, playback, channel, scene);
                    voice.was_suppressed = is_suppressed;
                    self.voices.push(voice);
                }
            }
            (Action::Fade { volume, seconds }, Some(voice)) => {
                voice.fade(volume, seconds, is_heard && seconds > 0.0);
            }
            (Action::Stop { seconds }, Some(voice)) => {
                voice.stop(seconds, is_heard && seconds > 0.0)
            }
            (Action::SetPaused(is_paused), Some(voice)) => voice.is_paused = is_paused,
            (_, None) => {}
        }
    }

    fn voice(&mut self, id: Voice) -> Option<&mut LiveVoice> {
        let index = self.voices.binary_search_by_key(&id.0, |voice| voice.id.0).ok()?;
        Some(&mut self.voices[index])
    }

    fn observe(&mut self, world: &World) {
        let top = SceneRef::of(world);
        self.voices.iter_mut().for_each(|voice| voice.observe(&top, world));
        self.voices.retain(|voice| !voice.is_over());
    }

    /// The voices of covered scenes are counted apart, so that they leave room for a menu's.
    fn drop_newest_past_the_limit(&mut self, newest_before: u64) {
        let mut counts = [[0; 2]; 3];
        self.voices.retain(|voice| {
            let count = &mut counts[voice.channel as usize][usize::from(voice.is_covered)];
            *count += 1;
            *count <= MOST_VOICES || voice.id.0 <= newest_before
        });
    }

    fn steer_tracks(&mut self, settings: Settings) {
        if let State::Open { source, .. } = &self.state {
            source.add(self.voices.iter_mut().filter_map(|voice| voice.steer(settings)).collect());
        }
    }
}
