//! The inspector, used as a person would use it.
#![cfg(any(debug_assertions, feature = "debug-tools"))]

use runaway::motion::Velocity;
use serde::{Deserialize, Serialize};

use crate::menu_stage::*;

#[derive(Component, Clone, PartialEq, Debug, Serialize, Deserialize)]
struct Health {
    now: i32,
    is_shielded: bool,
}

/// It is not registered.
#[derive(Component, Clone, Debug)]
struct Mood(&'static str);

#[derive(Component)]
struct Secret;

#[derive(Resource, Clone, Default, Debug)]
struct Clock(f32);

#[update]
fn tick(clock: &mut Clock, dt: f32) {
    clock.0 += dt;
}

#[update]
fn poison(health: &mut Health, input: &Input) {
    if input.pressed(Key::P) {
        health.now -= 1;
    }
}

#[update]
fn sulk(mood: &Mood, _: &Velocity) {
    note!("{}", mood.0);
}

fn level(world: &mut World) {
    world.insert_resource(Clock::default());
    world.add_system(systems![tick, poison, sulk]);
    let orc =
        world.spawn((square(400.0, 300.0), Health { now: 5, is_shielded: false }, Mood("grim")));
    world.spawn_child(orc, Secret);
    world.spawn((Transform::at(400.0, 300.0), Shape::circle(30.0, Color::RED), Layer(-1)));
}

fn open(game: Game) -> Headless {
    let mut game = game.register::<Health>().headless(level).unwrap();
    game.keys([Key::F2]).settle();
    game
}

fn with_orc_selected() -> Headless {
    let mut game = open(setup());
    game.clicked("Pick").point_at(400.0, 300.0).keys([MouseButton::Left]).settle();
    game
}

fn clock(game: &Headless) -> f32 {
    game.world().resource::<Clock>().0
}

fn health(game: &Headless) -> Health {
    game.world().view::<&Health>().single().unwrap().clone()
}

fn rows(game: &Headless) -> Vec<String> {
    let ids = game.world().entities().into_iter().map(|entity| format!("{entity} "));
    let ids: Vec<_> = ids.collect();
    game.texts().into_iter().filter(|text| ids.iter().any(|id| text.starts_with(id))).collect()
}

fn retype(game: &mut Headless, old: &str, new: &str) {
    game.clicked(old).press(Key::LeftControl).tap(Key::A).release(Key::LeftControl);
    game.type_text(new).settle().keys([Key::Enter]).settle();
}

#[test]
fn its_key_opens_and_closes_it_and_a_game_can_choose_another_or_none() {
    let mut game = open(setup());
    assert!(game.widget("3 entities").is_ok());
    let closed = game.keys([Key::F2]).quads();
    assert_eq!(closed, setup().headless(level).unwrap().quads());
    assert!(open(setup().inspector_key(None)).texts().is_empty());
    assert!(!open(setup().inspector_key(Key::F9)).keys([Key::F9]).texts().is_empty());
}

#[test]
fn the_tree_unfolds_and_is_searched_by_component_and_id() {
    let mut game = open(setup());
    assert!(rows(&game)[0].starts_with("0v1 Health, Mood, Shape, Trans"));
    assert_eq!(rows(&game)[1..], ["2v1 Layer, Shape, Transform"]);
    assert_eq!(rows(game.clicked("+"))[1], "1v1 Secret");

    let search = game.area("Pick").center() - vec2(100.0, 0.0);
    game.point(search).keys([MouseButton::Left]).type_text("SHAPE moo").settle();
    assert!(game.widget("1 of 3 entities").is_ok() && rows(&game)[0].starts_with("0v1"));
    retype(&mut game, "SHAPE moo", "1v");
    assert_eq!(rows(&game), ["1v1 Secret"]);
}

#[test]
fn picking_takes_the_topmost_entity_and_then_the_one_behind_it() {
    let mut game = with_orc_selected();
    assert!(game.widget("Entity 0v1").is_ok());
    game.keys([Key::F6]).point_at(400.0, 300.0).keys([MouseButton::Left]).settle();
    assert!(game.widget("Entity 2v1").is_ok());
}

#[test]
fn values_show_with_debug_alone_and_functions_say_why_they_do_not_run() {
    let mut game = with_orc_selected();
    assert!(game.widget("Mood(\"grim\")").is_ok());
    let texts = game.clicked("Functions").texts();
    assert!(
        texts.contains(&"`poison` runs".into())
            && texts.contains(&"`sulk` needs `Velocity`".into())
    );
    let texts = game.keys([Key::F6]).clicked("Resources").texts();
    assert!(texts.contains(&format!("Clock({:?})", clock(&game))));
}

#[test]
fn a_savable_value_is_edited_and_a_wrong_text_changes_nothing() {
    let mut game = with_orc_selected();
    retype(&mut game, "5", "many");
    assert_eq!(health(&game).now, 5);
    assert!(game.texts().iter().any(|text| text.contains("integer")), "{:?}", game.texts());
    retype(&mut game, "many", "42");
    let switch =
        vec2(game.widget("42").unwrap().area.center().x, game.area("is_shielded").center().y);
    game.point(switch).keys([MouseButton::Left]).settle();
    assert_eq!(health(&game), Health { now: 42, is_shielded: true });
    assert_eq!(game.keys([Key::P]).settle().widget("41").map(drop).ok(), Some(()));
}

#[test]
fn typing_in_it_does_not_reach_the_game() {
    let mut game = with_orc_selected();
    assert_eq!(health(game.clicked("5").keys([Key::P])).now, 5);
}

#[test]
fn the_watch_button_names_the_function_that_changes_a_value() {
    let mut game = with_orc_selected();
    let texts = game.clicked("Watch").keys([Key::P]).settle().texts();
    assert!(texts.contains(&"now from 5 to 4".into()), "{texts:?}");
    let report = only(texts.iter().filter(|text| text.starts_with("`poison`")));
    assert_mentions(report, &["frame", "once"]);
    assert!(game.clicked("Unwatch").world().watches().is_empty());
}

#[test]
fn a_pause_holds_the_game_and_a_step_gives_it_the_presses_made_meanwhile() {
    let mut game = open(setup());
    let paused_at = clock(game.clicked("Pause"));
    game.keys([Key::P]).settle();
    assert_eq!((clock(&game), health(&game).now), (paused_at, 5));
    game.clicked("Step");
    assert_eq!((clock(&game), health(&game).now), (paused_at + 1.0 / 60.0, 4));
    assert!(clock(game.keys([Key::F2])) > paused_at + STEP);
}

#[test]
fn slow_motion_scales_the_time() {
    let mut game = open(setup());
    let before = clock(game.clicked("Full speed").clicked("1/2"));
    game.draw();
    assert_eq!(clock(&game), before + STEP / 4.0);
}

#[test]
fn the_slider_rewinds_ten_seconds_at_most_and_play_goes_on_from_there() {
    let mut game = open(setup());
    while clock(&game) < 12.0 {
        if clock(&game) == 8.0 {
            game.tap(Key::P);
        }
        game.step(if clock(&game) < 1.0 { STEP } else { 0.25 }).unwrap();
    }
    let number = game.keys([Key::F6]).widget("0.0").unwrap().text_area;
    game.point(number.center() - vec2(50.0, 0.0)).press(MouseButton::Left).draw();
    assert_eq!((clock(game.point_at(0.0, 0.0).settle()), health(&game).now), (2.0, 5));
    assert_eq!((clock(game.point_at(800.0, 0.0).settle()), health(&game).now), (12.0, 4));
    assert_eq!(clock(game.release(MouseButton::Left).clicked("Back").clicked("Back")), 11.5);
    assert!(game.widget("1 not rewound").is_ok());

    assert_eq!(clock(game.keys([Key::F6])), 11.5 + STEP);
    assert_eq!(clock(game.clicked("Back")), 11.5 + STEP, "the old future is gone");
}

#[test]
fn another_scene_cannot_be_rewound_into_the_one_before() {
    let mut game = with_orc_selected();
    game.scenes().push(|world| _ = world.spawn(Mood("new")));
    game.settle().clicked("Back").clicked("Back").clicked("Back").clicked("Back").clicked("Back");
    assert_eq!(rows(&game), ["0v1 Mood"]);
    assert!(game.widget("Entity 0v1").is_err());
}

#[test]
fn the_graph_lists_each_function() {
    let texts = open(setup()).clicked("Times").texts();
    for name in ["tick", "poison", "sulk", "engine and drawing"] {
        assert!(texts.contains(&name.to_string()), "{texts:?}");
    }
}

#[test]
fn a_recording_holds_nothing_of_looking_and_ends_at_an_edit() {
    let mut game = open(setup().record());
    game.clicked("Pick").point_at(400.0, 300.0).keys([MouseButton::Left]).keys([Key::P]);
    game.clicked("Full speed").keys([Key::F6, Key::P, Key::F7]);
    let (before_edit, sum) = (clock(&game), game.world().checksum());
    retype(&mut game, "3", "99");
    game.keys([Key::F6]).settle();

    let again = setup().register::<Health>().replay(&game.recording(), level).unwrap();
    assert_eq!((clock(&again), again.world().checksum()), (before_edit, sum));
    assert_eq!(health(&game).now, 99);
}

/// Its first field changes in every frame, and its motto holds what looks like more fields.
#[derive(Component, Clone, Debug, Default)]
struct Adventurer {
    age: u32,
    _motto: &'static str,
    purse: Purse,
}

#[derive(Clone, Debug, Default)]
struct Purse {
    coins: i32,
}

#[update]
fn grow_old(adventurer: &mut Adventurer) {
    adventurer.age += 1;
}

#[update]
fn steal(adventurer: &mut Adventurer, input: &Input) {
    adventurer.purse.coins -= i32::from(input.pressed(Key::S));
}

fn watching_an_adventurer() -> Headless {
    let fill = |world: &mut World| {
        world.add_system(systems![grow_old, steal]);
        world.spawn(Adventurer { _motto: "\", age: (", ..Adventurer::default() });
    };
    let mut game = setup().headless(fill).unwrap();
    game.keys([Key::F2]).settle().clicked("0v1 Adventurer").clicked("Watch");
    game
}

fn age(game: &Headless) -> u32 {
    game.world().view::<&Adventurer>().single().unwrap().age
}

fn changes(game: &Headless) -> Vec<String> {
    game.texts().into_iter().filter(|text| text.contains(" from ")).collect()
}

#[test]
fn a_rare_change_stays_above_one_that_happens_in_every_frame() {
    let mut game = watching_an_adventurer();
    let now = age(game.keys([Key::S]).settle().settle().settle());
    let aging = format!("age from {} to {now}", now - 1);
    assert_eq!(changes(&game), ["purse.coins from 0 to -1", &aging]);
}

#[test]
fn stop_pauses_in_the_frame_in_which_that_change_happens_again() {
    let mut game = watching_an_adventurer();
    let before = age(game.keys([Key::S]).settle().clicked("Stop"));
    assert_eq!(age(game.settle()), before + 3, "other changes do not stop it");
    assert_eq!(age(game.keys([Key::S]).settle()), before + 4);
    assert_eq!(changes(&game)[0], "purse.coins from -1 to -2");
    assert!(game.texts().iter().any(|it| it.starts_with("`steal`") && it.ends_with("2 times")));
}

#[test]
fn its_own_rewinding_is_no_change_but_code_outside_functions_is_one_even_in_a_pause() {
    let mut game = watching_an_adventurer();
    assert_eq!(changes(game.clicked("Back").clicked("Back")).len(), 1);
    let adventurer = game.world().entities()[0];
    game.world_mut().despawn(adventurer);
    assert!(game.settle().texts().iter().any(|text| text.starts_with("despawned")));
}

#[test]
fn a_long_row_is_cut_to_one_line() {
    #[derive(Component)]
    struct WwwMmmWwwMmmWwwMmmWwwMmmWwwMmmWwwMmm;

    let mut game = open(setup());
    game.world_mut().spawn(WwwMmmWwwMmmWwwMmmWwwMmmWwwMmmWwwMmm);
    let rows = rows(game.settle());
    let height = |row: &String| game.widget(row).unwrap().text_area.h;
    assert!(rows[2].starts_with("3v1 WwwMmmWww") && rows[2].ends_with('…'), "{rows:?}");
    assert!((height(&rows[2]) - height(&rows[0])).abs() <= 1.0);
}

#[test]
fn the_panel_leaves_most_of_the_game_in_sight_and_can_be_moved_and_hidden() {
    let mut game = with_orc_selected();
    assert!(game.area("Entities").x > 500.0 && game.area("List").x > 500.0);
    assert_eq!(rows(game.clicked("List")).len(), 2);
    assert!(game.clicked("Move").area("Times").max().x < 300.0);
    assert!(game.clicked("Hide").widget("Entities").is_err());
    assert!(game.clicked("Show").widget("Entities").is_ok());
}

#[test]
fn its_controls_fit_a_window_of_320_by_180() {
    let mut game = open(Game::new("Small", 320, 180));
    for control in ["Pause", "Step", "Back", "Move", "Entities", "Times", "Pick"] {
        let area = game.widget(control).unwrap().text_area;
        assert!(area.min().min_element() > 0.0 && area.max().x < 320.0, "{control}: {area:?}");
    }
    assert!(game.clicked("Move").clicked("Hide").widget("Show").is_ok());
}

#[test]
fn picking_passes_over_a_scene_beneath() {
    let mut game = open(setup());
    game.scenes().push_overlay(|world| _ = world.spawn(square(100.0, 100.0)));
    game.settle().keys([Key::F6]).point_at(400.0, 300.0).keys([MouseButton::Left]).settle();
    assert!(game.frame().quads().any(|it| it.entity.is_some() && it.bounds().center().x == 400.0));
    assert!(game.widget("Entity 0v1").is_err());
    game.point_at(100.0, 100.0).keys([MouseButton::Left]).settle();
    assert!(game.widget("Entity 0v1").is_ok());
}

#[test]
fn a_value_with_a_long_text_is_not_edited() {
    #[derive(Resource, Clone, Serialize, Deserialize)]
    struct Atlantis(Vec<u32>);

    let mut game = open(setup().register::<Atlantis>());
    game.world_mut().insert_resource(Atlantis(vec![7; 5000]));
    assert!(game.clicked("Resources").widget("It is too large to edit.").is_ok());
}

#[test]
fn it_outlives_a_panic_in_a_frame() {
    #[update]
    fn fail(input: &Input) {
        assert!(!input.pressed(Key::X));
    }

    let mut game = open(setup());
    game.world_mut().add_system(systems![fail]);
    let frame = std::panic::AssertUnwindSafe(|| _ = game.keys([Key::X]));
    assert!(std::panic::catch_unwind(frame).is_err());
    assert!(game.settle().widget("3 entities").is_ok());
}
