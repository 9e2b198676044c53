//! One tick of a fixed-step list, whether its clock or a caller asks for it.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::World;
use super::frontend::TickSide;
use crate::schedule::{ListPlan, NodeIndex, SystemId};

/// A fixed-step list that is in the middle of a tick.
#[derive(Clone, Copy)]
pub(super) struct Ticking {
    pub list: NodeIndex,
    /// Whether [`World::tick`] started the tick.
    pub is_forced: bool,
}

/// Ends a tick, however that happens.
struct TickGuard<'w> {
    world: &'w mut World,
    serial: u64,
    depth: usize,
}

impl Drop for TickGuard<'_> {
    fn drop(&mut self) {
        if self.world.serial == self.serial {
            self.world.ticking.truncate(self.depth);
        }
    }
}

impl World {
    /// Runs one tick of a fixed-step list now, even if the list is paused or its `run_if` is false.
    ///
    /// Its updates run, and those of the lists inside it; late updates do not. The time that its clock
    /// has accumulated stays as it is. A function that takes `&mut World` may call this for a list that
    /// it is not in, to simulate several ticks again after a [`restore`](World::restore).
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// let mut world = World::new();
    /// let physics = world.add_system(systems![].fixed_step(0.25));
    /// world.tick(physics);
    /// world.tick(physics);
    /// assert_eq!(world.clock(physics).unwrap().elapsed(), 0.5);
    /// ```
    ///
    /// # Panics
    /// If `list` is not a list of this world with a fixed step, or is in the middle of a tick.
    #[track_caller]
    #[doc(alias("step", "Simulate", "run_schedule", "resimulate"))]
    pub fn tick(&mut self, list: SystemId) {
        let epoch = self.epoch;
        if self.schedule.changed && !self.is_updating() {
            self.commit_systems();
            if self.epoch != epoch {
                return;
            }
        }
        let Some(step) = self.clock(list).and_then(|clock| clock.exact_fixed_step()) else {
            panic!(
                "`tick` needs a list of this world that has a `fixed_step`; for a frame, call `update`"
            )
        };
        assert!(
            self.ticking.iter().all(|ticking| ticking.list != list.index),
            "`tick` was called inside a tick of the same list; call it from a function outside that list"
        );
        let plan = Arc::clone(&self.plan);
        let Some(list_plan) = plan.updates.find(list.index) else {
            panic!(
                "this list was added during the running update, and can tick from the next one on"
            )
        };
        let told_to_caller = if self.is_updating() { self.frontend.new_frames } else { 1 };
        let _ticket = self.take_ticket();
        let new_frames = self.schedule[list.index].clock.start_extra_tick(step, self.frames);
        let ticking = Ticking { list: list.index, is_forced: true };
        if self.run_fixed_tick(list_plan, ticking, step, new_frames).is_continue() {
            self.tell_new_frames(told_to_caller);
        }
    }

    /// The list's clock has counted the tick already.
    pub(super) fn run_fixed_tick(
        &mut self,
        plan: &ListPlan,
        ticking: Ticking,
        dt: f64,
        new_frames: u64,
    ) -> ControlFlow<()> {
        let node = &self.schedule[plan.list];
        let list = node.id;
        if node.clock.settles_before_this_tick() {
            self.store.settle(|ty| self.plan.names(ty));
        }
        let guard = TickGuard { serial: self.serial, depth: self.ticking.len(), world: self };
        guard.world.ticking.push(ticking);
        guard.world.watch_fixed_tick(list, TickSide::Before)?;
        guard.world.run_steps(plan, dt, new_frames)?;
        guard.world.watch_fixed_tick(list, TickSide::After)
    }

    /// Whether a list, or one around it, has been paused. A list that [`tick`](World::tick) is running
    /// does not count, nor do those around that one.
    pub(super) fn is_held_by_pause(&self, list: NodeIndex) -> bool {
        let is_forced = |index| self.ticking.iter().any(|it| it.is_forced && it.list == index);
        let mut lists = self.schedule.lineage(list).take_while(|node| !is_forced(node.id.index));
        lists.any(|node| node.clock.is_paused())
    }
}
