//! The files of recordings: old, cut, damaged and absurd ones.

use runaway::controls::{PadAxis, PadButton, PadId};
use runaway::replay::Recording;

use crate::replays::{Diary, diarist, diary, noting_input, random_play};
use crate::stage::*;

const SIGNATURE: &[u8] = b"\x89Runaway replay\r\n\x1a\n";

/// The CRC-32 of zip and PNG, a bit at a time.
fn crc(bytes: &[u8]) -> u32 {
    let step = |sum: u32, _| if sum & 1 == 1 { sum >> 1 ^ 0xedb8_8320 } else { sum >> 1 };
    !bytes.iter().fold(!0, |sum, &byte| (0..8).fold(sum ^ u32::from(byte), step))
}

fn chunk(contents: &[u8], mark: u32) -> Vec<u8> {
    let head = [contents.len() as u32 | mark, crc(contents)].map(u32::to_le_bytes).concat();
    [&head, &crc(&head).to_le_bytes()[..], contents].concat()
}

/// A whole file of the game "Test", with seed 0 and an empty frame 0, written by the manual's account.
fn file_with(waits_for_files: bool, frames: &[u8]) -> Vec<u8> {
    let header = [b"\x04Test\x00", &[waits_for_files.into(), 1, 0][..]].concat();
    [SIGNATURE, &[1], &chunk(&[&header, frames].concat(), 0), &chunk(&[], 0)].concat()
}

fn problem(bytes: &[u8]) -> String {
    Recording::from_bytes(bytes).unwrap_err().to_string()
}

#[update]
fn note_the_outside(diary: &mut Diary, storage: &Storage, random: &mut Random) -> runaway::Result {
    diary.0.push(format!("{:?} {}", storage.read("best")?, random.u32() % 1000));
    Ok(())
}

fn fixture_scene(world: &mut World) {
    noting_input(world);
    world.add_system(systems![note_the_outside]);
}

fn play_the_fixtures_script(game: Game) -> Headless {
    let storage = Storage::in_memory();
    storage.write("best", "1200").unwrap();
    let mut game = game.share(storage).record().headless(fixture_scene).unwrap();
    game.press(Key::Space).type_text("é").point_at(10.5, 20.3).step(0.1).unwrap();
    game.resize(1024, 768, 2.0)
        .press(PadButton::South)
        .input(InputEvent::Wheel(Vec2::Y))
        .step(STEP)
        .unwrap();
    for value in [0.25, -0.3] {
        game.input(InputEvent::PadMoved(PadId(1), PadAxis::LeftX, value));
        game.input(InputEvent::TouchStarted(3, Vec2::splat(value)))
            .release(Key::Space)
            .step(STEP)
            .unwrap();
    }
    game
}

#[test]
fn the_file_of_format_1_still_plays_with_its_checksums() {
    let recording = Recording::load(fixtures().join("format-1.replay")).unwrap();
    let replayed = diary(&diarist().random_seed().replay(&recording, fixture_scene).unwrap());
    let scripted = diary(&play_the_fixtures_script(diarist().random_seed()));
    assert_eq!(replayed.len(), 8);
    // The odd lines end with a random number, which only the checksums know.
    for (replayed, scripted) in replayed.chunks(2).zip(scripted.chunks(2)) {
        assert_eq!(replayed[0], scripted[0]);
        assert!(replayed[1].starts_with("Some(\"1200\") "));
    }
    assert!(diarist().random_seed().replay(&recording, noting_input).is_err());
}

#[test]
fn a_file_that_is_cut_anywhere_plays_up_to_the_cut() {
    let game = random_play(1, 30);
    let (whole, expected) = (game.recording().to_bytes(), diary(&game));
    let mut frames = Vec::new();
    for length in (0..whole.len()).step_by(37).chain(whole.len() - 13..whole.len()) {
        match Recording::from_bytes(&whole[..length]) {
            Ok(recording) if frames.last() == Some(&recording.frames()) => {}
            Ok(recording) => {
                assert!(!recording.is_complete());
                let again = diarist().replay(&recording, noting_input).unwrap();
                assert_eq!(diary(&again), expected[..recording.frames() as usize]);
                frames.push(recording.frames());
            }
            Err(error) => {
                assert!(frames.is_empty(), "{error}");
                assert_mentions(
                    &error.to_string(),
                    &[if length == 0 { "empty" } else { "cut short" }],
                );
            }
        }
    }
    assert!(frames.len() > 10 && frames.last() == Some(&30), "{frames:?}");
    let padded = [&whole[..whole.len() - 12], &[0; 4096]].concat();
    assert_eq!(Recording::from_bytes(&padded).unwrap().frames(), 30);
}

