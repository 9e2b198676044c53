//! The filter for entities that have at least one of several types.
#![allow(unsafe_code)]

use std::marker::PhantomData;

use super::access::{Need, Term};
use super::fetch::{Fetch, term};
use super::filter::{Filter, Narrows};
use crate::entity::Entity;
use crate::kind::{Component, TypeIndex};
use crate::storage::{Group, Place, Pool, Store};

/// A filter for the entities that have at least one of a tuple of components. It borrows none of them.
///
/// A function's own entities are filtered by the option `any(A, B)` instead.
///
/// ```
/// # use runaway::prelude::*;
/// use runaway::params::AnyOf;
///
/// # #[derive(Component)] struct Health(u32);
/// # #[derive(Component)] struct Burning;
/// # #[derive(Component)] struct Poisoned;
/// #[update]
/// fn report(suffering: View<&Health, AnyOf<(Burning, Poisoned)>>) {
///     println!("{} are losing health", suffering.count());
/// }
///
/// let mut world = World::new();
/// world.spawn((Health(3), Burning, Poisoned));
/// world.spawn(Health(3));
/// assert_eq!(world.view::<&Health>().with_any::<(Burning, Poisoned)>().count(), 1);
/// ```
#[doc(alias("Or", "WithAny"))]
pub struct AnyOf<C>(PhantomData<fn(C) -> C>);

/// What [`AnyOf`] chooses from: a component, or a tuple of them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tuple of components",
    label = "write `AnyOf<(A, B)>`, where each type has `#[derive(Component)]`"
)]
pub trait Choices: ChoicePools {}

/// Seals [`Choices`].
pub trait ChoicePools: 'static {
    type Pools: Copy;

    const LEN: usize;

    fn describe(visit: &mut impl FnMut(Term));

    fn pools(store: &Store) -> Self::Pools;

    fn each_pool(pools: Self::Pools, visit: &mut impl FnMut(*const Pool));
}

#[diagnostic::do_not_recommend]
impl<T: Component> Choices for T {}

impl<T: Component> ChoicePools for T {
    type Pools = *const Pool;

    const LEN: usize = 1;

    #[inline]
    fn describe(visit: &mut impl FnMut(Term)) {
        visit(term::<T>(Need::OneOf { is_last: false }, false, false));
    }

    #[inline(always)]
    fn pools(store: &Store) -> *const Pool {
        store.pool(TypeIndex::of::<T>())
    }

    #[inline(always)]
    fn each_pool(pool: *const Pool, visit: &mut impl FnMut(*const Pool)) {
        visit(pool);
    }
}

macro_rules! tuple_choices {
    () => {};
    ($($T:ident $t:ident)+) => {
        #[diagnostic::do_not_recommend]
        impl<$($T: Choices),*> Choices for ($($T,)*) {}

        impl<$($T: ChoicePools),*> ChoicePools for ($($T,)*) {
            type Pools = ($($T::Pools,)*);

            const LEN: usize = 0 $(+ $T::LEN)*;

            #[inline]
            fn describe(visit: &mut impl FnMut(Term)) {
                $($T::describe(visit);)*
            }

            #[inline(always)]
            fn pools(store: &Store) -> Self::Pools {
                ($($T::pools(store),)*)
            }

            #[inline(always)]
            fn each_pool(($($t,)*): Self::Pools, visit: &mut impl FnMut(*const Pool)) {
                $($T::each_pool($t, visit);)*
            }
        }
    };
}

for_each_tuple!(tuple_choices);

impl<C> Narrows for AnyOf<C> {}

impl<C: Choices> Filter for AnyOf<C> {
    type And<Next: Filter> = (Self, Next);
}

impl<C: Choices> Fetch for AnyOf<C> {
    type Pools = C::Pools;
    type Columns = ();
    type Slices<'s> = ();
    const DANGLING: () = ();

    #[inline]
    fn describe(visit: &mut impl FnMut(Term)) {
        let mut left = C::LEN;
        C::describe(&mut |term| {
            left -= 1;
            visit(Term { need: Need::OneOf { is_last: left == 0 }, ..term });
        });
    }

    #[inline(always)]
    fn pools(store: &Store) -> C::Pools {
        C::pools(store)
    }

    #[inline(always)]
    unsafe fn each_pool<'w>(pools: C::Pools, visit: &mut impl FnMut(&'w Pool, Need)) {
        let mut left = C::LEN;
        C::each_pool(pools, &mut |pool| {
            left -= 1;
            // SAFETY: the store that holds the pool is still borrowed.
            visit(unsafe { &*pool }, Need::OneOf { is_last: left == 0 });
        });
    }

    #[inline(always)]
    unsafe fn columns(_: C::Pools, _: &Group, _: usize) {}

    #[inline(always)]
    unsafe fn slices<'s>((): (), _: usize) -> Self::Slices<'s> {}

    #[inline(always)]
    fn starts((): Self::Slices<'_>) {}

    #[inline(always)]
    unsafe fn probe(pools: C::Pools, place: Place, _: &Entity) -> Option<()> {
        let mut has_one = false;
        // SAFETY: the store that holds the pool is still borrowed.
        C::each_pool(pools, &mut |pool| has_one = has_one || place.holds(unsafe { &*pool }));
        has_one.then_some(())
    }
}
