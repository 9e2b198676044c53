//! The store: spawning, despawning, and adding, finding and removing components.
//!
//! Its methods run no user code: values that die go to the trash, for the caller to empty.
#![allow(unsafe_code)]

use std::any::TypeId;
use std::mem::ManuallyDrop;
use std::ptr::NonNull;
use std::sync::atomic::AtomicU64;

use super::bundle::{ComponentSink, Parts};
use super::group::{Group, GroupId, LooseCount, one_fewer};
use super::packed_queue::PackedQueue;
use super::pool::{NO_POOL, Pool};
use super::roster::LastRoster;
use super::stamp::{Era, Stamp};
use super::table::{Location, Place, Table};
use super::type_info::TypeInfo;
use crate::entity::Entity;
use crate::hash::Map;
use crate::kind::{Component, TypeIndex};
use crate::sort;

pub struct Store {
    pub(super) table: Table,
    pub(super) groups: Vec<Group>,
    pub(super) active_groups: Vec<GroupId>,
    pub(super) groups_by_types: Map<Box<[TypeIndex]>, GroupId>,
    /// The group in which each type of `Parts` is spawned, or `None` if it repeats a component
    /// type.
    bundle_groups: Map<TypeId, Option<GroupId>>,
    /// The entry of `bundle_groups` that was last used, since spawns of one bundle come in runs.
    last_bundle_group: (TypeId, Option<GroupId>),
    /// Indexed by type. A type that this world has never held has a blank pool, or none.
    pub(super) pools: Vec<Pool>,
    /// The types that have a pool, in the order of their first use.
    pub(super) used: Vec<TypeIndex>,
    /// Every type that has loose values, and perhaps some that no longer have any.
    pub(super) loose_types: Vec<TypeIndex>,
    pub(super) scratch: Vec<TypeIndex>,
    pub(super) trash: PackedQueue<()>,
    pub(super) last_roster: LastRoster,
    /// It is new whenever all values are replaced, as by a restore.
    pub(crate) contents: Era,
    /// Goes up whenever a column that was lent has its version read.
    pub(super) version_readings: AtomicU64,
}

impl Default for Store {
    fn default() -> Store {
        let mut store = Store {
            table: Table::default(),
            groups: Vec::new(),
            active_groups: Vec::new(),
            groups_by_types: Map::default(),
            bundle_groups: Map::default(),
            last_bundle_group: (TypeId::of::<()>(), Some(GroupId::BARE)),
            pools: Vec::new(),
            used: Vec::new(),
            loose_types: Vec::new(),
            scratch: Vec::new(),
            trash: PackedQueue::default(),
            last_roster: LastRoster::default(),
            contents: Era::default(),
            version_readings: AtomicU64::new(0),
        };
        store.group_of(&mut []);
        store
    }
}

impl Store {
    pub(crate) fn len(&self) -> usize {
        self.table.len()
    }

    #[inline(always)]
    pub(crate) fn stamp(&self) -> Stamp {
        self.table.stamp()
    }

    #[inline(always)]
    pub(crate) fn layout_stamp(&self) -> Stamp {
        self.table.layout_stamp()
    }

    #[inline(always)]
    pub(crate) fn place(&self, entity: Entity) -> Option<Place> {
        self.locate(entity)?.place(entity)
    }

    #[inline(always)]
    pub(crate) fn locate(&self, entity: Entity) -> Option<Location> {
        self.table.locate(entity)
    }

    /// How many entities were spawned before this one, which must be alive.
    #[inline]
    pub(crate) fn spawn_order(&self, entity: Entity) -> u64 {
        self.table.spawn_order(entity)
    }

    pub(crate) fn sort_by_spawn_order(&self, entities: &mut [Entity]) {
        entities.sort_unstable_by_key(|&entity| self.spawn_order(entity));
    }

    #[inline(always)]
    pub(crate) fn group(&self, id: GroupId) -> &Group {
        &self.groups[id.get()]
    }

    /// # Safety
    /// The id came from this store, which never deletes a group.
    #[inline(always)]
    pub(crate) unsafe fn group_unchecked(&self, id: GroupId) -> &Group {
        // SAFETY: passed on from the caller.
        unsafe { self.groups.get_unchecked(id.get()) }
    }

    #[inline(always)]
    pub(crate) fn active_groups(&self) -> &[GroupId] {
        &self.active_groups
    }

    /// The spawn order of the next entity.
    pub(crate) fn spawned(&self) -> u64 {
        self.table.spawned
    }

    /// The component types that this store has held.
    pub(crate) fn types(&self) -> &[TypeIndex] {
        &self.used
    }

