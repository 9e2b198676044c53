//! The race in a window, with the camera on the leader. Bob runs at a steady 10 m/s. Alice starts
//! at rest and gains 1 m/s every second.

use runaway::motion::{Acceleration, MotionSystem, Position, Velocity};
use runaway::prelude::*;

const METRES: u32 = 220;
const PIXELS_PER_METRE: f32 = 12.0;
const FINISH: f32 = METRES as f32 * PIXELS_PER_METRE;
const FEET: Vec2 = vec2(0.5, 1.0);
const INK: Color = Color::hex(0x1d2b33);
const HUD: Layer = Layer(1);

#[derive(Component)]
struct Runner(&'static str);

#[derive(Component)]
struct Scoreboard;

/// The race is run in metres, with x across the track and z along it, and drawn in pixels.
#[update]
fn hop(transform: &mut Transform, position: &Position) {
    let height = (position.0.z * 0.6).sin().abs() * 12.0;
    transform.position = position.0.zx() * PIXELS_PER_METRE - vec2(0.0, height);
}

#[update]
fn finish(runner: &Runner, position: &Position, time: &Time, scenes: &mut Scenes) {
    if position.0.z >= METRES as f32 {
        let message = format!("{} wins in {:.1} s\nSpace starts again", runner.0, time.elapsed());
        scenes.push_overlay(|world| {
            world.add_system(systems![restart]);
            world.spawn((Transform::at(200.0, 56.0), Text::new(message).size(32.0).color(INK)));
        });
    }
}

#[update]
fn restart(input: &Input, scenes: &mut Scenes) {
    if input.pressed(Key::Space) {
        scenes.replace_all(race);
    }
}

#[update(with(Scoreboard))]
fn report(text: &mut Text, runners: View<(&Runner, &Position, &Velocity)>) {
    let lines = runners.iter().map(|(runner, position, velocity)| {
        format!("{}: {:.0} m at {:.1} m/s\n", runner.0, position.0.z, velocity.0.z)
    });
    text.string = lines.collect();
}

#[late_update(with(Camera))]
fn follow_leader(camera: &mut Transform, runners: View<&Position>) {
    let lead = runners.iter().map(|position| position.0.z).fold(0.0, f32::max);
    // The leader is right of the centre, which leaves room for whoever is behind.
    camera.position.x = lead * PIXELS_PER_METRE - 240.0;
}

fn build_track(world: &mut World) {
    let band = |y, height, color| (Transform::at(0.0, y), Shape::rect(FINISH * 3.0, height, color));
    world.spawn(band(100.0, 400.0, Color::hex(0x8cc269)));
    world.spawn(band(15.0, 120.0, Color::hex(0xc8694f)));
    world.spawn_batch([-45.0, 15.0, 75.0].map(|y| band(y, 3.0, Color::WHITE)));
    world.spawn_batch(
        [0.0, FINISH].map(|x| (Transform::at(x, 15.0), Shape::rect(8.0, 120.0, Color::WHITE))),
    );
    for metres in (0..=METRES).step_by(10) {
        let transform = Transform::at(metres as f32 * PIXELS_PER_METRE, 100.0);
        world.spawn((transform, Text::new(format!("{metres} m")).color(INK)));
    }
    let mut random = Random::new(3);
    for tree in -6..26 {
        let x = tree as f32 * 130.0 + random.range(0.0..60.0);
        let y = random.range(-95.0..-60.0);
        let transform = Transform::at(x, y).scaled(random.range(0.8..1.1));
        world.spawn((transform, Sprite::new("tree.png").anchor(FEET)));
    }
}

fn race(world: &mut World) {
    world.add_system(MotionSystem);
    world.add_system(systems![hop, finish, report, follow_leader]);
    build_track(world);

    let runner = |name, lane: f32, color| {
        let sprite = Sprite::new("bunny.png").anchor(FEET).tint(Color::hex(color));
        (Runner(name), Position(Vec3::X * lane), Transform::default(), sprite)
    };
    world.spawn((runner("Alice", 0.0, 0xffb8d0), Velocity(Vec3::ZERO), Acceleration(Vec3::Z)));
    world.spawn((runner("Bob", 5.0, 0xa8dcff), Velocity(Vec3::Z * 10.0)));

    world.spawn((Transform::at(0.0, -100.0), Camera::default()));
    world.spawn(Camera::hud([HUD]));
    let scoreboard = Text::default().size(24.0).color(INK).align(Align::TopLeft);
    world.spawn((Transform::at(640.0, 24.0), scoreboard, Scoreboard, HUD));
}

fn main() -> runaway::Result {
    Game::new("Race", 960, 480).background(Color::hex(0xbfe6f5)).run(race)
}
