//! The entity table: where each live entity is, in eight bytes.
//!
//! A record is the entity's id XOR its location. XOR with the same id gives the location back. XOR
//! with a stale id leaves high bits set, so the bounds check on the group also checks the
//! generation. Records are this small because look-ups in a large world spend most of their time
//! waiting on memory.
#![allow(unsafe_code)]

use super::group::GroupId;
use super::pool::Pool;
use super::stamp::{Era, Stamp};
use crate::entity::{Entity, GENERATION_SHIFT, INDEX_BITS};

/// How many groups a record can tell apart.
pub(super) const GROUP_LIMIT: usize = 1 << (GENERATION_SHIFT - INDEX_BITS);

/// The record of an unused index. It matches no id, because no id has generation zero.
const VACANT: u64 = 0;

/// What the table says for an id that may be stale.
#[derive(Clone, Copy)]
pub struct Location(u64);

impl Location {
    /// The index of the entity's group, or one past all groups if the id is stale.
    #[inline(always)]
    pub(super) fn group(self) -> u64 {
        self.0 >> INDEX_BITS
    }

    /// It means nothing if the id is stale.
    #[inline(always)]
    pub(crate) fn group_id(self) -> GroupId {
        GroupId::new(self.group() as usize)
    }

    #[inline(always)]
    pub(super) fn row(self) -> usize {
        (self.0 & ((1 << INDEX_BITS) - 1)) as usize
    }

    #[inline(always)]
    pub(crate) fn place(self, entity: Entity) -> Option<Place> {
        if self.group() >= GROUP_LIMIT as u64 {
            return None;
        }
        Some(Place { entity, group: GroupId::new(self.group() as usize), row: self.row() })
    }
}

/// A live entity and where it is. It is valid until the store next moves an entity.
#[derive(Clone, Copy)]
pub struct Place {
    pub(crate) entity: Entity,
    pub(crate) group: GroupId,
    pub(crate) row: usize,
}

impl Place {
    #[inline(always)]
    pub(crate) fn holds(self, pool: &Pool) -> bool {
        pool.holds(self.entity.slot(), self.group)
    }
}

#[derive(Default)]
pub(super) struct Table {
    records: Vec<u64>,
    /// For each record, how many entities were spawned before its entity.
    spawn_orders: Vec<u64>,
    pub spawned: u64,
    despawned: u64,
    /// The entity that was spawned last. It may be dead.
    pub newest: Option<Entity>,
    era: Era,
    /// Counts the changes to the stamp that are not spawns or despawns.
    moves: u64,
    /// Counts the changes to the layout stamp.
    layouts: u64,
}

impl Table {
    pub fn estimated_bytes(&self) -> usize {
        size_of_val(&self.records[..]) + size_of_val(&self.spawn_orders[..])
    }

    /// Like `clone_from`, which a derived `Clone` would do by allocating anew.
    pub fn copy_from(&mut self, other: &Table) {
        self.records.clone_from(&other.records);
        self.spawn_orders.clone_from(&other.spawn_orders);
        self.spawned = other.spawned;
        self.despawned = other.despawned;
        self.newest = other.newest;
        self.era = Era::default();
    }

    #[inline(always)]
    pub fn stamp(&self) -> Stamp {
        let changes = self.spawned.wrapping_add(self.despawned).wrapping_add(self.moves);
        Stamp { era: self.era, changes }
    }

    #[inline(always)]
    pub fn layout_stamp(&self) -> Stamp {
        Stamp { era: self.era, changes: self.layouts }
    }

    /// Records that a group has been made, or that columns have been reallocated.
    #[inline]
    pub fn note_new_layout(&mut self) {
        self.layouts += 1;
        self.note_move();
    }

    /// Records that an entity has changed groups.
    #[inline(always)]
    pub fn note_move(&mut self) {
        self.moves = self.moves.wrapping_add(1);
    }

    pub fn len(&self) -> usize {
        (self.spawned - self.despawned) as usize
    }

    #[inline(always)]
    pub fn locate(&self, entity: Entity) -> Option<Location> {
        Some(Location(self.records.get(entity.slot())? ^ entity.bits()))
    }

    #[inline]
    pub fn spawn_order(&self, entity: Entity) -> u64 {
        self.spawn_orders[entity.slot()]
    }

    /// Sets the spawn orders of live entities, and that of the next one.
    pub fn renumber(&mut self, orders: impl Iterator<Item = (Entity, u64)>, next: u64) {
        // The counts may go down, and so could repeat an old stamp.
        self.era = Era::default();
        self.newest = None;
        for (entity, order) in orders {
            self.spawn_orders[entity.slot()] = order;
            if order + 1 == next {
                self.newest = Some(entity);
            }
        }
        self.despawned = next - self.len() as u64;
        self.spawned = next;
    }

    /// Makes sure that the table has a vacant record for a reserved id.
    #[inline(always)]
    pub fn make_room(&mut self, entity: Entity) {
        if self.records.get(entity.slot()) != Some(&VACANT) {
            self.grow(entity);
        }
    }

    #[cold]
    fn grow(&mut self, entity: Entity) {
        assert!(entity.slot() >= self.records.len(), "this id was reserved in another world");
        let len = (entity.slot() + 1).next_multiple_of(64);
        self.records.resize(len, VACANT);
        self.spawn_orders.resize(len, 0);
    }

    /// # Safety
    /// `make_room` has been called for the entity.
    #[inline(always)]
    pub unsafe fn add(&mut self, entity: Entity, group: GroupId, row: usize) {
        // SAFETY: passed on from the caller.
        unsafe {
            *self.spawn_orders.get_unchecked_mut(entity.slot()) = self.spawned;
            self.relocate(entity, group, row);
        }
        self.spawned += 1;
        self.newest = Some(entity);
    }

    /// # Safety
    /// The table has a record for the entity.
    #[inline(always)]
    pub unsafe fn relocate(&mut self, entity: Entity, group: GroupId, row: usize) {
        let location = (group.get() as u64) << INDEX_BITS | row as u64;
        // SAFETY: passed on from the caller.
        unsafe { *self.records.get_unchecked_mut(entity.slot()) = location ^ entity.bits() }
    }

    /// # Safety
    /// The entity is alive.
    #[inline(always)]
    pub unsafe fn remove(&mut self, entity: Entity) {
        // SAFETY: a live entity has a record.
        unsafe { *self.records.get_unchecked_mut(entity.slot()) = VACANT }
        self.despawned += 1;
    }
}
