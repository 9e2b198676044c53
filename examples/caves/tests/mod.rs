//! Plays the game with no window, using only the input that a player has.

mod bot;
mod reach;

use runaway::Channel;
use runaway::controls::{Bindings, PadButton};
use runaway::prelude::*;
use runaway::replay::Recording;

use crate::controls::Pad;
use crate::health::Health;
use crate::progress::{self, Progress};
use crate::things::Treasure;
use bot::{Bot, FRAME};

const ROUTE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/caves/tests/route.txt");
const RECORDING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/caves.replay");
const REMAKE: &str = "cargo test --example caves -- --ignored";

/// Fails the test in which Runaway logs a warning or an error.
struct NoWarnings;

impl log::Log for NoWarnings {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        assert!(record.target() != "runaway", "{}", record.args());
    }

    fn flush(&self) {}
}

fn game() -> Game {
    // Only the first test can set the logger, which then serves them all.
    _ = log::set_logger(&NoWarnings);
    log::set_max_level(log::LevelFilter::Warn);
    crate::game()
}

fn wait_for(game: &mut Headless, widget: &str) -> runaway::Result {
    for _ in 0..100 {
        if game.widget(widget).is_ok() {
            break;
        }
        game.step(0.25)?;
    }
    game.widget(widget)?;
    Ok(())
}

fn click(game: &mut Headless, widget: &str) -> runaway::Result {
    wait_for(game, widget)?;
    game.step(0.25)?;
    game.click(widget)?.step(FRAME)?;
    Ok(())
}

/// Skips the loading scene, which spends most of its time on music.
fn at_title(storage: &Storage) -> runaway::Result<Headless> {
    game().share(storage.clone()).headless(|world: &mut World| {
        crate::settings::load(world);
        crate::menus::title(world)
    })
}

fn at_lantern(room: &str, has_dash: bool, has_wings: bool) -> runaway::Result<Bot> {
    let progress = Progress { room: room.into(), has_dash, has_wings, ..Progress::default() };
    Ok(Bot(game().headless(crate::play::scene(progress))?))
}

#[test]
#[ignore = "it writes the recording"]
fn the_bot_wins_and_makes_the_recording() -> runaway::Result {
    let mut bot = Bot(game().record().headless(crate::first_scene)?);
    click(&mut bot.0, "New game")?;
    bot.follow(&std::fs::read_to_string(ROUTE)?)?;
    wait_for(&mut bot.0, "Moss")?;
    bot.read()?;
    wait_for(&mut bot.0, "The End")?;
    println!("{:?}", bot.0.world().resource::<Progress>());
    bot.0.recording().save(RECORDING)?;
    Ok(())
}

#[test]
fn the_recording_plays_to_the_end() -> runaway::Result {
    let replayed = game().replay(&Recording::load(RECORDING)?, crate::first_scene);
    let game = replayed.unwrap_or_else(|error| {
        panic!("{error}\nIf the game was meant to change, make a new recording with `{REMAKE}`.")
    });
    game.widget("The End")?;
    let progress = game.world().resource::<Progress>();
    assert!(progress.has_dash && progress.has_wings && progress.deaths == 0);
    assert_eq!(game.world().resource::<Assets>().errors().len(), 0);
    Ok(())
}

#[test]
fn the_same_keys_pass_a_door_only_with_its_ability() -> runaway::Result {
    let ice = "crossing: walk 13, jump 18 24, dash 25";
    assert!(at_lantern("crossing", false, true)?.follow(ice).is_err());
    at_lantern("crossing", true, false)?.follow(ice)?;

    let ledge = "crossing: walk 8, fly 5 19";
    assert!(at_lantern("crossing", true, false)?.follow(ledge).is_err());
    at_lantern("crossing", false, true)?.follow(ledge)
}

#[test]
fn no_way_leads_around_the_doors() -> runaway::Result {
    let game = game().headless(reach::all_rooms)?;
    let cave = reach::Cave::of(game.world());
    // A jump of 57 pixels and a knockback of 14 stay below five cells, and two jumps reach seven.
    let (start, jump, double_jump) = (vec2(72.0, 136.0), 4, 7);
    let at_first = cave.reach(start, jump, false);
    // The model glides to the attic, and the roost has a porch on this side of its wall.
    let open = ["attic", "crossing", "ferns", "forge", "nest", "rails", "roost", "shaft"];
    assert_eq!(at_first, open.into());
    let with_dash = cave.reach(start, jump, true);
    assert!(with_dash.difference(&at_first).eq(&["gallery", "geode", "icefall"]));
    let with_wings = cave.reach(start, double_jump, true);
    assert!(with_wings.difference(&with_dash).eq(&["bridge", "lamp", "stair"]));
    Ok(())
}

