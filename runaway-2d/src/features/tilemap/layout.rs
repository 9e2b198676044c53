//! How a tile map's cells lie: where each is, and which is at a point.

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

/// How the cells of a [`TileMap`](super::TileMap) lie. Each fills a box of the map's cell size, and is named
/// as in Tiled.
#[derive(Clone, Copy, Default, PartialEq, Debug, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias = "orientation", alias = "TileShape")]
pub enum Layout {
    /// Rows and columns of boxes.
    #[default]
    #[doc(alias = "orthogonal")]
    Square,
    /// Diamonds. The x of a cell grows to the lower right, and its y to the lower left.
    Isometric,
    /// Diamonds in rows or columns, of which every other one is shifted.
    Staggered(Stagger),
    /// Hexagons in rows or columns, of which every other one is shifted. The number is the length of
    /// the two sides that are upright in rows, or level in columns.
    Hexagonal(Stagger, f32),
    /// Parallelograms. Each row is moved right by this x from the row above, and each column down by this
    /// y from the column before. A tile's picture is not slanted.
    Oblique(Vec2),
}

/// Which rows are shifted right by half a cell, or which columns are shifted down.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub enum Stagger {
    /// Rows 1, 3, 5 and so on.
    OddRows,
    /// Rows 0, 2, 4 and so on.
    EvenRows,
    /// Columns 1, 3, 5 and so on.
    OddColumns,
    /// Columns 0, 2, 4 and so on.
    EvenColumns,
}

/// In which order the tiles of a square or oblique map are drawn, which shows where they are larger than their cells.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub enum TileOrder {
    /// Each row to the right, and the rows downwards.
    #[default]
    RightDown,
    /// Each row to the right, and the rows upwards.
    RightUp,
    /// Each row to the left, and the rows downwards.
    LeftDown,
    /// Each row to the left, and the rows upwards.
    LeftUp,
}

/// A layout with the size of its cells.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    pub layout: Layout,
    pub size: Vec2,
}

/// A staggered lattice, mirrored about the diagonal if need be, so that it has rows.
struct Rows {
    is_mirrored: bool,
    /// The remainder of the numbers of the rows that are shifted.
    shifted: i32,
    size: Vec2,
    side: f32,
}

impl Rows {
    fn mirror(&self, point: Vec2) -> Vec2 {
        if self.is_mirrored { point.yx() } else { point }
    }

    fn mirror_cell(&self, cell: IVec2) -> IVec2 {
        if self.is_mirrored { cell.yx() } else { cell }
    }

    /// From one row to the next, and from one cell of a row to the next.
    fn stride(&self) -> Vec2 {
        vec2(self.size.x, (self.size.y + self.side) / 2.0)
    }

    fn corner(&self, cell: IVec2) -> Vec2 {
        let shift = if cell.y & 1 == self.shifted { 0.5 } else { 0.0 };
        (cell.as_vec2() + vec2(shift, 0.0)) * self.stride()
    }

    fn cell_at(&self, point: Vec2) -> IVec2 {
        let in_row = |y: i32| {
            ivec2(((point.x - self.corner(ivec2(0, y)).x) / self.size.x).floor() as i32, y)
        };
        let lower = in_row((point.y / self.stride().y).floor() as i32);
        // The top of a row's box is shared with the row above, along the cell's two upper sides.
        let within = point - self.corner(lower);
        let roof = (within.x / self.size.x * 2.0 - 1.0).abs() * (self.size.y - self.side) / 2.0;
        if within.y >= roof { lower } else { in_row(lower.y.saturating_sub(1)) }
    }
}

impl Lattice {
    fn rows(self) -> Option<Rows> {
        let (stagger, side) = match self.layout {
            Layout::Square | Layout::Isometric | Layout::Oblique(_) => return None,
            Layout::Staggered(stagger) => (stagger, 0.0),
            Layout::Hexagonal(stagger, side) => (stagger, side),
        };
        let is_mirrored = matches!(stagger, Stagger::OddColumns | Stagger::EvenColumns);
        let shifted = i32::from(matches!(stagger, Stagger::OddRows | Stagger::OddColumns));
        let size = if is_mirrored { self.size.yx() } else { self.size };
        Some(Rows { is_mirrored, shifted, size, side: side.max(0.0).min(size.y) })
    }

    /// The top left corner of the box around a cell. An oblique cell shares only its bottom left corner
    /// with that box.
    #[inline]
    pub fn corner(self, cell: IVec2) -> Vec2 {
        let Vec2 { x, y } = cell.as_vec2();
        match (self.layout, self.rows()) {
            (_, Some(rows)) => rows.mirror(rows.corner(rows.mirror_cell(cell))),
            (Layout::Isometric, _) => vec2(x - y, x + y) * self.size / 2.0,
            (Layout::Oblique(skew), _) => vec2(x, y) * self.size + vec2(y + 1.0, x) * skew,
            _ => vec2(x, y) * self.size,
        }
    }

