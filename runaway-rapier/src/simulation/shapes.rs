//! Makes rapier's shape for each form of collider. No other file knows the forms.

use earcut::Earcut;
use rapier2d::parry::shape::{Compound, CompoundFlags};
use rapier2d::parry::transformation::hertel_mehlhorn;
use rapier2d::prelude::{Pose, SharedShape, Vector};
use runaway::ColliderForm;
use runaway::prelude::*;

use super::checks::are_usable;
use super::engine::{from_vector, vector};

/// Merging triangles into convex parts takes quadratic time, so more are left as they are.
const MOST_MERGED: usize = 256;

/// It is `None` for a form that is empty, too large or not known here.
pub(super) fn of(form: ColliderForm, scale: Vec2, line_radius: f32) -> Option<SharedShape> {
    let scaled = |points: &[Vec2]| -> Option<Vec<Vector>> {
        let mut points: Vec<Vector> = points.iter().map(|&point| vector(point * scale)).collect();
        points.dedup();
        are_usable(points.iter().flat_map(|point| point.to_array())).then_some(points)
    };
    match form {
        ColliderForm::Rect(w, h) => {
            let half = scaled(&[vec2(w, h) / 2.0])?[0].abs();
            match half.min_element() > 0.0 {
                true => Some(SharedShape::cuboid(half.x, half.y)),
                false => lines(&scaled(&[vec2(w, h) / -2.0, vec2(w, h) / 2.0])?, line_radius),
            }
        }
        ColliderForm::Circle(radius) => rounded(Vec2::splat(2.0 * radius), scale),
        ColliderForm::Capsule(w, h) => rounded(vec2(w, h), scale),
        ColliderForm::Segment(from, to) => lines(&scaled(&[from, to])?, line_radius),
        ColliderForm::Polyline(outline) => lines(&scaled(outline.points())?, line_radius),
        ColliderForm::Polygon(outline) => {
            let corners = scaled(outline.points())?;
            polygon(&corners).or_else(|| lines(&corners, line_radius))
        }
        _ => None,
    }
}

/// On a dynamic body, a line with no thickness would have no mass, and pass through other lines.
pub(super) fn line_radius(is_dynamic: bool, meter: f32) -> f32 {
    if is_dynamic { meter / 64.0 } else { 0.0 }
}

/// Those of a form whose x and y are along these axes, which may turn, mirror and stretch it.
pub(super) fn convex_parts(
    form: ColliderForm,
    axes: [Vec2; 2],
    line_radius: f32,
) -> Vec<SharedShape> {
    let [x_axis, y_axis] = axes;
    let place = |point: Vec2| vector(x_axis * point.x + y_axis * point.y);
    let placed = |points: &[Vec2]| -> Vec<Vector> {
        let mut points: Vec<Vector> = points.iter().map(|&point| place(point)).collect();
        points.dedup();
        if are_usable(points.iter().flat_map(|it| it.to_array())) { points } else { Vec::new() }
    };
    let segments = |points: &[Vector]| -> Vec<SharedShape> {
        points.windows(2).filter_map(|ends| lines(ends, line_radius)).collect()
    };
    let filled = |corners: &[Vector]| match polygon(corners) {
        Some(whole) => match whole.as_compound() {
            Some(compound) => compound.shapes().iter().map(|(_, part)| part.clone()).collect(),
            None => vec![whole],
        },
        None => segments(corners),
    };
    match form {
        ColliderForm::Rect(..) if x_axis.y == 0.0 && y_axis.x == 0.0 => {
            Vec::from_iter(of(form, vec2(x_axis.x, y_axis.y), line_radius))
        }
        ColliderForm::Rect(w, h) => {
            filled(&placed(&Rect::from_center(Vec2::ZERO, vec2(w, h)).corners()))
        }
        ColliderForm::Circle(_) | ColliderForm::Capsule(..) => {
            let scale = vec2(x_axis.length(), y_axis.length());
            let turned = |upright: SharedShape| match upright.as_capsule() {
                Some(capsule) => {
                    let end = place(from_vector(capsule.segment.b) / scale);
                    SharedShape::capsule(-end, end, capsule.radius)
                }
                None => upright,
            };
            Vec::from_iter(of(form, scale, line_radius).map(turned))
        }
        ColliderForm::Segment(from, to) => segments(&placed(&[from, to])),
        ColliderForm::Polyline(outline) => segments(&placed(outline.points())),
        ColliderForm::Polygon(outline) => filled(&placed(outline.points())),
        _ => Vec::new(),
    }
}

/// A capsule is as thick as the scale across it says, and a circle takes the larger scale.
fn rounded(size: Vec2, scale: Vec2) -> Option<SharedShape> {
    let (half, scale) = (size.abs() / 2.0, scale.abs());
    let end = (half - half.min_element()) * scale;
    let across = if half.y > half.x { scale.x } else { scale.y };
    let radius = half.min_element() * if half.x == half.y { scale.max_element() } else { across };
    if !are_usable([end.x, end.y, radius]) || radius == 0.0 {
        None
    } else if end == Vec2::ZERO {
        Some(SharedShape::ball(radius))
    } else {
        Some(SharedShape::capsule(vector(-end), vector(end), radius))
    }
}

fn lines(points: &[Vector], radius: f32) -> Option<SharedShape> {
    match *points {
        [] | [_] => None,
        _ if radius > 0.0 => {
            union(points.windows(2).map(|ends| SharedShape::capsule(ends[0], ends[1], radius)))
        }
        [from, to] => Some(SharedShape::segment(from, to)),
        _ => Some(SharedShape::polyline(points.to_vec(), None)),
    }
}

fn polygon(corners: &[Vector]) -> Option<SharedShape> {
    let mut indices: Vec<u32> = Vec::new();
    let exact = corners.iter().map(|corner| corner.to_array().map(f64::from));
    Earcut::new().earcut(exact, &[], &mut indices);
    let points = |triangle: [u32; 3]| triangle.map(|index| corners[index as usize]);
    let mut triangles = indices.as_chunks::<3>().0.to_vec();
    // Rapier wants the corners in the order that gives a positive area.
    triangles.retain_mut(|triangle| {
        let [a, b, c] = points(*triangle);
        let area = (b - a).perp_dot(c - a);
        if area < 0.0 {
            triangle.reverse();
        }
        area != 0.0
    });
    let parts = match triangles.len() {
        ..=MOST_MERGED => hertel_mehlhorn(corners, &triangles),
        _ => triangles.iter().map(|&triangle| points(triangle).to_vec()).collect(),
    };
    union(parts.into_iter().filter_map(SharedShape::convex_polyline_unmodified))
}

fn union(parts: impl Iterator<Item = SharedShape>) -> Option<SharedShape> {
    let mut parts: Vec<_> = parts.map(|part| (Pose::IDENTITY, part)).collect();
    if parts.len() <= 1 {
        return parts.pop().map(|(_, only)| only);
    }
    Some(SharedShape::new(Compound::with_flags(parts, CompoundFlags::FIX_INTERNAL_EDGES, None)))
}
