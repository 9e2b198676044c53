//! Holds an entry for each collider, and finds those near a place.
//!
//! Entries are in one of two trees. The *fresh* tree is built anew whenever anything in it changes. Entries
//! that keep still move on to the *settled* tree, which is only built again when they have cost the fresh
//! one as much as that takes. So still colliders cost nothing, and none costs more than twice its due.

use runaway::prelude::*;

use super::entry::Entry;
use crate::base::{Map, Set};
use crate::features::collider::Collider;
use crate::features::geometry::{Bounds, Item, Lanes, Sweep, Tree};
use crate::features::tilemap::TileMap;

/// The place of an entry. It is good for as long as the entity has an active collider.
pub(crate) type Slot = u32;

/// For how many updates an entry that has changed stays fresh, at least.
const UPDATES_BEFORE_SETTLING: u8 = 8;

#[derive(Clone, Copy, PartialEq)]
enum Tier {
    Free,
    /// With its place in the fresh tree, and the updates that it has yet to wait.
    Fresh {
        place: u32,
        wait: u8,
    },
    Settled {
        place: u32,
    },
}

#[derive(Clone, Default)]
pub(crate) struct Index {
    entries: Vec<Entry>,
    tiers: Vec<Tier>,
    slots: Map<Entity, Slot>,
    free: Vec<Slot>,
    /// It may also have slots that have been freed since the last `finish_changes`.
    fresh: Vec<Slot>,
    fresh_tree: Tree,
    is_fresh_tree_stale: bool,
    settled_tree: Tree,
    settled_len: usize,
    /// For each update since the last settling, how many fresh entries could have been settled.
    waste: usize,
    /// The entities that have left the settled tree since this was last emptied.
    pub(super) woken: Vec<Entity>,
    /// Where each solid that has moved was when bodies last moved.
    pub unfollowed: Map<Entity, Affine2>,
    /// The entities that jump to where the next refresh finds them.
    pub(super) teleported: Set<Entity>,
    items: Vec<Item>,
}

impl Index {
    #[inline]
    pub fn entry(&self, slot: Slot) -> &Entry {
        &self.entries[slot as usize]
    }

    #[inline]
    pub fn slot_of(&self, entity: Entity) -> Option<Slot> {
        self.slots.get(&entity).copied()
    }

    #[inline]
    pub fn get(&self, entity: Entity) -> Option<&Entry> {
        Some(self.entry(self.slot_of(entity)?))
    }

    /// It is `None` if the slot has been freed.
    pub(super) fn entity_at(&self, slot: Slot) -> Option<Entity> {
        (self.tiers[slot as usize] != Tier::Free).then(|| self.entry(slot).entity)
    }

