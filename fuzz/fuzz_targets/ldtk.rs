//! Loads arbitrary text as a project of LDtk, and draws it. Neither may panic or hang.
//!
//! What follows a NUL is the level file `level.ldtkl`.

#![no_main]

use std::fs;

use libfuzzer_sys::fuzz_target;
use runaway::maps::*;
use runaway::prelude::*;

fuzz_target!(|text: &str| {
    // A path must not lead out of the folder, even by way of an escape.
    if text.contains("..") || text.contains('\\') {
        return;
    }
    let folder = std::env::temp_dir().join(format!("runaway-fuzz-ldtk-{}", std::process::id()));
    if !folder.exists() {
        fs::create_dir(&folder).unwrap();
        Image::filled(64, 32, Color::WHITE).save(folder.join("tiles.png")).unwrap();
    }
    let (project, level) = text.split_once('\0').unwrap_or((text, ""));
    fs::write(folder.join("world.ldtk"), project).unwrap();
    fs::write(folder.join("level.ldtkl"), level).unwrap();

    let game = Game::new("Fuzz", 320, 240).share(Assets::in_folder(folder));
    let mut game = game.headless(|_: &mut World| {}).unwrap();
    if game.world_mut().load_map("world.ldtk").is_ok() {
        game.step(0.1).unwrap();
    }
});
