//! Changes rapier's contacts for one-way platforms, the seams between tiles, and characters.
//!
//! A collider's role is in its `user_data`, and a tile's neighbors are in its map.

mod inner_sides;
mod one_way;
mod seams;
mod walkers;

use std::collections::BTreeMap;

use rapier2d::prelude::{self as rapier, ActiveHooks, SolverFlags, Vector};
use runaway::prelude::Entity;
use serde::{Deserialize, Serialize};

pub(super) use self::one_way::Landings;
use super::owners::Owners;
use super::tiles::KnownMap;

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
    fn is_of(self, collider: &rapier::Collider) -> bool {
        collider.user_data == self as u128
    }

    pub fn give_to(self, collider: rapier::ColliderBuilder, meter: f32) -> rapier::ColliderBuilder {
        let collider = collider.user_data(self as u128);
        let modify = ActiveHooks::MODIFY_SOLVER_CONTACTS;
        match self {
            Role::Plain => collider,
            Role::Ground | Role::OneWay | Role::MirroredOneWay => {
                collider.active_hooks(modify | ActiveHooks::FILTER_CONTACT_PAIRS)
            }
            Role::Walker => collider.active_hooks(modify).contact_skin(walkers::REACH * meter),
        }
    }
}

pub(super) struct Hooks<'a> {
    pub dt: f32,
    pub meter: f32,
    /// The direction of gravity, or zero.
    pub down: Vector,
    pub landings: Landings,
    pub owners: &'a Owners,
    pub maps: &'a BTreeMap<Entity, KnownMap>,
}

/// A pair of colliders, as one of them sees it.
struct Side<'a> {
    handle: rapier::ColliderHandle,
    other_handle: rapier::ColliderHandle,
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
            Side {
                handle: pair[0],
                other_handle: pair[1],
                own: first,
                other: second,
                velocity,
                sign: 1.0,
            },
            Side {
                handle: pair[1],
                other_handle: pair[0],
                own: second,
                other: first,
                velocity: -velocity,
                sign: -1.0,
            },
        ]
    }

    fn is(&self, role: Role) -> bool {
        role.is_of(self.own)
    }
}

impl rapier::PhysicsHooks for Hooks<'_> {
    fn filter_contact_pair(&self, pair: &rapier::PairFilterContext) -> Option<SolverFlags> {
        let sides = Side::both([pair.collider1, pair.collider2], pair.colliders, pair.bodies);
        let passes = |side: &Side| self.rises_through(side) || self.is_about_to_graze(side);
        (!sides.iter().any(passes)).then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, pair: &mut rapier::ContactModificationContext) {
        let sides = Side::both([pair.collider1, pair.collider2], pair.colliders, pair.bodies);
        let colliders = pair.colliders;
        let Some(contact) = pair.rigid_mut() else { return };
        for side in &sides {
            if side.is(Role::Walker) {
                self.keep_off_walker(side, contact);
            } else if !side.is(Role::Plain) {
                self.skip_seam(side, contact);
                self.skip_inner_side(side, colliders, contact);
                self.land_from_above(side, contact);
            }
        }
    }
}
