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
    cut(shape, painter.pixels_per_unit(), |corners| painter.quad(corners, shape.color));
}

fn cut(shape: &Shape, pixels_per_unit: f32, mut quad: impl FnMut([Vec2; 4])) {
    match (&shape.form, shape.thickness) {
        (&ShapeForm::Line(from, to), thickness) => {
            let side = (to - from).perp().normalize_or_zero() * thickness.unwrap_or(1.0) / 2.0;
            quad([from - side, to - side, to + side, from + side]);
        }
        (&ShapeForm::Rect(w, h), thickness) => {
            let size = vec2(w, h).abs();
            let outer = Rect::from_center(Vec2::ZERO, size).corners();
            match thickness.filter(|thickness| thickness * 2.0 < size.min_element()) {
                Some(thickness) => {
                    let inner = Rect::from_center(Vec2::ZERO, size - thickness * 2.0).corners();
                    ring(4, |corner| (outer[corner], inner[corner]), quad);
                }
                None => quad(outer),
            }
        }
        (&ShapeForm::Circle(radius), thickness) => {
            let radius = radius.abs();
            let round = (PI * (radius * pixels_per_unit / (2.0 * ROUNDNESS)).sqrt()).min(1024.0);
            let sides = shape
                .segments
                .map_or((round as usize).next_multiple_of(4).max(8), |n| n.max(3).into());
            let spoke = |corner| Vec2::from_angle(TAU * corner as f32 / sides as f32);
            match thickness.filter(|&thickness| thickness < radius) {
                Some(thickness) => ring(
                    sides,
                    |corner| (spoke(corner) * radius, spoke(corner) * (radius - thickness)),
                    quad,
                ),
                None => fan(Vec2::ZERO, sides, |corner| spoke(corner) * radius, quad),
            }
        }
        (ShapeForm::Polygon(corners), _) if corners.len() < 3 => {}
        (ShapeForm::Polygon(corners), None) => {
            let center = corners.iter().sum::<Vec2>() / corners.len() as f32;
            fan(center, corners.len(), |corner| corners[corner], quad);
        }
        (ShapeForm::Polygon(corners), Some(thickness)) => {
            let at = |corner: usize| corners[corner % corners.len()];
            let turn = (0..corners.len())
                .map(|corner| at(corner).perp_dot(at(corner + 1)))
                .sum::<f32>()
                .signum();
            let inward = |side| (at(side + 1) - at(side)).perp().normalize_or_zero() * turn;
            let mitre = |corner| {
                let (before, after) = (inward(corner + corners.len() - 1), inward(corner));
                // The floor keeps a needle-sharp corner from reaching across the shape.
                (
                    at(corner),
                    at(corner)
                        + (before + after) * thickness / (1.0 + before.dot(after)).max(0.125),
                )
            };
            ring(corners.len(), mitre, quad);
        }
    }
}

/// Two slices of the pie in each quad.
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

/// `corner` gives the outer and the inner point.
fn ring(sides: usize, corner: impl Fn(usize) -> (Vec2, Vec2), mut quad: impl FnMut([Vec2; 4])) {
    let mut from = corner(0);
    for side in 0..sides {
        let to = corner((side + 1) % sides);
        quad([from.0, to.0, to.1, from.1]);
        from = to;
    }
}
