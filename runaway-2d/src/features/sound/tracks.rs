//! Plays voices on kira.
//!
//! Each voice has a track of its own, which carries the volume of its channel. A change of that volume
//! glides for the voices that are playing, to avoid a click, while a new voice starts at the new volume.

use std::time::Duration;

use kira::sound::PlaybackState;
use kira::sound::static_sound::StaticSoundHandle;
use kira::track::{TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Capacities, Decibels, Easing, Tween};

use super::speakers::{self, SampleSource, Speakers};
use super::{Channel, Output, Playback, SAMPLE_RATE, Sound, Voice, Volumes};

/// How many voices a channel plays at once.
pub(super) const MOST_VOICES: usize = 128;

/// A voice that has yet to start.
pub(super) struct NewVoice {
    pub id: Voice,
    pub sound: Sound,
    pub playback: Playback,
    pub channel: Channel,
}

struct PlayingVoice {
    id: Voice,
    channel: Channel,
    channel_volume: Decibels,
    sound: StaticSoundHandle,
    track: TrackHandle,
}

pub(super) struct Tracks {
    manager: AudioManager<SampleSource>,
    voices: Vec<PlayingVoice>,
    _speakers: Option<Speakers>,
}

impl Tracks {
    pub fn open(output: Output) -> Result<Tracks, String> {
        let source = SampleSource::default();
        let speakers = match output {
            Output::Speakers => Some(speakers::open(source.clone())?),
            Output::Samples | Output::Nowhere => None,
        };
        let sample_rate = speakers.as_ref().map_or(SAMPLE_RATE, |speakers| speakers.sample_rate);
        // There are two channels, and the track of an ended voice is freed only by the next mixing.
        let capacities = Capacities { sub_track_capacity: 4 * MOST_VOICES, ..Default::default() };
        let Ok(manager) = AudioManager::new(AudioManagerSettings::<SampleSource> {
            backend_settings: (source, sample_rate),
            capacities,
            ..Default::default()
        });
        Ok(Tracks { manager, voices: Vec::new(), _speakers: speakers })
    }

    /// Frees the voices that have ended, and gives the others their channels' volumes.
    pub fn update(&mut self, volumes: Volumes) {
        self.voices.retain(|voice| voice.sound.state() != PlaybackState::Stopped);
        for voice in &mut self.voices {
            let volume = channel_volume(voice.channel, volumes);
            if volume != voice.channel_volume {
                voice.channel_volume = volume;
                // Kira's default takes a few milliseconds.
                voice.track.set_volume(volume, Tween::default());
            }
        }
    }

    /// Starts a voice, unless its channel is full. One more sound would not be missed then.
    pub fn play(&mut self, voice: NewVoice, volumes: Volumes) {
        let NewVoice { id, sound, playback, channel } = voice;
        if self.voices.iter().filter(|voice| voice.channel == channel).count() >= MOST_VOICES {
            return;
        }
        let mut data = sound
            .0
            .volume(decibels(playback.volume))
            .playback_rate(f64::from(clamp_or(playback.speed, 0.01, 100.0, 1.0)))
            .panning(clamp_or(playback.pan, -1.0, 1.0, 0.0))
            .fade_in_tween((playback.fade_in > 0.0).then(|| fade_in(playback.fade_in)));
        if playback.looped {
            data = data.loop_region(..);
        }
        let channel_volume = channel_volume(channel, volumes);
        let track =
            TrackBuilder::new().volume(channel_volume).sound_capacity(1).sub_track_capacity(1);
        if let Ok(mut track) = self.manager.add_sub_track(track)
            && let Ok(sound) = track.play(data)
        {
            self.voices.push(PlayingVoice { id, channel, channel_volume, sound, track });
        }
    }

    pub fn fade(&mut self, voice: Voice, volume: f32, seconds: f32) {
        if let Some(sound) = self.sound_of(voice) {
            sound.set_volume(decibels(volume), linear_fade(seconds));
        }
    }

    pub fn stop(&mut self, voice: Voice, seconds: f32) {
        if let Some(sound) = self.sound_of(voice) {
            sound.stop(fade_out(seconds));
        }
    }

    pub fn mix(&mut self, samples: &mut [[f32; 2]]) {
        self.manager.backend_mut().pull(samples.as_flattened_mut(), 2);
    }

    fn sound_of(&mut self, id: Voice) -> Option<&mut StaticSoundHandle> {
        self.voices.iter_mut().find(|voice| voice.id == id).map(|voice| &mut voice.sound)
    }
}

/// A channel's own volume together with that of [`Channel::All`].
fn channel_volume(channel: Channel, volumes: Volumes) -> Decibels {
    let own = decibels(volumes[channel as usize]);
    let overall = decibels(volumes[Channel::All as usize]);
    if own == Decibels::SILENCE || overall == Decibels::SILENCE {
        Decibels::SILENCE
    } else {
        own + overall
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
