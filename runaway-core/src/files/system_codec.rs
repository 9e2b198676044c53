//! Reads and writes what only systems hold: registered structs and events.

use std::any::{Any, TypeId};
use std::marker::PhantomData;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::codec::{CodecOf, Parsed, parse, saves_the_same};
use super::round_trip::write;
use crate::kind::Event;
use crate::schedule::{System, SystemId};
use crate::world::World;

pub(super) trait EventCodec: Send + Sync {
    fn parse(&self, text: &str) -> Parsed<Arc<dyn Any + Send + Sync>>;

    fn write(&self, event: &dyn Any, text: &mut String) -> ron::Result<()>;
}

impl<E: Event + Serialize + DeserializeOwned> EventCodec for CodecOf<E> {
    fn parse(&self, text: &str) -> Parsed<Arc<dyn Any + Send + Sync>> {
        Ok(Arc::new(parse::<E>(text)?))
    }

    fn write(&self, event: &dyn Any, text: &mut String) -> ron::Result<()> {
        write(event.downcast_ref::<E>().expect("an inbox holds events of one type"), text)
    }
}

pub(super) trait StructCodec: Send + Sync {
    fn parse(&self, text: &str) -> Parsed<Box<dyn StagedStruct>>;

    fn write(&self, world: &World, system: SystemId, text: &mut String) -> ron::Result<()>;
}

/// The saved struct of a struct system.
pub(super) trait StagedStruct {
    fn put(&self, world: &mut World, system: SystemId);

    fn differs_from(&self, world: &World, system: SystemId) -> bool;
}

impl<S: System + Clone + Serialize + DeserializeOwned> StructCodec for CodecOf<fn() -> S> {
    fn parse(&self, text: &str) -> Parsed<Box<dyn StagedStruct>> {
        Ok(Box::new(parse::<S>(text)?))
    }

    fn write(&self, world: &World, system: SystemId, text: &mut String) -> ron::Result<()> {
        write(world.schedule.state::<S>(system.index).expect("the system has this type"), text)
    }
}

impl<S: System + Clone + Serialize> StagedStruct for S {
    fn put(&self, world: &mut World, system: SystemId) {
        let index = world.schedule.find(system);
        if let Some(present) = index.and_then(|index| world.schedule.state_mut::<S>(index)) {
            present.clone_from(self);
        }
    }

    fn differs_from(&self, world: &World, system: SystemId) -> bool {
        let present = world.schedule.find(system).and_then(|index| world.schedule.state(index));
        present.is_some_and(|present| !saves_the_same(self, present))
    }
}

impl World {
    /// Makes saves hold the struct of each struct system of type `S`, for [`resume`](World::resume).
    /// Without this, `resume` leaves such a struct as it is.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// use serde::{Deserialize, Serialize};
    ///
    /// #[derive(Clone, Serialize, Deserialize)]
    /// struct Waves { sent: u32 }
    ///
    /// #[system]
    /// impl Waves {
    ///     #[update]
    ///     fn send(&mut self) {
    ///         self.sent += 1;
    ///     }
    /// }
    ///
    /// let mut world = World::new();
    /// world.register_system::<Waves>();
    /// world.add_system(Waves { sent: 0 });
    /// let save = world.save()?;
    /// world.update(1.0);
    /// world.resume(&save)?;
    /// assert_eq!(world.system::<Waves>().unwrap().sent, 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn register_system<S: System + Clone + Serialize + DeserializeOwned>(&mut self) {
        let codec = Arc::new(CodecOf::<fn() -> S>(PhantomData));
        self.registry_mut().systems.insert(TypeId::of::<S>(), codec);
    }
}
