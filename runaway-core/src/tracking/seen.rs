//! The value that each entity had when a function last ran.

use std::ops::Deref;

use crate::entity::Entity;

/// What the entity's `T` was at the end of this function's last run. It is `None` for an entity that
/// the function meets for the first time.
///
/// A function with the option `changed(T)` can take it as a parameter.
///
/// ```
/// # use runaway::prelude::*;
/// use runaway::params::Previous;
///
/// #[derive(Component, Clone, PartialEq)]
/// struct Health(i32);
/// #[derive(Resource)]
/// struct DamageTaken(i32);
///
/// #[update(changed(Health))]
/// fn count_damage(health: &Health, before: Previous<Health>, taken: &mut DamageTaken) {
///     if let Some(before) = *before {
///         taken.0 += (before.0 - health.0).max(0);
///     }
/// }
///
/// // A unit test makes one itself.
/// let mut taken = DamageTaken(0);
/// count_damage(&Health(7), Previous(Some(&Health(10))), &mut taken);
/// assert_eq!(taken.0, 3);
/// ```
#[derive(Debug)]
#[doc(alias("Ref", "old_value", "is_added"))]
pub struct Previous<'a, T>(pub Option<&'a T>);

impl<T> Clone for Previous<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Previous<'_, T> {}

impl<'a, T> Deref for Previous<'a, T> {
    type Target = Option<&'a T>;

    fn deref(&self) -> &Option<&'a T> {
        &self.0
    }
}

/// A sparse set of values by entity. It holds at most one entity for each index.
#[derive(Clone)]
pub struct Seen<T> {
    /// By entity index, a place in `values`. It is out of date unless that place has this index.
    places: Vec<u32>,
    values: Vec<(Entity, T)>,
}

impl<T> Default for Seen<T> {
    fn default() -> Seen<T> {
        Seen { places: Vec::new(), values: Vec::new() }
    }
}

impl<T> Seen<T> {
    /// Where the value of this entity is, or that of an earlier one with its index.
    #[inline]
    fn place(&self, entity: Entity) -> Option<usize> {
        let place = *self.places.get(entity.slot())? as usize;
        (self.values.get(place)?.0.slot() == entity.slot()).then_some(place)
    }

    #[inline]
    pub fn get(&self, entity: Entity) -> Option<&T> {
        let (owner, value) = &self.values[self.place(entity)?];
        (*owner == entity).then_some(value)
    }

    /// In no useful order.
    pub fn iter(&self) -> impl Iterator<Item = (Entity, &T)> {
        self.values.iter().map(|(entity, value)| (*entity, value))
    }

    #[inline(always)]
    pub fn set(&mut self, entity: Entity, value: T) {
        match self.place(entity) {
            Some(place) => self.values[place] = (entity, value),
            None => self.add(entity, value),
        }
    }

    fn add(&mut self, entity: Entity, value: T) {
        if self.places.len() <= entity.slot() {
            self.places.resize(entity.slot() + 1, 0);
        }
        self.places[entity.slot()] = self.values.len() as u32;
        self.values.push((entity, value));
    }

    pub fn remove(&mut self, entity: Entity) {
        let Some(place) = self.place(entity).filter(|&place| self.values[place].0 == entity) else {
            return;
        };
        // It is dropped last, since that is user code.
        let _removed = self.values.swap_remove(place);
        if let Some((moved, _)) = self.values.get(place) {
            self.places[moved.slot()] = place as u32;
        }
    }
}
