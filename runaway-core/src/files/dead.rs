//! The names under which a save writes dead entities.
//!
//! They are numbered in the order in which the text meets them, so that the text does not depend on
//! which ids a world has used up. One that was loaded as dead keeps its name.

use crate::entity::Entity;
use crate::hash::Map;
use crate::sort;

/// A name is itself an id that is never alive: the one that `load` gives the entity.
#[derive(Default)]
pub(super) struct DeadNames {
    names: Map<Entity, Entity>,
    /// The reverse of `names`. No two share a name, since they may be keys of one map.
    entities: Map<Entity, Entity>,
    next_number: u32,
    /// If set, no new name is given, and the entities that need one are listed here.
    pub held_back: Option<Vec<Entity>>,
}

impl DeadNames {
    /// `None` while new names are held back.
    pub fn name(&mut self, entity: Entity) -> Option<Entity> {
        if let Some(&name) = self.names.get(&entity) {
            return Some(name);
        }
        let mut name = entity;
        while !name.is_never_alive() || self.entities.contains_key(&name) {
            if let Some(waiting) = &mut self.held_back {
                waiting.push(entity);
                return None;
            }
            name = Entity::never_alive(self.next_number);
            self.next_number += 1;
        }
        self.names.insert(entity, name);
        self.entities.insert(name, entity);
        Some(name)
    }

    pub fn entity_named(&self, name: Entity) -> Option<Entity> {
        self.entities.get(&name).copied()
    }

    /// Each name that is not its entity's own id, with that entity, in the order of the names.
    pub fn renamed(&self) -> Vec<(Entity, Entity)> {
        let pairs = self.entities.iter().map(|(&name, &entity)| (name, entity));
        let mut renamed: Vec<_> = pairs.filter(|(name, entity)| name != entity).collect();
        sort::sort(&mut renamed);
        renamed
    }
}
