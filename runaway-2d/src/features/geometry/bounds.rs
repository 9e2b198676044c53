//! Upright boxes around things, in the form that is quickest to compare.

use runaway::glam::{DVec2, Vec4Swizzles};
use runaway::prelude::*;

use super::{ROUNDING, SKIN};
use crate::base::Rect;

/// The left and top edges, then the right and bottom ones negated. Its edges belong to it.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Bounds(pub(super) Vec4);

impl Bounds {
    pub const EMPTY: Bounds = Bounds(Vec4::INFINITY);

    #[inline]
    pub fn new(min: Vec2, max: Vec2) -> Bounds {
        Bounds(Vec4::from((min, -max)))
    }

    #[inline]
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Bounds {
        points
            .into_iter()
            .fold(Bounds::EMPTY, |bounds, point| bounds.and(Bounds::new(point, point)))
    }

    #[inline]
    pub fn min(self) -> Vec2 {
        self.0.xy()
    }

    #[inline]
    pub fn max(self) -> Vec2 {
        -self.0.zw()
    }

    #[inline]
    pub fn center(self) -> Vec2 {
        self.min() / 2.0 + self.max() / 2.0
    }

    #[inline]
    pub fn size(self) -> Vec2 {
        self.max() - self.min()
    }

    pub fn to_rect(self) -> Rect {
        Rect::from_corners(self.min(), self.max())
    }

    #[inline]
    pub fn is_finite(self) -> bool {
        self.0.is_finite()
    }

    /// The smallest that holds both.
    #[inline]
    pub fn and(self, other: Bounds) -> Bounds {
        Bounds(self.0.min(other.0))
    }

    #[inline]
    pub fn grown(self, margin: f32) -> Bounds {
        Bounds(self.0 - margin)
    }

    #[inline]
    pub fn shifted(self, shift: Vec2) -> Bounds {
        Bounds(self.0 + Vec4::from((shift, -shift)))
    }

    /// The bounds of this box after a matrix has moved it.
    pub fn transformed(self, matrix: Affine2) -> Bounds {
        let (min, max) = (self.min(), self.max());
        let corners = [min, vec2(max.x, min.y), max, vec2(min.x, max.y)];
        Bounds::around(corners.map(|corner| matrix.transform_point2(corner)))
    }

    #[inline]
    pub fn meets(self, other: Bounds) -> bool {
        self.0.cmple(-other.0.zwxy()).all()
    }

    #[inline]
    pub fn holds(self, other: Bounds) -> bool {
        self.0.cmple(other.0).all()
    }

    /// Its largest coordinate, without the sign.
    #[inline]
    pub fn extent(self) -> f32 {
        self.0.abs().max_element()
    }

    /// How far a shape with these bounds may be inside a solid, and still rest on it.
    #[inline]
    pub fn skin(self) -> f32 {
        SKIN + self.extent() * ROUNDING
    }
}

/// A box that moves along a straight line.
#[derive(Clone, Copy)]
pub(crate) struct Sweep {
    pub start: Bounds,
    pub motion: DVec2,
}

impl Sweep {
    /// The bounds of the whole way, with room for rounding.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        let whole = self.start.and(self.start.shifted(self.motion.as_vec2()));
        whole.grown(whole.extent() * ROUNDING)
    }

    /// The same sweep, seen through a matrix.
    pub fn transformed(&self, matrix: Affine2) -> Sweep {
        let start = self.start.transformed(matrix);
        Sweep { start: start.grown(start.skin()), motion: matrix.matrix2.as_dmat2() * self.motion }
    }
}
