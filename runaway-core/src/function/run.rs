//! The loops that run a function.
//!
//! A sliced span is a counted loop over plain slices with the function inlined, compiled twice:
//! portably, and with AVX2, chosen at run time. Neither copy uses FMA, so both give the same bits.
#![allow(unsafe_code)]

use std::any::Any;
use std::marker::PhantomData;

use super::check::{Function, Role};
use super::supply::Supply;
use crate::query::{Fetch, Filter, Span, Walk};
use crate::schedule::NodeIndex;
use crate::storage::{Stash, Store};
use crate::world::IdSource;
use crate::{Cause, Commands, Entity, World};

#[derive(Clone, Copy)]
pub(crate) enum Target {
    /// Every match, or just once for a function that takes no entity.
    All,
    /// This entity, if it matches.
    One(Entity),
}

/// Why a function runs, and for whom.
pub(crate) struct Occasion<'a> {
    /// The list or struct system that holds it.
    pub list: NodeIndex,
    pub target: Target,
    pub dt: f32,
    pub cause: Option<Cause>,
    pub event: Option<&'a dyn Any>,
}

impl Occasion<'_> {
    #[inline(always)]
    pub fn new(list: NodeIndex, target: Target, dt: f32) -> Self {
        Occasion { list, target, dt, cause: None, event: None }
    }
}

/// One run of a checked function, which has the world to itself.
pub struct Call<'a> {
    pub(super) world: *mut World,
    pub(super) function: &'a Function,
    pub(super) occasion: &'a Occasion<'a>,
    /// Where the commands of one chunk of a `parallel` function go.
    chunk: Option<(*mut Stash<World>, &'a (dyn Fn() -> Entity + Sync))>,
}

impl Call<'_> {
    /// # Safety
    /// The function does not take `&mut World`.
    #[inline(always)]
    pub(super) unsafe fn store(&self) -> &Store {
        // SAFETY: no other parameter borrows the store's tables mutably.
        unsafe { &(*self.world).store }
    }

    /// # Safety
    /// No other `Commands` of this call is in use.
    #[inline(always)]
    pub(super) unsafe fn commands(&self) -> Commands<'_> {
        // SAFETY: only `Commands` borrows these fields, and a chunk's queue is its own.
        unsafe {
            match self.chunk {
                Some((queue, reserve)) => Commands::new(&mut *queue, IdSource::Chunk(reserve)),
                None => Commands::new(
                    &mut (*self.world).queue.commands,
                    IdSource::World(&mut (*self.world).ids),
                ),
            }
        }
    }

    #[cold]
    fn fail(&self, error: String) {
        self.function.reporter.error(format_args!("`{}` failed: {error}", self.function.name));
    }
}

impl Function {
    /// Leaves the function's commands in the world's queue.
    #[inline(always)]
    pub fn run(&self, world: &mut World, occasion: &Occasion) {
        (self.body)(&Call { world, function: self, occasion, chunk: None });
    }
}

pub(super) type Body = Box<dyn Fn(&Call) + Send + Sync>;

type Pools<P, F> = <(<P as Params>::Own, F) as Fetch>::Pools;

pub(super) fn body<const WALKS: bool, P: Params, F: Filter + 'static, C>(function: C) -> Body
where
    C: for<'c> Fn(P::Items<'c>) -> Option<String> + Send + Sync + 'static,
{
    // SAFETY: only `Function::run` makes a `Call`, for a checked function and from `&mut World`.
    // The check refuses `&mut World` beside anything that makes the function run per entity.
    Box::new(move |call| unsafe {
        let states = P::prepare(call);
        if const { !<(P::Own, F)>::PER_ENTITY } {
            return P::one(states, P::Own::NOWHERE, &function, call);
        }
        let pools = <(P::Own, F)>::pools(call.store());
        let run = Run::<P, F, C> { call, states, pools, function: &function };
        match call.occasion.target {
            Target::One(entity) => Run::<P, F, C> { ..run }.probe(&[entity]),
            Target::All if WALKS => run.all(),
            Target::All => unreachable!("a hook runs for one entity"),
        }
    })
}

