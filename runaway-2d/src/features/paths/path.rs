//! The way of one walker: finding it, and following it.

use std::{fmt, iter};

use runaway::glam::DVec2;
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use super::grid::{Movement, PathGrid};
use super::search::{STRAIGHT, Ways};
use super::steering::{is_at, velocity_for, way_along};
use super::straighten::straighten;

/// Why [`PathGrid::find_path`] has found none.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum NoPath {
    /// The start is outside the grid, or is not finite.
    StartOutside,
    /// The start is in a blocked cell, and not next to an open one.
    StartBlocked,
    /// The goal is outside the grid, or is not finite.
    GoalOutside,
    /// The goal is in a blocked cell.
    GoalBlocked,
    /// No way leads from the start to the goal.
    Unreachable,
}

impl fmt::Display for NoPath {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cause = match self {
            NoPath::StartOutside => "the start is outside the grid",
            NoPath::StartBlocked => "the start is blocked",
            NoPath::GoalOutside => "the goal is outside the grid",
            NoPath::GoalBlocked => "the goal is blocked",
            NoPath::Unreachable => "no way leads to the goal",
        };
        write!(f, "there is no path, because {cause}; `path_towards` goes as near as it can")
    }
}

impl std::error::Error for NoPath {}

/// The points that a walker has yet to go through, in the world. The default has none.
///
/// ```
/// use runaway::physics::{Body, GridPath};
/// use runaway::prelude::*;
///
/// #[update]
/// fn follow(path: &mut GridPath, body: &mut Body, transform: &Transform, dt: f32) {
///     body.velocity = path.steer(transform.position, 90.0, dt);
/// }
/// ```
#[derive(Component, Clone, Default, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[doc(alias = "NavigationAgent2D", alias = "NavMeshPath", alias = "waypoints")]
pub struct GridPath {
    points: Vec<Vec2>,
    passed: usize,
    /// Where the line to the next point starts.
    last_point: Vec2,
    cost: f32,
    tolerance: f32,
}

impl GridPath {
    /// Those that are still ahead. The start is not among them.
    pub fn points(&self) -> &[Vec2] {
        self.points.get(self.passed..).unwrap_or_default()
    }

    /// Whether the last point has been reached.
    pub fn is_finished(&self) -> bool {
        self.points().is_empty()
    }

    /// The length of the whole way from cell to cell, times the cost of those cells. It is in the world's
    /// units, and straightening does not change it.
    pub fn cost(&self) -> f32 {
        self.cost
    }

    /// Lets a point count as reached from this far away. By default it must be reached exactly, which a
    /// walker that is jostled or slow to turn may never do.
    #[must_use]
    #[doc(alias = "path_desired_distance", alias = "stoppingDistance")]
    pub fn tolerance(self, tolerance: f32) -> GridPath {
        GridPath { tolerance, ..self }
    }

    /// The velocity with which a walker at `position` follows the path for the next `dt` seconds. It drops
    /// the points that have been reached, overshoots no turn, and is zero at the end.
    pub fn steer(&mut self, position: Vec2, speed: f32, dt: f32) -> Vec2 {
        while let [next, later @ ..] = self.points() {
            let way = *next - position;
            let goes_straight_on = later.first().is_some_and(|after| {
                way.normalize_or_zero().dot((after - next).normalize_or_zero()) > 0.9999
            });
            let is_passed = goes_straight_on && way.length() < speed * dt;
            if !(is_passed || way.length() <= self.tolerance || is_at(position, *next)) {
                let way = way_along([self.last_point, *next], position, speed * dt);
                return velocity_for(way, speed, dt);
            }
            self.last_point = *next;
            self.passed += 1;
        }
        Vec2::ZERO
    }
}

impl PathGrid {
    /// The cheapest way from one point of the world to another, by A*.
    ///
    /// It ends at `to`. But if that is so near to a scanned solid that the walker may not fit, it ends at the
    /// centre of the nearest open cell. See [`PathGrid`] for an example.
    ///
    /// # Errors
    /// If there is no way, or if either point is blocked or outside the grid.
    #[doc(alias = "astar", alias = "get_point_path", alias = "CalculatePath")]
    pub fn find_path(&self, from: Vec2, to: Vec2) -> Result<GridPath, NoPath> {
        let is_inside = |point: Vec2| point.is_finite() && self.cells.contains(self.cell_at(point));
        let start = self.cells.entry(self.spot_of(from));
        let start = start.ok_or(if is_inside(from) {
            NoPath::StartBlocked
        } else {
            NoPath::StartOutside
        })?;
        let goal = self.entry_of_goal(to);
        let goal =
            goal.ok_or(if is_inside(to) { NoPath::GoalBlocked } else { NoPath::GoalOutside })?;
        let (ways, last) = self.search(start, goal, to);
        if last != goal {
            return Err(NoPath::Unreachable);
        }
        Ok(self.trace(&ways, from, goal, self.end_for(to, goal)))
    }

