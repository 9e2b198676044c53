//! The one door through which a feature joins a game, whether it is built in or not.
//!
//! The layers above add methods of their own to [`Setup`]: `space` adds `adjust_transforms`, and
//! `render` adds `draw`.

mod setup;
mod stage;

pub(crate) use setup::{Mover, SceneSetup, move_resource};
pub use setup::{Plugin, Setup};
pub(crate) use stage::Stages;
pub use stage::{FrameInfo, Stage};
