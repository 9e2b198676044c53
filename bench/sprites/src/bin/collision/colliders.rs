//! Worlds of colliders, written with only what the last release has.

use runaway::prelude::*;

type Workload = (&'static str, fn() -> World);

pub const WORKLOADS: &[Workload] = &[
    ("100,000 still solids, and 200 boxes that `slide` on them", || level(100_000, 200)),
    ("15,000 still solids", || level(15_000, 0)),
    ("2,000 moving boxes and circles", || crowd(2_000)),
    ("20,000 of them, as dense", || crowd(20_000)),
    ("10,000 moving points on whole coordinates", || points(10_000)),
    ("100,000 of them", || points(100_000)),
    ("A moving chain of 2,000 children", || chain(2_000)),
];

const AREA_OF_EACH: f32 = 40.0 * 40.0;

#[derive(Component)]
struct Velocity(Vec2);

#[derive(Resource)]
struct Field {
    side: f32,
    touches: usize,
}

#[update]
fn bounce(transform: &mut Transform, velocity: &mut Velocity, field: &Field, dt: f32) {
    let next = transform.position + velocity.0 * dt;
    let is_out = next.cmplt(Vec2::ZERO) | next.cmpgt(Vec2::splat(field.side));
    velocity.0 = Vec2::select(is_out, -velocity.0, velocity.0);
    transform.position += velocity.0 * dt;
}

#[on_event]
fn count(_: &ContactStarted, _: Entity, field: &mut Field) {
    field.touches += 1;
}

#[update]
fn walk(
    entity: Entity,
    transform: &mut Transform,
    velocity: &mut Velocity,
    collider: &Collider,
    collisions: &Collisions,
    dt: f32,
) {
    velocity.0 = vec2(100.0, velocity.0.y + 900.0 * dt);
    collisions.slide(entity, collider, &mut transform.position, &mut velocity.0, dt);
}

#[update]
fn shift(transform: &mut Transform, velocity: &Velocity) {
    transform.position += velocity.0;
}

fn level(solids: usize, walkers: usize) -> World {
    let mut world = World::new();
    world.add_system(systems![collide, walk]);
    for number in 0..solids {
        let place = Transform::at((number % 1000) as f32 * 16.0, (number / 1000) as f32 * 64.0);
        world.spawn((place, Collider::rect(16.0, 16.0).solid()));
    }
    for number in 0..walkers {
        let place = Transform::at(number as f32 * 70.0, (number % 100) as f32 * 64.0 - 20.0);
        world.spawn((place, Collider::rect(12.0, 20.0), Velocity(Vec2::ZERO)));
    }
    world
}

fn crowd(colliders: usize) -> World {
    let mut random = Random::new(1);
    let mut between = |least: f32, most: f32| random.range(least..most);
    let side = (colliders as f32 * AREA_OF_EACH).sqrt();
    let mut world = World::new();
    world.insert_resource(Field { side, touches: 0 });
    world.add_system(systems![collide, bounce, count]);
    for number in 0..colliders {
        let collider = match number % 2 {
            0 => Collider::rect(between(6.0, 24.0), between(6.0, 24.0)),
            _ => Collider::circle(between(3.0, 12.0)),
        };
        let velocity = Velocity(vec2(between(-100.0, 100.0), between(-100.0, 100.0)));
        world.spawn((Transform::at(between(0.0, side), between(0.0, side)), collider, velocity));
    }
    world
}

fn points(count: usize) -> World {
    let mut world = World::new();
    world.add_system(systems![collide, shift]);
    for number in 0..count {
        let place = Transform::at((number % 300) as f32, (number / 300) as f32);
        world.spawn((place, Collider::rect(0.0, 0.0), Velocity(Vec2::X)));
    }
    world
}

fn chain(links: usize) -> World {
    let mut world = World::new();
    world.add_system(systems![collide, shift]);
    let mut last = world.spawn((Transform::default(), Velocity(Vec2::X)));
    for _ in 0..links {
        last = world.spawn_child(last, (Transform::at(2.0, 0.0), Collider::rect(1.0, 1.0)));
    }
    world
}
