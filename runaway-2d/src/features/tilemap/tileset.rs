//! What the numbers in a tile map stand for: pictures, animations, shapes and a game's own data.

use std::collections::BTreeMap;

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use super::properties::Properties;
use crate::assets::{Grid, Handle, Image};
use crate::base::Rect;
use crate::features::collider::Collider;

/// The tiles that a [`TileMap`](super::TileMap) can hold, by their numbers.
///
/// ```
/// use runaway::maps::{TileMap, Tileset};
/// use runaway::prelude::*;
///
/// let mut tileset = Tileset::new("tiles.png", Grid::new(16, 16));
/// tileset.kind_mut(5).frames = vec![(5, 0.2), (6, 0.2)];
/// tileset.kind_mut(9).colliders.push(Collider::polygon([vec2(0.0, 16.0), vec2(16.0, 0.0), vec2(16.0, 16.0)]));
/// let map = TileMap::with_tileset(tileset, vec2(16.0, 16.0));
/// ```
#[derive(Clone, Default, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias = "TileSet")]
pub struct Tileset {
    /// Images that are cut into tiles. A tile is in the one with the highest `first` that is not above its number.
    pub sheets: Vec<TileSheet>,
    /// What is special about single tiles.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub kinds: BTreeMap<u32, TileKind>,
    /// The tilesets of Tiled that it was joined from.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<TilesetPart>,
}

/// One of the editor's tilesets within a [`Tileset`].
#[derive(Clone, Default, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TilesetPart {
    /// Its name in the editor.
    pub name: String,
    /// The number of the tile whose id in the editor is 0.
    pub first: u32,
    /// The class that it was given in the editor.
    pub class: String,
    /// The properties that it was given in the editor.
    pub properties: Properties,
}

/// An image that is cut into tiles of one size, which are counted along each row.
#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TileSheet {
    /// The image.
    pub image: Handle<Image>,
    /// How it is cut.
    pub grid: Grid,
    /// The number of its first tile.
    #[serde(default)]
    pub first: u32,
    /// How far its tiles are moved from their cells. A tile's bottom left corner is otherwise its cell's.
    #[serde(default)]
    pub offset: Vec2,
    /// The size at which its tiles are drawn, if that is not their size in pixels.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<Vec2>,
}

/// What is special about one tile of a [`Tileset`].
#[derive(Clone, Default, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TileKind {
    /// Its picture, if that is in no sheet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<TilePicture>,
    /// The tiles that it shows in turn, each with its seconds.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub frames: Vec<(u32, f32)>,
    /// Its solid shapes, measured from the top left corner of its picture. They flip and turn with the tile.
    /// Of each, only the form, the offset and `one_way` count.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub colliders: Vec<Collider>,
    /// The class that it was given in an editor.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub class: String,
    /// The properties that it was given in an editor.
    #[serde(skip_serializing_if = "Properties::is_empty")]
    pub properties: Properties,
}

/// The picture of one tile.
#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TilePicture {
    /// The image.
    pub image: Handle<Image>,
    /// The part of it that is shown, or else all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Rect>,
    /// The size at which it is drawn.
    pub size: Vec2,
    /// How far it is moved from its cell. Its bottom left corner is otherwise the cell's.
    #[serde(default)]
    pub offset: Vec2,
}

impl TileSheet {
    /// A sheet whose tiles are numbered from 0.
    pub fn new(image: impl Into<Handle<Image>>, grid: Grid) -> TileSheet {
        TileSheet { image: image.into(), grid, first: 0, offset: Vec2::ZERO, size: None }
    }

    /// Sets [`first`](Self::first).
    #[must_use]
    pub fn first(self, first: u32) -> TileSheet {
        TileSheet { first, ..self }
    }

    pub(super) fn tile_size(&self) -> Vec2 {
        self.size.unwrap_or(vec2(self.grid.w.into(), self.grid.h.into()))
    }
}

impl TilePicture {
    /// All of an image, drawn at this size.
    pub fn new(image: impl Into<Handle<Image>>, size: Vec2) -> TilePicture {
        TilePicture { image: image.into(), source: None, size, offset: Vec2::ZERO }
    }
}

impl Tileset {
    /// The tiles of one image.
    pub fn new(image: impl Into<Handle<Image>>, grid: Grid) -> Tileset {
        Tileset { sheets: vec![TileSheet::new(image, grid)], ..Tileset::default() }
    }

    /// The editor's tileset of this name.
    pub fn part(&self, name: &str) -> Option<&TilesetPart> {
        self.parts.iter().find(|part| part.name == name)
    }

    /// What is special about a tile, if anything is.
    pub fn kind(&self, index: u32) -> Option<&TileKind> {
        self.kinds.get(&index)
    }

    /// What is special about a tile, to change.
    pub fn kind_mut(&mut self, index: u32) -> &mut TileKind {
        self.kinds.entry(index).or_default()
    }

    /// The sheet that a tile's number falls in.
    pub fn sheet_of(&self, index: u32) -> Option<&TileSheet> {
        self.sheets.iter().filter(|sheet| sheet.first <= index).max_by_key(|sheet| sheet.first)
    }

    /// The size at which a tile is drawn, and its offset. It is `None` for one that has no picture.
    pub(crate) fn size_and_offset(&self, index: u32) -> Option<(Vec2, Vec2)> {
        match self.kind(index).and_then(|kind| kind.picture) {
            Some(picture) => Some((picture.size, picture.offset)),
            None => self.sheet_of(index).map(|sheet| (sheet.tile_size(), sheet.offset)),
        }
    }
}

/// Which of these frames, each with its seconds, a looping animation shows at a time.
pub(crate) fn frame_at<T: Copy>(frames: &[(T, f32)], seconds: f64) -> Option<T> {
    let length = |&(_, seconds): &(T, f32)| f64::from(seconds.max(0.0));
    let mut left = seconds % frames.iter().map(length).sum::<f64>();
    let is_shown = |frame: &&(T, f32)| {
        left -= length(frame);
        left < 0.0
    };
    frames.iter().find(is_shown).or(frames.first()).map(|&(frame, _)| frame)
}
