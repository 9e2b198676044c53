//! Tells whether two figures overlap, and where.

use std::cmp::Reverse;

use runaway::glam::DVec2;
use runaway::prelude::*;

use super::entry::Entry;
use crate::features::collider::{Figure, Piece};
use crate::features::geometry::Difference;

/// Where two figures meet.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    /// On the surface of the one that is met.
    pub point: Vec2,
    /// Out of that surface.
    pub normal: Vec2,
    /// That of the tile, if either is a tile map.
    pub cell: Option<IVec2>,
}

/// Whether the two overlap by more than rounding explains.
#[inline]
pub(super) fn are_touching(a: &Entry, b: &Entry) -> bool {
    if a.tiles.is_some() && b.tiles.is_some() {
        return false;
    }
    let depth = least_depth(a, b);
    match (&a.upright, &b.upright) {
        (Some(a), Some(b)) => a.overlaps(b, depth),
        _ => do_overlap(&a.figure(), &b.figure(), depth),
    }
}

#[inline]
fn least_depth(a: &Entry, b: &Entry) -> f32 {
    let smaller = if b.tiles.is_some() || a.tiles.is_none() && a.bounds.extent() < b.bounds.extent()
    {
        a.bounds
    } else {
        b.bounds
    };
    if a.stops_body(b) || b.stops_body(a) {
        return 2.0 * smaller.skin();
    }
    let rounding = smaller.extent() * 1.5 * f32::EPSILON;
    let size = a.bounds.size().min(b.bounds.size()).min_element();
    let is_round = |entry: &Entry| entry.upright.is_some_and(|shape| shape.radius > 0.0);
    // Flat sides are laid against each other on purpose, by sums that may have lost more than their size
    // shows. Round things only graze.
    if is_round(a) || is_round(b) { rounding.min(size * 1e-6) } else { rounding + size * 5e-5 }
}

/// Whether one is more than `depth` inside the other.
pub(super) fn do_overlap(a: &Figure, b: &Figure, depth: f32) -> bool {
    let encloses =
        |outer: &Figure, inner: &Figure| inner.inner_point().is_some_and(|it| outer.encloses(it));
    encloses(a, b) || encloses(b, a) || deepest(a, b).is_some_and(|(found, _)| found > depth.into())
}

/// Whether a figure is more than `depth` inside a piece of another that is not one-way.
pub(super) fn overlaps_full_solid(figure: &Figure, other: &Figure, depth: f32) -> bool {
    let (shape, mut overlaps) = (figure.moving_shape(), false);
    other.pieces_within(shape.bounds(), |piece| {
        let found = Difference::new(&piece.shape, &shape).depth(DVec2::ZERO);
        overlaps |= piece.one_way.is_none() && found.depth > depth.into();
    });
    overlaps
}

/// How `figure` meets `other`, which it overlaps.
pub(super) fn meeting(figure: &Figure, other: &Figure) -> Meeting {
    let from_inside = || {
        let point = figure.inner_point().or(other.inner_point()).unwrap_or_default();
        Meeting {
            point,
            normal: (point - other.bounds().center()).normalize_or(Vec2::NEG_Y),
            cell: None,
        }
    };
    let found = deepest(figure, other).filter(|&(depth, _)| depth > 0.0);
    found.map_or_else(from_inside, |(_, meeting)| meeting)
}

/// The two pieces that are deepest in each other.
fn deepest(figure: &Figure, other: &Figure) -> Option<(f64, Meeting)> {
    let mut best = None;
    figure.pieces_within(other.bounds(), |piece| {
        other.pieces_within(piece.shape.bounds(), |met| {
            let found = Difference::new(&met.shape, &piece.shape).depth(DVec2::ZERO);
            // Which of two equally deep ones comes first must not depend on the order of visits.
            let key = |piece: &Piece| (piece.cell.map(|cell| (cell.y, cell.x)), piece.number);
            let rank = (found.depth, Reverse((key(&piece), key(&met))));
            if best.is_none_or(|(best, _)| rank > best) {
                // A side of a polygon can be left both ways, but only one leads out.
                let is_inward = met.outward.is_some_and(|outward| outward.dot(found.normal) < 0.0)
                    || piece.outward.is_some_and(|outward| outward.dot(found.normal) > 0.0);
                let normal = if is_inward { -found.normal } else { found.normal };
                let point = met.shape.contact_point(&piece.shape, DVec2::ZERO, normal);
                best = Some((
                    rank,
                    Meeting {
                        point: point.as_vec2(),
                        normal: normal.as_vec2(),
                        cell: met.cell.or(piece.cell),
                    },
                ));
            }
        });
    });
    best.map(|((depth, _), meeting)| (depth, meeting))
}
