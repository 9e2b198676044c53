//! Bodies move as mechanics says.

use crate::yard::*;

#[test]
fn a_body_falls_by_its_share_of_gravity() {
    let mut world = sky();
    let stone = world.spawn(block(0.0, 0.0, dynamic()));
    let balloon = world.spawn(block(100.0, 0.0, dynamic().gravity_scale(-0.5)));
    world.run(1.0);
    assert_within(world.body(stone).velocity.y, GRAVITY, 0.1);
    assert_within(world.at(stone).y, GRAVITY / 2.0, 2.0);
    assert_within(world.at(balloon).y, -GRAVITY / 4.0, 1.0);
    assert_eq!(logged(), [""; 0]);
}

#[test]
fn a_stack_stands_and_falls_asleep() {
    let mut world = sky();
    world.spawn(floor());
    let stack: Vec<_> =
        (0..5).map(|row| world.spawn(block(0.0, 84.0 - 32.0 * row as f32, dynamic()))).collect();
    world.run(3.0);
    assert_within(world.at(stack[4]).distance(vec2(0.0, -44.0)), 0.0, 1.0);
    assert!(stack.iter().all(|&it| world.body(it).is_asleep()));
}

#[test]
fn an_impulse_is_divided_by_the_mass() {
    let mut world = space();
    let bodies = [(dynamic(), 1.0), (dynamic().density(4.0), 4.0), (dynamic().mass(10.0), 10.0)];
    for (body, mass) in bodies {
        let pushed = world.spawn(block(0.0, 100.0 * mass, body));
        world.body(pushed).apply_impulse(vec2(200.0, 0.0));
        world.run(0.25);
        assert_near(world.body(pushed).velocity, 200.0 / mass, 0.0);
        assert_within(world.body(pushed).total_mass(), mass, 1e-4);
    }
}

#[test]
fn a_force_and_a_torque_last_one_tick() {
    let mut world = space();
    let pushed = world.spawn(block(0.0, 0.0, dynamic().mass(2.0)));
    let inertia = 2.0 * 32.0 * 32.0 / 6.0;
    world.body(pushed).apply_force(vec2(6400.0, 0.0));
    world.body(pushed).apply_torque(inertia * 64.0);
    world.run(0.25);
    assert_near(world.body(pushed).velocity, 6400.0 * STEP / 2.0, 0.0);
    assert_within(world.body(pushed).angular_velocity, 64.0 * STEP, 1e-3);
}

#[test]
fn an_impulse_at_a_point_turns_a_body_unless_that_is_upright() {
    let mut world = space();
    let free = world.spawn(block(50_000.0, 0.0, dynamic()));
    let upright = world.spawn(block(50_000.0, 500.0, dynamic().upright()));
    for body in [free, upright] {
        let top = world.at(body) - vec2(0.0, 16.0);
        world.body(body).apply_impulse_at(vec2(10.0, 0.0), top);
    }
    world.run(0.25);
    let spin = 10.0 * 16.0 / (32.0 * 32.0 / 6.0);
    assert_within(world.angle(free), spin * 0.25, 1e-3);
    assert_eq!(world.angle(upright), 0.0);
}

#[test]
fn friction_stops_a_slide_where_arithmetic_says() {
    for (of_floor, of_block, both) in [(0.5, 0.5, 0.5), (0.04, 1.0, 0.2)] {
        let mut world = sky();
        world.spawn((floor(), RigidBody::fixed().friction(of_floor)));
        let body = dynamic().friction(of_block).velocity(vec2(300.0, 0.0));
        let slider = world.spawn(block(0.0, 84.0, body));
        world.run(2.0);
        assert_within(world.at(slider).x, 300.0 * 300.0 / (2.0 * both * GRAVITY), 3.0);
    }
}

#[test]
fn a_bounce_keeps_its_share_of_the_speed() {
    let mut world = space();
    world.spawn(floor());
    let ball = dynamic().bounce(0.75).velocity(vec2(0.0, 400.0));
    let ball = world.spawn((Transform::IDENTITY, Collider::circle(10.0).solid(), ball));
    world.run(0.5);
    assert_within(world.body(ball).velocity.y, -300.0, 3.0);
}

#[test]
fn drag_slows_a_body_exponentially() {
    let mut world = space();
    let body = dynamic().velocity(vec2(100.0, 0.0)).angular_velocity(10.0);
    let body = world.spawn(block(0.0, 0.0, body.drag(1.0).angular_drag(2.0)));
    world.run(1.0);
    assert_within(world.body(body).velocity.x, 100.0 * (-1.0_f32).exp(), 0.5);
    assert_within(world.body(body).angular_velocity, 10.0 * (-2.0_f32).exp(), 0.05);
}

