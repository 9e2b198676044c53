//! Gives the tile layers of a save their tiles again, from the map's file.
//!
//! A layer that cannot get them keeps its edits, also in the next save, and is filled as soon as it can be.

use runaway::Reporter;
use runaway::prelude::*;

use super::components::MapLayer;
use super::file::MapFile;
use crate::features::map_model::{Content, LayerData};
use crate::features::tilemap::TileMap;
use crate::plugin::{Setup, Stage};

pub(super) fn install(setup: &mut Setup) {
    setup.at(Stage::AfterInput, |world, _| {
        let layers = world.view::<(Entity, &TileMap)>().with::<MapLayer>();
        let waiting = layers.iter().filter(|(_, map)| map.awaits_file()).map(|(entity, _)| entity);
        for entity in waiting.collect::<Vec<_>>() {
            // The reason was logged when the save was loaded.
            _ = fill(world, entity);
        }
    });
}

/// It also finds the inactive ones.
pub(super) fn fill_loaded_layers(world: &mut World) {
    let reporter = Reporter::default();
    for entity in world.entities() {
        if world.get(entity).is_some_and(TileMap::awaits_file)
            && let Err(problem) = fill(world, entity)
        {
            reporter.error(format_args!("a saved layer has no tiles for now: {problem}"));
        }
    }
}

fn fill(world: &mut World, entity: Entity) -> Result<(), String> {
    let Some(layer) = world.get::<MapLayer>(entity).cloned() else { return Ok(()) };
    let rooms = &MapFile::get(world, layer.file)?.data.rooms;
    let mut namesakes = Vec::new();
    if let Some(room) = rooms.iter().find(|room| room.name == layer.room) {
        find_tiles(&room.layers, &layer.name, &mut namesakes);
    }
    let in_file = namesakes.get(layer.namesakes).map(|&map| map.clone()).ok_or_else(|| {
        let (file, room, name) = (layer.file.path(), &layer.room, &layer.name);
        format!("`{file}#{room}` no longer has the tile layer `{name}`; give it its old name back")
    })?;
    if let Some(map) = world.get_mut::<TileMap>(entity) {
        map.put_edits_on(&in_file);
    }
    Ok(())
}

fn find_tiles<'a>(layers: &'a [LayerData], name: &str, found: &mut Vec<&'a TileMap>) {
    for layer in layers {
        match &layer.content {
            Content::Tiles { map } if layer.name == name => found.push(map),
            Content::Group(inner) => find_tiles(inner, name, found),
            _ => {}
        }
    }
}
