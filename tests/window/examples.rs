//! The examples, run as programs and seen from outside.

use std::process::{Child, Command};

use runaway::prelude::*;

use crate::picture::*;
use crate::remote::{find_window, next_picture_path, wait_for, xdotool};

cases![holding_the_left_button_adds_bunnies];

/// Ends its program when dropped.
struct Example {
    program: Child,
}

impl Example {
    fn start(name: &str) -> Example {
        let build = Command::new(env!("CARGO"))
            .args(["build", "--message-format=json-render-diagnostics", "--example", name])
            .output()
            .unwrap();
        assert!(build.status.success(), "{}", String::from_utf8_lossy(&build.stderr));
        let messages = String::from_utf8(build.stdout).unwrap();
        let (_, rest) = messages.rsplit_once(r#""executable":""#).expect("Cargo names the program");
        let (path, _) = rest.split_once('"').unwrap();
        Example { program: Command::new(path).spawn().unwrap() }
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
