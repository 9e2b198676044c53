//! Puts a layer's list of tiles into a tile map, so that they cover one another as in the list.
//!
//! A map draws the cells' own tiles row by row, and then the stacked ones in order. So a tile is its cell's
//! own only if nothing that must lie beneath it would be drawn later.

use std::collections::HashSet;

use runaway::glam::BVec2;
use runaway::prelude::*;

use super::definitions::TilesetDefinition;
use super::json::{Layer, PlacedTile};
use super::numbers::vector;
use super::reader::Reader;
use crate::base::Color;
use crate::features::map_model::Content;
use crate::features::tilemap::{Tile, TileMap, Tileset};

impl Reader<'_, '_> {
    /// `pivot` is the point that a tile shares with its cell, if they differ in size.
    pub fn tiles(
        &mut self,
        layer: &Layer,
        tiles: &[PlacedTile],
        pivot: Vec2,
        place: &str,
    ) -> Result<Content, String> {
        let cell_size = Vec2::splat(layer.grid_size.0);
        let Some(uid) = layer.tileset_uid else {
            if !tiles.is_empty() {
                self.warn(place, "it has no tileset, so its tiles are left out; choose one");
            }
            let map = TileMap::with_tileset(Tileset::default(), cell_size);
            return Ok(Content::Tiles { map });
        };
        let definition = self.tilesets.get(uid, place)?;
        self.warn_of_missing_pictures(definition, tiles, place);
        let tile_size = Vec2::splat(definition.tile_grid_size.into());
        let slack = cell_size - tile_size;
        // A sheet's offset is measured at the bottom left.
        let tileset = self.tileset(definition, (pivot - Vec2::Y) * slack)?;

        let mut map = TileMap::with_tileset(tileset, cell_size);
        let mut order = DrawOrder::new(cell_size, tile_size);
        let mut stacked = Vec::new();
        let count = definition.tile_count();
        for placed in tiles.iter().filter(|it| it.id < count) {
            let (tile, position) = (tile_of(placed), vector(placed.px));
            let cell = (position / cell_size).floor().as_ivec2();
            // A flip mirrors a tile within its cell, and so moves one of another size.
            let flips = BVec2::new(tile.is_flipped_x(), tile.is_flipped_y());
            let shift = Vec2::select(flips, (1.0 - 2.0 * pivot) * slack, Vec2::ZERO);
            let offset = position - cell.as_vec2() * cell_size + shift;
            let corner = position + pivot * slack + shift;
            if offset == Vec2::ZERO && map.get(cell).is_none() && order.admit_own(cell, corner) {
                map.set(cell, tile);
                self.check_blocks(&map, place)?;
            } else {
                order.note_stacked(corner);
                stacked.push((cell, tile, offset));
            }
        }
        // They come last, since `set` takes off what is stacked on a cell.
        for (cell, tile, offset) in stacked {
            map.stack(cell, tile, offset);
            self.check_blocks(&map, place)?;
        }
        self.blocks += map.block_count();
        Ok(Content::Tiles { map })
    }

    fn warn_of_missing_pictures(
        &mut self,
        tileset: &TilesetDefinition,
        tiles: &[PlacedTile],
        place: &str,
    ) {
        let (name, count) = (&tileset.identifier, tileset.tile_count());
        if tileset.rel_path.is_none() && !tiles.is_empty() {
            let cause = match tileset.embed_atlas {
                Some(_) => "is built into LDtk and has no file",
                None => "has no image",
            };
            let fix = "use a tileset with an image of your own";
            self.warn(
                place,
                format!("tileset `{name}` {cause}, so its tiles are not drawn; {fix}"),
            );
        }
        if let Some(PlacedTile { id, .. }) = tiles.iter().find(|it| it.id >= count) {
            let problem = format!("it has the tile {id}, but tileset `{name}` has only {count}");
            self.warn(place, format!("{problem}, so such tiles are left out; paint them again"));
        }
    }
}

fn tile_of(placed: &PlacedTile) -> Tile {
    let mut tile = Tile::new(placed.id).tinted(Color::WHITE.with_alpha(placed.opacity.0));
    if placed.flips & 1 != 0 {
        tile = tile.flip_x();
    }
    if placed.flips & 2 != 0 {
        tile = tile.flip_y();
    }
    tile
}

/// Knows whether a tile would be drawn beneath an earlier one, if it were its cell's own.
struct DrawOrder {
    tile_size: Vec2,
    /// A patch is at least as large as a tile, so a tile touches at most four.
    patch_size: Vec2,
    patches_with_stacked: HashSet<IVec2>,
    /// Whether the own tiles of different cells can cover one another.
    tiles_overhang: bool,
    /// The row and the column of the latest own tile.
    latest_own: Option<(i32, i32)>,
}

impl DrawOrder {
    fn new(cell_size: Vec2, tile_size: Vec2) -> DrawOrder {
        DrawOrder {
            tile_size,
            patch_size: cell_size.max(tile_size),
            patches_with_stacked: HashSet::new(),
            tiles_overhang: tile_size.x > cell_size.x,
            latest_own: None,
        }
    }

    /// Whether the tile with this top left corner can be its cell's own. If so, it is taken to be.
    fn admit_own(&mut self, cell: IVec2, corner: Vec2) -> bool {
        let row_and_column = Some((cell.y, cell.x));
        let is_covered = (self.tiles_overhang && row_and_column < self.latest_own)
            || self.patches(corner).iter().any(|patch| self.patches_with_stacked.contains(patch));
        if !is_covered {
            self.latest_own = row_and_column;
        }
        !is_covered
    }

    fn note_stacked(&mut self, corner: Vec2) {
        self.patches_with_stacked.extend(self.patches(corner));
    }

    fn patches(&self, corner: Vec2) -> [IVec2; 4] {
        let first = (corner / self.patch_size).floor().as_ivec2();
        let last = (((corner + self.tile_size) / self.patch_size).ceil() - 1.0).as_ivec2();
        [first, first.with_x(last.x), first.with_y(last.y), last]
    }
}
