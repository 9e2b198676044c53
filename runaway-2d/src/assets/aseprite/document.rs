//! What an Aseprite file holds. Pixels stay in the file's bytes, as they are stored.

use runaway::prelude::*;

use super::blend::BlendMode;

pub(super) type Rgba = [u8; 4];
pub(super) type Palette = [Rgba; 256];

pub(in crate::assets) struct Document<'a> {
    pub size: UVec2,
    /// There is at least one.
    pub frames: Vec<Frame<'a>>,
    /// These chunks are left for an atlas to read, so that a game with only images needs no code for them.
    pub tag_chunks: Vec<&'a [u8]>,
    pub slice_chunks: Vec<&'a [u8]>,
    /// What the file has and Runaway does not use, each with what to do about it.
    pub unused: Vec<&'static str>,
    pub(super) colors: ColorMode,
    /// Whether each group is flattened alone, and then blended like one layer.
    pub(super) composes_groups: bool,
    /// From the bottom up. A group comes before its layers.
    pub(super) layers: Vec<Layer>,
    pub(super) tilesets: Vec<Tileset<'a>>,
    /// There is at least one.
    pub(super) palettes: Vec<Palette>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ColorMode {
    Rgba,
    Grayscale,
    Indexed { transparent: u8 },
}

pub(in crate::assets) struct Frame<'a> {
    pub milliseconds: u16,
    /// In the order of their layers, each of which exists.
    pub(super) cels: Vec<Cel<'a>>,
    pub(super) palette: usize,
}

pub(super) struct Layer {
    pub name: String,
    pub kind: LayerKind,
    /// The groups that it is in, the outermost first.
    pub groups: Vec<usize>,
    pub is_visible: bool,
    pub is_background: bool,
    pub is_reference: bool,
    pub blend: BlendMode,
    pub opacity: u8,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LayerKind {
    Image,
    Group,
    Tiles { tileset: u32 },
}

/// What one layer has in one frame.
#[derive(Clone, Copy)]
pub(super) struct Cel<'a> {
    pub layer: usize,
    pub corner: IVec2,
    pub opacity: u8,
    /// How many layers higher it is drawn.
    pub z_index: i16,
    pub content: Content<'a>,
}

#[derive(Clone, Copy)]
pub(super) struct Content<'a> {
    /// In pixels, or in tiles.
    pub size: UVec2,
    pub data: &'a [u8],
    pub encoding: Encoding,
}

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Raw,
    Compressed,
    Tiles(TileMasks),
}

/// What the 32 bits of a tile mean.
#[derive(Clone, Copy)]
pub(super) struct TileMasks {
    pub index: u32,
    pub flip_x: u32,
    pub flip_y: u32,
    pub flip_diagonal: u32,
}

pub(super) struct Tileset<'a> {
    pub id: u32,
    pub tile_size: UVec2,
    pub count: u32,
    /// The tiles, one below the other and compressed. It is `None` if they are in another file.
    pub data: Option<&'a [u8]>,
}

impl ColorMode {
    pub fn bytes_per_pixel(self) -> usize {
        match self {
            ColorMode::Rgba => 4,
            ColorMode::Grayscale => 2,
            ColorMode::Indexed { .. } => 1,
        }
    }
}
