//! One frame: list changes, settling, updates, late updates.
//!
//! A function or a command may put another world in this one's place, or restore a snapshot that has
//! other systems. Each step checks for that, and the update then ends.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use super::World;
use super::instruments::RunEntry;
use super::tick::Ticking;
use crate::function::{RunContext, Target};
use crate::schedule::{Entry, ListPlan, NodeIndex, Plan, Step};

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
        let mut ticket = self.take_ticket();
        if self.frame(&mut ticket.plan, dt).is_continue() {
            self.return_ticket(ticket);
        }
    }

    #[inline(always)]
    fn frame(&mut self, plan: &mut Arc<Plan>, mut dt: f32) -> ControlFlow<()> {
        if !(0.0..f32::INFINITY).contains(&dt) {
            let fault = if dt < 0.0 { "negative" } else { "non-finite" };
            self.reporter.error(format_args!("`update` got a {fault} `dt`, which counts as zero"));
            dt = 0.0;
        }
        if self.schedule.changed {
            let epoch = self.epoch;
            self.commit_systems();
            self.unless_replaced(epoch)?;
        }
        #[cfg(all(feature = "hot-reload", not(target_family = "wasm")))]
        if let Some(extension) = self.extension.existing()
            && let Some(upkeep) = extension.due_upkeep()
        {
            let epoch = self.epoch;
            upkeep(self);
            self.unless_replaced(epoch)?;
        }
        if self.instruments.are_on() {
            self.check_watches();
            self.schedule.reset_profile();
        }
        self.frames += 1;
        if !self.store.is_settled() && !self.schedule.has_settling_clock() {
            self.store.settle(|ty| self.plan.names(ty));
        }
        if cfg!(debug_assertions) {
            self.start_frame_for_warnings(dt);
        }
        if !Arc::ptr_eq(plan, &self.plan) {
            *plan = Arc::clone(&self.plan);
        }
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

    /// Breaks if user code has replaced the world or its systems since it had this epoch.
    #[inline(always)]
    pub(super) fn unless_replaced(&self, epoch: u64) -> ControlFlow<()> {
        if self.epoch == epoch { Continue(()) } else { Break(()) }
    }

    pub(super) fn end_running_update(&mut self) {
        self.epoch = super::unique_number();
    }

    /// Gives a list one tick of its parent.
    fn advance(&mut self, plan: &ListPlan, dt: f64) -> ControlFlow<()> {
        if plan.has_conditions && self.holds_back(plan) {
            return Continue(());
        }
        let clock = &mut self.schedule[plan.list].clock;
        if !clock.follows_parent() {
            return self.advance_by_clock(plan, dt);
        }
        let new_frames = clock.start_tick(dt, self.frames);
        self.run_steps(plan, dt, new_frames)
    }

    /// Whether a list that has conditions must sit out this tick of its parent.
    #[inline(never)]
    fn holds_back(&mut self, plan: &ListPlan) -> bool {
        // The conditions of a paused list may need a resource that is not there meanwhile.
        if self.schedule[plan.list].clock.is_paused() {
            return true;
        }
        let holds = self.conditions_hold(plan.list);
        self.schedule[plan.list].clock.note_verdict(self.frames, holds);
        if !holds && self.is_observed() {
            self.start_frame_on_clocks(plan, true);
        }
        !holds
    }

    fn conditions_hold(&self, list: NodeIndex) -> bool {
        self.schedule[list].conditions.iter().all(|condition| {
            condition.check(self).unwrap_or_else(|| {
                let name = (condition.input)();
                panic!(
                    "the `run_if` of {} needs the resource `{name}`, which this world lacks; call \
                     `world.insert_resource(..)` first, or take `&World` and call `get_resource`",
                    self.schedule[list].title()
                )
            })
        })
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
            if done != 0 && self.is_held_by_pause(plan.list) {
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
            if is_fixed {
                self.run_fixed_tick(
                    plan,
                    Ticking { list: plan.list, is_forced: false },
                    dt,
                    new_frames,
                )?;
            } else {
                self.run_steps(plan, dt, new_frames)?;
            }
        }
        Continue(())
    }

    #[inline(always)]
    pub(super) fn run_steps(
        &mut self,
        plan: &ListPlan,
        dt: f64,
        new_frames: u64,
    ) -> ControlFlow<()> {
        self.tell_new_frames(new_frames);
        for step in &plan.steps {
            if let Step::List(inner) = step {
                self.advance(inner, dt)?;
                self.tell_new_frames(new_frames);
            } else {
                self.run_functions(step, dt as f32)?;
            }
        }
        Continue(())
    }

    fn run_late(&mut self, plan: &ListPlan, dt: f32) -> ControlFlow<()> {
        for step in &plan.steps {
            match step {
                Step::List(inner) => {
                    let clock = &self.schedule[inner.list].clock;
                    // If its parent had no tick in this frame, the conditions have not been asked.
                    let may_run = || {
                        let verdict = clock.verdict_in(self.frames);
                        verdict.unwrap_or_else(|| self.conditions_hold(inner.list))
                    };
                    if !clock.is_paused() && may_run() {
                        self.run_late(inner, clock.advanced_in(self.frames) as f32)?;
                    }
                }
                _ => {
                    let is_new = self.schedule[plan.list].clock.began_frame_running();
                    self.tell_new_frames(u64::from(is_new));
                    self.run_functions(step, dt)?;
                }
            }
        }
        Continue(())
    }

    #[inline(always)]
    fn run_functions(&mut self, step: &Step, dt: f32) -> ControlFlow<()> {
        match step {
            Step::Run(entry) => self.run_entry(entry, dt, World::run_plainly)?,
            Step::Remember(entry) => self.run_entry(entry, dt, World::run_remembering)?,
            Step::Local(run) if !self.instruments.are_on() => self.run_local(run, dt),
            // Only a function that runs by itself can be timed, or blamed for a change.
            Step::Local(run) => {
                for entry in run.entries() {
                    self.run_with_instruments(entry, dt, World::run_plainly)?;
                }
            }
            Step::List(_) => {}
        }
        Continue(())
    }

    /// Runs a function by way of `run`, and applies its commands.
    #[inline(always)]
    fn run_entry(&mut self, entry: &Entry, dt: f32, run: RunEntry) -> ControlFlow<()> {
        if self.instruments.are_on() {
            self.run_with_instruments(entry, dt, run)
        } else {
            self.run_unwatched(entry, dt, run)
        }
    }

    #[inline(always)]
    fn run_unwatched(&mut self, entry: &Entry, dt: f32, run: RunEntry) -> ControlFlow<()> {
        let epoch = self.epoch;
        self.cascade(|world| run(world, entry, dt));
        self.unless_replaced(epoch)
    }

    #[cold]
    fn run_with_instruments(&mut self, entry: &Entry, dt: f32, run: RunEntry) -> ControlFlow<()> {
        let timing = self.instruments.stopwatch().map(|now| (now, now()));
        match self.instruments.watch_calls() {
            Some(calls) => (calls.run_entry)(self, entry, dt, run)?,
            None => self.run_unwatched(entry, dt, run)?,
        }
        if let Some((now, started)) = timing {
            self.schedule[entry.id.index].spent += now().saturating_sub(started);
        }
        Continue(())
    }

    #[inline(always)]
    pub(super) fn run_plainly(&mut self, entry: &Entry, dt: f32) {
        entry.function.run(self, &RunContext::new(entry.list, Target::AllOf(entry.id.index), dt));
    }
}
