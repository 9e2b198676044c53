//! Runs and jumps, with the leniency that players expect of a platformer.

use runaway::Reporter;
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use super::body::Body;

/// Makes a [`Body`] run and jump. The game sets [`run`](Self::run) and [`jump`](Self::jump) from its
/// controls, and [`move_bodies`](super::move_bodies) does the rest.
///
/// In each tick it sets the body's `gravity`, `max_fall_speed` and `corner_correction`. The game may still
/// change the velocity, as for a spring or a hit. Remove the platformer while the hero climbs or swims.
///
/// ```
/// use runaway::physics::{Body, Platformer};
/// use runaway::prelude::*;
///
/// #[update]
/// fn control(input: &Input, platformer: &mut Platformer) {
///     platformer.run = input.axis(Key::Left, Key::Right);
///     platformer.jump = input.down(Key::Space);
/// }
///
/// # let mut world = World::new();
/// let jumps_48_and_runs_120 = Platformer::new(48.0, 120.0);
/// world.spawn((Transform::default(), Collider::rect(12.0, 20.0), Body::default(), jumps_48_and_runs_120));
/// ```
#[derive(Component, Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Platformer {
    /// Which way it is steered, from −1 for left to 1 for right.
    pub run: f32,
    /// Whether the jump button is held. It jumps when this turns true, and rises less if it is let go.
    pub jump: bool,
    /// Whether down is held. A jump then drops through a one-way platform.
    pub down: bool,
    /// How high a whole jump goes.
    pub jump_height: f32,
    /// Its top speed across.
    pub run_speed: f32,
    /// The seconds to the top of a whole jump; 0.35 by default. Its gravity follows from this.
    pub rise_time: f32,
    /// How high the shortest tap jumps, as a share of the whole jump; 0.3 by default.
    #[doc(alias = "variable_jump", alias = "jump_cut")]
    pub short_jump: f32,
    /// The seconds that it takes to reach its top speed on a floor, or to stop; 0.08 by default.
    pub acceleration_time: f32,
    /// The same in the air; 0.15 by default.
    pub air_acceleration_time: f32,
    /// For how many seconds after walking off a ledge it can still jump; 0.1 by default.
    pub coyote_time: f32,
    /// How many seconds before landing a jump may be pressed; 0.12 by default.
    #[doc(alias = "jump_buffering")]
    pub jump_buffer: f32,
    /// How often it can jump again before it lands; 0 by default.
    #[doc(alias = "double_jump")]
    pub air_jumps: u32,
    /// How far it is moved aside when its head clips a corner; a twelfth of the jump's height by default.
    pub corner_correction: Option<f32>,
    /// The fastest that it falls; one and a half times the speed of its jump by default.
    pub max_fall_speed: Option<f32>,
    #[serde(skip_serializing_if = "State::is_blank")]
    state: State,
}

#[derive(Clone, Copy, Default, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct State {
    was_held: bool,
    /// The seconds since a press that has yet to be used.
    since_press: Option<f32>,
    /// The seconds since it has walked off a floor.
    since_floor: Option<f32>,
    air_jumps_used: u32,
    /// Whether it is rising from a jump of its own.
    is_rising: bool,
    has_jumped: bool,
}

impl State {
    fn is_blank(&self) -> bool {
        *self == State::default()
    }
}

impl Default for Platformer {
    /// It jumps 48 high and runs 120 a second, which suits tiles of 16.
    fn default() -> Platformer {
        Platformer::new(48.0, 120.0)
    }
}

impl Platformer {
    /// One that jumps so high, and runs so far in a second.
    pub fn new(jump_height: f32, run_speed: f32) -> Platformer {
        Platformer {
            run: 0.0,
            jump: false,
            down: false,
            jump_height,
            run_speed,
            rise_time: 0.35,
            short_jump: 0.3,
            acceleration_time: 0.08,
            air_acceleration_time: 0.15,
            coyote_time: 0.1,
            jump_buffer: 0.12,
            air_jumps: 0,
            corner_correction: None,
            max_fall_speed: None,
            state: State::default(),
        }
    }

    /// Sets [`rise_time`](Self::rise_time).
    #[must_use]
    pub fn rise_time(self, rise_time: f32) -> Platformer {
        Platformer { rise_time, ..self }
    }

    /// Sets [`short_jump`](Self::short_jump).
    #[must_use]
    pub fn short_jump(self, short_jump: f32) -> Platformer {
        Platformer { short_jump, ..self }
    }

    /// Sets [`acceleration_time`](Self::acceleration_time).
    #[must_use]
    pub fn acceleration_time(self, acceleration_time: f32) -> Platformer {
        Platformer { acceleration_time, ..self }
    }

    /// Sets [`air_acceleration_time`](Self::air_acceleration_time).
    #[must_use]
    pub fn air_acceleration_time(self, air_acceleration_time: f32) -> Platformer {
        Platformer { air_acceleration_time, ..self }
    }

