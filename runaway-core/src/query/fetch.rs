//! Turns query types into pointers, and pointers into references.
//!
//! A match is decided on raw pointers first, so no reference is made to a value of an entity that
//! turns out not to match. Everything is `inline(always)` to keep debug builds quick.
#![allow(unsafe_code)]

use std::ptr::NonNull;

use super::access::{Need, Term};
use super::fold::FoldRows;
use crate::entity::Entity;
use crate::kind::{Component, TypeIndex};
use crate::storage::{Group, Location, Place, Pool, Store, TypeInfo};

/// What queries and filters share. It cannot be named outside the crate, which seals them.
///
/// Each unsafe method needs `pools` to come from [`Fetch::pools`] on a store that is still
/// borrowed, and its other arguments to come from that store.
pub trait Fetch {
    /// A pointer to the pool of each term. The type does not depend on which components they are.
    type Pools: Copy;
    /// A pointer to the first value of each column.
    type Columns: Copy;
    /// The same as slices. The compiler only knows that they do not alias if they are the arguments of
    /// the function that holds a loop.
    type Slices<'s>;

    /// Whether it says anything about an entity.
    const PER_ENTITY: bool = true;
    /// Whether it reads a required component, which shows that an entity is alive and active.
    const REQUIRES: bool = false;
    /// Whether it has no optional term and no filter.
    const ALL_REQUIRED: bool = false;
    /// Dangling columns, for use where there are no rows.
    const DANGLING: Self::Columns;

    fn describe(visit: &mut impl FnMut(Term));

    fn pools(store: &Store) -> Self::Pools;

    unsafe fn each_pool<'w>(pools: Self::Pools, visit: &mut impl FnMut(&'w Pool, Need));

    /// The columns from row `start` of a group that has every required type. Row 0 need not be in use.
    unsafe fn columns(pools: Self::Pools, group: &Group, start: usize) -> Self::Columns;

    /// The caller may borrow `len` rows of the columns as `Self` does, for `'s`.
    unsafe fn slices<'s>(columns: Self::Columns, len: usize) -> Self::Slices<'s>;

    fn starts(slices: Self::Slices<'_>) -> Self::Columns;

    /// [`FoldRows::fold_rows`], for any query.
    #[inline(always)]
    unsafe fn fold<B>(
        columns: Self::Columns,
        len: usize,
        folded: B,
        step: &mut impl FnMut(B, Self::Columns, usize) -> B,
    ) -> B
    where
        Self: Sized,
    {
        let step = &mut |folded, (columns,), row| step(folded, columns, row);
        // SAFETY: passed on from the caller.
        unsafe { <(Self,)>::fold_rows((columns,), len, folded, step) }
    }

    /// Columns of one row, if the entity matches. `id` must outlive their use.
    unsafe fn probe(pools: Self::Pools, place: Place, id: &Entity) -> Option<Self::Columns>;

    /// A quicker `probe` for the commonest case, in which all terms are required and grouped. After
    /// `None` the caller must still try `probe`. `Some` is only to be trusted if
    /// [`Fetch::REQUIRES`].
    #[inline(always)]
    unsafe fn probe_quickly(_: Self::Pools, _: Location, _: &Entity) -> Option<Self::Columns> {
        None
    }
}

/// What a [`View`](crate::View) gives for each entity: [`Entity`], `&T`, `&mut T`, `Option<&T>`,
/// `Option<&mut T>`, or a tuple of those.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a query",
    label = "write `Entity`, `&T`, `&mut T`, an `Option` of a reference, or a tuple of those",
    note = "each `T` needs `#[derive(Component)]`"
)]
pub trait Query: Fetch + Sized {
    /// The item of the reading methods. What the view may write is borrowed from the view, for
    /// `'v`; the rest is borrowed from the world, for `'w`.
    type Read<'w, 'v>: Query<Pools = Self::Pools, Columns = Self::Columns>;
    /// The item of the writing methods, borrowed in the same way.
    type Write<'w, 'v>: Query<Pools = Self::Pools, Columns = Self::Columns>;

