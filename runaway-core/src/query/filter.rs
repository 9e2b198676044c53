//! Filters: types that an entity must or must not have, and whose values are not touched.
#![allow(unsafe_code)]

use std::marker::PhantomData;

use super::access::{Need, Term};
use super::fetch::{Fetch, term};
use crate::entity::Entity;
use crate::kind::{Component, TypeIndex};
use crate::storage::{Group, Place, Pool, Store};
use crate::tracking::WatchOf;

/// Narrows a [`View`](crate::View): [`With`], [`Without`], [`AnyOf`](crate::params::AnyOf), or a tuple of those.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a filter",
    label = "write `With<T>`, `Without<T>`, `AnyOf<(A, B)>` or a tuple of those, where each type is a component"
)]
pub trait Filter: Fetch + Narrows {
    /// This filter with one more at its end, spelled as a user would write it.
    type And<Next: Filter>: Filter;
}

/// Seals [`Filter`], because views trust its `And`. `Fetch` alone would not seal it: a user may
/// implement a trait for `&TheirType`, which is a `Fetch`.
pub trait Narrows {}

/// A filter for the entities that have a `T`. It does not borrow the `T`.
///
/// ```
/// # use runaway::prelude::*;
/// # #[derive(Component)] struct Health(u32);
/// # #[derive(Component)] struct Enemy;
/// #[update]
/// fn report(enemies: View<&Health, With<Enemy>>) {
///     println!("{} enemies are left", enemies.count());
/// }
/// ```
pub struct With<T>(PhantomData<fn(T) -> T>);

/// A filter for the entities that have no `T`.
///
/// ```
/// # use runaway::prelude::*;
/// # #[derive(Component)] struct Health(u32);
/// # #[derive(Component)] struct Enemy;
/// #[update]
/// fn heal_friends(friends: View<&mut Health, Without<Enemy>>) {
///     for health in friends {
///         health.0 += 1;
///     }
/// }
/// ```
pub struct Without<T>(PhantomData<fn(T) -> T>);

/// The filter behind the option `changed(T)`. To a walk it is `With<T>`; the function's memory says
/// which of those entities are due.
pub struct Changed<T>(PhantomData<fn(T) -> T>);

macro_rules! leaf_filter {
    ($Filter:ident<T: $($Bound:ident)+>, $need:expr, watch: $watch:expr) => {
        impl<T> Narrows for $Filter<T> {}

        impl<T: $($Bound +)+> Filter for $Filter<T> {
            type And<Next: Filter> = (Self, Next);
        }

        impl<T: $($Bound +)+> Fetch for $Filter<T> {
            type Pools = *const Pool;
            type Columns = ();
            type Slices<'s> = ();
            const DANGLING: () = ();

            #[inline]
            fn describe(visit: &mut impl FnMut(Term)) {
                visit(Term { watch: $watch, ..term::<T>($need, false, false) });
            }

            #[inline(always)]
            fn pools(store: &Store) -> *const Pool {
                store.pool(TypeIndex::of::<T>())
            }

            #[inline(always)]
            unsafe fn each_pool<'w>(pool: *const Pool, visit: &mut impl FnMut(&'w Pool, Need)) {
                // SAFETY: the store that holds the pool is still borrowed.
                visit(unsafe { &*pool }, $need);
            }

            #[inline(always)]
            unsafe fn columns(_: *const Pool, _: &Group, _: usize) {}

            #[inline(always)]
            unsafe fn slices<'s>((): (), _: usize) -> Self::Slices<'s> {}

            #[inline(always)]
            fn starts((): Self::Slices<'_>) {}

            #[inline(always)]
            unsafe fn probe(pool: *const Pool, place: Place, _: &Entity) -> Option<()> {
                // SAFETY: the store that holds the pool is still borrowed.
                (place.holds(unsafe { &*pool }) == matches!($need, Need::Required)).then_some(())
            }
        }
    };
}

leaf_filter!(With<T: Component>, Need::Required, watch: None);
leaf_filter!(Without<T: Component>, Need::Excluded, watch: None);
leaf_filter!(Changed<T: Component Clone PartialEq>, Need::Required, watch: Some(WatchOf::<T>::boxed));

impl Narrows for () {}

impl Filter for () {
    type And<Next: Filter> = Next;
}

macro_rules! tuple_filter {
    ($($T:ident)*; $And:ty) => {
        impl<$($T),*> Narrows for ($($T,)*) {}

        impl<$($T: Filter),*> Filter for ($($T,)*) {
            type And<Next: Filter> = $And;
        }
    };
}

tuple_filter!(A; (A, Next));
tuple_filter!(A B; (A, B, Next));
tuple_filter!(A B C; (A, B, C, Next));
tuple_filter!(A B C D; (A, B, C, D, Next));
tuple_filter!(A B C D E; (A, B, C, D, E, Next));
tuple_filter!(A B C D E F; (A, B, C, D, E, F, Next));
tuple_filter!(A B C D E F G; (A, B, C, D, E, F, G, Next));
tuple_filter!(A B C D E F G H; (Self, Next));
