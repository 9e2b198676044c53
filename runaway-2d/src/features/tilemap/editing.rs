//! The calls that read and change the tiles of a map.

use std::sync::Arc;

use runaway::prelude::*;

use super::TileMap;
use super::cells::{SIDE, cells_between};
use super::tile::Tile;
use super::tileset::TileKind;
use crate::base::{Rect, sort_by_key};

impl TileMap {
    /// The tile in a cell, beneath any that are [stacked](TileMap::stack) on it.
    #[inline]
    pub fn get(&self, cell: IVec2) -> Option<Tile> {
        self.cells.get(cell)
    }

    /// What the tileset says of the tile in a cell, such as its properties.
    pub fn kind_at(&self, cell: IVec2) -> Option<&TileKind> {
        self.tileset().kind(self.get(cell)?.index())
    }

    /// Puts a tile in a cell, in place of all that was there.
    pub fn set(&mut self, cell: IVec2, tile: impl Into<Tile>) {
        self.set_run(cell, &[Some(tile.into())]);
    }

    /// Empties a cell, and returns the tile that it had.
    #[doc(alias = "erase_cell")]
    pub fn remove(&mut self, cell: IVec2) -> Option<Tile> {
        let tile = self.get(cell);
        self.set_run(cell, &[None]);
        tile
    }

    /// Sets each cell from one corner to another, both included.
    pub fn fill(&mut self, from: IVec2, to: IVec2, tile: impl Into<Tile>) {
        let (first, last, tile) = (from.min(to), from.max(to), tile.into());
        for y in first.y..=last.y {
            self.set_row(first.with_y(y), (first.x..=last.x).map(|_| Some(tile)));
        }
    }

    /// Sets or empties the cells from `first` to the right. It is much quicker than a call for each.
    pub fn set_row(&mut self, mut first: IVec2, tiles: impl IntoIterator<Item = Option<Tile>>) {
        let mut tiles = tiles.into_iter();
        loop {
            let (mut run, mut len) = ([None; SIDE as usize], 0);
            let room = (SIDE - (first.x & (SIDE - 1))) as usize;
            for (place, tile) in run[..room].iter_mut().zip(&mut tiles) {
                *place = tile;
                len += 1;
            }
            self.set_run(first, &run[..len]);
            match first.x.checked_add(room as i32) {
                Some(x) if len == room => first.x = x,
                _ => return,
            }
        }
    }

    #[inline]
    fn set_run(&mut self, first: IVec2, tiles: &[Option<Tile>]) {
        if tiles.is_empty() {
            return;
        }
        Arc::make_mut(&mut self.cells).set_run(first, tiles);
        if let Some(edits) = &mut self.edits {
            Arc::make_mut(edits)
                .note(cells_between(first, first + ivec2(tiles.len() as i32 - 1, 0)));
        }
    }

    /// Adds a tile to a cell, moved by `offset`, and keeps what is there. Stacked tiles are drawn over the
    /// cells' own, in the order in which they were added.
    pub fn stack(&mut self, cell: IVec2, tile: impl Into<Tile>, offset: Vec2) {
        let offset = if offset.is_finite() { offset } else { Vec2::ZERO };
        Arc::make_mut(&mut self.cells).stack(cell, tile.into(), offset);
        if let Some(edits) = &mut self.edits {
            Arc::make_mut(edits).note([cell]);
        }
    }

    /// The tiles that are stacked on a cell, with their offsets, from the lowest.
    pub fn stacked_on(&self, cell: IVec2) -> impl Iterator<Item = (Tile, Vec2)> {
        self.cells.stacked_on(cell).map(|it| (it.tile, it.offset))
    }

    /// Each cell that has a tile, with that tile, in an order that depends only on the cells. Stacked tiles
    /// are left out.
    #[doc(alias = "get_used_cells")]
    pub fn tiles(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        self.cells.tiles()
    }

    /// Each stacked tile with its cell and its offset, in the order in which they were added.
    pub fn stacked_tiles(&self) -> Vec<(IVec2, Tile, Vec2)> {
        let mut all: Vec<_> = self.cells.blocks().flat_map(|(_, block)| &block.stacked).collect();
        sort_by_key(&mut all, |it| it.number);
        all.into_iter().map(|it| (it.cell, it.tile, it.offset)).collect()
    }

    /// The box around all the cells that have tiles, relative to its entity. It looks at every tile.
    #[doc(alias = "get_used_rect")]
    pub fn bounds(&self) -> Option<Rect> {
        let stacked = self.cells.blocks().flat_map(|(_, block)| &block.stacked).map(|it| it.cell);
        let corners =
            self.tiles().map(|(cell, _)| cell).chain(stacked).map(|it| self.lattice().corner(it));
        let (min, max) = corners.map(|it| (it, it)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        Some(Rect::from_corners(min, max + self.cell_size))
    }

    /// In how many blocks of 16×16 cells it has tiles. Each takes about a kilobyte.
    pub fn block_count(&self) -> usize {
        self.cells.block_count()
    }
}