    /// Every entity, active or not, in no useful order.
    pub(crate) fn entities(&self) -> impl Iterator<Item = Entity> {
        self.groups.iter().flat_map(|group| group.entities().iter().copied())
    }

    #[inline(always)]
    pub(crate) fn pool(&self, ty: TypeIndex) -> &Pool {
        self.pools.get(ty.get()).unwrap_or(&NO_POOL)
    }

    /// The types that an entity holds, in the order of their first use in this world.
    pub(crate) fn types_of(&self, place: Place) -> impl Iterator<Item = TypeIndex> {
        self.used.iter().copied().filter(move |&ty| place.holds(self.pool(ty)))
    }

    /// The same types in another order, and quicker in a world that has many.
    pub(crate) fn unordered_types_of(&self, place: Place) -> impl Iterator<Item = TypeIndex> {
        let group = self.group(place.group);
        let loose = (group.loose[place.row] != 0).then(|| self.loose_types_of(place));
        group.types().chain(loose.into_iter().flatten())
    }

    /// Whether `test` holds for any type that the entity has.
    #[inline]
    pub(crate) fn any_type(&self, place: Place, test: impl Fn(TypeIndex) -> bool) -> bool {
        let group = self.group(place.group);
        group.types().any(&test)
            || group.loose[place.row] != 0
                && self.loose_types.iter().any(|&ty| test(ty) && place.holds(self.pool(ty)))
    }

    #[inline(always)]
    fn find<T: Component>(&self, entity: Entity) -> Option<NonNull<T>> {
        let pool = self.pool(TypeIndex::of::<T>());
        let location = self.locate(entity)?;
        // SAFETY: the pool is `T`'s, and the location is current.
        unsafe {
            match pool.find_quickly(location) {
                None => {
                    std::hint::cold_path();
                    pool.find(location.place(entity)?)
                }
                found => found,
            }
        }
    }

    #[inline(always)]
    pub(crate) fn get<T: Component>(&self, entity: Entity) -> Option<&T> {
        let value = self.find::<T>(entity)?;
        // SAFETY: the pool is `T`'s and the place is current, so this is the entity's value.
        Some(unsafe { value.as_ref() })
    }

    #[inline(always)]
    pub(crate) fn get_mut<T: Component>(&mut self, entity: Entity) -> Option<&mut T> {
        let mut value = self.find::<T>(entity)?;
        let pool = self.pool(TypeIndex::of::<T>());
        pool.note_lent();
        pool.note_lent_in(self.locate(entity)?.group_id());
        // SAFETY: as in `get`, and the store is borrowed exclusively.
        Some(unsafe { value.as_mut() })
    }

    #[cold]
    pub(super) fn add_pool(&mut self, ty: TypeIndex, info: &'static TypeInfo) {
        if self.pools.len() <= ty.get() {
            self.pools.resize_with(ty.get() + 1, || Pool::new(TypeInfo::BLANK, None));
        }
        if self.pools[ty.get()].ordinal.is_none() {
            self.pools[ty.get()] = Pool::new(info, Some(self.used.len() as u32));
            self.used.push(ty);
        }
    }

    /// Spawns an entity with these components, under an id that has been reserved for it.
    #[inline(always)]
    pub(crate) fn spawn<P: Parts>(&mut self, entity: Entity, parts: P) {
        if !self.is_settled() {
            self.settle_newest();
        }
        if self.last_bundle_group.0 != TypeId::of::<P>() {
            self.last_bundle_group = (TypeId::of::<P>(), self.bundle_group::<P>());
        }
        match self.last_bundle_group.1 {
            // SAFETY: the group of `P` has exactly its types, each once.
            Some(group_id) => unsafe { self.spawn_in(group_id, entity, parts) },
            None => {
                // SAFETY: the bare group has no types, like `()`.
                unsafe { self.spawn_in(GroupId::BARE, entity, ()) };
                self.insert(entity, parts);
            }
        }
    }

    #[inline]
    fn bundle_group<P: Parts>(&mut self) -> Option<GroupId> {
        match self.bundle_groups.get(&TypeId::of::<P>()) {
            Some(&group_id) => group_id,
            None => {
                let mut types = Vec::new();
                P::types(&mut |ty, info| types.push((ty, info)));
                self.add_bundle_group(TypeId::of::<P>(), &types)
            }
        }
    }

