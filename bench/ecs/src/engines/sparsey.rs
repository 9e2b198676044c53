//! sparsey, with no groups and with the groups that suit each frame.
//!
//! Groups that share a type must nest, so no layout serves all four mixed functions, and the two
//! that serve most are both entered. Only the types that a workload uses are registered, because a
//! despawn visits each.

use std::any::TypeId;

use sparsey::{Entity, World};

use super::{Engine, Field};
use crate::model::*;
use crate::workloads::{Population, Workload};

pub fn enter(field: &mut Field) {
    let workload = field.workload;
    field.add("sparsey", move |_| Sparsey::new(workload, Layout::Ungrouped));
    field.add("sparsey, grouped", move |_| Sparsey::new(workload, Layout::Grouped));
    if matches!(workload.frame, Frame::Mixed | Frame::Churn) || workload.frame.has_eight() {
        field.add("sparsey, regrouped", move |_| Sparsey::new(workload, Layout::ForAcceleration));
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Ungrouped,
    /// Groups `advance` with its exclusion, and `heal`.
    Grouped,
    /// Groups `accelerate` and `heal`.
    ForAcceleration,
}

struct Sparsey {
    world: World,
    frame: Frame,
    layout: Layout,
}

impl Sparsey {
    fn new(workload: Workload, layout: Layout) -> Sparsey {
        let mut builder = World::builder();
        macro_rules! register {
            ($($component:ty),*) => {{ builder$(.register::<$component>())*; }};
        }
        register!(Position, Velocity, Health, Regen);
        match workload.population {
            Population::Movers => {}
            Population::Mixed | Population::Built | Population::Layered => {
                register!(Acceleration, Anchor)
            }
            Population::Tagged => register!(Tag0, Tag1, Tag2, Tag3, Tag4, Tag5, Tag6, Tag7),
        }
        if workload.has_status() {
            register!(Status);
        }
        match (layout, workload.frame) {
            (Layout::Ungrouped, _) => &mut builder,
            (Layout::ForAcceleration, _) => {
                builder.add_group::<(Velocity, Acceleration)>().add_group::<(Health, Regen)>()
            }
            (Layout::Grouped, Frame::Mixed | Frame::Churn | Frame::Eight | Frame::EightCalling) => {
                builder
                    .add_group::<(Position, Velocity)>()
                    .add_group::<(Position, Velocity, Anchor)>()
                    .add_group::<(Health, Regen)>()
            }
            (Layout::Grouped, Frame::OptionalStatus | Frame::WithoutStatus | Frame::Active) => {
                builder
                    .add_group::<(Position, Velocity)>()
                    .add_group::<(Position, Velocity, Status)>()
            }
            (Layout::Grouped, _) => builder.add_group::<(Position, Velocity)>(),
        };
        Sparsey { world: builder.build(), frame: workload.frame, layout }
    }

    /// In sparsey 0.13.4 the `slice` of a query that excludes a type starts at the wrong row. So this
    /// slices the whole group, and skips the nested group that comes first in it.
    fn move_without<T: Send + Sync + 'static>(&self, function: impl Fn(&mut Position, &Velocity)) {
        let mut excluded = self.world.query_all::<(&Position, &Velocity, &T)>();
        let skipped = excluded.slice().map(|(positions, ..)| positions.len());
        drop(excluded);
        let mut moving = self.world.query_all::<(&mut Position, &Velocity)>();
        match (skipped, moving.slice()) {
            (Some(skip), Some((ps, vs))) => zip(&mut ps[skip..], &vs[skip..], function),
            _ => moving.exclude::<&T>().for_each(|(p, v)| function(p, v)),
        }
    }

    fn heal(&self, dt: f32) {
        if self.layout == Layout::Ungrouped {
            return self.world.for_each::<(&mut Health, Option<&Regen>)>(|(h, r)| heal(h, r, dt));
        }
        // A group's members come first in each of its storages, and all that regenerate are members.
        let (mut healths, regens) =
            (self.world.borrow_mut::<Health>(), self.world.borrow::<Regen>());
        let (members, rest) = healths.as_mut_slice().split_at_mut(regens.len());
        heal_column(members, Some(regens.as_slice()), dt);
        heal_column(rest, None, dt);
    }
}

/// Runs a function over slices where the query is grouped, and through the sparse sets where not.
macro_rules! run {
    ($query:expr, $function:expr) => {{
        let mut query = $query;
        match query.slice() {
            Some((a, b)) => zip(a, b, $function),
            None => query.for_each(|(a, b)| $function(a, b)),
        }
    }};
}

impl Engine for Sparsey {
    type Id = Entity;

