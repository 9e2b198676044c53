//! Copies an entity with its descendants.
//!
//! Every value is cloned before anything is spawned, so an error or a panic changes nothing.

use std::fmt;

use super::hooks::Cause;
use super::{Commands, NoSuchEntity, World};
use crate::abilities::explain_not_clone;
use crate::entity::Entity;
use crate::function::Trigger;
use crate::hash::Map;
use crate::storage::EntityCopy;

/// Why [`World::duplicate`] made no copy.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum DuplicateError {
    /// The entity is not alive.
    NoSuchEntity(NoSuchEntity),
    /// A component cannot be copied.
    #[non_exhaustive]
    NotClone {
        /// The entity that has it: the original, or one of its descendants.
        entity: Entity,
        /// The name of its type.
        type_name: String,
    },
}

impl fmt::Display for DuplicateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            DuplicateError::NoSuchEntity(error) => error.fmt(f),
            DuplicateError::NotClone { entity, type_name } => {
                write!(f, "cannot duplicate entity {entity}: ")?;
                explain_not_clone(f, "component", type_name)
            }
        }
    }
}

/// The same as `Display`, because `main` prints an error this way.
impl fmt::Debug for DuplicateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for DuplicateError {}

/// Entities with copies of their values, each before its children.
type CopiedTree = Vec<(Entity, EntityCopy)>;

impl World {
    /// Copies an entity and its descendants, and returns the copy. That becomes the last child of the
    /// same parent. Hooks run as for a spawn, once the whole copy exists.
    ///
    /// Components are cloned as they are, so an `Entity` in one still refers to what it referred to.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// #[derive(Component, Clone)]
    /// struct Ammo(u32);
    ///
    /// let mut world = World::new();
    /// let tank = world.spawn(());
    /// world.spawn_child(tank, Ammo(12));
    /// let twin = world.duplicate(tank)?;
    /// let turret = world.children(twin)[0];
    /// assert_eq!(world.get::<Ammo>(turret).unwrap().0, 12);
    /// # Ok::<(), runaway::snapshots::DuplicateError>(())
    /// ```
    ///
    /// # Errors
    /// If the entity is not alive, or if it or a descendant has a component that is not `Clone`.
    #[doc(alias("clone_and_spawn", "Instantiate", "copy"))]
    pub fn duplicate(&mut self, entity: Entity) -> Result<Entity, DuplicateError> {
        let tree = self.copy_tree(entity)?;
        let twin = self.ids.reserve();
        self.cascade(|world| world.spawn_tree(twin, tree));
        Ok(twin)
    }

    fn copy_tree(&self, root: Entity) -> Result<CopiedTree, DuplicateError> {
        if !self.contains(root) {
            return Err(DuplicateError::NoSuchEntity(NoSuchEntity { entity: root }));
        }
        let mut originals = Vec::new();
        self.hierarchy.top_down(root, &mut originals, |_| true);
        let copy = |entity| match self.store.copy_entity(entity) {
            Ok(copy) => Ok((entity, copy)),
            Err(info) => Err(DuplicateError::NotClone { entity, type_name: info.name() }),
        };
        originals.into_iter().map(copy).collect()
    }

    fn spawn_tree(&mut self, root_twin: Entity, tree: CopiedTree) {
        let mut twins = Vec::with_capacity(tree.len());
        let mut twins_of_parents = Map::default();
        for (original, copy) in tree {
            let twin = if twins.is_empty() { root_twin } else { self.ids.reserve() };
            self.store.spawn_copy(twin, copy);
            if let Some(parent) = self.parent(original) {
                let parent = twins_of_parents.get(&parent).copied().unwrap_or(parent);
                self.hierarchy.link(twin, Some(parent), self.own_active_flag(original));
            }
            if !self.children(original).is_empty() {
                twins_of_parents.insert(original, twin);
            }
            twins.push(twin);
        }
        self.with_hooks(|world, held| world.run_hooks(Trigger::OnAdd, &twins, Cause::Spawn, held));
    }
}

impl Commands<'_> {
    /// Queues [`World::duplicate`]. The id can be stored, and given to other commands, at once.
    ///
    /// If the entity is dead by then, nothing is spawned and the id is dead too. The same goes for a
    /// component that is not `Clone`, and that is logged as an error.
    pub fn duplicate(&mut self, entity: Entity) -> Entity {
        let twin = self.reserve();
        self.run(move |world| match world.copy_tree(entity) {
            Ok(tree) => world.spawn_tree(twin, tree),
            Err(error) => {
                world.ids.release(twin);
                if let DuplicateError::NotClone { .. } = error {
                    world.reporter.error(format_args!("`Commands::duplicate` failed: {error}"));
                }
            }
        });
        twin
    }
}
