//! Copies one entity's values, and spawns another entity with them.
#![allow(unsafe_code)]

use super::column::move_value;
use super::group::GroupId;
use super::store::Store;
use super::table::Place;
use super::type_info::TypeInfo;
use super::values::Values;
use crate::entity::Entity;
use crate::kind::TypeIndex;

/// Clones of an entity's values, each in a column of its own.
pub(crate) struct EntityCopy {
    group: GroupId,
    /// The group's types in its own order, and then the loose ones.
    values: Vec<(TypeIndex, Values)>,
}

impl Store {
    /// Clones a live entity's values, or names a type that is not `Clone`. It runs user code, and
    /// changes nothing.
    pub(crate) fn copy_entity(&self, entity: Entity) -> Result<EntityCopy, &'static TypeInfo> {
        let place = self.place(entity).expect("the entity is alive");
        let mut values = Vec::new();
        for ty in self.group(place.group).types().chain(self.loose_types_of(place)) {
            let pool = self.pool(ty);
            if !pool.info().is_clone() {
                return Err(pool.info());
            }
            let mut copy = Values::new(pool.info());
            // SAFETY: the place is current, so this is one live value of the pool's type.
            unsafe {
                let value = pool.find_untyped(place).expect("the entity has this type");
                copy.clone_from_raw(pool.info(), value, 1, 1);
            }
            values.push((ty, copy));
        }
        Ok(EntityCopy { group: place.group, values })
    }

    pub(super) fn loose_types_of(&self, place: Place) -> impl Iterator<Item = TypeIndex> {
        let listed = self.loose_types.iter().copied();
        listed.filter(move |&ty| self.pool(ty).holds_loosely(place.entity.slot()))
    }

    /// Spawns a copy under a reserved id, in the group that its original was in.
    pub(crate) fn spawn_copy(&mut self, entity: Entity, copy: EntityCopy) {
        self.table.make_room(entity);
        let group = &mut self.groups[copy.group.get()];
        let copied_types = copy.values.iter().map(|(ty, _)| *ty).take(group.columns.len());
        assert!(group.types().eq(copied_types), "a copy goes into the store that it came from");
        let row = group.next_row(&mut self.pools, &mut self.table);
        let mut values = copy.values.into_iter().map(|(ty, values)| (ty, values.into_column()));
        // SAFETY: each of `values` holds one live value that nothing else will drop. The first ones
        // have the types of the group's columns, and `next_row` made room there. The others have
        // distinct types that the group lacks.
        unsafe {
            for ((_, column), (_, value)) in group.columns.iter().zip(&mut values) {
                move_value(value.base(), column.at(row), column.size);
            }
            group.push(entity);
            self.table.add(entity, copy.group, row);
            for (ty, value) in values {
                let destination = self.add_loose(entity, ty, value.info);
                move_value(value.base(), destination.as_ptr(), value.size);
            }
        }
    }
}
