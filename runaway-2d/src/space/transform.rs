//! Where an entity is, relative to its parent, and in which layer.

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

/// An entity's place relative to its parent, or to the world if it has none.
///
/// Units are design pixels, with y down. For the place with parents applied, see
/// [`Placements`](crate::Placements).
///
/// ```
/// # use runaway::prelude::*;
/// let wheel = Transform::at(10.0, 0.0).rotated(std::f32::consts::FRAC_PI_2).scaled(2.0);
/// assert!(wheel.to_affine().transform_point2(Vec2::X).abs_diff_eq(vec2(10.0, 2.0), 1e-6));
/// ```
#[derive(Component, Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[doc(alias = "Transform2D", alias = "Node2D")]
pub struct Transform {
    /// Where its origin is.
    pub position: Vec2,
    /// Its angle in radians, clockwise.
    pub rotation: f32,
    /// Its scale along each axis. A negative part mirrors it.
    pub scale: Vec2,
}

impl Transform {
    /// At the origin, with no rotation and a scale of 1.
    pub const IDENTITY: Transform = Transform::at(0.0, 0.0);

    /// At this position, with no rotation and a scale of 1.
    pub const fn at(x: f32, y: f32) -> Transform {
        Transform { position: vec2(x, y), rotation: 0.0, scale: Vec2::ONE }
    }

    /// Turned clockwise by this many radians more.
    #[must_use]
    pub const fn rotated(self, radians: f32) -> Transform {
        Transform { rotation: self.rotation + radians, ..self }
    }

    /// With its scale multiplied by an `f32` or a `Vec2`.
    #[must_use]
    pub fn scaled<S>(self, factor: S) -> Transform
    where
        Vec2: std::ops::Mul<S, Output = Vec2>,
    {
        Transform { scale: self.scale * factor, ..self }
    }

    /// The matrix from its own coordinates to its parent's: scale, then rotation, then position.
    #[inline]
    pub fn to_affine(&self) -> Affine2 {
        self.axes().into()
    }

    #[inline]
    pub(crate) fn axes(&self) -> Axes {
        let right = if self.rotation == 0.0 { Vec2::X } else { direction(self.rotation) };
        Axes {
            x_axis: right * self.scale.x,
            y_axis: right.perp() * self.scale.y,
            origin: self.position,
        }
    }
}

/// Like `Vec2::from_angle`, with the same bits on every platform. If it were inlined, the compiler would work
/// it out for entities that are not turned, too.
#[inline(never)]
pub(super) fn direction(angle: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(angle);
    vec2(cos, sin)
}

/// An `Affine2` without its padding, and without the shuffles in and out of a vector register.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Axes {
    pub x_axis: Vec2,
    pub y_axis: Vec2,
    pub origin: Vec2,
}

impl Axes {
    pub const IDENTITY: Axes = Axes { x_axis: Vec2::X, y_axis: Vec2::Y, origin: Vec2::ZERO };

    #[inline(always)]
    pub fn apply(&self, point: Vec2) -> Vec2 {
        self.x_axis * point.x + self.y_axis * point.y + self.origin
    }
}

impl From<Axes> for Affine2 {
    #[inline]
    fn from(Axes { x_axis, y_axis, origin }: Axes) -> Affine2 {
        Affine2::from_cols(x_axis, y_axis, origin)
    }
}

impl From<Affine2> for Axes {
    fn from(matrix: Affine2) -> Axes {
        Axes {
            x_axis: matrix.matrix2.x_axis,
            y_axis: matrix.matrix2.y_axis,
            origin: matrix.translation,
        }
    }
}

impl Default for Transform {
    fn default() -> Transform {
        Transform::IDENTITY
    }
}

impl From<Vec2> for Transform {
    fn from(position: Vec2) -> Transform {
        Transform::at(position.x, position.y)
    }
}

/// The z-order of an entity: lower layers are drawn first. An entity without one has its parent's, or 0.
///
/// ```
/// # use runaway::prelude::*;
/// # let mut world = World::new();
/// world.spawn((Transform::at(400.0, 300.0), Sprite::new("sky.png"), Layer(-1)));
/// ```
#[derive(
    Component,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Debug,
    Serialize,
    Deserialize,
)]
#[doc(alias = "z_index", alias = "ZIndex", alias = "sortingOrder", alias = "z-order")]
pub struct Layer(pub i32);

impl From<i32> for Layer {
    fn from(number: i32) -> Layer {
        Layer(number)
    }
}

pub(super) fn layer_list(layers: impl IntoIterator<Item = impl Into<Layer>>) -> Vec<Layer> {
    layers.into_iter().map(Into::into).collect()
}

/// A resource that names the layers in which what is lower on the screen is drawn in front.
///
/// A child sorts with its topmost ancestor that has a [`Transform`]. Ties keep spawn order.
///
/// ```
/// # use runaway::prelude::*;
/// # let mut world = World::new();
/// world.insert_resource(YSorted::layers([1]));
/// ```
#[derive(Resource, Clone, Default, PartialEq, Debug, Serialize, Deserialize)]
#[doc(alias = "y_sort_enabled", alias = "YSort")]
pub struct YSorted(pub(crate) Vec<Layer>);

impl YSorted {
    /// These layers, and no others.
    pub fn layers(layers: impl IntoIterator<Item = impl Into<Layer>>) -> YSorted {
        YSorted(layer_list(layers))
    }

    /// Whether a layer is among them.
    pub fn contains(&self, layer: impl Into<Layer>) -> bool {
        self.0.contains(&layer.into())
    }
}
