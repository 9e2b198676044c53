//! Where an emitter is in the world, and where it was during the frame.

use std::f32::consts::TAU;

use runaway::prelude::*;

use super::maths::{direction_of_radians, wrapped};
use crate::features::smooth::Smooth;
use crate::space::Transform;

/// Where the entity will be drawn in this frame, which `Placements` does not know yet.
pub(super) fn place_of(entity: Entity, world: &World) -> Transform {
    let drawn = |entity: Entity| {
        let own = world.get::<Transform>(entity)?;
        Some(world.get::<Smooth>(entity).map_or(*own, |smooth| smooth.blended_in(world, own)))
    };
    let outers = world.hierarchy().ancestors(entity).filter_map(drawn);
    outers.fold(drawn(entity).unwrap_or_default(), |inner, outer| Transform {
        position: outer.position + carried(&outer, inner.position),
        rotation: outer.rotation + inner.rotation * outer.scale.element_product().signum(),
        scale: outer.scale * inner.scale,
    })
}

/// A vector of the entity, as the world sees it.
pub(super) fn carried(place: &Transform, vector: Vec2) -> Vec2 {
    direction_of_radians(place.rotation).rotate(vector * place.scale)
}

/// An emitter's way through one stretch of its time.
#[derive(Clone, Copy)]
pub(super) struct Path {
    pub from: Transform,
    pub to: Transform,
    pub start: f64,
    pub end: f64,
}

impl Path {
    pub fn at(&self, time: f64) -> Transform {
        let Path { from, to, start, end } = *self;
        if from == to || end <= start {
            return to;
        }
        let remaining = ((end - time) / (end - start)) as f32;
        let shortest_turn = wrapped((to.rotation - from.rotation) / TAU) * TAU;
        Transform {
            position: to.position - (to.position - from.position) * remaining,
            rotation: to.rotation - shortest_turn * remaining,
            // Turning to face the other way is a jump, and must not squeeze it through zero.
            scale: to.scale,
        }
    }
}
