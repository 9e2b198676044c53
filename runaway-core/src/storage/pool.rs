//! Everything about one component type: its column in each group, and a sparse set of the values
//! that are loose.
#![allow(unsafe_code)]

use std::ptr::{self, NonNull};

use super::column::{Column, TypeInfo, move_value};
use super::group::GroupId;
use super::sparse::Sparse;
use super::table::{Location, Place};
use crate::Entity;

/// A pool's share of one group.
#[derive(Clone, Copy)]
pub(crate) struct Segment {
    /// The group's column of this type, or null if it has none.
    pub base: *mut u8,
    /// How many of the group's entities hold this type loosely.
    pub loose: u32,
}

// SAFETY: `base` points into a `Column` of the same store, and those are `Send + Sync`.
unsafe impl Send for Segment {}
// SAFETY: as above.
unsafe impl Sync for Segment {}

const NO_SEGMENT: Segment = Segment { base: ptr::null_mut(), loose: 0 };

#[derive(Clone, Copy)]
struct Address(*mut u8);

// SAFETY: as for `Segment`.
unsafe impl Send for Address {}
// SAFETY: as above.
unsafe impl Sync for Address {}

pub struct Pool {
    /// By group; it may end early.
    segments: Vec<Segment>,
    /// The bases of `segments` again, but null for inactive groups: the shortest way to a value.
    active_columns: Vec<Address>,
    /// The active groups that have a column of this type, oldest first.
    pub(crate) groups: Vec<GroupId>,
    sparse: Sparse,
    /// The owners of the loose values, row for row with `tail`. Its capacity is at least `tail`'s.
    owners: Vec<Entity>,
    tail: Column,
    /// How long the tail may get before `prepare` must run: zero while the pool is not listed.
    room: usize,
    /// Its place in the order of first use in this world, or `None` while it is a blank.
    pub(super) ordinal: Option<u32>,
    /// Whether it is in the store's list of pools that may have loose values.
    pub(super) listed: bool,
    /// Calls to `remove` that found a value, halved at each update.
    pub(super) recent_removals: usize,
    /// Whether the current round of settling takes its values.
    pub(super) settles: bool,
    /// The entities at the end of the tail that settling has tried and had to leave.
    pub(super) passed_over: usize,
}

/// Stands in for the pool of a type that the world has never held.
pub(super) static NO_POOL: Pool = Pool::new(TypeInfo::of::<()>(), None);

impl Pool {
    pub(super) const fn new(info: &'static TypeInfo, ordinal: Option<u32>) -> Pool {
        Pool {
            segments: Vec::new(),
            active_columns: Vec::new(),
            groups: Vec::new(),
            sparse: Sparse::new(),
            owners: Vec::new(),
            tail: Column::new(info),
            room: 0,
            ordinal,
            listed: false,
            recent_removals: 0,
            settles: false,
            passed_over: 0,
        }
    }

