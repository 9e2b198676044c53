//! Works out one entity's place in the world, without placing all the others.

use runaway::prelude::*;

use crate::features::smooth::Smooth;
use crate::space::Transform;

/// The matrix from an entity's coordinates to the world's, where `local` gives each one's transform.
/// With no entity it is the identity.
pub(super) fn to_world(
    world: &World,
    entity: Option<Entity>,
    local: impl FnMut(Entity) -> Option<Transform>,
) -> Affine2 {
    let transforms = lineage(world, entity).filter_map(local);
    transforms.fold(Affine2::IDENTITY, |inner, outer| outer.to_affine() * inner)
}

/// An entity's transform as [`Smooth`] draws it.
pub(super) fn smoothed(world: &World, entity: Entity) -> Option<Transform> {
    let own = world.get(entity)?;
    Some(world.get::<Smooth>(entity).map_or(*own, |smooth| smooth.blended_in(world, own)))
}

/// The angle by which a camera on this entity is turned.
pub(super) fn summed_rotation(world: &World, entity: Entity) -> f32 {
    let transforms = lineage(world, Some(entity)).filter_map(|entity| smoothed(world, entity));
    transforms.map(|transform| transform.rotation).sum()
}

fn lineage(world: &World, entity: Option<Entity>) -> impl Iterator<Item = Entity> {
    std::iter::successors(entity, |&entity| world.parent(entity))
}
