//! How a saved world's storage was arranged, which decides the order of visits.
//!
//! This is advice. The entities and their values are whole without it, so a release with another kind
//! of storage passes over it.

use serde::{Deserialize, Serialize};

use super::is_default;
use super::runs::{read_numbers, read_places, write_numbers};
use crate::entity::Entity;
use crate::files::digest::Digest;
use crate::files::registry::Codec;
use crate::files::roll::Roll;
use crate::hash::{Map, Set};
use crate::kind::TypeIndex;
use crate::sort;
use crate::storage::{ArrangedGroup, ArrangedPool, Arrangement, Settling, TypeInfo};
use crate::world::World;

/// A run of loose values is short to write, so their number is limited by the length of the file.
const MOST_LOOSE_VALUES_FOR_EACH_BYTE: usize = 8;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedStorage {
    pools: Vec<SavedPool>,
    /// Each has its types, as places in `pools`, and its rows, as places among the file's entities.
    groups: Vec<(String, String)>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedPool {
    /// A hash of the type's name. A save names only the types whose values it holds.
    key: u64,
    #[serde(skip_serializing_if = "is_default")]
    loose: String,
    #[serde(skip_serializing_if = "is_default")]
    listed: bool,
    #[serde(skip_serializing_if = "is_default")]
    removals: usize,
    #[serde(skip_serializing_if = "is_default")]
    passed_over: usize,
}

fn key_of_registered(name: &str) -> u64 {
    Digest::named(name).finish()
}

/// It differs from that of a registered type of the same name.
fn key_of_unregistered(info: &TypeInfo) -> u64 {
    Digest::named(&info.name()).and(0).finish()
}

impl SavedStorage {
    pub fn of(world: &World, roll: &Roll) -> SavedStorage {
        let Arrangement { mut pools, groups } = world.store.arrangement();
        let key_of = |pool: &ArrangedPool| {
            let known = world.registry().types.iter().find(|known| known.ty == pool.ty);
            known.map_or_else(|| key_of_unregistered(pool.info), |it| key_of_registered(&it.name))
        };
        // Only the listed pools have an order that matters.
        sort::sort_by_key(&mut pools, |pool| (!pool.settling.listed).then(|| key_of(pool)));
        let numbers: Map<_, u64> = pools.iter().map(|pool| pool.ty).zip(0..).collect();
        let places = |entities: &[Entity]| {
            write_numbers(entities.iter().filter_map(|&entity| roll.place(entity)).map(u64::from))
        };
        let saved_pool = |pool: &ArrangedPool| SavedPool {
            key: key_of(pool),
            loose: places(&pool.loose),
            listed: pool.settling.listed,
            removals: pool.settling.recent_removals,
            passed_over: pool.settling.passed_over,
        };
        let saved_group = |group: &ArrangedGroup| {
            let mut types: Vec<_> = group.types.iter().map(|ty| numbers[ty]).collect();
            sort::sort(&mut types);
            (write_numbers(types), places(&group.entities))
        };
        SavedStorage {
            pools: pools.iter().map(saved_pool).collect(),
            groups: groups.iter().map(saved_group).collect(),
        }
    }

    pub fn read(&self, entities: &[Entity], file_len: usize) -> Result<Storage, String> {
        let mut room = file_len.saturating_mul(MOST_LOOSE_VALUES_FOR_EACH_BYTE);
        let mut take_room = |len: usize| {
            room =
                room.checked_sub(len).ok_or("it lists more than a file of this size can hold")?;
            Ok::<(), String>(())
        };
        let mut storage = Storage { pools: Vec::new(), groups: Vec::new() };
        for &SavedPool { key, ref loose, listed, removals, passed_over } in &self.pools {
            let loose = read_places(loose, entities)?;
            take_room(loose.len())?;
            let settling = Settling { listed, recent_removals: removals, passed_over };
            storage.pools.push((key, loose, settling));
        }
        let mut grouped = Set::default();
        for (types, rows) in &self.groups {
            let types = read_numbers(types, self.pools.len())?;
            take_room(types.len())?;
            if types.iter().any(|&number| number >= self.pools.len() as u64) {
                return Err("a group has a type that is not among the pools".into());
            }
            let rows = read_places(rows, entities)?;
            if let Some(entity) = rows.iter().find(|&&entity| !grouped.insert(entity)) {
                return Err(format!("entity {entity} is in two rows"));
            }
            storage.groups.push((types, rows));
        }
        Ok(storage)
    }
}

/// A [`SavedStorage`] that has been checked. Its types are looked up last, once hooks have run.
pub(in crate::files) struct Storage {
    pools: Vec<(u64, Vec<Entity>, Settling)>,
    groups: Vec<(Vec<u64>, Vec<Entity>)>,
}

impl Storage {
    /// It leaves out the types that the world has never heard of.
    pub fn arrangement_for(self, world: &World) -> Arrangement {
        let mut known = types_by_key(world);
        let mut arrangement = Arrangement::default();
        let mut types = Vec::new();
        for (key, loose, settling) in self.pools {
            let found = known.remove(&key);
            types.push(found.map(|(ty, _)| ty));
            let pool = found.map(|(ty, info)| ArrangedPool { ty, info, loose, settling });
            arrangement.pools.extend(pool);
        }
        for (numbers, entities) in self.groups {
            let types = numbers.iter().filter_map(|&number| types[number as usize]).collect();
            arrangement.groups.push(ArrangedGroup { types, entities });
        }
        arrangement
    }
}

/// The component types that are registered, that a function names, or that the store has held.
fn types_by_key(world: &World) -> Map<u64, (TypeIndex, &'static TypeInfo)> {
    let terms = world.schedule.functions().flat_map(|(_, function)| &function.terms.0);
    let held = world.store.types().iter().map(|&ty| (ty, world.store.pool(ty).info()));
    let met = terms.map(|term| (term.ty, term.info)).chain(held);
    let mut types: Map<_, _> =
        met.map(|(ty, info)| (key_of_unregistered(info), (ty, info))).collect();
    let registry = world.registry();
    for (name, &number) in &registry.by_name {
        let known = &registry.types[number];
        if matches!(known.codec, Codec::Component(_)) {
            types.insert(key_of_registered(name), (known.ty, known.info));
        }
    }
    types
}

/// Whether loading the world's entities into a new world would arrange them as they are:
/// in groups by their types, oldest first, and then the prefabs' groups.
pub(super) fn is_plain(world: &World, roll: &Roll) -> bool {
    let Arrangement { pools, groups } = world.store.arrangement();
    // A hook that makes a transient component again leaves it loose, and settling then changes the order.
    if pools.iter().any(|pool| pool.info.is_transient || pool.settling != Settling::default()) {
        return false;
    }
    let sorted_types = |types: &[TypeIndex]| {
        let mut types = types.to_vec();
        sort::sort_by_key(&mut types, |ty| ty.get());
        types
    };

    // For each set of types, its number and its last active and inactive entity so far.
    let mut merged = Map::default();
    let mut numbers = vec![0; roll.entities.len()];
    for group in &groups {
        let next = merged.len();
        let (number, last) = merged.entry(sorted_types(&group.types)).or_insert((next, [None; 2]));
        for &entity in &group.entities {
            let Some(place) = roll.place(entity) else { return false };
            if last[usize::from(world.is_active(entity))].replace(place) > Some(place) {
                return false;
            }
            numbers[place as usize] = *number;
        }
    }
    let mut prefabs: Vec<_> = world.extension.files().prefabs.iter().collect();
    sort::sort_by_key(&mut prefabs, |(name, _)| *name);
    let of_prefabs = prefabs.iter().flat_map(|(_, prefab)| prefab.members()).map(|member| {
        let types = member.parts.iter().map(|part| world.registry().types[part.number].ty);
        Some(merged.get(&sorted_types(&types.collect::<Vec<_>>()))?.0)
    });
    // Every store starts with the group of no types.
    let mut made = 1;
    for number in numbers.into_iter().map(Some).chain(of_prefabs) {
        match number {
            Some(number) if number <= made => made += usize::from(number == made),
            _ => return false,
        }
    }
    made == merged.len()
}
