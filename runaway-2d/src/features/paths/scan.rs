//! Marks a grid where solid colliders are in the way of a walker. It uses only the queries of `Collisions`.

use std::sync::LazyLock;

use runaway::Reporter;
use runaway::prelude::*;

use super::cells::Cell;
use super::grid::PathGrid;
use crate::base::Rect;
use crate::features::collider::Collider;
use crate::features::collision::Collisions;
use crate::features::geometry::Bounds;

impl PathGrid {
    /// Blocks each cell at whose centre a body with the collider `walker` would have no room, and each step
    /// between two cells that a solid would stop. It replaces what earlier scans have found.
    ///
    /// The solids that count are those of [`Collisions::has_room`], solid bodies too. To leave some out, give
    /// `walker` a [`stopped_by`](Collider::stopped_by).
    ///
    /// ```
    /// use runaway::physics::PathGrid;
    /// use runaway::prelude::*;
    ///
    /// # let mut world = World::new();
    /// world.spawn((Transform::at(50.0, 50.0), Collider::rect(20.0, 20.0).solid()));
    /// let mut grid = PathGrid::new(Rect::new(0.0, 0.0, 100.0, 100.0), 10.0);
    /// grid.scan(&Collisions::of(&world), &Collider::circle(6.0));
    /// assert!(grid.is_blocked(ivec2(3, 4)) && !grid.is_blocked(ivec2(2, 4)));
    /// ```
    #[doc(alias = "bake")]
    pub fn scan(&mut self, collisions: &Collisions, walker: &Collider) {
        static REPORTER: LazyLock<Reporter> = LazyLock::new(Reporter::default);
        if collisions.index.entries().next().is_none() {
            REPORTER.warning(
                "a `PathGrid` has scanned a `Collisions` that knows no collider; before the first \
                 tick, spawn the walls and then scan `&Collisions::of(world)`",
            );
        }
        self.scan_cells(self.area(), collisions, walker);
    }

    /// Like [`scan`](PathGrid::scan), for a change of the solids within `area`, such as a door that has
    /// opened. It also scans as far around that as the change can matter.
    pub fn scan_area(&mut self, collisions: &Collisions, walker: &Collider, area: Rect) {
        let walker_bounds = walker.bounds(Vec2::ZERO);
        let min = area.min().min(area.max()) - walker_bounds.max() - self.cell_size;
        let max = area.min().max(area.max()) - walker_bounds.min() + self.cell_size;
        self.scan_cells(Rect::from_corners(min, max), collisions, walker);
    }

    fn scan_cells(&mut self, area: Rect, collisions: &Collisions, walker: &Collider) {
        let (groups, bounds) = (walker.stopping_groups(), walker.bounds(Vec2::ZERO));
        let has_room = |shape: &Collider, at: Vec2| collisions.has_room(Entity::DEAD, shape, at);
        let stops = |_, it: &Collider| it.solid && !it.one_way && it.groups & groups != 0;
        let is_stopped = |from: Vec2, to: Vec2| {
            // A cast also hits a solid that it only comes to rest against.
            let free = from.distance(to) - 2.0 * Bounds::new(to, to).skin();
            let hit = collisions.shape_cast_where(walker, from, to, stops);
            hit.is_some_and(|hit| hit.distance < free)
        };
        // It holds the walker anywhere in the square between four centres.
        let square = Collider::rect(bounds.w + self.cell_size, bounds.h + self.cell_size)
            .offset(bounds.center() + self.cell_size / 2.0)
            .stopped_by(groups);

        self.is_scanned = true;
        for at in self.cells_in(area) {
            let center = self.center_of(at);
            let has_obstacle = !has_room(&square, center);
            let is_solid = has_obstacle && !has_room(walker, center);
            let [wall_right, wall_below] = [IVec2::X, IVec2::Y].map(|step| {
                let next = self.center_of(at + step);
                has_obstacle && !is_solid && is_stopped(center, next)
            });
            let cell = self.cells.get_mut(at).expect("it is one of the grid's cells");
            cell.set(Cell::OBSTACLE, has_obstacle);
            cell.set(Cell::SOLID, is_solid);
            cell.set(Cell::WALL_RIGHT, wall_right);
            cell.set(Cell::WALL_BELOW, wall_below);
        }
    }
}
