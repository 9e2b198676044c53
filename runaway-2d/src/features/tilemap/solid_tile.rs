//! A map's solid tiles as plain colliders, for a plugin that has collision of its own.

use runaway::glam::DVec2;
use runaway::prelude::*;

use super::TileMap;
use crate::base::Rect;
use crate::features::collider::{Collider, Compound, Figure, PartShape};
use crate::features::geometry::{Bounds, Sweep};

/// One solid shape of a tile, from [`TileMap::solids_within`].
#[derive(Clone, Copy, PartialEq, Debug)]
#[non_exhaustive]
pub struct SolidTile {
    /// The tile's cell.
    pub cell: IVec2,
    /// It tells the shapes of one cell apart.
    pub number: u64,
    /// It is solid, in the map's groups, and has no offset. If it is one-way, its top is the map's,
    /// however the tile is turned.
    pub collider: Collider,
    /// From the collider's coordinates to those of the map's entity.
    pub matrix: Affine2,
}

impl TileMap {
    /// The solid and one-way shapes whose bounds meet an area that is relative to its entity, each once.
    /// It costs only what is in that area.
    ///
    /// ```
    /// use runaway::maps::TileMap;
    /// use runaway::prelude::*;
    ///
    /// let mut tiles = TileMap::new("tiles.png", Grid::new(16, 16)).solid([0]);
    /// tiles.fill(ivec2(0, 2), ivec2(99, 2), 0);
    /// let [solid] = tiles.solids_within(Rect::new(50.0, 0.0, 10.0, 100.0))[..] else { panic!() };
    /// assert_eq!((solid.cell, solid.matrix.translation), (ivec2(3, 2), vec2(56.0, 40.0)));
    /// assert_eq!(solid.collider.form, Collider::rect(16.0, 16.0).form);
    /// ```
    pub fn solids_within(&self, area: Rect) -> Vec<SolidTile> {
        let mut solids = Vec::new();
        if !self.has_solids() {
            return solids;
        }
        let area = Bounds::around(area.corners());
        // Outlines are never freed, so all cells share one.
        let mut cell_outline = None;
        let still = Sweep { start: area, motion: DVec2::ZERO };
        self.parts_along(still, &mut 1.0, &mut |part, _| {
            let (shape, matrix) = match part.shape {
                PartShape::Box(cell) => {
                    (Collider::rect(cell.w, cell.h), Affine2::from_translation(cell.center()))
                }
                PartShape::Outline(corners) => {
                    let (shape, first) = *cell_outline.get_or_insert_with(|| self.cell_outline());
                    (shape, Affine2::from_translation(corners[0] - first))
                }
                PartShape::Collider(own, matrix) => {
                    (Collider::new(own.form), matrix * Affine2::from_translation(own.offset))
                }
            };
            let shape = shape.solid().transformed().groups(self.groups);
            let collider = Collider { one_way: part.is_one_way, ..shape };
            if Figure::new(&collider, matrix).bounds().meets(area) {
                solids.push(SolidTile { cell: part.cell, number: part.number, collider, matrix });
            }
        });
        solids
    }

    /// The polygon of a cell that is not square, and its first corner.
    fn cell_outline(&self) -> (Collider, Vec2) {
        let mut corners = Vec::from(self.lattice().outline().unwrap_or_default());
        corners.dedup();
        let first = corners[0];
        (Collider::polygon(corners), first)
    }
}
