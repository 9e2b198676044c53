//! Views: every active entity that matches a query, for a function or for a caller of the world.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};

use super::access::assert_no_alias;
use super::any::{AnyOf, Choices};
use super::fetch::{Query, ReadOnlyQuery};
use super::filter::{Filter, With, Without};
use super::iter::Iter;
use super::walk::Walk;
use crate::entity::Entity;
use crate::kind::Component;
use crate::storage::{Pool, Store};

/// Untyped room for a `Fetch::Pools`. A field of that type would make a view invariant in its
/// query. Then `View<'a, &'a T>` and `View<'a, &'static T>` could not both be parameters.
#[derive(Clone, Copy)]
struct PoolSlots([MaybeUninit<*const Pool>; 16]);

impl PoolSlots {
    #[inline(always)]
    fn new<P: Copy>(pools: P) -> PoolSlots {
        const { assert!(size_of::<P>() <= size_of::<Self>(), "a view names at most 16 components") };
        let mut slots = PoolSlots([MaybeUninit::uninit(); 16]);
        // SAFETY: it fits, and is made of pointers, so it is aligned like them.
        unsafe { slots.0.as_mut_ptr().cast::<P>().write(pools) };
        slots
    }

    /// # Safety
    /// `P` is the type that `new` was given.
    #[inline(always)]
    unsafe fn get<P: Copy>(&self) -> P {
        // SAFETY: passed on from the caller.
        unsafe { self.0.as_ptr().cast::<P>().read() }
    }
}

/// Every active entity that matches the query `Q` and the filter `F`.
///
/// A function takes one as a parameter; other code calls [`World::view`](crate::World::view) or
/// [`World::view_mut`](crate::World::view_mut).
///
/// ```
/// # use runaway::prelude::*;
/// # #[derive(Component)] struct Position(Vec2);
/// # #[derive(Component)] struct Player;
/// # #[derive(Component)] struct Enemy;
/// #[update(with(Enemy))]
/// fn chase(me: &mut Position, player: View<&Position, (With<Player>, Without<Enemy>)>, dt: f32) {
///     if let Some(target) = player.single() {
///         me.0 = me.0.move_towards(target.0, 2.0 * dt);
///     }
/// }
///
/// let mut world = World::new();
/// world.add_system(systems![chase]);
/// world.spawn((Player, Position(Vec2::new(8.0, 0.0))));
/// world.spawn((Enemy, Position(Vec2::ZERO)));
/// world.update(1.0);
/// let enemy = world.view::<&Position>().with::<Enemy>().single();
/// assert_eq!(enemy.unwrap().0, Vec2::new(2.0, 0.0));
/// ```
#[doc(alias("Query", "EntityQuery", "FindObjectsByType", "get_nodes_in_group"))]
pub struct View<'w, Q, F = ()> {
    store: &'w Store,
    /// The pools are looked up only once, for the `Q` that passed the alias check. Subtyping can
    /// change `Q` later, and a new look-up might then find other pools.
    query: PoolSlots,
    filter: PoolSlots,
    /// The entity that `Others` leaves out, or else `Entity::DEAD`.
    skip: Entity,
    types: PhantomData<(Q, F)>,
}

// SAFETY: a view reads the store's tables, which nothing changes while it is borrowed, and reaches
// only components, which are `Send + Sync`. It writes only through `&mut self`.
unsafe impl<Q, F> Send for View<'_, Q, F> {}
// SAFETY: as above.
unsafe impl<Q, F> Sync for View<'_, Q, F> {}

impl<'w, Q: ReadOnlyQuery> View<'w, Q> {
    #[inline(always)]
    pub(crate) fn reading(store: &'w Store) -> Self {
        // SAFETY: nothing writes a component while the store is borrowed by a caller of the world.
        unsafe { View::new(store, (Q::pools(store), ()), Entity::DEAD) }
    }
}

impl<'w, Q: Query> View<'w, Q> {
    #[inline(always)]
    #[track_caller]
    pub(crate) fn writing(store: &'w mut Store) -> Self {
        assert_no_alias::<Q>();
        // SAFETY: the store is borrowed exclusively, and `Q` does not alias itself.
        unsafe { View::new(store, (Q::pools(store), ()), Entity::DEAD) }
    }

    /// Keeps the entities that match `F`, which may be a tuple of several filters.
    #[must_use]
    pub fn filter<F: Filter>(self) -> View<'w, Q, F> {
        self.narrow::<F>()
    }
}

