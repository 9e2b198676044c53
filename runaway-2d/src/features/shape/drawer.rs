//! Cuts shapes into quads. A quad is the triangles `0 1 2` and `0 2 3`; none of a shape's overlap, so
//! translucent shapes come out even.

use std::f32::consts::{PI, TAU};

use runaway::prelude::*;

use super::{Shape, ShapeForm};
use crate::base::Rect;
use crate::render::Painter;

/// How far, in pixels, the side of a circle may stray from the true curve.
const ROUNDNESS: f32 = 0.2;

pub(super) fn draw(shape: &Shape, painter: &mut Painter) {
    let pixels_per_unit = painter.pixels_per_unit();
    let quad = |corners| painter.quad(corners, shape.color);
    match shape.form {
        ShapeForm::Line(from, to) => line(from, to, shape.thickness.unwrap_or(1.0), quad),
        ShapeForm::Rect(w, h) => rectangle(vec2(w, h).abs(), shape.thickness, quad),
        ShapeForm::Circle(radius) => {
            let sides = match shape.segments {
                Some(segments) => segments.max(3).into(),
                None => sides_to_look_round(radius.abs() * pixels_per_unit),
            };
            circle(radius.abs(), sides, shape.thickness, quad);
        }
        ShapeForm::Polygon(ref corners) => polygon(corners, shape.thickness, quad),
    }
}

fn line(from: Vec2, to: Vec2, thickness: f32, mut quad: impl FnMut([Vec2; 4])) {
    let side = (to - from).perp().normalize_or_zero() * thickness / 2.0;
    quad([from - side, to - side, to + side, from + side]);
}

fn rectangle(size: Vec2, outline: Option<f32>, mut quad: impl FnMut([Vec2; 4])) {
    let outer = Rect::from_center(Vec2::ZERO, size).corners();
    match outline {
        Some(thickness) if thickness * 2.0 < size.min_element() => {
            let inner = Rect::from_center(Vec2::ZERO, size - thickness * 2.0).corners();
            ring(4, |corner| (outer[corner], inner[corner]), quad);
        }
        _ => quad(outer),
    }
}

fn sides_to_look_round(radius_in_pixels: f32) -> usize {
    let sides = (PI * (radius_in_pixels / (2.0 * ROUNDNESS)).sqrt()).min(1024.0);
    (sides as usize).next_multiple_of(4).max(8)
}

fn circle(radius: f32, sides: usize, outline: Option<f32>, quad: impl FnMut([Vec2; 4])) {
    let spoke = |corner| Vec2::from_angle(TAU * corner as f32 / sides as f32);
    match outline {
        Some(thickness) if thickness < radius => {
            let inner_radius = radius - thickness;
            ring(sides, |corner| (spoke(corner) * radius, spoke(corner) * inner_radius), quad);
        }
        _ => fan(Vec2::ZERO, sides, |corner| spoke(corner) * radius, quad),
    }
}

fn polygon(corners: &[Vec2], outline: Option<f32>, quad: impl FnMut([Vec2; 4])) {
    let count = corners.len();
    if count < 3 {
        return;
    }
    let Some(thickness) = outline else {
        let center = corners.iter().sum::<Vec2>() / count as f32;
        fan(center, count, |corner| corners[corner], quad);
        return;
    };
    let at = |corner: usize| corners[corner % count];
    // The sign of the area says which way round the corners go, and so which side is inside.
    let twice_area: f32 = (0..count).map(|corner| at(corner).perp_dot(at(corner + 1))).sum();
    let inward = |side| (at(side + 1) - at(side)).perp().normalize_or_zero() * twice_area.signum();
    let inner = |corner| {
        let before = inward(corner + count - 1);
        let after = inward(corner);
        // The lower bound keeps a needle-sharp corner from reaching across the shape.
        let bluntness = (1.0 + before.dot(after)).max(0.125);
        at(corner) + (before + after) * thickness / bluntness
    };
    ring(count, |corner| (at(corner), inner(corner)), quad);
}

/// Fills the area around a centre, with two slices of the pie in each quad.
fn fan(
    center: Vec2,
    sides: usize,
    corner: impl Fn(usize) -> Vec2,
    mut quad: impl FnMut([Vec2; 4]),
) {
    let mut from = corner(0);
    for first in (0..sides).step_by(2) {
        let to = corner((first + 2).min(sides) % sides);
        quad([center, from, corner((first + 1) % sides), to]);
        from = to;
    }
}

/// Fills an outline, with one quad for each side. `corner` gives the outer and the inner point.
fn ring(sides: usize, corner: impl Fn(usize) -> (Vec2, Vec2), mut quad: impl FnMut([Vec2; 4])) {
    let (mut outer, mut inner) = corner(0);
    for side in 0..sides {
        let (next_outer, next_inner) = corner((side + 1) % sides);
        quad([outer, next_outer, next_inner, inner]);
        outer = next_outer;
        inner = next_inner;
    }
}
