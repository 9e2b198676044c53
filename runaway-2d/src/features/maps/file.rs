//! A map's file as an asset. Its ending chooses the reader.

use std::sync::Arc;

use crate::assets::{Asset, AssetFile};
use crate::features::map_model::MapData;

/// A file of Tiled or LDtk, as an asset. Loading it also loads the tilesets and images that it names.
#[derive(Clone)]
pub struct MapFile {
    pub(super) data: Arc<MapData>,
}

type Reader = fn(&mut AssetFile) -> runaway::Result<MapData>;

fn reader_of(path: &str) -> Option<Reader> {
    let (_, ending) = path.rsplit_once('.')?;
    match ending.to_ascii_lowercase().as_str() {
        "tmx" | "tmj" | "json" | "world" => Some(crate::features::tiled::read),
        "ldtk" => Some(crate::features::ldtk::read),
        _ => None,
    }
}

impl Asset for MapFile {
    fn load(file: &mut AssetFile) -> runaway::Result<MapFile> {
        let read = reader_of(file.path())
            .ok_or("a map's name must end in `.tmx`, `.tmj`, `.json`, `.world` or `.ldtk`")?;
        Ok(MapFile { data: Arc::new(read(file)?) })
    }
}
