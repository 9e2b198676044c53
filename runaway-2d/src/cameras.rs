//! Makes a [`Camera`](crate::Camera) follow an entity, and shakes it.
//!
//! ```
//! use runaway::cameras::{Follow, Shake, Shaking};
//! use runaway::prelude::*;
//!
//! # let mut world = World::new();
//! let hero = world.spawn((Transform::at(100.0, 200.0), Sprite::new("bunny.png")));
//! let level = Rect::new(0.0, 0.0, 4000.0, 600.0);
//! let camera = world.spawn((Camera::default().bounds(level), Follow::new(hero).smoothing(0.2)));
//!
//! world.shake(camera, Shake::new(8.0, 0.4));
//! ```

pub use crate::features::camera_motion::{Follow, Shake, Shaking};
