//! Listing, changing and storing bindings.

use crate::players::*;

const KEY: &str = "bindings-pad";
const FORMAT_1: &str = include_str!("../fixtures/bindings-1.ron");

fn game_on(storage: &Storage) -> Headless {
    let fill = |world: &mut World| {
        world.add_system(systems![read_controls::<Pad>]);
        world.spawn((Pad::default(), Devices::ANY));
    };
    setup().share(storage.clone()).headless(fill).unwrap()
}

fn storage_with(text: &str) -> Storage {
    let storage = Storage::in_memory();
    storage.write(KEY, text).unwrap();
    storage
}

fn names(bindings: &BindingTable, row: &str, kind: DeviceKind) -> Vec<String> {
    bindings.row(row).unwrap().bindings_on(kind).map(|binding| binding.to_string()).collect()
}

#[test]
fn rows_have_ids_and_readable_names() {
    let bindings = Bindings::<Pad>::default();
    let rows: Vec<_> = bindings.rows().map(|row| (row.id(), row.name())).collect();
    let expected = [
        ("jump", "Jump"),
        ("walk.up", "Walk up"),
        ("walk.down", "Walk down"),
        ("walk.left", "Walk left"),
        ("walk.right", "Walk right"),
        ("next_weapon", "Next weapon"),
        ("steer.negative", "Turn left"),
        ("steer.positive", "Turn right"),
        ("throttle", "Throttle"),
    ];
    assert_eq!(rows, expected);
    assert_eq!(names(&bindings, "walk.up", DeviceKind::Keyboard), ["W", "Up Arrow"]);
    assert_eq!(
        names(&bindings, "next_weapon", DeviceKind::Keyboard),
        ["Right click", "Wheel down"]
    );
    assert_eq!(
        names(&bindings, "next_weapon", DeviceKind::Pad),
        ["Left trigger", "Right stick up"]
    );
}

#[test]
fn keys_and_buttons_have_names_for_players() {
    let keys = [Key::Digit1, Key::F10, Key::LeftControl, Key::Numpad7, Key::PageUp];
    let names = keys.map(|key| Binding::from(key).to_string());
    assert_eq!(names, ["1", "F10", "Left Ctrl", "Numpad 7", "Page Up"]);
    let buttons = [PadButton::Up, PadButton::LeftShoulder, PadButton::RightStick, PadButton::Start];
    let names = buttons.map(|button| Binding::from(button).to_string());
    assert_eq!(names, ["D-pad up", "Left bumper", "Right stick click", "Start"]);
}

#[test]
fn only_a_press_is_a_binding() {
    let events = [
        (InputEvent::Pressed(Key::J.into()), Some(Key::J.into())),
        (InputEvent::Pressed(MouseButton::Middle.into()), Some(MouseButton::Middle.into())),
        (InputEvent::Wheel(vec2(0.25, -1.0)), Some(Wheel::Down.into())),
        (InputEvent::PadPressed(SECOND, PadButton::East), Some(PadButton::East.into())),
        (
            InputEvent::PadMoved(FIRST, PadAxis::RightX, -0.5),
            Some(PadButton::RightStickLeft.into()),
        ),
        (InputEvent::PadMoved(FIRST, PadAxis::LeftTrigger, 0.4), None),
        (InputEvent::Wheel(Vec2::ZERO), None),
        (InputEvent::Released(Key::J.into()), None),
        (InputEvent::Repeated(Key::J), None),
    ];
    for (event, binding) in events {
        assert_eq!(Binding::from_event(event), binding, "{event:?}");
    }
}

#[test]
fn rebinding_replaces_only_that_kind_of_device() {
    let mut game = one_player();
    bindings(&mut game).rebind("jump", Key::J).unwrap();
    assert_eq!(read(game.tap(Key::Space).tap(Key::Enter)).jump, Action::IDLE);
    assert_eq!(read(game.tap(Key::J)).jump, Action::TAPPED);
    assert_eq!(read(game.tap(PadButton::South)).jump, Action::TAPPED);
}

#[test]
fn rebinding_a_held_action_releases_it() {
    let mut game = one_player();
    read(game.press(Key::Space));
    bindings(&mut game).rebind("jump", Key::J).unwrap();
    assert_eq!(read(&mut game).jump, Action::RELEASED);
}

