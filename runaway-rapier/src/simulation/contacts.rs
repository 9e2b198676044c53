//! Lists the solids that rapier keeps apart, for `Collisions` to send the events of.

use rapier2d::prelude as rapier;
use runaway::prelude::*;

use super::Simulation;
use super::engine::from_vector;

impl Simulation {
    /// Each is an entity, and what that would be told. A tile map has one for each tile that is touched.
    pub(super) fn contacts(&self) -> Vec<(Entity, ContactStarted)> {
        self.engine.0.narrow_phase.contact_pairs().filter_map(|pair| self.contact(pair)).collect()
    }

    fn contact(&self, pair: &rapier::ContactPair) -> Option<(Entity, ContactStarted)> {
        let mut manifolds = pair.solver_manifolds().iter().map(|manifold| &manifold.data);
        let touch = manifolds.find(|touch| !touch.solver_contacts.is_empty())?;
        let points = touch.solver_contacts.iter().map(|contact| {
            from_vector(touch.solver_contact_world_points(contact, &self.engine.0.bodies).0)
        });
        let middle = points.sum::<Vec2>() / touch.solver_contacts.len() as f32;
        let [first, second] = [pair.collider1, pair.collider2].map(|handle| self.owners.of(handle));
        let mut contact = ContactStarted::new(first.entity, middle, from_vector(touch.normal));
        contact.cell = first.cell.or(second.cell);
        Some((second.entity, contact))
    }
}
