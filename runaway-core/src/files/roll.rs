//! Which entities a save or a checksum covers, and the place of each among them.

use runaway_macros::Component;
use serde::{Deserialize, Serialize};

use crate::entity::Entity;
use crate::hash::Set;
use crate::world::World;

/// Leaves an entity and its descendants out of saves and checksums. It suits sparks, labels and
/// whatever else the game can do without, or makes again.
///
/// Their components need not be registered. A reference to one of them is saved as a reference to a
/// dead entity. [`World::resume`] despawns them, as it does every entity.
///
/// ```
/// # use runaway::prelude::*;
/// use runaway::saves::NotSaved;
///
/// let mut world = World::new();
/// let hero = world.spawn(());
/// let before = world.checksum();
/// world.spawn_child(hero, NotSaved);
/// assert_eq!(world.checksum(), before);
///
/// world.resume(&world.save()?)?;
/// assert_eq!(world.entities(), [hero]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("Unsaved", "DontSave", "transient"))]
#[derive(Component, Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct NotSaved;

/// The entities that are saved, in spawn order.
pub(super) struct Roll {
    pub entities: Vec<Entity>,
    /// By entity index, a place in `entities`, or one past them all.
    places: Vec<u32>,
}

impl Roll {
    pub fn of(world: &World) -> Roll {
        let left_out = not_saved(world);
        let mut by_age = Vec::with_capacity(world.len());
        let saved = world.store.entities().filter(|entity| !left_out.contains(entity));
        saved.for_each(|entity| by_age.push((world.store.spawn_order(entity), entity)));
        // The stable sort only merges runs, and a group is mostly one run.
        by_age.sort_by_key(|&(order, _)| order);
        let entities: Vec<_> = by_age.into_iter().map(|(_, entity)| entity).collect();

        let slots = entities.iter().map(|entity| entity.slot() + 1).max().unwrap_or(0);
        let mut places = vec![u32::MAX; slots];
        for (entity, place) in entities.iter().zip(0..) {
            places[entity.slot()] = place;
        }
        Roll { entities, places }
    }

    /// `None` for an entity that is dead or not saved.
    #[inline]
    pub fn place(&self, entity: Entity) -> Option<u32> {
        let place = *self.places.get(entity.slot())?;
        (self.entities.get(place as usize) == Some(&entity)).then_some(place)
    }
}

/// The entities that are [`NotSaved`], and their descendants.
fn not_saved(world: &World) -> Set<Entity> {
    let mut found = Set::default();
    let mut waiting = Vec::new();
    world.store.for_each_value(|entity, _: &NotSaved| waiting.push(entity));
    while let Some(entity) = waiting.pop() {
        if found.insert(entity) {
            waiting.extend(world.children(entity));
        }
    }
    found
}
