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

impl Store {
    #[inline]
    pub(crate) fn is_settled(&self) -> bool {
        self.loose_types.is_empty()
    }

    #[inline]
    pub(crate) fn settle(&mut self) {
        if !self.is_settled() {
            self.settle_some();
        }
    }

    fn settle_some(&mut self) {
        let mut settling_types = 0;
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
            settling_types += usize::from(settles);
        }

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
        let mut types = std::mem::take(&mut self.scratch);
        types.clear();
        types.extend(self.group(place.group).types());
        types.extend(self.loose_types.iter().filter(|ty| {
            let pool = &self.pools[ty.get()];
            pool.settles && pool.holds_loosely(place.entity.slot())
        }));
        let target = self.group_within_limit(&mut types);
        self.scratch = types;
        Some(target?.with_active(place.group.is_active()))
    }
}
