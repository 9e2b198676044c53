//! Tile maps, and the files of Tiled and LDtk.

pub use crate::features::maps::{LoadMap, MapFile};
pub use crate::features::tilemap::{
    Layout, Properties, Property, Stagger, Tile, TileKind, TileMap, TileOrder, TilePicture,
    TileSheet, Tileset,
};
