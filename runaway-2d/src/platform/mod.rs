//! The window and the GPU: the only part that knows macroquad.

mod buffers;
mod events;
mod pads;
mod pipeline;
mod programs;
mod renderer;
mod surface;
mod textures;
#[cfg(target_family = "wasm")]
mod web;
mod window;
