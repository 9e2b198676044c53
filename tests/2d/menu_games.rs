//! Menus as real games have them: a title, a shop, a chat, name plates and a side panel.

use crate::menu_stage::*;

#[test]
fn a_test_clicks_through_pages_with_one_frame_for_each_click() -> runaway::Result {
    let mut game = game(fill(|ui, state| {
        ui.panel(Anchor::CENTER, |ui| match state.index {
            0 if ui.button("Options").clicked() => state.index = 1,
            1 if ui.button("Sound").clicked() => state.index = 2,
            2 => _ = ui.toggle("Mute", &mut state.flag),
            _ => {}
        });
    }));
    for text in ["Options", "Sound", "Mute"] {
        game.click(text)?.step(0.1)?;
    }
    assert!(game.state().flag);
    Ok(())
}

#[test]
fn escape_opens_a_menu_and_then_closes_one_panel_at_a_time() {
    let mut game = with_ui(|ui, state| {
        if state.index == 0 && ui.back_pressed() {
            state.index = 1;
        }
        if state.index == 2 {
            ui.panel(Panel::at(Anchor::TOP).modal(), |ui| {
                state.index -= usize::from(ui.back_pressed())
            });
        }
        if state.index >= 1 {
            ui.panel(Anchor::CENTER, |ui| {
                state.index += usize::from(ui.button("Quit").clicked());
                state.index -= usize::from(ui.back_pressed());
            });
        }
    });
    let keys = [Key::Escape, Key::Enter, Key::Escape, Key::Escape];
    assert_eq!(keys.map(|key| game.keys([key]).settle().state().index), [1, 2, 1, 0]);
}

fn shop() -> Headless {
    menu(|ui, state| {
        ui.row(|ui| {
            ui.grow().list(100, |ui, row| {
                if ui.clickable(|ui| ui.label(format!("Item {row}"))).clicked() {
                    state.clicks.push(row.to_string());
                }
            });
            ui.grow().scroll(|ui| ui.label("Details"));
        });
    })
}

#[test]
fn rows_that_look_alike_keep_their_focus_and_clicks_while_a_list_scrolls() {
    let mut game = shop();
    for row in 1..40 {
        assert_eq!(game.keys([Key::Down]).settle().focus(), format!("Item {row}"));
    }
    let point = game.area("Item 38").center();
    game.point(point).input(InputEvent::Wheel(-Vec2::Y)).tap(MouseButton::Left).draw();
    assert_eq!(game.state().clicks, ["38"]);
}

#[test]
fn what_scrolls_in_a_row_grows_sideways_only() {
    let game = shop();
    // Half of the view is 300 high, and a row with its gap 42.
    assert_eq!(game.texts().len(), 300 / 42 + 1);
    assert!(game.area("Details").h < 30.0 && game.area("Details").w > 60.0);
}

#[test]
fn a_panel_is_wide_enough_for_what_grows_in_its_rows() {
    let long = "A label that is much longer";
    let alone = menu(move |ui, _| _ = ui.button(long)).area(long);
    let game = menu(move |ui, _| {
        ui.row(|ui| [long, "OK"].into_iter().for_each(|it| _ = ui.grow().button(it)))
    });
    for label in [long, "OK"] {
        assert!(game.area(label).size().abs_diff_eq(alone.size(), 1.0), "{:?}", game.area(label));
    }
}

#[test]
fn the_focus_follows_a_label_through_a_list() {
    let mut game = menu(|ui, state| {
        ui.list(state.names.len(), |ui, row| _ = ui.button(&state.names[row]));
    });
    game.state().names = names(&["B", "C", "D"]);
    game.settle().keys([Key::Down]).state().names.insert(0, "A".into());
    assert_eq!(game.settle().focus(), "C");
}

