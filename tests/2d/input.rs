//! Input: each list sees each press once, and none that was not meant for it.

use InputEvent::{FocusLost, Repeated, TouchEnded, TouchMoved, TouchStarted, Typed, Wheel};

use crate::stage::*;

#[update]
fn jump(input: &Input) {
    if input.pressed(Key::Space) {
        note!("jump");
    }
}

#[late_update]
fn late_jump(input: &Input) {
    if input.pressed(Key::Space) {
        note!("late");
    }
}

#[update]
fn state(input: &Input) {
    note!("{} {} {}", input.pressed(Key::A), input.down(Key::A), input.released(Key::A));
}

fn input(game: &mut Headless) -> &Input {
    game.draw();
    game.world().resource()
}

/// How many notes each of these frames leaves.
fn counts<const N: usize>(game: &mut Headless, frames: [f32; N]) -> [usize; N] {
    frames.map(|steps| game.notes(steps * STEP).len())
}

#[test]
fn a_key_is_pressed_then_held_then_released() {
    let mut game = game_with(systems![state]);
    assert_eq!(game.press(Key::A).notes(STEP), ["true true false"]);
    assert_eq!(game.notes(STEP), ["false true false"]);
    assert_eq!(game.release(Key::A).notes(STEP), ["false false true"]);
    assert_eq!(game.notes(STEP), ["false false false"]);
}

#[test]
fn a_press_shorter_than_a_frame_is_seen() {
    assert_eq!(game_with(systems![state]).tap(Key::A).notes(STEP), ["true false true"]);
}

#[test]
fn a_key_let_go_and_pressed_again_within_a_frame_is_held() {
    let mut game = game_with(systems![state]);
    game.press(Key::A).draw();
    assert_eq!(game.release(Key::A).press(Key::A).notes(STEP), ["true true true"]);
}

#[test]
fn a_repeat_is_no_press() {
    let mut game = empty_game();
    game.press(Key::A).draw();
    let input = input(game.press(Key::A).input(Repeated(Key::A)));
    assert_eq!((input.pressed(Key::A), input.repeated(Key::A)), (false, true));
}

#[test]
fn three_fixed_ticks_in_a_frame_see_a_press_once() {
    let mut game = game_with(systems![jump].fixed_step(STEP));
    assert_eq!(counts(game.tap(Key::Space), [3.0, 3.0]), [1, 0]);
}

#[test]
fn a_press_waits_through_frames_with_no_fixed_tick() {
    let mut game = game_with(systems![jump].fixed_step(STEP));
    assert_eq!(counts(game.tap(Key::Space), [0.25, 0.25, 0.5, 1.0]), [0, 0, 1, 0]);
}

#[test]
fn a_late_update_sees_a_press_once_in_its_frame_whatever_its_list_does() {
    for steps in [0.5, 3.0] {
        let mut game = game_with(systems![late_jump].fixed_step(STEP));
        assert_eq!(counts(game.tap(Key::Space), [steps; 3]), [1, 0, 0], "at {steps} steps");
    }
}

#[test]
fn every_kind_of_list_sees_every_letter_once_at_any_frame_rate() {
    #[derive(Resource, Default)]
    struct Typing([String; 6]);
    struct Typist(usize);
    #[system]
    impl Typist {
        #[update]
        fn listen(&self, input: &Input, typing: &mut Typing) {
            typing.0[self.0] += &input.text();
        }
    }
    let list = |number| systems![].with(Typist(number));
    for seed in 0..20 {
        let nested = list(3).fixed_step(0.03).with(list(4).fixed_step(0.07));
        let lists = list(0).with(list(1).fixed_step(0.01)).with(list(2).max_step(0.02));
        let mut game = game_with(lists.with(nested).with(Typist(5)));
        game.world_mut().insert_resource(Typing::default());
        let (mut random, mut typed) = (Random::new(seed), String::new());
        for letter in ('a'..='z').cycle().take(100) {
            typed.push(letter);
            game.input(Typed(letter));
            for _ in 0..random.range(0..3) {
                game.step(random.f32().powi(3) * 0.2).unwrap();
            }
        }
        game.step(0.25).unwrap();
        assert_eq!(game.world().resource::<Typing>().0, [typed.as_str(); 6], "seed {seed}");
    }
}

#[test]
fn a_press_made_while_a_list_is_paused_never_reaches_it() {
    let nested = systems![].with(systems![jump].fixed_step(STEP));
    for list in [systems![jump, late_jump], systems![jump].fixed_step(STEP), nested] {
        let mut game = empty_game();
        let list = game.world_mut().add_system(list);
        game.draw();
        game.world_mut().clock_mut(list).unwrap().set_paused(true);
        game.tap(Key::Space).draw();
        game.world_mut().clock_mut(list).unwrap().set_paused(false);
        assert_eq!(game.notes(STEP), NOTHING);
        assert_eq!(game.tap(Key::Space).notes(STEP)[0], "jump");
    }
}

#[test]
fn the_press_that_resumes_a_list_does_not_reach_it() {
    #[update]
    fn resume(world: &mut World) {
        let list = world.find_system("play").unwrap();
        world.clock_mut(list).unwrap().set_paused(false);
    }
    let mut game = game_with(systems![resume]);
    let list = game.world_mut().add_system(systems![jump].named("play"));
    game.world_mut().clock_mut(list).unwrap().set_paused(true);
    assert_eq!(counts(game.tap(Key::Space), [1.0, 1.0]), [0, 0]);
}

