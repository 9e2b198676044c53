//! Runs each scene's [`Ui`] at the stages of a frame.

use runaway::prelude::*;

use super::{Theme, Ui};
use crate::assets::Assets;
use crate::features::sound::Sounds;
use crate::input::InputEvent;
use crate::plugin::{Setup, Stage};
use crate::render::Canvas;
use crate::scene::Scenes;
use crate::screen::Screen;

pub(super) fn prepare(world: &mut World) {
    prepare_theme(world);
    if world.get_resource::<Ui>().is_none() {
        world.insert_resource(Ui::default());
    }
    if !std::mem::replace(&mut world.resource_mut::<Ui>().builder.is_prepared, true) {
        world.leave_out_of_snapshots::<Ui>();
        world.around_fixed_ticks(
            |world, _| count_ticks(world, 1),
            |world, _| count_ticks(world, -1),
        );
    }
}

pub(super) fn prepare_theme(world: &mut World) {
    world.require_plugin(install);
    if world.get_resource::<Theme>().is_none() {
        world.insert_resource(Theme::default());
    }
}

fn count_ticks(world: &mut World, change: i32) {
    if let Some(ui) = world.get_resource_mut::<Ui>() {
        ui.builder.fixed_ticks += change;
    }
}

fn install(setup: &mut Setup) {
    setup.share(Theme::default());
    setup.filter_input(0, |world, event: InputEvent| {
        with_ui(world, |world, ui| ui.take_event(event, world)).unwrap_or(Some(event))
    });
    setup.at(Stage::AfterInput, |world, frame| {
        world.with_resource(|world, theme: &mut Theme| theme.follow_file(world.resource_mut()));
        with_ui(world, |world, ui| ui.start_frame(frame.dt(), world.resource(), world));
    });
    let mut was_typing = false;
    setup.at(Stage::AfterUpdates, move |world, _| {
        let is_typing = with_ui(world, |world, ui| {
            ui.end_frame(world);
            if world.resource::<Scenes>().is_leaving() {
                ui.let_go();
            }
            ui.is_typing()
        });
        let is_typing = is_typing.unwrap_or(false);
        if std::mem::replace(&mut was_typing, is_typing) != is_typing {
            world.resource_mut::<Screen>().set_takes_text(is_typing);
        }
    });
    setup.at(Stage::SceneOverlay, |world, _| {
        with_ui(world, |world, ui| ui.draw(world));
    });
}

fn with_ui<T>(world: &mut World, work: impl FnOnce(&mut World, &mut Ui) -> T) -> Option<T> {
    world.get_resource::<Ui>()?;
    Some(world.with_resource(work))
}

impl Ui {
    /// Lays out what has been built in this frame, and carries out what the widgets have asked for.
    pub(crate) fn end_frame(&mut self, world: &mut World) {
        self.finish(world.resource_mut::<Assets>());
        self.place_panels(world);
        self.settle_interaction();
        for cue in self.cues.drain(..) {
            self.theme.sounds.play(cue, world.resource_mut::<Sounds>());
        }
        if let Some(text) = self.interaction.copied.take() {
            world.resource_mut::<Screen>().copy(text);
        }
    }

    /// Paints the panels. A covered scene runs no frames, but its window may still change.
    pub(crate) fn draw(&mut self, world: &mut World) {
        self.fit(world.resource());
        self.place_panels(world);
        self.paint_panels(world.resource_mut::<Canvas>());
    }
}
