//! Chooses the cameras that hear [placed sounds](crate::Playback::at).
//!
//! ```
//! use runaway::prelude::*;
//! use runaway::sound::Listener;
//!
//! # let mut world = World::new();
//! world.spawn((Transform::at(400.0, 300.0), Camera::default(), Listener));
//! let minimap = Camera::default().viewport(0.8, 0.0, 0.2, 0.2).zoom(0.05);
//! world.spawn((Transform::at(400.0, 300.0), minimap));
//! ```

pub use crate::features::sound::Listener;
