//! Turns an IntGrid into a tile map without pictures, whose tiles' numbers are its values.

use std::sync::Arc;

use runaway::prelude::*;

use super::definitions::LayerDefinition;
use super::json::Layer;
use super::reader::Reader;
use crate::base::Map;
use crate::features::map_model::Content;
use crate::features::tilemap::{Property, Tile, TileMap, Tileset};

impl Reader<'_, '_> {
    pub fn int_grid(
        &mut self,
        layer: &Layer,
        definition: &LayerDefinition,
        place: &str,
    ) -> Result<Content, String> {
        let (columns, rows) = (layer.columns.0 as usize, layer.rows.0 as usize);
        let cells = &layer.int_grid_csv;
        if columns.checked_mul(rows) != Some(cells.len()) {
            return Err(format!(
                "{place}: it has {columns}×{rows} cells, but {} values; save it again in LDtk",
                cells.len()
            ));
        }
        if let Some(value) = cells.iter().find(|&&value| value > Tile::MAX_INDEX) {
            let most = Tile::MAX_INDEX;
            return Err(format!("{place}: it has the value {value}; use values up to {most}"));
        }
        let made = self.made_int_grids.entry(definition.uid);
        let tileset = made.or_insert_with(|| Arc::new(tileset_of(definition))).clone();

        let mut map = TileMap::with_tileset(tileset, Vec2::splat(layer.grid_size.0));
        for (row, y) in cells.chunks(columns.max(1)).zip(0..) {
            map.set_row(ivec2(0, y), row.iter().map(|&value| (value != 0).then(|| value.into())));
            self.check_blocks(&map, place)?;
        }
        self.blocks += map.block_count();
        Ok(Content::Tiles { map })
    }
}

fn tileset_of(definition: &LayerDefinition) -> Tileset {
    let groups: Map<i64, &String> = (definition.int_grid_values_groups.iter())
        .filter_map(|group| Some((group.uid, group.identifier.as_ref()?)))
        .collect();
    let mut tileset = Tileset::default();
    for value in &definition.int_grid_values {
        let kind = tileset.kind_mut(value.value);
        kind.class = value.identifier.clone().unwrap_or_default();
        if let Some(color) = value.color {
            kind.properties.insert("color", Property::Color(color));
        }
        if let Some(group) = value.group_uid.and_then(|uid| groups.get(&uid)) {
            kind.properties.insert("group", Property::Text(group.to_string()));
        }
    }
    tileset
}
