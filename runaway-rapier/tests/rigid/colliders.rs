//! Each form and option of a collider means the same to a rigid body as to the rest of Runaway.

use std::f32::consts::{FRAC_PI_2, PI};

use crate::yard::*;

/// It is 96 wide and 64 high, with a hollow of 64 by 48 that opens upwards.
fn cup() -> Vec<Vec2> {
    let right = [vec2(32.0, 16.0), vec2(32.0, -32.0), vec2(48.0, -32.0), vec2(48.0, 32.0)];
    right.into_iter().chain(right.into_iter().rev().map(|it| vec2(-it.x, it.y))).collect()
}

#[test]
fn every_form_rests_on_the_floor_and_weighs_its_area() {
    let line = 60.0 + PI / 4.0;
    let forms = [
        (Collider::rect(40.0, 20.0), 10.0, 800.0),
        (Collider::rect(40.0, 20.0).offset(vec2(9.0, 7.0)), 17.0, 800.0),
        (Collider::circle(10.0), 10.0, 100.0 * PI),
        (Collider::capsule(50.0, 20.0), 10.0, 600.0 + 100.0 * PI),
        (Collider::polygon([vec2(0.0, -9.0), vec2(20.0, 11.0), vec2(-20.0, 11.0)]), 11.0, 400.0),
        (Collider::polygon(cup()), 32.0, 96.0 * 64.0 - 64.0 * 48.0),
        (Collider::polygon(cup().into_iter().rev()), 32.0, 96.0 * 64.0 - 64.0 * 48.0),
        (Collider::segment(vec2(-30.0, 0.0), vec2(30.0, 0.0)), 0.5, line),
        (Collider::polyline([vec2(-60.0, 0.0), Vec2::ZERO, vec2(60.0, 0.0)]), 0.5, 2.0 * line),
    ];
    for (collider, bottom, area) in forms {
        let mut world = sky();
        world.spawn(floor());
        let body = world.spawn((Transform::at(0.0, 50.0), collider.solid(), dynamic()));
        world.run(1.5);
        assert_near(world.at(body), 0.0, 100.0 - bottom);
        assert_within(world.body(body).total_mass() * 1024.0, area, 0.5);
    }
}

#[test]
fn every_still_form_holds_a_block() {
    let forms = [
        (Collider::segment(vec2(-30.0, 5.0), vec2(30.0, 5.0)), 5.0),
        (Collider::rect(60.0, 0.0), 0.0),
        (Collider::polyline(cup().into_iter().cycle().skip(6).take(4)), 16.0),
        (Collider::polygon(cup()), 16.0),
        (Collider::capsule(90.0, 20.0).offset(vec2(0.0, 3.0)), -7.0),
    ];
    for (collider, top) in forms {
        let mut world = sky();
        world.spawn(collider.solid());
        let body = world.spawn(block(0.0, -80.0, dynamic()));
        world.run(1.5);
        assert_near(world.at(body), 0.0, top - 16.0);
    }
}

#[test]
fn a_still_solid_turns_and_scales_only_if_it_is_transformed() {
    let plank = Collider::rect(100.0, 40.0).solid();
    for (collider, top) in [(plank, -20.0), (plank.transformed(), -100.0)] {
        let mut world = sky();
        world.spawn((Transform::IDENTITY.rotated(FRAC_PI_2).scaled(2.0), collider));
        let body = world.spawn(block(0.0, -150.0, dynamic()));
        world.run(1.5);
        assert_near(world.at(body), 0.0, top - 16.0);
    }
}

#[test]
fn rays_find_a_body_as_it_is_turned() {
    let mut world = space();
    let plank = Collider::rect(100.0, 10.0).solid();
    world.spawn((Transform::IDENTITY.rotated(FRAC_PI_2), plank, dynamic()));
    world.run(STEP);
    let hit = world.resource::<Collisions>().raycast(vec2(0.0, -200.0), Vec2::ZERO, u32::MAX);
    assert_near(hit.unwrap().point, 0.0, -50.0);
}

#[test]
fn the_colliders_of_descendants_are_parts_of_a_body() {
    let mut world = sky();
    world.spawn(floor());
    let table = world.spawn((Transform::IDENTITY, dynamic()));
    let frame = world.spawn_child(table, Transform::at(0.0, 10.0));
    let leg = |x| (Transform::at(x, 20.0), Collider::rect(32.0, 32.0).solid());
    let legs = [-40.0, 40.0].map(|x| world.spawn_child(frame, leg(x)));
    world.run(1.5);
    assert_near(world.at(table), 0.0, 100.0 - 46.0);
    assert_within(world.body(table).total_mass(), 2.0, 1e-4);

    world.despawn(legs[0]);
    world.place(frame).position.y = 0.0;
    world.run(1.0);
    assert_near(world.at(table), 0.0, 100.0 - 36.0);
    assert_within(world.body(table).total_mass(), 1.0, 1e-4);
}

