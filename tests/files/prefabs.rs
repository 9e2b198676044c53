//! Inheriting from prefabs, overriding them, and spawning them.

use std::collections::BTreeMap;

use crate::support::*;

components! {
    struct Kit { mood: Mood, spare: Option<i32>, stock: BTreeMap<String, u8>, health: Health }
    #[derive(Default)]
    #[serde(default, rename_all = "kebab-case")]
    struct Engine { top_speed: i32, fuel_left: i32 }
    struct Duel { foe: Entity, second: Entity }
}

const KIT: &str =
    r#"(mood: Fleeing(speed: 2), spare: 4, stock: {"a": 1}, health: (now: 1, max: 2))"#;

fn kit() -> Kit {
    Kit {
        mood: Mood::Fleeing { speed: 2.0 },
        spare: Some(4),
        stock: [("a".into(), 1)].into(),
        health: Health { now: 1, max: 2 },
    }
}

/// The value of an entity that has `own` over a prefab with `inherited`.
fn overridden<T: Component + Clone + runaway::Savable>(key: &str, inherited: &str, own: &str) -> T {
    let (world, all) = loaded::<T>(&format!(
        r#"(prefabs: {{"p": ({key}: {inherited})}}, entities: [(prefab: "p", {key}: {own})])"#
    ));
    world.get::<T>(all[0]).unwrap().clone()
}

#[test]
fn a_value_is_the_same_in_a_prefab_as_in_an_entity() {
    let (mut world, mut all) = loaded::<Kit>(&format!(
        r#"(prefabs: {{"p": (Kit: {KIT})}}, entities: [(prefab: "p"), (Kit: {KIT})])"#
    ));
    all.push(world.spawn_prefab("p", ()).unwrap());
    all.into_iter().for_each(|entity| assert_has(&world, entity, kit()));
}

#[test]
fn named_fields_override_one_by_one() {
    assert_eq!(overridden::<Kit>("Kit", KIT, "(spare: None)"), Kit { spare: None, ..kit() });
    assert_eq!(overridden::<Kit>("Kit", KIT, "( /* as it is */ )"), kit());
    let chasing = overridden::<Mood>("Mood", "Chasing(speed: 1, range: 2)", "Chasing(range: 3)");
    assert_eq!(chasing, Mood::Chasing { speed: 1.0, range: 3.0 });
}

#[test]
fn fields_with_raw_names_override_one_by_one() {
    let engine: Engine =
        overridden("Engine", "(r#top-speed: 1, r#fuel-left: 2)", "(r#fuel-left: 3)");
    assert_eq!(engine, Engine { top_speed: 1, fuel_left: 3 });
}

#[test]
fn any_other_value_replaces_whole() {
    assert_eq!(
        overridden::<Kit>("Kit", KIT, r#"(stock: {"b": 2})"#).stock,
        [("b".into(), 2)].into()
    );
    let fleeing = overridden::<Mood>("Mood", "Chasing(speed: 1, range: 2)", "Fleeing(speed: 3)");
    assert_eq!(fleeing, Mood::Fleeing { speed: 3.0 });
}

#[test]
fn a_later_file_may_extend_a_prefab_even_after_its_file_is_unloaded() {
    let mut world = world();
    let race = world.load(RACE).unwrap();
    world.unload(race);
    let text = r#"(prefabs: {"giant": (prefab: "runner", Health: (max: 9))}, entities: [(prefab: "giant")])"#;
    let giant = world.load(text).unwrap().entities()[0];
    assert_has(&world, giant, Health { now: 5, max: 9 });
}

#[test]
fn a_later_file_replaces_a_prefab_of_the_same_name() {
    let (mut world, _) = loaded::<()>(RACE);
    world.load(r#"(prefabs: {"runner": (Player: ())})"#).unwrap();
    let runner = world.spawn_prefab("runner", ()).unwrap();
    assert!(world.has::<Player>(runner) && !world.has::<Health>(runner));
}

#[test]
fn an_id_means_an_entity_of_the_file_that_it_is_written_in() {
    let (mut world, old) = loaded::<Duel>(
        r#"(prefabs: {"p": (Duel: (foe: "bob", second: "bob"))}, entities: [(id: "bob")])"#,
    );
    let text = r#"(entities: [(id: "bob"), (prefab: "p", Rival: "bob", Duel: (second: "bob"))])"#;
    let new = world.load(text).unwrap().entities();
    assert_has(&world, new[1], Rival(new[0]));
    assert_has(&world, new[1], Duel { foe: old[0], second: new[0] });
}

#[test]
fn a_spawned_prefab_takes_overrides_and_additions() {
    let (mut world, _) = loaded::<()>(RACE);
    let direct = world.spawn_prefab("sprinter", (Position(Vec3::Y), Player)).unwrap();
    let queued =
        world.commands(|commands| commands.spawn_prefab("sprinter", (Position(Vec3::Y), Player)));
    for entity in [direct, queued] {
        assert_has(&world, entity, Position(Vec3::Y));
        assert_has(&world, entity, Velocity(Vec3::Z * 10.0));
        assert_has(&world, entity, Player);
    }
}

#[derive(Resource, Default)]
struct Seen(Vec<(i32, Cause)>);

#[on_add]
fn look(health: &Health, cause: Cause, seen: &mut Seen) {
    seen.0.push((health.now, cause));
}

#[test]
fn hooks_see_a_spawned_prefab_once_with_its_overrides() {
    let (mut world, _) = loaded::<()>(RACE);
    world.insert_resource(Seen::default());
    world.add_system(systems![look]);
    world.resource_mut::<Seen>().0.clear();
    world.spawn_prefab("runner", Health { now: 1, max: 1 }).unwrap();
    assert_eq!(world.resource::<Seen>().0, [(1, Cause::Spawn)]);
}

#[test]
fn the_active_flag_is_inherited_unless_overridden() {
    let (mut world, mut all) = loaded::<()>(
        r#"(prefabs: {"p": (active: false)}, entities: [(prefab: "p"), (prefab: "p", active: true)])"#,
    );
    all.push(world.spawn_prefab("p", ()).unwrap());
    assert_eq!([0, 1, 2].map(|n| world.is_active(all[n])), [false, true, false]);
}

#[test]
fn spawning_an_unknown_prefab_names_the_nearest() {
    let (mut world, _) = loaded::<()>(RACE);
    assert_mentions(world.spawn_prefab("runer", ()).unwrap_err(), &["`runer`", "`runner`"]);
}

#[test]
fn a_queued_unknown_prefab_is_logged_and_never_lives() {
    if child_path().is_some() {
        let mut world = world();
        let ghost = world.commands(|commands| commands.spawn_prefab("ghost", Player));
        world.spawn(());
        return assert!(!world.contains(ghost));
    }
    let child =
        run_child("prefabs::a_queued_unknown_prefab_is_logged_and_never_lives", ".".as_ref(), None);
    assert!(child.status.success());
    assert_mentions(String::from_utf8_lossy(&child.stderr), &["unknown prefab `ghost`"]);
}

#[test]
fn a_prefab_spawns_after_a_restore_has_replaced_the_groups() {
    let mut other = world();
    other.spawn((Player, name("other")));
    other.spawn(Mood::Eager);
    let snapshots = [world().snapshot().unwrap(), other.snapshot().unwrap()];
    let (mut world, _) = loaded::<()>(RACE);
    for snapshot in &snapshots {
        world.restore(snapshot);
        for _ in 0..2 {
            let runner = world.spawn_prefab("runner", ()).unwrap();
            assert_has(&world, runner, Health { now: 5, max: 5 });
        }
    }
}
