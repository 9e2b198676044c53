//! Moves a box against solids, sweeping its whole path so that it passes through none.

use runaway::prelude::*;

use super::collider::RoundedBox;
use super::{Collider, Collisions};
use crate::base::Rect;

/// How far a box may be inside a solid and still count as resting on it, so that rounding neither
/// drops it through a floor nor catches it on the seam between two tiles.
const SKIN: f32 = 1e-3;

/// The share of a coordinate that a few sums can lose to rounding.
const ROUNDING: f32 = 2.0 * f32::EPSILON;

/// The axes, as places in a `Vec2`.
const X: usize = 0;
const Y: usize = 1;

/// How far a box got, and the solids that stopped it.
///
/// ```
/// # use runaway::prelude::*;
/// let mut world = World::new();
/// world.add_system(systems![collide]);
/// let ground = world.spawn((Transform::at(0.0, 50.0), Collider::rect(100.0, 20.0).solid()));
/// world.update(1.0 / 60.0);
/// let bounds = Rect::new(0.0, 0.0, 10.0, 10.0);
/// let slide = world.resource::<Collisions>().move_box(bounds, vec2(0.0, 100.0), u32::MAX);
/// assert_eq!(slide.floor, Some(ground));
/// assert_eq!(slide.moved, vec2(0.0, 30.0));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Debug)]
#[non_exhaustive]
#[doc(alias = "KinematicCollision2D", alias = "CollisionFlags")]
pub struct Slide {
    /// The part of the motion that was free.
    pub moved: Vec2,
    /// What stopped it going down.
    #[doc(alias = "is_on_floor", alias = "isGrounded")]
    pub floor: Option<Entity>,
    /// What stopped it going up.
    pub ceiling: Option<Entity>,
    /// What stopped it going left or right.
    pub wall: Option<Entity>,
}

impl Collisions {
    /// Moves a box along x and then along y, each time as far as the solids in `mask` let it. Those
    /// that it is already inside do not stop it.
    #[doc(alias = "BoxCast", alias = "move_and_collide")]
    pub fn move_box(&self, bounds: Rect, motion: Vec2, mask: u32) -> Slide {
        self.sweep(RoundedBox::of_rect(bounds), motion, mask, Entity::DEAD)
    }

    /// Moves an entity's position by its velocity as [`move_box`](Collisions::move_box) moves its
    /// collider's bounds, and zeroes each part of the velocity that was stopped. The position is in
    /// the world's coordinates.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// # #[derive(Component)] struct Velocity(Vec2);
    /// #[update]
    /// fn fall(
    ///     entity: Entity,
    ///     transform: &mut Transform,
    ///     velocity: &mut Velocity,
    ///     collider: &Collider,
    ///     collisions: &Collisions,
    ///     dt: f32,
    /// ) {
    ///     velocity.0.y += 900.0 * dt;
    ///     collisions.slide(entity, collider, &mut transform.position, &mut velocity.0, dt);
    /// }
    /// ```
    #[doc(alias = "move_and_slide", alias = "CharacterController")]
    pub fn slide(
        &self,
        entity: Entity,
        collider: &Collider,
        position: &mut Vec2,
        velocity: &mut Vec2,
        dt: f32,
    ) -> Slide {
        let slide = self.sweep(collider.shape_at(*position), *velocity * dt, collider.mask, entity);
        *position += slide.moved;
        if slide.wall.is_some() {
            velocity.x = 0.0;
        }
        if slide.floor.is_some() || slide.ceiling.is_some() {
            velocity.y = 0.0;
        }
        slide
    }

    fn sweep(&self, shape: RoundedBox, motion: Vec2, mask: u32, mover: Entity) -> Slide {
        let mut moving =
            RoundedBox { center: shape.center, half_size: shape.half_bounds(), radius: 0.0 };
        let (x, wall) = self.sweep_along(X, &moving, motion.x, mask, mover);
        moving.center.x += x;
        let (y, stop) = self.sweep_along(Y, &moving, motion.y, mask, mover);
        Slide {
            moved: vec2(x, y),
            floor: stop.filter(|_| motion.y > 0.0),
            ceiling: stop.filter(|_| motion.y < 0.0),
            wall,
        }
    }

    /// Gives how far the box gets along one axis, and the solid that stops it.
    fn sweep_along(
        &self,
        axis: usize,
        moving: &RoundedBox,
        motion: f32,
        mask: u32,
        mover: Entity,
    ) -> (f32, Option<Entity>) {
        if motion == 0.0 || !motion.is_finite() {
            return (0.0, None);
        }
        let mut path = *moving;
        path.center[axis] += motion / 2.0;
        path.half_size[axis] += motion.abs() / 2.0;
        path.half_size[axis] += SKIN + extent(&path)[axis] * ROUNDING;
        let mut stop = None;
        self.index.overlapping(&path, |entry| {
            if entry.solid
                && entry.groups & mask != 0
                && entry.entity != mover
                && let Some((gap, aside)) = approach(moving, &entry.shape, axis, motion.signum())
            {
                // The nearest solid wins, and among those the one that is most squarely in the way.
                let rank = (gap, aside, entry.spawn_order);
                if gap <= motion.abs() && stop.is_none_or(|(best, _)| rank < best) {
                    stop = Some((rank, entry.entity));
                }
            }
        });
        let Some(((gap, ..), solid)) = stop else { return (motion, None) };
        // A long move can be rounded by more than the skin, so the box stops short by that much.
        let margin = (gap * ROUNDING - SKIN / 2.0).max(0.0);
        ((gap - margin) * motion.signum(), Some(solid))
    }
}

/// The largest coordinates that a shape has, without their signs.
fn extent(shape: &RoundedBox) -> Vec2 {
    shape.center.abs() + shape.half_bounds()
}

/// How far a box is from a solid along an axis, and how far beside its path the solid's straight part
/// is. `None` if the solid is out of the way, behind, or around the box already.
fn approach(moving: &RoundedBox, solid: &RoundedBox, axis: usize, sign: f32) -> Option<(f32, f32)> {
    let skin = SKIN + extent(moving).max(extent(solid)) * ROUNDING;
    let apart = solid.center - moving.center;
    let half_sizes = solid.half_size + moving.half_size;
    let radius = solid.radius;
    let across = if axis == X { Y } else { X };
    let ahead = apart[axis] * sign - half_sizes[axis];
    let aside = apart[across].abs() - half_sizes[across];
    if aside >= radius - skin[across] {
        return None;
    }
    // A circle is narrower where only its edge is in the way.
    let beside = aside.max(0.0);
    let gap = ahead - ((radius - beside) * (radius + beside)).sqrt();
    // At a shallow angle, a box that rests on a circle is deep in it along the axis.
    let rests = ahead > 0.0 && vec2(ahead, beside).length() >= radius - 2.0 * skin.max_element();
    (gap >= -skin[axis] || rests).then_some((gap.max(-skin[axis]), aside))
}
