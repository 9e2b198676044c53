//! Keys, buttons and the wheel, sent through the display server.

use std::process::Command;

use runaway::Button;
use runaway::InputEvent::{FocusLost, Pressed, Released, Typed, Wheel};
use runaway::prelude::*;

use crate::game::await_size;
use crate::remote::{Remote, game, play, xdotool};

cases![
    a_key_is_down_from_its_press_to_its_release,
    a_tap_within_a_frame_is_pressed_once,
    a_held_key_repeats_but_is_pressed_once,
    mouse_buttons_come_in_order,
    the_wheel_counts_notches_away_from_the_player,
    typed_text_has_capitals_and_no_shortcuts,
    the_pointer_is_in_design_pixels,
    losing_the_focus_lets_go_of_a_key,
    a_key_released_in_another_window_can_be_pressed_again,
    a_key_is_a_position_in_every_layout_and_has_the_layouts_label,
];

/// All that `Input` has shown so far.
#[derive(Resource, Default)]
struct Seen {
    events: Vec<InputEvent>,
    text: String,
}

#[update]
fn watch(input: &Input, seen: &mut Seen) {
    seen.events.extend(input.events());
    seen.text += &input.text();
}

/// The script also gets the window, which has the focus and the pointer.
fn play_focused(script: fn(&Remote, &str)) {
    play(game(200, 100).share(Seen::default()), move |remote| {
        remote.frame(|world| {
            world.add_system(systems![watch]);
        });
        let window = remote.window();
        xdotool(&["mousemove", "--window", &window, "5", "5", "windowfocus", "--sync", &window]);
        take_events(remote);
        script(remote, &window);
    });
}

/// What has come since the last call. A key sent now comes after all of it, and so marks the end.
fn take_events(remote: &Remote) -> Vec<InputEvent> {
    xdotool(&["key", "Pause"]);
    await_event(remote, Released(Key::Pause.into()));
    let mut events = remote.frame(|world| std::mem::take(&mut world.resource_mut::<Seen>().events));
    events
        .retain(|event| ![Pressed(Key::Pause.into()), Released(Key::Pause.into())].contains(event));
    events
}

#[track_caller]
fn await_event(remote: &Remote, event: InputEvent) {
    remote.until(&format!("{event:?}"), move |world| {
        world.resource::<Seen>().events.contains(&event)
    });
}

fn is_down(remote: &Remote, key: Key) -> bool {
    remote.frame(move |world| world.resource::<Input>().down(key))
}

fn a_key_is_down_from_its_press_to_its_release() {
    play_focused(|remote, _| {
        let keys =
            [("Right", Key::Right), ("w", Key::W), ("7", Key::Digit7), ("space", Key::Space)];
        for (name, key) in keys {
            xdotool(&["keydown", name]);
            await_event(remote, Pressed(key.into()));
            let while_held = is_down(remote, key);
            xdotool(&["keyup", name]);
            await_event(remote, Released(key.into()));
            assert_eq!((while_held, is_down(remote, key)), (true, false), "{key:?}");
        }
    });
}

fn a_tap_within_a_frame_is_pressed_once() {
    play_focused(|remote, _| {
        // The frame cannot end while this runs.
        remote.frame(|_| xdotool(&["key", "Up"]));
        assert_eq!(take_events(remote), [Pressed(Key::Up.into()), Released(Key::Up.into())]);
    });
}

fn a_held_key_repeats_but_is_pressed_once() {
    play_focused(|remote, _| {
        xdotool(&["keydown", "Down"]);
        await_event(remote, InputEvent::Repeated(Key::Down));
        xdotool(&["keyup", "Down"]);
        let mut events = take_events(remote);
        events.retain(|event| *event != InputEvent::Repeated(Key::Down));
        assert_eq!(events, [Pressed(Key::Down.into()), Released(Key::Down.into())]);
    });
}

