//! Bodies among solids that keep still: falling, slopes, steps, one-way platforms and bouncing.

use crate::playground::*;
use crate::sheets::assert_logs_once;

#[on_event]
fn bumped(bump: &Bumped, me: Entity) {
    note!("{me} bumps {} at {} from {}", bump.other, bump.point.round() + 0.0, bump.normal);
}

#[on_event]
fn started(contact: &ContactStarted, me: Entity) {
    note!("{me} meets {}", contact.other);
}

/// It rises from (50, 0) to a height of 100, and then goes on level.
fn hill(ground: &mut Playground, degrees: f32, form: usize) -> f32 {
    let top = vec2(50.0 + 100.0 / degrees.to_radians().tan(), -100.0);
    let (foot, end) = (vec2(50.0, 0.0), vec2(900.0, -100.0));
    let colliders = match form {
        0 => vec![Collider::segment(foot, top), Collider::segment(top, end)],
        1 => vec![Collider::polygon([foot, top, end, vec2(900.0, 0.0)])],
        _ => vec![Collider::polygon([foot, top, end, vec2(900.0, 0.0), vec2(800.0, -9.0)])],
    };
    ground.world.spawn_batch(colliders.into_iter().map(Collider::solid));
    top.x
}

#[test]
fn a_body_falls_and_jumps_as_the_formula_says_at_any_step() {
    for mut ground in Playground::floors() {
        let hero = ground.hero(0.0, -200.0);
        ground.run(0.5);
        assert_near(ground.feet(hero), 0.0, -200.0 + 450.0 * 0.25);
        assert!(!ground.body(hero).on_floor());
        ground.run(0.5);
        assert_eq!((ground.feet(hero), ground.body(hero).velocity), (Vec2::ZERO, Vec2::ZERO));
        assert_eq!(ground.body(hero).floor().unwrap().normal, Vec2::NEG_Y);
        ground.body(hero).velocity.y = -300.0;
        ground.run(1.0 / 3.0);
        assert_near(ground.feet(hero), 0.0, -50.0);
    }
}

#[test]
fn drag_and_top_speeds_do_what_they_say() {
    for dt in STEPS {
        let mut space = Playground::new(dt);
        let fast = Body::default().velocity(vec2(300.0, 400.0));
        let bodies = [
            fast.clone().drag(2.0),
            fast.clone().max_speed(50.0),
            fast.gravity(900.0).max_fall_speed(80.0),
        ];
        let [slowed, capped, falling] =
            bodies.map(|body| space.world.spawn((Transform::IDENTITY, body)));
        space.run(1.0);
        assert_near(
            space.body(slowed).velocity / 100.0,
            3.0 * (-2.0_f32).exp(),
            4.0 * (-2.0_f32).exp(),
        );
        assert_near(space.at(capped), 30.0, 40.0);
        assert_near(space.at(falling), 300.0, 80.0);
    }
}

#[test]
fn a_body_knows_its_wall_and_its_ceiling_and_bumps_into_each_once() {
    let mut ground = Playground::new(1.0 / 60.0);
    ground.world.add_system(systems![bumped]);
    let floor = ground.block(-100.0, 0.0, 200.0, 9.0);
    let wall = ground.block(30.0, -40.0, 9.0, 40.0);
    let ceiling = ground.block(-100.0, -49.0, 200.0, 9.0);
    let hero = ground.hero(0.0, -1.0);
    let both = |solid: Entity, point: &str, normal: Vec2| {
        [
            format!("{hero} bumps {solid} at {point} from {normal}"),
            format!("{solid} bumps {hero} at {point} from {}", Vec2::ZERO - normal),
        ]
    };
    assert_eq!(notes(|| ground.run(0.5)), both(floor, "[0, 0]", vec2(0.0, -1.0)));
    ground.give(hero, Walk(100.0));
    assert_eq!(notes(|| ground.run(0.5)), both(wall, "[30, -10]", vec2(-1.0, 0.0)));
    assert_eq!(ground.body(hero).wall().unwrap().entity, wall);
    ground.body(hero).velocity.y = -3000.0;
    assert_eq!(notes(|| ground.tick()), both(ceiling, "[24, -40]", vec2(0.0, 1.0)));
    assert!(ground.body(hero).on_ceiling() && !ground.body(hero).on_floor());
}