    #[cold]
    fn add_bundle_group(
        &mut self,
        id: TypeId,
        parts: &[(TypeIndex, &'static TypeInfo)],
    ) -> Option<GroupId> {
        let mut types = Vec::new();
        for &(ty, info) in parts {
            self.add_pool(ty, info);
            if !types.contains(&ty) {
                types.push(ty);
            }
        }
        let group_id = (types.len() == parts.len()).then(|| self.group_of(&mut types));
        self.bundle_groups.insert(id, group_id);
        group_id
    }

    /// # Safety
    /// `group_id` is a group of this store with exactly the types of `parts`, none of which
    /// repeats.
    #[inline(always)]
    unsafe fn spawn_in(&mut self, group_id: GroupId, entity: Entity, parts: impl Parts) {
        struct RowWriter<'a> {
            pools: &'a [Pool],
            group_id: GroupId,
            row: usize,
        }

        impl ComponentSink for RowWriter<'_> {
            #[inline(always)]
            fn take<T: Component>(&mut self, value: T) {
                let RowWriter { pools, group_id, row } = *self;
                // SAFETY: the group has a column of `T`, so the pool exists and has its address,
                // and `next_row` made room.
                unsafe {
                    let pool = pools.get_unchecked(TypeIndex::of::<T>().get());
                    pool.column_unchecked(group_id).cast::<T>().add(row).write(value);
                }
            }
        }

        self.table.make_room(entity);
        // SAFETY: the caller vouches for `group_id`, and so every column is written before the
        // push.
        unsafe {
            let group = self.groups.get_unchecked_mut(group_id.get());
            let row = group.next_row(&mut self.pools, &mut self.table);
            parts.give(&mut RowWriter { pools: &self.pools, group_id, row });
            group.push(entity);
            self.table.add(entity, group_id, row);
        }
    }

    /// Adds or overwrites components. For a dead entity it drops them and returns `false`.
    #[inline(always)]
    pub(crate) fn insert(&mut self, entity: Entity, parts: impl Parts) -> bool {
        let Some(place) = self.place(entity) else { return false };
        parts.give(&mut Inserter::<true> { store: self, place });
        true
    }

    /// Like `insert`, but keeps the values that the entity has.
    #[inline]
    pub(crate) fn insert_missing(&mut self, entity: Entity, parts: impl Parts) -> bool {
        let Some(place) = self.place(entity) else { return false };
        parts.give_last_first(&mut Inserter::<false> { store: self, place });
        true
    }

    /// Adds a loose value, unless the entity has one of that type or memory must be found first.
    /// The caller must put the value at the address that this returns.
    ///
    /// # Safety
    /// `place` is current, and `size` is that of `ty`.
    #[inline(always)]
    unsafe fn try_add_loose(
        &mut self,
        place: Place,
        ty: TypeIndex,
        size: usize,
    ) -> Option<NonNull<u8>> {
        // SAFETY: a blank pool has no room, so one that takes a value is this type's.
        unsafe {
            let count =
                self.groups.get_unchecked_mut(place.group.get()).loose.get_unchecked_mut(place.row);
            let more = count.saturating_add(1);
            let destination = self.pools.get_mut(ty.get())?.try_push(place, size)?;
            *count = more;
            Some(destination)
        }
    }

    /// Like `try_add_loose`, but allocates what it needs. The entity is alive and has no such
    /// value.
    ///
    /// # Safety
    /// `info` describes `ty`.
    #[cold]
    pub(super) unsafe fn add_loose(
        &mut self,
        entity: Entity,
        ty: TypeIndex,
        info: &'static TypeInfo,
    ) -> NonNull<u8> {
        let place = self.place(entity).expect("the entity is alive");
        self.add_pool(ty, info);
        let pool = &mut self.pools[ty.get()];
        if !pool.listed {
            pool.listed = true;
            self.loose_types.push(ty);
        }
        pool.prepare(place);
        // SAFETY: passed on from the caller.
        unsafe { self.try_add_loose(place, ty, info.size()) }.expect("the pool has been prepared")
    }

    /// # Safety
    /// `place` is current.
    #[inline(always)]
    pub(super) unsafe fn loose_count(&mut self, place: Place) -> &mut LooseCount {
        // SAFETY: by invariant 1 the group exists and the row is in use.
        unsafe {
            self.groups.get_unchecked_mut(place.group.get()).loose.get_unchecked_mut(place.row)
        }
    }

    #[inline(always)]
    pub(crate) fn remove<T: Component>(&mut self, entity: Entity) -> Option<T> {
        let ty = TypeIndex::of::<T>();
        let place = self.place(entity)?;
        let pool = self.pools.get_mut(ty.get())?;
        // SAFETY: the pool is `T`'s and the place is current. The value is read as it is taken.
        unsafe {
            let count =
                self.groups.get_unchecked_mut(place.group.get()).loose.get_unchecked_mut(place.row);
            let fewer = one_fewer(*count);
            let read = |value: *mut u8| value.cast::<T>().read();
            let Some(value) = pool.take(entity.slot(), size_of::<T>(), read) else {
                std::hint::cold_path();
                return self.remove_grouped(entity);
            };
            pool.recent_removals = pool.recent_removals.wrapping_add(1);
            *count = fewer;
            Some(value)
        }
    }

