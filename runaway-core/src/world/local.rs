//! Chooses how a run of local functions is done: one function after another, block by block, or on
//! several threads.

use std::ops::Range;

use super::World;
use crate::function::{LocalRun, Pass, RunContext, Target};

/// The columns of fewer entities than this stay in the second-level cache anyway.
const LEAST_ROWS: usize = 12_000;

impl World {
    /// Local functions have no commands, and cannot replace the world.
    #[inline(always)]
    pub(super) fn run_local(&mut self, run: &LocalRun, dt: f32) {
        #[cfg(all(feature = "parallel", not(target_family = "wasm")))]
        if run.is_parallel {
            return self.run_parallel(run, dt);
        }
        self.run_serially(run, dt);
    }

    #[inline(always)]
    fn run_serially(&mut self, run: &LocalRun, dt: f32) {
        if self.store.len() >= LEAST_ROWS {
            return self.run_large(run, dt);
        }
        let mut context = RunContext::new(run.list, Target::All, dt);
        for entry in run.entries() {
            context.target = Target::AllOf(entry.id.index);
            entry.function.run(self, &context);
        }
    }

    #[inline(never)]
    fn run_large(&mut self, run: &LocalRun, dt: f32) {
        let backwards = self.schedule[run.list].clock.tick().is_multiple_of(2);
        self.run_in_passes(run, dt, false, |pass| {
            let pays = pass.rows >= LEAST_ROWS && pass.has_long_stretches();
            pays.then(|| pass.run(backwards)).is_some()
        });
    }

    #[cfg(all(feature = "parallel", not(target_family = "wasm")))]
    #[inline(never)]
    fn run_parallel(&mut self, run: &LocalRun, dt: f32) {
        if !run.is_worth_threads() {
            return run.timed(|| self.run_serially(run, dt));
        }
        let mut spent = std::time::Duration::ZERO;
        self.run_in_passes(run, dt, true, |pass| {
            spent += pass.run_on_threads();
            true
        });
        run.note_cost(spent);
    }

    /// Offers `try_pass` each longest sequence of the functions that can run in blocks. All others, and
    /// those of a pass that it declines, run one after another.
    fn run_in_passes(
        &mut self,
        run: &LocalRun,
        dt: f32,
        on_threads: bool,
        mut try_pass: impl FnMut(Pass) -> bool,
    ) {
        let entries = run.entries();
        let mut stretches = std::mem::take(&mut self.stretches);
        let mut start = 0;
        while start < entries.len() {
            let able = entries[start..].iter().take_while(|it| it.function.can_run_in_blocks(self));
            let able = able.count();
            let functions: Range<usize> = start..start + able.max(1);
            let has_run =
                able != 0 && try_pass(Pass::new(self, run, functions.clone(), &mut stretches, dt));
            start = functions.end;
            for entry in &entries[functions] {
                if has_run {
                    self.schedule[entry.id.index].ran_in_blocks = Some((self.frames, on_threads));
                } else {
                    self.run_plainly(entry, dt);
                }
            }
        }
        self.stretches = stretches;
    }
}
