//! A fox carries a lantern through a camp at night, under a row of cards that each show one effect.
//! It needs no input.

mod camp;
mod cards;
mod fox;

use runaway::prelude::*;

const GOLD: Color = Color::hex(0xffd75e);

// The layers. Only `CAMP` is lit, so the sky and the flames shine in the dark.
const SKY: Layer = Layer(-1);
const CAMP: Layer = Layer(0);
const GLOW: Layer = Layer(1);
const HUD: Layer = Layer(2);

/// Pixel art, in a game whose other pictures are smooth.
fn pixels(image: &str) -> Sprite {
    Sprite::new(image).sampling(Sampling::Pixelated)
}

fn scene(world: &mut World) {
    camp::spawn(world);
    fox::spawn(world);
    cards::spawn(world);
}

fn main() -> runaway::Result {
    Game::new("Effects", 960, 540).background(Color::hex(0x12132e)).antialias(true).run(scene)
}
