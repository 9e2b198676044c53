//! Works out which parts of a tile map the dynamic bodies can touch in one tick.
//!
//! The areas may be too large. They depend on rapier's world alone, and not on the order of its bodies.

use std::collections::BTreeSet;
use std::f32::consts::FRAC_PI_4;

use rapier2d::prelude::{self as rapier, Aabb, Vector};
use runaway::maps::TileMap;
use runaway::prelude::*;

use super::Tick;
use super::engine::{Engine, from_vector, pose};

/// An area grows in steps of this many cells, so that it seldom changes, and bodies in a heap share one.
const STEP: f32 = 2.0;

/// Where one collider of a dynamic body can get to.
pub(super) struct Reach {
    in_world: Aabb,
    stopped_by: u32,
}

impl Reach {
    pub fn of_all(Engine(world): &Engine, tick: &Tick) -> Vec<Reach> {
        let (dt, meter) = (tick.dt, tick.settings.meter);
        let fastest = world.integration_parameters.max_linear_velocity();
        let mut reaches = Vec::new();
        for (_, body) in world.bodies.iter().filter(|(_, body)| body.is_dynamic()) {
            let pull = world.gravity * body.gravity_scale()
                + body.user_force() * body.mass_properties().effective_inv_mass;
            let way = (body.linvel().length() + pull.length() * dt).min(fastest) * dt;
            let turn = (body.angvel().abs() * dt).min(FRAC_PI_4);
            for collider in body.colliders().iter().map(|&handle| &world.colliders[handle]) {
                // The collider's own position does not yet show a teleport.
                let Some(on_body) = collider.position_wrt_parent() else { continue };
                let bounds = collider.shape().compute_aabb(&(body.position() * on_body));
                let arm = bounds.center().distance(body.center_of_mass())
                    + bounds.half_extents().length();
                // What it strikes can fly off twice as fast, and the meter is for other surprises.
                let margin = Vector::splat(2.0 * (way + turn * arm) + meter);
                reaches.push(Reach {
                    in_world: Aabb::new(bounds.mins - margin, bounds.maxs + margin),
                    stopped_by: collider.collision_groups().filter.bits(),
                });
            }
        }
        reaches
    }
}

/// They are in the coordinates of the map, which is at `place` on `body`.
pub(super) fn areas(
    reaches: &[Reach],
    map: &TileMap,
    body: &rapier::RigidBody,
    place: &Transform,
    dt: f32,
) -> Vec<Rect> {
    if place.scale.x == 0.0 || place.scale.y == 0.0 {
        return Vec::new();
    }
    let next = match body.body_type() {
        rapier::RigidBodyType::KinematicVelocityBased => body.predict_position_using_velocity(dt),
        _ => *body.next_position(),
    };
    let to_map = [*body.position(), next].map(|body| (body * pose(place)).inverse());
    let step = map.cell_size * STEP;
    let mut in_steps = BTreeSet::new();
    for reach in reaches.iter().filter(|reach| reach.stopped_by & map.groups != 0) {
        let [now, then] = to_map.map(|to_map| reach.in_world.transform_by(&to_map));
        let [a, b] = [now.mins.min(then.mins), now.maxs.max(then.maxs)]
            .map(|corner| from_vector(corner) / place.scale / step);
        in_steps.insert([a.min(b).floor(), a.max(b).ceil()].map(|it| it.as_ivec2().to_array()));
    }
    let corner = |steps: [i32; 2]| IVec2::from(steps).as_vec2() * step;
    in_steps.into_iter().map(|[min, max]| Rect::from_corners(corner(min), corner(max))).collect()
}
