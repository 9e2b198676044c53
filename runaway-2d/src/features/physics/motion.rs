//! One body in one tick: where it has got to, and what it has met.
//!
//! Only the four basic operations and square roots are used, which give the same bits on every platform.

use runaway::glam::{DVec2, dvec2};
use runaway::prelude::*;

use super::body::{Body, SolidSurface};
use super::events::{Bumped, Crushed, Report};
use super::space::{Space, Touch};
use crate::features::collider::Piece;
use crate::features::collision::Entry;

/// A slope that is meant to be as steep as the limit may be a little steeper, by rounding.
const SLOPE_SLACK: f64 = 1e-3;

/// A surface turns a push aside only if that keeps at least this share of it. Otherwise it is a trap.
const LEAST_SHARE: f64 = 0.3;

/// For how many seconds a body passes the platform that it has dropped through, which may be sinking too.
const PASSING_TIME: f32 = 0.3;

pub(super) struct Motion<'a, 'n> {
    pub space: Space<'a, 'n>,
    pub body: &'n mut Body,
    pub before: Before,
    /// How far it has moved.
    pub at: DVec2,
    /// How far its parent has moved it already, along with the solids that it is about to follow.
    pub inherited: DVec2,
    /// Against gravity.
    pub up: DVec2,
    /// The least that a floor's normal points up.
    least_upness: f64,
    reports: &'n mut Vec<(Entity, Report)>,
}

/// What a body was up against at the start of the tick.
#[derive(Clone, Copy)]
pub(super) struct Before {
    pub had_floor: bool,
    had_wall: bool,
    had_ceiling: bool,
    pub was_crushed: bool,
}

impl Before {
    pub fn of(body: &Body) -> Before {
        Before {
            had_floor: body.on_floor(),
            had_wall: body.on_wall(),
            had_ceiling: body.on_ceiling(),
            was_crushed: body.is_crushed(),
        }
    }
}

/// What a surface is to a body.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Floor,
    Wall,
    Ceiling,
}

impl<'a, 'n> Motion<'a, 'n> {
    pub fn new(
        mut space: Space<'a, 'n>,
        body: &'n mut Body,
        before: Before,
        reports: &'n mut Vec<(Entity, Report)>,
    ) -> Motion<'a, 'n> {
        space.passes = body.state.passes.map(|(platform, _)| platform);
        let up = if body.gravity < 0.0 { DVec2::Y } else { DVec2::NEG_Y };
        let least_upness = (cosine(body.max_slope.into()) - SLOPE_SLACK).max(0.05);
        Motion {
            space,
            body,
            before,
            at: DVec2::ZERO,
            inherited: DVec2::ZERO,
            up,
            least_upness,
            reports,
        }
    }

    /// Moves the body by its own velocity.
    pub fn advance(&mut self, dt: f64) {
        self.body.slow_down(dt);
        let velocity = self.body.velocity.as_dvec2();
        let way =
            (velocity.x.abs() * 2.0 + velocity.y.abs() + f64::from(self.body.gravity.abs()) * dt)
                * dt;
        self.space.gather(
            self.at,
            way + self.step_height() + f64::from(self.body.corner_correction.abs()),
        );
        self.unstick();

        let floor = self.body.state.floor.take().filter(|_| self.body.gravity != 0.0);
        let is_dropping = std::mem::take(&mut self.body.state.wants_to_drop);
        let is_rising =
            std::mem::take(&mut self.body.state.has_bounced) || velocity.dot(self.up) > 0.0;
        self.body.state.passes = (self.body.state.passes)
            .map(|(platform, time)| (platform, time - dt as f32))
            .filter(|&(_, time)| time > 0.0 && !is_rising);
        match floor {
            Some(floor) if is_dropping => {
                self.drop_through(floor);
                self.fly(dt);
            }
            Some(floor) if !is_rising => {
                let walked = self.walk(velocity.x * dt, floor.normal.as_dvec2());
                if self.body.state.floor.is_none() {
                    self.fly(dt * (1.0 - walked));
                }
            }
            _ => self.fly(dt),
        }
    }

    /// A one-way platform does not stop a body that is inside it.
    fn drop_through(&mut self, floor: SolidSurface) {
        let motion = -self.up * 8.0 * self.space.skin;
        if self.space.cast_past(self.at, motion, &|_, piece| piece.one_way.is_some()).is_none() {
            self.at += motion;
            self.body.state.passes = floor.cell.is_none().then_some((floor.entity, PASSING_TIME));
        }
    }

    pub fn step_height(&self) -> f64 {
        self.body.step_height.max(self.space.own.bounds.size().y / 50.0).into()
    }

    /// How far the steepest floor rises for each unit across.
    pub fn steepness(&self) -> f64 {
        (1.0 - self.least_upness * self.least_upness).sqrt() / self.least_upness
    }

