//! Changes that wait until the running function has finished.

use super::change::Present;
use super::events::Audience;
use super::{ParentError, World};
use crate::entity::{Entity, Ids};
use crate::kind::{Component, Event, Resource};
use crate::storage::{Bundle, PackedQueue};

/// Queues changes to the world. A function takes `&mut Commands`.
///
/// The changes apply in order, once the function has run for all its entities and before the next
/// function starts. A command for a dead entity does nothing.
///
/// ```
/// # use runaway::prelude::*;
/// #[derive(Component)]
/// struct Hp(i32);
///
/// #[update]
/// fn die(entity: Entity, hp: &Hp, commands: &mut Commands) {
///     if hp.0 <= 0 {
///         commands.despawn(entity);
///     }
/// }
///
/// // A unit test gets its `Commands` from a world.
/// let mut world = World::new();
/// let orc = world.spawn(());
/// world.commands(|commands| die(orc, &Hp(0), commands));
/// assert!(!world.contains(orc));
/// ```
#[doc(alias("EntityCommandBuffer", "call_deferred"))]
pub struct Commands<'w> {
    queue: &'w mut PackedQueue<World>,
    ids: IdSource<'w>,
}

pub(crate) enum IdSource<'w> {
    World(&'w mut Ids),
    /// For one chunk of a `parallel` function, which has to wait its turn.
    Chunk(&'w (dyn Fn() -> Entity + Sync)),
}

impl World {
    /// Lends `record` a [`Commands`], and then applies what it queued.
    pub fn commands<R>(&mut self, record: impl FnOnce(&mut Commands<'_>) -> R) -> R {
        self.cascade(|world| {
            record(&mut Commands::new(&mut world.queue.commands, IdSource::World(&mut world.ids)))
        })
    }
}

impl<'w> Commands<'w> {
    #[inline(always)]
    pub(crate) fn new(queue: &'w mut PackedQueue<World>, ids: IdSource<'w>) -> Commands<'w> {
        Commands { queue, ids }
    }

    #[inline]
    pub(crate) fn reserve(&mut self) -> Entity {
        match &mut self.ids {
            IdSource::World(ids) => ids.reserve(),
            IdSource::Chunk(reserve) => reserve(),
        }
    }

    /// Queues a closure that gets the whole world, for a change that has no command of its own.
    #[doc(alias = "queue")]
    #[inline]
    pub fn run(&mut self, change: impl FnOnce(&mut World) + Send + 'static) {
        self.queue.push(change);
    }

    /// Queues [`World::spawn`]. The id can be stored, and given to other commands, at once.
    #[inline]
    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        let parts = bundle.into_parts();
        let entity = self.reserve();
        self.run(move |world| world.spawn_now(entity, parts));
        entity
    }

    /// Queues [`World::spawn_child`].
    pub fn spawn_child(&mut self, parent: Entity, bundle: impl Bundle) -> Entity {
        let parts = bundle.into_parts();
        let child = self.reserve();
        self.run(move |world| world.spawn_child_now(child, parent, parts));
        child
    }

    /// Queues [`World::despawn`].
    #[inline]
    pub fn despawn(&mut self, entity: Entity) {
        self.run(move |world| world.despawn_now(entity));
    }

    /// Queues [`World::insert`].
    #[inline]
    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        let parts = bundle.into_parts();
        self.run(move |world| _ = world.insert_now(entity, parts, Present::Overwrite));
    }

    /// Queues [`World::insert_missing`].
    #[inline]
    pub fn insert_missing(&mut self, entity: Entity, bundle: impl Bundle) {
        let parts = bundle.into_parts();
        self.run(move |world| _ = world.insert_now(entity, parts, Present::Keep));
    }

    /// Queues [`World::remove`], and drops the value.
    #[inline]
    pub fn remove<T: Component>(&mut self, entity: Entity) {
        self.run(move |world| drop(world.remove_now::<T>(entity)));
    }

    /// Queues [`World::set_active`].
    pub fn set_active(&mut self, entity: Entity, active: bool) {
        self.run(move |world| world.set_active_now(entity, active));
    }

    /// Queues [`World::set_parent`]. If that would make a cycle, it logs an error and changes
    /// nothing.
    pub fn set_parent(&mut self, child: Entity, parent: Entity) {
        self.run(move |world| {
            if let Err(cycle @ ParentError::Cycle { .. }) = world.set_parent_now(child, parent) {
                world.reporter.error(format_args!("`Commands::set_parent` failed: {cycle}"));
            }
        });
    }

    /// Queues [`World::remove_parent`].
    pub fn remove_parent(&mut self, child: Entity) {
        self.run(move |world| world.change_parent(child, None));
    }

    /// Queues [`World::insert_resource`].
    pub fn insert_resource(&mut self, resource: impl Resource) {
        self.run(move |world| world.insert_resource(resource));
    }

    /// Queues [`World::send`].
    pub fn send(&mut self, event: impl Event) {
        self.run(move |world| world.send_now(event, Audience::Nobody));
    }

    /// Queues [`World::send_to`].
    pub fn send_to(&mut self, entity: Entity, event: impl Event) {
        self.run(move |world| world.send_now(event, Audience::One(entity)));
    }

    /// Queues [`World::broadcast`].
    pub fn broadcast(&mut self, event: impl Event) {
        self.run(move |world| world.send_now(event, Audience::All));
    }
}
