//! Bodies among solids that move: riding, being pushed and being crushed.

use crate::playground::*;

#[test]
fn a_body_rides_a_platform_whichever_way_that_goes() {
    for way in [vec2(0.0, -1.0), vec2(0.0, 900.0), vec2(70.0, 0.0), vec2(-500.0, -2000.0)] {
        for (dt, is_one_way) in STEPS.into_iter().zip([true, false, true]) {
            let mut ground = Playground::new(dt);
            let platform = ground.block(-24.0, 0.0, 48.0, 4.0);
            ground.world.get_mut::<Collider>(platform).unwrap().one_way = is_one_way;
            let hero = ground.hero(0.0, 0.0);
            ground.tick();
            ground.give(platform, Glide(way));
            ground.watch(1.0, |ground| {
                assert_eq!(ground.body(hero).floor().unwrap().entity, platform)
            });
            assert_near(ground.at(hero) - ground.at(platform), 0.0, -12.0);
        }
    }
}

#[test]
fn a_body_rides_what_a_tween_or_a_parent_moves_at_any_frame_rate() {
    for frames in [25.0, 60.0, 144.0] {
        let mut game = game_with(systems![collide, move_bodies].fixed_step(1.0 / 60.0));
        let lift = game.spawn(Transform::IDENTITY);
        for x in [-16.0, 0.0] {
            game.spawn_child(lift, block(x, 0.0, 16.0, 4.0));
        }
        let body = Body::default().gravity(900.0);
        let hero = game.spawn((Transform::at(0.0, -10.0), Collider::rect(20.0, 20.0), body));
        game.draw();
        game.world_mut().insert(lift, Tween::move_by(vec2(30.0, -10.0), 2.0)).unwrap();
        for _ in 0..(2.5 * frames) as u32 {
            game.step(1.0 / frames).unwrap();
        }
        assert_near(game.world().get::<Transform>(hero).unwrap().position, 30.0, -20.0);
    }
}

#[test]
fn a_body_rides_a_plank_that_turns() {
    let mut ground = Playground::new(1.0 / 60.0);
    let plank =
        ground.world.spawn((Transform::IDENTITY, Collider::rect(200.0, 0.1).solid().transformed()));
    let body = Body::default().gravity(900.0);
    let ball = ground.world.spawn((Transform::at(80.0, -1.05), Collider::circle(1.0), body));
    ground.tick();
    for turn in [0.01, -0.02, 0.01] {
        ground.watch(1.0, |ground| {
            assert!(ground.body(ball).on_floor());
            ground.world.get_mut::<Transform>(plank).unwrap().rotation += turn;
        });
    }
    ground.tick();
    assert_within(ground.at(ball).distance(vec2(80.0, -1.05)), 0.0, 0.3);
}

#[test]
fn a_wall_pushes_a_body_at_any_speed_unless_it_teleports() {
    for speed in [30.0, 6000.0] {
        for mut ground in Playground::floors() {
            let wall = ground.block(-21.0, -50.0, 1.0, 50.0);
            let hero = ground.hero(0.0, 0.0);
            ground.tick();
            ground.give(wall, Glide(vec2(speed, 0.0)));
            ground.run(if speed < 99.0 { 1.0 } else { 0.1 });
            assert_near(ground.feet(hero), ground.at(wall).x + 6.5, 0.0);
            assert_eq!(ground.body(hero).wall().unwrap().entity, wall);

            let before = ground.at(hero);
            ground.world.resource_mut::<Collisions>().teleport(wall);
            ground.give(wall, Transform::at(900.0, -25.0));
            ground.tick();
            assert_eq!(ground.at(hero), before);
        }
    }
}

#[test]
fn a_body_is_pushed_up_a_slope_and_scraped_off_by_a_wall() {
    for mut ground in Playground::floors() {
        ground.world.spawn(Collider::segment(vec2(20.0, 0.0), vec2(120.0, -100.0)).solid());
        let (pusher, platform) =
            (ground.block(-30.0, -200.0, 10.0, 200.0), ground.block(-600.0, -90.0, 40.0, 4.0));
        ground.block(-550.0, -200.0, 10.0, 109.0);
        let (pushed, rider) = (ground.hero(0.0, 0.0), ground.hero(-580.0, -90.0));
        ground.tick();
        ground.give(pusher, Glide(vec2(40.0, 0.0)));
        ground.give(platform, Glide(vec2(60.0, 0.0)));
        assert_eq!(notes(|| ground.run(2.0)), [""; 0]);
        assert_near(ground.feet(pushed), 66.0, -52.0);
        assert_near(ground.feet(rider), -556.0, 0.0);
    }
}

#[test]
fn a_body_between_two_solids_is_crushed_once_and_goes_through_neither() {
    for mut ground in Playground::floors() {
        let press = ground.block(-100.0, -100.0, 200.0, 70.0);
        let hero = ground.hero(0.0, 0.0);
        ground.give(press, Glide(vec2(0.0, 20.0)));
        assert_eq!(notes(|| ground.run(0.4)), [""; 0]);
        assert_eq!(notes(|| ground.run(0.6)), [format!("{hero} is crushed by {press}")]);
        ground.give(press, Glide(Vec2::ZERO));
        ground.run(0.5);
        assert!(ground.body(hero).is_crushed());
        ground.give(press, Glide(vec2(0.0, -20.0)));
        assert_eq!(notes(|| ground.run(1.0)), [""; 0]);
        assert_near(ground.feet(hero), 0.0, 0.0);
        assert!(!ground.body(hero).is_crushed());
    }
}

