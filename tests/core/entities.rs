//! Ids, and the calls that change one entity.

use std::collections::HashSet;

use crate::support::*;

#[test]
fn a_new_world_counts_indices_from_zero() {
    let mut world = World::new();
    let mut all = vec![world.spawn(())];
    all.extend(world.spawn_batch([Hp(1), Hp(2)]));
    assert_eq!(all.iter().map(|entity| entity.index()).collect::<Vec<u32>>(), [0, 1, 2]);
    assert_eq!(world.get(all[2]), Some(&Hp(2)));
}

#[test]
fn insert_overwrites_and_adds() {
    let mut world = World::new();
    let orc = world.spawn(Hp(1));
    world.insert(orc, (Hp(2), Armor(3))).unwrap();
    assert_eq!((world.get(orc), world.get(orc)), (Some(&Hp(2)), Some(&Armor(3))));
}

#[test]
fn insert_missing_keeps_what_is_there() {
    let mut world = World::new();
    let orc = world.spawn(Hp(1));
    world.insert_missing(orc, (Hp(2), Armor(3))).unwrap();
    assert_eq!((world.get(orc), world.get(orc)), (Some(&Hp(1)), Some(&Armor(3))));
}

#[test]
fn remove_gives_the_value_once_and_keeps_the_rest() {
    let mut world = World::new();
    let orc = world.spawn((Hp(1), Armor(2)));
    world.get_mut::<Hp>(orc).unwrap().0 = 7;
    assert_eq!([world.remove(orc), world.remove(orc)], [Some(Hp(7)), None]);
    assert!(!world.has::<Hp>(orc) && world.has::<Armor>(orc));
}

#[test]
fn a_stale_id_never_reaches_the_entity_that_reuses_its_index() {
    let endings: [fn(&mut World, Entity); 2] =
        [|world, old| assert!(world.despawn(old)), |world, _| world.clear()];
    for end in endings {
        let mut world = World::new();
        let old = world.spawn(Hp(1));
        end(&mut world, old);
        let new = world.spawn(Hp(2));
        assert_eq!(old.index(), new.index());
        assert_eq!(world.get::<Hp>(old), None);
        assert_eq!(world.get_mut::<Hp>(old), None);
        assert_eq!(world.remove::<Hp>(old), None);
        assert_eq!(world.view::<&Hp>().get(old), None);
        assert_eq!(world.insert(old, Hp(3)).unwrap_err().entity, old);
        assert_eq!(world.insert_missing(old, Armor(3)).unwrap_err().entity, old);
        assert!(!world.contains(old) && !world.has::<Hp>(old) && !world.is_active(old));
        world.set_active(old, false);
        assert!(!world.despawn(old));
        assert_eq!(world.view::<(&Hp, Option<&Armor>)>().get(new), Some((&Hp(2), None)));
    }
}

#[test]
fn no_id_is_issued_twice() {
    let mut world = World::new();
    let mut seen = HashSet::new();
    for round in 0..200 {
        let [first, second] = numbered(&mut world);
        assert!(seen.insert(first) && seen.insert(second));
        world.despawn(first);
        if round % 7 == 0 {
            world.clear();
        }
    }
}

#[test]
fn an_id_from_another_world_is_safe() {
    let [.., foreign] = numbered::<100>(&mut World::new());
    let mut world = World::new();
    world.spawn(Hp(1));
    assert_eq!(world.get::<Hp>(foreign), None);
    assert!(world.insert(foreign, Enemy).is_err() && !world.despawn(foreign));
    assert_eq!(world.children(foreign), []);
}

#[test]
fn len_counts_inactive_entities() {
    let mut world = World::new();
    let [first, _] = numbered(&mut world);
    world.set_active(first, false);
    assert_eq!(world.len(), 2);
}

#[test]
fn entities_are_listed_in_spawn_order() {
    let mut world = World::new();
    let [first, second] = numbered(&mut world);
    world.despawn(first);
    let third = world.spawn(Enemy);
    assert_eq!(world.entities(), [second, third]);
    assert!(world.spawn_order(second) < world.spawn_order(third));
    assert_eq!(world.spawn_order(first), None);
}

#[update]
fn tally(hp: &Hp, score: &mut Score) {
    score.0 += hp.0;
}

#[test]
fn clear_keeps_systems_and_resources() {
    let mut world = world_with(systems![tally]);
    world.insert_resource(Score(1));
    world.spawn(Hp(100));
    world.clear();
    assert!(world.is_empty());
    world.spawn(Hp(2));
    world.update(0.0);
    assert_eq!(world.resource::<Score>().0, 3);
}

#[test]
fn each_way_out_drops_a_component_once() {
    let drops = Drops::default();
    let mut world = World::new();
    let all = world.spawn_batch((0..4).map(|_| drops.token()));
    world.despawn(all[0]);
    assert_eq!(drops.count(), 1);
    world.remove::<Token>(all[1]);
    assert_eq!(drops.count(), 2);
    world.insert(all[2], drops.token()).unwrap();
    assert_eq!(drops.count(), 3);
    world.insert(all[0], drops.token()).unwrap_err();
    assert_eq!(drops.count(), 4);
    world.clear();
    assert_eq!(drops.count(), 6);
    world.spawn(drops.token());
    drop(world);
    assert_eq!(drops.count(), 7);
}

#[test]
fn a_world_can_move_to_another_thread() {
    let mut world = world_with(systems![tally]);
    world.insert_resource(Score(0));
    world.spawn(Hp(4));
    let thread = std::thread::spawn(move || {
        world.update(0.0);
        world.resource::<Score>().0
    });
    assert_eq!(thread.join().unwrap(), 4);
}

#[test]
fn errors_are_std_errors_that_name_the_entity() {
    let mut world = World::new();
    let orc = world.spawn(());
    world.despawn(orc);
    let errors: [Box<dyn std::error::Error>; 2] =
        [world.insert(orc, ()).unwrap_err().into(), world.set_parent(orc, orc).unwrap_err().into()];
    for error in errors {
        assert_mentions(&error.to_string(), &[&orc.to_string(), "not alive"]);
    }
}
