//! The corners of a polygon or a polyline, kept once for the whole program.
//!
//! A collider is `Copy`, so it cannot own a list. Equal lists share one copy, and none is ever freed.

use std::fmt;
use std::sync::{LazyLock, Mutex, PoisonError};

use runaway::Reporter;
use runaway::glam::DVec2;
use runaway::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::bounds::{Bounds, Sweep};
use super::convex::Convex;
use super::tree::{Item, Lanes, Tree};
use crate::base::Map;

/// The points of a polygon's or a polyline's [collider](crate::Collider::polygon).
///
/// Each different list of points is kept until the program ends, so move a collider by its `Transform` and
/// not by making new points in each frame.
#[derive(Clone, Copy)]
pub struct ColliderPoints(&'static Kept);

struct Kept {
    points: Vec<Vec2>,
    bounds: Bounds,
    /// It has each side of the polygon, by the place of the point at which that starts.
    sides: Tree,
    is_hull: bool,
    is_clockwise: bool,
    inner_point: Vec2,
}

#[derive(Default)]
struct Outlines {
    by_bits: Map<Vec<[u32; 2]>, ColliderPoints>,
    points: usize,
}

impl ColliderPoints {
    /// How many points all the different outlines of a program can have together.
    pub const MAX_POINTS: usize = 4_000_000;

    /// An outline through these points. If one is not finite, or there is no room for them, that is logged
    /// and the outline is empty.
    pub fn new(points: impl IntoIterator<Item = Vec2>) -> ColliderPoints {
        static REPORTER: LazyLock<Reporter> = LazyLock::new(Reporter::default);
        ColliderPoints::try_new(points).unwrap_or_else(|problem| {
            REPORTER.error(format_args!("a `Collider` is left empty, because {problem}"));
            ColliderPoints::new([])
        })
    }

    fn try_new(points: impl IntoIterator<Item = Vec2>) -> Result<ColliderPoints, String> {
        static OUTLINES: LazyLock<Mutex<Outlines>> = LazyLock::new(Mutex::default);
        let points: Vec<Vec2> = points.into_iter().take(ColliderPoints::MAX_POINTS + 1).collect();
        if let Some(point) = points.iter().find(|point| !point.is_finite()) {
            return Err(format!("it has the point {point}; every point must be finite"));
        }
        let bits: Vec<_> = points.iter().map(|point| point.to_array().map(f32::to_bits)).collect();
        let mut outlines = OUTLINES.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&known) = outlines.by_bits.get(&bits) {
            return Ok(known);
        }
        if outlines.points + points.len() > ColliderPoints::MAX_POINTS {
            return Err(format!(
                "a program's polygons and polylines can have {} points in all; use the same points \
                 again, and move them with a `Transform`",
                ColliderPoints::MAX_POINTS
            ));
        }
        outlines.points += points.len();
        let outline = ColliderPoints(Box::leak(Box::new(Kept::new(points))));
        outlines.by_bits.insert(bits, outline);
        Ok(outline)
    }

    /// Its points, as they were given.
    pub fn points(self) -> &'static [Vec2] {
        &self.0.points
    }

    pub(crate) fn bounds(self) -> Bounds {
        self.0.bounds
    }

    /// Whether as a polygon it can be one [`Convex`].
    pub(crate) fn is_hull(self) -> bool {
        self.0.is_hull
    }

    pub(crate) fn is_clockwise(self) -> bool {
        self.0.is_clockwise
    }

    /// A point that is inside the polygon, if that has an inside.
    pub(crate) fn inner_point(self) -> Vec2 {
        self.0.inner_point
    }

    /// The last side is the one that closes the polygon.
    pub(crate) fn side(self, number: u32) -> [Vec2; 2] {
        side_of(self.points(), number as usize)
    }

    /// Visits the number of each side that the sweep may meet, as [`Tree::along`] does.
    pub(crate) fn sides_along(
        self,
        sweep: Sweep,
        reach: &mut f64,
        visit: impl FnMut(u32, &mut f64),
    ) {
        self.0.sides.along(sweep, Lanes::All, reach, visit);
    }

    /// Whether the point is inside the polygon: an odd number of sides lie above it.
    pub(crate) fn encloses(self, point: Vec2) -> bool {
        let mut is_inside = false;
        if self.0.bounds.meets(Bounds::new(point, point)) {
            let above = Bounds::new(point.with_y(f32::MIN), point);
            self.0.sides.within(above, Lanes::All, |side| {
                is_inside ^=
                    height_at(self.side(side), point.x).is_some_and(|y| y < point.y.into());
            });
        }
        is_inside
    }
}

fn side_of(points: &[Vec2], number: usize) -> [Vec2; 2] {
    [points[number], points[(number + 1) % points.len()]]
}

/// The y at which a side crosses this x. Its right end does not count, so no corner counts twice.
fn height_at([from, to]: [Vec2; 2], x: f32) -> Option<f64> {
    ((from.x <= x) != (to.x <= x)).then(|| {
        let (from, way) = (from.as_dvec2(), to.as_dvec2() - from.as_dvec2());
        from.y + way.y * (f64::from(x) - from.x) / way.x
    })
}

impl Kept {
    fn new(points: Vec<Vec2>) -> Kept {
        let all_sides = || (0..points.len()).map(|number| side_of(&points, number));
        let item = |(ends, id)| Item { bounds: Bounds::around(ends), id, is_marked: false };
        let mut sides = Tree::default();
        sides.rebuild(&mut all_sides().zip(0..).map(item).collect::<Vec<_>>());

        let exact = || all_sides().map(|ends| ends.map(|end| end.as_dvec2()));
        let area: f64 = exact().map(|[from, to]| from.perp_dot(to)).sum();
        let has_all_inside = |[from, to]: [DVec2; 2]| {
            points.iter().all(|point| (to - from).perp_dot(point.as_dvec2() - from) * area >= 0.0)
        };
        let is_hull = (1..=Convex::MOST_CORNERS).contains(&points.len())
            && (area != 0.0 || points.len() < 3)
            && exact().all(has_all_inside);

        let bounds = Bounds::around(points.iter().copied());
        let x = bounds.center().x;
        let mut heights: Vec<f64> = all_sides().filter_map(|side| height_at(side, x)).collect();
        heights.sort_unstable_by(f64::total_cmp);
        let inner_point = match heights.chunks_exact(2).find(|pair| pair[0] < pair[1]) {
            Some(pair) => vec2(x, pair[0].midpoint(pair[1]) as f32),
            None => points.first().copied().unwrap_or_default(),
        };
        Kept { points, bounds, sides, is_hull, is_clockwise: area > 0.0, inner_point }
    }
}

impl PartialEq for ColliderPoints {
    fn eq(&self, other: &ColliderPoints) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl fmt::Debug for ColliderPoints {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.points().fmt(f)
    }
}

impl Serialize for ColliderPoints {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.points().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ColliderPoints {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        ColliderPoints::try_new(Vec::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
