//! The examples, run as programs and seen from outside.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use runaway::prelude::*;
use runaway::replay::Recording;

use crate::picture::*;
use crate::remote::{find_window, next_picture_path, wait_for, xdotool};
use crate::replays::empty_folder;

cases![
    holding_the_left_button_adds_bunnies,
    a_killed_runners_recording_replays_headless,
    no_example_gets_a_warning
];

/// Ends its program when dropped.
struct Example {
    program: Child,
}

impl Example {
    fn start(name: &str) -> Example {
        Example::start_with(name, &[])
    }

    fn start_with(name: &str, variables: &[(&str, &Path)]) -> Example {
        let build = Command::new(env!("CARGO"))
            .args(["build", "--message-format=json-render-diagnostics", "--example", name])
            .output()
            .unwrap();
        assert!(build.status.success(), "{}", String::from_utf8_lossy(&build.stderr));
        let messages = String::from_utf8(build.stdout).unwrap();
        let (_, rest) = messages.rsplit_once(r#""executable":""#).expect("Cargo names the program");
        let (path, _) = rest.split_once('"').unwrap();
        let mut command = Command::new(path);
        // The runner warns that it was built without sound.
        if name == "runner" {
            command.stderr(Stdio::null());
        }
        Example { program: command.envs(variables.iter().copied()).spawn().unwrap() }
    }
}

impl Drop for Example {
    fn drop(&mut self) {
        self.program.kill().unwrap();
        self.program.wait().unwrap();
    }
}

/// The first picture of the window that `shows` what is awaited.
#[track_caller]
fn await_picture(window: &str, what: &str, shows: impl Fn(&Picture) -> bool) -> Picture {
    let path = next_picture_path();
    wait_for(what, || {
        let import =
            Command::new("import").args(["-silent", "-window", window]).arg(&path).status();
        assert!(import.expect("this test needs ImageMagick; install it").success());
        Some(Picture::read(path.clone())).filter(&shows)
    })
}

fn holding_the_left_button_adds_bunnies() {
    let _running = Example::start("bunnies");
    let window = find_window("Bunnies");
    let is_count =
        |x, y, rgb: Rgb| within(x, y, [0, 0, 200, 40]) && rgb.iter().all(|&part| part > 200);
    let has_text = |picture: &Picture| picture.count(is_count) > 50;
    let before = await_picture(&window, "the count", has_text);
    assert_eq!(before.size(), uvec2(800, 600));
    let background = before.at(799, 599);
    let covered =
        |picture: &Picture| picture.count(|_, y, rgb| y >= 100 && !is_near(rgb, background));
    let at_first = covered(&before);
    assert!(at_first < 10_000, "{at_first} pixels are covered before any click");

    xdotool(&["mousemove", "--window", &window, "400", "200", "mousedown", "1"]);
    // More than the 20 of one frame could cover, at 32×40 each.
    let crowd = at_first + 20 * 32 * 40;
    await_picture(&window, "a crowd of bunnies", |picture| covered(picture) > crowd);
    xdotool(&["mouseup", "1"]);
}

fn a_killed_runners_recording_replays_headless() {
    let folder = empty_folder();
    let path = folder.join("played.replay");
    let running =
        Example::start_with("runner", &[("RUNAWAY_RECORD", &path), ("XDG_DATA_HOME", &folder)]);
    let window = find_window("Carrot Run");
    xdotool(&["mousemove", "--window", &window, "20", "500", "windowfocus", &window]);
    wait_for("a few seconds of play", || {
        // Enter starts a game as soon as the title is there, and Space jumps.
        xdotool(&["key", "--delay", "200", "Return", "space"]);
        Recording::load(&path).ok().filter(|it| it.frames() > 40 && it.seconds() > 4.0)
    });
    drop(running);
    assert!(!Recording::load(&path).unwrap().is_complete());

    let test = Command::new(env!("CARGO"))
        .args(["test", "--example", "runner", "--", "--ignored", "a_players_recording_replays"])
        .env("RECORDINGS", &folder)
        .output()
        .unwrap();
    let report = String::from_utf8([test.stdout, test.stderr].concat()).unwrap();
    assert!(report.contains("ok. 1 passed"), "{report}");
}

/// An example writes to this case's stderr, and anything there fails the case. The runner's own
/// tests hold the same for its levels.
fn no_example_gets_a_warning() {
    for name in ["flocking", "levels", "race"] {
        assert!(Example::start(name).program.wait().unwrap().success());
    }
    let with_windows = [
        ("animation", "Animation"),
        ("bunnies", "Bunnies"),
        ("cameras", "Cameras"),
        ("effects", "Effects"),
        ("maps", "Maps"),
        ("race_2d", "Race"),
    ];
    for (name, title) in with_windows {
        let mut running = Example::start(name);
        find_window(title);
        // A function is reported after it has matched nothing for three seconds.
        std::thread::sleep(Duration::from_secs(5));
        assert!(running.program.try_wait().unwrap().is_none(), "`{name}` has ended");
    }
}
