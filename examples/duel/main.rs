//! Two ships shoot at each other, in one window or over a network with rollback.
//!
//! ```sh
//! cargo run --release --features rollback --example duel                        # two players, one window
//! cargo run --release --features rollback --example duel 7000 127.0.0.1:7001    # a port, and the peer
//! ```

mod hud;
mod looks;
mod rules;
#[cfg(test)]
mod tests;

use runaway::controls::*;
use runaway::prelude::*;
use runaway::rollback::{Players, Rollback};

use crate::rules::{Bolt, Cue, Round, Ship, Won};

#[derive(Component, Controls, Clone, Default)]
struct Pad {
    #[bind(Stick::WASD, Stick::ARROWS, Stick::LEFT)]
    fly: Vec2,
    #[bind(Key::Space, Key::Enter, PadButton::South)]
    fire: Action,
    #[bind(Key::LeftShift, Key::RightShift, PadButton::East)]
    dash: Action,
}

fn duel() -> Rollback<Pad> {
    Rollback::new(rules::fill)
        .show::<Ship>()
        .show::<Bolt>()
        .show_resource::<Round>()
        .tell::<Cue>()
        .tell_confirmed::<Won>()
}

fn scene(world: &mut World, duel: Rollback<Pad>, players: Players) -> runaway::Result {
    duel.start(world, players)?;
    looks::add_to(world);
    hud::add_to(world);
    Ok(())
}

fn game() -> Game {
    Game::new("Duel", 960, 540).background(Color::hex(0x0a0c1c)).antialias(true)
}

fn main() -> runaway::Result {
    let players = Players::from_args()?;
    game().run(move |world| scene(world, duel(), players))
}
