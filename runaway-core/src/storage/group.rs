//! A group: the entities that share a set of component types and an active flag, with their values
//! in parallel columns.
#![allow(unsafe_code)]

use std::ptr::NonNull;

use super::column::{Column, move_value};
use super::pool::Pool;
use super::table::Table;
use crate::entity::Entity;
use crate::kind::TypeIndex;

/// Groups come in pairs with the same types: the even one is active and the odd one is not.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct GroupId(u32);

impl GroupId {
    /// The active group with no types, which every store has.
    pub(crate) const BARE: GroupId = GroupId(0);

    pub(super) fn new(index: usize) -> GroupId {
        GroupId(index as u32)
    }

    #[inline(always)]
    pub(super) fn get(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub(crate) fn is_active(self) -> bool {
        self.0 & 1 == 0
    }

    #[inline(always)]
    pub(super) fn with_active(self, active: bool) -> GroupId {
        GroupId(self.0 & !1 | u32::from(!active))
    }
}

/// How many loose values one entity has. A count that reaches the maximum stays there, and then
/// means "unknown".
pub(super) type LooseCount = u8;

#[inline(always)]
pub(super) fn one_fewer(count: LooseCount) -> LooseCount {
    count.wrapping_sub(LooseCount::from(count != LooseCount::MAX))
}

/// The capacity that follows a full one. A large group grows by half, so that less memory lies unused.
fn grown(capacity: usize) -> usize {
    if capacity < 1024 { (capacity * 2).max(4) } else { capacity + capacity / 2 }
}

pub struct Group {
    pub(crate) id: GroupId,
    /// Its capacity is at least that of the columns.
    entities: Vec<Entity>,
    /// One count for each row of capacity. Those past the last entity are zero, so that a spawn
    /// need not write its own.
    pub(super) loose: Vec<LooseCount>,
    /// In the order of their pools' ordinals.
    pub(super) columns: Box<[(TypeIndex, Column)]>,
    /// The group that adding or removing one type leads to, for the types tried so far.
    pub(super) neighbours: Vec<(TypeIndex, Option<GroupId>)>,
    /// How many entities have left it. While this stays the same, rows have only been appended.
    pub(crate) departures: u64,
    /// How many entities have come from other groups, where their values may have been written.
    pub(crate) arrivals: u64,
}

impl Group {
    pub(super) fn new(id: GroupId, types: &[TypeIndex], pools: &mut [Pool]) -> Group {
        let columns = types.iter().map(|&ty| (ty, Column::new(pools[ty.get()].info()))).collect();
        let mut group = Group {
            id,
            entities: Vec::new(),
            loose: Vec::new(),
            columns,
            neighbours: Vec::new(),
            departures: 0,
            arrivals: 0,
        };
        group.set_capacity(0, pools);
        group
    }

    #[inline(always)]
    pub(crate) fn entities(&self) -> &[Entity] {
        &self.entities
    }

    /// Unlike a pointer that is made from [`entities`](Group::entities), it also reaches later rows.
    #[inline(always)]
    pub(crate) fn entities_start(&self) -> NonNull<Entity> {
        // SAFETY: a `Vec`'s pointer is never null.
        unsafe { NonNull::new_unchecked(self.entities.as_ptr().cast_mut()) }
    }

    pub(super) fn types(&self) -> impl Iterator<Item = TypeIndex> {
        self.columns.iter().map(|(ty, _)| *ty)
    }

    /// Finds the run of rows from `start` that either all have loose values or all have none.
    /// Returns the end of the run, and whether its rows have loose values.
    pub(crate) fn run_from(&self, start: usize) -> (usize, bool) {
        let counts = &self.loose[..self.entities.len()];
        let loose = counts[start] != 0;
        let mut end = start;
        if !loose {
            // Long runs of zeros are the usual case, so they are skipped 64 and then 16 rows at a
            // time.
            let is_zero = |block: &&[u8; 64]| block.iter().fold(0, |bits, count| bits | count) == 0;
            let (blocks, _) = counts[end..].as_chunks();
            end += 64 * blocks.iter().take_while(is_zero).count();
            while let Some(block) = counts[end..].first_chunk::<16>() {
                let block = u128::from_le_bytes(*block);
                if block != 0 {
                    return (end + block.trailing_zeros() as usize / 8, false);
                }
                end += 16;
            }
        }
        end += counts[end..].iter().take_while(|&&count| (count != 0) == loose).count();
        (end, loose)
    }

