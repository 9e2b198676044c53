//! flecs_ecs, through cached queries walked by `each` or a table at a time.
//!
//! The status is entered both in tables and as a sparse component that fragments none.

use std::any::TypeId;

use flecs_ecs::prelude::*;
use flecs_ecs::sys;

use super::{Engine, Field, flecs_threads};
use crate::model::{Position, Velocity, *};

pub fn enter(field: &mut Field) {
    field.add("flecs_ecs", |frame| Flecs::new(frame, Way::Tables));
    if field.workload.iterates() {
        field.add("flecs_ecs, each", |frame| Flecs::new(frame, Way::Each));
    }
    // With an `Option` of a sparse component, flecs_ecs 0.2.2 fails the checksum.
    if field.workload.has_status() && field.workload.frame != Frame::OptionalStatus {
        field.add("flecs_ecs, sparse", |frame| Flecs::new(frame, Way::SparseStatus));
    }
}

pub fn enter_threaded(field: &mut Field) {
    field.add("flecs_ecs, workers", |_| Flecs::with_workers());
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Tables,
    Each,
    SparseStatus,
}

/// A cached query and its function. Only a frame's own are made: each costs at every new table.
type Pass = Box<dyn Fn(f32)>;

struct Flecs {
    /// Before the world, which must outlive its queries.
    passes: Vec<Pass>,
    world: World,
    /// Each shape's table, so that a spawn goes straight there and not through one table a type.
    tables: [*mut sys::ecs_table_t; SHAPES.len()],
}

impl Flecs {
    fn with_workers() -> Flecs {
        let world = World::new();
        flecs_threads::add_systems(&world);
        let handle = world.clone();
        let passes = vec![Box::new(move |dt| _ = handle.progress_time(dt)) as Pass];
        Flecs { passes, world, tables: [std::ptr::null_mut(); SHAPES.len()] }
    }

    fn new(frame: Frame, way: Way) -> Flecs {
        let world = World::new();
        if way == Way::SparseStatus {
            world.component::<Status>().add_trait::<flecs::DontFragment>();
        }
        let by_tables = way != Way::Each;
        let status_by_tables = way == Way::Tables;
        macro_rules! pass {
            ($by_tables:expr, $a:ty, $b:ty, $function:expr $(, without $excluded:ty)*) => {{
                let query = world.query::<(&mut $a, &$b)>()
                    $(.without(<$excluded>::id()))*.set_cached().build();
                if $by_tables {
                    Box::new(move |dt| query.run(|mut it| {
                        while it.next() {
                            let (mut a, b) = (it.field_mut::<$a>(0), it.field::<$b>(1));
                            zip(a.as_mut_slice(), b.as_slice(), move |a, b| $function(a, b, dt));
                        }
                    })) as Pass
                } else {
                    Box::new(move |dt| query.each(|(a, b)| $function(a, b, dt)))
                }
            }};
        }
        macro_rules! single {
            ($a:ty, $function:expr) => {{
                let query = world.query::<&mut $a>().set_cached().build();
                if by_tables {
                    Box::new(move |dt| {
                        query.run(|mut it| {
                            while it.next() {
                                let mut a = it.field_mut::<$a>(0);
                                a.as_mut_slice().iter_mut().for_each(move |a| $function(a, dt));
                            }
                        })
                    }) as Pass
                } else {
                    Box::new(move |dt| query.each(|a| $function(a, dt)))
                }
            }};
        }
        let mut passes = match frame {
            Frame::Advance | Frame::ViewFor | Frame::ViewForEach => {
                vec![pass!(by_tables, Position, Velocity, advance)]
            }
            Frame::WithoutStatus | Frame::Active => {
                vec![pass!(status_by_tables, Position, Velocity, advance, without Status)]
            }
            Frame::Untagged => vec![
                pass!(by_tables, Position, Velocity, advance),
                pass!(
                    by_tables, Health, Velocity, tire, without Tag0, without Tag1, without Tag2,
                    without Tag3, without Tag4, without Tag5, without Tag6, without Tag7
                ),
            ],
            Frame::OptionalStatus => {
                let query = world
                    .query::<(&mut Position, &Velocity, Option<&Status>)>()
                    .set_cached()
                    .build();
                let pass = move |dt| query.each(|(p, v, s)| wade(p, v, s.map(|s| s.0), dt));
                vec![Box::new(pass) as Pass]
            }
            Frame::Mixed | Frame::Churn | Frame::Eight | Frame::EightCalling => vec![
                pass!(by_tables, Velocity, Acceleration, accelerate),
                pass!(by_tables, Position, Velocity, advance, without Anchor),
                healing(&world, way),
                match frame {
                    Frame::Churn => pass!(status_by_tables, Health, Status, burn_by_status),
                    _ => pass!(by_tables, Health, Velocity, tire),
                },
            ],
        };
        if frame.has_eight() {
            passes.extend([
                single!(Velocity, damp),
                pass!(by_tables, Position, Anchor, tether),
                single!(Position, |p, _| wrap(p)),
                single!(Health, |h, _| cap(h)),
            ]);
        }
        Flecs { passes, world, tables: [std::ptr::null_mut(); SHAPES.len()] }
    }
}

