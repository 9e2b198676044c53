//! Draws thin lines of the world on the overlay, as one camera shows them and only in its viewport.

use runaway::prelude::*;

use crate::base::{Color, Rect};
use crate::features::geometry::Bounds;
use crate::features::shape::Shape;
use crate::render::Canvas;
use crate::screen::Screen;
use crate::space::{Camera, CameraView, Cameras, Transform};

/// A line is one of the display's pixels thick for each window height of this many, or part of it.
const USUAL_HEIGHT: f32 = 1080.0;

/// In thicknesses of a line.
const NORMAL_LENGTH: f32 = 14.0;
const SURFACE_LENGTH: f32 = 12.0;

pub(super) struct Pen<'a> {
    /// It holds all of the world that the camera shows.
    pub visible: Bounds,
    canvas: &'a mut Canvas,
    view: CameraView,
    /// The viewports of the later cameras whose backgrounds hide this one.
    covers: Vec<Rect>,
    /// In design pixels.
    thickness: f32,
}

impl Pen<'_> {
    /// HUD cameras are left out.
    pub fn for_each_camera(world: &World, canvas: &mut Canvas, mut draw: impl FnMut(&mut Pen)) {
        let screen = world.resource::<Screen>();
        let height = screen.area().h;
        let thickness = (height / USUAL_HEIGHT).ceil() * screen.size().y / height;

        let mut cameras: Vec<_> = world.view::<(Entity, &Camera)>().iter().collect();
        cameras.retain(|(_, camera)| !camera.hud);
        if cameras.is_empty() {
            let size = screen.size();
            let view = Camera::default().view(&Transform::from(size / 2.0), size);
            return draw(&mut Pen::new(canvas, view, Vec::new(), thickness));
        }
        let view_of = |entity| world.resource::<Cameras>().get(entity);
        let turn = |(entity, camera): (Entity, &Camera)| (camera.order, world.spawn_order(entity));
        for &own in &cameras {
            let covers = (cameras.iter())
                .filter(|&&other| other.1.background.a >= 1.0 && turn(other) > turn(own))
                .filter_map(|&(entity, _)| Some(view_of(entity)?.viewport()));
            if let Some(view) = view_of(own.0) {
                draw(&mut Pen::new(canvas, view, covers.collect(), thickness));
            }
        }
    }

    fn new(canvas: &mut Canvas, view: CameraView, covers: Vec<Rect>, thickness: f32) -> Pen<'_> {
        let visible = view.visible_bounds();
        Pen { visible: Bounds::new(visible.min(), visible.max()), canvas, view, covers, thickness }
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, color: Color) {
        // A long ray is cut first, since on the screen its far end could be too large for an `f32`.
        let Some(ends) = part_within([from, to], self.visible.to_rect()) else { return };
        self.line_on_screen(ends.map(|end| self.view.world_to_screen(end)), color);
    }

    /// Marks a point of a surface with a short bar along that, and a line along its normal. Their size does
    /// not depend on the zoom.
    pub fn surface(&mut self, point: Vec2, normal: Vec2, color: Color) {
        let point = self.view.world_to_screen(point);
        let out = self.view.matrix().transform_vector2(normal).normalize_or_zero() * self.thickness;
        let along = out.perp() * SURFACE_LENGTH / 2.0;
        self.line_on_screen([point - along, point + along], color);
        self.line_on_screen([point, point + out * NORMAL_LENGTH], color);
    }

    fn line_on_screen(&mut self, ends: [Vec2; 2], color: Color) {
        if let Some(ends) = part_within(ends, self.view.viewport()) {
            self.line_around_covers(ends, 0, color);
        }
    }

    fn line_around_covers(&mut self, [from, to]: [Vec2; 2], first_cover: usize, color: Color) {
        if from == to {
            return;
        }
        let Some(&cover) = self.covers.get(first_cover) else {
            return self.canvas.draw(Vec2::ZERO, Shape::line(from, to, self.thickness, color));
        };
        let [enters, leaves] = part_within([from, to], cover).unwrap_or([to, to]);
        self.line_around_covers([from, enters], first_cover + 1, color);
        self.line_around_covers([leaves, to], first_cover + 1, color);
    }
}

/// The part of a line that is inside a rectangle. An end that is inside stays exactly as it is.
fn part_within([from, to]: [Vec2; 2], area: Rect) -> Option<[Vec2; 2]> {
    let (start, way) = (from.as_dvec2(), to.as_dvec2() - from.as_dvec2());
    let (min, max) = (area.min().as_dvec2() - start, area.max().as_dvec2() - start);
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    for axis in 0..2 {
        if way[axis] != 0.0 {
            let (a, b) = (min[axis] / way[axis], max[axis] / way[axis]);
            enters = enters.max(a.min(b));
            leaves = leaves.min(a.max(b));
        } else if min[axis] > 0.0 || max[axis] < 0.0 {
            return None;
        }
    }
    let at = |part: f64| if part == 1.0 { to } else { (start + way * part).as_vec2() };
    (way.is_finite() && enters < leaves).then(|| [at(enters), at(leaves)])
}
