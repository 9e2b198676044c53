//! A tile map as collision sees it: the colliders of the tiles near a place, made as they are asked for.

use std::sync::Arc;

use runaway::glam::DVec2;
use runaway::prelude::*;

use super::TileMap;
use super::cells::{Block, SIDE, cells_between, part_of_block};
use super::rules::Filling;
use super::tile::Tile;
use crate::base::Rect;
use crate::features::collider::{Collider, Compound, Part, PartShape};
use crate::features::geometry::{Bounds, Sweep};

/// A long sweep goes through a block in stretches of about this many cells.
const STRETCH: f64 = 3.0;

impl TileMap {
    /// Whether any number stands for a solid, one-way or shaped tile, even if no cell has that tile.
    pub fn has_solids(&self) -> bool {
        self.rules.has_solids() && self.has_real_cells()
    }

    /// What collision knows it by. The form of this stands for nothing.
    pub(crate) fn collider(&self) -> Collider {
        Collider::default().solid().transformed().groups(self.groups).mask(0)
    }

    /// A quick test that is only true if the two have the same solids.
    pub(crate) fn has_solids_of(&self, other: &TileMap) -> bool {
        Arc::ptr_eq(&self.cells, &other.cells)
            && Arc::ptr_eq(&self.rules, &other.rules)
            && (self.layout, self.cell_size) == (other.layout, other.cell_size)
    }

    fn overhang(&self) -> f32 {
        self.rules.shape_overhang(self.cell_size, self.is_hexagonal())
            + self.cells.farthest_offset
            + self.lattice().skew().abs().max_element()
    }

    /// `stack` is 0 for a cell's own tile, and counts those that are stacked on it.
    fn visit_tile(
        &self,
        cell: IVec2,
        tile: Tile,
        offset: Vec2,
        stack: u64,
        visit: &mut dyn FnMut(Part),
    ) {
        let (index, lattice) = (tile.index(), self.lattice());
        let corner = lattice.corner(cell) + offset;
        let filling = self.rules.filling(index);
        let kind = if self.rules.has_shapes() { self.tileset().kind(index) } else { None };
        let shapes = kind.map_or(&[][..], |kind| &kind.colliders);
        let is_named_solid = !shapes.is_empty() && self.rules.solid.contains(&index);
        let is_one_way = filling == Some(Filling::OneWay);

        if !shapes.is_empty() && !is_named_solid {
            let (size, shift) =
                self.tileset().size_and_offset(index).unwrap_or((self.cell_size, Vec2::ZERO));
            let matrix = tile.matrix(size, corner + vec2(0.0, self.cell_size.y) + shift);
            for (collider, number) in shapes.iter().zip(stack << 16..) {
                let is_one_way = is_one_way || collider.one_way;
                visit(Part {
                    shape: PartShape::Collider(collider, matrix),
                    cell,
                    number,
                    is_one_way,
                });
            }
        } else if filling.is_some() {
            let shape = match lattice.outline() {
                Some(corners) => PartShape::Outline(corners.map(|it| corner + it)),
                None => PartShape::Box(Rect::new(
                    corner.x,
                    corner.y,
                    self.cell_size.x,
                    self.cell_size.y,
                )),
            };
            visit(Part { shape, cell, number: stack << 16, is_one_way });
        }
    }

    fn visit_block(&self, first: IVec2, block: &Block, area: Bounds, visit: &mut dyn FnMut(Part)) {
        let (first, last) = part_of_block(first, area);
        cells_between(first, last).for_each(|cell| {
            if let Some(tile) = block.get(cell) {
                self.visit_tile(cell, tile, Vec2::ZERO, 0, visit);
            }
        });
        for (place, it) in block.stacked.iter().enumerate() {
            if it.cell.cmpge(first).all() && it.cell.cmple(last).all() {
                let beneath =
                    block.stacked[..place].iter().filter(|other| other.cell == it.cell).count();
                self.visit_tile(it.cell, it.tile, it.offset, beneath as u64 + 1, visit);
            }
        }
    }
}

impl Compound for TileMap {
    fn rough_bounds(&self) -> Bounds {
        let (lattice, blocks) = (self.lattice(), self.cells.rough_bounds());
        if !blocks.is_finite() {
            return Bounds::EMPTY;
        }
        blocks
            .grown(lattice.slack())
            .transformed(lattice.to_cells().inverse())
            .grown(self.overhang())
    }

    fn fills(&self, point: Vec2) -> bool {
        let (cell, mut fills) = (self.cell_at(point), false);
        if let Some(tile) = self.get(cell) {
            self.visit_tile(cell, tile, Vec2::ZERO, 0, &mut |part| {
                fills |= !matches!(part.shape, PartShape::Collider(..))
            });
        }
        fills
    }

    fn parts_along(&self, sweep: Sweep, reach: &mut f64, visit: &mut dyn FnMut(Part, &mut f64)) {
        let lattice = self.lattice();
        let mut sweep = Sweep { start: sweep.start.grown(self.overhang()), ..sweep }
            .transformed(lattice.to_cells());
        let is_boxed = self.rules.has_shapes() && lattice.outline().is_some();
        sweep.start = sweep.start.grown(if is_boxed { 1.0 } else { lattice.slack() });
        self.cells.blocks_along(sweep, reach, |first, block, reach| {
            if sweep.motion.abs().max_element() <= STRETCH {
                return self
                    .visit_block(first, block, sweep.bounds(), &mut |part| visit(part, reach));
            }
            let (mut from, to) = crossing(sweep, first);
            let step = STRETCH.max(sweep.start.size().max_element().into())
                / sweep.motion.abs().max_element();
            // Counting keeps it from going on for ever where a step is lost to rounding.
            for _ in 0..2 * SIDE {
                let [start, end] =
                    [from, to.min(from + step)].map(|it| (sweep.motion * it).as_vec2());
                let area = sweep.start.shifted(start).and(sweep.start.shifted(end));
                let slack = area.skin() + sweep.start.skin();
                self.visit_block(first, block, area.grown(slack), &mut |part| visit(part, reach));
                from += step;
                if from > to.min(*reach) {
                    break;
                }
            }
        });
    }
}

/// From which part of its motion to which a sweep in units of cells is over a block.
fn crossing(sweep: Sweep, first: IVec2) -> (f64, f64) {
    let near = first.as_dvec2() - sweep.start.max().as_dvec2();
    let far = first.as_dvec2() + f64::from(SIDE) - sweep.start.min().as_dvec2();
    let pace = sweep.motion.recip().clamp(DVec2::splat(-1e100), DVec2::splat(1e100));
    let (a, b) = (near * pace, far * pace);
    (a.min(b).max_element().max(0.0), a.max(b).min_element().min(1.0))
}
