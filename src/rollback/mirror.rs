//! Keeps a twin in the scene for each entity of the simulation that is shown.
//!
//! A rollback issues ids again, and to other entities if one more was spawned this time. So an entity is
//! known by its birth, which such a correction leaves as it is.

use std::any::TypeId;
use std::collections::{BTreeMap, HashMap};
use std::mem::take;

use super::session::Session;
use crate::prelude::*;

/// The tick in which an entity first had something to show, and what tells it from others of that tick.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Birth {
    tick: u64,
    /// A bit for each shown type that it had. Past 64 types, they share bits.
    types: u64,
    /// How many entities of that tick and those types came before it.
    elders: u32,
}

/// It is in the simulation, so that it goes back with the ids.
#[derive(Resource, Clone, Default)]
struct Births(BTreeMap<Entity, Birth>);

struct ShownType {
    id: TypeId,
    is_on: fn(&World, Entity) -> bool,
    copy: fn(&World, Entity, &mut World, Entity, f32),
    remove: fn(&mut World, Entity),
}

struct Twin {
    entity: Entity,
    /// For each shown type, whether the twin has it from the simulation. The scene's own are left alone.
    copied: Vec<bool>,
    parent: Option<Entity>,
}

#[derive(Default)]
pub(super) struct Mirror {
    components: Vec<ShownType>,
    resources: Vec<fn(&World, &mut World)>,
    twins: BTreeMap<Birth, Twin>,
}

impl Mirror {
    pub fn add_component<T: Component + Clone>(&mut self) {
        let id = TypeId::of::<T>();
        if self.components.iter().all(|known| known.id != id) {
            self.components.push(ShownType {
                id,
                is_on: World::has::<T>,
                copy: if id == TypeId::of::<Transform>() { copy_transform } else { copy::<T> },
                remove: |scene, twin| _ = scene.remove::<T>(twin),
            });
        }
    }

    pub fn add_resource<R: Resource + Clone>(&mut self) {
        self.resources.push(|simulation, scene| match simulation.get_resource::<R>() {
            Some(resource) => scene.insert_resource(resource.clone()),
            None => _ = scene.remove_resource::<R>(),
        });
    }

    pub fn note_births(&self, simulation: &mut World, tick: u64) {
        let Births(mut births) = simulation.remove_resource().unwrap_or_default();
        births.retain(|&entity, _| simulation.contains(entity));
        let mut newborn = simulation.entities();
        newborn.retain(|entity| !births.contains_key(entity));
        newborn.sort_by_key(|&entity| simulation.spawn_order(entity));
        let mut counts = HashMap::new();
        for entity in newborn {
            let bits = self.components.iter().map(|shown| (shown.is_on)(simulation, entity));
            let types = bits.fold(0_u64, |types, bit| types.rotate_left(1) | u64::from(bit));
            if types != 0 {
                let count = counts.entry(types).or_insert(0);
                births.insert(entity, Birth { tick, types, elders: *count });
                *count += 1;
            }
        }
        simulation.insert_resource(Births(births));
    }

    /// `blend` says how far the frame is between the last two ticks.
    pub fn show(&mut self, simulation: &World, scene: &mut World, blend: f32) {
        for copy in &self.resources {
            copy(simulation, scene);
        }
        let mut living: Vec<_> = simulation.resource::<Births>().0.iter().collect();
        // Twins are spawned in the order of their entities, which is also the order of drawing.
        living.sort_by_key(|&(&entity, _)| simulation.spawn_order(entity));

        let mut gone = take(&mut self.twins);
        let mut by_entity = HashMap::new();
        for &(&entity, birth) in &living {
            let kept = gone.remove(birth).filter(|twin| scene.contains(twin.entity));
            let twin = kept.unwrap_or_else(|| Twin {
                entity: scene.spawn(()),
                copied: vec![false; self.components.len()],
                parent: None,
            });
            by_entity.insert(entity, twin.entity);
            self.twins.insert(*birth, twin);
        }
        scene.resource_mut::<Session>().twins = by_entity;

        for (&entity, birth) in living {
            let twin = self.twins.get_mut(birth).expect("each living entity has just got a twin");
            twin.follow_family(simulation, entity, scene);
            for (shown, was_copied) in self.components.iter().zip(&mut twin.copied) {
                let is_on = (shown.is_on)(simulation, entity);
                if is_on {
                    (shown.copy)(simulation, entity, scene, twin.entity, blend);
                } else if *was_copied {
                    (shown.remove)(scene, twin.entity);
                }
                *was_copied = is_on;
            }
        }
        // This comes last, when the children that outlive their parents have left them.
        for twin in gone.into_values() {
            scene.despawn(twin.entity);
        }
    }
}

impl Twin {
    fn follow_family(&mut self, simulation: &World, entity: Entity, scene: &mut World) {
        let session = scene.resource::<Session>();
        let parent = simulation.parent(entity).and_then(|parent| session.twin(parent));
        if parent != self.parent {
            scene.remove_parent(self.entity);
            // If two have swapped places this is a cycle for now, and works in the next frame.
            self.parent = parent.filter(|&parent| scene.set_parent(self.entity, parent).is_ok());
        }
        let is_active = simulation.is_active(entity);
        if scene.contains(self.entity) && scene.is_active(self.entity) != is_active {
            scene.set_active(self.entity, is_active);
        }
    }
}

fn copy<T: Component + Clone>(from: &World, entity: Entity, to: &mut World, twin: Entity, _: f32) {
    if let Some(value) = from.get::<T>(entity) {
        put(to, twin, value);
    }
}

fn copy_transform(from: &World, entity: Entity, to: &mut World, twin: Entity, blend: f32) {
    if let Some(place) = from.get::<Transform>(entity) {
        let smooth = from.get::<Smooth>(entity);
        put(to, twin, &smooth.map_or(*place, |smooth| smooth.blended(place, blend)));
    }
}

/// Hooks run only when the twin gains the component.
fn put<T: Component + Clone>(scene: &mut World, twin: Entity, value: &T) {
    match scene.get_mut::<T>(twin) {
        Some(old) => old.clone_from(value),
        None => _ = scene.insert(twin, value.clone()),
    }
}
