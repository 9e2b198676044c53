//! Joins the tilesets of a map and of its templates into one, and finds the tile that a global id means.
//!
//! The first tileset's tiles keep their ids. The others follow at their global ids less one, or later if a
//! tileset before them has grown since the map was saved.

use std::ops::Range;
use std::sync::Arc;

use super::files::{self, TemplateFile, TilesetFile};
use super::node::Node;
use super::reading::Reading;
use super::tilesets::{Context, Source};
use crate::base::{Map, sort_by_key};
use crate::features::tilemap::{Tile, Tileset};

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
/// On a hexagonal map it turns by 60°.
const DIAGONAL: u32 = 1 << 29;
/// It turns by 120° on a hexagonal map. On any other it may be set, and means nothing.
const THIRD_TURN: u32 = 1 << 28;
const ID: u32 = THIRD_TURN - 1;

pub(super) struct Catalog {
    pub tileset: Arc<Tileset>,
    /// In the order of their first numbers.
    sources: Vec<Source>,
    /// Those of the map, in order.
    spans: Vec<Span>,
    /// Those of each template, by its path. A template counts global ids in its own way.
    template_spans: Map<&'static str, Vec<Span>>,
    is_hexagonal: bool,
}

/// Global ids in a row, whose tiles have numbers in a row.
#[derive(Clone, Default)]
pub(super) struct Span {
    ids: Range<u32>,
    first_index: u32,
}

/// What a tile object shows. A sprite can only be flipped, so any turn is taken out of the tile.
pub(super) struct ObjectTile<'a> {
    pub tile: Tile,
    /// About its centre.
    pub degrees: f32,
    pub source: &'a Source,
}

struct Builder<'a> {
    tileset: Tileset,
    sources: Vec<Source>,
    source_by_path: Map<&'static str, usize>,
    context: &'a Context<'a>,
    reading: &'a mut Reading,
}

impl Builder<'_> {
    /// Adds the tilesets of a map or a template, unless they are there.
    fn spans_of(&mut self, owner: &Node) -> Result<Vec<Span>, String> {
        let mut entries = Vec::new();
        for entry in owner.all("tileset") {
            entries.push((entry.required("firstgid", 1..=ID)?, entry));
        }
        sort_by_key(&mut entries, |(first_gid, _)| *first_gid);
        let mut spans = Vec::new();
        for (number, &(first_gid, entry)) in entries.iter().enumerate() {
            let room = entries.get(number + 1).map_or(ID + 1, |(next, _)| *next) - first_gid;
            let source = self.source(entry, first_gid - entries[0].0, room)?;
            for ids in source.ids.iter().filter(|ids| ids.start < room) {
                let first_index = source.first + ids.start;
                let ids = first_gid + ids.start..first_gid + ids.end.min(room);
                spans.push(Span { ids, first_index });
            }
        }
        Ok(spans)
    }

    fn source(&mut self, entry: &Node, least_first: u32, room: u32) -> Result<&Source, String> {
        let outside = files::named::<TilesetFile>(entry, "source", self.context.assets)?;
        if let Some(&known) = outside.and_then(|file| self.source_by_path.get(file.0.file)) {
            self.reading.count_copy(entry, self.sources[known].ids.len() * size_of::<Span>())?;
            return Ok(&self.sources[known]);
        }
        if let Some(TilesetFile(root)) = outside {
            let copied = root.all("tile").chain(root.all("properties"));
            self.reading.count_copy(entry, copied.map(Node::weight).sum())?;
            self.source_by_path.insert(root.file, self.sources.len());
        }
        let first = self.sources.last().map_or(0, |last| last.first + last.length).max(least_first);
        if first >= Tile::MAX_INDEX {
            return Err(entry.error(format_args!(
                "a map's tilesets can have {} tiles in all; lower `firstgid`, or use fewer",
                Tile::MAX_INDEX
            )));
        }
        let node = outside.map_or(entry, |file| &file.0);
        let source =
            Source::read(node, first, room, &mut self.tileset, self.context, self.reading)?;
        self.sources.push(source);
        Ok(&self.sources[self.sources.len() - 1])
    }
}

