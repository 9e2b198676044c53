//! Draws a light as a fan of the triangles that it sees.

use runaway::prelude::*;

use super::Light;
use super::glow::Glow;
use super::solids::{Edge, Solids};
use super::visibility::lit_triangles;
use crate::assets::Assets;
use crate::base::{Color, Rect};
use crate::features::collider::Collider;
use crate::render::{Drawer, Painter, Picture, Textures};
use crate::scene::Scenes;

#[derive(Default)]
pub(super) struct LightDrawer {
    glow: Option<Glow>,
    solids: Solids,
    /// The depth of the scene whose solids those are, since one frame may draw several.
    scene: usize,
}

/// A corner of a triangle: where it is around the light, and in the picture.
#[derive(Clone, Copy)]
struct Corner {
    place: Vec2,
    point: Vec2,
}

struct Triangle {
    picture: Picture,
    apex: Corner,
    far: [Corner; 2],
}

impl Drawer<Light> for LightDrawer {
    fn start_frame(&mut self, _: &Assets, _: &mut Textures) {
        self.solids.forget();
    }

    fn draw(&mut self, light: &Light, painter: &mut Painter) {
        if let Err(problem) = check(light) {
            return painter.error(format_args!("a `Light` shows nothing, because {problem}"));
        }
        let Color { r, g, b, a } = light.color;
        let color = vec3(r, g, b).clamp(Vec3::ZERO, Vec3::ONE) * a.clamp(0.0, 1.0);
        let color = color * light.intensity.max(0.0);
        let to_world = painter.to_world();
        let (x_axis, y_axis) = (to_world.matrix2.x_axis, to_world.matrix2.y_axis);
        let reach = (x_axis * x_axis + y_axis * y_axis).map(f32::sqrt) * light.radius;
        let area = Rect::from_center(to_world.translation, reach * 2.0);
        let shines = light.radius > 0.0 && color != Vec3::ZERO && x_axis.perp_dot(y_axis) != 0.0;
        let view = painter.visible_bounds().filter(|view| shines && view.overlaps(&area));
        let Some(view) = view else { return };

        let edges = self.edges(light, area, view, painter);
        let triangles = self.triangles(light, &edges, painter);
        // A tint cannot be brighter than white, so a strong light is drawn several times.
        let passes = color.max_element().ceil();
        let tint = Color::rgb(color.x / passes, color.y / passes, color.z / passes);
        for _ in 0..passes as u32 {
            paint(&triangles, light.cone.is_none(), tint, painter);
        }
    }
}

impl LightDrawer {
    /// The edges that stop the light, in its entity's coordinates.
    fn edges(&mut self, light: &Light, area: Rect, view: Rect, painter: &Painter) -> Vec<Edge> {
        if light.shadows == 0 {
            return Vec::new();
        }
        let world = painter.world();
        let scene = world.resource::<Scenes>().depth();
        if self.scene != scene || !self.solids.covers(area) {
            self.scene = scene;
            // That is room for any light in view of up to half as much again, so this is rare.
            self.solids
                .gather(Rect::from_center(view.center(), view.size() + area.size() * 3.0), world);
        }
        let bearer = painter.entity();
        let ancestors = bearer.into_iter().flat_map(|entity| world.hierarchy().ancestors(entity));
        let bearers: Vec<Entity> = bearer.into_iter().chain(ancestors).collect();
        let casts = |entity: Entity, collider: &Collider| {
            collider.groups & light.shadows != 0 && !bearers.contains(&entity)
        };
        let to_world = painter.to_world();
        let (origin, to_entity) = (to_world.translation, to_world.matrix2.inverse());
        let edges = self.solids.edges_near(area, world, casts);
        let edges = edges.map(|edge| edge.map(|end| end - origin));
        let faces_away = |[from, to]: &Edge| from.perp_dot(*to) > 0.0;
        let stopping = edges.filter(|edge| faces_away(edge) || !light.lights_solids);
        stopping.map(|edge| edge.map(|end| to_entity * end)).collect()
    }

    /// What the light sees, clockwise.
    fn triangles(&mut self, light: &Light, edges: &[Edge], painter: &mut Painter) -> Vec<Triangle> {
        let glow = self.glow.get_or_insert_with(|| Glow::new(painter.textures()));
        let mut triangles = Vec::new();
        for sector in glow.sectors(light) {
            let rays = sector.rays.map(|ray| ray * light.radius);
            // The far side touches the circle at its middle.
            let reach = 2.0 / (sector.rays[0] + sector.rays[1]).length();
            let sum = |[first, second]: [Vec2; 2], parts: Vec2| first * parts.x + second * parts.y;
            let corner = |parts: Vec2| Corner {
                place: sum(rays, parts),
                point: sector.apex + sum(sector.rays_in_picture, parts),
            };
            triangles.extend(lit_triangles(rays, reach, edges).into_iter().map(|far| Triangle {
                picture: sector.picture,
                apex: corner(Vec2::ZERO),
                far: far.map(corner),
            }));
        }
        triangles
    }
}

/// Neighbours are given the very same corners along the side that they share. Otherwise rounding
/// would leave specks there, which both of them cover, or neither.
fn paint(triangles: &[Triangle], is_closed: bool, tint: Color, painter: &mut Painter) {
    let count = triangles.len();
    for (index, &Triangle { picture, apex, far }) in triangles.iter().enumerate() {
        let before =
            (is_closed || index > 0).then(|| triangles[(index + count - 1) % count].far[1]);
        let after = (is_closed || index + 1 < count).then(|| triangles[(index + 1) % count].far[0]);
        // Of two corners on one ray, both neighbours pick the nearer, and in a tie the earlier.
        let is_nearer = |a: Corner, b: Corner| a.place.length_squared() < b.place.length_squared();
        let moved = |own: Corner, other: Corner| {
            let part = (other.place.length_squared() / own.place.length_squared()).sqrt();
            Corner { place: other.place, point: apex.point.lerp(own.point, part.min(1.0)) }
        };
        let first = before.filter(|&other| !is_nearer(far[0], other));
        let second = after.filter(|&other| is_nearer(other, far[1]));
        let first = first.map_or(far[0], |other| moved(far[0], other));
        let second = second.map_or(far[1], |other| moved(far[1], other));

        let mut fill = |corners: [Corner; 4]| {
            let (places, points) = (corners.map(|c| c.place), corners.map(|c| c.point));
            painter.mesh(picture, places, points, tint);
        };
        fill([apex, first, second, second]);
        let is_cut = |near: Corner, far: Corner| {
            !near.place.abs_diff_eq(far.place, far.place.length() * 1e-5)
        };
        if is_cut(first, far[0]) || is_cut(second, far[1]) {
            fill([first, far[0], far[1], second]);
        }
    }
}

/// A number below 0 only turns the light off, since a flicker or an easing can overshoot.
fn check(light: &Light) -> Result<(), String> {
    let Color { r, g, b, a } = light.color;
    let fields = [
        ("radius", light.radius, 1e9),
        ("intensity", light.intensity, Light::MAX_INTENSITY),
        ("cone", light.cone.unwrap_or(0.0), 1e9),
        ("softness", light.softness, 1e9),
        ("color", r + g + b + a, 1e9),
    ];
    match fields.into_iter().find(|&(_, number, most)| !number.is_finite() || number > most) {
        Some((field, number, _)) if !number.is_finite() => {
            Err(format!("its `{field}` is {number}; make it a finite number"))
        }
        Some((field, _, most)) => {
            Err(format!("its `{field}` is too large; make it at most {most}"))
        }
        None => Ok(()),
    }
}
