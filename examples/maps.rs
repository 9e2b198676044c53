//! A level from Tiled. Run with the arrows, jump with Space, and press R to start again.
//!
//! With `--features hot-reload`, edit `assets/maps/meadow.tmx` in Tiled while it runs.

use runaway::maps::{LoadMap, MapFile};
use runaway::physics::{Body, Platformer, move_bodies};
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

const MAP: &str = "maps/meadow.tmx";
const PREFABS: &str = "maps/prefabs.ron";

/// In the map, the large coin has the property `Coin.worth`.
#[derive(Component, Clone, Serialize, Deserialize)]
struct Coin {
    worth: u32,
}

#[derive(Resource, Default)]
struct Purse(u32);

#[update]
fn control(input: &Input, platformer: &mut Platformer) {
    platformer.run = input.axis(Key::Left, Key::Right);
    platformer.jump = input.down(Key::Space) || input.pressed(Key::Space);
    platformer.down = input.down(Key::Down);
}

#[update]
fn animate(platformer: &Platformer, body: &Body, sprite: &mut Sprite, animation: &mut Animation) {
    let is_running = platformer.run != 0.0;
    if is_running {
        sprite.flip_x = platformer.run < 0.0;
    }
    animation.play(match (body.on_floor(), is_running) {
        (false, _) => "jump",
        (true, true) => "run",
        (true, false) => "idle",
    });
}

#[on_event]
fn collect(
    contact: &ContactStarted,
    entity: Entity,
    coin: &Coin,
    heroes: View<&Platformer>,
    purse: &mut Purse,
    commands: &mut Commands,
) {
    if heroes.get(contact.other).is_some() {
        purse.0 += coin.worth;
        commands.despawn(entity);
    }
}

#[update]
fn restart(input: &Input, scenes: &mut Scenes) {
    if input.pressed(Key::R) {
        scenes.replace(play);
    }
}

#[draw(layer = 10)]
fn show_purse(canvas: &mut Canvas, purse: &Purse) {
    let text = Text::new(format!("Coins: {}", purse.0)).size(10.0).color(Color::hex(0x1d3557));
    canvas.draw(vec2(6.0, 4.0), text.align(Align::TopLeft));
}

fn fetch(assets: &mut Assets) {
    assets.queue::<MapFile>(MAP);
    assets.queue::<LevelText>(PREFABS);
}

fn play(world: &mut World) -> runaway::Result {
    world.register::<Coin>();
    world.insert_resource(Purse::default());
    world.add_system(systems![control, move_bodies, collect].fixed_step(1.0 / 60.0));
    world.add_system(systems![animate, restart, show_purse]);
    world.load_asset(PREFABS)?;
    world.load_map(MAP)?;
    Ok(())
}

fn main() -> runaway::Result {
    let game = Game::new("Maps", 320, 192).scale_mode(ScaleMode::PixelPerfect);
    game.window_size(960, 576).run(loading_scene(fetch, play))
}
