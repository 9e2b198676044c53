//! The ways from everywhere to some goals, found once for a whole crowd.

use std::fmt;
use std::sync::Arc;

use runaway::prelude::*;

use super::grid::PathGrid;
use super::search::Ways;
use super::steering::{is_at, velocity_for, way_along};
use crate::base::Map;

/// For each cell of a [`PathGrid`], the way to the goal that is cheapest to reach. Asking it takes the same
/// short time anywhere, so any number of walkers can share one. It does not follow later changes of the grid.
///
/// ```
/// use runaway::physics::PathGrid;
/// use runaway::prelude::*;
///
/// let grid = PathGrid::new(Rect::new(0.0, 0.0, 100.0, 10.0), 10.0);
/// let exits = grid.flow_field([vec2(5.0, 5.0), vec2(95.0, 5.0)]);
/// assert_eq!(exits.direction(vec2(35.0, 5.0)), vec2(-1.0, 0.0));
/// assert_eq!(exits.cost(vec2(75.0, 5.0)), Some(20.0));
/// ```
#[derive(Resource, Clone)]
#[doc(alias = "DijkstraMap", alias = "vector_field", alias = "distance_field")]
pub struct FlowField {
    pub(super) grid: PathGrid,
    found: Arc<Found>,
}

struct Found {
    ways: Ways,
    goals: Vec<Vec2>,
    /// Where the way ends, for each cell that has a goal.
    ends: Map<IVec2, Vec2>,
}

impl PathGrid {
    /// The ways to these points of the world. Goals that are blocked or outside the grid are left out, so
    /// pass them through [`nearest_open`](PathGrid::nearest_open) to get near to those too.
    pub fn flow_field(&self, goals: impl IntoIterator<Item = Vec2>) -> FlowField {
        FlowField::new(self.clone(), goals.into_iter().collect())
    }
}

impl FlowField {
    fn new(grid: PathGrid, mut goals: Vec<Vec2>) -> FlowField {
        let (mut ends, mut starts) = (Map::default(), Vec::new());
        goals.retain(|&goal| {
            let entry = grid.entry_of_goal(goal).filter(|entry| !ends.contains_key(entry));
            ends.extend(entry.map(|entry| (entry, grid.end_for(goal, entry))));
            starts.extend(entry);
            entry.is_some()
        });
        let ways = Ways::search(&grid.cells, grid.has_diagonals(), starts, None, |_| {});
        FlowField { grid, found: Arc::new(Found { ways, goals, ends }) }
    }

    /// The goals that it leads to. Of several in one cell, that is only the first.
    pub fn goals(&self) -> &[Vec2] {
        &self.found.goals
    }

    /// The [cost](super::GridPath::cost) of the way from here to a goal, or `None` if there is none.
    #[doc(alias = "distance")]
    pub fn cost(&self, position: Vec2) -> Option<f32> {
        let cell = self.grid.cells.entry(self.grid.spot_of(position))?;
        Some(self.grid.world_cost(self.found.ways.cost(cell)?))
    }

    /// The way to go from here, of length 1. It is zero on a goal, and where no way leads to one.
    pub fn direction(&self, position: Vec2) -> Vec2 {
        self.way_from(position, self.grid.cell_size / 2.0)
            .map_or(Vec2::ZERO, Vec2::normalize_or_zero)
    }

    /// The velocity with which a walker at `position` follows the field for the next `dt` seconds. Unlike
    /// `direction(position) * speed`, it comes to rest on the goal.
    pub fn steer(&self, position: Vec2, speed: f32, dt: f32) -> Vec2 {
        self.way_from(position, speed * dt).map_or(Vec2::ZERO, |way| velocity_for(way, speed, dt))
    }

    /// From the position to the point to head for.
    fn way_from(&self, position: Vec2, stride: f32) -> Option<Vec2> {
        let spot = self.grid.spot_of(position);
        let cell = self.grid.cells.entry(spot)?;
        let Some(next) = self.found.ways.before(cell) else {
            let end = *self.found.ends.get(&cell)?;
            return (!is_at(position, end)).then(|| end - position);
        };
        let (cells, line) = (&self.grid.cells, [cell, next].map(|it| self.grid.center_of(it)));
        let is_in_the_open = cells.is_clear(cells.clamp(spot), next.as_dvec2(), u8::MAX);
        Some(if is_in_the_open { line[1] - position } else { way_along(line, position, stride) })
    }
}

impl PartialEq for FlowField {
    fn eq(&self, other: &FlowField) -> bool {
        self.goals() == other.goals() && self.grid == other.grid
    }
}

impl fmt::Debug for FlowField {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("FlowField").field("grid", &self.grid).field("goals", &self.goals()).finish()
    }
}
