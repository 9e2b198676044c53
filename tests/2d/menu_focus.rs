//! Where the focus goes, and how widgets are told apart.

use crate::menu_stage::*;

#[test]
fn the_first_widget_has_the_focus_in_the_first_frame_unless_another_asks() {
    let mut game = game(fill(|ui, state| {
        ui.panel(Anchor::CENTER, |ui| {
            ui.label("Title");
            state.flag = ui.button("A").is_focused();
            ui.focus(state.index == 1).button("B");
        });
    }));
    game.draw();
    assert!(game.state().flag);
    game.state().index = 1;
    assert_eq!(game.settle().focus(), "B");

    let mut game = menu(|ui, _| _ = (ui.button("Yes"), ui.autofocus().button("No")));
    assert_eq!(game.focus(), "No");
    assert_eq!(game.keys([Key::Up]).settle().focus(), "Yes");
}

#[test]
fn the_focus_walks_a_grid_as_a_model_does() {
    const COLUMNS: i32 = 4;
    const ROWS: i32 = 3;
    let mut game = menu(|ui, _| {
        ui.grid(COLUMNS as usize, |ui| {
            for cell in 0..COLUMNS * ROWS {
                ui.button(cell.to_string());
            }
        });
    });
    let moves = [
        (Key::Up, -IVec2::Y),
        (Key::Down, IVec2::Y),
        (Key::Left, -IVec2::X),
        (Key::Right, IVec2::X),
    ];
    let (mut random, mut cell) = (Random::new(5), IVec2::ZERO);
    for _ in 0..100 {
        let (key, step) = moves[random.range(0..4usize)];
        cell = (cell + step).clamp(IVec2::ZERO, ivec2(COLUMNS, ROWS) - 1);
        assert_eq!(game.keys([key]).focus(), (cell.y * COLUMNS + cell.x).to_string());
    }
}

#[test]
fn tab_goes_round_in_the_order_of_the_code() {
    let mut game = buttons(&["A", "B", "C"]);
    assert_eq!(game.keys([Key::Tab; 4]).focus(), "B");
    assert_eq!(game.press(Key::LeftShift).keys([Key::Tab; 2]).focus(), "C");
}

#[test]
fn the_focus_crosses_to_another_panel() {
    let mut game = with_ui(|ui, _| {
        ui.panel(Anchor::LEFT, |ui| ui.button("West"));
        ui.panel(Anchor::TOP_RIGHT, |ui| ui.button("East"));
    });
    assert_eq!(game.focus(), "West");
    assert_eq!(game.keys([Key::Right]).focus(), "East");
}

fn rows_of_names() -> Headless {
    let mut game = menu(|ui, state| {
        for name in state.names.clone() {
            ui.row(|ui| {
                ui.grow().label(&name);
                if ui.button("Drop").clicked() {
                    state.clicks.push(name);
                }
            });
        }
    });
    game.state().names = names(&["Axe", "Bow", "Cap"]);
    game.settle();
    game
}

#[test]
fn the_focus_stays_with_its_row_however_the_list_around_it_changes() {
    let mut game = rows_of_names();
    game.keys([Key::Down]);
    let mut random = Random::new(9);
    for round in 0..60 {
        let names = &mut game.state().names;
        let place = random.range(0..names.len());
        if names.len() < 8 && random.chance(0.6) {
            names.insert(place, format!("Item {round}"));
        } else if names[place] != "Bow" {
            names.remove(place);
        }
        game.draw();
        assert_eq!(game.keys([Key::Enter]).state().clicks.pop().unwrap(), "Bow");
    }
}

#[test]
fn when_its_widget_goes_the_focus_takes_the_one_that_moves_up() {
    let mut game = rows_of_names();
    game.keys([Key::Down]).state().names.remove(1);
    assert_eq!(game.settle().keys([Key::Enter]).state().clicks, ["Cap"]);
}

#[test]
fn widgets_with_one_label_are_each_their_own() {
    let mut game = menu(|ui, state| {
        for index in 0..3 {
            if ui.button("OK").clicked() {
                state.clicks.push(index.to_string());
            }
        }
    });
    let last = game.widgets()[2].area.center();
    game.keys([Key::Down, Key::Enter]).point(last).keys([MouseButton::Left]).clicked("OK");
    assert_eq!(game.state().clicks, ["1", "2", "0"]);
}

#[test]
fn keys_keep_the_focus_with_widgets_that_look_alike() {
    let mut game = menu(|ui, state| {
        for name in state.names.clone() {
            if ui.keyed(&name, |ui| ui.button("Open")).clicked() {
                state.clicks.push(name);
            }
        }
    });
    game.state().names = names(&["a", "b", "c"]);
    game.settle().keys([Key::Down]).state().names.remove(0);
    assert_eq!(game.settle().keys([Key::Enter]).state().clicks, ["b"]);
}

#[test]
fn a_button_whose_label_keeps_changing_keeps_the_focus_and_misses_no_click() {
    for frames_a_label in [1, 2, 3] {
        let mut game = menu(move |ui, state| {
            state.index += 1;
            ui.button("Other");
            state.button(ui, &format!("Skip in {}", state.index / frames_a_label));
        });
        game.keys([Key::Down]);
        for _ in 0..6 {
            game.keys([Key::Enter]).settle().draw();
        }
        assert_eq!(game.state().clicks.len(), 6);
    }
}

#[test]
fn a_new_page_starts_at_its_first_widget() {
    let mut game = menu(|ui, state| {
        if state.flag {
            ui.button("Sound");
            ui.button("Back");
        } else {
            ui.button("Play");
            state.flag = ui.button("Settings").clicked();
        }
    });
    assert_eq!(game.keys([Key::Down, Key::Enter]).settle().focus(), "Sound");
}

#[test]
fn a_modal_panel_takes_the_focus_and_the_pointer_and_gives_them_back() {
    let mut game = with_ui(|ui, state| {
        if state.flag {
            state.flag =
                !ui.panel(Panel::at(Anchor::CENTER).modal(), |ui| ui.button("No")).clicked();
        }
        ui.panel(Anchor::LEFT, |ui| {
            state.button(ui, "Play");
            state.flag |= ui.button("Quit").clicked();
        });
    });
    let play = game.area("Play").center();
    assert_eq!(game.keys([Key::Down, Key::Enter]).settle().keys([Key::Left]).focus(), "No");
    assert_mentions(&game.click("Play").err().unwrap().to_string(), &["covers it", "\"No\""]);
    assert!(game.point(play).keys([MouseButton::Left]).state().clicks.is_empty());
    assert_eq!(game.keys([Key::Enter]).settle().focus(), "Quit");
}

#[test]
fn a_panel_that_appears_by_itself_does_not_steal_the_focus() {
    let mut game = with_ui(|ui, state| {
        ui.panel(Anchor::LEFT, |ui| ui.button("Mine"));
        if state.flag {
            ui.panel(Anchor::RIGHT, |ui| ui.button("Offer"));
        }
    });
    game.state().flag = true;
    assert_eq!(game.settle().focus(), "Mine");
}

#[test]
fn a_covered_scenes_menu_stays_drawn_takes_no_input_and_keeps_its_focus() {
    let mut game = buttons(&["A", "B"]);
    let alone = game.keys([Key::Down]).settle().quads();
    game.scenes().push_overlay(|_| {});
    assert_eq!(game.settle().keys([Key::Up]).press(Key::Enter).quads(), alone);
    assert!(game.world().resource::<Input>().pressed(Key::Enter));
    game.scenes().pop();
    assert_eq!(game.settle().focus(), "B");
    assert!(game.state().clicks.is_empty());
}
