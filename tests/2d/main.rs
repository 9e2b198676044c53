//! The behaviour of the 2D layer, with no window: a file a topic.
#![cfg(feature = "2d")]

#[macro_use]
#[path = "../core/support.rs"]
#[expect(dead_code, reason = "only some of the core's probes are needed here")]
mod support;
mod stage;

mod assets;
mod batching;
mod cameras;
mod canvas;
mod frontend;
mod game;
mod images;
mod input;
mod levels;
mod order;
mod scenes;
mod screen;
mod shapes;
mod sprites;
mod storage;
mod text;
mod transforms;
