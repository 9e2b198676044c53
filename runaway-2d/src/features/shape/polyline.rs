//! A line through several points, and the forms of its corners and ends.

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use super::stroke::Stroker;

/// The geometry of a [`Shape::polyline`](crate::Shape::polyline). Its thickness is the shape's.
///
/// ```
/// use runaway::ShapeForm;
/// use runaway::prelude::*;
///
/// #[update]
/// fn scribble(shape: &mut Shape, input: &Input) {
///     if let ShapeForm::Polyline(line) = &mut shape.form && input.pressed(MouseButton::Left) {
///         line.points.push(input.pointer());
///     }
/// }
/// ```
#[derive(Clone, Default, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Polyline {
    /// The points that it goes through.
    pub points: Vec<Vec2>,
    /// The form of its corners.
    pub join: Join,
    /// The form of its two ends.
    pub cap: Cap,
    /// Whether it goes on from its last point to its first, and so has no ends.
    pub closed: bool,
    #[serde(skip)]
    pub(super) stroker: Stroker,
}

impl Polyline {
    /// An open line with sharp corners, which is cut off at its first and last point.
    pub fn new(points: impl IntoIterator<Item = Vec2>) -> Polyline {
        Polyline { points: points.into_iter().collect(), ..Polyline::default() }
    }
}

/// The form of the outer side of a [`Polyline`]'s corners.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias = "LineJoin")]
pub enum Join {
    /// Pointed. The tip of a corner that is sharper than 30° is cut off.
    #[default]
    Miter,
    /// An arc around the point.
    Round,
    /// Cut straight across.
    Bevel,
}

/// The form of a [`Polyline`]'s ends.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias = "LineCap")]
pub enum Cap {
    /// Cut off at the point.
    #[default]
    Butt,
    /// Half a circle around the point.
    Round,
    /// Cut off half the thickness past the point.
    Square,
}
