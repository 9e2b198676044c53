//! When `#[on_add]` and `#[on_remove]` run, and what they see.

use crate::support::*;

#[on_add(without(Frozen))]
fn add(hp: &Hp, cause: Cause) {
    note!("+{} {cause:?}", hp.0);
}

#[on_remove(without(Frozen))]
fn remove(hp: &Hp, cause: Cause) {
    note!("-{} {cause:?}", hp.0);
}

/// What the two hooks see when `action` is done to an entity with `Hp(1)`.
fn seen<R>(action: impl FnOnce(&mut World, Entity) -> R) -> Vec<String> {
    let mut world = world_with(systems![add, remove]);
    let orc = world.spawn(Hp(1));
    notes(|| action(&mut world, orc))
}

#[test]
fn spawning_and_despawning_pair_up() {
    assert_eq!(
        seen(|world, orc| (world.despawn(orc), world.spawn(Hp(2)), world.spawn(Enemy))),
        ["-1 Despawn", "+2 Spawn"]
    );
}

#[test]
fn removing_and_inserting_pair_up() {
    assert_eq!(
        seen(|world, orc| (
            world.remove::<Hp>(orc),
            world.remove::<Hp>(orc),
            world.insert(orc, Hp(2))
        )),
        ["-1 Remove", "+2 Insert"]
    );
}

#[test]
fn switching_off_and_on_pairs_up() {
    assert_eq!(
        seen(|world, orc| [false, false, true, true].map(|on| world.set_active(orc, on))),
        ["-1 Deactivate", "+1 Activate"]
    );
}

#[test]
fn gaining_and_losing_an_excluded_type_count() {
    assert_eq!(
        seen(|world, orc| (world.insert(orc, Frozen), world.remove::<Frozen>(orc))),
        ["-1 Insert", "+1 Remove"]
    );
}

#[test]
fn a_bundle_is_one_change() {
    assert_eq!(
        seen(|world, _| {
            let bare = world.spawn(());
            (world.insert(bare, (Hp(2), Frozen)), world.spawn((Hp(3), Frozen)))
        }),
        NOTHING
    );
}

#[test]
fn an_inactive_entity_matches_no_hook() {
    assert_eq!(
        seen(|world, orc| (
            world.set_active(orc, false),
            world.remove::<Hp>(orc),
            world.insert(orc, Hp(2)),
            world.despawn(orc)
        )),
        ["-1 Deactivate"]
    );
}

#[test]
fn clear_runs_on_remove() {
    assert_eq!(seen(|world, _| world.clear()), ["-1 Clear"]);
}

#[test]
fn overwriting_runs_no_hook() {
    assert_eq!(seen(|world, orc| world.insert(orc, (Hp(2), Armor(1)))), NOTHING);
}

#[test]
fn dropping_a_world_runs_no_hook() {
    assert_eq!(seen(|world, _| drop(std::mem::take(world))), NOTHING);
}

#[test]
fn overwrite_hooks_see_the_old_value_and_then_the_new() {
    #[on_add(overwrite)]
    fn new(hp: &Hp, cause: Cause) {
        add(hp, cause);
    }
    #[on_remove(overwrite)]
    fn old(hp: &Hp, cause: Cause) {
        remove(hp, cause);
    }
    let mut world = world_with(systems![new, old]);
    let orc = world.spawn(Hp(1));
    assert_eq!(
        notes(|| (world.insert(orc, Hp(2)), world.insert_missing(orc, Hp(3)))),
        ["-1 Overwrite", "+2 Overwrite"]
    );
}

#[test]
fn a_hook_has_a_dt_of_zero() {
    #[update]
    fn breed(commands: &mut Commands) {
        commands.spawn(Hp(1));
    }
    #[on_add]
    fn born(_: &Hp, dt: f32) {
        note!("{dt}");
    }
    let mut world = world_with(systems![breed, born]);
    assert_eq!(notes(|| world.update(0.5)), ["0"]);
}

#[test]
fn a_new_system_meets_the_entities_in_spawn_order() {
    let mut world = World::new();
    let [first, second, _] = numbered(&mut world);
    world.despawn(first);
    world.spawn(Hp(3));
    world.insert(second, Enemy).unwrap();
    assert_eq!(
        notes(|| world.add_system(systems![add])),
        ["+1 SystemAdded", "+2 SystemAdded", "+3 SystemAdded"]
    );
}

#[test]
fn a_removed_system_takes_leave_once() {
    let mut world = World::new();
    let hooks = world.add_system(systems![add, remove]);
    let orc = world.spawn(Hp(1));
    assert_eq!(notes(|| (world.remove_system(hooks), world.despawn(orc))), ["-1 SystemRemoved"]);
}

#[test]
fn hooks_added_during_an_update_miss_the_rest_of_it() {
    #[update]
    fn install(world: &mut World) {
        if world.is_empty() {
            world.add_system(systems![add]);
            world.spawn(Hp(1));
        }
    }
    let mut world = world_with(systems![install]);
    assert_eq!(notes(|| (world.update(0.0), world.update(0.0))), ["+1 SystemAdded"]);
}

