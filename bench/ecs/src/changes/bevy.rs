//! bevy_ecs with change detection on, through cached queries run with no schedule.
//!
//! It is entered with the filter `Changed`, and with a reader that goes through the ticks of each
//! table itself, and skips a table whose summary tick is old.

use bevy_ecs::change_detection::ContiguousRef;
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::{Changed, Component, Entity, QueryState, Ref, World};

use super::{Seen, Watched, Writer, add, spawn_cohorts};
use crate::engines::Field;
use crate::model::*;

pub fn enter(field: &mut Field, writer: Writer) {
    add(field, "bevy_ecs", writer, Bevy::<Health>::new);
    add(field, "bevy_ecs, summary tick", writer, Bevy::<SummedHealth>::new);
}

#[derive(Component)]
#[component(summary_tick)]
struct SummedHealth(f32);

trait StoredHealth: Component<Mutability = Mutable> {
    fn new(health: Health) -> Self;
    fn value(&self) -> f32;
    fn raise(&mut self);
}

macro_rules! stored_health {
    ($($name:ident)*) => {$(
        impl StoredHealth for $name {
            fn new(health: Health) -> Self {
                $name(health.0)
            }

            fn value(&self) -> f32 {
                self.0
            }

            fn raise(&mut self) {
                self.0 += 1.0;
            }
        }
    )*};
}

stored_health!(Health SummedHealth);

struct Bevy<H: StoredHealth> {
    world: World,
    writer: Writer,
    cohorts: Vec<Vec<Entity>>,
    seen: Seen,
    all: QueryState<(&'static mut H, &'static Regen)>,
    healths: QueryState<&'static mut H>,
    changed: QueryState<(&'static H, &'static Position), Changed<H>>,
    tables: QueryState<(Ref<'static, H>, &'static Position)>,
}

impl<H: StoredHealth> Bevy<H> {
    fn new(movers: Vec<Mover>, writer: Writer) -> Self {
        let mut world = World::new();
        Bevy {
            cohorts: spawn_cohorts(movers, |(p, v, h, r)| world.spawn((p, v, H::new(h), r)).id()),
            all: world.query(),
            healths: world.query(),
            changed: world.query_filtered(),
            tables: world.query(),
            world,
            writer,
            seen: Seen::default(),
        }
    }

    fn write(&mut self) {
        let cohort = self.seen.cohort();
        match self.writer {
            Writer::Visits => self.all.iter_mut(&mut self.world).for_each(|(mut health, regen)| {
                if regen.0 == cohort as f32 {
                    health.raise();
                }
            }),
            Writer::LooksUp => {
                let mut healths = self.healths.query_mut(&mut self.world);
                self.cohorts[cohort].iter().for_each(|&id| healths.get_mut(id).unwrap().raise());
            }
            Writer::Nobody => {}
        }
    }

    fn read(&mut self) {
        let seen = &mut self.seen;
        if !H::HAS_SUMMARY_TICK {
            return self.changed.iter(&self.world).for_each(|(h, p)| seen.note(p, h.value()));
        }
        for (healths, positions) in self.tables.contiguous_iter(&self.world).unwrap() {
            let (healths, ticks) = ContiguousRef::split(healths);
            if ticks.summary_tick_is_changed() != Some(false) {
                let rows = ticks.is_changed_iter().enumerate().filter(|&(_, changed)| changed);
                rows.for_each(|(row, _)| seen.note(&positions[row], healths[row].value()));
            }
        }
    }
}

impl<H: StoredHealth> Watched for Bevy<H> {
    fn frame(&mut self) {
        self.seen.frame += 1;
        self.write();
        self.read();
        // Starts the next tick, so that this frame's changes are old.
        self.world.clear_trackers();
    }

    fn seen(&self) -> Seen {
        self.seen
    }
}
