//! Supplies each kind of parameter in three steps: `prepare` once for each run of the function,
//! `lend` once for each span, and `item` once for each entity.
//!
//! Every `unsafe` block here rests on the promise in [`Supply`]'s documentation.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ptr::NonNull;

use super::check::Role;
use super::run::Call;
use crate::entity::Entity;
use crate::kind::{Component, Event, Resource, TypeIndex, name_of};
use crate::query::{Fetch, Filter, Others, Query, Terms, View};
use crate::schedule::Time;
use crate::storage::{Hierarchy, Store};
use crate::tracking::{Events, Inbox, Previous, Seen};
use crate::world::{Cause, Commands, World};

type Columns<S> = <<S as Supply>::Own as Fetch>::Columns;

/// Provides the value of one parameter.
///
/// Its unsafe methods are only called for a function whose roles passed the alias check, and while
/// its [`Call`] has the world to itself. The columns have `len` matching rows, and `row < len`.
pub trait Supply: 'static {
    /// What it takes from the entity that the function runs for.
    type Own: Fetch;
    type State: Copy;
    /// Where this is a plain reference, the compiler learns that it aliases nothing, and can
    /// vectorise the loop.
    type Lent<'s>;
    type Item<'c>;

    /// Whether the function's other parameters may borrow whole spans.
    const ALLOWS_SLICES: bool = true;

    fn role() -> Role;

    unsafe fn prepare(call: &Call) -> Self::State;

    unsafe fn lend<'s>(state: Self::State, columns: Columns<Self>, len: usize) -> Self::Lent<'s>;

    unsafe fn item<'c>(lent: &'c mut Self::Lent<'_>, row: usize) -> Self::Item<'c>;
}

pub struct Own<Q>(PhantomData<Q>);
pub struct Res<R>(PhantomData<R>);
pub struct ResMut<R>(PhantomData<R>);
pub struct Maybe<S>(PhantomData<S>);
pub struct EventOf<E>(PhantomData<E>);
pub struct EventsOf<E>(PhantomData<E>);
pub struct PreviousOf<T>(PhantomData<T>);
pub struct ViewOf<Q, F>(PhantomData<(Q, F)>);
pub struct OthersOf<Q, F>(PhantomData<(Q, F)>);
/// Supplies `&self`.
pub struct Receiver<S>(PhantomData<S>);
/// Supplies `&self` to a `parallel` method.
pub struct ReceiverSync<S: Sync>(PhantomData<S>);
/// Supplies `&mut self`.
pub struct ReceiverMut<S>(PhantomData<S>);
pub struct Dt;
pub struct CauseOf;
pub struct TimeOf;
pub struct HierarchyOf;
pub struct CommandsOf;
pub struct WholeWorld;

/// A parameter that is, or points into, one of the entity's columns.
macro_rules! own {
    (
        [$($generics:tt)*] $Supply:ty, $Own:ty,
        $Lent:ty = |$columns:ident, $len:ident| $lend:expr,
        $Item:ty = |$lent:ident, $row:ident| $item:expr
    ) => {
        impl<$($generics)*> Supply for $Supply {
            type Own = $Own;
            type State = ();
            type Lent<'s> = $Lent;
            type Item<'c> = $Item;

            fn role() -> Role {
                Role::Own(Terms::of::<$Own>())
            }

            #[inline(always)]
            unsafe fn prepare(_: &Call) {}

            #[inline(always)]
            unsafe fn lend<'s>((): (), $columns: Columns<Self>, $len: usize) -> Self::Lent<'s> {
                // SAFETY: the columns have `len` rows, and the alias check keeps others off them.
                unsafe { $lend }
            }

            #[inline(always)]
            unsafe fn item<'c>($lent: &'c mut Self::Lent<'_>, $row: usize) -> Self::Item<'c> {
                // SAFETY: `row` is below the length that was lent.
                unsafe { $item }
            }
        }
    };
}

own! {
    [] Own<Entity>, Entity,
    &'s [Entity] = |column, len| NonNull::slice_from_raw_parts(column, len).as_ref(),
    Entity = |ids, row| *ids.as_ptr().add(row)
}
own! {
    [T: Component] Own<&'static T>, &'static T,
    &'s [T] = |column, len| NonNull::slice_from_raw_parts(column, len).as_ref(),
    &'c T = |values, row| &*values.as_ptr().add(row)
}
own! {
    [T: Component] Own<&'static mut T>, &'static mut T,
    &'s mut [T] = |column, len| NonNull::slice_from_raw_parts(column, len).as_mut(),
    &'c mut T = |values, row| &mut *values.as_mut_ptr().add(row)
}
own! {
    [T: Component] Maybe<Own<&'static T>>, Option<&'static T>,
    Option<&'s [T]> = |column, len| Some(NonNull::slice_from_raw_parts(column?, len).as_ref()),
    Option<&'c T> = |values, row| Some(&*(*values)?.as_ptr().add(row))
}
own! {
    [T: Component] Maybe<Own<&'static mut T>>, Option<&'static mut T>,
    Option<&'s mut [T]> = |column, len| Some(NonNull::slice_from_raw_parts(column?, len).as_mut()),
    Option<&'c mut T> = |values, row| Some(&mut *values.as_mut()?.as_mut_ptr().add(row))
}

