//! `stats`, `inspect` and `explain`.

use std::cell::Cell;
use std::time::Duration;

use crate::support::*;

#[update(without(Frozen))]
fn fight(_: &mut Hp, _: &Armor) {}

#[update]
fn idle() {}

fn explain(change: impl FnOnce(&mut World, Entity)) -> String {
    let mut world = world_with(systems![fight, idle].named("combat"));
    let orc = world.spawn((Hp(1), Armor(1)));
    change(&mut world, orc);
    world.explain(orc).to_string()
}

#[test]
fn stats_list_the_tree_with_matched_entities() {
    let mut world = world_with(systems![idle].with(systems![fight].named("inner")).named("outer"));
    let all = world.spawn_batch([(Hp(1), Armor(1)); 4]);
    world.insert(all[0], Frozen).unwrap();
    world.set_active(all[1], false);
    let stats = world.stats();
    let rows: Vec<_> =
        stats.systems.iter().map(|row| (row.name.as_str(), row.depth, row.matched)).collect();
    assert_eq!(
        rows,
        [("outer", 0, None), ("idle", 1, None), ("inner", 1, None), ("fight", 2, Some(2))]
    );
    assert_mentions(&stats.to_string(), &["4 entities", "\n    fight", "2 entities"]);
}

#[test]
fn stats_have_times_only_while_profiling() {
    thread_local!(static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) });
    #[update]
    fn slow() {
        NOW.set(NOW.get() + Duration::from_millis(3));
    }
    let mut world = world_with(systems![slow, idle].fixed_step(0.5));
    let times = |world: &mut World| {
        world.update(1.0);
        world
            .stats()
            .systems
            .iter()
            .map(|row| row.time.map(|time| time.as_millis()))
            .collect::<Vec<_>>()
    };
    assert_eq!(times(&mut world), [None; 3]);
    world.set_profiler(Some(|| NOW.get()));
    for _ in 0..2 {
        assert_eq!(times(&mut world), [Some(6), Some(6), Some(0)]);
    }
    world.set_profiling(false);
    assert_eq!(times(&mut world), [None; 3]);
}

#[test]
fn inspect_names_components_and_family() {
    let mut world = World::new();
    let (parent, orc) = (world.spawn(()), world.spawn((Hp(1), Enemy)));
    world.set_parent(orc, parent).unwrap();
    let found = world.inspect(orc);
    assert_eq!(sorted(&found.components), ["Enemy", "Hp"]);
    assert_eq!((found.parent, world.inspect(parent).children), (Some(parent), vec![orc]));
}

#[test]
fn explain_says_when_a_function_matches() {
    assert_mentions(&explain(|_, _| {}), &["`fight` matches"]);
}

#[test]
fn explain_names_a_missing_component() {
    assert_mentions(
        &explain(|world, orc| assert!(world.remove::<Armor>(orc).is_some())),
        &["`fight` needs `Armor`"],
    );
}

#[test]
fn explain_names_an_excluded_component() {
    assert_mentions(
        &explain(|world, orc| world.insert(orc, Frozen).unwrap()),
        &["`fight` excludes `Frozen`"],
    );
}

#[test]
fn explain_names_an_inactive_ancestor() {
    let text = explain(|world, orc| {
        let shelf = world.spawn(());
        world.set_parent(orc, shelf).unwrap();
        world.set_active(shelf, false);
    });
    assert_mentions(&text, &["ancestor 1v1 is inactive"]);
}

#[test]
fn explain_names_a_paused_list() {
    assert_mentions(
        &explain(|world, _| {
            world.clock_mut(world.find_system("combat").unwrap()).unwrap().set_paused(true)
        }),
        &["`combat`", "paused"],
    );
}

#[test]
fn explain_says_when_the_entity_is_dead() {
    assert_mentions(&explain(|world, _| world.clear()), &["not alive"]);
}

#[test]
fn explain_names_a_missing_resource() {
    #[derive(Resource)]
    struct Gale;

    #[update]
    fn blow(_: Entity, _: &Gale) {}

    let mut world = World::new();
    world.add_system(systems![blow]);
    let leaf = world.spawn(());
    assert_eq!(world.explain(leaf).functions[0].to_string(), "`blow` needs the resource `Gale`");
    world.insert_resource(Gale);
    assert!(world.explain(leaf).functions[0].obstacles.is_empty());
}
