//! Plays the game with no window, using only the input that a player has.

use std::collections::HashSet;

use runaway::prelude::*;

use crate::course::{Course, FILES, Outcome};
use crate::hero::{Hero, HeroEvent, JumpButton, Prize, STEP};
use crate::menu::Notice;
use crate::scenes::{self, Run, SAVE};

/// The bot may press or let go only this often, about ten times a second, so a level that it
/// finishes needs no exact timing.
const TICKS_A_BEAT: usize = 6;
const BEAT: f32 = TICKS_A_BEAT as f32 * STEP;

/// Fails the test in which Runaway warns, as it does of a function that matches no entity.
struct NoWarnings;

impl log::Log for NoWarnings {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        let is_warning = record.target() == "runaway" && record.level() == log::Level::Warn;
        assert!(!is_warning, "{}", record.args());
    }

    fn flush(&self) {}
}

fn at_title(storage: &Storage) -> Headless {
    // Only the first test can set the logger, which then serves them all.
    _ = log::set_logger(&NoWarnings);
    log::set_max_level(log::LevelFilter::Warn);
    let loading = loading_scene(crate::queue_assets, scenes::title);
    let mut game = crate::game().share(storage.clone()).headless(loading).unwrap();
    wait_until(&mut game, |world| world.get_resource::<Notice>().is_some());
    game.step(BEAT).unwrap();
    game
}

fn wait_until(game: &mut Headless, done: impl Fn(&World) -> bool) {
    for _ in 0..100 {
        game.step(BEAT).unwrap();
        if done(game.world()) {
            return;
        }
    }
    panic!("it never happened");
}

/// Taps each key in a frame of zero length, so that nothing else changes. A menu that this opens is
/// there after one more.
fn tap(game: &mut Headless, keys: &[Key]) {
    for &key in keys {
        game.tap(key).step(0.0).unwrap();
        game.step(0.0).unwrap();
    }
}

fn new_game() -> Headless {
    let mut game = at_title(&Storage::in_memory());
    tap(&mut game, &[Key::Enter]);
    game
}

fn hero(world: &World) -> (Hero, Vec2) {
    let heroes = world.view::<(&Hero, &Transform)>();
    heroes.single().map(|(hero, transform)| (hero.clone(), transform.position)).unwrap()
}

fn places(world: &World, wanted: Prize) -> Vec<Vec2> {
    let prizes = world.view::<(&Prize, &Transform)>();
    prizes
        .iter()
        .filter(|(prize, _)| **prize == wanted)
        .map(|(_, transform)| transform.position)
        .collect()
}

/// Searches for when to hold the button, beat by beat, to get from a start to `goal` with no fall.
fn search(world: &World, (hero, position): (Hero, Vec2), goal: f32) -> Vec<bool> {
    let course = world.resource::<Course>();
    let collisions = world.resource::<Collisions>();
    let collider = *world.view::<(&Collider, &Hero)>().single().unwrap().0;
    let mut open = vec![(hero, position, Vec::new())];
    let mut seen = HashSet::new();
    while let Some((hero, position, plan)) = open.pop() {
        if position.x > goal {
            return plan;
        }
        for held in [true, false] {
            let mut hero = hero.clone();
            let mut position = position;
            let pressed = held && plan.last() != Some(&true);
            let fell = (0..TICKS_A_BEAT).any(|tick| {
                let button = JumpButton { pressed: pressed && tick == 0, held };
                hero.step(&mut position, &collider, button, course.speed, collisions)
                    == Some(HeroEvent::Fell)
            });
            if fell {
                continue;
            }
            // Rounding merges similar states, which keeps the search small.
            let state = ((position / 4.0).as_ivec2(), hero.velocity.y as i32 / 40, hero.flipped);
            // The hero stands still in its first second, so the bot just waits then.
            let is_worth_trying = if hero.age < 1.0 { !held } else { seen.insert((state, held)) };
            if is_worth_trying {
                open.push((hero, position, [plan.as_slice(), &[held]].concat()));
            }
        }
    }
    panic!("{} cannot be finished from {position}", course.name);
}

fn plan(game: &mut Headless) -> Vec<bool> {
    wait_until(game, |world| hero(world).0.age > 0.0);
    let world = game.world();
    search(world, hero(world), places(world, Prize::Carrot)[0].x)
}

fn follow(game: &mut Headless, plan: &[bool]) {
    for &held in plan {
        if held {
            game.press(Key::Space);
        } else {
            game.release(Key::Space);
        }
        game.step(BEAT).unwrap();
    }
}

/// Waits for the result overlay, and then calls `look` with the world of the level under it.
fn when_finished<T>(game: &mut Headless, look: impl FnOnce(&mut World) -> T) -> T {
    game.release(Key::Space);
    wait_until(game, |world| world.get_resource::<Outcome>().is_some());
    Scenes::below(game.world_mut(), look).unwrap()
}

/// Plays the level to its end. It also checks that a player cannot get stuck after a fall: from
/// each flag there is a way to the next.
fn finish_level(game: &mut Headless) {
    let plan = plan(game);
    let world = game.world();
    let name = world.resource::<Course>().name.clone();
    let mut stops = [places(world, Prize::Flag), places(world, Prize::Carrot)].concat();
    stops.sort_by(|a, b| a.x.total_cmp(&b.x));
    for leg in stops.windows(2) {
        search(world, (Hero::default(), leg[0]), leg[1].x);
    }
    follow(game, &plan);
    assert_eq!(when_finished(game, |level| hero(level).0.falls), 0, "in {name}");
    wait_until(game, |world| world.view::<&Tween>().count() == 0);
    tap(game, &[Key::Space]);
}