#[test]
fn one_half_of_the_keyboard_can_be_rebound_alone() {
    let mut bindings = Bindings::<Pad>::default();
    bindings.rebind_for(Devices::KEYBOARD_LEFT, "jump", Key::F).unwrap();
    let refusal = bindings.rebind_for(Devices::KEYBOARD_LEFT, "jump", Key::P).unwrap_err();
    assert_mentions(&refusal.to_string(), &["P is not on this player's devices"]);
    assert_eq!(names(&bindings, "jump", DeviceKind::Keyboard), ["Enter", "F"]);
}

#[test]
fn a_wrong_id_is_an_error_with_a_suggestion() {
    let error = Bindings::<Pad>::default().rebind("walk_up", Key::I).unwrap_err();
    assert_mentions(&error.to_string(), &["no row `walk_up`", "did you mean `walk.up`"]);
}

#[test]
fn rows_that_share_a_binding_conflict_until_they_are_reset() {
    let mut bindings = Bindings::<Pad>::default();
    assert_eq!(bindings.conflicts(), []);
    bindings.rebind("jump", Key::W).unwrap();
    let [conflict] = &bindings.conflicts()[..] else { panic!("there is one conflict") };
    assert_eq!((conflict.binding, &conflict.rows[..]), (Key::W.into(), &["jump", "walk.up"][..]));
    assert_eq!(bindings.conflicts_of("walk.up", DeviceKind::Keyboard)[0].id(), "jump");
    assert!(bindings.conflicts_of("walk.up", DeviceKind::Pad).is_empty());
    bindings.reset_row("jump").unwrap();
    assert!(bindings.conflicts().is_empty() && bindings.rows().all(BindingRow::is_default));
}

#[test]
fn a_prompt_names_the_binding_on_each_kind_of_device() {
    let mut bindings = Bindings::<Pad>::default();
    let kinds = [DeviceKind::Keyboard, DeviceKind::Pad, DeviceKind::Touch];
    assert_eq!(kinds.map(|kind| bindings.prompt("jump", kind)), ["Space", "Pad A", "A"]);
    assert_eq!(kinds.map(|kind| bindings.prompt("walk", kind)), ["WASD", "Left stick", "Stick"]);
    assert_eq!(kinds.map(|kind| bindings.prompt("steer", kind)), ["Q/E", "Right stick", "Unbound"]);
    bindings.rebind("walk.up", Key::Z).unwrap();
    assert_eq!(bindings.prompt("walk", DeviceKind::Keyboard), "Z/A/S/D");
    assert_eq!(bindings.prompt("walk.left", DeviceKind::Keyboard), "A");
}

#[test]
fn a_scene_that_reads_no_controls_changes_the_same_bindings() {
    #[update]
    fn menu(bindings: &mut Bindings<Pad>, scenes: &mut Scenes) -> runaway::Result {
        scenes.pop();
        bindings.rebind("jump", Key::J)
    }
    let mut game = one_player();
    game.scenes().push_overlay(|world| _ = world.add_system(systems![menu]));
    game.draw();
    game.draw();
    assert!(read(game.press(Key::J)).jump.pressed());
}

#[test]
fn what_a_first_scene_binds_reaches_the_scene_that_it_starts() {
    type Leave = fn(&mut Scenes, fn(&mut World));
    let ways: [Leave; 2] = [Scenes::push, Scenes::replace];
    for leave in ways {
        let mut game = game(|world| {
            Bindings::<Pad>::of(world).rebind("jump", Key::J).unwrap();
            leave(world.resource_mut(), |world| {
                world.add_system(systems![read_controls::<Pad>]);
                world.spawn((Pad::default(), Devices::ANY));
            });
        });
        assert!(read(game.press(Key::J)).jump.pressed());
    }
}

#[test]
fn changes_survive_a_restart_even_from_the_last_frame() {
    let storage = Storage::in_memory();
    let mut game = game_on(&storage);
    game.draw();
    assert!(!storage.contains(KEY));
    bindings(&mut game).rebind("walk.up", Key::I).unwrap();
    bindings(&mut game).unbind("jump", PadButton::South).unwrap();
    bindings(&mut game).set_dead_zone("walk", 0.75).unwrap();
    game.scenes().quit();
    game.draw();

    let mut game = game_on(&storage);
    let pad =
        read(game.press(Key::I).press(PadButton::South).tilt_left_stick(FIRST, Vec2::X * 0.7));
    assert_eq!((pad.walk, pad.jump), (Vec2::NEG_Y, Action::IDLE));
    bindings(&mut game).reset();
    game.draw();
    let mut game = game_on(&storage);
    assert!(bindings(&mut game).rows().all(BindingRow::is_default));
    assert_eq!(bindings(&mut game).dead_zone("walk"), Some(0.2));
}

