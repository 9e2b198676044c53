//! The ready platformer.

use crate::playground::*;

fn runner(ground: &mut Playground, x: f32, feet: f32) -> Entity {
    let hero = ground.hero(x, feet);
    ground.give(hero, Platformer::new(48.0, 120.0).rise_time(0.4));
    ground.tick();
    hero
}

fn controls(ground: &mut Playground, hero: Entity) -> &mut Platformer {
    ground.world.get_mut(hero).unwrap()
}

/// Holds the jump button for a while, and returns the greatest height of the next second.
fn jump(ground: &mut Playground, hero: Entity, held: f32) -> f32 {
    let mut top = f32::MIN;
    for (is_held, seconds) in [(true, held), (false, 1.0 - held)] {
        controls(ground, hero).jump = is_held;
        ground.watch(seconds, |ground| top = top.max(-ground.feet(hero).y));
    }
    top
}

#[test]
fn it_jumps_as_high_and_runs_as_fast_as_it_is_told_at_any_step() {
    for mut ground in Playground::floors() {
        let hero = runner(&mut ground, 0.0, 0.0);
        assert_within(jump(&mut ground, hero, 1.0), 48.0, 0.01);
        assert_eq!(ground.feet(hero).y, 0.0, "holding the button must not jump again");
        controls(&mut ground, hero).run = 1.0;
        ground.run(0.1);
        assert_eq!(ground.body(hero).velocity.x, 120.0);
        controls(&mut ground, hero).run = 0.0;
        ground.run(0.1);
        assert_eq!(ground.body(hero).velocity.x, 0.0);
    }
}

#[test]
fn letting_go_cuts_what_is_left_of_the_jump() {
    for mut ground in Playground::floors() {
        let hero = runner(&mut ground, 0.0, 0.0);
        // After a quarter of the time, it has risen 7/16 of the height.
        assert_within(jump(&mut ground, hero, 0.1), 21.0 + 27.0 * 0.3, 0.3);
    }
}

#[test]
fn it_can_jump_a_moment_after_a_ledge_but_no_later() {
    for dt in STEPS {
        for (delay, jumps) in [(0.066, true), (0.166, false)] {
            let mut ground = Playground::new(dt);
            ground.block(-50.0, 0.0, 50.0, 9.0);
            let hero = runner(&mut ground, 0.0, 0.0);
            controls(&mut ground, hero).run = 1.0;
            while ground.body(hero).on_floor() {
                ground.tick();
            }
            ground.run(delay);
            assert_eq!(jump(&mut ground, hero, 1.0) > 40.0, jumps, "after {delay} s");
        }
    }
}

#[test]
fn a_jump_that_is_pressed_just_before_landing_is_kept() {
    for (early, jumps) in [(0.066, true), (0.2, false)] {
        for mut ground in Playground::floors() {
            // It falls 48 in 0.4 s.
            let hero = runner(&mut ground, 0.0, -48.0);
            ground.run(0.4 - early - ground.dt);
            assert_eq!(jump(&mut ground, hero, 1.0) > 47.0, jumps, "{early} s early");
        }
    }
}

#[test]
fn it_has_only_as_many_jumps_in_the_air_as_it_is_given() {
    for (air_jumps, expected) in [(0, 1), (2, 3)] {
        let [_, mut ground, _] = Playground::floors();
        let hero = runner(&mut ground, 0.0, 0.0);
        controls(&mut ground, hero).air_jumps = air_jumps;
        let mut jumps = 0;
        ground.watch(0.3, |ground| {
            let platformer = controls(ground, hero);
            jumps += u32::from(platformer.has_jumped());
            platformer.jump = !platformer.jump;
        });
        assert_eq!(jumps, expected);
    }
}

#[test]
fn it_counts_its_jumps_in_the_air_until_it_lands() {
    let [_, mut ground, _] = Playground::floors();
    let hero = runner(&mut ground, 0.0, 0.0);
    controls(&mut ground, hero).air_jumps = 2;
    let mut counts = Vec::new();
    ground.watch(0.3, |ground| {
        let platformer = controls(ground, hero);
        counts.extend(platformer.has_jumped().then(|| platformer.air_jumps_used()));
        platformer.jump = !platformer.jump;
    });
    assert_eq!(counts, [0, 1, 2]);
    controls(&mut ground, hero).jump = false;
    ground.run(2.0);
    assert_eq!(controls(&mut ground, hero).air_jumps_used(), 0);
}

#[test]
fn its_head_slips_past_a_corner_that_it_only_clips() {
    for (edge, height, x) in [(3.0, 48.0, -3.0), (1.0, 10.0, 0.0)] {
        for mut ground in Playground::floors() {
            ground.block(edge, -40.0, 50.0, 10.0);
            let hero = runner(&mut ground, 0.0, 0.0);
            assert_within(jump(&mut ground, hero, 1.0), height, 0.05);
            assert_near(ground.feet(hero), x, 0.0);
        }
    }
}

#[test]
fn down_and_jump_drops_through_a_one_way_platform_and_jumps_elsewhere() {
    let [_, mut ground, _] = Playground::floors();
    ground.world.spawn((Transform::at(0.0, -98.0), Collider::rect(48.0, 4.0).one_way()));
    let hero = runner(&mut ground, 0.0, -100.0);
    controls(&mut ground, hero).down = true;
    assert!(jump(&mut ground, hero, 0.5) < 100.0);
    assert_within(jump(&mut ground, hero, 0.5), 48.0, 0.01);
}
