//! hecs, through prepared queries or through the columns of its archetypes.

use std::any::TypeId;

use hecs::{CommandBuffer, Component, Entity, Or, PreparedQuery, Without, World};

use super::{Engine, Field};
use crate::model::*;

pub fn enter(field: &mut Field) {
    field.add("hecs", |frame| Hecs::new(frame, Walk::Prepared));
    if field.workload.iterates() {
        field.add("hecs, columns", |frame| Hecs::new(frame, Walk::Columns));
    }
}

#[derive(PartialEq)]
enum Walk {
    Prepared,
    Columns,
}

type Moving = (&'static mut Position, &'static Velocity);

type Either<A, B> = Or<&'static A, &'static B>;
type AnyTag =
    Or<Or<Either<Tag0, Tag1>, Either<Tag2, Tag3>>, Or<Either<Tag4, Tag5>, Either<Tag6, Tag7>>>;

#[derive(Default)]
struct Queries {
    moving: PreparedQuery<Moving>,
    unanchored: PreparedQuery<Without<Moving, &'static Anchor>>,
    unaffected: PreparedQuery<Without<Moving, &'static Status>>,
    accelerating: PreparedQuery<(&'static mut Velocity, &'static Acceleration)>,
    healing: PreparedQuery<(&'static mut Health, Option<&'static Regen>)>,
    tiring: PreparedQuery<(&'static mut Health, &'static Velocity)>,
    untagged: PreparedQuery<Without<(&'static mut Health, &'static Velocity), AnyTag>>,
    damping: PreparedQuery<&'static mut Velocity>,
    tethering: PreparedQuery<(&'static mut Position, &'static Anchor)>,
    wrapping: PreparedQuery<&'static mut Position>,
    capping: PreparedQuery<&'static mut Health>,
    burning: PreparedQuery<(&'static mut Health, &'static Status)>,
    wading: PreparedQuery<(&'static mut Position, &'static Velocity, Option<&'static Status>)>,
}

struct Hecs {
    world: World,
    queries: Queries,
    commands: CommandBuffer,
    frame: Frame,
    walk: Walk,
}

/// A type that no entity has, for a walk that excludes nothing.
struct Nothing;

impl Hecs {
    fn new(frame: Frame, walk: Walk) -> Hecs {
        let (world, queries, commands) = Default::default();
        Hecs { world, queries, commands, frame, walk }
    }

    fn columns<A: Component, B: Component, Excluded: Component>(
        &self,
        function: impl Fn(&mut A, &B) + Copy,
    ) {
        for archetype in self.world.archetypes().filter(|a| !a.is_empty() && !a.has::<Excluded>()) {
            if let (Some(mut a), Some(b)) = (archetype.get::<&mut A>(), archetype.get::<&B>()) {
                zip(&mut a, &b, function);
            }
        }
    }

    fn column<A: Component>(&self, function: impl Fn(&mut A) + Copy) {
        for mut column in self.world.archetypes().filter_map(|a| a.get::<&mut A>()) {
            column.iter_mut().for_each(function);
        }
    }

