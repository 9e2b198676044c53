//! Lets bodies through one-way platforms, unless they come down on them from above.

use rapier2d::prelude::{ModifiableManifold, Vector};

use super::{Hooks, Role, Side};

/// The `user_data` of a manifold whose body has landed.
const HAS_LANDED: u32 = 1;

/// Slopes of up to 75° can be one-way, as for a `Body`.
const LEAST_UPWARDS: f32 = 0.25;

/// It is `None` for any other collider than a one-way platform.
fn up(side: &Side) -> Option<Vector> {
    let up = side.own.rotation() * Vector::NEG_Y;
    side.is(Role::OneWay).then_some(up).or(side.is(Role::MirroredOneWay).then_some(-up))
}

impl Hooks {
    /// Such a pair is dropped altogether, or the sweep of a fast body would stop it under the platform.
    pub(super) fn rises_through(&self, side: &Side) -> bool {
        up(side).is_some_and(|up| side.velocity.dot(up) > 2.0 * self.meter)
    }

    pub(super) fn land_from_above(&self, side: &Side, contact: &mut ModifiableManifold) {
        let Some(up) = up(side) else { return };
        let is_on_top = (*contact.normal * side.sign).dot(up) > LEAST_UPWARDS;
        let depth = contact.solver_contacts.iter().map(|point| -point.dist).fold(0.0, f32::max);
        // What is deeper than it can have sunk in one tick has come from below.
        let deepest = (-side.velocity.dot(up)).max(0.0) * self.dt + self.meter / 16.0;
        if !(is_on_top && (*contact.user_data == HAS_LANDED || depth <= deepest)) {
            contact.solver_contacts.clear();
        }
        *contact.user_data = if contact.solver_contacts.is_empty() { 0 } else { HAS_LANDED };
    }
}
