//! Reads one tileset of Tiled into a part of a map's `Tileset`.

use std::ops::Range;

use runaway::prelude::*;

use super::geometry::{Figure, Object};
use super::node::Node;
use super::projection::Projection;
use super::properties;
use super::reading::Reading;
use crate::assets::{Assets, Grid, Handle, Image};
use crate::base::{Map, Rect, sort_by_key};
use crate::features::map_model::means_one_way;
use crate::features::tilemap::{
    Properties, Tile, TileKind, TilePicture, TileSheet, Tileset, TilesetPart,
};

/// A sheet is taken to have this many tiles if neither its file nor its image says.
const UNKNOWN_COUNT: u32 = 1 << 16;

/// What is needed of a tileset once its tiles are in the map's.
pub(super) struct Source {
    /// The number in the map's `Tileset` of its tile 0.
    pub first: u32,
    /// The ids of its tiles, in order.
    pub ids: Vec<Range<u32>>,
    /// One more than the highest id that it speaks of.
    pub length: u32,
    /// The point of a tile object that its `x` and `y` stand for, from (0, 0) to (1, 1).
    pub alignment: Option<Vec2>,
    /// How far its pictures are moved, in their own pixels.
    pub offset: Vec2,
    pub keeps_aspect: bool,
    /// The size of the cells that its tiles are scaled to, if they are.
    fills: Option<Vec2>,
    tile_size: Vec2,
    /// The sizes of the tiles that have images of their own.
    sizes: Map<u32, Vec2>,
    /// About how many bytes an object takes from each tile.
    pub weights: Map<u32, usize>,
}

/// What a tileset is read with.
pub(super) struct Context<'a> {
    pub assets: &'a Assets,
    pub cell_size: Vec2,
    pub id_prefix: &'a str,
}

impl Source {
    /// Adds the tiles of `node` to `tileset`, numbered from `first`. `room` is how many ids the map has
    /// left for them.
    pub fn read(
        node: &Node,
        first: u32,
        room: u32,
        tileset: &mut Tileset,
        context: &Context,
        reading: &mut Reading,
    ) -> Result<Source, String> {
        let fills_cells = node.choice("tilerendersize", &[("tile", false), ("grid", true)])?;
        let offset = node.child("tileoffset").map(|offset| offset.pair("x", "y", 0.0));
        let mut source = Source {
            first,
            ids: Vec::new(),
            length: 0,
            alignment: alignment(node)?,
            offset: offset.transpose()?.unwrap_or_default(),
            keeps_aspect: node
                .choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?,
            fills: fills_cells.then_some(context.cell_size),
            tile_size: node.pair("tilewidth", "tileheight", 0.0)?,
            sizes: Map::default(),
            weights: Map::default(),
        };
        tileset.parts.push(TilesetPart {
            name: node.string("name"),
            first,
            class: node.string("class"),
            properties: properties::of(node, context.id_prefix, reading)?,
        });
        if let Some(image) = node.child("image") {
            tileset.sheets.push(source.sheet(node, image, room, context.assets, reading)?);
        }
        for tile in node.all("tile") {
            let id = source.id(tile, "id")?;
            let kind = tileset.kind_mut(first + id);
            if let Some(image) = tile.child("image") {
                kind.picture = Some(source.picture(id, tile, image, context.assets, reading)?);
            }
            for frame in tile.all("animation").flat_map(|animation| animation.all("frame")) {
                let milliseconds = frame.required("duration", 0..=u32::MAX)?;
                kind.frames
                    .push((first + source.id(frame, "tileid")?, milliseconds as f32 / 1000.0));
            }
            if let Some(class) = tile.class_or_type() {
                kind.class = class.into();
            }
            properties::add(&mut kind.properties, tile, context.id_prefix, reading)?;
            let weight = tile.all("properties").map(Node::weight).sum::<usize>();
            *source.weights.entry(id).or_default() += weight + kind.class.len();
            source.add_colliders(kind, id, tile, node, reading)?;
        }
        sort_by_key(&mut source.ids, |ids| ids.start);
        source.ids.dedup_by(|next, ids| {
            let is_joined = next.start <= ids.end;
            if is_joined {
                ids.end = ids.end.max(next.end);
            }
            is_joined
        });
        Ok(source)
    }

    /// A tile's size in pixels.
    pub fn size_of(&self, id: u32) -> Vec2 {
        self.sizes.get(&id).copied().unwrap_or(self.tile_size)
    }

    /// By how much a picture of `size` is scaled to fill `space`.
    pub fn scale(&self, size: Vec2, space: Vec2) -> Vec2 {
        let scale = space / size.max(Vec2::ONE);
        if self.keeps_aspect { Vec2::splat(scale.min_element()) } else { scale }
    }

    fn scale_in_cells(&self, size: Vec2) -> Vec2 {
        self.fills.map_or(Vec2::ONE, |cell| self.scale(size, cell))
    }

    /// The size at which a picture is drawn in a layer, and how far it is moved from its cell.
    fn size_and_offset(&self, size: Vec2) -> (Vec2, Vec2) {
        let scale = self.scale_in_cells(size);
        let margin = self.fills.map_or(Vec2::ZERO, |cell| (cell - size * scale) / 2.0);
        (size * scale, self.offset * scale + margin * vec2(1.0, -1.0))
    }

    fn id(&mut self, node: &Node, attribute: &str) -> Result<u32, String> {
        let id = node.required(attribute, 0..=Tile::MAX_INDEX - self.first)?;
        self.length = self.length.max(id + 1);
        Ok(id)
    }

