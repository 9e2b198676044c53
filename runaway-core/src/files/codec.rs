//! Reads, holds and writes the values of one registered type, behind traits that do not name it.

use std::any::Any;
use std::collections::VecDeque;
use std::marker::PhantomData;
use std::sync::Arc;

use ron::error::SpannedError;
use ron::extensions::Extensions;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::round_trip::write;
use super::strict::strict;
use crate::entity::Entity;
use crate::kind::{Component, Resource};
use crate::storage::{Destination, Filled};
use crate::world::World;

pub(super) type Parsed<T> = Result<T, Box<SpannedError>>;

pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Parsed<T> {
    let mut reader = ron::Deserializer::from_str_with_options(text, &super::ron_options())?;
    let value = T::deserialize(strict(&mut reader)).map_err(|error| reader.span_error(error))?;
    reader.end().map_err(|error| reader.span_error(error))?;
    Ok(value)
}

/// One component of a prefab.
pub(super) trait PrefabValue: Any + Send + Sync {
    fn copy_into<'h>(&self, destination: Destination<'h>) -> Filled<'h>;

    fn write(&self, text: &mut String) -> ron::Result<()>;

    /// The text over which an entity's own fields are laid. Call it inside `pinning`, so that the
    /// entities in it are written as pins.
    fn to_pinned_text(&self) -> ron::Result<String>;

    /// Reads a value of the same type.
    fn parse_another(&self, text: &str) -> Parsed<Arc<dyn PrefabValue>>;
}

impl<T: Component + Clone + Serialize + DeserializeOwned> PrefabValue for T {
    fn copy_into<'h>(&self, destination: Destination<'h>) -> Filled<'h> {
        destination.fill(self.clone())
    }

    fn write(&self, text: &mut String) -> ron::Result<()> {
        write(self, text)
    }

    fn to_pinned_text(&self) -> ron::Result<String> {
        super::ron_options().without_default_extension(Extensions::IMPLICIT_SOME).to_string(self)
    }

    fn parse_another(&self, text: &str) -> Parsed<Arc<dyn PrefabValue>> {
        Ok(Arc::new(parse::<T>(text)?))
    }
}

/// The values of one type that a file has given, in the order of their entities.
pub(super) trait StagedColumn {
    fn parse(&mut self, text: &str) -> Parsed<()>;

    fn copy(&mut self, prefab_value: &dyn PrefabValue);

    fn move_next_into<'h>(&mut self, destination: Destination<'h>) -> Filled<'h>;
}

impl<T: Component + Clone + DeserializeOwned> StagedColumn for VecDeque<T> {
    fn parse(&mut self, text: &str) -> Parsed<()> {
        self.push_back(parse(text)?);
        Ok(())
    }

    fn copy(&mut self, prefab_value: &dyn PrefabValue) {
        let prefab_value: &T =
            (prefab_value as &dyn Any).downcast_ref().expect("a prefab's value has its type");
        self.push_back(prefab_value.clone());
    }

    fn move_next_into<'h>(&mut self, destination: Destination<'h>) -> Filled<'h> {
        destination.fill(self.pop_front().expect("each entity's values were staged"))
    }
}

pub(super) struct CodecOf<T>(pub PhantomData<T>);

pub(super) trait ComponentCodec: Send + Sync {
    fn new_column(&self) -> Box<dyn StagedColumn>;

    fn parse_for_prefab(&self, text: &str) -> Parsed<Arc<dyn PrefabValue>>;

    /// Writes nothing if the entity has no such value.
    fn write(&self, world: &World, entity: Entity, text: &mut String) -> ron::Result<()>;
}

impl<T: Component + Clone + Serialize + DeserializeOwned> ComponentCodec for CodecOf<T> {
    fn new_column(&self) -> Box<dyn StagedColumn> {
        Box::new(VecDeque::<T>::new())
    }

    fn parse_for_prefab(&self, text: &str) -> Parsed<Arc<dyn PrefabValue>> {
        Ok(Arc::new(parse::<T>(text)?))
    }

    fn write(&self, world: &World, entity: Entity, text: &mut String) -> ron::Result<()> {
        world.get::<T>(entity).map_or(Ok(()), |value| write(value, text))
    }
}

/// Puts a resource into a world, and returns the one that it replaces.
pub(super) type Insertion = Box<dyn FnOnce(&mut World) -> Box<dyn Any>>;

pub(super) trait ResourceCodec: Send + Sync {
    fn parse(&self, text: &str) -> Parsed<Insertion>;

    /// Writes nothing if the world has no such value.
    fn write(&self, world: &World, text: &mut String) -> ron::Result<()>;
}

impl<R: Resource + Serialize + DeserializeOwned> ResourceCodec for CodecOf<R> {
    fn parse(&self, text: &str) -> Parsed<Insertion> {
        let resource: R = parse(text)?;
        Ok(Box::new(|world| {
            let replaced = world.remove_resource::<R>();
            world.insert_resource(resource);
            Box::new(replaced)
        }))
    }

    fn write(&self, world: &World, text: &mut String) -> ron::Result<()> {
        world.get_resource::<R>().map_or(Ok(()), |value| write(value, text))
    }
}
