//! Settling: moving entities with long-lived loose values into the groups that have columns for
//! them, a bounded number at each update.
//!
//! A loose value is quick to add and remove, and a grouped one is quick to iterate. A type is
//! judged long-lived when many more values exist than were lately removed.
#![allow(unsafe_code)]

use super::group::GroupId;
use super::pool::Pool;
use super::store::Store;
use super::table::Place;
use crate::kind::TypeIndex;

/// One update moves at most `BASE_BUDGET` entities, plus one in `WORLD_FRACTION` of the world's.
const BASE_BUDGET: usize = 256;
const WORLD_FRACTION: usize = 32;

/// A type settles if it has this many values for each recent removal. `recent_removals` comes to
/// about twice the removals of one update, so values settle if they last about four updates.
const MIN_VALUES_PER_REMOVAL: usize = 2;

/// Each type that settles can double the number of groups, and so halve the length of every loop. For
/// types that no function names, that is only risked if there are at most this many of them...
const MAX_UNNAMED_TYPES: usize = 4;

/// ...and the world has fewer groups than this, or groups with this many entities on average.
const FEW_GROUPS: usize = 64;

impl Store {
    #[inline]
    pub(crate) fn is_settled(&self) -> bool {
        self.loose_types.is_empty()
    }

    /// `is_named` says whether some function names a type.
    #[inline]
    pub(crate) fn settle(&mut self, is_named: impl Fn(TypeIndex) -> bool) {
        if !self.is_settled() {
            self.choose_settling_types(is_named);
            self.settle_chosen_types();
        }
    }

    /// Settles the entity that was spawned last. It is called as the next is spawned, so a world that is
    /// built one insert at a time has nothing left to settle in its first frames.
    #[inline]
    pub(super) fn settle_newest(&mut self) {
        if let Some(place) = self.table.newest.and_then(|newest| self.place(newest))
            && self.group(place.group).loose[place.row] != 0
        {
            self.settle_lasting_values(place);
        }
    }

    #[inline(never)]
    fn settle_lasting_values(&mut self, place: Place) {
        let target = self.group_with_loose(place, |pool| pool.recent_removals == 0);
        if let Some(target) = target.filter(|&target| target != place.group) {
            // SAFETY: the caller's place is current, and the target has the group's own types plus some
            // that the entity holds loosely.
            unsafe { self.regroup(place, target) }
        }
    }

    fn choose_settling_types(&mut self, is_named: impl Fn(TypeIndex) -> bool) {
        let mut unnamed_types = 0;
        for ty in &self.loose_types {
            let pool = &self.pools[ty.get()];
            let loose = pool.owners().len();
            let settles = loose != 0
                && (pool.recent_removals == 0
                    || self.population(pool)
                        >= pool.recent_removals.saturating_mul(MIN_VALUES_PER_REMOVAL));
            let pool = &mut self.pools[ty.get()];
            pool.settles = settles;
            pool.recent_removals /= 2;
            unnamed_types += usize::from(settles && !is_named(*ty));
        }
        let has_few_groups = self.active_groups.len() < FEW_GROUPS.max(self.len() / FEW_GROUPS);
        if unnamed_types > MAX_UNNAMED_TYPES || unnamed_types != 0 && !has_few_groups {
            for &ty in &self.loose_types {
                self.pools[ty.get()].settles &= is_named(ty);
            }
        }
    }

    fn settle_chosen_types(&mut self) {
        let mut settling_types =
            self.loose_types.iter().filter(|&&ty| self.pool(ty).settles).count();
        let mut budget = BASE_BUDGET + self.len() / WORLD_FRACTION;
        for listed in 0..self.loose_types.len() {
            let ty = self.loose_types[listed];
            if self.pools[ty.get()].settles {
                budget -= self.settle_type(ty, budget / settling_types);
                settling_types -= 1;
            }
        }

        // A type stays listed while it has recent removals, so that their count goes on being
        // halved.
        self.loose_types.retain(|ty| {
            let pool = &mut self.pools[ty.get()];
            if pool.owners().is_empty() && pool.recent_removals == 0 {
                pool.unlist();
            }
            pool.listed
        });
    }

    /// How many values of a type are loose, or grouped and active.
    pub(crate) fn population(&self, pool: &Pool) -> usize {
        let grouped = pool.groups.iter().map(|&group| self.group(group).entities().len());
        pool.owners().len() + grouped.sum::<usize>()
    }

    /// Settles values from the end of the tail backwards, because taking the last value moves no
    /// other. Returns the number of entities that it tried.
    fn settle_type(&mut self, ty: TypeIndex, budget: usize) -> usize {
        for tried in 0..budget {
            let pool = &mut self.pools[ty.get()];
            let Some(&entity) = pool.owners().iter().rev().nth(pool.passed_over) else {
                pool.passed_over = 0;
                return tried;
            };
            let place = self.place(entity).expect("a loose value's owner is alive");
            match self.settled_group(place, ty) {
                // SAFETY: the place is current, and the target has the group's own types plus
                // some that the entity holds loosely, `ty` among them.
                Some(target) => unsafe { self.regroup(place, target) },
                None => self.pools[ty.get()].passed_over += 1,
            }
        }
        budget
    }

    /// The group for an entity that holds `ty` loosely, with all its values that are to settle.
    #[inline]
    fn settled_group(&mut self, place: Place, ty: TypeIndex) -> Option<GroupId> {
        if self.group(place.group).loose[place.row] == 1 {
            return self.neighbour(place.group, ty);
        }
        self.group_with_loose(place, |pool| pool.settles)
    }

    /// The group for an entity, with those of its loose values whose pools are `chosen`.
    fn group_with_loose(
        &mut self,
        place: Place,
        chosen: impl Fn(&Pool) -> bool,
    ) -> Option<GroupId> {
        let mut types = std::mem::take(&mut self.scratch);
        types.clear();
        types.extend(self.group(place.group).types());
        types.extend(self.loose_types.iter().filter(|ty| {
            let pool = &self.pools[ty.get()];
            chosen(pool) && pool.holds_loosely(place.entity.slot())
        }));
        let target = self.group_within_limit(&mut types);
        self.scratch = types;
        Some(target?.with_active(place.group.is_active()))
    }
}
