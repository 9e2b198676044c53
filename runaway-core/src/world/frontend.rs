//! The calls that a front end needs in order to draw a world and feed it input. They are all
//! public, so a renderer of your own can do everything that the 2D layer does.

use std::any::{Any, TypeId};
use std::ops::ControlFlow;

use super::World;
use crate::entity::Entity;
use crate::function::{RunContext, Target};
use crate::kind::Resource;
use crate::plugin::{PluginHost, install_plugin};
use crate::schedule::{Entry, ListPlan, Step, SystemId};
use crate::storage::Resources;

type Observer = Box<dyn Fn(&mut Resources, u64) + Send>;

type StopCondition = Box<dyn Fn(&Resources) -> bool + Send>;

type Installer = Box<dyn Fn(&mut dyn Any) + Send>;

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
    required_plugins: Vec<(TypeId, Installer)>,
    /// What the observers were last told.
    pub new_frames: u64,
}

/// A function marked `#[draw]`, as [`World::draw_functions`] lists it.
#[derive(Clone)]
pub struct DrawFunction {
    entry: Entry,
    /// The serial number of the world that listed it.
    serial: u64,
}

impl DrawFunction {
    /// The value of its option `layer`, if it has that option.
    pub fn layer(&self) -> Option<i32> {
        self.entry.function.options.layer
    }

    /// Whether it has a component, an `Entity` or a filter.
    pub fn is_per_entity(&self) -> bool {
        self.entry.function.per_entity
    }

    /// Calls `visit` with each entity that it matches. A function that does not run per entity
    /// matches none.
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

    /// Runs it for one entity, if that entity matches. With `None`, it runs as an update would: for
    /// every match, or once if it does not run per entity.
    ///
    /// It does nothing in another world than the one that listed it, or after it has been removed.
    pub fn run(&self, world: &mut World, entity: Option<Entity>) {
        let Entry { id, list, .. } = &self.entry;
        if world.serial == self.serial && world.schedule.find(*id).is_some() {
            let dt = world.schedule[*list].clock.advanced_in(world.frames) as f32;
            let context = RunContext::new(*list, entity.map_or(Target::All, Target::One), dt);
            world.run_outside_lists(&self.entry, &context);
        }
    }
}

impl World {
    /// The `#[draw]` functions, in system order. The world itself never runs them.
    pub fn draw_functions(&self) -> Vec<DrawFunction> {
        let listed = |entry: &Entry| DrawFunction { entry: entry.clone(), serial: self.serial };
        self.plan.draws.iter().map(listed).collect()
    }

    /// Tells a resource how many frames are new to the functions that are about to run. Input uses
    /// this to show each key press to each clock exactly once.
    ///
    /// `tell` is called whenever a different clock or tick starts to run. The number counts back
    /// from the current frame:
    ///
    /// | When | New frames |
    /// |---|---|
    /// | in a list's first tick of a frame, and between updates | 1 |
    /// | in its further ticks of the same frame | 0 |
    /// | in a fixed-step list that had no tick in some frames | those frames and this one |
    ///
    /// A frame that starts while a list is paused is never new to that list.
    pub fn observe_new_frames<R: Resource>(&mut self, tell: fn(&mut R, u64)) {
        self.frontend.observers.push(Box::new(move |resources, frames| {
            if let Some(resource) = resources.get_mut() {
                tell(resource, frames);
            }
        }));
    }

    /// Keeps fixed-step lists from starting a tick while `stop` returns `true` for the world's `R`.
    /// They do not catch up on those ticks later.
    pub fn stop_fixed_ticks_while<R: Resource>(&mut self, stop: fn(&R) -> bool) {
        self.frontend
            .stop_conditions
            .push(Box::new(move |resources| resources.get().is_some_and(stop)));
    }

    /// Calls `before` and `after` around each tick of each fixed-step list, with that list's id.
    pub fn around_fixed_ticks(
        &mut self,
        before: fn(&mut World, SystemId),
        after: fn(&mut World, SystemId),
    ) {
        self.frontend.tick_watchers.push(TickWatcher { before, after });
    }

    pub(super) fn watch_fixed_tick(&mut self, list: SystemId, side: TickSide) -> ControlFlow<()> {
        let epoch = self.epoch;
        for place in 0..self.frontend.tick_watchers.len() {
            let TickWatcher { before, after } = self.frontend.tick_watchers[place];
            match side {
                TickSide::Before => before(self, list),
                TickSide::After => after(self, list),
            }
            self.unless_replaced(epoch)?;
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    pub(super) fn is_observed(&self) -> bool {
        !self.frontend.observers.is_empty()
    }

    #[inline(always)]
    pub(super) fn tell_new_frames(&mut self, frames: u64) {
        self.frontend.new_frames = frames;
        for observer in &self.frontend.observers {
            observer(&mut self.resources, frames);
        }
    }

    /// Asks the front end to install a plugin, as a component that names one does. A resource calls this
    /// from its `prepare` function, so that a function which takes the resource switches its feature on.
    pub fn require_plugin<H: PluginHost, P: Fn(&mut H) + Copy + Send + 'static>(
        &mut self,
        plugin: P,
    ) {
        let required = &mut self.frontend.required_plugins;
        if required.iter().all(|&(known, _)| known != TypeId::of::<P>()) {
            required.push((TypeId::of::<P>(), Box::new(move |host| install_plugin(host, plugin))));
        }
    }

    /// Gives `host` the plugin of each component type that this world has held and that names one, as in
    /// `#[component(plugin = install)]`, and each that has been [required](World::require_plugin).
    pub fn install_plugins_of_components(&self, host: &mut impl PluginHost) {
        for (_, install) in &self.frontend.required_plugins {
            install(host);
        }
        for &ty in self.store.types() {
            if let Some(install) = self.store.pool(ty).info().plugin {
                install(host);
            }
        }
    }

    pub(super) fn fixed_ticks_are_stopped(&self) -> bool {
        self.frontend.stop_conditions.iter().any(|stop| stop(&self.resources))
    }

    /// Tells each clock that a frame starts. A paused list, and every list inside it, will never
    /// count this frame as new.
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
