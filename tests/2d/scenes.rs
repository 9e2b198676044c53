//! The stack of scenes, and what they share.

use crate::stage::*;

#[derive(Resource)]
struct Number(u8);

#[update]
fn tick(number: &Number) {
    note!("tick {}", number.0);
}

#[on_remove]
fn end(_: &Shape, number: &Number) {
    note!("end {}", number.0);
}

#[on_event]
fn hear(ping: &Ping, number: &Number) {
    note!("{} hears {}", number.0, ping.0);
}

/// A scene that draws its number, and notes it when it starts, ticks and ends.
fn scene(number: u8) -> impl FnOnce(&mut World) + Send {
    move |world| {
        note!("start {number}");
        world.insert_resource(Number(number));
        world.add_system(systems![tick, end, hear]);
        world.spawn(mark(number));
    }
}

/// Scenes 1 to `height`, from the bottom.
fn stack(height: u8) -> Headless {
    let mut game = game(scene(1));
    (2..=height).for_each(|number| game.scenes().push(scene(number)));
    game.draw();
    game
}

/// Asks for changes, and gives the notes of that frame after its tick, and what it drew.
fn change(game: &mut Headless, ask: impl FnOnce(&mut Scenes)) -> (String, Vec<u8>) {
    ask(game.scenes());
    (game.notes(STEP)[1..].join(", "), marks(game.frame()))
}

#[test]
fn push_covers_a_scene_before_the_frame_is_drawn() {
    assert_eq!(change(&mut stack(1), |scenes| scenes.push(scene(2))), ("start 2".into(), vec![2]));
}

#[test]
fn pop_ends_the_top_scene_and_shows_the_one_below() {
    assert_eq!(change(&mut stack(3), Scenes::pop), ("end 3".into(), vec![2]));
}

#[test]
fn replace_ends_only_the_top_scene_before_the_new_one_starts() {
    let mut game = stack(2);
    assert_eq!(
        change(&mut game, |scenes| scenes.replace(scene(9))),
        ("end 2, start 9".into(), vec![9])
    );
    assert_eq!(change(&mut game, Scenes::pop).1, [1]);
}

#[test]
fn replace_all_ends_every_scene_from_the_top() {
    let mut game = stack(3);
    let expected = ("end 3, end 2, end 1, start 9".into(), vec![9]);
    assert_eq!(change(&mut game, |scenes| scenes.replace_all(scene(9))), expected);
    assert_eq!(game.scenes().depth(), 0);
}

#[test]
fn replace_below_swaps_the_scene_under_an_overlay() {
    let mut game = stack(2);
    change(&mut game, |scenes| scenes.push_overlay(scene(3)));
    let expected = ("end 2, start 9".into(), vec![9, 3]);
    assert_eq!(change(&mut game, |scenes| scenes.replace_below(scene(9))), expected);
    assert_eq!((game.notes(STEP), game.scenes().depth()), (vec!["tick 3".into()], 2));
}

#[test]
fn replace_below_with_nothing_below_puts_a_scene_there() {
    let mut game = stack(1);
    assert_eq!(
        change(&mut game, |scenes| scenes.replace_below(scene(9))),
        ("start 9".into(), vec![1])
    );
    assert_eq!(change(&mut game, Scenes::pop).1, [9]);
}

#[test]
fn quit_ends_every_scene_and_drops_later_changes() {
    let mut game = stack(2);
    game.scenes().quit();
    assert_eq!(change(&mut game, |scenes| scenes.push(scene(9))), ("end 2, end 1".into(), vec![]));
    assert!(!game.is_running());
}

#[test]
fn the_game_ends_with_its_last_scene_however_often_that_is_popped() {
    let mut game = stack(1);
    assert_eq!(change(&mut game, |scenes| (0..3).for_each(|_| scenes.pop())).0, "end 1");
    assert_eq!((game.is_running(), game.notes(STEP), game.quads()), (false, vec![], vec![]));
}

