//! Clips: which frames an animation shows, in what order and how fast.

use std::fmt;
use std::ops::{Range, RangeInclusive};

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::FrameId;
use crate::assets::Symbol;

/// The order in which a [`Clip`] shows its frames.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PlayMode {
    /// First to last, and it stays there.
    Once,
    /// Last to first, and it stays there.
    OnceReversed,
    /// First to last, over and over.
    #[default]
    Loop,
    /// Last to first, over and over.
    LoopReversed,
    /// There and back, showing neither end twice in a row: 0 1 2 3 2 1 0 1.
    PingPong,
    /// The same, from the last frame.
    PingPongReversed,
}

impl PlayMode {
    fn bounces(self) -> bool {
        matches!(self, PlayMode::PingPong | PlayMode::PingPongReversed)
    }

    /// After how many steps the order repeats, for `len` frames.
    pub(super) fn period(self, len: u64) -> u64 {
        if self.bounces() { (2 * len - 2).max(1) } else { len }
    }

    /// Which of `len` frames is shown at a step.
    pub(super) fn place(self, step: u64, len: u64) -> u64 {
        let step = step % self.period(len);
        let place = if step < len { step } else { self.period(len) - step };
        let reversed = matches!(
            self,
            PlayMode::OnceReversed | PlayMode::LoopReversed | PlayMode::PingPongReversed
        );
        if reversed { len - 1 - place } else { place }
    }

    /// How many steps it has in all, if it ends. As in Aseprite, each way of a ping-pong is a repeat.
    pub(super) fn steps(self, len: u64, repeat: Option<u32>) -> Option<u64> {
        let once = matches!(self, PlayMode::Once | PlayMode::OnceReversed);
        let repeat = u64::from(if once { 1 } else { repeat?.max(1) });
        Some(if self.bounces() { 1 + repeat * (len - 1) } else { repeat * len })
    }
}

/// What an [`Animation`](crate::Animation) plays. It converts from a name, or a range of indices.
///
/// A name is a tag of the sprite's atlas. Failing that it is the start of its frames' names, which
/// play in natural order: `run_2` before `run_10`. The default clip is all frames.
///
/// ```
/// # use runaway::prelude::*;
/// let fall = Clip::from("fall").mode(PlayMode::Once);
/// let blink = Clip::frames([0, 0, 0, 1]).fps(4.0);
/// ```
#[derive(Clone, Default, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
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
    #[must_use]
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

    /// Ends a loop after this many passes, or a ping-pong after this many ways.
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
            Ok(name.into())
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