#[test]
fn a_one_way_lift_lets_go_of_a_body_under_a_ceiling_and_of_one_that_drops() {
    for mut ground in Playground::floors() {
        ground.block(-50.0, -80.0, 100.0, 10.0);
        let lift = |x: f32| (Transform::at(x, -28.0), Collider::rect(48.0, 4.0).one_way());
        let [rising, sinking] = [0.0, 200.0].map(|x| ground.world.spawn(lift(x)));
        let [squeezed, dropping] = [0.0, 200.0].map(|x| ground.hero(x, -30.0));
        ground.tick();
        ground.give(rising, Glide(vec2(0.0, -40.0)));
        ground.give(sinking, Glide(vec2(0.0, 20.0)));
        ground.body(dropping).drop_through();
        assert_eq!(notes(|| ground.run(1.2)), [""; 0]);
        assert_near(ground.feet(squeezed), 0.0, 0.0);
        assert_near(ground.feet(dropping), 200.0, 0.0);
    }
}

#[test]
fn solid_bodies_stop_each_other_and_a_stack_rides_a_lift_in_any_order_of_spawning() {
    let solid = Collider::rect(12.0, 20.0).solid();
    for mut ground in Playground::floors() {
        let [left, right] = [(-300.0, 60.0), (-199.0, -60.0)].map(|(x, speed)| {
            let hero = ground.hero(x, 0.0);
            ground.give(hero, (solid, Walk(speed)))
        });
        let lift = ground.block(-20.0, -10.0, 40.0, 4.0);
        let stack =
            [2.0, 0.0, 3.0, 1.0].map(|level| (level, ground.hero(0.0, -10.0 - 20.0 * level)));
        for (_, body) in stack {
            ground.give(body, solid);
        }
        ground.run(0.2);
        for way in [vec2(30.0, -90.0), vec2(-30.0, 70.0)] {
            ground.give(lift, Glide(way));
            assert_eq!(notes(|| ground.run(1.0)), [""; 0]);
            for (level, body) in stack {
                assert_near(ground.feet(body) - ground.at(lift), 0.0, -2.0 - 20.0 * level);
            }
        }
        assert_near(ground.at(right) - ground.at(left), 12.0, 0.0);
    }
}

#[test]
fn a_solid_body_carries_what_stands_on_it() {
    for mut ground in Playground::floors() {
        let [solid_rider, horse, rider] =
            [(-9.0, -20.0), (0.0, 0.0), (9.0, -20.0)].map(|(x, y)| ground.hero(x, y));
        for body in [solid_rider, horse] {
            ground.give(body, Collider::rect(12.0, 20.0).solid());
        }
        ground.tick();
        ground.give(horse, Walk(50.0));
        ground.run(1.0);
        assert_near(ground.feet(solid_rider), 41.0, -20.0);
        assert_near(ground.feet(rider), 59.0, -20.0);
    }
}

#[test]
fn with_collide_as_well_a_rider_gets_no_contacts_and_misses_no_move() {
    #[on_event]
    fn started(_: &ContactStarted, _: Entity) {
        note!("contact");
    }
    let mut game =
        game_with(systems![collide, started].with(systems![move_bodies].fixed_step(1.0 / 16.0)));
    let lift = game.spawn(block(-50.0, 0.0, 100.0, 4.0));
    let hero = game.spawn((
        Transform::at(0.0, -10.0),
        Collider::rect(20.0, 20.0),
        Body::default().gravity(900.0),
    ));
    game.draw();
    for frame in 0..160 {
        if frame % 16 == 1 {
            game.world_mut().get_mut::<Transform>(lift).unwrap().position += vec2(2.0, -1.0);
        }
        assert_eq!(game.notes(1.0 / 256.0), [""; 0]);
    }
    assert_near(game.world().get::<Transform>(hero).unwrap().position, 20.0, -20.0);
}

#[test]
fn a_body_that_shares_a_moving_parent_with_its_floor_is_carried_once() {
    for mut ground in Playground::floors() {
        let ship = ground.world.spawn(Transform::at(0.0, -300.0));
        ground.world.spawn_child(ship, block(-50.0, 0.0, 100.0, 4.0));
        let hero = ground.hero(0.0, 0.0);
        ground.world.set_parent(hero, ship).unwrap();
        ground.tick();
        for way in [vec2(90.0, -70.0), vec2(-20.0, 200.0)] {
            ground.give(ship, Glide(way));
            ground.run(1.0);
            assert_near(ground.feet(hero), 0.0, 0.0);
        }
    }
}

#[test]
fn a_teleport_takes_children_along_and_holds_for_one_tick() {
    let [_, mut ground, _] = Playground::floors();
    let wall = ground.world.spawn(Transform::at(-50.0, 0.0));
    ground.world.spawn_child(wall, block(0.0, -50.0, 1.0, 50.0));
    let hero = ground.hero(0.0, 0.0);
    ground.tick();
    for (teleports, x, expected) in [(true, 50.0, 0.0), (true, 50.0, 0.0), (false, -50.0, -56.0)] {
        if teleports {
            ground.world.resource_mut::<Collisions>().teleport(wall);
        }
        ground.give(wall, Transform::at(x, 0.0));
        ground.tick();
        assert_near(ground.feet(hero), expected, 0.0);
    }
}

#[test]
fn a_ball_bounces_on_a_platform_that_rises_into_it() {
    for start in 0..20 {
        let mut ground = Playground::new(1.0 / 60.0);
        let platform = ground.block(-50.0, 0.0, 100.0, 4.0);
        ground.give(platform, Glide(vec2(0.0, -60.0)));
        let ball = ground.hero(0.0, -60.0 - start as f32 * 0.37);
        ground.body(ball).bounce = 1.0;
        ground.run(0.45);
        assert!(ground.body(ball).velocity.y < -100.0, "from {start}");
    }
}
