//! The grid that paths are found on, and how it lies in the world.

use std::fmt;
use std::sync::Arc;

use runaway::glam::DVec2;
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use super::cells::{Cell, Cells, cell_of, cells_between};
use crate::base::Rect;

/// The directions in which paths go. None of them cuts the corner of a blocked cell.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias = "DiagonalMode", alias = "neighbors")]
pub enum Movement {
    /// Left, right, up and down. A path has a point for each cell.
    FourWays,
    /// Diagonally too. A path has a point for each cell.
    EightWays,
    /// As `EightWays`, but a path is then straightened, and has a point only where it turns.
    #[default]
    #[doc(alias = "smoothing")]
    AnyAngle,
}

/// Square cells over a part of the world, each of them open or blocked. It finds
/// [paths](PathGrid::find_path) and [flow fields](PathGrid::flow_field).
///
/// Block its cells by code, or let it [`scan`](PathGrid::scan) the solid colliders.
///
/// ```
/// use runaway::physics::PathGrid;
/// use runaway::prelude::*;
///
/// let mut grid = PathGrid::new(Rect::new(0.0, 0.0, 30.0, 20.0), 10.0);
/// grid.set_blocked(ivec2(1, 0), true);
/// let path = grid.find_path(vec2(5.0, 5.0), vec2(25.0, 5.0))?;
/// assert_eq!(path.points(), [vec2(5.0, 15.0), vec2(25.0, 15.0), vec2(25.0, 5.0)]);
/// # Ok::<(), runaway::physics::NoPath>(())
/// ```
#[derive(Resource, Clone, PartialEq)]
#[doc(alias = "AStarGrid2D", alias = "NavMesh", alias = "pathfinding", alias = "navigation")]
pub struct PathGrid {
    pub(super) origin: Vec2,
    pub(super) cell_size: f32,
    pub(super) movement: Movement,
    /// Whether solids have been looked for. A walker may then not fit in all of an open cell.
    pub(super) is_scanned: bool,
    pub(super) cells: Cells,
}

impl PathGrid {
    /// The most cells that a grid can have, as in one of 4,096 by 4,096.
    pub const MAX_CELLS: usize = 1 << 24;

    /// A grid of open cells that covers `area`. Cell (0, 0) is at its top left.
    ///
    /// # Panics
    /// If the area is empty or not finite, if `cell_size` is not positive, or if that makes more than
    /// [`MAX_CELLS`](Self::MAX_CELLS).
    #[track_caller]
    pub fn new(area: Rect, cell_size: f32) -> PathGrid {
        // Ten cells of 14.4 must not become eleven by rounding.
        let size = (area.size() / cell_size * (1.0 - 4.0 * f32::EPSILON)).ceil();
        match PathGrid::try_new(area.min(), cell_size, size) {
            Ok(grid) => grid,
            Err(problem) => panic!("{problem}"),
        }
    }

    pub(super) fn try_new(origin: Vec2, cell_size: f32, size: Vec2) -> Result<PathGrid, String> {
        if !(cell_size > 0.0 && cell_size.is_finite()) {
            return Err(format!(
                "a `PathGrid`'s cell size is {cell_size}; make it a positive number"
            ));
        }
        if !(size.cmpge(Vec2::ONE).all() && (origin + size * cell_size).is_finite()) {
            return Err(format!(
                "a `PathGrid` at {origin} would have {} by {} cells; give it a finite area with a \
                 positive width and height",
                size.x, size.y
            ));
        }
        if size.as_dvec2().element_product() > PathGrid::MAX_CELLS as f64 {
            return Err(format!(
                "a `PathGrid` can have {} cells, and this would have {} by {}; make its cells larger \
                 or its area smaller",
                PathGrid::MAX_CELLS,
                size.x,
                size.y
            ));
        }
        let size = size.as_ivec2();
        let cells =
            Cells { size, all: Arc::new(vec![Cell::OPEN; size.element_product() as usize]) };
        Ok(PathGrid { origin, cell_size, movement: Movement::default(), is_scanned: false, cells })
    }

    /// Sets the directions in which its paths go. The default is [`Movement::AnyAngle`].
    #[must_use]
    pub fn movement(self, movement: Movement) -> PathGrid {
        PathGrid { movement, ..self }
    }

    /// How many columns and rows it has.
    pub fn size(&self) -> IVec2 {
        self.cells.size
    }

    /// The side of a cell, in the world's units.
    pub fn cell_size(&self) -> f32 {
        self.cell_size
    }

