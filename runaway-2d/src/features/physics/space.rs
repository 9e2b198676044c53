//! The solids around one body, as that body meets them.
//!
//! Places are shifts from where the body was when the space was made. The solids nearby are looked up once,
//! and a way that leaves them behind asks the index, with the same result.

use runaway::glam::DVec2;
use runaway::prelude::*;

use super::body::SolidSurface;
use crate::features::collider::Piece;
use crate::features::collision::{Entry, Index, Path};
use crate::features::geometry::{Bounds, Convex, Difference, Impact, Lanes, RoundedBox};

/// A piece of a solid that is near the body.
pub(super) struct Obstacle<'a> {
    pub entry: &'a Entry,
    pub piece: Piece,
    pub difference: Difference,
}

/// Where a way ends at a solid.
#[derive(Clone)]
pub(super) struct Touch<'a> {
    pub entry: &'a Entry,
    pub piece: Piece,
    pub impact: Impact,
}

/// A test for being this very piece of this very solid.
pub(super) fn is_piece(entry: &Entry, piece: &Piece) -> impl Fn(&Entry, &Piece) -> bool + use<> {
    let own = (entry.entity, piece.number, piece.cell);
    move |entry, piece| (entry.entity, piece.number, piece.cell) == own
}

impl Touch<'_> {
    pub fn surface(&self) -> SolidSurface {
        SolidSurface {
            entity: self.entry.entity,
            // Adding zero turns a negative zero into a plain one.
            normal: self.impact.normal.as_vec2() + 0.0,
            cell: self.piece.cell,
            is_one_way: self.piece.one_way.is_some(),
        }
    }
}

pub(super) struct Space<'a, 'n> {
    world: &'a World,
    index: &'a Index,
    pub own: &'a Entry,
    pub shape: Convex,
    pub skin: f64,
    has_children: bool,
    /// A one-way platform that it is dropping through.
    pub passes: Option<Entity>,
    /// All that meet `near_area`.
    pub near: &'n mut Vec<Obstacle<'a>>,
    near_area: Bounds,
}

impl<'a, 'n> Space<'a, 'n> {
    /// `near` is only room to work in.
    pub fn new(
        world: &'a World,
        index: &'a Index,
        own: &'a Entry,
        near: &'n mut Vec<Obstacle<'a>>,
    ) -> Space<'a, 'n> {
        let skin = own.bounds.skin();
        let mut shape = own.figure().moving_shape();
        if own.bounds.size().min_element() < 4.0 * skin {
            // A body that is thinner than its skin would pass through thin things.
            let half_size = (own.bounds.size() / 2.0).max(Vec2::splat(2.0 * skin));
            shape =
                Convex::Upright(RoundedBox { center: own.bounds.center(), half_size, radius: 0.0 });
        }
        near.clear();
        let has_children = !world.children(own.entity).is_empty();
        let near_area = Bounds::EMPTY;
        Space {
            world,
            index,
            own,
            shape,
            skin: skin.into(),
            has_children,
            passes: None,
            near,
            near_area,
        }
    }

    /// Whether the entry is a solid that stops this body. Its own descendants do not.
    #[inline]
    pub fn is_stopped_by(&self, entry: &Entry) -> bool {
        entry.stops(self.own.entity, self.own.collider.stopping_groups())
            && !(self.has_children && self.is_ancestor(self.own.entity, entry.entity))
            && !(self.passes == Some(entry.entity) && entry.collider.one_way)
    }

    fn is_ancestor(&self, ancestor: Entity, of: Entity) -> bool {
        self.world.hierarchy().ancestors(of).any(|entity| entity == ancestor)
    }

    pub fn bounds_at(&self, at: DVec2) -> Bounds {
        self.shape.bounds().shifted(at.as_vec2())
    }

    /// Looks up the solids within `reach` of the body. A long reach is cut short.
    pub fn gather(&mut self, at: DVec2, reach: f64) {
        let bounds = self.bounds_at(at);
        let area =
            bounds.grown((reach as f32).min(bounds.size().max_element()) + 16.0 * self.skin as f32);
        self.near.clear();
        self.near_area = area;
        self.index.within(area, Lanes::Marked, |entry| {
            if self.is_stopped_by(entry) {
                entry.figure().pieces_within(area, |piece| {
                    let difference = Difference::new(&piece.shape, &self.shape);
                    self.near.push(Obstacle { entry, piece, difference });
                });
            }
        });
    }

    /// The solids whose bounds meet the body's.
    pub fn solids_at(&self, at: DVec2, mut visit: impl FnMut(&'a Entry)) {
        self.index.within(self.bounds_at(at), Lanes::Marked, |entry| {
            if self.is_stopped_by(entry) {
                visit(entry);
            }
        });
    }

    pub fn path(&self, from: DVec2, motion: DVec2) -> Path<'_> {
        Path { shape: &self.shape, from, motion, skin: self.skin }
    }

    /// The first solid in the way. One that the body is inside stops it from going deeper.
    #[inline]
    pub fn cast(&self, from: DVec2, motion: DVec2) -> Option<Touch<'a>> {
        self.cast_past(from, motion, &|_, _| false)
    }

    /// Like [`cast`](Space::cast), but it passes the pieces that `is_passed` is true for.
    pub fn cast_past(
        &self,
        from: DVec2,
        motion: DVec2,
        is_passed: &dyn Fn(&Entry, &Piece) -> bool,
    ) -> Option<Touch<'a>> {
        if motion == DVec2::ZERO {
            return None;
        }
        let path = self.path(from, motion);
        let counts = |entry: &Entry, piece: &Piece, impact: &Impact| {
            piece.stops(impact) && !is_passed(entry, piece)
        };
        if !self.near_area.holds(path.sweep().bounds()) {
            let looks_at = |entry: &Entry| self.is_stopped_by(entry);
            let (entry, piece, impact) =
                self.index.first_impact(&path, Lanes::Marked, looks_at, counts)?;
            return Some(Touch { entry, piece, impact });
        }
        let mut first = None;
        for obstacle @ Obstacle { entry, piece, difference } in self.near.iter() {
            if let Some(impact) = path.impact(piece, difference)
                && counts(entry, piece, &impact)
            {
                let rank = path.rank(entry, piece, impact);
                if first.is_none_or(|(best, _, _)| rank < best) {
                    first = Some((rank, obstacle, impact));
                }
            }
        }
        first.map(|(_, it, impact)| Touch { entry: it.entry, piece: it.piece.clone(), impact })
    }
}
