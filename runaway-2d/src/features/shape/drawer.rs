//! Draws shapes, and keeps the quads of those that take long to cut.

use runaway::prelude::*;

use super::soft::{self, Mesh};
use super::stroke::FURTHEST;
use super::{Shape, ShapeForm, crisp};
use crate::assets::Assets;
use crate::base::{Map, Rect};
use crate::render::{Drawer, Painter, Textures};

/// A polygon with more corners than this is worth keeping.
const FEW_CORNERS: usize = 16;

pub(crate) struct ShapeDrawer {
    /// For shapes that make no choice of their own.
    antialias: bool,
    scratch: Mesh,
    /// The shapes that were drawn in the last frame or in this one.
    kept: Map<Option<Entity>, Kept>,
}

/// All that a shape's quads depend on, apart from the shape.
#[derive(Clone, Copy, PartialEq)]
enum Edges {
    Crisp { pixels_per_unit: f32 },
    Soft { to_pixels: Mat2 },
}

struct Kept {
    form: ShapeForm,
    thickness: Option<f32>,
    edges: Edges,
    mesh: Mesh,
    is_used: bool,
}

impl ShapeDrawer {
    pub fn new(antialias: bool) -> ShapeDrawer {
        ShapeDrawer { antialias, scratch: Mesh::default(), kept: Map::default() }
    }

    #[inline(never)]
    fn draw_mesh(&mut self, shape: &Shape, edges: Edges, painter: &mut Painter) {
        if let ShapeForm::Polyline(line) = &shape.form {
            let is_near = |point: &Vec2| point.abs().cmple(Vec2::splat(FURTHEST)).all();
            let thickness = Vec2::splat(shape.thickness.unwrap_or(1.0));
            if !line.points.iter().chain([&thickness]).all(is_near) {
                return painter.error(format_args!(
                    "a polyline is not drawn, because one of its points or its thickness is not a \
                     number between -{FURTHEST} and {FURTHEST}"
                ));
            }
        }
        let mesh = if is_worth_keeping(shape) {
            self.kept_mesh(shape, edges, painter.entity())
        } else {
            cut(shape, edges, &mut self.scratch);
            &self.scratch
        };
        let color = shape.color.with_alpha(shape.color.a * mesh.coverage);
        for &quad in &mesh.solid {
            painter.quad(quad, color);
        }
        let clear = color.with_alpha(0.0);
        for &quad in &mesh.fringe {
            painter.fringe(quad, [color, color, clear, clear]);
        }
    }

    fn kept_mesh(&mut self, shape: &Shape, edges: Edges, entity: Option<Entity>) -> &Mesh {
        let is_current = |kept: &Kept| {
            kept.edges == edges && kept.thickness == shape.thickness && kept.form == shape.form
        };
        if !self.kept.get(&entity).is_some_and(is_current) {
            let mut mesh = self.kept.remove(&entity).map(|kept| kept.mesh).unwrap_or_default();
            cut(shape, edges, &mut mesh);
            let (form, thickness) = (shape.form.clone(), shape.thickness);
            self.kept.insert(entity, Kept { form, thickness, edges, mesh, is_used: true });
        }
        let kept = self.kept.get_mut(&entity).expect("it was found or added above");
        kept.is_used = true;
        &kept.mesh
    }
}

impl Drawer<Shape> for ShapeDrawer {
    fn start_frame(&mut self, _: &Assets, _: &mut Textures) {
        self.kept.retain(|_, kept| std::mem::take(&mut kept.is_used));
    }

    fn bounds(&mut self, shape: &Shape, _: &mut Painter) -> Option<Rect> {
        let thickness = shape.thickness.unwrap_or(1.0);
        // An outline lies inside the edge, unless its thickness is negative.
        let centered = |size: Vec2| (Vec2::ZERO, size.abs() / 2.0 + (-thickness).max(0.0));
        let around = |points: &[Vec2], margin: f32| {
            let (min, max) = points.iter().fold((Vec2::MAX, Vec2::MIN), |(min, max), &point| {
                (min.min(point), max.max(point))
            });
            (min.midpoint(max), (max - min) / 2.0 + margin.abs())
        };
        // A sharp corner reaches up to four times as far as a side.
        let (center, half) = match shape.form {
            ShapeForm::Rect(w, h) | ShapeForm::RoundedRect(w, h, _) => centered(vec2(w, h)),
            ShapeForm::Circle(radius) => centered(Vec2::splat(radius * 2.0)),
            ShapeForm::Line(from, to) => around(&[from, to], thickness / 2.0),
            ShapeForm::Polygon(ref corners) => {
                around(corners, shape.thickness.unwrap_or(0.0) * 4.0)
            }
            ShapeForm::Polyline(ref line) => around(&line.points, thickness * 2.0),
        };
        (center.is_finite() && half.is_finite()).then(|| Rect::from_center(center, half * 2.0))
    }

    #[inline]
    fn draw(&mut self, shape: &Shape, painter: &mut Painter) {
        if shape.antialias.unwrap_or(self.antialias) {
            let Some(world_to_window) = painter.world_to_window() else { return };
            let to_pixels = world_to_window.matrix2 * painter.to_world().matrix2;
            return self.draw_mesh(shape, Edges::Soft { to_pixels }, painter);
        }
        let pixels_per_unit = painter.pixels_per_unit();
        if is_worth_keeping(shape) {
            self.draw_mesh(shape, Edges::Crisp { pixels_per_unit }, painter);
        } else {
            crisp::cut(shape, pixels_per_unit, |corners| painter.quad(corners, shape.color));
        }
    }
}

fn is_worth_keeping(shape: &Shape) -> bool {
    match &shape.form {
        ShapeForm::Polygon(corners) => corners.len() > FEW_CORNERS,
        ShapeForm::Polyline(_) => true,
        _ => false,
    }
}

fn cut(shape: &Shape, edges: Edges, mesh: &mut Mesh) {
    mesh.clear();
    match edges {
        Edges::Crisp { pixels_per_unit } => {
            crisp::cut(shape, pixels_per_unit, |quad| mesh.solid.push(quad));
        }
        Edges::Soft { to_pixels } => soft::cut(shape, to_pixels, mesh),
    }
}
