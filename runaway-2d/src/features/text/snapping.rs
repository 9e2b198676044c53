//! Moves pixel art within a text onto whole pixels.

use runaway::prelude::*;

use crate::render::Painter;

pub(super) struct Snapping {
    /// From the entity's coordinates to the window's, unless the text is turned at a slant.
    to_window: Option<Affine2>,
}

impl Snapping {
    pub fn of(painter: &Painter) -> Snapping {
        let is_upright = |to_window: &Affine2| {
            let right = to_window.matrix2.x_axis.abs();
            right.min_element() < right.max_element() * 1e-4 && to_window.inverse().is_finite()
        };
        let to_window = painter.world_to_window().map(|camera| camera * painter.to_world());
        Snapping { to_window: to_window.filter(is_upright) }
    }

    /// The nearest place for a picture whose pixels are `texel` wide. It goes on whole units first,
    /// where the rest of a game's pixel art is, and then on whole pixels of the window.
    pub fn snap(&self, point: Vec2, texel: f32) -> Vec2 {
        let step = texel.min(1.0);
        let point = whole(point / step) * step;
        let Some(to_window) = self.to_window else { return point };
        let pixel = to_window.transform_point2(point);
        point + to_window.matrix2.inverse() * (whole(pixel) - pixel)
    }
}

/// All halves go up, also negative ones and those that fall just short, so that the letters of a word
/// move together.
fn whole(point: Vec2) -> Vec2 {
    (point + 0.51).floor()
}