    /// # Safety
    /// The columns have this row, and the caller may borrow it as `Self` does, for as long.
    #[doc(hidden)]
    unsafe fn at(columns: Self::Columns, row: usize) -> Self;
}

/// A [`Query`] with no `&mut` in it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a query that only reads",
    label = "write `&T` for each component `T`; for `&mut T`, call `view_mut`"
)]
pub trait ReadOnlyQuery: Query + Reads {}

/// Seals [`ReadOnlyQuery`]. `Fetch` does not: a user may implement a trait for `&mut TheirType`.
pub trait Reads {}

impl Reads for Entity {}
impl<T> Reads for &T {}
impl<T> Reads for Option<&T> {}

impl Fetch for Entity {
    type Pools = ();
    type Columns = NonNull<Entity>;
    type Slices<'s> = &'s [Entity];
    const ALL_REQUIRED: bool = true;
    const DANGLING: Self::Columns = NonNull::dangling();

    fn describe(_: &mut impl FnMut(Term)) {}

    #[inline(always)]
    fn pools(_: &Store) {}

    #[inline(always)]
    unsafe fn each_pool<'w>((): (), _: &mut impl FnMut(&'w Pool, Need)) {}

    #[inline(always)]
    unsafe fn columns((): (), group: &Group, start: usize) -> NonNull<Entity> {
        // SAFETY: `start` is a row of the group, or zero.
        unsafe { group.entities_start().add(start) }
    }

    #[inline(always)]
    unsafe fn slices<'s>(column: NonNull<Entity>, len: usize) -> &'s [Entity] {
        // SAFETY: passed on from the caller.
        unsafe { NonNull::slice_from_raw_parts(column, len).as_ref() }
    }

    #[inline(always)]
    fn starts(ids: &[Entity]) -> NonNull<Entity> {
        NonNull::from(ids).cast()
    }

    #[inline(always)]
    unsafe fn probe((): (), _: Place, id: &Entity) -> Option<NonNull<Entity>> {
        Some(NonNull::from(id))
    }

    #[inline(always)]
    unsafe fn probe_quickly((): (), _: Location, id: &Entity) -> Option<NonNull<Entity>> {
        Some(NonNull::from(id))
    }
}

impl Query for Entity {
    type Read<'w, 'v> = Entity;
    type Write<'w, 'v> = Entity;

    #[inline(always)]
    unsafe fn at(column: NonNull<Entity>, row: usize) -> Entity {
        // SAFETY: the caller vouches for the row.
        unsafe { *column.as_ptr().add(row) }
    }
}

impl ReadOnlyQuery for Entity {}

pub(super) fn term<T: Component>(need: Need, reads: bool, writes: bool) -> Term {
    Term { ty: TypeIndex::of::<T>(), info: TypeInfo::of::<T>(), need, reads, writes, watch: None }
}

