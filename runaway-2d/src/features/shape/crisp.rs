//! Cuts shapes into quads that end exactly on their edges.

use runaway::prelude::*;

use super::contour::{RoundedRect, inset_polygon, sides_of_circle, spoke};
use super::fill::{Region, center_for_fan, fan, ring};
use super::stroke::Pen;
use super::{Shape, ShapeForm};
use crate::base::Rect;

pub(super) fn cut(shape: &Shape, pixels_per_unit: f32, mut quad: impl FnMut([Vec2; 4])) {
    match shape.form {
        ShapeForm::Line(from, to) => line(from, to, shape.thickness.unwrap_or(1.0), quad),
        ShapeForm::Rect(w, h) => rectangle(vec2(w, h).abs(), shape.thickness, quad),
        ShapeForm::Circle(radius) => {
            let sides = sides_of_circle(shape.segments, radius.abs() * pixels_per_unit);
            circle(radius.abs(), sides, shape.thickness, quad);
        }
        ShapeForm::Polygon(ref corners) => polygon(corners, shape.thickness, quad),
        ShapeForm::RoundedRect(w, h, radius) => {
            rounded(RoundedRect::new(vec2(w, h), radius, pixels_per_unit), shape.thickness, quad);
        }
        ShapeForm::Polyline(ref line) => {
            let pen = Pen { thickness: shape.thickness.unwrap_or(1.0), trim: 0.0, pixels_per_unit };
            for region in line.regions(pen) {
                region.fill(&mut quad);
            }
        }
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

fn rounded(outer: RoundedRect, outline: Option<f32>, quad: impl FnMut([Vec2; 4])) {
    let count = outer.corner_count();
    match outline.and_then(|thickness| outer.inset(thickness)) {
        Some(inner) => ring(count, |corner| (outer.corner(corner), inner.corner(corner)), quad),
        None => fan(Vec2::ZERO, count, |corner| outer.corner(corner), quad),
    }
}

fn circle(radius: f32, sides: usize, outline: Option<f32>, quad: impl FnMut([Vec2; 4])) {
    let spoke = |corner| spoke(corner, sides);
    match outline {
        Some(thickness) if thickness < radius => {
            let inner_radius = radius - thickness;
            ring(sides, |corner| (spoke(corner) * radius, spoke(corner) * inner_radius), quad);
        }
        _ => fan(Vec2::ZERO, sides, |corner| spoke(corner) * radius, quad),
    }
}

fn polygon(corners: &[Vec2], outline: Option<f32>, quad: impl FnMut([Vec2; 4])) {
    if corners.len() < 3 {
        return;
    }
    if let Some(thickness) = outline {
        let inner = inset_polygon(corners, thickness);
        ring(corners.len(), |corner| (corners[corner], inner(corner)), quad);
    } else if let Some(center) = center_for_fan(corners) {
        fan(center, corners.len(), |corner| corners[corner], quad);
    } else {
        Region::of_polygon(corners).fill(quad);
    }
}
