//! Text fields.

use crate::menu_stage::*;

fn field() -> Headless {
    menu(|ui, state| {
        state.flag |= ui.max_letters(12).text_field("Name", &mut state.text).clicked();
        ui.button("OK");
    })
}

#[test]
fn editing_agrees_with_a_list_of_letters() {
    // The second is two characters, and the third is four bytes.
    const LETTERS: [&str; 4] = ["a", "e\u{301}", "😀", " "];
    let mut game = field();
    let (mut letters, mut caret, mut anchor) = (Vec::new(), 0usize, 0usize);
    let mut random = Random::new(3);
    for _ in 0..300 {
        let selection = caret.min(anchor)..caret.max(anchor);
        match random.range(0..7) {
            0..=2 if letters.len() < 12 => {
                let letter = LETTERS[random.range(0..4usize)];
                game.type_text(letter);
                letters.splice(selection.clone(), [letter]);
                caret = selection.start + 1;
            }
            0..=3 => {
                game.tap(Key::Backspace);
                caret =
                    if selection.is_empty() { caret.saturating_sub(1) } else { selection.start };
                letters.drain(caret..selection.end);
            }
            4 => {
                game.tap(Key::Left);
                caret =
                    if selection.is_empty() { caret.saturating_sub(1) } else { selection.start };
            }
            5 => {
                game.tap(Key::Right);
                caret = if selection.is_empty() {
                    (caret + 1).min(letters.len())
                } else {
                    selection.end
                };
            }
            _ => {
                game.press(Key::LeftShift).tap(Key::Left).release(Key::LeftShift);
                caret = caret.saturating_sub(1);
                continue;
            }
        }
        anchor = caret;
        game.draw();
        assert_eq!(game.state().text, letters.concat());
    }
}

#[test]
fn a_field_takes_no_more_than_its_letters_and_no_endless_marks() {
    let mut game = field();
    assert_eq!(game.type_text("0123456789abcdef\n").settle().state().text, "0123456789ab");
    assert!(game.type_text(&"\u{301}".repeat(5000)).settle().state().text.len() <= 12 * 32);
}

#[test]
fn words_are_selected_cut_and_copied() {
    let mut game = field();
    game.type_text("red fox")
        .press(Key::LeftControl)
        .press(Key::LeftShift)
        .keys([Key::Left, Key::X]);
    assert_eq!((game.clipboard().to_string(), &*game.state().text), ("fox".to_string(), "red "));
    assert_eq!(game.keys([Key::A, Key::C]).clipboard(), "red ");
    assert_eq!(game.type_text("new").settle().state().text, "new");
}

#[test]
fn a_shortcut_goes_by_the_letter_on_its_key() {
    let mut game = field();
    game.world_mut().resource_mut::<Input>().set_key_labels(crate::platforms::french());
    game.type_text("fox").settle().press(Key::LeftControl);
    assert_eq!(game.keys([Key::A, Key::C]).clipboard(), "");
    assert_eq!(game.keys([Key::Q, Key::C]).clipboard(), "fox");
}

#[test]
fn a_click_puts_the_caret_between_letters_and_a_drag_selects() {
    let mut game = field();
    game.type_text("mmmm").settle();
    let left = game.widget("mmmm").unwrap().text_area;
    let letter = Text::new("m").measure(&Assets::new()).x;
    let after = |count: f32| vec2(left.x + letter * count, left.center().y);
    game.point(after(1.0)).press(MouseButton::Left).point(after(3.0)).release(MouseButton::Left);
    assert_eq!(game.type_text("-").settle().state().text, "m-m");
}

#[test]
fn typing_does_not_reach_the_game_but_other_keys_do() {
    let mut game = field();
    game.press(Key::W).type_text("w").press(Key::Space).press(Key::F5).draw();
    let seen: Vec<_> = game.world().resource::<Input>().events().collect();
    assert_eq!(seen, [InputEvent::Pressed(Key::F5.into())]);
    assert!(game.world().resource::<Screen>().takes_text() && !game.state().flag);
    assert!(game.keys([Key::Enter]).state().flag);
    assert!(!game.keys([Key::Down]).world().resource::<Screen>().takes_text());
}

#[test]
fn the_game_may_change_the_text_under_the_caret() {
    let mut game = field();
    game.type_text("abcde").keys([Key::Left, Key::Left]).state().text = "😀".into();
    assert_eq!(game.type_text("x").settle().state().text, "x😀");
}

#[test]
fn a_field_in_a_hud_has_the_keys_from_a_click_until_enter() {
    let mut game =
        with_ui(|ui, state| _ = ui.hud(Anchor::BOTTOM, |ui| ui.text_field("Say", &mut state.text)));
    game.type_text("no").settle().clicked("Say").type_text("hi").keys([Key::Enter]);
    assert_eq!(game.type_text("no").settle().state().text, "hi");
}

#[test]
fn a_pad_types_on_a_keyboard_on_the_screen() {
    use PadButton::{Down, Right, South, West};
    let mut game = field();
    game.keys([South]).settle().keys([Down, South, Right, South, South, West]);
    assert_eq!(game.clicked("Shift").clicked("A").state().text, "qwA");
    assert!(game.clicked("Done").state().flag);
    assert_eq!(game.focus(), "Name");
}

#[test]
fn a_finger_opens_that_keyboard_too() {
    let mut game = field();
    let name = game.area("Name").center();
    game.input(InputEvent::TouchStarted(1, name)).input(InputEvent::TouchEnded(1, name)).settle();
    assert_eq!(game.clicked("7").state().text, "7");
}