#[test]
fn a_body_walks_up_and_down_a_slope_without_leaving_it() {
    for (degrees, form) in [(45.0, 0), (45.0, 1), (45.0, 2), (20.0, 0)] {
        for mut ground in Playground::floors() {
            let top = hill(&mut ground, degrees, form);
            let hero = ground.hero(0.0, 0.0);
            ground.tick();
            for (speed, end) in [(200.0, 400.0), (-200.0, 0.0)] {
                ground.give(hero, Walk(speed));
                ground.watch(2.0, |ground| {
                    let feet = ground.feet(hero);
                    let height = ((feet.x + 6.0 - 50.0) / (top - 50.0)).clamp(0.0, 1.0) * 100.0;
                    assert_within(feet.y, -height, 0.01);
                    assert!(ground.body(hero).on_floor(), "at {feet}");
                });
                assert_within(ground.at(hero).x, end, 0.05);
            }
        }
    }
}

#[test]
fn a_body_of_any_form_rests_on_a_slope_without_sliding() {
    for form in [Collider::rect(12.0, 20.0), Collider::circle(8.0), Collider::capsule(12.0, 20.0)] {
        for mut ground in Playground::floors() {
            hill(&mut ground, 45.0, 0);
            let hero = ground.hero(100.0, -80.0);
            ground.give(hero, form);
            ground.run(1.0);
            let rest = ground.at(hero);
            ground.run(3.0);
            assert_eq!((rest.x, ground.at(hero)), (100.0, rest));
            assert!(ground.body(hero).on_floor());
        }
    }
}

#[test]
fn a_slope_that_is_too_steep_is_a_wall_unless_the_body_says_otherwise() {
    for mut ground in Playground::floors() {
        hill(&mut ground, 50.0, 0);
        let [walker, climber, dropped] =
            [(0.0, 0.0), (0.0, 0.0), (100.0, -90.0)].map(|(x, y)| ground.hero(x, y));
        ground.body(climber).max_slope = 1.0;
        for hero in [walker, climber, dropped] {
            ground.give(hero, Walk(100.0));
        }
        ground.run(2.0);
        assert_near(ground.feet(walker), 44.0, 0.0);
        assert_near(ground.feet(climber), 200.0, -100.0);
        assert_near(ground.feet(dropped), 44.0, 0.0);
        assert!(ground.body(walker).on_wall() && ground.body(walker).on_floor());
    }
}

#[test]
fn a_body_that_is_wedged_between_steep_slopes_is_on_a_floor() {
    for dt in STEPS {
        let mut ground = Playground::new(dt);
        ground.world.spawn(
            Collider::polyline([vec2(-50.0, -100.0), Vec2::ZERO, vec2(50.0, -100.0)]).solid(),
        );
        let hero = ground.hero(20.0, -100.0);
        ground.run(1.5);
        ground.watch(0.2, |ground| assert!(ground.body(hero).on_floor()));
        ground.give(hero, Walk(50.0));
        ground.watch(0.5, |ground| assert!(ground.body(hero).on_floor()));
        assert_near(ground.feet(hero), 0.0, -12.0);
    }
}

#[test]
fn a_body_takes_steps_up_to_its_step_height() {
    for form in [Collider::rect(12.0, 20.0), Collider::capsule(12.0, 20.0)] {
        for mut ground in Playground::floors() {
            for (x, height) in [(30.0, 4.0), (60.0, 8.0), (90.0, 20.0)] {
                ground.block(x, -height, 30.0, height);
            }
            let [plain, stepper] = [(); 2].map(|()| ground.hero(0.0, 0.0));
            ground.give(plain, Walk(60.0));
            ground.give(stepper, (Walk(60.0), form));
            ground.body(stepper).step_height = 4.0;
            ground.run(2.0);
            assert_near(ground.feet(plain), 24.0, 0.0);
            assert_near(ground.feet(stepper), 84.0, -8.0);
            ground.give(stepper, Walk(-60.0));
            ground.watch(1.5, |ground| assert!(ground.body(stepper).on_floor()));
            assert_near(ground.feet(stepper), -6.0, 0.0);
        }
    }
}

