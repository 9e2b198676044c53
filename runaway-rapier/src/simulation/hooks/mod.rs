//! Changes rapier's contacts for one-way platforms, the seams between tiles, and characters.
//!
//! A collider's role is in its `user_data`, so these rules need nothing but rapier's own world.

mod one_way;
mod seams;
mod walkers;

use rapier2d::prelude::{self as rapier, ActiveHooks, SolverFlags, Vector};
use serde::{Deserialize, Serialize};

/// What a collider's contacts need.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Role {
    /// A part of a dynamic body.
    Plain,
    /// A solid that may lie flush with others.
    Ground,
    OneWay,
    /// A one-way platform whose scale has turned it upside down.
    MirroredOneWay,
    /// The collider of a `Body`.
    Walker,
}

impl Role {
    pub fn give_to(self, collider: rapier::ColliderBuilder, meter: f32) -> rapier::ColliderBuilder {
        let collider = collider.user_data(self as u128);
        let modify = ActiveHooks::MODIFY_SOLVER_CONTACTS;
        match self {
            Role::Plain => collider,
            Role::Ground => collider.active_hooks(modify),
            Role::OneWay | Role::MirroredOneWay => {
                collider.active_hooks(modify | ActiveHooks::FILTER_CONTACT_PAIRS)
            }
            Role::Walker => collider.active_hooks(modify).contact_skin(walkers::REACH * meter),
        }
    }
}

pub(super) struct Hooks {
    pub dt: f32,
    pub meter: f32,
    /// The direction of gravity, or zero.
    pub down: Vector,
}

/// A pair of colliders, as one of them sees it.
struct Side<'a> {
    own: &'a rapier::Collider,
    other: &'a rapier::Collider,
    /// That of the other, less its own.
    velocity: Vector,
    /// By what the pair's normal is multiplied to point at the other.
    sign: f32,
}

impl<'a> Side<'a> {
    fn both(
        pair: [rapier::ColliderHandle; 2],
        colliders: &'a rapier::ColliderSet,
        bodies: &rapier::RigidBodySet,
    ) -> [Side<'a>; 2] {
        let [first, second] = pair.map(|handle| &colliders[handle]);
        let velocity = |collider: &rapier::Collider| {
            collider.parent().map_or(Vector::ZERO, |body| bodies[body].linvel())
        };
        let velocity = velocity(second) - velocity(first);
        [
            Side { own: first, other: second, velocity, sign: 1.0 },
            Side { own: second, other: first, velocity: -velocity, sign: -1.0 },
        ]
    }

    fn is(&self, role: Role) -> bool {
        self.own.user_data == role as u128
    }
}

impl rapier::PhysicsHooks for Hooks {
    fn filter_contact_pair(&self, pair: &rapier::PairFilterContext) -> Option<SolverFlags> {
        let sides = Side::both([pair.collider1, pair.collider2], pair.colliders, pair.bodies);
        (!sides.iter().any(|side| self.rises_through(side))).then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, pair: &mut rapier::ContactModificationContext) {
        let sides = Side::both([pair.collider1, pair.collider2], pair.colliders, pair.bodies);
        let Some(contact) = pair.rigid_mut() else { return };
        for side in &sides {
            if side.is(Role::Walker) {
                self.keep_off_walker(side, contact);
            } else if !side.is(Role::Plain) {
                self.skip_seam(side, contact);
                self.land_from_above(side, contact);
            }
        }
    }
}
