//! Keeps a body that slides over tiles from catching on the side of the next one.
//!
//! A body sinks a little into its floor, so it meets that side along a sliver. Such a contact is dropped.

use rapier2d::prelude::{self as rapier, ModifiableManifold, Vector};

use super::{Hooks, Side};

/// The widest sliver, in meters.
const SLIVER: f32 = 1.0 / 32.0;

impl Hooks {
    pub(super) fn skip_seam(&self, side: &Side, contact: &mut ModifiableManifold) {
        let along = contact.normal.perp();
        let body_part =
            if side.sign > 0.0 { contact.manifold.subshape2 } else { contact.manifold.subshape1 };
        let (Some(ground), Some(body)) =
            (span(side.own, None, along), span(side.other, Some(body_part), along))
        else {
            return;
        };
        let shared = (ground.1 - body.0).min(body.1 - ground.0);
        if shared < (SLIVER * self.meter).min((body.1 - body.0) / 8.0) {
            contact.solver_contacts.clear();
        }
    }
}

/// The least and the most that a convex collider, or one part of a concave one, reaches in a direction.
fn span(collider: &rapier::Collider, part: Option<u32>, direction: Vector) -> Option<(f32, f32)> {
    let (pose, shape) = match collider.shape().as_compound() {
        Some(compound) => {
            let (pose, shape) = compound.shapes().get(part? as usize)?;
            (collider.position() * pose, shape.as_support_map()?)
        }
        None => (*collider.position(), collider.shape().as_support_map()?),
    };
    let reach = |way: Vector| shape.support_point(&pose, way).dot(direction);
    Some((reach(-direction), reach(direction)))
}
