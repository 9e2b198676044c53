//! Tweens and animations do a bounded amount of work in a frame, whatever their numbers are.

use crate::sheets::*;
use crate::stage::*;

fn level(components: &str) -> (World, Entity) {
    let mut world = animated_world();
    world.insert_resource(Assets::new());
    world.load(&format!("(entities: [(Transform: (), {components})])")).unwrap();
    let entity = only(world.entities());
    (world, entity)
}

/// A move by 8 that is named `step`, inside this many sequences or groups with these options.
fn nested(depth: usize, action: &str, options: &str, seconds: &str) -> String {
    let mut tween = format!(r#"(action: MoveBy(8, 0), seconds: {seconds}, name: "step")"#);
    for _ in 0..depth {
        tween = format!("(action: {action}([{tween}]), {options})");
    }
    format!("Tween: {tween}")
}

fn steps_in_a_frame(world: &mut World) -> usize {
    notes(|| world.update(STEP)).iter().filter(|note| *note == "tween step").count()
}

/// The limit on replayed members, and a few for the first and last pass at each depth.
const MOST_STEPS: usize = 10_100;

#[test]
fn nested_repeats_of_almost_no_time_end_on_their_target_after_bounded_work() {
    for action in ["Sequence", "Group"] {
        for (options, x) in [("repeat: 1000", 8.0), ("repeat: 1000, yoyo: true", 0.0)] {
            let (mut world, entity) = level(&nested(3, action, options, "1e-12"));
            let steps = steps_in_a_frame(&mut world);
            assert!((1..=MOST_STEPS).contains(&steps), "{steps} in a {action} with {options}");
            assert_eq!(transform_of(&world, entity).position.x, x);
            assert!(!world.has::<Tween>(entity));
        }
    }
}

#[test]
fn deep_or_endless_repeats_do_bounded_work_in_every_frame() {
    let cases = [
        (18, "repeat: 4", "1e-12"),
        (18, "repeat: 3, yoyo: true, ease: BounceOut", "1e-14"),
        (18, "repeat: 4294967295", "1e-45"),
        (1, "forever: true", "1e-45"),
        (3, "forever: true, yoyo: true", "1e-12"),
    ];
    for (depth, options, seconds) in cases {
        let (mut world, _) = level(&nested(depth, "Sequence", options, seconds));
        for _ in 0..3 {
            let steps = steps_in_a_frame(&mut world);
            assert!(steps <= MOST_STEPS, "{steps} with {options}");
        }
    }
}

#[test]
fn below_the_limit_every_nested_repeat_sends_its_event() {
    let (mut world, _) = level(&nested(3, "Sequence", "repeat: 20", "1e-12"));
    assert_eq!(steps_in_a_frame(&mut world), 20 * 20 * 20);
}

#[test]
fn the_limit_counts_members_that_have_no_name_too() {
    let unnamed = (0..99).map(|_| Tween::wait(1e-12));
    let tween = Tween::sequence(unnamed).then(Tween::wait(1e-12).named("step")).repeat(1000);
    let mut world = animated_world();
    world.spawn(tween);
    // The first pass is played anyway, and 10,000 members make 100 more.
    assert_eq!(steps_in_a_frame(&mut world), 101);
}

#[test]
fn unnamed_nesting_sets_its_value_a_few_times_for_each_level() {
    const DEPTH: usize = 40;
    for seed in 0..20 {
        let mut random = Random::new(seed);
        let mut tween = Tween::custom(|_: &mut Hp, _| note!("set"), 1e-20);
        for _ in 0..DEPTH {
            tween = Tween::sequence([tween]).repeat(3);
            if random.chance(0.5) {
                tween = tween.yoyo();
            }
        }
        let dt = tween.duration() / 7.3;
        let mut world = animated_world();
        world.spawn((Hp(0), tween));
        for _ in 0..8 {
            let sets = notes(|| world.update(dt)).len();
            assert!(sets <= 8 * DEPTH, "seed {seed}: {sets}");
        }
    }
}

#[test]
fn a_loop_does_not_end_at_any_speed_or_after_any_time() {
    let cases = ["speed: 3e38", "speed: 1e20", "elapsed: inf", "step: 18446744073709551615"];
    for fields in cases {
        let (mut world, entity) = level(&format!(
            "Sprite: (grid: (w: 1, h: 1)), Animation: (clip: (frames: [0, 1, 2], fps: 1e30), {fields})"
        ));
        for _ in 0..3 {
            assert_eq!(notes(|| world.update(STEP)), NOTHING, "with {fields}");
        }
        assert!(!world.get::<Animation>(entity).unwrap().is_finished(), "with {fields}");
    }
}

#[test]
fn a_clip_with_the_most_repeats_ends_at_once_at_a_huge_speed() {
    let (mut world, _) = level(
        "Sprite: (grid: (w: 1, h: 1)),
         Animation: (clip: (frames: [0, 1, 2], fps: 1e30, repeat: 4294967295), speed: 3e38)",
    );
    assert_eq!(notes(|| world.update(STEP)), ["clip "]);
}

#[test]
fn one_update_walks_through_at_most_100_000_frames_of_a_long_clip() {
    let (mut world, entity) =
        level(r#"Sprite: (image: "dots", grid: (w: 1, h: 1)), Animation: (speed: 1e9)"#);
    world.resource_mut::<Assets>().insert("dots", Image::filled(512, 512, Color::RED));
    world.update(STEP);
    assert_eq!(world.get::<Sprite>(entity).unwrap().frame.index(), Some(100_000));
}
