//! The world: the one type through which users reach everything.
//!
//! Every change runs in one order: `on_remove` hooks, storage, `on_add` hooks, drops, and then the
//! hooks' commands. The `*_now` methods do the first three, and `cascade` does the rest.

mod cascade;
mod change;
mod chunks;
mod commands;
mod conditions;
mod duplicate;
mod error;
mod events;
mod extension;
mod frontend;
mod hierarchy;
mod hooks;
mod inspect;
mod instruments;
mod local;
mod remembering;
mod resuming;
mod running;
mod snapshot;
mod stats;
mod systems;
mod tick;
mod update;
mod values;
mod warnings;
mod watch_report;
mod watching;

use std::any::TypeId;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub use chunks::{Chunk, ColumnVersion, KnownRows};
pub use commands::Commands;
pub(crate) use commands::IdSource;
pub use duplicate::DuplicateError;
pub use error::{NoSuchEntity, ParentError};
pub(crate) use extension::{Extension, ExtensionImage, ExtensionSlot};
pub use frontend::DrawFunction;
pub use hooks::Cause;
pub use inspect::{Explanation, Inspection, Verdict};
pub use snapshot::{Snapshot, SnapshotError};
pub use stats::{Stats, SystemStats};
pub(crate) use values::text_up_to;
pub use values::{ValueId, ValueType};
pub use watch_report::{Change, Changer, ListTick, WatchReport};
pub(crate) use watching::ReadValue;

use crate::entity::{Entity, Ids};
use crate::function::Stretch;
use crate::kind::{Component, Resource, TypeIndex, name_of};
use crate::query::{Query, ReadOnlyQuery, View};
use crate::report::Reporter;
use crate::schedule::{Plan, Schedule};
use crate::storage::{Hierarchy, Resources, SpareColumns, Store};

/// Entities with their components, resources, and the systems that run on them.
///
/// ```
/// # use runaway::prelude::*;
/// #[derive(Component)]
/// struct Fuel(f32);
///
/// #[update]
/// fn burn(fuel: &mut Fuel, dt: f32) {
///     fuel.0 -= dt;
/// }
///
/// let mut world = World::new();
/// world.add_system(systems![burn]);
/// let rocket = world.spawn(Fuel(10.0));
/// world.update(0.5);
/// assert_eq!(world.get::<Fuel>(rocket).unwrap().0, 9.5);
/// ```
pub struct World {
    pub(crate) store: Store,
    pub(crate) ids: Ids,
    pub(crate) hierarchy: Hierarchy,
    pub(crate) resources: Resources,
    pub(crate) schedule: Schedule,
    pub(crate) queue: cascade::Queue,
    /// A reused buffer, for sorting an `ordered` function's entities.
    pub(crate) scratch: Vec<Entity>,
    /// A reused buffer, for listing a tree of entities.
    tree: Vec<Entity>,
    /// A reused buffer, for listing the types of an insert.
    edits: Vec<hooks::Edit>,
    /// A reused buffer, for the rows that run block by block.
    stretches: Vec<Stretch>,
    plan: Arc<Plan>,
    /// Whether the plan has any hook. A world without hooks only ever tests this flag.
    has_hooks: bool,
    /// Set while the commands of `clear`'s hooks apply. What they spawn is despawned too, and no
    /// hook runs for it.
    clearing: bool,
    /// Tells this world from one that user code has put in its place.
    serial: u64,
    /// A running update ends when this changes. Like `serial` it is unique to a world, and it also
    /// changes when a restore brings other systems.
    epoch: u64,
    tickets: running::Tickets,
    /// The number of updates so far.
    frames: u64,
    /// The fixed-step lists that are in the middle of a tick, outermost first.
    ticking: Vec<tick::Ticking>,
    restores: u64,
    left_out_of_snapshots: Vec<TypeId>,
    spare_columns: SpareColumns,
    frontend: frontend::Frontend,
    instruments: instruments::Instruments,
    warnings: warnings::Warnings,
    pub(crate) reporter: Reporter,
    pub(crate) extension: ExtensionSlot,
}

impl World {
    /// An empty world.
    pub fn new() -> World {
        let schedule = Schedule::default();
        World {
            store: Store::default(),
            ids: Ids::default(),
            hierarchy: Hierarchy::default(),
            resources: Resources::default(),
            plan: Arc::new(Plan::of(&schedule)),
            schedule,
            queue: cascade::Queue::default(),
            scratch: Vec::new(),
            tree: Vec::new(),
            edits: Vec::new(),
            stretches: Vec::new(),
            has_hooks: false,
            clearing: false,
            serial: unique_number(),
            epoch: unique_number(),
            tickets: running::Tickets::default(),
            frames: 0,
            ticking: Vec::new(),
            restores: 0,
            left_out_of_snapshots: Vec::new(),
            spare_columns: SpareColumns::default(),
            frontend: frontend::Frontend::default(),
            instruments: instruments::Instruments::default(),
            warnings: warnings::Warnings::default(),
            reporter: Reporter::default(),
            extension: ExtensionSlot::default(),
        }
    }

