//! `slide` among solids that move, and what it says when a game has forgotten something.

use crate::playground::*;
use crate::sheets::assert_logs_once;

#[derive(Component)]
struct Speed {
    velocity: Vec2,
    gravity: f32,
}

#[update]
fn slide(
    entity: Entity,
    transform: &mut Transform,
    speed: &mut Speed,
    collider: &Collider,
    collisions: &Collisions,
    dt: f32,
) {
    speed.velocity.y += speed.gravity * dt;
    let across = speed.velocity.x;
    collisions.slide(entity, collider, &mut transform.position, &mut speed.velocity, dt);
    speed.velocity.x = across;
}

fn sliding_game() -> Headless {
    game_with(systems![collide, slide].fixed_step(1.0 / 60.0))
}

fn faller(x: f32, y: f32) -> impl Bundle {
    (
        Transform::at(x, y),
        Collider::rect(20.0, 20.0),
        Speed { velocity: Vec2::ZERO, gravity: 900.0 },
    )
}

fn position(game: &Headless, entity: Entity) -> Vec2 {
    game.world().get::<Transform>(entity).unwrap().position
}

#[test]
fn a_box_rides_a_solid_that_a_tween_raises() {
    for (rise, frames) in [(10.0, 60.0), (2.0, 144.0), (0.01, 60.0), (400.0, 25.0)] {
        let mut game = sliding_game();
        let rider = game.spawn(faller(0.0, -10.0));
        game.spawn((block(-50.0, 0.0, 100.0, 10.0), Tween::move_by(vec2(0.0, -rise), 2.0)));
        for _ in 0..(2.5 * frames) as u32 {
            game.step(1.0 / frames).unwrap();
        }
        assert_near(position(&game, rider), 0.0, -10.0 - rise);
    }
}

#[test]
fn a_moving_wall_pushes_a_box_along() {
    let mut game = sliding_game();
    game.spawn(block(-500.0, 0.0, 1000.0, 10.0));
    let pushed = game.spawn(faller(0.0, -10.0));
    game.spawn((block(-40.0, -50.0, 10.0, 50.0), Tween::move_by(vec2(100.0, 0.0), 1.0)));
    for _ in 0..70 {
        game.step(1.0 / 60.0).unwrap();
    }
    assert_near(position(&game, pushed), 80.0, -10.0);
}

#[test]
fn two_solid_boxes_that_slide_at_each_other_stop_edge_to_edge() {
    for (apart, left, right) in [(101.0, 60.0, -60.0), (100.3, 60.0, -60.0), (77.7, 200.0, -31.0)] {
        let mut game = sliding_game();
        let [a, b] = [(0.0, left), (apart, right)].map(|(x, speed)| {
            let speed = Speed { velocity: vec2(speed, 0.0), gravity: 0.0 };
            game.spawn((Transform::at(x, 0.0), Collider::rect(16.0, 16.0).solid(), speed))
        });
        for _ in 0..120 {
            game.step(1.0 / 60.0).unwrap();
            assert!(position(&game, b).x - position(&game, a).x > 15.99, "from {apart}");
        }
        assert_within(position(&game, b).x - position(&game, a).x, 16.0, 0.01);
        let meeting = (apart - 16.0) * left / (left - right);
        assert_within(position(&game, a).x, meeting, left / 60.0);
    }
}

#[test]
fn two_solid_boxes_that_start_at_once_across_a_small_gap_do_not_pass() {
    let mut game = sliding_game();
    let [a, b] = [(0.0, 300.0), (17.0, -300.0)].map(|(x, speed)| {
        let speed = Speed { velocity: vec2(speed, 0.0), gravity: 0.0 };
        game.spawn((Transform::at(x, 0.0), Collider::rect(16.0, 16.0).solid(), speed))
    });
    for _ in 0..30 {
        game.step(1.0 / 60.0).unwrap();
    }
    assert_near(position(&game, a), 0.5, 0.0);
    assert_near(position(&game, b), 16.5, 0.0);
}

#[test]
fn a_box_lands_on_a_segment_and_on_a_one_way_platform_but_rises_through_the_latter() {
    let slope =
        (Transform::IDENTITY, Collider::segment(vec2(0.0, 100.0), vec2(100.0, 50.0)).solid());
    let ledge = (Transform::at(200.0, 52.0), Collider::rect(50.0, 4.0).one_way());
    let (all, _) = indexed([slope, ledge]);
    let moved = |x, y, down| all.move_box(Rect::new(x, y, 10.0, 10.0), vec2(0.0, down), ALL).moved;
    assert_near(moved(30.0, 0.0, 200.0), 0.0, 70.0);
    assert_near(moved(200.0, 0.0, 200.0), 0.0, 40.0);
    assert_near(moved(200.0, 100.0, -200.0), 0.0, -200.0);
}

#[test]
fn collisions_are_empty_before_the_first_tick_of_a_plain_world() {
    #[update]
    fn look(collisions: &Collisions) {
        note!("{}", collisions.at_point(Vec2::ZERO, ALL).len());
    }
    let mut world = world_with(systems![look]);
    world.add_system(systems![collide].fixed_step(1.0).max_time(1.0));
    world.spawn(Collider::circle(5.0));
    assert_eq!(notes(|| _ = [0.6; 3].map(|dt| world.update(dt))), ["0", "0", "1"]);
}

#[test]
fn sliding_with_no_collide_is_logged_once() {
    assert_logs_once("sliding::sliding_with_no_collide_is_logged_once", &["`collide`"], || {
        let mut forgetful = game_with(systems![slide]);
        // This one has it, though it has yet to tick.
        let mut slow = game_with(systems![slide].with(systems![collide].fixed_step(0.25)));
        for game in [&mut forgetful, &mut slow] {
            game.spawn(faller(0.0, 0.0));
            game.draw();
            game.draw();
        }
    });
}

#[test]
fn a_body_with_no_move_bodies_is_logged_once() {
    assert_logs_once(
        "sliding::a_body_with_no_move_bodies_is_logged_once",
        &["`move_bodies`"],
        || {
            let mut game = sliding_game();
            game.spawn((Transform::default(), Body::default()));
            for _ in 0..5 {
                game.draw();
            }
        },
    );
}

#[test]
fn a_box_is_not_pushed_by_its_own_solid_child() {
    let mut game = sliding_game();
    let speed = Speed { velocity: vec2(-60.0, 0.0), gravity: 0.0 };
    let parent = game.spawn((Transform::IDENTITY, Collider::rect(20.0, 20.0), speed));
    game.spawn_child(parent, block(8.0, -10.0, 8.0, 20.0));
    game.step(0.11).unwrap();
    assert_near(position(&game, parent), -6.0, 0.0);
}
