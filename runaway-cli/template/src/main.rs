//! A fox collects the coins of a meadow.

mod menus;
mod play;
#[cfg(test)]
mod tests;

use runaway::maps::MapFile;
use runaway::prelude::*;

fn game() -> Game {
    Game::new("{{title}}", 320, 192)
        .id("{{id}}") // Players' saves are kept under it, so never change it.
        .window_size(960, 576)
        .sampling(Sampling::Pixelated)
        .random_seed()
        .register::<play::Coin>()
}

/// On the web, these are downloaded before the game starts.
fn fetch(assets: &mut Assets) {
    assets.queue::<MapFile>("level.tmx");
    assets.queue::<LevelText>("prefabs.ron");
}

fn main() -> runaway::Result {
    game().run(loading_scene(fetch, play::scene))
}