/// Its unsafe methods need what [`Supply`]'s do.
struct Run<'a, P: Params, F: Filter, C> {
    call: &'a Call<'a>,
    states: P::States,
    pools: Pools<P, F>,
    function: &'a C,
}

impl<P: Params, F: Filter, C: for<'c> Fn(P::Items<'c>) -> Option<String> + Sync> Run<'_, P, F, C> {
    #[inline(always)]
    unsafe fn all(&self) {
        let options = &self.call.function.options;
        // SAFETY: the pools came from this store.
        unsafe {
            let store = self.call.store();
            let groups = Walk::settled::<(P::Own, F)>(store, self.pools);
            let Some(groups) = groups.filter(|_| !(options.ordered | options.parallel)) else {
                return Run::<P, F, C> { ..*self }.walk();
            };
            let wide = has_avx2();
            for &id in groups {
                if let Some(span) = Walk::whole_group::<(P::Own, F)>(store, self.pools, id) {
                    self.span(span, wide);
                }
            }
        }
    }

    #[inline(never)]
    unsafe fn walk(&self) {
        // SAFETY: the pools came from this store.
        unsafe {
            let mut walk = Walk::new::<(P::Own, F)>(self.call.store(), self.pools);
            if self.call.function.options.ordered {
                return self.in_spawn_order(walk);
            }
            #[cfg(all(feature = "parallel", not(target_family = "wasm")))]
            if self.call.function.options.parallel {
                return self.in_parallel(walk);
            }
            let wide = has_avx2();
            while let Some(span) = walk.next::<(P::Own, F)>(self.pools) {
                self.span(span, wide);
            }
        }
    }

    #[inline(always)]
    unsafe fn span(&self, span: Span, wide: bool) {
        // SAFETY: a sliced span's rows all match, and its group has every required column.
        unsafe {
            match span {
                Span::Sliced { group, start, len } if P::ALLOWS_SLICES => {
                    let columns = P::Own::columns(self.pools.0, group, start);
                    P::rows(self.states, columns, len, wide, self.function, self.call);
                }
                _ => self.probe(span.entities()),
            }
        }
    }

    #[inline(never)]
    unsafe fn probe(&self, entities: &[Entity]) {
        // SAFETY: the pools came from this store, and a probe gives one matching row.
        unsafe {
            let store = self.call.store();
            for id in entities {
                if let Some((columns, _)) = Walk::probe::<(P::Own, F)>(store, self.pools, id) {
                    P::one(self.states, columns, self.function, self.call);
                }
            }
        }
    }

    #[inline(never)]
    unsafe fn in_spawn_order(&self, mut walk: Walk) {
        // SAFETY: the pools came from the walk's store, and no parameter borrows the scratch list.
        unsafe {
            let entities = &mut (*self.call.world).scratch;
            entities.clear();
            while let Some(span) = walk.next::<(P::Own, F)>(self.pools) {
                entities.extend_from_slice(span.entities());
            }
            walk.store.sort_by_spawn_order(entities);
            self.probe(entities);
        }
    }

    #[cfg(all(feature = "parallel", not(target_family = "wasm")))]
    #[inline(never)]
    unsafe fn in_parallel(&self, mut walk: Walk) {
        struct Shared<'a, T>(&'a T);
        // SAFETY: the check lets a `parallel` function write only its own entity's components and
        // its chunk's queue, and all that it reads is `Sync`.
        unsafe impl<T> Sync for Shared<'_, T> {}

        let shared = &Shared(self);
        // SAFETY: the chunks share no entity, and none of them touches the world's queue or ids.
        unsafe {
            let spans = std::iter::from_fn(|| walk.next::<(P::Own, F)>(self.pools)).collect();
            let (queue, ids) =
                (&mut (*self.call.world).queue.commands, &mut (*self.call.world).ids);
            super::parallel::run(spans, queue, ids, &move |spans, queue, reserve| {
                let whole = { shared }.0;
                let call = &Call { chunk: Some((queue, reserve)), ..*whole.call };
                let run = Run::<P, F, C> { call, states: P::prepare(call), ..*whole };
                spans.iter().for_each(|&span| run.span(span, has_avx2()));
            });
        }
    }
}

