//! A tile map in a level or a save, where its tiles are rows of text.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::sync::Arc;

use runaway::prelude::*;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::TileMap;
use super::cells::SIDE;
use super::layout::{Layout, TileOrder};
use super::tile::Tile;
use super::tileset::Tileset;
use crate::assets::{Grid, Handle, Image};
use crate::base::{Color, Sampling};

#[derive(Serialize, Deserialize)]
#[serde(rename = "TileMap", default, deny_unknown_fields)]
struct Saved {
    /// These two are a short way to write a tileset of one sheet.
    #[serde(skip_serializing_if = "Option::is_none")]
    image: Option<Handle<Image>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grid: Option<Grid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tileset: Option<Tileset>,
    layout: Layout,
    cell_size: Option<Vec2>,
    #[serde(skip_serializing_if = "is_default")]
    order: TileOrder,
    #[serde(skip_serializing_if = "is_default")]
    tint: Color,
    #[serde(skip_serializing_if = "is_default")]
    sampling: Option<Sampling>,
    groups: u32,
    #[serde(skip_serializing_if = "is_default")]
    solid: BTreeSet<u32>,
    #[serde(skip_serializing_if = "is_default")]
    one_way: BTreeSet<u32>,
    #[serde(skip_serializing_if = "is_default")]
    all_solid: bool,
    /// Whether the tiles here are only the edits of a map that is in a file.
    #[serde(skip_serializing_if = "is_default")]
    is_edits: bool,
    /// From cell (0, 0) down.
    #[serde(skip_serializing_if = "is_default")]
    rows: Vec<String>,
    /// Each from its own cell to the right.
    #[serde(skip_serializing_if = "is_default")]
    runs: Vec<(IVec2, String)>,
    #[serde(skip_serializing_if = "is_default")]
    stacked: Vec<(IVec2, String, Vec2)>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Default for Saved {
    fn default() -> Saved {
        Saved {
            image: None,
            grid: None,
            tileset: None,
            layout: Layout::Square,
            cell_size: None,
            order: TileOrder::default(),
            tint: Color::WHITE,
            sampling: None,
            groups: 1,
            solid: BTreeSet::new(),
            one_way: BTreeSet::new(),
            all_solid: false,
            is_edits: false,
            rows: Vec::new(),
            runs: Vec::new(),
            stacked: Vec::new(),
        }
    }
}

/// Joins cells that come row by row into runs.
#[derive(Default)]
struct Runs {
    runs: Vec<(IVec2, String)>,
    next: Option<IVec2>,
}

impl Runs {
    fn add(&mut self, cell: IVec2, tile: Option<Tile>) {
        if self.next.replace(cell.wrapping_add(IVec2::X)) != Some(cell) {
            self.runs.push((cell, String::new()));
        }
        let (_, text) = self.runs.last_mut().expect("the first cell starts a run");
        text.push_str(if text.is_empty() { "" } else { " " });
        match tile {
            Some(tile) => _ = write!(text, "{tile}"),
            None => text.push('.'),
        }
    }
}

impl TileMap {
    fn runs(&self) -> Vec<(IVec2, String)> {
        let mut runs = Runs::default();
        if let Some(edits) = &self.edits {
            for cell in edits.cells() {
                runs.add(cell, self.get(cell));
            }
            return runs.runs;
        }
        let blocks: Vec<_> = self.cells.blocks().collect();
        for band in blocks.chunk_by(|(a, _), (b, _)| a.y == b.y) {
            for (y, &(first, block)) in (0..SIDE).flat_map(|y| band.iter().map(move |it| (y, it))) {
                let row = (0..SIDE).map(|x| first + ivec2(x, y));
                let mut filled =
                    row.clone().filter(|&cell| block.get(cell).is_some()).map(|cell| cell.x);
                let Some(from) = filled.next() else { continue };
                let used = from..=filled.next_back().unwrap_or(from);
                for cell in row.filter(|cell| used.contains(&cell.x)) {
                    runs.add(cell, block.get(cell));
                }
            }
        }
        runs.runs
    }
}

impl Serialize for TileMap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let edits = self.edits.as_deref();
        let stacked =
            self.stacked_tiles().into_iter().filter(|it| edits.is_none_or(|edits| edits.has(it.0)));
        let saved = Saved {
            tileset: edits
                .is_none_or(|edits| edits.has_own_tileset)
                .then(|| self.tileset().clone()),
            layout: self.layout,
            cell_size: Some(self.cell_size),
            order: self.order,
            tint: self.tint,
            sampling: self.sampling,
            groups: self.groups,
            solid: self.rules.solid.clone(),
            one_way: self.rules.one_way.clone(),
            all_solid: self.rules.is_all_solid,
            is_edits: edits.is_some(),
            runs: self.runs(),
            stacked: stacked.map(|(cell, tile, offset)| (cell, tile.to_string(), offset)).collect(),
            ..Saved::default()
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TileMap {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Saved::deserialize(deserializer)?.into_map().map_err(D::Error::custom)
    }
}

impl Saved {
    fn into_map(self) -> Result<TileMap, String> {
        let has_own_tileset = self.tileset.is_some() || self.image.is_some();
        let tileset = match (self.tileset, self.image, self.grid) {
            (tileset, None, None) => tileset.unwrap_or_default(),
            (None, Some(image), Some(grid)) => Tileset::new(image, grid),
            _ => {
                return Err(
                    "a `TileMap` takes an `image` with its `grid`, or else a `tileset`".into()
                );
            }
        };
        let cell_size = (self.cell_size.or_else(|| Some(tileset.sheets.first()?.tile_size())))
            .ok_or("a `TileMap` with no image needs a `cell_size`")?;
        let (layout, order, tint, sampling) = (self.layout, self.order, self.tint, self.sampling);
        let empty =
            TileMap::with_tileset(tileset, cell_size).solid(self.solid).one_way(self.one_way);
        let mut map = TileMap { layout, order, tint, sampling, groups: self.groups, ..empty };
        map.rules_mut().is_all_solid = self.all_solid;
        if self.is_edits {
            let edits = Arc::make_mut(map.edits.insert(Arc::default()));
            edits.awaits_file = true;
            edits.has_own_tileset = has_own_tileset;
        }

        let rows = self.rows.into_iter().zip(0..).map(|(row, y)| (ivec2(0, y), row));
        for (first, text) in rows.chain(self.runs) {
            let tile_of = |word: &str| (word != ".").then(|| word.parse()).transpose();
            let tiles: Result<Vec<Option<Tile>>, String> =
                text.split_whitespace().map(tile_of).collect();
            map.set_row(first, tiles.map_err(|problem| format!("in row {}, {problem}", first.y))?);
            check_size(&map)?;
        }
        for (cell, tile, offset) in self.stacked {
            map.stack(cell, tile.parse::<Tile>()?, offset);
            check_size(&map)?;
        }
        Ok(map)
    }
}

fn check_size(map: &TileMap) -> Result<(), String> {
    let most = TileMap::MAX_BLOCKS_IN_A_FILE;
    if map.block_count() > most {
        return Err(format!(
            "a `TileMap` has tiles in more than {most} blocks of 16×16 cells; split it"
        ));
    }
    Ok(())
}
