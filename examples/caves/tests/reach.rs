//! Finds the rooms that a hero could reach, by a model that is more generous than the game: it glides
//! any distance, drops through planks, and can stand on spikes and wherever a lift ever is.

use std::collections::{BTreeSet, HashSet};

use runaway::maps::{LoadMap, MapRoom, TileMap};
use runaway::prelude::*;

use crate::things::Lift;
use crate::{ICE, rooms};

/// No hero is still rising this many cells to the side of where it has left a floor.
const RISING_RANGE: u32 = 12;

#[derive(Default)]
pub struct Cave {
    /// The cells that are not rock.
    open: HashSet<IVec2>,
    /// The open cells that carry a hero in the cell above.
    planks: HashSet<IVec2>,
    ice: HashSet<IVec2>,
    rooms: Vec<MapRoom>,
}

fn cells(area: Rect) -> impl Iterator<Item = IVec2> {
    let (min, max) =
        ((area.min() / 16.0).floor().as_ivec2(), (area.max() / 16.0).ceil().as_ivec2());
    (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| ivec2(x, y)))
}

/// A scene with every room at once.
pub fn all_rooms(world: &mut World) -> runaway::Result {
    for file in crate::PREFABS {
        world.load_asset(file)?;
    }
    world.load_map(rooms::WORLD)?;
    Ok(())
}

impl Cave {
    pub fn of(world: &World) -> Cave {
        let mut cave = Cave::default();
        cave.rooms.extend(world.view::<&MapRoom>().iter().cloned());
        cave.open.extend(cave.rooms.iter().flat_map(|room| cells(room.bounds)));
        for (tiles, at) in world.view::<(&TileMap, &Transform)>().iter() {
            for (cell, _) in tiles.tiles() {
                let place = cell + (at.position / 16.0).as_ivec2();
                match tiles.kind_at(cell) {
                    Some(kind) if kind.class == "solid" => _ = cave.open.remove(&place),
                    Some(kind) if kind.class == "one_way" || !kind.colliders.is_empty() => {
                        cave.planks.insert(place);
                    }
                    _ => {}
                }
            }
        }
        for (collider, at, lift) in world.view::<(&Collider, &Transform, Option<&Lift>)>().iter() {
            if let Some(lift) = lift {
                for step in 0..=32 {
                    let place = at.position + lift.travel * step as f32 / 32.0;
                    cave.planks.extend(cells(collider.bounds(place)));
                }
            } else if collider.groups & ICE != 0 {
                cave.ice.extend(cells(collider.bounds(at.position)));
            }
        }
        cave
    }

    /// The rooms in reach of a hero who rises `rise` cells from a floor.
    pub fn reach(&self, start: Vec2, rise: u32, melts_ice: bool) -> BTreeSet<&str> {
        let is_open = |cell| self.open.contains(&cell) && (melts_ice || !self.ice.contains(&cell));
        let mut seen = HashSet::new();
        // Each step is a cell, how far the hero can still rise, and how far it has come from a floor.
        let mut next = vec![((start / 16.0).floor().as_ivec2(), 0, 0)];
        while let Some((cell, left, across)) = next.pop() {
            let (left, across) =
                if left == 0 || across > RISING_RANGE { (0, 0) } else { (left, across) };
            if !is_open(cell) || !seen.insert((cell, left, across)) {
                continue;
            }
            let below = cell + IVec2::Y;
            let stands = !is_open(below) || self.planks.contains(&below);
            let (left, across) = if stands { (rise, 0) } else { (left, across) };
            next.extend([-1, 1].map(|way| (cell + IVec2::X * way, left, across + 1)));
            next.push((below, 0, 0));
            next.extend(left.checked_sub(1).map(|left| (cell - IVec2::Y, left, across)));
        }
        let is_seen = |room: &&MapRoom| {
            seen.iter().any(|(cell, ..)| room.bounds.contains(cell.as_vec2() * 16.0 + 8.0))
        };
        self.rooms.iter().filter(is_seen).map(|room| room.name.as_str()).collect()
    }
}