/// Takes away the coins and the scenery, which do not affect the bot and take most of the test's time.
fn strip(game: &mut Headless) {
    let world = game.world_mut();
    for name in ["backdrop", "tiles", "hud", "minimap"] {
        if let Some(system) = world.find_system(name) {
            world.remove_system(system);
        }
    }
    for entity in world.entities() {
        if world.get::<Prize>(entity) == Some(&Prize::Coin) {
            world.despawn(entity);
        }
    }
}

fn go_to_endless(game: &mut Headless, number: usize, stars: usize, difficulty: f32) {
    let last = Outcome { stars, difficulty: Some(difficulty) };
    assert!(game.world_mut().go_to_level(FILES + number, Some(&last)).unwrap());
}

#[test]
fn a_bot_finishes_the_ten_levels_and_comes_to_the_endless_ones() {
    let mut game = new_game();
    for _ in 0..10 {
        finish_level(&mut game);
    }
    assert_eq!(game.world().resource::<Course>().name, "Endless 1");
}

#[test]
fn a_bot_finishes_fifty_generated_levels_from_easiest_to_hardest() {
    let mut game = new_game();
    for number in 0..50 {
        go_to_endless(&mut game, number, 2, number as f32 / 45.0 - 0.05);
        strip(&mut game);
        finish_level(&mut game);
        assert_eq!(game.world().resource::<CurrentLevel>().number, FILES + number + 1);
    }
}

#[test]
fn difficulty_follows_the_last_result() {
    let mut game = new_game();
    let [poor, fair, perfect] = [1, 2, 3].map(|stars| {
        go_to_endless(&mut game, 0, stars, 0.5);
        game.world().resource::<Course>().difficulty.unwrap()
    });
    assert!(poor < 0.5 && 0.5 < fair && fair < perfect, "{poor}, {fair}, {perfect}");
}

#[test]
fn a_game_saved_in_mid_jump_and_continued_ends_as_an_unbroken_one() {
    let mut unbroken = new_game();
    let mut broken = new_game();
    let moves = plan(&mut unbroken);
    // Planning steps the game, so both games have to do it.
    plan(&mut broken);
    // Cut just after the first release of the button in the second half.
    let half = moves.len() / 2;
    let cut = half + moves[half..].windows(2).position(|pair| pair == [true, false]).unwrap() + 2;
    follow(&mut unbroken, &moves);

    follow(&mut broken, &moves[..cut]);
    assert_ne!(hero(broken.world()).0.velocity.y, 0.0);
    tap(&mut broken, &[Key::Escape, Key::Down, Key::Enter]);
    let mut continued = at_title(broken.world().resource());
    tap(&mut continued, &[Key::Enter]);
    follow(&mut continued, &moves[cut..]);

    let end = |game| when_finished(game, |level| level.checksum());
    assert_eq!(end(&mut continued), end(&mut unbroken));
}

#[test]
fn a_fall_leads_back_to_the_last_flag() {
    let mut game = new_game();
    let moves = plan(&mut game);
    let flag = places(game.world(), Prize::Flag)[0];
    for beat in moves.chunks(1) {
        if hero(game.world()).1.x < flag.x {
            follow(&mut game, beat);
        }
    }
    wait_until(game.release(Key::Space), |world| hero(world).0.falls == 1);
    assert_eq!(hero(game.world()).1, flag);
}

#[test]
fn a_finger_can_start_jump_pause_and_save() {
    let storage = Storage::in_memory();
    let mut game = at_title(&storage);
    let touch = |game: &mut Headless, x, y| {
        game.input(InputEvent::TouchStarted(7, vec2(x, y)));
        game.input(InputEvent::TouchEnded(7, vec2(x, y))).step(BEAT).unwrap();
    };
    let touch_button = |game: &mut Headless, text| {
        game.step(BEAT).unwrap();
        let center = game.widget(text).unwrap().area.center();
        touch(game, center.x, center.y);
    };
    touch_button(&mut game, "New game");
    wait_until(&mut game, |world| hero(world).0.age > 1.2);
    touch(&mut game, 100.0, 400.0);
    assert!(hero(game.world()).0.velocity.y < 0.0);
    touch_button(&mut game, "II");
    touch_button(&mut game, "Save and quit");
    assert!(storage.contains(SAVE));
}

#[test]
fn a_damaged_save_is_reported_on_the_title_and_kept() {
    for damaged in ["(entities: [(Hero", "()"] {
        let storage = Storage::in_memory();
        storage.write(SAVE, damaged).unwrap();
        let mut game = at_title(&storage);
        tap(&mut game, &[Key::Enter]);
        assert!(game.world().resource::<Notice>().0.contains("damaged"));
        assert_eq!(storage.read(SAVE).unwrap().as_deref(), Some(damaged));
    }
}

#[test]
fn finishing_a_level_saves_the_start_of_the_next() {
    let mut game = new_game();
    finish_level(&mut game);
    let mut continued = at_title(game.world().resource());
    tap(&mut continued, &[Key::Enter]);
    assert_eq!(continued.world().resource::<CurrentLevel>().number, 1);
    assert!(continued.world().resource::<Run>().stars >= 2);
}

#[test]
fn every_level_file_is_valid() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/runner/levels");
    assert_eq!(new_game().world().check_levels(folder), Ok(10));
}

#[test]
fn every_asset_loads() {
    assert_eq!(new_game().world().resource::<Assets>().errors().len(), 0);
}
