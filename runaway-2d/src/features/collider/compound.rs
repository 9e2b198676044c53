//! A solid that is made of very many small ones, such as a tile map.

use runaway::prelude::*;

use super::Collider;
use crate::base::Rect;
use crate::features::geometry::{Bounds, Sweep};

/// All its coordinates are its entity's.
pub(crate) trait Compound {
    /// They hold all its parts, and may be much larger.
    fn rough_bounds(&self) -> Bounds;

    /// Whether a part that fills a whole cell has the point. One on the side between two cells is in one of them.
    fn fills(&self, point: Vec2) -> bool;

    /// Visits at least each part that the sweep meets within `reach` of its motion, and some twice unless it
    /// has no motion. `visit` may lower the reach.
    fn parts_along(&self, sweep: Sweep, reach: &mut f64, visit: &mut dyn FnMut(Part, &mut f64));
}

pub(crate) struct Part<'a> {
    pub shape: PartShape<'a>,
    pub cell: IVec2,
    /// It tells the parts of one cell apart.
    pub number: u64,
    pub is_one_way: bool,
}

pub(crate) enum PartShape<'a> {
    /// These two fill a cell.
    Box(Rect),
    Outline([Vec2; 6]),
    /// With the matrix that places it.
    Collider(&'a Collider, Affine2),
}
