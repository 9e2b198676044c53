//! Visits the candidates for a query, each once, in spans.
//!
//! A walk follows one required pool: its groups, then its loose values. With no required pool it
//! follows all active groups. Rows that match for sure come as *sliced* spans; entities whose loose
//! values could decide the match come as *probed* spans.
#![allow(unsafe_code)]

use super::access::Need;
use super::fetch::Fetch;
use crate::entity::Entity;
use crate::storage::{Group, GroupId, Place, Pool, Store};

#[derive(Clone, Copy)]
pub(crate) enum Span<'w> {
    /// These rows all match, and hold none of the query's types loosely.
    Sliced { group: &'w Group, start: usize, len: usize },
    /// Each of these may match.
    Probed(&'w [Entity]),
}

impl<'w> Span<'w> {
    /// The span of one entity that matches. `is_settled` says that no value of the query's types is loose.
    #[inline(always)]
    pub fn of_match(store: &'w Store, place: Place, is_settled: bool) -> Span<'w> {
        let span = Span::Sliced { group: store.group(place.group), start: place.row, len: 1 };
        if is_settled { span } else { Span::Probed(span.entities()) }
    }

    #[inline(always)]
    pub fn entities(self) -> &'w [Entity] {
        match self {
            Span::Sliced { group, start, len } => &group.entities()[start..start + len],
            Span::Probed(entities) => entities,
        }
    }

    /// `len` of its entities, from the `first` on.
    #[cfg(all(feature = "parallel", not(target_family = "wasm")))]
    pub fn part(self, first: usize, len: usize) -> Span<'w> {
        let entities = &self.entities()[first..first + len];
        match self {
            Span::Sliced { group, start, .. } => Span::Sliced { group, start: start + first, len },
            Span::Probed(_) => Span::Probed(entities),
        }
    }
}

/// A group in which some rows may hold a type of the query loosely.
#[derive(Clone, Copy)]
struct MixedGroup<'w> {
    group: &'w Group,
    next_row: usize,
    /// Whether the rows without loose values match. They do not if the group lacks a required type.
    settled_rows_match: bool,
}

impl<'w> MixedGroup<'w> {
    /// Alternates between runs of rows with and without loose values.
    #[inline]
    fn next(&mut self) -> Option<Span<'w>> {
        let group = self.group;
        while self.next_row < group.entities().len() {
            let start = self.next_row;
            let (end, loose) = group.run_from(start);
            self.next_row = end;
            if loose {
                return Some(Span::Probed(&group.entities()[start..end]));
            } else if self.settled_rows_match {
                return Some(Span::Sliced { group, start, len: end - start });
            }
        }
        None
    }
}

#[derive(Clone)]
pub(crate) struct Walk<'w> {
    pub store: &'w Store,
    groups: std::slice::Iter<'w, GroupId>,
    mixed: Option<MixedGroup<'w>>,
    tail: &'w [Entity],
}