#[test]
fn a_one_way_platform_is_passed_from_below_and_from_the_side_and_can_be_dropped_through() {
    for mut ground in Playground::floors() {
        for y in [-8.0, -38.0] {
            ground.world.spawn((Transform::at(60.0, y), Collider::rect(48.0, 4.0).one_way()));
        }
        let hero = ground.hero(0.0, 0.0);
        ground.give(hero, Walk(60.0));
        ground.run(1.0);
        assert_near(ground.feet(hero), 60.0, 0.0);
        ground.give(hero, Walk(0.0));
        ground.body(hero).velocity.y = -300.0;
        for feet in [-40.0, -10.0, 0.0, 0.0] {
            ground.run(1.0);
            assert_near(ground.feet(hero), 60.0, feet);
            ground.body(hero).drop_through();
        }
    }
}

#[test]
fn a_body_that_is_spawned_a_little_inside_a_one_way_platform_stands_on_it() {
    let [mut ground, ..] = Playground::floors();
    ground.world.spawn((Transform::at(0.0, -50.0), Collider::rect(48.0, 20.0).one_way()));
    let [shallow, deep] = [-58.0, -52.0].map(|feet| ground.hero(0.0, feet));
    ground.run(1.0);
    assert_eq!([ground.feet(shallow).y, ground.feet(deep).y], [-60.0, 0.0]);
}

#[test]
fn no_seam_catches_a_body_on_a_floor_a_wall_or_a_slope() {
    for (origin, dt) in [(0.0, STEPS[2]), (-777.7, STEPS[0]), (100_000.3, STEPS[1])] {
        for form in [Collider::rect(12.0, 20.0), Collider::circle(10.0)] {
            let mut ground = Playground::new(dt);
            for step in (0..30).map(|number| number as f32 * 14.4) {
                ground.block(origin + step, origin, 14.4, 14.4);
                ground.block(origin - 100.0, origin + step, 14.4, 14.4);
                let ramp =
                    Collider::polygon([Vec2::ZERO, vec2(14.4, -14.4), vec2(14.4, 0.0)]).solid();
                ground.world.spawn((Transform::at(origin + 432.0 + step, origin - step), ramp));
            }
            let (walker, faller) =
                (ground.hero(origin, origin), ground.hero(origin - 111.0, origin + 20.0));
            ground.give(walker, (Walk(400.0), form));
            ground.give(faller, (Walk(50.0), form));
            ground.run(0.9);
            assert_within(ground.feet(faller).y - origin, 20.0 + 450.0 * 0.81, 1.0);
            ground.watch(1.1, |ground| {
                assert!(ground.body(walker).on_floor() && !ground.body(walker).on_wall())
            });
            assert_within(ground.at(walker).x - origin, 800.0, 0.5);
        }
    }
}

#[test]
fn a_bounce_keeps_the_share_of_the_height_that_it_should_and_ends_at_rest() {
    for mut ground in Playground::floors() {
        let [lively, dull] = [1.0, 0.5].map(|bounce| {
            let ball = ground.hero(0.0, -100.0);
            ground.body(ball).bounce = bounce;
            ball
        });
        let height = |ground: &mut Playground, ball| {
            ground.body(ball).velocity.y.powi(2) / 1800.0 - ground.feet(ball).y
        };
        ground.run(0.7);
        assert_within(height(&mut ground, dull), 25.0, 0.05);
        ground.run(10.0);
        assert_within(height(&mut ground, lively), 100.0, 0.1);
        assert_eq!((ground.feet(dull).y, ground.body(dull).velocity.y), (0.0, 0.0));
    }
}

