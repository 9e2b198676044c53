//! The JSON of what a project defines once for all its levels: layers, entities and tilesets.

use serde::Deserialize;

use super::numbers::{Number, one, whole, whole_or_null, wholes};
use crate::base::Color;

#[derive(Deserialize, Default)]
#[serde(default)]
pub(super) struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub entities: Vec<EntityDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    #[serde(deserialize_with = "whole")]
    pub uid: i64,
    pub parallax_factor_x: Number,
    pub parallax_factor_y: Number,
    pub parallax_scaling: bool,
    pub tile_pivot_x: Number,
    pub tile_pivot_y: Number,
    pub int_grid_values: Vec<IntGridValue>,
    pub int_grid_values_groups: Vec<IntGridGroup>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct IntGridValue {
    #[serde(deserialize_with = "whole")]
    pub value: u32,
    pub identifier: Option<String>,
    pub color: Option<Color>,
    #[serde(default, deserialize_with = "whole_or_null")]
    pub group_uid: Option<i64>,
}

#[derive(Deserialize)]
pub(super) struct IntGridGroup {
    #[serde(deserialize_with = "whole")]
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EntityDefinition {
    #[serde(deserialize_with = "whole")]
    pub uid: i64,
    #[serde(default)]
    pub render_mode: String,
    pub tile_render_mode: Option<String>,
    #[serde(default = "one")]
    pub tile_opacity: Number,
    /// The top, right, bottom and left ones, or none.
    #[serde(default, deserialize_with = "wholes")]
    pub nine_slice_borders: Vec<u16>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TilesetDefinition {
    #[serde(deserialize_with = "whole")]
    pub uid: i64,
    pub identifier: String,
    pub rel_path: Option<String>,
    pub embed_atlas: Option<String>,
    #[serde(deserialize_with = "whole")]
    pub px_wid: u16,
    #[serde(deserialize_with = "whole")]
    pub px_hei: u16,
    #[serde(deserialize_with = "whole")]
    pub tile_grid_size: u16,
    #[serde(default, deserialize_with = "whole")]
    pub spacing: u16,
    #[serde(default, deserialize_with = "whole")]
    pub padding: u16,
    #[serde(default)]
    pub enum_tags: Vec<EnumTag>,
    #[serde(default)]
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub enum_value_id: String,
    #[serde(deserialize_with = "wholes")]
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CustomData {
    #[serde(deserialize_with = "whole")]
    pub tile_id: u32,
    pub data: String,
}
