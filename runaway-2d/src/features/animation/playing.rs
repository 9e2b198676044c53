//! The component that plays a clip, and how its time moves it through the frames.

use std::ops::RangeInclusive;

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use super::animator::Stepper;
use super::clip::{Clip, name_or_fields};
use super::clip_frames::ClipFrames;
use super::frame_events::Cue;
use super::steps::Steps;
use crate::assets::FrameId;
use crate::base::Symbol;

const DEFAULT_FPS: f32 = 10.0;

/// No frame is shorter than this, so that a clip always takes time.
const SHORTEST_FRAME: f64 = 1e-4;

/// One update counts at most this many seconds. With many more, rounding would leave whole laps
/// unaccounted for.
const MOST_SECONDS_AT_ONCE: f64 = 1e9;

/// One update walks through at most this many frames, and then drops the rest of its time. Only a
/// very long clip gets there, since at most two laps are walked.
const MOST_STEPS_WALKED: u64 = 100_000;

/// A frame is over when only `f32` rounding is left of it.
const ROUNDING: f64 = 1e-6;

/// Plays a [`Clip`] on the entity's [`Sprite`](crate::Sprite), which has an atlas or a grid.
///
/// ```
/// # use runaway::prelude::*;
/// #[update]
/// fn choose_clip(animation: &mut Animation, input: &Input) {
///     animation.play(if input.down(Key::Right) { "walk" } else { "idle" });
/// }
///
/// # let mut world = World::new();
/// world.spawn((Transform::at(400.0, 300.0), Sprite::atlas("hero.json"), Animation::new("idle")));
/// ```
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[doc(
    alias = "AnimatedSprite2D",
    alias = "AnimationPlayer",
    alias = "Animator",
    alias = "flipbook"
)]
pub struct Animation {
    #[serde(deserialize_with = "name_or_fields")]
    pub(super) clip: Clip,
    /// A factor on time, of 0 or more.
    pub speed: f32,
    paused: bool,
    finished: bool,
    /// How many frames it has shown before this one.
    step: u64,
    /// The seconds for which it has shown this frame.
    elapsed: f64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) events: Vec<Cue>,
    /// Whether the events of this step have been sent. It stays `false` if there are no `events`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    announced: bool,
    /// It is `None` until this step's frame has been looked up.
    #[serde(skip)]
    showing: Option<TimedFrame>,
    #[serde(skip)]
    pub(super) stepper: Stepper,
}

#[derive(Clone, Copy, Debug)]
struct TimedFrame {
    frame: FrameId,
    seconds: f64,
}

impl TimedFrame {
    #[inline]
    fn is_over_after(self, elapsed: f64) -> bool {
        elapsed >= self.seconds * (1.0 - ROUNDING)
    }
}

/// How far an animation has moved in one update.
pub(super) struct Progress {
    pub steps: Steps,
    /// The steps whose events are due. It may be empty.
    pub reached: RangeInclusive<u64>,
    /// Whether the clip has just ended.
    pub has_ended: bool,
}

/// An event that is sent to an entity when its clip ends. One that loops for ever never does.
///
/// ```
/// # use runaway::prelude::*;
/// #[on_event]
/// fn land(ended: &AnimationEnded, animation: &mut Animation) {
///     if ended.clip == "jump" {
///         animation.play("idle");
///     }
/// }
/// ```
#[derive(Event, Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[non_exhaustive]
#[doc(alias = "animation_finished")]
pub struct AnimationEnded {
    /// The clip's name, or `""`.
    pub clip: &'static str,
}

/// A derived impl could only read from text that lives for ever.
impl<'de> Deserialize<'de> for AnimationEnded {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Saved {
            clip: Symbol,
        }
        Ok(AnimationEnded { clip: Saved::deserialize(deserializer)?.clip.text() })
    }
}

impl Default for Animation {
    /// Loops over all frames.
    fn default() -> Animation {
        Animation::new(Clip::default())
    }
}

impl Animation {
    /// Plays a clip from its start.
    pub fn new(clip: impl Into<Clip>) -> Animation {
        Animation {
            clip: clip.into(),
            speed: 1.0,
            paused: false,
            finished: false,
            step: 0,
            elapsed: 0.0,
            events: Vec::new(),
            announced: false,
            showing: None,
            stepper: Stepper::default(),
        }
    }

    /// Sets [`speed`](Self::speed).
    #[must_use]
    pub fn speed(self, speed: f32) -> Animation {
        Animation { speed, ..self }
    }

