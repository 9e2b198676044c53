//! Keeps only the rooms around a point in the world.
//!
//! What is loaded is read from the entities, so this works on after a save or a snapshot.

use runaway::prelude::*;

use super::components::{MapObject, MapRoom};
use super::file::MapFile;
use super::importer::MapImporter;
use crate::base::sort_by_key;

pub(super) fn load_around(world: &mut World, path: &str, point: Vec2) -> runaway::Result {
    let file = MapImporter::new(path).file;
    let rooms = world.view::<(Entity, &MapRoom)>();
    let of_file = rooms.iter().filter(|(_, room)| room.file == file);
    let mut loaded: Vec<_> = of_file.map(|(entity, room)| (entity, room.name.clone())).collect();
    // The order of visits can differ between two runs that are otherwise alike.
    sort_by_key(&mut loaded, |&(entity, _)| world.spawn_order(entity).unwrap_or_default());
    let is_loaded = |name: &str| loaded.iter().any(|(_, other)| other == name);
    let Some(mut missing) = MapFile::get(world, file)?.names_around(point, is_loaded) else {
        return Ok(());
    };
    let mut unwanted = Vec::new();
    for (entity, name) in loaded {
        // Of a room that is there twice, as it can be after a hot reload, the first stays.
        if !missing.remove(&name) {
            unwanted.push(entity);
        }
    }
    for name in missing {
        world.import(MapImporter::new(&format!("{}#{name}", file.path())))?;
    }
    for room in unwanted {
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
