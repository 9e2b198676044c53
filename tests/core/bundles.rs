//! Tuples, templates and unusual component types.

use std::marker::PhantomData;

use crate::support::*;

#[derive(Bundle)]
struct Orc {
    hp: Hp,
    side: (Enemy, Armor),
}

fn orc() -> Orc {
    Orc { hp: Hp(5), side: (Enemy, Armor(1)) }
}

#[test]
fn the_empty_bundle_spawns_a_bare_entity() {
    let mut world = World::new();
    let bare = world.spawn(());
    assert_eq!(world.view::<(Entity, Option<&Hp>)>().single(), Some((bare, None)));
}

#[test]
fn bundles_nest() {
    let mut world = World::new();
    world.spawn(((), (orc(), (Frozen,))));
    assert_eq!(
        world.view::<(&Hp, &Armor)>().with::<Enemy>().with::<Frozen>().single(),
        Some((&Hp(5), &Armor(1)))
    );
}

#[test]
fn the_later_of_two_values_wins() {
    let mut world = World::new();
    let all = [
        world.spawn((Hp(1), Hp(2))),
        world.spawn((orc(), Hp(2))),
        world.spawn(()),
        world.spawn(Hp(0)),
        world.spawn(()),
    ];
    world.insert(all[2], (Hp(1), Hp(2))).unwrap();
    world.insert(all[3], (Hp(1), Hp(2))).unwrap();
    world.insert_missing(all[4], (Hp(1), Hp(2))).unwrap();
    assert_eq!(all.map(|entity| world.get::<Hp>(entity).unwrap().0), [2; 5]);
}

#[test]
fn the_earlier_of_two_values_is_dropped_once() {
    let (first, second) = (Drops::default(), Drops::default());
    let mut world = World::new();
    world.spawn((first.token(), second.token()));
    assert_eq!((first.count(), second.count()), (1, 0));
    drop(world);
    assert_eq!((first.count(), second.count()), (1, 1));
}

#[test]
fn a_template_fills_in_what_is_missing() {
    let mut world = World::new();
    let boss = world.spawn(Hp(90));
    world.insert_missing(boss, orc()).unwrap();
    assert_eq!(world.view::<(&Hp, &Armor)>().get(boss), Some((&Hp(90), &Armor(1))));
}

#[test]
fn zero_sized_components_are_dropped_once() {
    #[derive(Component)]
    struct Ghost;
    impl Drop for Ghost {
        fn drop(&mut self) {
            note!("gone");
        }
    }
    let mut world = World::new();
    let all = world.spawn_batch([Ghost, Ghost, Ghost]);
    assert_eq!(notes(|| world.insert(all[0], Hp(1))), NOTHING);
    assert_eq!(notes(|| world.despawn(all[1])), ["gone"]);
    assert_eq!(notes(|| drop(world)), ["gone"; 2]);
}

#[test]
fn over_aligned_components_stay_aligned() {
    #[derive(Component)]
    #[repr(align(64))]
    struct Line(usize);
    let mut world = World::new();
    let all = world.spawn_batch((0..100).map(Line));
    for (n, &entity) in all.iter().enumerate() {
        if n % 3 == 0 {
            world.insert(entity, Enemy).unwrap();
        }
        let line = world.get::<Line>(entity).unwrap();
        assert_eq!((line.0, std::ptr::from_ref(line).addr() % 64), (n, 0));
    }
}

#[test]
fn each_instance_of_a_generic_component_is_its_own_type() {
    #[derive(Component)]
    struct Tag<T: Send + Sync + 'static>(i32, PhantomData<T>);
    let mut world = World::new();
    let both = world.spawn((Tag::<u8>(1, PhantomData), Tag::<i8>(2, PhantomData)));
    assert_eq!(world.remove::<Tag<u8>>(both).unwrap().0, 1);
    assert_eq!(world.get::<Tag<i8>>(both).unwrap().0, 2);
}