#[test]
fn a_slow_body_goes_on_only_if_it_never_sleeps() {
    let mut world = space();
    let sleeper = world.spawn(block(0.0, 0.0, dynamic().velocity(Vec2::X)));
    let drifter = world.spawn(block(0.0, 99.0, dynamic().velocity(Vec2::X).never_sleeps()));
    let lift = world.spawn(block(0.0, 199.0, RigidBody::kinematic().velocity(Vec2::X)));
    world.run(3.0);
    assert!(world.at(sleeper).x < 1.0);
    assert_within(world.at(drifter).x, 3.0, 0.01);
    assert_within(world.at(lift).x, 3.0, 0.01);
}

#[test]
fn a_kinematic_body_pushes_and_is_not_stopped() {
    let mut world = space();
    let ram = world.spawn(block(0.0, 0.0, RigidBody::kinematic().velocity(vec2(100.0, 0.0))));
    let heavy = world.spawn(block(50.0, 0.0, dynamic().mass(1000.0)));
    world.run(1.0);
    assert_near(world.at(ram), 100.0, 0.0);
    assert!(world.at(heavy).x > 131.0);
}

#[test]
fn a_body_can_change_its_kind() {
    let mut world = sky();
    let icicle = world.spawn(block(0.0, 0.0, RigidBody::fixed()));
    world.run(0.5);
    assert_eq!(world.at(icicle), Vec2::ZERO);
    world.body(icicle).kind = BodyKind::Dynamic;
    world.run(0.5);
    world.body(icicle).kind = BodyKind::Fixed;
    world.run(0.5);
    assert_within(world.at(icicle).y, GRAVITY / 8.0, 1.0);
}

#[test]
fn a_sleeping_body_wakes_for_whatever_the_game_changes() {
    let changes: [fn(&mut World, Entity, Entity); 8] = [
        |world, _, body| world.place(body).position.y = 100.0 + 20.0 + 16.0 + 5.0,
        |world, _, body| world.body(body).velocity.x = 500.0,
        |world, _, body| world.body(body).apply_impulse(vec2(500.0, 0.0)),
        |world, _, _| world.insert_resource(RigidSettings::default().gravity(Vec2::Y * -900.0)),
        |world, floor, _| _ = world.despawn(floor),
        |world, floor, _| world.set_active(floor, false),
        |world, floor, _| world.place(floor).position.y = 5000.0,
        |world, floor, _| world.get_mut::<Collider>(floor).unwrap().solid = false,
    ];
    for (number, change) in changes.into_iter().enumerate() {
        let mut world = sky();
        let floor = world.spawn(floor());
        let body = world.spawn(block(0.0, 84.0, dynamic()));
        world.run(1.0);
        assert!(world.body(body).is_asleep());
        change(&mut world, floor, body);
        world.run(0.5);
        assert!(world.at(body).distance(vec2(0.0, 84.0)) > 100.0, "change {number}");
    }
}

#[test]
fn an_inactive_body_waits_and_then_goes_on() {
    let mut world = space();
    let body = world.spawn(block(0.0, 0.0, dynamic().velocity(vec2(100.0, 0.0))));
    world.run(0.5);
    world.set_active(body, false);
    world.run(0.5);
    world.set_active(body, true);
    world.run(0.5);
    assert_near(world.at(body), 100.0, 0.0);
}

#[test]
fn a_fast_body_stops_at_a_thin_wall_and_a_bullet_at_a_thin_body() {
    for (wall, shot) in [(RigidBody::fixed(), dynamic()), (dynamic().mass(1e6), dynamic().bullet())]
    {
        let mut world = space();
        world.spawn((Transform::at(300.0, 0.0), Collider::rect(2.0, 400.0).solid(), wall));
        let shot = shot.velocity(vec2(11_000.0, 0.0));
        let shot = world.spawn((Transform::IDENTITY, Collider::circle(2.0).solid(), shot));
        world.run(0.25);
        assert_near(world.at(shot), 297.0, 0.0);
    }
}

#[test]
fn a_body_with_a_parent_moves_in_the_world() {
    let mut world = sky();
    let parent = Transform::at(10.0, 0.0).rotated(std::f32::consts::FRAC_PI_2).scaled(2.0);
    let parent = world.spawn(parent);
    let child = world.spawn_child(parent, block(0.0, 0.0, dynamic()));
    let grandchild = world.spawn_child(child, block(0.0, 90.0, dynamic()));
    world.spawn(floor());
    world.run(2.0);
    // The parent's x points down, and the blocks are 64 high.
    assert_near(world.at(child), (100.0 - 32.0) / 2.0, 0.0);
    assert_near(world.at(grandchild), 0.0, 90.0);
    assert!(world.body(child).is_asleep() && world.body(grandchild).is_asleep());
}
