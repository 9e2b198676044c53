//! The 2D layer of Runaway: scenes, layers, cameras, input and assets, drawn through macroquad.
//!
//! Games depend on the `runaway` crate, which re-exports all of this.

// Generated code names the facade; here the core stands in for it.
extern crate runaway_core as runaway;

pub mod animation;
mod app;
mod assets;
pub mod atlases;
mod base;
pub mod cameras;
pub mod controls;
pub mod debug;
pub mod effects;
mod features;
mod host;
mod input;
pub mod lights;
pub mod maps;
pub mod particles;
pub mod physics;
mod platform;
mod plugin;
pub mod plugins;
mod recording;
mod render;
pub mod replay;
mod scene;
mod screen;
pub mod sound;
mod space;
mod storage;
pub mod text;
pub mod ui;

pub use app::{Game, Headless, register_2d};
pub use assets::{
    Asset, AssetError, AssetFile, Assets, Atlas, AtlasFrame, AtlasTag, FrameId, Grid, Handle,
    Image, NoSuchFrame, Shader, Uniform,
};
pub use base::{Color, Ease, PlayMode, Rect, Sampling};
pub use features::animation::{Animation, AnimationEnded, Clip, add_animation};
pub use features::collider::{Collider, ColliderForm};
pub use features::collision::{Collisions, ContactEnded, ContactStarted, Slide, collide};
pub use features::levels::{LevelAssets, LevelText, LoadAsset};
pub use features::loading::loading_scene;
pub use features::shape::{Shape, ShapeForm};
pub use features::smooth::Smooth;
pub use features::sound::{Channel, Playback, Sound, Sounds, Voice};
pub use features::sprite::Sprite;
pub use features::text::{Align, Font, Text};
pub use features::tween::{Tween, TweenEnded, Tweenable, Tweening, Tweens};
pub use input::{Button, Buttons, Input, InputEvent, Key, MouseButton, Touch};
pub use macroquad;
pub use render::{Canvas, DrawnQuad, Frame, Pass};
pub use scene::{SceneResult, Scenes};
pub use screen::{ScaleMode, Screen};
pub use space::{Camera, CameraView, Cameras, Layer, Placements, Transform, YSorted};
pub use storage::Storage;

/// The names that most games use.
pub mod prelude {
    pub use crate::{
        Align, Animation, AnimationEnded, Asset, AssetFile, Assets, Atlas, Button, Camera,
        CameraView, Cameras, Canvas, Clip, Collider, Collisions, Color, ContactEnded,
        ContactStarted, Ease, Font, Game, Grid, Handle, Headless, Image, Input, InputEvent, Key,
        Layer, LevelAssets, LevelText, LoadAsset, MouseButton, Placements, PlayMode, Playback,
        Rect, Sampling, ScaleMode, Scenes, Screen, Shader, Shape, Smooth, Sound, Sounds, Sprite,
        Storage, Text, Transform, Tween, TweenEnded, Tweening, Tweens, YSorted, collide,
        loading_scene,
    };
}
