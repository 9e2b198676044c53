//! Everything about one component type: its column in each group, and a sparse set of the values
//! that are loose.
#![allow(unsafe_code)]

use std::ptr::NonNull;
use std::sync::atomic::{AtomicBool, Ordering};

use super::column::{Column, move_value};
use super::group::GroupId;
use super::sparse::Sparse;
use super::table::{Location, Place};
use super::type_info::TypeInfo;
use super::version::LendCount;
use crate::entity::Entity;

/// Where a group's column starts.
#[derive(Clone, Copy)]
struct Address(Option<NonNull<u8>>);

// SAFETY: it points into a `Column` of the same store, and those are `Send + Sync`.
unsafe impl Send for Address {}
// SAFETY: as above.
unsafe impl Sync for Address {}

pub struct Pool {
    /// Indexed by group. The groups past its end have no column of this type.
    columns: Vec<Address>,
    /// A copy of `columns` that leaves out the inactive groups, so that a look-up tests no flag.
    active_columns: Vec<Address>,
    /// Indexed like `columns`.
    pub(super) lend_counts: Vec<LendCount>,
    /// The active groups that have a column of this type, oldest first.
    pub(crate) groups: Vec<GroupId>,
    sparse: Sparse,
    /// The owners of the loose values, row for row with `tail`. Its capacity is at least `tail`'s.
    owners: Vec<Entity>,
    tail: Column,
    /// How long the tail may get before `prepare` must run. It is zero while the pool is not
    /// listed.
    room: usize,
    /// The type's place in the order of first use in this world, or `None` if it has not been used.
    pub(super) ordinal: Option<u32>,
    /// Whether it is in the store's list of pools that may have loose values.
    pub(super) listed: bool,
    /// The number of calls to `remove` that found a value. It is halved at each update.
    pub(super) recent_removals: usize,
    /// Whether the current round of settling takes its values.
    pub(super) settles: bool,
    /// How many entities at the end of the tail settling has tried, and had to leave loose.
    pub(super) passed_over: usize,
    /// Set whenever a grouped value may be written. It is atomic because views and functions set it
    /// through a shared reference.
    was_lent: AtomicBool,
    /// How many times `was_lent` has been found set.
    version: u64,
}

/// What a pool remembers from one round of settling to the next.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Settling {
    pub listed: bool,
    pub recent_removals: usize,
    pub passed_over: usize,
}

/// Stands in for the pool of a type that the world has never held.
pub(super) static NO_POOL: Pool = Pool::new(TypeInfo::BLANK, None);

impl Pool {
    pub(super) const fn new(info: &'static TypeInfo, ordinal: Option<u32>) -> Pool {
        Pool {
            columns: Vec::new(),
            active_columns: Vec::new(),
            lend_counts: Vec::new(),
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
            was_lent: AtomicBool::new(false),
            version: 0,
        }
    }

