//! The entities of a level while an importer describes them. Nothing here changes the world.
//!
//! They get the ids that the world will issue next, as the entities of a text do.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::codec::PrefabValue;
use super::loose::{self, Value};
use super::prefab;
use super::registry::{Codec, TypeNumber};
use super::stage::{Link, Staged, StagedEntity, component_codec};
use crate::entity::Entity;
use crate::hash::Map;
use crate::kind::{Component, TypeIndex, name_of};
use crate::result::Result;
use crate::world::World;

const MAX_ENTITIES: usize = 4_000_000;

#[derive(Default)]
struct Planned {
    values: Vec<(TypeNumber, Arc<dyn PrefabValue>)>,
    parent: Option<usize>,
    inactive: bool,
    /// The id that it has in its prefab.
    member_id: Option<Arc<str>>,
    /// How many of the entities after it have come with it from its prefab.
    members: usize,
}

/// The entities that an [`Importer`](super::Importer) is about to spawn. Their ids are the ones that they will
/// have, so components can refer to them.
///
/// Each method that takes an `Entity` panics if that is not one of these.
pub struct Blueprint<'w> {
    world: &'w World,
    entities: Vec<Entity>,
    planned: Vec<Planned>,
    places: Map<Entity, usize>,
    ids: Map<Box<str>, Entity>,
    warnings: Vec<String>,
}

impl<'w> Blueprint<'w> {
    pub(super) fn new(world: &'w World) -> Blueprint<'w> {
        Blueprint {
            world,
            entities: Vec::new(),
            planned: Vec::new(),
            places: Map::default(),
            ids: Map::default(),
            warnings: Vec::new(),
        }
    }

    /// The world that they are for.
    pub fn world(&self) -> &'w World {
        self.world
    }

    /// The names of that world's prefabs, in no order.
    pub fn prefab_names(&self) -> impl Iterator<Item = &'w str> + Clone + use<'w> {
        self.world.extension.files().prefabs.keys().map(|name| &**name)
    }

    /// Every name by which that world's files can call a component, in no order.
    pub fn component_names(&self) -> impl Iterator<Item = &'w str> + Clone + use<'w> {
        let registry = self.world.registry();
        let is_component =
            |number: TypeNumber| matches!(registry.types[number].codec, Codec::Component(_));
        registry.by_name.iter().filter(move |(_, it)| is_component(**it)).map(|(name, _)| &**name)
    }

    /// Adds an entity with no components, as the last child of `parent` if there is one.
    ///
    /// # Errors
    /// If the level would have more than 4,000,000 entities.
    pub fn spawn(&mut self, parent: Option<Entity>) -> Result<Entity> {
        let place = self.entities.len();
        let entity = (self.world.ids.upcoming(place).filter(|_| place < MAX_ENTITIES))
            .ok_or("the level has more than 4,000,000 entities; split it")?;
        self.planned
            .push(Planned { parent: parent.map(|it| self.place(it)), ..Planned::default() });
        self.entities.push(entity);
        self.places.insert(entity, place);
        Ok(entity)
    }

    /// Adds an instance of a prefab with its children, and returns its root.
    ///
    /// # Errors
    /// If the world has no such prefab, or wherever [`spawn`](Blueprint::spawn) fails.
    pub fn spawn_prefab(&mut self, name: &str) -> Result<Entity> {
        let prefab = self.world.extension.files().prefabs.get(name);
        let prefab = prefab.ok_or_else(|| prefab::unknown(name, self.prefab_names()))?;
        let first = self.entities.len();
        for member in prefab.members() {
            self.spawn(member.parent.map(|parent| self.entities[first + parent]))?;
        }
        let instance = &self.entities[first..];
        for (member, planned) in prefab.members().zip(&mut self.planned[first..]) {
            planned.inactive = member.inactive;
            planned.member_id.clone_from(&member.id);
            for part in &member.parts {
                let mapped = (part.read_again(|member| instance[member]).transpose())
                    .map_err(|error| format!("bad value in the prefab `{name}`: {}", error.code))?;
                planned.values.push((part.number, mapped.unwrap_or_else(|| part.value.clone())));
            }
        }
        self.planned[first].members = prefab.descendants.len();
        Ok(instance[0])
    }

    /// The entity, and the descendants that it has from its prefab.
    pub fn instance(&self, entity: Entity) -> &[Entity] {
        let place = self.place(entity);
        &self.entities[place..=place + self.planned[place].members]
    }

