//! Spreads the blocks of a run of local functions over threads, if they are enough work for that.
#![allow(unsafe_code)]

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};
use std::time::{Duration, Instant};

use super::blocks::{LocalRun, Pass};

/// Less work than this is done sooner than other threads are woken for it.
const LEAST_WORK: Duration = Duration::from_micros(120);

/// A run on one thread is timed once in this many times, since reading the clock costs too.
const RUNS_PER_TIMING: u32 = 64;

/// Having more pieces than threads evens out the load.
const PIECES_PER_THREAD: usize = 16;

/// What a run costs on one thread. It only decides on which threads the work is done, and so cannot
/// change a result. The fields are atomic because snapshots share a plan.
#[derive(Default)]
pub(super) struct Cost {
    nanoseconds: AtomicU64,
    runs: AtomicU32,
}

impl Cost {
    fn note(&self, time: Duration) {
        self.nanoseconds.store(time.as_nanos().try_into().unwrap_or(u64::MAX), Relaxed);
    }
}

impl LocalRun {
    #[inline]
    pub fn is_worth_threads(&self) -> bool {
        Duration::from_nanos(self.cost.nanoseconds.load(Relaxed)) >= LEAST_WORK
            && rayon::current_num_threads() > 1
    }

    /// Calls `run_serially`, and now and then notes how long that takes.
    #[inline]
    pub fn timed(&self, run_serially: impl FnOnce()) {
        let runs = self.cost.runs.load(Relaxed);
        self.cost.runs.store(runs.wrapping_add(1), Relaxed);
        let started = runs.is_multiple_of(RUNS_PER_TIMING).then(Instant::now);
        run_serially();
        if let Some(started) = started {
            self.cost.note(started.elapsed());
        }
    }

    /// Records the cost of a run that used threads.
    pub fn note_cost(&self, on_one_thread: Duration) {
        self.cost.note(on_one_thread);
    }
}

impl Pass<'_> {
    /// Runs every block, with one fork and one join. Returns the time that all threads have spent.
    pub fn run_on_threads(mut self) -> Duration {
        let threads = rayon::current_num_threads();
        // Whole cache lines, so that two threads never write to one.
        let rows = self.rows.div_ceil(threads * PIECES_PER_THREAD).max(1).next_multiple_of(64);
        let (runner, stretches) = self.runner();
        let pieces: Vec<_> = stretches.iter().flat_map(|stretch| stretch.cut(rows)).collect();
        let next = AtomicUsize::new(0);
        let nanoseconds = AtomicU64::new(0);
        let work = || {
            let started = Instant::now();
            while let Some(&piece) = pieces.get(next.fetch_add(1, Relaxed)) {
                // SAFETY: the pieces share no row, and each is claimed once.
                unsafe { runner.run(piece) };
            }
            nanoseconds.fetch_add(started.elapsed().as_nanos() as u64, Relaxed);
        };
        rayon::in_place_scope(|scope| {
            for _ in 1..threads.min(pieces.len()) {
                scope.spawn(|_| work());
            }
            work();
        });
        Duration::from_nanos(nanoseconds.into_inner())
    }
}
