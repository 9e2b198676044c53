//! Answers what is at a place.

use runaway::prelude::*;

use super::Collisions;
use super::entry::Entry;
use super::overlap::{do_overlap, overlaps_full_solid};
use crate::base::{Rect, sort_by_key};
use crate::features::collider::{Collider, Figure};
use crate::features::geometry::{Lanes, RoundedBox};

impl Collisions {
    /// Whether `entity` is touching `other`, and has it in its mask.
    pub fn is_touching(&self, entity: Entity, other: Entity) -> bool {
        self.contacts.has((entity, other))
    }

    /// The colliders in `mask` that have this point inside them.
    #[doc(alias = "OverlapPoint", alias = "intersect_point")]
    pub fn at_point(&self, point: Vec2, mask: u32) -> Vec<Entity> {
        self.in_radius(point, 0.0, mask)
    }

    /// The colliders in `mask` that overlap this rectangle.
    #[doc(alias = "OverlapBox", alias = "intersect_shape")]
    pub fn in_area(&self, area: Rect, mask: u32) -> Vec<Entity> {
        self.find(&Figure::of_box(RoundedBox::of_rect(area)), mask)
    }

    /// The colliders in `mask` that overlap this circle.
    #[doc(alias = "OverlapCircle")]
    pub fn in_radius(&self, center: Vec2, radius: f32, mask: u32) -> Vec<Entity> {
        self.in_shape(&Collider::circle(radius), center, mask)
    }

    /// The colliders in `mask` that would overlap this one at `position`. Only its form and offset count.
    pub fn in_shape(&self, shape: &Collider, position: Vec2, mask: u32) -> Vec<Entity> {
        self.find(&Figure::new(shape, Affine2::from_translation(position)), mask)
    }

    /// Whether a body with this collider would be clear of the solids that stop it, at `position`. It may
    /// rest against them. One-way platforms do not count, and nor does `entity`, which may be `Entity::DEAD`.
    #[doc(alias = "test_move", alias = "place_free")]
    pub fn has_room(&self, entity: Entity, collider: &Collider, position: Vec2) -> bool {
        let figure = Figure::new(collider, Affine2::from_translation(position));
        let mut has_room = true;
        let depth = 2.0 * figure.bounds().skin();
        self.overlapping(&figure, Lanes::Marked, depth, |entry| {
            let is_in_the_way = match entry.tiles {
                Some(_) => overlaps_full_solid(&figure, &entry.figure(), depth),
                None => !entry.collider.one_way,
            };
            has_room &= !(is_in_the_way && entry.stops(entity, collider.stopping_groups()));
        });
        has_room
    }

    fn find(&self, figure: &Figure, mask: u32) -> Vec<Entity> {
        let mut found = Vec::new();
        self.overlapping(figure, Lanes::All, 0.0, |entry| {
            if entry.collider.groups & mask != 0 {
                found.push(entry);
            }
        });
        let center = figure.bounds().center();
        // No distance is negative, so the bits sort as the numbers do.
        sort_by_key(&mut found, |entry| {
            (entry.bounds.center().distance_squared(center).to_bits(), entry.spawn_order)
        });
        found.into_iter().map(|entry| entry.entity).collect()
    }

    fn overlapping<'a>(
        &'a self,
        figure: &Figure,
        lanes: Lanes,
        depth: f32,
        mut visit: impl FnMut(&'a Entry),
    ) {
        let upright = figure.upright();
        self.filled_index().within(figure.bounds(), lanes, |entry| {
            let overlaps = match (&upright, &entry.upright) {
                (Some(shape), Some(other)) => shape.overlaps(other, depth),
                _ => do_overlap(figure, &entry.figure(), depth),
            };
            if overlaps {
                visit(entry);
            }
        });
    }
}
