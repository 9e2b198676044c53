//! Where a store's values lie, as plain data: what decides the order of visits and of settling.
//!
//! An arrangement may come from a file, so it is only advice. Whatever it says, every entity keeps
//! exactly its own values, and the invariants hold.
#![allow(unsafe_code)]

use std::mem::ManuallyDrop;

use super::column::move_value;
use super::group::GroupId;
use super::pool::Settling;
use super::store::Store;
use super::table::Place;
use super::type_info::TypeInfo;
use crate::entity::Entity;
use crate::hash::Set;
use crate::kind::TypeIndex;
use crate::sort;

/// Rearranging makes no more groups than this. The entities of any others get loose values.
const MOST_GROUPS: usize = 4096;

#[derive(Default)]
pub(crate) struct Arrangement {
    /// The listed ones are in the order in which they settle.
    pub pools: Vec<ArrangedPool>,
    /// Oldest first.
    pub groups: Vec<ArrangedGroup>,
}

pub(crate) struct ArrangedPool {
    /// These two describe one type.
    pub ty: TypeIndex,
    pub info: &'static TypeInfo,
    pub loose: Vec<Entity>,
    pub settling: Settling,
}

/// A group together with its inactive twin.
pub(crate) struct ArrangedGroup {
    pub types: Vec<TypeIndex>,
    pub entities: Vec<Entity>,
}

impl Store {
    pub(crate) fn arrangement(&self) -> Arrangement {
        let in_groups: Set<_> = self.groups.iter().flat_map(|group| group.types()).collect();
        let unlisted = self.used.iter().filter(|&&ty| {
            let settling = self.pool(ty).settling();
            !settling.listed && (in_groups.contains(&ty) || settling != Settling::default())
        });
        let pools = self.loose_types.iter().chain(unlisted).map(|&ty| {
            let pool = self.pool(ty);
            let loose = pool.owners().to_vec();
            ArrangedPool { ty, info: pool.info(), loose, settling: pool.settling() }
        });
        let groups = self.groups.as_chunks().0.iter().map(|[active, inactive]| ArrangedGroup {
            types: active.types().collect(),
            entities: [active.entities(), inactive.entities()].concat(),
        });
        Arrangement { pools: pools.collect(), groups: groups.collect() }
    }

    /// Moves every value to where `wanted` says. What that does not mention comes after what it does.
    /// No [`GroupId`] from before the call means anything afterwards.
    pub(crate) fn rearrange(&mut self, wanted: &Arrangement) {
        // Until the swap below, the new store holds mere copies of bytes, which it must never drop.
        let mut new = ManuallyDrop::new(Store::default());
        new.add_pools(self, wanted);
        new.table.copy_from(&self.table);
        let rows = new.plan_rows(self, wanted);
        // SAFETY: `plan_rows` gives each entity once, with a group whose types it has. So afterwards
        // invariants 1 and 2 hold in the new store, and the loose values that follow add 3 and 4.
        unsafe {
            for (place, group) in rows {
                new.copy_row(self, place, group);
            }
            let arranged = wanted.pools.iter().map(|pool| (pool.ty, &pool.loose[..]));
            for (ty, entities) in arranged.chain(self.columns().map(|it| (it.ty, it.entities))) {
                for &entity in entities {
                    new.copy_loose_unless_held(self, entity, ty);
                }
            }
        }
        let mut old = ManuallyDrop::new(std::mem::replace(self, ManuallyDrop::into_inner(new)));
        std::mem::swap(&mut self.trash, &mut old.trash);
        // Dropping a column frees its memory, and leaves its values alone.
        for group in &mut old.groups {
            group.give_up_columns(&mut |_, _| {});
            group.forget_entities();
        }
        for pool in &mut old.pools {
            pool.give_up_tail(&mut |_, _| {});
        }
        drop(ManuallyDrop::into_inner(old));
    }

