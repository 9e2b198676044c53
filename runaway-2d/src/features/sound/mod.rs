//! Sound effects and music.
//!
//! A game's calls are only noted. They are handed to the mixer at the end of the frame, when
//! their files can also be loaded, so a function needs nothing but `&mut Sounds`. Nothing comes back from
//! the mixer, so nothing that a game reads from `Sounds` depends on real time.

mod asset;
mod decoder;
#[cfg(all(feature = "sound", not(target_family = "wasm")))]
mod device;
mod file;
mod levels;
mod mixer;
mod ogg;
mod placing;
mod playback;
mod reader;
mod request;
mod scene;
mod speakers;
mod track;
mod voice;
mod wav;

use std::sync::{Mutex, PoisonError};

pub use asset::Sound;
pub use placing::Listener;
pub use playback::{Channel, Playback, Voice};
pub(crate) use request::Output;
use request::{Action, Mixing, Request, Settings};
use runaway::prelude::*;
use scene::SceneRef;
#[cfg(target_family = "wasm")]
pub(crate) use speakers::render_into;

use crate::assets::Handle;
use crate::plugin::{Setup, Stage};

pub(crate) fn install(setup: &mut Setup) {
    setup.share(Sounds::default());
    setup.register::<Listener>();
    setup.each_scene(scene::mark);
    setup.when_shared_resources_move(|_, world| {
        let scene = SceneRef::of(world);
        if let Some(sounds) = world.get_resource_mut::<Sounds>() {
            sounds.scene = scene;
        }
    });
    // At this stage, what a new scene plays as it is filled starts in the same frame.
    setup.at(Stage::AfterSceneChanges, |world, frame| {
        world.with_resource(|world, sounds: &mut Sounds| {
            if frame.has_window() {
                sounds.settings.output = Output::Speakers;
            }
            sounds.flush(world);
        });
        // A game that has ended does not reach the next stage.
        if SceneRef::of(world).has_ended() {
            steer(world);
        }
    });
    // Only now do the cameras and entities have this frame's places.
    setup.at(Stage::Overlay, |world, _| steer(world));
}

fn steer(world: &World) {
    let sounds = world.resource::<Sounds>();
    if let Some(mixer) = &mut *sounds.mixer.lock().unwrap_or_else(PoisonError::into_inner) {
        mixer.steer(sounds.settings, world);
    }
}

/// Frames a second, where no device sets the rate.
pub(crate) const SAMPLE_RATE: u32 = 48_000;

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
    /// The piece that is heard, and those that wait with a covered scene.
    music: Vec<Music>,
    /// The scene whose world holds this resource.
    scene: SceneRef,
    pub(crate) settings: Settings,
    /// Nothing waits for this lock. It only makes the mixer `Sync`, as a resource must be.
    mixer: Mutex<Option<Box<dyn Mixing>>>,
}

struct Music {
    voice: Voice,
    sound: Handle<Sound>,
    /// The scene to which it is tied, if any.
    scene: Option<SceneRef>,
}