macro_rules! reference {
    (writes: $writes:literal, $lifetime:lifetime, $($mut:tt)?) => {
        impl<T: Component> Fetch for &$($mut)? T {
            type Pools = *const Pool;
            type Columns = NonNull<T>;
            type Slices<'s> = &'s $($mut)? [T];
            const REQUIRES: bool = true;
            const ALL_REQUIRED: bool = true;
            const DANGLING: Self::Columns = NonNull::dangling();

            #[inline]
            fn describe(visit: &mut impl FnMut(Term)) {
                visit(term::<T>(Need::Required, true, $writes));
            }

            #[inline(always)]
            fn pools(store: &Store) -> *const Pool {
                let pool = store.pool(TypeIndex::of::<T>());
                if $writes {
                    pool.note_lent();
                }
                pool
            }

            #[inline(always)]
            unsafe fn each_pool<'w>(pool: *const Pool, visit: &mut impl FnMut(&'w Pool, Need)) {
                // SAFETY: the store that holds the pool is still borrowed.
                visit(unsafe { &*pool }, Need::Required);
            }

            #[inline(always)]
            unsafe fn columns(pool: *const Pool, group: &Group, start: usize) -> NonNull<T> {
                // SAFETY: the group has a column of `T`, in which `start` is a row.
                unsafe {
                    if $writes {
                        (*pool).note_lent_in(group.id);
                    }
                    (*pool).column_unchecked(group.id).cast().add(start)
                }
            }

            #[inline(always)]
            unsafe fn slices<'s>(column: NonNull<T>, len: usize) -> Self::Slices<'s> {
                // SAFETY: passed on from the caller.
                unsafe { &$($mut)? *NonNull::slice_from_raw_parts(column, len).as_ptr() }
            }

            #[inline(always)]
            fn starts(values: Self::Slices<'_>) -> NonNull<T> {
                NonNull::from(values).cast()
            }

            #[inline(always)]
            unsafe fn probe(pool: *const Pool, place: Place, _: &Entity) -> Option<NonNull<T>> {
                // SAFETY: the pool is still borrowed, and is `T`'s.
                unsafe {
                    let value = (*pool).find(place)?;
                    if $writes {
                        (*pool).note_lent_in(place.group);
                    }
                    Some(value)
                }
            }

            #[inline(always)]
            unsafe fn probe_quickly(pool: *const Pool, at: Location, _: &Entity) -> Option<NonNull<T>> {
                // SAFETY: as in `probe`.
                unsafe {
                    let value = (*pool).find_quickly(at)?;
                    if $writes {
                        (*pool).note_lent_in(at.group_id());
                    }
                    Some(value)
                }
            }
        }

        impl<T: Component> Query for &$($mut)? T {
            type Read<'w, 'v> = &$lifetime T;
            type Write<'w, 'v> = &$lifetime $($mut)? T;

            #[inline(always)]
            unsafe fn at(column: NonNull<T>, row: usize) -> Self {
                // SAFETY: the caller vouches for the row and for the borrow.
                unsafe { &$($mut)? *column.as_ptr().add(row) }
            }
        }

        impl<T: Component> Fetch for Option<&$($mut)? T> {
            type Pools = *const Pool;
            type Columns = Option<NonNull<T>>;
            type Slices<'s> = Option<&'s $($mut)? [T]>;
            const DANGLING: Self::Columns = None;

            #[inline]
            fn describe(visit: &mut impl FnMut(Term)) {
                visit(term::<T>(Need::Optional, true, $writes));
            }

            #[inline(always)]
            fn pools(store: &Store) -> *const Pool {
                let pool = store.pool(TypeIndex::of::<T>());
                if $writes {
                    pool.note_lent();
                }
                pool
            }

            #[inline(always)]
            unsafe fn each_pool<'w>(pool: *const Pool, visit: &mut impl FnMut(&'w Pool, Need)) {
                // SAFETY: the store that holds the pool is still borrowed.
                visit(unsafe { &*pool }, Need::Optional);
            }

            #[inline(always)]
            unsafe fn columns(pool: *const Pool, group: &Group, start: usize) -> Self::Columns {
                // SAFETY: if the group has a column of `T`, then `start` is a row in it.
                unsafe {
                    let column = (*pool).column(group.id)?;
                    if $writes {
                        (*pool).note_lent_in(group.id);
                    }
                    Some(column.cast().add(start))
                }
            }

            #[inline(always)]
            unsafe fn slices<'s>(column: Self::Columns, len: usize) -> Self::Slices<'s> {
                // SAFETY: passed on from the caller.
                Some(unsafe { <&$($mut)? T>::slices(column?, len) })
            }

            #[inline(always)]
            fn starts(values: Self::Slices<'_>) -> Self::Columns {
                Some(NonNull::from(values?).cast())
            }

            #[inline(always)]
            unsafe fn probe(pool: *const Pool, place: Place, id: &Entity) -> Option<Self::Columns> {
                // SAFETY: passed on from the caller.
                Some(unsafe { <&$($mut)? T>::probe(pool, place, id) })
            }
        }

        impl<T: Component> Query for Option<&$($mut)? T> {
            type Read<'w, 'v> = Option<&$lifetime T>;
            type Write<'w, 'v> = Option<&$lifetime $($mut)? T>;

            #[inline(always)]
            unsafe fn at(column: Self::Columns, row: usize) -> Self {
                // SAFETY: passed on from the caller.
                Some(unsafe { <&$($mut)? T>::at(column?, row) })
            }
        }
    };
}