    fn add_pools(&mut self, old: &Store, wanted: &Arrangement) {
        for &ty in &old.used {
            self.add_pool(ty, old.pool(ty).info());
        }
        for &ArrangedPool { ty, info, settling, .. } in &wanted.pools {
            self.add_pool(ty, info);
            let pool = &mut self.pools[ty.get()];
            pool.recent_removals = settling.recent_removals;
            pool.passed_over = settling.passed_over;
            if settling.listed && !std::mem::replace(&mut pool.listed, true) {
                self.loose_types.push(ty);
            }
        }
    }

    /// Makes this store's groups, and lists each entity of `old` once, with the group that it goes to.
    fn plan_rows(&mut self, old: &Store, wanted: &Arrangement) -> Vec<(Place, GroupId)> {
        let mut rows = Vec::with_capacity(old.len());
        let mut planned = Set::default();
        let present = old.arrangement().groups;
        let occupied = present.iter().filter(|group| !group.entities.is_empty());
        for (number, arranged) in wanted.groups.iter().chain(occupied).enumerate() {
            let mut types = arranged.types.clone();
            types.retain(|&ty| self.pool(ty).ordinal.is_some());
            sort::sort_by_key(&mut types, |&ty| self.pool(ty).ordinal);
            types.dedup();
            // A wanted group is made even if it is empty, since its age decides the order of visits.
            let mut whole = (number < wanted.groups.len()).then(|| self.group_or_bare(&mut types));
            let places = arranged.entities.iter().filter_map(|&entity| old.place(entity));
            for place in places.filter(|place| planned.insert(place.entity)) {
                let is_held = |ty: &TypeIndex| place.holds(old.pool(*ty));
                let group = if types.iter().all(is_held) {
                    *whole.get_or_insert_with(|| self.group_or_bare(&mut types))
                } else {
                    self.group_or_bare(
                        &mut types.iter().copied().filter(is_held).collect::<Vec<_>>(),
                    )
                };
                rows.push((place, group.with_active(place.group.is_active())));
            }
        }
        rows
    }

    fn group_or_bare(&mut self, types: &mut [TypeIndex]) -> GroupId {
        if self.active_groups.len() < MOST_GROUPS {
            self.group_of(types)
        } else {
            self.find_group(types).unwrap_or(GroupId::BARE)
        }
    }

    /// # Safety
    /// `place` is current in `old`, whose table this store has copied, and the entity is in no group
    /// here yet. The caller sees to it that only one of the two stores drops the values.
    unsafe fn copy_row(&mut self, old: &Store, place: Place, id: GroupId) {
        let group = &mut self.groups[id.get()];
        let row = group.next_row(&mut self.pools, &mut self.table);
        // SAFETY: `next_row` made room, and each column gets a value of its own type.
        unsafe {
            for (ty, column) in &group.columns {
                let value = old.pool(*ty).find_untyped(place).expect("it has the group's types");
                move_value(value.as_ptr(), column.at(row), column.size);
            }
            group.push(place.entity);
            self.table.relocate(place.entity, id, row);
        }
    }

    /// # Safety
    /// Every entity of `old` has its row here. As above, only one store may drop the value.
    unsafe fn copy_loose_unless_held(&mut self, old: &Store, entity: Entity, ty: TypeIndex) {
        let (Some(from), Some(to)) = (old.place(entity), self.place(entity)) else { return };
        let pool = old.pool(ty);
        // SAFETY: both places are current, and a pool that has a value knows that value's type.
        unsafe {
            if let Some(value) = pool.find_untyped(from).filter(|_| !to.holds(self.pool(ty))) {
                let destination = self.add_loose(entity, ty, pool.info());
                move_value(value.as_ptr(), destination.as_ptr(), pool.info().size());
            }
        }
    }

    /// Gives all the entities other spawn orders, each less than `next`.
    pub(crate) fn renumber(&mut self, entities: &[Entity], orders: &[u64], next: u64) {
        self.table.renumber(entities.iter().copied().zip(orders.iter().copied()), next);
    }
}