#[test]
fn a_file_whose_end_a_power_cut_has_turned_to_zeros_plays_up_to_there() {
    let two_frames = file_with(false, &[0, 0]);
    let start = &two_frames[..two_frames.len() - 12];
    let last = chunk(&[2, 7, 7, 2, 7, 7], 0);
    for written in 0..=last.len() {
        let file = [start, &last[..written], &[0; 100]].concat();
        let frames = if written == last.len() { 4 } else { 2 };
        assert_eq!(Recording::from_bytes(&file).unwrap().frames(), frames, "{written}");
    }
}

#[test]
fn a_change_of_any_byte_is_refused() {
    let whole = random_play(2, 6).recording().to_bytes();
    for place in 0..whole.len() {
        let mut damaged = whole.clone();
        damaged[place] ^= 1 << (place % 8);
        let problem = problem(&damaged);
        assert!(place <= SIGNATURE.len() || problem.contains("damaged"), "{place}: {problem}");
    }
    assert_mentions(&problem(&[&whole[..], b"more"].concat()), &["after its end"]);
}

#[test]
fn other_files_are_refused_with_the_cause() {
    let whole = file_with(false, &[0]);
    assert_eq!(Recording::from_bytes(&whole).unwrap().frames(), 1);
    assert_mentions(&problem(b"(entities: [])"), &["not a recording"]);
    assert_mentions(&problem(String::from_utf8_lossy(&whole).as_bytes()), &["as text"]);
    assert_mentions(&problem(&[SIGNATURE, &[2]].concat()), &["version 2", "update"]);
    let error = Recording::load(fixtures().join("absent.replay")).unwrap_err().to_string();
    assert_mentions(&error, &["cannot load", "absent.replay"]);
}

#[test]
fn what_no_game_could_have_recorded_is_refused() {
    let cases: [(&[u8], &str); 8] = [
        (&[1, 2], "a time of -0.0001"),
        (&[0xf8, 0xff, 0xff, 0xff, 0xff, 0x0f], "4294967295 events"),
        (&[8, 32, 0xff, 0xff, 0xff, 0xff, 0x07, 1, 0], "a window of 2147483647×1"),
        (&[8, 5, 0x80, 0xb0, 0x03], "a letter"),
        (b"\x08\x00\x00\x0aKey(Bogus)", "Key(Bogus)"),
        (&[8, 0, 7], "has not been named"),
        (&[8, 31], "unknown kind 31"),
        (&[8, 34, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x7f], "frame 1 has no end"),
    ];
    for (frame, cause) in cases {
        assert_mentions(&problem(&file_with(false, frame)), &[cause]);
    }
}

#[test]
fn random_contents_never_panic() {
    let mut random = Random::new(4);
    let mut played = 0;
    for _ in 0..3000 {
        let frames: Vec<u8> =
            (0..random.range(1..12)).map(|_| random.range(0..40u32) as u8).collect();
        if let Ok(recording) = Recording::from_bytes(&file_with(false, &frames)) {
            played += usize::from(played < 100 && setup().replay(&recording, |_| {}).is_ok());
        }
    }
    assert!(played > 10);
}

#[test]
fn assets_arrive_in_the_frames_in_which_they_did_on_the_web() {
    #[update]
    fn look(assets: &Assets, diary: &mut Diary) {
        diary.0.push(format!("{}", assets.progress()));
    }

    let fill = |world: &mut World| {
        world.add_system(systems![look]);
        for path in ["rgba.png", "photo.jpg"] {
            world.resource_mut::<Assets>().queue::<Image>(path);
        }
    };
    let progress = |waits, frames: &[u8]| {
        let recording = Recording::from_bytes(&file_with(waits, frames)).unwrap();
        diary(&diarist().replay(&recording, fill).unwrap())
    };
    // Each frame that starts with 16 has two notes: time for one more file, and a file's arrival.
    let late =
        [&[0, 0][..], b"\x10\x21\x01\x22\x09photo.jpg", &[0], b"\x10\x21\x01\x22\x08rgba.png"]
            .concat();
    assert_eq!(progress(true, &late), ["0", "0", "0.5", "0.5", "1"]);
    assert_eq!(progress(false, &[0, 0]), ["0.5", "1"]);
    assert_eq!(progress(false, &[8, 33, 1]), ["1"]);
}
