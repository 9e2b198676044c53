//! Widgets, and the input that they take.

use crate::menu_stage::*;

#[derive(Resource, Default)]
struct Settings {
    volume: f32,
    shake: bool,
}

#[update]
fn pause_menu(ui: &mut Ui, settings: &mut Settings, scenes: &mut Scenes) {
    ui.panel(Anchor::CENTER, |ui| {
        ui.heading("Paused");
        ui.slider("Volume", &mut settings.volume, 0.0..=1.0);
        ui.toggle("Shake the screen", &mut settings.shake);
        if ui.button("Resume").clicked() {
            scenes.pop();
        }
    });
}

fn paused() -> Headless {
    let mut game = setup().share(Settings::default()).headless(|_| {}).unwrap();
    game.scenes().push_overlay(|world| _ = world.add_system(systems![pause_menu]));
    game.draw();
    game
}

#[test]
fn a_menu_needs_nothing_switched_on_and_can_be_clicked_as_soon_as_its_scene_is_there() {
    let mut game = paused();
    game.clicked("Shake the screen");
    assert!(game.world().resource::<Settings>().shake);
    game.clicked("Resume");
    assert_eq!(game.scenes().depth(), 0);
}

#[test]
fn clicking_what_is_not_there_lists_what_is() {
    let mut game = paused();
    let error = game.click("Quit").err().unwrap().to_string();
    assert_mentions(&error, &["\"Quit\"", "\"Paused\", \"Volume\"", "\"Resume\""]);
    assert_mentions(&game.click("Paused").err().unwrap().to_string(), &["only a label"]);
}

#[test]
fn keys_and_pads_work_the_whole_menu() {
    let by_keys = [Key::Right, Key::Left, Key::Down, Key::Space, Key::Enter].map(Button::from);
    let by_pad =
        [PadButton::Right, PadButton::Left, PadButton::Down, PadButton::South, PadButton::South];
    for [right, left, down, toggle, resume] in [by_keys, by_pad.map(Button::from)] {
        let mut game = paused();
        assert_eq!(game.settle().focus(), "Volume");
        game.keys([right, right, right, left, down, toggle]);
        let settings = game.world().resource::<Settings>();
        assert_eq!((settings.volume, settings.shake), (2.0 / 20.0, true));
        game.keys([down, resume]);
        assert_eq!(game.scenes().depth(), 0);
    }
}

#[test]
fn twenty_presses_cross_a_slider_exactly_even_within_one_frame() {
    let mut game = menu(|ui, state| _ = ui.slider("Angle", &mut state.number, 0.0..=0.7));
    assert_eq!(game.keys([Key::Right; 20]).state().number, 0.7);
    assert_eq!(game.keys([Key::Right]).state().number, 0.7);
    for _ in 0..20 {
        game.tap(Key::Left);
    }
    assert_eq!(game.settle().state().number, 0.0);
}

#[test]
fn a_slider_of_few_whole_numbers_moves_by_one() {
    let mut game = menu(|ui, state| _ = ui.slider("Lives", &mut state.index, 0..=3));
    assert_eq!(game.keys([Key::Right; 2]).state().index, 2);
}

#[test]
fn a_slider_leaves_a_value_alone_until_it_is_moved() {
    let mut game = menu(|ui, state| {
        ui.slider("Volume", &mut state.number, 0.0..=1.0);
        ui.slider("Nothing to choose", &mut state.index, 0..=0);
    });
    game.state().number = 7.0;
    assert_eq!(game.clicked("Volume").state().number, 7.0);
    assert_eq!(game.keys([Key::Down, Key::Right]).state().index, 0);
}

#[test]
fn a_slider_follows_a_drag_beyond_its_ends() {
    let mut game = menu(|ui, state| _ = ui.slider("Volume", &mut state.number, 0.0..=1.0));
    let grip = game.area("0%").center().with_x(game.widget("0%").unwrap().text_area.x - 40.0);
    game.point(grip).press(MouseButton::Left).draw();
    assert!((0.5..1.0).contains(&game.state().number));
    assert_eq!(game.point_at(799.0, 0.0).settle().state().number, 1.0);
    assert_eq!(game.point_at(0.0, 0.0).settle().state().number, 0.0);
    assert_eq!(game.release(MouseButton::Left).point(grip).settle().state().number, 0.0);
}