    /// The number of entities, inactive ones included.
    pub fn len(&self) -> usize {
        self.store.len()
    }

    /// Whether there is no entity.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the entity is alive.
    #[doc(alias("is_alive", "is_instance_valid"))]
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.store.place(entity).is_some()
    }

    /// Every entity, inactive ones included, in spawn order.
    pub fn entities(&self) -> Vec<Entity> {
        let mut entities: Vec<_> = self.store.entities().collect();
        self.store.sort_by_spawn_order(&mut entities);
        entities
    }

    /// A number that is higher for an entity that was spawned later, or `None` for a dead one.
    #[inline]
    pub fn spawn_order(&self, entity: Entity) -> Option<u64> {
        self.contains(entity).then(|| self.store.spawn_order(entity))
    }

    /// Whether the entity is alive and has a `T`.
    #[inline]
    pub fn has<T: Component>(&self, entity: Entity) -> bool {
        let pool = self.store.pool(TypeIndex::of::<T>());
        self.store.place(entity).is_some_and(|place| place.holds(pool))
    }

    /// The entity's `T`, even if the entity is inactive.
    #[doc(alias("GetComponent", "TryGetComponent"))]
    #[inline]
    pub fn get<T: Component>(&self, entity: Entity) -> Option<&T> {
        self.store.get(entity)
    }

    /// A mutable reference to the entity's `T`, even if the entity is inactive.
    #[inline]
    pub fn get_mut<T: Component>(&mut self, entity: Entity) -> Option<&mut T> {
        self.store.get_mut(entity)
    }

    /// A read-only view of every active entity that matches `Q`.
    #[doc(alias = "query")]
    #[inline]
    pub fn view<Q: ReadOnlyQuery>(&self) -> View<'_, Q> {
        View::reading(&self.store)
    }

    /// A view of every active entity that matches `Q`, which may have `&mut` in it.
    ///
    /// # Panics
    /// If `Q` names a type twice, and at least once as `&mut`.
    #[inline]
    #[track_caller]
    pub fn view_mut<Q: Query>(&mut self) -> View<'_, Q> {
        View::writing(&mut self.store)
    }

    /// Adds a resource to the world. It replaces any earlier one of the same type.
    pub fn insert_resource<R: Resource>(&mut self, resource: R) {
        self.resources.insert(resource);
    }

    /// The world's `R`.
    ///
    /// # Panics
    /// If the world has no `R`.
    #[doc(alias = "Res")]
    #[inline]
    #[track_caller]
    pub fn resource<R: Resource>(&self) -> &R {
        let Some(resource) = self.resources.get() else { no_resource::<R>() };
        resource
    }

    /// A mutable reference to the world's `R`.
    ///
    /// # Panics
    /// If the world has no `R`.
    #[doc(alias = "ResMut")]
    #[inline]
    #[track_caller]
    pub fn resource_mut<R: Resource>(&mut self) -> &mut R {
        let Some(resource) = self.resources.get_mut() else { no_resource::<R>() };
        resource
    }

    /// The world's `R`, if it has one.
    #[inline]
    pub fn get_resource<R: Resource>(&self) -> Option<&R> {
        self.resources.get()
    }

    /// A mutable reference to the world's `R`, if it has one.
    #[inline]
    pub fn get_resource_mut<R: Resource>(&mut self) -> Option<&mut R> {
        self.resources.get_mut()
    }

    /// Takes the world's `R` out, if it has one.
    pub fn remove_resource<R: Resource>(&mut self) -> Option<R> {
        self.resources.remove()
    }

    /// Lets `work` change a resource and the rest of the world at the same time. The resource is
    /// taken out of the world while `work` runs, and put back afterwards.
    ///
    /// # Panics
    /// If the world has no `R`.
    #[doc(alias = "resource_scope")]
    #[track_caller]
    pub fn with_resource<R: Resource, T>(
        &mut self,
        work: impl FnOnce(&mut World, &mut R) -> T,
    ) -> T {
        /// Puts the resource back even if `work` panics.
        struct Lent<'w, R: Resource> {
            world: &'w mut World,
            resource: Option<R>,
        }

        impl<R: Resource> Drop for Lent<'_, R> {
            fn drop(&mut self) {
                if let Some(resource) = self.resource.take() {
                    self.world.insert_resource(resource);
                }
            }
        }

        let resource = self.remove_resource();
        let mut lent = Lent { world: self, resource };
        let Some(resource) = &mut lent.resource else { no_resource::<R>() };
        work(lent.world, resource)
    }

    /// Frees the spare memory that the world keeps for components, as after many despawns or a
    /// [`restore`](World::restore).
    pub fn shrink_to_fit(&mut self) {
        self.store.shrink_to_fit();
        self.spare_columns = SpareColumns::default();
    }
}

fn unique_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

#[cold]
#[track_caller]
fn no_resource<R>() -> ! {
    panic!(
        "this world has no resource `{}`; call `insert_resource` first, or use `get_resource`",
        name_of::<R>()
    )
}

impl Default for World {
    fn default() -> World {
        World::new()
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("World").field("len", &self.len()).finish_non_exhaustive()
    }
}
