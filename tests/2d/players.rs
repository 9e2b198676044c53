//! The controls and the players that the topics of controls share.

pub use runaway::controls::*;
use serde::{Deserialize, Serialize};

pub use crate::stage::*;

#[derive(Component, Controls, Clone, Default, PartialEq, Debug, Serialize, Deserialize)]
pub struct Pad {
    #[bind(Key::Space, Key::Enter, PadButton::South, TouchButton::new("A"))]
    pub jump: Action,
    #[bind(Stick::WASD, Stick::ARROWS, Stick::LEFT, TouchStick::LEFT)]
    pub walk: Vec2,
    #[bind(MouseButton::Right, Wheel::Down, PadButton::LeftTrigger, PadButton::RightStickUp)]
    #[bind(TouchButton::new("B").at(0.5, 0.5))]
    pub next_weapon: Action,
    #[bind((Key::Q, Key::E), PadAxis::RightX, dead_zone = 0.5, name = "Turn")]
    pub steer: f32,
    #[bind(Key::LeftShift, PadAxis::RightTrigger, dead_zone = 0.0)]
    pub throttle: f32,
    pub coins: u32,
}

pub const FIRST: PadId = PadId(0);
pub const SECOND: PadId = PadId(1);

/// A game that reads `Pad` in each frame, and an entity for each set of devices.
pub fn players<const N: usize>(devices: [Devices; N]) -> (Headless, [Entity; N]) {
    let mut game = game_with(systems![read_controls::<Pad>]);
    let players = devices.map(|devices| game.spawn((Pad::default(), devices)));
    (game, players)
}

pub fn one_player() -> Headless {
    players([Devices::ANY]).0
}

/// Runs a frame, and gives the only `Pad`.
pub fn read(game: &mut Headless) -> Pad {
    game.draw();
    game.world().view::<&Pad>().single().unwrap().clone()
}

pub fn read_all<const N: usize>(game: &mut Headless, players: [Entity; N]) -> [Pad; N] {
    game.draw();
    players.map(|player| game.world().get::<Pad>(player).unwrap().clone())
}

pub fn bindings(game: &mut Headless) -> &mut Bindings<Pad> {
    game.world_mut().resource_mut()
}

#[update]
pub fn note_jumps(pad: &Pad) {
    if pad.jump.pressed() {
        note!("pressed");
    }
    if pad.jump.released() {
        note!("released");
    }
}