#[inline(always)]
fn has_avx2() -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return std::arch::is_x86_feature_detected!("avx2");
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    false
}

/// All of a function's parameters. Its unsafe methods need what [`Supply`]'s do.
pub trait Params: 'static {
    type Own: Fetch;
    type States: Copy;
    type Items<'c>;

    const ALLOWS_SLICES: bool;

    fn roles() -> Vec<Role>;

    unsafe fn prepare(call: &Call) -> Self::States;

    unsafe fn one<Func: for<'c> Fn(Self::Items<'c>) -> Option<String>>(
        states: Self::States,
        columns: <Self::Own as Fetch>::Columns,
        function: &Func,
        call: &Call,
    );

    /// `wide` promises that the processor has AVX2.
    unsafe fn rows<Func: for<'c> Fn(Self::Items<'c>) -> Option<String>>(
        states: Self::States,
        columns: <Self::Own as Fetch>::Columns,
        len: usize,
        wide: bool,
        function: &Func,
        call: &Call,
    );
}

/// The slices are separate arguments, because only there does the compiler take them as unaliased.
macro_rules! row_loop {
    ($(#[$attribute:meta])* $name:ident: $($T:ident $t:ident)*) => {
        $(#[$attribute])*
        #[allow(clippy::too_many_arguments)]
        unsafe fn $name<$($T: Supply,)* Func: for<'c> Fn(($($T::Item<'c>,)*)) -> Option<String>>(
            $(mut $t: $T::Lent<'_>,)*
            len: usize,
            function: &Func,
            call: &Call,
        ) {
            let mut row = 0;
            while row < len {
                // SAFETY: `len` rows were lent.
                if let Some(error) = function(unsafe { ($($T::item(&mut $t, row),)*) }) {
                    call.fail(error);
                }
                row += 1;
            }
        }
    };
}

macro_rules! tuple_params {
    ($($T:ident $t:ident)*) => {
        #[allow(unused_variables, unused_unsafe, non_snake_case, clippy::unused_unit)]
        impl<$($T: Supply),*> Params for ($(PhantomData<$T>,)*) {
            type Own = ($($T::Own,)*);
            type States = ($($T::State,)*);
            type Items<'c> = ($($T::Item<'c>,)*);

            const ALLOWS_SLICES: bool = true $(&& $T::ALLOWS_SLICES)*;

            fn roles() -> Vec<Role> {
                vec![$($T::role()),*]
            }

            #[inline(always)]
            unsafe fn prepare(call: &Call) -> Self::States {
                // SAFETY: passed on from the caller.
                unsafe { ($($T::prepare(call),)*) }
            }

            #[inline(always)]
            unsafe fn one<Func: for<'c> Fn(Self::Items<'c>) -> Option<String>>(
                ($($t,)*): Self::States,
                ($($T,)*): <Self::Own as Fetch>::Columns,
                function: &Func,
                call: &Call,
            ) {
                // SAFETY: passed on from the caller.
                let ($(mut $t,)*) = unsafe { ($($T::lend($t, $T, 1),)*) };
                // SAFETY: one row was lent.
                if let Some(error) = function(unsafe { ($($T::item(&mut $t, 0),)*) }) {
                    call.fail(error);
                }
            }

            #[inline(always)]
            unsafe fn rows<Func: for<'c> Fn(Self::Items<'c>) -> Option<String>>(
                ($($t,)*): Self::States,
                ($($T,)*): <Self::Own as Fetch>::Columns,
                len: usize,
                wide: bool,
                function: &Func,
                call: &Call,
            ) {
                row_loop!(#[inline(never)] portable: $($T $t)*);
                #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
                row_loop!(#[target_feature(enable = "avx2")] avx2: $($T $t)*);

                // SAFETY: passed on from the caller, who vouches for `wide` too.
                unsafe {
                    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
                    if wide {
                        return avx2::<$($T,)* Func>($($T::lend($t, $T, len),)* len, function, call);
                    }
                    portable::<$($T,)* Func>($($T::lend($t, $T, len),)* len, function, call)
                }
            }
        }
    };
}

for_each_tuple!(tuple_params);
