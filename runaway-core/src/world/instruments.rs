//! What may look on as functions run: the profiler and the watches. An update tests one flag for both.
//!
//! The world reaches the code of watches only through [`WatchCalls`], so a program that never watches
//! anything does not link it.

use std::any::Any;
use std::ops::ControlFlow;
use std::time::Duration;

use super::World;
use crate::function::RunContext;
use crate::schedule::Entry;

/// Returns the time since some fixed moment.
pub(super) type Stopwatch = fn() -> Duration;

/// One way to run an update function. It leaves the function's commands in the queue.
pub(super) type RunEntry = fn(&mut World, &Entry, f32);

/// What a world that has watches does in place of its usual steps.
pub(super) struct WatchCalls {
    pub run_entry: fn(&mut World, &Entry, f32, RunEntry) -> ControlFlow<()>,
    pub run_outside_lists: fn(&mut World, &Entry, &RunContext),
    pub apply_from: fn(&mut World, usize),
    pub check: fn(&mut World),
}

#[derive(Default)]
pub(super) struct Instruments {
    /// Whether either of the next two is there.
    are_on: bool,
    stopwatch: Option<Stopwatch>,
    watch_calls: Option<&'static WatchCalls>,
    /// The watches and their reports. The type is hidden, so that not even its drop is linked.
    pub watches: Option<Box<dyn Any + Send>>,
}

impl Instruments {
    #[inline(always)]
    pub fn are_on(&self) -> bool {
        self.are_on
    }

    pub fn stopwatch(&self) -> Option<Stopwatch> {
        self.stopwatch
    }

    #[inline(always)]
    pub fn watch_calls(&self) -> Option<&'static WatchCalls> {
        self.watch_calls
    }

    pub fn set_stopwatch(&mut self, stopwatch: Option<Stopwatch>) {
        self.stopwatch = stopwatch;
        self.are_on = stopwatch.is_some() || self.watch_calls.is_some();
    }

    pub fn set_watch_calls(&mut self, calls: Option<&'static WatchCalls>) {
        self.watch_calls = calls;
        self.are_on = calls.is_some() || self.stopwatch.is_some();
    }
}

impl World {
    /// Reports now what has changed since the [watched](World::watch) values were last looked at.
    /// Otherwise a change outside any function is reported when the world next runs something.
    #[inline]
    pub fn check_watches(&mut self) {
        if let Some(calls) = self.instruments.watch_calls {
            (calls.check)(self);
        }
    }

    /// Runs a hook, a listener or a draw function.
    #[inline(always)]
    pub(super) fn run_outside_lists(&mut self, entry: &Entry, context: &RunContext) {
        match self.instruments.watch_calls {
            None => entry.function.run(self, context),
            Some(calls) => (calls.run_outside_lists)(self, entry, context),
        }
    }
}
