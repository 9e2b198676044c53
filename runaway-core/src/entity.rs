//! Entity ids, and the source that hands them out.
//!
//! No id is issued twice: an index comes back only with a higher generation, and is retired when
//! its generations run out.

use std::fmt;
use std::num::NonZeroU64;

/// A world holds up to 2²⁶ entities. The entity table packs a row into as many bits.
pub(crate) const INDEX_BITS: u32 = 26;

/// An id is its index, with its generation in the top 22 bits.
pub(crate) const GENERATION_SHIFT: u32 = 42;

/// The id of one thing in a [`World`](crate::World).
///
/// An id is never issued twice, so it is safe to keep: once its entity is despawned, it finds
/// nothing. Only [`World::restore`](crate::World::restore) takes ids back.
///
/// ```
/// # use runaway::prelude::*;
/// let mut world = World::new();
/// let orc = world.spawn(());
/// world.despawn(orc);
/// let elf = world.spawn(());
/// assert!(world.contains(elf) && !world.contains(orc));
/// ```
///
/// Ids can be sorted, and their order never changes, but it says nothing about their age. For that,
/// see [`World::spawn_order`](crate::World::spawn_order).
#[doc(alias("GameObject", "Node"))]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity(NonZeroU64);

impl Entity {
    /// An id that is not alive in any world. Use it as a placeholder in fields and unit tests.
    #[doc(alias("PLACEHOLDER", "null"))]
    pub const DEAD: Entity = Entity(NonZeroU64::MAX);

    /// A small number that no other live entity of the world has. A new world counts 0, 1, 2;
    /// the indices of despawned entities are used again.
    #[inline(always)]
    pub const fn index(self) -> u32 {
        self.0.get() as u32
    }

    #[inline(always)]
    pub(crate) const fn slot(self) -> usize {
        self.index() as usize
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u64 {
        self.0.get()
    }

    pub(crate) const fn generation(self) -> u64 {
        self.bits() >> GENERATION_SHIFT
    }
}

/// When a file refers to a dead entity, loading gives it an id with this bit set in its index. No
/// world has that many entities, so the id is never alive.
///
/// The entity table relies on every id but `DEAD` having a generation above zero, and having the
/// ten bits below the generation clear.
const NEVER_ALIVE: u32 = 1 << 31;

impl Entity {
    pub(crate) fn with_generation(index: u32, generation: u64) -> Option<Entity> {
        let fits = generation != 0 && generation >> (64 - GENERATION_SHIFT) == 0;
        if !fits {
            return None;
        }
        NonZeroU64::new(generation << GENERATION_SHIFT | u64::from(index)).map(Entity)
    }

    /// A different id for each number below 2³¹.
    pub(crate) fn never_alive(number: u32) -> Entity {
        Entity(ONE_GENERATION | u64::from(NEVER_ALIVE | number))
    }

    pub(crate) fn is_never_alive(self) -> bool {
        self.index() & NEVER_ALIVE != 0
    }

    pub(crate) fn never_alive_name(self) -> String {
        format!("{}v{}", self.index() & !NEVER_ALIVE, self.generation())
    }

    pub(crate) fn from_never_alive_name(name: &str) -> Option<Entity> {
        let (index, generation) = name.split_once('v')?;
        let index = index.parse::<u32>().ok().filter(|&index| index < NEVER_ALIVE)?;
        Entity::with_generation(index | NEVER_ALIVE, generation.parse().ok()?)
    }
}

/// In the values that a prefab keeps, an id with this bit alone set above the real indices stands
/// for one of the prefab's own entities. No such id reaches a world.
const STAND_IN: u32 = 1 << 30;

impl Entity {
    pub(crate) fn stand_in(member: usize) -> Entity {
        Entity(ONE_GENERATION | u64::from(STAND_IN | member as u32))
    }

    pub(crate) fn stands_for(self) -> Option<usize> {
        let is_stand_in = self.index() & (STAND_IN | NEVER_ALIVE) == STAND_IN;
        is_stand_in.then_some((self.index() & !STAND_IN) as usize)
    }
}

const ONE_GENERATION: NonZeroU64 = NonZeroU64::new(1 << GENERATION_SHIFT).unwrap();

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Entity::DEAD => f.write_str("Entity::DEAD"),
            _ => write!(f, "{}v{}", self.index(), self.generation()),
        }
    }
}

impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// Hands out ids. It is kept outside the store, so that a running function can reserve an id while
/// the store is borrowed.
#[derive(Default)]
pub(crate) struct Ids {
    free: Vec<Entity>,
    issued: u32,
}

impl Ids {
    /// The indices of `free` all differ, and are below `issued`. Its last id is the next to be issued.
    pub fn from_parts(free: Vec<Entity>, issued: u32) -> Ids {
        Ids { free, issued }
    }

    pub fn free(&self) -> &[Entity] {
        &self.free
    }

    /// How many indices have been used.
    pub fn issued(&self) -> u32 {
        self.issued
    }

    /// Like `clone_from`, which a derived `Clone` would do by allocating anew.
    pub fn copy_from(&mut self, other: &Ids) {
        self.free.clone_from(&other.free);
        self.issued = other.issued;
    }

    #[inline]
    pub fn reserve(&mut self) -> Entity {
        self.free.pop().unwrap_or_else(|| {
            let index = self.issued;
            assert!(index < 1 << INDEX_BITS, "a world holds at most 67,108,864 entities");
            self.issued += 1;
            Entity(ONE_GENERATION | u64::from(index))
        })
    }

    /// The id that `reserve` will return after `skipped` other calls, or `None` if the world would
    /// be full by then.
    pub fn upcoming(&self, skipped: usize) -> Option<Entity> {
        let Some(beyond) = skipped.checked_sub(self.free.len()) else {
            return Some(self.free[self.free.len() - 1 - skipped]);
        };
        let index = u64::from(self.issued) + beyond as u64;
        (index < 1 << INDEX_BITS).then(|| Entity(ONE_GENERATION | index))
    }

    /// Takes back the index of an entity that has just died.
    #[inline]
    pub fn release(&mut self, dead: Entity) {
        if let Some(next) = dead.0.checked_add(ONE_GENERATION.get()) {
            self.free.push(Entity(next));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg_attr(miri, ignore = "four million steps")]
    fn a_slot_whose_generation_would_wrap_is_retired() {
        let mut ids = Ids::default();
        let mut entity = ids.reserve();
        for generation in 1..1 << 22 {
            assert_eq!((entity.index(), entity.generation()), (0, generation));
            ids.release(entity);
            entity = ids.reserve();
        }
        assert_eq!((entity.index(), entity.generation()), (1, 1));
    }
}
