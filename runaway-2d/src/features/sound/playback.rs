//! What a game says about a sound that it plays.

use runaway::prelude::*;

use super::Sound;
use super::placing::{Place, Placing};
use crate::assets::Handle;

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
pub struct Voice(pub(super) u64);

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
    pub(super) sound: Handle<Sound>,
    pub(super) volume: f32,
    pub(super) speed: f32,
    pub(super) pan: f32,
    pub(super) fade_in: f32,
    pub(super) looped: bool,
    pub(super) with_scene: bool,
    pub(super) placing: Placing,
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
            with_scene: false,
            placing: Placing::default(),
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

    /// Ties it to the scene that plays it. It pauses while that scene is covered, goes on when the scene is
    /// on top again, and stops when the scene ends.
    #[doc(alias = "pausable", alias = "process_mode")]
    pub fn with_scene(self) -> Playback {
        Playback { with_scene: true, ..self }
    }

    /// Places it at a point of the world. It is heard from that side, and less the farther it is from the
    /// camera. A placed sound is also [tied to its scene](Playback::with_scene).
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// # let mut sounds = Sounds::default();
    /// sounds.play(Playback::new("waterfall.ogg").looped().at(vec2(900.0, 40.0)).range(50.0, 600.0));
    /// ```
    #[doc(alias = "spatial", alias = "AudioStreamPlayer2D", alias = "PlayClipAtPoint")]
    pub fn at(mut self, point: Vec2) -> Playback {
        self.placing.place = Some(Place::Point(point));
        self.with_scene()
    }

    /// Like [`at`](Playback::at), wherever an entity is. When the entity is despawned, a looped sound
    /// stops, and any other plays to its end where the entity last was.
    pub fn following(mut self, entity: Entity) -> Playback {
        self.placing.place = Some(Place::Entity(entity));
        self.with_scene()
    }

    /// A placed sound has its full volume up to `near` from the camera's centre, and is silent from `far` on,
    /// in units of the world. By default `near` is half the longer side of what the camera shows, and
    /// `far` is three times that.
    #[doc(alias = "max_distance", alias = "attenuation", alias = "rolloff")]
    pub fn range(mut self, near: f32, far: f32) -> Playback {
        self.placing.range = Some((near, far));
        self
    }

    /// Only this camera hears a placed sound, whether or not it is a [`Listener`](super::Listener).
    pub fn heard_by(mut self, camera: Entity) -> Playback {
        self.placing.camera = Some(camera);
        self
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
    /// What [`Sounds::play`](super::Sounds::play) plays.
    Effects,
    /// What [`Sounds::play_music`](super::Sounds::play_music) plays.
    Music,
}
