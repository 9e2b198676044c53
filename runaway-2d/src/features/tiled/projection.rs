//! How a map's cells and objects lie in the editor's picture of it.

use runaway::prelude::*;

use super::cells::LONGEST_SIDE;
use super::node::Node;
use crate::features::tilemap::{Layout, Stagger};

#[derive(Clone, Copy)]
pub(super) struct Projection {
    pub layout: Layout,
    pub cell_size: Vec2,
    /// The map's width and height in cells.
    cells: Vec2,
}

#[derive(Clone, Copy)]
enum Orientation {
    Orthogonal,
    Isometric,
    Staggered,
    Hexagonal,
    Oblique,
}

impl Projection {
    /// It leaves every point where it is.
    pub const FLAT: Projection =
        Projection { layout: Layout::Square, cell_size: Vec2::ONE, cells: Vec2::ONE };

    /// That of the shapes of an isometric tile.
    pub fn one_diamond(cell_size: Vec2) -> Projection {
        Projection { layout: Layout::Isometric, cell_size, cells: Vec2::ONE }
    }

    pub fn of_map(map: &Node) -> Result<Projection, String> {
        let side = |name| map.required(name, 1..=u16::MAX).map(f32::from);
        let count = |name| map.required(name, 0..=LONGEST_SIDE).map(|count| count as f32);
        let mut cell_size = vec2(side("tilewidth")?, side("tileheight")?);
        let cells = vec2(count("width")?, count("height")?);
        let orientations = [
            ("orthogonal", Orientation::Orthogonal),
            ("isometric", Orientation::Isometric),
            ("staggered", Orientation::Staggered),
            ("hexagonal", Orientation::Hexagonal),
            ("oblique", Orientation::Oblique),
        ];
        let layout = match map.choice("orientation", &orientations)? {
            Orientation::Orthogonal => Layout::Square,
            Orientation::Isometric => Layout::Isometric,
            Orientation::Staggered => Layout::Staggered(stagger(map)?),
            Orientation::Hexagonal => {
                let length = map.whole("hexsidelength", 0..=u16::MAX)?.unwrap_or(0);
                Layout::Hexagonal(stagger(map)?, length.into())
            }
            Orientation::Oblique => match map.pair("skewx", "skewy", 0.0)? {
                Vec2::ZERO => Layout::Square,
                skew if skew.element_product() == cell_size.element_product() => {
                    return Err(map.error("the skew leaves the cells no area; lower it"));
                }
                skew => Layout::Oblique(skew),
            },
        };
        if let Some((_, straight)) = staggering(layout) {
            // Tiled rounds the slopes of a cell down to whole pixels.
            let slopes = ((cell_size - straight) / 2.0).floor().max(Vec2::ZERO);
            cell_size = (slopes * 2.0 + straight).max(Vec2::ONE);
        }
        Ok(Projection { layout, cell_size, cells })
    }

    /// Whether the shapes of objects look other than their numbers say.
    pub fn distorts(&self) -> bool {
        matches!(self.layout, Layout::Isometric | Layout::Oblique(_))
    }

    /// From the coordinates of objects to the picture.
    pub fn to_picture(self) -> Affine2 {
        let Vec2 { x: width, y: height } = self.cell_size;
        match self.layout {
            Layout::Isometric => {
                // Along both axes, a cell is as many units long as it is pixels high.
                let across = width / height / 2.0;
                let top = vec2(self.cells.y * width / 2.0, 0.0);
                Affine2::from_cols(vec2(across, 0.5), vec2(-across, 0.5), top)
            }
            Layout::Oblique(skew) => Affine2::from_cols(
                vec2(1.0, skew.y / width),
                vec2(skew.x / height, 1.0),
                Vec2::ZERO,
            ),
            _ => Affine2::IDENTITY,
        }
    }

    /// How far a finite map reaches up and left of the editor's origin.
    pub fn overreach(&self) -> Vec2 {
        match self.layout {
            Layout::Oblique(skew) => (-skew * self.cells.yx()).max(Vec2::ZERO),
            _ => Vec2::ZERO,
        }
    }

    /// Where the top left corner of the box around cell (0, 0) is in the picture.
    pub fn first_cell(&self) -> Vec2 {
        match self.layout {
            Layout::Isometric => vec2((self.cells.y - 1.0) * self.cell_size.x / 2.0, 0.0),
            _ => Vec2::ZERO,
        }
    }

    /// The size of a finite map's picture.
    pub fn size(&self) -> Vec2 {
        match (self.layout, staggering(self.layout)) {
            (_, Some((axis, straight))) => {
                let slope = (self.cell_size - straight) / 2.0;
                let along = self.cells * (slope + straight) + slope;
                let shift = if self.cells.dot(axis) > 1.0 { 0.5 } else { 0.0 };
                along * axis + (self.cells + shift) * self.cell_size * axis.yx()
            }
            (Layout::Isometric, _) => self.cells.element_sum() * self.cell_size / 2.0,
            (Layout::Oblique(skew), _) => {
                self.cells * self.cell_size + skew.abs() * self.cells.yx()
            }
            _ => self.cells * self.cell_size,
        }
    }
}

fn stagger(map: &Node) -> Result<Stagger, String> {
    let rows = [Stagger::OddRows, Stagger::EvenRows];
    let columns = [Stagger::OddColumns, Stagger::EvenColumns];
    let [odd, even] = map.choice("staggeraxis", &[("y", rows), ("x", columns)])?;
    map.choice("staggerindex", &[("odd", odd), ("even", even)])
}

/// The axis along which shifted and unshifted cells take turns, and a cell's straight side.
fn staggering(layout: Layout) -> Option<(Vec2, Vec2)> {
    let (stagger, length) = match layout {
        Layout::Staggered(stagger) => (stagger, 0.0),
        Layout::Hexagonal(stagger, length) => (stagger, length),
        _ => return None,
    };
    let axis =
        if matches!(stagger, Stagger::OddRows | Stagger::EvenRows) { Vec2::Y } else { Vec2::X };
    Some((axis, axis * length))
}
