//! Tells rapier of bodies: where they are, how they are set, what they weigh and what pushes them.
//!
//! Besides rigid bodies, rapier has one for each solid that has moved, each solid tile map and each anchor of a joint.

use rapier2d::prelude::{self as rapier, RigidBodyType};
use runaway::physics::Body;
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use super::engine::{from_vector, pose, vector};
use super::{Simulation, Tick, checks, colliders, tiles};
use crate::body::{BodyKind, Push, RigidBody};

/// A solid that moves by more meters a second has jumped, and flings nothing.
const FASTEST_FOLLOWING: f32 = 100.0;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct KnownBody {
    pub handle: rapier::RigidBodyHandle,
    /// Its place in the world, as its components last gave it. Any other is the game's doing.
    pub seen: Transform,
    /// Where rapier had it when `seen` was right.
    pub pose: rapier::Pose,
    weighed: Option<Weighing>,
}

/// All that a body's mass depends on.
#[derive(Clone, Serialize, Deserialize)]
struct Weighing {
    mass: Option<f32>,
    density: f32,
    colliders: Vec<rapier::ColliderHandle>,
}

impl Simulation {
    pub(super) fn update_body(&mut self, entity: Entity, tick: &mut Tick) {
        let Some(place) = self.place_if_body(entity, tick) else {
            if let Some(gone) = self.bodies.remove(&entity) {
                self.engine.0.remove_body(gone.handle);
            }
            return;
        };
        let bodies = &mut self.engine.0.bodies;
        let known = self.bodies.entry(entity).or_insert_with(|| {
            let handle = bodies.insert(rapier::RigidBodyBuilder::fixed().pose(pose(&place)));
            KnownBody { handle, seen: place, pose: pose(&place), weighed: None }
        });
        let seen = std::mem::replace(&mut known.seen, place);
        let has_moved = (seen.position, seen.rotation) != (place.position, place.rotation);
        let mut body = Lent { bodies, handle: known.handle };

        match tick.world.get::<RigidBody>(entity).filter(|ours| ours.kind != BodyKind::Fixed) {
            Some(ours) => {
                body.set_like(ours);
                if has_moved {
                    known.pose = pose(&place);
                    body.write().set_position(known.pose, true);
                }
            }
            None => {
                // A walker only jumps, since with a velocity it would shove any mass along.
                let longest_move = match tick.world.has::<Body>(entity) {
                    true => 0.0,
                    false => FASTEST_FOLLOWING * tick.settings.meter * tick.dt,
                };
                body.follow(has_moved.then(|| pose(&place)), longest_move);
            }
        }
    }

    /// Where the entity's body is, if it needs one.
    fn place_if_body(&self, entity: Entity, tick: &mut Tick) -> Option<Transform> {
        if !tick.world.is_active(entity) {
            return None;
        }
        let place = tick.places.of(entity, tick.world);
        let in_world = match place.body {
            Some(body) => (body == entity).then_some(place.in_world)?,
            None if tiles::solid_map(tick.world, entity).is_some() => place.in_world,
            None => {
                let solid = tick.world.get::<Collider>(entity).filter(|it| it.is_solid());
                let in_world = solid.map_or(place.in_world, |it| colliders::own_place(it, &place));
                let has_moved = self.bodies.contains_key(&entity)
                    || self.colliders.get(&entity).is_some_and(|it| it.has_left(&in_world));
                let follows = has_moved || tick.world.has::<Body>(entity);
                (solid.is_some() && follows || tick.anchors.contains(&entity))
                    .then_some(in_world)?
            }
        };
        if !checks::is_usable(&in_world) {
            checks::report_place(&self.reporter);
            return None;
        }
        Some(in_world)
    }

    /// It needs the colliders, since the effect of a push depends on the mass.
    pub(super) fn weigh_and_push(&mut self, tick: &mut Tick) {
        let rapier::PhysicsWorld { bodies, colliders, .. } = &mut self.engine.0;
        for (&entity, known) in &mut self.bodies {
            let Some(ours) = tick.world.get_mut::<RigidBody>(entity) else { continue };
            let (force, impulse) =
                (std::mem::take(&mut ours.force), std::mem::take(&mut ours.impulse));
            if ours.kind != BodyKind::Dynamic {
                continue;
            }
            let mut body = Lent { bodies, handle: known.handle };
            let meter = tick.settings.meter;
            let (mass, density) = (ours.mass, ours.density / (meter * meter));
            let is_right = |last: &Weighing| {
                (last.mass, last.density, &*last.colliders)
                    == (mass, density, body.read().colliders())
            };
            if !known.weighed.as_ref().is_some_and(is_right) {
                let weighing =
                    Weighing { mass, density, colliders: body.read().colliders().to_vec() };
                if weighing.colliders.is_empty() && mass.is_none() {
                    self.reporter.warning(
                        "a dynamic `RigidBody` has no solid `Collider`, so nothing stops it; add \
                         `.solid()` to its collider, or give the body a `.mass(..)` if that is meant",
                    );
                }
                weighing.apply(body.write(), colliders, meter);
                known.weighed = Some(weighing);
            }
            body.push(force, impulse);
        }
    }
}

