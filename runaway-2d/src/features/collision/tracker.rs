//! Finds the colliders that have come, gone or changed, without looking at those that cannot have.

use runaway::frontend::{Chunk, ColumnVersion, KnownRows};
use runaway::prelude::*;

use super::entry::Entry;
use super::index::{Index, Slot};
use super::parents::Parents;
use crate::features::collider::Collider;
use crate::features::tilemap::TileMap;
use crate::space::Transform;

#[derive(Clone, Default)]
pub(super) struct Tracker {
    /// One for each of the world's chunks.
    chunks: Vec<KnownChunk>,
    /// The entities whose collider or transform was in no chunk, and the tile maps. No version tells of their changes.
    loose: Vec<Entity>,
    pub parents: Parents,
    /// Until then, the index has only what a save has put there.
    has_run: bool,
}

#[derive(Clone, Default)]
struct KnownChunk {
    rows: KnownRows,
    /// Those of the colliders and the transforms.
    versions: Option<[ColumnVersion; 2]>,
    /// One for each row.
    slots: Vec<Slot>,
}

impl Tracker {
    pub fn refresh(&mut self, world: &World, index: &mut Index) {
        let mut doubtful = std::mem::take(&mut self.loose);
        if !std::mem::replace(&mut self.has_run, true) {
            doubtful.extend(index.entries().map(|entry| entry.entity));
        }
        self.parents.refresh(world, &mut doubtful);

        self.loose.extend(world.view::<Entity>().with::<TileMap>());
        let has_maps = !self.loose.is_empty();
        let mut chunks = world.chunks();
        self.chunks.resize_with(self.chunks.len().max(chunks.len()), KnownChunk::default);
        for known in &mut self.chunks {
            match chunks.next().and_then(|chunk| Some((chunk, chunk.column::<Collider>()?))) {
                Some((chunk, colliders)) => {
                    let mut placer = Placer { world, parents: &mut self.parents, index, has_maps };
                    known.refresh(chunk, colliders, &mut placer, &mut doubtful);
                }
                // After a restore, another chunk or none may have the place of one with colliders.
                None if known.versions.is_some() => {
                    let slots = std::mem::take(known).slots;
                    doubtful.extend(slots.into_iter().filter_map(|slot| index.entity_at(slot)));
                }
                None => {}
            }
        }

        self.loose.extend(world.outside_chunks::<Collider>());
        self.loose
            .extend(world.outside_chunks::<Transform>().filter(|&it| world.has::<Collider>(it)));
        let mut placer = Placer { world, parents: &mut self.parents, index, has_maps };
        for &entity in doubtful.iter().chain(&self.loose) {
            let of_tiles = || placer.tiles_of(entity).map(TileMap::collider);
            match world.get(entity).copied().or_else(of_tiles).filter(|_| world.is_active(entity)) {
                Some(collider) => _ = placer.put(entity, None, &collider, world.get(entity)),
                None => placer.index.remove(entity),
            }
        }
    }
}

impl KnownChunk {
    /// It adds the entities that may have left to `doubtful`.
    fn refresh(
        &mut self,
        chunk: Chunk,
        colliders: &[Collider],
        placer: &mut Placer,
        doubtful: &mut Vec<Entity>,
    ) {
        let (entities, transforms) = (chunk.entities(), chunk.column::<Transform>());
        let put = |placer: &mut Placer, row: usize, slot: Option<Slot>| {
            let transform =
                transforms.map(|it| &it[row]).or_else(|| placer.world.get(entities[row]));
            placer.put(entities[row], slot, &colliders[row], transform)
        };
        let gone = self.slots.drain(entities.len().min(self.slots.len())..);
        doubtful.extend(gone.filter_map(|slot| placer.index.entity_at(slot)));
        self.rows.update(chunk, |row| {
            let slot = put(placer, row, None);
            match self.slots.get_mut(row) {
                Some(known) => {
                    doubtful.extend(placer.index.entity_at(std::mem::replace(known, slot)))
                }
                None => self.slots.push(slot),
            }
        });
        let versions = [chunk.version::<Collider>(), chunk.version::<Transform>()];
        if self.versions.replace(versions).is_some_and(|known| known != versions) {
            for (row, &slot) in self.slots.iter().enumerate() {
                put(placer, row, Some(slot));
            }
        }
    }
}

struct Placer<'a> {
    world: &'a World,
    parents: &'a mut Parents,
    index: &'a mut Index,
    has_maps: bool,
}

impl<'a> Placer<'a> {
    #[inline]
    fn tiles_of(&self, entity: Entity) -> Option<&'a TileMap> {
        self.has_maps
            .then(|| self.world.get::<TileMap>(entity))
            .flatten()
            .filter(|it| it.has_solids())
    }

    /// Makes the entity's entry right. Giving its slot saves looking for that.
    #[inline]
    fn put(
        &mut self,
        entity: Entity,
        slot: Option<Slot>,
        collider: &Collider,
        transform: Option<&Transform>,
    ) -> Slot {
        // An entity has one entry, and its solid tiles take the place of its collider.
        let tiles = self.tiles_of(entity);
        let of_tiles = tiles.map(TileMap::collider);
        let collider = of_tiles.as_ref().unwrap_or(collider);
        let transform = transform.unwrap_or(&Transform::IDENTITY);
        let place = match (self.parents.matrix_above(entity, self.world), collider.transformed) {
            (None, false) => Affine2::from_translation(transform.position),
            (None, true) => transform.to_affine(),
            (Some(above), false) => {
                Affine2::from_translation(above.transform_point2(transform.position))
            }
            (Some(above), true) => above * transform.to_affine(),
        };
        let spawn_order = self.world.spawn_order(entity).unwrap_or_default();
        let slot = match slot.or_else(|| self.index.slot_of(entity)) {
            Some(slot) => {
                self.index.update(slot, spawn_order, collider, place);
                slot
            }
            None => self.index.insert(Entry::new(entity, spawn_order, *collider, place)),
        };
        self.index.set_tiles(slot, tiles);
        let root = self.parents.root_above(entity, self.world);
        self.index.set_root(slot, root.filter(|_| collider.is_solid()));
        slot
    }
}
