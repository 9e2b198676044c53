//! Carries a game's requests out on kira.

use std::time::Duration;

use kira::sound::PlaybackState;
use kira::sound::static_sound::StaticSoundHandle;
use kira::track::{TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Easing, Tween};
use runaway::Reporter;

use super::speakers::{self, SampleSource, Speakers};
use super::{Channel, Mixing, Output, Playback, Request, SAMPLE_RATE, Sound, Voice};
use crate::assets::Assets;

#[derive(Default)]
pub(super) enum Mixer {
    /// There has been no output so far.
    #[default]
    Closed,
    Open(Box<Tracks>),
    /// The output could not be opened, and is not tried again.
    Failed,
}

impl Mixing for Mixer {
    fn apply(&mut self, requests: &mut Vec<Request>, output: Output, assets: &mut Assets) {
        if matches!(self, Mixer::Closed) && output != Output::Nowhere {
            *self = match Tracks::open(output) {
                Ok(tracks) => Mixer::Open(Box::new(tracks)),
                Err(cause) => {
                    Reporter::default().warning(format_args!("the game runs silent: {cause}"));
                    Mixer::Failed
                }
            };
        }
        let ready = take_ready(requests, assets);
        if let Mixer::Open(tracks) = self {
            for request in ready {
                tracks.apply(request, assets);
            }
            tracks.voices.retain(|(_, handle)| handle.state() != PlaybackState::Stopped);
        }
    }

    fn mix(&mut self, samples: &mut [[f32; 2]]) {
        if let Mixer::Open(tracks) = self {
            tracks.manager.backend_mut().pull(samples.as_flattened_mut(), 2);
        }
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
        Request::Volume { .. } => true,
    };
    requests.extract_if(.., is_ready).collect()
}

/// Kira's tracks, one for each channel, and the voices that play on them.
pub(super) struct Tracks {
    manager: AudioManager<SampleSource>,
    effects: TrackHandle,
    music: TrackHandle,
    voices: Vec<(Voice, StaticSoundHandle)>,
    _speakers: Option<Speakers>,
}

impl Tracks {
    fn open(output: Output) -> Result<Tracks, String> {
        let source = SampleSource::default();
        let speakers = match output {
            Output::Speakers => Some(speakers::open(source.clone())?),
            Output::Samples | Output::Nowhere => None,
        };
        let sample_rate = speakers.as_ref().map_or(SAMPLE_RATE, |speakers| speakers.sample_rate);
        let Ok(mut manager) = AudioManager::<SampleSource>::new(AudioManagerSettings {
            backend_settings: (source, sample_rate),
            ..Default::default()
        });
        let mut add_track =
            || manager.add_sub_track(TrackBuilder::new()).map_err(|error| error.to_string());
        let effects = add_track()?;
        let music = add_track()?;
        Ok(Tracks { manager, effects, music, voices: Vec::new(), _speakers: speakers })
    }

    fn apply(&mut self, request: Request, assets: &Assets) {
        match request {
            Request::Play { voice, playback, channel } => {
                if let Some(sound) = assets.get(playback.sound) {
                    self.play(voice, sound, playback, channel);
                }
            }
            Request::Fade { voice, volume, seconds } => {
                if let Some(handle) = self.handle_of(voice) {
                    handle.set_volume(decibels(volume), linear_fade(seconds));
                }
            }
            Request::Stop { voice, seconds } => {
                if let Some(handle) = self.handle_of(voice) {
                    handle.stop(fade_out(seconds));
                }
            }
            Request::Volume { channel, volume } => self.set_volume(channel, volume),
        }
    }

    fn play(&mut self, voice: Voice, sound: &Sound, playback: Playback, channel: Channel) {
        let mut data = sound
            .0
            .volume(decibels(playback.volume))
            .playback_rate(f64::from(clamp_or(playback.speed, 0.01, 100.0, 1.0)))
            .panning(clamp_or(playback.pan, -1.0, 1.0, 0.0))
            .fade_in_tween((playback.fade_in > 0.0).then(|| fade_in(playback.fade_in)));
        if playback.looped {
            data = data.loop_region(..);
        }
        let track = if channel == Channel::Music { &mut self.music } else { &mut self.effects };
        // It only fails when the track is full, and one more sound would not be missed then.
        if let Ok(handle) = track.play(data) {
            self.voices.push((voice, handle));
        }
    }

    fn set_volume(&mut self, channel: Channel, volume: f32) {
        // Kira's default is a few milliseconds, which avoids a click.
        let change = Tween::default();
        match channel {
            Channel::All => self.manager.main_track().set_volume(decibels(volume), change),
            Channel::Effects => self.effects.set_volume(decibels(volume), change),
            Channel::Music => self.music.set_volume(decibels(volume), change),
        }
    }

    fn handle_of(&mut self, wanted: Voice) -> Option<&mut StaticSoundHandle> {
        self.voices.iter_mut().find(|(voice, _)| *voice == wanted).map(|(_, handle)| handle)
    }
}

fn decibels(volume: f32) -> Decibels {
    if volume > 0.001 { Decibels(20.0 * volume.min(100.0).log10()) } else { Decibels::SILENCE }
}

fn linear_fade(seconds: f32) -> Tween {
    Tween { duration: Duration::try_from_secs_f32(seconds).unwrap_or_default(), ..Tween::default() }
}

// Kira fades evenly in decibels, which leaves a hole between two pieces of music. With these curves
// each is at 0.65 of its amplitude halfway.
fn fade_in(seconds: f32) -> Tween {
    Tween { easing: Easing::OutPowi(4), ..linear_fade(seconds) }
}

fn fade_out(seconds: f32) -> Tween {
    Tween { easing: Easing::InPowi(4), ..linear_fade(seconds) }
}

/// Clamps a value, and gives `default` in place of NaN.
fn clamp_or(value: f32, least: f32, most: f32, default: f32) -> f32 {
    if value.is_nan() { default } else { value.clamp(least, most) }
}
