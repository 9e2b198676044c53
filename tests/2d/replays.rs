//! Recording a game and playing it back.

use std::panic::{AssertUnwindSafe, catch_unwind};

use runaway::controls::{PadAxis, PadButton, PadId};
use runaway::replay::{Divergence, Recorder, Recording};
use runaway::ui::{Anchor, Ui};
use serde::{Deserialize, Serialize};

use crate::stage::*;

/// All that the game has seen, as text. It is registered, so checksums cover it.
#[derive(Resource, Clone, Default, PartialEq, Debug, Serialize, Deserialize)]
pub struct Diary(pub Vec<String>);

pub fn diary(game: &Headless) -> Vec<String> {
    game.world().resource::<Diary>().0.clone()
}

pub fn diarist() -> Game {
    setup().share(Diary::default()).register::<Diary>()
}

#[update]
fn note_input(diary: &mut Diary, input: &Input, screen: &Screen, dt: f32) {
    let events: Vec<_> = input.events().collect();
    let sticks: Vec<_> =
        input.pads().iter().map(|pad| (pad.id(), pad.left_stick(), pad.right_stick())).collect();
    let touches: Vec<_> = input.touches().iter().map(|touch| touch.position).collect();
    diary.0.push(format!(
        "{dt:?} {events:?} {} {touches:?} {sticks:?} {}",
        input.pointer(),
        screen.window_size()
    ));
}

pub fn noting_input(world: &mut World) {
    world.add_system(systems![note_input]);
}

fn through_a_file(game: &Headless) -> Recording {
    Recording::from_bytes(&game.recording().to_bytes()).unwrap()
}

fn random_event(random: &mut Random) -> InputEvent {
    let number = |random: &mut Random| {
        let odd = [-0.0, f32::MAX, f32::MIN_POSITIVE, f32::INFINITY, f32::NAN, -3e9];
        match random.range(0..8) {
            0 => *random.pick(&odd).unwrap(),
            1..4 => random.range(-900..900) as f32 / 8.0,
            _ => random.range(-900.0..900.0),
        }
    };
    let point = vec2(number(random), number(random));
    let button = *random
        .pick(&[
            Button::from(Key::A),
            Key::NumpadEnter.into(),
            MouseButton::Middle.into(),
            PadButton::East.into(),
        ])
        .unwrap();
    let (pad, finger) = (PadId(random.range(0..40u32) as u8), u64::MAX - random.range(0..6u64));
    let axis =
        *random.pick(&[PadAxis::LeftX, PadAxis::LeftY, PadAxis::RightX, PadAxis::RightY]).unwrap();
    match random.range(0..20) {
        0 => InputEvent::Pressed(button),
        1 => InputEvent::Released(button),
        2 => InputEvent::Repeated(Key::B),
        3 => InputEvent::PointerMoved(point),
        4 => InputEvent::Wheel(point),
        5 => InputEvent::Typed(*random.pick(&['a', 'é', '😀']).unwrap()),
        6 => InputEvent::TouchStarted(finger, point),
        7 => InputEvent::TouchMoved(finger, point),
        8 => InputEvent::TouchEnded(finger, point),
        9 => InputEvent::FocusLost,
        10 => InputEvent::PadConnected(pad),
        11 => InputEvent::PadDisconnected(pad),
        12 => InputEvent::PadPressed(pad, PadButton::North),
        13 => InputEvent::PadReleased(pad, PadButton::North),
        _ => InputEvent::PadMoved(pad, axis, point.x / 512.0),
    }
}

pub fn random_play(seed: u64, frames: usize) -> Headless {
    let mut random = Random::new(seed);
    let mut game = diarist().record().headless(noting_input).unwrap();
    for _ in 0..frames {
        for _ in 0..*random.pick(&[0, 1, 2, 30, 31, 40]).unwrap() {
            game.input(random_event(&mut random));
        }
        if random.chance(0.1) {
            game.resize(random.range(1..4000), random.range(1..4000), random.range(0.5..3.0));
        }
        let any = random.f32();
        game.step(*random.pick(&[0.0, STEP, STEP, any, 100.0]).unwrap()).unwrap();
    }
    game
}

#[test]
fn a_replay_sees_every_event_time_and_window_exactly() {
    for seed in 0..4 {
        let game = random_play(seed, 60);
        let again = diarist().replay(&through_a_file(&game), noting_input).unwrap();
        assert_eq!(diary(&again), diary(&game));
        assert_eq!(again.recording().to_bytes(), game.recording().to_bytes());
    }
}

#[derive(Resource)]
struct Speed(f32);

#[update]
fn walk(transform: &mut Transform, input: &Input, speed: &Speed, dt: f32) {
    transform.position.x += input.axis(Key::Left, Key::Right) * speed.0 * dt;
}

