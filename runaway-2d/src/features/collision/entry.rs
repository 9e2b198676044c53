//! What the index knows of one collider.

use runaway::glam::DVec2;
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::features::collider::{Collider, Figure};
use crate::features::geometry::{Bounds, RoundedBox};
use crate::features::tilemap::TileMap;

/// A wider collider is ignored.
const WIDEST: f32 = (1_u64 << 47) as f32;

/// For how many updates a solid's last move is remembered. A list may have several between two slides.
const UPDATES_REMEMBERED: u8 = 8;

#[derive(Clone)]
pub(crate) struct Entry {
    pub entity: Entity,
    pub spawn_order: u64,
    pub collider: Collider,
    /// The entity's matrix. Unless the collider is transformed, that is only its position.
    pub place: Affine2,
    /// They are not finite for a collider that is ignored.
    pub bounds: Bounds,
    /// Its figure, if that is so simple.
    pub upright: Option<RoundedBox>,
    pub history: History,
    /// For a tile map, a copy of it. Its collider then only gives its groups.
    pub tiles: Option<Box<TileMap>>,
}

/// What is known of a collider besides its place.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct History {
    /// How far a solid has last moved, if that was lately.
    pub last_move: Vec2,
    /// For how many more updates that is remembered.
    updates_left: u8,
    /// How far a swept collider has moved since contacts were last found.
    pub unswept: Vec2,
    /// The topmost ancestor of a solid.
    pub root: Option<Entity>,
    /// Whether it is a solid that moves by `slide`.
    pub slides: bool,
    /// Whether `move_bodies` moves it.
    pub is_body: bool,
}

impl History {
    pub fn note_move(&mut self, motion: Vec2, collider: &Collider) {
        if collider.is_solid() {
            self.last_move = motion;
            self.updates_left = UPDATES_REMEMBERED;
        }
        if collider.swept {
            self.unswept += motion;
        }
    }

    pub fn forget_moves(&mut self) {
        let History { root, slides, is_body, .. } = *self;
        *self = History { root, slides, is_body, ..History::default() };
    }

    pub fn finish_update(&mut self) {
        self.unswept = Vec2::ZERO;
        self.updates_left = self.updates_left.saturating_sub(1);
        if self.updates_left == 0 {
            self.last_move = Vec2::ZERO;
        }
    }

    /// Whether it is a solid that has moved lately.
    pub fn is_moving(&self) -> bool {
        self.updates_left > 0
    }

    /// Whether it is a solid that the last update found in a new place.
    pub fn has_just_moved(&self) -> bool {
        self.updates_left >= UPDATES_REMEMBERED - 1
    }
}

impl Entry {
    #[inline]
    pub fn new(entity: Entity, spawn_order: u64, collider: Collider, place: Affine2) -> Entry {
        let (bounds, upright, history) = (Bounds::EMPTY, None, History::default());
        let mut entry =
            Entry { entity, spawn_order, collider, place, bounds, upright, history, tiles: None };
        entry.measure();
        entry
    }

    /// Works out what follows from its collider and its place.
    #[inline]
    pub fn measure(&mut self) {
        let figure = self.figure();
        let bounds = figure.bounds();
        self.upright = figure.upright();
        let is_usable = bounds.is_finite() && bounds.size().max_element() <= WIDEST;
        self.bounds = if is_usable { bounds } else { Bounds::EMPTY };
    }

    #[inline]
    pub fn figure(&self) -> Figure<'_> {
        self.figure_at(self.place)
    }

    #[inline]
    fn figure_at(&self, place: Affine2) -> Figure<'_> {
        match &self.tiles {
            Some(tiles) => Figure::of_compound(&**tiles, place),
            None => Figure::new(&self.collider, place),
        }
    }

    /// Its bounds if its entity had another matrix.
    pub fn bounds_at(&self, place: Affine2) -> Bounds {
        self.figure_at(place).bounds()
    }

    #[inline]
    pub fn is_ignored(&self) -> bool {
        self.bounds == Bounds::EMPTY
    }

    /// Whether it stops a collider of another entity.
    #[inline]
    pub fn stops(&self, entity: Entity, stopping_groups: u32) -> bool {
        self.collider.is_solid()
            && self.collider.groups & stopping_groups != 0
            && self.entity != entity
    }

    /// Whether the other is a body, and this stops it.
    #[inline]
    pub fn stops_body(&self, other: &Entry) -> bool {
        other.history.is_body && self.stops(other.entity, other.collider.stopping_groups())
    }

    /// How far the part of it that was at `point` has moved since its matrix was `from`.
    pub fn shift_at(&self, point: Vec2, from: Affine2) -> DVec2 {
        let (from, to) = (from.as_daffine2(), self.place.as_daffine2());
        let plain = to.translation - from.translation;
        if from.matrix2 == to.matrix2 {
            return plain;
        }
        let shift =
            to.transform_point2(from.inverse().transform_point2(point.into())) - point.as_dvec2();
        if shift.is_finite() { shift } else { plain }
    }
}