/// A parameter that is the same for every entity.
macro_rules! shared {
    (
        [$($generics:tt)*] $Supply:ty, $role:expr,
        $State:ty = |$call:ident| $prepare:expr,
        $Lent:ty = |$state:pat_param| $lend:expr,
        $Item:ty = |$lent:ident| $item:expr
    ) => {
        #[allow(unused_unsafe)]
        impl<$($generics)*> Supply for $Supply {
            type Own = ();
            type State = $State;
            type Lent<'s> = $Lent;
            type Item<'c> = $Item;

            fn role() -> Role {
                $role
            }

            #[inline(always)]
            unsafe fn prepare($call: &Call) -> $State {
                // SAFETY: the call has the world to itself, and this borrows one field of it.
                unsafe { $prepare }
            }

            #[inline(always)]
            unsafe fn lend<'s>($state: $State, (): (), _: usize) -> Self::Lent<'s> {
                // SAFETY: the pointers are valid for the whole call, and passed the alias check.
                unsafe { $lend }
            }

            #[inline(always)]
            unsafe fn item<'c>($lent: &'c mut Self::Lent<'_>, _: usize) -> Self::Item<'c> {
                // SAFETY: the item lives no longer than `lent` is borrowed.
                unsafe { $item }
            }
        }
    };
}

fn resource_role<R: Resource>(writes: bool, required: bool) -> Role {
    Role::Resource {
        ty: TypeIndex::of::<R>(),
        name: name_of::<R>(),
        writes,
        required,
        is_plain: R::IS_PLAIN,
        prepare: R::PREPARE,
    }
}

#[cold]
fn missing_resource<R>(call: &Call) -> ! {
    let function = &call.function.name;
    let name = name_of::<R>();
    panic!(
        "`{function}` needs the resource `{name}`, which this world lacks; call \
         `world.insert_resource(..)` first, or take an `Option<&{name}>`"
    )
}

const CHECKED: &str = "`add_system` checked that the function can have this parameter";