#[test]
fn a_list_opens_at_the_row_that_is_asked_for() {
    for wanted in [500, 999] {
        let mut game = game(fill(move |ui, state| {
            let row = (!std::mem::replace(&mut state.flag, true)).then_some(wanted);
            ui.panel(Anchor::CENTER, |ui| {
                ui.show_row(row).list(1000, |ui, row| _ = ui.button(row.to_string()))
            });
        }));
        game.draw();
        assert_eq!(game.focus(), wanted.to_string());
        assert_eq!(game.settle().focus(), wanted.to_string());
    }
}

#[test]
fn a_chat_follows_its_end_unless_the_player_has_scrolled_back() {
    for is_list in [false, true] {
        let mut game = with_ui(move |ui, state| {
            ui.hud(Anchor::BOTTOM_LEFT, |ui| {
                let line = |ui: &mut Ui, line: usize| ui.label(format!("Line {line}"));
                match ui.height(100.0).follow_end() {
                    ui if is_list => ui.list(50 + state.index, line),
                    ui => ui.scroll(|ui| (0..50 + state.index).for_each(|it| line(ui, it))),
                }
            });
        });
        let last_after = |game: &mut Headless, added: usize| {
            game.state().index += added;
            game.draw();
            game.texts().pop().unwrap()
        };
        assert_eq!([0, 30].map(|added| last_after(&mut game, added)), ["Line 49", "Line 79"]);
        let point = game.area("Line 78").center();
        let earlier = game.point(point).input(InputEvent::Wheel(Vec2::Y)).settle().texts().pop();
        assert_ne!(earlier.as_deref(), Some("Line 79"));
        assert_eq!(Some(last_after(&mut game, 5)), earlier);
        game.input(InputEvent::Wheel(-Vec2::Y * 100.0)).settle();
        assert_eq!(last_after(&mut game, 1), "Line 85");
    }
}

#[test]
fn a_side_panel_fills_the_height_and_its_list_takes_what_is_left() {
    let mut game = with_ui(|ui, state| {
        ui.grow().panel(Anchor::LEFT, |ui| {
            ui.button("Top");
            ui.grow().list(state.index, |ui, row| _ = ui.button(row.to_string()));
            ui.button("Bottom");
        });
    });
    for count in [0, 3, 1000] {
        game.state().index = count;
        let inset = 14.0 + 18.0;
        assert_eq!(
            (game.settle().area("Top").y, game.area("Bottom").max().y),
            (inset, 600.0 - inset)
        );
    }
    assert_eq!(game.texts().len(), (536_usize - 2 * 42).div_ceil(42) + 2);
}

#[test]
fn a_list_that_grows_is_seen_in_a_panel_with_no_room_to_spare() {
    let game = menu(|ui, _| ui.grow().list(10, |ui, row| _ = ui.button(row.to_string())));
    assert_eq!(game.texts(), ["0", "1", "2"]);
}

#[test]
fn a_swipe_goes_on_scrolling_until_it_slows_down_or_a_finger_stops_it() {
    let swiped = || {
        let mut game =
            menu(|ui, state| ui.list(1000, |ui, row| state.button(ui, &row.to_string())));
        game.input(InputEvent::TouchStarted(1, vec2(400.0, 420.0)));
        for y in [336.0, 252.0] {
            game.input(InputEvent::TouchMoved(1, vec2(400.0, y))).draw();
        }
        game.input(InputEvent::TouchEnded(1, vec2(400.0, 252.0))).draw();
        game
    };
    let first_row = |game: &mut Headless| {
        (0..40).for_each(|_| _ = game.draw());
        game.texts()[0].parse::<usize>().unwrap()
    };
    // The finger moves 4 rows, at 32 rows a second. The glide is 0.35 seconds of that, less the last half row,
    // which would be too slow. That makes 14.7 rows.
    assert_eq!(first_row(&mut swiped()), 15);

    let (mut game, point) = (swiped(), vec2(400.0, 300.0));
    game.input(InputEvent::TouchStarted(2, point)).input(InputEvent::TouchEnded(2, point));
    assert_eq!(first_row(&mut game), 6, "one frame of the glide is 1.8 rows");
    assert!(game.state().clicks.is_empty());
}

