//! The cells of a grid, and which ways between them are open. Nothing here knows the world.
//!
//! A *spot* is a place in units of cells, with the centre of each cell on whole numbers. A walker is known
//! to fit at the centre of an open cell, on the line between two such centres if no wall is there, and in
//! the square between four if that has no obstacle.

use std::sync::Arc;

use runaway::glam::DVec2;
use runaway::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cell {
    pub marks: u8,
    /// It is never 0.
    pub cost: u8,
}

impl Cell {
    pub const OPEN: Cell = Cell { marks: 0, cost: 1 };
    const OUTSIDE: Cell = Cell { marks: Cell::BLOCKED, cost: 1 };

    /// The game has blocked it. All other marks are those of a scan.
    pub const BLOCKED: u8 = 1;
    /// There is no room at its centre.
    pub const SOLID: u8 = 2;
    /// A solid is between its centre and that of the neighbour.
    pub const WALL_RIGHT: u8 = 4;
    pub const WALL_BELOW: u8 = 8;
    /// A solid may be in the square whose top left corner is its centre.
    pub const OBSTACLE: u8 = 16;
    pub const ALL_MARKS: u8 = 31;

    #[inline]
    pub fn has(self, marks: u8) -> bool {
        self.marks & marks != 0
    }

    #[inline]
    pub fn is_open(self) -> bool {
        !self.has(Cell::BLOCKED | Cell::SOLID)
    }

    pub fn set(&mut self, mark: u8, is_set: bool) {
        self.marks = if is_set { self.marks | mark } else { self.marks & !mark };
    }
}

/// Each diagonal lies between the straight step four places before it and the one after that.
pub(super) const STEPS: [IVec2; 8] = [
    ivec2(1, 0),
    ivec2(0, 1),
    ivec2(-1, 0),
    ivec2(0, -1),
    ivec2(1, 1),
    ivec2(-1, 1),
    ivec2(-1, -1),
    ivec2(1, -1),
];

/// Clones share their cells until one is changed, so snapshots and flow fields copy none.
#[derive(Clone, PartialEq)]
pub(super) struct Cells {
    pub size: IVec2,
    /// Row by row.
    pub all: Arc<Vec<Cell>>,
}

impl Cells {
    #[inline]
    pub fn contains(&self, cell: IVec2) -> bool {
        cell.as_uvec2().cmplt(self.size.as_uvec2()).all()
    }

    /// The cell must be inside.
    #[inline]
    pub fn index_of(&self, cell: IVec2) -> usize {
        (cell.y * self.size.x + cell.x) as usize
    }

    #[inline]
    pub fn get(&self, cell: IVec2) -> Cell {
        if self.contains(cell) { self.all[self.index_of(cell)] } else { Cell::OUTSIDE }
    }

    pub fn get_mut(&mut self, cell: IVec2) -> Option<&mut Cell> {
        let index = self.contains(cell).then(|| self.index_of(cell))?;
        Some(&mut Arc::make_mut(&mut self.all)[index])
    }

    /// For each of the [`STEPS`], whether it can be taken from an open cell. None cuts a corner.
    #[inline]
    pub fn open_steps(&self, from: IVec2, has_diagonals: bool) -> [bool; 8] {
        let mut is_open = [false; 8];
        for (way, step) in STEPS[..if has_diagonals { 8 } else { 4 }].iter().enumerate() {
            let obstacle = match way {
                0 | 2 => Cell::WALL_RIGHT,
                1 | 3 => Cell::WALL_BELOW,
                _ => Cell::OBSTACLE,
            };
            is_open[way] = (way < 4 || (is_open[way - 4] && is_open[(way - 3) % 4]))
                && self.get(from + step).is_open()
                && !self.get(from.min(from + step)).has(obstacle);
        }
        is_open
    }

    /// Whether a walker fits everywhere between two spots, as the corners of a box, and no cell there costs
    /// more than `most_cost`.
    pub fn is_clear(&self, a: DVec2, b: DVec2, most_cost: u8) -> bool {
        const ROUNDING: f64 = 1e-6;
        let first = (a.min(b) + ROUNDING).floor().as_ivec2();
        let last = (a.max(b) - ROUNDING).ceil().as_ivec2();
        cells_between(first, last).all(|at| {
            let (cell, has_more) = (self.get(at), at.cmplt(last));
            let is_obstructed = (has_more.x && cell.has(Cell::WALL_RIGHT))
                || (has_more.y && cell.has(Cell::WALL_BELOW))
                || (has_more.all() && cell.has(Cell::OBSTACLE));
            cell.is_open() && cell.cost <= most_cost && !is_obstructed
        })
    }

    /// The nearest spot that is not beyond the centres of the outermost cells.
    pub fn clamp(&self, spot: DVec2) -> DVec2 {
        spot.max(DVec2::ZERO).min((self.size - 1).as_dvec2())
    }

    /// The cell in which a walker at this spot joins the grid: the nearest open one of those whose centres
    /// are around it. Next to a wall, there is often no room at the centre of its own.
    pub fn entry(&self, spot: DVec2) -> Option<IVec2> {
        if !(spot.is_finite() && self.contains(cell_of(spot))) {
            return None;
        }
        let around = cells_between(spot.floor().as_ivec2(), spot.ceil().as_ivec2());
        let distance = |cell: &IVec2| spot.distance_squared(cell.as_dvec2());
        (std::iter::once(cell_of(spot)).chain(around))
            .filter(|&cell| self.get(cell).is_open())
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The open cell that is nearest to `spot`, and in a tie to `second_spot`.
    pub fn nearest_open(&self, spot: DVec2, second_spot: DVec2) -> Option<IVec2> {
        let (inside, middle) = (self.clamp(spot), cell_of(self.clamp(spot)));
        // This leaves out the distance to the grid, in which that of a far spot would drown the rest.
        let distance = |cell: IVec2| {
            let offset = inside - cell.as_dvec2();
            offset.length_squared() + 2.0 * offset.dot(spot - inside)
        };
        let rank = |&cell: &IVec2| (distance(cell), second_spot.distance_squared(cell.as_dvec2()));
        let mut reach = 2;
        while spot.is_finite() {
            let (first, last) = (middle - reach, middle + reach);
            let near = cells_between(first.max(IVec2::ZERO), last.min(self.size - 1));
            let best = (near.filter(|&cell| self.get(cell).is_open()))
                .reduce(|best, cell| if rank(&cell) < rank(&best) { cell } else { best });
            let is_certain = best.is_some_and(|best| distance(best) <= f64::from(reach).powi(2));
            if is_certain || reach >= self.size.max_element() {
                return best;
            }
            reach *= 2;
        }
        None
    }
}

pub(super) fn cell_of(spot: DVec2) -> IVec2 {
    (spot + 0.5).floor().as_ivec2()
}

/// Row by row, with both corners.
pub(super) fn cells_between(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)))
}
