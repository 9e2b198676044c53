//! bevy_ecs, through cached queries run with no schedule and with change detection bypassed.
//!
//! It is entered with contiguous and with `for_each` iteration, and with the status in tables and
//! in a sparse set.

use std::any::TypeId;

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::{
    Component, DetectChangesMut, Entity, QueryState, Schedule, Without, World,
};
use bevy_ecs::query::ArchetypeFilter;
use bevy_ecs::world::CommandQueue;

use super::bevy_threads::{self, Spread};
use super::{Engine, Field};
use crate::model::*;

pub fn enter(field: &mut Field) {
    field.add("bevy_ecs", |frame| Bevy::<Status>::new(frame, Walk::Contiguous));
    if field.workload.iterates() {
        field.add("bevy_ecs, for_each", |frame| Bevy::<Status>::new(frame, Walk::ForEach));
    }
    if field.workload.has_status() {
        field.add("bevy_ecs, sparse", |frame| Bevy::<SparseStatus>::new(frame, Walk::Contiguous));
    }
}

pub fn enter_threaded(field: &mut Field) {
    for (name, spread) in [
        ("bevy_ecs, schedule", Spread::Systems),
        ("bevy_ecs, par_iter", Spread::Entities),
        ("bevy_ecs, schedule and par_iter", Spread::Both),
    ] {
        field.add(name, move |frame| Bevy::<Status> {
            schedule: Some(bevy_threads::schedule(spread)),
            ..Bevy::new(frame, Walk::Contiguous)
        });
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Walk {
    Contiguous,
    ForEach,
}

#[derive(Component)]
#[component(storage = "SparseSet")]
struct SparseStatus(f32);

trait StoredStatus: Component {
    const NEW: Self;
    fn value(&self) -> f32;
}

impl StoredStatus for Status {
    const NEW: Status = STATUS;
    fn value(&self) -> f32 {
        self.0
    }
}

impl StoredStatus for SparseStatus {
    const NEW: SparseStatus = SparseStatus(STATUS.0);
    fn value(&self) -> f32 {
        self.0
    }
}

type Pair<A, B, F = ()> = QueryState<(&'static mut A, &'static B), F>;

type Neither<A, B> = (Without<A>, Without<B>);
type NoTag = (Neither<Tag0, Tag1>, Neither<Tag2, Tag3>, Neither<Tag4, Tag5>, Neither<Tag6, Tag7>);

struct Bevy<S: StoredStatus> {
    world: World,
    commands: CommandQueue,
    /// If there is one, it runs in place of the queries.
    schedule: Option<Schedule>,
    frame: Frame,
    walk: Walk,
    positions: QueryState<&'static Position>,
    moving: Pair<Position, Velocity>,
    unanchored: Pair<Position, Velocity, Without<Anchor>>,
    unaffected: Pair<Position, Velocity, Without<S>>,
    accelerating: Pair<Velocity, Acceleration>,
    tiring: Pair<Health, Velocity>,
    untagged: Pair<Health, Velocity, NoTag>,
    damping: QueryState<&'static mut Velocity>,
    tethering: Pair<Position, Anchor>,
    wrapping: QueryState<&'static mut Position>,
    capping: QueryState<&'static mut Health>,
    burning: Pair<Health, S>,
    healing: QueryState<(&'static mut Health, Option<&'static Regen>)>,
    wading: QueryState<(&'static mut Position, &'static Velocity, Option<&'static S>)>,
}

impl<S: StoredStatus> Bevy<S> {
    fn new(frame: Frame, walk: Walk) -> Self {
        let mut world = World::new();
        Bevy {
            positions: world.query(),
            moving: world.query(),
            unanchored: world.query_filtered(),
            unaffected: world.query_filtered(),
            accelerating: world.query(),
            tiring: world.query(),
            untagged: world.query_filtered(),
            damping: world.query(),
            tethering: world.query(),
            wrapping: world.query(),
            capping: world.query(),
            burning: world.query(),
            healing: world.query(),
            wading: world.query(),
            world,
            commands: CommandQueue::default(),
            schedule: None,
            frame,
            walk,
        }
    }
}

/// A query that names a sparse type has no contiguous form, and falls back on `for_each`.
fn run<A: Component<Mutability = Mutable>, B: Component, F: ArchetypeFilter>(
    query: &mut Pair<A, B, F>,
    world: &mut World,
    walk: Walk,
    function: impl Fn(&mut A, &B) + Copy,
) {
    if walk == Walk::Contiguous
        && let Ok(tables) = query.contiguous_iter_mut(world)
    {
        return tables.for_each(|(mut a, b)| zip(a.bypass_change_detection(), b, function));
    }
    query.iter_mut(world).for_each(|(mut a, b)| function(a.bypass_change_detection(), b));
}

fn run_one<A: Component<Mutability = Mutable>>(
    query: &mut QueryState<&'static mut A>,
    world: &mut World,
    walk: Walk,
    function: impl Fn(&mut A) + Copy,
) {
    if walk == Walk::Contiguous {
        let tables = query.contiguous_iter_mut(world).unwrap();
        return tables.for_each(|mut a| a.bypass_change_detection().iter_mut().for_each(function));
    }
    query.iter_mut(world).for_each(|mut a| function(a.bypass_change_detection()));
}

impl<S: StoredStatus> Engine for Bevy<S> {
    type Id = Entity;

    fn spawn(&mut self, seeds: &[Seed], ids: &mut Vec<Entity>) {
        macro_rules! spawn {
            ($($part:expr),*) => { self.world.spawn(($($part,)*)).id() };
        }
        ids.extend(seeds.iter().map(|&seed| with_components!(seed, spawn)));
    }

    fn spawn_empty(&mut self) -> Entity {
        self.world.spawn_empty().id()
    }

    fn insert(&mut self, id: Entity, seed: Seed, only: Option<TypeId>) {
        macro_rules! insert {
            ($part:expr) => {
                self.world.entity_mut(id).insert($part)
            };
        }
        with_each_component!(seed, only, insert);
    }

    fn add_tags(&mut self, id: Entity, mask: u8) {
        macro_rules! insert {
            ($tag:expr) => {
                self.world.entity_mut(id).insert($tag)
            };
        }
        with_tags!(mask, insert);
    }

    fn despawn(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.world.despawn(id);
        }
        // Removals are logged until this is called, as an app does once a frame.
        self.world.clear_trackers();
    }

    fn add_status(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.world.entity_mut(id).insert(S::NEW);
        }
    }

    fn remove_status(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.world.entity_mut(id).remove::<S>();
        }
        self.world.clear_trackers();
    }

    fn remove_velocity(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.world.entity_mut(id).remove::<Velocity>();
        }
    }

    fn frame(&mut self, dt: f32) {
        if let Some(schedule) = &mut self.schedule {
            return schedule.run(&mut self.world);
        }
        let (world, walk) = (&mut self.world, self.walk);
        let step = move |p: &mut Position, v: &Velocity| advance(p, v, dt);
        match self.frame {
            Frame::Advance | Frame::ViewForEach => run(&mut self.moving, world, walk, step),
            Frame::ViewFor => {
                for (mut position, velocity) in self.moving.iter_mut(world) {
                    advance(position.bypass_change_detection(), velocity, dt);
                }
            }
            Frame::WithoutStatus | Frame::Active => run(&mut self.unaffected, world, walk, step),
            Frame::Untagged => {
                run(&mut self.moving, world, walk, step);
                run(&mut self.untagged, world, walk, move |h, v| tire(h, v, dt));
            }
            Frame::OptionalStatus => self.wading.iter_mut(world).for_each(|(mut p, v, s)| {
                wade(p.bypass_change_detection(), v, s.map(S::value), dt);
            }),
            Frame::Mixed | Frame::Churn | Frame::Eight | Frame::EightCalling => {
                run(&mut self.accelerating, world, walk, move |v, a| accelerate(v, a, dt));
                run(&mut self.unanchored, world, walk, step);
                if walk == Walk::Contiguous {
                    for (mut healths, regens) in self.healing.contiguous_iter_mut(world).unwrap() {
                        heal_column(healths.bypass_change_detection(), regens, dt);
                    }
                } else {
                    let healing = self.healing.iter_mut(world);
                    healing.for_each(|(mut h, r)| heal(h.bypass_change_detection(), r, dt));
                }
                if self.frame != Frame::Churn {
                    run(&mut self.tiring, world, walk, move |h, v| tire(h, v, dt));
                } else {
                    run(&mut self.burning, world, walk, move |h, s| burn(h, s.value(), dt));
                }
                if self.frame.has_eight() {
                    run_one(&mut self.damping, world, walk, move |v| damp(v, dt));
                    run(&mut self.tethering, world, walk, move |p, a| tether(p, a, dt));
                    run_one(&mut self.wrapping, world, walk, wrap);
                    run_one(&mut self.capping, world, walk, cap);
                }
            }
        }
    }

    fn get_by_view(&mut self, ids: &[Entity]) -> u64 {
        let query = self.positions.query(&self.world);
        ids.iter().map(|&id| query.get(id).unwrap().0.x.bits()).sum()
    }

    fn get_by_world(&mut self, ids: &[Entity]) -> u64 {
        ids.iter().map(|&id| self.world.get::<Position>(id).unwrap().0.x.bits()).sum()
    }

    fn digest(&mut self, id: Entity) -> u64 {
        macro_rules! read {
            ($component:ident) => {
                self.world.get::<$component>(id)
            };
        }
        digest!(read)
    }

    fn census(&mut self) -> [usize; 2] {
        let positions = self.positions.iter(&self.world).count();
        [positions, self.world.query::<&S>().iter(&self.world).count()]
    }

    fn respawn_queued(&mut self, seeds: &[Seed], ids: &mut Vec<Entity>) {
        let mut commands = bevy_ecs::system::Commands::new(&mut self.commands, &self.world);
        ids.drain(..).for_each(|id| commands.entity(id).despawn());
        macro_rules! spawn {
            ($($part:expr),*) => { commands.spawn(($($part,)*)).id() };
        }
        ids.extend(seeds.iter().map(|&seed| with_components!(seed, spawn)));
        self.commands.apply(&mut self.world);
        self.world.clear_trackers();
    }
}