#[test]
fn all_changes_of_a_frame_apply_in_order_even_those_of_a_new_scene() {
    let changes = |scenes: &mut Scenes| {
        scenes.push(scene(2));
        scenes.pop();
        scenes.push(|world| world.resource_mut::<Scenes>().replace(scene(3)));
    };
    assert_eq!(change(&mut stack(1), changes), ("start 2, end 2, start 3".into(), vec![3]));
}

#[test]
fn only_the_top_scene_updates() {
    let mut game = stack(2);
    change(&mut game, |scenes| scenes.push_overlay(scene(3)));
    assert_eq!(game.notes(STEP), ["tick 3"]);
}

#[test]
fn overlays_show_the_scenes_down_to_the_first_that_is_not_one() {
    let mut game = stack(2);
    game.scenes().push_overlay(scene(3));
    assert_eq!(change(&mut game, |scenes| scenes.push_overlay(scene(4))).1, [2, 3, 4]);
    assert_eq!(change(&mut game, |scenes| scenes.push(scene(5))).1, [5]);
    assert_eq!(change(&mut game, Scenes::pop).1, [2, 3, 4]);
}

#[test]
fn a_scene_under_an_overlay_keeps_its_own_camera_and_sees_shared_resources() {
    #[draw]
    fn bar(canvas: &mut Canvas, score: &Score) {
        canvas.rect(Vec2::ZERO, Vec2::splat(score.0 as f32), Color::RED);
    }
    let mut game = setup().share(Score(10)).headless(|_| {}).unwrap();
    game.world_mut().add_system(systems![bar]);
    game.spawn((Transform::default(), Camera::default().zoom(2.0)));
    game.scenes().push_overlay(scene(2));
    let drawn: Vec<_> = game.draw().quads().map(|quad| quad.bounds()).collect();
    assert_eq!(drawn, [Rect::new(390.0, 290.0, 20.0, 20.0), Rect::new(45.0, 45.0, 10.0, 10.0)]);
}

/// How often a list ticks in a frame of four steps, if its first tick asks for a change.
fn ticks_after(ask: fn(&mut Scenes)) -> usize {
    struct Asker(Option<fn(&mut Scenes)>);
    #[system]
    impl Asker {
        #[update]
        fn ask(&mut self, scenes: &mut Scenes) {
            note!("tick");
            self.0.take().into_iter().for_each(|ask| ask(scenes));
        }
    }
    game_with(systems![].with(Asker(Some(ask))).fixed_step(STEP)).notes(4.0 * STEP).len()
}

#[test]
fn a_change_that_covers_or_ends_a_scene_stops_its_fixed_ticks() {
    let changes: [fn(&mut Scenes); 7] = [
        |scenes| scenes.push(|_| {}),
        |scenes| scenes.push_overlay(|_| {}),
        |scenes| scenes.replace(|_| {}),
        |scenes| scenes.replace_all(|_| {}),
        |scenes| scenes.pop_with(Ping(0)),
        Scenes::pop,
        Scenes::quit,
    ];
    assert_eq!(changes.map(ticks_after), [1; 7]);
}

#[test]
fn replace_below_does_not_stop_fixed_ticks() {
    assert_eq!(ticks_after(|scenes| scenes.replace_below(|_| {})), 4);
}

#[test]
fn an_uncovered_scene_does_not_make_up_for_lost_time() {
    let mut game = game(|world| world.insert_resource(Number(1)));
    game.world_mut().add_system(systems![tick].fixed_step(STEP));
    game.scenes().push(|_| {});
    (0..5).for_each(|_| _ = game.draw());
    game.scenes().pop();
    game.draw();
    assert_eq!(game.notes(STEP), ["tick 1"]);
}

#[test]
fn a_shared_resource_is_one_value_in_every_scene_and_its_last_hooks() {
    #[on_remove]
    fn reward(_: &Enemy, score: &mut Score) {
        score.0 += 1;
    }
    fn level(world: &mut World) {
        world.resource_mut::<Score>().0 *= 10;
        world.add_system(systems![reward]);
        world.spawn(Enemy);
    }
    let mut game = setup().share(Score(1)).headless(level).unwrap();
    game.scenes().push(level);
    game.scenes().replace_all(level);
    game.scenes().quit();
    game.draw();
    assert_eq!(game.world().resource::<Score>().0, (10 * 10 + 2) * 10 + 1);
}

