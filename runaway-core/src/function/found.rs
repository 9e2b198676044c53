//! The columns that a function has found, kept for as long as they are right.
//!
//! Which groups match, and where their columns start, changes seldom. How many rows they have changes
//! in most frames of a game. So the two are kept apart, each under a stamp of its own.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use crate::storage::{GroupId, Stamp, Store};

/// What one function has found. In all of its methods, `C` is the type of that function's columns.
pub(crate) struct FoundRows {
    /// Of `(C, GroupId)`: every group that matches, even if it is empty.
    groups: StampedList,
    /// Of `(C, usize)`: those that have rows, and how many.
    rows: StampedList,
    /// The store's, when the groups' columns were last noted as lent.
    version_readings: u64,
}

impl FoundRows {
    pub const fn new() -> FoundRows {
        FoundRows { groups: StampedList::new(), rows: StampedList::new(), version_readings: 0 }
    }

    #[inline(always)]
    pub(super) fn has_rows_of(&self, store: &Store) -> bool {
        self.rows.stamp == store.stamp() && self.version_readings == store.version_readings()
    }

    #[inline(always)]
    pub(super) fn has_groups_of(&self, store: &Store) -> bool {
        self.groups.stamp == store.layout_stamp()
    }

    /// Keeps those of `candidates` for which `columns_of` gives columns.
    #[inline(always)]
    pub(super) fn find_groups<C: Copy>(
        &mut self,
        store: &Store,
        candidates: &[GroupId],
        columns_of: impl Fn(GroupId) -> Option<C>,
    ) {
        let start = self.groups.clear_with_room::<(C, GroupId)>(candidates.len());
        for &group in candidates {
            if let Some(columns) = columns_of(group) {
                // SAFETY: there is room for every candidate.
                unsafe { start.add(self.groups.len).write((columns, group)) };
                self.groups.len += 1;
            }
        }
        self.groups.stamp = store.layout_stamp();
    }

    /// Calls `lend` for each group, if a column's version has been read since it last did.
    ///
    /// # Safety
    /// As for [`count_rows`](FoundRows::count_rows).
    #[inline(always)]
    pub(super) unsafe fn lend_again<C>(&mut self, store: &Store, lend: impl Fn(GroupId)) {
        if self.version_readings != store.version_readings() {
            self.version_readings = store.version_readings();
            // SAFETY: passed on from the caller.
            for &(_, group) in unsafe { self.groups.get::<(C, GroupId)>() } {
                lend(group);
            }
        }
    }

    /// # Safety
    /// [`has_groups_of`](FoundRows::has_groups_of) holds, and they were found with this `C`.
    #[inline(always)]
    pub(super) unsafe fn count_rows<C: Copy>(&mut self, store: &Store) {
        // SAFETY: the groups are this store's and have that type, and there is room for all of them.
        unsafe {
            let groups = self.groups.get::<(C, GroupId)>();
            let start = self.rows.clear_with_room::<(C, usize)>(groups.len());
            let mut len = 0;
            for &(columns, group) in groups {
                let rows = store.group_unchecked(group).entities().len();
                // An empty group is overwritten by the next, because a branch would often be mispredicted.
                start.add(len).write((columns, rows));
                len += usize::from(rows != 0);
            }
            self.rows.len = len;
        }
        self.rows.stamp = store.stamp();
    }

    /// # Safety
    /// The rows were last counted with this `C`.
    #[inline(always)]
    pub(super) unsafe fn rows<C>(&self) -> &[(C, usize)] {
        // SAFETY: passed on from the caller.
        unsafe { self.rows.get() }
    }
}

type Word = MaybeUninit<usize>;

/// A list whose type of item is known only to its user.
struct StampedList {
    stamp: Stamp,
    len: usize,
    words: Vec<Word>,
}

impl StampedList {
    const fn new() -> StampedList {
        StampedList { stamp: Stamp::NONE, len: 0, words: Vec::new() }
    }

    /// Returns the address of the first item.
    #[inline(always)]
    fn clear_with_room<T: Copy>(&mut self, items: usize) -> *mut T {
        const { assert!(align_of::<T>() <= align_of::<Word>()) };
        self.stamp = Stamp::NONE;
        self.len = 0;
        self.words.reserve((items * size_of::<T>()).div_ceil(size_of::<Word>()));
        self.words.as_mut_ptr().cast()
    }

    /// # Safety
    /// `T` is the type that it was last filled with.
    #[inline(always)]
    unsafe fn get<T>(&self) -> &[T] {
        // SAFETY: passed on from the caller.
        unsafe { std::slice::from_raw_parts(self.words.as_ptr().cast(), self.len) }
    }
}

#[cfg(test)]
mod tests {
    use crate::prelude::*;

    #[derive(Component)]
    struct Body;
    #[derive(Component)]
    struct Wing;
    #[derive(Resource)]
    struct Visited(Vec<Entity>);

    #[update(with(Body))]
    fn visit(entity: Entity, visited: &mut Visited) {
        visited.0.push(entity);
    }

    #[test]
    fn groups_are_found_again_only_when_one_is_made_or_grows() {
        let mut world = World::new();
        let list = world.add_system(systems![visit]);
        let check = |world: &mut World, expected: &[Entity], kept: (bool, bool)| {
            let node = world.schedule.children(list.index).into_iter().next();
            let found = node.map(|node| &world.schedule[node].found);
            let has = |found: &super::FoundRows| {
                (found.has_groups_of(&world.store), found.has_rows_of(&world.store))
            };
            assert_eq!(found.map(has).unwrap_or_default(), kept);
            world.insert_resource(Visited(Vec::new()));
            world.update(0.0);
            assert_eq!(world.resource::<Visited>().0, expected);
        };
        let first = world.spawn(Body);
        check(&mut world, &[first], (false, false));
        check(&mut world, &[first], (true, true));
        world.despawn(first);
        check(&mut world, &[], (true, false));
        // A group starts with room for four.
        let mut bodies = world.spawn_batch((0..4).map(|_| Body));
        check(&mut world, &bodies, (true, false));
        bodies.push(world.spawn(Body));
        check(&mut world, &bodies, (false, false));
        bodies.push(world.spawn((Body, Wing)));
        check(&mut world, &bodies, (false, false));
    }
}