#[test]
fn the_moth_can_be_beaten_with_no_extra_hearts() -> runaway::Result {
    let mut bot = at_lantern("stair", true, true)?;
    let route = std::fs::read_to_string(ROUTE)?;
    bot.follow(&route[route.find("stair:").unwrap()..])?;
    wait_for(&mut bot.0, "Moss")
}

#[test]
fn the_mine_and_the_grotto_can_be_left_without_their_treasures() -> runaway::Result {
    at_lantern("rails", false, false)?.follow(
        "rails: walk 49\n\
         shaft: walk 14, jump 12 19, walk 13, jump 16 16, jump 13 13, walk 14, jump 17 10\n\
         shaft: jump 13 13, walk 10, jump 7 10, jump 9 7, walk 11, jump 14 4, jump 15 1, jump 15 -2",
    )?;
    at_lantern("geode", true, false)?.follow(
        "geode: walk 16.4 16, walk 9, walk 6.3 24, await 4 24, jump 5, await 4 17, jump 9 16\n\
         geode: walk 18, jump 18 13, jump 15 10, walk -2",
    )
}

#[test]
fn the_ending_knows_how_many_sparks_there_are() -> runaway::Result {
    let game = game().headless(reach::all_rooms)?;
    let treasures = game.world().view::<&Treasure>();
    let sparks = treasures.iter().filter(|&&it| it == Treasure::Spark).count();
    assert_eq!(sparks as u32, progress::SPARKS);
    Ok(())
}

#[test]
fn the_wings_lead_to_a_heart_above_the_first_room() -> runaway::Result {
    let mut bot = at_lantern("nest", true, true)?;
    bot.follow("nest: walk 18, fly 18 5, fly 17 -2")?;
    bot.follow("attic: jump 15 11, walk 14, fly 11 8, fly 5 7, walk 4")?;
    assert_eq!(bot.0.world().resource::<Progress>().hearts, 6);
    Ok(())
}

#[test]
fn a_hero_who_goes_out_wakes_at_the_last_lantern_and_so_does_the_next_run() -> runaway::Result {
    let mut bot = at_lantern("crossing", true, false)?;
    let lantern = bot.hero()?.0;
    bot.follow("crossing: walk 13, jump 18 24, dash 25")?;
    // It runs into the spikes until it has no hearts.
    bot.0.press(Key::Right);
    for _ in 0..100 {
        if bot.hero().is_ok() {
            bot.0.step(0.25)?;
        }
    }
    bot.0.release(Key::Right);
    for _ in 0..8 {
        bot.0.step(0.25)?;
    }
    assert!(bot.hero()?.0.distance(lantern) < 2.0);
    assert_eq!(bot.0.world().view::<&Health>().single().map(|it| it.hearts), Some(5));

    let mut next_run = Bot(at_title(bot.0.world().resource())?);
    click(&mut next_run.0, "Continue")?;
    assert!(next_run.hero()?.0.distance(lantern) < 2.0);
    assert_eq!(next_run.0.world().resource::<Progress>().deaths, 1);
    // The ice has stayed melted.
    next_run.follow("crossing: walk 13, jump 18 24, walk 25")
}

#[test]
fn settings_and_bindings_last_from_run_to_run() -> runaway::Result {
    let storage = Storage::in_memory();
    let mut game = at_title(&storage)?;
    click(&mut game, "Settings")?;
    wait_for(&mut game, "Music")?;
    game.tap(Key::Down).step(FRAME)?;
    game.tap(Key::Left).step(FRAME)?;
    let volume = game.world().resource::<Sounds>().volume(Channel::Music);
    assert_ne!(volume, crate::settings::Settings::default().music);
    click(&mut game, "Controls")?;
    click(&mut game, "Space, Z")?;
    game.tap(Key::V).step(FRAME)?;
    game.step(FRAME)?;

    let mut game = at_title(&storage)?;
    assert_eq!(game.world().resource::<Sounds>().volume(Channel::Music), volume);
    let jump = Bindings::<Pad>::of(game.world_mut()).row("jump").ok_or("no row")?;
    assert!(jump.bindings().contains(&Key::V.into()));
    Ok(())
}

#[test]
fn a_gamepad_can_start_jump_pause_and_resume() -> runaway::Result {
    let mut bot = Bot(at_title(&Storage::in_memory())?);
    wait_for(&mut bot.0, "New game")?;
    bot.0.tap(PadButton::South).step(0.25)?;
    bot.0.step(0.25)?;
    bot.0.press(PadButton::South).step(0.1)?;
    assert!(bot.hero()?.1.velocity.y < 0.0);
    bot.0.tap(PadButton::Start).step(0.1)?;
    wait_for(&mut bot.0, "Paused")?;
    bot.0.tap(PadButton::East).step(0.1)?;
    bot.hero().map(drop)
}
