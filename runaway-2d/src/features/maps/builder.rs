//! Turns rooms and their layers into entities.
//!
//! Properties are applied last, because they can refer to objects that come later.

use std::collections::BTreeSet;

use runaway::import::Blueprint;
use runaway::prelude::*;

use super::components::{MapLayer, MapObject, MapRoom};
use super::file::MapFile;
use super::order::{self, BACKGROUND};
use super::solids::{MapSolids, Solidity};
use crate::assets::Handle;
use crate::base::Map;
use crate::features::map_model::{Content, LayerData, Room};
use crate::features::shape::Shape;
use crate::features::tilemap::Properties;
use crate::render::{Blend, Opacity, Parallax, Visible};
use crate::space::{Layer, Transform};

pub(super) struct Builder<'b, 'w> {
    pub level: &'b mut Blueprint<'w>,
    pub file: Handle<MapFile>,
    pub has_all_rooms: bool,
    /// What messages call the current room.
    room_place: String,
    pub solids: MapSolids,
    pub components: BTreeSet<&'w str>,
    /// By their ids in the editor: the file's objects that the world has, and then those of this load.
    pub objects: Map<&'w str, Entity>,
    /// The ids of the living objects that have left their rooms.
    pub travelers: BTreeSet<&'w str>,
    /// The classes that have been found to be no prefab's name.
    pub plain_classes: BTreeSet<&'w str>,
    /// The same for the names of properties, so that each gets at most one warning.
    pub plain_properties: BTreeSet<&'w str>,
    /// The child that shows an object's text, where that is not at its centre.
    pub text_children: Map<Entity, Entity>,
    /// The children that hold a tile object's shapes after the first.
    pub shape_children: Map<Entity, Vec<Entity>>,
    pub waiting: Vec<Waiting<'w>>,
    /// Objects get their names first, and these get what is left.
    later_ids: Vec<(Entity, String)>,
}

/// An entity that has yet to get its properties.
pub(super) struct Waiting<'w> {
    pub entity: Entity,
    pub properties: &'w Properties,
    /// For messages.
    pub place: String,
    /// From the coordinates of its points to the world's.
    pub to_world: Transform,
}

/// What a layer comes to, with its groups and its room applied.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'w> {
    pub room: (&'w MapRoom, Entity),
    pub to_world: Transform,
    pub layer: Layer,
    pub opacity: f32,
    pub is_visible: bool,
    pub blend: Blend,
    pub parallax: Parallax,
    pub solidity: Option<Solidity>,
}

/// What is counted along a room's layers, from the back.
struct Counts<'w> {
    numbers: std::vec::IntoIter<Layer>,
    tile_layers: Map<&'w str, usize>,
}

impl<'b, 'w> Builder<'b, 'w> {
    pub fn new(level: &'b mut Blueprint<'w>, file: Handle<MapFile>, has_all_rooms: bool) -> Self {
        let world = level.world();
        let living = world.entities().into_iter();
        let living = living.filter_map(|entity| Some((entity, world.get::<MapObject>(entity)?)));
        let living: Vec<_> = living.filter(|(_, object)| object.file == file).collect();
        let travelers = living.iter().filter(|(_, object)| object.room.is_none());
        Builder {
            file,
            has_all_rooms,
            room_place: String::new(),
            solids: world.get_resource().cloned().unwrap_or_default(),
            components: level.component_names().collect(),
            objects: living.iter().map(|&(entity, object)| (&*object.id, entity)).collect(),
            travelers: travelers.map(|(_, object)| &*object.id).collect(),
            plain_classes: BTreeSet::new(),
            plain_properties: BTreeSet::new(),
            text_children: Map::default(),
            shape_children: Map::default(),
            waiting: Vec::new(),
            later_ids: Vec::new(),
            level,
        }
    }

    pub fn build(mut self, rooms: &[(&'w MapRoom, &'w Room)]) -> runaway::Result {
        for &(room, data) in rooms {
            let is_whole_file = self.has_all_rooms && rooms.len() == 1;
            self.room_place = if is_whole_file { self.file.path().into() } else { room.path() };
            self.add_room(room, data)?;
        }
        for slip in self.solids.slips(rooms.iter().map(|&(_, data)| data)) {
            self.level.warn(format_args!("{}: {slip}", self.file.path()));
        }
        for (entity, id) in &self.later_ids {
            self.level.add_id(*entity, id);
        }
        for waiting in std::mem::take(&mut self.waiting) {
            self.apply_properties(&waiting).map_err(|it| format!("{}: {it}", waiting.place))?;
        }
        Ok(())
    }

