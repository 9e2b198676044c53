//! Rectangles along the axes.

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

/// A rectangle, by its top left corner and its size.
///
/// ```
/// # use runaway::prelude::*;
/// let button = Rect::from_center(vec2(400.0, 300.0), vec2(200.0, 50.0));
/// assert_eq!(button.min(), vec2(300.0, 275.0));
/// assert!(button.contains(vec2(320.0, 310.0)));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias = "Rect2", alias = "Aabb2d", alias = "Bounds")]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The width.
    pub w: f32,
    /// The height.
    pub h: f32,
}

impl Rect {
    /// A rectangle from its top left corner and its size.
    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Rect {
        Rect { x, y, w, h }
    }

    /// A rectangle from its top left and bottom right corners.
    pub const fn from_corners(min: Vec2, max: Vec2) -> Rect {
        Rect::new(min.x, min.y, max.x - min.x, max.y - min.y)
    }

    /// A rectangle from its centre and its size.
    pub const fn from_center(center: Vec2, size: Vec2) -> Rect {
        Rect::new(center.x - size.x / 2.0, center.y - size.y / 2.0, size.x, size.y)
    }

    /// The top left corner.
    pub const fn min(&self) -> Vec2 {
        vec2(self.x, self.y)
    }

    /// The bottom right corner.
    pub const fn max(&self) -> Vec2 {
        vec2(self.x + self.w, self.y + self.h)
    }

    /// The width and height.
    pub const fn size(&self) -> Vec2 {
        vec2(self.w, self.h)
    }

    /// The centre.
    pub const fn center(&self) -> Vec2 {
        vec2(self.x + self.w / 2.0, self.y + self.h / 2.0)
    }

    /// Whether the point is inside, or on the top or left edge.
    #[doc(alias = "has_point")]
    pub fn contains(&self, point: Vec2) -> bool {
        point.cmpge(self.min()).all() && point.cmplt(self.max()).all()
    }

    /// Whether the two share more than an edge.
    #[doc(alias = "intersects")]
    pub fn overlaps(&self, other: &Rect) -> bool {
        self.min().cmplt(other.max()).all() && other.min().cmplt(self.max()).all()
    }

    /// The four corners, clockwise from the top left.
    pub fn corners(&self) -> [Vec2; 4] {
        let min = self.min();
        let max = self.max();
        [min, vec2(max.x, min.y), max, vec2(min.x, max.y)]
    }

    /// The smallest rectangle that holds these points.
    #[inline]
    pub(crate) fn around([a, b, c, d]: [Vec2; 4]) -> Rect {
        Rect::from_corners(a.min(b).min(c.min(d)), a.max(b).max(c.max(d)))
    }
}
