//! Types of unusual size and alignment, and more types than a counter can hold.

use std::fmt::Debug;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;

/// Takes values through every move that storage has, and checks them after each.
fn survives_every_move<T: Component + PartialEq + Debug>(make: fn(u8) -> T) {
    #[update]
    fn aligned<T: Component>(value: &mut T) {
        assert!(std::hint::black_box(std::ptr::from_mut(value)).is_aligned());
    }
    let mut world = World::new();
    world.add_system(systems![aligned::<T>]);
    let mut ids = world.spawn_batch((0..5).map(make));
    ids.push(world.commands(|commands| commands.spawn(make(5))));
    for number in 6..11 {
        ids.push(world.spawn(hp(0)));
        world.insert(ids[usize::from(number)], make(number)).unwrap();
    }
    world.despawn(ids[0]);
    assert_eq!(world.remove(ids[6]), Some(make(6)));
    world.set_active(ids[1], false);
    world.insert(ids[2], make(2)).unwrap();
    world.shrink_to_fit();
    (0..3).for_each(|_| world.update(0.0));
    assert_eq!(world.remove(ids[7]), Some(make(7)));
    for number in [1, 2, 3, 4, 5, 8, 9, 10] {
        assert_eq!(world.get(ids[usize::from(number)]), Some(&make(number)));
    }
}

#[test]
fn over_aligned_values_survive_every_move() {
    #[derive(Component, PartialEq, Debug)]
    #[repr(align(256))]
    struct Wide(Box<u8>);
    survives_every_move(|number| Wide(Box::new(number)));
}

#[test]
fn over_aligned_empty_values_survive_every_move() {
    #[derive(Component, PartialEq, Debug)]
    #[repr(align(4096))]
    struct Page;
    survives_every_move(|_| Page);
}

#[test]
fn a_pointer_in_a_packed_value_survives_every_move() {
    #[derive(Component, PartialEq, Debug, Clone, Copy)]
    #[repr(C, packed)]
    struct Packed(&'static u8, [u8; 3]);
    survives_every_move(|number| Packed(&b"abcdefghijk"[usize::from(number)], [number; 3]));
}

#[test]
fn values_of_odd_sizes_survive_every_move() {
    #[derive(Component, PartialEq, Debug)]
    struct Bytes<const N: usize>([u8; N]);
    fn bytes<const N: usize>(first: u8) -> Bytes<N> {
        Bytes(std::array::from_fn(|place| first + place as u8))
    }
    survives_every_move(bytes::<3>);
    survives_every_move(bytes::<7>);
    survives_every_move(bytes::<17>);
    survives_every_move(bytes::<33>);
}

#[test]
fn an_empty_value_is_dropped_once() {
    static DROPS: AtomicUsize = AtomicUsize::new(0);
    #[derive(Component)]
    struct Token;
    impl Drop for Token {
        fn drop(&mut self) {
            DROPS.fetch_add(1, Ordering::Relaxed);
        }
    }
    let mut world = World::new();
    let (grouped, loose) = (world.spawn_batch([Token, Token]), world.spawn(()));
    world.insert(loose, (Token, Token)).unwrap();
    world.despawn(grouped[0]);
    drop(world);
    assert_eq!(DROPS.load(Ordering::Relaxed), 4);
}

#[derive(Component)]
struct Tag<const ROW: u8, const COLUMN: u8>;

macro_rules! row {
    ($row:literal) => { row!($row: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15) };
    ($row:literal: $($column:literal)*) => { ($(Tag::<$row, $column>,)*) };
}

#[test]
fn an_entity_with_256_loose_components_loses_them_all_when_despawned() {
    let mut world = World::new();
    let crowded = world.spawn(hp(1));
    macro_rules! insert {
        ($($row:literal)*) => { $(world.insert(crowded, row!($row)).unwrap();)* };
    }
    insert!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    assert_eq!(world.view::<&Hp>().without::<Tag<15, 15>>().count(), 0);
    world.remove::<Tag<0, 0>>(crowded).unwrap();
    world.set_active(crowded, false);
    world.despawn(crowded);
    let heir = world.spawn(hp(2));
    assert_eq!(heir.index(), crowded.index());
    assert!(!world.has::<Tag<15, 15>>(heir));
}

#[test]
#[cfg_attr(miri, ignore = "thousands of groups")]
fn values_survive_removals_that_leave_4096_combinations() {
    let mut world = World::new();
    for mask in 0..1 << 12 {
        let entity = world.spawn((hp(mask), row!(0)));
        macro_rules! remove {
            ($($bit:literal)*) => {$(
                if mask >> $bit & 1 == 1 {
                    world.remove::<Tag<0, $bit>>(entity).unwrap();
                }
            )*};
        }
        remove!(0 1 2 3 4 5 6 7 8 9 10 11);
    }
    world.update(0.0);
    assert_eq!(sorted_hp(&world), Vec::from_iter(0..1 << 12));
    let even = world.view::<&Hp>().with::<Tag<0, 0>>();
    assert_eq!(even.iter().map(|hp| *hp.0).sum::<u32>(), (0..1 << 12).step_by(2).sum());
}