impl<'w> Walk<'w> {
    /// # Safety
    /// `pools` came from `store`. The same goes for the other methods.
    #[inline(always)]
    pub unsafe fn new<X: Fetch>(store: &'w Store, pools: X::Pools) -> Walk<'w> {
        let mut groups = store.active_groups();
        let mut tail: &[Entity] = &[];
        let mut any_loose = false;
        // SAFETY: passed on from the caller.
        unsafe {
            X::each_pool(pools, &mut |pool: &'w Pool, need| {
                if matches!(need, Need::Required) {
                    any_loose |= !pool.owners().is_empty();
                    if pool.groups.len() < groups.len() {
                        groups = &pool.groups;
                    }
                }
            });
            if any_loose {
                let mut least = usize::MAX;
                X::each_pool(pools, &mut |pool: &'w Pool, need| {
                    if matches!(need, Need::Required) {
                        let population = store.population(pool);
                        if population < least {
                            least = population;
                            groups = &pool.groups;
                            tail = pool.owners();
                        }
                    }
                });
            }
        }
        Walk { store, groups: groups.iter(), mixed: None, tail }
    }

    #[inline(always)]
    pub unsafe fn next<X: Fetch>(&mut self, pools: X::Pools) -> Option<Span<'w>> {
        loop {
            if let Some(mixed) = &mut self.mixed {
                match mixed.next() {
                    None => self.mixed = None,
                    span => return span,
                }
            }
            let Some(&id) = self.groups.next() else {
                if self.tail.is_empty() {
                    return None;
                }
                return Some(Span::Probed(std::mem::take(&mut self.tail)));
            };
            let mut possible = true;
            let mut settled_rows_match = true;
            let mut loose = false;
            let mut has_a_choice = false;
            let mut choice_is_loose = false;
            // SAFETY: passed on from the caller.
            unsafe {
                X::each_pool(pools, &mut |pool: &Pool, need| {
                    if let Need::OneOf { is_last } = need {
                        has_a_choice |= pool.column(id).is_some();
                        choice_is_loose |= !pool.owners().is_empty();
                        if is_last {
                            if !has_a_choice {
                                settled_rows_match = false;
                                possible &= choice_is_loose;
                                loose |= choice_is_loose;
                            }
                            has_a_choice = false;
                            choice_is_loose = false;
                        }
                    } else if pool.column(id).is_none() {
                        loose |= !pool.owners().is_empty();
                        if matches!(need, Need::Required) {
                            settled_rows_match = false;
                            possible &= !pool.owners().is_empty();
                        }
                    } else if matches!(need, Need::Excluded) {
                        possible = false;
                    }
                });
            }
            if !possible {
                continue;
            }
            let group = self.store.group(id);
            if loose {
                self.mixed = Some(MixedGroup { group, next_row: 0, settled_rows_match });
            } else if !group.entities().is_empty() {
                return Some(Span::Sliced { group, start: 0, len: group.entities().len() });
            }
        }
    }

    /// Whether any value of the query's types is loose. Usually none is, and then whole groups match
    /// or do not, and none of a walk's state is needed.
    #[inline(always)]
    pub unsafe fn has_loose<X: Fetch>(pools: X::Pools) -> bool {
        let mut loose = 0;
        // SAFETY: passed on from the caller.
        unsafe { X::each_pool(pools, &mut |pool: &Pool, _| loose |= pool.owners().len()) };
        loose != 0
    }

    /// The groups to try with [`Walk::whole_group`].
    #[inline(always)]
    pub unsafe fn candidates<X: Fetch>(store: &'w Store, pools: X::Pools) -> &'w [GroupId] {
        let mut groups = store.active_groups();
        // SAFETY: passed on from the caller.
        unsafe {
            X::each_pool(pools, &mut |pool: &'w Pool, need| {
                if matches!(need, Need::Required) && pool.groups.len() < groups.len() {
                    groups = &pool.groups;
                }
            });
        }
        groups
    }

    /// An active group, if its columns make its entities match.
    #[inline(always)]
    pub unsafe fn whole_group<X: Fetch>(
        store: &'w Store,
        pools: X::Pools,
        id: GroupId,
    ) -> Option<&'w Group> {
        let mut matches = true;
        let mut has_a_choice = false;
        // SAFETY: passed on from the caller.
        unsafe {
            X::each_pool(pools, &mut |pool: &Pool, need| match need {
                Need::Required => matches = matches && pool.column(id).is_some(),
                Need::Excluded => matches = matches && pool.column(id).is_none(),
                Need::Optional => {}
                Need::OneOf { is_last } => {
                    has_a_choice = has_a_choice || pool.column(id).is_some();
                    if is_last {
                        matches &= std::mem::take(&mut has_a_choice);
                    }
                }
            });
        }
        // SAFETY: the id came from this store.
        matches.then(|| unsafe { store.group_unchecked(id) })
    }

    /// The columns of one entity, if it is alive, is active and matches.
    #[inline(always)]
    pub unsafe fn probe<X: Fetch>(
        store: &Store,
        pools: X::Pools,
        id: &Entity,
    ) -> Option<X::Columns> {
        let location = store.locate(*id)?;
        // SAFETY: passed on from the caller; the location is current.
        unsafe {
            if X::REQUIRES
                && X::ALL_REQUIRED
                && let Some(columns) = X::probe_quickly(pools, location, id)
            {
                return Some(columns);
            }
            if X::ALL_REQUIRED {
                std::hint::cold_path();
            }
            let place = location.place(*id)?;
            if place.group.is_active() { X::probe(pools, place, id) } else { None }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prelude::*;

    #[derive(Component)]
    struct Body;
    #[derive(Component)]
    struct Hit;

    /// How many entities a walk gives in slices, and how many it leaves to be probed.
    fn paths<X: Fetch>(world: &World) -> (usize, usize) {
        let pools = X::pools(&world.store);
        let mut sliced = 0;
        let mut probed = 0;
        // SAFETY: the pools are this store's.
        let mut walk = unsafe { Walk::new::<X>(&world.store, pools) };
        // SAFETY: as above.
        while let Some(span) = unsafe { walk.next::<X>(pools) } {
            match span {
                Span::Sliced { len, .. } => sliced += len,
                Span::Probed(entities) => probed += entities.len(),
            }
        }
        (sliced, probed)
    }

    fn three_hit_of_a_hundred() -> (World, Vec<Entity>) {
        let mut world = World::new();
        let bodies = world.spawn_batch((0..100).map(|_| Body));
        let hit = vec![bodies[0], bodies[40], bodies[99]];
        for &body in &hit {
            world.insert(body, Hit).unwrap();
        }
        (world, hit)
    }

    #[test]
    fn only_rows_with_loose_values_are_probed() {
        let (world, _) = three_hit_of_a_hundred();
        assert_eq!(paths::<&Body>(&world), (100, 0));
        assert_eq!(paths::<(&Body, Option<&Hit>)>(&world), (97, 3));
        assert_eq!(paths::<(&Body, Without<Hit>)>(&world), (97, 3));
        assert_eq!(paths::<(&Body, &Hit)>(&world), (0, 3));
    }

    #[test]
    fn a_choice_visits_only_the_entities_that_have_one() {
        #[derive(Component)]
        struct Burning;
        type Hurt<'a> = (&'a Body, crate::query::AnyOf<(Hit, Burning)>);

        let (mut world, _) = three_hit_of_a_hundred();
        world.spawn_batch((0..7).map(|_| (Body, Burning)));
        // Those spawns have settled the last of the hundred.
        assert_eq!(paths::<Hurt>(&world), (8, 2));
        world.update(0.0);
        assert_eq!(paths::<Hurt>(&world), (10, 0));
    }

    #[test]
    fn lasting_values_settle_into_slices() {
        let (mut world, _) = three_hit_of_a_hundred();
        world.update(0.0);
        assert_eq!(paths::<(&Body, &Hit)>(&world), (3, 0));
    }

    #[test]
    fn an_entity_that_is_built_by_inserts_settles_when_the_next_is_spawned() {
        let mut world = World::new();
        for _ in 0..10 {
            let body = world.spawn(Body);
            world.insert(body, Hit).unwrap();
        }
        assert_eq!(paths::<(&Body, &Hit)>(&world), (9, 1));
    }

    #[test]
    fn many_types_that_no_function_names_stay_loose() {
        #[derive(Component)]
        struct Tag<const N: usize>;
        #[update]
        fn feel(_: &Hit) {}

        let (mut world, hit) = three_hit_of_a_hundred();
        world.add_system(systems![feel]);
        world.insert(hit[0], (Tag::<0>, Tag::<1>, Tag::<2>, Tag::<3>, Tag::<4>)).unwrap();
        world.update(0.0);
        assert_eq!((paths::<&Hit>(&world), paths::<&Tag<0>>(&world)), ((3, 0), (0, 1)));
        world.remove::<Tag<4>>(hit[0]);
        world.update(0.0);
        assert_eq!(paths::<&Tag<0>>(&world), (1, 0));
    }

    #[test]
    fn values_that_last_one_update_stay_loose() {
        let (mut world, hit) = three_hit_of_a_hundred();
        for _ in 0..5 {
            for &body in &hit {
                assert!(world.remove::<Hit>(body).is_some());
            }
            for &body in &hit {
                world.insert(body, Hit).unwrap();
            }
            world.update(0.0);
            assert_eq!(paths::<(&Body, &Hit)>(&world), (0, 3));
        }
    }
}
