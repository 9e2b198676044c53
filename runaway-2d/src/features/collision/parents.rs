//! Keeps the matrix of each ancestor of a collider, and tells which colliders their changes move.

use runaway::frontend::HierarchyVersion;
use runaway::prelude::*;

use crate::base::{Map, Set};
use crate::space::Transform;

#[derive(Clone, Default)]
pub(super) struct Parents {
    version: Option<HierarchyVersion>,
    matrices: Map<Entity, Affine2>,
    /// The topmost ancestor of each of those, which may be itself.
    roots: Map<Entity, Entity>,
    /// The keys of `matrices`, each after its own parent.
    order: Vec<Entity>,
    /// The entities whose parent's matrix has been asked for.
    children: Set<Entity>,
}

impl Parents {
    /// Adds each entity whose parent has moved, or is another than before.
    pub fn refresh(&mut self, world: &World, moved: &mut Vec<Entity>) {
        let hierarchy = world.hierarchy();
        if self.version.replace(hierarchy.version()) != Some(hierarchy.version()) {
            self.matrices.clear();
            self.roots.clear();
            self.order.clear();
            moved.extend(self.children.drain());
            let mut waiting = hierarchy.roots();
            while let Some(entity) = waiting.pop() {
                waiting.extend(hierarchy.children(entity));
                moved.push(entity);
            }
        }
        for &entity in &self.order {
            let matrix = self.work_out(entity, world);
            if self.matrices.insert(entity, matrix) != Some(matrix) {
                moved.extend(hierarchy.children(entity));
            }
        }
    }

    /// The matrix of the entity's parent, if it has one.
    #[inline]
    pub fn matrix_above(&mut self, entity: Entity, world: &World) -> Option<Affine2> {
        let parent = world.parent(entity)?;
        self.children.insert(entity);
        let is_unknown = |ancestor: &Entity| !self.matrices.contains_key(ancestor);
        let unknown: Vec<Entity> =
            world.hierarchy().ancestors(entity).take_while(is_unknown).collect();
        for &ancestor in unknown.iter().rev() {
            self.matrices.insert(ancestor, self.work_out(ancestor, world));
            self.roots.insert(ancestor, self.root_above(ancestor, world).unwrap_or(ancestor));
            self.order.push(ancestor);
        }
        Some(self.matrices[&parent])
    }

    /// The entity's topmost ancestor. The matrix of its parent must have been asked for.
    #[inline]
    pub fn root_above(&self, entity: Entity, world: &World) -> Option<Entity> {
        Some(self.roots[&world.parent(entity)?])
    }

    /// That of its parent must be known.
    fn work_out(&self, entity: Entity, world: &World) -> Affine2 {
        let own = world.get::<Transform>(entity).map(Transform::to_affine).unwrap_or_default();
        world.parent(entity).map_or(own, |parent| self.matrices[&parent] * own)
    }
}
