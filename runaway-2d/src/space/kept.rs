//! A copy of the transforms that lie in chunks, which costs nothing for a chunk that has not changed.

use runaway::frontend::{ColumnVersion, KnownRows};
use runaway::prelude::*;

use super::Transform;

#[derive(Clone, Default)]
pub(super) struct KeptTransforms {
    /// One for each of the world's chunks.
    chunks: Vec<KeptChunk>,
    /// By entity index. It is out of date unless that row names the entity.
    rows: Vec<Row>,
}

#[derive(Clone, Default)]
struct KeptChunk {
    rows: KnownRows,
    version: Option<ColumnVersion>,
    transforms: Vec<Transform>,
}

#[derive(Clone, Copy, Default)]
struct Row {
    chunk: u32,
    row: u32,
}

impl KeptTransforms {
    #[inline]
    pub fn get(&self, entity: Entity) -> Option<&Transform> {
        let Row { chunk, row } = *self.rows.get(entity.index() as usize)?;
        let chunk = self.chunks.get(chunk as usize)?;
        let is_there = chunk.rows.entities().get(row as usize) == Some(&entity);
        chunk.transforms.get(row as usize).filter(|_| is_there)
    }

    pub fn refresh(&mut self, world: &World) {
        self.chunks.resize_with(world.chunks().len(), KeptChunk::default);
        for (number, (kept, chunk)) in self.chunks.iter_mut().zip(world.chunks()).enumerate() {
            let Some(transforms) = chunk.column::<Transform>() else {
                // After a restore, another chunk may have this one's place.
                if kept.version.is_some() {
                    *kept = KeptChunk::default();
                }
                continue;
            };
            let version = Some(chunk.version::<Transform>());
            if std::mem::replace(&mut kept.version, version) != version {
                kept.transforms.clear();
            }
            kept.transforms.truncate(transforms.len());
            kept.rows.update(chunk, |row| {
                let index = chunk.entities()[row].index() as usize;
                if index >= self.rows.len() {
                    self.rows.resize(index + 1, Row::default());
                }
                self.rows[index] = Row { chunk: number as u32, row: row as u32 };
                if let Some(transform) = kept.transforms.get_mut(row) {
                    *transform = transforms[row];
                }
            });
            kept.transforms.extend_from_slice(&transforms[kept.transforms.len()..]);
        }
    }
}
