//! Puts what a scene draws in order: by layer, then spawn order, then kind.
//!
//! The sorted list is kept from frame to frame. One pass drops what has gone or changed layer, and
//! what is new is sorted and merged in: O(n + k log k) for k changes, with no change tracking.

use std::ops::Range;

use runaway::prelude::*;

use crate::{Layer, Placements};

/// One of the things that an entity draws; they go in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Kind(u32);

impl Kind {
    pub const SHAPE: Kind = Kind(0);
    pub const SPRITE: Kind = Kind(1);
    pub const TEXT: Kind = Kind(2);

    pub fn of_function(place: usize) -> Kind {
        Kind(3 + place as u32)
    }

    #[inline]
    pub fn function(self) -> Option<usize> {
        Some(self.0.checked_sub(3)? as usize)
    }
}

pub(super) struct Item {
    pub entity: Entity,
    pub layer: Layer,
    pub kind: Kind,
    pub quads: Range<u32>,
    /// The entity's previous item, or one past all items.
    previous: u32,
    listed: bool,
}

#[derive(Clone, Copy)]
struct Entry {
    entity: Entity,
    spawn_order: u64,
    layer: Layer,
    kind: Kind,
    item: u32,
}

impl Entry {
    #[inline]
    fn key(&self) -> (Layer, u64, Kind) {
        (self.layer, self.spawn_order, self.kind)
    }
}

#[derive(Default)]
pub(crate) struct DrawOrder {
    /// This frame's, in the order of storage.
    items: Vec<Item>,
    /// By entity index. An entry counts only if the item that it names is that entity's.
    last_items: Vec<u32>,
    entries: Vec<Entry>,
    fresh: Vec<Entry>,
    /// Places in `items`, in drawing order.
    sorted: Vec<u32>,
    by_height: Vec<u64>,
}

impl DrawOrder {
    pub(super) fn start_frame(&mut self) {
        self.items.clear();
    }

    #[inline(always)]
    pub(super) fn add(&mut self, entity: Entity, layer: Layer, kind: Kind, quads: Range<usize>) {
        let index = entity.index() as usize;
        if index >= self.last_items.len() {
            self.last_items.resize(index + 1, u32::MAX);
        }
        let last = std::mem::replace(&mut self.last_items[index], self.items.len() as u32);
        let is_own = self.items.get(last as usize).is_some_and(|item| item.entity == entity);
        let (previous, quads) =
            (if is_own { last } else { u32::MAX }, quads.start as u32..quads.end as u32);
        self.items.push(Item { entity, layer, kind, quads, previous, listed: false });
    }

    pub(super) fn sort(&mut self, world: &World, placements: &Placements, y_sorted: &[Layer]) {
        self.drop_stale();
        if self.entries.len() < self.items.len() {
            self.merge_fresh(world);
        }
        self.sorted.clear();
        self.sorted.extend(self.entries.iter().map(|entry| entry.item));
        for &layer in y_sorted {
            self.sort_by_height(layer, world, placements);
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Item> {
        self.sorted.iter().map(|&item| &self.items[item as usize])
    }

    fn drop_stale(&mut self) {
        self.entries.retain_mut(|entry| {
            entry.item = self.last_items[entry.entity.index() as usize];
            while let Some(item) =
                self.items.get_mut(entry.item as usize).filter(|item| item.entity == entry.entity)
            {
                if item.kind == entry.kind {
                    item.listed = item.layer == entry.layer;
                    return item.listed;
                }
                entry.item = item.previous;
            }
            false
        });
    }

    fn merge_fresh(&mut self, world: &World) {
        let unlisted = self.items.iter().zip(0..).filter(|(item, _)| !item.listed);
        self.fresh.extend(unlisted.map(|(&Item { entity, layer, kind, .. }, item)| Entry {
            entity,
            spawn_order: world.spawn_order(entity).unwrap_or_default(),
            layer,
            kind,
            item,
        }));
        self.fresh.sort_unstable_by_key(Entry::key);
        // Merging from the back moves only the entries that come after a fresh one.
        let mut kept = self.entries.len();
        self.entries.extend_from_slice(&self.fresh);
        while let Some(fresh) = self.fresh.pop() {
            while kept > 0 && self.entries[kept - 1].key() > fresh.key() {
                self.entries[kept + self.fresh.len()] = self.entries[kept - 1];
                kept -= 1;
            }
            self.entries[kept + self.fresh.len()] = fresh;
        }
    }

    fn sort_by_height(&mut self, layer: Layer, world: &World, placements: &Placements) {
        let start = self.entries.partition_point(|entry| entry.layer < layer);
        let entries =
            &self.entries[start..self.entries.partition_point(|entry| entry.layer <= layer)];
        let mut has_children = false;
        self.by_height.clear();
        self.by_height.extend(entries.iter().zip(0..).map(|(entry, rank): (_, u64)| {
            let leader = placements.leader(entry.entity);
            has_children |= leader != entry.entity;
            u64::from(sortable(placements.position(leader).unwrap_or_default().y)) << 32 | rank
        }));
        self.by_height.sort_unstable();
        let entry_of = |key: u64| &entries[key as u32 as usize];
        if has_children {
            // Families at one height must not interleave.
            for level in self.by_height.chunk_by_mut(|a, b| a >> 32 == b >> 32) {
                level
                    .sort_by_key(|&key| world.spawn_order(placements.leader(entry_of(key).entity)));
            }
        }
        for (place, &key) in self.sorted[start..].iter_mut().zip(&self.by_height) {
            *place = entry_of(key).item;
        }
    }
}

/// Bits that sort as the number does, with both zeros equal.
#[inline]
fn sortable(number: f32) -> u32 {
    let bits = (number + 0.0).to_bits();
    if bits >> 31 == 0 { bits | 1 << 31 } else { !bits }
}
