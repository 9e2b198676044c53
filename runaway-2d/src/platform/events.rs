//! Translates the window's raw events, in order.

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{self, EventHandler, KeyCode, KeyMods, TouchPhase};
use runaway::prelude::*;

use super::systems::{Native, System};
use crate::input::key::with_keys;
use crate::input::{Button, Input, InputEvent, Key, KeyLabels, MouseButton};
use crate::screen::Screen;

/// The most characters that one paste types.
const LONGEST_PASTE: usize = 16_384;

pub(super) struct Events {
    subscriber: usize,
    events: Vec<InputEvent>,
    /// Repeats are told from presses by this list. The window library misses a release that is made
    /// in another window, and then calls the next press a repeat.
    held: Vec<Key>,
}

impl Events {
    pub fn new() -> Events {
        // `Input` does this itself, so that it works without a window too.
        macroquad::input::simulate_mouse_with_touch(false);
        Events { subscriber: register_input_subscriber(), events: Vec::new(), held: Vec::new() }
    }

    pub fn take(
        &mut self,
        world: &World,
        system: &mut Native,
    ) -> impl Iterator<Item = InputEvent> + use<'_> {
        let screen = world.resource::<Screen>();
        let mut translator = Translator {
            events: &mut self.events,
            held: &mut self.held,
            system,
            window_to_view: screen.view_to_window().inverse(),
            takes_text: screen.takes_text(),
            labels: world.resource::<Input>().key_labels(),
            doubts_focus: false,
        };
        repeat_all_miniquad_input(&mut translator, self.subscriber);
        system.add_missed_events(&mut self.events);
        // Macroquad also keeps typed characters until they are asked for.
        macroquad::input::clear_input_queue();
        self.events.drain(..)
    }
}

/// Takes the window library's events of one frame.
struct Translator<'a> {
    events: &'a mut Vec<InputEvent>,
    held: &'a mut Vec<Key>,
    system: &'a mut Native,
    window_to_view: Affine2,
    takes_text: bool,
    labels: KeyLabels,
    /// Whether a loss of the focus was passed over. It was real if the focus then comes back.
    doubts_focus: bool,
}

impl Translator<'_> {
    fn key_of(&mut self, code: KeyCode) -> Option<Key> {
        self.system.true_key(code).or(key_of(code))
    }

    fn lose_focus(&mut self) {
        self.held.clear();
        self.events.push(InputEvent::FocusLost);
    }

    fn to_view(&self, x: f32, y: f32) -> Vec2 {
        self.window_to_view.transform_point2(vec2(x, y))
    }

    fn push_button(
        &mut self,
        button: miniquad::MouseButton,
        x: f32,
        y: f32,
        event: fn(Button) -> InputEvent,
    ) {
        self.mouse_motion_event(x, y);
        let button = match button {
            miniquad::MouseButton::Left => MouseButton::Left,
            miniquad::MouseButton::Right => MouseButton::Right,
            miniquad::MouseButton::Middle => MouseButton::Middle,
            miniquad::MouseButton::Unknown => return,
        };
        self.events.push(event(button.into()));
    }
}

impl EventHandler for Translator<'_> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.events.push(InputEvent::PointerMoved(self.to_view(x, y)));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        // What each system reports for one notch.
        let notch = if cfg!(any(windows, target_family = "wasm")) {
            120.0
        } else if cfg!(target_os = "macos") {
            10.0
        } else {
            1.0
        };
        self.events.push(InputEvent::Wheel(vec2(x, y) / notch));
    }

    fn mouse_button_down_event(&mut self, button: miniquad::MouseButton, x: f32, y: f32) {
        self.push_button(button, x, y, InputEvent::Pressed);
    }

    fn mouse_button_up_event(&mut self, button: miniquad::MouseButton, x: f32, y: f32) {
        self.push_button(button, x, y, InputEvent::Released);
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _: bool) {
        // macOS reports arrows and function keys as characters of this private range.
        if !is_shortcut(modifiers) && !('\u{f700}'..='\u{f8ff}').contains(&character) {
            self.events.push(InputEvent::Typed(character));
        }
    }

    fn key_down_event(&mut self, code: KeyCode, modifiers: KeyMods, _: bool) {
        let Some(key) = self.key_of(code) else { return };
        // On X11 the window library drops the events that come while it waits for the clipboard.
        let controls = [Key::LeftControl, Key::RightControl];
        if !modifiers.ctrl && !controls.contains(&key) {
            let lost = self.held.extract_if(.., |held| controls.contains(held));
            self.events.extend(lost.map(|held| InputEvent::Released(held.into())));
        }
        // A browser's Command key is not among the modifiers.
        let has_command =
            self.held.iter().any(|key| matches!(key, Key::LeftSuper | Key::RightSuper));
        let is_v = self.labels.get(key) == Some('V');
        if self.takes_text && is_v && (is_shortcut(modifiers) || has_command) {
            let pasted = miniquad::window::clipboard_get().unwrap_or_default();
            self.events.extend(pasted.chars().take(LONGEST_PASTE).map(InputEvent::Typed));
        }
        if self.held.contains(&key) {
            self.events.push(InputEvent::Repeated(key));
        } else {
            self.held.push(key);
            self.events.push(InputEvent::Pressed(key.into()));
        }
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        let Some(key) = self.key_of(code) else { return };
        self.held.retain(|&held| held != key);
        self.events.push(InputEvent::Released(key.into()));
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let event = match phase {
            TouchPhase::Started => InputEvent::TouchStarted,
            TouchPhase::Moved => InputEvent::TouchMoved,
            TouchPhase::Ended | TouchPhase::Cancelled => InputEvent::TouchEnded,
        };
        self.events.push(event(id, self.to_view(x, y)));
    }

    /// This is also called when the window only loses the focus.
    fn window_minimized_event(&mut self) {
        self.doubts_focus = self.system.still_has_focus();
        if !self.doubts_focus {
            self.lose_focus();
        }
    }

    fn window_restored_event(&mut self) {
        if std::mem::take(&mut self.doubts_focus) {
            self.lose_focus();
        }
    }
}

/// Control with Alt is how Windows reports AltGr, which types.
fn is_shortcut(modifiers: KeyMods) -> bool {
    (modifiers.ctrl && !modifiers.alt) || modifiers.logo
}

macro_rules! key_of_code {
    (@code $Key:ident) => { KeyCode::$Key };
    (@code $Key:ident $LibraryName:ident) => { KeyCode::$LibraryName };
    ($($Key:ident $(: $LibraryName:ident)?)*) => {
        fn key_of(code: KeyCode) -> Option<Key> {
            match code {
                $(key_of_code!(@code $Key $($LibraryName)?) => Some(Key::$Key),)*
                _ => None,
            }
        }
    };
}

with_keys!(key_of_code);
