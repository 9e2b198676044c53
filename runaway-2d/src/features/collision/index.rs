//! Finds colliders near a place: grids of doubling cell size, each hashed into its own part of one table.
//!
//! A collider is in one cell, that of its centre, in the finest grid whose cells are as large as it
//! is. Building is a counting sort, so it is linear, and neighbouring cells lie side by side.

use runaway::prelude::*;

use super::collider::{Collider, Figure};

/// Cells are 2⁻¹⁶ to 2⁴⁷ units wide.
const FINEST: i32 = -16;
const GRIDS: i32 = 64;

#[derive(Clone, Copy)]
pub(super) struct Body {
    pub entity: Entity,
    pub spawn_order: u64,
    pub figure: Figure,
    pub groups: u32,
    pub mask: u32,
    pub solid: bool,
    grid: u8,
    cell: IVec2,
}

impl Body {
    /// `None` for a figure that is not finite, or too large for any grid.
    #[inline]
    pub fn new(
        entity: Entity,
        spawn_order: u64,
        collider: &Collider,
        position: Vec2,
    ) -> Option<Body> {
        let (figure, Collider { groups, mask, solid, .. }) = (collider.figure(position), *collider);
        // The exponent, rounded up.
        let size = figure.reach().max_element() * 2.0;
        let grid = (((size.abs().to_bits() + 0x7f_ffff) >> 23) as i32 - 127 - FINEST).max(0);
        let fits = (figure.center + figure.reach()).is_finite() && grid < GRIDS;
        fits.then(|| Body {
            entity,
            spawn_order,
            figure,
            groups,
            mask,
            solid,
            grid: grid as u8,
            cell: cell_of(figure.center, grid as u8),
        })
    }
}

#[inline]
fn power_of_two(exponent: i32) -> f32 {
    f32::from_bits(((127 + exponent) as u32) << 23)
}

#[inline]
fn cell_of(point: Vec2, grid: u8) -> IVec2 {
    // `floor` is a call of the maths library on plain x86-64.
    let scaled = (point * power_of_two(-FINEST - i32::from(grid)))
        .clamp(Vec2::splat(-1e9), Vec2::splat(1e9));
    let cut = scaled.as_ivec2();
    cut - IVec2::from(cut.as_vec2().cmpgt(scaled))
}

#[derive(Clone, Copy, Default)]
struct Grid {
    number: u8,
    /// The largest reach of its bodies.
    reach: Vec2,
    len: usize,
    first_bucket: usize,
    /// A power of two, and more than `len`.
    buckets: usize,
}

impl Grid {
    /// Counted from its first.
    #[inline]
    fn bucket(&self, cell: IVec2) -> usize {
        let row = (cell.y as u32).wrapping_mul(0x9e37_79b1);
        row.wrapping_add(cell.x as u32) as usize & (self.buckets - 1)
    }
}

#[derive(Clone, Default)]
pub(super) struct Index {
    /// By bucket.
    bodies: Vec<Body>,
    /// Where each bucket starts, and then where the last ends.
    starts: Vec<u32>,
    /// Those in use, from the finest.
    grids: Vec<Grid>,
}

impl Index {
    pub fn rebuild(&mut self, bodies: &[Body]) {
        let mut grids = [Grid::default(); GRIDS as usize];
        for body in bodies {
            let grid = &mut grids[usize::from(body.grid)];
            grid.number = body.grid;
            grid.reach = grid.reach.max(body.figure.reach());
            grid.len += 1;
        }
        self.grids.clear();
        let mut buckets = 0;
        for grid in grids.iter_mut().filter(|grid| grid.len != 0) {
            (grid.first_bucket, grid.buckets) = (buckets, (grid.len * 4).next_power_of_two());
            buckets += grid.buckets;
            self.grids.push(*grid);
        }
        let bucket = |body: &Body| {
            let grid = &grids[usize::from(body.grid)];
            grid.first_bucket + grid.bucket(body.cell)
        };
        self.starts.clear();
        self.starts.resize(buckets + 1, 0);
        bodies.iter().for_each(|body| self.starts[bucket(body)] += 1);
        let mut end = 0;
        for count in &mut self.starts {
            end += *count;
            *count = end;
        }
        self.bodies.clear();
        self.bodies.extend_from_slice(bodies);
        for body in bodies {
            let start = &mut self.starts[bucket(body)];
            *start -= 1;
            self.bodies[*start as usize] = *body;
        }
    }

    /// Visits each body that overlaps the figure, once.
    pub fn overlapping(&self, figure: &Figure, mut visit: impl FnMut(&Body)) {
        self.grids.iter().for_each(|grid| self.in_grid(grid, figure, &mut visit));
    }

    /// Visits each pair of bodies that overlap, once.
    pub fn pairs(&self, mut visit: impl FnMut(&Body, &Body)) {
        for body in &self.bodies {
            for grid in self.grids.iter().filter(|grid| grid.number >= body.grid) {
                self.in_grid(grid, &body.figure, &mut |other| {
                    if grid.number > body.grid || body.entity < other.entity {
                        visit(body, other);
                    }
                });
            }
        }
    }

    #[inline]
    fn in_grid(&self, grid: &Grid, figure: &Figure, visit: &mut impl FnMut(&Body)) {
        let reach = figure.reach() + grid.reach;
        let (first, last) = (
            cell_of(figure.center - reach, grid.number),
            cell_of(figure.center + reach, grid.number),
        );
        let (starts, buckets) = (&self.starts[grid.first_bucket..], grid.buckets);
        let run = |from: usize, to: usize| &self.bodies[starts[from] as usize..starts[to] as usize];
        if (last - first + 1).as_dvec2().element_product() > grid.len as f64 {
            let all = run(0, buckets).iter();
            return all.filter(|body| body.figure.overlaps(figure)).for_each(visit);
        }
        for y in first.y..last.y + 1 {
            // A row of cells is a run of buckets, which may wrap around the grid's last.
            let start = grid.bucket(ivec2(first.x, y));
            let end = start + (last.x - first.x + 1) as usize;
            for bodies in [run(start, end.min(buckets)), run(0, end.saturating_sub(buckets))] {
                for body in bodies {
                    if body.figure.overlaps(figure) & (body.cell.y == y) {
                        visit(body);
                    }
                }
            }
        }
    }
}
