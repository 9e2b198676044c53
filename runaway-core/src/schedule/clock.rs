//! Turns a parent's tick into a list's own ticks.
//!
//! A fixed-step clock accumulates time as a number of steps, and snaps that to whole steps, so
//! rounding errors never build up.

use serde::{Deserialize, Serialize};

/// The state of the clock that runs a function. A function takes `&Time` to read it.
///
/// For the length of the current tick, take an `f32` parameter instead.
///
/// ```
/// # use runaway::prelude::*;
/// #[derive(Component)]
/// struct Height(f32);
///
/// #[update]
/// fn bob(height: &mut Height, time: &Time) {
///     height.0 = time.elapsed().sin() as f32;
/// }
/// ```
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Time {
    elapsed: f64,
    tick: u64,
    blend: f32,
}

impl Time {
    /// A time with these readings, for a unit test.
    pub const fn new(elapsed: f64, tick: u64, blend: f32) -> Time {
        Time { elapsed, tick, blend }
    }

    /// The seconds that this clock has run, the current tick included.
    #[inline]
    pub const fn elapsed(&self) -> f64 {
        self.elapsed
    }

    /// The number of the current tick, from 1.
    #[inline]
    pub const fn tick(&self) -> u64 {
        self.tick
    }

    /// How far the frame is between the last fixed step and the next, from 0 to 1. Use it to
    /// interpolate what is drawn.
    ///
    /// A list with no fixed step has the value of its parent. Outside any fixed-step list, it is 1.
    #[doc(alias("overstep_fraction", "get_physics_interpolation_fraction", "alpha"))]
    #[inline]
    pub const fn blend(&self) -> f32 {
        self.blend
    }
}

impl Default for Time {
    /// A first tick of zero length.
    fn default() -> Time {
        Time::new(0.0, 1, 1.0)
    }
}

#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
pub(super) enum Pace {
    Parent,
    MaxStep(f64),
    Fixed(f64),
}

/// The clock of a list or a struct system. It turns its parent's time into ticks, and holds the
/// pause, the time scale and the fixed timestep.
///
/// Get one from [`World::clock_mut`](crate::World::clock_mut).
///
/// ```
/// # use runaway::prelude::*;
/// let mut world = World::new();
/// let gameplay = world.add_system(systems![]);
/// world.clock_mut(gameplay).unwrap().set_time_scale(0.5);
/// world.update(1.0);
/// assert_eq!(world.clock(gameplay).unwrap().elapsed(), 0.5);
/// ```
#[derive(Clone, Debug)]
pub struct Clock {
    pub(super) pace: Pace,
    pub(super) time_scale: f32,
    pub(super) max_time: Option<f32>,
    paused: bool,
    follows_parent: bool,
    /// The time that has accumulated and has not yet been run, as a number of steps.
    pub(super) accumulated_steps: f64,
    pub(super) elapsed: f64,
    pub(super) tick: u64,
    /// The last frame in which it ticked.
    frame: u64,
    /// The seconds that it ran in that frame.
    advanced: f64,
    /// The last frame that it has ticked in or was paused in. Later frames are new to it.
    seen: Option<u64>,
    began_paused: bool,
    /// The last frame in which the list's conditions were asked, and whether they held.
    verdict: Option<(u64, bool)>,
}

/// The ticks to run for one tick of the parent: `count` of length `step`, and then one of `rest`.
pub(crate) struct Ticks {
    pub count: u64,
    pub step: f64,
    pub rest: Option<f64>,
    /// Whether `max_time` has dropped some fixed steps.
    pub lost_steps: bool,
}

const DEFAULT_MAX_TIME: f32 = 1.0;

/// A list with a fixed step of up to this many seconds settles the store.
const LONGEST_SETTLING_STEP: f64 = 0.101;

/// The seconds from one settling to the next, on a list with a much shorter step.
const SETTLING_INTERVAL: f64 = 1.0 / 60.0;

impl Clock {
    pub(crate) const fn new() -> Clock {
        Clock {
            pace: Pace::Parent,
            time_scale: 1.0,
            max_time: None,
            paused: false,
            follows_parent: true,
            accumulated_steps: 0.0,
            elapsed: 0.0,
            tick: 0,
            frame: 0,
            advanced: 0.0,
            seen: None,
            began_paused: false,
            verdict: None,
        }
    }