#[test]
fn a_stick_moves_once_for_a_push_and_repeats_while_it_is_held() {
    let mut game = buttons(&["A", "B", "C", "D"]);
    let tilt = |value| InputEvent::PadMoved(PadId(0), PadAxis::LeftY, value);
    game.input(tilt(0.7)).input(tilt(0.55)).input(tilt(1.0)).step(0.25).unwrap();
    assert_eq!(game.focus(), "B");
    assert_eq!(game.world().resource::<Input>().pads()[0].left_stick(), Vec2::ZERO);
    game.step(0.25).unwrap();
    assert_eq!(game.focus(), "B");
    game.step(0.0).unwrap();
    assert_eq!(game.focus(), "C");
    assert_eq!(game.input(tilt(0.0)).settle().settle().focus(), "C");
}

#[test]
fn a_press_that_is_let_go_elsewhere_is_no_click() {
    let mut game = buttons(&["A", "B"]);
    let [a, b] = ["A", "B"].map(|label| game.area(label).center());
    game.point(a).press(MouseButton::Left).settle();
    game.point(b).release(MouseButton::Left).settle();
    assert!(game.state().clicks.is_empty());
}

#[test]
fn a_finger_clicks_and_the_game_sees_no_touch() {
    let mut game = buttons(&["A", "B"]);
    let b = game.area("B").center();
    game.input(InputEvent::TouchStarted(7, b)).draw();
    let input = game.world().resource::<Input>();
    assert!(input.touches().is_empty() && !input.down(MouseButton::Left));
    assert_eq!(game.input(InputEvent::TouchEnded(7, b)).settle().state().clicks, ["B"]);
}

#[test]
fn the_game_gets_only_the_input_that_no_widget_takes() {
    let mut game = buttons(&["A"]);
    let inside = game.area("A").center();
    game.point(inside)
        .press(MouseButton::Left)
        .press(MouseButton::Right)
        .input(InputEvent::Wheel(Vec2::Y));
    game.press(Key::Space)
        .press(Key::Down)
        .press(PadButton::South)
        .press(Key::W)
        .press(Key::Escape)
        .draw();
    let seen: Vec<_> = game.world().resource::<Input>().events().collect();
    assert_eq!(seen, [Key::W, Key::Escape].map(|key| InputEvent::Pressed(key.into())));
    assert!(game.world().resource::<Ui>().is_pointer_over());

    game.release(MouseButton::Left).point_at(5.0, 5.0).press(MouseButton::Left).draw();
    assert!(game.world().resource::<Input>().pressed(MouseButton::Left));
    assert!(!game.world().resource::<Ui>().is_pointer_over());
}

#[test]
fn a_key_that_was_held_before_a_menu_opened_is_released_in_the_game_and_does_not_move_the_menu() {
    let mut game = with_ui(|ui, state| {
        if state.flag {
            ui.panel(Anchor::CENTER, |ui| ["A", "B"].map(|label| ui.button(label)));
        }
    });
    game.press(Key::Down).settle().state().flag = true;
    assert_eq!(game.settle().input(InputEvent::Repeated(Key::Down)).settle().focus(), "A");
    game.release(Key::Down).draw();
    assert!(game.world().resource::<Input>().released(Key::Down));
}

#[test]
fn a_hud_leaves_the_keys_to_the_game_and_stops_the_pointer_only_at_its_widgets() {
    let mut game = with_ui(|ui, state| {
        ui.hud(Anchor::TOP_LEFT, |ui| {
            ui.label("Score");
            state.button(ui, "Pause");
        });
    });
    let label = game.area("Score").center();
    game.point(label).press(Key::Space).press(MouseButton::Left).draw();
    let input = game.world().resource::<Input>();
    assert!(input.pressed(Key::Space) && input.pressed(MouseButton::Left));
    assert_eq!(game.release(MouseButton::Left).clicked("Pause").state().clicks, ["Pause"]);
    assert_eq!(game.focus(), "");
}