    /// Lets [`Loaded::get`](crate::Loaded::get) find the entity by this id, and its prefab's children as
    /// `"id/child"`. An entity can have several ids. An id that is in use stays as it is.
    pub fn add_id(&mut self, entity: Entity, id: &str) {
        if self.ids.contains_key(id) {
            return;
        }
        self.ids.insert(id.into(), entity);
        let root = self.place(entity);
        for place in root + 1..=root + self.planned[root].members {
            if let Some(member) = &self.planned[place].member_id {
                self.ids.entry(format!("{id}/{member}").into()).or_insert(self.entities[place]);
            }
        }
    }

    /// The entity's `T` so far.
    pub fn get<T: Component>(&self, entity: Entity) -> Option<&T> {
        let values = &self.planned[self.place(entity)].values;
        values.iter().find_map(|(_, value)| (&**value as &dyn Any).downcast_ref())
    }

    /// Gives the entity a component, in place of any of that type.
    ///
    /// # Panics
    /// If the type is not [registered](World::register).
    #[track_caller]
    pub fn insert<T: Component + Clone + Serialize + DeserializeOwned>(
        &mut self,
        entity: Entity,
        component: T,
    ) {
        let types = &self.world.registry().types;
        let Some(number) = types.iter().position(|known| known.ty == TypeIndex::of::<T>()) else {
            panic!("`{}` cannot be imported; register it with `world.register`", name_of::<T>())
        };
        self.put(entity, number, Arc::new(component));
    }

    /// Sets a component by its name in files. [`Value::Fields`] changes only those fields, at any depth.
    ///
    /// # Errors
    /// If there is no such component, or the value does not fit it. The entity is then unchanged.
    pub fn set(&mut self, entity: Entity, component: &str, value: &Value) -> Result {
        let number = self.component_named(component)?;
        let values = &self.planned[self.place(entity)].values;
        let base = values.iter().find(|(other, _)| *other == number).map(|(_, value)| &**value);
        let codec = component_codec(self.world.registry(), number);
        let value = loose::read(codec, component, base, value)?;
        self.put(entity, number, value);
        Ok(())
    }

    /// Takes a component away by its name in files, if the entity has it.
    ///
    /// # Errors
    /// If there is no such component.
    pub fn remove(&mut self, entity: Entity, component: &str) -> Result {
        let (number, place) = (self.component_named(component)?, self.place(entity));
        self.planned[place].values.retain(|(other, _)| *other != number);
        Ok(())
    }

    /// Adds a message that is logged when the level has loaded, and kept in
    /// [`Loaded::warnings`](crate::Loaded::warnings).
    pub fn warn(&mut self, warning: impl fmt::Display) {
        self.warnings.push(warning.to_string());
    }

    #[track_caller]
    fn place(&self, entity: Entity) -> usize {
        *self.places.get(&entity).expect("the entity must be one that this `Blueprint` has spawned")
    }

    fn component_named(&self, name: &str) -> Result<TypeNumber, String> {
        let registry = self.world.registry();
        let number = registry.by_name.get(name).copied();
        number.filter(|&it| matches!(registry.types[it].codec, Codec::Component(_))).ok_or_else(
            || {
                let advice = "register its type with `world.register`";
                let hint = super::error::hint(name, self.component_names(), advice);
                format!("unknown component `{}`; {hint}", super::error::shortened(name))
            },
        )
    }

    fn put(&mut self, entity: Entity, number: TypeNumber, value: Arc<dyn PrefabValue>) {
        let place = self.place(entity);
        let values = &mut self.planned[place].values;
        match values.iter_mut().find(|(other, _)| *other == number) {
            Some((_, old)) => *old = value,
            None => values.push((number, value)),
        }
    }

    /// It also gives the warnings.
    pub(super) fn into_staged(self) -> (Staged, Vec<String>) {
        let registry = self.world.registry();
        let mut staged = Staged { ids: self.ids, ..Staged::default() };
        staged.columns.resize_with(registry.types.len(), || None);
        let mut list_numbers = Map::default();
        for (place, (planned, entity)) in self.planned.into_iter().zip(self.entities).enumerate() {
            for (number, value) in &planned.values {
                let new_column = || component_codec(registry, *number).new_column();
                staged.columns[*number].get_or_insert_with(new_column).copy(&**value);
            }
            let types: Vec<_> = planned.values.iter().map(|(number, _)| *number).collect();
            let type_list = *list_numbers.entry(types).or_insert_with_key(|types| {
                staged.type_lists.push(types.clone());
                staged.type_lists.len() - 1
            });
            staged.entities.push(StagedEntity { entity, type_list, inactive: planned.inactive });
            staged.links.extend(planned.parent.map(|parent| Link::in_order(place, parent)));
        }
        (staged, self.warnings)
    }
}