    pub(crate) fn info(&self) -> &'static TypeInfo {
        self.tail.info
    }

    /// Records that values of this type are about to be lent mutably, or replaced.
    #[inline(always)]
    pub(crate) fn note_lent(&self) {
        self.was_lent.store(true, Ordering::Relaxed);
    }

    /// Records which group's column is lent. It goes with [`note_lent`](Pool::note_lent).
    #[inline(always)]
    pub(crate) fn note_lent_in(&self, group: GroupId) {
        if let Some(count) = self.lend_counts.get(group.get()) {
            count.note_lent();
        }
    }

    /// A number that stays the same for as long as no grouped value of this type can have changed.
    pub(super) fn version(&mut self) -> u64 {
        if std::mem::take(self.was_lent.get_mut()) {
            self.version += 1;
        }
        self.version
    }

    pub(crate) fn settling(&self) -> Settling {
        let Pool { listed, recent_removals, passed_over, .. } = *self;
        Settling { listed, recent_removals, passed_over }
    }

    pub(super) fn tail_start(&self) -> NonNull<u8> {
        self.tail.start()
    }

    /// The group's column of this type, if it has one.
    #[inline(always)]
    pub(crate) fn column(&self, group: GroupId) -> Option<NonNull<u8>> {
        match self.columns.get(group.get()) {
            Some(address) => address.0,
            None => None,
        }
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
        self.column(group).is_some() || self.holds_loosely(slot)
    }

    /// The entity's value, grouped or loose.
    ///
    /// # Safety
    /// This is the pool of `T`, in the store in which `place` is current.
    #[inline(always)]
    pub(crate) unsafe fn find<T>(&self, place: Place) -> Option<NonNull<T>> {
        let (column, row) = match self.column(place.group) {
            Some(column) => (column, place.row),
            None => (self.tail.start(), self.sparse.get(place.entity.slot())?),
        };
        // SAFETY: by invariants 2 and 4 the column has that row.
        Some(unsafe { column.cast::<T>().add(row) })
    }

    /// Like `find`, for code that does not know the type.
    ///
    /// # Safety
    /// `place` is current in this pool's store.
    pub(super) unsafe fn find_untyped(&self, place: Place) -> Option<NonNull<u8>> {
        let (column, row) = match self.column(place.group) {
            Some(column) => (column, place.row),
            None => (self.tail.start(), self.sparse.get(place.entity.slot())?),
        };
        // SAFETY: by invariants 2 and 4 the column has that row.
        Some(unsafe { column.add(row * self.tail.size) })
    }

    /// Like `find`, but only for a grouped value of an entity that is alive and active.
    ///
    /// # Safety
    /// As for `find`.
    #[inline(always)]
    pub(crate) unsafe fn find_quickly<T>(&self, location: Location) -> Option<NonNull<T>> {
        let column = *self.active_columns.get(usize::try_from(location.group()).ok()?)?;
        // SAFETY: a stale id's group is past all columns, and by invariant 2 a live one has a row.
        Some(unsafe { column.0?.cast::<T>().add(location.row()) })
    }

    /// # Safety
    /// The group has a column of this type.
    #[inline(always)]
    pub(crate) unsafe fn column_unchecked(&self, group: GroupId) -> NonNull<u8> {
        // SAFETY: by invariant 2 the pool has that column's address.
        unsafe { self.columns.get_unchecked(group.get()).0.unwrap_unchecked() }
    }

    pub(super) fn set_column(&mut self, group: GroupId, start: NonNull<u8>) {
        let len = self.columns.len().max(group.get() + 1);
        self.columns.resize(len, Address(None));
        self.active_columns.resize(len, Address(None));
        self.lend_counts.resize_with(len, LendCount::default);
        self.columns[group.get()] = Address(Some(start));
        self.active_columns[group.get()] = Address(group.is_active().then_some(start));
    }

    /// Adds a row to the tail, and returns the address at which the caller must put its value. It
    /// does nothing if the entity has a value, or if `prepare` has to be called first.
    ///
    /// # Safety
    /// `size` is that of the pool's type, and `place` is current.
    #[inline(always)]
    pub(super) unsafe fn try_push(&mut self, place: Place, size: usize) -> Option<NonNull<u8>> {
        if self.column(place.group).is_some() {
            return None;
        }
        let slot = self.sparse.vacancy(place.entity.slot())?;
        let row = self.owners.len();
        if row >= self.room {
            return None;
        }
        // SAFETY: `room` is within both capacities.
        unsafe {
            let destination = self.tail.start().add(row * size);
            let owner = self.owners.as_mut_ptr().add(row);
            slot.fill(row);
            owner.write(place.entity);
            self.owners.set_len(row + 1);
            Some(destination)
        }
    }

    /// Allocates all that `try_push` needs. The store must list the pool.
    pub(super) fn prepare(&mut self, place: Place) {
        if self.owners.len() == self.tail.capacity() {
            self.set_capacity((self.owners.len() * 2).max(4));
        }
        self.room = self.tail.capacity();
        self.sparse.make_room(place.entity.slot());
    }

    /// Records that the pool has left the store's list of pools with loose values.
    pub(super) fn unlist(&mut self) {
        self.listed = false;
        self.room = 0;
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
    /// The entity with this index is alive, `size` is the size of the pool's type,
    /// and `move_out` does not unwind.
    #[inline(always)]
    pub(super) unsafe fn take<R>(
        &mut self,
        slot: usize,
        size: usize,
        move_out: impl FnOnce(*mut u8) -> R,
    ) -> Option<R> {
        let row = self.sparse.get(slot)?;
        // SAFETY: by invariant 4 `row` is a row of the tail, which therefore has a last one.
        unsafe {
            let values = self.tail.base();
            let owners = self.owners.as_mut_ptr();
            let last = self.owners.len() - 1;
            let moved = *owners.add(last);
            let taken = move_out(values.add(row * size));
            self.sparse.hand_over(slot, moved.slot());
            if row != last {
                move_value(values.add(last * size), values.add(row * size), size);
                *owners.add(row) = moved;
            }
            self.owners.set_len(last);
            Some(taken)
        }
    }

    /// Hands over the tail with its number of values, and is left with no loose values and no room.
    pub(super) fn give_up_tail(&mut self, take: &mut impl FnMut(Column, usize)) {
        let len = self.owners.len();
        for owner in self.owners.drain(..) {
            self.sparse.hand_over(owner.slot(), owner.slot());
        }
        self.room = 0;
        let empty = Column::new(self.tail.info);
        take(std::mem::replace(&mut self.tail, empty), len);
    }

    /// Takes in a new tail, after [`give_up_tail`](Pool::give_up_tail).
    ///
    /// # Safety
    /// `tail` has the pool's type, and a value for each of `owners`, whose indices all differ.
    pub(super) unsafe fn refill(&mut self, tail: Column, owners: &[Entity], settling: Settling) {
        self.owners.reserve_exact(tail.capacity());
        self.owners.extend_from_slice(owners);
        self.tail = tail;
        for (row, owner) in owners.iter().enumerate() {
            self.sparse.make_room(owner.slot());
            self.sparse.vacancy(owner.slot()).expect("an entity has one value of a type").fill(row);
        }
        self.listed = settling.listed;
        self.recent_removals = settling.recent_removals;
        self.passed_over = settling.passed_over;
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
