//! Finds colliders near a place: grids of doubling cell size, each hashed into its own part of one table.
//!
//! A collider is in one cell, that of its centre, in the finest grid whose cells are as large as it
//! is. Building is a counting sort, so it is linear, and neighbouring cells lie side by side.

use runaway::prelude::*;

use super::collider::{Collider, RoundedBox};

/// Cells are 2⁻¹⁶ to 2⁴⁷ units wide.
const FINEST_EXPONENT: i32 = -16;
const GRIDS: i32 = 64;

/// One collider, at its place in the world.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub entity: Entity,
    pub spawn_order: u64,
    pub shape: RoundedBox,
    pub groups: u32,
    pub mask: u32,
    pub solid: bool,
    grid: u8,
    cell: IVec2,
}

impl Entry {
    /// `None` for a shape that is not finite, or too large for any grid.
    #[inline]
    pub fn new(
        entity: Entity,
        spawn_order: u64,
        collider: &Collider,
        position: Vec2,
    ) -> Option<Entry> {
        let Collider { groups, mask, solid, .. } = *collider;
        Entry::with_shape(entity, spawn_order, collider.shape_at(position), (groups, mask, solid))
    }

    #[inline]
    pub fn with_shape(
        entity: Entity,
        spawn_order: u64,
        shape: RoundedBox,
        (groups, mask, solid): (u32, u32, bool),
    ) -> Option<Entry> {
        let size = shape.half_bounds().max_element() * 2.0;
        let grid = (log2_rounded_up(size) - FINEST_EXPONENT).max(0);
        if !(shape.center + shape.half_bounds()).is_finite() || grid >= GRIDS {
            return None;
        }
        let grid = grid as u8;
        let cell = cell_of(shape.center, grid);
        Some(Entry { entity, spawn_order, shape, groups, mask, solid, grid, cell })
    }
}

/// Reads the number's exponent, after any bit of its mantissa has been carried into that.
#[inline]
fn log2_rounded_up(number: f32) -> i32 {
    ((number.abs().to_bits() + 0x7f_ffff) >> 23) as i32 - 127
}

#[inline]
fn power_of_two(exponent: i32) -> f32 {
    f32::from_bits(((127 + exponent) as u32) << 23)
}

#[inline]
fn cell_of(point: Vec2, grid: u8) -> IVec2 {
    // This rounds down by hand, because `floor` calls the maths library on plain x86-64.
    let scaled = (point * power_of_two(-FINEST_EXPONENT - i32::from(grid)))
        .clamp(Vec2::splat(-1e9), Vec2::splat(1e9));
    let truncated = scaled.as_ivec2();
    truncated - IVec2::from(truncated.as_vec2().cmpgt(scaled))
}

#[derive(Clone, Copy, Default)]
struct Grid {
    number: u8,
    /// The largest half size among the bounds of its entries.
    reach: Vec2,
    len: usize,
    first_bucket: usize,
    /// A power of two, and more than `len`.
    buckets: usize,
}

impl Grid {
    /// The bucket of a cell, counted from this grid's first bucket.
    #[inline]
    fn bucket(&self, cell: IVec2) -> usize {
        let row = (cell.y as u32).wrapping_mul(0x9e37_79b1);
        row.wrapping_add(cell.x as u32) as usize & (self.buckets - 1)
    }
}

#[derive(Clone, Default)]
pub(super) struct SpatialIndex {
    /// The entries, sorted by bucket.
    entries: Vec<Entry>,
    /// Where each bucket starts, and then where the last ends.
    starts: Vec<u32>,
    /// The grids that have entries, from the finest.
    grids: Vec<Grid>,
}

impl SpatialIndex {
    /// In no useful order.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn rebuild(&mut self, entries: &[Entry]) {
        let mut grids = [Grid::default(); GRIDS as usize];
        for entry in entries {
            let grid = &mut grids[usize::from(entry.grid)];
            grid.number = entry.grid;
            grid.reach = grid.reach.max(entry.shape.half_bounds());
            grid.len += 1;
        }
        self.grids.clear();
        let mut buckets = 0;
        for grid in grids.iter_mut().filter(|grid| grid.len != 0) {
            grid.first_bucket = buckets;
            grid.buckets = (grid.len * 4).next_power_of_two();
            buckets += grid.buckets;
            self.grids.push(*grid);
        }
        let bucket = |entry: &Entry| {
            let grid = &grids[usize::from(entry.grid)];
            grid.first_bucket + grid.bucket(entry.cell)
        };
        self.starts.clear();
        self.starts.resize(buckets + 1, 0);
        for entry in entries {
            self.starts[bucket(entry)] += 1;
        }
        let mut end = 0;
        for count in &mut self.starts {
            end += *count;
            *count = end;
        }
        self.entries.clear();
        self.entries.extend_from_slice(entries);
        for entry in entries {
            let start = &mut self.starts[bucket(entry)];
            *start -= 1;
            self.entries[*start as usize] = *entry;
        }
    }

    /// Visits each entry that overlaps the shape, once.
    pub fn overlapping(&self, shape: &RoundedBox, mut visit: impl FnMut(&Entry)) {
        for grid in &self.grids {
            self.overlapping_in_grid(grid, shape, &mut visit);
        }
    }

    /// Visits each pair of entries that overlap, once.
    pub fn pairs(&self, mut visit: impl FnMut(&Entry, &Entry)) {
        for entry in &self.entries {
            for grid in self.grids.iter().filter(|grid| grid.number >= entry.grid) {
                self.overlapping_in_grid(grid, &entry.shape, &mut |other| {
                    if grid.number > entry.grid || entry.entity < other.entity {
                        visit(entry, other);
                    }
                });
            }
        }
    }

    #[inline]
    fn overlapping_in_grid(&self, grid: &Grid, shape: &RoundedBox, visit: &mut impl FnMut(&Entry)) {
        let reach = shape.half_bounds() + grid.reach;
        let first = cell_of(shape.center - reach, grid.number);
        let last = cell_of(shape.center + reach, grid.number);
        let starts = &self.starts[grid.first_bucket..];
        let buckets = grid.buckets;
        let run =
            |from: usize, to: usize| &self.entries[starts[from] as usize..starts[to] as usize];
        let cell_count = (last - first + 1).as_dvec2().element_product();
        if cell_count > grid.len as f64 {
            // Testing every entry is then less work than visiting every cell.
            for entry in run(0, buckets) {
                if entry.shape.overlaps(shape) {
                    visit(entry);
                }
            }
            return;
        }
        for y in first.y..last.y + 1 {
            // A row of cells is a run of buckets, which may wrap around the grid's last.
            let start = grid.bucket(ivec2(first.x, y));
            let end = start + (last.x - first.x + 1) as usize;
            for entries in [run(start, end.min(buckets)), run(0, end.saturating_sub(buckets))] {
                for entry in entries {
                    if entry.shape.overlaps(shape) & (entry.cell.y == y) {
                        visit(entry);
                    }
                }
            }
        }
    }
}
