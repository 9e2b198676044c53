//! The sticks and buttons on a touch screen.

use InputEvent::{TouchEnded, TouchMoved, TouchStarted};
use runaway::plugins::Setup;

use crate::players::*;

// The view is 800×600. The margin is 36, a stick's radius 90 and a button's 51.
const STICK: Vec2 = vec2(126.0, 474.0);
const JUMP: Vec2 = vec2(713.0, 513.0);
const NEXT_WEAPON: Vec2 = vec2(400.0, 300.0);
const SKY: Vec2 = vec2(400.0, 20.0);

#[test]
fn several_fingers_work_at_once_and_do_not_reach_the_game() {
    let mut game = one_player();
    game.input(TouchStarted(1, STICK)).input(TouchMoved(1, STICK + vec2(500.0, 0.0)));
    let pad = read(game.input(TouchStarted(2, JUMP)).input(TouchStarted(3, NEXT_WEAPON)));
    assert!(pad.walk.abs_diff_eq(Vec2::X, 1e-5), "{}", pad.walk);
    assert_eq!([pad.jump, pad.next_weapon], [Action::PRESSED; 2]);
    let input = game.world().resource::<Input>();
    assert!(input.touches().is_empty() && !input.down(MouseButton::Left));

    // 54 is 0.6 of the radius, which is halfway from the dead zone to the rim.
    let pad = read(game.input(TouchEnded(2, SKY)).input(TouchMoved(1, STICK - vec2(0.0, 54.0))));
    assert!(pad.walk.abs_diff_eq(vec2(0.0, -0.5), 1e-5), "{}", pad.walk);
    assert_eq!([pad.jump, pad.next_weapon], [Action::RELEASED, Action::HELD]);
    assert_eq!(read(game.input(TouchEnded(1, SKY))).walk, Vec2::ZERO);
}

#[test]
fn a_finger_that_lands_elsewhere_reaches_the_game() {
    let mut game = one_player();
    assert_eq!(read(game.input(TouchStarted(1, SKY)).input(TouchMoved(1, JUMP))), Pad::default());
    assert_eq!(game.world().resource::<Input>().touches()[0].position, JUMP);
}

#[test]
fn a_button_is_held_until_its_last_finger_lifts() {
    let mut game = one_player();
    read(game.input(TouchStarted(1, JUMP)).input(TouchStarted(2, JUMP)));
    assert_eq!(read(game.input(TouchEnded(1, JUMP))).jump, Action::HELD);
    assert_eq!(read(game.input(TouchEnded(2, JUMP))).jump, Action::RELEASED);
}

#[test]
fn a_tap_is_seen_once_at_any_step() {
    let mut game = game_with(systems![read_controls::<Pad>, note_jumps].fixed_step(0.05));
    game.spawn((Pad::default(), Devices::TOUCH));
    assert_eq!(game.input(TouchStarted(1, JUMP)).input(TouchEnded(1, JUMP)).notes(0.01), NOTHING);
    assert_eq!(game.notes(0.2), ["pressed", "released"]);
}

#[test]
fn only_a_player_with_the_touch_screen_feels_it() {
    let (mut game, all) = players([Devices::TOUCH, Devices::KEYBOARD_AND_MOUSE]);
    game.input(TouchStarted(1, JUMP)).input(TouchStarted(2, STICK + Vec2::X * 90.0));
    let [toucher, other] = read_all(&mut game, all);
    assert!(toucher.jump.down() && toucher.walk.x > 0.9 && other == Pad::default());
}

#[test]
fn they_show_from_the_first_touch_until_another_device_is_used() {
    let mut game = one_player();
    assert!(game.quads().is_empty());
    let quads = game.input(TouchStarted(1, SKY)).input(TouchEnded(1, SKY)).quads();
    for place in [STICK, JUMP, NEXT_WEAPON] {
        assert!(quads.iter().any(|quad| quad.bounds().center().distance(place) < 40.0));
    }
    assert!(game.tap(Key::P).quads().is_empty());
}

#[test]
fn a_covered_scene_neither_shows_them_nor_leaves_a_finger_stuck() {
    let mut game = one_player();
    read(game.input(TouchStarted(1, JUMP)).input(TouchStarted(2, STICK + Vec2::X * 90.0)));
    game.scenes().push_overlay(|_| {});
    assert!(game.quads().is_empty());
    game.input(TouchEnded(1, JUMP)).input(TouchEnded(2, SKY)).input(TouchStarted(3, JUMP)).draw();
    assert_eq!(game.world().resource::<Input>().touches().len(), 1);
    game.scenes().pop();
    game.draw();
    assert_eq!(read(&mut game), Pad { jump: Action::RELEASED, ..Pad::default() });
}

#[test]
fn losing_the_focus_lifts_every_finger() {
    let mut game = one_player();
    read(game.input(TouchStarted(1, JUMP)).input(TouchStarted(2, STICK + Vec2::X * 90.0)));
    let pad = read(game.input(InputEvent::FocusLost));
    assert_eq!(pad, Pad { jump: Action::RELEASED, ..Pad::default() });
}

#[test]
fn a_menu_gets_a_new_finger_first() {
    fn menu(setup: &mut Setup) {
        setup.filter_input(0, |_, event| (!matches!(event, TouchStarted(..))).then_some(event));
    }
    let fill = |world: &mut World| _ = world.add_system(systems![read_controls::<Pad>]);
    let mut game = setup().with(menu).headless(fill).unwrap();
    game.spawn((Pad::default(), Devices::ANY));
    assert_eq!(read(game.input(TouchStarted(1, JUMP))).jump, Action::IDLE);
}

#[test]
fn a_pair_of_buttons_lies_at_the_bottom_left_with_the_negative_one_first() {
    #[derive(Component, Controls, Default)]
    struct Car {
        #[bind((TouchButton::new("<"), TouchButton::new(">")))]
        steer: f32,
    }
    let mut game = game_with(systems![read_controls::<Car>]);
    game.spawn((Car::default(), Devices::TOUCH));
    for (x, steer) in [(87.0, -1.0), (207.0, 1.0)] {
        game.input(TouchEnded(1, SKY)).input(TouchStarted(1, vec2(x, 513.0))).draw();
        assert_eq!(game.world().view::<&Car>().single().unwrap().steer, steer);
    }
}
