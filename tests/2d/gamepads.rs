//! Gamepads in `Input`, their rumble, and the filters that events pass through.

use runaway::plugins::Setup;

use crate::players::*;

fn input(game: &mut Headless) -> &Input {
    game.draw();
    game.world().resource()
}

#[test]
fn a_button_is_down_while_any_pad_holds_it() {
    let (mut game, south) = (empty_game(), PadButton::South);
    assert!(input(game.press_on(SECOND, south)).pressed(south));
    assert!(!input(game.press(south)).pressed(south));
    let one_left = input(game.release_on(SECOND, south));
    assert!(one_left.down(south) && !one_left.released(south));
    assert_eq!([FIRST, SECOND].map(|pad| one_left.pad(pad).unwrap().down(south)), [true, false]);
    assert!(input(game.unplug(FIRST)).released(south));
}

#[test]
fn pads_are_listed_by_number_while_they_are_plugged_in() {
    let mut game = empty_game();
    let ids = |input: &Input| input.pads().iter().map(|pad| pad.id().0).collect::<Vec<_>>();
    assert_eq!(ids(input(game.plug_in(PadId(2)).plug_in(FIRST).plug_in(FIRST))), [0, 2]);
    let later = input(game.unplug(FIRST).unplug(SECOND));
    assert_eq!(later.events().collect::<Vec<_>>(), [InputEvent::PadDisconnected(FIRST)]);
    assert_eq!(ids(later), [2]);
}

#[test]
fn a_stick_that_crosses_over_releases_one_tilt_and_presses_the_other() {
    let mut game = empty_game();
    assert!(input(game.tilt_left_stick(FIRST, Vec2::NEG_Y)).pressed(PadButton::LeftStickUp));
    let crossed = input(game.tilt_left_stick(FIRST, Vec2::Y * 9.0));
    assert!(crossed.released(PadButton::LeftStickUp) && crossed.pressed(PadButton::LeftStickDown));
    assert_eq!(crossed.pad(FIRST).unwrap().left_stick(), Vec2::Y);
}

#[test]
fn the_last_device_is_the_last_that_was_pressed() {
    let mut game = empty_game();
    let events = [
        (InputEvent::PadMoved(FIRST, PadAxis::LeftX, 0.1), DeviceKind::Keyboard),
        (InputEvent::PadMoved(FIRST, PadAxis::LeftX, 0.9), DeviceKind::Pad),
        (InputEvent::PointerMoved(Vec2::ONE), DeviceKind::Pad),
        (InputEvent::TouchStarted(1, Vec2::ONE), DeviceKind::Touch),
        (InputEvent::TouchEnded(1, Vec2::ONE), DeviceKind::Touch),
        (InputEvent::Pressed(MouseButton::Left.into()), DeviceKind::Keyboard),
    ];
    for (event, kind) in events {
        assert_eq!(input(game.input(event)).last_device(), kind, "after {event:?}");
    }
}

#[test]
fn a_press_that_a_filter_takes_reaches_no_controls_but_sets_the_last_device() {
    fn menu(setup: &mut Setup) {
        setup.filter_input(0, |_, event| {
            (!matches!(event, InputEvent::PadPressed(..))).then_some(event)
        });
    }
    let fill = |world: &mut World| _ = world.add_system(systems![read_controls::<Pad>]);
    let mut game = setup().with(menu).headless(fill).unwrap();
    game.spawn((Pad::default(), Devices::ANY));
    assert_eq!(read(game.tap(PadButton::South)), Pad::default());
    assert_eq!(input(&mut game).last_device(), DeviceKind::Pad);
}

#[test]
fn filters_run_by_order_and_each_sees_what_the_last_left() {
    fn swaps(setup: &mut Setup) {
        for (order, from, to) in [(5, Key::B, Key::C), (-5, Key::A, Key::B), (5, Key::C, Key::D)] {
            let [from, to] = [from, to].map(|key| InputEvent::Pressed(key.into()));
            setup.filter_input(order, move |_, event| Some(if event == from { to } else { event }));
        }
    }
    let mut game = setup().with(swaps).headless(|_| {}).unwrap();
    let events: Vec<_> = input(game.press(Key::A)).events().collect();
    assert_eq!(events, [InputEvent::Pressed(Key::D.into())]);
}

#[update]
fn rumble_on_jump(pad: &Pad, devices: &Devices, rumble: &mut Rumble) {
    if pad.jump.pressed() {
        rumble.play_motors(devices, 1.0, 0.5, 0.25);
    }
}

fn rumble(game: &mut Headless) -> Vec<(u8, f32, f32, f32)> {
    game.draw();
    game.take_rumble().iter().map(|it| (it.pad.0, it.strong, it.weak, it.seconds)).collect()
}

#[test]
fn rumble_goes_to_the_players_own_pad() {
    let (mut game, _) = players([Devices::pad(0), Devices::pad(1), Devices::KEYBOARD]);
    game.world_mut().add_system(systems![rumble_on_jump]);
    game.plug_in(FIRST).tap_on(SECOND, PadButton::South).tap(Key::Space);
    assert_eq!(rumble(&mut game), [(1, 1.0, 0.5, 0.25)]);
    assert_eq!(rumble(&mut game), []);
}

#[test]
fn the_latest_rumble_of_each_pad_is_scaled_and_kept_in_range() {
    let mut game = game_with(systems![rumble_on_jump]);
    game.plug_in(FIRST).plug_in(SECOND);
    let motors = game.world_mut().resource_mut::<Rumble>();
    motors.scale = 0.5;
    motors.play(Devices::ANY, 0.5, 60.0);
    motors.play_motors(SECOND, 9.0, f32::NAN, -1.0);
    assert_eq!(rumble(&mut game), [(0, 0.25, 0.25, 5.0), (1, 1.0, 0.0, 0.0)]);
}
