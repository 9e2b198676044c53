//! Tile maps, and the files of Tiled and LDtk.

pub use crate::features::map_model::ObjectShape;
pub use crate::features::maps::{
    LoadMap, MapFile, MapLayer, MapObject, MapRoom, MapSolids, TileAnimation, map_level,
};
pub use crate::features::tilemap::{
    Layout, Properties, Property, SolidTile, Stagger, Tile, TileKind, TileMap, TileOrder,
    TilePicture, TileSheet, Tileset, TilesetPart,
};
