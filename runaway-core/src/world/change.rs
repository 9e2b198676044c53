//! Spawning and despawning entities, and inserting and removing components.
//!
//! Each call first asks whether any hook could care, and if none can, goes straight to storage.

use std::mem::needs_drop;

use super::hooks::{Cause, Edit, HeldPanic};
use super::{NoSuchEntity, World};
use crate::entity::Entity;
use crate::function::Trigger;
use crate::kind::{Component, TypeIndex};
use crate::storage::{Bundle, Parts};

/// What an insert does about a component that the entity already has.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Present {
    Overwrite,
    Keep,
}

impl World {
    /// Makes an entity with these components.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// # #[derive(Component)] struct Hp(u32);
    /// # #[derive(Component)] struct Enemy;
    /// let mut world = World::new();
    /// let orc = world.spawn((Enemy, Hp(5)));
    /// assert!(world.has::<Enemy>(orc));
    /// ```
    ///
    /// # Panics
    /// If the world already holds 2²⁶ entities, or has spawned more than 30,000 types of bundle.
    #[doc(alias("Instantiate", "CreateEntity"))]
    #[inline]
    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        let parts = bundle.into_parts();
        let entity = self.ids.reserve();
        if self.has_hook_for_spawn(&parts) {
            self.cascade_out_of_line(move |world| world.spawn_now(entity, parts));
        } else {
            let drops = has_drop(&parts);
            self.store.spawn(entity, parts);
            self.empty_trash_if(drops);
        }
        entity
    }

    /// Spawns an entity for each bundle, and returns their ids in the same order.
    pub fn spawn_batch<B: Bundle>(&mut self, bundles: impl IntoIterator<Item = B>) -> Vec<Entity> {
        bundles.into_iter().map(|bundle| self.spawn(bundle)).collect()
    }

    #[inline(always)]
    fn has_hook_for_spawn(&self, parts: &impl Parts) -> bool {
        self.has_hooks && (self.plan.has_catch_all_hook || self.has_hook_for_parts(parts))
    }

    #[inline]
    pub(super) fn spawn_now(&mut self, entity: Entity, parts: impl Parts) {
        let watched = self.has_hook_for_spawn(&parts);
        self.store.spawn(entity, parts);
        if watched {
            self.run_spawn_hooks(entity);
        }
    }

    pub(crate) fn run_spawn_hooks(&mut self, entity: Entity) {
        self.with_hooks(|world, held| {
            world.run_hooks(Trigger::OnAdd, &[entity], Cause::Spawn, held)
        });
    }

    /// Adds components to an entity, overwriting those that it has.
    ///
    /// # Errors
    /// If the entity is not alive. The components are then dropped.
    #[doc(alias = "AddComponent")]
    #[inline]
    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) -> Result<(), NoSuchEntity> {
        self.insert_parts(entity, bundle.into_parts(), Present::Overwrite)
    }

    /// Adds only the components that the entity lacks.
    ///
    /// # Errors
    /// If the entity is not alive. The components are then dropped.
    #[doc(alias = "insert_if_new")]
    #[inline]
    pub fn insert_missing(
        &mut self,
        entity: Entity,
        bundle: impl Bundle,
    ) -> Result<(), NoSuchEntity> {
        self.insert_parts(entity, bundle.into_parts(), Present::Keep)
    }

    #[inline(always)]
    fn insert_parts(
        &mut self,
        entity: Entity,
        parts: impl Parts,
        present: Present,
    ) -> Result<(), NoSuchEntity> {
        let alive = if self.has_hook_for_parts(&parts) {
            self.cascade_out_of_line(move |world| world.insert_now(entity, parts, present))
        } else {
            let drops = has_drop(&parts);
            let alive = self.store_parts(entity, parts, present);
            self.empty_trash_if(drops);
            alive
        };
        if alive { Ok(()) } else { Err(NoSuchEntity { entity }) }
    }

    #[inline(always)]
    fn store_parts(&mut self, entity: Entity, parts: impl Parts, present: Present) -> bool {
        match present {
            Present::Overwrite => self.store.insert(entity, parts),
            Present::Keep => self.store.insert_missing(entity, parts),
        }
    }

    #[inline]
    pub(super) fn insert_now<P: Parts>(
        &mut self,
        entity: Entity,
        parts: P,
        present: Present,
    ) -> bool {
        let Some(place) = self.store.place(entity).filter(|_| self.has_hook_for_parts(&parts))
        else {
            return self.store_parts(entity, parts, present);
        };
        let mut edits = std::mem::take(&mut self.edits);
        edits.clear();
        P::types(&mut |ty, _| {
            let before = place.holds(self.store.pool(ty));
            let overwritten = before && present == Present::Overwrite;
            edits.push(Edit { ty, before, after: true, overwritten });
        });
        self.edit(entity, &edits, Cause::Insert, |world| world.store_parts(entity, parts, present));
        self.edits = edits;
        true
    }

    /// Removes an entity's `T` and returns it, if the entity has one.
    #[doc(alias("RemoveComponent", "take"))]
    #[inline]
    pub fn remove<T: Component>(&mut self, entity: Entity) -> Option<T> {
        if self.has_hook_for_type::<T>() {
            self.cascade_out_of_line(move |world| world.remove_now(entity))
        } else {
            self.store.remove(entity)
        }
    }

    #[inline]
    pub(super) fn remove_now<T: Component>(&mut self, entity: Entity) -> Option<T> {
        let ty = TypeIndex::of::<T>();
        if !(self.plan.watches(ty) && self.has::<T>(entity)) {
            return self.store.remove(entity);
        }
        let edit = Edit { ty, before: true, after: false, overwritten: false };
        self.edit(entity, &[edit], Cause::Remove, |world| world.store.remove(entity))
    }

    /// Despawns an entity and its descendants. Returns `false` if the entity was already dead.
    #[doc(alias("Destroy", "queue_free", "despawn_recursive"))]
    #[inline]
    pub fn despawn(&mut self, entity: Entity) -> bool {
        if self.has_hook_for_entity(entity) || self.hierarchy.has_relatives(entity) {
            return self.cascade_out_of_line(move |world| world.despawn_tree(entity));
        }
        let was_alive = self.erase(entity);
        self.store.empty_trash();
        was_alive
    }

    #[inline]
    pub(super) fn despawn_now(&mut self, entity: Entity) {
        if self.has_hook_for_entity(entity) || self.hierarchy.has_relatives(entity) {
            self.despawn_tree(entity);
        } else {
            self.erase(entity);
        }
    }

    #[inline(always)]
    fn erase(&mut self, entity: Entity) -> bool {
        let was_alive = self.store.despawn(entity);
        if was_alive {
            self.ids.release(entity);
        }
        was_alive
    }

    fn despawn_tree(&mut self, root: Entity) -> bool {
        self.with_hooks(|world, held| world.despawn_trees(&[root], Cause::Despawn, held));
        true
    }

    /// Despawns those of these entities that are alive. Every hook runs before any of them goes.
    pub(crate) fn despawn_together(&mut self, entities: &[Entity]) {
        let roots = self.topmost(entities);
        self.cascade(|world| {
            world.with_hooks(|world, held| world.despawn_trees(&roots, Cause::Despawn, held))
        });
    }

    /// Runs every hook, children first, and then despawns all the trees. No tree contains another.
    pub(crate) fn despawn_trees(&mut self, roots: &[Entity], cause: Cause, held: &mut HeldPanic) {
        let mut despawning = std::mem::take(&mut self.tree);
        despawning.clear();
        for &root in roots {
            self.hierarchy.bottom_up(root, &mut despawning, |_| true);
        }
        self.run_hooks(Trigger::OnRemove, &despawning, cause, held);
        for &root in roots {
            if self.hierarchy.parent(root).is_some() {
                self.hierarchy.link(root, None, true);
            }
        }
        for &entity in &despawning {
            self.hierarchy.erase(entity);
            self.erase(entity);
        }
        self.tree = despawning;
    }

    /// Despawns every entity, and keeps the systems and resources. `#[on_remove]` hooks run, and
    /// any entities that they spawn are despawned too.
    #[doc(alias = "clear_entities")]
    pub fn clear(&mut self) {
        self.clear_because(Cause::Clear);
    }

    pub(crate) fn clear_because(&mut self, cause: Cause) {
        /// Despawns what the hooks' commands have spawned, even if one of them panics.
        struct ClearGuard<'w> {
            world: &'w mut World,
            serial: u64,
            was_clearing: bool,
        }

        impl Drop for ClearGuard<'_> {
            fn drop(&mut self) {
                if self.world.serial == self.serial {
                    if self.world.clearing {
                        self.world.despawn_all(Cause::Clear);
                    }
                    self.world.clearing = self.was_clearing;
                }
            }
        }

        if let Some(extension) = self.extension.existing() {
            extension.before_clear();
        }
        let guard = ClearGuard { serial: self.serial, was_clearing: self.clearing, world: self };
        guard.world.cascade(|world| {
            world.despawn_all(cause);
            world.clearing = true;
        });
        drop(guard);
        self.store.empty_trash();
    }

    fn despawn_all(&mut self, cause: Cause) {
        let mut roots = self.entities();
        roots.retain(|&entity| self.hierarchy.parent(entity).is_none());
        self.with_hooks(|world, held| world.despawn_trees(&roots, cause, held));
    }

    /// The same as `cascade`, but never inlined, so that the rare path with hooks does not bloat
    /// its caller.
    #[cold]
    #[inline(never)]
    fn cascade_out_of_line<R>(&mut self, change: impl FnOnce(&mut World) -> R) -> R {
        self.cascade(change)
    }

    #[inline(always)]
    fn empty_trash_if(&mut self, may_have_trash: bool) {
        if may_have_trash {
            self.store.empty_trash();
        }
    }
}

#[inline(always)]
const fn has_drop<P>(_: &P) -> bool {
    needs_drop::<P>()
}
