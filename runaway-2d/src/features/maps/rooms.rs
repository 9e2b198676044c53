//! Keeps only the rooms around a point in the world.
//!
//! What is loaded is read from the entities, so this works on after a save or a snapshot.

use runaway::prelude::*;

use super::components::{MapObject, MapRoom};
use super::file::MapFile;
use super::importer::MapImporter;

pub(super) fn load_around(world: &mut World, path: &str, point: Vec2) -> runaway::Result {
    let file = MapImporter::new(path).file;
    let Some(middle) = MapFile::get(world, file)?.room_at(point).cloned() else { return Ok(()) };
    let mut missing: Vec<&String> =
        std::iter::once(&middle.name).chain(&middle.neighbors).collect();
    let mut far = Vec::new();
    for (entity, room) in world.view::<(Entity, &MapRoom)>().iter().filter(|it| it.1.file == file) {
        missing.retain(|name| **name != room.name);
        if room.name != middle.name && !middle.neighbors.contains(&room.name) {
            far.push(entity);
        }
    }
    while let Some(&name) = missing.first() {
        world.import(MapImporter::new(&format!("{}#{name}", file.path())))?;
        missing.retain(|other| *other != name);
    }
    // The order of visits can differ between two runs that are otherwise alike.
    far.sort_by_key(|&room| world.spawn_order(room));
    for room in far {
        unload(world, room);
    }
    Ok(())
}

pub(super) fn unload(world: &mut World, room: Entity) {
    for entity in world.entities() {
        if world.get::<MapObject>(entity).is_some_and(|object| object.room == Some(room)) {
            world.despawn(entity);
        }
    }
    world.despawn(room);
}
