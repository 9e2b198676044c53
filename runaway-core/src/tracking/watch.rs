//! Watches one component type for one function with the option `changed`.
//!
//! `&mut T` is a plain reference, so a write cannot be trapped. A change is found by comparing with a
//! kept copy, and there are two of those. `seen` is by entity, and decides what has changed. The
//! *mirrors* are by group and row, like the store's own columns. They only narrow the search, since
//! two columns can be compared many rows at a time.

use std::any::Any;

use super::mirror::for_each_difference;
use super::seen::Seen;
use crate::entity::Entity;
use crate::kind::{Component, TypeIndex};
use crate::storage::{GroupId, Place, Store};

/// A [`WatchOf`] whose type is hidden.
pub trait Watch: Any + Send + Sync {
    fn ty(&self) -> TypeIndex;

    /// A copy of what it has seen, with no mirrors.
    fn fork(&self) -> Box<dyn Watch>;

    /// Throws the mirrors away, and adds every entity that it has seen to `suspects`.
    fn start_afresh(&mut self, suspects: &mut Vec<Entity>);

    /// Finds out whether any grouped value can have been written since this was last called.
    fn start_search(&mut self, store: &mut Store);

    /// Brings mirror number `mirror` up to date with a group, and adds the entities whose values it
    /// finds changed to `suspects`. Other entities have come to lie at `moved_rows`.
    fn search_group(
        &mut self,
        store: &Store,
        mirror: usize,
        group: GroupId,
        moved_rows: &[usize],
        suspects: &mut Vec<Entity>,
    );

    /// Whether the entity's value differs from the one that was seen, or none was.
    fn differs(&self, store: &Store, entity: Entity) -> bool;

    /// Sets the flag of each of these entities for which [`differs`](Watch::differs) holds. One loop for
    /// all lets the processor overlap the look-ups.
    fn flag_differing(&self, store: &Store, candidates: &mut [(Place, bool)]);

    /// Remembers the values of these entities. Those that differ even from their own copies, as a NaN
    /// does, are added to `suspects`.
    fn record(&mut self, store: &Store, entities: &[Entity], suspects: &mut Vec<Entity>);

    fn forget(&mut self, entity: Entity);

    fn seen_value(&self, entity: Entity) -> Option<&dyn Any>;

    /// `value` has the watched type. The next search must start afresh.
    fn set_seen_value(&mut self, entity: Entity, value: Box<dyn Any>);

    /// Its `Seen<T>`.
    fn seen(&self) -> &dyn Any;
}

pub(crate) struct WatchOf<T> {
    seen: Seen<T>,
    mirrors: Vec<Vec<T>>,
    /// That of the type's pool, at the start of the last search.
    version: u64,
    was_lent: bool,
}

impl<T: Component + Clone + PartialEq> WatchOf<T> {
    pub fn boxed() -> Box<dyn Watch> {
        WatchOf::with_seen(Seen::<T>::default())
    }

    fn with_seen(seen: Seen<T>) -> Box<dyn Watch> {
        Box::new(WatchOf { seen, mirrors: Vec::new(), version: 0, was_lent: false })
    }
}

impl<T: Component + Clone + PartialEq> Watch for WatchOf<T> {
    fn ty(&self) -> TypeIndex {
        TypeIndex::of::<T>()
    }

    fn fork(&self) -> Box<dyn Watch> {
        WatchOf::with_seen(self.seen.clone())
    }

    fn start_afresh(&mut self, suspects: &mut Vec<Entity>) {
        self.mirrors.clear();
        suspects.extend(self.seen.iter().map(|(entity, _)| entity));
    }

    fn start_search(&mut self, store: &mut Store) {
        let version = store.version(self.ty());
        self.was_lent = version != self.version;
        self.version = version;
    }

    fn search_group(
        &mut self,
        store: &Store,
        mirror: usize,
        group: GroupId,
        moved_rows: &[usize],
        suspects: &mut Vec<Entity>,
    ) {
        let column = store.column::<T>(group).expect("a mirrored group has each watched type");
        let entities = store.group(group).entities();
        if self.mirrors.len() <= mirror {
            self.mirrors.resize_with(mirror + 1, Vec::new);
        }
        let mirror = &mut self.mirrors[mirror];
        mirror.truncate(column.len());
        for &row in moved_rows {
            mirror[row].clone_from(&column[row]);
        }
        if self.was_lent {
            for_each_difference(mirror, column, |row, kept| {
                kept.clone_from(&column[row]);
                suspects.push(entities[row]);
            });
        }
        mirror.extend_from_slice(&column[mirror.len()..]);
    }

    fn differs(&self, store: &Store, entity: Entity) -> bool {
        self.seen.get(entity) != store.get::<T>(entity)
    }

    fn flag_differing(&self, store: &Store, candidates: &mut [(Place, bool)]) {
        for (place, differs) in candidates {
            *differs |= self.seen.get(place.entity) != store.get::<T>(place.entity);
        }
    }

    fn record(&mut self, store: &Store, entities: &[Entity], suspects: &mut Vec<Entity>) {
        for &entity in entities {
            let Some(value) = store.get::<T>(entity) else { continue };
            let copy = value.clone();
            if copy != *value {
                suspects.push(entity);
            }
            self.seen.set(entity, copy);
        }
    }

    fn forget(&mut self, entity: Entity) {
        self.seen.remove(entity);
    }

    fn seen_value(&self, entity: Entity) -> Option<&dyn Any> {
        Some(self.seen.get(entity)?)
    }

    fn set_seen_value(&mut self, entity: Entity, value: Box<dyn Any>) {
        self.seen.set(entity, *value.downcast().expect("the caller has matched the types"));
    }

    fn seen(&self) -> &dyn Any {
        &self.seen
    }
}