impl Default for Sounds {
    fn default() -> Sounds {
        Sounds {
            requests: Vec::new(),
            voices_started: 0,
            music: Vec::new(),
            scene: SceneRef::default(),
            settings: Settings::AT_FIRST,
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
    ///
    /// Music that is [tied to its scene](Playback::with_scene) does not replace that of a covered scene.
    pub fn play_music(&mut self, music: impl Into<Playback>) -> Voice {
        let playback = music.into().looped();
        if let Some(music) = self.current_music().filter(|music| music.sound == playback.sound) {
            return music.voice;
        }
        self.stop_music(playback.fade_in);
        self.music.retain(|music| !music.scene.as_ref().is_some_and(SceneRef::has_ended));
        if !playback.with_scene {
            for music in std::mem::take(&mut self.music) {
                self.stop(music.voice, playback.fade_in);
            }
        }
        let voice = self.start(playback, Channel::Music);
        self.music.push(Music { voice, sound: playback.sound, scene: self.scene_for(playback) });
        voice
    }

    /// Fades the music out over this many seconds. Music that waits with a covered scene is left.
    pub fn stop_music(&mut self, seconds: f32) {
        if let Some(music) = self.current_music() {
            self.stop(music.voice, seconds);
        }
    }

    /// Fades a voice out over this many seconds, and ends it. One that has ended is ignored.
    pub fn stop(&mut self, voice: Voice, seconds: f32) {
        self.music.retain(|music| music.voice != voice);
        self.request(voice, Action::Stop { seconds });
    }

    /// Takes a voice to a volume over this many seconds.
    pub fn fade(&mut self, voice: Voice, volume: f32, seconds: f32) {
        self.request(voice, Action::Fade { volume, seconds });
    }

    /// Holds a voice where it is, with its fades, until [`resume`](Sounds::resume).
    pub fn pause(&mut self, voice: Voice) {
        self.request(voice, Action::SetPaused(true));
    }

    /// Undoes [`pause`](Sounds::pause). The voice still waits while its channel or its scene does.
    #[doc(alias = "unpause")]
    pub fn resume(&mut self, voice: Voice) {
        self.request(voice, Action::SetPaused(false));
    }

    /// Holds every voice of a channel, and those that start later, until
    /// [`resume_channel`](Sounds::resume_channel).
    pub fn pause_channel(&mut self, channel: Channel) {
        self.settings.paused[channel as usize] = true;
    }

    /// Undoes [`pause_channel`](Sounds::pause_channel) for this same channel.
    pub fn resume_channel(&mut self, channel: Channel) {
        self.settings.paused[channel as usize] = false;
    }

    /// Whether this very channel has been paused. Pausing [`Channel::All`] does not show in the others.
    pub fn is_channel_paused(&self, channel: Channel) -> bool {
        self.settings.paused[channel as usize]
    }

    /// A channel's factor on amplitude; 1 at first.
    pub fn volume(&self, channel: Channel) -> f32 {
        self.settings.volumes[channel as usize]
    }

    /// Sets a channel's factor on amplitude. Below 0.001 it is silent.
    ///
    /// A sound that starts in this frame has the new volume from its first sample.
    pub fn set_volume(&mut self, channel: Channel, volume: f32) {
        self.settings.volumes[channel as usize] = volume;
    }

    /// Keeps new sounds from being heard, while a game runs ticks again or skips ahead.
    ///
    /// An effect that is asked for meanwhile never plays. Music and looped effects start when this is turned
    /// off, unless they have been stopped by then. Sounds that were playing go on, and obey every call.
    /// Voices, and all else that a game can read here, are the same either way.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// # let mut sounds = Sounds::default();
    /// sounds.set_suppressed(true);
    /// sounds.play("jump.wav"); // This is never heard.
    /// sounds.play_music("cave.ogg"); // This is.
    /// sounds.set_suppressed(false);
    /// ```
    #[doc(alias = "set_muted", alias = "discard_requests", alias = "rollback")]
    pub fn set_suppressed(&mut self, is_suppressed: bool) {
        self.settings.is_suppressed = is_suppressed;
    }

    /// Whether new sounds are [suppressed](Sounds::set_suppressed).
    pub fn is_suppressed(&self) -> bool {
        self.settings.is_suppressed
    }

    /// The sounds asked for in this frame so far, for a unit test.
    pub fn started(&self) -> impl Iterator<Item = Handle<Sound>> {
        self.requests.iter().filter_map(|request| match request.action {
            Action::Play { playback, .. } => Some(playback.sound),
            _ => None,
        })
    }

    fn current_music(&self) -> Option<&Music> {
        self.music.iter().find(|music| music.scene.as_ref().is_none_or(|own| *own == self.scene))
    }

    fn scene_for(&self, playback: Playback) -> Option<SceneRef> {
        playback.with_scene.then(|| self.scene.clone())
    }

    fn start(&mut self, playback: Playback, channel: Channel) -> Voice {
        self.voices_started += 1;
        let voice = Voice(self.voices_started);
        self.mixer().get_or_insert_with(|| Box::new(mixer::Mixer::default()));
        self.request(voice, Action::Play { playback, channel, scene: self.scene_for(playback) });
        voice
    }

    fn request(&mut self, voice: Voice, action: Action) {
        self.requests.push(Request { voice, action, is_suppressed: self.settings.is_suppressed });
    }

    fn mixer(&mut self) -> &mut Option<Box<dyn Mixing>> {
        self.mixer.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn flush(&mut self, world: &mut World) {
        self.scene = SceneRef::of(world);
        let (requests, settings) = (std::mem::take(&mut self.requests), self.settings);
        if let Some(mixer) = self.mixer() {
            mixer.apply(requests, settings, world);
        }
    }

    /// Writes the next samples over silence.
    pub(crate) fn mix(&mut self, samples: &mut [[f32; 2]]) {
        let settings = self.settings;
        if let Some(mixer) = self.mixer() {
            mixer.mix(samples, settings);
        }
    }
}
