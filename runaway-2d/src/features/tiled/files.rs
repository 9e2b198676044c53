//! Loads the files that a file of Tiled names, as assets of their own.
//!
//! A world names maps, a map names templates, either of those tilesets, and nothing names its own kind. So
//! no chain of files is long, and none is a circle. Every file is asked for before any is used, which lets
//! the web fetch them side by side.

use super::node::{Node, color};
use super::{json, xml};
use crate::assets::{Asset, AssetFile, Assets, Handle, Image, file_format};
use crate::base::Symbol;

pub(super) struct MapOfWorld(pub Node);
pub(super) struct TemplateFile(pub Node);
pub(super) struct TilesetFile(pub Node);

impl Asset for MapOfWorld {
    fn load(file: &mut AssetFile) -> runaway::Result<MapOfWorld> {
        Ok(MapOfWorld(load_as("map", file)?))
    }
}

impl Asset for TemplateFile {
    fn load(file: &mut AssetFile) -> runaway::Result<TemplateFile> {
        Ok(TemplateFile(load_as("template", file)?))
    }
}

impl Asset for TilesetFile {
    fn load(file: &mut AssetFile) -> runaway::Result<TilesetFile> {
        Ok(TilesetFile(load_as("tileset", file)?))
    }
}

fn load_as(kind: &str, file: &mut AssetFile) -> runaway::Result<Node> {
    let mut root = parse(file)?;
    check_kind(&root, kind)?;
    if kind == "template" {
        let object = root.child("object").ok_or_else(|| root.lacks("object"))?;
        if object.get("template").is_some() {
            return Err(object
                .error("a template cannot name a template; remove `template`")
                .into());
        }
    }
    load_named(&mut root, file);
    Ok(root)
}

/// The format goes by the contents, since Tiled lets a file have any ending.
pub(super) fn parse(file: &AssetFile) -> Result<Node, String> {
    let path = Symbol::new(file.path()).text();
    let text = file.text().map_err(|error| match file_format(file.bytes()) {
        Some(format) if format != "XML" => format!("{path} is not a file of Tiled but {format}"),
        _ => format!("{path}: {error}"),
    })?;
    match text.trim_start().chars().next() {
        None => Err(format!("{path} is empty; save it again in Tiled")),
        Some('<') => xml::parse(&text, path),
        Some(_) => json::parse(&text, path),
    }
}

pub(super) fn check_kind(root: &Node, kind: &str) -> Result<(), String> {
    match root.tag.as_str() {
        found if found == kind => Ok(()),
        found @ ("world" | "map" | "template" | "tileset") => {
            Err(root.error(format_args!("this is a {found}, not a {kind}; name a {kind}'s file")))
        }
        _ => Err(root.error(format_args!("this is not a {kind} of Tiled; name a {kind}'s file"))),
    }
}

/// Loads all that a node names, and puts each one's path under `assets/` in place of the relative one.
pub(super) fn load_named(root: &mut Node, file: &mut AssetFile) {
    let is_map = root.tag == "map";
    let names_tilesets = root.tag != "tileset";
    let mut unvisited: Vec<&mut Node> = root.children.iter_mut().rev().collect();
    while let Some(node) = unvisited.pop() {
        match node.tag.as_str() {
            "tileset" if names_tilesets => load::<TilesetFile>(node, "source", file),
            "object" if is_map => load::<TemplateFile>(node, "template", file),
            "image" => {
                if let Some((source, key)) =
                    node.get("source").zip(node.get("trans").and_then(color))
                {
                    let [r, g, b, _] = key.to_bytes();
                    node.set("source", format!("{source}?transparent={r:02x}{g:02x}{b:02x}"));
                }
                load::<Image>(node, "source", file);
            }
            _ => {}
        }
        unvisited.extend(node.children.iter_mut().rev());
    }
}

pub(super) fn load<T: Asset>(node: &mut Node, attribute: &str, file: &mut AssetFile) {
    if let Some(path) = node.get(attribute) {
        let handle = file.load_beside::<T>(path);
        node.set(attribute, handle.path());
    }
}

/// The file that an attribute names, which has been through [`load`]. It is `None` if it names none.
pub(super) fn named<'a, T: Asset>(
    node: &Node,
    attribute: &str,
    assets: &'a Assets,
) -> Result<Option<&'a T>, String> {
    let Some(path) = node.get(attribute) else { return Ok(None) };
    assets.get(Handle::<T>::new(path)).map(Some).ok_or_else(|| {
        match assets.errors().iter().rfind(|error| error.path == path) {
            Some(error) => node.error(error),
            None => node.error(format_args!("`{path}` has not arrived")),
        }
    })
}
