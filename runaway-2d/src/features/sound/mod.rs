//! Sound effects and music, mixed by kira.
//!
//! A game's calls are only noted. They are handed to the mixer at the end of the frame, when
//! their files can also be loaded, so a function needs nothing but `&mut Sounds`.

mod asset;
#[cfg(all(feature = "sound", not(target_family = "wasm")))]
mod device;
mod file;
mod mixer;
mod ogg;
mod speakers;
mod tracks;
mod wav;

use std::sync::{Mutex, PoisonError};

pub use asset::Sound;
use runaway::prelude::*;
#[cfg(target_family = "wasm")]
pub(crate) use speakers::render_into;

use crate::assets::{Assets, Handle};
use crate::plugin::{Setup, Stage};

pub(crate) fn install(setup: &mut Setup) {
    setup.share(Sounds::default());
    // At this stage, what a new scene plays as it is filled starts in the same frame.
    setup.at(Stage::AfterSceneChanges, |world, frame| {
        world.with_resource(|world, sounds: &mut Sounds| {
            if frame.has_window() {
                sounds.output = Output::Speakers;
            }
            sounds.flush(world.resource_mut());
        });
    });
}

/// Frames a second, where no device sets the rate.
pub(crate) const SAMPLE_RATE: u32 = 48_000;

/// One playing of a sound, for changing or stopping it.
///
/// ```
/// # use runaway::prelude::*;
/// # let mut sounds = Sounds::default();
/// let engine = sounds.play(Playback::new("engine.wav").looped());
/// sounds.fade(engine, 0.2, 1.5);
/// ```
#[doc(alias = "AudioSink", alias = "AudioStreamPlayback")]
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Voice(u64);

/// A sound, and how to play it. It converts from a handle or a path.
///
/// ```
/// # use runaway::prelude::*;
/// # let mut sounds = Sounds::default();
/// sounds.play(Playback::new("step.wav").volume(0.4).pan(-0.5));
/// ```
#[doc(alias = "PlaybackSettings")]
#[derive(Clone, Copy, PartialEq, Debug)]
#[must_use = "give it to `Sounds::play`"]
pub struct Playback {
    sound: Handle<Sound>,
    volume: f32,
    speed: f32,
    pan: f32,
    fade_in: f32,
    looped: bool,
}

impl Playback {
    /// Once, at full volume.
    pub fn new(sound: impl Into<Handle<Sound>>) -> Playback {
        Playback {
            sound: sound.into(),
            volume: 1.0,
            speed: 1.0,
            pan: 0.0,
            fade_in: 0.0,
            looped: false,
        }
    }

    /// A factor on its amplitude: 0 is silent, and 1 is as recorded.
    pub fn volume(self, volume: f32) -> Playback {
        Playback { volume, ..self }
    }

    /// A factor on its speed and pitch, from 0.01 to 100.
    #[doc(alias = "pitch", alias = "pitch_scale")]
    pub fn speed(self, speed: f32) -> Playback {
        Playback { speed, ..self }
    }

    /// From −1, left, to 1, right.
    pub fn pan(self, pan: f32) -> Playback {
        Playback { pan, ..self }
    }

    /// Rises from silence over this many seconds.
    pub fn fade_in(self, seconds: f32) -> Playback {
        Playback { fade_in: seconds, ..self }
    }

    /// Repeats until it is stopped.
    pub fn looped(self) -> Playback {
        Playback { looped: true, ..self }
    }
}

impl From<&str> for Playback {
    fn from(path: &str) -> Playback {
        Playback::new(path)
    }
}

impl From<Handle<Sound>> for Playback {
    fn from(sound: Handle<Sound>) -> Playback {
        Playback::new(sound)
    }
}

/// A group of sounds with one volume.
///
/// ```
/// # use runaway::prelude::*;
/// use runaway::Channel;
///
/// # let mut sounds = Sounds::default();
/// sounds.set_volume(Channel::Music, 0.5);
/// ```
#[doc(alias = "bus", alias = "AudioMixerGroup", alias = "GlobalVolume")]
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Channel {
    /// Everything.
    All,
    /// What [`Sounds::play`] plays.
    Effects,
    /// What [`Sounds::play_music`] plays.
    Music,
}

#[derive(Clone, Copy)]
enum Request {
    Play { voice: Voice, playback: Playback, channel: Channel },
    Fade { voice: Voice, volume: f32, seconds: f32 },
    Stop { voice: Voice, seconds: f32 },
}

/// Where mixed sound goes.
#[derive(Clone, Copy, PartialEq, Default)]
pub(crate) enum Output {
    #[default]
    Nowhere,
    Speakers,
    /// It is mixed when `Sounds::mix` asks for it.
    Samples,
}

/// What the mixer is told each time, since it may open long after these were set.
#[derive(Clone, Copy)]
struct Settings {
    output: Output,
    volumes: Volumes,
}

/// The volume of each channel, in the order of [`Channel`].
type Volumes = [f32; 3];

