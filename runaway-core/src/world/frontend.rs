//! The calls that a front end needs in order to draw a world and feed it input. They are all public,
//! so a renderer of your own can do everything that the 2D layer does.

use std::ops::ControlFlow;

use super::World;
use crate::entity::Entity;
use crate::function::{RunContext, Target};
use crate::kind::Resource;
use crate::schedule::{Entry, ListPlan, Step, SystemId};
use crate::storage::Resources;

type Observer = Box<dyn Fn(&mut Resources, u64) + Send>;

type StopCondition = Box<dyn Fn(&Resources) -> bool + Send>;

struct TickWatcher {
    before: fn(&mut World, SystemId),
    after: fn(&mut World, SystemId),
}

#[derive(Clone, Copy)]
pub(super) enum TickSide {
    Before,
    After,
}

#[derive(Default)]
pub(super) struct Frontend {
    observers: Vec<Observer>,
    stop_conditions: Vec<StopCondition>,
    tick_watchers: Vec<TickWatcher>,
}

/// A function marked `#[draw]`, as [`World::draw_functions`] lists it.
#[derive(Clone)]
pub struct DrawFunction {
    entry: Entry,
    /// The serial number of the world that listed it.
    serial: u64,
}

impl DrawFunction {
    /// Its option `layer`.
    pub fn layer(&self) -> Option<i32> {
        self.entry.function.options.layer
    }

    /// Whether it has a component, an `Entity` or a filter.
    pub fn is_per_entity(&self) -> bool {
        self.entry.function.per_entity
    }

    /// Visits the entities that it matches: none, unless it runs per entity.
    pub fn for_each_match(&self, world: &World, mut visit: impl FnMut(Entity)) {
        if self.is_per_entity() {
            let terms = &self.entry.function.terms;
            terms.each_match(&world.store, |entities| {
                for &entity in entities {
                    visit(entity);
                }
            });
        }
    }

    /// Runs it for one entity if that matches, or with `None` as an update would. It does nothing
    /// in another world, or once it has been removed.
    pub fn run(&self, world: &mut World, entity: Option<Entity>) {
        let Entry { id, list, function } = &self.entry;
        if world.serial == self.serial && world.schedule.find(*id).is_some() {
            let dt = world.schedule[*list].clock.advanced_in(world.frames) as f32;
            function
                .run(world, &RunContext::new(*list, entity.map_or(Target::All, Target::One), dt));
        }
    }
}

impl World {
    /// The `#[draw]` functions, in system order. The world itself never runs them.
    pub fn draw_functions(&self) -> Vec<DrawFunction> {
        let listed = |entry: &Entry| DrawFunction { entry: entry.clone(), serial: self.serial };
        self.plan.draws.iter().map(listed).collect()
    }

    /// Has `tell` called whenever the running clock changes, with the number of frames, up to this
    /// one, that are new to the functions about to run.
    ///
    /// That is 1 for a list that ticks once a frame, 0 for its further ticks, and more for a
    /// fixed-step list that has skipped frames. Frames that a list began paused are never new to
    /// it. Between updates the number is 1.
    pub fn observe_new_frames<R: Resource>(&mut self, tell: fn(&mut R, u64)) {
        self.frontend.observers.push(Box::new(move |resources, frames| {
            if let Some(resource) = resources.get_mut() {
                tell(resource, frames);
            }
        }));
    }

    /// Keeps fixed-step lists from starting a tick while `stop` holds. Those ticks are dropped.
    pub fn stop_fixed_ticks_while<R: Resource>(&mut self, stop: fn(&R) -> bool) {
        self.frontend
            .stop_conditions
            .push(Box::new(move |resources| resources.get().is_some_and(stop)));
    }

    /// Has two functions called around each tick of each fixed-step list, with that list's id.
    pub fn around_fixed_ticks(
        &mut self,
        before: fn(&mut World, SystemId),
        after: fn(&mut World, SystemId),
    ) {
        self.frontend.tick_watchers.push(TickWatcher { before, after });
    }

    pub(super) fn watch_fixed_tick(&mut self, list: SystemId, side: TickSide) -> ControlFlow<()> {
        let serial = self.serial;
        for place in 0..self.frontend.tick_watchers.len() {
            let TickWatcher { before, after } = self.frontend.tick_watchers[place];
            match side {
                TickSide::Before => before(self, list),
                TickSide::After => after(self, list),
            }
            self.unless_replaced(serial)?;
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    pub(super) fn is_observed(&self) -> bool {
        !self.frontend.observers.is_empty()
    }

    #[inline(always)]
    pub(super) fn tell_new_frames(&mut self, frames: u64) {
        for observer in &self.frontend.observers {
            observer(&mut self.resources, frames);
        }
    }

    pub(super) fn fixed_ticks_are_stopped(&self) -> bool {
        self.frontend.stop_conditions.iter().any(|stop| stop(&self.resources))
    }

    /// Tells each clock that a frame starts. A paused list, and every list inside it, will never count
    /// this frame as new.
    pub(super) fn start_frame_on_clocks(&mut self, plan: &ListPlan, parent_is_paused: bool) {
        let clock = &mut self.schedule[plan.list].clock;
        let paused = parent_is_paused || clock.is_paused();
        clock.start_frame(self.frames, paused);
        for step in &plan.steps {
            if let Step::List(inner) = step {
                self.start_frame_on_clocks(inner, paused);
            }
        }
    }
}
