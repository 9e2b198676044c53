//! The shifts at which one convex shape would overlap another, which are a convex shape too.
//!
//! This is known as their Minkowski difference. It turns a moving shape into a moving point.

use std::cmp::Ordering;
use std::ops::Deref;

use runaway::glam::{DVec2, dvec2};

use super::convex::{Convex, RoundedBox};

/// It runs from its corner to that of the next side.
#[derive(Clone, Copy)]
struct Side {
    corner: DVec2,
    normal: DVec2,
}

/// Most are those of two boxes, which are kept small because each body makes several in each tick.
enum Sides {
    OfBoxes([Side; 4]),
    OfHulls(Vec<Side>),
}

impl Deref for Sides {
    type Target = [Side];

    #[inline]
    fn deref(&self) -> &[Side] {
        match self {
            Sides::OfBoxes(sides) => sides,
            Sides::OfHulls(sides) => sides,
        }
    }
}

/// A polygon grown by a radius. With one side it is a point, and with two a segment.
pub(crate) struct Difference {
    sides: Sides,
    radius: f64,
}

/// How a point lies to a [`Difference`].
#[derive(Clone, Copy)]
pub(crate) struct Depth {
    /// It is negative outside.
    pub depth: f64,
    /// The shortest way out.
    pub normal: DVec2,
    pub is_on_arc: bool,
}

/// Where a moving point meets a [`Difference`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    /// The part of the motion that is free, from 0 to 1.
    pub fraction: f64,
    pub normal: DVec2,
    /// Whether it meets a rounded corner.
    pub is_on_arc: bool,
    /// Whether it meets a sharp corner, so that the normal could as well be that of the other side.
    pub is_on_corner: bool,
    /// Whether the point was inside from the start, and is going deeper.
    pub was_inside: bool,
}

impl Impact {
    /// On a flat side, from outside.
    pub fn on_side(fraction: f64, normal: DVec2) -> Impact {
        Impact { fraction, normal, is_on_arc: false, is_on_corner: false, was_inside: false }
    }
}

/// Motion along a side is not motion into it, though rounding says so.
const PARALLEL: f64 = 1e-9;

impl Difference {
    #[inline]
    pub fn new(still: &Convex, moving: &Convex) -> Difference {
        let radius = still.radius() + moving.radius();
        match (still, moving) {
            (Convex::Upright(still), Convex::Upright(moving)) => {
                Difference { sides: Sides::OfBoxes(sides_of_boxes(still, moving)), radius }
            }
            _ => Difference::of_hulls(still, moving, radius),
        }
    }

    /// Its sides are those of both shapes, in the order of their directions.
    fn of_hulls(still: &Convex, moving: &Convex, radius: f64) -> Difference {
        let mut mirrored = moving.corners();
        for corner in &mut mirrored {
            *corner = -*corner;
        }
        let [first, second] = [still.corners(), mirrored].map(|mut corners| {
            let key = |place: &usize| (corners[*place].y, corners[*place].x);
            let top = (0..corners.len()).reduce(|a, b| if key(&b) < key(&a) { b } else { a });
            corners.rotate_left(top.unwrap_or(0));
            corners
        });
        let way_of = |corners: &[DVec2], place: usize| {
            let is_left = corners.len() > 1 && place < corners.len();
            is_left.then(|| corners[(place + 1) % corners.len()] - corners[place])
        };
        let (mut sides, mut places) = (Vec::with_capacity(first.len() + second.len()), (0, 0));
        loop {
            let corner = first[places.0 % first.len()] + second[places.1 % second.len()];
            let (way, order) = match (way_of(&first, places.0), way_of(&second, places.1)) {
                (Some(a), Some(b)) if by_direction(a, b).is_gt() => (b, Ordering::Greater),
                (Some(a), Some(b)) => (a, by_direction(a, b)),
                (Some(a), None) => (a, Ordering::Less),
                (None, Some(b)) => (b, Ordering::Greater),
                (None, None) if sides.is_empty() => (DVec2::X, Ordering::Equal),
                (None, None) => return Difference { sides: Sides::OfHulls(sides), radius },
            };
            sides.push(Side { corner, normal: -way.perp().normalize_or(DVec2::X) });
            places.0 += usize::from(order.is_le());
            places.1 += usize::from(order.is_ge());
        }
    }