    pub(crate) fn info(&self) -> &'static TypeInfo {
        self.tail.info
    }

    #[inline(always)]
    pub(crate) fn segment(&self, group: GroupId) -> Segment {
        match self.segments.get(group.get()) {
            Some(segment) => *segment,
            None => NO_SEGMENT,
        }
    }

    #[inline(always)]
    pub(super) fn segment_mut(&mut self, group: GroupId) -> &mut Segment {
        if group.get() >= self.segments.len() {
            self.add_segments(group);
        }
        &mut self.segments[group.get()]
    }

    #[cold]
    fn add_segments(&mut self, through: GroupId) {
        self.segments.resize(through.get() + 1, NO_SEGMENT);
    }

    /// The entities that hold this type loosely.
    #[inline(always)]
    pub(crate) fn owners(&self) -> &[Entity] {
        &self.owners
    }

    /// Whether the live entity with this index has a value in the tail.
    #[inline(always)]
    pub(super) fn holds_loosely(&self, slot: usize) -> bool {
        self.sparse.get(slot).is_some()
    }

    #[inline(always)]
    pub(crate) fn holds(&self, slot: usize, group: GroupId) -> bool {
        !self.segment(group).base.is_null() || self.holds_loosely(slot)
    }

    /// The entity's value, grouped or loose.
    ///
    /// # Safety
    /// This is the pool of `T`, in the store in which `place` is current.
    #[inline(always)]
    pub(crate) unsafe fn find<T>(&self, place: Place) -> Option<NonNull<T>> {
        let (column, row) = match NonNull::new(self.segment(place.group).base) {
            Some(column) => (column, place.row),
            None => (self.tail.start(), self.sparse.get(place.entity.slot())?),
        };
        // SAFETY: by invariants 2 and 4 the column has that row.
        Some(unsafe { column.cast::<T>().add(row) })
    }

    /// Like `find`, but only for a grouped value of an entity that is alive and active.
    ///
    /// # Safety
    /// As for `find`.
    #[inline(always)]
    pub(crate) unsafe fn find_quickly<T>(&self, location: Location) -> Option<NonNull<T>> {
        let column = *self.active_columns.get(usize::try_from(location.group()).ok()?)?;
        // SAFETY: a stale id's group is past all columns, and by invariant 2 a live one has a row.
        Some(unsafe { NonNull::new(column.0)?.cast::<T>().add(location.row()) })
    }

    /// # Safety
    /// The group has a column of this type.
    #[inline(always)]
    pub(crate) unsafe fn base_unchecked(&self, group: GroupId) -> *mut u8 {
        // SAFETY: by invariant 2 the pool has that column's address.
        unsafe { self.segments.get_unchecked(group.get()).base }
    }

    pub(super) fn set_base(&mut self, group: GroupId, base: *mut u8) {
        self.segment_mut(group).base = base;
        if group.is_active() {
            self.active_columns.resize(self.segments.len(), Address(ptr::null_mut()));
            self.active_columns[group.get()] = Address(base);
        }
    }

    /// Adds a row to the tail, and gives the address at which the caller must put its value. It
    /// does nothing if the entity has a value, or if `prepare` has to be called first.
    ///
    /// # Safety
    /// `size` is that of the pool's type, and `place` is current.
    #[inline(always)]
    pub(super) unsafe fn try_push(&mut self, place: Place, size: usize) -> Option<NonNull<u8>> {
        let segment =
            self.segments.get_mut(place.group.get()).filter(|segment| segment.base.is_null())?;
        let slot = self.sparse.vacancy(place.entity.slot())?;
        let row = self.owners.len();
        if row >= self.room {
            return None;
        }
        segment.loose += 1;
        *slot = row as u32;
        // SAFETY: `room` is within both capacities.
        unsafe {
            let hole = self.tail.start().add(row * size);
            self.owners.as_mut_ptr().add(row).write(place.entity);
            self.owners.set_len(row + 1);
            Some(hole)
        }
    }

    /// Allocates all that `try_push` needs. The store must list the pool.
    pub(super) fn prepare(&mut self, place: Place) {
        if self.owners.len() == self.tail.capacity() {
            self.set_capacity((self.owners.len() * 2).max(4));
        }
        self.room = self.tail.capacity();
        self.segment_mut(place.group);
        self.sparse.add_page_for(place.entity.slot());
    }

    /// Takes note that the store no longer lists the pool.
    pub(super) fn unlist(&mut self) {
        (self.listed, self.room) = (false, 0);
    }

    #[cold]
    fn set_capacity(&mut self, capacity: usize) {
        self.owners.reserve_exact(capacity - self.owners.len());
        self.owners.shrink_to(capacity);
        self.tail.set_capacity(capacity);
        self.room = 0;
    }

    /// Takes an entity's loose value out, if it has one: `move_out` must move it from the address
    /// that it is given.
    ///
    /// # Safety
    /// The entity with this index is alive and in `group`, `size` is the size of the pool's type,
    /// and `move_out` does not unwind.
    #[inline(always)]
    pub(super) unsafe fn take<R>(
        &mut self,
        slot: usize,
        group: GroupId,
        size: usize,
        move_out: impl FnOnce(*mut u8) -> R,
    ) -> Option<R> {
        let row = self.sparse.take(slot)?;
        // SAFETY: by invariant 4 `row` is a row of the tail, which therefore has a last one; by
        // invariant 3 the group has a segment that counts the value.
        unsafe {
            let hole = self.tail.base().add(row * size);
            let taken = move_out(hole);
            let last = self.owners.len() - 1;
            if row != last {
                let moved = *self.owners.get_unchecked(last);
                *self.owners.get_unchecked_mut(row) = moved;
                move_value(self.tail.base().add(last * size), hole, size);
                self.sparse.replace(moved.slot(), row);
            }
            self.owners.set_len(last);
            self.segments.get_unchecked_mut(group.get()).loose -= 1;
            Some(taken)
        }
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.set_capacity(self.owners.len());
        self.sparse.shrink_to_fit();
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        // SAFETY: the tail holds one live value for each owner.
        unsafe { self.tail.drop_values(self.owners.len()) }
    }
}
