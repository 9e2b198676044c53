//! Makes a store exactly what an image of it says.
//!
//! Cloning and dropping are user code, and may panic. So the values are first cloned into spare
//! columns, which leaves the store alone. They then trade places with the store's own columns, which
//! runs no user code, and the old values are dropped last. Values that are `Copy` need no such care,
//! and are written straight over the old ones.
#![allow(unsafe_code)]

use std::any::TypeId;
use std::ptr::NonNull;

use super::column::move_value;
use super::group::{GroupId, one_fewer};
use super::image::StoreImage;
use super::store::{Store, discard};
use super::type_info::TypeInfo;
use super::values::Values;
use crate::entity::Entity;
use crate::hash::Set;
use crate::kind::TypeIndex;

/// The columns that a world's last restore left over. The next one uses their memory.
#[derive(Default)]
pub(crate) struct SpareColumns(Vec<Values>);

impl SpareColumns {
    pub fn drop_values(&mut self) {
        for values in &mut self.0 {
            values.clear();
        }
    }
}

/// An image's values, cloned and ready to go into the store that made them ready.
pub(crate) struct Staged<'a> {
    image: &'a StoreImage,
    /// Each has a value for every entity of its group or pool, unless its type is left out or is `Copy`.
    columns: Vec<Values>,
    /// The types whose values stay as they are now.
    left_out: Vec<TypeId>,
}

/// A value of a type that is left out, on its way from the old columns to the new.
struct Kept {
    entity: Entity,
    ty: TypeIndex,
    info: &'static TypeInfo,
    value: NonNull<u8>,
}

impl StoreImage {
    /// For each column, how many entities it is for and the group that it is in.
    fn column_sizes(&self) -> impl Iterator<Item = (usize, Option<usize>)> {
        let grouped = self.groups.iter().enumerate().flat_map(|(place, group)| {
            std::iter::repeat_n((group.loose.len(), Some(place)), group.types.len())
        });
        grouped.chain(self.pools.iter().map(|pool| (pool.owners.len(), None)))
    }
}

fn is_copied(values: &Values, left_out: &[TypeId]) -> bool {
    values.info().is_copy && !left_out.contains(&values.info().id)
}