shared! {
    [R: Resource] Res<R>, resource_role::<R>(false, true),
    NonNull<R> = |call| Maybe::<Res<R>>::prepare(call).unwrap_or_else(|| missing_resource::<R>(call)),
    &'s R = |resource| resource.as_ref(),
    &'c R = |resource| resource
}
shared! {
    [R: Resource] ResMut<R>, resource_role::<R>(true, true),
    NonNull<R> = |call| Maybe::<ResMut<R>>::prepare(call).unwrap_or_else(|| missing_resource::<R>(call)),
    &'s mut R = |mut resource| resource.as_mut(),
    &'c mut R = |resource| resource
}
shared! {
    [R: Resource] Maybe<Res<R>>, resource_role::<R>(false, false),
    Option<NonNull<R>> = |call| (*call.world).resources.get().map(NonNull::from),
    Option<&'s R> = |resource| Some(resource?.as_ref()),
    Option<&'c R> = |resource| *resource
}
shared! {
    [R: Resource] Maybe<ResMut<R>>, resource_role::<R>(true, false),
    Option<NonNull<R>> = |call| (*call.world).resources.get_mut().map(NonNull::from),
    Option<&'s mut R> = |resource| Some(resource?.as_mut()),
    Option<&'c mut R> = |resource| resource.as_deref_mut()
}
shared! {
    [E: Event] EventOf<E>, Role::Event(TypeIndex::of::<E>()),
    NonNull<E> = |call| call.context.event.and_then(|e| e.downcast_ref::<E>()).expect(CHECKED).into(),
    &'s E = |event| event.as_ref(),
    &'c E = |event| event
}
shared! {
    [E: Event] EventsOf<E>, Role::Events { ty: TypeIndex::of::<E>(), name: name_of::<E> },
    NonNull<Inbox> = |call| call.context.memory.and_then(|it| it.inbox(TypeIndex::of::<E>())).expect(CHECKED).into(),
    &'s Inbox = |inbox| inbox.as_ref(),
    Events<'c, E> = |inbox| inbox.read()
}
shared! {
    [S: Sync + 'static] ReceiverSync<S>, Role::Receiver { shareable: true },
    NonNull<S> = |call| Receiver::<S>::prepare(call),
    &'s S = |system| system.as_ref(),
    &'c S = |system| system
}
shared! {
    [S: 'static] Receiver<S>, Role::Receiver { shareable: false },
    NonNull<S> = |call| (*call.world).schedule.state::<S>(call.context.list).expect(CHECKED).into(),
    &'s S = |system| system.as_ref(),
    &'c S = |system| system
}
shared! {
    [S: 'static] ReceiverMut<S>, Role::Receiver { shareable: false },
    NonNull<S> = |call| (*call.world).schedule.state_mut::<S>(call.context.list).expect(CHECKED).into(),
    &'s mut S = |mut system| system.as_mut(),
    &'c mut S = |system| system
}
shared! {
    [] Dt, Role::Dt,
    f32 = |call| call.context.dt,
    f32 = |dt| dt,
    f32 = |dt| *dt
}
shared! {
    [] CauseOf, Role::Cause,
    Cause = |call| call.context.cause.expect(CHECKED),
    Cause = |cause| cause,
    Cause = |cause| *cause
}
shared! {
    [] TimeOf, Role::ReadOnly,
    Time = |call| (*call.world).schedule.time(call.context.list),
    Time = |time| time,
    &'c Time = |time| time
}
shared! {
    [] HierarchyOf, Role::ReadOnly,
    NonNull<Hierarchy> = |call| NonNull::from(&(*call.world).hierarchy),
    &'s Hierarchy = |hierarchy| hierarchy.as_ref(),
    &'c Hierarchy = |hierarchy| hierarchy
}
shared! {
    [] WholeWorld, Role::World,
    *mut World = |call| call.world,
    &'s mut World = |world| &mut *world,
    &'c mut World = |world| world
}
// Shortening the inner lifetime behind `&mut` is sound because users have no way to get another
// `Commands` of that lifetime to put in its place.
shared! {
    [] CommandsOf, Role::Commands,
    NonNull<Call<'static>> = |call| NonNull::from(call).cast(),
    Commands<'s> = |call| call.as_ref().commands(),
    &'c mut Commands<'c> = |commands| &mut *NonNull::from(commands).cast().as_ptr()
}

type ViewState<Q, F> = (NonNull<Store>, <(Q, F) as Fetch>::Pools);

shared! {
    [Q: Query + 'static, F: Filter + 'static] ViewOf<Q, F>, Role::View(Terms::of::<(Q, F)>()),
    ViewState<Q, F> = |call| (call.store().into(), <(Q, F)>::pools(call.store())),
    ViewState<Q, F> = |state| state,
    View<'c, Q, F> = |state| View::new(state.0.as_ref(), state.1, Entity::DEAD)
}

impl<Q: Query + 'static, F: Filter + 'static> Supply for OthersOf<Q, F> {
    type Own = Entity;
    type State = ViewState<Q, F>;
    type Lent<'s> = (ViewState<Q, F>, NonNull<Entity>);
    type Item<'c> = Others<'c, Q, F>;

    const ALLOWS_SLICES: bool = false;

    fn role() -> Role {
        Role::Others(Terms::of::<(Q, F)>())
    }

    #[inline(always)]
    unsafe fn prepare(call: &Call) -> Self::State {
        // SAFETY: passed on from the caller.
        unsafe { ViewOf::<Q, F>::prepare(call) }
    }

    #[inline(always)]
    unsafe fn lend<'s>(state: Self::State, ids: NonNull<Entity>, _: usize) -> Self::Lent<'s> {
        (state, ids)
    }

    #[inline(always)]
    unsafe fn item<'c>(
        ((store, pools), ids): &'c mut Self::Lent<'_>,
        row: usize,
    ) -> Self::Item<'c> {
        // SAFETY: with no slices lent, the other parameters borrow only the entity that is skipped.
        unsafe { Others(View::new(store.as_ref(), *pools, Entity::at(*ids, row))) }
    }
}

impl<T: Component> Supply for PreviousOf<T> {
    type Own = Entity;
    type State = NonNull<Seen<T>>;
    type Lent<'s> = (&'s Seen<T>, NonNull<Entity>);
    type Item<'c> = Previous<'c, T>;

    fn role() -> Role {
        Role::Previous { ty: TypeIndex::of::<T>(), name: name_of::<T>() }
    }

    #[inline(always)]
    unsafe fn prepare(call: &Call) -> Self::State {
        let changes = call.context.memory.and_then(|memory| memory.changes.as_ref());
        changes.and_then(|changes| changes.seen()).expect(CHECKED).into()
    }

    #[inline(always)]
    unsafe fn lend<'s>(seen: Self::State, ids: NonNull<Entity>, _: usize) -> Self::Lent<'s> {
        // SAFETY: the call's context borrows the function's memory for the whole call.
        (unsafe { seen.as_ref() }, ids)
    }

    #[inline(always)]
    unsafe fn item<'c>((seen, ids): &'c mut Self::Lent<'_>, row: usize) -> Self::Item<'c> {
        // SAFETY: `row` is below the length that was lent.
        Previous(seen.get(unsafe { Entity::at(*ids, row) }))
    }
}
