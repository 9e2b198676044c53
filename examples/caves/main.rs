//! Last Ember, a small metroidvania: carry the last flame through the caves, and light the Great Lamp.
//!
//! Run with the arrows, jump with Space, strike with X and dash with C, or use a gamepad or a touch
//! screen. On the desktop, `--features sound,gamepad` turns on sound and pads. With `hot-reload`, you
//! can edit `assets/caves/rooms/caves.world` in Tiled while you play.

mod controls;
mod effects;
mod figure;
mod foes;
mod health;
mod hero;
mod hud;
mod menus;
mod moth;
mod play;
mod progress;
mod rooms;
mod settings;
mod talk;
#[cfg(test)]
mod tests;
mod things;

use runaway::maps::MapFile;
use runaway::prelude::*;
use runaway::ui::Theme;

const VIEW: Vec2 = vec2(384.0, 216.0);
const SPRITES: &str = "caves/art/sprites.json";
const PREFABS: [&str; 2] = ["caves/prefabs.ron", "caves/effects.ron"];

// The collision groups, which the prefabs use too.
const WALLS: u32 = 1;
const FOES: u32 = 4;
const ICE: u32 = 8;

fn game() -> Game {
    Game::new("Last Ember", VIEW.x as u32, VIEW.y as u32)
        .id("runaway.examples.caves")
        .window_size(1152, 648)
        .scale_mode(ScaleMode::PixelPerfect)
        .sampling(Sampling::Pixelated)
        .share(Theme::file("caves/theme.ron"))
        .share(settings::Settings::default())
        .register::<(hero::Hero, health::Health, figure::Figure, progress::Progress)>()
        .register::<(foes::Foe, foes::Beetle, foes::Watcher, foes::Bat, foes::Spit, moth::Moth)>()
        .register::<(things::Lift, things::Lantern, things::Treasure, things::Lamp)>()
        .register::<(rooms::Area, effects::Cue, talk::Sign, talk::Speech)>()
}

fn queue_assets(assets: &mut Assets) {
    for map in [rooms::WORLD, menus::TITLE_ROOM, menus::LAST_ROOM] {
        assets.queue::<MapFile>(map);
    }
    LevelAssets::new(PREFABS).queue(assets);
    assets.queue::<Atlas>(SPRITES);
    assets.queue::<Font>("caves/art/font.ttf");
    let music = "frost mine moss moth spire";
    let effects =
        "boom dash flap hit hurt jump land pop rest screech shatter slash spark spit thud treasure";
    for name in music.split(' ').chain(effects.split(' ')) {
        assets.queue::<Sound>(format!("caves/sounds/{name}.ogg"));
    }
}

fn first_scene(world: &mut World) {
    settings::load(world);
    world.resource_mut::<Scenes>().replace(loading_scene(queue_assets, menus::title));
}

fn main() -> runaway::Result {
    game().run(first_scene)
}
