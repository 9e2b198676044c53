//! Sound: the mixed samples, and reading files.

use std::f32::consts::{SQRT_2, TAU};

use runaway::Channel;

use crate::stage::*;

/// A quarter second of a 400 Hz sine of amplitude 0.5, in mono at 8,000 samples a second.
const OGG: &[u8] = include_bytes!("../fixtures/tone.ogg");

/// A 16-bit stereo file of 400 samples at 8,000 a second: 0.5 on the left and −0.25 on the right.
pub fn wav() -> Vec<u8> {
    let words =
        |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let format = words(&[16, 1 | 2 << 16, 8000, 32_000, 4 | 16 << 16]);
    let (riff, data, samples) = (words(&[1636]), words(&[1600]), words(&[0xe000_4000; 400]));
    [&b"RIFF"[..], &riff, b"WAVEfmt ", &format, b"data", &data, &samples].concat()
}

/// A game with a second each of `half` and `eighth`, which hold those levels, and of `ramp`, whose
/// level is the time.
pub fn game_with_sounds() -> Headless {
    let mut game = empty_game();
    for (name, level, slope) in [("half", 0.5, 0.0), ("eighth", 0.125, 0.0), ("ramp", 0.0, 1.0)] {
        let samples = (0..48_000).map(|n| [level + slope * n as f32 / 48_000.0; 2]);
        let sound = Sound::from_samples(48_000, samples).unwrap();
        game.assets().insert(name, sound);
    }
    game
}

/// That game, recording its sound.
pub fn studio() -> Headless {
    let mut game = game_with_sounds();
    game.record_sound();
    game
}

pub fn ask<R>(game: &mut Headless, request: impl FnOnce(&mut Sounds) -> R) -> R {
    let answer = request(game.world_mut().resource_mut());
    game.draw();
    answer
}

#[track_caller]
pub fn assert_level_after(game: &mut Headless, seconds: f32, level: f32) {
    game.listen(seconds)
        .pop()
        .unwrap()
        .into_iter()
        .for_each(|side| assert_within(side, level, 0.005));
}

fn playing(playback: Playback) -> Headless {
    let mut game = studio();
    ask(&mut game, |sounds| sounds.play(playback));
    game
}

#[test]
fn an_effect_plays_once_as_recorded() {
    let mut game = playing("half".into());
    assert_level_after(&mut game, 0.99, 0.5);
    assert_level_after(&mut game, 0.02, 0.0);
}

#[test]
fn volume_is_a_factor_on_amplitude() {
    for (volume, level) in [(0.5, 0.25), (1.5, 0.75), (0.0, 0.0), (-1.0, 0.0), (f32::NAN, 0.0)] {
        assert_level_after(&mut playing(Playback::new("half").volume(volume)), 0.1, level);
    }
}

#[test]
fn two_sounds_add() {
    let mut game = playing("half".into());
    ask(&mut game, |sounds| sounds.play("eighth"));
    assert_level_after(&mut game, 0.1, 0.625);
}

#[test]
fn a_channels_volume_scales_only_its_own_sounds() {
    for (channel, level) in
        [(Channel::Effects, 0.375), (Channel::Music, 0.5625), (Channel::All, 0.3125)]
    {
        let mut game = playing("half".into());
        ask(&mut game, |sounds| (sounds.play_music("eighth"), sounds.set_volume(channel, 0.5)));
        assert_level_after(&mut game, 0.1, level);
    }
}

#[test]
fn a_pan_moves_the_power_to_one_side() {
    let heard = |pan| Vec2::from(playing(Playback::new("half").pan(pan)).listen(0.1)[4000]);
    assert_near(heard(-1.0), 0.5 * SQRT_2, 0.0);
    assert_near(heard(1.0), 0.0, 0.5 * SQRT_2);
}

#[test]
fn speed_is_a_factor_on_time() {
    for (speed, level) in [(2.0, 0.5), (0.5, 0.125), (f32::NAN, 0.25)] {
        assert_level_after(&mut playing(Playback::new("ramp").speed(speed)), 0.25, level);
    }
}

#[test]
fn music_loops() {
    let mut game = studio();
    ask(&mut game, |sounds| sounds.play_music("ramp"));
    assert_level_after(&mut game, 2.25, 0.25);
}

#[test]
fn the_same_music_is_not_restarted_unless_it_was_stopped() {
    let mut game = studio();
    for level in [0.25, 0.5] {
        ask(&mut game, |sounds| sounds.play_music("ramp"));
        assert_level_after(&mut game, 0.25, level);
    }
    ask(&mut game, |sounds| (sounds.stop_music(0.0), sounds.play_music("ramp")));
    assert_level_after(&mut game, 0.25, 0.25);
}

