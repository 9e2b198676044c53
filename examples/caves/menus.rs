//! The title, the pause menu and the ending.

use runaway::maps::map_level;
use runaway::prelude::*;
use runaway::ui::*;

use crate::hud::Chart;
use crate::progress::{self, Progress, SPARKS};
use crate::talk::{self, Dialogue, Speech};
use crate::{play, rooms, settings};

pub const TITLE_ROOM: &str = "caves/rooms/title.tmx";
pub const LAST_ROOM: &str = "caves/rooms/dawn.tmx";
const LAST_WORDS: &str = "\
    Look at that. Warm to the very bottom of the mine, and the ice is running like a tap.\n\
    The moth? She has shrunk to the size of a crumb, and is bumping into the glass quite happily.\n\
    You were the last ember, Wick. Now you are the first of many.";

#[derive(Resource)]
struct Title {
    saved: Option<Progress>,
    asks_to_start_over: bool,
}

pub fn title(world: &mut World) -> runaway::Result {
    rooms::set_stage(world)?;
    world.change_level(map_level(TITLE_ROOM))?;
    world.spawn_prefab("logo", ())?;
    // A save that cannot be read is backed up before a new game replaces it.
    let saved = world.resource::<Storage>().read_value(progress::KEY).ok().flatten();
    world.insert_resource(Title { saved, asks_to_start_over: false });
    world.add_system(systems![title_menu, confirm_new_game]);
    Ok(())
}

#[update]
fn title_menu(ui: &mut Ui, title: &mut Title, scenes: &mut Scenes) {
    ui.width(100.0).panel(Panel::at(Anchor::CENTER).offset(vec2(0.0, 24.0)), |ui| {
        if let Some(saved) = &title.saved
            && ui.button("Continue").clicked()
        {
            scenes.replace(play::scene(saved.clone()));
        }
        if ui.button("New game").clicked() {
            match title.saved {
                Some(_) => title.asks_to_start_over = true,
                None => scenes.replace(play::scene(Progress::default())),
            }
        }
        if ui.button("Settings").clicked() {
            scenes.push_overlay(settings::scene);
        }
        if cfg!(not(target_family = "wasm")) && ui.button("Quit").clicked() {
            scenes.quit();
        }
    });
}

#[update]
fn confirm_new_game(ui: &mut Ui, title: &mut Title, scenes: &mut Scenes) {
    if title.asks_to_start_over {
        ui.panel(Panel::at(Anchor::CENTER).modal(), |ui| {
            ui.label("This replaces your saved journey.");
            if ui.button("Keep it").clicked() || ui.back_pressed() {
                title.asks_to_start_over = false;
            }
            if ui.button("Start over").clicked() {
                scenes.replace(play::scene(Progress::default()));
            }
        });
    }
}

pub fn pause(chart: Chart, progress: Progress) -> impl FnOnce(&mut World) + Send + Sync {
    move |world| {
        world.insert_resource(chart);
        world.insert_resource(progress);
        world.add_system(systems![pause_menu]);
    }
}

#[update]
fn pause_menu(
    ui: &mut Ui,
    chart: &Chart,
    progress: &Progress,
    storage: &Storage,
    scenes: &mut Scenes,
) -> runaway::Result {
    ui.panel(Panel::at(Anchor::CENTER).modal(), |ui| {
        ui.heading("Paused");
        chart.show(ui);
        if ui.button("Resume").clicked() || ui.back_pressed() {
            scenes.pop();
        }
        if ui.button("Settings").clicked() {
            scenes.push_overlay(settings::scene);
        }
        if ui.button("Save and quit").clicked() {
            progress.store(storage)?;
            scenes.replace_all(title);
        }
        Ok(())
    })
}

pub fn ending(progress: Progress) -> impl FnOnce(&mut World) -> runaway::Result + Send + Sync {
    move |world| {
        rooms::set_stage(world)?;
        world.change_level(map_level(LAST_ROOM))?;
        world.spawn_prefab("fade from white", ())?;
        world.insert_resource(progress);
        let speech = Speech { speaker: "Moss".into(), lines: LAST_WORDS.into() };
        world.insert_resource(Dialogue::new(speech));
        world.add_system(systems![talk::show_dialogue, show_result]);
        Ok(())
    }
}

#[update]
fn show_result(ui: &mut Ui, dialogue: &Dialogue, progress: &Progress, scenes: &mut Scenes) {
    if !dialogue.is_over() {
        return;
    }
    let seconds = progress.seconds as u32;
    ui.width(140.0).panel(Panel::at(Anchor::CENTER).seconds(0.6), |ui| {
        ui.heading("The End");
        for (name, value) in [
            ("Time", format!("{}:{:02}", seconds / 60, seconds % 60)),
            ("Sparks", format!("{} of {SPARKS}", progress.sparks)),
            ("Hearts", progress.hearts.to_string()),
            ("Times snuffed out", progress.deaths.to_string()),
        ] {
            ui.row(|ui| {
                ui.grow().label(name);
                ui.label(value);
            });
        }
        if ui.button("Thanks for playing").clicked() {
            scenes.replace(title);
        }
    });
}
