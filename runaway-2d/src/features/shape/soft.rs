//! Cuts shapes into quads whose edges fade.
//!
//! The solid part ends half a pixel inside the edge, and a fringe fades from there to half a pixel
//! outside it. So an edge that lies between two rows of pixels is as crisp as without a fringe. What is
//! thinner than a pixel is drawn one pixel thick, and fainter.

use runaway::prelude::*;

use super::contour::{RoundedRect, inset_polygon, miter, sides_of_circle, spoke, twice_area};
use super::fill::{Region, center_for_fan, fan, ring};
use super::polyline::Polyline;
use super::stroke::Pen;
use super::{Shape, ShapeForm};
use crate::base::Rect;

/// A side that is shorter than this many pixels has no direction to speak of.
const SHORTEST_SIDE: f32 = 1e-3;

/// The pixels of the solid part of the thinnest polyline, which needs one to have edges.
const THINNEST_CORE: f32 = 0.02;

/// The quads of one shape, in its entity's coordinates.
#[derive(Default)]
pub(super) struct Mesh {
    pub solid: Vec<[Vec2; 4]>,
    /// These fade from their first two corners to their last two.
    pub fringe: Vec<[Vec2; 4]>,
    /// A factor on the shape's opacity.
    pub coverage: f32,
}

impl Mesh {
    pub fn clear(&mut self) {
        self.solid.clear();
        self.fringe.clear();
        self.coverage = 1.0;
    }
}

/// `to_pixels` takes a step in the entity's units to one in the window's pixels.
pub(super) fn cut(shape: &Shape, to_pixels: Mat2, mesh: &mut Mesh) {
    let to_units = to_pixels.inverse();
    if to_units.is_finite() {
        Cutter { to_pixels, to_units, mesh }.shape(shape);
    }
}

struct Cutter<'a> {
    to_pixels: Mat2,
    to_units: Mat2,
    mesh: &'a mut Mesh,
}

