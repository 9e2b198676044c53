//! Finds the entity, and the cell, that each of rapier's colliders stands for.

use rapier2d::prelude::ColliderHandle;
use runaway::prelude::*;

#[derive(Clone, Copy)]
pub(super) struct Owner {
    pub entity: Entity,
    /// It is `Some` for a tile.
    pub cell: Option<IVec2>,
}

/// By the index in a collider's handle.
#[derive(Clone, Default)]
pub(super) struct Owners(Vec<Owner>);

impl Owners {
    pub fn note(&mut self, handle: ColliderHandle, owner: Owner) {
        let index = handle.into_raw_parts().0 as usize;
        if self.0.len() <= index {
            self.0.resize(index + 1, Owner { entity: Entity::DEAD, cell: None });
        }
        self.0[index] = owner;
    }

    pub fn of(&self, handle: ColliderHandle) -> Owner {
        self.0[handle.into_raw_parts().0 as usize]
    }
}
