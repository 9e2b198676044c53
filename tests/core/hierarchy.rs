//! Parents, children and the active flag.

use crate::support::*;

/// Each entity is the parent of the next.
fn chain(world: &mut World, len: i32) -> Vec<Entity> {
    let all = world.spawn_batch((0..len).map(Hp));
    for pair in all.windows(2) {
        world.set_parent(pair[1], pair[0]).unwrap();
    }
    all
}

#[test]
fn both_sides_agree_after_re_parenting() {
    let mut world = World::new();
    let [old, new, moved, stays] = numbered(&mut world);
    for (child, parent) in [(moved, old), (stays, old), (moved, new)] {
        world.set_parent(child, parent).unwrap();
    }
    assert_eq!(
        (world.parent(moved), world.children(old), world.children(new)),
        (Some(new), &[stays][..], &[moved][..])
    );
}

#[test]
fn both_sides_agree_after_remove_parent() {
    let mut world = World::new();
    let all = chain(&mut world, 2);
    assert_eq!(world.remove_parent(all[1]), Some(all[0]));
    assert_eq!((world.parent(all[1]), world.children(all[0])), (None, &[][..]));
}

#[test]
fn despawn_takes_descendants_and_leaves_the_parent() {
    let mut world = World::new();
    let all = chain(&mut world, 4);
    world.despawn(all[1]);
    assert_eq!(world.entities(), [all[0]]);
    assert_eq!(world.children(all[0]), []);
}

#[test]
fn a_cycle_is_an_error_and_changes_nothing() {
    let mut world = World::new();
    let all = chain(&mut world, 3);
    for &parent in &all {
        assert!(matches!(world.set_parent(all[0], parent), Err(ParentError::Cycle { .. })));
    }
    assert_eq!(world.hierarchy().ancestors(all[2]).collect::<Vec<_>>(), [all[1], all[0]]);
}

#[test]
#[cfg_attr(miri, ignore = "too long")]
fn a_chain_100_000_deep_overflows_no_stack() {
    let mut world = World::new();
    let all = chain(&mut world, 100_000);
    assert!(world.set_parent(all[0], all[99_999]).is_err());
    world.set_active(all[0], false);
    assert_eq!(world.view::<&Hp>().count(), 0);
    world.set_active(all[0], true);
    assert_eq!(world.view::<&Hp>().count(), 100_000);
    world.despawn(all[0]);
    assert_eq!(world.len(), 0);
}

#[test]
fn an_inactive_entity_keeps_its_data_and_is_not_updated() {
    #[update]
    fn heal(hp: &mut Hp) {
        hp.0 += 1;
    }
    let mut world = world_with(systems![heal]);
    let orc = world.spawn(Hp(1));
    world.set_active(orc, false);
    world.update(0.0);
    assert_eq!(world.get(orc), Some(&Hp(1)));
    world.set_active(orc, true);
    world.update(0.0);
    assert_eq!(world.get(orc), Some(&Hp(2)));
}

#[test]
fn descendants_count_as_inactive_and_keep_their_own_flags() {
    let mut world = World::new();
    let all = chain(&mut world, 4);
    let active = |world: &World| [0, 1, 2, 3].map(|n| world.is_active(all[n]));
    world.set_active(all[2], false);
    world.set_active(all[0], false);
    world.set_active(all[1], true);
    assert_eq!(active(&world), [false; 4]);
    world.set_active(all[0], true);
    assert_eq!(active(&world), [true, true, false, false]);
}

#[test]
fn moving_under_an_inactive_parent_and_away_runs_hooks() {
    #[on_add]
    #[on_remove]
    fn change(hp: &Hp, cause: Cause) {
        note!("{} {cause:?}", hp.0);
    }
    let mut world = world_with(systems![change]);
    let [shelf, orc] = numbered(&mut world);
    world.set_active(shelf, false);
    assert_eq!(
        notes(|| (world.set_parent(orc, shelf), world.remove_parent(orc))),
        ["1 Deactivate", "1 Activate"]
    );
}

#[test]
fn a_spawned_child_is_last_and_follows_its_parents_state() {
    let mut world = World::new();
    let parent = world.spawn(());
    let first = world.spawn_child(parent, ());
    world.set_active(parent, false);
    let second = world.spawn_child(parent, ());
    assert_eq!(world.children(parent), [first, second]);
    assert!(!world.is_active(second));
    world.set_active(parent, true);
    assert!(world.is_active(second));
}

#[test]
fn a_child_of_a_dead_parent_is_never_spawned() {
    let mut world = World::new();
    let child = world.spawn_child(Entity::DEAD, ());
    assert!(!world.contains(child) && world.is_empty());
}

#[test]
#[cfg_attr(miri, ignore = "too long")]
fn a_large_family_keeps_its_order_however_children_leave_and_return() {
    for chance_of_reading in [0.0, 0.01, 1.0] {
        let mut random = Random::new(3);
        let mut world = World::new();
        let parent = world.spawn(());
        let mut model: Vec<_> = (0..1000).map(|_| world.spawn_child(parent, ())).collect();
        while !model.is_empty() {
            let child = model.remove(random.range(0..model.len()));
            if random.chance(0.7) {
                world.remove_parent(child);
                world.set_parent(child, parent).unwrap();
                model.push(child);
            } else {
                world.despawn(child);
            }
            if random.chance(chance_of_reading) || model.len() == 300 {
                assert_eq!(world.children(parent), model);
            }
        }
        assert!(world.hierarchy().is_empty());
    }
}

#[test]
#[cfg_attr(miri, ignore = "too long")]
fn exactly_the_descendants_are_refused_as_parents() {
    let mut random = Random::new(5);
    let mut world = World::new();
    let all = world.spawn_batch([(); 40]);
    for _ in 0..5000 {
        let child = *random.pick(&all).unwrap();
        let parent = *random.pick(&all).unwrap();
        let is_cycle = child == parent || world.hierarchy().ancestors(parent).any(|up| up == child);
        assert_eq!(world.set_parent(child, parent).is_err(), is_cycle);
    }
}
