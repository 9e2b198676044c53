//! Stores tiles without bounds, in square blocks of cells that exist only where there are tiles.
//!
//! Copies share their blocks until one is changed, so a snapshot of a large map costs next to nothing.

use std::sync::{Arc, OnceLock};

use runaway::prelude::*;

use super::tile::Tile;
use crate::base::Map;
use crate::features::geometry::{Bounds, Item, Lanes, Sweep, Tree};

const SHIFT: i32 = 4;
pub(super) const SIDE: i32 = 1 << SHIFT;
const AREA: usize = (SIDE * SIDE) as usize;

/// A tile that lies on top of its cell's own, or off the grid.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stacked {
    pub cell: IVec2,
    pub tile: Tile,
    pub offset: Vec2,
    /// It is higher for one that was stacked later.
    pub number: u64,
}

#[derive(Clone)]
pub(super) struct Block {
    /// The bits of each tile, row by row. An empty cell has zero.
    bits: [u32; AREA],
    /// It is `None` while no tile has been tinted.
    tints: Option<Box<[[u8; 4]; AREA]>>,
    pub stacked: Vec<Stacked>,
}

#[inline]
fn place_of(cell: IVec2) -> usize {
    let IVec2 { x, y } = cell & (SIDE - 1);
    (y * SIDE + x) as usize
}

impl Block {
    /// `cell` is one of the map's, and lies in this block.
    #[inline]
    pub fn get(&self, cell: IVec2) -> Option<Tile> {
        let (place, tints) = (place_of(cell), self.tints.as_ref());
        let bits = self.bits[place];
        (bits != 0).then(|| Tile { bits, tint: tints.map_or(Tile::WHITE, |tints| tints[place]) })
    }

    #[inline]
    fn set(&mut self, place: usize, tile: Option<Tile>) {
        self.bits[place] = tile.map_or(0, |tile| tile.bits);
        let tint = tile.map_or(Tile::WHITE, |tile| tile.tint);
        if tint != Tile::WHITE || self.tints.is_some() {
            self.tints.get_or_insert_with(|| Box::new([Tile::WHITE; AREA]))[place] = tint;
        }
    }

    fn is_empty(&self) -> bool {
        self.stacked.is_empty() && self.bits.iter().fold(0, |all, bits| all | bits) == 0
    }
}

#[derive(Clone, Default)]
pub(super) struct Cells {
    /// By their first cells. None is empty.
    blocks: Map<IVec2, Arc<Block>>,
    /// It is made when it is first needed after a block has come or gone.
    finder: OnceLock<Arc<Finder>>,
    stacked_so_far: u64,
    /// The most that any stacked tile has been moved off its cell.
    pub farthest_offset: f32,
}

/// Finds blocks by their place, in units of cells.
struct Finder {
    tree: Tree,
    firsts: Vec<IVec2>,
    bounds: Bounds,
}

fn bounds_of(first: IVec2) -> Bounds {
    Bounds::new(first.as_vec2(), first.as_vec2() + SIDE as f32)
}

impl Cells {
    #[inline]
    pub fn get(&self, cell: IVec2) -> Option<Tile> {
        self.blocks.get(&(cell & -SIDE))?.get(cell)
    }

    pub fn stacked_on(&self, cell: IVec2) -> impl Iterator<Item = &Stacked> {
        let block = self.blocks.get(&(cell & -SIDE));
        block.into_iter().flat_map(|block| &block.stacked).filter(move |it| it.cell == cell)
    }

    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    fn block_mut(&mut self, cell: IVec2) -> &mut Block {
        let block = self.blocks.entry(cell & -SIDE).or_insert_with(|| {
            self.finder.take();
            Arc::new(Block { bits: [0; AREA], tints: None, stacked: Vec::new() })
        });
        Arc::make_mut(block)
    }

    /// Sets cells from `first` to the right, within one block. It takes off what was stacked on them.
    #[inline]
    pub fn set_run(&mut self, first: IVec2, tiles: &[Option<Tile>]) {
        let is_erasing = tiles.iter().all(Option::is_none);
        if is_erasing && !self.blocks.contains_key(&(first & -SIDE)) {
            return;
        }
        let block = self.block_mut(first);
        for (&tile, place) in tiles.iter().zip(place_of(first)..) {
            block.set(place, tile);
        }
        let run = place_of(first)..place_of(first) + tiles.len();
        block.stacked.retain(|it| !run.contains(&place_of(it.cell)));
        if is_erasing && block.is_empty() {
            self.blocks.remove(&(first & -SIDE));
            self.finder.take();
        }
    }

    pub fn stack(&mut self, cell: IVec2, tile: Tile, offset: Vec2) {
        let number = self.stacked_so_far;
        self.stacked_so_far += 1;
        self.farthest_offset = self.farthest_offset.max(offset.abs().max_element());
        self.block_mut(cell).stacked.push(Stacked { cell, tile, offset, number });
    }

    fn finder(&self) -> &Finder {
        self.finder.get_or_init(|| {
            let mut firsts: Vec<IVec2> = self.blocks.keys().copied().collect();
            radsort::sort_by_key(&mut firsts, |first| (first.y, first.x));
            let item = |(&first, id)| Item { bounds: bounds_of(first), id, is_marked: false };
            let mut items: Vec<Item> = firsts.iter().zip(0..).map(item).collect();
            let bounds = items.iter().fold(Bounds::EMPTY, |all, item| all.and(item.bounds));
            let mut tree = Tree::default();
            tree.rebuild(&mut items);
            Arc::new(Finder { tree, firsts, bounds })
        })
    }

    /// Those of its blocks, in units of cells.
    pub fn rough_bounds(&self) -> Bounds {
        self.finder().bounds
    }

    /// Each block with its first cell, row by row.
    pub fn blocks(&self) -> impl Iterator<Item = (IVec2, &Block)> {
        self.finder().firsts.iter().map(|&first| (first, &*self.blocks[&first]))
    }

    /// Each cell's own tile, block by block.
    pub fn tiles(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        self.blocks().flat_map(|(first, block)| {
            cells_between(first, first + (SIDE - 1))
                .filter_map(|cell| Some((cell, block.get(cell)?)))
        })
    }

    /// The blocks that meet an area in units of cells, row by row.
    pub fn blocks_within(&self, area: Bounds) -> impl Iterator<Item = (IVec2, &Block)> {
        let (finder, mut ids) = (self.finder(), Vec::new());
        finder.tree.within(area, Lanes::All, |id| ids.push(id));
        radsort::sort(&mut ids);
        ids.into_iter()
            .map(|id| finder.firsts[id as usize])
            .map(|first| (first, &*self.blocks[&first]))
    }

    /// Visits the blocks that a sweep in units of cells may meet, as [`Tree::along`] does.
    pub fn blocks_along(
        &self,
        sweep: Sweep,
        reach: &mut f64,
        mut visit: impl FnMut(IVec2, &Block, &mut f64),
    ) {
        let finder = self.finder();
        finder.tree.along(sweep, Lanes::All, reach, |id, reach| {
            let first = finder.firsts[id as usize];
            visit(first, &self.blocks[&first], reach);
        });
    }
}

/// From the first to the last, both included, row by row.
#[inline]
pub(super) fn cells_between(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)))
}

/// The first and the last cell of a block that meet an area in units of cells.
#[inline]
pub(super) fn part_of_block(first: IVec2, area: Bounds) -> (IVec2, IVec2) {
    let [min, max] = [area.min(), area.max()].map(|corner| corner.floor().as_ivec2());
    (min.max(first), max.min(first + (SIDE - 1)))
}
