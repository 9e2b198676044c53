//! The HUD: a card for each effect, and a line of dialogue. Each is on a nine-slice panel.

use std::f32::consts::TAU;

use runaway::effects::{Blend, Cap, Flash, Join, Material, Opacity, Visible};
use runaway::prelude::*;
use runaway::text::{Icon, Span};

use crate::{GOLD, HUD, pixels};

const CORAL: Color = Color::hex(0xff6b6b);
const MINT: Color = Color::hex(0x6fe0b0);
const AZURE: Color = Color::hex(0x6bb8ff);

/// Gives a card its children.
type Fill = fn(&mut World, Entity);

pub fn spawn(world: &mut World) {
    world.add_system(systems![blink, repeat_speech]);
    world.spawn(Camera::hud([HUD.0]));
    let cards: [(&str, Fill); 6] = [
        ("Blend", blends),
        ("Flash", flashes),
        ("Material", dissolve),
        ("Opacity, Visible", families),
        ("Shapes", shapes),
        ("No shimmer", small_picture),
    ];
    for (column, (title, fill)) in cards.into_iter().enumerate() {
        let card = panel(world, vec2(85.0 + 158.0 * column as f32, 80.0), vec2(152.0, 144.0));
        world.spawn_child(card, (Transform::at(0.0, 52.0), Text::new(title).size(15.0)));
        fill(world, card);
    }
    speech(world);
}

fn panel(world: &mut World, center: Vec2, size: Vec2) -> Entity {
    let panel = world.spawn((Transform::from(center), HUD));
    let frame = pixels("effects/panel.png").nine_slice(4).size(size.x / 2.0, size.y / 2.0);
    world.spawn_child(panel, (Transform::default().scaled(2.0), frame));
    panel
}

fn to_and_fro(tween: Tween) -> Tween {
    tween.ease(Ease::SineInOut).yoyo().forever()
}

fn blends(world: &mut World, card: Entity) {
    let stripe = Shape::rounded_rect(36.0, 100.0, 6.0, Color::hex(0x30a0d0));
    world.spawn_child(card, (Transform::at(36.0, -10.0), stripe));
    for (y, blend) in [(-42.0, Blend::Add), (-10.0, Blend::Multiply), (22.0, Blend::Screen)] {
        let name = Text::new(format!("{blend:?}")).size(13.0).align(Align::Left).color(AZURE);
        world.spawn_child(card, (Transform::at(-62.0, y), name));
        let disc = Shape::circle(13.0, Color::hex(0xe07060));
        let slide = to_and_fro(Tween::move_by(vec2(20.0, 0.0), 1.5));
        world.spawn_child(card, (Transform::at(14.0, y), disc, blend, slide));
    }
}

fn flashes(world: &mut World, card: Entity) {
    for (x, color, seconds) in [(-32.0, Color::WHITE, 0.9), (32.0, AZURE, 1.3)] {
        let fox = Sprite::atlas("hero.json").sampling(Sampling::Pixelated);
        let fade = Tween::flash_to(0.0, seconds).starting_at(1.0).ease(Ease::QuadIn).forever();
        let place = Transform::at(x, 24.0).scaled(3.0);
        world.spawn_child(card, (place, fox, Flash::new(color), fade));
    }
}

fn dissolve(world: &mut World, card: Entity) {
    let material = Material::new("effects/dissolve.frag").texture("noise", "effects/noise.png");
    let burn = |material: &mut Material, t: f32| material.set_uniform("amount", 0.1 + 0.65 * t);
    let tree = (Transform::at(0.0, -10.0).scaled(0.95), Sprite::new("tree.png"));
    world.spawn_child(card, (tree, material, to_and_fro(Tween::custom(burn, 3.5))));
}

#[derive(Component)]
struct Blinking;

#[update(with(Blinking))]
fn blink(visible: &mut Visible, time: &Time) {
    visible.0 = time.elapsed() % 1.0 < 0.7;
}

