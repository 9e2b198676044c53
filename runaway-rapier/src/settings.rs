//! What all the rigid bodies of a world have in common.

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

/// A resource with the gravity and the precision of a world's rigid bodies. Without one, the defaults apply.
///
/// ```
/// # use runaway::prelude::*;
/// # use runaway_rapier::RigidSettings;
/// # let mut world = World::new();
/// // A game that is seen from above.
/// world.insert_resource(RigidSettings::default().gravity(Vec2::ZERO));
/// ```
#[derive(Resource, Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias = "Gravity", alias = "RapierConfiguration")]
pub struct RigidSettings {
    /// How much a body speeds up each second; 900 downwards by default.
    pub gravity: Vec2,
    /// The size of a typical body; 32 by default. A square of this side has a mass of 1, and the
    /// simulation's tolerances are fractions of it.
    #[doc(alias = "length_unit", alias = "pixels_per_meter")]
    pub meter: f32,
    /// Into how many parts the solver cuts a tick, from 1 to 256; 4 by default. More make tall stacks and
    /// long chains stiffer.
    #[doc(alias = "iterations")]
    pub substeps: u32,
}

impl Default for RigidSettings {
    fn default() -> RigidSettings {
        RigidSettings { gravity: vec2(0.0, 900.0), meter: 32.0, substeps: 4 }
    }
}

impl RigidSettings {
    /// Sets [`gravity`](Self::gravity).
    #[must_use]
    pub fn gravity(self, gravity: Vec2) -> RigidSettings {
        RigidSettings { gravity, ..self }
    }

    /// Sets [`meter`](Self::meter).
    #[must_use]
    pub fn meter(self, meter: f32) -> RigidSettings {
        RigidSettings { meter, ..self }
    }

    /// Sets [`substeps`](Self::substeps).
    #[must_use]
    pub fn substeps(self, substeps: u32) -> RigidSettings {
        RigidSettings { substeps, ..self }
    }
}
