//! Entity ids, and the source that hands them out.
//!
//! No id is issued twice: an index comes back only with a higher generation, and is retired when
//! its generations run out.

use std::fmt;
use std::num::NonZeroU32;

/// The id of one thing in a [`World`](crate::World).
///
/// An id is never issued twice, so one that outlives its entity finds nothing. Its `Ord` is
/// arbitrary but stable; for age, see [`World::spawn_order`](crate::World::spawn_order).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(align(8))]
pub struct Entity {
    index: u32,
    generation: NonZeroU32,
}

impl Entity {
    /// An id that is alive in no world: a stand-in for fields and unit tests.
    pub const DEAD: Entity = Entity { index: u32::MAX, generation: NonZeroU32::MAX };

    /// A small number that no other live entity of the world has. A new world counts 0, 1, 2;
    /// the indices of despawned entities are used again.
    #[inline(always)]
    pub const fn index(self) -> u32 {
        self.index
    }

    #[inline(always)]
    pub(crate) const fn slot(self) -> usize {
        self.index as usize
    }

    #[inline(always)]
    pub(crate) const fn generation(self) -> u32 {
        self.generation.get()
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Entity::DEAD => f.write_str("Entity::DEAD"),
            _ => write!(f, "{}v{}", self.index, self.generation),
        }
    }
}

impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// Hands out ids. It is apart from the store, so that a running function can reserve one.
#[derive(Default)]
pub(crate) struct Ids {
    free: Vec<Entity>,
    issued: u32,
}

impl Ids {
    #[inline]
    pub fn reserve(&mut self) -> Entity {
        self.free.pop().unwrap_or_else(|| {
            let index = self.issued;
            assert!(index != Entity::DEAD.index, "a world holds at most {index} entities");
            self.issued += 1;
            Entity { index, generation: NonZeroU32::MIN }
        })
    }

    /// Takes back the index of an entity that has just died.
    #[inline]
    pub fn release(&mut self, dead: Entity) {
        if let Some(generation) = dead.generation.checked_add(1) {
            self.free.push(Entity { index: dead.index, generation });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_whose_generation_would_wrap_is_retired() {
        let mut ids = Ids::default();
        let first = ids.reserve();
        ids.release(Entity { generation: NonZeroU32::new(u32::MAX - 1).unwrap(), ..first });
        let last = ids.reserve();
        assert_eq!((last.index(), last.generation()), (0, u32::MAX));
        ids.release(last);
        assert_eq!(ids.reserve().index(), 1);
    }
}