#[test]
fn what_is_disabled_takes_neither_clicks_nor_the_focus() {
    let mut game = menu(|ui, state| {
        state.button(ui.enabled(false), "A");
        state.button(ui, "B");
        ui.enabled(false).row(|ui| state.button(ui, "C"));
        state.button(ui, "D");
    });
    assert_eq!(game.focus(), "B");
    assert_eq!(game.keys([Key::Down]).focus(), "D");
    assert!(game.clicked("A").clicked("C").state().clicks.is_empty());
}

#[test]
fn a_chooser_goes_round_and_survives_a_wrong_index() {
    let mut game =
        menu(|ui, state| _ = ui.chooser("Speed", &mut state.index, &["Slow", "Usual", "Fast"]));
    assert_eq!(game.keys([Key::Left]).texts(), ["Speed", "Fast"]);
    assert_eq!(game.clicked("Fast").state().index, 0);
    game.state().index = 99;
    assert_eq!(game.settle().keys([Key::Left]).state().index, 1);
}

#[test]
fn tabs_are_selected_by_click_and_by_the_shoulder_buttons() {
    let mut game = menu(|ui, state| _ = ui.tabs(&mut state.index, &["Sound", "Picture", "Keys"]));
    assert_eq!(game.clicked("Keys").state().index, 2);
    assert_eq!(game.keys([PadButton::RightShoulder]).settle().state().index, 0);
    assert_eq!(game.keys([PadButton::LeftShoulder]).settle().state().index, 2);
}

#[test]
fn a_tooltip_shows_after_its_delay_and_stays_within_the_view() {
    let mut game = with_ui(|ui, _| {
        ui.hud(Anchor::BOTTOM_RIGHT, |ui| {
            ui.tooltip("It opens the map of the whole world").button("M")
        });
    });
    let button = game.area("M");
    game.point(button.center()).step(0.0).unwrap();
    game.step(0.25).unwrap();
    assert_eq!(game.texts(), ["M"]);
    game.step(0.25).unwrap();
    let tip = game.area("It opens the map of the whole world");
    assert!(tip.max().y < button.y && tip.max().x < 800.0);
    assert_eq!(game.point_at(0.0, 0.0).settle().texts(), ["M"]);
}

#[test]
fn a_dialogue_types_its_line_and_a_first_click_only_finishes_it() {
    let mut game = game(fill(|ui, state| {
        let line = "x".repeat(100);
        state.index += usize::from(ui.panel(Anchor::BOTTOM, |ui| ui.dialogue("", line)).clicked());
    }));
    let letters = |frame: &Frame| frame.quads().filter(|quad| quad.texels.is_some()).count();
    // The theme types 40 letters a second.
    assert_eq!(letters(game.step(0.25).unwrap()), 10);
    assert_eq!(letters(game.tap(Key::Enter).step(0.0).unwrap()), 100);
    assert_eq!(game.state().index, 0);
    game.tap(Key::Enter).step(0.0).unwrap();
    assert_eq!(game.state().index, 1);
    assert_eq!(letters(game.step(0.125).unwrap()), 5);
}

fn bag() -> Headless {
    let mut game = menu(|ui, state| {
        ui.grid(3, |ui| {
            for index in 0..state.names.len() {
                let name = state.names[index].clone();
                let dropped = ui.slot(index, |ui| {
                    if !name.is_empty() {
                        ui.label(name);
                    }
                });
                if let Some(from) = dropped {
                    state.names.swap(from, index);
                }
            }
        });
    });
    game.state().names = names(&["Axe", "", "Bow"]);
    game.settle();
    game
}

#[test]
fn a_slot_is_dragged_onto_another_and_goes_nowhere_if_dropped_outside() {
    let mut game = bag();
    let [axe, bow] = ["Axe", "Bow"].map(|name| game.area(name).center());
    game.point(axe).press(MouseButton::Left).point(bow).release(MouseButton::Left).settle();
    assert_eq!(game.state().names, ["Bow", "", "Axe"]);
    game.point(axe).press(MouseButton::Left).point_at(1.0, 1.0).release(MouseButton::Left).settle();
    assert_eq!(game.clicked("Axe").state().names, ["Bow", "", "Axe"]);
}