#[test]
fn despawning_a_tree_runs_every_hook_children_first_before_anything_goes() {
    #[on_remove]
    fn count(hp: &Hp, all: View<&Hp>) {
        note!("{} of {}", hp.0, all.count());
    }
    let mut world = world_with(systems![count]);
    let [root, child, grandchild] = numbered(&mut world);
    world.set_parent(child, root).unwrap();
    world.set_parent(grandchild, child).unwrap();
    assert_eq!(notes(|| world.despawn(root)), ["2 of 3", "1 of 3", "0 of 3"]);
}

#[test]
fn a_component_that_on_remove_inserts_again_is_there_afterwards() {
    #[on_remove]
    fn revive(me: Entity, _: &Hp, commands: &mut Commands) {
        commands.insert(me, Hp(9));
    }
    let mut world = world_with(systems![add, revive]);
    let orc = world.spawn(Hp(1));
    assert_eq!(notes(|| assert_eq!(world.remove(orc), Some(Hp(1)))), ["+9 Insert"]);
    assert_eq!(world.get(orc), Some(&Hp(9)));
}

#[test]
fn what_hooks_spawn_during_clear_is_dropped() {
    #[on_remove]
    fn split(_: &Hp, commands: &mut Commands) {
        commands.spawn(Hp(0));
    }
    let mut world = world_with(systems![split]);
    world.spawn(Hp(1));
    world.clear();
    assert_eq!(world.len(), 0);
}

#[test]
fn no_hook_interrupts_a_function() {
    #[update(with(Enemy))]
    fn breed(commands: &mut Commands) {
        commands.spawn(Hp(1));
        note!("queued");
    }
    let mut world = world_with(systems![add, breed]);
    world.spawn_batch([Enemy, Enemy]);
    assert_eq!(notes(|| world.update(0.0)), ["queued", "queued", "+1 Spawn", "+1 Spawn"]);
}

#[test]
fn hooks_run_inside_a_call_on_the_world() {
    #[update]
    fn breed(world: &mut World) {
        world.spawn(Hp(1));
        note!("returned");
    }
    let mut world = world_with(systems![add, breed]);
    assert_eq!(notes(|| world.update(0.0)), ["+1 Spawn", "returned"]);
}

#[on_add]
fn chain(hp: &Hp, commands: &mut Commands) {
    if hp.0 > 0 {
        commands.spawn(Hp(hp.0 - 1));
    }
}

#[test]
#[cfg_attr(miri, ignore = "too long")]
fn a_cascade_ten_thousand_deep_ends_before_the_call_returns() {
    let mut world = world_with(systems![chain]);
    world.spawn(Hp(10_000));
    assert_eq!(world.len(), 10_001);
}

#[test]
#[cfg_attr(miri, ignore = "too long")]
fn an_endless_cascade_panics_naming_the_hook() {
    let mut world = world_with(systems![chain]);
    assert_panics(&["`chain`", "cascade"], || world.spawn(Hp(i32::MAX)));
}

#[test]
fn hooks_removed_during_an_update_see_the_rest_of_it() {
    #[update]
    fn uninstall(world: &mut World) {
        if let Some(hooks) = world.find_system("hooks") {
            world.remove_system(hooks);
            world.spawn(Hp(1));
        }
    }
    let mut world = world_with(systems![uninstall].with(systems![add, remove].named("hooks")));
    assert_eq!(notes(|| (world.update(0.0), world.update(0.0))), ["+1 Spawn", "-1 SystemRemoved"]);
}

#[test]
fn every_hook_of_a_change_runs_before_their_commands() {
    #[on_add]
    fn reject(me: Entity, _: &Hp, commands: &mut Commands) {
        commands.despawn(me);
    }
    let mut world = world_with(systems![reject, add, remove]);
    assert_eq!(notes(|| world.spawn(Hp(1))), ["+1 Spawn", "-1 Despawn"]);
}

#[test]
fn a_hook_that_clears_the_world_keeps_the_pairs() {
    #[on_remove]
    fn game_over(_: &Enemy, commands: &mut Commands) {
        commands.run(World::clear);
        commands.spawn(Hp(2));
    }
    let mut world = world_with(systems![add, remove, game_over]);
    world.spawn(Hp(1));
    let boss = world.spawn(Enemy);
    assert_eq!(notes(|| world.despawn(boss)), ["-1 Clear", "+2 Spawn"]);
}

#[test]
fn an_entity_that_is_queued_to_spawn_meets_the_hooks_added_before_it() {
    let mut world = World::new();
    let seen = notes(|| {
        world.commands(|commands| {
            commands.spawn(Hp(1));
            commands.run(|world| _ = world.add_system(systems![add]));
            commands.spawn(Hp(2));
        })
    });
    assert_eq!(seen, ["+1 SystemAdded", "+2 Spawn"]);
}