    /// Whether it is paused.
    #[inline]
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Pauses or resumes the clock. While it is paused, its updates and late updates do not run,
    /// but its hooks and listeners do.
    ///
    /// It keeps the time that it had accumulated, and does not catch up on the time that passes
    /// meanwhile.
    #[doc(alias("pause", "unpause"))]
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.update_follows_parent();
    }

    /// How fast it runs, compared with its parent.
    pub fn time_scale(&self) -> f32 {
        self.time_scale
    }

    /// Sets how fast it runs, compared with its parent: 0.5 is slow motion, and 2 is double speed.
    ///
    /// With a fixed step, a high scale also needs a higher [`max_time`](Clock::set_max_time). A
    /// debug build warns if the default one drops ticks.
    ///
    /// # Panics
    /// If it is negative or not finite.
    #[doc(alias("timeScale", "set_relative_speed"))]
    #[track_caller]
    pub fn set_time_scale(&mut self, scale: f32) {
        assert!(
            scale >= 0.0 && scale.is_finite(),
            "`time_scale` must be 0 or more, and is {scale}"
        );
        self.time_scale = scale;
        self.update_follows_parent();
    }

    /// The length of every tick, if that is fixed.
    pub fn fixed_step(&self) -> Option<f32> {
        self.exact_fixed_step().map(|step| step as f32)
    }

    pub(crate) fn exact_fixed_step(&self) -> Option<f64> {
        match self.pace {
            Pace::Fixed(step) => Some(step),
            _ => None,
        }
    }

    /// Sets a fixed timestep: every tick is exactly this many seconds long. A frame runs as many
    /// ticks as are due, which may be none, and the time that is left over is kept for the next
    /// frame.
    ///
    /// This replaces any `max_step`.
    ///
    /// # Panics
    /// If the step is not positive and finite.
    #[doc(alias("fixedDeltaTime", "set_timestep", "physics_ticks_per_second"))]
    #[track_caller]
    pub fn set_fixed_step(&mut self, seconds: f32) {
        let step = exact_step("fixed_step", seconds);
        self.accumulated_steps = match self.pace {
            Pace::Fixed(old) => self.accumulated_steps * old / step,
            _ => 0.0,
        };
        self.pace = Pace::Fixed(step);
        self.update_follows_parent();
    }

    /// The length of the longest tick, if that is limited.
    pub fn max_step(&self) -> Option<f32> {
        match self.pace {
            Pace::MaxStep(step) => Some(step as f32),
            _ => None,
        }
    }

    /// Limits the length of a tick. A longer tick of the parent is run as several ticks of this
    /// many seconds, and then one for the remainder.
    ///
    /// This replaces any `fixed_step`.
    ///
    /// # Panics
    /// If the step is not positive and finite.
    #[track_caller]
    pub fn set_max_step(&mut self, seconds: f32) {
        self.pace = Pace::MaxStep(exact_step("max_step", seconds));
        self.update_follows_parent();
    }

    /// The most time that it runs for one tick of its parent. By default that is 1 second if it has
    /// a fixed step, and unlimited if not.
    pub fn max_time(&self) -> f32 {
        let fixed = matches!(self.pace, Pace::Fixed(_));
        self.max_time.unwrap_or(if fixed { DEFAULT_MAX_TIME } else { f32::INFINITY })
    }

    /// Sets the most time that it runs for one tick of its parent. Any more is dropped, so that a
    /// game slows down after a long frame and does not fall ever further behind. A clock with a
    /// fixed step can always run one step.
    ///
    /// # Panics
    /// If it is negative or NaN.
    #[doc(alias("maximumDeltaTime", "set_max_delta"))]
    #[track_caller]
    pub fn set_max_time(&mut self, seconds: f32) {
        assert!(seconds >= 0.0, "`max_time` must be 0 or more seconds, and is {seconds}");
        self.max_time = Some(seconds);
        self.update_follows_parent();
    }

    /// The seconds that it has run.
    pub fn elapsed(&self) -> f64 {
        self.elapsed
    }

    /// The number of ticks that it has run.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// How much of the next fixed step has accumulated, from 0 to 1, or `None` if the step is not
    /// fixed.
    pub fn blend(&self) -> Option<f32> {
        matches!(self.pace, Pace::Fixed(_)).then(|| self.accumulated_steps.min(1.0) as f32)
    }

    pub(crate) fn has_chosen_max_time(&self) -> bool {
        self.max_time.is_some()
    }

    /// Whether each tick of the parent is simply one of its own, as for most lists.
    #[inline]
    pub(crate) fn follows_parent(&self) -> bool {
        self.follows_parent
    }

    fn update_follows_parent(&mut self) {
        self.follows_parent = self.pace == Pace::Parent
            && self.time_scale == 1.0
            && self.max_time.is_none()
            && !self.paused;
    }

    /// Adds one tick of the parent, and returns the ticks that are now due.
    pub(crate) fn take_due_ticks(&mut self, dt: f64) -> Ticks {
        let dt = dt * f64::from(self.time_scale);
        let max_time = f64::from(self.max_time());
        match self.pace {
            Pace::Parent => {
                Ticks { count: 1, step: dt.min(max_time), rest: None, lost_steps: false }
            }
            Pace::MaxStep(step) => {
                let dt = dt.min(max_time);
                let steps = snap_to_whole(dt / step);
                let count = steps as u64;
                let is_whole = count != 0 && steps == count as f64;
                let rest = (!is_whole).then_some(dt - count as f64 * step);
                Ticks { count, step, rest, lost_steps: false }
            }
            Pace::Fixed(step) => {
                let max_steps = snap_to_whole(max_time / step).max(1.0);
                let mut steps = snap_to_whole(self.accumulated_steps + dt / step);
                // Only whole steps count as excess: cutting a fraction would make a clock with a
                // long step run slow.
                let lost_steps = steps as u64 > max_steps as u64;
                if lost_steps {
                    steps = max_steps;
                }
                self.accumulated_steps = steps - (steps as u64) as f64;
                Ticks { count: steps as u64, step, rest: None, lost_steps }
            }
        }
    }

    /// Takes back ticks that a pause kept from running.
    pub(crate) fn put_back(&mut self, ticks: u64) {
        self.accumulated_steps += ticks as f64;
    }

    /// Records whether it is paused as a frame starts. This is only needed in a world in which
    /// something observes new frames.
    pub(crate) fn start_frame(&mut self, frame: u64, paused: bool) {
        self.seen = Some(if paused { frame } else { self.seen.unwrap_or(frame - 1) });
        self.began_paused = paused;
    }

    pub(crate) fn began_frame_running(&self) -> bool {
        !self.began_paused
    }

    /// Counts a tick, and returns how many frames are new to it.
    #[inline]
    pub(crate) fn start_tick(&mut self, dt: f64, frame: u64) -> u64 {
        self.tick += 1;
        self.elapsed += dt;
        self.advanced = self.advanced_in(frame) + dt;
        self.frame = frame;
        let last_seen = self.seen.replace(frame).unwrap_or(frame);
        frame - last_seen
    }

    /// Counts a tick that no time of this frame has paid for, and returns how many frames are new to it.
    pub(crate) fn start_extra_tick(&mut self, dt: f64, frame: u64) -> u64 {
        let advanced = self.advanced_in(frame);
        let new_frames = self.start_tick(dt, frame);
        self.advanced = advanced;
        new_frames
    }

    /// How many of its ticks pass from one settling of the store to the next, if they settle it.
    ///
    /// Settling changes the order of visits. It follows ticks and not frames, so that a simulation
    /// gives the same result at any frame rate, and when its ticks are run again.
    pub(crate) fn ticks_per_settling(&self) -> Option<u64> {
        let step = self.exact_fixed_step().filter(|&step| step <= LONGEST_SETTLING_STEP)?;
        Some(((SETTLING_INTERVAL / step) as u64).max(1))
    }

    pub(crate) fn settles_before_this_tick(&self) -> bool {
        self.ticks_per_settling().is_some_and(|ticks| (self.tick - 1).is_multiple_of(ticks))
    }

    pub(crate) fn note_verdict(&mut self, frame: u64, holds: bool) {
        self.verdict = Some((frame, holds));
    }

    /// Whether the list's conditions held, if they have been asked in this frame.
    pub(crate) fn verdict_in(&self, frame: u64) -> Option<bool> {
        self.verdict.filter(|&(asked, _)| asked == frame).map(|(_, holds)| holds)
    }

    /// Takes over what another clock knows of frames. Frames belong to the world outside, and do not
    /// go back when a snapshot is restored.
    pub(crate) fn continue_frame_of(&mut self, present: &Clock) {
        let Clock { frame, advanced, seen, began_paused, verdict, .. } = *present;
        *self = Clock { frame, advanced, seen, began_paused, verdict, ..*self };
    }

    /// Forgets all frames up to and including this one.
    pub(crate) fn skip_to_frame(&mut self, frame: u64) {
        self.continue_frame_of(&Clock { seen: Some(frame), ..Clock::new() });
    }

    /// The seconds that it has run in the current frame.
    #[inline]
    pub(crate) fn advanced_in(&self, frame: u64) -> f64 {
        if self.frame == frame { self.advanced } else { 0.0 }
    }
}

/// Rounds a number of steps to a whole one, if it is no further off than `f32` rounding explains.
#[inline]
pub(crate) fn snap_to_whole(steps: f64) -> f64 {
    let whole = ((steps + 0.5) as u64) as f64;
    let rounding = 1e-6 + whole * 2.0 * f64::from(f32::EPSILON);
    if whole >= 1.0 && (steps - whole).abs() <= rounding { whole } else { steps }
}

/// Widens a step to `f64`. One that is within `f32` rounding of `1/n` becomes exactly `1/n`.
#[track_caller]
fn exact_step(option: &str, seconds: f32) -> f64 {
    assert!(
        seconds > 0.0 && seconds.is_finite(),
        "`{option}` must be a positive number of seconds, such as `1.0 / 60.0`, and is {seconds}"
    );
    let step = f64::from(seconds);
    let rate = step.recip().round();
    if (step * rate - 1.0).abs() <= f64::from(f32::EPSILON) { rate.recip() } else { step }
}
