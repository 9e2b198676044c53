//! Reads the maps and worlds of the editor Tiled.
//!
//! XML and JSON both become a tree of [`Node`](node::Node)s, so every rule after that is written once.

mod catalog;
mod cells;
mod files;
mod geometry;
mod json;
mod json_value;
mod layers;
mod node;
mod objects;
mod projection;
mod properties;
mod reading;
mod tilesets;
mod world;
mod xml;

use self::reading::Reading;
use crate::assets::AssetFile;
use crate::features::map_model::MapData;

/// Reads a map or a world, in either of Tiled's formats, with all the files that it names.
pub(crate) fn read(file: &mut AssetFile) -> runaway::Result<MapData> {
    let mut root = files::parse(file)?;
    let mut reading = Reading::default();
    let rooms = if root.tag == "world" {
        world::rooms(root, file, &mut reading)?
    } else {
        files::check_kind(&root, "map")?;
        files::load_named(&mut root, file);
        let room = layers::room(&root, "", file.assets(), &mut reading)?;
        vec![world::named(room, root.file)]
    };
    Ok(MapData { rooms, warnings: reading.into_warnings() })
}
