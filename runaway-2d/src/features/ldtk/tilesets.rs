//! Makes tilesets whose tiles have the numbers that LDtk shows as their ids.

use std::sync::Arc;

use runaway::prelude::*;

use super::definitions::TilesetDefinition;
use super::reader::Reader;
use crate::assets::{Grid, Handle, Image};
use crate::base::{Map, Rect};
use crate::features::tilemap::{Property, Tile, TilePicture, TileSheet, Tileset};

/// The most tiles of one project that can have tags, data or a picture of their own.
const MOST_KINDS: usize = 1 << 18;

impl TilesetDefinition {
    /// LDtk counts a column or a row of which the image has only a part.
    fn columns_and_rows(&self) -> UVec2 {
        let cells = |pixels: u16| {
            let inner = u32::from(pixels).saturating_sub(2 * u32::from(self.padding));
            inner.div_ceil(self.stride())
        };
        uvec2(cells(self.px_wid), cells(self.px_hei))
    }

    fn stride(&self) -> u32 {
        (u32::from(self.tile_grid_size) + u32::from(self.spacing)).max(1)
    }

    pub fn tile_count(&self) -> u32 {
        self.columns_and_rows().element_product().min(Tile::MAX_INDEX)
    }

    /// The id of the tile that has this pixel.
    pub fn id_at(&self, pixel: UVec2) -> i64 {
        let cell = pixel.saturating_sub(UVec2::splat(self.padding.into())) / self.stride();
        i64::from(cell.y) * i64::from(self.columns_and_rows().x) + i64::from(cell.x)
    }
}

impl Reader<'_, '_> {
    /// It is `None` for LDtk's own icons, and for a tileset that has not been given an image.
    pub fn image_of(&mut self, definition: &TilesetDefinition) -> Option<Handle<Image>> {
        Some(self.file.load_beside(definition.rel_path.as_ref()?))
    }

    /// `offset` is that of [`TileSheet::offset`].
    pub fn tileset(
        &mut self,
        definition: &TilesetDefinition,
        offset: Vec2,
    ) -> Result<Arc<Tileset>, String> {
        let key = (definition.uid, offset.to_array().map(f32::to_bits));
        if let Some(tileset) = self.made_tilesets.get(&key) {
            return Ok(tileset.clone());
        }
        let side = definition.tile_grid_size;
        if side == 0 {
            let name = &definition.identifier;
            return Err(format!("tileset `{name}`: its grid size is 0; make it 1 or more"));
        }
        let mut tileset = described_tiles(definition);
        self.count_kinds(tileset.kinds.len(), definition)?;
        if let Some(image) = self.image_of(definition) {
            let grid = Grid::new(side, side).margin(definition.padding).spacing(definition.spacing);
            let mut sheet = TileSheet::new(image, grid);
            sheet.offset = offset;
            self.add_sheet(&mut tileset, sheet, definition)?;
        }
        Ok(self.made_tilesets.entry(key).or_insert(Arc::new(tileset)).clone())
    }

    /// A `Grid` counts only whole tiles, of the image as it is now. Where LDtk has counted otherwise,
    /// each tile gets a picture of its own.
    fn add_sheet(
        &mut self,
        tileset: &mut Tileset,
        sheet: TileSheet,
        definition: &TilesetDefinition,
    ) -> Result<(), String> {
        tileset.sheets.push(sheet);
        let Some(image_size) = self.file.assets().get(sheet.image).map(Image::size) else {
            return Ok(());
        };
        let (columns, count) = (definition.columns_and_rows().x, definition.tile_count());
        let side = Vec2::splat(sheet.grid.w.into());
        let source_of = |id: u32| {
            let cell = uvec2(id % columns, id / columns);
            let corner = (cell * definition.stride() + u32::from(definition.padding)).as_vec2();
            Rect::from_corners(corner, corner + side)
        };
        // If the last tile is where the grid has it, so are all.
        let is_in_grid = |id| sheet.grid.cell(id as usize, image_size) == Some(source_of(id));
        if count.checked_sub(1).is_none_or(is_in_grid) {
            return Ok(());
        }
        self.count_kinds(count as usize, definition)?;
        for id in (0..count).filter(|&id| !is_in_grid(id)) {
            let corner = source_of(id).min();
            let size = (image_size.as_vec2() - corner).clamp(Vec2::ZERO, side);
            let mut picture = TilePicture::new(sheet.image, size);
            picture.source = Some(Rect::from_corners(corner, corner + size));
            picture.offset = sheet.offset + vec2(0.0, size.y - side.y);
            tileset.kind_mut(id).picture = (size.min_element() > 0.0).then_some(picture);
        }
        Ok(())
    }

    fn count_kinds(&mut self, more: usize, definition: &TilesetDefinition) -> Result<(), String> {
        self.kinds += more;
        if self.kinds > MOST_KINDS {
            return Err(format!(
                "tileset `{}`: more than {MOST_KINDS} tiles have tags or data, or are in an image \
                 that ends within a tile; crop the images to whole tiles, or split the project",
                definition.identifier
            ));
        }
        Ok(())
    }
}

/// A tileset of nothing but the tiles' enum tags and custom data.
fn described_tiles(definition: &TilesetDefinition) -> Tileset {
    let mut tags: Map<u32, Vec<&String>> = Map::default();
    for tag in &definition.enum_tags {
        for &id in &tag.tile_ids {
            tags.entry(id).or_default().push(&tag.enum_value_id);
        }
    }
    let mut tileset = Tileset::default();
    for (id, tags) in tags {
        let kind = tileset.kind_mut(id);
        kind.class = tags[0].clone();
        let tags = tags.into_iter().cloned().map(Property::Text).collect();
        kind.properties.insert("tags", Property::List(tags));
    }
    for custom in &definition.custom_data {
        let data = Property::Text(custom.data.clone());
        tileset.kind_mut(custom.tile_id).properties.insert("data", data);
    }
    tileset
}
