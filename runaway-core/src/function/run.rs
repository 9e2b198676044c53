//! Runs a function: finds its entities, and hands them to the loops in batches of columns.
#![allow(unsafe_code)]

use std::any::Any;
use std::mem::MaybeUninit;

use super::blocks::Block;
use super::check::Function;
use super::found::FoundRows;
use super::loops::{Params, Rows};
use super::memory::Memory;
use crate::entity::Entity;
use crate::query::{Fetch, Filter, Span, Walk};
use crate::schedule::NodeIndex;
use crate::storage::{PackedQueue, Store};
use crate::world::{Cause, Commands, IdSource, World};

#[derive(Clone, Copy)]
pub(crate) enum Target {
    /// Every match, or just once for a function that takes no entity.
    All,
    /// The same, for the function at this node of the schedule, which keeps the columns that it finds.
    AllOf(NodeIndex),
    /// These rows, if their group matches. None of the function's types may have loose values.
    Block(Block),
    /// This entity, if it matches.
    One(Entity),
}

/// What one run of a function is for: which entities, which tick, and which cause or event.
pub(crate) struct RunContext<'a> {
    /// The list or struct system that holds it.
    pub list: NodeIndex,
    pub target: Target,
    pub dt: f32,
    pub cause: Option<Cause>,
    pub event: Option<&'a dyn Any>,
    pub memory: Option<&'a Memory>,
}

impl RunContext<'_> {
    #[inline(always)]
    pub fn new(list: NodeIndex, target: Target, dt: f32) -> Self {
        RunContext { list, target, dt, cause: None, event: None, memory: None }
    }
}

/// One run of a checked function, which has the world to itself.
pub struct Call<'a> {
    pub(super) world: *mut World,
    pub(super) function: &'a Function,
    pub(super) context: &'a RunContext<'a>,
    /// Where the commands of one chunk of a `parallel` function go.
    chunk: Option<(*mut PackedQueue<World>, &'a (dyn Fn() -> Entity + Sync))>,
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
    pub(super) fn fail(&self, error: String) {
        self.function.reporter.error(format_args!("`{}` failed: {error}", self.function.name));
    }
}

impl Function {
    /// Runs the function. Its commands are left in the world's queue, for the caller to apply.
    #[inline(always)]
    pub fn run(&self, world: &mut World, context: &RunContext) {
        // SAFETY: the world is borrowed exclusively.
        unsafe { self.run_through(world, context) }
    }

    /// # Safety
    /// Nothing else uses what the function can reach in the world, given its target.
    #[inline(always)]
    pub(super) unsafe fn run_through(&self, world: *mut World, context: &RunContext) {
        (self.body)(&Call { world, function: self, context, chunk: None });
    }
}

pub(super) type Body = Box<dyn Fn(&Call) + Send + Sync>;

type Pools<P, F> = <(<P as Params>::Own, F) as Fetch>::Pools;

pub(super) fn body<const WALKS: bool, P: Params, F: Filter + 'static, C>(function: C) -> Body
where
    C: for<'c> Fn(P::Items<'c>) -> Option<String> + Send + Sync + 'static,
{
    // SAFETY: only `Function::run_through` makes a `Call`, for a checked function that has the world.
    // The check refuses `&mut World` beside anything that makes the function run per entity.
    Box::new(move |call| unsafe {
        let states = P::prepare(call);
        if const { !<(P::Own, F)>::PER_ENTITY } {
            return P::one(states, P::Own::DANGLING, &function, call);
        }
        let pools = <(P::Own, F)>::pools(call.store());
        let run = Run::<P, F, C> { call, states, pools, function: &function };
        match call.context.target {
            Target::AllOf(node) if WALKS => run.all(node),
            _ => Run::<P, F, C> { ..run }.some::<WALKS>(),
        }
    })
}

/// Columns that have been found and not yet run. Finding many before running any lets the
/// processor overlap the look-ups, and pays for entering the loop once.
type Batch<P> = [MaybeUninit<Rows<P>>; BATCH_LEN];

const BATCH_LEN: usize = 32;

