//! Spawns entities whose component types are only known at run time, as those of files are.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ptr::NonNull;

use super::group::GroupId;
use super::store::Store;
use super::type_info::TypeInfo;
use crate::entity::Entity;
use crate::kind::{Component, TypeIndex};
use crate::storage::Bundle;

/// A list of distinct component types, made ready for one store.
#[derive(Clone)]
pub(crate) struct SpawnLayout {
    /// `None` if the store has too many groups already.
    group: Option<GroupId>,
    /// For each column of the group, its type's place in the list.
    parts: Box<[usize]>,
}

/// Where one value of a new entity goes.
pub(crate) struct Destination<'h> {
    location: RowOrLoose<'h>,
    brand: Brand<'h>,
}

enum RowOrLoose<'h> {
    Row(TypeIndex, NonNull<u8>),
    Loose(&'h mut Store, Entity),
}

/// Proves that the [`Destination`] with the same lifetime has been filled.
pub(crate) struct Filled<'h>(Brand<'h>);

/// Makes `'h` invariant, so that the proof for one destination cannot be passed off as another's.
type Brand<'h> = PhantomData<fn(&'h ()) -> &'h ()>;

impl<'h> Destination<'h> {
    #[inline]
    pub fn fill<T: Component>(self, value: T) -> Filled<'h> {
        match self.location {
            RowOrLoose::Row(ty, address) => {
                assert!(ty == TypeIndex::of::<T>(), "a value goes in the column of its own type");
                // SAFETY: the address is that of a spare row in a column of `T`.
                unsafe { address.cast::<T>().write(value) }
            }
            RowOrLoose::Loose(store, entity) => _ = store.insert(entity, value.into_parts()),
        }
        Filled(self.brand)
    }
}

impl Store {
    pub(crate) fn spawn_layout(&mut self, list: &[(TypeIndex, &'static TypeInfo)]) -> SpawnLayout {
        for &(ty, info) in list {
            self.add_pool(ty, info);
        }
        let mut types: Vec<_> = list.iter().map(|&(ty, _)| ty).collect();
        let place_of =
            |ty: &TypeIndex| list.iter().position(|(listed, _)| listed == ty).unwrap_or_default();
        assert!(
            types.iter().enumerate().all(|(place, ty)| place_of(ty) == place),
            "a layout names each type once"
        );
        let group = self.group_within_limit(&mut types);
        SpawnLayout { group, parts: types.iter().map(place_of).collect() }
    }

    /// Spawns an entity under a reserved id. `fill` is called once for each type, with that type's
    /// place in the layout's list. If it panics, the entity is not spawned, and values may leak.
    #[inline]
    pub(crate) fn spawn_with_layout(
        &mut self,
        entity: Entity,
        layout: &SpawnLayout,
        mut fill: impl for<'h> FnMut(usize, Destination<'h>) -> Filled<'h>,
    ) {
        let Some(id) = layout.group else { return self.spawn_loosely(entity, layout, fill) };
        self.table.make_room(entity);
        let group = &mut self.groups[id.get()];
        let row = group.next_row(&mut self.pools, &mut self.table);
        for (place, (ty, column)) in group.columns.iter().enumerate() {
            let address = NonNull::new(column.at(row)).expect("a column is never at address zero");
            fill(
                layout.parts[place],
                Destination { location: RowOrLoose::Row(*ty, address), brand: PhantomData },
            );
        }
        // SAFETY: each `Filled` shows that one column has been written, and the table has room.
        unsafe {
            group.push(entity);
            self.table.add(entity, id, row);
        }
    }

    #[cold]
    fn spawn_loosely(
        &mut self,
        entity: Entity,
        layout: &SpawnLayout,
        mut fill: impl for<'h> FnMut(usize, Destination<'h>) -> Filled<'h>,
    ) {
        /// Despawns the entity again if `fill` panics.
        struct Unfinished<'s> {
            store: &'s mut Store,
            entity: Entity,
        }

        impl Drop for Unfinished<'_> {
            fn drop(&mut self) {
                self.store.despawn(self.entity);
            }
        }

        self.spawn(entity, ());
        let unfinished = Unfinished { store: self, entity };
        for &part in &layout.parts {
            fill(
                part,
                Destination {
                    location: RowOrLoose::Loose(unfinished.store, entity),
                    brand: PhantomData,
                },
            );
        }
        std::mem::forget(unfinished);
    }
}
