//! Runaway, through ordinary `#[update]` functions and world calls.

use std::any::TypeId;

use runaway::prelude::{Entity, SystemList, World};

use super::{Engine, Field, Role, functions};
use crate::jobs;
use crate::model::*;
use crate::workloads::{Task, Workload};

pub fn enter(field: &mut Field) {
    field.add("runaway", Runaway::new);
    if field.workload.task == Task::WorstFrame {
        let settled = Workload { task: Task::LastFrames, ..field.workload };
        let start = move || jobs::start(move || Runaway::new(settled.frame), settled);
        field.add_as(Role::Baseline, "runaway, settled", start);
    }
}

pub fn enter_threaded(field: &mut Field) {
    let workload = field.workload;
    field.add("runaway", |frame| Runaway::with(functions::list(frame).parallel()));
    let start = move || jobs::start(move || Runaway::new(workload.frame), workload);
    field.add_as(Role::Baseline, "runaway, one thread", start);
}

struct Runaway {
    world: World,
}

impl Runaway {
    fn new(frame: Frame) -> Runaway {
        Runaway::with(functions::list(frame))
    }

    fn with(functions: SystemList) -> Runaway {
        let mut world = World::new();
        world.add_system(functions);
        Runaway { world }
    }
}

impl Engine for Runaway {
    type Id = Entity;

    fn spawn(&mut self, seeds: &[Seed], ids: &mut Vec<Entity>) {
        macro_rules! spawn {
            ($($part:expr),*) => { self.world.spawn(($($part,)*)) };
        }
        ids.extend(seeds.iter().map(|&seed| with_components!(seed, spawn)));
    }

    fn spawn_empty(&mut self) -> Entity {
        self.world.spawn(())
    }

    fn insert(&mut self, id: Entity, seed: Seed, only: Option<TypeId>) {
        macro_rules! insert {
            ($part:expr) => {
                self.world.insert(id, $part).unwrap()
            };
        }
        with_each_component!(seed, only, insert);
    }

    fn add_tags(&mut self, id: Entity, mask: u8) {
        macro_rules! insert {
            ($tag:expr) => {
                self.world.insert(id, $tag).unwrap()
            };
        }
        with_tags!(mask, insert);
    }

    fn despawn(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.world.despawn(id);
        }
    }

    fn add_status(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.world.insert(id, STATUS).unwrap();
        }
    }

    fn remove_status(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.world.remove::<Status>(id);
        }
    }

    fn remove_velocity(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.world.remove::<Velocity>(id);
        }
    }

    fn frame(&mut self, dt: f32) {
        self.world.update(dt);
    }

    fn get_by_view(&mut self, ids: &[Entity]) -> u64 {
        let view = self.world.view::<&Position>();
        ids.iter().map(|&id| view.get(id).unwrap().0.x.bits()).sum()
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
        [self.world.view::<&Position>().count(), self.world.view::<&Status>().count()]
    }

    fn respawn_queued(&mut self, seeds: &[Seed], ids: &mut Vec<Entity>) {
        self.world.commands(|commands| {
            ids.drain(..).for_each(|id| commands.despawn(id));
            macro_rules! spawn {
                ($($part:expr),*) => { commands.spawn(($($part,)*)) };
            }
            ids.extend(seeds.iter().map(|&seed| with_components!(seed, spawn)));
        });
    }

    fn deactivate(&mut self, ids: &[Entity]) {
        ids.iter().for_each(|&id| self.world.set_active(id, false));
    }

    fn activate(&mut self, ids: &[Entity]) {
        ids.iter().for_each(|&id| self.world.set_active(id, true));
    }
}
