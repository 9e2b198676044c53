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

    /// Brings mirror number `mirror` up to date with a group, and lists the rows whose values it finds
    /// changed. Other entities have come to lie at `moved_rows`.
    fn search_group(
        &mut self,
        store: &Store,
        mirror: usize,
        group: GroupId,
        moved_rows: &[usize],
        changed_rows: &mut Vec<usize>,
    );

    /// Whether the entity's value differs from the one that was seen, or none was.
    fn differs(&self, store: &Store, entity: Entity) -> bool;

    /// Sets the flag of each of these entities for which [`differs`](Watch::differs) holds. One loop for
    /// all lets the processor overlap the look-ups.
    fn flag_differing(&self, store: &Store, candidates: &mut [(Place, bool)]);

    /// Remembers the values of these entities. Those that differ even from their own copies, as a NaN
    /// does, are added to `suspects`.
    fn record(&mut self, store: &Store, places: &[Place], suspects: &mut Vec<Entity>);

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
        changed_rows: &mut Vec<usize>,
    ) {
        let column = store.column::<T>(group).expect("a mirrored group has each watched type");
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
                changed_rows.push(row);
            });
        }
        mirror.extend_from_slice(&column[mirror.len()..]);
    }

    fn differs(&self, store: &Store, entity: Entity) -> bool {
        self.seen.get(entity) != store.get::<T>(entity)
    }

    fn flag_differing(&self, store: &Store, candidates: &mut [(Place, bool)]) {
        let mut values = ValuesAt::<T>::new(store);
        for (place, differs) in candidates {
            *differs |= self.seen.get(place.entity) != values.get(*place);
        }
    }

    fn record(&mut self, store: &Store, places: &[Place], suspects: &mut Vec<Entity>) {
        let mut values = ValuesAt::<T>::new(store);
        for &place in places {
            let entity = place.entity;
            let Some(value) = values.get(place) else { continue };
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

/// Finds values by their places, which saves a look in the entity table. Places come in runs of one group.
struct ValuesAt<'s, T> {
    store: &'s Store,
    group: Option<GroupId>,
    /// It is empty if the group has no column of `T`.
    column: &'s [T],
}

impl<'s, T: Component> ValuesAt<'s, T> {
    fn new(store: &'s Store) -> Self {
        ValuesAt { store, group: None, column: &[] }
    }

    #[inline(always)]
    fn get(&mut self, place: Place) -> Option<&'s T> {
        if self.group != Some(place.group) {
            self.group = Some(place.group);
            self.column = self.store.column(place.group).unwrap_or_default();
        }
        self.column.get(place.row).or_else(|| self.store.get(place.entity))
    }
}
