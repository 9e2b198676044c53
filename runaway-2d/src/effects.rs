//! Components that change how an entity is drawn, whether it is a sprite, a shape, a text or a plugin's.
//!
//! ```
//! use runaway::effects::{Blend, Opacity};
//! use runaway::prelude::*;
//!
//! # let mut world = World::new();
//! world.spawn((Transform::at(400.0, 300.0), Sprite::new("wisp.png"), Blend::Add, Opacity(0.8)));
//! ```

pub use crate::features::shape::{Cap, Join, Polyline};
pub use crate::features::sprite::Borders;
pub use crate::render::{Blend, Flash, Material, Opacity, Parallax, Visible};