#[test]
fn a_list_added_later_sees_no_earlier_press() {
    let mut game = empty_game();
    game.tap(Key::Space).draw();
    game.world_mut().add_system(systems![jump].fixed_step(STEP));
    assert_eq!(game.notes(STEP), NOTHING);
}

#[test]
fn presses_made_while_a_scene_is_covered_never_reach_it() {
    let mut game = game_with(systems![jump].with(systems![jump].fixed_step(STEP)));
    game.scenes().push_overlay(|_| {});
    game.step(0.0).unwrap();
    game.tap(Key::Space).draw();
    game.scenes().pop();
    assert_eq!(counts(game.tap(Key::Space), [1.0, 1.0]), [0, 0]);
    assert_eq!(counts(game.tap(Key::Space), [1.0]), [2]);
}

#[test]
fn the_press_that_opens_a_scene_is_not_new_in_it_but_is_still_held() {
    let mut game = empty_game();
    game.scenes().push(|world| _ = world.add_system(systems![state].fixed_step(STEP)));
    game.press(Key::A).draw();
    assert_eq!(game.notes(STEP), ["false true false"]);
}

#[test]
fn losing_the_focus_lets_go_of_everything() {
    let mut game = game_with(systems![state]);
    game.press(Key::A).press(MouseButton::Right).input(TouchStarted(1, Vec2::ONE)).draw();
    assert_eq!(game.input(FocusLost).notes(STEP), ["false false true"]);
    let input = input(&mut game);
    assert!(!input.down(MouseButton::Right) && !input.down(MouseButton::Left));
    assert_eq!(input.touches(), []);
}

#[test]
fn a_release_that_arrives_after_the_focus_was_lost_is_not_seen_again() {
    let mut game = game_with(systems![state]);
    game.press(Key::A).input(FocusLost).draw();
    assert_eq!(game.release(Key::A).notes(STEP), ["false false false"]);
}

#[test]
fn touches_are_listed_oldest_first_with_where_they_began() {
    let mut game = empty_game();
    let [a, b, c, d] = [1.0, 2.0, 3.0, 4.0].map(Vec2::splat);
    game.input(TouchStarted(9, a)).input(TouchStarted(7, b)).input(TouchStarted(3, c)).draw();
    game.input(TouchEnded(9, a)).input(TouchMoved(7, d));
    let touches = input(&mut game).touches().iter().map(|it| (it.id, it.start, it.position));
    assert_eq!(touches.collect::<Vec<_>>(), [(7, b, d), (3, c, c)]);
}

#[test]
fn only_the_first_finger_stands_in_for_the_mouse() {
    let mut game = empty_game();
    let mut mouse = |event| {
        let input = input(game.input(event));
        (input.pointer().x, input.down(MouseButton::Left))
    };
    assert_eq!(mouse(TouchStarted(1, Vec2::splat(10.0))), (10.0, true));
    assert_eq!(mouse(TouchStarted(2, Vec2::splat(20.0))), (10.0, true));
    assert_eq!(mouse(TouchEnded(2, Vec2::splat(30.0))), (10.0, true));
    assert_eq!(mouse(TouchEnded(1, Vec2::splat(40.0))), (40.0, false));
}

#[test]
fn typed_text_keeps_its_order_and_accents_but_no_control_characters() {
    let mut game = empty_game();
    "né\u{8}\r日".chars().for_each(|letter| _ = game.input(Typed(letter)));
    assert_eq!(input(&mut game).text(), "né日");
    assert_eq!(input(&mut game).text(), "");
}

#[test]
fn the_wheel_adds_up_until_a_list_ticks() {
    #[update]
    fn scroll(input: &Input) {
        note!("{}", input.wheel());
    }
    let mut game = game_with(systems![scroll].fixed_step(STEP));
    game.input(Wheel(vec2(0.0, 1.0))).input(Wheel(vec2(-1.0, 1.0))).step(0.0).unwrap();
    assert_eq!(game.input(Wheel(vec2(0.0, 0.5))).notes(2.0 * STEP), ["[-1, 2.5]", "[0, 0]"]);
}

#[test]
fn a_test_can_press_keys_on_an_input_of_its_own() {
    let mut input = Input::new();
    input.press(Key::A);
    assert_eq!(notes(|| state(&input)), ["true true false"]);
    input.next_frame();
    input.release(Key::A);
    assert_eq!(notes(|| state(&input)), ["false false true"]);
}

#[test]
fn an_array_of_buttons_stands_for_any_of_them() {
    let mut input = Input::new();
    input.press(Key::D);
    input.press(Key::W);
    input.release(Key::W);
    let state = |keys: [Key; 2]| [input.pressed(keys), input.down(keys), input.released(keys)];
    assert_eq!(state([Key::Right, Key::D]), [true, true, false]);
    assert_eq!(state([Key::W, Key::Up]), [true, false, true]);
    assert_eq!(state([Key::Left, Key::A]), [false; 3]);
    assert_eq!(input.axis([Key::Left, Key::A], [Key::Right, Key::D]), 1.0);
}

#[test]
fn a_fixed_step_list_sees_a_move_of_the_pointer_once() {
    #[update]
    fn moved(input: &Input) {
        note!("{}", input.pointer_moved());
    }
    let mut game = game_with(systems![moved].fixed_step(0.125));
    game.point_at(5.0, 5.0).step(0.0625).unwrap();
    assert_eq!(game.notes(0.1875), ["true", "false"]);
    assert_eq!(game.point_at(5.0, 5.0).notes(0.125), ["false"]);
    assert_eq!(game.input(TouchStarted(1, vec2(9.0, 9.0))).notes(0.125), ["true"]);
}
