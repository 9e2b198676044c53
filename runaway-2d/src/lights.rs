//! Darkness, lights and shadows. The resource [`Lighting`] makes a scene dark, and each [`Light`]
//! brings a part of it back.

pub use crate::features::lights::Light;
pub use crate::render::Lighting;