    fn spawn(&mut self, seeds: &[Seed], ids: &mut Vec<Entity>) {
        macro_rules! spawn {
            ($($part:expr),*) => { self.world.create(($($part,)*)) };
        }
        ids.extend(seeds.iter().map(|&seed| with_components!(seed, spawn)));
    }

    fn spawn_empty(&mut self) -> Entity {
        self.world.create(())
    }

    fn insert(&mut self, id: Entity, seed: Seed, only: Option<TypeId>) {
        macro_rules! insert {
            ($part:expr) => {
                self.world.insert(id, ($part,))
            };
        }
        with_each_component!(seed, only, insert);
    }

    fn add_tags(&mut self, id: Entity, mask: u8) {
        macro_rules! insert {
            ($tag:expr) => {
                self.world.insert(id, ($tag,))
            };
        }
        with_tags!(mask, insert);
    }

    fn despawn(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.world.destroy(id);
        }
        // Makes the freed ids available again.
        self.world.maintain();
    }

    fn add_status(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.world.insert(id, (STATUS,));
        }
    }

    fn remove_status(&mut self, ids: &[Entity]) {
        ids.iter().for_each(|&id| self.world.delete::<(Status,)>(id));
    }

    fn remove_velocity(&mut self, ids: &[Entity]) {
        ids.iter().for_each(|&id| self.world.delete::<(Velocity,)>(id));
    }

    fn frame(&mut self, dt: f32) {
        let world = &self.world;
        let moving = || world.query_all::<(&mut Position, &Velocity)>();
        let step = move |p: &mut Position, v: &Velocity| advance(p, v, dt);
        match self.frame {
            Frame::Advance | Frame::ViewForEach => run!(moving(), step),
            Frame::ViewFor => {
                for (position, velocity) in &mut moving() {
                    advance(position, velocity, dt);
                }
            }
            Frame::WithoutStatus | Frame::Active => self.move_without::<Status>(step),
            Frame::Untagged => {
                run!(moving(), step);
                world
                    .query_all::<(&mut Health, &Velocity)>()
                    .exclude::<(&Tag0, &Tag1, &Tag2, &Tag3, &Tag4, &Tag5, &Tag6, &Tag7)>()
                    .for_each(|(h, v)| tire(h, v, dt));
            }
            Frame::OptionalStatus => {
                let unaffected = move |p: &mut Position, v: &Velocity| wade(p, v, None, dt);
                self.move_without::<Status>(unaffected);
                world.for_each::<(&mut Position, &Velocity, &Status)>(|(p, v, s)| {
                    wade(p, v, Some(s.0), dt);
                });
            }
            Frame::Mixed | Frame::Churn | Frame::Eight | Frame::EightCalling => {
                let push = move |v: &mut Velocity, a: &Acceleration| accelerate(v, a, dt);
                run!(world.query_all::<(&mut Velocity, &Acceleration)>(), push);
                self.move_without::<Anchor>(step);
                self.heal(dt);
                if self.frame != Frame::Churn {
                    world.for_each::<(&mut Health, &Velocity)>(|(h, v)| tire(h, v, dt));
                } else {
                    world.for_each::<(&mut Health, &Status)>(|(h, s)| burn(h, s.0, dt));
                }
                if self.frame.has_eight() {
                    let pull = move |p: &mut Position, a: &Anchor| tether(p, a, dt);
                    world
                        .borrow_mut::<Velocity>()
                        .as_mut_slice()
                        .iter_mut()
                        .for_each(|v| damp(v, dt));
                    run!(world.query_all::<(&mut Position, &Anchor)>(), pull);
                    world.borrow_mut::<Position>().as_mut_slice().iter_mut().for_each(wrap);
                    world.borrow_mut::<Health>().as_mut_slice().iter_mut().for_each(cap);
                }
            }
        }
    }

    fn get_by_view(&mut self, ids: &[Entity]) -> u64 {
        let view = self.world.borrow::<Position>();
        ids.iter().map(|&id| view.get(id).unwrap().0.x.bits()).sum()
    }

    fn get_by_world(&mut self, ids: &[Entity]) -> u64 {
        ids.iter().map(|&id| self.world.borrow::<Position>().get(id).unwrap().0.x.bits()).sum()
    }

    fn digest(&mut self, id: Entity) -> u64 {
        macro_rules! read {
            ($component:ident) => {{
                self.world.register::<$component>();
                self.world.borrow::<$component>().get(id).copied()
            }};
        }
        digest!(read)
    }

    fn census(&mut self) -> [usize; 2] {
        self.world.register::<Status>();
        [self.world.borrow::<Position>().len(), self.world.borrow::<Status>().len()]
    }
}
