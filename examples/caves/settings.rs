//! The settings, which are kept from run to run, and their menu.

use runaway::Channel;
use runaway::controls::Bindings;
use runaway::prelude::*;
use runaway::ui::*;
use serde::{Deserialize, Serialize};

use crate::controls::Pad;

const KEY: &str = "settings";

#[derive(Resource, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub music: f32,
    pub effects: f32,
    pub shakes: bool,
    pub is_fullscreen: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { music: 0.6, effects: 0.8, shakes: true, is_fullscreen: false }
    }
}

#[derive(Resource, Default)]
struct Tab(usize);

pub fn load(world: &mut World) {
    let stored = world.resource::<Storage>().read_value(KEY).ok().flatten();
    *world.resource_mut::<Settings>() = stored.unwrap_or_default();
    apply(world);
}

fn apply(world: &mut World) {
    let settings = world.resource::<Settings>().clone();
    world.resource_mut::<Sounds>().set_volume(Channel::Music, settings.music);
    world.resource_mut::<Sounds>().set_volume(Channel::Effects, settings.effects);
    world.resource_mut::<Screen>().set_fullscreen(settings.is_fullscreen);
}

pub fn scene(world: &mut World) {
    world.insert_resource(Tab::default());
    world.add_system(systems![settings_menu]);
}

#[update]
fn settings_menu(
    ui: &mut Ui,
    tab: &mut Tab,
    settings: &mut Settings,
    bindings: &mut Bindings<Pad>,
    storage: &Storage,
    scenes: &mut Scenes,
    commands: &mut Commands,
) -> runaway::Result {
    let before = settings.clone();
    ui.width(340.0).grow().panel(Panel::at(Anchor::CENTER).modal(), |ui| {
        ui.tabs(&mut tab.0, &["Game", "Controls"]);
        ui.grow().column(|ui| {
            if tab.0 == 0 {
                ui.slider("Music", &mut settings.music, 0.0..=1.0);
                ui.slider("Sounds", &mut settings.effects, 0.0..=1.0);
                ui.toggle("Shake and rumble", &mut settings.shakes);
                ui.toggle("Full screen", &mut settings.is_fullscreen);
            } else {
                ui.grow().rebind_all(bindings);
            }
        });
        if ui.button("Back").clicked() || ui.back_pressed() {
            scenes.pop();
        }
    });
    if *settings != before {
        commands.run(apply);
        storage.write_value(KEY, &*settings)?;
    }
    Ok(())
}
