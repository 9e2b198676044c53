//! Solids that have moved, and that bodies have yet to follow.

use runaway::prelude::*;

use crate::base::Map;
use crate::features::collision::{Entry, Index};
use crate::features::geometry::{Bounds, Item, Lanes, Tree};

/// Why solids have moved.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Drive {
    /// They have been put in their new places, whatever was in the way.
    #[default]
    Forced,
    /// They are bodies that went only as far as their solids let them.
    Own,
}

#[derive(Default)]
pub(super) struct Movers {
    pub drive: Drive,
    /// The matrix that each had before.
    from: Map<Entity, Affine2>,
    entities: Vec<Entity>,
    /// It has all that each has passed over, by its place in `entities`.
    tree: Tree,
}

impl Movers {
    pub fn new(from: Map<Entity, Affine2>, drive: Drive, index: &Index) -> Movers {
        let (mut entities, mut items) = (Vec::new(), Vec::new());
        for (&entity, &place) in &from {
            let Some(entry) = index.get(entity) else { continue };
            let bounds = entry.bounds.and(entry.bounds_at(place));
            if bounds.is_finite() {
                items.push(Item { bounds, id: entities.len() as u32, is_marked: true });
                entities.push(entity);
            }
        }
        let mut tree = Tree::default();
        tree.rebuild(&mut items);
        Movers { drive, from, entities, tree }
    }

    pub fn is_empty(&self) -> bool {
        self.entities.is_empty()
    }

    /// The entry of a mover, and the matrix that it had before.
    pub fn get<'a>(&self, entity: Entity, index: &'a Index) -> Option<(&'a Entry, Affine2)> {
        let from = *self.from.get(&entity)?;
        Some((index.get(entity)?, from))
    }

    pub fn has(&self, entity: Entity) -> bool {
        self.from.contains_key(&entity)
    }

    /// Visits those that have passed over the area.
    #[inline]
    pub fn within(&self, area: Bounds, mut visit: impl FnMut(Entity)) {
        self.tree.within(area, Lanes::All, |place| visit(self.entities[place as usize]));
    }
}