    fn frame_by_columns(&mut self, dt: f32) {
        let step = move |p: &mut Position, v: &Velocity| advance(p, v, dt);
        match self.frame {
            Frame::Advance | Frame::ViewFor | Frame::ViewForEach => {
                self.columns::<_, _, Nothing>(step);
            }
            Frame::WithoutStatus | Frame::Active => self.columns::<_, _, Status>(step),
            Frame::Untagged => {
                self.columns::<_, _, Nothing>(step);
                self.queries.untagged.query_mut(&mut self.world).for_each(|(h, v)| tire(h, v, dt));
            }
            Frame::OptionalStatus => {
                self.columns::<_, _, Status>(move |p, v| wade(p, v, None, dt));
                let mut affected = self.world.query::<(&mut Position, &Velocity, &Status)>();
                affected.iter().for_each(|(p, v, s)| wade(p, v, Some(s.0), dt));
            }
            Frame::Mixed | Frame::Churn | Frame::Eight | Frame::EightCalling => {
                self.columns::<_, _, Nothing>(move |v, a| accelerate(v, a, dt));
                self.columns::<_, _, Anchor>(step);
                for archetype in self.world.archetypes() {
                    if let Some(mut healths) = archetype.get::<&mut Health>() {
                        heal_column(&mut healths, archetype.get::<&Regen>().as_deref(), dt);
                    }
                }
                if self.frame != Frame::Churn {
                    self.columns::<_, _, Nothing>(move |h, v| tire(h, v, dt));
                } else {
                    self.columns::<_, Status, Nothing>(move |h, s| burn(h, s.0, dt));
                }
                if self.frame.has_eight() {
                    self.column(move |v| damp(v, dt));
                    self.columns::<_, _, Nothing>(move |p, a| tether(p, a, dt));
                    self.column(wrap);
                    self.column(cap);
                }
            }
        }
    }
}

impl Engine for Hecs {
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
                self.world.insert_one(id, $part).unwrap()
            };
        }
        with_each_component!(seed, only, insert);
    }

    fn add_tags(&mut self, id: Entity, mask: u8) {
        macro_rules! insert {
            ($tag:expr) => {
                self.world.insert_one(id, $tag).unwrap()
            };
        }
        with_tags!(mask, insert);
    }

    fn despawn(&mut self, ids: &[Entity]) {
        ids.iter().for_each(|&id| self.world.despawn(id).unwrap());
    }

    fn add_status(&mut self, ids: &[Entity]) {
        ids.iter().for_each(|&id| self.world.insert_one(id, STATUS).unwrap());
    }

    fn remove_status(&mut self, ids: &[Entity]) {
        for &id in ids {
            let _ = self.world.remove_one::<Status>(id);
        }
    }

    fn remove_velocity(&mut self, ids: &[Entity]) {
        for &id in ids {
            let _ = self.world.remove_one::<Velocity>(id);
        }
    }

    fn frame(&mut self, dt: f32) {
        if self.walk == Walk::Columns {
            return self.frame_by_columns(dt);
        }
        let Hecs { world, queries, .. } = self;
        let step = move |(p, v): (&mut Position, &Velocity)| advance(p, v, dt);
        match self.frame {
            Frame::Advance | Frame::ViewForEach => queries.moving.query_mut(world).for_each(step),
            Frame::ViewFor => {
                for (position, velocity) in queries.moving.query_mut(world) {
                    advance(position, velocity, dt);
                }
            }
            Frame::WithoutStatus | Frame::Active => {
                queries.unaffected.query_mut(world).for_each(step);
            }
            Frame::Untagged => {
                queries.moving.query_mut(world).for_each(step);
                queries.untagged.query_mut(world).for_each(|(h, v)| tire(h, v, dt));
            }
            Frame::OptionalStatus => {
                let wading = queries.wading.query_mut(world);
                wading.for_each(|(p, v, s)| wade(p, v, s.map(|s| s.0), dt));
            }
            Frame::Mixed | Frame::Churn | Frame::Eight | Frame::EightCalling => {
                queries.accelerating.query_mut(world).for_each(|(v, a)| accelerate(v, a, dt));
                queries.unanchored.query_mut(world).for_each(step);
                queries.healing.query_mut(world).for_each(|(h, r)| heal(h, r, dt));
                if self.frame != Frame::Churn {
                    queries.tiring.query_mut(world).for_each(|(h, v)| tire(h, v, dt));
                } else {
                    queries.burning.query_mut(world).for_each(|(h, s)| burn(h, s.0, dt));
                }
                if self.frame.has_eight() {
                    queries.damping.query_mut(world).for_each(|v| damp(v, dt));
                    queries.tethering.query_mut(world).for_each(|(p, a)| tether(p, a, dt));
                    queries.wrapping.query_mut(world).for_each(wrap);
                    queries.capping.query_mut(world).for_each(cap);
                }
            }
        }
    }

    fn get_by_view(&mut self, ids: &[Entity]) -> u64 {
        let view = self.world.view_mut::<&Position>();
        ids.iter().map(|&id| view.get(id).unwrap().0.x.bits()).sum()
    }

    fn get_by_world(&mut self, ids: &[Entity]) -> u64 {
        // Unlike `get`, this takes no run-time borrow.
        ids.iter().map(|&id| self.world.query_one_mut::<&Position>(id).unwrap().0.x.bits()).sum()
    }

    fn digest(&mut self, id: Entity) -> u64 {
        macro_rules! read {
            ($component:ident) => {
                self.world.query_one_mut::<&$component>(id).ok()
            };
        }
        digest!(read)
    }

    fn census(&mut self) -> [usize; 2] {
        let positions = self.world.query_mut::<&Position>().into_iter().len();
        [positions, self.world.query_mut::<&Status>().into_iter().len()]
    }

    fn respawn_queued(&mut self, seeds: &[Seed], ids: &mut Vec<Entity>) {
        ids.drain(..).for_each(|id| self.commands.despawn(id));
        for (&seed, id) in seeds.iter().zip(self.world.reserve_entities(seeds.len() as u32)) {
            macro_rules! insert {
                ($($part:expr),*) => { self.commands.insert(id, ($($part,)*)) };
            }
            with_components!(seed, insert);
            ids.push(id);
        }
        self.commands.run_on(&mut self.world);
    }
}
