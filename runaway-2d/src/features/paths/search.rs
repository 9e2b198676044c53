//! Finds the cheapest ways over cells: A* if there is a goal, and Dijkstra's search if there is none.
//!
//! A step costs the same in both directions, so a search from the goals gives the ways to them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use runaway::prelude::*;

use super::cells::{Cells, STEPS};

/// What it costs to go from one centre to the next, between cells that cost 1. Their ratio is √2 to within
/// 0.006%, and both are even.
pub(super) const STRAIGHT: u32 = 140;
const DIAGONAL: u32 = 198;

/// Visits are kept in pages, so that a short search on a large grid touches little memory.
const PAGE: usize = 256;

/// The cost of the cheapest known way to a cell, above four bits for the last of its [`STEPS`].
#[derive(Clone, Copy, PartialEq)]
struct Visit(u64);

impl Visit {
    const NONE: Visit = Visit(u64::MAX);
    const START: Visit = Visit::new(0, STEPS.len());

    const fn new(cost: u64, way: usize) -> Visit {
        Visit(cost << 4 | way as u64)
    }

    fn cost(self) -> u64 {
        self.0 >> 4
    }

    fn step(self) -> Option<IVec2> {
        STEPS.get(self.0 as usize & 15).copied()
    }
}

/// What a search has found.
pub(super) struct Ways {
    cells: Cells,
    pages: Vec<Option<Box<[Visit; PAGE]>>>,
}

impl Ways {
    /// Searches from open cells until it comes to `goal`, or has been everywhere. It calls `reach` with each
    /// cell whose cheapest way it has found.
    pub fn search(
        cells: &Cells,
        has_diagonals: bool,
        starts: impl IntoIterator<Item = IVec2>,
        goal: Option<IVec2>,
        mut reach: impl FnMut(IVec2),
    ) -> Ways {
        let pages = vec![None; cells.all.len().div_ceil(PAGE)];
        let mut ways = Ways { cells: cells.clone(), pages };
        // Of ways that promise the same, the one that is nearest to the goal goes on first.
        let ticket = |cost: u64, cell: IVec2| {
            let left = goal.map_or(0, |goal| least_cost(goal - cell, has_diagonals));
            let tie = u64::from(left) << 32 | cells.index_of(cell) as u64;
            Reverse(u128::from(cost + u64::from(left)) << 64 | u128::from(tie))
        };
        let mut waiting = BinaryHeap::new();
        for start in starts {
            *ways.visit_mut(start) = Visit::START;
            waiting.push(ticket(0, start));
        }
        while let Some(first) = waiting.pop() {
            let index = first.0 as i32;
            let cell = ivec2(index % cells.size.x, index / cells.size.x);
            let cost = ways.visit(cell).cost();
            // A cheaper way to this cell has been found since.
            if first != ticket(cost, cell) {
                continue;
            }
            reach(cell);
            if Some(cell) == goal {
                break;
            }
            let own_cost = u32::from(cells.get(cell).cost);
            let open = cells.open_steps(cell, has_diagonals);
            for way in (0..STEPS.len()).filter(|&way| open[way]) {
                let next = cell + STEPS[way];
                let length = if way < 4 { STRAIGHT } else { DIAGONAL };
                let cost =
                    cost + u64::from(length / 2 * (own_cost + u32::from(cells.get(next).cost)));
                let visit = ways.visit_mut(next);
                if cost < visit.cost() {
                    *visit = Visit::new(cost, way);
                    waiting.push(ticket(cost, next));
                }
            }
        }
        ways
    }

    /// `None` for a cell that has not been reached.
    pub fn cost(&self, cell: IVec2) -> Option<u64> {
        let visit = self.visit(cell);
        (visit != Visit::NONE).then(|| visit.cost())
    }

    /// The next cell on the way back to a start.
    pub fn before(&self, cell: IVec2) -> Option<IVec2> {
        Some(cell - self.visit(cell).step()?)
    }

    #[inline]
    fn visit(&self, cell: IVec2) -> Visit {
        let index = self.cells.index_of(cell);
        self.pages[index / PAGE].as_ref().map_or(Visit::NONE, |page| page[index % PAGE])
    }

    #[inline]
    fn visit_mut(&mut self, cell: IVec2) -> &mut Visit {
        let index = self.cells.index_of(cell);
        let page = self.pages[index / PAGE].get_or_insert_with(|| Box::new([Visit::NONE; PAGE]));
        &mut page[index % PAGE]
    }
}

/// What a way this far would cost on an empty grid.
#[inline]
fn least_cost(offset: IVec2, has_diagonals: bool) -> u32 {
    let offset = offset.abs().as_uvec2();
    let diagonals = if has_diagonals { offset.min_element() } else { 0 };
    (offset.element_sum() - 2 * diagonals) * STRAIGHT + diagonals * DIAGONAL
}