    pub fn side_of(&self, touch: &Touch) -> Side {
        let upness = touch.impact.normal.dot(self.up);
        // A round body meets the edge of a step at a steep angle, however low the step is.
        let is_low_edge = touch.impact.is_on_arc
            && touch.piece.shape.radius() == 0.0
            && self.body.gravity != 0.0
            && upness > 0.1
            && self.space.shape.radius() * (1.0 - upness) <= self.step_height();
        if upness >= self.least_upness || is_low_edge {
            Side::Floor
        } else if upness <= -0.7 {
            Side::Ceiling
        } else {
            Side::Wall
        }
    }

    /// Notes a surface that the body is up against, and reports it if that is news.
    pub fn meet(&mut self, touch: &Touch, side: Side) {
        let (state, before) = (&mut self.body.state, &self.before);
        let (now, was_met) = match side {
            Side::Floor => (&mut state.floor, before.had_floor),
            Side::Wall => (&mut state.wall, before.had_wall),
            Side::Ceiling => (&mut state.ceiling, before.had_ceiling),
        };
        // Going on from one tile to the next is no news.
        if now.replace(touch.surface()).is_none() && !was_met {
            self.report_bump(touch);
        }
    }

    pub fn report_bump(&mut self, touch: &Touch) {
        let SolidSurface { entity: other, normal, cell, .. } = touch.surface();
        let point =
            touch.piece.shape.contact_point(&self.space.shape, self.at, touch.impact.normal);
        let speed = (-self.body.velocity.dot(normal)).max(0.0);
        let bumped = Bumped { other, point: point.as_vec2(), normal, speed, cell };
        self.reports.push((self.space.own.entity, Report::Bumped(bumped)));
    }

    pub fn crush(&mut self, by: Entity) {
        if !std::mem::replace(&mut self.body.state.is_crushed, true) && !self.before.was_crushed {
            self.reports.push((self.space.own.entity, Report::Crushed(Crushed { by })));
        }
    }

    /// Moves the body as far along `motion` as is free.
    pub fn go(&mut self, motion: DVec2) -> Option<Touch<'a>> {
        let touch = self.space.cast(self.at, motion);
        self.at += motion * touch.as_ref().map_or(1.0, |touch| touch.impact.fraction);
        touch
    }

    /// Moves the body until it has gone `distance` in a direction, and returns whether it could.
    pub fn shove(
        &mut self,
        direction: DVec2,
        mut distance: f64,
        is_passed: &dyn Fn(&Entry, &Piece) -> bool,
    ) -> bool {
        let mut way = direction;
        for _ in 0..4 {
            let motion = way * distance / way.dot(direction);
            let Some(Touch { impact, .. }) = self.space.cast_past(self.at, motion, is_passed)
            else {
                self.at += motion;
                return true;
            };
            self.at += motion * impact.fraction;
            distance *= 1.0 - impact.fraction;
            way = along(direction, impact.normal);
            if way.length() < LEAST_SHARE {
                break;
            }
        }
        distance <= self.space.skin
    }
}

impl Body {
    /// Applies its drag and its top speed.
    pub(super) fn slow_down(&mut self, dt: f64) {
        // The start of the series of `e^x`, which never overshoots however large the drag is.
        let x = f64::from(self.drag.max(0.0)) * dt;
        let velocity = self.velocity.as_dvec2() / (1.0 + x * (1.0 + x / 2.0 * (1.0 + x / 3.0)));
        self.velocity = self.limited(velocity).as_vec2();
    }

    /// Applies gravity for this long, and returns how far that takes it.
    pub(super) fn fall(&mut self, time: f64) -> DVec2 {
        let start = self.velocity.as_dvec2();
        let end = self.limited(start + dvec2(0.0, f64::from(self.gravity) * time));
        self.velocity = end.as_vec2();
        // With the mean of the two, a jump is equally high at any step.
        (start + end) / 2.0 * time
    }

    fn limited(&self, mut velocity: DVec2) -> DVec2 {
        if let Some(most) = self.max_fall_speed.map(|most| f64::from(most.max(0.0))) {
            velocity.y =
                if self.gravity < 0.0 { velocity.y.max(-most) } else { velocity.y.min(most) };
        }
        self.max_speed.map_or(velocity, |most| velocity.clamp_length_max(most.max(0.0).into()))
    }
}

/// By its series, for an angle up to a quarter turn. The platform's own differs from one to the next.
fn cosine(angle: f64) -> f64 {
    let square = (angle * angle).min(2.5);
    1.0 - square / 2.0 * (1.0 - square / 12.0 * (1.0 - square / 30.0 * (1.0 - square / 56.0)))
}

/// The part of a motion that goes along a surface, if it goes into it.
pub(super) fn along(motion: DVec2, normal: DVec2) -> DVec2 {
    motion - normal * motion.dot(normal).min(0.0)
}
