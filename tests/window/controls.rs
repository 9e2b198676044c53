//! Touch controls on the screen, and what a build that cannot read gamepads says.

use std::env;
use std::process::Command;

use runaway::controls::*;
use runaway::plugins::Setup;
use runaway::prelude::*;

use crate::picture::{BLACK, WHITE, block, is_near};
use crate::remote::{game, play, xdotool};

cases![touch_controls_show_on_dark_and_light, only_a_game_that_wants_pads_hears_of_the_feature];

#[derive(Component, Controls, Default)]
#[controls(transient)]
struct Pad {
    #[bind(Stick::WASD, TouchStick::LEFT)]
    walk: Vec2,
    #[bind(Key::Space, TouchButton::new("Jump"))]
    jump: Action,
    #[bind(Key::F, TouchButton::new("B"))]
    fire: Action,
    #[bind(Key::E, TouchButton::new("Use").color(Color::YELLOW))]
    r#use: Action,
}

fn spawn_player(world: &mut World) {
    world.add_system(systems![read_controls::<Pad>]);
    world.spawn((Pad::default(), Devices::ANY));
}

/// Xvfb has no touch screen.
fn keys_as_fingers(setup: &mut Setup) {
    setup.filter_input(i32::MIN, |_, event| {
        Some(match event {
            InputEvent::Pressed(Button::Key(Key::J)) => {
                InputEvent::TouchStarted(1, vec2(713.0, 513.0))
            }
            InputEvent::Pressed(Button::Key(Key::K)) => {
                InputEvent::TouchStarted(2, vec2(216.0, 474.0))
            }
            other => other,
        })
    });
}

/// The controls show while the last press was a touch.
fn touch_the_corner(world: &mut World) {
    world.resource_mut::<Input>().apply(InputEvent::TouchStarted(9, Vec2::ZERO));
}

fn touch_controls_show_on_dark_and_light() {
    play(game(800, 600).with(keys_as_fingers), |remote| {
        remote.frame(|world| {
            spawn_player(world);
            world.spawn(block([0, 480, 800, 120], Color::WHITE));
            world.spawn(block([400, 0, 400, 420], Color::hex(0x5b9bd5)));
        });
        // The stick's centre is at (126, 474), and the first button's at (713, 513).
        let resting = remote.picture_after(touch_the_corner);
        assert!(!is_near(resting.at(126, 460), BLACK) && !is_near(resting.at(126, 545), WHITE));
        assert!(is_near(resting.at(189, 460), BLACK));

        xdotool(&["windowfocus", "--sync", &remote.window()]);
        xdotool(&["key", "j", "k"]);
        remote.until("the stick is tilted", |world| {
            world.view::<&Pad>().single().unwrap().walk.x > 0.0
        });
        let held = remote.picture_after(touch_the_corner);
        assert!(is_near(held.at(126, 460), BLACK) && !is_near(held.at(189, 460), BLACK));
        assert!(held.at(713, 545)[0] > resting.at(713, 545)[0] + 40);
    });
}

fn only_a_game_that_wants_pads_hears_of_the_feature() {
    // A case may not write to stderr, so the game runs in a child of it.
    const ROLE: &str = "RUNAWAY_PAD_GAME";
    if let Ok(role) = env::var(ROLE) {
        return play(game(200, 100), move |remote| {
            remote.frame(spawn_player);
            remote.frame(move |world| match &*role {
                "binds" => Bindings::<Pad>::of(world).bind("jump", PadButton::South).unwrap(),
                "asks" => assert!(!world.resource::<Input>().pressed(PadButton::Start)),
                _ => {}
            });
            for _ in 0..3 {
                remote.frame(|_| {});
            }
        });
    }
    for (role, wants_pads) in [("binds", true), ("asks", true), ("keys", false)] {
        let output = Command::new(env::current_exe().unwrap()).env(ROLE, role).output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{stderr}");
        let expected = usize::from(wants_pads && !cfg!(feature = "gamepad"));
        assert_eq!(stderr.matches("the feature `gamepad`").count(), expected, "{role}: {stderr}");
    }
}
