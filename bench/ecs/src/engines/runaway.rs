//! Runaway, through ordinary `#[update]` functions and world calls.

use runaway::prelude::{Entity, View, World, systems, update};

use super::{Engine, Field};
use crate::model::*;

pub fn enter(field: &mut Field) {
    field.add("runaway", Runaway::new);
}

#[update]
fn advance_all(position: &mut Position, velocity: &Velocity, dt: f32) {
    advance(position, velocity, dt);
}

#[update(without(Anchor))]
fn advance_unanchored(position: &mut Position, velocity: &Velocity, dt: f32) {
    advance(position, velocity, dt);
}

#[update(without(Status))]
fn advance_unaffected(position: &mut Position, velocity: &Velocity, dt: f32) {
    advance(position, velocity, dt);
}

#[update]
fn accelerate_all(velocity: &mut Velocity, acceleration: &Acceleration, dt: f32) {
    accelerate(velocity, acceleration, dt);
}

#[update]
fn heal_all(health: &mut Health, regen: Option<&Regen>, dt: f32) {
    heal(health, regen, dt);
}

#[update]
fn tire_all(health: &mut Health, velocity: &Velocity, dt: f32) {
    tire(health, velocity, dt);
}

#[update]
fn burn_all(health: &mut Health, status: &Status, dt: f32) {
    burn(health, status.0, dt);
}

#[update]
fn wade_all(position: &mut Position, velocity: &Velocity, status: Option<&Status>, dt: f32) {
    wade(position, velocity, status.map(|status| status.0), dt);
}

#[update]
fn view_for(mut movers: View<(&mut Position, &Velocity)>, dt: f32) {
    for (position, velocity) in movers.iter_mut() {
        advance(position, velocity, dt);
    }
}

#[update]
fn view_for_each(mut movers: View<(&mut Position, &Velocity)>, dt: f32) {
    movers.iter_mut().for_each(|(position, velocity)| advance(position, velocity, dt));
}

struct Runaway {
    world: World,
}

impl Runaway {
    fn new(frame: Frame) -> Runaway {
        let mut world = World::new();
        world.add_system(match frame {
            Frame::Advance | Frame::Active => systems![advance_all],
            Frame::Mixed => systems![accelerate_all, advance_unanchored, heal_all, tire_all],
            Frame::Churn => systems![accelerate_all, advance_unanchored, heal_all, burn_all],
            Frame::OptionalStatus => systems![wade_all],
            Frame::WithoutStatus => systems![advance_unaffected],
            Frame::ViewFor => systems![view_for],
            Frame::ViewForEach => systems![view_for_each],
        });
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

    fn build(&mut self, seed: Seed) -> Entity {
        let id = self.world.spawn(());
        macro_rules! insert {
            ($($part:expr),*) => {{ $(self.world.insert(id, $part).unwrap();)* }};
        }
        with_components!(seed, insert);
        id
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
