//! When an emitter's particles were born. This is what a save holds in place of the particles.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::emitter::{Burst, Emitter};
use super::maths::mix;
use super::place::Path;
use crate::space::Transform;

/// Times are seconds since the emitter began, its warm-up included.
#[derive(Clone, Default, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct History {
    /// For an emitter that has no seed of its own. It is `None` until the emitter has begun.
    pub seed: Option<u64>,
    pub time: f64,
    /// For how long it has been emitting, since it began or was restarted.
    pub played: f64,
    /// How often it has been restarted or has burst on request, which makes each time differ.
    pub calls: u64,
    /// The particles that `burst` has asked for since the last frame.
    pub requested: u32,
    pub flow: Flow,
    /// The bursts that may still have live particles, oldest first.
    pub shots: Vec<Shot>,
}

/// The latest unbroken stretch of births at a rate.
#[derive(Clone, Copy, Default, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Flow {
    start: f64,
    end: f64,
    rate: f64,
    /// Rate times time, summed up to `end`. Particle `n` is born as this passes `n + ½`.
    total: f64,
}

/// One burst that has happened.
#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Shot {
    pub time: f64,
    pub count: u32,
    /// Tells its particles' luck from that of other bursts.
    pub luck: u64,
    pub place: Transform,
}

impl Flow {
    /// The number of the first particle that is born at or after this time.
    pub fn next_at(&self, time: f64) -> u64 {
        let before_end = self.end - time.max(self.start).min(self.end);
        (self.total - before_end * self.rate - 0.5).ceil() as u64
    }

    pub fn birth_time(&self, number: u64) -> f64 {
        self.end - (self.total - (number as f64 + 0.5)) / self.rate
    }
}

impl History {
    pub fn is_blank(&self) -> bool {
        *self == History::default()
    }

    /// Whether its numbers make sense, which those of an edited save may not.
    pub fn is_sound(&self) -> bool {
        let Flow { start, end, rate, total } = self.flow;
        let times = self.shots.iter().map(|shot| shot.time);
        let mut numbers =
            [self.time, self.played, start, end, rate, total].into_iter().chain(times);
        numbers.all(|number| (0.0..1e18).contains(&number))
    }

    /// Notes the births along a path, and moves the time to its end. Bursts whose particles would
    /// all be dead by then are left out, and so is any beyond the first `most_shots`.
    pub fn extend(&mut self, emitter: &Emitter, path: &Path, most_shots: usize) {
        self.time = path.end;
        if !emitter.emitting {
            return;
        }
        let from = self.played;
        self.played += path.end - path.start;
        let duration = emitter.duration.map_or(f64::INFINITY, f64::from);

        let flowing = (duration - from).min(path.end - path.start);
        if emitter.rate > 0.0 && flowing > 0.0 {
            let rate = f64::from(emitter.rate);
            let start = if self.flow.end == path.start { self.flow.start } else { path.start };
            let end = if self.played <= duration { path.end } else { path.start + flowing };
            self.flow = Flow { start, end, rate, total: self.flow.total + rate * flowing };
        }

        let recent =
            from.max(self.played - f64::from(emitter.life.most()))..self.played.min(duration);
        let known = self.shots.len();
        let bursts = emitter.bursts.iter().zip(0..).filter(|(burst, _)| burst.count > 0);
        let shots = bursts.flat_map(|(burst, index)| {
            let luck = mix(self.calls, index);
            repeats_within(burst, &recent).map(move |repeat| {
                let due =
                    f64::from(burst.at) + repeat as f64 * f64::from(burst.every.unwrap_or(0.0));
                let time = (path.start + (due - from)).max(path.start).min(path.end);
                Shot { time, count: burst.count, luck: mix(luck, repeat), place: path.at(time) }
            })
        });
        self.shots.extend(shots.take(most_shots));
        self.shots[known..].sort_by(|a, b| a.time.total_cmp(&b.time));
    }

    /// Keeps a save from bringing back the particles that have been born so far.
    pub fn forget_births(&mut self) {
        self.requested = 0;
        self.flow.start = self.flow.end;
        self.shots.clear();
    }

    /// Notes the burst that code has asked for, if there is one.
    pub fn grant_request(&mut self, place: Transform) {
        let count = std::mem::take(&mut self.requested);
        if count > 0 {
            self.calls = self.calls.wrapping_add(1);
            self.shots.push(Shot { time: self.time, count, luck: self.calls, place });
        }
    }

    /// Whether the emitter's rate or bursts have more particles to give.
    pub fn has_more(&self, emitter: &Emitter) -> bool {
        let rest = self.played..emitter.duration.map_or(f64::INFINITY, f64::from);
        let is_due = |burst: &Burst| burst.count > 0 && !repeats_within(burst, &rest).is_empty();
        let is_playing = emitter.emitting && !rest.is_empty();
        is_playing && (emitter.rate > 0.0 || emitter.bursts.iter().any(is_due))
    }
}

/// Which repeats of a burst, counted from 0, fall in a stretch of playing time.
fn repeats_within(burst: &Burst, times: &Range<f64>) -> Range<u64> {
    let at = f64::from(burst.at);
    let count_before = |time: f64| match burst.every {
        Some(every) => ((time - at) / f64::from(every)).ceil() as u64,
        None => u64::from(at < time),
    };
    count_before(times.start)..count_before(times.end)
}
