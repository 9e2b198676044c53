//! Opening, resizing and ending the window.

use std::panic::catch_unwind;
use std::sync::atomic::{AtomicBool, Ordering};

use runaway::prelude::*;

use crate::picture::*;
use crate::remote::{Remote, game, play, xdotool};

cases![
    a_wider_window_has_bars_at_the_sides,
    a_taller_window_has_bars_above_and_below_a_canvas,
    the_first_scenes_error_comes_out_of_run,
    a_later_scenes_error_comes_out_of_run,
    a_later_scenes_error_ends_the_scene_below,
    a_scenes_panic_comes_out_of_run,
    a_second_run_gives_an_error,
];

/// For a view of 200×100. The red reaches far beyond it.
fn marked_ground(world: &mut World) {
    world.spawn((Transform::IDENTITY, Shape::rect(5000.0, 5000.0, Color::RED)));
    world.spawn(block([10, 20, 30, 40], Color::GREEN));
}

#[track_caller]
pub fn await_size(remote: &Remote, size: UVec2) {
    remote.until("the new size", move |world| world.resource::<Screen>().window_size() == size);
    // The driver may resize its buffers only when it next shows a frame.
    remote.frame(|_| {});
}

fn a_wider_window_has_bars_at_the_sides() {
    play(game(200, 100), |remote| {
        remote.frame(marked_ground);
        xdotool(&["windowsize", &remote.window(), "600", "200"]);
        await_size(remote, uvec2(600, 200));
        // Doubled, and centred in 600.
        let picture = remote.picture_after(|_| {});
        assert_eq!(picture.size(), uvec2(600, 200));
        picture.assert_blocks(&[([120, 40, 60, 80], GREEN), ([100, 0, 400, 200], RED)]);
    });
}

fn a_taller_window_has_bars_above_and_below_a_canvas() {
    play(game(200, 100), |remote| {
        remote.frame(|world| {
            marked_ground(world);
            world.spawn((Transform::at(100.0, 50.0), Camera::default().own_canvas()));
            world.resource_mut::<Screen>().set_window_size(600, 500);
        });
        await_size(remote, uvec2(600, 500));
        // Tripled, and centred in 500.
        let picture = remote.picture_after(|_| {});
        picture.assert_blocks(&[([30, 160, 90, 120], GREEN), ([0, 100, 600, 300], RED)]);
    });
}

fn broken_scene(_: &mut World) -> runaway::Result {
    Err("the level is broken".into())
}

fn the_first_scenes_error_comes_out_of_run() {
    assert_eq!(game(200, 100).run(broken_scene).unwrap_err().to_string(), "the level is broken");
}

#[update]
fn enter_broken_scene(scenes: &mut Scenes) {
    scenes.push(broken_scene);
}

fn a_later_scenes_error_comes_out_of_run() {
    let outcome = game(200, 100).run(|world: &mut World| {
        world.add_system(systems![enter_broken_scene]);
    });
    assert_eq!(outcome.unwrap_err().to_string(), "the level is broken");
}

fn a_later_scenes_error_ends_the_scene_below() {
    static HAS_ENDED: AtomicBool = AtomicBool::new(false);
    #[on_remove]
    fn end(_: &Transform) {
        HAS_ENDED.store(true, Ordering::Relaxed);
    }
    let outcome = game(200, 100).run(|world: &mut World| {
        world.add_system(systems![enter_broken_scene, end]);
        world.spawn(Transform::IDENTITY);
    });
    assert!(outcome.is_err() && HAS_ENDED.load(Ordering::Relaxed));
}

fn a_scenes_panic_comes_out_of_run() {
    // Unlike `panic!`, this prints nothing.
    fn panicking_scene(_: &mut World) {
        std::panic::resume_unwind(Box::new(7_u8));
    }
    let payload = catch_unwind(|| game(200, 100).run(panicking_scene).is_ok()).unwrap_err();
    assert_eq!(payload.downcast_ref(), Some(&7_u8));
}

fn a_second_run_gives_an_error() {
    play(game(200, 100), |remote| remote.frame(|_| {}));
    let error = game(200, 100).run(|_: &mut World| {}).unwrap_err().to_string();
    assert!(error.contains("only one window"), "{error}");
}