    /// Sends the entity a [`FrameEvent`](crate::animation::FrameEvent) of this name each time that
    /// the clip named `clip` reaches one of its frames. Frames are counted from the clip's first,
    /// which is 0 even if it plays backwards. A clip with no name is `""`.
    ///
    /// # Panics
    /// If a name is new, and past the [limit on distinct names](crate::plugins::Symbol).
    #[must_use]
    #[track_caller]
    #[doc(alias = "AnimationEvent", alias = "notify", alias = "add_event")]
    pub fn event(mut self, clip: &str, frame: usize, name: &str) -> Animation {
        self.events.push(Cue::new(clip, frame, name));
        self
    }

    /// Plays a clip, and ends a pause. If it has that clip already, the clip goes on from where it
    /// is, so this may be called in every frame. A clip that has ended stays on its last frame: to
    /// play it again, call [`restart`](Animation::restart).
    pub fn play(&mut self, clip: impl Into<Clip>) {
        let clip = clip.into();
        if clip != self.clip {
            self.clip = clip;
            self.restart();
        }
        self.paused = false;
    }

    /// Goes back to the start of its clip.
    #[doc(alias = "replay", alias = "rewind")]
    pub fn restart(&mut self) {
        self.step = 0;
        self.elapsed = 0.0;
        self.finished = false;
        self.announced = false;
        self.showing = None;
    }

    /// Holds its frame.
    pub fn pause(&mut self) {
        self.paused = true;
    }

    /// Ends a pause.
    pub fn resume(&mut self) {
        self.paused = false;
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether its clip has ended.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// Its clip.
    pub fn clip(&self) -> &Clip {
        &self.clip
    }

    #[inline]
    pub(super) fn add_time(&mut self, dt: f32) {
        let passed = dt * self.speed;
        if !self.paused && !self.finished && passed > 0.0 && passed.is_finite() {
            self.elapsed += f64::from(passed);
        }
    }

    /// Whether its frame is over, or has not been looked up yet.
    #[inline]
    pub(super) fn needs_frame(&self) -> bool {
        self.showing.is_none_or(|showing| showing.is_over_after(self.elapsed))
    }

    #[inline]
    pub(super) fn frame(&self) -> Option<FrameId> {
        Some(self.showing?.frame)
    }

    /// Moves on past all the frames that are over.
    pub(super) fn catch_up(&mut self, frames: &ClipFrames) -> Progress {
        let (mode, repeat) = match self.clip.mode {
            // A mode of its own also overrides the repeats of a tag.
            Some(mode) => (mode, self.clip.repeat),
            None => (frames.mode, self.clip.repeat.or(frames.repeat)),
        };
        let steps = Steps { mode, frames: frames.len() as u64 };
        let total = steps.total(repeat);
        let last_step = total.map_or(u64::MAX, |total| total - 1);
        self.step = self.step.min(last_step);
        if total.is_none() && self.step > u64::MAX / 2 {
            // An endless clip must never run out of steps.
            self.step %= steps.period();
        }
        if self.elapsed > MOST_SECONDS_AT_ONCE {
            self.elapsed = MOST_SECONDS_AT_ONCE;
        }

        let first_due = self.step.saturating_add(self.announced.into());
        let has_ended = self.walk(steps, last_step, frames);
        self.announced = !self.events.is_empty();
        Progress { steps, reached: first_due..=self.step, has_ended }
    }

    /// Turns the elapsed time into steps. It gives whether the clip has just ended.
    fn walk(&mut self, steps: Steps, last_step: u64, frames: &ClipFrames) -> bool {
        let period = steps.period();
        let mut showing = self.look_up_frame(steps, frames);
        let mut steps_walked = 0;
        let mut seconds_walked = 0.0;
        while !self.finished && showing.is_over_after(self.elapsed) {
            if self.step == last_step {
                self.finished = true;
                self.elapsed = 0.0;
                self.showing = Some(showing);
                return true;
            }
            self.step += 1;
            self.elapsed -= showing.seconds;
            steps_walked += 1;
            seconds_walked += showing.seconds;
            if steps_walked == period {
                // A whole lap has been measured, so the other laps need not be walked.
                let laps_left = (last_step - self.step) / period;
                let laps = ((self.elapsed / seconds_walked) as u64).min(laps_left);
                self.step += laps * period;
                self.elapsed -= laps as f64 * seconds_walked;
            }
            if steps_walked == MOST_STEPS_WALKED {
                self.elapsed = 0.0;
            }
            showing = self.look_up_frame(steps, frames);
        }
        self.showing = Some(showing);
        false
    }

    #[inline]
    fn look_up_frame(&self, steps: Steps, frames: &ClipFrames) -> TimedFrame {
        let frame = frames.get(steps.place(self.step) as usize);
        let seconds = match self.clip.fps {
            Some(fps) => fps.recip(),
            None => frames.duration_of(frame).unwrap_or(DEFAULT_FPS.recip()),
        };
        TimedFrame { frame, seconds: f64::from(seconds).max(SHORTEST_FRAME) }
    }
}
