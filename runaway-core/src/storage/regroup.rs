//! Finding groups, and moving an entity from one to another.
//!
//! The same move is used to remove a grouped component, to switch the active flag, and to settle.
#![allow(unsafe_code)]

use super::column::move_value;
use super::group::{Group, GroupId, one_fewer};
use super::store::Store;
use super::table::{GROUP_LIMIT, Place};
use crate::entity::Entity;
use crate::kind::TypeIndex;

/// Past this many groups, only spawning makes new ones, and values that would need a new group stay
/// loose. Otherwise free combinations of many components could split a world into groups of one.
const MAX_GROUPS: usize = 2048;

impl Store {
    /// Puts `types` in the order that groups use, and returns their active group if there is one.
    pub(super) fn find_group(&self, types: &mut [TypeIndex]) -> Option<GroupId> {
        types.sort_unstable_by_key(|ty| self.pools[ty.get()].ordinal);
        self.groups_by_types.get(types).copied()
    }

    /// The active group of these distinct types, each of which has a pool.
    pub(super) fn group_of(&mut self, types: &mut [TypeIndex]) -> GroupId {
        self.find_group(types).unwrap_or_else(|| {
            assert!(
                self.groups.len() < GROUP_LIMIT,
                "a world holds at most 30,000 types of bundle"
            );
            if self.active_groups.len() >= MAX_GROUPS {
                self.forget_missing_neighbours();
            }
            self.table.note_new_layout();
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

    /// A neighbour that was refused may exist after all once a spawn has made a group. What a store
    /// does must not depend on what it has cached, because a restored one starts with no caches.
    #[cold]
    fn forget_missing_neighbours(&mut self) {
        for group in &mut self.groups {
            group.neighbours.retain(|(_, neighbour)| neighbour.is_some());
        }
    }

    /// Like `group_of`, but `None` where that would make one group too many.
    pub(super) fn group_within_limit(&mut self, types: &mut [TypeIndex]) -> Option<GroupId> {
        if self.active_groups.len() < MAX_GROUPS {
            Some(self.group_of(types))
        } else {
            self.find_group(types)
        }
    }

    /// The group that differs from `group` only in having or lacking `ty`, which has a pool.
    #[inline]
    pub(super) fn neighbour(&mut self, group: GroupId, ty: TypeIndex) -> Option<GroupId> {
        match self.group(group).neighbours.iter().find(|(toggled, _)| *toggled == ty) {
            Some(&(_, known)) => known,
            None => self.add_neighbour(group, ty),
        }
    }

    #[cold]
    fn add_neighbour(&mut self, group: GroupId, ty: TypeIndex) -> Option<GroupId> {
        let mut types: Vec<_> = self.group(group).types().filter(|&kept| kept != ty).collect();
        if types.len() == self.group(group).columns.len() {
            types.push(ty);
        }
        let neighbour =
            self.group_within_limit(&mut types).map(|id| id.with_active(group.is_active()));
        self.groups[group.get()].neighbours.push((ty, neighbour));
        neighbour
    }

    /// # Safety
    /// `place` is current, and the caller has moved out its grouped value of type `ty`.
    pub(super) unsafe fn regroup_without(&mut self, place: Place, ty: TypeIndex) {
        match self.neighbour(place.group, ty) {
            // SAFETY: the neighbour lacks only `ty`.
            Some(target) => unsafe { self.regroup(place, target) },
            // SAFETY: passed on from the caller.
            None => unsafe { self.loosen_all_but(place, ty) },
        }
    }

    /// Moves an entity to the bare group, with its other values loose.
    ///
    /// # Safety
    /// As for `regroup_without`.
    #[cold]
    unsafe fn loosen_all_but(&mut self, place: Place, left_out: TypeIndex) {
        let columns = self.group(place.group).columns.iter().filter(|(ty, _)| *ty != left_out);
        let values: Vec<_> = columns
            .map(|(ty, column)| {
                let mut bytes = Box::<[u8]>::new_uninit_slice(column.size);
                // SAFETY: the row is in use, and the move below leaves its value behind.
                unsafe { move_value(column.at(place.row), bytes.as_mut_ptr().cast(), column.size) };
                (*ty, column.info, bytes)
            })
            .collect();
        // SAFETY: every grouped value has been moved out, and each goes back in once.
        unsafe {
            self.regroup(place, GroupId::BARE.with_active(place.group.is_active()));
            for (ty, info, bytes) in values {
                let destination = self.add_loose(place.entity, ty, info);
                move_value(bytes.as_ptr().cast(), destination.as_ptr(), info.size());
                // A loose value can be replaced unnoticed, and then settle into its old row.
                self.pool(ty).note_lent();
            }
        }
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
        // SAFETY: `next_row` makes room in each of the target's columns, and each is written once,
        // from the old group or from a tail: by the caller's promise it is in one of them.
        unsafe {
            let [source, group] =
                self.groups.get_disjoint_unchecked_mut([place.group.get(), target.get()]);
            group.arrivals += 1;
            let row = group.next_row(&mut self.pools, &mut self.table);
            let mut loose = *source.loose.get_unchecked(place.row);
            if loose != 0 {
                for (ty, column) in &group.columns {
                    let settle = |value: *mut u8| move_value(value, column.at(row), column.size);
                    let pool = self.pools.get_unchecked_mut(ty.get());
                    if pool.take(place.entity.slot(), column.size, settle).is_some() {
                        loose = one_fewer(loose);
                    }
                }
            }
            // Both groups sort their columns alike, so the matching column is nearly always the
            // next.
            let mut columns = &group.columns[..];
            let moved = source.swap_remove(place.row, |ty, _, value| {
                if let Some(found) = columns.iter().position(|(other, _)| *other == ty) {
                    let column = &columns[found].1;
                    move_value(value, column.at(row), column.size);
                    columns = &columns[found + 1..];
                }
            });
            if let Some(moved) = moved {
                self.table.relocate(moved, place.group, place.row);
            }
            group.push(place.entity);
            *group.loose.get_unchecked_mut(row) = loose;
            self.table.relocate(place.entity, target, row);
            self.table.note_move();
        }
    }
}
