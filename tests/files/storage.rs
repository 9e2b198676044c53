//! Values of types that are only known at run time reach their columns whole. Worth running in Miri.

use crate::support::*;

#[derive(Component, Serialize, Deserialize)]
struct Brittle(bool);

impl Clone for Brittle {
    fn clone(&self) -> Brittle {
        panic!("it broke")
    }
}

components! {
    #[repr(align(64))]
    struct Wide(u8);
    struct Bit<const N: usize>(usize);
}

const BRITTLE: &str =
    r#"(prefabs: {"vase": (Health: (now: 1, max: 1), Brittle: true, Player: ())})"#;

#[test]
fn values_of_any_layout_land_in_their_own_columns() {
    let (mut world, mut all) = loaded::<Wide>(
        r#"(prefabs: {"p": (Player: (), Name: "a", Wide: 7)},
            entities: [(Wide: 7, Name: "a", Player: ()), (Name: "a", Player: (), Wide: 7), (prefab: "p")])"#,
    );
    all.extend((0..9).map(|_| world.spawn_prefab("p", name("a")).unwrap()));
    for entity in all {
        assert_has(&world, entity, Wide(7));
        assert_has(&world, entity, name("a"));
    }
}

fn assert_a_broken_clone_spawns_nothing(mut world: World) {
    world.load(BRITTLE).unwrap();
    let before = world.entities();
    assert_panics(&["it broke"], || world.spawn_prefab("vase", name("vase")));
    assert_eq!((world.entities(), world.view::<&Health>().count()), (before, 0));
    let next = world.spawn((Health { now: 2, max: 2 }, Brittle(false), Player));
    assert_has(&world, next, Health { now: 2, max: 2 });
}

#[test]
fn a_clone_that_panics_spawns_nothing() {
    assert_a_broken_clone_spawns_nothing(world_of::<Brittle>());
}

#[test]
fn a_clone_that_panics_loads_nothing() {
    let (mut world, _) = loaded::<Brittle>(BRITTLE);
    assert_panics(&["it broke"], || world.load(r#"(entities: [(Name: "a"), (prefab: "vase")])"#));
    assert!(world.is_empty());
}

/// Entity `n` has `Bit<b>(n)` for each bit `b` of `n`: twice as many shapes as there may be groups.
fn crowded() -> (World, Vec<Entity>) {
    type Low = (Bit<0>, Bit<1>, Bit<2>, Bit<3>, Bit<4>, Bit<5>);
    type High = (Bit<6>, Bit<7>, Bit<8>, Bit<9>, Bit<10>, Bit<11>);
    let entity = |n: usize| {
        let bits = (0..12).filter(|bit| n >> bit & 1 == 1).map(|bit| format!("Bit_{bit}: {n},"));
        format!("({}),", bits.collect::<String>())
    };
    loaded::<(Low, High, Brittle)>(&format!(
        "(entities: [{}])",
        (0..4096).map(entity).collect::<String>()
    ))
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn more_shapes_than_groups_keep_their_values() {
    let (world, all) = crowded();
    for (n, &entity) in all.iter().enumerate() {
        assert_eq!(world.get::<Bit<0>>(entity), (n % 2 == 1).then_some(&Bit(n)));
        assert_eq!(world.get::<Bit<11>>(entity), (n >= 2048).then_some(&Bit(n)));
    }
    assert_eq!(world.view::<(&Bit<3>, &Bit<11>)>().count(), 1024);
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn a_clone_that_panics_past_the_group_limit_spawns_nothing() {
    assert_a_broken_clone_spawns_nothing(crowded().0);
}
