//! The warnings of a debug build. Each case runs in a child process, whose stderr is read.
#![cfg(not(miri))]

use crate::support::*;

#[derive(Component)]
struct Position(f32);
#[derive(Component)]
struct Velocity(f32);

#[update]
fn advance(position: &mut Position, velocity: &Velocity) {
    position.0 += velocity.0;
}

#[update]
fn watch(_: &Position) {}

/// Runs `case` in a child, and holds that it logs one line with these words, or no line if there
/// are none. A release build never logs one.
#[track_caller]
fn assert_warning(words: &[&str], case: fn()) {
    if child_role().is_some() {
        return case();
    }
    let stderr = run_child(std::thread::current().name().unwrap(), "warn");
    if words.is_empty() || !cfg!(debug_assertions) {
        return assert_eq!(stderr, "");
    }
    assert_eq!(stderr.lines().count(), 1, "{stderr}");
    assert_mentions(&stderr, words);
}

fn run_for(seconds: u32, world: &mut World) {
    for _ in 0..seconds * 64 {
        world.update(1.0 / 64.0);
    }
}

#[test]
fn a_forgotten_component_is_reported_once() {
    let words = ["warning: `advance`", "2 entities", "except `Velocity`", "allow_unmatched"];
    assert_warning(&words, || {
        let mut world = world_with(systems![advance]);
        world.spawn(Hp(1));
        world.spawn_batch([Position(0.0), Position(1.0)]);
        run_for(20, &mut world);
    });
}

#[test]
fn a_component_that_arrives_within_three_seconds_is_not_missed() {
    assert_warning(&NOTHING, || {
        let mut world = world_with(systems![advance]);
        run_for(10, &mut world);
        let runner = world.spawn(Position(0.0));
        run_for(2, &mut world);
        world.insert(runner, Velocity(1.0)).unwrap();
        run_for(10, &mut world);
    });
}

#[test]
fn components_on_different_entities_blame_the_fewer() {
    assert_warning(&["`advance`", "entity 2v1 has", "except `Position`"], || {
        let mut world = world_with(systems![watch, advance]);
        world.spawn_batch([Position(0.0), Position(1.0)]);
        world.spawn(Velocity(1.0));
        run_for(3, &mut world);
    });
}

#[test]
fn a_function_that_matched_for_one_frame_is_not_reported() {
    assert_warning(&NOTHING, || {
        let mut world = world_with(systems![advance]);
        let runner = world.spawn((Position(0.0), Velocity(1.0)));
        world.update(0.01);
        world.remove::<Velocity>(runner);
        run_for(10, &mut world);
    });
}

#[test]
fn a_function_that_matches_but_has_yet_to_run_is_not_reported() {
    assert_warning(&NOTHING, || {
        let mut world = world_with(systems![advance].fixed_step(60.0));
        world.spawn((Position(0.0), Velocity(1.0)));
        world.spawn(Position(0.0));
        run_for(10, &mut world);
    });
}

#[test]
fn markers_and_filters_that_nothing_has_are_not_reported() {
    #[update]
    fn thaw(_: &Position, _: &Frozen) {}
    #[update(with(Armor))]
    fn clank(_: &Position) {}
    #[update(without(Enemy))]
    fn cheer(_: &Position, _: &Hp) {}
    #[update]
    fn alone(_: &Velocity) {}

    assert_warning(&NOTHING, || {
        let mut world = world_with(systems![thaw, clank, cheer, alone]);
        world.spawn((Position(0.0), Enemy));
        run_for(10, &mut world);
    });
}

#[test]
fn a_kind_of_entity_that_has_yet_to_be_spawned_is_not_reported() {
    assert_warning(&NOTHING, || {
        let mut world = world_with(systems![watch, advance]);
        world.spawn(Position(0.0));
        run_for(10, &mut world);
    });
}

#[test]
fn hooks_listeners_and_paused_lists_are_not_reported() {
    #[on_add]
    fn start(_: &Position, _: &Velocity) {}
    #[on_event]
    fn push(_: &Ping, _: &Position, _: &Velocity) {}

    assert_warning(&NOTHING, || {
        let mut world = world_with(systems![start, push]);
        let paused = world.add_system(systems![advance]);
        world.clock_mut(paused).unwrap().set_paused(true);
        world.spawn(Position(0.0));
        run_for(10, &mut world);
    });
}

#[test]
fn allow_unmatched_hushes_only_its_own_function() {
    #[update(allow_unmatched)]
    fn drift(_: &Position, _: &Velocity) {}
    #[draw]
    fn show(_: &Position, _: &Hp) {}

    assert_warning(&["`show`", "except `Hp`", "`#[draw(allow_unmatched)]`"], || {
        let mut world = world_with(systems![drift, show].with(runaway::motion::MotionSystem));
        world.spawn((Position(0.0), runaway::motion::Position(Vec3::ZERO)));
        run_for(10, &mut world);
    });
}

#[test]
fn ticks_lost_to_a_time_scale_are_reported_once() {
    // A frame of 1/64 s becomes 100/64 s.
    assert_warning(&["warning: `physics`", "1.56 s", "`max_time` is 1 s", "`time_scale`"], || {
        let mut world = world_with(systems![].named("physics").fixed_step(0.1).time_scale(100.0));
        run_for(1, &mut world);
        world.update(0.5);
    });
}

#[test]
fn ticks_lost_to_a_parents_time_scale_are_reported() {
    assert_warning(&["a list", "losing ticks"], || {
        let physics = systems![].fixed_step(0.1);
        run_for(1, &mut world_with(systems![].with(physics).time_scale(100.0)));
    });
}

#[test]
fn a_long_frame_or_a_chosen_max_time_drops_ticks_silently() {
    assert_warning(&NOTHING, || {
        world_with(systems![].fixed_step(0.1).time_scale(2.0)).update(5.0);
        run_for(1, &mut world_with(systems![].fixed_step(0.1).time_scale(100.0).max_time(1.0)));
        run_for(1, &mut world_with(systems![].fixed_step(0.1).time_scale(60.0)));
    });
}
