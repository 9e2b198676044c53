//! Plays a tween from one time to another, forwards or backwards.
//!
//! Values are set from the time alone, never added up, and a member that the interval passes over is
//! still taken to its end. That is why the frame rate does not matter.
//!
//! A *pass* is one run through a tween in one direction. Each repeat is one pass, or two with `yoyo`.

use super::members::Members;
use super::target::Target;
use super::{Action, Tween};
use crate::base::{Ease, Symbol};

/// A time before the start of any tween, even one that takes no time.
const BEFORE: f64 = f64::NEG_INFINITY;

/// A time after the end of any tween.
const AFTER: f64 = f64::INFINITY;

/// A tween is over when only this share of it is left, which is `f32` rounding.
const ROUNDING: f64 = 2e-7;

/// A frame replays the passes that it skips, so that their members report their ends. Nested repeats
/// multiply, so one limit counts the members of all those passes, at every depth.
const MOST_REPLAYED_MEMBERS: usize = 10_000;

/// A tween, or a named or despawning member of one, that has reached its end.
pub(super) struct Ending {
    pub name: Option<Symbol>,
    pub despawn: bool,
}

/// What a tween and all its members share while they play one frame.
struct Playback<'a, T> {
    target: &'a mut T,
    endings: &'a mut Vec<Ending>,
    /// What is left of [`MOST_REPLAYED_MEMBERS`].
    replays_left: usize,
}

enum Direction {
    Forward,
    Back,
}

/// How far a tween has got at some time.
#[derive(Clone, Copy)]
struct Phase {
    /// The number of the pass, counted from 0. It is `AFTER` once the tween is over.
    pass: f64,
    /// The place within one pass, from 0 to 1. It is `BEFORE` or `AFTER` while the tween rests there.
    along: f64,
}

/// Negative and NaN times count as zero.
fn seconds(given: f32) -> f64 {
    f64::from(given).max(0.0)
}

impl Tween {
    /// How long it takes in all, with its delay and repeats. That may be infinite.
    pub fn duration(&self) -> f32 {
        self.total() as f32
    }

    pub(super) fn is_finished(&self) -> bool {
        self.elapsed == Some(AFTER)
    }

