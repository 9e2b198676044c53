//! Moves a box against solids, sweeping its whole path so that it passes through none.

use runaway::prelude::*;

use super::collider::Figure;
use super::{Collider, Collisions};
use crate::base::Rect;

/// How far a box may be inside a solid and still count as resting on it, so that rounding neither
/// drops it through a floor nor catches it on the seam between two tiles.
const SKIN: f32 = 1e-3;

/// The share of a coordinate that a few sums can lose to rounding.
const ROUNDING: f32 = 2.0 * f32::EPSILON;

/// How far a box got, and the solids that stopped it.
#[derive(Clone, Copy, Default, PartialEq, Debug)]
#[non_exhaustive]
pub struct Slide {
    /// The part of the motion that was free.
    pub moved: Vec2,
    /// What stopped it going down.
    pub floor: Option<Entity>,
    /// What stopped it going up.
    pub ceiling: Option<Entity>,
    /// What stopped it going left or right.
    pub wall: Option<Entity>,
}

impl Collisions {
    /// Moves a box along x and then along y, each time as far as the solids in `mask` let it. Those
    /// that it is already inside do not stop it.
    pub fn move_box(&self, bounds: Rect, motion: Vec2, mask: u32) -> Slide {
        self.sweep(Figure::of_rect(bounds), motion, mask, Entity::DEAD)
    }

    /// Moves an entity's position by its velocity as [`move_box`](Collisions::move_box) moves its
    /// collider's bounds, and zeroes each part of the velocity that was stopped. The position is in
    /// the world's coordinates.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// # #[derive(Component)] struct Velocity(Vec2);
    /// #[update]
    /// fn fall(me: Entity, at: &mut Transform, velocity: &mut Velocity, body: &Collider, all: &Collisions, dt: f32) {
    ///     velocity.0.y += 900.0 * dt;
    ///     all.slide(me, body, &mut at.position, &mut velocity.0, dt);
    /// }
    /// ```
    pub fn slide(
        &self,
        entity: Entity,
        collider: &Collider,
        position: &mut Vec2,
        velocity: &mut Vec2,
        dt: f32,
    ) -> Slide {
        let slide = self.sweep(collider.figure(*position), *velocity * dt, collider.mask, entity);
        *position += slide.moved;
        if slide.wall.is_some() {
            velocity.x = 0.0;
        }
        if slide.floor.or(slide.ceiling).is_some() {
            velocity.y = 0.0;
        }
        slide
    }

    fn sweep(&self, figure: Figure, motion: Vec2, mask: u32, mover: Entity) -> Slide {
        let mut moving = Figure { center: figure.center, half: figure.reach(), radius: 0.0 };
        let (x, wall) = self.sweep_along(0, &moving, motion.x, mask, mover);
        moving.center.x += x;
        let (y, stop) = self.sweep_along(1, &moving, motion.y, mask, mover);
        Slide {
            moved: vec2(x, y),
            floor: stop.filter(|_| motion.y > 0.0),
            ceiling: stop.filter(|_| motion.y < 0.0),
            wall,
        }
    }

    fn sweep_along(
        &self,
        axis: usize,
        moving: &Figure,
        motion: f32,
        mask: u32,
        mover: Entity,
    ) -> (f32, Option<Entity>) {
        if motion == 0.0 || !motion.is_finite() {
            return (0.0, None);
        }
        let mut path = *moving;
        path.center[axis] += motion / 2.0;
        path.half[axis] += motion.abs() / 2.0;
        path.half[axis] += SKIN + extent(&path)[axis] * ROUNDING;
        let mut stop = None;
        self.index.overlapping(&path, |body| {
            if body.solid
                && body.groups & mask != 0
                && body.entity != mover
                && let Some((gap, aside)) = approach(moving, &body.figure, axis, motion.signum())
            {
                let rank = (gap, aside, body.spawn_order);
                if gap <= motion.abs() && stop.is_none_or(|(best, _)| rank < best) {
                    stop = Some((rank, body.entity));
                }
            }
        });
        stop.map_or((motion, None), |((gap, ..), entity)| {
            // A long way is rounded by more than the skin at its end, so the box stops short by that.
            let margin = (gap * ROUNDING - SKIN / 2.0).max(0.0);
            ((gap - margin) * motion.signum(), Some(entity))
        })
    }
}

/// The largest coordinates that a figure has, without their signs.
fn extent(figure: &Figure) -> Vec2 {
    figure.center.abs() + figure.reach()
}

/// How far a box is from a solid along an axis, and how far beside its path the solid's straight part
/// is. `None` if the solid is out of the way, behind, or around the box already.
fn approach(moving: &Figure, solid: &Figure, axis: usize, sign: f32) -> Option<(f32, f32)> {
    let skin = SKIN + extent(moving).max(extent(solid)) * ROUNDING;
    let (apart, half, radius) =
        (solid.center - moving.center, solid.half + moving.half, solid.radius);
    let across = 1 - axis;
    let (ahead, aside) = (apart[axis] * sign - half[axis], apart[across].abs() - half[across]);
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