fn mouse_buttons_come_in_order() {
    play_focused(|remote, _| {
        xdotool(&["mousedown", "1", "click", "3", "mouseup", "1", "click", "2"]);
        let [left, right, middle] =
            [MouseButton::Left, MouseButton::Right, MouseButton::Middle].map(Button::from);
        assert_eq!(
            take_events(remote),
            [
                Pressed(left),
                Pressed(right),
                Released(right),
                Released(left),
                Pressed(middle),
                Released(middle)
            ]
        );
    });
}

fn the_wheel_counts_notches_away_from_the_player() {
    play_focused(|remote, _| {
        xdotool(&["click", "4", "click", "4", "click", "5"]);
        assert_eq!(take_events(remote), [Wheel(Vec2::Y), Wheel(Vec2::Y), Wheel(-Vec2::Y)]);
    });
}

fn typed_text_has_capitals_and_no_shortcuts() {
    play_focused(|remote, _| {
        xdotool(&["type", "Go, 42"]);
        xdotool(&["key", "ctrl+s", "Left", "F5", "Return", "BackSpace", "exclam"]);
        await_event(remote, Typed('!'));
        assert_eq!(remote.frame(|world| world.resource::<Seen>().text.clone()), "Go, 42!");
    });
}

fn the_pointer_is_in_design_pixels() {
    play_focused(|remote, window| {
        xdotool(&["windowsize", window, "600", "200"]);
        await_size(remote, uvec2(600, 200));
        xdotool(&["mousemove", "--window", window, "160", "150"]);
        take_events(remote);
        // The view is doubled, and starts 100 from the left.
        assert_eq!(remote.frame(|world| world.resource::<Input>().pointer()), vec2(30.0, 75.0));
    });
}

/// Presses a key, and releases it where the window does not hear of it.
fn release_elsewhere(remote: &Remote, window: &str) {
    xdotool(&["keydown", "Left"]);
    await_event(remote, Pressed(Key::Left.into()));
    let root = xdotool(&["search", "--maxdepth", "0", "--name", ""]);
    // While the root has the focus, keys go to whatever is under the pointer.
    xdotool(&[
        "mousemove",
        "--window",
        window,
        "300",
        "300",
        "windowfocus",
        &root,
        "keyup",
        "Left",
    ]);
    await_event(remote, FocusLost);
}

fn losing_the_focus_lets_go_of_a_key() {
    play_focused(|remote, window| {
        release_elsewhere(remote, window);
        assert!(!is_down(remote, Key::Left));
    });
}

fn a_key_released_in_another_window_can_be_pressed_again() {
    play_focused(|remote, window| {
        release_elsewhere(remote, window);
        xdotool(&["windowfocus", "--sync", window]);
        take_events(remote);
        xdotool(&["key", "Left"]);
        assert_eq!(take_events(remote), [Pressed(Key::Left.into()), Released(Key::Left.into())]);
    });
}

/// Gives the display a keyboard layout, until it is dropped.
struct Layout;

impl Layout {
    fn set(name: &str) -> Layout {
        assert!(Command::new("setxkbmap").arg(name).status().unwrap().success());
        Layout
    }
}

impl Drop for Layout {
    fn drop(&mut self) {
        std::mem::forget(Layout::set("us"));
    }
}

fn a_key_is_a_position_in_every_layout_and_has_the_layouts_label() {
    play_focused(|remote, _| {
        const KEYS: [Key; 4] = [Key::W, Key::A, Key::Digit1, Key::Semicolon];
        for (name, typed, labels) in [("ru", "цф1ж", "WA1;"), ("fr", "zq&m", "ZQ1M")] {
            let _layout = Layout::set(name);
            // These are X11's numbers for those places.
            xdotool(&["key", "25", "38", "10", "47"]);
            let events = KEYS.iter().zip(typed.chars()).flat_map(|(&key, letter)| {
                [Typed(letter), Pressed(key.into()), Released(key.into())]
            });
            assert_eq!(take_events(remote), events.collect::<Vec<_>>(), "{name}");
            let found = remote.frame(|world| world.resource::<Input>().key_labels());
            assert_eq!(String::from_iter(KEYS.map(|key| found.get(key).unwrap())), labels);
        }
    });
}