    /// Makes room for one more entity and returns its row.
    #[inline(always)]
    pub(super) fn next_row(&mut self, pools: &mut [Pool], table: &mut Table) -> usize {
        let row = self.entities.len();
        if row == self.loose.len() {
            table.note_new_layout();
            self.set_capacity(grown(row), pools);
        }
        row
    }

    /// The caller changes the store's stamps.
    #[cold]
    pub(super) fn set_capacity(&mut self, capacity: usize, pools: &mut [Pool]) {
        self.entities.reserve_exact(capacity - self.entities.len());
        self.entities.shrink_to(capacity);
        self.loose.resize(capacity, 0);
        self.loose.shrink_to_fit();
        for (ty, column) in &mut self.columns {
            column.set_capacity(capacity);
            pools[ty.get()].set_column(self.id, column.start());
        }
    }

    /// # Safety
    /// Every column holds a new value at the row that `next_row` has just given.
    #[inline(always)]
    pub(super) unsafe fn push(&mut self, entity: Entity) {
        let row = self.entities.len();
        // SAFETY: `next_row` made room.
        unsafe {
            self.entities.as_mut_ptr().add(row).write(entity);
            self.entities.set_len(row + 1);
        }
    }

    /// Takes a row out and fills it from the last. Returns the entity that moved, if one did.
    ///
    /// # Safety
    /// `row` is in use, and `move_out` takes each value from the address that it is given, and
    /// does not unwind.
    #[inline(always)]
    pub(super) unsafe fn swap_remove(
        &mut self,
        row: usize,
        mut move_out: impl FnMut(TypeIndex, &Column, *mut u8),
    ) -> Option<Entity> {
        let last = self.entities.len() - 1;
        let departures = self.departures.wrapping_add(1);
        // SAFETY: `row` and `last` are both in use, and values move only when they differ.
        unsafe {
            let entities = self.entities.as_mut_ptr();
            let loose = self.loose.as_mut_ptr();
            let moved = *entities.add(last);
            let moved_loose = *loose.add(last);
            for (ty, column) in &self.columns {
                let removed_value = column.at(row);
                let last_value = column.at(last);
                let size = column.size;
                move_out(*ty, column, removed_value);
                if row != last {
                    move_value(last_value, removed_value, size);
                }
            }
            *entities.add(row) = moved;
            *loose.add(row) = moved_loose;
            *loose.add(last) = 0;
            self.entities.set_len(last);
            self.departures = departures;
            (row != last).then_some(moved)
        }
    }

    /// Hands over each column with its number of values, and is left with no room. That breaks invariant
    /// 2, so [`refill`](Group::refill) or [`forget_entities`](Group::forget_entities) must follow.
    pub(super) fn give_up_columns(&mut self, take: &mut impl FnMut(Column, usize)) {
        let len = self.entities.len();
        self.loose.clear();
        for (_, column) in &mut self.columns {
            take(std::mem::replace(column, Column::new(column.info)), len);
        }
    }

    /// Lets a group that has given up its columns be dropped.
    pub(super) fn forget_entities(&mut self) {
        self.entities.clear();
    }

    /// Takes in new columns, after [`give_up_columns`](Group::give_up_columns). Without `entities`, it
    /// keeps those that it has.
    ///
    /// # Safety
    /// `columns` yields one column for each of the group's, of the same type and with a value for each
    /// entity. `loose` has a count for each too, and `capacity` is no less.
    pub(super) unsafe fn refill(
        &mut self,
        columns: &mut impl Iterator<Item = Column>,
        entities: Option<&[Entity]>,
        loose: &[LooseCount],
        capacity: usize,
        pools: &mut [Pool],
    ) {
        for ((_, column), filled) in self.columns.iter_mut().zip(columns) {
            *column = filled;
        }
        self.loose.extend_from_slice(loose);
        if let Some(entities) = entities {
            entities.clone_into(&mut self.entities);
        }
        self.set_capacity(capacity, pools);
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        for (_, column) in &mut self.columns {
            // SAFETY: by invariant 2 a column holds one live value for each entity.
            unsafe { column.drop_values(self.entities.len()) }
        }
    }
}
