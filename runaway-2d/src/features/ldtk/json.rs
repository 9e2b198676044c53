//! The JSON of LDtk 1.0 and later, as it is written. Keys that mean nothing here are ignored.

use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::definitions::Definitions;
use super::numbers::{Number, one, whole, whole_or_null, wholes};
use crate::base::Color;

/// What even the oldest projects have.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Header {
    pub json_version: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Project {
    pub defs: Definitions,
    world_layout: Option<WorldLayout>,
    #[serde(default)]
    levels: Vec<SharedLevel>,
    #[serde(default)]
    worlds: Vec<LevelWorld>,
}

impl Project {
    /// Without the option "multi-worlds", the keys of the only world are the project's own.
    pub fn take_worlds(&mut self) -> Vec<LevelWorld> {
        if self.worlds.is_empty() {
            let levels = std::mem::take(&mut self.levels);
            vec![LevelWorld { identifier: String::new(), world_layout: self.world_layout, levels }]
        } else {
            std::mem::take(&mut self.worlds)
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LevelWorld {
    pub identifier: String,
    pub world_layout: Option<WorldLayout>,
    pub levels: Vec<SharedLevel>,
}

/// A level that the assets may hold too, if it has a file of its own.
#[derive(Deserialize, Clone)]
#[serde(from = "Level")]
pub(super) struct SharedLevel(pub Arc<Level>);

impl From<Level> for SharedLevel {
    fn from(level: Level) -> SharedLevel {
        SharedLevel(Arc::new(level))
    }
}

#[derive(Deserialize, Clone, Copy)]
pub(super) enum WorldLayout {
    Free,
    GridVania,
    LinearHorizontal,
    LinearVertical,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level {
    pub identifier: String,
    pub iid: String,
    #[serde(default)]
    pub world_x: Number,
    #[serde(default)]
    pub world_y: Number,
    #[serde(default, deserialize_with = "whole")]
    pub world_depth: i32,
    pub px_wid: Number,
    pub px_hei: Number,
    #[serde(rename = "__bgColor")]
    pub bg_color: Option<Color>,
    pub bg_rel_path: Option<String>,
    #[serde(rename = "bgPos")]
    pub bg_mode: Option<String>,
    #[serde(default)]
    pub bg_pivot_x: Number,
    #[serde(default)]
    pub bg_pivot_y: Number,
    #[serde(rename = "__bgPos")]
    pub bg_place: Option<BackgroundPlace>,
    pub external_rel_path: Option<String>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    /// From the front. It is `None` for a level that is in a file of its own.
    pub layer_instances: Option<Vec<Layer>>,
    #[serde(default, rename = "__neighbours")]
    pub neighbors: Vec<Neighbor>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BackgroundPlace {
    pub top_left_px: [Number; 2],
    pub scale: [Number; 2],
    pub crop_rect: [Number; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Neighbor {
    pub level_iid: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: Number,
    #[serde(rename = "__cHei")]
    pub rows: Number,
    #[serde(rename = "__gridSize")]
    pub grid_size: Number,
    #[serde(default = "one", rename = "__opacity")]
    pub opacity: Number,
    #[serde(default, rename = "__pxTotalOffsetX")]
    pub offset_x: Number,
    #[serde(default, rename = "__pxTotalOffsetY")]
    pub offset_y: Number,
    #[serde(default, rename = "__tilesetDefUid", deserialize_with = "whole_or_null")]
    pub tileset_uid: Option<i64>,
    #[serde(deserialize_with = "whole")]
    pub layer_def_uid: i64,
    pub visible: Option<bool>,
    #[serde(default, deserialize_with = "wholes")]
    pub int_grid_csv: Vec<u32>,
    /// From the back, as are the next two.
    #[serde(default)]
    pub auto_layer_tiles: Vec<PlacedTile>,
    #[serde(default)]
    pub grid_tiles: Vec<PlacedTile>,
    #[serde(default)]
    pub entity_instances: Vec<PlacedEntity>,
}

#[derive(Deserialize)]
pub(super) struct PlacedTile {
    pub px: [Number; 2],
    #[serde(rename = "t", deserialize_with = "whole")]
    pub id: u32,
    /// The lowest bit is for x, and the next for y.
    #[serde(default, rename = "f", deserialize_with = "whole")]
    pub flips: u8,
    #[serde(default = "one", rename = "a")]
    pub opacity: Number,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PlacedEntity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    pub iid: String,
    #[serde(deserialize_with = "whole")]
    pub def_uid: i64,
    /// Where its pivot is.
    pub px: [Number; 2],
    #[serde(default, rename = "__pivot")]
    pub pivot: [Number; 2],
    pub width: Number,
    pub height: Number,
    #[serde(default, rename = "__tags")]
    pub tags: Vec<String>,
    #[serde(rename = "__tile")]
    pub tile: Option<TileRect>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TileRect {
    #[serde(deserialize_with = "whole")]
    pub tileset_uid: i64,
    #[serde(deserialize_with = "whole")]
    pub x: u16,
    #[serde(deserialize_with = "whole")]
    pub y: u16,
    #[serde(deserialize_with = "whole")]
    pub w: u16,
    #[serde(deserialize_with = "whole")]
    pub h: u16,
}

#[derive(Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__value")]
    pub value: Value,
}

#[derive(Deserialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
pub(super) enum Value {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    List(Vec<Value>),
    Point { cx: Number, cy: Number },
    Reference { entity_iid: String },
    Tile(TileRect),
    Other(IgnoredAny),
}
