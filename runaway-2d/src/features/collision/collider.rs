//! The shapes that collide.

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::base::Rect;

/// The geometry of a [`Collider`].
#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ColliderForm {
    /// A centred box of this width and height.
    Rect(f32, f32),
    /// A centred circle of this radius.
    Circle(f32),
}

/// Makes an entity known to [`Collisions`](crate::Collisions), at its place in the world. Its own
/// rotation and scale are ignored, so a box stays upright.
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
    /// The groups that it is told about and stopped by; all by default.
    #[doc(alias = "collision_mask", alias = "LayerMask")]
    pub mask: u32,
    /// Whether it stops moving boxes.
    pub solid: bool,
}

impl Default for Collider {
    /// A box of side 1.
    fn default() -> Collider {
        Collider::rect(1.0, 1.0)
    }
}

impl Collider {
    /// A centred box.
    pub const fn rect(w: f32, h: f32) -> Collider {
        Collider {
            form: ColliderForm::Rect(w, h),
            offset: Vec2::ZERO,
            groups: 1,
            mask: u32::MAX,
            solid: false,
        }
    }

    /// A centred circle.
    pub const fn circle(radius: f32) -> Collider {
        Collider { form: ColliderForm::Circle(radius), ..Collider::rect(0.0, 0.0) }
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

    /// The smallest rectangle that holds it, for an entity at this position.
    pub fn bounds(&self, position: Vec2) -> Rect {
        let shape = self.shape_at(position);
        Rect::from_center(shape.center, shape.half_bounds() * 2.0)
    }

    #[inline]
    pub(super) fn shape_at(&self, position: Vec2) -> RoundedBox {
        let (half_size, radius) = match self.form {
            ColliderForm::Rect(w, h) => (vec2(w, h).abs() / 2.0, 0.0),
            ColliderForm::Circle(radius) => (Vec2::ZERO, radius.abs()),
        };
        RoundedBox { center: position + self.offset, half_size, radius }
    }
}

/// A box grown by a radius. That covers boxes, circles and points with one test.
#[derive(Clone, Copy)]
pub(super) struct RoundedBox {
    pub center: Vec2,
    pub half_size: Vec2,
    pub radius: f32,
}

impl RoundedBox {
    pub fn of_rect(rect: Rect) -> RoundedBox {
        RoundedBox { center: rect.center(), half_size: rect.size().abs() / 2.0, radius: 0.0 }
    }

    /// Half the size of its bounds.
    #[inline]
    pub fn half_bounds(&self) -> Vec2 {
        self.half_size + self.radius
    }

    /// Whether the two share more than an edge.
    #[inline]
    pub fn overlaps(&self, other: &RoundedBox) -> bool {
        let gap = (self.center - other.center).abs() - (self.half_size + other.half_size);
        let radius = self.radius + other.radius;
        // `&` and `|` leave no branch for the processor to guess wrongly.
        let boxes_overlap = (gap.x < 0.0) & (gap.y < 0.0);
        let is_near = gap.cmplt(Vec2::splat(radius)).all();
        let is_within_radius = gap.max(Vec2::ZERO).length_squared() < radius * radius;
        boxes_overlap | (is_near & is_within_radius)
    }
}
