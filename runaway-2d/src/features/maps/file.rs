//! A map's file as an asset. Its ending chooses the reader.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use runaway::prelude::*;

use super::components::MapRoom;
use crate::assets::{Asset, AssetFile, Assets, Handle};
use crate::base::Rect;
use crate::features::map_model::MapData;

/// A file of Tiled or LDtk, as an asset. Loading it also loads the tilesets, levels and images that it names.
///
/// ```no_run
/// use runaway::maps::*;
/// use runaway::prelude::*;
///
/// fn play(world: &mut World) -> runaway::Result {
///     world.load_map("world.ldtk#Top")?;
///     Ok(())
/// }
///
/// fn main() -> runaway::Result {
///     let fetch = |assets: &mut Assets| _ = assets.queue::<MapFile>("world.ldtk");
///     Game::new("Caves", 800, 600).run(loading_scene(fetch, play))
/// }
/// ```
#[derive(Clone)]
pub struct MapFile {
    pub(super) data: Arc<MapData>,
    /// One for each of the data's rooms.
    rooms: Vec<MapRoom>,
    /// It is new whenever a read succeeds. The asset's version also changes when one fails.
    pub(super) reading: u64,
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
        static READINGS: AtomicU64 = AtomicU64::new(0);
        let read = reader_of(file.path())
            .ok_or("a map's name must end in `.tmx`, `.tmj`, `.json`, `.world` or `.ldtk`")?;
        let data = read(file)?;
        let rooms = data.rooms.iter().map(|room| MapRoom {
            file: Handle::new(file.path()),
            name: room.name.clone(),
            class: room.class.clone(),
            bounds: Rect::from_corners(room.position, room.position + room.size),
            neighbors: room.neighbors.clone(),
        });
        let (rooms, reading) = (rooms.collect(), READINGS.fetch_add(1, Ordering::Relaxed));
        Ok(MapFile { data: Arc::new(data), rooms, reading })
    }
}

impl MapFile {
    /// Its rooms, whether or not they have been spawned. A Tiled map has one.
    pub fn rooms(&self) -> &[MapRoom] {
        &self.rooms
    }

    /// The first of its rooms that has this point of the world.
    pub fn room_at(&self, point: Vec2) -> Option<&MapRoom> {
        self.rooms.iter().find(|room| room.bounds.contains(point))
    }

    /// The names of the room that has a point, and of its neighbours at the same depth. Of rooms that
    /// overlap there, one that is loaded comes first, and then the nearest to depth 0.
    pub(super) fn names_around(
        &self,
        point: Vec2,
        is_loaded: impl Fn(&str) -> bool,
    ) -> Option<BTreeSet<String>> {
        let rooms = || self.rooms.iter().zip(self.data.rooms.iter().map(|room| room.depth));
        let (middle, depth) = (rooms().filter(|(room, _)| room.bounds.contains(point)))
            .min_by_key(|(room, depth)| (!is_loaded(&room.name), depth.unsigned_abs()))?;
        let mut names: BTreeSet<String> = middle.neighbors.iter().cloned().collect();
        for (room, _) in rooms().filter(|&(_, other)| other != depth) {
            names.remove(&room.name);
        }
        names.insert(middle.name.clone());
        Some(names)
    }

    /// What it uses that is not supported, each with its place and what happens instead.
    pub fn warnings(&self) -> &[String] {
        &self.data.warnings
    }

    /// The file, which is loaded if need be, or else why the world does not have it.
    pub(super) fn get(world: &mut World, file: Handle<MapFile>) -> Result<&MapFile, String> {
        let refusal = |problem| format!("cannot load `{}`: {problem}", file.path());
        let assets = world.get_resource_mut::<Assets>().ok_or_else(|| {
            refusal("this world has no `Assets`; load it in a scene, or insert `Assets::new()`")
        })?;
        assets.load::<MapFile>(file);
        let pending = "the file has not arrived yet; queue it as a `MapFile` in a loading scene";
        assets
            .get(file)
            .ok_or_else(|| refusal(assets.error(file).map_or(pending, |it| &it.problem)))
    }
}

/// A map's file, and the room that the path names, if any. It is `None` for any other kind of file.
pub(super) fn split_path(path: &str) -> Option<(&str, Option<&str>)> {
    let mut splits = path.match_indices('#').map(|(at, _)| (&path[..at], Some(&path[at + 1..])));
    let is_map = |(file, _): &(&str, _)| reader_of(file).is_some();
    splits.find(is_map).or(Some((path, None)).filter(is_map))
}
