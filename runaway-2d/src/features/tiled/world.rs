//! Reads a `.world` file, which places maps beside each other.

use regex_lite::Regex;
use runaway::prelude::*;

use super::files::{self, MapOfWorld};
use super::layers;
use super::node::Node;
use super::reading::Reading;
use crate::assets::AssetFile;
use crate::base::Set;
use crate::features::map_model::Room;

const MOST_MAPS: usize = 4096;

pub(super) fn rooms(
    root: Node,
    file: &mut AssetFile,
    reading: &mut Reading,
) -> Result<Vec<Room>, String> {
    let mut entries = Vec::new();
    let too_many = root.error(format_args!("a world can have {MOST_MAPS} maps; split it up"));
    let nothing = root.error("the world has no maps; add one in Tiled");
    for node in root.children {
        match node.tag.as_str() {
            "map" => entries.push(node),
            "pattern" => entries.extend(matches(&node, file, reading)?),
            _ => {}
        }
        if entries.len() > MOST_MAPS {
            return Err(too_many);
        }
    }
    if entries.is_empty() {
        return Err(nothing);
    }
    for entry in &mut entries {
        files::load::<MapOfWorld>(entry, "fileName", file);
    }

    let mut rooms = Vec::new();
    let (mut names, mut paths): (Set<_>, Set<_>) = Default::default();
    for (number, entry) in entries.iter().enumerate() {
        let map = files::named(entry, "fileName", file.assets())?;
        let MapOfWorld(map) = map.ok_or_else(|| entry.lacks("fileName"))?;
        if !paths.insert(map.file) {
            reading.count_copy(entry, map.weight())?;
        }
        let mut name = stem(map.file).to_owned();
        while !names.insert(name.clone()) {
            name = format!("{name}-{}", number + 1);
        }
        let room = layers::room(map, &format!("{name}:"), file.assets(), reading)?;
        rooms.push(Room { name, position: room.position + entry.pair("x", "y", 0.0)?, ..room });
    }
    for (number, entry) in entries.iter().enumerate() {
        let room = &rooms[number];
        let near = rooms.iter().filter(|other| other.name != room.name && touches(room, other));
        let neighbors: Vec<String> = near.map(|other| other.name.clone()).collect();
        reading
            .count_copy(entry, neighbors.iter().map(|it| it.len() + size_of::<String>()).sum())?;
        rooms[number].neighbors = neighbors;
    }
    Ok(rooms)
}

/// A room with the name of its file.
pub(super) fn named(room: Room, path: &str) -> Room {
    Room { name: stem(path).into(), ..room }
}

fn stem(path: &str) -> &str {
    let name = path.rsplit_once('/').map_or(path, |(_, name)| name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn touches(a: &Room, b: &Room) -> bool {
    a.position.cmple(b.position + b.size).all() && b.position.cmple(a.position + a.size).all()
}

/// An entry for each map in the world's folder whose name has the pattern, and so tells its place.
fn matches(pattern: &Node, file: &AssetFile, reading: &mut Reading) -> Result<Vec<Node>, String> {
    let wanted = "a regular expression with two groups, which match the x and the y";
    let compile = |text: &str| Regex::new(text).ok().filter(|regex| regex.captures_len() == 3);
    let regex =
        pattern.parsed("regexp", wanted, compile)?.ok_or_else(|| pattern.lacks("regexp"))?;
    let step = pattern.pair("multiplierX", "multiplierY", 1.0)?;
    let offset = pattern.pair("offsetX", "offsetY", 0.0)?;
    let names = file.names_beside().map_err(|error| {
        pattern
            .error(format_args!("{error}; list the world's maps in `maps` in place of `patterns`"))
    })?;
    let is_map = |name: &&String| [".tmx", ".tmj", ".json"].iter().any(|end| name.ends_with(end));
    let entry = |name: &String| {
        let groups = regex.captures(name)?;
        let number = |group| Some(groups.get(group)?.as_str().parse::<i32>().ok()? as f32);
        let position = vec2(number(1)?, number(2)?) * step + offset;
        let mut entry = Node::new("map", pattern.file, pattern.place.clone());
        entry.set("fileName", name);
        entry.set("x", position.x.to_string());
        entry.set("y", position.y.to_string());
        Some(entry)
    };
    let entries: Vec<Node> = names.iter().filter(is_map).filter_map(entry).collect();
    if entries.is_empty() {
        reading.warn(pattern, format!("no map beside the world has the pattern `{regex}`"));
    }
    Ok(entries)
}