impl Weighing {
    fn apply(&self, body: &mut rapier::RigidBody, colliders: &mut rapier::ColliderSet, meter: f32) {
        let area: f32 = self.colliders.iter().map(|&handle| colliders[handle].volume()).sum();
        let has_area = area > 1e-6 * meter * meter;
        let (density, extra_mass) = match (has_area, self.mass) {
            (true, Some(mass)) => (mass / area, 0.0),
            (true, None) => (self.density, 0.0),
            (false, mass) => (0.0, mass.unwrap_or(self.density * meter * meter)),
        };
        for &handle in &self.colliders {
            colliders[handle].set_density(density);
        }
        // With no area, it turns like a square meter.
        let inertia = extra_mass * meter * meter / 6.0;
        let extra = rapier::MassProperties::new(rapier::Vector::ZERO, extra_mass, inertia);
        body.set_additional_mass_properties(extra, true);
        body.recompute_mass_properties_from_colliders(colliders);
        body.wake_up(true);
    }
}

/// One of rapier's bodies. Borrowing it mutably makes work for rapier, so that is done only for a change.
struct Lent<'a> {
    bodies: &'a mut rapier::RigidBodySet,
    handle: rapier::RigidBodyHandle,
}

impl Lent<'_> {
    fn read(&self) -> &rapier::RigidBody {
        &self.bodies[self.handle]
    }

    fn write(&mut self) -> &mut rapier::RigidBody {
        &mut self.bodies[self.handle]
    }

    fn set_like(&mut self, ours: &RigidBody) {
        let kind = match ours.kind {
            BodyKind::Dynamic => RigidBodyType::Dynamic,
            _ => RigidBodyType::KinematicVelocityBased,
        };
        let theirs = self.read();
        let is_same = theirs.body_type() == kind
            && theirs.is_enabled()
            && theirs.linvel() == vector(ours.velocity)
            && theirs.angvel() == ours.angular_velocity
            && theirs.linear_damping() == ours.drag
            && theirs.angular_damping() == ours.angular_drag
            && theirs.gravity_scale() == ours.gravity_scale
            && theirs.is_rotation_locked() == ours.upright
            && theirs.is_ccd_enabled() == ours.bullet
            && (theirs.activation().normalized_linear_threshold < 0.0) == ours.never_sleeps;
        if is_same {
            return;
        }
        let theirs = self.write();
        theirs.set_enabled(true);
        theirs.set_body_type(kind, true);
        theirs.set_linvel(vector(ours.velocity), true);
        theirs.set_angvel(ours.angular_velocity, true);
        theirs.set_linear_damping(ours.drag);
        theirs.set_angular_damping(ours.angular_drag);
        theirs.set_gravity_scale(ours.gravity_scale, true);
        theirs.lock_rotations(ours.upright, true);
        theirs.enable_ccd(ours.bullet);
        let wanted = match ours.never_sleeps {
            true => rapier::RigidBodyActivation::cannot_sleep(),
            false => rapier::RigidBodyActivation::active(),
        };
        theirs.activation_mut().normalized_linear_threshold = wanted.normalized_linear_threshold;
        theirs.activation_mut().angular_threshold = wanted.angular_threshold;
        theirs.wake_up(true);
    }

    /// A body that has never moved stays fixed, since only fixed ones stop fast bodies that are no bullets.
    fn follow(&mut self, target: Option<rapier::Pose>, longest_move: f32) {
        let follows = self.read().body_type() == RigidBodyType::KinematicPositionBased;
        let Some(target) = target else {
            if !follows && !self.read().is_fixed() {
                self.write().set_body_type(RigidBodyType::Fixed, true);
            }
            return;
        };
        let body = self.write();
        body.set_body_type(RigidBodyType::KinematicPositionBased, true);
        if body.translation().distance(target.translation) > longest_move {
            body.set_position(target, true);
        } else {
            body.set_next_kinematic_position(target);
        }
    }

    fn push(&mut self, force: Push, impulse: Push) {
        let was_forced =
            self.read().user_force() != rapier::Vector::ZERO || self.read().user_torque() != 0.0;
        if was_forced || force != Push::default() || impulse != Push::default() {
            let body = self.write();
            let center = from_vector(body.center_of_mass());
            body.reset_forces(false);
            body.reset_torques(false);
            body.add_force(vector(force.linear), true);
            body.add_torque(force.angular_about(center), true);
            body.apply_impulse(vector(impulse.linear), true);
            body.apply_torque_impulse(impulse.angular_about(center), true);
        }
    }
}
