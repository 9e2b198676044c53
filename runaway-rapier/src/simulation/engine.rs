//! Rapier's world as a value that can be cloned, and the way between its vectors and Runaway's.

use rapier2d::prelude as rapier;
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::settings::RigidSettings;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Engine(pub rapier::PhysicsWorld);

impl Clone for Engine {
    /// The pipelines only hold buffers, so new ones give the same results.
    fn clone(&self) -> Engine {
        let Engine(world) = self;
        Engine(rapier::PhysicsWorld {
            gravity: world.gravity,
            integration_parameters: world.integration_parameters,
            physics_pipeline: rapier::PhysicsPipeline::new(),
            collision_pipeline: rapier::CollisionPipeline::new(),
            islands: world.islands.clone(),
            broad_phase: world.broad_phase.clone(),
            narrow_phase: world.narrow_phase.clone(),
            bodies: world.bodies.clone(),
            colliders: world.colliders.clone(),
            impulse_joints: world.impulse_joints.clone(),
            multibody_joints: world.multibody_joints.clone(),
            soft_bodies: world.soft_bodies.clone(),
            ccd_solver: world.ccd_solver.clone(),
        })
    }
}

impl Engine {
    pub fn set_up(&mut self, settings: &RigidSettings, dt: f32) {
        let Engine(world) = self;
        if world.gravity != vector(settings.gravity) {
            world.gravity = vector(settings.gravity);
            world.wake_up_all(true);
        }
        world.integration_parameters.dt = dt;
        world.integration_parameters.length_unit = settings.meter;
        world.integration_parameters.num_solver_iterations = settings.substeps as usize;
    }

    pub fn step(&mut self, hooks: &dyn rapier::PhysicsHooks) {
        self.0.step_with_events(hooks, &());
    }
}

/// Rapier has another version of glam.
pub(super) fn vector(ours: Vec2) -> rapier::Vector {
    rapier::Vector::new(ours.x, ours.y)
}

pub(super) fn from_vector(theirs: rapier::Vector) -> Vec2 {
    vec2(theirs.x, theirs.y)
}

/// It leaves out the scale.
pub(super) fn pose(place: &Transform) -> rapier::Pose {
    rapier::Pose::new(vector(place.position), place.rotation)
}