impl Catalog {
    pub fn of_map(
        map: &Node,
        is_hexagonal: bool,
        context: &Context,
        reading: &mut Reading,
    ) -> Result<Catalog, String> {
        let (tileset, sources, source_by_path) = Default::default();
        let mut builder = Builder { tileset, sources, source_by_path, context, reading };
        let spans = builder.spans_of(map)?;
        let mut template_spans = Map::default();
        let mut unvisited = vec![map];
        while let Some(node) = unvisited.pop() {
            unvisited.extend(node.children.iter().rev().filter(|child| child.tag != "tileset"));
            if node.tag == "object"
                && let Some(TemplateFile(root)) = files::named(node, "template", context.assets)?
                && !template_spans.contains_key(root.file)
            {
                template_spans.insert(root.file, builder.spans_of(root)?);
            }
        }
        let Builder { tileset, sources, .. } = builder;
        Ok(Catalog { tileset: Arc::new(tileset), sources, spans, template_spans, is_hexagonal })
    }

    /// The tile in a cell. `last` is kept between calls, since neighbours are mostly of one tileset. The
    /// error is an id that no tileset has.
    #[inline]
    pub fn tile(&self, gid: u32, last: &mut Span) -> Result<Option<Tile>, u32> {
        if last.ids.contains(&gid) {
            Ok(Some(Tile::new(gid - last.ids.start + last.first_index)))
        } else if gid == 0 {
            Ok(None)
        } else {
            self.find(gid, &self.spans, last)
        }
    }

    /// The tile of an object, which may be that of a template.
    pub fn tile_of(&self, object: &Node) -> Result<Option<ObjectTile<'_>>, String> {
        let gid = object.whole("gid", 0..=u32::MAX)?.unwrap_or(0);
        let spans = self.template_spans.get(object.file).unwrap_or(&self.spans);
        let tile = self.find(gid & !(DIAGONAL | THIRD_TURN), spans, &mut Span::default()).map_err(
            |id| {
                object.error(format_args!(
                "the object has the tile {id}, which is in none of the file's tilesets; remove the \
                 object, put the tile back, or add its tileset"
            ))
            },
        )?;
        Ok(tile.map(|tile| {
            let after = self.sources.partition_point(|source| source.first <= tile.index());
            let (tile, degrees) = if self.is_hexagonal {
                (tile, 60.0 * sixths(gid) as f32)
            } else if gid & DIAGONAL != 0 {
                // To mirror about the diagonal is to flip top to bottom, and turn by a quarter.
                let swapped = Tile::new(tile.index());
                let swapped = if tile.is_flipped_y() { swapped.flip_x() } else { swapped };
                (if tile.is_flipped_x() { swapped } else { swapped.flip_y() }, 90.0)
            } else {
                (tile, 0.0)
            };
            ObjectTile { tile, degrees, source: &self.sources[after - 1] }
        }))
    }

    fn find(&self, gid: u32, spans: &[Span], last: &mut Span) -> Result<Option<Tile>, u32> {
        let id = gid & ID;
        if id == 0 {
            return Ok(None);
        }
        let span = spans.get(spans.partition_point(|span| span.ids.end <= id));
        *last = span.filter(|span| span.ids.contains(&id)).ok_or(id)?.clone();
        let mut tile = Tile::new(id - last.ids.start + last.first_index);
        if gid & DIAGONAL != 0 && !self.is_hexagonal {
            tile = tile.transposed();
        }
        if gid & FLIP_X != 0 {
            tile = tile.flip_x();
        }
        if gid & FLIP_Y != 0 {
            tile = tile.flip_y();
        }
        if self.is_hexagonal {
            tile = tile.rotated_by_sixths(sixths(gid));
        }
        Ok(Some(tile))
    }
}

fn sixths(gid: u32) -> i32 {
    i32::from(gid & DIAGONAL != 0) + 2 * i32::from(gid & THIRD_TURN != 0)
}
