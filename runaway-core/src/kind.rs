//! The three kinds of user data, and the small index by which a world finds each type.
//!
//! Indices go by first use in the process, so nothing that a user can observe may depend on them.

use std::any::TypeId;
use std::hash::BuildHasher;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::abilities::Abilities;
use crate::hash::{FixedSeeds, Map};
use crate::plugin::{Install, Prepare};

/// Data that belongs to an entity. Implement it with
/// [`#[derive(Component)]`](macro@crate::Component), which has an example.
#[doc(alias = "IComponentData")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component",
    label = "put `#[derive(Component)]` on `{Self}`",
    note = "name one type, without `&`; wrap a type from another crate in a struct of your own",
    note = "a resource cannot also be a component; reach it with `resource` or `resource_mut`"
)]
pub trait Component: Data<Kind = ComponentKind> {}

/// Data of which a world has one value, such as the score. Implement it with
/// [`#[derive(Resource)]`](macro@crate::Resource), which has an example.
#[doc(alias("singleton", "autoload"))]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a resource",
    label = "put `#[derive(Resource)]` on `{Self}`",
    note = "a component, or a type from another crate, must be wrapped in a struct of your own"
)]
pub trait Resource: Data<Kind = ResourceKind> {}

/// A message for `#[on_event]` listeners. Implement it with
/// [`#[derive(Event)]`](macro@crate::Event), which has an example.
#[doc(alias("Message", "signal", "UnityEvent"))]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an event",
    label = "put `#[derive(Event)]` on `{Self}`"
)]
pub trait Event: Data<Kind = EventKind> {}

/// What the three derives share. Its one `Kind` keeps a type from being two of them.
#[doc(hidden)]
pub trait Data: Sized + Send + Sync + 'static {
    type Kind;

    /// The type's name in files, if that differs from its name in Rust.
    const NAME: Option<&'static str> = None;
    const ALIASES: &'static [&'static str] = &[];
    const IS_TRANSIENT: bool = false;
    /// Whether it is a struct whose fields are all numbers or vectors, and that has no `Deref`.
    const IS_PLAIN: bool = false;
    const ABILITIES: Abilities<Self> = Abilities::NONE;
    const PLUGIN: Option<Install> = None;
    const PREPARE: Option<Prepare> = None;
    const AFTER_LOAD: Option<Prepare> = None;

    /// Where the type remembers its index. A generic type has no such place, because a static in a
    /// generic impl is shared by all its instances.
    #[inline(always)]
    fn slot() -> Option<&'static TypeSlot<Self>> {
        None
    }
}

#[doc(hidden)]
pub enum ComponentKind {}
#[doc(hidden)]
pub enum ResourceKind {}
#[doc(hidden)]
pub enum EventKind {}

/// Remembers the index of `T`. It is invariant in `T`, so subtyping cannot lend it to another type.
#[doc(hidden)]
pub struct TypeSlot<T>(AtomicU32, PhantomData<fn(T) -> T>);

impl<T> TypeSlot<T> {
    #[expect(clippy::new_without_default, reason = "it only ever initialises a static")]
    pub const fn new() -> Self {
        TypeSlot(AtomicU32::new(0), PhantomData)
    }
}

/// A number that stands for exactly one type. Storage casts by it, unchecked.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct TypeIndex(u32);

impl TypeIndex {
    #[inline(always)]
    pub(crate) fn of<T: Data>() -> TypeIndex {
        match T::slot() {
            Some(slot) => match slot.0.load(Ordering::Relaxed) {
                0 => fill_slot(&slot.0, TypeId::of::<T>()),
                known => TypeIndex(known),
            },
            None => look_up_cached(TypeId::of::<T>()),
        }
    }

    #[inline(always)]
    pub(crate) fn get(self) -> usize {
        self.0 as usize
    }
}

#[cold]
fn fill_slot(slot: &AtomicU32, id: TypeId) -> TypeIndex {
    let index = look_up(id);
    slot.store(index.0, Ordering::Relaxed);
    index
}

/// Finds a generic type's index without taking the lock. It only takes the lock if other types have
/// filled all four of the places in the cache that this type may use.
#[inline]
fn look_up_cached(id: TypeId) -> TypeIndex {
    static CACHE: [OnceLock<(TypeId, TypeIndex)>; 1024] = [const { OnceLock::new() }; 1024];
    let home = FixedSeeds.hash_one(id) as usize % CACHE.len();
    (home..home + 4)
        .map(|place| CACHE[place % CACHE.len()].get_or_init(|| (id, look_up(id))))
        .find_map(|&(cached, index)| (cached == id).then_some(index))
        .unwrap_or_else(|| look_up(id))
}

#[cold]
fn look_up(id: TypeId) -> TypeIndex {
    static INDICES: Mutex<Map<TypeId, TypeIndex>> = Mutex::new(Map::with_hasher(FixedSeeds));
    let mut indices = INDICES.lock().unwrap_or_else(PoisonError::into_inner);
    // Zero marks an empty slot.
    let next = TypeIndex(indices.len() as u32 + 1);
    *indices.entry(id).or_insert(next)
}

/// A type's name as its user writes it: `game::Tag<game::Red>` becomes `Tag<Red>`.
pub(crate) fn short_name(full: &str) -> String {
    let mut short = String::new();
    let mut pieces = full.split("::").peekable();
    while let Some(piece) = pieces.next() {
        let is_module = |letter: char| letter.is_alphanumeric() || "_{}".contains(letter);
        short += if pieces.peek().is_some() { piece.trim_end_matches(is_module) } else { piece };
    }
    short
}

pub(crate) fn name_of<T: ?Sized>() -> String {
    short_name(std::any::type_name::<T>())
}

#[cfg(test)]
mod tests {
    use super::short_name;

    #[test]
    fn short_names_lose_every_module() {
        assert_eq!(short_name("a::b::Tag<a::Red, (u8, c::É)>"), "Tag<Red, (u8, É)>");
        assert_eq!(short_name("game::main::{{closure}}::Local"), "Local");
    }
}