impl<'w, Q: Query, F: Filter> View<'w, Q, F> {
    /// # Safety
    /// `pools` came from `store`, and for `'w` the caller may borrow every match but `skip` as `Q`
    /// does.
    #[inline(always)]
    pub(crate) unsafe fn new(store: &'w Store, pools: (Q::Pools, F::Pools), skip: Entity) -> Self {
        let query = PoolSlots::new(pools.0);
        let filter = PoolSlots::new(pools.1);
        View { store, query, filter, skip, types: PhantomData }
    }

    #[inline(always)]
    fn pools(&self) -> (Q::Pools, F::Pools) {
        // SAFETY: `new` stored these types. Subtyping may have changed `Q`, but not its `Pools`.
        unsafe { (self.query.get(), self.filter.get()) }
    }

    #[inline(always)]
    fn narrow<Next: Filter>(self) -> View<'w, Q, F::And<Next>> {
        let filter = <F::And<Next> as super::Fetch>::pools(self.store);
        // SAFETY: the new view has a subset of this one's matches, and takes its place.
        unsafe { View::new(self.store, (self.pools().0, filter), self.skip) }
    }

    /// Keeps the entities that have a `T`.
    #[must_use]
    #[inline]
    pub fn with<T: Component>(self) -> View<'w, Q, F::And<With<T>>> {
        self.narrow()
    }

    /// Keeps the entities that have no `T`.
    #[must_use]
    #[inline]
    pub fn without<T: Component>(self) -> View<'w, Q, F::And<Without<T>>> {
        self.narrow()
    }

    /// Keeps the entities that have at least one of a tuple of components.
    #[must_use]
    #[inline]
    pub fn with_any<C: Choices>(self) -> View<'w, Q, F::And<AnyOf<C>>> {
        self.narrow()
    }

    /// Makes the [`Others`] that a function would get when it runs for `entity`. Use it to call
    /// such a function from a unit test.
    ///
    /// # Panics
    /// If this view already leaves out an entity.
    #[must_use]
    pub fn others(self, entity: Entity) -> Others<'w, Q, F> {
        assert!(self.skip == Entity::DEAD, "this view already leaves out an entity");
        Others(View { skip: entity, ..self })
    }

    /// Iterates over every match, with shared references.
    #[inline(always)]
    pub fn iter(&self) -> Iter<'w, Q::Read<'w, '_>, F> {
        // SAFETY: `Read` borrows what the view may write from `self`, shared.
        unsafe { Iter::new(self.store, self.pools(), self.skip) }
    }

    /// Iterates over every match, with mutable references where the query has them.
    #[inline(always)]
    pub fn iter_mut(&mut self) -> Iter<'w, Q::Write<'w, '_>, F> {
        // SAFETY: `Write` borrows what the view may write from `self`, exclusively.
        unsafe { Iter::new(self.store, self.pools(), self.skip) }
    }

    #[inline(always)]
    fn find(&self, entity: &Entity) -> Option<Q::Columns> {
        // For a plain view the first test is known at compile time, and removes the second.
        if self.skip != Entity::DEAD && *entity == self.skip {
            std::hint::cold_path();
            return None;
        }
        // SAFETY: the pools are this store's.
        let (columns, _) = unsafe { Walk::probe::<(Q, F)>(self.store, self.pools(), entity) }?;
        Some(columns)
    }

    /// The item of one entity, or `None` if that entity does not match.
    #[inline(always)]
    pub fn get(&self, entity: Entity) -> Option<Q::Read<'w, '_>> {
        // SAFETY: the columns have one row, which is borrowed as in `iter`.
        Some(unsafe { Query::at(self.find(&entity)?, 0) })
    }

    /// Like [`get`](View::get), with mutable references where the query has them.
    #[inline(always)]
    pub fn get_mut(&mut self, entity: Entity) -> Option<Q::Write<'w, '_>> {
        // SAFETY: the columns have one row, which is borrowed as in `iter_mut`.
        Some(unsafe { Query::at(self.find(&entity)?, 0) })
    }

    /// Like [`get_mut`](View::get_mut), for two entities at once. It returns `None` unless both
    /// match and they are different entities.
    #[doc(alias = "get_many_mut")]
    #[inline]
    pub fn get_pair_mut(
        &mut self,
        a: Entity,
        b: Entity,
    ) -> Option<(Q::Write<'w, '_>, Q::Write<'w, '_>)> {
        let first = self.find(&a)?;
        let second = self.find(&b)?;
        // SAFETY: as in `get_mut`; two live entities that differ share no value.
        (a != b).then(|| unsafe { (Query::at(first, 0), Query::at(second, 0)) })
    }

    /// Whether this entity matches.
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.find(&entity).is_some()
    }

    /// The item of the only match. It is `None` if there is no match, or more than one.
    #[inline]
    pub fn single(&self) -> Option<Q::Read<'w, '_>> {
        only_item(self.iter())
    }

    /// Like [`single`](View::single), with mutable references where the query has them.
    #[inline]
    pub fn single_mut(&mut self) -> Option<Q::Write<'w, '_>> {
        only_item(self.iter_mut())
    }

    /// The number of matches.
    pub fn count(&self) -> usize {
        self.iter().count()
    }

    /// Whether nothing matches.
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// Calls `visit` once for each unordered pair of matches.
    #[doc(alias("iter_combinations", "iter_combinations_mut"))]
    pub fn for_each_pair(
        &mut self,
        mut visit: impl for<'v> FnMut(Q::Write<'w, 'v>, Q::Write<'w, 'v>),
    ) {
        let mut firsts = self.iter_mut();
        while let Some((first, first_row)) = firsts.advance() {
            // SAFETY: the fork only meets entities after the first, and `visit` can keep nothing
            // that it may write.
            unsafe {
                let mut seconds = firsts.fork();
                while let Some((second, second_row)) = seconds.advance() {
                    visit(Query::at(first, first_row), Query::at(second, second_row));
                }
            }
        }
    }
}