#[test]
fn a_pad_picks_a_slot_up_and_puts_it_down_or_cancels() {
    use PadButton::{East, Left, Right, South};
    let mut game = bag();
    assert_eq!(game.keys([South, Right, South]).state().names, ["", "Axe", "Bow"]);
    assert_eq!(
        game.keys([South, Right, East, Left, Left, South, Right, South]).state().names,
        ["", "Axe", "Bow"]
    );
}

#[test]
fn a_widget_of_ones_own_gets_the_pointer_and_is_painted_in_its_area() {
    let mut game = menu(|ui, state| {
        let response = ui.widget("Pad", vec2(200.0, 100.0), Sense::Drag);
        state.number =
            response.pointer().map_or(state.number, |point| point.y) + response.steps() as f32;
        ui.paint(|canvas, area| canvas.rect(area.center(), area.size(), shade(7)));
    });
    assert_rect(game.area("Pad"), [300.0, 250.0, 200.0, 100.0]);
    let painted = game.quads().into_iter().filter(|quad| quad.color == shade(7).to_bytes());
    assert_rect(only(painted).bounds(), [300.0, 250.0, 200.0, 100.0]);
    assert_eq!(
        game.point_at(400.0, 275.0).keys([MouseButton::Left]).keys([Key::Right]).state().number,
        1.25
    );
}

#[test]
fn a_players_text_is_never_markup() {
    let text = "[color=red]<b>{x}</b>[/color] \\n";
    let mut game = menu(move |ui, _| ui.label(text));
    assert_eq!(game.texts(), [text]);
    let letters = game.quads().iter().filter(|quad| quad.texels.is_some()).count();
    assert_eq!(letters, text.len() - 1);
}

#[test]
fn mistakes_are_explained_once_and_show_nothing() {
    #[update]
    fn ticking(ui: &mut Ui) {
        ui.panel(Anchor::CENTER, |ui| ui.button("Fixed"));
    }

    #[draw]
    fn drawing(ui: &mut Ui) {
        ui.panel(Anchor::CENTER, |ui| ui.button("Drawn"));
    }

    fn nest(ui: &mut Ui, depth: usize) {
        if depth > 0 {
            ui.column(|ui| nest(ui, depth - 1));
        }
    }

    if is_second_run() {
        let mut game = with_ui(|ui, _| {
            ui.button("Stray");
            ui.panel(Anchor::CENTER, |ui| nest(ui, 100));
        });
        game.world_mut().add_system(systems![drawing]);
        game.world_mut().add_system(systems![ticking].fixed_step(0.01));
        assert!(game.settle().texts().is_empty());
        return;
    }
    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    let log = run_again("menus::mistakes_are_explained_once_and_show_nothing", &mut command);
    assert_mentions(
        &log,
        &["menus.rs", "in no panel", "without `fixed_step`", "`#[draw]`", "64 deep"],
    );
    assert_eq!(log.lines().count(), 4);
}

#[test]
fn a_scene_with_a_menu_can_be_snapshot_and_saved() {
    let mut game = buttons(&["A"]);
    let snapshot = game.world().snapshot().unwrap();
    game.clicked("A").world_mut().restore(&snapshot);
    assert!(game.state().clicks.is_empty());
    assert_eq!(game.clicked("A").state().clicks, ["A"]);
    game.world().save().unwrap();
}

#[test]
fn a_stick_that_is_still_held_when_a_menu_closes_reaches_the_game() {
    let mut game = paused();
    let stick = |game: &Headless| game.world().resource::<Input>().pads()[0].left_stick();
    game.settle().input(InputEvent::PadMoved(PadId(0), PadAxis::LeftX, 1.0)).settle();
    assert_eq!((stick(&game), game.world().resource::<Settings>().volume), (Vec2::ZERO, 0.05));
    assert_eq!(stick(game.clicked("Resume")), Vec2::X);
}