    /// Each side, with the corner at which it ends.
    #[inline]
    fn spans(&self) -> impl Iterator<Item = (Side, DVec2)> {
        let ends = self.sides[1..].iter().chain(&self.sides[..1]).map(|next| next.corner);
        self.sides.iter().copied().zip(ends)
    }

    /// A quick test that is true for each point which is more than `depth` inside, and for few others.
    #[inline]
    pub fn may_hold(&self, point: DVec2, depth: f64) -> bool {
        self.sides.iter().all(|side| (point - side.corner).dot(side.normal) < self.radius - depth)
    }

    pub fn depth(&self, point: DVec2) -> Depth {
        let (mut height, mut normal) = (f64::NEG_INFINITY, DVec2::NEG_Y);
        for side in self.sides.iter() {
            let above = (point - side.corner).dot(side.normal);
            if above > height {
                (height, normal) = (above, side.normal);
            }
        }
        let flat = Depth { depth: self.radius - height, normal, is_on_arc: false };
        if height < 0.0 && self.sides.len() > 2 {
            return flat;
        }
        let mut nearest = (f64::INFINITY, DVec2::ZERO);
        for (side, end) in self.spans() {
            let (way, offset) = (side.normal.perp(), point - side.corner);
            let along = offset.dot(way);
            let is_in_front = offset.dot(side.normal) >= height;
            if is_in_front && along >= 0.0 && along <= (end - side.corner).dot(way) {
                return Depth { normal: side.normal, ..flat };
            }
            if offset.length_squared() < nearest.0 {
                nearest = (offset.length_squared(), offset);
            }
        }
        let depth = self.radius - nearest.0.sqrt();
        Depth { depth, normal: nearest.1.normalize_or(normal), is_on_arc: true }
    }

    /// The ways out for a point that is inside, straight through each side.
    pub fn exits(&self, point: DVec2) -> impl Iterator<Item = (f64, DVec2)> {
        let through = move |side: &Side| self.radius - (point - side.corner).dot(side.normal);
        self.sides.iter().map(move |side| (through(side), side.normal))
    }

    /// Where a moving point first meets it. A way that goes no more than `skin` deep does not meet it at
    /// all, but one that does ends on the very surface.
    #[inline]
    pub fn cast(&self, from: DVec2, motion: DVec2, skin: f64) -> Option<Impact> {
        let is_sharp = self.radius <= skin && self.sides.len() > 2;
        let entry = if is_sharp {
            self.enter_sides(from, motion, self.radius - skin)?
        } else {
            self.enter_rounded(from, motion, (self.radius - skin).max(0.0))?
        };
        let (closing, length) = (-motion.dot(entry.normal), motion.length());
        if closing <= PARALLEL * length {
            return None;
        }
        let spared = if is_sharp { skin } else { skin.min(self.radius) };
        let fraction = entry.fraction - spared / closing;
        // A short move must find the surface too, though it would not get a skin deep.
        let is_reached = fraction <= 1.0 && (entry.fraction - 1.0) * length <= 4.0 * skin;
        is_reached.then_some(Impact { fraction: fraction.max(0.0), ..entry })
    }

