//! What `read_controls` puts in a struct, for one player and for several.

use runaway::values::{from_text, to_text};

use crate::players::*;

#[test]
fn an_action_is_pressed_then_held_then_released() {
    for button in [Button::Key(Key::Space), Button::Pad(PadButton::South)] {
        let mut game = one_player();
        assert_eq!(read(game.press(button)).jump, Action::PRESSED);
        assert_eq!(read(&mut game).jump, Action::HELD);
        assert_eq!(read(game.release(button)).jump, Action::RELEASED);
        assert_eq!(read(&mut game).jump, Action::IDLE);
        assert_eq!(read(game.tap(button)).jump, Action::TAPPED);
    }
}

#[test]
fn an_action_is_released_only_with_its_last_button() {
    let mut game = one_player();
    read(game.press(Key::Space).press(PadButton::South));
    assert_eq!(read(game.release(Key::Space)).jump, Action::HELD);
    assert_eq!(read(game.press(Key::Enter).release(PadButton::South)).jump, Action::PRESSED);
    let again = read(game.release(Key::Enter).press(Key::Enter)).jump;
    assert!(again.released() && again.pressed() && again.down());
}

#[test]
fn each_press_is_seen_once_at_any_step() {
    let presses: [fn(&mut Headless) -> &mut Headless; 4] = [
        |game| game.tap(Key::Space),
        |game| game.tap_on(SECOND, PadButton::South),
        |game| game.tilt_right_stick(FIRST, Vec2::X).tilt_right_stick(FIRST, Vec2::ZERO),
        |game| game.input(InputEvent::Wheel(Vec2::Y)),
    ];
    let mut random = Random::new(3);
    for step in [0.004, 1.0 / 60.0, 0.1] {
        let mut game = game_with(systems![read_controls::<Pad>, note_jumps].fixed_step(step));
        game.spawn((Pad::default(), Devices::ANY));
        bindings(&mut game).bind("jump", PadButton::RightStickRight).unwrap();
        bindings(&mut game).bind("jump", Wheel::Up).unwrap();
        for press in presses.iter().cycle().take(20) {
            press(&mut game);
            let (mut seen, mut time) = (Vec::new(), 0.0);
            while time < 0.25 {
                let dt = random.range(0.0..0.05_f32);
                seen.extend(game.notes(dt));
                time += dt;
            }
            assert_eq!(seen, ["pressed", "released"], "at a step of {step}");
        }
    }
}

#[test]
fn the_mouse_and_the_wheel_press_actions() {
    let mut game = one_player();
    assert_eq!(read(game.tap(MouseButton::Right)).next_weapon, Action::TAPPED);
    assert_eq!(read(game.input(InputEvent::Wheel(Vec2::NEG_Y))).next_weapon, Action::TAPPED);
    assert_eq!(read(game.input(InputEvent::Wheel(Vec2::Y))).next_weapon, Action::IDLE);
}

#[test]
fn a_trigger_that_trembles_at_halfway_presses_once() {
    let mut game = one_player();
    let pulls = [0.4, 0.5, 0.45, 0.55, 0.3];
    let seen = pulls.map(|to| read(game.move_axis(FIRST, PadAxis::LeftTrigger, to)).next_weapon);
    assert_eq!(seen, [Action::IDLE, Action::PRESSED, Action::HELD, Action::HELD, Action::RELEASED]);
}

#[test]
fn keys_give_a_direction_with_y_down() {
    let mut game = one_player();
    assert_eq!(read(game.press(Key::W)).walk, Vec2::NEG_Y);
    assert_eq!(read(game.press(Key::Up)).walk, Vec2::NEG_Y);
    assert!(read(game.press(Key::D)).walk.abs_diff_eq(vec2(1.0, -1.0) / 2_f32.sqrt(), 1e-6));
    assert_eq!(read(game.press(Key::S)).walk, Vec2::X);
}

#[test]
fn a_tap_moves_a_direction_for_one_tick() {
    let mut game = one_player();
    assert_eq!(read(game.tap(Key::Left)).walk, Vec2::NEG_X);
    assert_eq!(read(&mut game).walk, Vec2::ZERO);
}

#[test]
fn a_stick_has_a_round_dead_zone_and_starts_from_zero() {
    let mut game = one_player();
    assert_eq!(read(game.tilt_left_stick(FIRST, vec2(0.14, -0.14))).walk, Vec2::ZERO);
    // The length is 0.6, which is halfway from 0.2 to 1.
    let walk = read(game.tilt_left_stick(FIRST, vec2(-0.36, 0.48))).walk;
    assert!(walk.abs_diff_eq(vec2(-0.3, 0.4), 1e-6), "{walk}");
    assert_eq!(read(game.tilt_left_stick(FIRST, Vec2::Y)).walk, Vec2::Y);
}

