//! Loads arbitrary text as a JSON or XML atlas. Nothing may panic or hang, and an animation must list
//! only frames that exist.
//!
//! What follows a NUL is `b.json`, another file of a multipack.

#![no_main]

use std::fs;

use libfuzzer_sys::fuzz_target;
use runaway::prelude::*;

fuzz_target!(|text: &str| {
    // A path must not lead out of the folder, even by way of an escape.
    if text.contains("..") || text.contains('\\') || text.contains("&#") {
        return;
    }
    let folder = std::env::temp_dir().join(format!("runaway-fuzz-atlas-{}", std::process::id()));
    if !folder.exists() {
        fs::create_dir(&folder).unwrap();
        Image::filled(16, 16, Color::WHITE).save(folder.join("a.png")).unwrap();
    }
    let (first, second) = text.split_once('\0').unwrap_or((text, text));
    fs::write(folder.join("a.json"), first).unwrap();
    fs::write(folder.join("b.json"), second).unwrap();

    if let Some(atlas) = Assets::in_folder(folder).get_or_load::<Atlas>("a.json") {
        let mut listed = atlas.animations().iter().flat_map(|animation| &animation.frames);
        assert!(listed.all(|&index| index < atlas.frames().len()));
    }
});
