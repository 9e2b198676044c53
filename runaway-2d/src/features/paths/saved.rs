//! Grids and flow fields in a save. A field is kept as its grid and its goals, and is found again from those.

use std::sync::Arc;

use runaway::prelude::*;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::cells::Cell;
use super::field::FlowField;
use super::grid::{Movement, PathGrid};

#[derive(Serialize, Deserialize)]
#[serde(rename = "PathGrid", deny_unknown_fields)]
struct SavedGrid {
    origin: Vec2,
    cell_size: f32,
    size: UVec2,
    movement: Movement,
    is_scanned: bool,
    /// Row by row: how many equal cells follow each other, their marks, and their cost.
    runs: Vec<(u32, u8, u8)>,
}

impl Serialize for PathGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let PathGrid { origin, cell_size, movement, is_scanned, ref cells } = *self;
        let runs = cells.all.chunk_by(Cell::eq);
        let runs = runs.map(|run| (run.len() as u32, run[0].marks, run[0].cost)).collect();
        let size = cells.size.as_uvec2();
        SavedGrid { origin, cell_size, size, movement, is_scanned, runs }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for PathGrid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedGrid { origin, cell_size, size, movement, is_scanned, runs } =
            SavedGrid::deserialize(deserializer)?;
        let mut grid =
            PathGrid::try_new(origin, cell_size, size.as_vec2()).map_err(Error::custom)?;
        let count: u64 = runs.iter().map(|&(length, ..)| u64::from(length)).sum();
        if count != u64::from(size.x) * u64::from(size.y) || grid.size().as_uvec2() != size {
            return Err(Error::custom(format_args!(
                "a `PathGrid` has {} by {} cells, but its `runs` add up to {count}",
                size.x, size.y
            )));
        }
        let cells = Arc::make_mut(&mut grid.cells.all);
        cells.clear();
        for (length, marks, cost) in runs {
            if cost == 0 || marks > Cell::ALL_MARKS {
                return Err(Error::custom(format_args!(
                    "a `PathGrid` has the run ({length}, {marks}, {cost}); its marks must be at most \
                     {}, and its cost at least 1",
                    Cell::ALL_MARKS
                )));
            }
            cells.resize(cells.len() + length as usize, Cell { marks, cost });
        }
        Ok(PathGrid { movement, is_scanned, ..grid })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "FlowField", deny_unknown_fields)]
struct SavedField {
    grid: PathGrid,
    goals: Vec<Vec2>,
}

impl Serialize for FlowField {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedField { grid: self.grid.clone(), goals: self.goals().to_vec() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for FlowField {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedField { grid, goals } = SavedField::deserialize(deserializer)?;
        Ok(grid.flow_field(goals))
    }
}
