//! The cases. They need a display of at least 1920×1080, at no more than 150%.

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::time::Duration;
use std::{env, process, thread};

use runaway::prelude::*;

use crate::system::*;

macro_rules! cases {
    ($($case:ident),* $(,)?) => {
        pub const ALL: &[(&str, fn())] = &[$((stringify!($case), $case)),*];
    };
}

cases![
    a_window_opens_at_the_displays_scale,
    asking_for_the_present_size_changes_nothing,
    a_size_is_exact_and_drawn_to_its_last_pixel,
    leaving_the_full_screen_restores_the_window,
    a_game_that_starts_on_the_full_screen_has_its_window_afterwards,
    a_button_released_outside_the_window_comes_up,
    a_minimised_window_keeps_its_size,
    the_input_method_is_there_only_for_a_game_that_wants_text,
    a_save_waits_for_a_program_that_holds_the_file,
];

fn window_size(world: &World) -> UVec2 {
    world.resource::<Screen>().window_size()
}

fn scaled(width: f32, height: f32) -> UVec2 {
    (vec2(width, height) * display_scale()).as_uvec2()
}

fn a_window_opens_at_the_displays_scale() {
    play(game(800, 600).scale_mode(ScaleMode::None), |remote| {
        remote.expect(vec2(800.0, 600.0), |world| world.resource::<Screen>().size());
        assert_eq!(inner_size(), scaled(800.0, 600.0));
    });
}

fn asking_for_the_present_size_changes_nothing() {
    play(game(800, 600), |remote| {
        let before = inner_size();
        remote.ask(|screen| screen.set_window_size(screen.window_size().x, screen.window_size().y));
        assert_eq!(inner_size(), before);
    });
}

fn a_size_is_exact_and_drawn_to_its_last_pixel() {
    let game = game(320, 180).scale_mode(ScaleMode::PixelPerfect).background(Color::RED);
    play(game.window_size(1280, 720), |remote| {
        remote.expect(uvec2(1280, 720), window_size);
        remote.ask(|screen| screen.screenshot(env::temp_dir().join("runaway-window.png")));
        let mut assets = Assets::in_folder(env::temp_dir());
        let handle = assets.load::<Image>("runaway-window.png");
        let picture = assets.get(handle).unwrap();
        assert_eq!(picture.size(), uvec2(1280, 720));
        assert_eq!([picture.pixel(0, 0), picture.pixel(1279, 719)], [Some([255, 0, 0, 255]); 2]);
        fs::remove_file(env::temp_dir().join("runaway-window.png")).unwrap();
    });
}

fn leaving_the_full_screen_restores_the_window() {
    play(game(800, 600), |remote| {
        let (size, edges) = (inner_size(), outer_edges());
        remote.ask(|screen| screen.set_fullscreen(true));
        remote.expect(display_size(), window_size);
        remote.ask(|screen| screen.set_fullscreen(false));
        remote.expect(size, window_size);
        assert_eq!(outer_edges(), edges);
    });
}

fn a_game_that_starts_on_the_full_screen_has_its_window_afterwards() {
    play(game(800, 600).fullscreen(true), |remote| {
        remote.expect(display_size(), window_size);
        remote.ask(|screen| screen.set_fullscreen(false));
        remote.expect(scaled(800.0, 600.0), window_size);
    });
}

fn a_button_released_outside_the_window_comes_up() {
    fn outside() -> IVec2 {
        let [_, _, right, bottom] = outer_edges();
        ivec2(right, bottom) + 200
    }
    play(game(200, 100), |remote| {
        let is_down = |world: &World| world.resource::<Input>().down(MouseButton::Left);
        let [left, _, _, bottom] = outer_edges();
        move_mouse(ivec2(left + 50, bottom - 30), LEFT_DOWN);
        remote.expect(true, is_down);
        // Wine may undo a single move, to follow the display's real pointer.
        remote.expect(true, |world| {
            move_mouse(outside(), 0);
            world.resource::<Input>().pointer().x > 200.0
        });
        assert!(remote.frame(move |world| is_down(world)), "a drag goes on outside the window");
        move_mouse(outside(), LEFT_UP);
        remote.expect(false, is_down);
    });
}

fn a_minimised_window_keeps_its_size() {
    play(game(800, 600), |remote| {
        let size = remote.frame(|world| window_size(world));
        ShowWindowAsync(window(), MINIMIZE);
        remote.expect(true, |_| IsIconic(window()) != 0);
        remote.ask(|_| {});
        assert_eq!(remote.frame(|world| window_size(world)), size);
        ShowWindowAsync(window(), RESTORE);
        remote.expect(false, |_| IsIconic(window()) != 0);
        remote.expect(size, window_size);
    });
}

fn the_input_method_is_there_only_for_a_game_that_wants_text() {
    fn is_there(_: &World) -> bool {
        ImmGetContext(window()) != 0
    }
    play(game(200, 100), |remote| {
        remote.expect(false, is_there);
        remote.ask(|screen| screen.set_takes_text(true));
        remote.expect(true, is_there);
        remote.ask(|screen| screen.set_takes_text(false));
        remote.expect(false, is_there);
        remote.expect(true, |world| world.resource::<Input>().text().is_empty() && is_there(world));
        remote.expect(false, is_there);
    });
}

fn a_save_waits_for_a_program_that_holds_the_file() {
    let folder = env::temp_dir().join(format!("runaway-held-{}", process::id()));
    let storage = Storage::in_folder(&folder);
    let hold = || File::options().read(true).share_mode(0).open(folder.join("save")).unwrap();
    let hold_briefly = || {
        let file = hold();
        thread::spawn(move || {
            thread::sleep(Duration::from_millis(100));
            drop(file);
        });
    };
    storage.write("save", "old").unwrap();
    hold_briefly();
    storage.write("save", "new").unwrap();

    let held = hold();
    assert!(storage.write("save", "lost").is_err());
    drop(held);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "no draft is left");

    hold_briefly();
    assert_eq!(storage.read("save").unwrap().as_deref(), Some("new"));
    hold_briefly();
    storage.remove("save").unwrap();
    fs::remove_dir(&folder).unwrap();
}
