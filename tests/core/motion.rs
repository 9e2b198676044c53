//! The race of Alice and Bob, by two plain functions and by `MotionSystem`.

use runaway::motion::{Acceleration, MotionSystem, Position, Velocity};

use crate::support::*;

#[update]
fn accelerate(velocity: &mut Velocity, acceleration: &Acceleration, dt: f32) {
    velocity.0 += acceleration.0 * dt;
}

#[update]
fn advance(position: &mut Position, velocity: &Velocity, dt: f32) {
    position.0 += velocity.0 * dt;
}

fn race(system: impl System) -> (World, Entity, Entity) {
    let mut world = world_with(system);
    let alice = world.spawn((Position(Vec3::ZERO), Velocity(Vec3::ZERO), Acceleration(Vec3::Z)));
    let bob = world.spawn((Position(Vec3::X * 5.0), Velocity(Vec3::Z * 10.0)));
    (world, alice, bob)
}

fn position(world: &World, runner: Entity) -> Vec3 {
    world.get::<Position>(runner).unwrap().0
}

#[track_caller]
fn assert_near(actual: Vec3, expected: Vec3) {
    assert!(actual.abs_diff_eq(expected, 0.001), "{actual} is not {expected}");
}

#[test]
fn after_five_seconds_bob_is_at_50_and_alice_at_12_54() {
    let (mut world, alice, bob) = race(systems![accelerate, advance]);
    (0..300).for_each(|_| world.update(1.0 / 60.0));
    assert_near(position(&world, bob), vec3(5.0, 0.0, 50.0));
    // The sum of k × dt² for k from 1 to 300.
    assert_near(position(&world, alice), Vec3::Z * (300.0 * 301.0 / 2.0 / 3600.0));
    assert_near(world.get::<Velocity>(alice).unwrap().0, Vec3::Z * 5.0);
}

#[test]
fn alice_overtakes_at_20_seconds_and_200_metres() {
    let (mut world, alice, bob) = race(systems![accelerate, advance]);
    let frame = (1..2000).find(|_| {
        world.update(1.0 / 60.0);
        position(&world, alice).z > position(&world, bob).z
    });
    // They are level when n (n + 1) / 7200 = n / 6, so at n = 1199; rounding decides that frame.
    assert!(matches!(frame, Some(1199 | 1200)), "{frame:?}");
    assert!((position(&world, alice).z - 200.0).abs() < 0.2);
}

#[test]
fn motion_system_is_exact_at_any_frame_rate() {
    for rate in [1, 30, 60, 144] {
        let (mut world, alice, bob) = race(MotionSystem);
        (0..5 * rate).for_each(|_| world.update(1.0 / rate as f32));
        assert_near(position(&world, alice), Vec3::Z * 12.5);
        assert_near(position(&world, bob), vec3(5.0, 0.0, 50.0));
    }
}

#[test]
fn an_entity_with_only_a_position_or_a_velocity_is_untouched() {
    for list in [systems![accelerate, advance], systems![].with(MotionSystem)] {
        let (mut world, ..) = race(list);
        let (post, wind) = (world.spawn(Position(Vec3::ONE)), world.spawn(Velocity(Vec3::ONE)));
        world.update(1.0);
        assert_eq!(world.get(post), Some(&Position(Vec3::ONE)));
        assert_eq!(world.get(wind), Some(&Velocity(Vec3::ONE)));
    }
}