#[test]
fn other_resources_stay_in_their_scene() {
    let mut game = stack(1);
    change(&mut game, |scenes| scenes.push(|_| {}));
    assert!(game.world().get_resource::<Number>().is_none());
}

#[test]
fn below_lends_the_world_underneath_with_the_shared_resources() {
    let mut game = setup().share(Score(0)).headless(scene(1)).unwrap();
    assert_eq!(Scenes::below(game.world_mut(), |_| ()), None);
    change(&mut game, |scenes| scenes.push_overlay(scene(3)));
    Scenes::below(game.world_mut(), |level| {
        level.resource_mut::<Score>().0 = level.resource::<Number>().0.into();
        level.spawn(mark(2));
    });
    assert_eq!((marks(game.draw()), game.world().resource::<Score>().0), (vec![1, 2, 3], 1));
}

#[test]
fn a_caught_panic_in_the_world_below_loses_no_scene() {
    let mut game = stack(2);
    assert_panics(&["oops"], || Scenes::below(game.world_mut(), |_| panic!("oops")));
    assert_eq!(change(&mut game, Scenes::pop), ("end 2".into(), vec![1]));
}

#[test]
fn pop_with_gives_the_scene_below_an_event() {
    assert_eq!(change(&mut stack(3), |scenes| scenes.pop_with(Ping(7))).0, "end 3, 2 hears 7");
}

fn failing(_: &mut World) -> runaway::Result {
    Err("the level is missing".into())
}

#[test]
fn a_first_scene_that_fails_gives_its_error() {
    assert_eq!(setup().headless(failing).err().unwrap().to_string(), "the level is missing");
}

#[test]
fn a_later_scene_that_fails_gives_its_error() {
    let changes: [fn(&mut Scenes); 3] =
        [|it| it.push(failing), |it| it.replace_all(failing), |it| it.replace_below(failing)];
    for ask in changes {
        let mut game = stack(2);
        ask(game.scenes());
        assert_eq!(game.step(STEP).err().unwrap().to_string(), "the level is missing");
    }
}

#[test]
fn a_scene_that_always_replaces_itself_is_an_error_and_not_a_hang() {
    fn again(world: &mut World) {
        world.resource_mut::<Scenes>().replace(again);
    }
    assert_mentions(
        &setup().headless(again).err().unwrap().to_string(),
        &["scene changes in one frame"],
    );
}

/// It has a hook, but not the resource that the hook needs, and it asks for one more scene.
fn half_filled(world: &mut World) -> runaway::Result {
    world.add_system(systems![tick, end]);
    world.spawn(mark(7));
    world.resource_mut::<Scenes>().push(scene(9));
    failing(world)
}

#[test]
fn a_failed_fill_ends_the_game_with_the_hooks_of_the_whole_scenes_only() {
    type Ask = fn(&mut Scenes);
    let changes: [(Ask, [&str; 2]); 5] = [
        (|scenes| scenes.push(half_filled), ["end 2", "end 1"]),
        (|scenes| scenes.push_overlay(half_filled), ["end 2", "end 1"]),
        (|scenes| scenes.replace(half_filled), ["end 2", "end 1"]),
        (|scenes| scenes.replace_all(half_filled), ["end 2", "end 1"]),
        (|scenes| scenes.replace_below(half_filled), ["end 1", "end 2"]),
    ];
    for (ask, ends) in changes {
        let mut game = stack(2);
        ask(game.scenes());
        assert_eq!(notes(|| assert!(game.step(STEP).is_err()))[1..], ends);
        assert!(!game.is_running());
        assert_eq!(game.frame().quads().count(), 0);
        assert_eq!(game.notes(STEP), NOTHING);
    }
}

#[test]
fn one_change_more_than_10_000_in_a_frame_ends_the_game() {
    for (changes, goes_on) in [(10_000, true), (10_001, false)] {
        let mut game = stack(1);
        for _ in 0..changes {
            game.scenes().replace_below(|_| {});
        }
        assert_eq!(game.step(STEP).is_ok(), goes_on);
        assert_eq!(game.is_running(), goes_on);
    }
}
