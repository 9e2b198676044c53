//! Loads arbitrary bytes as an Aseprite file, whole and by layer. Nothing may panic or hang, and every
//! frame and slice must lie on its sheet.

#![no_main]

use std::fs;

use libfuzzer_sys::fuzz_target;
use runaway::prelude::*;

fuzz_target!(|bytes: &[u8]| {
    // Large canvases are allowed, and only make the search slow.
    if let Some([_, wide, _, high]) = bytes.get(8..12)
        && wide | high != 0
    {
        return;
    }
    let folder = std::env::temp_dir().join(format!("runaway-fuzz-aseprite-{}", std::process::id()));
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("a.aseprite"), bytes).unwrap();
    // Anything else would be read as a text atlas, which names other files.
    if runaway::plugins::file_format(bytes).as_deref() != Some("ASEPRITE") {
        return;
    }

    let mut assets = Assets::in_folder(folder);
    for path in ["a.aseprite", "a.aseprite#Group,-Group/Tiles"] {
        let handle = assets.load::<Atlas>(path);
        let Some(atlas) = assets.get(handle) else { continue };
        let slices = atlas.slices().iter().filter_map(|slice| atlas.frame(&*slice.name).ok());
        for frame in atlas.frames().iter().chain(slices) {
            let sheet = assets.get(frame.image).unwrap().size().as_vec2();
            assert!(frame.source.min().min_element() >= 0.0);
            assert!(frame.source.max().cmple(sheet).all());
        }
        assert!(atlas.tags().iter().all(|tag| tag.frames.end <= atlas.frames().len()));
    }
});
