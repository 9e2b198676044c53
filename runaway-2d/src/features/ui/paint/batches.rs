//! Finds which panels can be painted together.

use runaway::prelude::*;

use crate::base::{Map, Rect};

/// The view is cut into this many cells each way, so that a panel is compared only with its neighbours.
const CELLS: u8 = 16;

/// Puts each area in the first batch that comes after all the earlier areas which it overlaps.
pub(super) struct Batches {
    view: Vec2,
    /// The areas that reach into each cell, in the order of their batches.
    cells: Map<(u8, u8), Vec<(usize, Rect)>>,
    /// The first batch that can still be added to.
    first: usize,
    count: usize,
}

impl Batches {
    pub fn new(view: Vec2) -> Batches {
        Batches { view, cells: Map::default(), first: 0, count: 0 }
    }

    /// What is added from now on comes after everything so far.
    pub fn cover_all(&mut self) {
        self.first = self.count;
    }

    /// Returns its batch.
    pub fn add(&mut self, area: Rect) -> usize {
        let [min, max] = [area.min(), area.max()].map(|corner| {
            (corner / self.view * f32::from(CELLS)).to_array().map(|it| (it as u8).min(CELLS - 1))
        });
        let cells = (min[0]..=max[0]).flat_map(|x| (min[1]..=max[1]).map(move |y| (x, y)));
        let mut batch = self.first;
        for others in cells.clone().filter_map(|cell| self.cells.get(&cell)) {
            let mut later = others.iter().rev().take_while(|other| other.0 >= batch);
            if let Some(&(under, _)) = later.find(|other| other.1.overlaps(&area)) {
                batch = under + 1;
            }
        }
        for cell in cells {
            let others = self.cells.entry(cell).or_default();
            others.insert(others.partition_point(|other| other.0 <= batch), (batch, area));
        }
        self.count = self.count.max(batch + 1);
        batch
    }
}
