//! Keeps a body that slides over tiles from catching on the side of the next one.
//!
//! A body sinks a little into its floor, so it meets that side along a sliver. Such a contact is dropped.

use rapier2d::parry::query;
use rapier2d::prelude::{self as rapier, ModifiableManifold, Vector};

use super::{Hooks, Role, Side};

/// The widest sliver, in meters.
const SLIVER: f32 = 1.0 / 32.0;

/// Rapier's sweep passes over what starts this close. It is in meters.
const TOUCHING: f32 = 1.0 / 160.0;

impl Hooks<'_> {
    pub(super) fn skip_seam(&self, side: &Side, contact: &mut ModifiableManifold) {
        let along = contact.normal.perp();
        let body_part =
            if side.sign > 0.0 { contact.manifold.subshape2 } else { contact.manifold.subshape1 };
        let (Some(ground), Some(body)) =
            (span(side.own, None, along), span(side.other, Some(body_part), along))
        else {
            return;
        };
        if shared(ground, body) < self.sliver_of(body) {
            contact.solver_contacts.clear();
        }
    }

    /// Whether a body is about to graze a solid that does not hold it yet. Such a pair is dropped altogether,
    /// or the sweep of a fast body would cut its motion short at each seam.
    pub(super) fn is_about_to_graze(&self, side: &Side) -> bool {
        let speed = side.velocity.length();
        if side.is(Role::Plain) || side.is(Role::Walker) || speed < 2.0 * self.meter {
            return false;
        }
        let across = side.velocity.perp() / speed;
        let (own, other) = (side.own, side.other);
        let (Some(ground), Some(body)) = (span(own, None, across), whole_span(other, across))
        else {
            return false;
        };
        shared(ground, body).abs() < self.sliver_of(body)
            && query::distance(own.position(), own.shape(), other.position(), other.shape())
                .is_ok_and(|gap| gap.distance > TOUCHING * self.meter)
    }

    fn sliver_of(&self, body: Span) -> f32 {
        (SLIVER * self.meter).min((body.1 - body.0) / 8.0)
    }
}

/// The least and the most that something reaches in a direction.
type Span = (f32, f32);

fn shared(a: Span, b: Span) -> f32 {
    (a.1 - b.0).min(b.1 - a.0)
}

fn whole_span(collider: &rapier::Collider, direction: Vector) -> Option<Span> {
    let parts = collider.shape().as_compound().map_or(1, |compound| compound.shapes().len());
    (0..parts as u32)
        .filter_map(|part| span(collider, Some(part), direction))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

/// That of a convex collider, or of one part of a concave one.
fn span(collider: &rapier::Collider, part: Option<u32>, direction: Vector) -> Option<Span> {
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
