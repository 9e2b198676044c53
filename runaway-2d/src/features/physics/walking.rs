//! Moves a body that is on a floor: along slopes, up and down steps, and off ledges.
//!
//! It keeps its speed across, whatever the slope.

use runaway::glam::{DVec2, dvec2};

use super::motion::{Motion, Side};
use super::space::is_piece;

/// A long walk is taken in strides, so that the body keeps to a crest but falls off a ledge.
const MOST_STRIDES: f64 = 16.0;

/// How many slopes one stride can go over.
const MOST_SLOPES: usize = 8;

impl Motion<'_, '_> {
    /// Walks a distance across, from a floor with this normal. Afterwards the body has a floor, or else has
    /// walked off it after the part of the distance that is returned.
    pub fn walk(&mut self, distance: f64, mut normal: DVec2) -> f64 {
        let longest = f64::from(self.space.own.bounds.size().max_element()) / 4.0;
        let strides = (distance.abs() / longest).ceil().clamp(1.0, MOST_STRIDES);
        let strides = if strides.is_nan() { 1 } else { strides as u32 };
        for stride in 1..=strides {
            let start = self.at;
            let is_stopped = self.stride(distance / f64::from(strides), normal);
            let gone = self.at - start;
            let reach = gone.dot(self.up).max(0.0) + gone.x.abs() * self.steepness();
            match self.find_floor(reach + self.step_height()) {
                Some(found) => normal = found,
                // It may be wedged, which only a flight finds out.
                None if distance == 0.0 || is_stopped => {
                    return f64::from(stride - 1) / f64::from(strides);
                }
                None => return f64::from(stride) / f64::from(strides),
            }
            if is_stopped {
                break;
            }
        }
        1.0
    }

    /// Returns whether a wall has stopped it.
    fn stride(&mut self, mut left: f64, floor: DVec2) -> bool {
        // It goes downhill at once, in case the ceiling does too, but uphill only where it meets the slope.
        let is_downhill = floor.x * left > 0.0 && floor.x.abs() <= floor.y.abs() * self.steepness();
        let mut normal = if is_downhill { floor } else { self.up };
        for _ in 0..MOST_SLOPES {
            let Some(touch) = self.go(dvec2(left, -left * normal.x / normal.y)) else {
                return false;
            };
            left *= 1.0 - touch.impact.fraction;
            let side = self.side_of(&touch);
            if side == Side::Floor {
                normal = touch.impact.normal;
            } else if let Some(slope) = self.slope_just_above(left) {
                normal = slope;
            } else if self.step_up(left) {
                return false;
            } else {
                self.meet(&touch, Side::Wall);
                self.body.velocity.x *= -self.body.bounce.clamp(0.0, 1.0);
                self.body.velocity.x += 0.0;
                return true;
            }
        }
        false
    }

    /// A body may rest a skin below the tip of a slope, and then meets that tip as a wall. This lifts it onto
    /// the slope, and returns the slope's normal.
    fn slope_just_above(&mut self, across: f64) -> Option<DVec2> {
        let (lift, skin) = (self.up * 2.0 * self.space.skin, self.space.skin);
        let touch = self.space.cast(self.at + lift, dvec2((4.0 * skin).copysign(across), 0.0));
        let slope = touch.filter(|touch| self.side_of(touch) == Side::Floor)?;
        self.go(lift);
        Some(slope.impact.normal)
    }

    /// Tries to go up, across and down again.
    fn step_up(&mut self, across: f64) -> bool {
        let (start, skin) = (self.at, self.space.skin);
        self.go(self.up * self.step_height());
        self.go(dvec2(across.abs().max(4.0 * skin).copysign(across), 0.0));
        let landing = self.go(self.up * (start - self.at).dot(self.up));
        let has_stepped = (self.at.x - start.x).abs() > 2.0 * skin
            && landing.is_some_and(|touch| self.side_of(&touch) == Side::Floor);
        if !has_stepped {
            self.at = start;
        }
        has_stepped
    }

    /// Puts the body down on a floor that is within `reach` below it, and returns the floor's normal.
    fn find_floor(&mut self, reach: f64) -> Option<DVec2> {
        // Starting from a little higher undoes whatever rounding has sunk it.
        let (lift, skin) = (self.up * self.space.skin / 2.0, self.space.skin);
        let motion = -self.up * (reach + 4.0 * skin);
        let first = self.space.cast(self.at + lift, motion);
        let floor = first.as_ref().and_then(|first| {
            if self.side_of(first) == Side::Floor {
                return Some(first.surface());
            }
            // At the foot of a steep slope, rounding decides which of the two it meets first.
            let from = self.at + lift + motion * first.impact.fraction;
            let is_first = is_piece(first.entry, &first.piece);
            let next = self.space.cast_past(from, -self.up * 2.0 * skin, &is_first)?;
            (self.side_of(&next) == Side::Floor).then(|| next.surface())
        });
        self.body.state.floor = floor;
        let (floor, impact) = (floor?, first?.impact);
        if !impact.was_inside {
            self.at += lift + motion * impact.fraction;
        }
        self.body.velocity.y = 0.0;
        Some(floor.normal.as_dvec2())
    }
}