#[test]
fn name_plates_lie_under_a_menu_whichever_is_built_first() {
    let mut game = with_ui(|ui, state| {
        ui.panel(Anchor::CENTER, |ui| state.button(ui, "Resume"));
        ui.hud(Panel::over(vec2(400.0, 318.0)), |ui| state.button(ui, "Goblin"));
    });
    assert_eq!(game.point_at(400.0, 300.0).keys([MouseButton::Left]).state().clicks, ["Resume"]);
}

#[test]
fn a_name_plate_is_not_shown_in_the_other_half_of_a_split_screen() {
    let mut game = with_ui(|ui, _| {
        ui.hud(Panel::over(vec2(0.0, 0.0)), |ui| ui.label("Near"));
        ui.hud(Panel::over(vec2(400.0, 0.0)), |ui| ui.label("Far"));
    });
    game.spawn((Transform::IDENTITY, Camera::default().viewport(0.0, 0.0, 0.5, 1.0)));
    assert_eq!(game.settle().texts(), ["Near"]);
}

#[test]
fn name_plates_take_draw_calls_by_the_depth_of_their_piles_and_keep_their_order() {
    let mut game = with_ui(|ui, _| {
        for number in 0..200_u8 {
            let pile = vec2((number / 2 % 10).into(), (number / 20).into());
            ui.hud(Panel::over(pile * 55.0 + 50.0), |ui| {
                ui.image(Sprite::new("rgba.png").tint(shade(number)), vec2(8.0, 8.0));
                ui.label("A");
            });
        }
    });
    let order: Vec<u8> = marks(game.draw()).into_iter().filter(|&blue| blue < 200).collect();
    assert_eq!(order, (0..200).step_by(2).chain((1..200).step_by(2)).collect::<Vec<u8>>());
    assert_eq!(game.frame().draw_calls(), 4);
}

#[test]
fn paint_goes_to_the_widget_before_an_inner_panel() {
    let mut game = menu(|ui, _| {
        ui.widget("Map", vec2(200.0, 100.0), Sense::Nothing);
        ui.panel(Anchor::TOP, |ui| ui.label("A hint"));
        ui.paint(|canvas, area| canvas.rect(area.center(), area.size(), shade(7)));
    });
    let painted = game.quads().into_iter().filter(|quad| quad.color == shade(7).to_bytes());
    assert_rect(only(painted).bounds(), [300.0, 250.0, 200.0, 100.0]);
}

#[test]
fn a_world_with_no_game_keeps_no_panels() {
    let token = std::sync::Arc::new(());
    let (mut world, own) = (World::new(), token.clone());
    fill(move |ui, state| {
        let held = own.clone();
        ui.panel(Anchor::CENTER, |ui| {
            state.index += 1;
            ui.widget("Own", Vec2::ONE, Sense::Click);
            ui.paint(move |_, _| drop(held.clone()));
        });
    })(&mut world);
    (0..5).for_each(|_| world.update(STEP));
    assert_eq!((world.resource::<State>().index, std::sync::Arc::strong_count(&token)), (5, 2));
}

#[test]
fn a_menu_that_is_added_in_the_middle_of_a_frame_is_never_shown_with_the_wrong_theme() {
    #[update]
    fn add_menu(commands: &mut Commands) {
        commands.run(|world: &mut World| {
            if world.get_resource::<Ui>().is_none() {
                fill(|_, _| {})(world);
                world.insert_resource(Ui::default());
                world
                    .resource_mut::<Ui>()
                    .panel(Panel::at(Anchor::CENTER).fade(false), |ui| ui.button("A"));
            }
        });
    }

    let mut game = game_with(systems![add_menu]);
    assert!(game.quads().is_empty());
}
