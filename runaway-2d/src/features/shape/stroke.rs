//! Finds the edges of all that a polyline covers, so that no part of it is drawn twice.

use std::f64::consts::{FRAC_PI_6, TAU};
use std::fmt;

use i_overlay::mesh::float::stroke::offset::StrokeOffset;
use i_overlay::mesh::float::style::{LineCap, LineJoin, StrokeStyle};

use super::contour::sides_to_look_round;
use super::fill::Region;
use super::polyline::{Cap, Join, Polyline};

/// No coordinate or thickness may be larger than this.
pub(super) const FURTHEST: f32 = 1e9;

/// How thick a polyline is drawn, and how closely it is seen.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub thickness: f32,
    /// How much is cut from an end that has no cap.
    pub trim: f32,
    pub pixels_per_unit: f32,
}

/// Each polyline points to the code that strokes it, so a game that makes none links none of it.
#[derive(Clone, Copy)]
pub(super) struct Stroker(fn(&Polyline, Pen) -> Vec<Region>);

impl Default for Stroker {
    fn default() -> Stroker {
        Stroker(stroke)
    }
}

impl PartialEq for Stroker {
    fn eq(&self, _: &Stroker) -> bool {
        true
    }
}

impl fmt::Debug for Stroker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl Polyline {
    /// What it covers. The points and the thickness must be within [`FURTHEST`].
    pub(super) fn regions(&self, pen: Pen) -> Vec<Region> {
        self.stroker.0(self, pen)
    }
}

fn stroke(line: &Polyline, pen: Pen) -> Vec<Region> {
    let mut points = line.points.clone();
    points.dedup();
    if points.len() < 2 || !(pen.thickness > 0.0 && pen.thickness <= FURTHEST) {
        return Vec::new();
    }
    if line.cap == Cap::Butt && !line.closed {
        let last = points.len() - 1;
        for (end, next) in [(0, 1), (last, last - 1)] {
            let along = points[next] - points[end];
            points[end] += along * (pen.trim / along.length()).min(0.45);
        }
    }

    let arc_step = TAU / sides_to_look_round(pen.thickness / 2.0 * pen.pixels_per_unit) as f64;
    let join = match line.join {
        Join::Miter => LineJoin::Miter(FRAC_PI_6),
        Join::Round => LineJoin::Round(arc_step),
        Join::Bevel => LineJoin::Bevel,
    };
    let cap = || match line.cap {
        Cap::Butt => LineCap::Butt,
        Cap::Round => LineCap::Round(arc_step),
        Cap::Square => LineCap::Square,
    };
    let style =
        StrokeStyle::new(pen.thickness.into()).line_join(join).start_cap(cap()).end_cap(cap());
    let path: Vec<[f64; 2]> = points.iter().map(|point| point.as_dvec2().to_array()).collect();
    path.stroke(style, line.closed).into_iter().map(Region::new).collect()
}