    /// Sets [`coyote_time`](Self::coyote_time).
    #[must_use]
    pub fn coyote_time(self, coyote_time: f32) -> Platformer {
        Platformer { coyote_time, ..self }
    }

    /// Sets [`jump_buffer`](Self::jump_buffer).
    #[must_use]
    pub fn jump_buffer(self, jump_buffer: f32) -> Platformer {
        Platformer { jump_buffer, ..self }
    }

    /// Sets [`air_jumps`](Self::air_jumps).
    #[must_use]
    pub fn air_jumps(self, air_jumps: u32) -> Platformer {
        Platformer { air_jumps, ..self }
    }

    /// Sets [`corner_correction`](Self::corner_correction).
    #[must_use]
    pub fn corner_correction(self, corner_correction: f32) -> Platformer {
        Platformer { corner_correction: Some(corner_correction), ..self }
    }

    /// Sets [`max_fall_speed`](Self::max_fall_speed).
    #[must_use]
    pub fn max_fall_speed(self, max_fall_speed: f32) -> Platformer {
        Platformer { max_fall_speed: Some(max_fall_speed), ..self }
    }

    /// Whether it has jumped in the last tick, for a sound or a puff of dust.
    pub fn has_jumped(&self) -> bool {
        self.state.has_jumped
    }

    /// How many of its [`air_jumps`](Self::air_jumps) it has made since it last stood on a floor. If this is
    /// above 0 when it [has jumped](Self::has_jumped), that jump was made in the air.
    pub fn air_jumps_used(&self) -> u32 {
        self.state.air_jumps_used
    }

    fn steer(&mut self, body: &mut Body, dt: f32) {
        let rise_time = self.rise_time.max(1e-3);
        let jump_speed = 2.0 * self.jump_height.max(1e-3) / rise_time;
        self.steer_across(body, dt);
        self.state.has_jumped = self.takes_jump(body, dt);
        if self.state.has_jumped {
            body.velocity.y = -jump_speed;
        }
        // A body that is faster than any jump has been thrown by something else.
        let is_as_jumped = (-jump_speed..0.0).contains(&body.velocity.y);
        self.state.is_rising = (self.state.is_rising || self.state.has_jumped) && is_as_jumped;

        let is_cut = self.state.is_rising && !self.jump;
        body.gravity =
            jump_speed / rise_time / if is_cut { self.short_jump.clamp(0.01, 1.0) } else { 1.0 };
        body.max_fall_speed = Some(self.max_fall_speed.unwrap_or(1.5 * jump_speed));
        body.corner_correction = self.corner_correction.unwrap_or(self.jump_height / 12.0);
    }

    fn steer_across(&self, body: &mut Body, dt: f32) {
        let time =
            if body.on_floor() { self.acceleration_time } else { self.air_acceleration_time };
        let wanted = self.run.clamp(-1.0, 1.0) * self.run_speed;
        let (change, most) = (wanted - body.velocity.x, self.run_speed.abs() * dt / time.max(1e-9));
        body.velocity.x =
            if change.abs() > most { body.velocity.x + most.copysign(change) } else { wanted };
    }

    /// Keeps the clocks of the two leniencies, and says whether to jump now.
    fn takes_jump(&mut self, body: &mut Body, dt: f32) -> bool {
        let state = &mut self.state;
        let is_pressed = self.jump && !state.was_held;
        state.was_held = self.jump;
        let aged = |since: Option<f32>, most: f32| Some(since.filter(|&since| since < most)? + dt);
        state.since_press =
            if is_pressed { Some(0.0) } else { aged(state.since_press, self.jump_buffer) };
        // A body that has been thrown upwards has not walked off anything.
        state.since_floor =
            aged(state.since_floor, self.coyote_time).filter(|_| body.velocity.y >= 0.0);
        if body.on_floor() {
            state.since_floor = Some(0.0);
            state.air_jumps_used = 0;
        }
        let has_air_jump = is_pressed && state.air_jumps_used < self.air_jumps;
        if state.since_press.is_none() || state.since_floor.is_none() && !has_air_jump {
            return false;
        }
        state.since_press = None;
        state.air_jumps_used += u32::from(state.since_floor.take().is_none());
        let drops = self.down && body.floor().is_some_and(|floor| floor.is_one_way);
        if drops {
            body.drop_through();
        }
        !drops
    }
}

pub(super) fn steer_all(world: &mut World, dt: f32, reporter: &Reporter) {
    if !world.view::<&Platformer>().without::<Body>().is_empty() {
        reporter.warning("a `Platformer` has no `Body` to move; give its entity `Body::default()`");
    }
    for (platformer, body) in world.view_mut::<(&mut Platformer, &mut Body)>() {
        platformer.steer(body, dt);
    }
}
