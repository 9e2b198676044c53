//! Names the levels, places them in one plane, and finds their neighbours.

use runaway::prelude::*;

use super::json::{Level, LevelWorld, WorldLayout};
use crate::base::{Map, Set, sort_by_key};
use crate::features::map_model::Room;
use crate::features::tilemap::Property;

/// Each world of a project has coordinates of its own. They are put side by side, this far apart.
const BETWEEN_WORLDS: f32 = 4096.0;

/// Each level with its room, which has no layers yet. They are in the order of their depths.
pub(super) fn lay_out(worlds: &[LevelWorld]) -> Result<Vec<(&Level, Room)>, String> {
    let mut all = Vec::new();
    let mut right_edge = None;
    for world in worlds {
        let prefix =
            if worlds.len() > 1 { format!("{}/", world.identifier) } else { String::new() };
        let mut rooms = rooms_of(world, &prefix)?;
        let left_edge = rooms.iter().map(|room| room.position.x).reduce(f32::min);
        if let (Some(right_edge), Some(left_edge)) = (right_edge, left_edge) {
            for room in &mut rooms {
                room.position.x += right_edge + BETWEEN_WORLDS - left_edge;
            }
        }
        let right_edges = rooms.iter().map(|room| room.position.x + room.size.x);
        right_edge = right_edges.reduce(f32::max).or(right_edge);
        all.extend(world.levels.iter().map(|level| &*level.0).zip(rooms));
    }
    let mut names = Set::default();
    if let Some((_, twin)) = all.iter().find(|(_, room)| !names.insert(&room.name)) {
        return Err(format!("two levels are named `{}`; rename one", twin.name));
    }
    sort_by_key(&mut all, |(level, _)| level.world_depth);
    Ok(all)
}

fn rooms_of(world: &LevelWorld, prefix: &str) -> Result<Vec<Room>, String> {
    let levels = || world.levels.iter().map(|level| &*level.0);
    let mut rooms = levels().map(|level| room_of(level, prefix)).collect::<Result<Vec<_>, _>>()?;
    match world.world_layout {
        Some(WorldLayout::LinearHorizontal) => line_up(&mut rooms, Vec2::X),
        Some(WorldLayout::LinearVertical) => line_up(&mut rooms, Vec2::Y),
        Some(WorldLayout::Free | WorldLayout::GridVania) | None => {
            let names: Map<&String, String> =
                levels().zip(&rooms).map(|(level, room)| (&level.iid, room.name.clone())).collect();
            for (level, room) in levels().zip(&mut rooms) {
                let mut seen = Set::default();
                let iids = level.neighbors.iter().map(|it| &it.level_iid);
                let iids = iids.filter(|&iid| seen.insert(iid));
                room.neighbors = iids.filter_map(|iid| names.get(iid).cloned()).collect();
            }
        }
    }
    Ok(rooms)
}

fn room_of(level: &Level, prefix: &str) -> Result<Room, String> {
    let name = format!("{prefix}{}", level.identifier);
    let size = vec2(level.px_wid.0, level.px_hei.0);
    if size.min_element() < 1.0 {
        return Err(format!("level `{name}` is {}×{} pixels; give it a size", size.x, size.y));
    }
    let facts = [
        ("iid", Property::Text(level.iid.clone())),
        ("depth", Property::Int(level.world_depth.into())),
    ];
    Ok(Room {
        name,
        position: vec2(level.world_x.0, level.world_y.0),
        size,
        depth: level.world_depth,
        background: level.bg_color,
        properties: facts.into_iter().collect(),
        ..Room::default()
    })
}

/// A linear layout stores neither places nor neighbours, only an order.
fn line_up(rooms: &mut [Room], direction: Vec2) {
    let mut position = Vec2::ZERO;
    for room in &mut *rooms {
        room.position = position;
        position += room.size * direction;
    }
    for next in 1..rooms.len() {
        let [earlier, later] = [next - 1, next].map(|index| rooms[index].name.clone());
        rooms[next - 1].neighbors.push(later);
        rooms[next].neighbors.push(earlier);
    }
}
