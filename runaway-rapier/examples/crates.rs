//! A pyramid of crates, a wrecking ball and a seesaw. Click to throw a ball, and press R to start again.

use runaway::prelude::*;
use runaway_rapier::{Joint, RigidBody, move_rigid_bodies};

const GROUND: f32 = 500.0;
const CRATE: f32 = 36.0;
const HAND: Vec2 = vec2(40.0, 380.0);
const STONE: Color = Color::hex(0x56626b);

#[update]
fn throw(input: &Input, commands: &mut Commands) {
    if input.pressed(MouseButton::Left) {
        let velocity = (input.pointer() - HAND).normalize_or_zero() * 1100.0;
        let body = RigidBody::dynamic().velocity(velocity).density(8.0).bounce(0.3).bullet();
        commands.spawn(ball(HAND, 14.0, body));
    }
}

#[update(with(RigidBody))]
fn remove_fallen(entity: Entity, transform: &Transform, commands: &mut Commands) {
    if transform.position.y > 1000.0 {
        commands.despawn(entity);
    }
}

#[update]
fn restart(input: &Input, scenes: &mut Scenes) {
    if input.pressed(Key::R) {
        scenes.replace(yard);
    }
}

#[draw]
fn draw_ropes(joints: View<&Joint>, placements: &Placements, canvas: &mut Canvas) {
    for joint in joints.iter() {
        let ends = [joint.first, joint.second].map(|end| placements.position(end));
        if let [Some(from), Some(to)] = ends {
            canvas.draw(Vec2::ZERO, Shape::line(from, to, 3.0, STONE).antialias(true));
        }
    }
}

fn ball(position: Vec2, radius: f32, body: RigidBody) -> impl Bundle {
    let look = Shape::circle(radius, Color::hex(0xd9594c)).antialias(true);
    (Transform::from(position), look, Collider::circle(radius).solid(), body, Smooth::default())
}

fn plank(x: f32, y: f32, w: f32, h: f32, color: Color) -> impl Bundle {
    let look = Shape::rounded_rect(w, h, 3.0, color).antialias(true);
    let collider = Collider::rect(w, h).solid();
    (Transform::at(x, y), look, collider, RigidBody::dynamic(), Smooth::default())
}

fn yard(world: &mut World) {
    world.add_system(systems![throw, move_rigid_bodies, remove_fallen].fixed_step(1.0 / 60.0));
    world.add_system(systems![restart, draw_ropes]);
    world.spawn((Transform::at(760.0, 30.0), Text::new("Click to throw. R starts again.")));

    let ground = (Shape::rect(960.0, 40.0, STONE), Collider::rect(960.0, 40.0).solid());
    world.spawn((Transform::at(480.0, GROUND + 20.0), ground));

    let woods = [0xc8934f, 0xb07a3e, 0xdcae6b].map(Color::hex);
    for row in 0..8 {
        for column in 0..8 - row {
            let x = 420.0 + (column as f32 + row as f32 / 2.0) * (CRATE + 2.0);
            let y = GROUND - (row as f32 + 0.5) * CRATE;
            world.spawn(plank(x, y, CRATE, CRATE, woods[(column + 2 * row) % 3]));
        }
    }

    let hook = world.spawn((Transform::at(440.0, 40.0), Shape::circle(6.0, STONE)));
    let wrecker = world.spawn(ball(vec2(110.0, 90.0), 32.0, RigidBody::dynamic().mass(30.0)));
    world.spawn(Joint::rope(hook, wrecker, 335.0));

    let post = world.spawn(Transform::at(850.0, GROUND));
    let seesaw = world.spawn(plank(850.0, GROUND - 40.0, 180.0, 10.0, Color::hex(0x6fa86b)));
    world.spawn(Joint::hinge(post, seesaw));
}

fn main() -> runaway::Result {
    Game::new("Crates", 960, 540).run(yard)
}