    /// Where an endless ray enters the polygon whose sides have moved out by `growth`.
    #[inline]
    fn enter_sides(&self, from: DVec2, motion: DVec2, growth: f64) -> Option<Impact> {
        let (mut enters, mut leaves, mut normal) = (-1.0, f64::INFINITY, DVec2::ZERO);
        let (mut is_inside, mut enters_before) = (true, f64::NEG_INFINITY);
        for side in self.sides.iter() {
            let height = (from - side.corner).dot(side.normal) - growth;
            let closing = -motion.dot(side.normal);
            is_inside &= height < 0.0;
            if closing > 0.0 {
                let crosses = height / closing;
                if height >= 0.0 && crosses > enters {
                    enters_before = if enters < 0.0 { enters_before } else { enters };
                    (enters, normal) = (crosses, side.normal);
                } else if height >= 0.0 {
                    enters_before = enters_before.max(crosses);
                }
            } else if height > 0.0 {
                return None;
            } else if closing < 0.0 {
                leaves = leaves.min(height / closing);
            }
        }
        if is_inside {
            return Some(from_inside(self.depth(from)));
        }
        let is_on_corner = (enters - enters_before) * motion.length() <= -growth;
        let entry = Impact { is_on_corner, ..Impact::on_side(enters, normal) };
        (0.0 <= enters && enters <= leaves).then_some(entry)
    }

    /// Where an endless ray enters the polygon that has been grown by `radius`.
    fn enter_rounded(&self, from: DVec2, motion: DVec2, radius: f64) -> Option<Impact> {
        let start = self.depth(from);
        if start.depth > self.radius - radius {
            return Some(from_inside(start));
        }
        let mut first: Option<Impact> = None;
        let mut offer = |fraction: f64, normal: DVec2, is_on_arc: bool| {
            if first.is_none_or(|first| fraction < first.fraction) {
                first = Some(Impact { is_on_arc, ..Impact::on_side(fraction, normal) });
            }
        };
        for (side, end) in self.spans() {
            let offset = from - side.corner;
            let (height, closing) = (offset.dot(side.normal) - radius, -motion.dot(side.normal));
            if closing > 0.0 && height >= 0.0 {
                let way = side.normal.perp();
                let along = (offset + motion * (height / closing)).dot(way);
                let length = (end - side.corner).dot(way);
                // Without the slack, a ray could pass between two segments that share an end.
                let slack = length * PARALLEL;
                if (-slack..=length + slack).contains(&along) && length > 0.0 {
                    offer(height / closing, side.normal, false);
                }
            }
            let (speed, nearing) = (motion.length_squared(), -offset.dot(motion));
            let room = radius * radius * speed - offset.perp_dot(motion) * offset.perp_dot(motion);
            if radius > 0.0 && nearing > 0.0 && room > 0.0 {
                let fraction = ((nearing - room.sqrt()) / speed).max(0.0);
                offer(fraction, (offset + motion * fraction).normalize_or(start.normal), true);
            }
        }
        first
    }
}

fn from_inside(start: Depth) -> Impact {
    Impact { is_on_arc: start.is_on_arc, was_inside: true, ..Impact::on_side(0.0, start.normal) }
}

#[inline]
fn sides_of_boxes(still: &RoundedBox, moving: &RoundedBox) -> [Side; 4] {
    let center = still.center.as_dvec2() - moving.center.as_dvec2();
    let half = still.half_size.as_dvec2() + moving.half_size.as_dvec2();
    let (min, max) = (center - half, center + half);
    [
        Side { corner: min, normal: DVec2::NEG_Y },
        Side { corner: dvec2(max.x, min.y), normal: DVec2::X },
        Side { corner: max, normal: DVec2::Y },
        Side { corner: dvec2(min.x, max.y), normal: DVec2::NEG_X },
    ]
}

/// Clockwise from the right.
fn by_direction(a: DVec2, b: DVec2) -> Ordering {
    let is_in_second_half = |way: DVec2| way.y < 0.0 || way.y == 0.0 && way.x < 0.0;
    let by_turn = 0.0.partial_cmp(&a.perp_dot(b)).unwrap_or(Ordering::Equal);
    is_in_second_half(a).cmp(&is_in_second_half(b)).then(by_turn)
}
