//! Hands a map to the core as a level, which then loads, unloads and hot-reloads as one in RON does.

use std::path::Path;

use runaway::import::{Blueprint, Importer};
use runaway::prelude::*;

use super::builder::Builder;
use super::components::{MapLayer, MapObject, MapRoom};
use super::file::{MapFile, split_path};
use super::tile_objects::TileAnimation;
use crate::assets::{Assets, Handle};
use crate::features::collider::Collider;
use crate::features::shape::Shape;
use crate::features::sprite::Sprite;
use crate::features::text::Text;
use crate::features::tilemap::{Properties, TileMap};
use crate::render::{Blend, Opacity, Parallax, Visible};
use crate::space::{Layer, Transform};

/// How many of a file's rooms an error lists.
const MOST_LISTED: usize = 12;

pub(crate) struct MapImporter {
    path: String,
    pub file: Handle<MapFile>,
    room: Option<String>,
}

impl MapImporter {
    /// A path that is no map's fails when it is loaded.
    pub fn new(path: &str) -> MapImporter {
        let (file, room) = split_path(path).unwrap_or((path, None));
        MapImporter { path: path.into(), file: Handle::new(file), room: room.map(String::from) }
    }

    pub fn if_map(path: &str) -> Option<MapImporter> {
        split_path(path).map(|_| MapImporter::new(path))
    }

    fn no_such_room(&self, name: &str, rooms: &[MapRoom]) -> String {
        let names = rooms.iter().map(|room| room.name.as_str());
        let hint = runaway::did_you_mean(name, names.clone()).unwrap_or_else(|| {
            let more = if rooms.len() > MOST_LISTED { ", …" } else { "" };
            format!("it has `{}`{more}", names.take(MOST_LISTED).collect::<Vec<_>>().join("`, `"))
        });
        format!("{}: there is no room `{name}`; {hint}", self.file.path())
    }
}

impl Importer for MapImporter {
    fn name(&self) -> &Path {
        self.path.as_ref()
    }

    fn version(&self, world: &mut World) -> Option<u64> {
        Some(world.get_resource_mut::<Assets>()?.get_or_load(self.file)?.reading)
    }

    fn prepare(&self, world: &mut World) -> runaway::Result {
        MapFile::get(world, self.file)?;
        // A scene has these already.
        world.register_built_in::<(Transform, Layer, Shape, Sprite, Text, Collider)>();
        world.register_built_in::<(Blend, Opacity, Parallax, Visible, TileMap, Properties)>();
        world.register_built_in::<(MapRoom, MapLayer, MapObject, TileAnimation)>();
        Ok(())
    }

    fn build(&self, level: &mut Blueprint) -> runaway::Result {
        let file = level.world().get_resource::<Assets>().and_then(|it| it.get(self.file));
        let file: &MapFile =
            file.ok_or_else(|| format!("`{}` was removed as it loaded", self.path))?;
        let mut rooms: Vec<_> = file.rooms().iter().zip(&file.data.rooms).collect();
        if let Some(name) = &self.room {
            rooms.retain(|(room, _)| room.name == *name);
            if rooms.is_empty() {
                return Err(self.no_such_room(name, file.rooms()).into());
            }
        }
        for warning in file.warnings() {
            level.warn(warning);
        }
        Builder::new(level, self.file, rooms.len() == file.rooms().len()).build(&rooms)
    }
}