/// A sixteenth of the 60 decibels down to silence.
fn halfway() -> f32 {
    10_f32.powf(-60.0 / 16.0 / 20.0)
}

#[test]
fn a_fade_in_rises_from_silence() {
    let mut game = playing(Playback::new("half").looped().fade_in(2.0));
    assert_level_after(&mut game, 0.01, 0.0);
    assert_level_after(&mut game, 0.99, 0.5 * halfway());
    assert_level_after(&mut game, 1.0, 0.5);
}

#[test]
fn new_music_takes_over_with_no_hole_between() {
    let mut game = studio();
    ask(&mut game, |sounds| sounds.play_music("half"));
    game.listen(0.1);
    ask(&mut game, |sounds| sounds.play_music(Playback::new("eighth").fade_in(2.0)));
    assert_level_after(&mut game, 1.0, 0.625 * halfway());
    assert_level_after(&mut game, 1.1, 0.125);
}

#[test]
fn a_fade_goes_to_its_volume_evenly_in_decibels() {
    let mut game = studio();
    let voice = ask(&mut game, |sounds| sounds.play(Playback::new("half").looped()));
    ask(&mut game, |sounds| sounds.fade(voice, 0.25, 1.0));
    assert_level_after(&mut game, 0.5, 0.25);
    assert_level_after(&mut game, 1.0, 0.125);
}

#[test]
fn a_stop_ends_only_its_voice() {
    for seconds in [0.0, 0.05, -1.0, f32::NAN] {
        let mut game = playing("eighth".into());
        let voice = ask(&mut game, |sounds| sounds.play("half"));
        game.listen(0.1);
        ask(&mut game, |sounds| sounds.stop(voice, seconds));
        assert_level_after(&mut game, 0.1, 0.125);
    }
}

pub fn loudest(game: &mut Headless) -> f32 {
    game.listen(0.05).as_flattened().iter().fold(0.0, |most, sample| sample.abs().max(most))
}

#[test]
fn a_volume_holds_from_the_first_sample_of_a_sound_that_starts_in_the_same_frame() {
    for channel in [Channel::Music, Channel::All] {
        for (volume, level) in [(0.0, 0.0), (0.5, 0.25)] {
            let mut game = studio();
            ask(&mut game, |sounds| {
                (sounds.set_volume(channel, volume), sounds.play_music("half"))
            });
            assert_within(loudest(&mut game), level, 1e-6);

            let mut game = studio();
            ask(&mut game, |sounds| {
                (sounds.play_music("half"), sounds.set_volume(channel, volume))
            });
            assert_within(loudest(&mut game), level, 1e-6);
        }
    }
}

#[test]
fn muting_lets_a_playing_sound_glide_down_but_keeps_a_new_one_silent() {
    let mut game = playing("eighth".into());
    game.listen(0.1);
    ask(&mut game, |sounds| (sounds.set_volume(Channel::Effects, 0.0), sounds.play("half")));
    assert_within(loudest(&mut game), 0.125, 0.005);
    assert_eq!(loudest(&mut game), 0.0);
}

#[test]
fn a_voice_that_is_stopped_or_muted_at_once_is_never_heard() {
    let mut game = studio();
    ask(&mut game, |sounds| {
        let stopped = sounds.play("half");
        sounds.stop(stopped, 0.0);
        let muted = sounds.play("half");
        sounds.fade(muted, 0.0, 0.0);
    });
    assert_eq!(loudest(&mut game), 0.0);
}

#[test]
fn volumes_music_and_loops_hold_when_recording_starts_later() {
    let mut game = game_with_sounds();
    ask(&mut game, |sounds| (sounds.play_music("ramp"), sounds.set_volume(Channel::Music, 0.5)));
    ask(&mut game, |sounds| (sounds.play_music("half"), sounds.play("half")));
    let kept = ask(&mut game, |sounds| sounds.play(Playback::new("eighth").looped()));
    let stopped = ask(&mut game, |sounds| sounds.play(Playback::new("half").looped()));
    ask(&mut game, |sounds| (sounds.fade(kept, 0.5, 1.0), sounds.stop(stopped, 1.0)));
    assert_level_after(game.record_sound(), 0.1, 0.5 * 0.5 + 0.125 * 0.5);
}

#[test]
fn at_most_128_effects_play_at_once_and_ended_ones_make_room() {
    let mut game = studio();
    for _ in 0..6 {
        ask(&mut game, |sounds| {
            for _ in 0..200 {
                sounds.play(Playback::new("half").volume(0.01).speed(100.0));
            }
        });
        assert_level_after(&mut game, 0.005, 128.0 * 0.005);
        game.listen(0.02);
    }
}