/// The mixer is behind this trait so that a game that plays nothing carries no mixer or decoder.
trait Mixing: Send {
    /// Carries requests out and removes them, except for those that wait for a file.
    fn apply(&mut self, requests: &mut Vec<Request>, settings: Settings, assets: &mut Assets);

    fn mix(&mut self, samples: &mut [[f32; 2]], settings: Settings);
}

/// A resource that plays effects and music. Every scene sees the same one.
///
/// On the desktop it needs the feature `sound` to be heard. Without that, or without a device, the
/// same code runs silent and says so once. A missing or broken file is logged once.
///
/// ```
/// # use runaway::prelude::*;
/// #[update]
/// fn jump(input: &Input, sounds: &mut Sounds) {
///     if input.pressed(Key::Space) {
///         sounds.play("jump.wav");
///         sounds.play(Playback::new("dust.wav").volume(0.3).speed(1.2));
///     }
/// }
/// ```
#[derive(Resource)]
#[doc(alias = "audio", alias = "AudioPlayer", alias = "AudioStreamPlayer", alias = "AudioSource")]
pub struct Sounds {
    requests: Vec<Request>,
    voices_started: u64,
    music: Option<(Voice, Handle<Sound>)>,
    volumes: Volumes,
    pub(crate) output: Output,
    /// Nothing waits for this lock. It only makes the mixer `Sync`, as a resource must be.
    mixer: Mutex<Option<Box<dyn Mixing>>>,
}

impl Default for Sounds {
    fn default() -> Sounds {
        Sounds {
            requests: Vec::new(),
            voices_started: 0,
            music: None,
            volumes: [1.0; 3],
            output: Output::Nowhere,
            mixer: Mutex::new(None),
        }
    }
}

impl Sounds {
    /// Plays an effect. Up to 128 sound at once; more are dropped.
    #[doc(alias = "PlayOneShot")]
    pub fn play(&mut self, sound: impl Into<Playback>) -> Voice {
        self.start(sound.into(), Channel::Effects)
    }

    /// Loops a piece of music in place of any other, which fades out as this fades in. The piece
    /// that is playing already just goes on.
    pub fn play_music(&mut self, music: impl Into<Playback>) -> Voice {
        let playback = music.into().looped();
        if let Some((voice, _)) = self.music.filter(|&(_, sound)| sound == playback.sound) {
            return voice;
        }
        self.stop_music(playback.fade_in);
        let voice = self.start(playback, Channel::Music);
        self.music = Some((voice, playback.sound));
        voice
    }

    /// Fades the music out over this many seconds.
    pub fn stop_music(&mut self, seconds: f32) {
        if let Some((voice, _)) = self.music {
            self.stop(voice, seconds);
        }
    }

    /// Fades a voice out over this many seconds, and ends it. One that has ended is ignored.
    pub fn stop(&mut self, voice: Voice, seconds: f32) {
        self.music.take_if(|(music, _)| *music == voice);
        self.requests.push(Request::Stop { voice, seconds });
    }

    /// Takes a voice to a volume over this many seconds.
    pub fn fade(&mut self, voice: Voice, volume: f32, seconds: f32) {
        self.requests.push(Request::Fade { voice, volume, seconds });
    }

    /// A channel's factor on amplitude; 1 at first.
    pub fn volume(&self, channel: Channel) -> f32 {
        self.volumes[channel as usize]
    }

    /// Sets a channel's factor on amplitude. Below 0.001 it is silent.
    ///
    /// A sound that starts in this frame has the new volume from its first sample.
    pub fn set_volume(&mut self, channel: Channel, volume: f32) {
        self.volumes[channel as usize] = volume;
    }

    /// The sounds asked for in this frame so far, for a unit test.
    pub fn started(&self) -> impl Iterator<Item = Handle<Sound>> {
        self.requests.iter().filter_map(|request| match request {
            Request::Play { playback, .. } => Some(playback.sound),
            _ => None,
        })
    }

    fn start(&mut self, playback: Playback, channel: Channel) -> Voice {
        self.voices_started += 1;
        let voice = Voice(self.voices_started);
        self.mixer().get_or_insert_with(|| Box::new(mixer::Mixer::default()));
        self.requests.push(Request::Play { voice, playback, channel });
        voice
    }

    fn settings(&self) -> Settings {
        Settings { output: self.output, volumes: self.volumes }
    }

    fn mixer(&mut self) -> &mut Option<Box<dyn Mixing>> {
        self.mixer.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn flush(&mut self, assets: &mut Assets) {
        let mut requests = std::mem::take(&mut self.requests);
        let settings = self.settings();
        if let Some(mixer) = self.mixer() {
            mixer.apply(&mut requests, settings, assets);
            self.requests = requests;
        }
    }

    /// Writes the next samples over silence.
    pub(crate) fn mix(&mut self, samples: &mut [[f32; 2]]) {
        let settings = self.settings();
        if let Some(mixer) = self.mixer() {
            mixer.mix(samples, settings);
        }
    }
}
