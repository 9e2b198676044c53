//! The 2D layer of Runaway: scenes, layers, cameras, input and assets, drawn through macroquad.
//!
//! Games depend on the `runaway` crate, which re-exports all of this.

// Generated code names the facade; here the core stands in for it.
extern crate runaway_core as runaway;

mod animate;
mod assets;
mod atlas;
mod camera;
mod collision;
mod color;
mod debug;
mod draw;
mod engine;
mod files;
mod game;
mod headless;
mod input;
mod levels;
mod loading;
mod look;
mod placement;
mod platform;
mod rect;
mod scene;
mod screen;
mod sound;
mod storage;
mod transform;

pub use animate::{
    Animation, AnimationEnded, Clip, Ease, PlayMode, Smooth, Tween, TweenEnded, Tweenable,
    Tweening, Tweens, add_animation,
};
pub use assets::{Asset, AssetError, AssetFile, Assets, Font, Handle, Image, Shader, Uniform};
pub use atlas::{Atlas, AtlasFrame, AtlasTag, FrameId, Grid, NoSuchFrame};
pub use camera::{Camera, CameraView, Cameras};
pub use collision::{
    Collider, ColliderForm, Collisions, ContactEnded, ContactStarted, Slide, collide,
};
pub use color::Color;
pub use draw::{Canvas, DrawnQuad, Frame, Pass};
pub use files::register_2d;
pub use game::Game;
pub use headless::Headless;
pub use input::{Button, Buttons, Input, InputEvent, Key, MouseButton, Touch};
pub use levels::{LevelAssets, LevelText, LoadAsset};
pub use loading::loading_scene;
pub use look::{Align, Sampling, Shape, ShapeForm, Sprite, Text};
pub use macroquad;
pub use placement::Placements;
pub use rect::Rect;
pub use scene::{SceneResult, Scenes};
pub use screen::{ScaleMode, Screen};
pub use sound::{Channel, Playback, Sound, Sounds, Voice};
pub use storage::Storage;
pub use transform::{Layer, Transform, YSorted};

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