#[test]
fn a_direction_is_never_longer_than_1() {
    let (mut game, mut random) = (one_player(), Random::new(5));
    for _ in 0..500 {
        let tilt = vec2(random.range(-2.0..2.0), random.range(-2.0..2.0));
        let key = [Key::W, Key::A, Key::Down, Key::Right, Key::P][random.range(0..5_usize)];
        let pad = PadId(random.range(0..2));
        let walk = read(game.tilt_left_stick(pad, tilt).tap(key)).walk;
        assert!(walk.length() <= 1.0, "{walk}");
    }
    assert!(read(game.tilt_left_stick(FIRST, Vec2::NAN)).walk.is_finite());
}

#[test]
fn an_axis_takes_two_keys_or_half_of_a_stick() {
    let mut game = one_player();
    assert_eq!(read(game.press(Key::Q)).steer, -1.0);
    assert_eq!(read(game.press(Key::E)).steer, 0.0);
    game.release(Key::Q).release(Key::E);
    assert_eq!(read(game.move_axis(FIRST, PadAxis::RightX, 0.4)).steer, 0.0);
    assert_eq!(read(game.move_axis(FIRST, PadAxis::RightX, -0.75)).steer, -0.5);
}

#[test]
fn a_trigger_gives_0_to_1() {
    let mut game = one_player();
    assert_eq!(read(game.press(PadButton::RightTrigger)).throttle, 1.0);
    assert_eq!(read(game.move_axis(FIRST, PadAxis::RightTrigger, 0.25)).throttle, 0.25);
    assert_eq!(read(game.press(Key::LeftShift)).throttle, 1.0);
}

#[test]
fn unbound_fields_and_entities_without_devices_are_left_alone() {
    let (mut game, [player]) = players([Devices::ANY]);
    game.world_mut().get_mut::<Pad>(player).unwrap().coins = 7;
    let plan = Pad { jump: Action::PRESSED, walk: Vec2::X, ..Pad::default() };
    let bot = game.spawn(plan.clone());
    let [player, bot] = read_all(game.press(Key::A), [player, bot]);
    assert_eq!((player.coins, player.walk, bot), (7, Vec2::NEG_X, plan));
}

#[test]
fn each_player_hears_only_their_own_devices() {
    let (mut game, all) = players([
        Devices::KEYBOARD_LEFT,
        Devices::KEYBOARD_RIGHT | Devices::MOUSE,
        Devices::pad(0),
        Devices::pad(1),
    ]);
    game.press(Key::D).press(Key::Up).press(Key::Enter).press(MouseButton::Right);
    game.press_on(SECOND, PadButton::South).tilt_left_stick(FIRST, Vec2::Y);
    let pads = read_all(&mut game, all);
    assert_eq!(pads.each_ref().map(|pad| pad.walk), [Vec2::X, Vec2::NEG_Y, Vec2::Y, Vec2::ZERO]);
    assert_eq!(pads.each_ref().map(|pad| pad.jump.pressed()), [false, true, false, true]);
    assert_eq!(pads.map(|pad| pad.next_weapon.down()), [false, true, false, false]);
}

#[test]
fn unplugging_or_losing_the_focus_lets_go_of_everything() {
    for event in [InputEvent::PadDisconnected(SECOND), InputEvent::FocusLost] {
        let mut game = players([Devices::pad(1)]).0;
        game.press_on(SECOND, PadButton::South).tilt_left_stick(SECOND, Vec2::ONE);
        read(game.move_axis(SECOND, PadAxis::RightTrigger, 1.0));
        assert_eq!(read(game.input(event)), Pad { jump: Action::RELEASED, ..Pad::default() });
    }
}

#[test]
fn a_player_is_connected_while_their_pad_is() {
    let mut game = empty_game();
    let is_connected = |game: &mut Headless| {
        game.draw();
        [Devices::pad(1), Devices::KEYBOARD].map(|it| it.is_connected(game.world().resource()))
    };
    assert_eq!(is_connected(game.plug_in(FIRST)), [false, true]);
    assert_eq!(is_connected(game.plug_in(SECOND)), [true, true]);
    assert_eq!(is_connected(game.unplug(SECOND)), [false, true]);
}

