//! Finds the colliders that may have come, gone or changed, so that a still level costs next to nothing.
//!
//! It may name too many, and never too few.

use runaway::frontend::{Chunk, ColumnVersion, HierarchyVersion};
use runaway::prelude::*;

#[derive(Clone, Default)]
pub(super) struct Watch {
    /// One for each of the world's chunks.
    chunks: Vec<KnownChunk>,
    /// The colliders whose changes no version tells of.
    loose: Vec<Entity>,
    /// The colliders that have a parent.
    children: Vec<Entity>,
    /// It is `None` until the first look.
    hierarchy: Option<HierarchyVersion>,
}

#[derive(Clone, Default)]
struct KnownChunk {
    entities: Vec<Entity>,
    /// Those of the colliders and the transforms.
    versions: Option<[ColumnVersion; 2]>,
}

impl Watch {
    /// `known` has the colliders that a save has brought, which only the first look needs.
    pub fn changed(&mut self, world: &World, known: impl Iterator<Item = Entity>) -> Vec<Entity> {
        let mut changed = std::mem::take(&mut self.loose);
        if self.hierarchy.is_none() {
            changed.extend(known);
        }

        let mut chunks = world.chunks();
        self.chunks.resize_with(self.chunks.len().max(chunks.len()), KnownChunk::default);
        for known in &mut self.chunks {
            match chunks.next().filter(|chunk| chunk.column::<Collider>().is_some()) {
                Some(chunk) => known.catch_up(chunk, &mut changed),
                None => changed.append(&mut known.entities),
            }
        }

        let has_collider = |entity: &Entity| world.has::<Collider>(*entity);
        self.loose.extend(world.outside_chunks::<Collider>());
        self.loose.extend(world.outside_chunks::<Transform>().filter(has_collider));
        changed.extend(&self.loose);

        let hierarchy = world.hierarchy();
        if self.hierarchy.replace(hierarchy.version()) != Some(hierarchy.version()) {
            changed.append(&mut self.children);
            let mut waiting = hierarchy.roots();
            while let Some(entity) = waiting.pop() {
                waiting.extend(hierarchy.children(entity));
                self.children.extend(hierarchy.children(entity));
            }
            self.children.retain(has_collider);
        }
        // A child may have been given its collider since then.
        self.children.extend(changed.iter().filter(|&&entity| world.parent(entity).is_some()));
        self.children.sort();
        self.children.dedup();
        changed.extend(&self.children);
        changed
    }
}

impl KnownChunk {
    fn catch_up(&mut self, chunk: Chunk, changed: &mut Vec<Entity>) {
        let versions = Some([chunk.version::<Collider>(), chunk.version::<Transform>()]);
        let is_unwritten = std::mem::replace(&mut self.versions, versions) == versions;
        let now = chunk.entities();
        for (known, &entity) in self.entities.iter_mut().zip(now) {
            if *known != entity {
                changed.extend([std::mem::replace(known, entity), entity]);
            } else if !is_unwritten {
                changed.push(entity);
            }
        }
        let common = self.entities.len().min(now.len());
        changed.extend(self.entities.drain(common..));
        changed.extend(&now[common..]);
        self.entities.extend(&now[common..]);
    }
}
