//! Carries a game's requests out, and keeps what should be playing until there is an output.

use runaway::Reporter;

use super::tracks::{MOST_VOICES, NewVoice, Tracks};
use super::{Channel, Mixing, Output, Playback, Request, Settings, Voice};
use crate::assets::Assets;

#[derive(Default)]
pub(super) struct Mixer {
    state: State,
    /// The voices of this frame. While there is no output, the looped ones stay here.
    new_voices: Vec<NewVoice>,
}

#[derive(Default)]
enum State {
    #[default]
    NoOutputYet,
    Open(Box<Tracks>),
    /// The output could not be opened, and is not tried again.
    Failed,
}

impl Mixing for Mixer {
    fn apply(&mut self, requests: &mut Vec<Request>, settings: Settings, assets: &mut Assets) {
        self.open(settings);
        let ready = take_ready(requests, assets);
        for &request in &ready {
            self.prepare(request, assets);
        }
        let State::Open(tracks) = &mut self.state else {
            self.keep_only_loops();
            return;
        };
        tracks.update(settings.volumes);
        for voice in self.new_voices.drain(..) {
            tracks.play(voice, settings.volumes);
        }
        for request in ready {
            match request {
                Request::Play { .. } => {}
                Request::Fade { voice, volume, seconds } => tracks.fade(voice, volume, seconds),
                Request::Stop { voice, seconds } => tracks.stop(voice, seconds),
            }
        }
    }

    fn mix(&mut self, samples: &mut [[f32; 2]], settings: Settings) {
        self.open(settings);
        if let State::Open(tracks) = &mut self.state {
            tracks.mix(samples);
        }
    }
}

impl Mixer {
    /// Opens the output if it is new, and starts the loops that were waiting for it.
    fn open(&mut self, settings: Settings) {
        if !matches!(self.state, State::NoOutputYet) || settings.output == Output::Nowhere {
            return;
        }
        match Tracks::open(settings.output) {
            Ok(mut tracks) => {
                for voice in self.new_voices.drain(..) {
                    tracks.play(voice, settings.volumes);
                }
                self.state = State::Open(Box::new(tracks));
            }
            Err(cause) => {
                Reporter::default().warning(format_args!("the game runs silent: {cause}"));
                self.state = State::Failed;
            }
        }
    }

    /// Applies a request to the voices that have not started. Kira would play a few milliseconds of
    /// such a voice before even the quickest change took effect.
    fn prepare(&mut self, request: Request, assets: &Assets) {
        // With no output there is no time for a fade to take.
        let is_open = matches!(self.state, State::Open(_));
        let takes_time = |seconds: f32| is_open && seconds > 0.0;
        match request {
            Request::Play { voice, playback, channel } => {
                if let Some(sound) = assets.get(playback.sound).cloned() {
                    self.new_voices.push(NewVoice { id: voice, sound, playback, channel });
                }
            }
            Request::Fade { voice, volume, seconds } if !takes_time(seconds) => {
                if let Some(index) = self.index_of(voice) {
                    self.new_voices[index].playback.volume = volume;
                }
            }
            Request::Stop { voice, seconds } if !takes_time(seconds) => {
                if let Some(index) = self.index_of(voice) {
                    self.new_voices.remove(index);
                }
            }
            Request::Fade { .. } | Request::Stop { .. } => {}
        }
    }

    fn index_of(&self, id: Voice) -> Option<usize> {
        self.new_voices.iter().rposition(|voice| voice.id == id)
    }

    /// Keeps the music, and as many looped effects as could play.
    fn keep_only_loops(&mut self) {
        let mut effects = 0;
        self.new_voices.retain(|voice| {
            if voice.channel == Channel::Music || !voice.playback.looped {
                return voice.playback.looped;
            }
            effects += 1;
            effects <= MOST_VOICES
        });
    }
}

/// Loads the sounds that are asked for, and takes out the requests that wait for no file.
fn take_ready(requests: &mut Vec<Request>, assets: &mut Assets) -> Vec<Request> {
    let mut waiting_voices = Vec::new();
    let is_ready = |request: &mut Request| match *request {
        Request::Play { voice, playback: Playback { sound, .. }, .. } => {
            let has_arrived = assets.get_or_load(sound).is_some() || assets.has_failed(sound);
            if !has_arrived {
                waiting_voices.push(voice);
            }
            has_arrived
        }
        Request::Fade { voice, .. } | Request::Stop { voice, .. } => {
            !waiting_voices.contains(&voice)
        }
    };
    requests.extract_if(.., is_ready).collect()
}
