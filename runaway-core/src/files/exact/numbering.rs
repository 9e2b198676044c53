//! The ids and spawn orders of a saved world: those of its entities, and those that come next.

use serde::{Deserialize, Serialize};

use super::runs::{read_ids, read_numbers, write_ids, write_numbers};
use crate::entity::{Entity, INDEX_BITS, Ids};
use crate::files::roll::Roll;
use crate::hash::Map;
use crate::world::World;

/// No game spawns this many, and a count below it cannot overflow.
const MOST_SPAWNS: u64 = 1 << 62;

/// Each index that the world has issued is in exactly one of `live`, `free` and `retired`.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedNumbering {
    /// The ids of the file's entities, in its order.
    live: String,
    spawn_orders: String,
    next_spawn_order: u64,
    /// The ids to issue next. They are written one by one, so that a short text cannot ask for a
    /// large entity table.
    #[serde(skip_serializing_if = "String::is_empty")]
    free: String,
    /// The indices that are never issued again.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    retired: Vec<u32>,
    /// The names under which the file has dead entities, and the ids that those had.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    dead: Vec<(String, String)>,
}

pub(in crate::files) struct Numbering {
    pub live: Vec<Entity>,
    pub spawn_orders: Vec<u64>,
    pub next_spawn_order: u64,
    /// Issues `live`, and is then what the saved world's was.
    pub ids: Ids,
    pub dead: Map<Entity, Entity>,
}

impl SavedNumbering {
    pub fn of(world: &World, roll: &Roll, renamed: &[(Entity, Entity)]) -> SavedNumbering {
        // The entities that are not saved count as despawned.
        let mut ids = Ids::default();
        ids.copy_from(&world.ids);
        let mut left_out: Vec<_> =
            world.store.entities().filter(|&entity| roll.place(entity).is_none()).collect();
        world.store.sort_by_spawn_order(&mut left_out);
        for &entity in left_out.iter().rev() {
            ids.release(entity);
        }

        let mut is_listed = vec![false; ids.issued() as usize];
        for entity in roll.entities.iter().chain(ids.free()) {
            is_listed[entity.slot()] = true;
        }
        let free: Vec<_> = ids.free().iter().rev().map(Entity::to_string).collect();
        let orders = roll.entities.iter().map(|&entity| world.store.spawn_order(entity));
        let dead = renamed.iter().map(|(name, id)| (name.never_alive_name(), id.to_string()));
        SavedNumbering {
            live: write_ids(&roll.entities),
            spawn_orders: write_numbers(orders),
            next_spawn_order: world.store.spawned(),
            free: free.join(" "),
            retired: (0..ids.issued()).filter(|&index| !is_listed[index as usize]).collect(),
            dead: dead.collect(),
        }
    }

    /// Whether a new world would number the file's entities the same by itself.
    pub fn is_plain(&self, roll: &Roll) -> bool {
        let fresh = Ids::default();
        self.free.is_empty()
            && self.retired.is_empty()
            && self.dead.is_empty()
            && self.next_spawn_order == roll.entities.len() as u64
            && roll
                .entities
                .iter()
                .enumerate()
                .all(|(place, &id)| fresh.upcoming(place) == Some(id))
    }

    /// `count` is the number of entities in the file.
    pub fn read(&self, count: usize) -> Result<Numbering, String> {
        let other_count = |problem| format!("the file has {count} entities, and {problem}");
        let live = read_ids(&self.live, count).map_err(other_count)?;
        let spawn_orders = read_numbers(&self.spawn_orders, count).map_err(other_count)?;
        if live.len() != count || spawn_orders.len() != count {
            return Err(other_count(format!("this is for {}", live.len().min(spawn_orders.len()))));
        }
        let next_spawn_order = self.next_spawn_order;
        let orders = spawn_orders.iter().chain([&next_spawn_order, &MOST_SPAWNS]);
        if !orders.is_sorted_by(|earlier, later| earlier < later) {
            return Err("the spawn orders must rise, and stay below 2⁶²".into());
        }

        let free = read_ids(&self.free, self.free.len())?;
        let indices = live.iter().chain(&free).map(|id| id.index());
        let issued = check_indices(indices.chain(self.retired.iter().copied()).collect())?;
        let upcoming = live.iter().chain(&free).rev().copied().collect();
        let dead = self.dead.iter().map(read_dead).collect::<Result<_, _>>()?;
        let ids = Ids::from_parts(upcoming, issued);
        Ok(Numbering { live, spawn_orders, next_spawn_order, ids, dead })
    }
}

impl Numbering {
    /// Whether the ids of the dead are sure never to be issued. One from another world may be.
    pub fn dead_stay_dead(&self) -> bool {
        let mut next_generations = vec![u64::MAX; self.ids.issued() as usize];
        for id in self.ids.free() {
            next_generations[id.slot()] = id.generation();
        }
        self.dead.values().all(|id| {
            id.is_never_alive()
                || next_generations.get(id.slot()).is_some_and(|&next| id.generation() < next)
        })
    }
}

/// Checks that the indices count from 0 with no gap or repeat, and returns how many there are.
fn check_indices(indices: Vec<u32>) -> Result<u32, String> {
    let len = indices.len();
    if len > 1 << INDEX_BITS {
        return Err("a world holds at most 67,108,864 entities".into());
    }
    let mut is_listed = vec![false; len];
    for index in indices {
        match is_listed.get_mut(index as usize) {
            Some(is_listed @ false) => *is_listed = true,
            Some(true) => return Err(format!("the index {index} is listed twice")),
            None => return Err(format!("the index {index} is too high for a list of {len}")),
        }
    }
    Ok(len as u32)
}

fn read_dead((name, id): &(String, String)) -> Result<(Entity, Entity), String> {
    let pair = Entity::from_never_alive_name(name).zip(read_ids(id, 1)?.pop());
    let pair = pair.filter(|(_, id)| id.is_never_alive() || id.index() < 1 << INDEX_BITS);
    pair.ok_or_else(|| "each of `dead` is a name and an id, such as `(\"0v1\", \"7v2\")`".into())
}
