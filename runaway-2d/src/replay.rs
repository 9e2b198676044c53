//! Records a game, and plays the recording back. A bug report becomes a test.
//!
//! ```
//! use runaway::prelude::*;
//! use runaway::replay::Recording;
//!
//! #[update]
//! fn jump(transform: &mut Transform, input: &Input) {
//!     if input.pressed(Key::Space) {
//!         transform.position.y -= 10.0;
//!     }
//! }
//!
//! fn level(world: &mut World) {
//!     world.add_system(systems![jump]);
//!     world.spawn(Transform::default());
//! }
//!
//! let mut game = Game::new("Jump", 800, 600).record().headless(level)?;
//! game.tap(Key::Space).step(0.1)?;
//! let bytes = game.recording().to_bytes();
//!
//! let again = Game::new("Jump", 800, 600).replay(&Recording::from_bytes(&bytes)?, level)?;
//! assert_eq!(again.world().view::<&Transform>().single().unwrap().position.y, -10.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use crate::recording::{Divergence, Recorder, Recording};