    #[inline]
    pub(super) fn members(&self) -> Option<&Members> {
        match &self.action {
            Action::Sequence(members) | Action::Group(members) => Some(members),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn needs_world(&self) -> bool {
        match self.members() {
            Some(members) => members.needs_world,
            None => matches!(
                self.action,
                Action::Closure(_) | Action::OpacityTo(_) | Action::FlashTo(_)
            ),
        }
    }

    pub(super) fn reports_its_end(&self) -> bool {
        self.name.is_some() || self.despawn
    }

    /// The length of one pass.
    #[inline]
    fn length(&self) -> f64 {
        match &self.action {
            Action::Sequence(members) => members.sum_of_lengths,
            Action::Group(members) => members.longest,
            _ => seconds(self.seconds),
        }
    }

    /// The length of all its passes, and its delay.
    #[inline]
    pub(super) fn total(&self) -> f64 {
        let length = self.length();
        if length == 0.0 {
            // No time, repeated for ever, would otherwise be NaN.
            return seconds(self.delay);
        }
        let plays =
            if self.forever { f64::INFINITY } else { self.repeat.unwrap_or(1).max(1).into() };
        let passes_per_play = if self.yoyo { 2.0 } else { 1.0 };
        seconds(self.delay) + length * plays * passes_per_play
    }

    /// Moves the outermost tween on by one frame.
    #[inline]
    pub(super) fn advance(&mut self, dt: f32, target: &mut impl Target, endings: &mut Vec<Ending>) {
        if self.is_finished() {
            return;
        }
        let mut now = self.elapsed.unwrap_or(0.0) + f64::from(dt);
        if now >= self.total() * (1.0 - ROUNDING) {
            now = AFTER;
        }
        let mut playback = Playback { target, endings, replays_left: MOST_REPLAYED_MEMBERS };
        self.play(self.elapsed.unwrap_or(BEFORE), now, &mut playback);
        self.elapsed = Some(now);
        if now == AFTER {
            endings.push(self.ending());
        }
    }

    fn ending(&self) -> Ending {
        Ending { name: self.name, despawn: self.despawn }
    }

    #[inline]
    fn phase(&self, time: f64, length: f64, total: f64) -> Phase {
        let since_start = time - seconds(self.delay);
        if since_start < 0.0 {
            return Phase { pass: 0.0, along: BEFORE };
        }
        if time >= total {
            return Phase { pass: AFTER, along: if self.yoyo { BEFORE } else { AFTER } };
        }
        let passes = since_start / length;
        let pass = passes as u64;
        let fraction = passes - pass as f64;
        let along = if self.yoyo && pass % 2 == 1 { 1.0 - fraction } else { fraction };
        Phase { pass: pass as f64, along }
    }

    fn play(&mut self, mut from: f64, to: f64, playback: &mut Playback<impl Target>) {
        let length = self.length();
        let total = self.total();
        let delay = seconds(self.delay);
        if from.max(to) < delay || from.min(to) >= total {
            return;
        }
        let phase = self.phase(to, length, total);
        let Some(&Members { count, reports_an_end, .. }) = self.members() else {
            self.set_value(self.ease.at(phase.along as f32), playback.target);
            return;
        };
        let ended_before = playback.endings.len();
        if reports_an_end && length > 0.0 {
            // Stop in the middle of each pass that would be skipped, so that no end is missed.
            let mut pass = self.phase(from, length, total).pass + 1.0;
            while pass < phase.pass && playback.replays_left >= count {
                let middle = delay + (pass + 0.5) * length;
                if middle >= total {
                    break;
                }
                playback.replays_left -= count;
                self.play_passes(from, middle, playback);
                from = middle;
                pass += 1.0;
            }
        }
        self.play_passes(from, to, playback);
        if from > to {
            // Nothing ends on the way back, even a member that must be played forwards to get there.
            playback.endings.truncate(ended_before);
        }
    }

    /// Plays a sequence or a group in the passes of `from` and `to`, and in none between them.
    fn play_passes(&mut self, from: f64, to: f64, playback: &mut Playback<impl Target>) {
        let length = self.length();
        let total = self.total();
        let old = self.phase(from, length, total);
        let new = self.phase(to, length, total);
        let mut from = self.members_time(from, old, length);
        let to = self.members_time(to, new, length);
        for &turn in self.turns_between(old.pass, new.pass) {
            self.play_members(from, turn, playback);
            from = turn;
        }
        self.play_members(from, to, playback);
    }

    /// The time that its members see, which starts again with each pass and follows its easing.
    fn members_time(&self, time: f64, phase: Phase, length: f64) -> f64 {
        if phase.along.is_infinite() {
            phase.along
        } else if length.is_infinite() {
            time - seconds(self.delay)
        } else if matches!(self.ease, Ease::Linear) {
            phase.along * length
        } else {
            f64::from(self.ease.at(phase.along as f32)) * length
        }
    }

    /// The times that its members must visit to finish the old pass, and to enter the new one from
    /// the side on which that starts.
    fn turns_between(&self, old_pass: f64, new_pass: f64) -> &'static [f64] {
        if old_pass == new_pass {
            return &[];
        }
        let direction = |pass: f64| {
            if self.yoyo && (pass == AFTER || pass % 2.0 == 1.0) {
                Direction::Back
            } else {
                Direction::Forward
            }
        };
        match (direction(old_pass), direction(new_pass)) {
            (Direction::Forward, Direction::Forward) if new_pass == AFTER => &[],
            (Direction::Forward, Direction::Forward) => &[AFTER, BEFORE],
            (Direction::Forward, Direction::Back) => &[AFTER],
            (Direction::Back, Direction::Forward) => &[BEFORE],
            (Direction::Back, Direction::Back) => &[],
        }
    }

    fn play_members(&mut self, from: f64, to: f64, playback: &mut Playback<impl Target>) {
        let is_sequence = matches!(self.action, Action::Sequence(_));
        let (Action::Sequence(members) | Action::Group(members)) = &mut self.action else { return };
        let mut next_start: f64 = 0.0;
        let with_starts = members.tweens.iter_mut().map_while(|member| {
            let start = next_start;
            if is_sequence {
                next_start += member.total();
            }
            // The members after one that never ends never start.
            start.is_finite().then_some((member, start))
        });
        if from <= to {
            for (member, start) in with_starts {
                member.play_as_member(from - start, to - start, playback);
            }
        } else {
            let with_starts: Vec<_> = with_starts.collect();
            for (member, start) in with_starts.into_iter().rev() {
                member.play_as_member(from - start, to - start, playback);
            }
        }
    }

    fn play_as_member(&mut self, from: f64, to: f64, playback: &mut Playback<impl Target>) {
        self.play(from, to, playback);
        if self.reports_its_end() {
            let total = self.total();
            if from < total && to >= total {
                playback.endings.push(self.ending());
            }
        }
    }
}