#[test]
fn a_solid_stops_the_bodies_that_its_groups_stop() {
    let mut world = sky();
    let (place, solid) = floor();
    world.spawn((place, solid.groups(0b10).mask(0)));
    let plain = Collider::circle(10.0).solid();
    let colliders = [plain, plain.mask(1).stopped_by(0b10), plain.mask(1), plain.stopped_by(1)];
    let balls: Vec<_> = (0..4)
        .map(|it| world.spawn((Transform::at(it as f32 * 50.0, 0.0), colliders[it], dynamic())))
        .collect();
    world.run(1.0);
    let are_stopped: Vec<_> = balls.iter().map(|&ball| world.at(ball).y < 100.0).collect();
    assert_eq!(are_stopped, [true, true, false, false]);
}

#[test]
fn a_one_way_platform_lets_a_body_up_at_any_speed_and_then_holds_it() {
    for speed in [450.0, 1500.0] {
        let mut world = sky();
        world.spawn(Collider::rect(200.0, 8.0).one_way());
        let jumper = world.spawn(block(0.0, 60.0, dynamic().velocity(vec2(0.0, -speed))));
        world.run(0.5);
        assert_within(world.at(jumper).y, 60.0 - speed * 0.5 + GRAVITY / 8.0, 1.0);
        world.run(4.0);
        assert_near(world.at(jumper), 0.0, -20.0);
    }
}

#[test]
fn a_jump_that_ends_inside_a_one_way_platform_falls_back() {
    let mut world = sky();
    world.spawn(Collider::rect(200.0, 8.0).one_way());
    let speed = (2.0 * GRAVITY * 70.0).sqrt();
    let jumper = world.spawn(block(0.0, 60.0, dynamic().velocity(vec2(0.0, -speed))));
    world.run(1.5);
    assert!(world.at(jumper).y > 100.0);
}

#[test]
fn a_solid_that_moves_carries_a_body() {
    for velocity in [vec2(40.0, 0.0), vec2(0.0, -1.0), vec2(0.0, 30.0)] {
        let mut world = sky();
        let lift = world.spawn(floor());
        let cargo = world.spawn(block(0.0, 84.0, dynamic()));
        world.run(1.0);
        for _ in 0..256 {
            world.place(lift).position += velocity * STEP;
            world.run(STEP);
        }
        // It slips a little at the start.
        assert_within(world.at(cargo).x, velocity.x * 4.0, 4.0);
        assert_within(world.at(cargo).y, 84.0 + velocity.y * 4.0, 0.5);
    }
}

#[test]
fn a_block_slides_over_the_seams_between_tiles() {
    for start in 0..8 {
        let mut world = sky();
        for column in -2..40 {
            let tile = Collider::rect(16.0, 16.0).solid();
            world.spawn((Transform::at(column as f32 * 16.0, 108.0), tile));
        }
        let speed = 37.0 + 31.0 * start as f32;
        let puck = dynamic().friction(0.0).velocity(vec2(speed, 0.0));
        let puck = world.spawn(block(0.0, 84.0, puck));
        world.run(2.0);
        assert_near(world.at(puck), 2.0 * speed, 84.0);
    }
}

#[test]
fn solids_are_found_however_they_come_and_go() {
    let mut world = space();
    let mut random = Random::new(3);
    let root = world.spawn(Transform::at(0.0, 1000.0));
    let walls: Vec<_> =
        (0..4).map(|lane| world.spawn(Transform::at(lane as f32 * 99.0, 0.0))).collect();
    for _ in 0..120 {
        let wall = *random.pick(&walls).unwrap();
        match random.range(0..6) {
            0 | 1 => world.insert(wall, Collider::rect(32.0, 32.0).solid()).unwrap(),
            2 => _ = world.remove::<Collider>(wall),
            3 => world.set_active(wall, !world.is_active(wall)),
            4 if world.parent(wall).is_some() => _ = world.remove_parent(wall),
            4 => world.set_parent(wall, root).unwrap(),
            _ => world.place(root).position.y *= -1.0,
        }
        world.run(STEP);
        for &wall in &walls {
            let place = world.at(wall) + world.parent(wall).map_or(Vec2::ZERO, |it| world.at(it));
            let probe =
                world.spawn(block(place.x, place.y - 32.0, dynamic().velocity(Vec2::Y * 99.0)));
            world.run(STEP);
            let is_there = world.is_active(wall) && world.has::<Collider>(wall);
            assert_eq!(world.body(probe).velocity.y < 50.0, is_there);
            world.despawn(probe);
        }
    }
}
