//! The behaviour of the 2D layer, with no window: a file a topic.
#![cfg(feature = "2d")]

#[macro_use]
#[path = "../core/support.rs"]
#[expect(dead_code, reason = "only some of the core's probes are needed here")]
mod support;
mod playground;
mod sheets;
mod stage;

mod animation;
mod aseprite;
mod assets;
mod atlases;
mod batching;
mod bodies;
mod body_model;
mod cameras;
mod canvas;
mod collision;
mod collision_index;
mod collision_shapes;
mod culling;
mod easings;
mod effects;
mod following;
mod formats;
mod frame_events;
mod frontend;
mod game;
mod images;
mod input;
mod levels;
mod lights;
mod missing_transform;
mod motion_files;
mod motion_limits;
mod named_plugins;
mod names;
mod order;
mod overlay;
mod particle_files;
mod particles;
mod path_scans;
mod paths;
mod platformer;
mod plugins;
mod rays;
mod riding;
mod scenes;
mod screen;
mod shaders;
mod shaking;
mod shape_forms;
mod shapes;
mod slices;
mod sliding;
mod smooth;
mod snapshots;
mod sound;
mod sprites;
mod storage;
mod storage_values;
mod text;
mod text_fonts;
mod text_layout;
mod text_reveal;
mod text_shaping;
mod text_spans;
mod tile_collision;
mod tile_maps;
mod transforms;
mod tween_model;
mod tween_starts;
mod tweens;
