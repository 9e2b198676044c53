//! A game that plays sounds where none can be heard.

use std::env;
use std::process::Command;

use runaway::prelude::*;

cases![a_game_with_no_way_to_be_heard_runs_on_and_says_so_once];

const FRAMES: u32 = 5;

#[derive(Resource)]
struct Beeps(u32);

#[update]
fn beep(beeps: &mut Beeps, sounds: &mut Sounds, scenes: &mut Scenes) {
    sounds.play("tone.ogg");
    println!("beep");
    beeps.0 += 1;
    if beeps.0 == FRAMES {
        scenes.quit();
    }
}

fn a_game_with_no_way_to_be_heard_runs_on_and_says_so_once() {
    // A case may not write to stderr, so the game runs in a child of it.
    const IS_GAME: &str = "RUNAWAY_SILENT_GAME";
    if env::var_os(IS_GAME).is_some() {
        let assets = Assets::in_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures"));
        let game = Game::new("Silent", 200, 100).share(assets).share(Beeps(0));
        return game.run(|world| _ = world.add_system(systems![beep])).unwrap();
    }
    let mut child = Command::new(env::current_exe().unwrap());
    // With an empty configuration, ALSA finds no device on any machine.
    let output = child.env(IS_GAME, "1").env("ALSA_CONFIG_PATH", "/dev/null").output().unwrap();
    let [stdout, stderr] =
        [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(output.status.success() && !stderr.contains("panicked"), "{stderr}");
    assert_eq!(stdout.matches("beep").count(), FRAMES as usize);
    let cause = if cfg!(feature = "sound") { "no sound device" } else { "the feature `sound`" };
    let said: Vec<_> = stderr.lines().filter(|line| line.contains("runs silent")).collect();
    assert!(said.len() == 1 && said[0].contains(cause), "{stderr}");
}