    /// Like [`find_path`](PathGrid::find_path), but where that fails, it goes as near to `to` as it can. A
    /// walker that is blocked or outside first goes to the nearest open cell.
    ///
    /// The path is empty if no cell is open, or if a point is not finite.
    #[doc(alias = "allow_partial_path")]
    pub fn path_towards(&self, from: Vec2, to: Vec2) -> GridPath {
        let [from_spot, to_spot] = [from, to].map(|point| self.spot_of(point));
        let entry = self.entry_of_goal(to);
        let start = self.cells.entry(from_spot);
        let start = start.or_else(|| self.cells.nearest_open(from_spot, to_spot));
        let goal = entry.or_else(|| self.cells.nearest_open(to_spot, from_spot));
        let Some((start, goal)) = start.zip(goal) else { return GridPath::default() };
        let (ways, last) = self.search(start, goal, to);
        let end = if entry == Some(last) { self.end_for(to, last) } else { self.center_of(last) };
        self.trace(&ways, from, last, end)
    }

    /// It also gives `goal` if that was reached, and otherwise the cell that came nearest to `to`.
    fn search(&self, start: IVec2, goal: IVec2, to: Vec2) -> (Ways, IVec2) {
        let spot = self.spot_of(to);
        let mut nearest = (f64::INFINITY, start);
        let ways = Ways::search(&self.cells, self.has_diagonals(), [start], Some(goal), |cell| {
            let distance = spot.distance_squared(cell.as_dvec2());
            if distance < nearest.0 || cell == goal {
                nearest = (distance, cell);
            }
        });
        (ways, nearest.1)
    }

    /// The path from `from` through the cells up to `last`, and on to `end`.
    fn trace(&self, ways: &Ways, from: Vec2, last: IVec2, end: Vec2) -> GridPath {
        let cells = iter::successors(Some(last), |&cell| ways.before(cell));
        let mut spots = vec![self.spot_of(end)];
        spots.extend(cells.map(|cell| cell.as_dvec2()));
        spots.push(self.spot_of(from));
        self.drop_detour(&mut spots);
        spots.reverse();
        let first_center = spots.get(1).copied().filter(|_| spots.len() > 2);
        self.drop_detour(&mut spots);

        let kept = match self.movement {
            Movement::AnyAngle => straighten(&spots, &self.cells),
            _ => (1..spots.len()).collect(),
        };
        let point = |it: usize| if it + 1 == spots.len() { end } else { self.point_of(spots[it]) };
        let cost = self.world_cost(ways.cost(last).unwrap_or_default());
        // From a start beside a wall, only the line from its cell's centre is known to be free.
        let joins_line = kept[0] == 1 && !self.cells.is_clear(spots[0], spots[1], u8::MAX);
        let last_point = first_center.filter(|_| joins_line).map_or(from, |it| self.point_of(it));
        let points = kept.into_iter().map(point).collect();
        GridPath { points, last_point, cost, ..GridPath::default() }
    }

    /// Drops the centre next to the first spot, if going through it would mean going back. Otherwise a walker
    /// that looks for a new path in each tick would never leave its cell.
    fn drop_detour(&self, spots: &mut Vec<DVec2>) {
        if let [first, center, next, ..] = spots[..] {
            let is_beside = (first - center).abs().max_element() < 1.0;
            let is_only_cell =
                spots.len() == 3 && (!self.is_scanned || self.cells.is_clear(first, next, u8::MAX));
            if is_only_cell
                || first == center
                || (is_beside && (first - center).dot(next - center) > 0.0)
            {
                spots.remove(1);
            }
        }
    }

    pub(super) fn world_cost(&self, cost: u64) -> f32 {
        (cost as f64 / f64::from(STRAIGHT) * f64::from(self.cell_size)) as f32
    }
}
