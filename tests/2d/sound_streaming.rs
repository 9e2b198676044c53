//! Long sounds, which are decoded as they play. `tests/memory_sound.rs` has their memory.

use std::f32::consts::TAU;

use crate::sound::{ask, assert_level_after, studio, wav};
use crate::stage::*;

/// A stereo file of floats, at 1,000 a second.
fn wav_of(samples: &[[f32; 2]]) -> Vec<u8> {
    let mut header = wav()[..40].to_vec();
    (header[20], header[32], header[34]) = (3, 8, 32);
    header[24..28].copy_from_slice(&1000_u32.to_le_bytes());
    let samples = samples.as_flattened().iter().flat_map(|sample| sample.to_le_bytes());
    header.into_iter().chain([0xff; 4]).chain(samples).collect()
}

fn playing(sound: Sound, playback: Playback) -> Headless {
    let mut game = studio();
    game.assets().insert("long", sound);
    ask(&mut game, |sounds| sounds.play(playback));
    game
}

#[test]
fn a_long_file_sounds_exactly_like_its_samples_at_any_speed() {
    let mut random = Random::new(1);
    let noise: Vec<_> = (0..10_007).map(|_| [0; 2].map(|_| random.range(-0.5..0.5_f32))).collect();
    let streamed = Sound::decode(&wav_of(&noise)).unwrap();
    let whole = Sound::from_samples(1000, noise).unwrap();
    assert_eq!(streamed.duration(), 10.007);
    let long = Playback::new("long");
    for playback in [long.speed(0.3).fade_in(0.2), long.speed(48.0), long.speed(99.0).looped()] {
        let [streamed, whole] =
            [&streamed, &whole].map(|sound| playing(sound.clone(), playback).listen(0.4));
        assert!(streamed == whole && whole[5000] != [0.0; 2], "{playback:?}");
    }
}

/// Each file holds whole waves of 20 samples, so its loop is one endless tone.
#[test]
fn a_long_file_loops_with_no_gap() {
    let files =
        [("pages.ogg", 8000, 160_000), ("long.mp3", 8000, 84_000), ("long.flac", 1000, 12_000)];
    for &(name, rate, len) in &files[..if cfg!(feature = "formats") { 3 } else { 1 }] {
        let sound = Sound::decode(&std::fs::read(fixtures().join(name)).unwrap()).unwrap();
        assert_eq!(sound.duration(), len as f32 / rate as f32, "{name}");
        // At this speed each sample of the file is one of the output.
        let playback = Playback::new("long").looped().speed(48_000.0 / rate as f32);
        let heard = playing(sound, playback).listen(2.0 * len as f32 / 48_000.0);
        assert!(heard[..len] == heard[len..], "the second lap of {name} differs");
        for (n, pair) in heard.iter().enumerate().skip(len - 2000).take(4000) {
            let tone = 0.5 * (TAU * (n % 20) as f32 / 20.0).sin();
            assert!((pair[0] - tone).abs() < 0.2, "{name} has {pair:?} at {n}");
        }
    }
}

#[test]
fn a_fault_at_the_end_of_a_long_file_is_found_when_it_loads() {
    let mut samples = vec![[0.5; 2]; 11_000];
    samples[10_999][1] = f32::NAN;
    assert_mentions(&Sound::decode(&wav_of(&samples)).unwrap_err().to_string(), &["NaN"]);
}

#[test]
fn long_music_crossfades_and_keeps_playing_when_its_asset_is_replaced() {
    let steady = |level: f32| Sound::decode(&wav_of(&vec![[level; 2]; 11_000])).unwrap();
    let mut game = studio();
    game.assets().insert("first", steady(0.5));
    game.assets().insert("second", steady(0.25));
    ask(&mut game, |sounds| sounds.play_music("first"));
    game.assets().insert("first", steady(0.125));
    game.draw();
    assert_level_after(&mut game, 0.1, 0.5);
    for (name, level) in [("second", 0.25), ("first", 0.125)] {
        ask(&mut game, |sounds| sounds.play_music(Playback::new(name).fade_in(0.1)));
        assert_level_after(&mut game, 0.11, level);
    }
}

#[test]
#[cfg(feature = "formats")]
fn an_mp3_file_that_does_not_give_its_length_plays_to_its_end() {
    let sound = Sound::decode(&std::fs::read(fixtures().join("no-length.mp3")).unwrap()).unwrap();
    // It was made from 40,000 samples at 8 kHz, and the encoder pads both ends.
    assert_within(sound.duration(), 5.15, 0.15);
}
