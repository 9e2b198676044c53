//! Puts the layers and the features together into a game, and runs its frames.

mod built_in;
mod engine;
mod game;
mod headless;
mod headless_pads;
mod headless_ui;
mod inspector;
mod missing_transform;
mod session;
mod shorthands;
mod taping;

pub use built_in::register_2d;
pub(crate) use engine::Engine;
pub use game::Game;
pub(crate) use game::WindowSettings;
pub use headless::Headless;
pub(crate) use session::{Fill, Session};