fn walking(speed: f32) -> impl FnOnce(&mut World) {
    move |world| {
        world.insert_resource(Speed(speed));
        world.add_system(systems![walk].fixed_step(0.01));
        world.spawn(Transform::default());
    }
}

#[test]
fn changed_code_is_an_error_that_names_the_first_frame_that_differs() {
    let mut game = setup().record().headless(walking(10.0)).unwrap();
    for frame in 1..=20 {
        if frame == 13 {
            game.press(Key::Right);
        }
        game.draw();
    }
    let recording = through_a_file(&game);
    assert_eq!((recording.frames(), recording.seconds()), (20, 20.0 * f64::from(STEP)));
    let error = setup().replay(&recording, walking(10.001)).err().unwrap();
    assert_mentions(&error.to_string(), &["at frame 13;"]);
    assert_eq!(error.downcast_ref::<Divergence>().unwrap().last_agreed, Some(12));

    let error = setup().replay(&recording, |_| {}).err().unwrap();
    assert_mentions(&error.to_string(), &["frame 0", "first scene"]);
}

#[test]
fn a_replayed_game_can_be_played_on_from_where_it_ended() {
    let mut game = setup().record().headless(walking(16.0)).unwrap();
    game.press(Key::Right).draw();
    let mut again = setup().replay(&game.recording(), walking(16.0)).unwrap();
    for game in [&mut game, &mut again] {
        game.draw();
    }
    assert_eq!(again.world().checksum(), game.world().checksum());
    assert_eq!(again.recording().frames(), 2);
}

#[test]
fn another_games_recording_is_refused() {
    let recording = Game::new("Other", 800, 600).record().headless(|_| {}).unwrap().recording();
    let error = setup().replay(&recording, |_| {}).err().unwrap().to_string();
    assert_mentions(&error, &["another game", "\"Other\"", "\"Test\""]);
}

#[test]
fn nothing_is_recorded_unless_it_is_asked_for() {
    let game = empty_game();
    assert!(game.world().get_resource::<Recorder>().is_none());
    assert_panics(&["`.record()`"], || game.recording());
}

#[test]
fn a_replay_goes_through_scenes_and_menus_with_the_same_random_numbers() {
    #[update]
    fn menu(ui: &mut Ui, scenes: &mut Scenes, random: &mut Random, diary: &mut Diary) {
        ui.panel(Anchor::CENTER, |ui| {
            if ui.button("Deeper").clicked() {
                diary.0.push(random.u64().to_string());
                scenes.push(scene);
            }
            if ui.button("Back").clicked() {
                scenes.pop();
            }
        });
    }

    fn scene(world: &mut World) {
        world.add_system(systems![menu]);
    }

    let play = || {
        let mut game = diarist().random_seed().record().headless(scene).unwrap();
        for label in ["Deeper", "Deeper", "Back", "Deeper", "Back", "Back", "Back"] {
            game.click(label).unwrap().draw();
        }
        game
    };
    let game = play();
    let again = diarist().random_seed().replay(&through_a_file(&game), scene).unwrap();
    assert_eq!((diary(&again), again.is_running()), (diary(&game), false));
    assert_eq!(diary(&game).len(), 3);
    assert_ne!(diary(&play()), diary(&game));
}

#[derive(Resource)]
struct OtherFolder(std::path::PathBuf);

#[update]
fn count_runs(storage: &Storage, other: &OtherFolder, diary: &mut Diary) -> runaway::Result {
    // The game makes the second for itself, and never shares it.
    for store in [storage.clone(), Storage::in_folder(&other.0)] {
        let count: u32 = store.read_value("count")?.unwrap_or(0);
        diary.0.push(format!(
            "{count} {} {:?}",
            store.contains("flag"),
            store.write("blocked", "x").is_ok()
        ));
        store.write_value("count", &(count + 1))?;
        store.remove("flag")?;
    }
    Ok(())
}

#[test]
fn a_replay_gets_what_storage_gave_and_leaves_the_real_one_alone() {
    let start = |name: &str, count: &[u8]| {
        let own = folder(name, &[("count", count), ("flag", b""), ("blocked/by", b"a folder")]);
        let other = folder(&format!("{name}-other"), &[("count", b"70")]);
        (diarist().share(Storage::in_folder(&own)).share(OtherFolder(other.clone())), [own, other])
    };
    let fill = |world: &mut World| _ = world.add_system(systems![count_runs]);
    let mut game = start("recorded", b"5").0.record().headless(fill).unwrap();
    game.draw();
    game.world().resource::<Storage>().write("count", "40").unwrap();
    game.draw();
    assert_eq!(diary(&game), ["5 true false", "70 false true", "40 false false", "71 false true"]);

    let (players_game, folders) = start("players", b"1000");
    let mut again = players_game.replay(&through_a_file(&game), fill).unwrap();
    assert_eq!(diary(&again), diary(&game));
    again.draw();
    again.world().resource::<Storage>().write("count", "0").unwrap();
    let counts =
        folders.each_ref().map(|folder| std::fs::read_to_string(folder.join("count")).unwrap());
    assert_eq!(counts, ["1000", "70"]);
    assert!(folders[0].join("flag").exists() && !folders[1].join("blocked").exists());
}

