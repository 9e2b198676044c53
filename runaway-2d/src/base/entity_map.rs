//! A map from entities that is filled anew in each frame.

use runaway::prelude::*;

/// A look-up is two array reads, clearing takes no time, and entries keep the order of their insertion.
#[derive(Clone)]
pub(crate) struct EntityMap<T> {
    entries: Vec<(Entity, T)>,
    /// By entity index, a place in `entries`. It is out of date unless that place names the entity.
    places: Vec<u32>,
}

impl<T> Default for EntityMap<T> {
    fn default() -> Self {
        EntityMap { entries: Vec::new(), places: Vec::new() }
    }
}

impl<T> EntityMap<T> {
    pub fn clear(&mut self) {
        self.entries.clear();
    }

    #[inline]
    pub fn entries(&self) -> &[(Entity, T)] {
        &self.entries
    }

    #[inline(always)]
    pub fn get(&self, entity: Entity) -> Option<&T> {
        Some(&self.entries[self.place_of(entity)?].1)
    }

    #[inline]
    pub fn get_or_insert_with(&mut self, entity: Entity, make: impl FnOnce() -> T) -> &mut T {
        let place = self.place_of(entity).unwrap_or_else(|| {
            let index = entity.index() as usize;
            if index >= self.places.len() {
                self.places.resize(index + 1, 0);
            }
            self.places[index] = self.entries.len() as u32;
            self.entries.push((entity, make()));
            self.entries.len() - 1
        });
        &mut self.entries[place].1
    }

    #[inline(always)]
    fn place_of(&self, entity: Entity) -> Option<usize> {
        if self.entries.is_empty() {
            return None;
        }
        let place = *self.places.get(entity.index() as usize)? as usize;
        let (owner, _) = self.entries.get(place)?;
        (*owner == entity).then_some(place)
    }
}
