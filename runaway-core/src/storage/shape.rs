//! Spawns entities whose component types are only known at run time, as those of files are.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ptr::NonNull;

use super::column::TypeInfo;
use super::group::GroupId;
use super::store::Store;
use crate::entity::Entity;
use crate::kind::{Component, TypeIndex};
use crate::storage::Bundle;

/// A list of distinct component types, made ready for one store.
#[derive(Clone)]
pub(crate) struct Shape {
    /// `None` if the store has too many groups already.
    group: Option<GroupId>,
    /// For each column of the group, its type's place in the list.
    parts: Box<[usize]>,
}

/// Where one value of a new entity goes.
pub(crate) struct Hole<'h>(Spot<'h>, Brand<'h>);

enum Spot<'h> {
    Row(TypeIndex, NonNull<u8>),
    Loose(&'h mut Store, Entity),
}

/// Shows that the hole of the same lifetime has been filled.
pub(crate) struct Filled<'h>(Brand<'h>);

type Brand<'h> = PhantomData<fn(&'h ()) -> &'h ()>;

impl<'h> Hole<'h> {
    #[inline]
    pub fn fill<T: Component>(self, value: T) -> Filled<'h> {
        match self.0 {
            Spot::Row(ty, address) => {
                assert!(ty == TypeIndex::of::<T>(), "a value goes in the column of its own type");
                // SAFETY: the address is that of a spare row in a column of `T`.
                unsafe { address.cast::<T>().write(value) }
            }
            Spot::Loose(store, entity) => _ = store.insert(entity, value.into_parts()),
        }
        Filled(self.1)
    }
}

impl Store {
    pub(crate) fn shape(&mut self, list: &[(TypeIndex, &'static TypeInfo)]) -> Shape {
        list.iter().for_each(|&(ty, info)| self.add_pool(ty, info));
        let mut types: Vec<_> = list.iter().map(|&(ty, _)| ty).collect();
        let place_of =
            |ty: &TypeIndex| list.iter().position(|(listed, _)| listed == ty).unwrap_or_default();
        assert!(
            types.iter().enumerate().all(|(place, ty)| place_of(ty) == place),
            "the types differ"
        );
        let group = self.group_within_limit(&mut types);
        Shape { group, parts: types.iter().map(place_of).collect() }
    }

    /// Brings a reserved id to life. `fill` is called once with each place in the shape's list. If
    /// it panics, the entity is not spawned, and values may leak.
    #[inline]
    pub(crate) fn spawn_shape(
        &mut self,
        entity: Entity,
        shape: &Shape,
        mut fill: impl for<'h> FnMut(usize, Hole<'h>) -> Filled<'h>,
    ) {
        let Some(id) = shape.group else { return self.spawn_loosely(entity, shape, fill) };
        self.table.make_room(entity);
        let group = &mut self.groups[id.get()];
        let row = group.next_row(&mut self.pools);
        for (place, (ty, column)) in group.columns.iter().enumerate() {
            let address = NonNull::new(column.at(row)).expect("a column is never at address zero");
            fill(shape.parts[place], Hole(Spot::Row(*ty, address), PhantomData));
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
        shape: &Shape,
        mut fill: impl for<'h> FnMut(usize, Hole<'h>) -> Filled<'h>,
    ) {
        struct Unfinished<'s>(&'s mut Store, Entity);

        impl Drop for Unfinished<'_> {
            fn drop(&mut self) {
                self.0.despawn(self.1);
            }
        }

        self.spawn(entity, ());
        let unfinished = Unfinished(self, entity);
        for &part in &shape.parts {
            fill(part, Hole(Spot::Loose(unfinished.0, entity), PhantomData));
        }
        std::mem::forget(unfinished);
    }
}
