//! Two bunnies gather carrots in one orchard. There are four cameras: one that follows each player,
//! one for a minimap and one for a HUD.

use runaway::cameras::{Follow, Shake, Shaking};
use runaway::prelude::*;

const ORCHARD: Rect = Rect::from_center(Vec2::ZERO, vec2(1600.0, 1200.0));
const MEADOW: Rect = Rect::from_center(Vec2::ZERO, vec2(1760.0, 1440.0));
const SPEED: f32 = 240.0;
const FEET: Vec2 = vec2(0.5, 1.0);
const PANEL: Color = Color::hex(0x1d2b33);

const GROUND: Layer = Layer(0);
const THINGS: Layer = Layer(1);
const MARKERS: Layer = Layer(2);
const HUD: Layer = Layer(3);

#[derive(Component)]
struct Player {
    /// Up, left, down and right.
    keys: [Key; 4],
    carrots: u32,
    camera: Entity,
}

#[derive(Component)]
struct Carrot;

/// Marks a text that shows this player's score.
#[derive(Component)]
struct ScoreOf(Entity);

#[update]
fn walk(transform: &mut Transform, sprite: &mut Sprite, player: &Player, input: &Input, dt: f32) {
    let [up, left, down, right] = player.keys;
    let direction = vec2(input.axis(left, right), input.axis(up, down)).normalize_or_zero();
    transform.position =
        (transform.position + direction * SPEED * dt).clamp(ORCHARD.min(), ORCHARD.max());
    if direction.x != 0.0 {
        sprite.flip_x = direction.x < 0.0;
    }
}

#[update(with(Carrot))]
fn get_eaten(
    carrot: &mut Transform,
    mut players: View<(&Transform, &mut Player), Without<Carrot>>,
    random: &mut Random,
    commands: &mut Commands,
) {
    for (transform, player) in players.iter_mut() {
        if transform.position.distance(carrot.position) < 24.0 {
            player.carrots += 1;
            commands.shake(player.camera, Shake::new(6.0, 0.3));
            *carrot = random_place(random);
        }
    }
}

#[update]
fn show_score(text: &mut Text, score_of: &ScoreOf, players: View<&Player>) {
    let carrots = players.get(score_of.0).map_or(0, |player| player.carrots);
    text.string = format!("Carrots: {carrots}");
}

/// The wheel zooms the player's camera under the pointer. The minimap, which has `only_layers`,
/// keeps its zoom.
#[update]
fn zoom(entity: Entity, camera: &mut Camera, cameras: &Cameras, input: &Input) {
    if cameras.under_pointer() == Some(entity) && camera.only_layers.is_none() {
        camera.zoom = (camera.zoom * 1.1_f32.powf(input.wheel().y)).clamp(0.4, 3.0);
    }
}

#[update]
fn pause(input: &Input, scenes: &mut Scenes) {
    if input.pressed(Key::Escape) {
        scenes.push_overlay(paused);
    }
}

#[update]
fn resume(input: &Input, scenes: &mut Scenes) {
    if input.pressed(Key::Escape) {
        scenes.pop();
    } else if input.pressed(Key::Q) {
        scenes.quit();
    }
}

fn paused(world: &mut World) {
    world.add_system(systems![resume]);
    world.spawn(Camera::default().background(PANEL.with_alpha(0.8)));
    world.spawn((Transform::at(0.0, -130.0), Text::new("Paused").size(56.0)));
    world.spawn((Transform::at(0.0, -75.0), Text::new("Esc goes on, Q quits")));
}

fn random_place(random: &mut Random) -> Transform {
    Transform::from(ORCHARD.min() + ORCHARD.size() * vec2(random.f32(), random.f32()))
}

/// `side` is the left edge of the player's half of the screen, as a fraction.
fn add_player(world: &mut World, side: f32, color: Color, keys: [Key; 4]) {
    let camera = Camera::default().viewport(side, 0.0, 0.5, 1.0).background(Color::hex(0x4a90b8));
    let camera = world.spawn(camera.ignore_layers([MARKERS]).bounds(MEADOW));
    let player = world.spawn((
        Transform::at(side * 200.0 - 50.0, 0.0),
        Sprite::new("bunny.png").anchor(FEET).tint(color),
        Player { keys, carrots: 0, camera },
        THINGS,
    ));
    let follow = Follow::new(player).smoothing(0.15).dead_zone(40.0, 40.0).look_ahead(0.5, 0.5);
    _ = world.insert(camera, follow);
    world.spawn_child(player, (Shape::circle(60.0, color), MARKERS));

    let score = Text::default().color(color);
    world.spawn((Transform::at(side * 960.0 + 240.0, 20.0), score, ScoreOf(player), HUD));
}

fn orchard(world: &mut World) {
    world.add_system(systems![walk, get_eaten, show_score, zoom, pause]);
    world.insert_resource(YSorted::layers([THINGS]));

    let mut random = Random::new(7);
    world.spawn((Shape::rect(MEADOW.w, MEADOW.h, Color::hex(0x8cc269)), GROUND));
    for _ in 0..50 {
        let tree = random_place(&mut random);
        let shadow = Shape::circle(34.0, Color::BLACK.with_alpha(0.15));
        world.spawn((tree.scaled(vec2(1.0, 0.4)), shadow, GROUND));
        world.spawn((tree, Sprite::new("tree.png").anchor(FEET), THINGS));
        world.spawn((
            random_place(&mut random),
            Sprite::new("carrot.png").anchor(FEET),
            Carrot,
            THINGS,
        ));
    }
    world.insert_resource(random);

    let map = Camera::default().viewport(0.4, 0.68, 0.2, 0.27).zoom(0.1).background(PANEL);
    world.spawn(map.only_layers([GROUND, THINGS, MARKERS]).order(1));

    world.spawn(Camera::hud([HUD]));
    world.spawn((Transform::at(480.0, 20.0), Shape::rect(960.0, 40.0, PANEL), HUD));
    world.spawn((Shape::line(vec2(480.0, 0.0), vec2(480.0, 368.0), 4.0, PANEL), HUD));
    let help = Text::new("WASD and the arrows walk, the wheel zooms, Esc pauses").size(16.0);
    world.spawn((Transform::at(480.0, 526.0), Shape::rect(960.0, 28.0, PANEL), help, HUD));

    add_player(world, 0.0, Color::hex(0xffb8d0), [Key::W, Key::A, Key::S, Key::D]);
    add_player(world, 0.5, Color::hex(0xa8dcff), [Key::Up, Key::Left, Key::Down, Key::Right]);
}

fn queue_images(assets: &mut Assets) {
    for path in ["bunny.png", "carrot.png", "tree.png"] {
        assets.queue::<Image>(path);
    }
}

fn main() -> runaway::Result {
    Game::new("Cameras", 960, 540).run(loading_scene(queue_images, orchard))
}
