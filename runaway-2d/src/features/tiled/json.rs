//! Turns Tiled's JSON into the nodes that the same file would have in XML.

use super::json_value::Json;
use super::node::{Node, Place, shown};
use crate::assets::parse_json;

pub(super) fn parse(text: &str, file: &'static str) -> Result<Node, String> {
    let json: Json = parse_json(text).map_err(|error| {
        format!("{file}: the JSON is broken: {error}; mend it, or save the file again in Tiled")
    })?;
    if json.get("jsonVersion").is_some() {
        return Err(format!("{file} is a file of LDtk; give a project's name the ending `.ldtk`"));
    }
    // Old files do not say what they are.
    let marks = [
        ("layers", "map"),
        ("maps", "world"),
        ("patterns", "world"),
        ("object", "template"),
        ("tilewidth", "tileset"),
    ];
    let by_mark = || Some(marks.iter().find(|(mark, _)| json.get(mark).is_some())?.1.into());
    let tag = json.text_of("type").or_else(by_mark).unwrap_or_default();
    let mut root = Node::new(&tag, file, Place::Within("".into()));
    fill(&mut root, json)?;
    Ok(root)
}

/// A node that is in the same place as another.
fn part_of(parent: &Node, tag: &str) -> Node {
    Node::new(tag, parent.file, parent.place.clone())
}

fn element(parent: &Node, tag: &str, json: Json) -> Result<Node, String> {
    let mut node = part_of(parent, tag);
    let words = match (tag, &parent.place) {
        ("object" | "tile", Place::Within(outer)) => {
            json.text_of("id").map(|id| format!("{outer}, {tag} {}", shown(&id)))
        }
        ("tileset", _) => json.text_of("name").map(|name| format!(", tileset `{}`", shown(&name))),
        _ if parent.tag == "tile" => None,
        _ => json.text_of("name").map(|name| format!(", layer `{}`", shown(&name))),
    };
    if let Some(words) = words {
        node.place = Place::Within(words.into());
    }
    fill(&mut node, json)?;
    Ok(node)
}

fn fill(node: &mut Node, json: Json) -> Result<(), String> {
    let Json::Object(members) = json else {
        return Err(node.error("an object in `{ }` is missing; save the file again in Tiled"));
    };
    for (name, value) in members {
        add_member(node, name, value)?;
    }
    if node.get("image").is_some() {
        let mut image = part_of(node, "image");
        for (here, in_xml) in [
            ("image", "source"),
            ("imagewidth", "width"),
            ("imageheight", "height"),
            ("transparentcolor", "trans"),
        ] {
            image.set(in_xml, node.string(here));
        }
        node.children.push(image);
    }
    if node.tag == "layer" {
        let mut data = part_of(node, "data");
        data.set("encoding", node.string("encoding"));
        data.set("compression", node.string("compression"));
        data.text = std::mem::take(&mut node.text);
        data.gids = std::mem::take(&mut node.gids);
        data.children = node.children.extract_if(.., |child| child.tag == "chunk").collect();
        node.children.push(data);
    }
    Ok(())
}

fn add_member(node: &mut Node, name: String, value: Json) -> Result<(), String> {
    match (name.as_str(), value) {
        ("data", Json::Gids(gids)) => node.gids = gids,
        ("data" | "text", Json::Text(text)) => node.text = text,
        ("ellipse" | "point" | "capsule", Json::Bool(true)) => {
            node.children.push(part_of(node, &name));
        }
        ("polygon" | "polyline", Json::List(points)) => {
            let part = |point: &Json, axis| point.text_of(axis).unwrap_or_default();
            let points = points.iter().map(|it| format!("{},{} ", part(it, "x"), part(it, "y")));
            let mut shape = part_of(node, &name);
            shape.set("points", points.collect::<String>());
            node.children.push(shape);
        }
        ("properties", value) => node.children.push(properties(node, value)),
        ("layers", Json::List(layers)) => {
            for layer in layers {
                let kind = layer.text_of("type").unwrap_or_default();
                let tag = if kind == "tilelayer" { "layer" } else { &kind };
                node.children.push(element(node, tag, layer)?);
            }
        }
        ("animation", Json::List(frames)) => {
            let mut animation = part_of(node, "animation");
            add_member(&mut animation, "frames".into(), Json::List(frames))?;
            node.children.push(animation);
        }
        (
            "tilesets" | "tiles" | "objects" | "chunks" | "frames" | "maps" | "patterns",
            Json::List(list),
        ) => {
            for json in list {
                node.children.push(element(node, &name[..name.len() - 1], json)?);
            }
        }
        // Before Tiled 1.2, these were tables by the tiles' ids.
        ("tiles" | "tileproperties", Json::Object(tiles)) => {
            for (id, json) in tiles {
                let is_whole = name == "tiles";
                let json =
                    if is_whole { json } else { Json::Object(vec![("properties".into(), json)]) };
                let mut tile = element(node, "tile", json)?;
                tile.set("id", id);
                node.children.push(tile);
            }
        }
        (
            "tileset" | "object" | "objectgroup" | "tileoffset" | "grid" | "text",
            json @ Json::Object(_),
        ) => node.children.push(element(node, &name, json)?),
        (
            "layers" | "tilesets" | "tiles" | "objects" | "chunks" | "maps" | "patterns"
            | "polygon" | "polyline" | "animation" | "data",
            Json::Bool(_) | Json::Int(_) | Json::Float(_) | Json::Text(_) | Json::Object(_),
        ) => {
            return Err(node.error(format_args!(
                "`{name}` is not a list in `[ ]`; save the file again in Tiled"
            )));
        }
        // Other lists and objects, such as terrains, serve only the editor.
        (_, value) => node.attributes.extend(value.to_text().map(|text| (name, text))),
    }
    Ok(())
}

/// The members of a class are a table without types, as all properties were before Tiled 1.2.
fn properties(parent: &Node, json: Json) -> Node {
    let mut node = part_of(parent, "properties");
    node.children = match json {
        Json::List(list) => list.into_iter().map(|it| typed(parent, "property", it)).collect(),
        Json::Object(members) => {
            let member = |(name, value)| {
                let mut property = untyped(parent, "property", value);
                property.set("name", name);
                property
            };
            members.into_iter().map(member).collect()
        }
        _ => Vec::new(),
    };
    node
}

/// From an object that has a `type` and a `value`.
fn typed(parent: &Node, tag: &str, json: Json) -> Node {
    let (name, kind) = (json.text_of("name"), json.text_of("type"));
    let Json::Object(members) = json else { return untyped(parent, tag, json) };
    let value = members.into_iter().find(|(name, _)| name == "value");
    let mut node = untyped(parent, tag, value.map_or(Json::Null, |(_, value)| value));
    node.set("name", name.unwrap_or_default());
    if let Some(kind) = kind {
        node.set("type", kind);
    }
    node
}

fn untyped(parent: &Node, tag: &str, value: Json) -> Node {
    let mut node = part_of(parent, tag);
    node.set("value", value.to_text().unwrap_or_default());
    let kind = match value {
        Json::Bool(_) => "bool",
        Json::Int(_) => "int",
        Json::Float(_) => "float",
        Json::Object(_) => {
            node.children.push(properties(parent, value));
            "class"
        }
        Json::List(items) => {
            node.children = items.into_iter().map(|item| typed(parent, "item", item)).collect();
            "list"
        }
        Json::Null | Json::Text(_) | Json::Gids(_) => "string",
    };
    node.set("type", kind);
    node
}