    fn sheet(
        &mut self,
        node: &Node,
        image: &Node,
        room: u32,
        assets: &Assets,
        reading: &mut Reading,
    ) -> Result<TileSheet, String> {
        let side = |name| node.required(name, 1..=u16::MAX);
        let gap = |name| node.whole(name, 0..=u16::MAX).map(Option::unwrap_or_default);
        let grid = Grid::new(side("tilewidth")?, side("tileheight")?);
        let grid = grid.margin(gap("margin")?).spacing(gap("spacing")?);
        let (handle, size) = image_and_size(image, assets, reading)?;
        let size = size.as_uvec2().min(UVec2::splat(Image::MAX_SIDE));

        let stated = node.whole("tilecount", 0..=Tile::MAX_INDEX)?.unwrap_or(0);
        let count = match stated.max(grid.count(size) as u32) {
            0 => room.min(UNKNOWN_COUNT),
            count => count,
        };
        self.length = count.min(Tile::MAX_INDEX - self.first);
        self.ids.push(0..self.length);
        let columns = grid.count(size.with_y(u32::from(grid.h) + u32::from(grid.margin)));
        if let Some(stated) = node.whole("columns", 0..=u32::MAX)?
            && stated.min(columns as u32) > 0
            && stated as usize != columns
        {
            let problem = format!(
                "`{}` has {columns} columns of tiles, and had {stated} when the tileset was saved, so \
                 the wrong tiles may show; open the map in Tiled, and let it adjust them",
                handle.path()
            );
            reading.warn(node, problem);
        }

        let mut sheet = TileSheet::new(handle, grid).first(self.first);
        let (size, offset) = self.size_and_offset(self.tile_size);
        sheet.size = Some(size).filter(|&size| size != self.tile_size);
        sheet.offset = offset;
        Ok(sheet)
    }

    fn picture(
        &mut self,
        id: u32,
        tile: &Node,
        image: &Node,
        assets: &Assets,
        reading: &mut Reading,
    ) -> Result<TilePicture, String> {
        let (handle, whole) = image_and_size(image, assets, reading)?;
        let whole = if whole.min_element() > 0.0 { whole } else { self.tile_size };
        let (corner, part) = (tile.pair("x", "y", 0.0)?, tile.pair("width", "height", 0.0)?);
        let source = (part.min_element() > 0.0).then(|| Rect::from_corners(corner, corner + part));
        let pixels = if source.is_some() { part } else { whole };
        self.sizes.insert(id, pixels);
        self.ids.push(id..id + 1);

        let (size, offset) = self.size_and_offset(pixels);
        let mut picture = TilePicture::new(handle, size);
        picture.source = source;
        picture.offset = offset;
        Ok(picture)
    }

    fn add_colliders(
        &self,
        kind: &mut TileKind,
        id: u32,
        tile: &Node,
        tileset: &Node,
        reading: &mut Reading,
    ) -> Result<(), String> {
        let size = self.size_of(id);
        // The shapes of an isometric tileset are drawn on a diamond at the foot of the picture.
        let (projection, shift) = match tileset.child("grid") {
            Some(grid) if grid.get("orientation") == Some("isometric") => {
                let diamond = grid.pair("width", "height", 1.0)?.max(Vec2::ONE);
                (Projection::one_diamond(diamond), vec2(0.0, size.y - diamond.y))
            }
            _ => (Projection::FLAT, Vec2::ZERO),
        };
        for shape in tile.all("objectgroup").flat_map(|group| group.all("object")) {
            let figure = Figure::of(Object { own: shape, template: None }, projection)?;
            let Some(mut collider) = figure.collider(shift, self.scale_in_cells(size)) else {
                reading.warn(shape, "a point or a template among a tile's shapes is left out");
                continue;
            };
            let class = shape.class_or_type().unwrap_or_default();
            collider.one_way = is_one_way(&kind.class, &kind.properties)
                || is_one_way(class, &properties::of(shape, "", reading)?);
            kind.colliders.push(collider);
        }
        Ok(())
    }
}

fn is_one_way(class: &str, properties: &Properties) -> bool {
    let named = properties.iter().find(|(name, _)| means_one_way(name));
    named.and_then(|(name, _)| properties.bool(name)).unwrap_or(means_one_way(class))
}

/// The size is that which the file states if the image has not loaded, or else zero.
fn image_and_size(
    image: &Node,
    assets: &Assets,
    reading: &mut Reading,
) -> Result<(Handle<Image>, Vec2), String> {
    let handle = image_of(image, reading)?;
    let loaded = assets.get(handle).map(|image| image.size().as_vec2());
    Ok((handle, loaded.unwrap_or(image.pair("width", "height", 0.0)?)))
}

pub(super) fn image_of(image: &Node, reading: &mut Reading) -> Result<Handle<Image>, String> {
    // The colour is a part of the path by now, unless it is wrong.
    image.color("trans")?;
    if image.child("data").is_some() {
        reading.warn(image, "an image inside the file is not shown; save it as a file of its own");
    }
    Ok(Handle::new(image.get("source").unwrap_or_default()))
}

fn alignment(tileset: &Node) -> Result<Option<Vec2>, String> {
    let at = |x, y| Some(vec2(x, y));
    let alignments = [
        ("unspecified", None),
        ("topleft", at(0.0, 0.0)),
        ("top", at(0.5, 0.0)),
        ("topright", at(1.0, 0.0)),
        ("left", at(0.0, 0.5)),
        ("center", at(0.5, 0.5)),
        ("right", at(1.0, 0.5)),
        ("bottomleft", at(0.0, 1.0)),
        ("bottom", at(0.5, 1.0)),
        ("bottomright", at(1.0, 1.0)),
    ];
    tileset.choice("objectalignment", &alignments)
}
