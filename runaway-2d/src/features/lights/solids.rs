//! The edges near a light. This is all that lights know of colliders.

use std::f32::consts::TAU;

use runaway::prelude::*;

use crate::base::{Map, Rect};
use crate::features::collider::{Collider, ColliderForm};
use crate::space::Placements;

const CIRCLE_SIDES: usize = 32;

/// A side of a solid, in the world. Sides go clockwise around their solid, on a screen with y down.
pub(super) type Edge = [Vec2; 2];

/// The solid colliders in one region of one scene, where they are drawn in this frame.
#[derive(Default)]
pub(super) struct Solids {
    region: Rect,
    solids: Vec<(Rect, Entity)>,
    /// The edges that are being gathered, by their rounded ends.
    edges: Map<[[i64; 2]; 2], Edge>,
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
        let placements = world.resource::<Placements>();
        // `for_each` runs over whole columns, which is faster here than a `for` loop.
        world.view::<(Entity, &Collider)>().iter().for_each(|(entity, collider)| {
            if collider.solid {
                let bounds = collider.bounds(placements.position(entity).unwrap_or_default());
                if bounds.overlaps(&region) && bounds.max().is_finite() {
                    self.solids.push((bounds, entity));
                }
            }
        });
    }

    /// The edges of the gathered solids that touch `area` and that `casts` accepts, in no order.
    pub fn edges_near(
        &mut self,
        area: Rect,
        world: &World,
        casts: impl Fn(Entity, &Collider) -> bool,
    ) -> impl Iterator<Item = Edge> {
        self.edges.clear();
        let mut corners = Vec::new();
        for &(bounds, entity) in self.solids.iter().filter(|(bounds, _)| bounds.overlaps(&area)) {
            let collider = world.get(entity).filter(|collider| casts(entity, collider));
            let Some(collider) = collider else { continue };
            corners.clear();
            outline(collider, bounds, &mut corners);
            let ends = corners.iter().zip(corners.iter().cycle().skip(1));
            for (&from, &to) in ends {
                // A side that two solids share is dropped, so that a wall of tiles is one body.
                let rounded = |end: Vec2| (end * 64.0 + 0.5).to_array().map(|part| part as i64);
                if self.edges.remove(&[to, from].map(rounded)).is_none() {
                    self.edges.insert([from, to].map(rounded), [from, to]);
                }
            }
        }
        self.edges.values().copied()
    }
}

/// Adds the corners of a collider, clockwise.
fn outline(collider: &Collider, bounds: Rect, corners: &mut Vec<Vec2>) {
    match collider.form {
        ColliderForm::Rect(..) => corners.extend(bounds.corners()),
        ColliderForm::Circle(radius) => corners.extend((0..CIRCLE_SIDES).map(|side| {
            let angle = side as f32 * TAU / CIRCLE_SIDES as f32;
            bounds.center() + Vec2::from_angle(angle) * radius.abs()
        })),
        _ => {}
    }
}
