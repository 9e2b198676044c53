//! An exact copy of a store: its values, and all that decides ids, the order of visits and settling.
//!
//! `restore` puts one back. An image and a store list their columns in one order: those of each
//! group, and then the tail of each pool.
#![allow(unsafe_code)]

use std::any::TypeId;
use std::ptr::NonNull;
use std::sync::Arc;

use super::group::{Group, LooseCount};
use super::pool::Settling;
use super::roster::Roster;
use super::store::Store;
use super::type_info::TypeInfo;
use super::values::Values;
use crate::entity::Entity;
use crate::kind::TypeIndex;

#[derive(Default)]
pub(crate) struct StoreImage {
    pub(super) roster: Arc<Roster>,
    /// In the order of their first use.
    pub(super) pools: Vec<PoolImage>,
    pub(super) groups: Vec<GroupImage>,
    pub(super) loose_types: Vec<TypeIndex>,
    /// A column of a type that was left out has no values.
    pub(super) columns: Vec<Values>,
    /// Whether the fields above agree. They do not after a capture that panicked.
    pub(super) is_whole: bool,
}

#[derive(Default)]
pub(super) struct GroupImage {
    pub types: Vec<TypeIndex>,
    /// One count for each entity.
    pub loose: Vec<LooseCount>,
}

impl GroupImage {
    pub fn has_types_of(&self, group: &Group) -> bool {
        group.types().eq(self.types.iter().copied())
    }
}

pub(super) struct PoolImage {
    pub ty: TypeIndex,
    pub info: &'static TypeInfo,
    pub owners: Vec<Entity>,
    pub settling: Settling,
}

/// One column of a store, or one pool's tail.
pub(super) struct ColumnView<'s> {
    pub ty: TypeIndex,
    pub info: &'static TypeInfo,
    pub start: NonNull<u8>,
    /// The owner of each value.
    pub entities: &'s [Entity],
}

impl Store {
    pub(super) fn columns(&self) -> impl Iterator<Item = ColumnView<'_>> {
        let grouped = self.groups.iter().flat_map(|group| {
            group.columns.iter().map(|(ty, column)| ColumnView {
                ty: *ty,
                info: column.info,
                start: column.start(),
                entities: group.entities(),
            })
        });
        let tails = self.used.iter().map(|&ty| {
            let pool = self.pool(ty);
            ColumnView { ty, info: pool.info(), start: pool.tail_start(), entities: pool.owners() }
        });
        grouped.chain(tails)
    }

    /// A type that some entity has, that is not `Clone` and that is not left out.
    pub(crate) fn find_uncloneable(&self, left_out: &[TypeId]) -> Option<&'static TypeInfo> {
        let mut in_use = self.columns().filter(|column| !column.entities.is_empty());
        let column = in_use.find(|it| !it.info.is_clone() && !left_out.contains(&it.info.id))?;
        Some(column.info)
    }

    /// Copies the store into an image, whose memory is used again.
    ///
    /// # Panics
    /// If [`find_uncloneable`](Store::find_uncloneable) finds a type, or a clone panics.
    pub(crate) fn capture(&self, image: &mut StoreImage, left_out: &[TypeId]) {
        image.is_whole = false;
        self.capture_values(&mut image.columns, left_out);
        self.capture_groups(&mut image.groups);
        self.capture_pools(&mut image.pools);
        self.capture_roster(&mut image.roster);
        image.loose_types.clone_from(&self.loose_types);
        image.is_whole = true;
    }

    fn capture_values(&self, copies: &mut Vec<Values>, left_out: &[TypeId]) {
        copies.resize_with(self.columns().count(), || Values::new(TypeInfo::BLANK));
        for (copy, column) in copies.iter_mut().zip(self.columns()) {
            let len = if left_out.contains(&column.info.id) { 0 } else { column.entities.len() };
            // Room to spare lets a world that grows a little use the same memory next time.
            let capacity = copy.capacity_for(len);
            // SAFETY: by invariants 2 and 4 the column has a live value for each of its entities.
            unsafe { copy.clone_from_raw(column.info, column.start, len, capacity) };
        }
    }

    fn capture_groups(&self, images: &mut Vec<GroupImage>) {
        images.resize_with(self.groups.len(), GroupImage::default);
        for (image, group) in images.iter_mut().zip(&self.groups) {
            image.types.clear();
            image.types.extend(group.types());
            group.loose[..group.entities().len()].clone_into(&mut image.loose);
        }
    }

    fn capture_pools(&self, images: &mut Vec<PoolImage>) {
        images.truncate(self.used.len());
        for (place, &ty) in self.used.iter().enumerate() {
            let pool = self.pool(ty);
            let mut owners = images
                .get_mut(place)
                .map(|old| std::mem::take(&mut old.owners))
                .unwrap_or_default();
            pool.owners().clone_into(&mut owners);
            let image = PoolImage { ty, info: pool.info(), owners, settling: pool.settling() };
            match images.get_mut(place) {
                Some(old) => *old = image,
                None => images.push(image),
            }
        }
    }
}

impl StoreImage {
    pub fn len(&self) -> usize {
        self.roster.table.len()
    }

    pub fn estimated_bytes(&self) -> usize {
        let values =
            self.columns.iter().map(|values| size_of::<Values>() + values.allocated_bytes());
        let counts = self.groups.iter().map(|group| size_of_val(&group.loose[..]));
        let owners = self.pools.iter().map(|pool| size_of_val(&pool.owners[..]));
        values.chain(counts).chain(owners).sum::<usize>() + self.roster.estimated_bytes()
    }

    /// The size of all values of one type, with an entity for each.
    pub fn bytes_with_owners(&self, info: &TypeInfo) -> usize {
        let columns = self.columns.iter().filter(|values| values.info().id == info.id);
        columns.map(|values| values.len() * (info.size() + size_of::<Entity>())).sum()
    }
}
