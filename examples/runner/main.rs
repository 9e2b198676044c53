//! Carrot Run, a one-button runner: ten levels from files, and then endless generated ones.
//!
//! Jump with Space, Up, a click or a touch. Pause with Escape or the button in the corner. To hear
//! it on the desktop, run `cargo run --example runner --features sound`.

mod course;
mod hero;
mod menu;
#[cfg(test)]
mod replay_tests;
mod scenes;
#[cfg(test)]
mod tests;
mod view;

use runaway::prelude::*;

fn game() -> Game {
    Game::new("Carrot Run", 960, 540)
        .background(view::INK)
        .sampling(Sampling::Pixelated)
        .share(menu::theme())
        .register::<(course::At, course::Block, course::Row, course::Course)>()
        .register::<(hero::Hero, hero::Prize, scenes::Run)>()
}

fn queue_assets(assets: &mut Assets) {
    for image in ["art", "clouds", "forest", "haze", "mountains"] {
        assets.queue::<Image>(format!("runner/{image}.png"));
    }
    for sound in ["bounce", "click", "coin", "fall", "jump", "music", "win"] {
        assets.queue::<Sound>(format!("runner/{sound}.wav"));
    }
    LevelAssets::new(["runner/prefabs.ron", "runner/title.ron"]).queue(assets);
    course::files().queue(assets);
}

fn main() -> runaway::Result {
    game().run(loading_scene(queue_assets, scenes::title))
}
