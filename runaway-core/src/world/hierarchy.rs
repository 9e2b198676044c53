//! Parents, children and the active flag.
//!
//! An entity is active exactly when its own flag and those of all its ancestors are on. Storage
//! holds that result, and the hierarchy holds each child's own flag.

use super::hooks::Cause;
use super::{NoSuchEntity, ParentError, World};
use crate::entity::Entity;
use crate::function::Trigger;
use crate::hash::Set;
use crate::storage::{Bundle, Hierarchy, Parts};

impl World {
    /// Whether the entity is alive, and it and all its ancestors are switched on.
    #[inline]
    pub fn is_active(&self, entity: Entity) -> bool {
        self.store.place(entity).is_some_and(|place| place.group.is_active())
    }

    /// Switches an entity on or off. It does nothing to a dead entity.
    ///
    /// An inactive entity keeps its components, but matches no function, hook or view. Its
    /// descendants are inactive too. They remember their own setting, which counts again when it is
    /// switched on.
    #[doc(alias("SetActive", "Disabled", "enable", "disable"))]
    #[inline]
    pub fn set_active(&mut self, entity: Entity, active: bool) {
        if self.has_hook_for_entity(entity) || self.hierarchy.has_relatives(entity) {
            self.cascade(|world| world.set_active_now(entity, active));
        } else {
            self.store.set_active(entity, active);
        }
    }

    pub(super) fn set_active_now(&mut self, entity: Entity, active: bool) {
        if self.contains(entity) {
            let parent = self.hierarchy.parent(entity);
            self.relink(entity, parent, active, |hierarchy| {
                hierarchy.set_own_active_flag(entity, active)
            });
        }
    }

    /// Makes `child` the last child of `parent`, unless it is its child already.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// let mut world = World::new();
    /// let (ship, turret) = (world.spawn(()), world.spawn(()));
    /// world.set_parent(turret, ship)?;
    /// assert_eq!(world.children(ship), [turret]);
    /// world.despawn(ship);
    /// assert!(!world.contains(turret));
    /// # Ok::<(), runaway::ParentError>(())
    /// ```
    ///
    /// # Errors
    /// If either entity is not alive, or if `parent` is `child` or one of its descendants.
    #[doc(alias("add_child", "SetParent", "reparent"))]
    pub fn set_parent(&mut self, child: Entity, parent: Entity) -> Result<(), ParentError> {
        self.cascade(|world| world.set_parent_now(child, parent))
    }

    pub(super) fn set_parent_now(
        &mut self,
        child: Entity,
        parent: Entity,
    ) -> Result<(), ParentError> {
        if let Some(entity) = [child, parent].into_iter().find(|&entity| !self.contains(entity)) {
            return Err(NoSuchEntity { entity }.into());
        }
        if self.hierarchy.would_cycle(child, parent) {
            return Err(ParentError::Cycle { child, parent });
        }
        self.change_parent(child, Some(parent));
        Ok(())
    }

    /// Spawns an entity as the last child of `parent`. Its hooks see it with its parent.
    ///
    /// If `parent` is dead, nothing is spawned, and the id that this returns is dead too.
    #[doc(alias("with_child", "with_children"))]
    pub fn spawn_child(&mut self, parent: Entity, bundle: impl Bundle) -> Entity {
        self.commands(|commands| commands.spawn_child(parent, bundle))
    }

    pub(super) fn spawn_child_now(&mut self, child: Entity, parent: Entity, parts: impl Parts) {
        if !self.contains(parent) {
            self.ids.release(child);
            return;
        }
        self.store.spawn(child, parts);
        self.hierarchy.link(child, Some(parent), true);
        self.store.set_active(child, self.is_active(parent));
        self.run_spawn_hooks(child);
    }

    /// Makes an entity a root, and returns the parent that it had.
    pub fn remove_parent(&mut self, child: Entity) -> Option<Entity> {
        let parent = self.parent(child)?;
        self.cascade(|world| world.change_parent(child, None));
        Some(parent)
    }

    /// The entity's parent, if it is alive and has one.
    #[inline]
    pub fn parent(&self, entity: Entity) -> Option<Entity> {
        self.hierarchy.parent(entity)
    }

    /// The entity's children, in the order in which they were attached.
    #[inline]
    pub fn children(&self, entity: Entity) -> &[Entity] {
        self.hierarchy.children(entity)
    }

    /// All parents and children, as a function would get them.
    pub fn hierarchy(&self) -> &Hierarchy {
        &self.hierarchy
    }

    /// Those of these distinct entities that are alive and descend from none of the others.
    pub(crate) fn topmost(&self, entities: &[Entity]) -> Vec<Entity> {
        let mut descendants = Set::default();
        for &entity in entities {
            let mut waiting = self.children(entity).to_vec();
            while let Some(child) = waiting.pop() {
                if descendants.insert(child) {
                    waiting.extend(self.children(child));
                }
            }
        }
        let is_topmost = |entity: &Entity| self.contains(*entity) && !descendants.contains(entity);
        entities.iter().copied().filter(is_topmost).collect()
    }

    /// The entity's own flag, whatever its ancestors' are.
    pub(crate) fn own_active_flag(&self, entity: Entity) -> bool {
        self.hierarchy.own_active_flag(entity).unwrap_or_else(|| self.is_active(entity))
    }

    pub(super) fn change_parent(&mut self, child: Entity, parent: Option<Entity>) {
        if self.parent(child) != parent {
            let flag = self.own_active_flag(child);
            self.relink(child, parent, flag, |hierarchy| hierarchy.link(child, parent, flag));
        }
    }

    /// Runs `link`, which must leave `root` with this parent and this flag of its own. If that
    /// makes the root active or inactive, its tree is switched too, and the hooks run.
    fn relink(
        &mut self,
        root: Entity,
        parent: Option<Entity>,
        flag: bool,
        link: impl FnOnce(&mut Hierarchy),
    ) {
        let active = flag && parent.is_none_or(|parent| self.is_active(parent));
        if active == self.is_active(root) {
            link(&mut self.hierarchy);
            return;
        }
        let mut switched = std::mem::take(&mut self.tree);
        switched.clear();
        self.with_hooks(|world, held| {
            let follows = |child| world.own_active_flag(child);
            if active {
                world.hierarchy.top_down(root, &mut switched, follows);
            } else {
                world.hierarchy.bottom_up(root, &mut switched, follows);
                world.run_hooks(Trigger::OnRemove, &switched, Cause::Deactivate, held);
            }
            link(&mut world.hierarchy);
            for &entity in &switched {
                world.store.set_active(entity, active);
            }
            if active {
                world.run_hooks(Trigger::OnAdd, &switched, Cause::Activate, held);
            }
        });
        self.tree = switched;
    }
}