    pub fn center(self, cell: IVec2) -> Vec2 {
        self.corner(cell) + (self.size + self.skew() * vec2(-1.0, 1.0)) / 2.0
    }

    pub fn skew(self) -> Vec2 {
        if let Layout::Oblique(skew) = self.layout { skew } else { Vec2::ZERO }
    }

    /// Whether its cells have an area.
    pub fn is_real(self) -> bool {
        let (size, skew) = (self.size, self.skew());
        let is_flat = skew != Vec2::ZERO && size.element_product() == skew.element_product();
        size.is_finite() && size.min_element() > 0.0 && skew.is_finite() && !is_flat
    }

    pub fn cell_at(self, point: Vec2) -> IVec2 {
        match self.rows() {
            Some(rows) => rows.mirror_cell(rows.cell_at(rows.mirror(point))),
            None if self.layout == Layout::Square => (point / self.size).floor().as_ivec2(),
            None => self.to_cells().transform_point2(point).floor().as_ivec2(),
        }
    }

    /// A matrix that takes the points of a cell to within [`slack`](Lattice::slack) of the unit square
    /// at that cell's numbers.
    pub fn to_cells(self) -> Affine2 {
        let Vec2 { x, y } = self.size.recip();
        match (self.layout, self.rows()) {
            (_, Some(rows)) => Affine2::from_scale(rows.mirror(rows.stride()).recip()),
            (Layout::Isometric, _) => Affine2::from_cols(vec2(x, -x), vec2(y, y), vec2(-0.5, 0.5)),
            (Layout::Oblique(skew), _) => {
                Affine2::from_cols(self.size.with_y(skew.y), self.size.with_x(skew.x), Vec2::ZERO)
                    .inverse()
            }
            _ => Affine2::from_scale(vec2(x, y)),
        }
    }

    pub fn slack(self) -> f32 {
        if self.rows().is_some() { 1.0 } else { 0.0 }
    }

    /// The corners of a cell that is not square, from the top left corner of its box.
    pub fn outline(self) -> Option<[Vec2; 6]> {
        if let Layout::Oblique(skew) = self.layout {
            let (foot, right) = (vec2(0.0, self.size.y), vec2(self.size.x, skew.y));
            let top = vec2(-skew.x, 0.0);
            return Some([top, top + right, top + right, foot + right, foot, foot]);
        }
        let diamond = Lattice { layout: Layout::Staggered(Stagger::OddRows), ..self };
        let rows = if self.layout == Layout::Isometric { diamond.rows()? } else { self.rows()? };
        let (Vec2 { x: w, y: h }, roof) = (rows.size, (rows.size.y - rows.side) / 2.0);
        let corners =
            [(w / 2.0, 0.0), (w, roof), (w, h - roof), (w / 2.0, h), (0.0, h - roof), (0.0, roof)];
        Some(corners.map(|corner| rows.mirror(corner.into())))
    }

    /// The cells that share a side with this one.
    pub fn neighbors(self, cell: IVec2) -> impl Iterator<Item = IVec2> + use<> {
        let mut steps = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y, IVec2::ZERO, IVec2::ZERO];
        if let Some(rows) = self.rows() {
            let right = i32::from(rows.mirror_cell(cell).y & 1 == rows.shifted);
            let along = i32::from(rows.side > 0.0);
            let around =
                [(along, 0), (right, 1), (right - 1, 1), (-along, 0), (right - 1, -1), (right, -1)];
            steps = around.map(|step| rows.mirror_cell(step.into()));
        }
        steps
            .into_iter()
            .filter(|&step| step != IVec2::ZERO)
            .map(move |step| cell.wrapping_add(step))
    }

    /// Cells are drawn in the order of these keys: row by row of the screen.
    pub fn draw_key(self, cell: IVec2, order: TileOrder) -> (i64, i64) {
        let (x, y) = (i64::from(cell.x), i64::from(cell.y));
        match (self.layout, self.rows(), order) {
            (_, Some(rows), _) if rows.is_mirrored => {
                (2 * y + i64::from(cell.x & 1 == rows.shifted), x)
            }
            (Layout::Isometric, ..) => (x + y, x),
            (Layout::Square | Layout::Oblique(_), _, TileOrder::RightUp) => (-y, x),
            (Layout::Square | Layout::Oblique(_), _, TileOrder::LeftDown) => (y, -x),
            (Layout::Square | Layout::Oblique(_), _, TileOrder::LeftUp) => (-y, -x),
            _ => (y, x),
        }
    }
}
