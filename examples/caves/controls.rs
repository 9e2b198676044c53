//! What the player can press, on a keyboard, a gamepad and a touch screen.

use runaway::controls::*;
use runaway::prelude::*;

#[derive(Component, Controls, Clone, Default)]
pub struct Pad {
    #[bind(Stick::ARROWS.x(), Stick::WASD.x(), Stick::LEFT.x(), Stick::DPAD.x())]
    #[bind((TouchButton::new("<"), TouchButton::new(">")))]
    pub run: f32,
    #[bind(Key::Space, Key::Z, PadButton::South, TouchButton::new("Jump"))]
    pub jump: Action,
    #[bind(Key::X, Key::J, PadButton::West, TouchButton::new("Hit"))]
    pub strike: Action,
    #[bind(Key::C, Key::K, PadButton::East, TouchButton::new("Dash"))]
    pub dash: Action,
    #[bind(Key::Up, Key::W, PadButton::North)]
    pub talk: Action,
    /// With `jump`, this drops through a plank.
    #[bind(Key::Down, Key::S, PadButton::LeftStickDown, PadButton::Down)]
    pub down: Action,
    #[bind(Key::Escape, PadButton::Start, TouchButton::new("II").at(0.95, 0.09).scale(0.65))]
    pub pause: Action,
}

/// Replaces words such as `{jump}` by what to press on the device that the player is using.
pub fn name_buttons(text: &str, bindings: &Bindings<Pad>, input: &Input) -> String {
    ["jump", "strike", "dash"].iter().fold(text.to_owned(), |text, action| {
        text.replace(&format!("{{{action}}}"), &bindings.prompt(action, input.last_device()))
    })
}
