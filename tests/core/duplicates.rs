//! `duplicate`.

use runaway::snapshots::DuplicateError;

use crate::support::*;

#[test]
fn a_tree_is_copied_under_the_same_parent() {
    let mut world = World::new();
    let army = world.spawn(());
    let tank = world.spawn_child(army, Hp(1));
    world.insert(tank, Armor(2)).unwrap();
    let turret = world.spawn_child(tank, Hp(3));
    world.spawn_child(turret, Hp(4));
    world.spawn_child(tank, Hp(5));
    world.set_active(turret, false);

    let twin = world.duplicate(tank).unwrap();
    assert_eq!(world.children(army), [tank, twin]);
    assert_eq!((world.get(twin), world.get(twin)), (Some(&Hp(1)), Some(&Armor(2))));
    let &[twin_turret, track] = world.children(twin) else { panic!("it has two children") };
    let gunner = world.children(twin_turret)[0];
    assert_eq!([twin_turret, gunner, track].map(|it| world.get::<Hp>(it).unwrap().0), [3, 4, 5]);
    assert_eq!([twin_turret, gunner, track].map(|it| world.is_active(it)), [false, false, true]);
    world.set_active(twin_turret, true);
    assert!(world.is_active(gunner) && !world.is_active(turret));
    assert_eq!(world.len(), 9);
}

#[test]
fn hooks_see_the_whole_copy() {
    #[on_add]
    fn greet(me: Entity, hp: &Hp, cause: Cause, hierarchy: &Hierarchy) {
        note!("{} {cause:?} {}", hp.0, hierarchy.children(me).len());
    }
    let mut world = world_with(systems![greet]);
    let tank = world.spawn(Hp(1));
    world.spawn_child(tank, Hp(2));
    assert_eq!(notes(|| world.duplicate(tank)), ["1 Spawn 1", "2 Spawn 0"]);
}

#[test]
fn an_error_names_the_cause_and_changes_nothing() {
    let mut world = World::new();
    let tank = world.spawn(Hp(1));
    world.spawn_child(tank, Drops::default().token());
    assert_mentions(&world.duplicate(tank).unwrap_err().to_string(), &["`Token`", "derive(Clone)"]);
    assert!(matches!(world.duplicate(Entity::DEAD), Err(DuplicateError::NoSuchEntity(_))));
    assert_eq!(world.len(), 2);
}

#[test]
fn a_command_gives_the_id_at_once() {
    let mut world = World::new();
    let orc = world.spawn(Hp(1));
    let (twin, of_dead) = world.commands(|commands| {
        let twin = commands.duplicate(orc);
        commands.insert(twin, Armor(2));
        commands.despawn(orc);
        (twin, commands.duplicate(orc))
    });
    assert_eq!((world.get(twin), world.get(twin)), (Some(&Hp(1)), Some(&Armor(2))));
    assert!(!world.contains(of_dead));
    assert_eq!(world.len(), 1);
}
