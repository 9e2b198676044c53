//! Takes recordings from, and gives them to, the tests that play the game in a window and in a browser.
//!
//! Those run these by name, and set `RECORDINGS` to a folder.

use std::path::PathBuf;

use runaway::prelude::*;
use runaway::replay::{Divergence, Recording};

use crate::hero::Hero;
use crate::{game, queue_assets, scenes};

fn file(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("RECORDINGS").expect("`RECORDINGS` names a folder")).join(name)
}

#[test]
#[ignore = "it needs a recording"]
fn a_players_recording_replays() -> runaway::Result {
    #[update(with(Hero))]
    fn nudge_a_jump(transform: &mut Transform, input: &Input) {
        if input.pressed(Key::Space) {
            transform.position.x += 0.01;
        }
    }

    let recording = Recording::load(file("played.replay"))?;
    let replay = |game: Game| game.replay(&recording, loading_scene(queue_assets, scenes::title));
    replay(game())?;

    // This shows that the player got as far as jumping, and that the checksums see it.
    let nudged = game().with(|setup: &mut runaway::plugins::Setup| {
        setup.each_scene(|world| _ = world.add_system(systems![nudge_a_jump]));
    });
    assert!(replay(nudged).is_err_and(|error| error.is::<Divergence>()));
    Ok(())
}

#[test]
#[ignore = "it writes a file"]
fn a_run_is_recorded() -> runaway::Result {
    let mut game = game().record().headless(loading_scene(queue_assets, scenes::title))?;
    for frame in 0..300 {
        match frame % 25 {
            0 => game.tap(Key::Enter),
            5 => game.press(Key::Space),
            15 => game.release(Key::Space),
            _ => &mut game,
        };
        game.step(0.02)?;
    }
    assert!(game.world().view::<&Hero>().single().is_some_and(|hero| hero.seconds > 1.0));
    game.recording().save(file("desktop.replay"))
}