reference!(writes: false, 'w,);
reference!(writes: true, 'v, mut);

impl<T: Component> ReadOnlyQuery for &T {}
impl<T: Component> ReadOnlyQuery for Option<&T> {}

macro_rules! tuple_fetch {
    ($($T:ident $t:ident)*) => {
        #[allow(unused_variables, unused_unsafe, clippy::unused_unit)]
        impl<$($T: Fetch),*> Fetch for ($($T,)*) {
            type Pools = ($($T::Pools,)*);
            type Columns = ($($T::Columns,)*);
            type Slices<'s> = ($($T::Slices<'s>,)*);
            const PER_ENTITY: bool = false $(|| $T::PER_ENTITY)*;
            const REQUIRES: bool = false $(|| $T::REQUIRES)*;
            const ALL_REQUIRED: bool = true $(&& $T::ALL_REQUIRED)*;
            const DANGLING: Self::Columns = ($($T::DANGLING,)*);

            #[inline]
            fn describe(visit: &mut impl FnMut(Term)) {
                $($T::describe(visit);)*
            }

            #[inline(always)]
            fn pools(store: &Store) -> Self::Pools {
                ($($T::pools(store),)*)
            }

            #[inline(always)]
            unsafe fn each_pool<'w>(($($t,)*): Self::Pools, visit: &mut impl FnMut(&'w Pool, Need)) {
                // SAFETY: passed on from the caller.
                unsafe { $($T::each_pool($t, visit);)* }
            }

            #[inline(always)]
            unsafe fn columns(($($t,)*): Self::Pools, group: &Group, start: usize) -> Self::Columns {
                // SAFETY: passed on from the caller.
                unsafe { ($($T::columns($t, group, start),)*) }
            }

            #[inline(always)]
            unsafe fn slices<'s>(($($t,)*): Self::Columns, len: usize) -> Self::Slices<'s> {
                // SAFETY: passed on from the caller.
                unsafe { ($($T::slices($t, len),)*) }
            }

            #[inline(always)]
            fn starts(($($t,)*): Self::Slices<'_>) -> Self::Columns {
                ($($T::starts($t),)*)
            }

            #[inline(always)]
            unsafe fn fold<B>(
                columns: Self::Columns,
                len: usize,
                folded: B,
                step: &mut impl FnMut(B, Self::Columns, usize) -> B,
            ) -> B {
                // SAFETY: passed on from the caller.
                unsafe { Self::fold_rows(columns, len, folded, step) }
            }

            #[inline(always)]
            unsafe fn probe(($($t,)*): Self::Pools, place: Place, id: &Entity) -> Option<Self::Columns> {
                // SAFETY: passed on from the caller.
                unsafe { Some(($($T::probe($t, place, id)?,)*)) }
            }

            #[inline(always)]
            unsafe fn probe_quickly(($($t,)*): Self::Pools, at: Location, id: &Entity) -> Option<Self::Columns> {
                // SAFETY: passed on from the caller.
                unsafe { Some(($($T::probe_quickly($t, at, id)?,)*)) }
            }
        }

        #[allow(unused_variables, unused_unsafe, clippy::unused_unit)]
        impl<$($T: Query),*> Query for ($($T,)*) {
            type Read<'w, 'v> = ($($T::Read<'w, 'v>,)*);
            type Write<'w, 'v> = ($($T::Write<'w, 'v>,)*);

            #[inline(always)]
            unsafe fn at(($($t,)*): Self::Columns, row: usize) -> Self {
                // SAFETY: passed on from the caller.
                unsafe { ($($T::at($t, row),)*) }
            }
        }

        impl<$($T: Reads),*> Reads for ($($T,)*) {}
        impl<$($T: ReadOnlyQuery),*> ReadOnlyQuery for ($($T,)*) {}
    };
}

for_each_tuple!(tuple_fetch);
