//! Menus and HUDs, written as plain functions. Nothing is spawned or switched on.
//!
//! ```
//! use runaway::prelude::*;
//! use runaway::ui::*;
//!
//! #[update]
//! fn pause_menu(ui: &mut Ui, scenes: &mut Scenes) {
//!     ui.panel(Anchor::CENTER, |ui| {
//!         ui.heading("Paused");
//!         if ui.button("Resume").clicked() {
//!             scenes.pop();
//!         }
//!     });
//! }
//!
//! let mut game = Game::new("Menu", 800, 600).headless(|world| {
//!     world.add_system(systems![pause_menu]);
//! })?;
//! game.click("Resume")?.step(0.1)?;
//! assert!(!game.is_running());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use crate::features::ui::{
    Anchor, Panel, Response, Sense, ShownWidget, SliderValue, Surface, Theme, ThemeSound,
    ThemeSounds, Ui,
};
