//! Finds what a ray or a moving shape runs into.

use runaway::glam::DVec2;
use runaway::prelude::*;

use super::Collisions;
use super::entry::Entry;
use super::index::Index;
use crate::base::sort_by_key;
use crate::features::collider::{Collider, Figure, Piece};
use crate::features::geometry::{Convex, Difference, Impact, Lanes, RoundedBox, Sweep};

/// Where a ray or a moving shape meets a collider.
///
/// ```
/// # use runaway::prelude::*;
/// let mut world = World::new();
/// world.add_system(systems![collide]);
/// let wall = world.spawn((Transform::at(100.0, 0.0), Collider::rect(20.0, 200.0)));
/// world.update(1.0 / 60.0);
///
/// let hit = world.resource::<Collisions>().raycast(Vec2::ZERO, vec2(500.0, 0.0), u32::MAX).unwrap();
/// assert_eq!((hit.entity, hit.distance), (wall, 90.0));
/// assert_eq!((hit.point, hit.normal), (vec2(90.0, 0.0), vec2(-1.0, 0.0)));
/// ```
#[derive(Clone, Copy, PartialEq, Debug)]
#[non_exhaustive]
#[doc(alias = "RaycastHit2D", alias = "RayCast2D", alias = "ShapeCast2D")]
pub struct Hit {
    /// The entity that is hit.
    pub entity: Entity,
    /// The point of its surface that is hit.
    pub point: Vec2,
    /// The direction out of that surface, of length 1.
    pub normal: Vec2,
    /// How far the ray or the shape has come.
    pub distance: f32,
    /// If the entity is a tile map, the cell of the tile that is hit.
    pub cell: Option<IVec2>,
}

/// The straight way of one shape, as shifts from where it is.
pub(crate) struct Path<'a> {
    pub shape: &'a Convex,
    pub from: DVec2,
    pub motion: DVec2,
    /// How deep it may graze something without hitting it.
    pub skin: f64,
}

impl Path<'_> {
    #[inline]
    pub fn sweep(&self) -> Sweep {
        let start = self.shape.bounds().shifted(self.from.as_vec2());
        Sweep { start: start.grown(5.0 * self.skin as f32), motion: self.motion }
    }

    /// `difference` is that of the piece and the path's shape.
    #[inline]
    pub fn impact(&self, piece: &Piece, difference: &Difference) -> Option<Impact> {
        // No polygon is entered through a side that faces away.
        if piece.outward.is_some_and(|outward| outward.dot(self.motion) >= 0.0) {
            return None;
        }
        difference.cast(self.from, self.motion, self.skin)
    }

    fn hit(&self, entry: &Entry, piece: &Piece, impact: Impact) -> Hit {
        let shift = self.from + self.motion * impact.fraction;
        Hit {
            entity: entry.entity,
            point: piece.shape.contact_point(self.shape, shift, impact.normal).as_vec2(),
            // Adding zero turns a negative zero into a plain one.
            normal: impact.normal.as_vec2() + 0.0,
            distance: (self.motion.length() * impact.fraction) as f32,
            cell: piece.cell,
        }
    }

    /// Of two impacts, the one with the lower rank counts: the nearer, then one that is not on a corner, since
    /// that may be part of a seam, and then the more head-on.
    #[inline]
    pub fn rank(&self, entry: &Entry, piece: &Piece, impact: Impact) -> Rank {
        let distance = (impact.fraction * self.motion.length() - self.skin / 4.0).max(0.0);
        let cell = piece.cell.unwrap_or_default();
        (
            distance,
            impact.is_on_corner,
            impact.normal.dot(self.motion),
            entry.spawn_order,
            [cell.y, cell.x],
            piece.number,
        )
    }
}

pub(crate) type Rank = (f64, bool, f64, u64, [i32; 2], u64);

impl Index {
    /// The first impact of a path on the entries that `looks_at` lets through, of those that `counts` does.
    pub fn first_impact<'a>(
        &'a self,
        path: &Path,
        lanes: Lanes,
        looks_at: impl Fn(&Entry) -> bool,
        counts: impl Fn(&Entry, &Piece, &Impact) -> bool,
    ) -> Option<(&'a Entry, Piece, Impact)> {
        let mut first = First::default();
        let sweep = path.sweep();
        self.along(sweep, lanes, &mut 1.0, |entry, reach| {
            if looks_at(entry) {
                first.search(entry, path, reach, &counts);
            }
        });
        first.0.map(|(_, entry, piece, impact)| (entry, piece, impact))
    }

    /// The first hit on each entry that `looks_at` lets through, from the nearest.
    pub(super) fn all_hits(
        &self,
        path: &Path,
        lanes: Lanes,
        looks_at: impl Fn(&Entry) -> bool,
    ) -> Vec<Hit> {
        let mut hits = Vec::new();
        self.along(path.sweep(), lanes, &mut 1.0, |entry, _| {
            let mut first = First::default();
            if looks_at(entry) {
                first.search(entry, path, &mut 1.0, &is_from_outside);
            }
            if let Some((_, _, piece, impact)) = first.0 {
                hits.push((entry.spawn_order, path.hit(entry, &piece, impact)));
            }
        });
        // No distance is negative, so the bits sort as the numbers do.
        sort_by_key(&mut hits, |(spawn_order, hit)| (hit.distance.abs().to_bits(), *spawn_order));
        hits.into_iter().map(|(_, hit)| hit).collect()
    }
}

fn is_from_outside(_: &Entry, _: &Piece, impact: &Impact) -> bool {
    !impact.was_inside
}

/// The impact with the lowest rank so far.
#[derive(Default)]
struct First<'a>(Option<(Rank, &'a Entry, Piece, Impact)>);

