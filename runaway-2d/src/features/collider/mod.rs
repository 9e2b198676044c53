//! The component that gives an entity a shape to collide with, and that shape at a place in the world.

mod compound;
mod edges;
mod figure;

pub(crate) use compound::{Compound, Part, PartShape};
pub(crate) use figure::{Figure, Piece};
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::base::Rect;
use crate::features::geometry::ColliderPoints;

/// The geometry of a [`Collider`].
#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ColliderForm {
    /// A centred box of this width and height.
    Rect(f32, f32),
    /// A centred circle of this radius.
    Circle(f32),
    /// A centred box of this width and height, whose two shorter sides are half circles.
    Capsule(f32, f32),
    /// A line between two points, with no thickness.
    Segment(Vec2, Vec2),
    /// All that lies within these corners. It may be concave.
    Polygon(ColliderPoints),
    /// The lines from each of these points to the next.
    Polyline(ColliderPoints),
}

/// Makes an entity known to [`Collisions`](crate::Collisions), at its place in the world. Rotation
/// and scale are ignored, so that a box stays upright, unless it is [`transformed`](Collider::transformed).
///
/// ```
/// # use runaway::prelude::*;
/// # let mut world = World::new();
/// const PLAYERS: u32 = 1 << 1;
/// world.spawn((Transform::at(400.0, 500.0), Collider::rect(800.0, 20.0).solid()));
/// world.spawn((Transform::at(400.0, 400.0), Collider::rect(20.0, 40.0).groups(PLAYERS)));
/// world.spawn((Transform::at(450.0, 470.0), Collider::circle(8.0).mask(PLAYERS)));
/// ```
#[derive(Component, Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[doc(
    alias = "CollisionShape2D",
    alias = "Area2D",
    alias = "Collider2D",
    alias = "hitbox",
    alias = "trigger"
)]
pub struct Collider {
    /// Its geometry.
    pub form: ColliderForm,
    /// From the entity's position to its centre.
    pub offset: Vec2,
    /// The groups that it is in, as bits; 1 by default.
    #[doc(alias = "collision_layer")]
    pub groups: u32,
    /// The groups that it is told about; all by default.
    #[doc(alias = "collision_mask", alias = "LayerMask")]
    pub mask: u32,
    /// Whether it stops bodies, and boxes that slide.
    pub solid: bool,
    /// The groups whose solids stop it. By default they are those of its [`mask`](Self::mask).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped_by: Option<u32>,
    /// Whether it is a platform that stops only what comes down on it from above. Such a collider is
    /// solid even if [`solid`](Self::solid) is not set.
    #[serde(skip_serializing_if = "is_false")]
    #[doc(alias = "one_way_collision", alias = "PlatformEffector2D", alias = "jump_through")]
    pub one_way: bool,
    /// Whether it turns and scales with its entity and that one's ancestors. Round parts stay round.
    #[serde(skip_serializing_if = "is_false")]
    #[doc(alias = "rotated", alias = "scaled")]
    pub transformed: bool,
    /// Whether it gets contacts with all that it has crossed since the last tick, as a fast bullet must.
    #[serde(skip_serializing_if = "is_false")]
    #[doc(alias = "continuous", alias = "ccd", alias = "bullet")]
    pub swept: bool,
}

fn is_false(flag: &bool) -> bool {
    !flag
}

impl Default for Collider {
    /// A box of side 1.
    fn default() -> Collider {
        Collider::rect(1.0, 1.0)
    }
}

impl Collider {
    /// A collider of any form.
    pub const fn new(form: ColliderForm) -> Collider {
        Collider {
            form,
            offset: Vec2::ZERO,
            groups: 1,
            mask: u32::MAX,
            solid: false,
            stopped_by: None,
            one_way: false,
            transformed: false,
            swept: false,
        }
    }

    /// A centred box.
    pub const fn rect(w: f32, h: f32) -> Collider {
        Collider::new(ColliderForm::Rect(w, h))
    }

    /// A centred circle.
    pub const fn circle(radius: f32) -> Collider {
        Collider::new(ColliderForm::Circle(radius))
    }

    /// A centred capsule of this whole width and height. It stands upright if it is higher than wide.
    pub const fn capsule(w: f32, h: f32) -> Collider {
        Collider::new(ColliderForm::Capsule(w, h))
    }

    /// A line between two points, which are relative to the entity.
    pub const fn segment(from: Vec2, to: Vec2) -> Collider {
        Collider::new(ColliderForm::Segment(from, to))
    }

    /// A filled polygon, which may be concave. Its corners are relative to the entity, and go around it
    /// in either direction.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// let ramp = Collider::polygon([vec2(0.0, 0.0), vec2(64.0, 0.0), vec2(64.0, -32.0)]).solid();
    /// assert_eq!(ramp.bounds(Vec2::ZERO), Rect::new(0.0, -32.0, 64.0, 32.0));
    /// ```
    pub fn polygon(corners: impl IntoIterator<Item = Vec2>) -> Collider {
        Collider::new(ColliderForm::Polygon(ColliderPoints::new(corners)))
    }

    /// The lines from each point to the next, such as the ground of a hilly level.
    #[doc(alias = "chain", alias = "EdgeCollider2D")]
    pub fn polyline(points: impl IntoIterator<Item = Vec2>) -> Collider {
        Collider::new(ColliderForm::Polyline(ColliderPoints::new(points)))
    }

    /// Sets [`offset`](Self::offset).
    #[must_use]
    pub const fn offset(self, offset: Vec2) -> Collider {
        Collider { offset, ..self }
    }

    /// Sets [`groups`](Self::groups).
    #[must_use]
    pub const fn groups(self, groups: u32) -> Collider {
        Collider { groups, ..self }
    }

    /// Sets [`mask`](Self::mask).
    #[must_use]
    pub const fn mask(self, mask: u32) -> Collider {
        Collider { mask, ..self }
    }

    /// Sets [`solid`](Self::solid).
    #[must_use]
    pub const fn solid(self) -> Collider {
        Collider { solid: true, ..self }
    }

    /// Sets [`stopped_by`](Self::stopped_by).
    #[must_use]
    pub const fn stopped_by(self, groups: u32) -> Collider {
        Collider { stopped_by: Some(groups), ..self }
    }

    /// Sets [`one_way`](Self::one_way) and [`solid`](Self::solid).
    #[must_use]
    pub const fn one_way(self) -> Collider {
        Collider { one_way: true, solid: true, ..self }
    }

    /// Sets [`transformed`](Self::transformed).
    #[must_use]
    pub const fn transformed(self) -> Collider {
        Collider { transformed: true, ..self }
    }

    /// Sets [`swept`](Self::swept).
    #[must_use]
    pub const fn swept(self) -> Collider {
        Collider { swept: true, ..self }
    }

    /// Whether it is [`solid`](Self::solid) or [`one_way`](Self::one_way).
    #[inline]
    pub const fn is_solid(&self) -> bool {
        self.solid || self.one_way
    }

    /// The groups whose solids stop it.
    #[inline]
    pub fn stopping_groups(&self) -> u32 {
        self.stopped_by.unwrap_or(self.mask)
    }

    /// The smallest rectangle that holds it, for an entity at this position that is not turned or scaled.
    pub fn bounds(&self, position: Vec2) -> Rect {
        let figure = Figure::new(self, Affine2::from_translation(position));
        match figure.upright() {
            Some(shape) => Rect::from_center(shape.center, shape.half_bounds() * 2.0),
            None => figure.bounds().to_rect(),
        }
    }
}
