//! The inspector, opened by a real key.

use runaway::prelude::*;

use crate::picture::{block, is_near};
use crate::remote::{game, play, wait_for, xdotool};

cases![f2_opens_a_panel_at_the_right_and_closes_it_again];

fn f2_opens_a_panel_at_the_right_and_closes_it_again() {
    if !cfg!(any(debug_assertions, feature = "debug-tools")) {
        return;
    }
    play(game(640, 360), |remote| {
        remote.frame(|world| _ = world.spawn(block([0, 0, 640, 360], Color::WHITE)));
        xdotool(&["windowfocus", "--sync", &remote.window()]);
        for is_open in [true, false] {
            xdotool(&["key", "F2"]);
            let picture = wait_for("the panel to come or go", || {
                let picture = remote.picture_after(|_| {});
                (is_near(picture.at(500, 250), [255; 3]) != is_open).then_some(picture)
            });
            assert_eq!(picture.at(320, 150), [255; 3]);
            assert_eq!(picture.at(320, 349)[0] < 100, is_open, "the bar");
        }
    });
}
