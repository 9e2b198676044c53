//! Scrolling areas and lists.

use crate::menu_stage::*;

/// A button is 36 high, and the gap is 6.
const PITCH: f32 = 42.0;

fn list_of(count: usize) -> Headless {
    menu(move |ui, state| {
        state.index = 0;
        ui.height(5.0 * PITCH - 6.0).list(count, |ui, row| {
            state.index += 1;
            state.button(ui, &row.to_string());
        });
        state.button(ui, "Back");
    })
}

fn rows(range: std::ops::Range<usize>) -> Vec<String> {
    range.map(|row| row.to_string()).chain(["Back".to_string()]).collect()
}

#[test]
fn a_list_builds_as_many_rows_whatever_its_length() {
    let built = [100, 10_000, 100_000_000].map(|count| list_of(count).state().index);
    assert_eq!(built, [built[0]; 3]);
    assert!((5..10).contains(&built[0]));
}

#[test]
fn the_wheel_scrolls_two_rows_a_notch_and_stops_at_the_ends() {
    let mut game = list_of(100);
    let inside = game.area("2").center();
    assert_eq!(
        game.point(inside).input(InputEvent::Wheel(-Vec2::Y * 3.0)).settle().texts(),
        rows(6..11)
    );
    assert_eq!(game.input(InputEvent::Wheel(-Vec2::Y * 1e9)).settle().texts(), rows(95..100));
    assert_eq!(game.input(InputEvent::Wheel(Vec2::NAN)).settle().texts(), rows(95..100));
    assert_eq!(
        game.input(InputEvent::Wheel(Vec2::INFINITY.min(Vec2::Y * 1e9))).settle().texts(),
        rows(0..5)
    );
}

#[test]
fn the_focus_visits_every_row_in_view_and_then_leaves_the_list() {
    let mut game = list_of(30);
    for row in 1..30 {
        assert_eq!(game.keys([Key::Down]).focus(), row.to_string());
    }
    assert_eq!(game.keys([Key::Down]).focus(), "Back");
    assert_eq!(game.keys([Key::Up]).focus(), "29");
}

#[test]
fn many_presses_in_one_frame_all_count() {
    let mut game = list_of(1000);
    for _ in 0..50 {
        game.tap(Key::Down);
    }
    assert_eq!(game.settle().focus(), "50");
}

#[test]
fn end_and_home_reach_the_ends_of_a_long_list_exactly() {
    let mut game = list_of(100_000_000);
    let first = game.area("0");
    assert_eq!(game.keys([Key::End]).settle().focus(), "99999999");
    assert_eq!(game.texts(), rows(99_999_995..100_000_000));
    assert_eq!(game.area("99999995").y, first.y);
    assert_eq!(game.keys([Key::Home]).settle().focus(), "0");
    assert_eq!(game.keys([Key::PageDown]).settle().focus(), "4");
}

#[test]
fn the_focus_survives_being_scrolled_away() {
    let mut game = list_of(1000);
    let inside = game.area("1").center();
    game.point(inside).input(InputEvent::Wheel(-Vec2::Y * 100.0)).settle();
    assert_eq!(game.keys([Key::Down]).settle().focus(), "2");
}

#[test]
fn a_finger_drags_the_list_and_clicks_nothing() {
    let mut game = list_of(100);
    let start = game.area("4").center();
    let end = start - Vec2::Y * 3.0 * PITCH;
    game.input(InputEvent::TouchStarted(1, start)).input(InputEvent::TouchMoved(1, end)).settle();
    assert_eq!(game.input(InputEvent::TouchEnded(1, end)).settle().texts(), rows(3..8));
    assert!(game.state().clicks.is_empty());
}

#[test]
fn the_thumb_drags_to_the_end() {
    let mut game = list_of(100);
    let thumb = vec2(game.area("Back").max().x - 2.0, game.area("0").y + 4.0);
    game.point(thumb)
        .press(MouseButton::Left)
        .point(thumb + Vec2::Y * 300.0)
        .release(MouseButton::Left);
    assert_eq!(game.settle().texts(), rows(95..100));
}

#[test]
fn nothing_of_a_list_is_drawn_outside_it() {
    let mut game = with_ui(|ui, _| {
        ui.hud(Anchor::TOP_LEFT, |ui| {
            ui.height(100.0).list(50, |ui, row| _ = ui.button(format!("Row {row}")))
        });
    });
    game.point_at(30.0, 30.0).input(InputEvent::Wheel(-Vec2::Y * 0.2)).settle();
    let drawn = bounds(&game.quads());
    assert_eq!((drawn.y, drawn.max().y), (14.0, 114.0));
    assert_mentions(&game.click("Row 30").err().unwrap().to_string(), &["no widget shows"]);
}

#[test]
fn a_list_that_shrinks_or_is_empty_shows_what_is_left() {
    let mut game = menu(|ui, state| ui.list(state.index, |ui, row| _ = ui.button(row.to_string())));
    assert!(game.texts().is_empty());
    game.state().index = 500;
    game.settle().keys([Key::End]).settle().state().index = 2;
    assert_eq!(game.settle().texts(), ["0", "1"]);
    assert_ne!(game.focus(), "");
}

#[test]
fn a_list_has_its_size_in_its_first_frame_and_scrolls_to_a_row_that_is_asked_for() {
    let mut game = game(fill(|ui, state| {
        let row = state.flag.then_some(700);
        ui.panel(Anchor::CENTER, |ui| {
            ui.show_row(row).list(1000, |ui, row| ui.label(format!("{row:04}")))
        });
    }));
    game.draw();
    let first = game.widgets();
    assert_eq!(game.settle().widgets(), first);
    game.state().flag = true;
    assert_eq!(game.settle().texts().last().unwrap(), "0700");
}

#[test]
fn a_panel_that_is_too_high_scrolls_with_the_focus() {
    let mut game = menu(|ui, _| {
        for row in 0..40 {
            ui.button(row.to_string());
        }
    });
    assert!(game.widget("39").is_err());
    let last = game.keys([Key::Down; 39]).settle().area("39");
    assert!(last.h == 36.0 && last.max().y < 600.0);
}

#[test]
fn text_with_nothing_to_focus_scrolls_by_keys() {
    let mut game = menu(|ui, _| {
        ui.height(100.0).scroll(|ui| {
            for line in 0..20 {
                ui.label(format!("Line {line}"));
            }
        });
        ui.button("Accept");
    });
    let mut presses = 0;
    while game.focus() != "Accept" {
        game.keys([Key::Down]);
        presses += 1;
        assert!(presses < 20);
    }
    assert!(game.widget("Line 19").is_ok() && game.widget("Line 0").is_err());
}
