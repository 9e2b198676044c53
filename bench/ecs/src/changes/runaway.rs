//! Runaway, with the option `changed`.

use runaway::prelude::{Entity, Resource, View, World, systems, update};

use super::{Seen, Watched, Writer, spawn_cohorts};
use crate::model::*;

#[derive(Resource)]
struct Cohorts(Vec<Vec<Entity>>);

#[update]
fn count_frame(seen: &mut Seen) {
    seen.frame += 1;
}

#[update]
fn visit(health: &mut Health, regen: &Regen, seen: &Seen) {
    if regen.0 == seen.cohort() as f32 {
        health.0 += 1.0;
    }
}

#[update]
fn look_up(mut healths: View<&mut Health>, cohorts: &Cohorts, seen: &Seen) {
    for &id in &cohorts.0[seen.cohort()] {
        healths.get_mut(id).unwrap().0 += 1.0;
    }
}

#[update(changed(Health))]
fn read(health: &Health, position: &Position, seen: &mut Seen) {
    seen.note(position, health.0);
}

pub(super) fn new(movers: Vec<Mover>, writer: Writer) -> World {
    let mut world = World::new();
    world.add_system(match writer {
        Writer::Visits => systems![count_frame, visit, read],
        Writer::LooksUp => systems![count_frame, look_up, read],
        Writer::Nobody => systems![count_frame, read],
    });
    let cohorts = spawn_cohorts(movers, |mover| world.spawn(mover));
    world.insert_resource(Cohorts(cohorts));
    world.insert_resource(Seen::default());
    world
}

impl Watched for World {
    fn frame(&mut self) {
        self.update(DT);
    }

    fn seen(&self) -> Seen {
        *self.resource()
    }
}
