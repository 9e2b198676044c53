//! Spawns the maps that editors have saved.

mod file;

pub use file::MapFile;
use runaway::prelude::*;

use crate::assets::{Assets, Handle};
use crate::features::map_model::{Content, LayerData, ObjectData, ObjectLook};
use crate::features::tilemap::{TileMap, Tileset};
use crate::render::{Opacity, Parallax, Visible};
use crate::space::Transform;

/// Loads a map into a [`World`].
pub trait LoadMap {
    /// Spawns a map from a path under `assets/`.
    ///
    /// # Errors
    /// If the map cannot be read.
    fn load_map(&mut self, path: &str) -> runaway::Result;
}

impl LoadMap for World {
    fn load_map(&mut self, path: &str) -> runaway::Result {
        let (path, room) = path.split_once('#').map_or((path, None), |(a, b)| (a, Some(b)));
        let assets = self.get_resource_mut::<Assets>().ok_or("this world has no `Assets`")?;
        let Some(file) = assets.get_or_load(Handle::<MapFile>::new(path)).cloned() else {
            return Err(assets.errors().last().ok_or("it has not arrived")?.clone().into());
        };
        for it in file.data.rooms.iter().filter(|it| room.is_none_or(|name| name == it.name)) {
            let root = self.spawn(Transform::from(it.position));
            for layer in &it.layers {
                spawn_layer(self, root, layer);
            }
        }
        Ok(())
    }
}

fn spawn_layer(world: &mut World, parent: Entity, layer: &LayerData) {
    let looks = (Opacity(layer.opacity), Visible(layer.is_visible), layer.blend);
    let entity =
        world.spawn_child(parent, (Transform::from(layer.offset).scaled(layer.scale), looks));
    let factor = layer.parallax;
    let mut parallax = Parallax::new(factor.x, factor.y).origin(layer.parallax_origin);
    match &layer.content {
        Content::Tiles { map, .. } => _ = world.insert(entity, map.clone()),
        Content::Image { sprite, repeats } => {
            (parallax.repeat_x, parallax.repeat_y) = (repeats.x, repeats.y);
            _ = world.insert(entity, sprite.clone());
        }
        Content::Objects(objects) => objects.iter().for_each(|it| spawn_object(world, entity, it)),
        Content::Group(layers) => layers.iter().for_each(|it| spawn_layer(world, entity, it)),
    }
    _ = world.insert(entity, parallax);
}

fn spawn_object(world: &mut World, parent: Entity, object: &ObjectData) {
    let place = Transform::from(object.center).rotated(object.rotation);
    let entity = world.spawn_child(parent, (place, Visible(object.is_visible)));
    match &object.look {
        Some(ObjectLook::Sprite(sprite)) => _ = world.insert(entity, sprite.clone()),
        Some(ObjectLook::Tile { tileset, tile, tint }) => {
            let (size, _) =
                tileset.size_and_offset(tile.index()).unwrap_or((object.size, Vec2::ZERO));
            let mut tileset = Tileset::clone(tileset);
            tileset.sheets.iter_mut().for_each(|sheet| sheet.offset = Vec2::ZERO);
            let mut map = TileMap::with_tileset(tileset, size).tint(*tint);
            map.set(IVec2::ZERO, *tile);
            let place = Transform::from(-object.size / 2.0).scaled(object.size / size);
            world.spawn_child(entity, (place, map));
        }
        Some(ObjectLook::Text { text, offset }) => {
            world.spawn_child(entity, (Transform::from(*offset), text.clone()));
        }
        None => {}
    }
}
