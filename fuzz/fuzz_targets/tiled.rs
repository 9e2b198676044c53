//! Loads arbitrary text as a file of Tiled, and draws it. Neither may panic or hang.
//!
//! The reader goes by a file's contents, so the text is tried as a map or a world, as a tileset and as a
//! template, each among the other fixtures.

#![no_main]

use std::fs;

use libfuzzer_sys::fuzz_target;
use runaway::maps::*;
use runaway::prelude::*;

const FIXTURES: [(&str, &str); 4] = [
    ("cave.tmx", include_str!("../../tests/fixtures/tiled/cave.tmx")),
    ("cave.tmj", include_str!("../../tests/fixtures/tiled/cave.tmj")),
    ("stone.tsx", include_str!("../../tests/fixtures/tiled/stone.tsx")),
    ("crate.tx", include_str!("../../tests/fixtures/tiled/crate.tx")),
];

fuzz_target!(|text: &str| {
    // A path must not lead out of the folder, even by way of an escape.
    if ["..", "\\", "&#"].iter().any(|mark| text.contains(mark)) {
        return;
    }
    let folder = std::env::temp_dir().join(format!("runaway-fuzz-tiled-{}", std::process::id()));
    if !folder.exists() {
        fs::create_dir(&folder).unwrap();
        Image::filled(64, 32, Color::WHITE).save(folder.join("tiles.png")).unwrap();
    }
    for (name, fixture) in FIXTURES {
        fs::write(folder.join(name), fixture).unwrap();
    }
    let (replaced, loaded) = if text.contains("orientation") || text.contains("world") {
        ("other.tmx", "other.tmx")
    } else if text.contains("template") {
        ("crate.tx", "cave.tmx")
    } else {
        ("stone.tsx", "cave.tmx")
    };
    fs::write(folder.join(replaced), text).unwrap();

    let game = Game::new("Fuzz", 320, 240).share(Assets::in_folder(folder));
    let mut game = game.headless(|_: &mut World| {}).unwrap();
    if game.world_mut().load_map(loaded).is_ok() {
        game.step(0.1).unwrap();
    }
});
