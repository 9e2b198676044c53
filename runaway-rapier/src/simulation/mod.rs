//! Keeps a rapier world in step with the components, and runs it.
//!
//! The components are the truth: each tick compares them with what rapier was last told, and changes only what
//! differs, in spawn order. So no hook is needed, and a simulation that is lost is simply made again.

mod bodies;
mod checks;
mod colliders;
mod contacts;
mod engine;
mod hooks;
mod joints;
mod owners;
mod places;
mod reach;
mod results;
mod saved;
mod shapes;
mod tiles;
mod watch;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use runaway::Reporter;
use runaway::maps::TileMap;
use runaway::physics::Body;
use runaway::prelude::*;

use self::bodies::KnownBody;
use self::colliders::KnownCollider;
use self::engine::{Engine, vector};
use self::hooks::{Hooks, Landings};
use self::joints::KnownJoint;
use self::owners::Owners;
use self::places::Places;
use self::tiles::KnownMap;
use self::watch::Watch;
use crate::body::RigidBody;
use crate::settings::RigidSettings;

/// Moves each [`RigidBody`], and then does all that `collide` does. Put it in a fixed-step list, after the
/// functions that set velocities and apply forces.
///
/// See [the crate's page](crate) for an example.
#[update]
pub fn move_rigid_bodies(world: &mut World, dt: f32) {
    if world.get_resource::<Simulation>().is_none() {
        world.insert_resource(Simulation::default());
        world.reset_on_resume::<Simulation>();
    }
    let contacts = world.with_resource(|world, simulation: &mut Simulation| {
        simulation.run(world, dt);
        simulation.contacts()
    });
    Collisions::collide_with(world, contacts);
}

#[derive(Resource, Clone, Default)]
#[resource(name = "RigidSimulation")]
pub(crate) struct Simulation {
    engine: Engine,
    bodies: BTreeMap<Entity, KnownBody>,
    colliders: BTreeMap<Entity, KnownCollider>,
    joints: BTreeMap<Entity, KnownJoint>,
    maps: BTreeMap<Entity, KnownMap>,
    owners: Owners,
    watch: Watch,
    reporter: Arc<Reporter>,
}

/// What the parts of one tick share.
struct Tick<'a> {
    world: &'a mut World,
    places: Places,
    settings: RigidSettings,
    dt: f32,
    /// The entities that hold an end of a joint, and belong to no rigid body.
    anchors: BTreeSet<Entity>,
}

impl Simulation {
    fn run(&mut self, world: &mut World, dt: f32) {
        let settings = checks::settings(world, &self.reporter);
        checks::mend_bodies(world, &self.reporter);
        self.engine.set_up(&settings, dt);

        let mut places = Places::default();
        let anchors = joints::anchors(world, &mut places);
        let mut tick = Tick { world, places, settings, dt, anchors };
        let entities = self.entities_to_compare(&tick);
        for &entity in &entities {
            self.update_body(entity, &mut tick);
        }
        for &entity in &entities {
            self.update_collider(entity, &mut tick);
            self.update_map(entity, &mut tick);
        }
        self.weigh_and_push(&mut tick);
        self.update_joints(&mut tick);
        self.update_tiles_in_reach(&entities, &tick);

        let down = vector(settings.gravity.normalize_or_zero());
        let landings = Landings::of(&self.engine.0);
        let (owners, maps) = (&self.owners, &self.maps);
        self.engine.step(&Hooks { dt, meter: settings.meter, down, landings, owners, maps });
        self.write_results(world);
    }

    /// All those that may differ from what rapier has. Adding more would change no result.
    fn entities_to_compare(&mut self, tick: &Tick) -> Vec<Entity> {
        let world = &*tick.world;
        let mut entities = self.watch.changed(world, self.colliders.keys().copied());
        let is_known = |entity: &Entity| self.colliders.contains_key(entity);
        entities.retain(|entity| {
            let matters =
                |collider: &Collider| collider.is_solid() || world.parent(*entity).is_some();
            world.get(*entity).is_some_and(matters) || is_known(entity)
        });
        entities.extend(world.view::<Entity>().with::<RigidBody>());
        let walkers = world.view::<(Entity, &Collider)>().with::<Body>();
        entities.extend(walkers.iter().filter(|it| it.1.is_solid()).map(|it| it.0));
        let maps = world.view::<(Entity, &TileMap)>();
        entities.extend(maps.iter().filter(|it| it.1.has_solids()).map(|it| it.0));
        entities.extend(self.bodies.keys().chain(self.maps.keys()).chain(&tick.anchors));
        in_spawn_order(entities, world)
    }
}

/// It has each entity once, and dead ones first.
fn in_spawn_order(mut entities: Vec<Entity>, world: &World) -> Vec<Entity> {
    entities.sort_by_cached_key(|&entity| (world.spawn_order(entity), entity));
    entities.dedup();
    entities
}