#[test]
fn without_gravity_a_body_slides_along_walls_or_bounces_off_them() {
    for mut room in Playground::floors() {
        room.world.spawn(Collider::segment(vec2(-500.0, -100.0), vec2(-400.0, -200.0)).solid());
        let mut ball = |x: f32, y: f32, body: Body| {
            room.world.spawn((Transform::at(x, y), Collider::circle(5.0), body))
        };
        let moving = Body::default().velocity(vec2(30.0, 40.0));
        let (sliding, bouncing) =
            (ball(0.0, -25.0, moving.clone()), ball(0.0, -25.0, moving.bounce(1.0)));
        let deflected = ball(-470.0, -100.0, Body::default().velocity(vec2(0.0, -60.0)));
        room.run(1.0);
        assert_near(room.at(sliding), 30.0, -5.0);
        assert_near(room.at(bouncing), 30.0, -25.0);
        assert_near(room.body(deflected).velocity, 30.0, -30.0);
    }
}

#[test]
fn with_negative_gravity_a_body_walks_on_the_ceiling() {
    let [mut ground, ..] = Playground::floors();
    let hero = ground.hero(0.0, 100.0);
    ground.body(hero).gravity = -900.0;
    ground.run(1.0);
    assert_eq!((ground.at(hero).y, ground.body(hero).floor().unwrap().normal), (30.0, Vec2::Y));
}

#[test]
fn what_stops_a_body_and_what_it_is_told_about_are_apart_and_collide_changes_nothing() {
    for has_collide in [false, true] {
        let [_, mut ground, _] = Playground::floors();
        ground.world.add_system(if has_collide {
            systems![collide, started]
        } else {
            systems![started]
        });
        let ghost = ground.world.spawn((
            Transform::at(30.0, -11.0),
            Collider::rect(9.0, 9.0).solid().groups(2).mask(0),
        ));
        ground
            .world
            .spawn((Transform::at(105.0, -11.0), Collider::rect(10.0, 9.0).solid().mask(0)));
        let hero = ground.hero(0.0, 0.0);
        ground.give(hero, (Walk(100.0), Collider::capsule(12.0, 20.0).mask(2).stopped_by(1)));
        assert_eq!(notes(|| ground.run(2.0)), [format!("{hero} meets {ghost}")]);
        assert_near(ground.feet(hero), 94.0, 0.0);
    }
}

#[test]
fn a_body_that_is_put_into_the_ground_comes_out_on_top() {
    let pit = [(-99.0, 0.0), (40.0, 0.0), (50.0, 30.0), (60.0, 0.0), (99.0, 0.0), (0.0, 300.0)];
    for depth in [0.5, 5.0, 25.0] {
        let mut tiled = Playground::new(STEP);
        for number in -5..5 {
            tiled.block(number as f32 * 16.0, 0.0, 16.0, 100.0);
        }
        let mut concave = Playground::new(STEP);
        concave.world.spawn(Collider::polygon(pit.map(Vec2::from)).solid());
        for mut ground in [tiled, concave] {
            let hero = ground.hero(1.0, depth);
            assert_eq!(notes(|| ground.run(0.5)), [""; 0]);
            assert_near(ground.feet(hero), 1.0, 0.0);
        }
    }
}

#[test]
fn a_body_with_a_parent_moves_in_the_world_and_passes_its_own_children() {
    let [mut ground, ..] = Playground::floors();
    let parent = ground.world.spawn(Transform::at(50.0, -100.0).rotated(FRAC_PI_2).scaled(2.0));
    let hero = ground.hero(0.0, 10.0);
    ground.world.set_parent(hero, parent).unwrap();
    ground.world.spawn_child(hero, (Transform::at(4.0, 0.0), Collider::rect(9.0, 9.0).solid()));
    ground.run(1.0);
    assert_near(ground.at(hero), 45.0, 0.0);
}

