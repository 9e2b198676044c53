//! Puts what a scene draws in order: by layer, then spawn order, then the order in which it was painted.
//!
//! Things are often painted in that order already, and otherwise the last frame's order often still holds.
//! Both are checked in one pass, and only then is anything sorted.

use std::ops::Range;

use runaway::prelude::*;

use super::thing::Thing;
use crate::base::sort_by_key;
use crate::space::{Layer, Placements};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Key {
    layer: i32,
    spawn_order: u64,
    place: u32,
}

#[derive(Default)]
pub(super) struct DrawOrder {
    /// Places among the frame's things.
    by_spawn_order: Vec<u32>,
    /// The same, with the y-sorted layers sorted. It is empty if there are none.
    by_height: Vec<u32>,
    /// The range that each layer has in both of those lists.
    layers: Vec<(Layer, Range<usize>)>,
    /// The things that were last sorted.
    sorted: Range<usize>,
    keys: Vec<Key>,
    /// The height and the place of each thing of the layer that is being y-sorted.
    heights: Vec<(u32, u32)>,
}

impl DrawOrder {
    /// Sorts the things from `first` on.
    pub fn sort(&mut self, things: &[Thing], first: usize, world: &World, y_sorted: &[Layer]) {
        let key =
            |thing: &Thing| (thing.layer.0, world.spawn_order(thing.entity).unwrap_or_default());
        let key_at = |place: u32| {
            let (layer, spawn_order) = key(&things[place as usize]);
            Key { layer, spawn_order, place }
        };
        let places = first as u32..things.len() as u32;
        let has_same_places = self.sorted == (first..things.len());
        self.sorted = first..things.len();
        if things[first..].iter().map(key).is_sorted() {
            self.by_spawn_order.clear();
            self.by_spawn_order.extend(places);
        } else if !(has_same_places && self.by_spawn_order.iter().map(|&it| key_at(it)).is_sorted())
        {
            self.keys.clear();
            self.keys.extend(places.map(key_at));
            radsort::sort_by_key(&mut self.keys, |key| key.spawn_order);
            radsort::sort_by_key(&mut self.keys, |key| key.layer);
            self.by_spawn_order.clear();
            self.by_spawn_order.extend(self.keys.iter().map(|key| key.place));
        }
        self.find_layers(things);
        self.by_height.clear();
        for place in 0..self.layers.len() {
            let (layer, range) = self.layers[place].clone();
            if y_sorted.contains(&layer) {
                self.sort_by_height(things, range, world);
            }
        }
    }

    /// Each layer that has anything, with the places of its things in drawing order.
    pub fn layers(&self) -> impl Iterator<Item = (Layer, &[u32])> {
        let sorted = if self.by_height.is_empty() { &self.by_spawn_order } else { &self.by_height };
        self.layers.iter().map(|(layer, range)| (*layer, &sorted[range.clone()]))
    }

    fn find_layers(&mut self, things: &[Thing]) {
        let layer_at = |place: u32| things[place as usize].layer;
        self.layers.clear();
        let mut start = 0;
        while let Some(&first) = self.by_spawn_order.get(start) {
            let layer = layer_at(first);
            let end = self.by_spawn_order.partition_point(|&place| layer_at(place) <= layer);
            self.layers.push((layer, start..end));
            start = end;
        }
    }

    fn sort_by_height(&mut self, things: &[Thing], range: Range<usize>, world: &World) {
        if self.by_height.is_empty() {
            self.by_height.extend_from_slice(&self.by_spawn_order);
        }
        let with_height = |&place: &u32| (sortable(things[place as usize].height), place);
        self.heights.clear();
        self.heights.extend(self.by_spawn_order[range.clone()].iter().map(with_height));
        radsort::sort_by_key(&mut self.heights, |&(height, _)| height);
        if !world.hierarchy().is_empty() {
            // Families at one height must not interleave.
            let placements = world.resource::<Placements>();
            let leader = |place: u32| placements.leader(things[place as usize].entity);
            let family = |&(_, place): &(u32, u32)| world.spawn_order(leader(place));
            for level in self.heights.chunk_by_mut(|(a, _), (b, _)| a == b) {
                // They seldom do, and the sort allocates.
                if !level.is_sorted_by_key(family) {
                    sort_by_key(level, family);
                }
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
