//! Components of many layouts, each standing for one `u8`, and the bundles made of them.

use std::cell::Cell;

use runaway::prelude::*;

pub const KINDS: usize = 8;

pub trait Piece: Component {
    const KIND: usize;

    fn new(value: u8) -> Self;

    /// Reads every byte, so that a torn move is noticed.
    fn value(&self) -> u8;
}

thread_local!(static LIVE: Cell<isize> = const { Cell::new(0) });

/// Pieces with a `Drop` that this thread has made and not dropped.
pub fn live() -> isize {
    LIVE.get()
}

/// Makes its owner count in [`live`], and adds no size.
#[derive(PartialEq)]
struct Counted;

impl Clone for Counted {
    fn clone(&self) -> Counted {
        LIVE.set(LIVE.get() + 1);
        Counted
    }
}

impl Default for Counted {
    fn default() -> Counted {
        LIVE.set(LIVE.get() + 1);
        Counted
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        LIVE.set(LIVE.get() - 1);
    }
}

/// The kinds that hold a `Counted`. The others take the paths for types without a `Drop`.
pub const COUNTED: [usize; 4] = [Tag::KIND, Wide::KIND, Aligned::KIND, Heap::KIND];

#[derive(Component, Clone, PartialEq)]
pub struct Tag([u8; 0], Counted);
#[derive(Component, Clone, PartialEq)]
pub struct Byte([u8; 1], ());
#[derive(Component, Clone, PartialEq)]
#[repr(align(4))]
pub struct Word([u8; 4], ());
#[derive(Component, Clone, PartialEq)]
#[repr(align(4))]
pub struct Triple([u8; 12], ());
#[derive(Component, Clone, PartialEq)]
#[repr(align(8))]
pub struct Wide([u8; 24], Counted);
#[derive(Component, Clone, PartialEq)]
#[repr(align(8))]
pub struct Huge([u8; 40], ());
#[derive(Component, Clone, PartialEq)]
#[repr(align(64))]
pub struct Aligned([u8; 64], Counted);
#[derive(Component, Clone, PartialEq)]
pub struct Heap(Box<[u8; 5]>, Counted);

macro_rules! pieces {
    ($($kind:literal $Piece:ident $len:literal),*) => {$(
        impl Piece for $Piece {
            const KIND: usize = $kind;

            fn new(value: u8) -> Self {
                $Piece([value; $len].into(), Default::default())
            }

            fn value(&self) -> u8 {
                let $Piece(bytes, _marker) = self;
                let value = bytes.first().copied().unwrap_or(0);
                assert_eq!(bytes[..], [value; $len]);
                assert!(std::ptr::from_ref(self).is_aligned());
                value
            }
        }
    )*};
}

pieces!(0 Tag 0, 1 Byte 1, 2 Word 4, 3 Triple 12, 4 Wide 24, 5 Huge 40, 6 Aligned 64, 7 Heap 5);

/// The calls of the world on one bundle type, so that a script can pick the type at random.
pub struct Shape {
    pub kinds: &'static [usize],
    pub spawn: fn(&mut World, u8) -> Entity,
    pub insert: fn(&mut World, Entity, u8) -> bool,
    pub insert_missing: fn(&mut World, Entity, u8) -> bool,
    pub queue_spawn: fn(&mut Commands, u8) -> Entity,
    pub queue_insert: fn(&mut Commands, Entity, u8),
    pub queue_insert_missing: fn(&mut Commands, Entity, u8),
}

/// The nth piece of a bundle holds `value + n`, which tells the two of a repeated type apart.
macro_rules! shape {
    ($($n:literal $Piece:ident),*) => {{
        #[allow(clippy::unused_unit, reason = "one shape is the empty bundle")]
        fn bundle(_value: u8) -> impl Bundle {
            ($($Piece::new(_value.wrapping_add($n)),)*)
        }
        Shape {
            kinds: &[$($Piece::KIND),*],
            spawn: |world, value| world.spawn(bundle(value)),
            insert: |world, entity, value| world.insert(entity, bundle(value)).is_ok(),
            insert_missing: |world, entity, value| {
                world.insert_missing(entity, bundle(value)).is_ok()
            },
            queue_spawn: |queue, value| queue.spawn(bundle(value)),
            queue_insert: |queue, entity, value| queue.insert(entity, bundle(value)),
            queue_insert_missing: |queue, entity, value| {
                queue.insert_missing(entity, bundle(value))
            },
        }
    }};
}

pub static SHAPES: [Shape; 14] = [
    shape!(),
    shape!(0 Tag),
    shape!(0 Byte),
    shape!(0 Word),
    shape!(0 Triple),
    shape!(0 Wide),
    shape!(0 Huge),
    shape!(0 Aligned),
    shape!(0 Heap),
    shape!(0 Word, 1 Triple),
    shape!(0 Heap, 1 Byte, 2 Word),
    shape!(0 Heap, 1 Wide, 2 Heap),
    shape!(0 Aligned, 1 Huge, 2 Wide),
    shape!(0 Heap, 1 Aligned, 2 Huge, 3 Wide, 4 Triple, 5 Word, 6 Byte, 7 Tag),
];

/// The same for the calls on one component type.
pub struct Kind {
    pub get: fn(&World, Entity) -> Option<u8>,
    pub view: fn(&World) -> Vec<(Entity, u8)>,
    pub remove: fn(&mut World, Entity) -> Option<u8>,
    pub queue_remove: fn(&mut Commands, Entity),
}

const fn kind<P: Piece>() -> Kind {
    Kind {
        get: |world, entity| world.get(entity).map(P::value),
        view: |world| {
            world
                .view::<(Entity, &P)>()
                .iter()
                .map(|(entity, piece)| (entity, piece.value()))
                .collect()
        },
        remove: |world, entity| world.remove(entity).as_ref().map(P::value),
        queue_remove: |queue, entity| queue.remove::<P>(entity),
    }
}

pub static BY_KIND: [Kind; KINDS] = [
    kind::<Tag>(),
    kind::<Byte>(),
    kind::<Word>(),
    kind::<Triple>(),
    kind::<Wide>(),
    kind::<Huge>(),
    kind::<Aligned>(),
    kind::<Heap>(),
];