#[test]
fn no_speed_passes_a_thin_wall() {
    let mut random = Random::new(3);
    for power in 0..38 {
        for form in [Collider::rect(12.0, 20.0), Collider::circle(4.0), Collider::rect(0.0, 0.0)] {
            let mut room = Playground::new(STEPS[power % 3]);
            let corners = [
                (-90.0, -70.0),
                (80.0, -99.0),
                (99.0, 80.0),
                (0.0, 50.0),
                (-70.0, 99.0),
                (-90.0, -70.0),
            ];
            room.world.spawn(Collider::polyline(corners.map(Vec2::from)).solid());
            let body = Body::default()
                .gravity([0.0, 900.0][power % 2])
                .bounce([0.0, 0.0, 1.0][random.range(0..3)]);
            let ball = room.world.spawn((Transform::IDENTITY, form, body));
            let inside =
                Model::of(&Transform::IDENTITY, &Collider::polygon(corners.map(Vec2::from)));
            for _ in 0..12 {
                room.body(ball).velocity =
                    Vec2::from_angle(random.range(0.0..7.0)) * 10_f32.powi(power as i32);
                room.tick();
                assert!(inside.distance(room.at(ball).as_dvec2()) < 0.0, "at 1e{power}, {form:?}");
            }
        }
    }
}

#[test]
fn values_that_are_no_numbers_are_logged_once_and_harm_nothing_else() {
    let test = "bodies::values_that_are_no_numbers_are_logged_once_and_harm_nothing_else";
    assert_logs_once(test, &["`Body`", "not finite"], || {
        let [mut ground, ..] = Playground::floors();
        let hero = ground.hero(500.0, -50.0);
        for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1e30, -1.0] {
            let body = || Body::default().gravity(900.0).velocity(vec2(50.0, 0.0));
            let bodies = [
                body().velocity(Vec2::splat(bad)),
                body().gravity(bad),
                body().drag(bad).max_speed(bad).max_fall_speed(bad),
                body().bounce(bad),
                body().max_slope(bad),
                body().step_height(bad),
                body().corner_correction(bad).velocity(vec2(0.0, -300.0)),
            ];
            for body in bodies {
                ground.world.spawn((Transform::at(0.0, -10.0), Collider::rect(12.0, 20.0), body));
            }
            ground.world.spawn((
                Transform::at(bad, 0.0),
                Collider::circle(5.0).solid().swept(),
                body(),
            ));
            ground.world.spawn((
                Transform::at(-900.0, 0.0),
                Collider::capsule(bad, 5.0).mask(0),
                body(),
            ));
            let turned = Transform::at(-300.0, -99.0).rotated(bad).scaled(bad);
            ground.world.spawn((
                turned,
                Collider::polyline([Vec2::X, Vec2::Y]).transformed(),
                body(),
            ));
            let mut platformer = Platformer::new(bad, bad).rise_time(bad).short_jump(bad);
            (platformer.run, platformer.jump) = (bad, true);
            ground.world.spawn((
                Transform::at(0.0, -10.0),
                Collider::circle(5.0),
                body(),
                platformer,
            ));
        }
        ground.block(20.0, -30.0, 9.0, 30.0);
        ground.block(-20.0, -40.0, 40.0, 9.0);
        ground.run(1.0);
        assert_eq!(ground.feet(hero), vec2(500.0, 0.0));
    });
}

#[test]
fn a_box_that_meets_a_seam_corner_to_corner_slides_on() {
    for way in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
        for along in [Vec2::X, Vec2::Y] {
            let mut room = Playground::new(1.0 / 60.0);
            for step in -9..9 {
                let center = (along * step as f32 + (1.0 - along) * way) * 16.0;
                room.world.spawn((Transform::from(center), Collider::rect(16.0, 16.0).solid()));
            }
            let body = room.world.spawn((
                Transform::IDENTITY,
                Collider::rect(16.0, 16.0),
                Body::default(),
            ));
            for _ in 0..60 {
                room.body(body).velocity = way * 60.0;
                room.tick();
            }
            assert_eq!(room.at(body).round(), along * way * 60.0);
        }
    }
}

#[test]
fn a_ball_that_bounces_off_a_ramp_flies_on() {
    for dt in STEPS {
        let mut ground = Playground::new(dt);
        ground.world.spawn(Collider::segment(vec2(-200.0, -200.0), vec2(200.0, 200.0)).solid());
        let ball = ground.hero(6.0, -50.0);
        ground.body(ball).bounce = 1.0;
        ground.run(0.6);
        // It lands at 300 after a third of a second, and leaves level.
        assert!(ground.body(ball).velocity.abs_diff_eq(vec2(300.0, 240.0), 4.0));
    }
}