    /// In no useful order.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.slots.values().map(|&slot| self.entry(slot))
    }

    /// It has all that have changed in the last few updates.
    pub fn fresh_entries(&self) -> impl Iterator<Item = &Entry> {
        self.fresh.iter().map(|&slot| self.entry(slot))
    }

    pub(super) fn is_settled(&self, entity: Entity) -> bool {
        self.slot_of(entity)
            .is_some_and(|slot| matches!(self.tiers[slot as usize], Tier::Settled { .. }))
    }

    /// It replaces any entry of the same entity.
    pub(super) fn insert(&mut self, entry: Entry) -> Slot {
        self.remove(entry.entity);
        let (entity, tier) = (entry.entity, Tier::Fresh { place: 0, wait: 0 });
        let slot = match self.free.pop() {
            Some(slot) => {
                self.entries[slot as usize] = entry;
                self.tiers[slot as usize] = tier;
                slot
            }
            None => {
                self.entries.push(entry);
                self.tiers.push(tier);
                self.entries.len() as Slot - 1
            }
        };
        self.slots.insert(entity, slot);
        self.fresh.push(slot);
        self.is_fresh_tree_stale = true;
        slot
    }

    pub(super) fn remove(&mut self, entity: Entity) {
        if let Some(slot) = self.slots.remove(&entity) {
            self.wake(slot);
            self.tiers[slot as usize] = Tier::Free;
            self.unfollowed.remove(&entity);
        }
    }

    /// It costs next to nothing if the entry is right already.
    #[inline]
    pub(super) fn update(
        &mut self,
        slot: Slot,
        spawn_order: u64,
        collider: &Collider,
        place: Affine2,
    ) {
        let entry = &mut self.entries[slot as usize];
        entry.spawn_order = spawn_order;
        if entry.place != place || entry.collider != *collider {
            entry.collider = *collider;
            self.wake(slot);
            self.set_place(slot, place);
        }
    }

    /// Gives an entry a tile map, or takes that away.
    #[inline]
    pub(super) fn set_tiles(&mut self, slot: Slot, tiles: Option<&TileMap>) {
        let entry = &mut self.entries[slot as usize];
        let is_same = match (&entry.tiles, tiles) {
            (Some(known), Some(tiles)) => known.has_solids_of(tiles),
            (known, tiles) => known.is_none() && tiles.is_none(),
        };
        if !is_same {
            entry.tiles = tiles.cloned().map(Box::new);
            entry.measure();
            self.wake(slot);
        }
    }

    /// Moves a body, so that searches find it in its new place at once.
    pub fn move_body(&mut self, slot: Slot, place: Affine2) {
        self.set_place(slot, place);
        self.is_fresh_tree_stale = true;
        if let Tier::Fresh { place, .. } = self.tiers[slot as usize] {
            self.fresh_tree.move_item(place as usize, self.entry(slot).bounds);
        }
    }

    #[inline]
    fn set_place(&mut self, slot: Slot, place: Affine2) {
        let entry = &mut self.entries[slot as usize];
        let (from, was_ignored) = (std::mem::replace(&mut entry.place, place), entry.is_ignored());
        entry.measure();
        if self.teleported.contains(&entry.entity) || was_ignored || entry.is_ignored() {
            entry.history.forget_moves();
            self.unfollowed.remove(&entry.entity);
        } else if from != place {
            entry.history.note_move(place.translation - from.translation, &entry.collider);
            if entry.collider.is_solid() {
                self.unfollowed.entry(entry.entity).or_insert(from);
            }
        }
    }

    #[inline]
    fn wake(&mut self, slot: Slot) {
        let tier = &mut self.tiers[slot as usize];
        if let Tier::Settled { place } = *tier {
            self.settled_tree.remove(place as usize);
            self.settled_len -= 1;
            self.woken.push(self.entries[slot as usize].entity);
            self.fresh.push(slot);
        }
        *tier = Tier::Fresh { place: 0, wait: UPDATES_BEFORE_SETTLING };
        self.is_fresh_tree_stale = true;
    }

    #[inline]
    pub(super) fn set_root(&mut self, slot: Slot, root: Option<Entity>) {
        self.entries[slot as usize].history.root = root;
    }

    pub(super) fn mark_slider(&mut self, entity: Entity) {
        if let Some(slot) = self.slot_of(entity) {
            self.entries[slot as usize].history.slides = true;
        }
    }

    /// Says which entries are those of bodies. They stay fresh, so that they can be moved.
    pub fn set_bodies(&mut self, bodies: impl Iterator<Item = Slot>) {
        for &slot in &self.fresh {
            self.entries[slot as usize].history.is_body = false;
        }
        for slot in bodies {
            if matches!(self.tiers[slot as usize], Tier::Settled { .. }) {
                self.wake(slot);
            }
            self.entries[slot as usize].history.is_body = true;
        }
    }

    /// Searches are only right after this.
    pub fn finish_changes(&mut self) {
        if !std::mem::take(&mut self.is_fresh_tree_stale) {
            return;
        }
        let is_free = |slot: &mut Slot| self.tiers[*slot as usize] == Tier::Free;
        self.free.extend(self.fresh.extract_if(.., is_free));
        self.items.clear();
        self.items.extend(self.fresh.iter().filter_map(|&slot| item_of(&self.entries, slot)));
        self.fresh_tree.rebuild(&mut self.items);
        for (item, new_place) in self.items.iter().zip(0..) {
            if let Tier::Fresh { place, .. } = &mut self.tiers[item.id as usize] {
                *place = new_place;
            }
        }
    }

    /// Called when the contacts of all fresh entries have been found. It returns whether any has settled.
    pub(super) fn finish_update(&mut self) -> bool {
        let mut ready = 0;
        for &slot in &self.fresh {
            let (entry, tier) = (&mut self.entries[slot as usize], &mut self.tiers[slot as usize]);
            entry.history.finish_update();
            if let Tier::Fresh { wait, .. } = tier {
                *wait = wait.saturating_sub(1);
            }
            ready += usize::from(can_settle(entry, *tier));
        }
        // Only bodies follow, and without any the solids that have ever moved would pile up here.
        if !self.unfollowed.is_empty() && !self.fresh_entries().any(|entry| entry.history.is_body) {
            let is_moving =
                |entity: &Entity| self.entries[self.slots[entity] as usize].history.is_moving();
            self.unfollowed.retain(|entity, _| is_moving(entity));
        }
        self.waste += ready;
        let is_due = ready > 0 && self.waste >= self.settled_len + ready;
        if is_due {
            self.settle();
        }
        is_due
    }

    fn settle(&mut self) {
        let is_settled =
            |&(&slot, place): &(&Slot, u32)| self.tiers[slot as usize] == Tier::Settled { place };
        let staying =
            self.settled_tree.ids().iter().zip(0..).filter(is_settled).map(|(&slot, _)| slot);
        let is_ready =
            |slot: &mut Slot| can_settle(&self.entries[*slot as usize], self.tiers[*slot as usize]);
        let slots = staying.chain(self.fresh.extract_if(.., is_ready));
        let mut items: Vec<Item> = slots.filter_map(|slot| item_of(&self.entries, slot)).collect();
        self.settled_tree.rebuild(&mut items);
        for (item, place) in items.iter().zip(0..) {
            self.tiers[item.id as usize] = Tier::Settled { place };
        }
        self.settled_len = items.len();
        self.waste = 0;
        self.is_fresh_tree_stale = true;
        self.finish_changes();
    }

    /// Visits each entry whose bounds meet the area. The marked ones are the solids.
    #[inline]
    pub fn within<'a>(&'a self, area: Bounds, lanes: Lanes, mut visit: impl FnMut(&'a Entry)) {
        for tree in [&self.settled_tree, &self.fresh_tree] {
            tree.within(area, lanes, |slot| visit(self.entry(slot)));
        }
    }

    /// Visits each entry that the sweep may meet, as [`Tree::along`] does.
    pub fn along<'a>(
        &'a self,
        sweep: Sweep,
        lanes: Lanes,
        reach: &mut f64,
        mut visit: impl FnMut(&'a Entry, &mut f64),
    ) {
        for tree in [&self.settled_tree, &self.fresh_tree] {
            tree.along(sweep, lanes, reach, |slot, reach| visit(self.entry(slot), reach));
        }
    }

    /// Visits each two entries whose bounds meet, unless both are settled.
    #[inline]
    pub(super) fn fresh_pairs(&self, mut visit: impl FnMut(&Entry, &Entry)) {
        self.fresh_tree.pairs(|a, b| visit(self.entry(a), self.entry(b)));
        self.fresh_tree.pairs_with(&self.settled_tree, |a, b| visit(self.entry(a), self.entry(b)));
    }
}

#[inline]
fn item_of(entries: &[Entry], slot: Slot) -> Option<Item> {
    let entry = &entries[slot as usize];
    let item = Item { bounds: entry.bounds, id: slot, is_marked: entry.collider.is_solid() };
    (!entry.is_ignored()).then_some(item)
}

#[inline]
fn can_settle(entry: &Entry, tier: Tier) -> bool {
    matches!(tier, Tier::Fresh { wait: 0, .. })
        && !(entry.history.is_body || entry.history.is_moving() || entry.is_ignored())
}
