//! Cuts a plain image into cells of one size.

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::base::Rect;

/// Cuts a [`Sprite`](crate::Sprite)'s image into frames, counted along each row from the top left.
/// A cell that does not fit whole is no frame.
///
/// ```
/// # use runaway::prelude::*;
/// let grid = Grid::new(16, 16).margin(1).spacing(2);
/// assert_eq!(grid.cell(3, uvec2(54, 36)), Some(Rect::new(1.0, 19.0, 16.0, 16.0)));
/// let door = Sprite::new("tiles.png").grid(grid).frame(3);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias = "from_grid", alias = "hframes", alias = "vframes", alias = "tileset")]
pub struct Grid {
    /// The width of a cell, in pixels.
    pub w: u16,
    /// Its height.
    pub h: u16,
    /// The pixels above and to the left of the first cell.
    #[serde(default)]
    pub margin: u16,
    /// The pixels between two cells.
    #[serde(default)]
    pub spacing: u16,
}

impl Grid {
    /// Cells of this size, with nothing around them.
    pub const fn new(w: u16, h: u16) -> Grid {
        Grid { w, h, margin: 0, spacing: 0 }
    }

    /// Sets [`margin`](Self::margin).
    #[must_use]
    pub const fn margin(self, margin: u16) -> Grid {
        Grid { margin, ..self }
    }

    /// Sets [`spacing`](Self::spacing).
    #[must_use]
    pub const fn spacing(self, spacing: u16) -> Grid {
        Grid { spacing, ..self }
    }

    /// How many cells an image of this size has.
    pub fn count(&self, image: UVec2) -> usize {
        self.columns_and_rows(image).element_product() as usize
    }

    /// The pixels of one cell, if an image of this size has it.
    #[inline]
    pub fn cell(&self, index: usize, image: UVec2) -> Option<Rect> {
        let index = u32::try_from(index).ok()?;
        let cells = self.columns_and_rows(image);
        let column = index.checked_rem(cells.x)?;
        let row = index / cells.x;
        if row >= cells.y {
            return None;
        }
        let stride = self.size() + u32::from(self.spacing);
        let corner = uvec2(column, row).saturating_mul(stride).as_vec2() + f32::from(self.margin);
        Some(Rect::from_corners(corner, corner + self.size().as_vec2()))
    }

    fn size(&self) -> UVec2 {
        uvec2(self.w.into(), self.h.into())
    }

    fn columns_and_rows(&self, image: UVec2) -> UVec2 {
        if self.w == 0 || self.h == 0 {
            return UVec2::ZERO;
        }
        let spacing = u32::from(self.spacing);
        (image.saturating_sub(UVec2::splat(self.margin.into())) + spacing) / (self.size() + spacing)
    }
}
