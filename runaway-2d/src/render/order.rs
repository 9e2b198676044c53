//! Puts what a scene draws in order: by layer, then spawn order, then kind.
//!
//! The sorted list is kept from frame to frame, and stands as long as the same things come in the
//! same order. Otherwise one pass drops what has gone or changed layer, and what is new is sorted and
//! merged in: O(n + k log k) for k changes, with no change tracking.

use std::ops::Range;

use runaway::prelude::*;

use crate::space::{Layer, Placements};

/// One of the things that an entity draws. Its components come first, in the order of their drawers,
/// and then its `#[draw]` functions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Kind(u32);

impl Kind {
    const FIRST_FUNCTION: u32 = 1 << 16;

    pub fn of_drawer(place: usize) -> Kind {
        Kind(place as u32)
    }

    pub fn of_function(place: usize) -> Kind {
        Kind(Kind::FIRST_FUNCTION + place as u32)
    }

    /// The place of its function, if it is one.
    pub fn function(self) -> Option<usize> {
        Some(self.0.checked_sub(Kind::FIRST_FUNCTION)? as usize)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Item {
    pub entity: Entity,
    pub layer: Layer,
    pub kind: Kind,
}

#[derive(Clone, Copy)]
struct Entry {
    item: Item,
    spawn_order: u64,
    /// Its place in `items`.
    place: u32,
}

impl Entry {
    #[inline]
    fn key(&self) -> (Layer, u64, Kind) {
        (self.item.layer, self.spawn_order, self.item.kind)
    }
}

/// Ends the linked list of an entity's items.
const NO_ITEM: u32 = u32::MAX;

/// Each scene keeps one as a resource.
#[derive(Resource, Default)]
pub(super) struct DrawOrder {
    /// The items in the order of storage. Those past the ones added so far are the last frame's.
    items: Vec<Item>,
    /// Where each item's quads start, and then where the last one's end.
    bounds: Vec<u32>,
    /// The items from this place on are calls of `#[draw]` functions.
    first_function_call: u32,
    /// Whether any item so far differs from the one at its place in the last frame.
    changed: bool,
    /// The world's number of restores, when `entries` was made. A restore issues old ids again.
    restores: u64,
    /// The items, sorted by [`Entry::key`].
    entries: Vec<Entry>,
    /// Places in `items`, in the order of `entries`.
    by_spawn_order: Vec<u32>,
    /// The same, with the y-sorted layers sorted.
    by_height: Vec<u32>,
    /// The range that each layer has in both of those lists.
    layers: Vec<(Layer, Range<usize>)>,
    /// For each entity index, the place of the entity's last item, where its linked list starts.
    last_items: Vec<u32>,
    /// For each item, the place of the same entity's item before it.
    previous_items: Vec<u32>,
    /// The height and the place of each item of the layer that is being y-sorted.
    heights: Vec<(u32, u32)>,
}

impl DrawOrder {
    pub(super) fn start_frame(&mut self, first_quad: usize) {
        self.bounds.clear();
        self.bounds.push(first_quad as u32);
    }

    /// The item's quads are those from the last item's up to `end`.
    #[inline(always)]
    pub(super) fn add(&mut self, entity: Entity, layer: Layer, kind: Kind, end: usize) {
        let item = Item { entity, layer, kind };
        let place = self.bounds.len() - 1;
        if self.items.get(place) != Some(&item) {
            self.items.truncate(place);
            self.items.push(item);
            self.changed = true;
        }
        self.bounds.push(end as u32);
    }

    /// Says that all further items of this frame are calls of `#[draw]` functions.
    pub(super) fn start_function_calls(&mut self) {
        self.first_function_call = self.len();
    }

    #[inline(always)]
    pub(super) fn is_function_call(&self, place: u32) -> bool {
        place >= self.first_function_call
    }

    /// Where this scene's quads start in the frame.
    pub(super) fn first_quad(&self) -> usize {
        self.bounds[0] as usize
    }

    /// How many items this frame has so far.
    fn len(&self) -> u32 {
        self.bounds.len() as u32 - 1
    }

    pub(super) fn sort(&mut self, world: &World, placements: &Placements, y_sorted: &[Layer]) {
        let len = self.len() as usize;
        if self.restores != world.restores() {
            self.restores = world.restores();
            self.entries.clear();
            self.changed = true;
        }
        if self.changed || len != self.items.len() {
            self.changed = false;
            self.items.truncate(len);
            self.catch_up(world);
        }
        self.by_height.clear();
        for place in 0..self.layers.len() {
            let (layer, range) = self.layers[place].clone();
            if y_sorted.contains(&layer) {
                self.sort_by_height(range, world, placements);
            }
        }
    }

    /// Each layer that has anything, with its items in drawing order.
    pub(super) fn layers(&self) -> impl Iterator<Item = (Layer, &[u32])> {
        let sorted = if self.by_height.is_empty() { &self.by_spawn_order } else { &self.by_height };
        self.layers.iter().map(|(layer, range)| (*layer, &sorted[range.clone()]))
    }

    pub(super) fn item(&self, place: u32) -> Item {
        self.items[place as usize]
    }

    #[inline(always)]
    pub(super) fn quads(&self, place: u32) -> Range<u32> {
        self.bounds[place as usize]..self.bounds[place as usize + 1]
    }

    /// Brings the sorted lists up to date with `items`.
    fn catch_up(&mut self, world: &World) {
        self.link_items();
        let mut has_entry = vec![false; self.items.len()];
        self.entries.retain_mut(|entry| {
            entry.place = self.last_items[entry.item.entity.index() as usize];
            while let Some(item) = self.items.get(entry.place as usize) {
                if *item == entry.item {
                    has_entry[entry.place as usize] = true;
                    return true;
                }
                entry.place = self.previous_items[entry.place as usize];
            }
            false
        });
        let mut fresh = Vec::new();
        for (place, &item) in self.items.iter().enumerate() {
            if !has_entry[place] {
                let spawn_order = world.spawn_order(item.entity).unwrap_or_default();
                fresh.push(Entry { item, spawn_order, place: place as u32 });
            }
        }
        self.merge(fresh);

        self.by_spawn_order.clear();
        self.by_spawn_order.extend(self.entries.iter().map(|entry| entry.place));
        self.find_layers();
    }

    fn find_layers(&mut self) {
        self.layers.clear();
        let mut start = 0;
        while let Some(first) = self.entries.get(start) {
            let layer = first.item.layer;
            let end = self.entries.partition_point(|entry| entry.item.layer <= layer);
            self.layers.push((layer, start..end));
            start = end;
        }
    }

    fn link_items(&mut self) {
        let indices = self.items.iter().map(|item| item.entity.index() as usize);
        let needed = indices.clone().max().map_or(0, |highest| highest + 1);
        // It never shrinks, because the entities of old entries are looked up in it too.
        let len = needed.max(self.last_items.len());
        self.last_items.clear();
        self.last_items.resize(len, NO_ITEM);
        self.previous_items.resize(self.items.len(), NO_ITEM);
        for (place, index) in indices.enumerate() {
            self.previous_items[place] = self.last_items[index];
            self.last_items[index] = place as u32;
        }
    }

    /// Merging from the back moves only the entries that come after a fresh one.
    fn merge(&mut self, mut fresh: Vec<Entry>) {
        fresh.sort_unstable_by_key(Entry::key);
        let mut kept = self.entries.len();
        self.entries.extend_from_slice(&fresh);
        while let Some(last) = fresh.pop() {
            while kept > 0 && self.entries[kept - 1].key() > last.key() {
                self.entries[kept + fresh.len()] = self.entries[kept - 1];
                kept -= 1;
            }
            self.entries[kept + fresh.len()] = last;
        }
    }

    fn sort_by_height(&mut self, range: Range<usize>, world: &World, placements: &Placements) {
        if self.by_height.is_empty() {
            self.by_height.extend_from_slice(&self.by_spawn_order);
        }
        let leader = |place: u32| placements.leader(self.items[place as usize].entity);
        self.heights.clear();
        self.heights.extend(self.by_spawn_order[range.clone()].iter().map(|&place| {
            let position = placements.position(leader(place)).unwrap_or_default();
            (sortable(position.y), place)
        }));
        radsort::sort_by_key(&mut self.heights, |&(height, _)| height);
        if !world.hierarchy().is_empty() {
            // Families at one height must not interleave.
            for level in self.heights.chunk_by_mut(|(a, _), (b, _)| a == b) {
                level.sort_by_key(|&(_, place)| world.spawn_order(leader(place)));
            }
        }
        for (sorted, &(_, place)) in self.by_height[range].iter_mut().zip(&self.heights) {
            *sorted = place;
        }
    }
}

/// Bits that sort as the number does, with both zeros equal.
#[inline]
fn sortable(number: f32) -> u32 {
    let bits = (number + 0.0).to_bits();
    if bits >> 31 == 0 { bits | 1 << 31 } else { !bits }
}
