//! How lists turn frames into ticks.

use crate::support::*;

const STEP: f32 = 1.0 / 60.0;

#[update]
fn tick(dt: f32) {
    note!("{dt}");
}

#[late_update]
fn late(dt: f32, time: &Time) {
    note!("late {dt} {}", time.blend());
}

/// The number of ticks in each frame.
fn ticks(list: SystemList, frames: &[f32]) -> Vec<usize> {
    let mut world = world_with(list);
    frames.iter().map(|&dt| notes(|| world.update(dt)).len()).collect()
}

fn frame(list: SystemList, dt: f32) -> Vec<String> {
    notes(|| world_with(list).update(dt))
}

#[test]
fn a_list_without_a_step_ticks_once_even_for_no_time() {
    assert_eq!(ticks(systems![tick], &[0.0, 30.0]), [1, 1]);
}

#[test]
fn a_nested_list_ticks_once_for_each_tick_of_its_parent() {
    assert_eq!(frame(systems![].with(systems![tick]).fixed_step(0.25), 0.8), ["0.25"; 3]);
}

#[test]
fn one_second_is_sixty_ticks_however_it_is_cut() {
    for rate in [1, 7, 30, 144, 1000] {
        let counts = ticks(systems![tick].fixed_step(STEP), &vec![1.0 / rate as f32; rate]);
        assert_eq!(counts.iter().sum::<usize>(), 60, "at {rate} Hz");
    }
}

#[test]
#[cfg_attr(miri, ignore = "too long")]
fn an_hour_at_the_step_is_exactly_one_tick_a_frame() {
    let mut world = World::new();
    let list = world.add_system(systems![].fixed_step(STEP));
    for frame in 1..=216_000 {
        world.update(STEP);
        assert_eq!(world.clock(list).unwrap().tick(), frame);
    }
    assert!((world.clock(list).unwrap().elapsed() - 3600.0).abs() < 1e-6);
}

#[test]
fn a_stall_pays_one_second_and_drops_the_rest() {
    assert_eq!(ticks(systems![tick].fixed_step(STEP), &[30.0, 0.0, STEP]), [60, 0, 1]);
}

#[test]
fn max_time_limits_a_payout() {
    assert_eq!(ticks(systems![tick].fixed_step(0.25).max_time(0.5), &[9.0, 0.0]), [2, 0]);
}

#[test]
fn max_time_is_never_less_than_one_step() {
    assert_eq!(ticks(systems![tick].fixed_step(2.0), &[1.0, 1.0, 9.0]), [0, 1, 1]);
}

#[test]
fn max_step_cuts_a_long_tick_into_whole_steps_and_the_rest() {
    let cut = |dt| frame(systems![tick].max_step(0.5), dt);
    assert_eq!(cut(1.25), ["0.5", "0.5", "0.25"]);
    assert_eq!(cut(1.0), ["0.5", "0.5"]);
    assert_eq!(cut(0.25), ["0.25"]);
}

#[test]
fn time_scales_multiply() {
    assert_eq!(
        frame(systems![tick].with(systems![tick].time_scale(0.25)).time_scale(2.0), 1.0),
        ["2", "0.5"]
    );
}

#[test]
fn time_counts_the_ticks_of_its_own_clock_from_one() {
    #[update]
    fn read(time: &Time) {
        note!("{} {}", time.tick(), time.elapsed());
    }
    assert_eq!(
        frame(systems![read].with(systems![read].fixed_step(0.25)), 0.5),
        ["1 0.5", "1 0.25", "2 0.5"]
    );
}

#[test]
fn a_late_update_runs_once_a_frame_with_the_time_that_its_list_advanced() {
    assert_eq!(frame(systems![late].fixed_step(0.25), 0.625), ["late 0.5 0.5"]);
    assert_eq!(frame(systems![late].fixed_step(0.25), 0.0625), ["late 0 0.25"]);
}

#[test]
fn the_root_blend_is_one() {
    assert_eq!(frame(systems![late], 0.5), ["late 0.5 1"]);
}

#[test]
fn lists_without_a_step_and_struct_systems_have_their_parents_blend() {
    struct Camera;
    #[system]
    impl Camera {
        #[late_update]
        fn follow(&self, time: &Time) {
            note!("{}", time.blend());
        }
    }
    assert_eq!(
        frame(systems![].with(systems![late]).with(Camera).fixed_step(0.5), 0.625),
        ["late 0.5 0.25", "0.25"]
    );
}

#[test]
fn a_paused_list_keeps_its_bank_and_drops_new_time() {
    let mut world = World::new();
    let list = world.add_system(systems![tick].fixed_step(0.5));
    world.update(0.375);
    world.clock_mut(list).unwrap().set_paused(true);
    world.update(0.75);
    world.clock_mut(list).unwrap().set_paused(false);
    assert_eq!([0.0, 0.125].map(|dt| notes(|| world.update(dt)).len()), [0, 1]);
}

#[test]
fn a_paused_list_runs_only_hooks_and_listeners() {
    #[on_add]
    fn born(_: &Hp) {
        note!("hook");
    }
    #[on_event]
    fn hear(_: &Ping) {
        note!("listener");
    }
    let mut world = World::new();
    let list = world.add_system(systems![tick, late, born, hear].with(systems![tick, late]));
    world.clock_mut(list).unwrap().set_paused(true);
    assert_eq!(
        notes(|| {
            world.update(1.0);
            world.spawn(Hp(1));
            world.send(Ping(0));
        }),
        ["hook", "listener"]
    );
}

#[test]
fn a_negative_or_non_finite_dt_counts_as_zero() {
    for dt in [-1.0, f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        assert_eq!(frame(systems![tick], dt), ["0"]);
        assert_eq!(ticks(systems![tick].fixed_step(0.5), &[0.25, dt, 0.25]), [0, 0, 1]);
    }
}

#[test]
fn a_step_that_is_not_positive_panics_when_set() {
    let mut world = World::new();
    let list = world.add_system(systems![]);
    for step in [0.0, -1.0, f32::NAN] {
        assert_panics(&["fixed_step", "positive"], || systems![].fixed_step(step));
        assert_panics(&["max_step", "positive"], || systems![].max_step(step));
        assert_panics(&["positive"], || world.clock_mut(list).unwrap().set_fixed_step(step));
    }
}

#[test]
fn max_step_passes_on_a_tick_of_no_length() {
    assert_eq!(frame(systems![tick].max_step(0.5), 0.0), ["0"]);
}

#[test]
#[cfg_attr(miri, ignore = "too long")]
fn a_fixed_step_inside_another_does_not_drift() {
    let list = systems![].with(systems![tick].fixed_step(0.1)).fixed_step(STEP);
    assert_eq!(ticks(list, &[1.0; 600]), [10; 600]);
}
