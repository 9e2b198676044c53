//! The menus of the title and of a pause, and how they look.

use runaway::Channel;
use runaway::prelude::*;
use runaway::ui::*;

use crate::course::FILES;
use crate::scenes::{self, SAVE};
use crate::view::{GOLD, INK, label};

/// What went wrong with the last choice.
#[derive(Resource, Default)]
pub struct Notice(pub String);

pub fn theme() -> Theme {
    let mut theme = Theme::default();
    (theme.scale, theme.text_size, theme.heading_size) = (Some(1.0), 24.0, 48.0);
    (theme.accent, theme.backdrop) = (GOLD, INK.with_alpha(0.75));
    theme.panel = Surface::new(INK.with_alpha(0.9)).radius(12.0);
    theme.button = Surface::new(Color::hex(0x4a3a6e)).radius(6.0);
    theme.focus_ring = Surface::NONE.radius(6.0).border(GOLD, 3.0);
    theme.sounds.click = Some("runner/click.wav".into());
    theme
}

#[update]
pub fn title_menu(ui: &mut Ui, storage: &Storage, sounds: &mut Sounds, commands: &mut Commands) {
    ui.width(300.0).panel(Panel::at(Anchor::CENTER).offset(vec2(0.0, 30.0)), |ui| {
        if storage.contains(SAVE) && ui.button("Continue").clicked() {
            attempt(commands, scenes::load);
        }
        if ui.button("New game").clicked() {
            attempt(commands, |world| scenes::start(world, 0));
        }
        if ui.button("Endless").clicked() {
            attempt(commands, |world| scenes::start(world, FILES));
        }
        sound_switch(ui, sounds);
    });
}

#[update]
pub fn pause_menu(ui: &mut Ui, sounds: &mut Sounds, scenes: &mut Scenes, commands: &mut Commands) {
    ui.width(300.0).panel(Panel::at(Anchor::CENTER).modal(), |ui| {
        ui.heading("Paused");
        if ui.button("Resume").clicked() || ui.back_pressed() {
            scenes.pop();
        }
        if ui.button("Save and quit").clicked() {
            attempt(commands, scenes::save_and_quit);
        }
        sound_switch(ui, sounds);
    });
}

#[update]
pub fn show_notice(ui: &mut Ui, notice: &Notice) {
    if !notice.0.is_empty() {
        let panel = Panel::at(Anchor::BOTTOM).offset(vec2(0.0, -30.0));
        ui.hud(panel, |ui| ui.label(label(&notice.0, 16.0)));
    }
}

fn sound_switch(ui: &mut Ui, sounds: &mut Sounds) {
    let mut is_on = sounds.volume(Channel::All) > 0.0;
    if ui.toggle("Sound", &mut is_on).changed() {
        sounds.set_volume(Channel::All, if is_on { 1.0 } else { 0.0 });
    }
}

/// Carries out a choice, and tells the player if it fails.
fn attempt(commands: &mut Commands, choice: fn(&mut World) -> runaway::Result) {
    commands.run(move |world| {
        if let Err(error) = choice(world) {
            world.insert_resource(Notice(error.to_string()));
        }
    });
}
