//! Finding groups, and moving an entity from one to another.
//!
//! One move serves removing a grouped component, switching the active flag, and settling.
#![allow(unsafe_code)]

use super::column::move_value;
use super::group::{Group, GroupId, LooseCount};
use super::store::{Place, Store};
use crate::Entity;
use crate::kind::TypeIndex;

impl Store {
    /// Puts `types` in the order that groups use, and gives their active group if there is one.
    pub(super) fn find_group(&self, types: &mut [TypeIndex]) -> Option<GroupId> {
        types.sort_unstable_by_key(|ty| self.pools[ty.get()].ordinal);
        self.groups_by_types.get(types).copied()
    }

    /// The active group of these distinct types, each of which has a pool.
    pub(super) fn group_of(&mut self, types: &mut [TypeIndex]) -> GroupId {
        self.find_group(types).unwrap_or_else(|| {
            let id = GroupId::new(self.groups.len());
            for active in [true, false] {
                self.groups.push(Group::new(id.with_active(active), types, &mut self.pools));
            }
            for ty in &*types {
                self.pools[ty.get()].groups.push(id);
            }
            self.active_groups.push(id);
            self.groups_by_types.insert((&*types).into(), id);
            id
        })
    }

    #[inline]
    pub(super) fn known_neighbour(&self, group: GroupId, ty: TypeIndex) -> Option<GroupId> {
        let mut known = self.group(group).neighbours.iter();
        known.find_map(|&(toggled, neighbour)| (toggled == ty).then_some(neighbour))
    }

    /// The group that differs from `group` only in having or lacking `ty`, which has a pool.
    #[inline]
    pub(super) fn neighbour(&mut self, group: GroupId, ty: TypeIndex) -> GroupId {
        self.known_neighbour(group, ty).unwrap_or_else(|| self.add_neighbour(group, ty))
    }

    #[cold]
    fn add_neighbour(&mut self, group: GroupId, ty: TypeIndex) -> GroupId {
        let mut types: Vec<_> = self.group(group).types().filter(|&kept| kept != ty).collect();
        if types.len() == self.group(group).columns.len() {
            types.push(ty);
        }
        let neighbour = self.group_of(&mut types).with_active(group.is_active());
        self.groups[group.get()].neighbours.push((ty, neighbour));
        neighbour
    }

    /// Sets whether a live entity matches queries.
    pub(crate) fn set_active(&mut self, entity: Entity, active: bool) {
        if let Some(place) = self.place(entity).filter(|place| place.group.is_active() != active) {
            // SAFETY: the place is current, and the two groups of a pair have the same types.
            unsafe { self.regroup(place, place.group.with_active(active)) }
        }
    }

    /// Moves an entity and its values. Loose values go into `target`'s columns where it has them.
    ///
    /// # Safety
    /// `place` is current and `target` is another group of this store. The entity has every type
    /// of `target`, and the caller has moved out any grouped value that `target` has no column for.
    pub(super) unsafe fn regroup(&mut self, place: Place, target: GroupId) {
        let slot = place.entity.slot();
        let row = self.groups[target.get()].next_row(&mut self.pools);
        let mut still_loose: LooseCount = 0;
        // SAFETY: `next_row` made room in each of the target's columns, and each is written once,
        // from the old group or from a tail: by the caller's promise it is in one of them.
        unsafe {
            if *self.loose_count(place) != 0 {
                for ty in &self.loose_types {
                    let pool = &mut self.pools[ty.get()];
                    let (column, size) = (pool.segment(target).base, pool.info().size());
                    if !column.is_null() {
                        let settle =
                            |value: *mut u8| move_value(value, column.add(row * size), size);
                        pool.take(slot, place.group, size, settle);
                    } else if pool.segment(place.group).loose != 0 && pool.holds_loosely(slot) {
                        pool.segment_mut(place.group).loose -= 1;
                        pool.segment_mut(target).loose += 1;
                        still_loose = still_loose.saturating_add(1);
                    }
                }
            }
            let source = self.groups.get_unchecked_mut(place.group.get());
            let moved = source.swap_remove(place.row, |ty, from, value| {
                let column = self.pools.get_unchecked(ty.get()).segment(target).base;
                if !column.is_null() {
                    move_value(value, column.add(row * from.size), from.size);
                }
            });
            if let Some(moved) = moved {
                self.records.get_unchecked_mut(moved.slot()).row = place.row as u32;
            }
            let group = self.groups.get_unchecked_mut(target.get());
            group.push(place.entity);
            *group.loose.get_unchecked_mut(row) = still_loose;
            let record = self.records.get_unchecked_mut(slot);
            (record.group, record.row) = (target, row as u32);
        }
    }
}