#[inline(always)]
fn burn_by_status(health: &mut Health, status: &Status, dt: f32) {
    burn(health, status.0, dt);
}

fn healing(world: &World, way: Way) -> Pass {
    let query = world.query::<(&mut Health, Option<&Regen>)>().set_cached().build();
    if way == Way::Each {
        return Box::new(move |dt| query.each(|(h, r)| heal(h, r, dt)));
    }
    Box::new(move |dt| {
        query.run(|mut it| {
            while it.next() {
                let (mut healths, regens) = (it.field_mut::<Health>(0), it.get_field::<Regen>(1));
                heal_column(healths.as_mut_slice(), regens.as_ref().map(|r| r.as_slice()), dt);
            }
        });
    })
}

impl Engine for Flecs {
    type Id = Entity;

    fn spawn(&mut self, seeds: &[Seed], ids: &mut Vec<Entity>) {
        let world = self.world.ptr_mut();
        for &seed in seeds {
            let table = self.tables[seed.shape as usize];
            if table.is_null() {
                let id = self.spawn_empty();
                self.insert(id, seed, None);
                // SAFETY: the world is alive, and so is the entity that was just made in it.
                self.tables[seed.shape as usize] = unsafe { sys::ecs_get_table(world, *id) };
                ids.push(id);
                continue;
            }
            // SAFETY: the table is this world's, and nothing here asks flecs to delete tables.
            let entity = self.world.entity_from_id(unsafe { sys::ecs_new_w_table(world, table) });
            macro_rules! set {
                ($($part:expr),*) => { entity$(.set($part))*.id() };
            }
            ids.push(with_components!(seed, set));
        }
    }

    fn spawn_empty(&mut self) -> Entity {
        self.world.entity().id()
    }

    fn insert(&mut self, id: Entity, seed: Seed, only: Option<TypeId>) {
        macro_rules! insert {
            ($part:expr) => {
                self.world.entity_from_id(id).set($part)
            };
        }
        with_each_component!(seed, only, insert);
    }

    fn add_tags(&mut self, id: Entity, mask: u8) {
        macro_rules! set {
            ($tag:expr) => {
                self.world.entity_from_id(id).set($tag)
            };
        }
        with_tags!(mask, set);
    }

    fn despawn(&mut self, ids: &[Entity]) {
        ids.iter().for_each(|&id| self.world.entity_from_id(id).destruct());
    }

    fn add_status(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.world.entity_from_id(id).set(STATUS);
        }
    }

    fn remove_status(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.world.entity_from_id(id).remove(Status::id());
        }
    }

    fn remove_velocity(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.world.entity_from_id(id).remove(Velocity::id());
        }
    }

    fn frame(&mut self, dt: f32) {
        self.passes.iter().for_each(|pass| pass(dt));
    }

    /// flecs has no view. The nearest is the C call, with the component's id looked up once.
    fn get_by_view(&mut self, ids: &[Entity]) -> u64 {
        let (world, component) = (self.world.ptr_mut(), *self.world.component_id::<Position>());
        let get = |id: &Entity| {
            // SAFETY: the entity is alive, `component` is `Position`'s id, and nothing is writing.
            unsafe { sys::ecs_get_id(world, **id, component).cast::<Position>().as_ref() }
        };
        ids.iter().map(|id| get(id).unwrap().0.x.bits()).sum()
    }

    fn get_by_world(&mut self, ids: &[Entity]) -> u64 {
        ids.iter().map(|&id| self.world.entity_from_id(id).cloned::<&Position>().0.x.bits()).sum()
    }

    fn digest(&mut self, id: Entity) -> u64 {
        macro_rules! read {
            ($component:ident) => {
                self.world.entity_from_id(id).try_cloned::<&$component>()
            };
        }
        digest!(read)
    }

    fn census(&mut self) -> [usize; 2] {
        let mut counts = [0; 2];
        self.world.new_query::<&Position>().each(|_| counts[0] += 1);
        self.world.new_query::<&Status>().each(|_| counts[1] += 1);
        counts
    }
}