#[test]
fn the_first_format_opens_however_an_editor_saved_it() {
    let edited = format!("\u{feff}// Mes touches préférées\n{FORMAT_1}").replace('\n', "\r\n");
    for text in [FORMAT_1, &edited] {
        let mut game = game_on(&storage_with(text));
        let bindings = bindings(&mut game);
        assert_eq!(names(bindings, "jump", DeviceKind::Keyboard), ["J", "Right click", "Wheel up"]);
        assert_eq!(names(bindings, "jump", DeviceKind::Pad), ["Left trigger"]);
        assert_eq!(names(bindings, "walk.up", DeviceKind::Keyboard), NOTHING);
        assert_eq!(names(bindings, "walk.up", DeviceKind::Pad), ["Left stick up"]);
        assert_eq!(bindings.dead_zone("walk"), Some(0.5));
        assert!(bindings.row("throttle").unwrap().is_default());
    }
}

#[test]
fn stored_bindings_keep_what_this_game_does_not_know() {
    let storage = storage_with(&FORMAT_1.replace("LeftTrigger", "Paddle4"));
    let mut game = game_on(&storage);
    assert_eq!(names(bindings(&mut game), "jump", DeviceKind::Pad), ["Pad A"]);
    bindings(&mut game).rebind("jump", Key::K).unwrap();
    game.draw();
    let text = storage.read(KEY).unwrap().unwrap();
    assert_mentions(&text, &[r#""fly": ["F"]"#, "Paddle4", r#""look": 0.125"#, r#""jump": ["K"]"#]);
}

#[test]
fn a_damaged_or_newer_text_is_reported_once_and_never_lost() {
    let texts = [&FORMAT_1[..60], &FORMAT_1.replace("version: 1", "version: 2")];
    let Some(role) = child_role() else {
        for (role, cause) in [("0", "3:"), ("1", "version 2")] {
            let said = run_child(
                "bindings::a_damaged_or_newer_text_is_reported_once_and_never_lost",
                role,
            );
            let [error, backup] = said.lines().collect::<Vec<_>>()[..] else { panic!("{said}") };
            assert_mentions(error, &[KEY, cause, "the default bindings are used"]);
            assert_mentions(backup, &["bindings-pad.backup-1"]);
        }
        return;
    };
    let text = texts[role.parse::<usize>().unwrap()];
    let storage = storage_with(text);
    let mut game = game_on(&storage);
    assert!(read(game.press(Key::Space)).jump.pressed());
    assert_eq!(storage.read(KEY).unwrap().unwrap(), text);
    bindings(&mut game).rebind("jump", Key::K).unwrap();
    game.draw();
    assert_eq!(storage.read("bindings-pad.backup-1").unwrap().unwrap(), text);
    assert!(read(game_on(&storage).press(Key::K)).jump.pressed());
}

#[test]
fn a_struct_can_choose_its_key_or_not_be_stored() {
    #[derive(Component, Controls)]
    #[controls(key = "keys")]
    struct Named {
        #[bind(Key::A)]
        r#use: Action,
    }
    #[derive(Component, Controls)]
    #[controls(transient)]
    struct Fleeting {
        #[bind(Key::A)]
        r#use: Action,
    }
    let mut game = empty_game();
    Bindings::<Named>::of(game.world_mut()).rebind("use", Key::B).unwrap();
    Bindings::<Fleeting>::of(game.world_mut()).rebind("use", Key::B).unwrap();
    game.draw();
    let storage = game.world().resource::<Storage>();
    let keys = ["keys", "bindings-named", "bindings-fleeting"];
    assert_eq!(keys.map(|key| storage.contains(key)), [true, false, false]);
}

#[test]
fn two_structs_that_share_a_key_keep_each_others_changes() {
    #[derive(Component, Controls, Clone, Default)]
    #[controls(key = "bindings-pad")]
    struct Car {
        #[bind(Key::B)]
        brake: Action,
    }

    let storage = Storage::in_memory();
    let mut game = game_on(&storage);
    Bindings::<Car>::of(game.world_mut());
    Bindings::<Pad>::of(game.world_mut()).rebind("jump", Key::J).unwrap();
    game.draw();
    Bindings::<Car>::of(game.world_mut()).rebind("brake", Key::K).unwrap();
    game.draw();

    let mut game = game_on(&storage);
    assert_eq!(names(Bindings::<Pad>::of(game.world_mut()), "jump", DeviceKind::Keyboard), ["J"]);
    assert_eq!(names(Bindings::<Car>::of(game.world_mut()), "brake", DeviceKind::Keyboard), ["K"]);
}
