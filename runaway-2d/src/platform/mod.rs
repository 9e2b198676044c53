//! The window and the GPU: the only part that knows macroquad.

mod effects;
mod events;
mod pipeline;
mod renderer;
mod window;

pub(crate) use window::{now, run};
