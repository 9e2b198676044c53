//! Works out where entities are in the world, and which rigid body each belongs to.
//!
//! A place on a body comes from the transforms beneath that body alone, so it keeps its bits as the body moves.

use std::collections::HashMap;

use rapier2d::prelude::Rotation;
use runaway::prelude::*;

use super::engine::{from_vector, vector};
use crate::body::RigidBody;

#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub in_world: Transform,
    /// The entity itself or its nearest ancestor, if one of them is a rigid body.
    pub body: Option<Entity>,
    /// Relative to that body's position and rotation. It has the whole scale.
    pub on_body: Transform,
}

/// It keeps the places of ancestors, so that a long chain of them is walked once.
#[derive(Default)]
pub(super) struct Places(HashMap<Entity, Place>);

impl Places {
    pub fn of(&mut self, entity: Entity, world: &World) -> Place {
        place_under(self.of_parent(entity, world), entity, world)
    }

    pub fn of_parent(&mut self, entity: Entity, world: &World) -> Option<Place> {
        let parent = world.parent(entity)?;
        let is_unknown = |ancestor: &Entity| !self.0.contains_key(ancestor);
        let unknown: Vec<_> = world.hierarchy().ancestors(entity).take_while(is_unknown).collect();
        for &ancestor in unknown.iter().rev() {
            let above = world.parent(ancestor).map(|above| self.0[&above]);
            self.0.insert(ancestor, place_under(above, ancestor, world));
        }
        Some(self.0[&parent])
    }

    /// Takes a rigid body to be here, whatever its `Transform` says.
    pub fn assume(&mut self, body: Entity, in_world: Transform) {
        self.0.insert(body, place_of_body(body, in_world));
    }
}

fn place_under(parent: Option<Place>, entity: Entity, world: &World) -> Place {
    let transform = world.get::<Transform>(entity);
    let own = transform.copied().unwrap_or_default();
    let in_world = parent.map_or(own, |parent| compose(&parent.in_world, &own));
    if transform.is_some() && world.has::<RigidBody>(entity) {
        return place_of_body(entity, in_world);
    }
    match parent {
        Some(Place { body: body @ Some(_), on_body, .. }) => {
            Place { in_world, body, on_body: compose(&on_body, &own) }
        }
        _ => Place { body: None, ..place_of_body(entity, in_world) },
    }
}

fn place_of_body(body: Entity, in_world: Transform) -> Place {
    Place { in_world, body: Some(body), on_body: Transform::IDENTITY.scaled(in_world.scale) }
}

/// A rigid shape cannot be sheared, so scales multiply as if the inner one were not turned.
pub(super) fn compose(outer: &Transform, inner: &Transform) -> Transform {
    Transform {
        position: to_outer(outer, inner.position),
        rotation: outer.rotation + handedness(outer) * inner.rotation,
        scale: outer.scale * inner.scale,
    }
}

/// The inverse of [`compose`].
pub(super) fn relative_to(outer: &Transform, composed: &Transform) -> Transform {
    Transform {
        position: to_inner(outer, composed.position),
        rotation: handedness(outer) * (composed.rotation - outer.rotation),
        scale: composed.scale / outer.scale,
    }
}

pub(super) fn to_outer(place: &Transform, point: Vec2) -> Vec2 {
    place.position + turned(place.scale * point, place.rotation)
}

pub(super) fn to_inner(place: &Transform, point: Vec2) -> Vec2 {
    turned(point - place.position, -place.rotation) / place.scale
}

/// It is -1 in a mirror.
fn handedness(place: &Transform) -> f32 {
    (place.scale.x * place.scale.y).signum()
}

/// It uses rapier's sine, which `enhanced-determinism` makes the same everywhere.
fn turned(point: Vec2, angle: f32) -> Vec2 {
    if angle == 0.0 { point } else { from_vector(Rotation::new(angle) * vector(point)) }
}