/// Each carrot fades or blinks with the bunny that holds it.
fn families(world: &mut World, card: Entity) {
    let bunny = |x| (Transform::at(x, -10.0).scaled(1.5), Sprite::new("bunny.png"));
    let fade = to_and_fro(Tween::opacity_to(0.1, 1.2));
    let fading = world.spawn_child(card, (bunny(-36.0), Opacity(1.0), fade));
    let blinking = world.spawn_child(card, (bunny(28.0), Visible(true), Blinking));
    for parent in [fading, blinking] {
        let place = Transform::at(14.0, 8.0).rotated(0.5).scaled(0.7);
        world.spawn_child(parent, (place, Sprite::new("carrot.png")));
    }
}

fn shapes(world: &mut World, card: Entity) {
    let corner = |i: usize| Vec2::from_angle(i as f32 * TAU / 10.0) * [27.0, 12.0][i % 2];
    let star = Shape::polygon((0..10).map(corner), GOLD);
    let spin = Tween::rotate_by(TAU, 12.0).forever();
    world.spawn_child(card, (Transform::at(-32.0, -30.0), star, spin));

    let rounded = Shape::rounded_rect(46.0, 36.0, 11.0, CORAL).outline(4.0);
    let rock = to_and_fro(Tween::rotate_to(0.3, 2.0).starting_at(-0.3));
    world.spawn_child(card, (Transform::at(32.0, -30.0), rounded, rock));

    let points = (0..7).map(|i| vec2(i as f32 * 18.0 - 54.0, [28.0, 10.0][i % 2]));
    world.spawn_child(card, Shape::polyline(points, 6.0, MINT).join(Join::Round).cap(Cap::Round));
}

/// The same fine rings at a quarter of their size: averaged on the left, and not on the right.
fn small_picture(world: &mut World, card: Entity) {
    let rings = Image::from_fn(240, 240, |x, y| {
        let distance = uvec2(x, y).as_vec2().distance(Vec2::splat(119.5)) as u32;
        let band = [CORAL, Color::WHITE, AZURE].get(distance as usize / 40);
        band.map_or(Color::TRANSPARENT, |&band| [band, band, Color::BLACK][distance as usize % 3])
    });
    let rings = world.resource_mut::<Assets>().insert("rings", rings);
    for (x, sampling) in [(-33.0, Sampling::Smooth), (33.0, Sampling::Pixelated)] {
        let picture = (Transform::at(x, -22.0).scaled(0.25), Sprite::new(rings).sampling(sampling));
        world.spawn_child(card, (picture, to_and_fro(Tween::move_by(vec2(0.0, 4.0), 2.0))));
        let name = Text::new(format!("{sampling:?}")).size(12.0).color(AZURE);
        world.spawn_child(card, (Transform::at(x, 26.0), name));
    }
}

#[derive(Component)]
struct Speech(Timer);

#[update]
fn repeat_speech(speech: &mut Speech, text: &mut Text, dt: f32) {
    if speech.0.tick(dt) {
        *text = words();
    }
}

fn words() -> Text {
    Text::new("The ")
        .span(Span::new("fox").color(Color::ORANGE).size(26.0))
        .span(" has lost ")
        .span(Span::new("25 ").color(GOLD))
        .span(Icon::cell("coin.png", Grid::new(16, 16), 0))
        .span(" and a ")
        .span(Span::icon("carrot.png"))
        .span(" somewhere near the ")
        .span(Span::new("old wall").color(MINT))
        .span(".")
        .size(20.0)
        .outline(Color::hex(0x4a3a8a), 2.0)
        .typewriter(24.0)
}

fn speech(world: &mut World) {
    let panel = panel(world, vec2(480.0, 502.0), vec2(680.0, 56.0));
    world.spawn_child(panel, (words(), Speech(Timer::repeating(8.0))));
}
