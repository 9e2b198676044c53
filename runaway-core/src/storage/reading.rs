//! Reads whole columns and single values, for code outside storage that uses no `unsafe`.
#![allow(unsafe_code)]

use std::fmt;
use std::sync::atomic::Ordering::Relaxed;

use super::group::GroupId;
use super::store::Store;
use crate::entity::Entity;
use crate::kind::{Component, TypeIndex};

impl Store {
    /// A group's column of `T`, row for row with its entities, if it has one.
    pub(crate) fn column<T: Component>(&self, group: GroupId) -> Option<&[T]> {
        let group = self.group(group);
        let column = self.pool(TypeIndex::of::<T>()).column(group.id)?;
        // SAFETY: by invariant 2 the column has a live `T` for each entity. The caller borrows the
        // store, and no function that writes is running.
        Some(unsafe { std::slice::from_raw_parts(column.cast().as_ptr(), group.entities().len()) })
    }

    /// Visits every value of `T`, those of inactive entities too, in no useful order.
    #[inline]
    pub(crate) fn for_each_value<T: Component>(&self, mut visit: impl FnMut(Entity, &T)) {
        let pool = self.pool(TypeIndex::of::<T>());
        for group in pool.groups.iter().flat_map(|&active| [active, active.with_active(false)]) {
            let values = self.column(group).expect("a pool lists the groups that have its type");
            for (&entity, value) in self.group(group).entities().iter().zip(values) {
                visit(entity, value);
            }
        }
        for &entity in pool.owners() {
            visit(entity, self.get(entity).expect("an owner has a value"));
        }
    }

    /// In no useful order.
    pub(crate) fn inactive_entities(&self) -> impl Iterator<Item = Entity> {
        let groups = self.groups.iter().filter(|group| !group.id.is_active());
        groups.flat_map(|group| group.entities().iter().copied())
    }

    /// A number that stays the same for as long as no grouped value of the type can have changed.
    pub(crate) fn version(&mut self, ty: TypeIndex) -> u64 {
        self.pools.get_mut(ty.get()).map_or(0, |pool| pool.version())
    }

    /// A number that stays the same for as long as this column has not been lent mutably.
    pub(crate) fn lend_count(&self, ty: TypeIndex, group: GroupId) -> u64 {
        let Some(count) = self.pool(ty).lend_counts.get(group.get()) else { return 0 };
        let (count, was_lent) = count.read();
        if was_lent {
            self.version_readings.fetch_add(1, Relaxed);
        }
        count
    }

    /// While it stays the same, a column that has been noted as lent need not be noted again.
    #[inline(always)]
    pub(crate) fn version_readings(&self) -> u64 {
        self.version_readings.load(Relaxed)
    }

    /// An entity's value, if it has one and the type can be printed.
    pub(crate) fn printable(&self, entity: Entity, ty: TypeIndex) -> Option<impl fmt::Debug> {
        let place = self.place(entity)?;
        let pool = self.pool(ty);
        let print = pool.info().print?;
        // SAFETY: the place is current, so this is a live value of the pool's type. The result borrows
        // the store, so the value stays where it is.
        unsafe {
            let value = pool.find_untyped(place)?;
            Some(fmt::from_fn(move |f| print(value.as_ptr(), f)))
        }
    }
}
