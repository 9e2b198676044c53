//! What a light at the origin sees, between two rays.
//!
//! A point between the rays is `a × first + b × second`. Its *bearing* is `b / (a + b)`, from 0 to 1,
//! and its *nearness* is `1 / (a + b)`. Along a straight edge, nearness is a linear function of
//! bearing. So what the light sees is the highest of some lines, which halving finds in about
//! `n log n` steps, even where edges cross.

use runaway::glam::{DMat2, DVec2};
use runaway::prelude::*;

/// A gap that is narrower than this is only rounding, and lets no light through.
const NARROWEST: f64 = 1e-5;

/// Nearness, as a function of bearing.
#[derive(Clone, Copy, PartialEq)]
struct Line {
    at_zero: f64,
    slope: f64,
}

const NOTHING: Line = Line { at_zero: 0.0, slope: 0.0 };

impl Line {
    fn at(self, bearing: f64) -> f64 {
        self.at_zero + self.slope * bearing
    }
}

/// The nearest line up to each bearing, from the bearing before. The last bearing is 1.
type Skyline = Vec<(f64, Line)>;

/// The far corners of the triangles that are lit, from the first ray to the second, each as its
/// `(a, b)`. Nothing is lit beyond `a + b = reach`. The rays must be less than half a turn apart.
pub(super) fn lit_triangles(rays: [Vec2; 2], reach: f32, edges: &[[Vec2; 2]]) -> Vec<[Vec2; 2]> {
    let to_parts = DMat2::from_cols(rays[0].as_dvec2(), rays[1].as_dvec2()).inverse();
    let farthest = 1.0 / f64::from(reach);
    let mut skylines = vec![vec![(1.0, Line { at_zero: farthest, slope: 0.0 })]];
    let in_parts = edges.iter().map(|edge| edge.map(|end| to_parts * end.as_dvec2()));
    skylines.extend(in_parts.filter_map(skyline_of));

    let mut triangles = Vec::new();
    let mut start = 0.0;
    for (end, line) in nearest_of(&mut skylines) {
        if end - start > NARROWEST {
            let corner = |bearing: f64| {
                (DVec2::new(1.0 - bearing, bearing) / line.at(bearing).max(farthest)).as_vec2()
            };
            triangles.push([corner(start), corner(end)]);
        }
        start = end;
    }
    triangles
}

/// It is `None` for an edge that covers no bearing.
fn skyline_of([from, to]: [DVec2; 2]) -> Option<Skyline> {
    let [from, to] = if from.perp_dot(to) > 0.0 { [from, to] } else { [to, from] };
    let sweep = from.perp_dot(to);
    // `from` is on the side of the first ray. Each ray either crosses the edge or passes one end.
    let crosses_first = from.y <= 0.0 && to.y > 0.0;
    let crosses_second = from.x > 0.0 && to.x <= 0.0;
    let bearing = |end: DVec2| end.cmpgt(DVec2::ZERO).all().then(|| end.y / (end.x + end.y));
    let start = if crosses_first { 0.0 } else { bearing(from)? };
    let end = if crosses_second { 1.0 } else { bearing(to)? };
    let along = to - from;
    let line = Line { at_zero: along.y / sweep, slope: -(along.x + along.y) / sweep };
    (sweep > 0.0 && start < end).then(|| vec![(start, NOTHING), (end, line), (1.0, NOTHING)])
}

fn nearest_of(skylines: &mut [Skyline]) -> Skyline {
    if let [only] = skylines {
        return std::mem::take(only);
    }
    let (left, right) = skylines.split_at_mut(skylines.len() / 2);
    merge(&nearest_of(left), &nearest_of(right))
}

fn merge(mut left: &[(f64, Line)], mut right: &[(f64, Line)]) -> Skyline {
    let mut merged = Skyline::with_capacity(left.len() + right.len());
    let mut extend = |end: f64, line: Line| match merged.last_mut() {
        Some(last) if last.1 == line => last.0 = end,
        _ => merged.push((end, line)),
    };
    let mut start = 0.0;
    while let (Some(&(left_end, a)), Some(&(right_end, b))) = (left.first(), right.first()) {
        let end = left_end.min(right_end);
        if end > start {
            let [lead, last_lead] = [start, end].map(|bearing| a.at(bearing) - b.at(bearing));
            if lead * last_lead < 0.0 {
                let crossing = start + (end - start) * lead / (lead - last_lead);
                extend(crossing, if lead > 0.0 { a } else { b });
                extend(end, if lead > 0.0 { b } else { a });
            } else {
                extend(end, if lead + last_lead >= 0.0 { a } else { b });
            }
        }
        start = end;
        left = &left[usize::from(left_end == end)..];
        right = &right[usize::from(right_end == end)..];
    }
    merged
}