    #[inline(never)]
    fn remove_grouped<T: Component>(&mut self, entity: Entity) -> Option<T> {
        let ty = TypeIndex::of::<T>();
        let place = self.place(entity)?;
        let pool = self.pools.get_mut(ty.get())?;
        let column = pool.column(place.group)?.cast::<T>();
        pool.recent_removals = pool.recent_removals.wrapping_add(1);
        // Another value may be inserted, and settle into the very same row.
        pool.note_lent();
        // SAFETY: the value is read once, just before the move that leaves it behind.
        unsafe {
            let value = ManuallyDrop::new(column.add(place.row).read());
            self.regroup_without(place, ty);
            Some(ManuallyDrop::into_inner(value))
        }
    }

    /// Sends an entity's components to the trash and vacates its index.
    #[inline]
    pub(crate) fn despawn(&mut self, entity: Entity) -> bool {
        let Some(place) = self.place(entity) else { return false };
        // SAFETY: the place is current, and every value goes to the trash as it is taken.
        unsafe {
            if *self.loose_count(place) != 0 {
                self.discard_loose(place);
            }
            let group = self.groups.get_unchecked_mut(place.group.get());
            let trash = &mut self.trash;
            let moved = group.swap_remove(place.row, |_, column, value| {
                discard(trash, column.info, value);
            });
            if let Some(moved) = moved {
                self.table.relocate(moved, place.group, place.row);
            }
            self.table.remove(entity);
        }
        true
    }

    /// # Safety
    /// `place` is current, and its row is about to be removed.
    unsafe fn discard_loose(&mut self, place: Place) {
        for ty in &self.loose_types {
            let pool = &mut self.pools[ty.get()];
            let info = pool.info();
            // SAFETY: the place is current, and the value moves to the trash.
            unsafe {
                let to_trash = |value| discard(&mut self.trash, info, value);
                pool.take(place.entity.slot(), info.size(), to_trash);
            }
        }
    }

    /// Drops the values that have died. This is the one method that runs user code.
    #[inline(always)]
    pub(crate) fn empty_trash(&mut self) {
        if self.trash.len() != 0 {
            self.trash.truncate(0);
        }
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.table.note_new_layout();
        self.last_roster = LastRoster::default();
        for group in &mut self.groups {
            group.set_capacity(group.entities().len(), &mut self.pools);
        }
        for pool in &mut self.pools {
            pool.shrink_to_fit();
        }
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        // Loose values would otherwise drop in the order of their type indices.
        sort::sort_by_key(&mut self.pools, |pool| pool.ordinal);
    }
}

/// # Safety
/// `value` is a live component of the type that `info` describes, and the caller gives it up.
#[inline(always)]
pub(super) unsafe fn discard(trash: &mut PackedQueue<()>, info: &TypeInfo, value: *mut u8) {
    if let Some(drop) = info.drop_packed {
        // SAFETY: passed on from the caller; components are `Send + 'static`.
        unsafe { trash.push_raw(value, info.size(), drop) }
    }
}

/// Inserts each component of a bundle. Inserting moves no entity, so `place` stays current.
struct Inserter<'a, const OVERWRITE: bool> {
    store: &'a mut Store,
    place: Place,
}

impl<const OVERWRITE: bool> ComponentSink for Inserter<'_, OVERWRITE> {
    #[inline(always)]
    fn take<T: Component>(&mut self, mut value: T) {
        let store = &mut *self.store;
        let place = self.place;
        let ty = TypeIndex::of::<T>();
        // SAFETY: the place is current, the pool is `T`'s, and the store is borrowed exclusively.
        unsafe {
            if let Some(destination) = store.try_add_loose(place, ty, size_of::<T>()) {
                destination.cast().write(value);
                return;
            }
            std::hint::cold_path();
            let Some(mut present) = store.pool(ty).find::<T>(place) else {
                store.add_loose(place.entity, ty, TypeInfo::of::<T>()).cast().write(value);
                return;
            };
            if OVERWRITE {
                store.pool(ty).note_lent();
                store.pool(ty).note_lent_in(place.group);
                std::mem::swap(present.as_mut(), &mut value);
            }
        }
        if std::mem::needs_drop::<T>() {
            store.trash.push(move |()| drop(value));
        }
    }
}
