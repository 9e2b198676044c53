//! Turns a line that is known to be free into a walker's velocity.

use runaway::prelude::*;

use crate::features::geometry::{ROUNDING, SKIN};

/// Whether so little is missing that it could not catch a body on a corner.
pub(super) fn is_at(position: Vec2, point: Vec2) -> bool {
    position.abs_diff_eq(point, (SKIN + point.abs().max_element() * ROUNDING) / 2.0)
}

/// From `position` to the point of a line to head for, which is at least `stride` further on.
///
/// A walker that is beside the line joins it at 45°. If it headed for the line's end, it would creep along
/// the wall beside a narrow gap.
pub(super) fn way_along([from, to]: [Vec2; 2], position: Vec2, stride: f32) -> Vec2 {
    let (direction, length) = (to - from).normalize_and_length();
    let (along, aside) = (direction.dot(position - from), direction.perp_dot(position - from));
    let ahead = aside.abs().max(stride).max(-along);
    if along + ahead < length {
        direction * ahead - direction.perp() * aside
    } else {
        to - position
    }
}

/// At most `speed`, and no more than covers `way` in `dt`.
pub(super) fn velocity_for(way: Vec2, speed: f32, dt: f32) -> Vec2 {
    way.normalize_or_zero() * speed.min(way.length() / dt)
}
