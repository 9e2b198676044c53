//! The corners of shapes, and of the inner edges of their outlines.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use runaway::prelude::*;

/// How far, in pixels, the side of a circle may stray from the true curve.
const ROUNDNESS: f32 = 0.2;

pub(super) fn sides_to_look_round(radius_in_pixels: f32) -> usize {
    let sides = (PI * (radius_in_pixels / (2.0 * ROUNDNESS)).sqrt()).min(1024.0);
    (sides as usize).next_multiple_of(4).max(8)
}

/// `segments` is the shape's own choice.
pub(super) fn sides_of_circle(segments: Option<u16>, radius_in_pixels: f32) -> usize {
    segments.map_or_else(|| sides_to_look_round(radius_in_pixels), |sides| sides.max(3).into())
}

/// From the centre of a circle of radius 1 to one of its corners.
pub(super) fn spoke(corner: usize, sides: usize) -> Vec2 {
    direction_of(TAU * corner as f32 / sides as f32)
}

/// A centred rectangle with round corners.
#[derive(Clone, Copy)]
pub(super) struct RoundedRect {
    pub size: Vec2,
    pub radius: f32,
    /// How many sides each of the four arcs has.
    arc_sides: usize,
}

impl RoundedRect {
    pub fn new(size: Vec2, radius: f32, pixels_per_unit: f32) -> RoundedRect {
        let size = size.abs();
        let radius = radius.max(0.0).min(size.min_element() / 2.0);
        RoundedRect { size, radius, arc_sides: sides_to_look_round(radius * pixels_per_unit) / 4 }
    }

    /// The inner edge of an outline, which has as many corners. It is `None` if no hole is left.
    pub fn inset(self, thickness: f32) -> Option<RoundedRect> {
        let (size, radius) = (self.size - thickness * 2.0, (self.radius - thickness).max(0.0));
        (size.min_element() > 0.0).then_some(RoundedRect { size, radius, ..self })
    }

    pub fn corner_count(self) -> usize {
        4 * (self.arc_sides + 1)
    }

    /// The corners go clockwise from the right side.
    pub fn corner(self, corner: usize) -> Vec2 {
        let (quarter, along) = (corner / (self.arc_sides + 1), corner % (self.arc_sides + 1));
        let in_first_quarter = if along == self.arc_sides {
            Vec2::Y
        } else {
            direction_of(FRAC_PI_2 * along as f32 / self.arc_sides as f32)
        };
        let turn = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][quarter];
        let center = turn.rotate(Vec2::ONE) * (self.size / 2.0 - self.radius);
        center + turn.rotate(in_first_quarter) * self.radius
    }

    pub fn corners(self) -> Vec<Vec2> {
        (0..self.corner_count()).map(|corner| self.corner(corner)).collect()
    }
}

/// Its sign says which way round the corners go. If it is positive, `perp` of a side points inside.
pub(super) fn twice_area(corners: &[Vec2]) -> f32 {
    let at = |corner: usize| corners[corner % corners.len()] - corners[0];
    (0..corners.len()).map(|corner| at(corner).perp_dot(at(corner + 1))).sum()
}

/// How a corner moves when its two sides move by `distance` along these normals. It is at most four
/// times as far.
pub(super) fn miter(before: Vec2, after: Vec2, distance: f32) -> Vec2 {
    // The lower bound keeps a needle-sharp corner from reaching across the shape.
    let bluntness = (1.0 + before.dot(after)).max(0.125);
    (before + after) * distance / bluntness
}

/// Gives each corner of the inner edge of a polygon's outline.
pub(super) fn inset_polygon(corners: &[Vec2], thickness: f32) -> impl Fn(usize) -> Vec2 {
    let count = corners.len();
    let at = move |corner: usize| corners[corner % count];
    let side_of_inside = twice_area(corners).signum();
    let inward = move |side| (at(side + 1) - at(side)).perp().normalize_or_zero() * side_of_inside;
    move |corner| at(corner) + miter(inward(corner + count - 1), inward(corner), thickness)
}

/// Like `Vec2::from_angle`. Transforms use `libm`, and so a game carries only one sine.
fn direction_of(angle: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(angle);
    vec2(cos, sin)
}