fn heard_from(name: &str, bytes: &[u8]) -> Vec<[f32; 2]> {
    let mut game = game_in(&folder(name, &[(name, bytes)]));
    ask(game.record_sound(), |sounds| sounds.play(name));
    assert!(game.assets().errors().is_empty(), "{:?}", game.assets().errors());
    game.listen(0.2)
}

#[test]
fn a_wav_file_plays_at_its_own_rate() {
    let heard = heard_from("level.wav", &wav());
    assert_near(heard[2300].into(), 0.5, -0.25);
    assert_near(heard[2500].into(), 0.0, 0.0);
}

#[test]
fn a_wav_file_may_have_any_usual_kind_of_sample_and_other_chunks() {
    let (single, double) = (0.5_f32.to_le_bytes(), 0.5_f64.to_le_bytes());
    let halves: [(u8, &[u8]); 5] =
        [(1, &[192]), (1, &[0, 0, 64]), (1, &[0, 0, 0, 64]), (3, &single), (3, &double)];
    for (coding, half) in halves {
        let mut header = wav()[..36].to_vec();
        (header[20], header[32], header[34]) = (coding, half.len() as u8 * 2, half.len() as u8 * 8);
        let file =
            [&header, &b"note\x01\0\0\0a\0data\xff\xff\xff\xff"[..], &half.repeat(800)].concat();
        assert_near(heard_from("kinds.wav", &file)[1000].into(), 0.5, 0.5);
    }
}

#[track_caller]
fn assert_plays_the_tone(name: &str) {
    let heard = &heard_from(name, &std::fs::read(fixtures().join(name)).unwrap())[2400..7200];
    let turned =
        |(n, [left, _]): (usize, &[f32; 2])| Vec2::from_angle(TAU * n as f32 / 120.0) * *left;
    let at_400_hz = heard.iter().enumerate().map(turned).sum::<Vec2>().length() / 2400.0;
    assert_within(at_400_hz, 0.5, 0.03);
}

#[test]
fn an_ogg_file_plays_its_tone() {
    assert_plays_the_tone("tone.ogg");
}

#[test]
#[cfg(feature = "formats")]
fn mp3_flac_and_adpcm_files_play_their_tone() {
    for name in ["tone.mp3", "tone.flac", "ima-adpcm.wav", "ms-adpcm.wav"] {
        assert_plays_the_tone(name);
    }
}

#[test]
fn a_missing_or_broken_file_gives_one_error_that_names_it() {
    let (wav, mut damaged, mut no_rate) = (wav(), OGG.to_vec(), wav());
    damaged[OGG.len() - 20] ^= 1;
    no_rate[24..28].fill(0);
    let files: [(&str, &[u8]); 6] = [
        ("a.wav", b""),
        ("b.wav", b"some words"),
        ("c.wav", &wav[..1000]),
        ("d.wav", &no_rate),
        ("e.ogg", &OGG[..OGG.len() - 20]),
        ("f.ogg", &damaged),
    ];
    let causes = ["empty", "neither", "cut short", "a second", "cut short", "damaged"];
    let folder = folder("broken-sounds", &files);
    for (name, cause) in
        files.map(|file| file.0).into_iter().zip(causes).chain([("g.wav", "g.wav")])
    {
        let mut game = game_in(&folder);
        (0..3).for_each(|_| _ = ask(game.record_sound(), |sounds| sounds.play(name)));
        assert_mentions(&only(game.assets().errors()).to_string(), &[name, cause]);
    }
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    for file in [&wav()[..], OGG] {
        assert_eq!((0..file.len()).find(|&len| Sound::decode(&file[..len]).is_ok()), None);
    }
}

#[test]
fn samples_that_are_no_numbers_are_refused() {
    let error = Sound::from_samples(8000, [[0.0, f32::NAN]]).unwrap_err();
    assert_mentions(&error.to_string(), &["NaN"]);
}

/// Even a panic that is caught would end a game on the web, so this reads a child's stderr.
#[test]
fn corrupted_bytes_never_make_the_decoder_panic() {
    if !is_second_run() {
        let mut child = std::process::Command::new(std::env::current_exe().unwrap());
        let stderr = run_again("sound::corrupted_bytes_never_make_the_decoder_panic", &mut child);
        return assert_eq!(stderr, "");
    }
    let mut state = 1_u64;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % limit
    };
    for (file, reach, rounds) in [(wav(), 48, 3000), (OGG.to_vec(), OGG.len(), 500)] {
        for _ in 0..rounds {
            let mut file = file.clone();
            for _ in 0..=below(3) {
                let (at, byte) = (below(reach - 1), [0, 1, 255, below(256) as u8][below(4)]);
                file[at..=at + below(2)].fill(byte);
            }
            assert!(Sound::decode(&file).ok().is_none_or(|sound| sound.duration() > 0.0));
        }
    }
}
