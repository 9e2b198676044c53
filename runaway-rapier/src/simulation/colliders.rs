//! Tells rapier of solid colliders. It knows no others, since `Collisions` finds what overlaps those.

use rapier2d::prelude::{self as rapier, CoefficientCombineRule, Group};
use runaway::ColliderForm;
use runaway::physics::Body;
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use super::engine::pose;
use super::hooks::Role;
use super::owners::Owner;
use super::places::{Place, to_outer};
use super::{Simulation, Tick, checks, shapes, tiles};
use crate::body::{BodyKind, RigidBody};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct KnownCollider {
    /// It is `None` if the form is empty or too large.
    pub handle: Option<rapier::ColliderHandle>,
    recipe: Recipe,
    /// That of its entity: on its body, or in the world if it has none.
    place: Transform,
}

/// All that rapier's collider is made from, besides its position and rotation.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Recipe {
    body: Option<rapier::RigidBodyHandle>,
    is_dynamic: bool,
    form: ColliderForm,
    offset: Vec2,
    scale: Vec2,
    role: Role,
    surface: Surface,
}

/// What a collider stops, and how.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Surface {
    pub groups: u32,
    pub stopped_by: u32,
    pub friction: f32,
    pub bounce: f32,
}

impl KnownCollider {
    /// Whether it is a still solid whose entity is now in another place.
    pub fn has_left(&self, now: &Transform) -> bool {
        self.recipe.body.is_none()
            && (self.place.position, self.place.rotation) != (now.position, now.rotation)
    }
}

/// The place in the world of a collider that belongs to no rigid body.
pub(super) fn own_place(collider: &Collider, place: &Place) -> Transform {
    if collider.transformed { place.in_world } else { place.in_world.position.into() }
}

impl Simulation {
    pub(super) fn update_collider(&mut self, entity: Entity, tick: &mut Tick) {
        let wanted = self.wanted_collider(entity, tick);
        if let (Some(known), Some((recipe, place))) = (self.colliders.get_mut(&entity), &wanted)
            && known.recipe == *recipe
        {
            let has_moved = std::mem::replace(&mut known.place, *place) != *place;
            if let (true, Some(handle), Some(body)) = (has_moved, known.handle, recipe.body) {
                self.engine.0.colliders[handle].set_position_wrt_parent(recipe.pose_at(place));
                self.engine.0.wake_up(body, true);
            }
            return;
        }

        if let Some(handle) = self.colliders.remove(&entity).and_then(|gone| gone.handle) {
            self.engine.0.remove_collider(handle);
        }
        let Some((recipe, place)) = wanted else { return };
        let handle = recipe.build(&place, tick.settings.meter).map(|collider| {
            let handle = self.engine.0.insert_collider(collider, recipe.body);
            self.owners.note(handle, Owner { entity, cell: None });
            handle
        });
        if handle.is_none() {
            self.reporter.warning(
                "a solid `Collider` is empty or larger than 10⁹, so rigid bodies pass through it; check \
                 its size, its points and its scale",
            );
        }
        self.colliders.insert(entity, KnownCollider { handle, recipe, place });
    }

    fn wanted_collider(&self, entity: Entity, tick: &mut Tick) -> Option<(Recipe, Transform)> {
        let world = &mut *tick.world;
        let collider = *world.get::<Collider>(entity).filter(|_| world.is_active(entity))?;
        let place = tick.places.of(entity, world);
        // Rays and contacts must find the shape that rapier has.
        if place.body.is_some() && !collider.transformed {
            world.get_mut::<Collider>(entity)?.transformed = true;
        }
        if !collider.is_solid() || tiles::solid_map(world, entity).is_some() {
            return None;
        }

        let (body, at) = match (place.body, self.bodies.get(&entity)) {
            (Some(body), _) => (Some(self.bodies.get(&body)?.handle), place.on_body),
            (None, Some(own)) => (Some(own.handle), Transform::IDENTITY.scaled(own.seen.scale)),
            (None, None) => (None, own_place(&collider, &place)),
        };
        if !checks::is_usable(&at) || !checks::are_usable((collider.offset * at.scale).to_array()) {
            checks::report_place(&self.reporter);
            return None;
        }
        let plain = RigidBody::fixed();
        let ours = place.body.and_then(|body| world.get::<RigidBody>(body)).unwrap_or(&plain);
        let is_dynamic = ours.kind == BodyKind::Dynamic;
        let role = match collider.one_way {
            true if at.scale.y < 0.0 => Role::MirroredOneWay,
            true => Role::OneWay,
            false if is_dynamic => Role::Plain,
            false if world.has::<Body>(entity) => Role::Walker,
            false => Role::Ground,
        };
        let recipe = Recipe {
            body,
            is_dynamic,
            form: collider.form,
            offset: collider.offset,
            scale: at.scale,
            role,
            surface: Surface {
                groups: collider.groups,
                // Rapier asks both sides, and a wall has no say in what it stops.
                stopped_by: if is_dynamic { collider.stopping_groups() } else { u32::MAX },
                friction: ours.friction,
                bounce: ours.bounce,
            },
        };
        Some((recipe, at))
    }
}

impl Recipe {
    fn pose_at(&self, place: &Transform) -> rapier::Pose {
        pose(&Transform { position: to_outer(place, self.offset), ..*place })
    }

    fn build(&self, place: &Transform, meter: f32) -> Option<rapier::ColliderBuilder> {
        let shape = shapes::of(self.form, self.scale, shapes::line_radius(self.is_dynamic, meter))?;
        Some(self.role.give_to(self.surface.on(shape).position(self.pose_at(place)), meter))
    }
}

impl Surface {
    pub fn on(&self, shape: rapier::SharedShape) -> rapier::ColliderBuilder {
        let groups = rapier::InteractionGroups::new(
            Group::from_bits_retain(self.groups),
            Group::from_bits_retain(self.stopped_by),
            rapier::InteractionTestMode::And,
        );
        rapier::ColliderBuilder::new(shape)
            .collision_groups(groups)
            .friction(self.friction)
            .friction_combine_rule(CoefficientCombineRule::GeometricMean)
            .restitution(self.bounce)
            .restitution_combine_rule(CoefficientCombineRule::Max)
    }
}
