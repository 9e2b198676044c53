//! Turns an object into an entity: its prefab, its place, its look and its collider.

use runaway::prelude::*;

use super::builder::{Builder, Surroundings, Waiting};
use super::components::MapObject;
use super::solids::Solidity;
use super::{spelling, tile_objects};
use crate::features::collider::Collider;
use crate::features::map_model::{ObjectData, ObjectLook, ObjectShape};
use crate::features::shape::Shape;
use crate::features::sprite::Sprite;
use crate::features::text::Text;
use crate::features::tilemap::TileMap;
use crate::render::{Opacity, Visible};
use crate::space::{Layer, Transform};

impl<'w> Builder<'_, 'w> {
    pub fn add_object(&mut self, data: &'w ObjectData, around: &Surroundings) -> runaway::Result {
        if self.travelers.contains(&*data.id) {
            return Ok(());
        }
        let (room, room_entity) = around.room;
        let entity = self.spawn_from_class(data)?;
        self.objects.insert(&data.id, entity);
        if !data.name.is_empty() {
            self.level.add_id(entity, &data.name);
            self.level.add_id(entity, &format!("{}/{}", room.name, data.name));
        }
        let object = MapObject {
            file: self.file,
            id: data.id.clone(),
            name: data.name.clone(),
            class: data.class.clone(),
            size: data.size,
            rotation: data.rotation,
            shape: data.shape.clone(),
            room: Some(room_entity),
        };
        self.place(entity, data, around);
        self.add_look(entity, data, around)?;
        self.add_colliders(entity, data, &object, around.solidity)?;
        self.level.insert(entity, object);
        if !data.properties.is_empty() {
            let (properties, place) = (&data.properties, data.place.clone());
            self.waiting.push(Waiting { entity, properties, place, to_world: around.to_world });
        }
        Ok(())
    }

    fn spawn_from_class(&mut self, data: &'w ObjectData) -> runaway::Result<Entity> {
        let class = data.class.as_str();
        if self.level.world().has_prefab(class) {
            return self.level.spawn_prefab(class);
        }
        if !class.is_empty() && self.plain_classes.insert(class) {
            let unknown = format!("the class `{class}` is no prefab's name");
            let fix = format!("If it is right, add the empty prefab `\"{class}\": ()`");
            if let Some(meant) = spelling::meant(class, self.level.prefab_names()) {
                return Err(format!("{unknown}; did you mean `{meant}`? {fix}").into());
            }
            if let Some(hint) = runaway::did_you_mean(class, self.level.prefab_names()) {
                self.level.warn(format_args!("{}: {unknown}; {hint} {fix}", data.place));
            }
        }
        self.level.spawn(None)
    }

    /// An object has no parent, so it gets a copy of what its layer would pass on.
    fn place(&mut self, entity: Entity, data: &ObjectData, around: &Surroundings) {
        let own = self.level.get::<Transform>(entity).copied().unwrap_or_default();
        let position = around.to_world.position + data.center * around.to_world.scale;
        let place = Transform { position, ..own }.rotated(data.rotation);
        self.level.insert(entity, place.scaled(around.to_world.scale));
        if self.level.get::<Layer>(entity).is_none() {
            self.level.insert(entity, around.layer);
        }
        if around.opacity < 1.0 {
            let Opacity(own) = self.level.get(entity).copied().unwrap_or_default();
            self.level.insert(entity, Opacity(own * around.opacity));
        }
        if !(around.is_visible && data.is_visible) {
            self.level.insert(entity, Visible(false));
        }
        self.add_effects(entity, around);
    }

    /// A prefab that draws anything takes the place of the editor's picture.
    fn add_look(
        &mut self,
        entity: Entity,
        data: &ObjectData,
        around: &Surroundings,
    ) -> runaway::Result {
        let level = &*self.level;
        let draws = |&it: &Entity| {
            level.get::<Sprite>(it).is_some()
                || level.get::<Shape>(it).is_some()
                || level.get::<Text>(it).is_some()
                || level.get::<TileMap>(it).is_some()
        };
        match data.look.as_ref().filter(|_| !level.instance(entity).iter().any(draws)) {
            Some(ObjectLook::Sprite(sprite)) => self.level.insert(entity, sprite.clone()),
            Some(ObjectLook::Tile { tileset, tile, tint }) => {
                let (sprite, animation) = tile_objects::look_of(tileset, *tile, data.size)?;
                self.level.insert(entity, sprite.tint(*tint));
                if let Some(animation) = animation {
                    self.level.insert(entity, animation);
                }
            }
            Some(ObjectLook::Text { text, offset: Vec2::ZERO }) => {
                self.level.insert(entity, text.clone())
            }
            Some(ObjectLook::Text { text, offset }) => {
                let child = self.level.spawn(Some(entity))?;
                self.level.insert(child, Transform::from(*offset));
                self.level.insert(child, text.clone());
                self.level.insert(child, around.blend);
                self.text_children.insert(entity, child);
            }
            None => {}
        }
        Ok(())
    }

    /// The prefab's collider wins over the tile's shapes, and those win over the object's own shape.
    fn add_colliders(
        &mut self,
        entity: Entity,
        data: &ObjectData,
        object: &MapObject,
        of_layer: Option<Solidity>,
    ) -> runaway::Result {
        let own = self.solids.of(&[&data.class], &data.properties);
        if let Some(&collider) = self.level.get::<Collider>(entity) {
            self.level.insert(entity, own.map_or(collider, |it| it.applied_to(collider)));
            return Ok(());
        }
        let mut colliders = match &data.look {
            Some(ObjectLook::Tile { tileset, tile, .. }) => {
                tile_objects::colliders_of(tileset, *tile, data.size)
            }
            _ => Vec::new(),
        };
        let of_layer = of_layer.filter(|_| data.shape != ObjectShape::Point);
        let solidity = match own.or(of_layer) {
            Some(Solidity::Passable) => return Ok(()),
            Some(solidity) if colliders.is_empty() => {
                colliders.push(object.collider());
                solidity
            }
            solidity => solidity.unwrap_or(Solidity::Solid),
        };
        for (number, collider) in colliders.into_iter().enumerate() {
            let mut collider = solidity.applied_to(collider);
            collider.transformed = data.rotation != 0.0;
            if number == 0 {
                self.level.insert(entity, collider);
            } else {
                let child = self.level.spawn(Some(entity))?;
                self.level.insert(child, collider);
                self.shape_children.entry(entity).or_default().push(child);
            }
        }
        Ok(())
    }
}
