//! A HUD, a dialogue, an inventory and settings, by mouse, touch, keyboard or gamepad.
//!
//! Walk to the rabbit and talk to it. I opens the bag, and Escape the settings.

mod bag;
mod meadow;
mod settings;
#[cfg(test)]
mod tests;

use runaway::controls::*;
use runaway::prelude::*;

#[derive(Component, Controls, Clone, Default)]
struct Pad {
    #[bind(Stick::WASD.x(), Stick::ARROWS.x(), Stick::LEFT.x())]
    walk: f32,
    #[bind(Key::E, PadButton::South)]
    talk: Action,
    #[bind(Key::I, PadButton::North)]
    bag: Action,
    #[bind(Key::Escape, PadButton::Start)]
    menu: Action,
}

fn game() -> Game {
    Game::new("Menus", 640, 360)
        .window_size(1280, 720)
        .background(Color::hex(0x2b3a67))
        .sampling(Sampling::Pixelated)
        .share(settings::Settings::default())
        .share(bag::Bag::default())
}

fn main() -> runaway::Result {
    game().run(meadow::scene)
}