/// One run of a function over its entities. Its unsafe methods have the same requirements as those
/// of [`Supply`](super::supply::Supply).
struct Run<'a, P: Params, F: Filter, C> {
    call: &'a Call<'a>,
    states: P::States,
    pools: Pools<P, F>,
    function: &'a C,
}

impl<P: Params, F: Filter, C: for<'c> Fn(P::Items<'c>) -> Option<String> + Sync> Run<'_, P, F, C> {
    /// It is kept apart from [`all`](Run::all), so that the usual path saves few registers.
    #[inline(never)]
    unsafe fn some<const WALKS: bool>(self) {
        // SAFETY: passed on from the caller.
        unsafe {
            match self.call.context.target {
                Target::One(entity) => self.one(entity),
                Target::Block(block) if WALKS => self.block(block),
                Target::All if WALKS => self.walk(),
                _ => unreachable!("a hook runs for one entity"),
            }
        }
    }

    #[inline(always)]
    unsafe fn one(self, entity: Entity) {
        // SAFETY: the pools came from this store, and a probe gives one matching row.
        unsafe {
            if let Some((columns, _)) =
                Walk::probe::<(P::Own, F)>(self.call.store(), self.pools, &entity)
            {
                self.call.function.match_record.note_match();
                P::one(self.states, columns, self.function, self.call);
            }
        }
    }

    #[inline(always)]
    unsafe fn all(self, node: NodeIndex) {
        // SAFETY: the pools came from this store, and no parameter borrows the schedule's nodes. The node
        // is this function's, so its rows have this type. By invariant 8 they are still right.
        unsafe {
            let store = self.call.store();
            let is_plain = P::ALLOWS_SLICES && self.call.function.has_plain_walk;
            if !is_plain || !store.is_settled() && Walk::has_loose::<(P::Own, F)>(self.pools) {
                // Only copies have their address taken, so the quick path can keep `self` in registers.
                return Run::<P, F, C> { ..self }.walk();
            }
            let node = &mut (&mut (*self.call.world).schedule)[node];
            debug_assert!(
                node.function.as_deref().is_some_and(|own| std::ptr::eq(own, self.call.function))
            );
            if !node.found.has_rows_of(store) {
                Self::find_rows(store, self.pools, &mut node.found);
            }
            self.run_rows(node.found.rows());
        }
    }

    #[inline(never)]
    unsafe fn find_rows(store: &Store, pools: Pools<P, F>, found: &mut FoundRows) {
        // SAFETY: the pools came from this store, and a group that matches has every required column.
        // By invariant 9, the columns that were found before are still where they were.
        unsafe {
            if !found.has_groups_of(store) {
                found.find_groups(store, Walk::candidates::<(P::Own, F)>(store, pools), |id| {
                    let group = Walk::whole_group::<(P::Own, F)>(store, pools, id)?;
                    Some(P::Own::columns(pools.0, group, 0))
                });
            }
            // Fetching columns is what notes that they are lent.
            found.lend_again::<<P::Own as Fetch>::Columns>(store, |id| {
                P::Own::columns(pools.0, store.group_unchecked(id), 0);
            });
            found.count_rows::<<P::Own as Fetch>::Columns>(store);
        }
    }

    #[inline(always)]
    unsafe fn block(self, Block { group, start, len }: Block) {
        // SAFETY: the pools came from this store, and so did the block, which has not moved since.
        unsafe {
            if let Some(group) =
                Walk::whole_group::<(P::Own, F)>(self.call.store(), self.pools, group)
            {
                self.run_rows(&[(P::Own::columns(self.pools.0, group, start), len)]);
            }
        }
    }

    #[inline(always)]
    unsafe fn run_rows(&self, batch: &[Rows<P>]) {
        if !batch.is_empty() {
            self.call.function.match_record.note_match();
            // SAFETY: passed on from the caller.
            unsafe { P::batch(self.states, batch, self.function, self.call) }
        }
    }

    /// # Safety
    /// Besides what [`Run`] needs, the first `len` of `found` are set, and it has room for one
    /// more.
    #[inline(always)]
    unsafe fn add(&self, found: &mut Batch<P>, len: &mut usize, rows: Rows<P>) {
        // SAFETY: passed on from the caller.
        unsafe {
            found.get_unchecked_mut(*len).write(rows);
            *len += 1;
            if *len == found.len() {
                self.flush(found);
                *len = 0;
            }
        }
    }

    /// # Safety
    /// Besides what [`Run`] needs, all of `found` is set.
    #[inline(always)]
    unsafe fn flush(&self, found: &[MaybeUninit<Rows<P>>]) {
        // SAFETY: passed on from the caller.
        unsafe { self.run_rows(std::slice::from_raw_parts(found.as_ptr().cast(), found.len())) }
    }

    #[inline(never)]
    unsafe fn walk(&self) {
        // SAFETY: the pools came from this store, and no parameter borrows the scratch list. Like a
        // walk, the list of entities that are due has each only once. They match, and have not moved
        // since they were found.
        unsafe {
            let mut walk = Walk::new::<(P::Own, F)>(self.call.store(), self.pools);
            let changes = self.call.context.memory.and_then(|memory| memory.changes.as_ref());
            let mut due = changes.map(|changes| changes.due().iter());
            let is_settled = !Walk::has_loose::<(P::Own, F)>(self.pools);
            let mut next = || match &mut due {
                Some(due) => Some(Span::of_match(self.call.store(), *due.next()?, is_settled)),
                None => walk.next::<(P::Own, F)>(self.pools),
            };
            if self.call.function.options.ordered {
                let entities = &mut (*self.call.world).scratch;
                entities.clear();
                while let Some(span) = next() {
                    entities.extend_from_slice(span.entities());
                }
                self.call.store().sort_by_spawn_order(entities);
                let mut sorted = Some(Span::Probed(entities));
                return self.spans(&mut || sorted.take());
            }
            #[cfg(all(feature = "parallel", not(target_family = "wasm")))]
            if self.call.function.options.parallel {
                return self.in_parallel(std::iter::from_fn(next).collect());
            }
            self.spans(&mut next);
        }
    }

    #[inline(never)]
    unsafe fn spans<'w>(&self, next: &mut dyn FnMut() -> Option<Span<'w>>) {
        let mut found = [const { MaybeUninit::uninit() }; BATCH_LEN];
        let mut len = 0;
        // SAFETY: the spans and pools came from this store. A sliced span's rows all match, and a
        // probe gives one row that does.
        unsafe {
            let store = self.call.store();
            while let Some(span) = next() {
                match span {
                    Span::Sliced { group, start, len: rows } if P::ALLOWS_SLICES => {
                        let columns = P::Own::columns(self.pools.0, group, start);
                        self.add(&mut found, &mut len, (columns, rows));
                    }
                    _ => {
                        for id in span.entities() {
                            if let Some((columns, _)) =
                                Walk::probe::<(P::Own, F)>(store, self.pools, id)
                            {
                                self.add(&mut found, &mut len, (columns, 1));
                            }
                        }
                    }
                }
            }
            self.flush(&found[..len]);
        }
    }

    #[cfg(all(feature = "parallel", not(target_family = "wasm")))]
    #[inline(never)]
    unsafe fn in_parallel(&self, spans: Vec<Span>) {
        struct Shared<'a, T>(&'a T);
        // SAFETY: the check lets a `parallel` function write only its own entity's components and
        // its chunk's queue, and all that it reads is `Sync`.
        unsafe impl<T> Sync for Shared<'_, T> {}

        let shared = &Shared(self);
        // SAFETY: the chunks share no entity, and none of them touches the world's queue or ids.
        unsafe {
            let queue = &mut (*self.call.world).queue.commands;
            let ids = &mut (*self.call.world).ids;
            super::parallel::run(spans, queue, ids, &move |spans, queue, reserve| {
                // The braces make the closure capture the `Sync` wrapper, and not only its field.
                let whole = { shared }.0;
                let call = &Call { chunk: Some((queue, reserve)), ..*whole.call };
                let run = Run::<P, F, C> { call, states: P::prepare(call), ..*whole };
                let mut spans = spans.iter().copied();
                run.spans(&mut || spans.next());
            });
        }
    }
}
