//! Lets bodies through one-way platforms, unless they come down on them from above.

use std::collections::HashMap;

use rapier2d::prelude::{
    Collider, ColliderHandle, ModifiableManifold, PhysicsWorld, SolverContact, Vector,
};

use super::{Hooks, Role, Side};

/// The `user_data` of a manifold whose body has landed.
const HAS_LANDED: u32 = 1;

/// Slopes of up to 75° can be one-way, as for a `Body`.
const LEAST_UPWARDS: f32 = 0.25;

/// It is `None` for any other collider than a one-way platform.
pub(super) fn up_of(collider: &Collider) -> Option<Vector> {
    let up = collider.rotation() * Vector::NEG_Y;
    let is = |role: Role| role.is_of(collider);
    is(Role::OneWay).then_some(up).or(is(Role::MirroredOneWay).then_some(-up))
}

fn depth(points: &[SolverContact]) -> f32 {
    points.iter().map(|point| -point.dist).fold(0.0, f32::max)
}

/// How deep each collider was in the platforms that it had landed on, in the last tick.
pub(in crate::simulation) struct Landings(HashMap<ColliderHandle, f32>);

impl Landings {
    pub fn of(world: &PhysicsWorld) -> Landings {
        let mut depths = HashMap::new();
        for pair in world.narrow_phase.contact_pairs() {
            for landing in
                pair.solver_manifolds().iter().filter(|it| it.data.user_data == HAS_LANDED)
            {
                for collider in [pair.collider1, pair.collider2] {
                    let deepest = depths.entry(collider).or_insert(0.0);
                    *deepest = depth(&landing.data.solver_contacts).max(*deepest);
                }
            }
        }
        Landings(depths)
    }
}

impl Hooks<'_> {
    /// Such a pair is dropped altogether, or the sweep of a fast body would stop it under the platform.
    pub(super) fn rises_through(&self, side: &Side) -> bool {
        up_of(side.own).is_some_and(|up| side.velocity.dot(up) > 2.0 * self.meter)
    }

    pub(super) fn land_from_above(&self, side: &Side, contact: &mut ModifiableManifold) {
        let Some(up) = up_of(side.own) else { return };
        let is_on_top = (*contact.normal * side.sign).dot(up) > LEAST_UPWARDS;
        let depth = depth(contact.solver_contacts);
        // It may have slid here from the next platform before that had pushed it out.
        let sunk = self.landings.0.get(&side.other_handle).copied().unwrap_or(0.0);
        // What is deeper than it can have sunk in one tick has come from below.
        let deepest = sunk + (-side.velocity.dot(up)).max(0.0) * self.dt + self.meter / 16.0;
        if !(is_on_top && (*contact.user_data == HAS_LANDED || depth <= deepest)) {
            contact.solver_contacts.clear();
        }
        *contact.user_data = if contact.solver_contacts.is_empty() { 0 } else { HAS_LANDED };
    }
}
