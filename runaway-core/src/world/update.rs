//! One frame: list changes, settling, updates, late updates.
//!
//! A function or a command may put another world in this one's place. Each step checks for that,
//! and the update then ends.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use super::World;
use super::frontend::TickSide;
use super::stats::Stopwatch;
use crate::function::{RunContext, Target};
use crate::schedule::{Entry, ListPlan, Step};

impl World {
    /// Runs one frame of `dt` seconds: every `#[update]`, then every `#[late_update]`.
    ///
    /// A negative or non-finite `dt` is logged and counts as zero.
    ///
    /// # Panics
    /// If this world is updating already.
    #[track_caller]
    pub fn update(&mut self, dt: f32) {
        assert!(
            !self.is_updating(),
            "`World::update` was called inside an update of the same world; to run functions more \
             often, put them in a list with a `fixed_step` or `max_step`"
        );
        let _updating = Arc::clone(&self.updating);
        let _ = self.frame(dt);
    }

    pub(super) fn is_updating(&self) -> bool {
        Arc::strong_count(&self.updating) > 1
    }

    fn frame(&mut self, mut dt: f32) -> ControlFlow<()> {
        if !(0.0..f32::INFINITY).contains(&dt) {
            let fault = if dt < 0.0 { "negative" } else { "non-finite" };
            self.reporter.error(format_args!("`update` got a {fault} `dt`, which counts as zero"));
            dt = 0.0;
        }
        if self.schedule.changed {
            let serial = self.serial;
            self.commit_systems();
            self.unless_replaced(serial)?;
        }
        #[cfg(all(feature = "hot-reload", not(target_family = "wasm")))]
        if let Some(extension) = self.extension.existing()
            && let Some(upkeep) = extension.due_upkeep()
        {
            let serial = self.serial;
            upkeep(self);
            self.unless_replaced(serial)?;
        }
        if self.profiler.is_some() {
            self.schedule.reset_profile();
        }
        self.frames += 1;
        self.store.settle();
        if cfg!(debug_assertions) {
            self.start_frame_for_warnings(dt);
        }
        let plan = Arc::clone(&self.plan);
        if self.is_observed() {
            self.start_frame_on_clocks(&plan.updates, false);
        }
        self.run_steps(&plan.updates, f64::from(dt), 1)?;
        if !plan.late_updates.steps.is_empty() {
            self.run_late(&plan.late_updates, dt)?;
            self.tell_new_frames(1);
        }
        Continue(())
    }

    /// Breaks if user code has put another world in the place of the one with this serial number.
    #[inline(always)]
    pub(super) fn unless_replaced(&self, serial: u64) -> ControlFlow<()> {
        if self.serial == serial { Continue(()) } else { Break(()) }
    }

    /// Gives a list one tick of its parent.
    fn advance(&mut self, plan: &ListPlan, dt: f64) -> ControlFlow<()> {
        let clock = &mut self.schedule[plan.list].clock;
        if !clock.follows_parent() {
            return self.advance_by_clock(plan, dt);
        }
        let new_frames = clock.start_tick(dt, self.frames);
        self.run_steps(plan, dt, new_frames)
    }

    #[inline(never)]
    fn advance_by_clock(&mut self, plan: &ListPlan, dt: f64) -> ControlFlow<()> {
        let clock = &mut self.schedule[plan.list].clock;
        if clock.is_paused() {
            return Continue(());
        }
        let ticks = clock.take_due_ticks(dt);
        let is_fixed = clock.fixed_step().is_some();
        if cfg!(debug_assertions) && ticks.lost_steps {
            self.warn_of_lost_ticks(plan.list, dt);
        }
        let count = ticks.count.saturating_add(u64::from(ticks.rest.is_some()));
        for done in 0..count {
            if done != 0 && self.schedule.lineage(plan.list).any(|node| node.clock.is_paused()) {
                self.schedule[plan.list].clock.put_back(count - done);
                break;
            }
            if is_fixed && self.fixed_ticks_are_stopped() {
                break;
            }
            let dt = match ticks.rest {
                Some(rest) if done == ticks.count => rest,
                _ => ticks.step,
            };
            let new_frames = self.schedule[plan.list].clock.start_tick(dt, self.frames);
            let list = self.schedule[plan.list].id;
            if is_fixed {
                self.watch_fixed_tick(list, TickSide::Before)?;
            }
            self.run_steps(plan, dt, new_frames)?;
            if is_fixed {
                self.watch_fixed_tick(list, TickSide::After)?;
            }
        }
        Continue(())
    }

    #[inline(always)]
    fn run_steps(&mut self, plan: &ListPlan, dt: f64, new_frames: u64) -> ControlFlow<()> {
        self.tell_new_frames(new_frames);
        for step in &plan.steps {
            match step {
                Step::Run(entry) => self.run_entry(entry, dt as f32)?,
                Step::List(inner) => {
                    self.advance(inner, dt)?;
                    self.tell_new_frames(new_frames);
                }
            }
        }
        Continue(())
    }

    fn run_late(&mut self, plan: &ListPlan, dt: f32) -> ControlFlow<()> {
        for step in &plan.steps {
            match step {
                Step::Run(entry) => {
                    let is_new = self.schedule[plan.list].clock.began_frame_running();
                    self.tell_new_frames(u64::from(is_new));
                    self.run_entry(entry, dt)?;
                }
                Step::List(inner) => {
                    let clock = &self.schedule[inner.list].clock;
                    if !clock.is_paused() {
                        self.run_late(inner, clock.advanced_in(self.frames) as f32)?;
                    }
                }
            }
        }
        Continue(())
    }

    #[inline(always)]
    fn run_entry(&mut self, entry: &Entry, dt: f32) -> ControlFlow<()> {
        match self.profiler {
            None => self.run_untimed(entry, dt),
            Some(now) => self.run_timed(entry, dt, now),
        }
    }

    #[inline(always)]
    fn run_untimed(&mut self, entry: &Entry, dt: f32) -> ControlFlow<()> {
        let serial = self.serial;
        self.cascade(|world| {
            entry.function.run(world, &RunContext::new(entry.list, Target::All, dt))
        });
        self.unless_replaced(serial)
    }

    #[cold]
    fn run_timed(&mut self, entry: &Entry, dt: f32, now: Stopwatch) -> ControlFlow<()> {
        let started = now();
        self.run_untimed(entry, dt)?;
        self.schedule[entry.id.index].spent += now().saturating_sub(started);
        Continue(())
    }
}