#[test]
fn reading_a_save_in_every_frame_records_it_once() {
    #[update]
    fn read(storage: &Storage) -> runaway::Result {
        storage.read("save").map(drop)
    }

    let mut random = Random::new(1);
    let noise: String = (0..10_000).map(|_| random.range(33..127u32) as u8 as char).collect();
    let storage = Storage::in_memory();
    storage.write("save", &noise.repeat(4)).unwrap();
    let mut game = setup()
        .share(storage)
        .record()
        .headless(|world| _ = world.add_system(systems![read]))
        .unwrap();
    for _ in 0..100 {
        game.draw();
    }
    assert!((8_000..12_000).contains(&game.recording().to_bytes().len()));
}

#[test]
fn what_drawing_loads_is_there_from_the_same_frame() {
    #[update]
    fn spawn_and_look(assets: &Assets, commands: &mut Commands, diary: &mut Diary) {
        if diary.0.len() == 2 {
            commands.spawn((Transform::at(9.0, 9.0), Sprite::new("rgba.png")));
        }
        diary.0.push(assets.get::<Image>("rgba.png").is_some().to_string());
    }

    let fill = |world: &mut World| _ = world.add_system(systems![spawn_and_look]);
    let mut game = diarist().record().headless(fill).unwrap();
    for _ in 0..5 {
        game.draw();
    }
    let again = diarist().replay(&game.recording(), fill).unwrap();
    assert_eq!(diary(&again), ["false", "false", "false", "true", "true"]);
    assert_eq!(again.frame().quads().collect::<Vec<_>>(), game.frame().quads().collect::<Vec<_>>());
}

#[test]
fn a_panic_leaves_a_recording_that_panics_again() {
    #[update]
    fn explode(input: &Input) {
        assert!(!input.pressed(Key::X), "the bomb");
    }

    let path = folder("panic", &[]).join("crash.replay");
    let fill = |world: &mut World| _ = world.add_system(systems![explode]);
    let mut game = setup().record_panics(&path).headless(fill).unwrap();
    game.draw();
    assert!(!path.exists());
    assert!(catch_unwind(AssertUnwindSafe(|| _ = game.tap(Key::X).step(STEP))).is_err());

    let recording = Recording::load(&path).unwrap();
    assert_eq!(recording.frames(), 2);
    assert_panics(&["the bomb"], || setup().record_panics(&path).replay(&recording, fill).is_ok());
    assert!(setup().replay(&recording, |_| {}).is_ok(), "the mended game gets past that frame");
}

#[test]
fn a_replay_does_not_save_its_first_part_over_its_own_file() {
    #[derive(Resource)]
    struct Report(std::path::PathBuf);

    #[update]
    fn report(recorder: &Recorder, report: &Report, input: &Input) -> runaway::Result {
        if input.pressed(Key::F8) { recorder.recording().save(&report.0) } else { Ok(()) }
    }

    let path = folder("reports", &[]).join("bug.replay");
    let make_game = || setup().share(Report(path.clone()));
    let fill = |world: &mut World| _ = world.add_system(systems![report]);
    let mut game = make_game().record().headless(fill).unwrap();
    for key in [Key::F8, Key::A, Key::A, Key::F8] {
        game.tap(key).step(STEP).unwrap();
    }
    let mut again = make_game().replay(&Recording::load(&path).unwrap(), fill).unwrap();
    assert_eq!(Recording::load(&path).unwrap().frames(), 3);
    again.step(STEP).unwrap();
    again.tap(Key::F8).step(STEP).unwrap();
    assert_eq!(Recording::load(&path).unwrap().frames(), 4, "the player's own press is obeyed");
}

#[test]
fn an_hour_in_which_the_mouse_never_rests_is_under_two_megabytes() {
    const MINUTES: usize = 2;
    let mut random = Random::new(8);
    let mut game = setup().record().headless(walking(50.0)).unwrap();
    let mut pointer = vec2(400.0, 300.0);
    for frame in 0..MINUTES * 3600 {
        // These are in the steps to which a window's input is rounded.
        pointer += (random.direction() * random.range(0.0..160.0)).round() / 8.0;
        game.point_at(pointer.x, pointer.y);
        match frame % 20 {
            0 => game.press(Key::Right),
            15 => game.release(Key::Right),
            _ => &mut game,
        };
        game.step(random.range(120..150) as f32 / 8192.0).unwrap();
    }
    let an_hour = game.recording().to_bytes().len() * 60 / MINUTES;
    println!("an hour takes {an_hour} bytes");
    assert!(an_hour < 2_000_000);
}
