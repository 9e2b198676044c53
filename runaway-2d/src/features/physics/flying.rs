//! Moves a body that is not walking: it falls, slides along what it meets, bounces and lands.

use runaway::glam::{DVec2, dvec2};

use super::motion::{Motion, Side, along};
use super::space::Touch;

/// What is left of a move after it has met this many surfaces is dropped.
const MOST_SURFACES: usize = 8;

/// A stretch of free flight.
struct Flight {
    start: DVec2,
    start_velocity: DVec2,
    /// The seconds, and the way, that are left of it.
    time: f64,
    motion: DVec2,
    /// The normal of the last surface that it has slid along.
    last_normal: Option<DVec2>,
}

impl Motion<'_, '_> {
    pub fn fly(&mut self, time: f64) {
        let mut flight = self.take_off(time);
        for _ in 0..MOST_SURFACES {
            let Some(touch) = self.go(flight.motion) else { return };
            let left = 1.0 - touch.impact.fraction;
            let gained = f64::from(self.body.gravity) * flight.time * left;
            flight.time *= left;
            flight.motion *= left;
            if self.bounce(&touch, &flight, gained, time) {
                flight = self.take_off(flight.time);
                continue;
            }
            let side = self.side_of(&touch);
            if self.body.gravity == 0.0 {
                self.meet(&touch, side);
                self.slide(&touch, &mut flight);
            } else if side == Side::Floor {
                self.land(&touch, &mut flight);
            } else if !(side == Side::Ceiling && self.get_past_corner(flight.motion)) {
                self.meet(&touch, side);
                self.slide_in_air(&touch, &mut flight);
            }
        }
    }

    fn take_off(&mut self, time: f64) -> Flight {
        let start_velocity = self.body.velocity.as_dvec2();
        let motion = self.body.fall(time);
        Flight { start: self.at, start_velocity, time, motion, last_normal: None }
    }

    /// `gained` is what gravity has added to the velocity for the time after the impact.
    fn bounce(&mut self, touch: &Touch, flight: &Flight, gained: f64, dt: f64) -> bool {
        let (bounce, gravity) =
            (f64::from(self.body.bounce.min(1.0)), f64::from(self.body.gravity));
        let (mut velocity, normal) = (self.body.velocity.as_dvec2(), touch.impact.normal);
        if bounce <= 0.0 {
            return false;
        }
        if gravity != 0.0 && flight.last_normal.is_none() {
            // Going by the height that it has fallen, a bounce neither makes energy nor loses any.
            let start = flight.start_velocity.y;
            let speed =
                (start * start + 2.0 * gravity * (self.at.y - flight.start.y)).max(0.0).sqrt();
            velocity.y = speed.min(start.abs().max(velocity.y.abs())).copysign(velocity.y - gained);
        }
        let closing = -velocity.dot(normal);
        // A bounce that gravity would undo within a tick is where the body comes to rest.
        if closing * bounce <= (-gravity * normal.y * dt).max(0.0) {
            return false;
        }
        self.body.velocity = velocity.as_vec2();
        self.report_bump(touch);
        self.body.state.has_bounced = true;
        let surface = Some(touch.surface());
        match self.side_of(touch) {
            Side::Floor => self.body.state.floor = surface,
            Side::Wall => self.body.state.wall = surface,
            Side::Ceiling => self.body.state.ceiling = surface,
        }
        self.body.velocity = (velocity + normal * closing * (1.0 + bounce)).as_vec2();
        true
    }

    fn slide(&mut self, touch: &Touch, flight: &mut Flight) {
        let normal = touch.impact.normal;
        let mut velocity = along(self.body.velocity.as_dvec2(), normal);
        flight.motion = along(flight.motion, normal);
        if flight.last_normal.replace(normal).is_some_and(|last| last.dot(flight.motion) < -1e-12) {
            // It is in a corner.
            (flight.motion, velocity) = (DVec2::ZERO, DVec2::ZERO);
        }
        self.body.velocity = velocity.as_vec2();
    }

    fn land(&mut self, touch: &Touch, flight: &mut Flight) {
        let (normal, across) = (touch.impact.normal, flight.motion.x);
        if self.body.velocity.as_dvec2().dot(self.up) > 0.0 {
            // It has jumped while running uphill, and keeps its jump.
            flight.motion.y = -across * normal.x / normal.y;
            flight.last_normal = Some(normal);
            return;
        }
        self.meet(touch, Side::Floor);
        self.body.state.has_bounced = false;
        self.body.velocity.y = 0.0;
        let walked = self.walk(across, normal);
        flight.motion = dvec2(across * (1.0 - walked), 0.0);
    }

    /// Meets a wall or a ceiling, under gravity.
    fn slide_in_air(&mut self, touch: &Touch, flight: &mut Flight) {
        let normal = touch.impact.normal;
        let is_falling = flight.motion.dot(self.up) < 0.0;
        let is_steep = |normal: DVec2| normal.dot(self.up) > 1e-6;
        let is_wedged = flight.last_normal.is_some_and(|last| {
            is_falling && last.x * normal.x < 0.0 && (is_steep(last) || is_steep(normal))
        });
        if is_wedged {
            // Two slopes that are too steep hold it up between them, so it must be able to jump out.
            if self.at.distance(flight.start) < self.space.skin {
                // Rounding would otherwise sink it a little in each tick.
                self.at = flight.start;
            }
            let mut floor = touch.clone();
            floor.impact.normal = self.up;
            self.meet(&floor, Side::Floor);
            self.body.velocity.y = 0.0;
            flight.motion = DVec2::ZERO;
        } else if is_steep(normal) {
            // Pressing against it must not lift the body, nor slow its fall.
            if flight.motion.x * normal.x < 0.0 {
                flight.motion.x = 0.0;
                self.body.velocity.x = 0.0;
            }
            flight.motion = along(flight.motion, normal);
            flight.last_normal = Some(normal);
        } else {
            self.slide(touch, flight);
        }
    }

    /// Moves the body aside, if that lets it go on rising.
    fn get_past_corner(&mut self, motion: DVec2) -> bool {
        let (start, most) = (self.at, f64::from(self.body.corner_correction));
        if most <= 0.0 || motion.dot(self.up) <= 0.0 {
            return false;
        }
        let rise = self.up * 8.0 * self.space.skin;
        let mut best: Option<f64> = None;
        // It is never moved against the way that it is going.
        for side in [-most, most].into_iter().filter(|side| side * motion.x >= 0.0) {
            self.at = start;
            self.go(dvec2(side, 0.0));
            if self.go(rise).is_none() {
                self.go(dvec2(start.x - self.at.x, 0.0));
                let shift = self.at.x - start.x;
                best = Some(best.filter(|best| best.abs() <= shift.abs()).unwrap_or(shift));
            }
        }
        self.at = best.map_or(start, |shift| start + dvec2(shift, 0.0) + rise);
        best.is_some()
    }
}
