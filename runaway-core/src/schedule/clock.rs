//! Turns a parent's tick into a list's own ticks.
//!
//! A fixed-step clock accumulates time as a number of steps, and snaps that to whole steps, so
//! rounding errors never build up.

/// The state of the clock that runs a function. A function takes `&Time` to read it.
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

    /// How far the frame is between this fixed step and the next, from 0 to 1. A list with no fixed
    /// step has its parent's, and the root's is 1.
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

#[derive(Clone, Copy, PartialEq, Debug)]
enum Pace {
    Parent,
    MaxStep(f64),
    Fixed(f64),
}

/// How a list or a struct system turns its parent's time into ticks. Get one from
/// [`World::clock_mut`](crate::World::clock_mut).
#[derive(Clone, Debug)]
pub struct Clock {
    pace: Pace,
    time_scale: f32,
    max_time: Option<f32>,
    paused: bool,
    follows_parent: bool,
    /// The time that has accumulated and has not yet been run, as a number of steps.
    accumulated_steps: f64,
    elapsed: f64,
    tick: u64,
    /// The last frame in which it ticked.
    frame: u64,
    /// The seconds that it ran in that frame.
    advanced: f64,
    /// The last frame that it has ticked in or was paused in. Later frames are new to it.
    seen: Option<u64>,
    began_paused: bool,
}

/// The ticks to run for one tick of the parent: `count` of length `step`, and then one of `rest`.
pub(crate) struct Ticks {
    pub count: u64,
    pub step: f64,
    pub rest: Option<f64>,
}

const DEFAULT_MAX_TIME: f32 = 1.0;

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
        }
    }

    /// Whether it is paused.
    #[inline]
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// A paused clock keeps what it has accumulated_steps, drops new time, and runs no updates or late
    /// updates. Hooks and listeners still run.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.update_follows_parent();
    }

    /// The factor on its parent's time.
    pub fn time_scale(&self) -> f32 {
        self.time_scale
    }

    /// Sets the factor on its parent's time.
    ///
    /// # Panics
    /// If it is negative or not finite.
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
        match self.pace {
            Pace::Fixed(step) => Some(step as f32),
            _ => None,
        }
    }

    /// Banks time and pays it out in ticks of exactly this many seconds. It replaces a `max_step`.
    ///
    /// # Panics
    /// If the step is not positive and finite.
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

    /// Cuts a longer tick into whole steps of this many seconds and the rest. It replaces a
    /// `fixed_step`.
    ///
    /// # Panics
    /// If the step is not positive and finite.
    #[track_caller]
    pub fn set_max_step(&mut self, seconds: f32) {
        self.pace = Pace::MaxStep(exact_step("max_step", seconds));
        self.update_follows_parent();
    }

    /// The most time that it pays out at once: by default 1 s with a fixed step, else no limit.
    pub fn max_time(&self) -> f32 {
        let fixed = matches!(self.pace, Pace::Fixed(_));
        self.max_time.unwrap_or(if fixed { DEFAULT_MAX_TIME } else { f32::INFINITY })
    }

    /// Sets the most time that it pays out at once; the excess is dropped. A fixed-step clock
    /// can always pay one step.
    ///
    /// # Panics
    /// If it is negative or NaN.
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

    /// Banked time ÷ step, if the step is fixed.
    pub fn blend(&self) -> Option<f32> {
        matches!(self.pace, Pace::Fixed(_)).then(|| self.accumulated_steps.min(1.0) as f32)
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
            Pace::Parent => Ticks { count: 1, step: dt.min(max_time), rest: None },
            Pace::MaxStep(step) => {
                let dt = dt.min(max_time);
                let steps = snap_to_whole(dt / step);
                let count = steps as u64;
                let is_whole = count != 0 && steps == count as f64;
                Ticks { count, step, rest: (!is_whole).then_some(dt - count as f64 * step) }
            }
            Pace::Fixed(step) => {
                let max_steps = snap_to_whole(max_time / step).max(1.0);
                let mut steps = snap_to_whole(self.accumulated_steps + dt / step);
                // Only whole steps count as excess: cutting a fraction would make a clock with a
                // long step run slow.
                if steps as u64 > max_steps as u64 {
                    steps = max_steps;
                }
                self.accumulated_steps = steps - (steps as u64) as f64;
                Ticks { count: steps as u64, step, rest: None }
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
