//! The frame loop, which is the same with a window and without.

use std::mem::take;
use std::time::Duration;

use runaway::prelude::*;

use crate::input::{Input, InputEvent, InputFilters};
use crate::plugin::{FrameInfo, Setup, Stage, Stages};
use crate::render::{Canvas, Frame, FrameBuilder, Look, Pass};
use crate::scene::SceneStack;
use crate::space::place;

pub(crate) struct Engine {
    scenes: SceneStack,
    stages: Stages,
    filters: InputFilters,
    /// Takes the plugins that components name, and knows which are installed.
    setup: Setup,
    builder: FrameBuilder,
    /// How many of the frame's passes belong to scenes beneath the top one.
    passes_beneath: usize,
    max_frame_time: f32,
    /// It is `None` where a run must not depend on real time.
    wall_clock: Option<fn() -> Duration>,
}

impl Engine {
    pub(super) fn new(
        mut setup: Setup,
        look: Look,
        max_frame_time: f32,
        wall_clock: Option<fn() -> Duration>,
    ) -> Engine {
        let mut builder = FrameBuilder::new(look);
        builder.take_drawers(&mut setup.shared);
        let mut filters = InputFilters::default();
        filters.take_from(&mut setup.shared);
        let shared = take(&mut setup.shared);
        Engine {
            builder,
            passes_beneath: 0,
            filters,
            scenes: SceneStack::new(shared, take(&mut setup.movers), take(&mut setup.scene_setups)),
            stages: take(&mut setup.stages),
            setup,
            max_frame_time,
            wall_clock,
        }
    }

    fn install_plugins_of_components(&mut self) {
        let setup = &mut self.setup;
        let mut is_any_new = false;
        self.scenes.for_each_world(|world| is_any_new |= setup.install_for(world));
        if is_any_new {
            let Engine { scenes, stages, filters, setup, builder, .. } = self;
            take_in_plugins(setup, scenes, stages, filters, builder);
        }
    }

    /// A scene that has just been filled may ask for another at once. Its plugins come first, so that what
    /// they share moves on with it.
    fn apply_scene_changes(&mut self) -> runaway::Result {
        let Engine { scenes, stages, filters, setup, builder, .. } = self;
        scenes.apply_changes(&mut |scenes| {
            if setup.install_for(scenes.world()) {
                take_in_plugins(setup, scenes, stages, filters, builder);
            }
        })
    }

    pub fn start(&mut self, fill: impl FnOnce(&mut World) -> runaway::Result) -> runaway::Result {
        self.scenes.start(fill)?;
        self.apply_scene_changes()?;
        self.install_plugins_of_components();
        place(self.world_mut());
        Ok(())
    }

    pub fn capped(&self, real_dt: f32) -> f32 {
        // Unlike `min`, this lets a NaN through, for `update` to report.
        if real_dt > self.max_frame_time { self.max_frame_time } else { real_dt }
    }

    fn frame_info(&self, real_dt: f32) -> FrameInfo {
        let dt = self.capped(real_dt);
        let last_draw_calls = self.frame().draw_calls();
        FrameInfo { dt, real_dt, wall_clock: self.wall_clock, last_draw_calls }
    }

    /// Runs a frame up to its drawing. `real_dt` is the time since the last one.
    pub fn update(&mut self, events: &[InputEvent], real_dt: f32) -> runaway::Result {
        let info = self.frame_info(real_dt);

        // A test may have spawned something since the last frame.
        self.install_plugins_of_components();
        self.take_input(events);
        if self.is_running() {
            self.stages.run(Stage::AfterInput, self.scenes.world_mut(), &info);
            self.world_mut().update(info.dt);
            self.install_plugins_of_components();
            self.stages.run(Stage::AfterUpdates, self.scenes.world_mut(), &info);
        }
        // An error has ended the game, so the frame is finished as after `quit`.
        let outcome = self.apply_scene_changes();
        self.install_plugins_of_components();
        self.stages.run(Stage::AfterSceneChanges, self.scenes.world_mut(), &info);
        outcome
    }

    fn take_input(&mut self, events: &[InputEvent]) {
        let world = self.scenes.world_mut();
        world.resource_mut::<Input>().next_frame();
        self.filters.offer_held_axes(world);
        for &event in events {
            self.filters.deliver(event, world);
        }
    }

    /// Draws the scenes. [`finish_frame`](Engine::finish_frame) must follow before the frame is shown.
    pub fn draw(&mut self, real_dt: f32) {
        let info = &self.frame_info(real_dt);
        self.builder.start_frame(self.scenes.world(), info.dt);
        if self.is_running() {
            self.builder.draw_background(self.scenes.world_mut());
            self.scenes.for_each_visible(|world| {
                place(world);
                self.passes_beneath = self.builder.frame().passes.len();
                self.builder.draw_scene(world);
                self.builder.draw_overlay(world, |world| {
                    self.stages.run(Stage::SceneOverlay, world, info);
                });
            });
            self.builder.draw_overlay(self.scenes.world_mut(), |world| {
                self.stages.run(Stage::Overlay, world, info);
            });
        }
    }

    /// Does the part of drawing that later updates can see, which is placing things, and makes no quads.
    pub fn skip_drawing(&mut self, real_dt: f32) {
        let info = &self.frame_info(real_dt);
        self.builder.start_frame(self.scenes.world(), info.dt);
        self.scenes.for_each_visible(|world| {
            place(world);
            self.stages.run(Stage::SceneOverlay, world, info);
            *world.resource_mut() = Canvas::default();
        });
    }

    pub fn finish_frame(&mut self) {
        self.builder.finish_frame();
    }

    pub fn builder(&mut self) -> (&mut FrameBuilder, &mut World) {
        (&mut self.builder, self.scenes.world_mut())
    }

    /// A number that changes whenever the scenes do.
    pub fn scene_changes(&self) -> u64 {
        self.scenes.changes_applied
    }

    pub fn has_window(&self) -> bool {
        self.wall_clock.is_some()
    }

    pub fn quit(&mut self) {
        self.scenes.quit();
    }

    pub fn is_running(&self) -> bool {
        !self.scenes.is_empty()
    }

    pub fn world(&self) -> &World {
        self.scenes.world()
    }

    pub fn world_mut(&mut self) -> &mut World {
        self.scenes.world_mut()
    }

    /// The passes whose entities are those of the top scene.
    pub fn top_passes(&self) -> impl Iterator<Item = Pass<'_>> {
        self.frame().passes().skip(self.passes_beneath)
    }

    pub fn frame(&self) -> &Frame {
        self.builder.frame()
    }
}

/// Hands out what plugins have added to `setup` since the game started.
fn take_in_plugins(
    setup: &mut Setup,
    scenes: &mut SceneStack,
    stages: &mut Stages,
    filters: &mut InputFilters,
    builder: &mut FrameBuilder,
) {
    builder.take_drawers(&mut setup.shared);
    filters.take_from(&mut setup.shared);
    stages.append(&mut setup.stages);
    let (movers, scene_setups) = (take(&mut setup.movers), take(&mut setup.scene_setups));
    scenes.extend(&mut setup.shared, movers, scene_setups);
}
