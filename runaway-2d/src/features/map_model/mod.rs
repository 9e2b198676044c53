//! A map as it has been read from a file, in a form that is the same for every editor.
//!
//! Lengths are in pixels, with y down. Paths are under `assets/`. Nothing here is an entity yet.

use std::sync::Arc;

use runaway::glam::BVec2;
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::base::Color;
use crate::features::sprite::Sprite;
use crate::features::text::Text;
use crate::features::tilemap::{Properties, Tile, TileMap, Tileset};
use crate::render::Blend;

/// All that one file holds: a Tiled map has one room, and a Tiled world or an LDtk project has many.
#[derive(Clone, Default)]
pub(crate) struct MapData {
    pub rooms: Vec<Room>,
    /// What the file uses that is not supported, each with its place and what happens instead.
    pub warnings: Vec<String>,
}

#[derive(Clone, Default)]
pub(crate) struct Room {
    /// It follows `#` in a path. For a map of a Tiled world it is the file's name without its ending.
    pub name: String,
    pub class: String,
    /// Where its top left corner is in the world.
    pub position: Vec2,
    pub size: Vec2,
    /// LDtk stacks levels in depths, which are different places in spite of their coordinates.
    pub depth: i32,
    pub background: Option<Color>,
    /// The names of the rooms that touch or overlap it.
    pub neighbors: Vec<String>,
    pub properties: Properties,
    /// From the back.
    pub layers: Vec<LayerData>,
}

#[derive(Clone)]
pub(crate) struct LayerData {
    pub name: String,
    pub class: String,
    /// From the origin of its group or its room to its own.
    pub offset: Vec2,
    /// About its own origin. LDtk shrinks a layer that has parallax.
    pub scale: f32,
    /// Its own. That of its group is not in it.
    pub opacity: f32,
    pub is_visible: bool,
    /// With those of its groups multiplied in. The pictures of its content have its tint already.
    pub parallax: Vec2,
    /// The point of the room on which a camera must be centred to show the layer in its true place.
    pub parallax_origin: Vec2,
    pub blend: Blend,
    pub properties: Properties,
    pub content: Content,
}

#[derive(Clone)]
pub(crate) enum Content {
    /// The map of an LDtk IntGrid has no pictures, and its tiles' classes are the names of the values.
    Tiles { map: TileMap },
    /// The sprite is anchored at its top left.
    Image { sprite: Sprite, repeats: BVec2 },
    /// In the order in which they are drawn.
    Objects(Vec<ObjectData>),
    /// From the back.
    Group(Vec<LayerData>),
}

#[derive(Clone, Default)]
pub(crate) struct ObjectData {
    /// It is unique in the whole file. A `Property::Object` holds one.
    pub id: String,
    pub name: String,
    pub class: String,
    /// The file and the place in it, for messages: "cave.tmx:12:3" or "world.ldtk, level `Top`, entity `Door`".
    pub place: String,
    /// The centre of its shape, from the origin of its layer.
    pub center: Vec2,
    /// About that centre, in radians clockwise.
    pub rotation: f32,
    /// That of its shape, before it is turned.
    pub size: Vec2,
    pub shape: ObjectShape,
    pub is_visible: bool,
    pub look: Option<ObjectLook>,
    /// With those of its template and its tile.
    pub properties: Properties,
}

/// The shape of a [`MapObject`](crate::maps::MapObject). Points are measured from the object's centre, before
/// it is turned.
#[derive(Clone, Default, PartialEq, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ObjectShape {
    /// A rectangle of the object's size.
    #[default]
    Rect,
    /// A place with no size.
    Point,
    /// An ellipse of the object's size.
    Ellipse,
    /// A rectangle whose two shorter sides are half circles.
    Capsule,
    /// All that lies within these corners.
    Polygon(Vec<Vec2>),
    /// The lines from each of these points to the next.
    Polyline(Vec<Vec2>),
}

#[derive(Clone)]
pub(crate) enum ObjectLook {
    /// It is drawn on the object's entity as it is, so it has its size, its anchor and its tint.
    Sprite(Sprite),
    /// A tile that is stretched over the object's size. It may be animated, and have shapes.
    Tile { tileset: Arc<Tileset>, tile: Tile, tint: Color },
    /// It is drawn at `offset` from the object's centre.
    Text { text: Text, offset: Vec2 },
}

impl LayerData {
    /// A plain layer.
    pub fn new(name: impl Into<String>, content: Content) -> LayerData {
        LayerData {
            name: name.into(),
            class: String::new(),
            offset: Vec2::ZERO,
            scale: 1.0,
            opacity: 1.0,
            is_visible: true,
            parallax: Vec2::ONE,
            parallax_origin: Vec2::ZERO,
            blend: Blend::Normal,
            properties: Properties::default(),
            content,
        }
    }
}

/// Whether a name, a class or a tag is the word for a one-way platform, however it is spelt.
pub(crate) fn means_one_way(name: &str) -> bool {
    ["one_way", "one way", "one-way", "oneway"].iter().any(|word| name.eq_ignore_ascii_case(word))
}

/// The path under `assets/` of what a file names by a path from its own folder.
pub(crate) fn path_beside(file: &str, relative: &str) -> String {
    if relative.starts_with('/') || relative.contains(':') {
        return relative.into();
    }
    let mut parts: Vec<&str> = file.split('/').collect();
    parts.pop();
    for part in relative.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
