//! `Collisions` in a save. Things have moved since the index was made, so it cannot be worked out again.

use runaway::glam::Mat2;
use runaway::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Collisions;
use super::contacts::{Contacts, Pair};
use super::entry::{Entry, History};
use super::index::Slot;
use super::sliders::NewSliders;
use crate::base::{Set, sort_by_key};
use crate::features::collider::Collider;
use crate::features::tilemap::TileMap;

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Collisions", default, deny_unknown_fields)]
struct Saved {
    /// In spawn order, which does not depend on the order of visits.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    colliders: Vec<SavedEntry>,
    touching: Set<Pair>,
    #[serde(skip_serializing_if = "Set::is_empty")]
    held: Set<Pair>,
    #[serde(skip_serializing_if = "Set::is_empty")]
    new_sliders: Set<Entity>,
    #[serde(skip_serializing_if = "Set::is_empty")]
    teleported: Set<Entity>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedEntry {
    entity: Entity,
    collider: Collider,
    position: Vec2,
    #[serde(default, skip_serializing_if = "is_identity")]
    axes: Mat2,
    #[serde(default, skip_serializing_if = "is_default")]
    history: History,
    #[serde(default, skip_serializing_if = "is_default")]
    unfollowed: Option<Affine2>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// It compares bits, since a checksum tells -0 from 0.
fn is_identity(axes: &Mat2) -> bool {
    axes.to_cols_array().map(f32::to_bits) == Mat2::IDENTITY.to_cols_array().map(f32::to_bits)
}

impl Serialize for Collisions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut entries: Vec<&Entry> = self.index.entries().filter(|it| !it.is_ignored()).collect();
        sort_by_key(&mut entries, |entry| entry.spawn_order);
        let colliders = entries.into_iter().map(|entry| SavedEntry {
            entity: entry.entity,
            collider: entry.collider,
            position: entry.place.translation,
            axes: entry.place.matrix2,
            history: entry.history,
            unfollowed: self.index.unfollowed.get(&entry.entity).copied(),
        });
        let (touching, new_sliders) = (self.contacts.overlaps(), self.new_sliders.all());
        let held = self.contacts.held.clone();
        Saved {
            colliders: colliders.collect(),
            teleported: self.index.teleported.clone(),
            touching,
            held,
            new_sliders,
        }
        .serialize(serializer)
    }
}

/// The bound always holds. It keeps the signature as a derive gave it in the first release.
impl<'de> Deserialize<'de> for Collisions
where
    Collisions: Default,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved { teleported, colliders, touching, held, new_sliders } =
            Saved::deserialize(deserializer)?;
        let (contacts, new_sliders) = (Contacts::of(touching, held), NewSliders::of(new_sliders));
        let mut collisions = Collisions { contacts, new_sliders, ..Collisions::default() };
        // Spawn orders are only compared with each other, until the next update reads the true ones.
        for (saved, spawn_order) in colliders.into_iter().zip(0..) {
            let SavedEntry { entity, collider, position, axes, history, unfollowed } = saved;
            let place = Affine2::from_mat2_translation(axes, position);
            collisions
                .index
                .insert(Entry { history, ..Entry::new(entity, spawn_order, collider, place) });
            collisions.index.unfollowed.extend(unfollowed.map(|from| (entity, from)));
        }
        collisions.index.teleported = teleported;
        collisions.index.finish_changes();
        Ok(collisions)
    }
}

/// A save holds no tiles for the entries of tile maps, since their entities have them.
pub(super) fn add_tiles(world: &mut World) {
    if world.get_resource::<Collisions>().is_none() {
        return;
    }
    world.with_resource(|world, Collisions { index, .. }| {
        for (entity, map) in
            world.view::<(Entity, &TileMap)>().iter().filter(|(_, map)| map.has_solids())
        {
            let lacks_tiles = |&slot: &Slot| {
                index.entry(slot).tiles.is_none() && index.entry(slot).collider == map.collider()
            };
            if let Some(slot) = index.slot_of(entity).filter(lacks_tiles) {
                index.set_tiles(slot, Some(map));
            }
        }
        index.finish_changes();
    });
}
