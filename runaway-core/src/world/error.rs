//! The errors of calls that change entities.

use std::fmt;

use crate::entity::Entity;

/// The entity has been despawned, or never was in this world.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct NoSuchEntity {
    /// The id that found nothing.
    pub entity: Entity,
}

impl fmt::Display for NoSuchEntity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "entity {} is not alive in this world; check `contains` first", self.entity)
    }
}

impl std::error::Error for NoSuchEntity {}

/// Why [`World::set_parent`](crate::World::set_parent) changed nothing.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum ParentError {
    /// The child or the parent is not alive.
    NoSuchEntity(NoSuchEntity),
    /// The child would be its own ancestor.
    #[non_exhaustive]
    Cycle {
        /// The entity that was to get a parent.
        child: Entity,
        /// The child itself, or one of its descendants.
        parent: Entity,
    },
}

impl From<NoSuchEntity> for ParentError {
    fn from(error: NoSuchEntity) -> ParentError {
        ParentError::NoSuchEntity(error)
    }
}

impl fmt::Display for ParentError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ParentError::NoSuchEntity(error) => error.fmt(f),
            ParentError::Cycle { child, parent } => write!(
                f,
                "entity {parent} cannot be the parent of {child}, which it is or descends from: \
                 that would be a cycle; call `remove_parent` on it first"
            ),
        }
    }
}

impl std::error::Error for ParentError {}
