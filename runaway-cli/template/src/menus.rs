//! The menus. Each is a scene that lies over the level.

use runaway::controls::*;
use runaway::prelude::*;
use runaway::ui::*;

use crate::play::{self, Pad};

#[update]
fn pause_menu(ui: &mut Ui, bindings: &mut Bindings<Pad>, scenes: &mut Scenes) {
    ui.panel(Anchor::CENTER, |ui| {
        ui.heading("Paused");
        if ui.button("Resume").clicked() || ui.back_pressed() {
            scenes.pop();
        }
        ui.rebind_all(bindings);
    });
}

pub fn pause(world: &mut World) {
    world.add_system(systems![pause_menu]);
}

#[derive(Resource, Clone, Debug)]
struct Verdict(&'static str);

#[update]
fn end_menu(ui: &mut Ui, verdict: &Verdict, scenes: &mut Scenes) {
    ui.panel(Anchor::CENTER, |ui| {
        ui.heading(verdict.0);
        if ui.button("Play again").clicked() {
            scenes.replace_all(play::scene);
        }
    });
}

pub fn end(world: &mut World, verdict: &'static str) {
    world.insert_resource(Verdict(verdict));
    world.add_system(systems![end_menu]);
}
