//! The shapes that have no dent. Every collider is one of them, or is made of several.

use arrayvec::ArrayVec;
use runaway::glam::DVec2;
use runaway::prelude::*;

use super::bounds::Bounds;
use crate::base::Rect;

/// A box grown by a radius. That covers boxes, circles, capsules and points with one test.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct RoundedBox {
    pub center: Vec2,
    pub half_size: Vec2,
    pub radius: f32,
}

impl RoundedBox {
    pub fn of_rect(rect: Rect) -> RoundedBox {
        RoundedBox { center: rect.center(), half_size: rect.size().abs() / 2.0, radius: 0.0 }
    }

    pub fn circle(center: Vec2, radius: f32) -> RoundedBox {
        RoundedBox { center, half_size: Vec2::ZERO, radius }
    }

    /// Half the size of its bounds.
    #[inline]
    pub fn half_bounds(&self) -> Vec2 {
        self.half_size + self.radius
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds::new(self.center - self.half_bounds(), self.center + self.half_bounds())
    }

    /// Whether one is more than `depth` inside the other.
    #[inline]
    pub fn overlaps(&self, other: &RoundedBox, depth: f32) -> bool {
        let gap = (self.center - other.center).abs() - (self.half_size + other.half_size);
        let radius = self.radius + other.radius - depth;
        // `&` and `|` leave no branch for the processor to guess wrongly.
        let is_near = gap.cmplt(Vec2::splat(radius)).all();
        let is_beside = (gap.x < 0.0) | (gap.y < 0.0);
        is_near & (is_beside | (gap.length_squared() < radius * radius))
    }
}

/// The corners of a convex polygon, clockwise on a screen with y down, and none twice. One corner is a
/// point, and two are a segment.
pub(crate) type Corners = ArrayVec<DVec2, { Convex::MOST_CORNERS }>;

#[derive(Clone, Debug)]
pub(crate) enum Convex {
    Upright(RoundedBox),
    /// The corners are boxed, so that the boxes which most shapes are stay small to copy.
    Hull {
        corners: Box<Corners>,
        radius: f64,
    },
}

impl Convex {
    pub const MOST_CORNERS: usize = 8;

    /// The points go around a convex polygon, in either direction.
    pub fn hull(points: impl IntoIterator<Item = DVec2>, radius: f64) -> Convex {
        let mut corners = Corners::new();
        for point in points {
            if !corners.contains(&point) {
                corners.push(point);
            }
        }
        Convex::of_distinct(corners, radius)
    }

    fn of_distinct(mut corners: Corners, radius: f64) -> Convex {
        let from_first = |place: usize| corners[place] - corners[0];
        let area: f64 =
            (2..corners.len()).map(|it| from_first(it - 1).perp_dot(from_first(it))).sum();
        if area < 0.0 {
            corners.reverse();
        } else if area == 0.0 && corners.len() > 2 {
            // It has been scaled flat, and only its ends count.
            corners.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
            corners.drain(1..corners.len() - 1);
        }
        Convex::Hull { corners: Box::new(corners), radius }
    }

    #[inline]
    pub fn radius(&self) -> f64 {
        match self {
            Convex::Upright(shape) => shape.radius.into(),
            Convex::Hull { radius, .. } => *radius,
        }
    }

    /// Those of the polygon that its radius grows.
    pub fn corners(&self) -> Corners {
        match self {
            Convex::Hull { corners, .. } => Corners::clone(corners),
            Convex::Upright(shape) => {
                let (center, half) = (shape.center.as_dvec2(), shape.half_size.as_dvec2());
                let (min, max) = (center - half, center + half);
                match (min.x < max.x, min.y < max.y) {
                    (true, true) => {
                        [min, min.with_x(max.x), max, min.with_y(max.y)].into_iter().collect()
                    }
                    (false, false) => [center].into_iter().collect(),
                    _ => [min, max].into_iter().collect(),
                }
            }
        }
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        match self {
            Convex::Upright(shape) => shape.bounds(),
            Convex::Hull { corners, radius } => {
                Bounds::around(corners.iter().copied().map(DVec2::as_vec2)).grown(*radius as f32)
            }
        }
    }

    /// Where `other`, moved by `shift`, touches this shape's surface. `normal` points out of that surface.
    /// Of two flat sides, it is the middle of the part that they share.
    pub fn contact_point(&self, other: &Convex, shift: DVec2, normal: DVec2) -> DVec2 {
        let along = normal.perp();
        let (height, [from, to]) = self.top(normal, along);
        let [other_from, other_to] = other.top(-normal, along).1.map(|end| end + shift.dot(along));
        let middle = (from.max(other_from) + to.min(other_to)) / 2.0;
        normal * height + along * middle.max(from).min(to)
    }

    /// How far it reaches towards `up`, and from where to where `along` that it reaches so far.
    fn top(&self, up: DVec2, along: DVec2) -> (f64, [f64; 2]) {
        let corners = self.corners();
        let first = corners[0];
        let highest = corners
            .iter()
            .copied()
            .fold(first, |best, corner| if (corner - best).dot(up) > 0.0 { corner } else { best });
        let mut ends = [highest.dot(along); 2];
        for corner in corners {
            let way = corner - highest;
            if way.dot(up).abs() <= 1e-6 * way.dot(along).abs() {
                ends = [ends[0].min(corner.dot(along)), ends[1].max(corner.dot(along))];
            }
        }
        (highest.dot(up) + self.radius(), ends)
    }
}
