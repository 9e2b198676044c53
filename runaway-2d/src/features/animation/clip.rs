//! Clips: which frames an animation shows, in what order and how fast.

use std::fmt;
use std::ops::{Range, RangeInclusive};

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::assets::FrameId;
use crate::base::{PlayMode, Symbol};

/// What an [`Animation`](crate::Animation) plays. It converts from a name, or a range of indices.
///
/// A name is a tag of the sprite's atlas. If there is no such tag, the frames whose names start
/// with it play in natural order: `run_2` before `run_10`. The default clip is all frames.
///
/// Each distinct name is kept until the process ends, up to a [limit](crate::plugins::Symbol).
///
/// ```
/// # use runaway::prelude::*;
/// let fall = Clip::from("fall").mode(PlayMode::Once);
/// let blink = Clip::frames([0, 0, 0, 1]).fps(4.0);
/// ```
#[derive(Clone, Default, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[doc(alias = "AnimationClip", alias = "SpriteFrames")]
pub struct Clip {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) name: Option<Symbol>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) frames: Vec<FrameId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) fps: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) mode: Option<PlayMode>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) repeat: Option<u32>,
}

impl Clip {
    /// These frames, by index or by name.
    pub fn frames(frames: impl IntoIterator<Item = impl Into<FrameId>>) -> Clip {
        Clip { frames: frames.into_iter().map(Into::into).collect(), ..Clip::default() }
    }

    /// Names a clip of listed frames, so that its end can be told from another's.
    ///
    /// # Panics
    /// If the name is new, and past the [limit on distinct names](crate::plugins::Symbol).
    #[must_use]
    #[track_caller]
    pub fn named(self, name: &str) -> Clip {
        Clip { name: Some(Symbol::new(name)), ..self }
    }

    /// Frames per second, in place of the atlas's durations. With neither it is 10.
    #[must_use]
    pub fn fps(self, fps: f32) -> Clip {
        Clip { fps: Some(fps), ..self }
    }

    /// The order of its frames, in place of a tag's direction and repeats. With neither it loops.
    #[must_use]
    pub fn mode(self, mode: PlayMode) -> Clip {
        Clip { mode: Some(mode), ..self }
    }

    /// Ends it after this many passes. Each direction of a ping-pong counts as one.
    #[must_use]
    pub fn repeat(self, times: u32) -> Clip {
        Clip { repeat: Some(times), ..self }
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&'static str> {
        self.name.map(Symbol::text)
    }
}

impl From<&str> for Clip {
    #[track_caller]
    fn from(name: &str) -> Clip {
        Clip::default().named(name)
    }
}

impl From<Range<usize>> for Clip {
    fn from(frames: Range<usize>) -> Clip {
        Clip::frames(frames)
    }
}

impl From<RangeInclusive<usize>> for Clip {
    fn from(frames: RangeInclusive<usize>) -> Clip {
        Clip::frames(frames)
    }
}

/// Lets a file write a clip as just its name.
pub(super) fn name_or_fields<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Clip, D::Error> {
    struct NameOrFields;

    impl<'de> Visitor<'de> for NameOrFields {
        type Value = Clip;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a clip: `\"walk\"`, or fields such as `(frames: [0, 1], fps: 8)`")
        }

        fn visit_str<E: Error>(self, name: &str) -> Result<Clip, E> {
            let name = Symbol::try_new(name).map_err(E::custom)?;
            Ok(Clip { name: Some(name), ..Clip::default() })
        }

        fn visit_unit<E: Error>(self) -> Result<Clip, E> {
            Ok(Clip::default())
        }

        fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Clip, A::Error> {
            Clip::deserialize(MapAccessDeserializer::new(fields))
        }
    }

    deserializer.deserialize_any(NameOrFields)
}