    fn add_room(&mut self, room: &'w MapRoom, data: &'w Room) -> runaway::Result {
        let entity = self.level.spawn(None)?;
        self.level.insert(entity, room.clone());
        self.later_ids.push((entity, room.name.clone()));
        let (place, to_world) = (self.room_place.clone(), Transform::from(data.position));
        self.waiting.push(Waiting { entity, properties: &data.properties, place, to_world });

        if let Some(color) = data.background.filter(|color| color.a > 0.0) {
            let background = self.level.spawn(Some(entity))?;
            let mut shape = Shape::rect(data.size.x, data.size.y, color);
            // Soft edges would leave a line between two rooms.
            shape.antialias = Some(false);
            self.level.insert(background, Transform::from(room.bounds.center()));
            self.level.insert(background, shape);
            self.level.insert(background, BACKGROUND);
            self.name_later(background, "background color", room);
        }

        let around = Surroundings {
            room: (room, entity),
            to_world,
            layer: Layer(0),
            opacity: 1.0,
            is_visible: true,
            blend: Blend::Normal,
            parallax: Parallax::default(),
            solidity: None,
        };
        let numbers = order::numbers_of(&data.layers).into_iter();
        let mut counts = Counts { numbers, tile_layers: Map::default() };
        data.layers.iter().try_for_each(|layer| self.add_layer(layer, entity, around, &mut counts))
    }

    fn add_layer(
        &mut self,
        data: &'w LayerData,
        parent: Entity,
        outer: Surroundings<'w>,
        counts: &mut Counts<'w>,
    ) -> runaway::Result {
        let (room, _) = outer.room;
        let mut around = Surroundings {
            to_world: outer.to_world.scaled(data.scale),
            opacity: outer.opacity * data.opacity,
            is_visible: outer.is_visible && data.is_visible,
            blend: if data.blend == Blend::Normal { outer.blend } else { data.blend },
            parallax: Parallax::new(data.parallax.x, data.parallax.y)
                .origin(room.bounds.min() + data.parallax_origin),
            solidity: self
                .solids
                .of(&[&data.name, &data.class], &data.properties)
                .or(outer.solidity),
            ..outer
        };
        around.to_world.position += data.offset * outer.to_world.scale;

        let entity = self.level.spawn(Some(parent))?;
        let mut layer = MapLayer {
            name: data.name.clone(),
            class: data.class.clone(),
            file: self.file,
            room: room.name.clone(),
            namesakes: 0,
        };
        self.name_later(entity, &data.name, room);
        self.level.insert(entity, Opacity(data.opacity));
        self.level.insert(entity, Visible(data.is_visible));
        let place = format!("{}, layer `{}`", self.room_place, data.name);
        let (properties, to_world) = (&data.properties, around.to_world);
        self.waiting.push(Waiting { entity, properties, place, to_world });
        if !matches!(data.content, Content::Group(_)) {
            around.layer = counts.numbers.next().expect("each layer but a group has a number");
            self.level.insert(entity, around.layer);
            self.level.insert(entity, around.to_world);
        }

        match &data.content {
            Content::Tiles { map } => {
                let count = counts.tile_layers.entry(&data.name).or_default();
                layer.namesakes = std::mem::replace(count, *count + 1);
                let mut map = map.clone();
                self.solids.apply(&mut map, around.solidity);
                map.mark_as_in_file();
                self.level.insert(entity, map);
                self.add_effects(entity, &around);
            }
            Content::Image { sprite, repeats } => {
                around.parallax.repeat_x = repeats.x;
                around.parallax.repeat_y = repeats.y;
                self.level.insert(entity, sprite.clone());
                self.add_effects(entity, &around);
            }
            Content::Objects(objects) => {
                for object in objects {
                    self.add_object(object, &around)
                        .map_err(|it| format!("{}: {it}", object.place))?;
                }
            }
            Content::Group(layers) => {
                layers
                    .iter()
                    .try_for_each(|inner| self.add_layer(inner, entity, around, counts))?;
            }
        }
        self.level.insert(entity, layer);
        Ok(())
    }

    /// Gives an entity its layer's blending and parallax, unless it has its own.
    pub fn add_effects(&mut self, entity: Entity, around: &Surroundings) {
        let Surroundings { blend, parallax, .. } = *around;
        if blend != Blend::Normal && self.level.get::<Blend>(entity).is_none() {
            self.level.insert(entity, blend);
        }
        let is_plain = parallax.factor == Vec2::ONE && !parallax.repeat_x && !parallax.repeat_y;
        if !is_plain && self.level.get::<Parallax>(entity).is_none() {
            self.level.insert(entity, parallax);
        }
    }

    fn name_later(&mut self, entity: Entity, name: &str, room: &MapRoom) {
        self.later_ids.push((entity, name.into()));
        self.later_ids.push((entity, format!("{}/{name}", room.name)));
    }
}