#[inline]
fn only_item<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next();
    first.filter(|_| items.next().is_none())
}

/// A [`View`] of every match except the entity that the function is running for.
///
/// It has all of a view's methods. Because it leaves that entity out, it may name components that
/// the function also takes by `&mut`.
///
/// ```
/// # use runaway::prelude::*;
/// # #[derive(Component)] struct Velocity(Vec2);
/// #[update]
/// fn align(mine: &mut Velocity, flock: Others<&Velocity>, dt: f32) {
///     for other in &flock {
///         mine.0 += (other.0 - mine.0) * 0.1 * dt;
///     }
/// }
/// ```
pub struct Others<'w, Q, F = ()>(pub(crate) View<'w, Q, F>);

impl<'w, Q: Query, F: Filter> Others<'w, Q, F> {
    /// Keeps the entities that have a `T`.
    #[must_use]
    pub fn with<T: Component>(self) -> Others<'w, Q, F::And<With<T>>> {
        Others(self.0.narrow())
    }

    /// Keeps the entities that have no `T`.
    #[must_use]
    pub fn without<T: Component>(self) -> Others<'w, Q, F::And<Without<T>>> {
        Others(self.0.narrow())
    }

    /// Keeps the entities that have at least one of a tuple of components.
    #[must_use]
    pub fn with_any<C: Choices>(self) -> Others<'w, Q, F::And<AnyOf<C>>> {
        Others(self.0.narrow())
    }
}

impl<'w, Q, F> Deref for Others<'w, Q, F> {
    type Target = View<'w, Q, F>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<Q, F> DerefMut for Others<'_, Q, F> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

macro_rules! into_iterators {
    ($View:ident) => {
        impl<'w, Q: Query, F: Filter> IntoIterator for $View<'w, Q, F> {
            type Item = Q::Write<'w, 'w>;
            type IntoIter = Iter<'w, Self::Item, F>;

            #[inline(always)]
            fn into_iter(self) -> Self::IntoIter {
                // SAFETY: the view is given up, so its items may borrow for as long as it could.
                unsafe { Iter::new(self.store, self.pools(), self.skip) }
            }
        }

        impl<'w, 'v, Q: Query, F: Filter> IntoIterator for &'v $View<'w, Q, F> {
            type Item = Q::Read<'w, 'v>;
            type IntoIter = Iter<'w, Self::Item, F>;

            #[inline(always)]
            fn into_iter(self) -> Self::IntoIter {
                self.iter()
            }
        }

        impl<'w, 'v, Q: Query, F: Filter> IntoIterator for &'v mut $View<'w, Q, F> {
            type Item = Q::Write<'w, 'v>;
            type IntoIter = Iter<'w, Self::Item, F>;

            #[inline(always)]
            fn into_iter(self) -> Self::IntoIter {
                self.iter_mut()
            }
        }
    };
}

into_iterators!(View);
into_iterators!(Others);
