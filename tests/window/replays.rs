//! The variables that record and replay a game in a window.
//!
//! A process has one window, so each run of the game is a child of the case.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, thread};

use runaway::prelude::*;
use runaway::replay::Recording;
use serde::{Deserialize, Serialize};

use crate::picture::*;

cases![
    a_game_goes_on_from_where_it_was_killed_or_panicked_or_quit,
    new_code_says_where_it_takes_another_course,
    a_replay_fits_into_a_window_of_another_size_and_stores_nothing,
];

/// Set in a run of the game, to its [`Plan`].
const PLAN_VARIABLE: &str = "RUNAWAY_WINDOW_PLAN";

/// What the code of one run does, as words such as `quit=9`. Most of the numbers are frames.
#[derive(Resource)]
struct Plan(String);

impl Plan {
    fn number(&self, name: &str) -> Option<u32> {
        self.0.split(' ').find_map(|word| word.strip_prefix(name)?.strip_prefix('=')?.parse().ok())
    }
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
struct Progress {
    frame: u32,
    score: u32,
}

#[update]
fn follow(plan: &Plan, progress: &mut Progress, screen: &mut Screen, scenes: &mut Scenes, dt: f32) {
    progress.frame += 1;
    let is_time_to = |name| plan.number(name) == Some(progress.frame);
    // With frames this long, each has a checksum.
    thread::sleep(Duration::from_millis(if is_time_to("stall") { 3000 } else { 60 }));
    println!("frame {} {dt}", progress.frame);
    assert!(!is_time_to("panic"), "the bug");
    if is_time_to("die") {
        Command::new("sh")
            .args(["-c", &format!("kill -9 {}", std::process::id())])
            .status()
            .unwrap();
    }
    if is_time_to("quit") {
        scenes.quit();
    }
    if is_time_to("shoot") {
        screen.screenshot("shot.png");
    }
    progress.score += u32::from(is_time_to("score"));
}

/// Saves as it is dropped, which is outside any frame.
#[derive(Resource)]
struct Autosave;

impl Drop for Autosave {
    fn drop(&mut self) {
        Storage::in_folder("saves").write("slot", "saved").unwrap();
    }
}

/// In a run of the game, it plays that and does not return.
fn be_the_game_if_asked() {
    let Ok(plan) = env::var(PLAN_VARIABLE).map(Plan) else { return };
    let game = Game::new("Replays", 200, 100)
        .window_size(plan.number("width").unwrap_or(200), plan.number("height").unwrap_or(100))
        .scale_mode(ScaleMode::Stretch)
        .share(plan)
        .share(Autosave)
        .share(Progress::default())
        .register::<Progress>();
    let outcome = game.run(|world| {
        world.spawn((Transform::at(50.0, 50.0), Shape::rect(100.0, 100.0, Color::WHITE)));
        world.add_system(systems![follow]);
    });
    outcome.unwrap();
    std::process::exit(0);
}

pub fn empty_folder() -> PathBuf {
    let case = env::var(crate::CASE_VARIABLE).unwrap().replace("::", "-");
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("window").join(case);
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

struct Run {
    /// The time of each frame, from frame 1.
    times: Vec<f32>,
    complaints: String,
}

fn run(folder: &Path, variable: &str, plan: &str) -> Run {
    let output = Command::new(env::current_exe().unwrap())
        .current_dir(folder)
        .envs([(variable, "play.replay"), (PLAN_VARIABLE, plan)])
        .output()
        .unwrap();
    let lines = String::from_utf8(output.stdout).unwrap();
    let times = lines.lines().map(|line| line.rsplit(' ').next().unwrap().parse().unwrap());
    Run { times: times.collect(), complaints: String::from_utf8(output.stderr).unwrap() }
}

fn recording(folder: &Path) -> Recording {
    Recording::load(folder.join("play.replay")).unwrap()
}

fn a_game_goes_on_from_where_it_was_killed_or_panicked_or_quit() {
    be_the_game_if_asked();
    let folder = empty_folder();
    let go_on = |plan| run(&folder, "RUNAWAY_CONTINUE", plan);
    let killed = go_on("shoot=2 die=5");
    assert_eq!(recording(&folder).frames(), 4);
    fs::remove_file(folder.join("shot.png")).unwrap();

    let panicked = go_on("shoot=2 stall=3 panic=7");
    assert_eq!(panicked.times[..4], killed.times[..4]);
    assert!(recording(&folder).seconds() < 3.0, "a frame's time includes the catching up");
    assert!(!folder.join("shot.png").exists(), "a screenshot was taken again");
    assert_eq!(recording(&folder).frames(), 7);

    let mended = go_on("quit=9");
    assert_eq!((&mended.times[..7], &*mended.complaints), (&panicked.times[..], ""));
    assert_eq!(recording(&folder).frames(), 8, "the frame that quit is left out");

    let early = go_on("quit=3");
    assert!(early.complaints.contains("has ended at frame 3"), "{}", early.complaints);
    let again = go_on("quit=10");
    assert_eq!((&again.times[..8], &*again.complaints), (&mended.times[..8], ""));
}

fn new_code_says_where_it_takes_another_course() {
    be_the_game_if_asked();
    let folder = empty_folder();
    let go_on = |plan| run(&folder, "RUNAWAY_CONTINUE", plan);
    go_on("score=99 quit=4");
    // A busy machine makes checksums rarer, but frame 0 always has one.
    let Run { times, complaints } = go_on("score=1 quit=5");
    assert_eq!(times.len(), 5);
    let frame =
        complaints.split("another course at frame ").nth(1).and_then(|it| it.chars().next());
    assert!(matches!(frame, Some('1'..='3')), "{complaints}");
    assert_eq!(go_on("score=1 quit=6").complaints, "", "the new course is now the recorded one");
}

fn a_replay_fits_into_a_window_of_another_size_and_stores_nothing() {
    be_the_game_if_asked();
    let folder = empty_folder();
    let recorded = run(&folder, "RUNAWAY_RECORD", "quit=12");
    assert!(recording(&folder).is_complete());
    fs::remove_dir_all(folder.join("saves")).unwrap();

    let replayed = run(&folder, "RUNAWAY_REPLAY", "width=400 height=400 shoot=2 quit=12");
    assert_eq!(replayed.times, recorded.times);
    assert!(replayed.complaints.contains("12 frames, all as recorded"), "{}", replayed.complaints);
    assert!(!folder.join("saves").exists());
    // The recorded window is twice as large, with bars above and below. Its left half is white.
    let picture = Picture::read(folder.join("shot.png"));
    assert_eq!(picture.size(), uvec2(400, 400));
    assert_eq!(picture.count(|_, _, rgb| rgb == [255; 3]), 200 * 200);
    assert_eq!([picture.at(0, 100), picture.at(199, 299)], [[255; 3]; 2]);
}
