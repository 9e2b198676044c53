//! Keeps bodies from meeting the sides and corners of tiles that lie within the ground.
//!
//! A contact with a covered side is dropped, since the tile that covers it stops the body. One with a covered
//! corner is turned to the open side beside it, or a pointed body would slip into the seam.

use rapier2d::prelude::{self as rapier, ModifiableManifold, Vector};

use super::one_way::up_of;
use super::{Hooks, Side};

/// A side counts as facing a direction that is within this angle of its normal.
const SQUARELY: f32 = 0.002;

/// Tiles that are closer than this touch. It is in meters.
const GAP: f32 = 1.0 / 1024.0;

impl Hooks<'_> {
    pub(super) fn skip_inner_side(
        &self,
        side: &Side,
        colliders: &rapier::ColliderSet,
        contact: &mut ModifiableManifold,
    ) {
        let (tile, owner) = (side.own, self.owners.of(side.handle));
        let (Some(cell), Some(map)) = (owner.cell, self.maps.get(&owner.entity)) else { return };
        // With no contacts, a body that is buried would fall through the ground.
        let is_buried = || tile.shape().contains_point(tile.position(), side.other.translation());
        if contact.solver_contacts.is_empty() || is_buried() {
            return;
        }
        let rounding = 4.0 * f32::EPSILON * tile.translation().abs().max_element();
        let gap = GAP * self.meter + rounding;
        let is_covered = |outwards: Vector| {
            let ends = ends_facing(tile, outwards);
            let mut neighbors = map.colliders_around(cell).filter(|&it| it != side.handle);
            neighbors.any(|it| ends.iter().all(|&end| covers(&colliders[it], end, outwards, gap)))
        };
        let outwards = *contact.normal * side.sign;
        if !is_covered(outwards) {
            return;
        }

        let [corner, other_end] = ends_facing(tile, outwards);
        // A ball is always over one tile or the other.
        let needs_corner = corner == other_end && side.other.shape().as_ball().is_none();
        let is_open_side = |&normal: &Vector| {
            normal.dot(outwards) > 0.0
                && ends_facing(tile, normal).contains(&corner)
                && !is_covered(normal)
        };
        let Some(normal) = needs_corner.then(|| normals(tile).find(is_open_side)).flatten() else {
            contact.solver_contacts.clear();
            return;
        };
        *contact.normal = normal * side.sign;
        for point in contact.solver_contacts.iter_mut() {
            let on_body = if side.sign > 0.0 { point.anchor2 } else { point.anchor1 };
            point.anchor1 = on_body;
            point.anchor2 = on_body;
            point.dist = (on_body - corner).dot(normal);
        }
    }
}

/// Whether a neighbor touches a point and goes on beyond it. One that is one-way hides nothing under its top.
fn covers(neighbor: &rapier::Collider, point: Vector, outwards: Vector, gap: f32) -> bool {
    let goes_on = |way: Vector| (farthest(neighbor, way) - point).dot(way) > gap;
    goes_on(outwards)
        && !up_of(neighbor).is_some_and(goes_on)
        && neighbor.shape().distance_to_point(neighbor.position(), point, true) <= gap
}

/// The ends of the side that faces a direction. If a corner faces it, both are that corner.
fn ends_facing(tile: &rapier::Collider, direction: Vector) -> [Vector; 2] {
    [-SQUARELY, SQUARELY].map(|turn| farthest(tile, direction + direction.perp() * turn))
}

fn farthest(tile: &rapier::Collider, direction: Vector) -> Vector {
    let shape = tile.shape().as_support_map().expect("each collider of a tile is convex");
    shape.support_point(tile.position(), direction)
}

/// Those of its straight sides, in the world.
fn normals(tile: &rapier::Collider) -> impl Iterator<Item = Vector> {
    const OF_BOX: [Vector; 4] = [Vector::NEG_Y, Vector::X, Vector::Y, Vector::NEG_X];
    let shape = tile.shape();
    let of_box = shape.as_cuboid().into_iter().flat_map(|_| OF_BOX);
    let of_polygon = shape.as_convex_polygon().into_iter().flat_map(|it| it.normals()).copied();
    let of_line =
        shape.as_segment().and_then(|it| it.normal()).into_iter().flat_map(|it| [it, -it]);
    of_box.chain(of_polygon).chain(of_line).map(|normal| tile.rotation() * normal)
}