impl<'a> First<'a> {
    fn search(
        &mut self,
        entry: &'a Entry,
        path: &Path,
        reach: &mut f64,
        counts: &impl Fn(&Entry, &Piece, &Impact) -> bool,
    ) {
        entry.figure().pieces_along(path.sweep(), reach, |piece, reach| {
            let impact = path.impact(&piece, &Difference::new(&piece.shape, path.shape));
            let Some(impact) = impact.filter(|impact| counts(entry, &piece, impact)) else {
                return;
            };
            let rank = path.rank(entry, &piece, impact);
            if self.0.as_ref().is_none_or(|(best, ..)| rank < *best) {
                *reach = impact.fraction;
                self.0 = Some((rank, entry, piece, impact));
            }
        });
    }
}

/// A ray, or a collider's shape, on its way between two points.
struct Cast {
    shape: Convex,
    motion: DVec2,
    skin: f32,
}

impl Cast {
    fn ray(from: Vec2, to: Vec2) -> Cast {
        let shape = Convex::Upright(RoundedBox::circle(from, 0.0));
        Cast { shape, motion: to.as_dvec2() - from.as_dvec2(), skin: 0.0 }
    }

    fn shape(collider: &Collider, from: Vec2, to: Vec2) -> Cast {
        let shape = Figure::new(collider, Affine2::from_translation(from)).moving_shape();
        let bounds = shape.bounds();
        // A skin that is thicker than the shape would let it through thin things.
        let skin = bounds.skin().min(bounds.size().min_element() / 4.0);
        Cast { shape, skin, ..Cast::ray(from, to) }
    }

    /// `None` if it goes nowhere, or is not finite.
    fn path(&self) -> Option<Path<'_>> {
        let Cast { ref shape, motion, skin } = *self;
        let is_sound = motion.is_finite() && motion != DVec2::ZERO && shape.bounds().is_finite();
        is_sound.then_some(Path { shape, from: DVec2::ZERO, motion, skin: skin.into() })
    }
}

impl Collisions {
    /// The first collider in `mask` on the line from one point to another, whether it is solid or not. A
    /// collider that the ray starts inside is not hit, so an entity can look out from its own position.
    #[doc(alias = "intersect_ray", alias = "Linecast", alias = "line_of_sight")]
    pub fn raycast(&self, from: Vec2, to: Vec2, mask: u32) -> Option<Hit> {
        self.raycast_where(from, to, |_, collider| collider.groups & mask != 0)
    }

    /// Like [`raycast`](Collisions::raycast), but it hits only the colliders that `accepts` is true for.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// fn can_see(collisions: &Collisions, eye: Vec2, target: Vec2) -> bool {
    ///     collisions.raycast_where(eye, target, |_, collider| collider.solid).is_none()
    /// }
    /// ```
    pub fn raycast_where(
        &self,
        from: Vec2,
        to: Vec2,
        accepts: impl Fn(Entity, &Collider) -> bool,
    ) -> Option<Hit> {
        self.first_hit(&Cast::ray(from, to), &accepts)
    }

    /// Like [`raycast`](Collisions::raycast), but it gives the first hit on each collider, from the nearest.
    #[doc(alias = "RaycastAll")]
    pub fn raycast_all(&self, from: Vec2, to: Vec2, mask: u32) -> Vec<Hit> {
        self.every_hit(&Cast::ray(from, to), mask)
    }

    /// The first collider in `mask` that `shape` would run into, if its entity moved from one position to
    /// another. Those that it overlaps at the start, or only brushes along, are not hit.
    ///
    /// Of `shape`, only the form and the offset count. A concave polygon, a polygon with more than eight
    /// corners and a polyline are cast as their bounds.
    #[doc(alias = "cast_motion", alias = "BoxCast", alias = "CircleCast")]
    pub fn shape_cast(&self, shape: &Collider, from: Vec2, to: Vec2, mask: u32) -> Option<Hit> {
        self.shape_cast_where(shape, from, to, |_, collider| collider.groups & mask != 0)
    }

    /// Like [`shape_cast`](Collisions::shape_cast), but it hits only the colliders that `accepts` is true for.
    pub fn shape_cast_where(
        &self,
        shape: &Collider,
        from: Vec2,
        to: Vec2,
        accepts: impl Fn(Entity, &Collider) -> bool,
    ) -> Option<Hit> {
        self.first_hit(&Cast::shape(shape, from, to), &accepts)
    }

    /// Like [`shape_cast`](Collisions::shape_cast), but it gives the first hit on each collider, from the
    /// nearest.
    pub fn shape_cast_all(&self, shape: &Collider, from: Vec2, to: Vec2, mask: u32) -> Vec<Hit> {
        self.every_hit(&Cast::shape(shape, from, to), mask)
    }

    fn first_hit(&self, cast: &Cast, accepts: &dyn Fn(Entity, &Collider) -> bool) -> Option<Hit> {
        let path = cast.path()?;
        let looks_at = |entry: &Entry| accepts(entry.entity, &entry.collider);
        let first = self.filled_index().first_impact(&path, Lanes::All, looks_at, is_from_outside);
        let hit = first.map(|(entry, piece, impact)| path.hit(entry, &piece, impact));
        if let Some(log) = &self.cast_log {
            log.add(&cast.shape, cast.motion, hit.map(|hit| hit.distance), hit.as_slice());
        }
        hit
    }

    fn every_hit(&self, cast: &Cast, mask: u32) -> Vec<Hit> {
        let Some(path) = cast.path() else { return Vec::new() };
        let is_in_mask = |entry: &Entry| entry.collider.groups & mask != 0;
        let hits = self.filled_index().all_hits(&path, Lanes::All, is_in_mask);
        if let Some(log) = &self.cast_log {
            log.add(&cast.shape, cast.motion, None, &hits);
        }
        hits
    }
}
