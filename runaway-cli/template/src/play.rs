//! The level: the fox, its controls and the coins.

use runaway::controls::*;
use runaway::maps::LoadMap;
use runaway::physics::{Body, Platformer, move_bodies};
use runaway::prelude::*;
use runaway::ui::*;
use serde::{Deserialize, Serialize};

use crate::menus;

#[derive(Component, Controls, Clone, Default, Debug)]
pub struct Pad {
    #[bind(Stick::ARROWS.x(), Stick::LEFT.x(), (TouchButton::new("<"), TouchButton::new(">")))]
    run: f32,
    #[bind(Key::Space, PadButton::South, TouchButton::new("Jump"))]
    jump: Action,
    #[bind(Key::Escape, PadButton::Start)]
    pause: Action,
}

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Coin {
    worth: u32,
}

#[derive(Resource, Clone, Default, Debug)]
pub struct Score(pub u32);

#[update]
fn steer(pad: &Pad, platformer: &mut Platformer, scenes: &mut Scenes) {
    platformer.run = pad.run;
    platformer.jump = pad.jump.down() || pad.jump.pressed();
    if pad.pause.pressed() {
        scenes.push_overlay(menus::pause);
    }
}

#[update]
fn animate(pad: &Pad, body: &Body, sprite: &mut Sprite, animation: &mut Animation) {
    let is_running = pad.run != 0.0;
    if is_running {
        sprite.flip_x = pad.run < 0.0;
    }
    animation.play(match (body.on_floor(), is_running) {
        (false, _) => "jump",
        (true, true) => "run",
        (true, false) => "idle",
    });
}

#[on_event(with(Pad))]
fn collect(
    contact: &ContactStarted,
    coins: View<&Coin>,
    score: &mut Score,
    commands: &mut Commands,
) {
    if let Some(coin) = coins.get(contact.other) {
        score.0 += coin.worth;
        commands.despawn(contact.other);
    }
}

#[update]
fn win(coins: View<&Coin>, scenes: &mut Scenes) {
    if coins.count() == 0 {
        scenes.push_overlay(|world| menus::end(world, "You have won!"));
    }
}

#[update]
fn hud(ui: &mut Ui, score: &Score, scenes: &mut Scenes) {
    ui.hud(Anchor::TOP_LEFT, |ui| ui.color(Color::BLACK).label(format!("Coins: {}", score.0)));
    if ui.hud(Anchor::TOP_RIGHT, |ui| ui.button("Menu")).clicked() {
        scenes.push_overlay(menus::pause);
    }
}

pub fn scene(world: &mut World) -> runaway::Result {
    world.insert_resource(Score::default());
    let physics = systems![read_controls::<Pad>, steer, move_bodies, collect];
    world.add_system(physics.fixed_step(1.0 / 60.0));
    world.add_system(systems![animate, win, hud]);

    world.load_asset("prefabs.ron")?;
    let map = world.load_map("level.tmx")?;
    let fox = map.get("hero").ok_or("the map has no object named `hero`")?;
    world.insert(fox, (Pad::default(), Devices::ANY))?;
    Ok(())
}
