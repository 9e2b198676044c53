//! Tests that open real windows, check their pixels and send them real input:
//!
//! ```sh
//! xvfb-run -a cargo test --test window            # all cases
//! xvfb-run -a cargo test --test window -- camera  # those with this word in their name
//! ```
//!
//! They need Xvfb, xdotool and ImageMagick. A process can open only one window, so each case runs
//! in a child process. It fails if it panics or writes to stderr. Screenshots are left in
//! `target/tmp/window/`.
//!
//! To add a case, write a function and name it in the `CASES` of its file.

/// A file's table of cases.
macro_rules! cases {
    ($($case:ident),* $(,)?) => {
        pub const CASES: &[crate::Case] = &[$((concat!(module_path!(), "::", stringify!($case)), $case)),*];
    };
}

mod all_effects;
mod assets;
mod atlases;
mod cameras;
#[path = "../web/card.rs"]
mod card;
mod controls;
mod drawing;
mod effects;
mod examples;
mod following;
#[path = "../2d/text_fonts.rs"]
mod fonts;
mod game;
mod input;
mod inspector;
mod lights;
mod menus;
mod overlay;
mod particles;
mod picture;
mod remote;
mod replays;
mod shaders;
mod shapes;
mod slices;
mod sound;
mod sprites;
mod text;
mod tiles;

use std::process::{Command, ExitCode, Stdio};
use std::time::Duration;
use std::{env, process, thread};

type Case = (&'static str, fn());

const FILES: &[&[Case]] = &[
    drawing::CASES,
    sprites::CASES,
    shapes::CASES,
    slices::CASES,
    tiles::CASES,
    atlases::CASES,
    text::CASES,
    cameras::CASES,
    following::CASES,
    shaders::CASES,
    particles::CASES,
    lights::CASES,
    overlay::CASES,
    inspector::CASES,
    menus::CASES,
    effects::CASES,
    all_effects::CASES,
    assets::CASES,
    game::CASES,
    input::CASES,
    controls::CASES,
    sound::CASES,
    replays::CASES,
    examples::CASES,
];

/// Set in a child process, to the name of its case.
const CASE_VARIABLE: &str = "RUNAWAY_WINDOW_CASE";

/// A case that takes longer is stuck. There is room in it to build an example.
const TIME_LIMIT: Duration = Duration::from_secs(600);

fn cases() -> impl Iterator<Item = Case> {
    let all = FILES.iter().copied().flatten();
    all.map(|&(name, run)| (name.trim_start_matches("window::"), run))
}

fn main() -> ExitCode {
    match env::var(CASE_VARIABLE) {
        Ok(name) => run_here(&name),
        Err(_) => run_all(),
    }
}

fn run_here(wanted: &str) -> ExitCode {
    thread::spawn(|| {
        thread::sleep(TIME_LIMIT);
        eprintln!("still running after {TIME_LIMIT:?}");
        process::exit(1);
    });
    let (_, run) = cases().find(|(name, _)| *name == wanted).expect("a case of this name");
    run();
    ExitCode::SUCCESS
}

fn run_all() -> ExitCode {
    if env::var_os("DISPLAY").is_none() {
        eprintln!("these tests need a display: run `xvfb-run -a cargo test --test window`");
        return ExitCode::FAILURE;
    }
    // Xvfb restarts when its last client leaves, and meanwhile turns the next one away.
    let mut lodger = (Command::new("xdotool").arg("-").stdin(Stdio::piped()).spawn())
        .expect("these tests need xdotool; install it");

    let words: Vec<_> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_chosen = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    let (mut passed, mut failed) = (0, 0);
    for (name, _) in cases().filter(|(name, _)| is_chosen(name)) {
        let program = env::current_exe().unwrap();
        let output = Command::new(program).env(CASE_VARIABLE, name).output().unwrap();
        if output.status.success() && output.stderr.is_empty() {
            println!("test {name} ... ok");
            passed += 1;
        } else {
            println!("test {name} ... FAILED ({})", output.status);
            println!("{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
            failed += 1;
        }
    }
    // Waiting closes its input, which ends it.
    lodger.wait().unwrap();
    println!("\n{passed} passed, {failed} failed");
    if passed > 0 && failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
