//! The edges near a light. This is all that lights know of colliders.
//!
//! It asks each figure only for its pieces near the light, and knows no collider's form.

use runaway::prelude::*;

use crate::base::{Map, Rect};
use crate::features::collider::{Collider, Figure, Piece};
use crate::features::geometry::{Bounds, Impact};
use crate::features::tilemap::TileMap;
use crate::space::Placements;

/// A side of a solid, in the world. Sides go clockwise around their solid, on a screen with y down.
pub(super) type Edge = [Vec2; 2];

/// The solid colliders in one region of one scene, where they are drawn in this frame.
#[derive(Default)]
pub(super) struct Solids {
    region: Rect,
    solids: Vec<(Bounds, Entity)>,
    /// The edges that are being gathered, by their rounded ends.
    edges: Map<[[i64; 2]; 2], Edge>,
    /// Those of lines, in both directions. They are no part of a larger body.
    lines: Vec<Edge>,
}

impl Solids {
    pub fn forget(&mut self) {
        self.region = Rect::default();
    }

    pub fn covers(&self, area: Rect) -> bool {
        self.region.contains(area.min()) && self.region.contains(area.max())
    }

    /// Looks at every collider once, so that each light need only look at those in the region.
    pub fn gather(&mut self, region: Rect, world: &World) {
        self.region = region;
        self.solids.clear();
        let region = Bounds::new(region.min(), region.max());
        let placements = world.resource::<Placements>();
        // `for_each` runs over whole columns, which is faster here than a `for` loop.
        world.view::<(Entity, &Collider)>().iter().for_each(|(entity, collider)| {
            if collider.is_solid() {
                let bounds = figure_of(entity, collider, placements).bounds();
                if bounds.meets(region) && bounds.is_finite() {
                    self.solids.push((bounds, entity));
                }
            }
        });
        for (entity, _) in
            world.view::<(Entity, &TileMap)>().iter().filter(|(_, map)| map.has_solids())
        {
            self.solids.retain(|&(_, known)| known != entity);
            self.solids.push((region, entity));
        }
    }

    /// The edges of the gathered solids that touch `area` and that `casts` accepts, in no order. The
    /// light is at the centre of that area.
    pub fn edges_near(
        &mut self,
        area: Rect,
        world: &World,
        casts: impl Fn(Entity, &Collider) -> bool,
    ) -> impl Iterator<Item = Edge> {
        self.edges.clear();
        self.lines.clear();
        let (light, area) = (area.center(), Bounds::new(area.min(), area.max()));
        let placements = world.resource::<Placements>();
        let mut rim = Vec::new();
        for &(_, entity) in self.solids.iter().filter(|(bounds, _)| bounds.meets(area)) {
            let tiles = world.get::<TileMap>(entity).filter(|map| map.has_solids());
            let collider = tiles.map(TileMap::collider).or_else(|| world.get(entity).copied());
            let Some(collider) = collider.filter(|collider| casts(entity, collider)) else {
                continue;
            };
            let figure = match tiles {
                Some(map) => Figure::of_compound(map, placements.get(entity).unwrap_or_default()),
                None => figure_of(entity, &collider, placements),
            };
            figure.pieces_within(area, |piece| {
                rim.clear();
                piece.add_edges(&mut rim);
                if piece.one_way.is_some() && !rim.iter().any(|&it| is_above(light, it, &piece)) {
                    return;
                }
                // Of a concave platform only the top is left, so that has to stop the light itself.
                let is_lone_top = piece.one_way.is_some() && piece.outward.is_some();
                for &[from, to] in &rim {
                    if piece.is_thin() {
                        self.lines.push([from, to]);
                    } else if is_lone_top {
                        self.lines.extend([[from, to], [to, from]]);
                    } else {
                        join(&mut self.edges, [from, to]);
                    }
                }
            });
        }
        self.edges.values().chain(&self.lines).copied()
    }
}

#[inline]
fn figure_of(entity: Entity, collider: &Collider, placements: &Placements) -> Figure<'static> {
    // A position is quicker to find than a whole matrix.
    let place = match collider.transformed {
        true => placements.get(entity),
        false => placements.position(entity).map(Affine2::from_translation),
    };
    Figure::new(collider, place.unwrap_or_default())
}

/// Whether the light is in front of this edge of a one-way platform, and a body would land on that edge.
fn is_above(light: Vec2, [from, to]: Edge, platform: &Piece) -> bool {
    let normal = (from - to).perp().normalize_or_zero();
    let impact = Impact::on_side(0.0, normal.into());
    normal.dot(light - from) > 0.0 && platform.stops(&impact)
}

/// Adds an edge. A side that two solids share is dropped, so that a wall of tiles is one body.
fn join(edges: &mut Map<[[i64; 2]; 2], Edge>, [from, to]: Edge) {
    let rounded = |end: Vec2| (end * 64.0 + 0.5).to_array().map(|part| part as i64);
    if edges.remove(&[to, from].map(rounded)).is_none() {
        edges.insert([from, to].map(rounded), [from, to]);
    }
}