impl Store {
    /// Clones an image's values. The types in `left_out` are passed over, and so are any that the
    /// image was made without.
    pub(crate) fn stage<'a>(
        &self,
        image: &'a StoreImage,
        left_out: &[TypeId],
        spare: SpareColumns,
    ) -> Staged<'a> {
        assert!(image.is_whole, "the caller has checked that the image is whole");
        let mut left_out = left_out.to_vec();
        for (values, (len, _)) in image.columns.iter().zip(image.column_sizes()) {
            if values.len() != len && !left_out.contains(&values.info().id) {
                left_out.push(values.info().id);
            }
        }
        let mut columns = spare.0;
        columns.resize_with(image.columns.len(), || Values::new(TypeInfo::BLANK));
        let sources = image.columns.iter().zip(image.column_sizes());
        for (copy, (source, (len, group))) in columns.iter_mut().zip(sources) {
            if is_copied(source, &left_out) {
                copy.reset(source.info(), 0);
                continue;
            }
            let capacity = group.map_or(len, |group| self.capacity_after_restore(image, group));
            let cloned = if left_out.contains(&source.info().id) { 0 } else { source.len() };
            // SAFETY: `source` has that many live values of its type.
            unsafe { copy.clone_from_raw(source.info(), source.start(), cloned, capacity) };
        }
        Staged { image, columns, left_out }
    }

    /// A group keeps the capacity that it has, so that a game which rolls back allocates nothing. One
    /// that only shares its place in the list does not, since its values may be far larger.
    fn capacity_after_restore(&self, image: &StoreImage, place: usize) -> usize {
        let saved = &image.groups[place];
        let same = self.groups.get(place).filter(|group| saved.has_types_of(group));
        same.map_or(0, |group| group.loose.len()).max(saved.loose.len())
    }

    /// Swaps the staged values in. It runs no user code: the old values are in the columns that it
    /// returns and in the trash, for the caller to drop.
    pub(crate) fn restore(&mut self, staged: Staged) -> SpareColumns {
        let Staged { image, mut columns, left_out } = staged;
        let kept = self.list_values_of(&left_out);
        let capacities: Vec<usize> = (0..image.groups.len())
            .map(|place| self.capacity_after_restore(image, place))
            .collect();
        let mut old_columns = self.take_columns(&left_out);
        let sources = image.columns.iter().zip(image.column_sizes());
        for (place, (source, (len, group))) in sources.enumerate() {
            if is_copied(source, &left_out) {
                let old =
                    old_columns.get_mut(place).filter(|old| old.info().id == source.info().id);
                if let Some(old) = old {
                    std::mem::swap(old, &mut columns[place]);
                }
                columns[place].copy_from(source, group.map_or(len, |group| capacities[group]));
            }
        }
        if !self.has_layout_of(image) {
            self.rebuild_layout(image);
        }
        let has_same_entities = self.agrees_with(&image.roster);

        let mut columns = columns.into_iter().map(Values::into_column);
        // SAFETY: the store has the image's groups and pools, without columns. The staged columns
        // come in the same order, have room for their entities, and hold their values. The image
        // was made from a store for which invariants 1 to 4 held, so they hold again, except that
        // the columns of left-out types have holes. `carry_over` fills or removes each of those.
        unsafe {
            for (place, (group, saved)) in self.groups.iter_mut().zip(&image.groups).enumerate() {
                let entities = (!has_same_entities).then(|| image.roster.entities(place));
                group.refill(
                    &mut columns,
                    entities,
                    &saved.loose,
                    capacities[place],
                    &mut self.pools,
                );
            }
            for (saved, tail) in image.pools.iter().zip(columns) {
                self.pools[saved.ty.get()].refill(tail, &saved.owners, saved.settling);
            }
            if !has_same_entities {
                self.table.copy_from(&image.roster.table);
            }
            self.table.note_new_layout();
            self.contents = super::Era::default();
            self.note_agreement(&image.roster);
            self.loose_types.clone_from(&image.loose_types);
            self.carry_over(kept, &left_out);
        }
        SpareColumns(old_columns)
    }

    fn list_values_of(&self, types: &[TypeId]) -> Vec<Kept> {
        let mut kept = Vec::new();
        for column in self.columns().filter(|column| types.contains(&column.info.id)) {
            for (row, &entity) in column.entities.iter().enumerate() {
                // SAFETY: the column has a row for each of its entities.
                let value = unsafe { column.start.add(row * column.info.size()) };
                kept.push(Kept { entity, ty: column.ty, info: column.info, value });
            }
        }
        kept
    }

    /// Takes the columns of every group and pool. Those of left-out types keep their
    /// bytes, but do not own the values any more.
    fn take_columns(&mut self, left_out: &[TypeId]) -> Vec<Values> {
        let mut taken = Vec::new();
        let mut take = |column: super::column::Column, len: usize| {
            let owned = if left_out.contains(&column.info.id) { 0 } else { len };
            // SAFETY: the group or pool had `len` live values there, and has given them up.
            taken.push(unsafe { Values::from_column(column, owned) });
        };
        for group in &mut self.groups {
            group.give_up_columns(&mut take);
        }
        for ty in &self.used {
            self.pools[ty.get()].give_up_tail(&mut take);
        }
        taken
    }

    fn has_layout_of(&self, image: &StoreImage) -> bool {
        self.used.iter().eq(image.pools.iter().map(|pool| &pool.ty))
            && self.groups.len() == image.groups.len()
            && self.groups.iter().zip(&image.groups).all(|(group, saved)| saved.has_types_of(group))
    }

    /// Replaces the groups and pools, which have given up their columns, by empty ones like the image's.
    #[cold]
    fn rebuild_layout(&mut self, image: &StoreImage) {
        for group in &mut self.groups {
            group.forget_entities();
        }
        let mut fresh = Store::default();
        std::mem::swap(&mut fresh.trash, &mut self.trash);
        for pool in &image.pools {
            fresh.add_pool(pool.ty, pool.info);
        }
        // Each active group is made together with its inactive twin.
        for (place, group) in image.groups.iter().enumerate().step_by(2) {
            let id = fresh.group_of(&mut group.types.clone());
            debug_assert_eq!(id, GroupId::new(place));
        }
        *self = fresh;
    }

    /// Gives each value of a left-out type back to its entity if that is alive, and takes the type
    /// from the entities that had it in the image but have no value now.
    ///
    /// # Safety
    /// Every row of those types' columns and tails is a hole. Each of `kept` is a live value outside
    /// the store, which the caller gives up, and no two have the same entity and type.
    unsafe fn carry_over(&mut self, kept: Vec<Kept>, left_out: &[TypeId]) {
        if left_out.is_empty() {
            return;
        }
        let holes = self.list_values_of(left_out);
        let with_value: Set<_> = kept.iter().map(|kept| (kept.entity, kept.ty)).collect();
        // SAFETY: places are looked up afresh after each move. Moves copy a hole's bytes but never
        // read them as a value, and by the end each hole has been either filled or removed.
        unsafe {
            for Kept { entity, ty, info, value } in kept {
                let Some(place) = self.place(entity) else {
                    discard(&mut self.trash, info, value.as_ptr());
                    continue;
                };
                let destination = match self.pool(ty).find_untyped(place) {
                    Some(hole) => hole,
                    None => self.add_loose(entity, ty, info),
                };
                move_value(value.as_ptr(), destination.as_ptr(), info.size());
            }
            for Kept { entity, ty, info, .. } in holes {
                if with_value.contains(&(entity, ty)) {
                    continue;
                }
                let place = self.place(entity).expect("a column's entities are alive");
                if self.pools[ty.get()].take(entity.slot(), info.size(), |_| ()).is_some() {
                    let count = self.loose_count(place);
                    *count = one_fewer(*count);
                } else {
                    self.regroup_without(place, ty);
                }
            }
        }
    }
}
