//! The memory that music takes. It is a binary of its own, since it replaces the allocator.
#![cfg(feature = "2d")]

mod heap;

use heap::BYTES;
use runaway::prelude::*;

/// The bytes that a file takes once it is loaded, and the most that playing adds in each of three laps.
fn memory_of(file: &[u8]) -> (isize, [isize; 3]) {
    let mut game = Game::new("Music", 800, 600).headless(|_| {}).unwrap();
    game.record_sound().step(0.0).unwrap();
    // The first sound builds tables that all share.
    Sound::decode(include_bytes!("fixtures/tone.ogg")).unwrap();

    let before = BYTES.get();
    let music = Sound::decode(file).unwrap();
    let loaded = BYTES.get() - before;

    // A lap takes a second.
    let playback = Playback::new("music").speed(music.duration());
    game.world_mut().resource_mut::<Assets>().insert("music", music);
    game.world_mut().resource_mut::<Sounds>().play_music(playback);
    let mut after_a_frame = |_| {
        game.step(0.02).unwrap();
        assert!(game.listen(0.02).iter().any(|[left, _]| *left > 0.4));
        BYTES.get() - before - loaded
    };
    (loaded, [(); 3].map(|()| (0..50).map(&mut after_a_frame).max().unwrap()))
}

/// Decoded, its 160,000 samples would take 1,280,000 bytes.
#[test]
fn compressed_music_keeps_only_its_file_and_does_not_grow_as_it_loops() {
    let file = include_bytes!("fixtures/pages.ogg");
    let (loaded, laps) = memory_of(file);
    assert!(loaded < file.len() as isize + 100, "it takes {loaded} bytes");
    assert!(laps[2] <= laps[1], "playing takes {laps:?} bytes");
}

/// Decoded, this minute of 8-bit mono at 8,000 samples a second would take 3,840,000 bytes.
#[test]
fn playing_music_holds_only_a_moment_of_it() {
    let format = [16, 1 | 1 << 16, 8000, 8000, 1 | 8 << 16].map(u32::to_le_bytes);
    let header = [b"RIFF\0\0\0\0WAVEfmt ", format.as_flattened(), b"data\xff\xff\xff\xff"].concat();
    let file = [header, vec![192; 60 * 8000]].concat();
    let (loaded, laps) = memory_of(&file);
    assert!(loaded < file.len() as isize + 100, "it takes {loaded} bytes");
    assert!(laps.iter().all(|&bytes| bytes < 150_000), "playing takes {laps:?} bytes");
}
