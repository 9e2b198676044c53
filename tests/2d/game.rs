//! The frame as a whole: its order, its cap on time, the debug overlay, and having no display.

use crate::stage::*;

#[update]
fn tick(dt: f32) {
    note!("{dt}");
}

#[test]
fn a_frame_is_input_then_updates_then_late_updates_then_drawing() {
    #[draw]
    fn last(_: &mut Canvas) {
        note!("draw");
    }
    #[late_update]
    fn late() {
        note!("late");
    }
    #[update]
    fn first(input: &Input) {
        note!("update {}", input.down(MouseButton::Left));
    }
    let mut game = game_with(systems![last, late, first]);
    assert_eq!(game.press(MouseButton::Left).notes(STEP), ["update true", "late", "draw"]);
}

#[test]
fn frame_time_is_capped_at_a_quarter_of_a_second() {
    let mut game = game_with(systems![tick]);
    assert_eq!([0.2, 30.0].map(|dt| game.notes(dt)), [["0.2"], ["0.25"]]);
}

#[test]
fn the_cap_on_frame_time_can_be_set() {
    let game = setup().max_frame_time(2.0).headless(|world| _ = world.add_system(systems![tick]));
    assert_eq!(game.unwrap().notes(30.0), ["2"]);
}

#[test]
fn a_frame_time_that_makes_no_sense_counts_as_zero() {
    let mut game = game_with(systems![tick]);
    assert_eq!([-1.0, f32::NAN].map(|dt| game.notes(dt)), [["0"], ["0"]]);
}

#[test]
fn settings_out_of_range_are_refused_by_name() {
    assert_panics(&["size", "0×600"], || Game::new("Test", 0, 600));
    assert_panics(&["size", "9000×600"], || setup().window_size(9000, 600));
    assert_panics(&["max_frame_time", "NaN"], || setup().max_frame_time(f32::NAN));
}

#[test]
fn f3_shows_and_hides_the_debug_overlay_over_the_game() {
    let mut game = game(|world| _ = world.spawn(mark(1)));
    let plain = game.quads();
    let shown = game.tap(Key::F3).quads();
    assert!(shown.len() > plain.len() && shown.starts_with(&plain));
    game.scenes().push_overlay(|_| {});
    assert!(game.quads().len() > plain.len());
    assert_eq!(game.tap(Key::F3).quads(), plain);
}

#[test]
fn the_debug_key_can_be_changed_or_taken_away() {
    let shows = |key: Option<Key>, tapped: Key| {
        !setup().debug_key(key).headless(|_| {}).unwrap().tap(tapped).quads().is_empty()
    };
    assert!(shows(Some(Key::F1), Key::F1));
    assert!(!shows(Some(Key::F1), Key::F3) && !shows(None, Key::F3));
}

#[test]
fn the_debug_overlay_writes_out_entities_and_systems() {
    let letters = |entities: usize, name: &str| {
        let mut game = game_with(systems![].named(name));
        game.world_mut().spawn_batch((0..entities).map(|_| Enemy));
        game.tap(Key::F3).quads().len()
    };
    assert_eq!(letters(1000, "a"), letters(2, "a") + 3);
    assert_eq!(letters(2, "abcde"), letters(2, "a") + 4);
}

#[test]
#[cfg(target_os = "linux")]
fn running_without_a_display_is_an_error_that_says_so() {
    if is_second_run() {
        return eprintln!("{}", setup().run(|_| {}).unwrap_err());
    }
    let mut child = std::process::Command::new(std::env::current_exe().unwrap());
    child.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    let stderr = run_again("game::running_without_a_display_is_an_error_that_says_so", &mut child);
    assert_mentions(only(stderr.lines()), &["no display", "Game::headless"]);
}
