//! Copies what rapier has worked out into the components.
//!
//! A `Transform` is written only as far as its body has moved, so one at rest keeps its bits.

use runaway::prelude::*;

use super::Simulation;
use super::engine::from_vector;
use super::places::{Places, relative_to};
use crate::body::{BodyKind, Found, RigidBody};

impl Simulation {
    pub(super) fn write_results(&mut self, world: &mut World) {
        if !self.engine.0.quarantine().is_empty() {
            self.reporter.error(
                "a rigid body was stopped, because its motion was no longer finite; look for a huge force, \
                 or a huge difference between masses",
            );
        }
        let mut children = Vec::new();
        for (&entity, known) in &mut self.bodies {
            let ours = world.get_mut::<RigidBody>(entity);
            let Some(ours) = ours.filter(|ours| ours.kind != BodyKind::Fixed) else { continue };
            let theirs = &self.engine.0.bodies[known.handle];
            ours.velocity = from_vector(theirs.linvel());
            ours.angular_velocity = theirs.angvel();
            let mass = if theirs.is_dynamic() { theirs.mass() } else { ours.found.mass };
            ours.found = Found { mass, is_asleep: theirs.is_sleeping() };

            let before = std::mem::replace(&mut known.pose, *theirs.position());
            known.seen.position = from_vector(known.pose.translation);
            if known.pose.rotation != before.rotation {
                known.seen.rotation = known.pose.rotation.angle();
            }
            if world.parent(entity).is_some() {
                children.push(entity);
            } else if known.pose != before
                && let Some(transform) = world.get_mut::<Transform>(entity)
            {
                *transform = known.seen;
            }
        }
        if !children.is_empty() {
            self.write_children(&children, world);
        }
    }

    /// A body moves in the world, and its `Transform` is relative to a parent that may have moved too.
    fn write_children(&mut self, children: &[Entity], world: &mut World) {
        let mut places = Places::default();
        for &child in children {
            places.assume(child, self.bodies[&child].seen);
        }
        for &child in children {
            let parent = places.of_parent(child, world).unwrap_or_default();
            let Transform { position, rotation, .. } =
                relative_to(&parent.in_world, &self.bodies[&child].seen);
            // A parent with a scale of zero leaves no way to say where its child is.
            if let Some(transform) =
                world.get_mut::<Transform>(child).filter(|_| position.is_finite())
            {
                *transform = Transform { position, rotation, ..*transform };
            }
        }
        // The way back rounds, and the next tick must not take that for a move.
        let mut places = Places::default();
        for child in children {
            if let Some(known) = self.bodies.get_mut(child) {
                known.seen = places.of(*child, world).in_world;
            }
        }
    }
}
