//! Moves a box against solids, sweeping its whole path so that it passes through none.

use runaway::glam::DVec2;
use runaway::prelude::*;

use super::Collisions;
use super::casts::Path;
use super::entry::Entry;
use super::sliders::Rival;
use crate::base::Rect;
use crate::features::collider::{Collider, Figure, Piece};
use crate::features::geometry::{Convex, Difference, Impact, Lanes, ROUNDING, RoundedBox, SKIN};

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

/// Whose box slides.
#[derive(Clone, Copy)]
struct Mover<'a> {
    entity: Entity,
    stopping_groups: u32,
    /// Its entry, if it is a solid that has slid before.
    slider: Option<&'a Entry>,
}

impl Collisions {
    /// Moves a box along x and then along y, each time as far as the solids in `mask` let it. Those
    /// that it is already inside do not stop it.
    #[doc(alias = "BoxCast", alias = "move_and_collide")]
    pub fn move_box(&self, bounds: Rect, motion: Vec2, mask: u32) -> Slide {
        let mover = Mover { entity: Entity::DEAD, stopping_groups: mask, slider: None };
        self.sweep(RoundedBox::of_rect(bounds), motion, mover)
    }

    /// Moves an entity's position by its velocity as [`move_box`](Collisions::move_box) moves its
    /// collider's bounds, and zeroes each part of the velocity that was stopped. The position is in
    /// the world's coordinates. A solid that has moved into the box pushes it.
    ///
    /// A [`Body`](crate::physics::Body) does this and much more by itself.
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
        let own = if collider.is_solid() { self.index.get(entity) } else { None };
        if own.is_some_and(|own| !own.history.slides) {
            self.new_sliders.add(entity);
        }
        let slider = own.filter(|own| own.history.slides);
        let mover = Mover { entity, stopping_groups: collider.stopping_groups(), slider };
        let place = match self.index.get(entity).filter(|_| collider.transformed) {
            Some(own) => Affine2::from_mat2_translation(own.place.matrix2, *position),
            None => Affine2::from_translation(*position),
        };
        let figure = Figure::new(collider, place);
        let shape =
            figure.upright().unwrap_or_else(|| RoundedBox::of_rect(figure.bounds().to_rect()));
        let mut moving = RoundedBox { half_size: shape.half_bounds(), radius: 0.0, ..shape };

        let pushed = self.sweep(moving, self.push_on(&moving, mover), mover).moved;
        moving.center += pushed;
        let mut slide = self.sweep(moving, *velocity * dt, mover);
        slide.moved += pushed;
        *position += slide.moved;
        if slide.wall.is_some() {
            velocity.x = 0.0;
        }
        if slide.floor.is_some() || slide.ceiling.is_some() {
            velocity.y = 0.0;
        }
        slide
    }

    /// How far the solids that have moved into the box would push it.
    fn push_on(&self, moving: &RoundedBox, mover: Mover) -> Vec2 {
        let (shape, bounds) = (Convex::Upright(*moving), moving.bounds());
        let (mut least, mut most) = (Vec2::ZERO, Vec2::ZERO);
        let mut add = |push: Vec2| (least, most) = (least.min(push), most.max(push));
        self.filled_index().within(bounds, Lanes::Marked, |entry| {
            // A child that pushed its parent would follow it, and push again.
            if !entry.stops(mover.entity, mover.stopping_groups)
                || entry.history.root == Some(mover.entity)
            {
                return;
            }
            if let Some(rival) = Rival::of(entry, mover.slider) {
                return add(rival.way_out(moving).unwrap_or_default() / 2.0);
            }
            // Seen from the solid, it is the box that has moved.
            let from = entry.history.last_move.as_dvec2();
            let path = Path { shape: &shape, from, motion: -from, skin: bounds.skin().into() };
            if from != DVec2::ZERO {
                entry.figure().pieces_within(bounds, |piece| {
                    let difference = Difference::new(&piece.shape, &shape);
                    let impact = path.impact(&piece, &difference).filter(|it| piece.stops(it));
                    let Some(Impact { fraction, normal, was_inside, .. }) = impact else { return };
                    // A solid may have moved a little into the box before the index first saw it.
                    let depth = difference.depth(DVec2::ZERO).depth;
                    if !was_inside {
                        add((normal * normal.dot(from) * (1.0 - fraction)).as_vec2());
                    } else if depth < f64::from(moving.half_size.min_element()) / 2.0 {
                        add((normal * depth).as_vec2());
                    }
                });
            }
        });
        least + most
    }

    fn sweep(&self, mut moving: RoundedBox, motion: Vec2, mover: Mover) -> Slide {
        let (x, wall) = self.sweep_along(X, &moving, motion.x, mover);
        moving.center.x += x;
        let (y, stop) = self.sweep_along(Y, &moving, motion.y, mover);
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
        mover: Mover,
    ) -> (f32, Option<Entity>) {
        if motion == 0.0 || !motion.is_finite() {
            return (0.0, None);
        }
        // A rival may take half of a gap that is twice as long as the motion.
        let length = if mover.slider.is_some() { motion * 2.0 } else { motion };
        let start = moving.bounds().grown(2.0 * moving.bounds().skin());
        let way = start.and(start.shifted(Vec2::AXES[axis] * length * (1.0 + ROUNDING)));
        let mut stop = None;
        self.filled_index().within(way, Lanes::Marked, |entry| {
            if !entry.stops(mover.entity, mover.stopping_groups) {
                return;
            }
            let rival = Rival::of(entry, mover.slider);
            entry.figure().pieces_within(way, |piece| {
                let gap = gap_to(&piece, rival.as_ref(), moving, axis, motion);
                let Some((gap, aside)) = gap else { return };
                // The nearest solid wins, and among those the one that is most squarely in the way.
                let rank = (gap, aside, entry.spawn_order);
                if gap <= motion.abs() && stop.is_none_or(|(best, _)| rank < best) {
                    stop = Some((rank, entry.entity));
                }
            });
        });
        let Some(((gap, ..), solid)) = stop else { return (motion, None) };
        // A long move can be rounded by more than the skin, so the box stops short by that much.
        let margin = (gap * ROUNDING - SKIN / 2.0).max(0.0);
        ((gap - margin) * motion.signum(), Some(solid))
    }
}

/// How far a box may move towards a piece along an axis, and how far beside its way that is.
fn gap_to(
    piece: &Piece,
    rival: Option<&Rival>,
    moving: &RoundedBox,
    axis: usize,
    motion: f32,
) -> Option<(f32, f32)> {
    let sign = motion.signum();
    let Convex::Upright(solid) = &piece.shape else {
        let (shape, skin) = (&Convex::Upright(*moving), moving.bounds().skin().into());
        let path =
            Path { shape, from: DVec2::ZERO, motion: DVec2::AXES[axis] * f64::from(motion), skin };
        let impact = path.impact(piece, &Difference::new(&piece.shape, shape))?;
        let gap = (impact.fraction * f64::from(motion.abs())) as f32;
        return (!impact.was_inside && piece.stops(&impact)).then_some((gap, 0.0));
    };
    if piece.one_way.is_some() && (axis == X || sign < 0.0) {
        return None;
    }
    let found = approach(moving, solid, axis, sign);
    let Some(rival) = rival else { return found };
    match rival.way_out(moving) {
        Some(way_out) => (way_out[axis] * sign < 0.0).then_some((0.0, 0.0)),
        None => found.map(|(gap, aside)| (rival.share_of(gap, axis, sign), aside)),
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
