//! shipyard, with its views held across calls and no tracking.

use std::any::TypeId;

use shipyard::{
    AddComponent, Delete, EntitiesViewMut, EntityId, Get, IntoIter, View, ViewMut, World,
};

use super::{Engine, Field};
use crate::model::*;

pub fn enter(field: &mut Field) {
    field.add("shipyard", |frame| Shipyard { world: World::new(), frame });
}

struct Shipyard {
    world: World,
    frame: Frame,
}

impl Shipyard {
    fn read<T: shipyard::Component + Send + Sync>(&self) -> View<'_, T> {
        self.world.borrow::<View<T>>().unwrap()
    }
}

/// A macro, since the type of a `ViewMut` depends on how its component is tracked.
macro_rules! write_view {
    ($engine:expr, $component:ty) => {
        $engine.world.borrow::<ViewMut<$component>>().unwrap()
    };
}

/// The storages that a spawn may write.
struct Storages<'w> {
    positions: ViewMut<'w, Position>,
    velocities: ViewMut<'w, Velocity>,
    accelerations: ViewMut<'w, Acceleration>,
    healths: ViewMut<'w, Health>,
    regens: ViewMut<'w, Regen>,
    anchors: ViewMut<'w, Anchor>,
}

trait Stored {
    fn store(self, id: EntityId, storages: &mut Storages);
}

macro_rules! stored {
    ($($component:ident $field:ident)*) => {$(
        impl Stored for $component {
            #[inline(always)]
            fn store(self, id: EntityId, storages: &mut Storages) {
                storages.$field.add_component_unchecked(id, self);
            }
        }
    )*};
}

stored! {
    Position positions Velocity velocities Acceleration accelerations
    Health healths Regen regens Anchor anchors
}

impl Engine for Shipyard {
    type Id = EntityId;

    fn spawn(&mut self, seeds: &[Seed], ids: &mut Vec<EntityId>) {
        let mut entities = self.world.borrow::<EntitiesViewMut>().unwrap();
        let mut storages = Storages {
            positions: write_view!(self, Position),
            velocities: write_view!(self, Velocity),
            accelerations: write_view!(self, Acceleration),
            healths: write_view!(self, Health),
            regens: write_view!(self, Regen),
            anchors: write_view!(self, Anchor),
        };
        ids.extend(seeds.iter().map(|&seed| {
            let id = entities.add_entity((), ());
            macro_rules! store {
                ($($part:expr),*) => {{ $($part.store(id, &mut storages);)* }};
            }
            with_components!(seed, store);
            id
        }));
    }

    fn spawn_empty(&mut self) -> EntityId {
        self.world.add_entity(())
    }

    fn insert(&mut self, id: EntityId, seed: Seed, only: Option<TypeId>) {
        macro_rules! insert {
            ($part:expr) => {
                self.world.add_component(id, $part)
            };
        }
        with_each_component!(seed, only, insert);
    }

    fn add_tags(&mut self, id: EntityId, mask: u8) {
        macro_rules! insert {
            ($tag:expr) => {
                self.world.add_component(id, $tag)
            };
        }
        with_tags!(mask, insert);
    }

    fn despawn(&mut self, ids: &[EntityId]) {
        // `delete_entity` would look up and lock every storage for each entity.
        self.world.bulk_strip(ids.iter().copied());
        let mut entities = self.world.borrow::<EntitiesViewMut>().unwrap();
        for &id in ids {
            entities.delete_unchecked(id);
        }
    }

    fn add_status(&mut self, ids: &[EntityId]) {
        let mut statuses = write_view!(self, Status);
        ids.iter().for_each(|&id| statuses.add_component_unchecked(id, STATUS));
    }

    fn remove_status(&mut self, ids: &[EntityId]) {
        let mut statuses = write_view!(self, Status);
        for &id in ids {
            statuses.delete(id);
        }
    }

    fn remove_velocity(&mut self, ids: &[EntityId]) {
        let mut velocities = write_view!(self, Velocity);
        for &id in ids {
            velocities.delete(id);
        }
    }

    fn frame(&mut self, dt: f32) {
        let (mut positions, mut velocities) =
            (write_view!(self, Position), write_view!(self, Velocity));
        match self.frame {
            Frame::Advance | Frame::ViewFor | Frame::ViewForEach => {
                (&mut positions, &velocities).iter().for_each(|(p, v)| advance(p, v, dt));
            }
            Frame::WithoutStatus | Frame::Active => {
                let statuses = self.read::<Status>();
                let unaffected = (&mut positions, &velocities, !&statuses).iter();
                unaffected.for_each(|(p, v, ())| advance(p, v, dt));
            }
            Frame::Untagged => {
                (&mut positions, &velocities).iter().for_each(|(p, v)| advance(p, v, dt));
                let mut healths = write_view!(self, Health);
                let (a, b) = (self.read::<Tag0>(), self.read::<Tag1>());
                let (c, d) = (self.read::<Tag2>(), self.read::<Tag3>());
                let (e, f) = (self.read::<Tag4>(), self.read::<Tag5>());
                let (g, h) = (self.read::<Tag6>(), self.read::<Tag7>());
                let untagged = (&mut healths, &velocities, !&a, !&b, !&c, !&d, !&e, !&f, !&g, !&h);
                untagged.iter().for_each(|(h, v, ..)| tire(h, v, dt));
            }
            Frame::OptionalStatus => {
                let statuses = self.read::<Status>();
                let wading = (&mut positions, &velocities, statuses.as_optional()).iter();
                wading.for_each(|(p, v, s)| wade(p, v, s.map(|s| s.0), dt));
            }
            Frame::Mixed | Frame::Churn | Frame::Eight | Frame::EightCalling => {
                let mut healths = write_view!(self, Health);
                let accelerations = self.read::<Acceleration>();
                let (anchors, regens) = (self.read::<Anchor>(), self.read::<Regen>());
                (&mut velocities, &accelerations).iter().for_each(|(v, a)| accelerate(v, a, dt));
                let unanchored = (&mut positions, &velocities, !&anchors).iter();
                unanchored.for_each(|(p, v, ())| advance(p, v, dt));
                (&mut healths, regens.as_optional()).iter().for_each(|(h, r)| heal(h, r, dt));
                if self.frame != Frame::Churn {
                    (&mut healths, &velocities).iter().for_each(|(h, v)| tire(h, v, dt));
                } else {
                    let statuses = self.read::<Status>();
                    (&mut healths, &statuses).iter().for_each(|(h, s)| burn(h, s.0, dt));
                }
                if self.frame.has_eight() {
                    (&mut velocities).iter().for_each(|v| damp(v, dt));
                    (&mut positions, &anchors).iter().for_each(|(p, a)| tether(p, a, dt));
                    (&mut positions).iter().for_each(wrap);
                    (&mut healths).iter().for_each(cap);
                }
            }
        }
    }

    fn get_by_view(&mut self, ids: &[EntityId]) -> u64 {
        let view = self.read::<Position>();
        ids.iter().map(|&id| view.get(id).unwrap().0.x.bits()).sum()
    }

    fn get_by_world(&mut self, ids: &[EntityId]) -> u64 {
        ids.iter().map(|&id| self.world.get::<&Position>(id).unwrap().0.x.bits()).sum()
    }

    fn digest(&mut self, id: EntityId) -> u64 {
        macro_rules! read {
            ($component:ident) => {
                self.read::<$component>().get(id).ok().copied()
            };
        }
        digest!(read)
    }

    fn census(&mut self) -> [usize; 2] {
        [self.read::<Position>().len(), self.read::<Status>().len()]
    }
}
