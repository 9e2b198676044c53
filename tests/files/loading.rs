//! What `load` and `unload` do to a world.

use crate::support::*;

#[test]
fn the_race_loads_as_written() {
    let mut world = world();
    let race = world.load(RACE).unwrap();
    let [alice, bob, cap] = world.entities()[..] else { panic!("three entities") };
    assert_eq!(["alice", "bob", "cap"].map(|id| race.get(id)), [Some(alice), Some(bob), None]);
    assert_has(&world, alice, Position(Vec3::ZERO));
    assert_has(&world, alice, Velocity(Vec3::ZERO));
    assert_has(&world, alice, Acceleration(Vec3::Z));
    assert_has(&world, alice, Health { now: 5, max: 5 });
    assert_has(&world, alice, Rival(bob));
    assert_has(&world, alice, Mood::Eager);
    assert_has(&world, bob, Position(vec3(5.0, 0.0, 0.0)));
    assert_has(&world, bob, Velocity(vec3(0.0, 0.0, 10.0)));
    assert_has(&world, bob, Health { now: 3, max: 5 });
    assert_has(&world, cap, name("cap"));
    assert_eq!([alice, bob].map(|runner| world.has::<Player>(runner)), [false, true]);
    assert_eq!((world.parent(cap), world.is_active(cap)), (Some(bob), false));
    assert_eq!(world.resource::<Wind>(), &Wind(Vec3::X));
}

#[test]
fn any_key_may_be_left_out() {
    for text in [
        "",
        " \n",
        "\u{feff}",
        "// soon",
        "()",
        "(format: 1)",
        "(prefabs: {}, resources: (), entities: [])",
    ] {
        assert!(loaded::<()>(text).0.is_empty(), "{text}");
    }
}

#[test]
fn keys_prefabs_and_parents_come_in_any_order() {
    let (world, all) = loaded::<()>(
        r#"(entities: [(Player: (), parent: "p", prefab: "a"), (Mood: Tired, id: "p")],
            prefabs: {"a": (prefab: "b"), "b": (Name: "b")}, format: 1)"#,
    );
    assert_eq!((names(&world), world.parent(all[0])), (vec!["b"], Some(all[1])));
}

#[test]
fn one_level_loaded_twice_is_two_sets() {
    let mut world = world();
    for race in [world.load(RACE).unwrap(), world.load(RACE).unwrap()] {
        let [alice, bob, cap] = race.entities()[..] else { panic!("three entities") };
        assert_has(&world, alice, Rival(bob));
        assert_eq!(world.children(bob), [cap]);
    }
    assert_eq!(world.len(), 6);
}

#[test]
fn unloading_despawns_only_what_the_file_brought_and_its_descendants() {
    let mut world = world();
    let kept = world.load(RACE).unwrap();
    let race = world.load(RACE).unwrap();
    world.spawn_child(race.get("bob").unwrap(), ());
    world.despawn(race.get("alice").unwrap());
    let heir = world.spawn(());
    world.unload(race);
    assert_eq!(world.entities(), [kept.entities(), vec![heir]].concat());
}

#[derive(Resource, Default)]
struct Seen(Vec<(Cause, i32, f32, usize)>);

#[on_add]
fn look(
    rival: &Rival,
    cause: Cause,
    all: View<&Health>,
    wind: &Wind,
    family: &Hierarchy,
    seen: &mut Seen,
) {
    seen.0.push((cause, all.get(rival.0).unwrap().now, wind.0.x, family.children(rival.0).len()));
}

#[test]
fn hooks_run_with_cause_load_once_the_whole_file_is_in_place() {
    let mut world = world();
    world.insert_resource(Seen::default());
    world.add_system(systems![look]);
    world.load(RACE).unwrap();
    assert_eq!(world.resource::<Seen>().0, [(Cause::Load, 3, 1.0, 1)]);
}

#[test]
fn a_child_of_an_inactive_entity_wakes_with_it() {
    let (mut world, all) = loaded::<()>(r#"(entities: [(parent: "p"), (id: "p", active: false)])"#);
    assert!(!world.is_active(all[0]));
    world.set_active(all[1], true);
    assert!(world.is_active(all[0]));
}

#[test]
fn built_in_components_have_defaults_for_omitted_fields() {
    let (world, all) = loaded::<()>("(entities: [(Timer: (duration: 2))])");
    assert_has(&world, all[0], Timer::once(2.0));
}
