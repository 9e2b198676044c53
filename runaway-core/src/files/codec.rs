//! Reads, holds and writes the values of one registered type, behind traits that do not name it.

use std::any::Any;
use std::collections::VecDeque;
use std::marker::PhantomData;
use std::sync::Arc;

use ron::error::SpannedError;
use ron::extensions::Extensions;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::digest::Digest;
use super::roll::Roll;
use super::round_trip::write;
use super::sorted::Sorted;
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

/// Whether a save would say the same of both. Call it inside `hashing`.
pub(super) fn saves_the_same<T: Serialize>(one: &T, other: &T) -> bool {
    Digest::EMPTY.and_value(one).finish() == Digest::EMPTY.and_value(other).finish()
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
        // Without `Sorted`, each type's writer would be compiled a second time.
        super::ron_options()
            .without_default_extension(Extensions::IMPLICIT_SOME)
            .to_string(&Sorted(self))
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

    fn parse_value(&self, text: &str) -> Parsed<Box<dyn Any>>;

    fn write_value(&self, value: &dyn Any, text: &mut String) -> ron::Result<()>;

    /// The sum of a hash for each value that an entity of `roll` has.
    fn checksum(&self, world: &World, roll: &Roll, named: Digest) -> u64;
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

    fn parse_value(&self, text: &str) -> Parsed<Box<dyn Any>> {
        Ok(Box::new(parse::<T>(text)?))
    }

    fn write_value(&self, value: &dyn Any, text: &mut String) -> ron::Result<()> {
        write(value.downcast_ref::<T>().expect("the caller has matched the types"), text)
    }

    fn checksum(&self, world: &World, roll: &Roll, named: Digest) -> u64 {
        let mut sum = 0_u64;
        world.store.for_each_value(|entity, value: &T| {
            if let Some(place) = roll.place(entity) {
                sum = sum.wrapping_add(named.and(place.into()).and_value(value).finish());
            }
        });
        sum
    }
}

/// Puts a resource into a world, and returns the one that it replaces.
pub(super) type Insertion = Box<dyn FnOnce(&mut World) -> Box<dyn Any>>;

/// Puts a copy of a resource back, if a save would tell the world's own from it. So a cache that a
/// hook has rebuilt in a field that is not saved stays. Call it inside `hashing`.
pub(super) type Reinstatement = Box<dyn FnOnce(&mut World)>;

pub(super) trait ResourceCodec: Send + Sync {
    fn parse(&self, text: &str) -> Parsed<Insertion>;

    /// Writes nothing if the world has no such value.
    fn write(&self, world: &World, text: &mut String) -> ron::Result<()>;

    fn checksum(&self, world: &World, named: Digest) -> u64;

    fn remove(&self, world: &mut World);

    fn copy(&self, world: &World) -> Option<Reinstatement>;
}

impl<R: Resource + Clone + Serialize + DeserializeOwned> ResourceCodec for CodecOf<R> {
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

    fn checksum(&self, world: &World, named: Digest) -> u64 {
        world.get_resource::<R>().map_or(0, |value| named.and_value(value).finish())
    }

    fn remove(&self, world: &mut World) {
        world.remove_resource::<R>();
    }

    fn copy(&self, world: &World) -> Option<Reinstatement> {
        let copy = world.get_resource::<R>()?.clone();
        Some(Box::new(move |world| {
            if !world.get_resource().is_some_and(|present| saves_the_same(&copy, present)) {
                world.insert_resource(copy);
            }
        }))
    }
}
