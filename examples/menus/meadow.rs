//! The fox and the rabbit, with a HUD over them and their talk.

use runaway::controls::*;
use runaway::prelude::*;
use runaway::text::Span;
use runaway::ui::*;

use crate::Pad;
use crate::bag::{self, Bag, Item};
use crate::settings::{self, Settings};

const GROUND: f32 = 290.0;
const RABBIT: Vec2 = vec2(430.0, GROUND);

#[derive(Resource)]
struct Energy(f32);

/// The lines that the rabbit has yet to say.
#[derive(Resource, Default)]
struct Talk(Vec<Text>);

#[update]
fn walk(pad: &Pad, transform: &mut Transform, sprite: &mut Sprite, energy: &mut Energy, dt: f32) {
    transform.position.x = (transform.position.x + pad.walk * 140.0 * dt).clamp(20.0, 620.0);
    if pad.walk != 0.0 {
        sprite.flip_x = pad.walk < 0.0;
    }
    energy.0 = (energy.0 + (0.1 - 0.3 * pad.walk.abs()) * dt).clamp(0.0, 1.0);
}

#[update]
fn hud(ui: &mut Ui, pad: &Pad, energy: &Energy, settings: &Settings, scenes: &mut Scenes) {
    ui.hud(Anchor::TOP_LEFT, |ui| {
        ui.label(Text::new(&settings.name).shadow(Color::BLACK));
        ui.width(180.0).color(Color::hex(0x6fdc8c)).tooltip("Walking tires you").bar(energy.0);
    });
    ui.hud(Anchor::TOP_RIGHT, |ui| {
        ui.row(|ui| {
            if ui.button("Bag").clicked() || pad.bag.pressed() {
                scenes.push_overlay(bag::scene);
            }
            if ui.button("Settings").clicked() || pad.menu.pressed() {
                scenes.push_overlay(settings::scene);
            }
        });
    });
}

#[update]
fn offer_talk(
    ui: &mut Ui,
    pad: &Pad,
    transform: &Transform,
    talk: &mut Talk,
    bindings: &Bindings<Pad>,
    input: &Input,
    settings: &Settings,
) {
    if talk.0.is_empty() && transform.position.distance(RABBIT) < 110.0 {
        let prompt = format!("Talk: {}", bindings.prompt("talk", input.last_device()));
        let bubble = Panel::over(RABBIT - vec2(0.0, 48.0)).slide(vec2(0.0, 10.0));
        if ui.hud(bubble, |ui| ui.button(prompt)).clicked() || pad.talk.pressed() {
            talk.0 = vec![
                Text::new(format!("Good evening, {}! You have come a long way.", settings.name)),
                Text::new("Take this ")
                    .span(Span::new("carrot ").color(Color::ORANGE))
                    .span(Span::icon("carrot.png"))
                    .span(
                        ". I have put it in your bag, where you can drag it to any place you like.",
                    ),
            ];
        }
    }
}

#[update]
fn speak(ui: &mut Ui, talk: &mut Talk, bag: &mut Bag) {
    let Some(line) = talk.0.first().cloned() else { return };
    let panel = Panel::at(Anchor::BOTTOM).slide(vec2(0.0, 40.0));
    if ui.panel(panel, |ui| ui.dialogue("Rabbit", line)).clicked() {
        talk.0.remove(0);
        if talk.0.is_empty() {
            bag.add(Item::Carrot);
        }
    }
}

pub fn scene(world: &mut World) {
    world.insert_resource(Energy(1.0));
    world.insert_resource(Talk::default());
    world.add_system(systems![read_controls::<Pad>, walk, hud, offer_talk, speak]);

    let standing = |image: &str| Sprite::new(image).anchor(vec2(0.5, 1.0));
    let strip = |image: &str, height: f32| standing(image).tiled().size(320.0, height);
    world.spawn((Transform::at(320.0, GROUND).scaled(2.0), strip("effects/hills.png", 80.0)));
    world.spawn((Transform::at(320.0, GROUND).scaled(2.0), strip("effects/pines.png", 48.0)));
    world.spawn((
        Transform::at(320.0, GROUND + 80.0).scaled(2.0),
        strip("effects/ground.png", 40.0),
    ));
    world.spawn((Transform::from(RABBIT), standing("bunny.png")));
    let fox = Transform::at(200.0, GROUND).scaled(2.0);
    world.spawn((fox, Sprite::atlas("hero.json"), Pad::default(), Devices::ANY));
}
