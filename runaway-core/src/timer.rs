//! Counts down game time, once or over and over.

use runaway_macros::Component;
use serde::{Deserialize, Serialize};

use crate::schedule::snap_to_whole;

/// A countdown. It only advances when you call [`tick`](Timer::tick). Keep it in a field, or on an
/// entity as a component.
///
/// ```
/// # use runaway::prelude::*;
/// let mut gun = Timer::repeating(0.25);
/// assert!(!gun.tick(0.2));
/// assert!(gun.tick(0.6));
/// assert_eq!(gun.times_finished(), 3);
/// ```
#[doc(alias("cooldown", "countdown"))]
#[derive(Component, Clone, Copy, Default, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Timer {
    duration: f32,
    repeats: bool,
    elapsed: f64,
    finished: bool,
    times_finished: u32,
}

impl Timer {
    /// A timer that finishes once.
    ///
    /// # Panics
    /// If `seconds` is negative or NaN.
    #[track_caller]
    pub fn once(seconds: f32) -> Timer {
        assert!(seconds >= 0.0, "a timer's duration must be 0 or more seconds, and is {seconds}");
        Timer { duration: seconds, ..Timer::default() }
    }

    /// A timer that finishes every `seconds`, carrying the leftover time over.
    ///
    /// # Panics
    /// If `seconds` is not positive.
    #[track_caller]
    pub fn repeating(seconds: f32) -> Timer {
        assert!(seconds > 0.0, "a repeating timer's duration must be positive, and is {seconds}");
        Timer { repeats: true, ..Timer::once(seconds) }
    }

    /// Lets `dt` seconds pass, and returns whether the timer finished in them. A negative or
    /// non-finite `dt` counts as zero.
    pub fn tick(&mut self, dt: f32) -> bool {
        let duration = f64::from(self.duration);
        if dt > 0.0 && dt.is_finite() {
            self.elapsed += f64::from(dt);
        }
        let completed = if duration > 0.0 { snap_to_whole(self.elapsed / duration) } else { 1.0 };
        self.times_finished = 0;
        if completed >= 1.0 && self.repeats {
            self.times_finished = completed as u32;
            self.elapsed = completed.fract() * duration;
        } else if completed >= 1.0 {
            self.times_finished = u32::from(!self.finished);
            self.elapsed = duration;
        }
        self.finished = completed >= 1.0;
        self.times_finished != 0
    }

    /// How many times it finished in the last [`tick`](Timer::tick). A repeating timer can finish
    /// several times in one long tick.
    pub fn times_finished(&self) -> u32 {
        self.times_finished
    }

    /// Whether it has run out. For a repeating timer, this is only true until its next tick.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// Its length in seconds.
    pub fn duration(&self) -> f32 {
        self.duration
    }

    /// The seconds since it started, or last repeated.
    pub fn elapsed(&self) -> f32 {
        self.elapsed as f32
    }

    /// The seconds until it next finishes.
    pub fn remaining(&self) -> f32 {
        self.duration - self.elapsed()
    }

    /// How far along it is, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        if self.duration > 0.0 { self.elapsed() / self.duration } else { 1.0 }
    }

    /// Starts it again from zero.
    pub fn reset(&mut self) {
        *self = Timer { duration: self.duration, repeats: self.repeats, ..Timer::default() };
    }
}
