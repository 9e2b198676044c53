//! The window and the GPU: the only part that knows macroquad.

mod effects;
mod events;
mod pipeline;
mod renderer;
mod surface;
mod textures;
#[cfg(target_family = "wasm")]
mod web;
mod window;