#[test]
fn each_device_joins_once() {
    #[update]
    fn join(input: &Input, players: View<&Devices>, commands: &mut Commands) {
        for devices in Devices::joining(input, players.iter()) {
            commands.spawn(devices);
        }
    }
    let mut game = game_with(systems![join].fixed_step(STEP / 4.0));
    game.tap_on(SECOND, PadButton::Start).tap_on(SECOND, PadButton::South).draw();
    game.tilt_left_stick(FIRST, Vec2::X).tap_on(SECOND, PadButton::South).draw();
    game.tap(Key::A).tap(Key::Enter).input(InputEvent::TouchStarted(1, Vec2::ZERO)).draw();
    let joined: Vec<_> = game.world().view::<&Devices>().iter().copied().collect();
    assert_eq!(joined, [Devices::pad(1), Devices::KEYBOARD_AND_MOUSE, Devices::TOUCH]);
}

#[test]
fn the_halves_of_a_keyboard_can_join_apart() {
    let mut input = Input::new();
    input.press(Key::Enter);
    input.press(Key::Space);
    let [left, right] = [Devices::KEYBOARD_LEFT, Devices::KEYBOARD_RIGHT];
    assert_eq!(Devices::joining_with_halves(&input, []), [right, left]);
    assert_eq!(Devices::joining_with_halves(&input, [&right]), [left]);
}

#[test]
fn packing_is_exact_and_leaves_unbound_fields_alone() {
    let mut random = Random::new(8);
    let actions = [Action::IDLE, Action::PRESSED, Action::HELD, Action::RELEASED, Action::TAPPED];
    for _ in 0..100 {
        let [jump, next_weapon] = [(); 2].map(|()| actions[random.range(0..5_usize)]);
        let [x, y, steer, throttle] = [(); 4].map(|()| random.range(-1.0..1.0_f32));
        let sent = Pad { jump, next_weapon, walk: vec2(x, y), steer, throttle, coins: 1 };
        let mut received = Pad { coins: 2, ..Pad::default() };
        received.unpack(from_text(&to_text(&sent.pack()).unwrap()).unwrap());
        assert_eq!(received, Pad { coins: 2, ..sent });
    }
}

#[test]
fn packed_bytes_hold_each_fields_bits_in_turn() {
    #[derive(Component, Controls, Default)]
    struct Small {
        #[bind()]
        jump: Action,
        #[bind()]
        steer: f32,
    }
    let bits = 0b011 | u64::from(1_f32.to_bits()) << 3;
    assert_eq!(Small { jump: Action::PRESSED, steer: 1.0 }.pack().0, bits.to_le_bytes()[..5]);
    assert_eq!(Small::default().pack(), PackedControls::default());
}

#[test]
fn a_snapshot_holds_the_controls_and_not_the_bindings() {
    let mut game = game(|world| {
        world.add_system(systems![read_controls::<Pad>]);
        world.spawn((Pad::default(), Devices::ANY));
        world.snapshot().unwrap();
    });
    let held = read(game.press(Key::Space).press(Key::D));
    let past = game.world().snapshot().unwrap();
    bindings(&mut game).rebind("jump", Key::J).unwrap();
    read(game.release(Key::D));
    game.world_mut().restore(&past);
    assert_eq!(game.world().view::<&Pad>().single(), Some(&held));
    assert!(read(game.press(Key::J)).jump.pressed());
}

#[test]
fn a_save_holds_the_controls_and_the_devices() {
    let start = || {
        let fill = |world: &mut World| _ = world.add_system(systems![read_controls::<Pad>]);
        setup().register::<Pad>().headless(fill).unwrap()
    };
    let (mut game, mut later) = (start(), start());
    game.spawn((Pad::default(), Devices::KEYBOARD_LEFT | Devices::pad(1)));
    let held = read(game.press(Key::Space).press(Key::D));
    later.world_mut().resume(&game.world().save().unwrap()).unwrap();
    assert_eq!(later.world().view::<&Pad>().single(), Some(&held));
    later.tilt_left_stick(FIRST, Vec2::X).tilt_left_stick(SECOND, Vec2::Y);
    assert_eq!(read(&mut later), Pad { jump: Action::RELEASED, walk: Vec2::Y, ..Pad::default() });
}

#[test]
fn a_generic_struct_has_bindings_for_each_of_its_types() {
    #[derive(Component, Controls, Default)]
    #[controls(transient)]
    struct Seat<T> {
        #[bind(Key::Space)]
        fire: Action,
        _cargo: T,
    }
    let mut game = game_with(systems![read_controls::<Seat<u8>>, read_controls::<Seat<i8>>]);
    let both = game.spawn((Seat::<u8>::default(), Seat::<i8>::default(), Devices::ANY));
    Bindings::<Seat<i8>>::of(game.world_mut()).rebind("fire", Key::F).unwrap();
    game.press(Key::Space).draw();
    assert!(game.world().get::<Seat<u8>>(both).unwrap().fire.down());
    assert!(!game.world().get::<Seat<i8>>(both).unwrap().fire.down());
}
