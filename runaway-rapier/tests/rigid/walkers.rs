//! How a `Body` and rigid bodies meet.

use runaway::physics::{Body, move_bodies};

use crate::yard::*;

fn level() -> World {
    let mut world = world_with(systems![move_bodies, move_rigid_bodies]);
    world.spawn(floor());
    world
}

fn walker(x: f32, y: f32) -> (Transform, Collider, Body) {
    (Transform::at(x, y), Collider::rect(20.0, 40.0).solid(), Body::default().gravity(GRAVITY))
}

#[test]
fn a_walker_stands_on_a_rigid_body_and_rides_it() {
    let mut world = level();
    let sledge = world.spawn(block(0.0, 84.0, dynamic().friction(0.0)));
    let rider = world.spawn(walker(0.0, 0.0));
    world.run(1.0);
    assert_near(world.at(rider), 0.0, 48.0);
    world.body(sledge).velocity.x = 64.0;
    world.run(1.0);
    assert_near(world.at(sledge), 64.0, 84.0);
    assert_within(world.at(rider).x, 64.0, 1.5);
}

#[test]
fn a_rigid_body_lands_on_a_solid_walker() {
    for height in [0.0, -37.0, -200.0] {
        let mut world = level();
        let porter = world.spawn(walker(0.0, 80.0));
        let load = world.spawn(block(0.0, height, dynamic()));
        for _ in 0..128 {
            world.run(STEP);
            assert!(!world.get::<Body>(porter).unwrap().is_crushed());
        }
        assert_near(world.at(porter), 0.0, 80.0);
        assert_near(world.at(load), 0.0, 44.0 - 1.0);

        world.place(porter).position.x = 300.0;
        world.run(1.0);
        assert_near(world.at(load), 0.0, 84.0);
    }
}

#[test]
fn a_rigid_body_stops_a_walker() {
    let mut world = level();
    let obstacle = world.spawn(block(60.0, 84.0, dynamic().mass(100.0)));
    let hero = world.spawn(walker(0.0, 80.0));
    for _ in 0..64 {
        world.get_mut::<Body>(hero).unwrap().velocity.x = 100.0;
        world.run(STEP);
    }
    assert_near(world.at(obstacle), 60.0, 84.0);
    assert_near(world.at(hero), 34.0, 80.0);
}

#[test]
fn a_rigid_body_that_slides_into_a_cornered_walker_does_not_crush_it() {
    let mut world = level();
    world.spawn((Transform::at(20.0, 0.0), Collider::rect(20.0, 200.0).solid()));
    let hero = world.spawn(walker(0.0, 80.0));
    let ram = dynamic().friction(0.0).bounce(0.5).velocity(vec2(600.0, 0.0));
    let ram = world.spawn(block(-200.0, 84.0, ram));
    for _ in 0..64 {
        world.run(STEP);
        assert!(!world.get::<Body>(hero).unwrap().is_crushed());
    }
    assert_near(world.at(hero), 0.0, 80.0);
    assert!(world.at(ram).x < -150.0, "it bounces off");
}

#[test]
fn a_rigid_body_lifts_a_walker_that_stands_on_it() {
    let mut world = level();
    let raft = world.spawn(block(0.0, 84.0, dynamic().gravity_scale(0.0)));
    let rider = world.spawn(walker(0.0, 48.0));
    world.run(0.5);
    world.body(raft).velocity.y = -50.0;
    world.run(1.0);
    assert_near(world.at(raft), 0.0, 34.0);
    assert_within(world.at(rider).y, -2.0, 1.0);
}