    /// The part of the world that its cells cover.
    pub fn area(&self) -> Rect {
        Rect::from_corners(self.origin, self.origin + self.size().as_vec2() * self.cell_size)
    }

    /// The cell that a point of the world is in. It may be outside the grid.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        cell_of(self.spot_of(point))
    }

    /// The centre of a cell, in the world.
    pub fn center_of(&self, cell: IVec2) -> Vec2 {
        self.point_of(cell.as_dvec2())
    }

    /// The cells of the grid that share more than an edge with `area`, row by row.
    pub fn cells_in(&self, area: Rect) -> impl Iterator<Item = IVec2> + use<> {
        let [min, max] = [area.min(), area.max()].map(|corner| self.spot_of(corner));
        let is_sound = !(min.is_nan() || max.is_nan());
        let first = cell_of(min + SNAP).max(IVec2::ZERO);
        let last = cell_of(max - SNAP).min(self.size() - 1);
        cells_between(first, if is_sound { last } else { IVec2::NEG_ONE })
    }

    /// Whether a cell has been blocked by code or by a scan, or is outside the grid.
    #[doc(alias = "is_point_solid")]
    pub fn is_blocked(&self, cell: IVec2) -> bool {
        !self.cells.get(cell).is_open()
    }

    /// Blocks a cell, or takes that back. This is kept apart from what a scan finds, so neither undoes the
    /// other. Outside the grid it does nothing.
    #[doc(alias = "set_point_solid")]
    pub fn set_blocked(&mut self, cell: IVec2, is_blocked: bool) {
        if let Some(cell) = self.cells.get_mut(cell) {
            cell.set(Cell::BLOCKED, is_blocked);
        }
    }

    /// The cost that [`set_cost`](Self::set_cost) has given a cell, or else 1.
    pub fn cost(&self, cell: IVec2) -> u8 {
        self.cells.get(cell).cost
    }

    /// Makes the way across a cell count as `cost` times its length. Outside the grid it does nothing.
    ///
    /// # Panics
    /// If `cost` is 0.
    #[track_caller]
    #[doc(alias = "set_point_weight_scale")]
    pub fn set_cost(&mut self, cell: IVec2, cost: u8) {
        assert!(
            cost > 0,
            "a cell's cost is from 1 to 255, and this is 0; raise the other costs instead"
        );
        if let Some(cell) = self.cells.get_mut(cell) {
            cell.cost = cost;
        }
    }

    /// The centre of the open cell that is nearest to a point, or `None` if all are blocked.
    #[doc(alias = "SamplePosition", alias = "get_closest_point")]
    pub fn nearest_open(&self, point: Vec2) -> Option<Vec2> {
        let spot = self.spot_of(point);
        Some(self.center_of(self.cells.nearest_open(spot, spot)?))
    }

    pub(super) fn has_diagonals(&self) -> bool {
        self.movement != Movement::FourWays
    }

    /// A point that only rounding keeps off a row or a column of centres is put on it.
    pub(super) fn spot_of(&self, point: Vec2) -> DVec2 {
        let spot = (point.as_dvec2() - self.origin.as_dvec2()) / f64::from(self.cell_size) - 0.5;
        DVec2::select((spot - spot.round()).abs().cmplt(DVec2::splat(SNAP)), spot.round(), spot)
    }

    pub(super) fn point_of(&self, spot: DVec2) -> Vec2 {
        (self.origin.as_dvec2() + (spot + 0.5) * f64::from(self.cell_size)).as_vec2()
    }

    /// The cell from which a goal is reached. Unlike a walker, a goal does not leave a cell that the game has
    /// blocked.
    pub(super) fn entry_of_goal(&self, goal: Vec2) -> Option<IVec2> {
        let is_blocked = self.cells.get(self.cell_at(goal)).has(Cell::BLOCKED);
        self.cells.entry(self.spot_of(goal)).filter(|_| !is_blocked)
    }

    /// Where the way to a goal ends: at the goal if a walker is known to fit there, and else at its entry.
    pub(super) fn end_for(&self, goal: Vec2, entry: IVec2) -> Vec2 {
        let spot = self.spot_of(goal);
        let fits = !self.is_scanned || self.cells.is_clear(spot, spot, u8::MAX);
        if fits { goal } else { self.center_of(entry) }
    }
}

/// The part of a cell that is put down to rounding.
const SNAP: f64 = 1e-3;

impl fmt::Debug for PathGrid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (f.debug_struct("PathGrid"))
            .field("area", &self.area())
            .field("cell_size", &self.cell_size)
            .field("movement", &self.movement)
            .finish_non_exhaustive()
    }
}
