//! Tells rapier of joints.

use std::collections::BTreeSet;
use std::f32::consts::PI;

use rapier2d::prelude::{self as rapier, GenericJoint, JointAxesMask, JointAxis};
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use super::engine::vector;
use super::places::{Place, Places, to_inner, to_outer};
use super::{Simulation, Tick, checks, in_spawn_order};
use crate::joint::{Joint, JointKind, Motor};

/// It is so high that a motor reaches its speed at once, as far as its strength allows.
const MOTOR_GAIN: f32 = 1e6;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct KnownJoint {
    handle: rapier::ImpulseJointHandle,
    bodies: [rapier::RigidBodyHandle; 2],
    /// As it was given to rapier, which writes to its own copy.
    given: GenericJoint,
}

/// The entities that hold an end of a joint, and belong to no rigid body.
pub(super) fn anchors(world: &World, places: &mut Places) -> BTreeSet<Entity> {
    let joints = world.view::<&Joint>();
    let ends = joints.iter().flat_map(|joint| [joint.first, joint.second]);
    ends.filter(|&end| places.of(end, world).body.is_none()).collect()
}

impl Simulation {
    pub(super) fn update_joints(&mut self, tick: &mut Tick) {
        let mut entities: Vec<Entity> = self.joints.keys().copied().collect();
        entities.extend(tick.world.view::<Entity>().with::<Joint>());
        for entity in in_spawn_order(entities, tick.world) {
            let wanted = self.wanted_joint(entity, tick);
            let joints = &mut self.engine.0.impulse_joints;
            if let (Some(known), Some((bodies, given))) = (self.joints.get_mut(&entity), wanted)
                && known.bodies == bodies
            {
                if std::mem::replace(&mut known.given, given) != given
                    && let Some(joint) = joints.get_mut(known.handle, true)
                {
                    joint.data = given;
                }
                continue;
            }
            if let Some(gone) = self.joints.remove(&entity) {
                joints.remove(gone.handle, true);
            }
            if let Some((bodies, given)) = wanted {
                let handle = joints.insert(bodies[0], bodies[1], given, true);
                self.joints.insert(entity, KnownJoint { handle, bodies, given });
            }
        }
    }

    fn wanted_joint(
        &self,
        entity: Entity,
        tick: &mut Tick,
    ) -> Option<([rapier::RigidBodyHandle; 2], GenericJoint)> {
        let world = &mut *tick.world;
        let mut joint = *world.get::<Joint>(entity).filter(|_| world.is_active(entity))?;
        let mut end = |end: Entity| {
            let mut place = tick.places.of(end, world);
            let known = self.bodies.get(&place.body.unwrap_or(end))?;
            if place.body.is_none() {
                place.in_world = known.seen;
                place.on_body.scale = known.seen.scale;
            }
            world.is_active(end).then_some((known.handle, place))
        };
        let ((first_body, first), (second_body, second)) = (end(joint.first)?, end(joint.second)?);
        if first_body == second_body {
            self.reporter.warning(
                "both ends of a `Joint` are on one body, so it does nothing; give each of its two \
                 entities a `RigidBody` of its own",
            );
            return None;
        }
        if !joint.is_loose() {
            let anchor = to_outer(&second.in_world, joint.anchor);
            joint.first_anchor.get_or_insert(to_inner(&first.in_world, anchor));
            joint.rest_angle.get_or_insert(second.in_world.rotation - first.in_world.rotation);
        }
        let Some(given) = build(&joint, &first, &second) else {
            self.reporter.error(
                "a `Joint` does nothing, because it has a number that is NaN or larger than 10⁹, a negative \
                 length, stiffness, damping or strength, a direction of zero, or limits that are the wrong \
                 way round",
            );
            return None;
        };
        *world.get_mut(entity)? = joint;
        Some(([first_body, second_body], given))
    }
}

/// It is `None` if one of the joint's numbers makes no sense.
fn build(joint: &Joint, first: &Place, second: &Place) -> Option<GenericJoint> {
    let amount = |number: f32| (0.0..=checks::LARGEST).contains(&number).then_some(number);
    let (mut built, free_axis, turn) = match joint.kind {
        JointKind::Fixed => (GenericJoint::new(JointAxesMask::LOCKED_FIXED_AXES), None, 0.0),
        JointKind::Hinge => {
            (GenericJoint::new(JointAxesMask::LOCKED_REVOLUTE_AXES), Some(JointAxis::AngX), 0.0)
        }
        JointKind::Slider(direction) => {
            let Vec2 { x, y } = (direction * first.on_body.scale).try_normalize()?;
            let turn = rapier::Rotation::from_cos_sin_unchecked(x, y).angle();
            (GenericJoint::new(JointAxesMask::LOCKED_PRISMATIC_AXES), Some(JointAxis::LinX), turn)
        }
        JointKind::Rope(length) => (rapier::RopeJoint::new(amount(length)?).into(), None, 0.0),
        JointKind::Spring { length, stiffness, damping } => {
            let spring =
                rapier::SpringJoint::new(amount(length)?, amount(stiffness)?, amount(damping)?);
            (spring.into(), None, 0.0)
        }
    };
    let frame = |place: &Place, anchor: Vec2, turn: f32| {
        let (point, angle) = (to_outer(&place.on_body, anchor), place.on_body.rotation + turn);
        checks::are_usable([point.x, point.y, angle])
            .then(|| rapier::Pose::new(vector(point), angle))
    };
    built.local_frame1 = frame(first, joint.first_anchor.unwrap_or_default(), turn)?;
    built.local_frame2 = frame(second, joint.anchor, turn - joint.rest_angle.unwrap_or_default())?;
    built.contacts_enabled = joint.collides.unwrap_or(joint.is_loose());

    if let (Some(axis), Some((least, most))) = (free_axis, joint.limits) {
        let widest = if axis == JointAxis::AngX { PI } else { checks::LARGEST };
        let limits = (least <= most).then_some([least, most])?;
        built.set_limits(axis, limits.map(|limit| limit.clamp(-widest, widest)));
    }
    if let (Some(axis), Some(Motor { speed, strength })) = (free_axis, joint.motor) {
        if !(checks::are_usable([speed]) && strength >= 0.0) {
            return None;
        }
        built.set_motor_velocity(axis, speed, MOTOR_GAIN);
        built.set_motor_max_force(axis, strength.min(f32::MAX));
    }
    Some(built)
}
