//! Reads components as they lie in storage, and tells which of them can have changed.

use super::World;
use crate::entity::Entity;
use crate::kind::{Component, TypeIndex};
use crate::storage::{Era, GroupId, Store};
use crate::tracking::for_each_difference;

/// Active entities whose components lie side by side, from [`World::chunks`].
///
/// Chunks are for a cache over many entities that seldom change, such as the bounds by which sprites are
/// culled. For anything else, a [`View`](crate::View) or the option `changed` is simpler.
///
/// ```
/// # use runaway::prelude::*;
/// # #[derive(Component)] struct Height(f32);
/// let mut world = World::new();
/// let tree = world.spawn(Height(8.0));
/// let version = |world: &World| {
///     let mut chunks = world.chunks().filter(|chunk| chunk.column::<Height>().is_some());
///     chunks.next().unwrap().version::<Height>()
/// };
/// let seen = version(&world);
/// world.spawn(Height(3.0));
/// assert_eq!(version(&world), seen);
/// world.get_mut::<Height>(tree).unwrap().0 = 9.0;
/// assert_ne!(version(&world), seen);
/// ```
#[derive(Clone, Copy)]
#[doc(alias("Archetype", "Table"))]
pub struct Chunk<'w> {
    store: &'w Store,
    group: GroupId,
}

/// While that of a column stays equal, no entity that has stayed in its chunk has had its value changed,
/// other than through a `Cell` or the like. Entities may have been spawned into it, and may have left.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct ColumnVersion {
    contents: Era,
    arrivals: u64,
    lend_count: u64,
}

impl<'w> Chunk<'w> {
    /// Its entities, which may be none.
    #[inline]
    pub fn entities(&self) -> &'w [Entity] {
        self.store.group(self.group).entities()
    }

    /// The `T` of each of its entities, if they are kept here. If not, some of them may still have one:
    /// see [`World::outside_chunks`].
    #[inline]
    pub fn column<T: Component>(&self) -> Option<&'w [T]> {
        self.store.column(self.group)
    }

    /// The version of its column of `T`. It changes when the column is lent mutably, even if nothing is written.
    #[inline]
    pub fn version<T: Component>(&self) -> ColumnVersion {
        ColumnVersion {
            contents: self.store.contents,
            arrivals: self.store.group(self.group).arrivals,
            lend_count: self.store.lend_count(TypeIndex::of::<T>(), self.group),
        }
    }
}

/// Remembers which entity lay in each row of one [`Chunk`].
#[derive(Clone, Default)]
pub struct KnownRows {
    entities: Vec<Entity>,
    /// While this stays the same, rows have only been appended.
    departures: Option<(Era, u64)>,
}

impl KnownRows {
    /// The chunk's entities, as they were at the last [`update`](KnownRows::update).
    #[inline]
    pub fn entities(&self) -> &[Entity] {
        &self.entities
    }

    /// Catches up with the chunk, and calls `is_new` with each row that has another entity than before,
    /// in ascending order. That takes no time if none has come or gone.
    pub fn update(&mut self, chunk: Chunk, mut is_new: impl FnMut(usize)) {
        let now = chunk.entities();
        let departures = Some((chunk.store.contents, chunk.store.group(chunk.group).departures));
        self.entities.truncate(now.len());
        if std::mem::replace(&mut self.departures, departures) != departures {
            for_each_difference(&mut self.entities, now, |row, known| {
                *known = now[row];
                is_new(row);
            });
        }
        let known = self.entities.len();
        self.entities.extend_from_slice(&now[known..]);
        for row in known..now.len() {
            is_new(row);
        }
    }
}

impl World {
    /// Every chunk. Each active entity is in exactly one. New chunks come last, and a chunk keeps its
    /// place until a snapshot is restored or a save resumed, which changes every version.
    pub fn chunks(&self) -> impl ExactSizeIterator<Item = Chunk<'_>> {
        self.store.active_groups().iter().map(|&group| Chunk { store: &self.store, group })
    }

    /// The active entities whose `T` is in no [column](Chunk::column), as one that was inserted lately is not.
    pub fn outside_chunks<T: Component>(&self) -> impl Iterator<Item = Entity> {
        let owners = self.store.pool(TypeIndex::of::<T>()).owners();
        owners.iter().copied().filter(|&entity| self.is_active(entity))
    }
}
