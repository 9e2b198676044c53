//! Keeps two solids that both move by `slide` out of each other.
//!
//! Each sees the other where it was at the last update, so both could step into one gap. They share it
//! instead, and each backs out of half of any overlap. Neither depends on which slides first.

use std::sync::{Mutex, MutexGuard, PoisonError};

use runaway::prelude::*;

use super::entry::Entry;
use super::index::Index;
use crate::base::Set;
use crate::features::geometry::RoundedBox;

/// The solids that have slid for the first time since the last update.
#[derive(Default)]
pub(super) struct NewSliders(Mutex<Set<Entity>>);

impl Clone for NewSliders {
    fn clone(&self) -> NewSliders {
        NewSliders::of(self.all())
    }
}

impl NewSliders {
    pub fn of(entities: Set<Entity>) -> NewSliders {
        NewSliders(Mutex::new(entities))
    }

    pub fn all(&self) -> Set<Entity> {
        self.lock().clone()
    }

    pub fn add(&self, entity: Entity) {
        self.lock().insert(entity);
    }

    pub fn mark_in(&mut self, index: &mut Index) {
        for entity in self.lock().drain() {
            index.mark_slider(entity);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Set<Entity>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A solid that slides, and that the sliding box stops as well.
pub(super) struct Rival<'a>(&'a Entry);

impl<'a> Rival<'a> {
    /// `own` is the entry of the sliding box, if that is a solid which has slid before.
    #[inline]
    pub fn of(other: &'a Entry, own: Option<&Entry>) -> Option<Rival<'a>> {
        let is_mutual = own?.stops(other.entity, other.collider.stopping_groups());
        let is_box = other.upright.is_some_and(|shape| shape.radius == 0.0);
        (is_mutual && is_box && other.history.slides && !other.collider.one_way)
            .then_some(Rival(other))
    }

    /// The shortest way out of it, if the box is more than a skin inside.
    pub fn way_out(&self, moving: &RoundedBox) -> Option<Vec2> {
        let bounds = self.0.bounds;
        let apart = moving.center - bounds.center();
        let depths = moving.half_size + bounds.size() / 2.0 - apart.abs();
        let axis = if depths.x < depths.y { Vec2::X } else { Vec2::Y };
        (depths.min_element() > moving.bounds().skin()).then(|| axis * depths * apart.signum())
    }

    /// The part of a gap that is the box's to take, as it moves along an axis.
    pub fn share_of(&self, gap: f32, axis: usize, sign: f32) -> f32 {
        let history = &self.0.history;
        let nearing = if history.has_just_moved() { -history.last_move[axis] * sign } else { 0.0 };
        gap - nearing.min(gap / 2.0).max(0.0)
    }
}
