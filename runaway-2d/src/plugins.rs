//! Adds features to a game from outside, in the way that the built-in ones are added.
//!
//! A [`Plugin`] is a function that takes a [`Setup`]. Through that it adds resources, savable types,
//! work at a [`Stage`] of the frame, and things to draw.
//!
//! ```
//! use runaway::plugins::{Painter, Setup};
//! use runaway::prelude::*;
//!
//! #[derive(Component)]
//! struct Dot;
//!
//! fn dots(setup: &mut Setup) {
//!     setup.draw(|_: &Dot, painter: &mut Painter| {
//!         painter.quad(Rect::new(-1.0, -1.0, 2.0, 2.0).corners(), Color::WHITE);
//!     });
//! }
//!
//! let mut game = Game::new("Dots", 800, 600).with(dots).headless(|_| {})?;
//! let dot = game.world_mut().spawn((Transform::at(400.0, 300.0), Dot));
//! assert_eq!(game.step(0.0)?.entities(), [dot]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use crate::assets::{file_format, parse_json};
pub use crate::base::Symbol;
pub use crate::plugin::{FrameInfo, Plugin, Setup, Stage};
pub use crate::render::{Drawer, Pages, Painter, Patch, Picture, Stamp, Textures};
pub use crate::space::LocalTransforms;
