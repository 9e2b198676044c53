//! Ambient light, and the lights that are added to it.

pub use crate::render::Lighting;
