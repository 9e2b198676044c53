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
    /// Of `items`.
    place: u32,
}

impl Entry {
    #[inline]
    fn key(&self) -> (Layer, u64, Kind) {
        (self.item.layer, self.spawn_order, self.item.kind)
    }
}

const NONE: u32 = u32::MAX;

/// Each scene keeps one as a resource.
#[derive(Resource, Default)]
pub(super) struct DrawOrder {
    /// In the order of storage. Past those added in this frame, they are the last frame's.
    items: Vec<Item>,
    /// Where each item's quads start, and then where the last one's end.
    bounds: Vec<u32>,
    /// The items from this place on are calls of `#[draw]` functions.
    first_function_call: u32,
    changed: bool,
    entries: Vec<Entry>,
    /// Places in `items`, in the order of `entries`.
    by_spawn_order: Vec<u32>,
    /// The same, with the y-sorted layers sorted.
    by_height: Vec<u32>,
    /// Each layer's part of those.
    layers: Vec<(Layer, Range<usize>)>,
    /// By entity index, and by item: each entity's items as a linked list.
    last_items: Vec<u32>,
    previous_items: Vec<u32>,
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
        let (item, place) = (Item { entity, layer, kind }, self.bounds.len() - 1);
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
        if std::mem::take(&mut self.changed) || len != self.items.len() {
            self.items.truncate(len);
            self.catch_up(world);
        }
        self.by_height.clear();
        for layer in 0..self.layers.len() {
            if y_sorted.contains(&self.layers[layer].0) {
                self.sort_by_height(self.layers[layer].1.clone(), world, placements);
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

    fn catch_up(&mut self, world: &World) {
        self.link_items();
        let mut listed = vec![false; self.items.len()];
        self.entries.retain_mut(|entry| {
            entry.place = self.last_items[entry.item.entity.index() as usize];
            while let Some(item) = self.items.get(entry.place as usize) {
                if *item == entry.item {
                    listed[entry.place as usize] = true;
                    return true;
                }
                entry.place = self.previous_items[entry.place as usize];
            }
            false
        });
        let fresh = self.items.iter().zip(0..).filter(|&(_, place)| !listed[place as usize]);
        let spawn_order = |item: &Item| world.spawn_order(item.entity).unwrap_or_default();
        self.merge(
            fresh
                .map(|(item, place)| Entry { item: *item, spawn_order: spawn_order(item), place })
                .collect(),
        );

        self.by_spawn_order.clear();
        self.by_spawn_order.extend(self.entries.iter().map(|entry| entry.place));
        self.layers.clear();
        let mut start = 0;
        while let Some(&Entry { item: Item { layer, .. }, .. }) = self.entries.get(start) {
            let end = self.entries.partition_point(|entry| entry.item.layer <= layer);
            self.layers.push((layer, std::mem::replace(&mut start, end)..end));
        }
    }

    fn link_items(&mut self) {
        let indices = self.items.iter().map(|item| item.entity.index() as usize);
        let len = indices.clone().max().map_or(0, |most| most + 1).max(self.last_items.len());
        self.last_items.clear();
        self.last_items.resize(len, NONE);
        self.previous_items.clear();
        self.previous_items.extend(
            indices
                .zip(0..)
                .map(|(index, place)| std::mem::replace(&mut self.last_items[index], place)),
        );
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
            (sortable(placements.position(leader(place)).unwrap_or_default().y), place)
        }));
        radsort::sort_by_key(&mut self.heights, |&(height, _)| height);
        if !world.hierarchy().is_empty() {
            // Families at one height must not interleave.
            for level in self.heights.chunk_by_mut(|a, b| a.0 == b.0) {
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
