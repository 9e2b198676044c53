//! The window and the GPU: the only part that knows macroquad.

mod buffers;
mod events;
mod pads;
mod pipeline;
mod programs;
mod renderer;
mod shrinking;
mod surface;
mod systems;
mod textures;
#[cfg(target_family = "wasm")]
mod web;
mod window;
