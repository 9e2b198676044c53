//! Keeps rigid bodies out of a solid `Body`, which would count as crushed if one sank into it.
//!
//! Its collider has a wide skin, so that rapier finds contacts a tick early. Here they get their true distances.

use rapier2d::prelude::ModifiableManifold;

use super::{Hooks, Side};

/// The skin, in meters.
pub(super) const REACH: f32 = 1.0;

/// How far away bodies are stopped, in meters.
const MARGIN: f32 = 1.0 / 32.0;

impl Hooks<'_> {
    pub(super) fn keep_off_walker(&self, side: &Side, contact: &mut ModifiableManifold) {
        let outwards = *contact.normal * side.sign;
        let margin = MARGIN * self.meter;
        let approach = (-side.velocity.dot(outwards)).max(0.0) * self.dt;
        let downwards = outwards.dot(self.down);
        contact.solver_contacts.retain(|point| {
            let gap = point.dist + side.own.contact_skin();
            // Only a load on its head is lifted to the margin. Otherwise it could shove any mass along.
            point.dist =
                if downwards < -0.5 { gap - margin } else { (gap - margin).max(gap.min(0.0)) };
            // What it stands on must be free to lift it.
            downwards < 0.5 && point.dist < approach + margin / 2.0
        });
    }
}
