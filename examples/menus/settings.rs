//! Settings on tabs, with a choice of themes and controls that can be rebound.

use runaway::Channel;
use runaway::controls::*;
use runaway::prelude::*;
use runaway::ui::*;

use crate::Pad;

#[derive(Resource)]
pub struct Settings {
    pub name: String,
    volume: f32,
    theme: usize,
    level: usize,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { name: "Fox".into(), volume: 0.8, theme: 0, level: 0 }
    }
}

/// Which page of the menu is open.
#[derive(Resource, Default)]
struct Page {
    tab: usize,
    asks_to_quit: bool,
}

#[update]
fn settings_menu(
    ui: &mut Ui,
    page: &mut Page,
    settings: &mut Settings,
    bindings: &mut Bindings<Pad>,
    theme: &mut Theme,
    sounds: &mut Sounds,
    screen: &mut Screen,
    scenes: &mut Scenes,
) {
    ui.width(520.0).panel(Panel::at(Anchor::TOP).modal(), |ui| {
        ui.heading("Settings");
        ui.tabs(&mut page.tab, &["Game", "Controls", "Levels"]);
        ui.separator();
        match page.tab {
            0 => game_tab(ui, settings, theme, sounds, screen),
            1 => ui.rebind_all(bindings),
            _ => levels_tab(ui, settings),
        }
        ui.separator();
        ui.row(|ui| {
            if ui.grow().button("Resume").clicked() || ui.back_pressed() {
                scenes.pop();
            }
            page.asks_to_quit |= ui.grow().button("Quit").clicked();
        });
    });
}

fn game_tab(
    ui: &mut Ui,
    settings: &mut Settings,
    theme: &mut Theme,
    sounds: &mut Sounds,
    screen: &mut Screen,
) {
    ui.max_letters(16).text_field("Name", &mut settings.name);
    ui.tooltip("The pixel theme has sounds").slider("Volume", &mut settings.volume, 0.0..=1.0);
    sounds.set_volume(Channel::All, settings.volume);

    let mut is_fullscreen = screen.is_fullscreen();
    ui.toggle("Full screen", &mut is_fullscreen);
    screen.set_fullscreen(is_fullscreen);

    if ui.chooser("Theme", &mut settings.theme, &["Plain", "Pixel"]).changed() {
        *theme =
            if settings.theme == 0 { Theme::default() } else { Theme::file("menus/pixel.ron") };
    }
}

fn levels_tab(ui: &mut Ui, settings: &mut Settings) {
    ui.label(format!("You have chosen level {} of 10,000.", settings.level + 1));
    ui.list(10_000, |ui, level| {
        if ui.button(format!("Level {}", level + 1)).clicked() {
            settings.level = level;
        }
    });
}

#[update]
fn confirm_quitting(ui: &mut Ui, page: &mut Page, scenes: &mut Scenes) {
    if page.asks_to_quit {
        ui.panel(Panel::at(Anchor::CENTER).modal(), |ui| {
            ui.label("Do you want to leave the meadow?");
            ui.row(|ui| {
                if ui.grow().button("Leave").clicked() {
                    scenes.quit();
                }
                if ui.grow().autofocus().button("Stay").clicked() || ui.back_pressed() {
                    page.asks_to_quit = false;
                }
            });
        });
    }
}

pub fn scene(world: &mut World) {
    world.insert_resource(Page::default());
    world.add_system(systems![settings_menu, confirm_quitting]);
}