impl Cutter<'_> {
    fn shape(&mut self, shape: &Shape) {
        let is_line = matches!(shape.form, ShapeForm::Line(..) | ShapeForm::Polyline(_));
        let wanted = shape.thickness.or(is_line.then_some(1.0));
        if wanted.is_some_and(|thickness| thickness <= 0.0 || thickness.is_nan()) {
            return;
        }
        match shape.form {
            ShapeForm::Line(from, to) => {
                let across = (to - from).perp().normalize_or_zero() * wanted.unwrap_or(1.0);
                self.slab(from.midpoint(to), to - from, across);
            }
            ShapeForm::Rect(w, h) => self.rectangle(vec2(w, h).abs(), wanted),
            ShapeForm::RoundedRect(w, h, radius) => {
                self.rounded(RoundedRect::new(vec2(w, h), radius, self.pixels_per_unit()), wanted);
            }
            ShapeForm::Circle(radius) => self.circle(radius.abs(), shape.segments, wanted),
            ShapeForm::Polygon(ref corners) if corners.len() < 3 => {}
            ShapeForm::Polygon(ref corners) => match wanted {
                Some(wanted) => {
                    let inner = inset_polygon(corners, self.visible(wanted));
                    self.outline(
                        corners,
                        &(0..corners.len()).map(inner).collect::<Vec<_>>(),
                        wanted,
                    );
                }
                None => self.solid(corners),
            },
            ShapeForm::Polyline(ref line) => self.polyline(line, wanted.unwrap_or(1.0)),
        }
    }

    /// Along the axis that is stretched most.
    fn pixels_per_unit(&self) -> f32 {
        self.to_pixels.x_axis.length().max(self.to_pixels.y_axis.length())
    }

    /// A thickness that is raised until it is at least a pixel in any direction.
    fn visible(&self, thickness: f32) -> f32 {
        thickness.max(self.pixels_per_unit() / self.to_pixels.determinant().abs())
    }

    fn rectangle(&mut self, size: Vec2, outline: Option<f32>) {
        let corners = |size| Rect::from_center(Vec2::ZERO, size).corners();
        match outline.map(|wanted| (wanted, size - self.visible(wanted) * 2.0)) {
            Some((wanted, hole)) if hole.min_element() > 0.0 => {
                self.outline(&corners(size), &corners(hole), wanted);
            }
            _ => self.slab(Vec2::ZERO, size * Vec2::X, size * Vec2::Y),
        }
    }

    fn rounded(&mut self, outer: RoundedRect, outline: Option<f32>) {
        if outer.radius * self.pixels_per_unit() <= 0.5 {
            return self.rectangle(outer.size, outline);
        }
        match outline.and_then(|wanted| Some((wanted, outer.inset(self.visible(wanted))?))) {
            Some((wanted, inner)) => self.outline(&outer.corners(), &inner.corners(), wanted),
            None => self.solid(&outer.corners()),
        }
    }

    fn circle(&mut self, radius: f32, segments: Option<u16>, outline: Option<f32>) {
        // A fringe shows the corners of a circle more than steps do, so it gets twice as many.
        let sides = sides_of_circle(segments, radius * self.pixels_per_unit() * 4.0);
        let corners =
            |radius| (0..sides).map(|corner| spoke(corner, sides) * radius).collect::<Vec<_>>();
        match outline.map(|wanted| (wanted, radius - self.visible(wanted))) {
            Some((wanted, hole)) if hole > 0.0 => {
                self.outline(&corners(radius), &corners(hole), wanted)
            }
            _ => self.solid(&corners(radius)),
        }
    }

    /// A rectangle with these two sides.
    fn slab(&mut self, center: Vec2, along: Vec2, across: Vec2) {
        let [along_pixels, across_pixels] = [along, across].map(|side| self.to_pixels * side);
        let area = along_pixels.perp_dot(across_pixels).abs();
        if !(area > 0.0 && area.is_finite()) {
            return;
        }
        let pixels = area / vec2(across_pixels.length(), along_pixels.length());
        self.mesh.coverage = pixels.min(Vec2::ONE).element_product();

        let corners = |grown_by: f32| {
            let half = (pixels.max(Vec2::ONE) + grown_by) / pixels / 2.0;
            let (along, across) = (along * half.x, across * half.y);
            [-along - across, along - across, along + across, across - along].map(|to| center + to)
        };
        let (core, rim) = (corners(-1.0), corners(1.0));
        self.mesh.solid.push(core);
        self.fringe(&core, &rim);
    }

    fn solid(&mut self, corners: &[Vec2]) {
        let twice_area = twice_area(corners);
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        let perimeter: f32 =
            sides.map(|(&from, &to)| (self.to_pixels * (to - from)).length()).sum();
        // This is the thickness of a strip, in pixels.
        let thickness = (twice_area * self.to_pixels.determinant()).abs() / perimeter;
        if !(thickness > 0.0 && thickness.is_finite()) {
            return;
        }
        self.mesh.coverage = thickness.min(1.0);

        let outward = self.outward(corners, twice_area);
        let inset = self.mesh.coverage / 2.0;
        let core = moved(corners, &outward, -inset);
        let solid = |quad| self.mesh.solid.push(quad);
        if let Some(center) = center_for_fan(&core) {
            fan(center, core.len(), |corner| core[corner], solid);
        } else {
            let region = Region::of_polygon(&core);
            let mut triangles = region.triangles();
            if !region.is_filled_by(&triangles) {
                // The sides of a part that is thinner than a pixel have crossed.
                triangles = Region::of_polygon(corners).triangles();
            }
            region.fill_with(&triangles, solid);
        }
        self.fringe(&core, &moved(corners, &outward, 1.0 - inset));
    }

    /// The band between two contours with as many corners, which stands for one of this thickness.
    fn outline(&mut self, outer: &[Vec2], inner: &[Vec2], thickness: f32) {
        self.mesh.coverage = thickness / self.visible(thickness);
        let turning = twice_area(outer);
        let [from_outer, from_inner] = [outer, inner].map(|corners| self.outward(corners, turning));
        let (outer_core, inner_core) =
            (moved(outer, &from_outer, -0.5), moved(inner, &from_inner, 0.5));
        let solid = |quad| self.mesh.solid.push(quad);
        ring(outer.len(), |corner| (outer_core[corner], inner_core[corner]), solid);
        self.fringe(&outer_core, &moved(outer, &from_outer, 0.5));
        self.fringe(&inner_core, &moved(inner, &from_inner, -0.5));
    }

    fn polyline(&mut self, line: &Polyline, thickness: f32) {
        let pixels_per_unit = self.pixels_per_unit();
        let pixels = thickness * pixels_per_unit;
        let core = (pixels - 1.0).max(THINNEST_CORE);
        self.mesh.coverage = (pixels / (core + 1.0)).min(1.0);
        let pen =
            Pen { thickness: core / pixels_per_unit, trim: 0.5 / pixels_per_unit, pixels_per_unit };
        for region in line.regions(pen) {
            region.fill(|quad| self.mesh.solid.push(quad));
            for corners in region.contours() {
                // Outer edges have a positive area and holes a negative one, so the line is on the
                // same side of both.
                let rim = moved(&corners, &self.outward(&corners, 1.0), 1.0);
                self.fringe(&corners, &rim);
            }
        }
    }

    fn fringe(&mut self, core: &[Vec2], rim: &[Vec2]) {
        ring(core.len(), |corner| (core[corner], rim[corner]), |quad| self.mesh.fringe.push(quad));
    }

    /// How each corner moves when the sides move out by a pixel. `turning` has the sign of the area.
    fn outward(&self, corners: &[Vec2], turning: f32) -> Vec<Vec2> {
        let count = corners.len();
        let outside = -(turning * self.to_pixels.determinant()).signum();
        let normal = |side: usize| {
            let along = self.to_pixels * (corners[(side + 1) % count] - corners[side]);
            let length = along.length();
            (length > SHORTEST_SIDE).then(|| along.perp() * outside / length)
        };
        let normals: Vec<Option<Vec2>> = (0..count).map(normal).collect();

        // Corners that lie on one spot all move as one, by the sides before and after them.
        let mut after = normals.iter().find_map(|&normal| normal).unwrap_or_default();
        let mut moves = vec![Vec2::ZERO; count];
        for corner in (0..count).rev() {
            after = normals[corner].unwrap_or(after);
            moves[corner] = after;
        }
        let mut before = normals.iter().rev().find_map(|&normal| normal).unwrap_or_default();
        for corner in 0..count {
            moves[corner] = self.to_units * miter(before, moves[corner], 1.0);
            before = normals[corner].unwrap_or(before);
        }
        moves
    }
}

fn moved(corners: &[Vec2], outward: &[Vec2], pixels: f32) -> Vec<Vec2> {
    corners.iter().zip(outward).map(|(&corner, &outward)| corner + outward * pixels).collect()
}
