//! Runs consecutive functions block by block, so that memory is read once for all of them.
//!
//! The functions are *local*: each writes only its own entity's components, and reads only those and what
//! none of them can write. So the values come out the same in whatever order the blocks run.
#![allow(unsafe_code)]

use super::check::Function;
use super::run::{RunContext, Target};
use crate::schedule::{Entry, NodeIndex};
use crate::storage::{GroupId, Store};
use crate::world::World;

/// The rows of a block. Its columns stay in the second-level cache. Blocks that would fit the first
/// level lose more by their many calls than they gain.
const BLOCK_ROWS: usize = 2048;

/// The most rows of a stretch. It is long enough for the processor to see that memory is read in order.
const STRETCH_ROWS: usize = 4 * BLOCK_ROWS;

/// Stretches that are shorter than this on average are not worth a call of each function.
const SHORT_STRETCH: usize = 512;

/// Some rows of one active group.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub(super) group: GroupId,
    pub(super) start: usize,
    pub(super) len: usize,
}

/// Rows that run together, and a bit for each function that matches them.
#[derive(Clone, Copy)]
pub(crate) struct Stretch {
    rows: Block,
    functions: u64,
}

/// Consecutive local functions of one list.
pub(crate) struct LocalRun {
    entries: Vec<Entry>,
    pub list: NodeIndex,
    /// Whether the user has let it use several threads.
    pub is_parallel: bool,
    #[cfg(all(feature = "parallel", not(target_family = "wasm")))]
    pub(super) cost: super::threads::Cost,
}

impl LocalRun {
    /// `None` if the function is not local.
    pub fn new(first: &Entry, is_parallel: bool) -> Option<LocalRun> {
        let mut run = LocalRun {
            entries: Vec::new(),
            list: first.list,
            is_parallel,
            #[cfg(all(feature = "parallel", not(target_family = "wasm")))]
            cost: super::threads::Cost::default(),
        };
        run.try_add(first).then_some(run)
    }

    /// Without the user's leave, a function must also be known to have no other effects.
    pub fn try_add(&mut self, entry: &Entry) -> bool {
        let function = &entry.function;
        let fits = function.is_local
            && (self.is_parallel || function.is_arithmetic)
            && self.entries.len() < u64::BITS as usize;
        if fits {
            self.entries.push(entry.clone());
        }
        fits
    }

    #[inline(always)]
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }
}

impl Function {
    /// Whether it can run in blocks now. A missing resource must panic in the function's own turn.
    pub(crate) fn can_run_in_blocks(&self, world: &World) -> bool {
        self.terms.0.iter().all(|term| world.store.pool(term.ty).owners().is_empty())
            && self.resources.iter().all(|&(ty, _)| world.resources.contains(ty))
    }
}

/// Some of a run's functions, and the rows that they match.
pub(crate) struct Pass<'a> {
    world: &'a mut World,
    pub(super) run: &'a LocalRun,
    pub(super) stretches: &'a mut Vec<Stretch>,
    pub rows: usize,
    dt: f32,
}

impl<'a> Pass<'a> {
    /// `stretches` is a buffer to use.
    pub fn new(
        world: &'a mut World,
        run: &'a LocalRun,
        functions: std::ops::Range<usize>,
        stretches: &'a mut Vec<Stretch>,
        dt: f32,
    ) -> Pass<'a> {
        stretches.clear();
        let mut rows = 0;
        for &group in world.store.active_groups() {
            let len = world.store.group(group).entities().len();
            if len == 0 {
                continue;
            }
            let matching =
                functions.clone().filter(|&it| matches(&run.entries[it], &world.store, group));
            let functions = matching.fold(0, |bits, place| bits | 1 << place);
            if functions != 0 {
                rows += len;
                let whole = Stretch { rows: Block { group, start: 0, len }, functions };
                stretches.extend(whole.cut(STRETCH_ROWS));
            }
        }
        Pass { world, run, stretches, rows, dt }
    }

    /// Whether its stretches are long enough to pay for a call of each function for each block.
    pub fn has_long_stretches(&self) -> bool {
        self.rows >= self.stretches.len() * SHORT_STRETCH
    }

    /// Runs every block on this thread. A pass that goes the other way from the last one starts on
    /// what that left in the cache.
    pub fn run(mut self, backwards: bool) {
        if backwards {
            self.stretches.reverse();
        }
        let (runner, stretches) = self.runner();
        for &stretch in stretches {
            // SAFETY: no other thread runs.
            unsafe { runner.run(stretch) }
        }
    }

    pub(super) fn runner(&mut self) -> (Runner<'_>, &[Stretch]) {
        let Pass { run, dt, .. } = *self;
        (Runner { world: self.world, run, dt }, self.stretches)
    }
}

fn matches(entry: &Entry, store: &Store, group: GroupId) -> bool {
    entry.function.terms.accept(|ty| store.pool(ty).column(group).is_some())
}

impl Stretch {
    #[inline]
    pub(super) fn cut(self, most_rows: usize) -> impl Iterator<Item = Stretch> {
        let Block { group, start, len } = self.rows;
        (0..len).step_by(most_rows).map(move |skipped| {
            let rows = Block { group, start: start + skipped, len: most_rows.min(len - skipped) };
            Stretch { rows, ..self }
        })
    }
}

/// Runs the stretches of a [`Pass`], whose world it borrows exclusively.
pub(super) struct Runner<'a> {
    world: *mut World,
    run: &'a LocalRun,
    dt: f32,
}

// SAFETY: a local function writes only the rows that it is run for. All else that it reaches is only read,
// and is `Sync`: resources, the hierarchy, the clocks, and the store's tables.
unsafe impl Sync for Runner<'_> {}

impl Runner<'_> {
    /// # Safety
    /// The stretch is a part of one of its pass's, and no other thread runs any of its rows.
    pub unsafe fn run(&self, stretch: Stretch) {
        // A function that is alone has nothing to share the cache with.
        let is_alone = stretch.functions.is_power_of_two();
        for block in stretch.cut(if is_alone { STRETCH_ROWS } else { BLOCK_ROWS }) {
            let context = RunContext::new(self.run.list, Target::Block(block.rows), self.dt);
            let mut functions = block.functions;
            while functions != 0 {
                let entry = &self.run.entries[functions.trailing_zeros() as usize];
                // SAFETY: a run has only local functions, and these rows are the caller's.
                unsafe { entry.function.run_through(self.world, &context) };
                functions &= functions - 1;
            }
        }
    }
}
