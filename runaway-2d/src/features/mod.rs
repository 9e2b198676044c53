//! The built-in features, one folder each.
//!
//! A feature uses only what any crate's plugin can use; `tests/outside.rs` holds that by compiling
//! this folder as a crate of its own. Features may build on one another, one way.

pub(crate) mod animation;
pub(crate) mod camera_motion;
pub(crate) mod collider;
pub(crate) mod collision;
pub(crate) mod controls;
pub(crate) mod geometry;
pub(crate) mod ldtk;
pub(crate) mod levels;
pub(crate) mod lights;
pub(crate) mod loading;
pub(crate) mod map_model;
pub(crate) mod maps;
pub(crate) mod overlay;
pub(crate) mod particles;
pub(crate) mod paths;
pub(crate) mod physics;
pub(crate) mod shape;
pub(crate) mod smooth;
pub(crate) mod sound;
pub(crate) mod sprite;
pub(crate) mod text;
pub(crate) mod tiled;
pub(crate) mod tilemap;
pub(crate) mod tween;
pub(crate) mod ui;
