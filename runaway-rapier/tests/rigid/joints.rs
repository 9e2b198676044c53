//! Each joint allows its own motion, and no other.

use std::f32::consts::FRAC_PI_2;

use crate::yard::*;

/// A hook at the origin, and a block at this place.
fn hook_and_block(world: &mut World, x: f32, y: f32, body: RigidBody) -> (Entity, Entity) {
    (world.spawn(Transform::IDENTITY), world.spawn(block(x, y, body)))
}

#[test]
fn a_fixed_joint_keeps_two_bodies_as_they_were() {
    let mut world = sky();
    let (hook, sign) = hook_and_block(&mut world, 30.0, 10.0, dynamic());
    world.place(hook).rotation = 0.4;
    world.place(sign).rotation = 1.0;
    let glue = world.spawn(Joint::fixed(hook, sign));
    world.run(1.0);
    assert_near(world.at(sign), 30.0, 10.0);
    assert_within(world.angle(sign), 1.0, 0.01);

    world.despawn(glue);
    world.run(0.5);
    assert_within(world.at(sign).y, 10.0 + GRAVITY / 8.0, 1.5);
}

#[test]
fn a_hinge_swings_about_its_anchor_as_far_as_its_limits() {
    for (limit, angle) in [(3.0, FRAC_PI_2), (0.5, 0.5)] {
        let mut world = sky();
        let (hook, door) = hook_and_block(&mut world, 50.0, 0.0, dynamic().drag(6.0));
        world.spawn(Joint::hinge(hook, door).anchor(vec2(-50.0, 0.0)).limits(-0.1, limit));
        world.run(4.0);
        assert_within(world.angle(door), angle, 0.02);
        assert_within(world.at(door).distance(50.0 * Vec2::from_angle(angle)), 0.0, 1.0);
    }
}

#[test]
fn a_motor_reaches_its_speed_as_fast_as_its_strength_allows() {
    let mut world = space();
    let (hook, wheel) = hook_and_block(&mut world, 0.0, 0.0, dynamic());
    let inertia = 32.0 * 32.0 / 6.0;
    world.insert(wheel, Joint::hinge(hook, wheel).motor(3.0, 4.0 * inertia)).unwrap();
    world.run(0.5);
    assert_within(world.body(wheel).angular_velocity, 2.0, 0.05);
    world.run(0.5);
    assert_within(world.body(wheel).angular_velocity, 3.0, 0.01);

    world.get_mut::<Joint>(wheel).unwrap().set_motor_speed(0.0);
    world.run(2.0);
    assert!(world.body(wheel).is_asleep());
    world.get_mut::<Joint>(wheel).unwrap().set_motor_speed(-1.0);
    world.run(0.5);
    assert_within(world.body(wheel).angular_velocity, -1.0, 0.01);
}

#[test]
fn a_slider_goes_along_its_direction_to_its_limit() {
    let mut world = sky();
    let (hook, piston) = hook_and_block(&mut world, 10.0, 0.0, dynamic());
    world.place(piston).rotation = 0.3;
    let rail = world.spawn(Joint::slider(hook, piston, vec2(3.0, 4.0)).limits(-100.0, 50.0));
    world.run(2.0);
    assert_near(world.at(piston), 10.0 + 30.0, 40.0);
    assert_within(world.angle(piston), 0.3, 0.01);

    let joint = world.get_mut::<Joint>(rail).unwrap();
    *joint = joint.motor(-50.0, f32::INFINITY);
    world.run(1.0);
    assert_near(world.at(piston), 10.0, 0.0);
}

#[test]
fn a_rope_is_slack_up_to_its_length() {
    let mut world = sky();
    let (hook, weight) = hook_and_block(&mut world, 0.0, 10.0, dynamic());
    world.spawn(Joint::rope(hook, weight, 100.0));
    world.run(0.25);
    assert_within(world.at(weight).y, 10.0 + GRAVITY / 32.0, 1.0);
    world.run(2.0);
    assert_near(world.at(weight), 0.0, 100.0);
}

#[test]
fn a_spring_stretches_by_the_weight_over_its_stiffness() {
    let mut world = sky();
    let (hook, weight) = hook_and_block(&mut world, 0.0, 50.0, dynamic().mass(2.0));
    world.spawn(Joint::spring(hook, weight, 50.0, 100.0, 20.0));
    world.run(3.0);
    assert_near(world.at(weight), 0.0, 50.0 + 2.0 * GRAVITY / 100.0);
}

#[test]
fn an_end_with_no_rigid_body_follows_its_transform() {
    let mut world = sky();
    let (hand, held) = hook_and_block(&mut world, 0.0, 0.0, dynamic());
    world.spawn(Joint::hinge(hand, held));
    world.run(1.0);
    for _ in 0..64 {
        world.place(hand).position.x += 2.0;
        world.run(STEP);
    }
    world.run(0.25);
    assert_near(world.at(held), 128.0, 0.0);
}

#[test]
fn an_end_on_a_child_holds_the_childs_body() {
    let mut world = sky();
    let (hook, picture) = hook_and_block(&mut world, 0.0, 30.0, dynamic());
    let eye = world.spawn_child(picture, Transform::at(0.0, -20.0));
    world.spawn(Joint::rope(hook, eye, 40.0));
    world.run(2.0);
    assert_near(world.at(picture), 0.0, 60.0);
}

#[test]
fn a_joint_does_nothing_while_an_end_is_inactive_or_dead() {
    let mut world = sky();
    let (hook, weight) = hook_and_block(&mut world, 0.0, 0.0, dynamic());
    world.spawn(Joint::fixed(hook, weight));
    world.run(0.25);
    world.set_active(hook, false);
    world.run(0.25);
    assert_within(world.at(weight).y, GRAVITY / 32.0, 1.0);
    world.set_active(hook, true);
    world.run(1.0);
    assert_near(world.at(weight), 0.0, 0.0);
    world.despawn(hook);
    world.run(0.25);
    assert_within(world.at(weight).y, GRAVITY / 32.0, 1.0);
}

#[test]
fn jointed_bodies_stop_each_other_only_if_the_joint_says_so() {
    type Make = fn(Entity, Entity) -> Joint;
    let joints: [(Make, f32); 4] = [
        (|a, b| Joint::rope(a, b, 120.0), 84.0),
        (|a, b| Joint::rope(a, b, 120.0).collides(false), 230.0),
        (|a, b| Joint::slider(a, b, Vec2::Y).limits(0.0, 200.0), 200.0),
        (|a, b| Joint::slider(a, b, Vec2::Y).collides(true), 84.0),
    ];
    for (joint, y) in joints {
        let mut world = sky();
        let (floor, body) = (world.spawn(floor()), world.spawn(block(0.0, 0.0, dynamic())));
        world.spawn(joint(floor, body));
        world.run(2.0);
        assert_near(world.at(body), 0.0, y);
    }
}
