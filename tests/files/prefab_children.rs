//! Prefabs with children: their trees, their references to each other, and their overrides.

use std::collections::BTreeMap;

use crate::support::*;

components! {
    struct Gun { muzzle: Entity, ammo: u32 }
    struct Seats(BTreeMap<Entity, Option<Entity>>);
}

const PREFABS: &str = r#"prefabs: {
    "tank": (id: "hull", Name: "hull", Rival: "gun/muzzle", children: [
        (id: "turret", Name: "turret", Rival: "hull", Health: (now: 5, max: 5), children: [
            (id: "gun", prefab: "gun", Gun: (ammo: 10)),
        ]),
        (Name: "tracks", Rival: "turret"),
    ]),
    "gun": (Name: "gun", Gun: (muzzle: "muzzle", ammo: 1), children: [(id: "muzzle", Name: "muzzle")]),
}"#;

fn with_tanks(rest: &str) -> (World, Loaded) {
    let mut world = world_of::<Gun>();
    let loaded = world.load(&format!("({PREFABS}, {rest})")).unwrap();
    (world, loaded)
}

/// The names in a tree, as in `a(b c)`.
fn tree(world: &World, root: Entity) -> String {
    let children: Vec<_> = world.children(root).iter().map(|&child| tree(world, child)).collect();
    let name = &world.get::<Name>(root).unwrap().0;
    if children.is_empty() { name.clone() } else { format!("{name}({})", children.join(" ")) }
}

/// The turret, the gun and the muzzle.
fn parts_of(world: &World, hull: Entity) -> [Entity; 3] {
    let turret = world.children(hull)[0];
    let gun = world.children(turret)[0];
    [turret, gun, world.children(gun)[0]]
}

#[track_caller]
fn assert_is_a_tank(world: &World, hull: Entity) {
    assert_eq!(tree(world, hull), "hull(turret(gun(muzzle)) tracks)");
    let [turret, gun, muzzle] = parts_of(world, hull);
    assert_has(world, hull, Rival(muzzle));
    assert_has(world, turret, Rival(hull));
    assert_has(world, gun, Gun { muzzle, ammo: 10 });
    assert_has(world, world.children(hull)[1], Rival(turret));
}

#[test]
fn each_instance_refers_to_its_own_entities_however_it_is_made() {
    let (mut world, level) =
        with_tanks(r#"entities: [(id: "a", prefab: "tank"), (id: "b", prefab: "tank")]"#);
    let direct = world.spawn_prefab("tank", ()).unwrap();
    let queued = world.commands(|commands| [(); 2].map(|()| commands.spawn_prefab("tank", ())));
    for hull in [level.get("a").unwrap(), level.get("b").unwrap(), direct, queued[0], queued[1]] {
        assert_is_a_tank(&world, hull);
    }
    assert_eq!(names(&world), ["hull", "turret", "gun", "muzzle", "tracks"].repeat(5));
    assert_eq!(level.entities(), world.entities()[..10]);
}

#[test]
fn a_prefab_without_children_can_refer_to_its_instance() {
    let (mut world, mut all) = loaded::<()>(
        r#"(prefabs: {"p": (id: "me", Rival: "me")}, entities: [(prefab: "p"), (prefab: "p")])"#,
    );
    all.push(world.spawn_prefab("p", ()).unwrap());
    for entity in all {
        assert_has(&world, entity, Rival(entity));
    }
}

#[test]
fn references_are_mapped_at_any_depth_of_a_value_and_text_that_looks_like_one_stays() {
    let (mut world, _) = loaded::<Seats>(
        r#"(prefabs: {"car": (Name: "a", Seats: {"a": "b", "b": None}, children: [(id: "a"), (id: "b")])})"#,
    );
    let car = world.spawn_prefab("car", ()).unwrap();
    let &[a, b] = world.children(car) else { panic!() };
    assert_has(&world, car, Seats([(a, Some(b)), (b, None)].into()));
    assert_has(&world, car, name("a"));
}

#[test]
fn a_field_that_is_never_saved_still_reaches_each_instance() {
    components! { struct Leash { to: Entity, #[serde(default, skip_serializing)] length: u32 } }
    let (mut world, _) =
        loaded::<Leash>(r#"(prefabs: {"p": (id: "me", Leash: (to: "me", length: 3))})"#);
    let dog = world.spawn_prefab("p", ()).unwrap();
    assert_has(&world, dog, Leash { to: dog, length: 3 });
}

#[test]
fn a_file_names_an_instances_children_by_a_path() {
    let (world, level) = with_tanks(
        r#"entities: [
            (id: "spy", Rival: "boss/gun/muzzle"),
            (id: "boss", prefab: "tank"),
            (parent: "boss/turret", Name: "flag"),
        ]"#,
    );
    let boss = level.get("boss").unwrap();
    let [turret, _, muzzle] = parts_of(&world, boss);
    assert_eq!(tree(&world, boss), "hull(turret(gun(muzzle) flag) tracks)");
    assert_has(&world, level.get("spy").unwrap(), Rival(muzzle));
    assert_eq!([level.get("boss/turret"), level.get("turret")], [Some(turret), None]);
}

#[test]
fn an_entity_lists_children_of_its_own_after_those_of_its_prefab() {
    let (world, level) = with_tanks(
        r#"entities: [
            (id: "boss", prefab: "tank", children: [
                (id: "spare", prefab: "gun", sibling: 1),
                (Name: "flag", Rival: "spare/muzzle", children: [(Name: "star")]),
            ]),
            (Name: "rock"),
        ]"#,
    );
    let boss = level.get("boss").unwrap();
    assert_eq!(tree(&world, boss), "hull(turret(gun(muzzle)) tracks flag(star) gun(muzzle))");
    assert_has(&world, world.children(boss)[2], Rival(level.get("spare/muzzle").unwrap()));
}

#[test]
fn an_override_changes_one_child_of_one_instance_field_by_field() {
    let (world, level) = with_tanks(
        r#"entities: [
            (id: "boss", prefab: "tank", overrides: {
                "gun": (Gun: (ammo: 99), Player: ()),
                "turret": (Health: (now: 1), Rival: "plain/turret"),
            }),
            (id: "plain", prefab: "tank"),
        ]"#,
    );
    let [turret, gun, muzzle] = parts_of(&world, level.get("boss").unwrap());
    assert_has(&world, gun, Gun { muzzle, ammo: 99 });
    assert_has(&world, gun, Player);
    assert_has(&world, turret, Health { now: 1, max: 5 });
    assert_has(&world, turret, Rival(level.get("plain/turret").unwrap()));
    assert_is_a_tank(&world, level.get("plain").unwrap());
}

#[test]
fn overrides_from_code_go_to_the_root_alone() {
    let (mut world, _) = with_tanks("");
    let hull = world.spawn_prefab("tank", (name("mine"), Rival(Entity::DEAD))).unwrap();
    assert_eq!(tree(&world, hull), "mine(turret(gun(muzzle)) tracks)");
    assert_has(&world, hull, Rival(Entity::DEAD));
    assert_has(&world, world.children(hull)[0], Rival(hull));
}

const HEAVY: &str = r#"(prefabs: {"heavy": (
    prefab: "tank",
    overrides: {"gun": (Gun: (ammo: 20)), "gun/muzzle": (Rival: "second")},
    children: [(id: "second", parent: "turret", prefab: "gun", Rival: "hull"), (Name: "armour")],
)})"#;

#[track_caller]
fn assert_spawns_a_heavy_tank(world: &mut World) {
    world.load(HEAVY).unwrap();
    let hull = world.spawn_prefab("heavy", ()).unwrap();
    assert_eq!(tree(world, hull), "hull(turret(gun(muzzle) gun(muzzle)) tracks armour)");
    let [turret, gun, muzzle] = parts_of(world, hull);
    let second = world.children(turret)[1];
    assert_has(world, gun, Gun { muzzle, ammo: 20 });
    assert_has(world, muzzle, Rival(second));
    assert_has(world, second, Gun { muzzle: world.children(second)[0], ammo: 1 });
    assert_has(world, second, Rival(hull));
}

#[test]
fn a_prefab_that_extends_another_keeps_changes_and_adds_to_its_children() {
    let (mut world, _) = with_tanks("");
    assert_spawns_a_heavy_tank(&mut world);
    let hull = world.spawn_prefab("tank", ()).unwrap();
    assert_is_a_tank(&world, hull);
}

#[test]
fn a_saved_prefab_keeps_its_children_and_their_ids() {
    let (world, _) = with_tanks(r#"entities: [(prefab: "tank")]"#);
    let save = world.save().unwrap();
    let (mut copy, all) = loaded::<Gun>(&save);
    assert_eq!(copy.save().unwrap(), save);
    let spawned = copy.spawn_prefab("tank", ()).unwrap();
    assert_is_a_tank(&copy, all[0]);
    assert_is_a_tank(&copy, spawned);
    assert_spawns_a_heavy_tank(&mut copy);
}

#[test]
fn a_prefabs_id_hides_the_files_unless_a_slash_comes_first_and_a_save_keeps_them_apart() {
    let (world, _) = loaded::<()>(
        r#"(prefabs: {"p": (children: [(id: "1", Rival: "1"), (Rival: "/1")])}, entities: [(id: "1")])"#,
    );
    let copy = loaded::<()>(&world.save().unwrap()).0;
    for mut world in [world, copy] {
        let outer = world.entities()[0];
        let root = world.spawn_prefab("p", ()).unwrap();
        let &[first, second] = world.children(root) else { panic!() };
        assert_has(&world, first, Rival(first));
        assert_has(&world, second, Rival(outer));
    }
}

#[test]
fn an_id_with_a_slash_still_means_the_entity_that_has_it() {
    let (mut world, all) = loaded::<()>(
        r#"(prefabs: {"p": (Rival: "/a")}, entities: [(id: "a", Rival: "a/b"), (id: "/a"), (id: "a/b")])"#,
    );
    let spawned = world.spawn_prefab("p", ()).unwrap();
    assert_has(&world, spawned, Rival(all[1]));
    assert_has(&world, all[0], Rival(all[2]));
}

#[test]
fn each_child_keeps_its_own_active_flag() {
    let (mut world, level) = loaded::<()>(
        r#"(prefabs: {"p": (active: false, children: [(), (id: "off", active: false, children: [()])])},
            entities: [(prefab: "p"), (prefab: "p", overrides: {"off": (active: true)})])"#,
    );
    let spawned = world.spawn_prefab("p", ()).unwrap();
    assert_eq!(world.view::<Entity>().count(), 0);
    for root in [level[0], level[4], spawned] {
        world.set_active(root, true);
    }
    let flags: Vec<_> = world.entities().iter().map(|&entity| world.is_active(entity)).collect();
    let half = [true, true, false, false];
    assert_eq!(flags, [half, [true; 4], half].concat());
}

#[derive(Resource, Default)]
struct Seen(Vec<(String, Cause, usize)>);

#[on_add]
fn look(
    entity: Entity,
    rival: &Rival,
    names: View<&Name>,
    family: &Hierarchy,
    cause: Cause,
    seen: &mut Seen,
) {
    seen.0.push((names.get(rival.0).unwrap().0.clone(), cause, family.children(entity).len()));
}

#[test]
fn hooks_run_once_the_whole_instance_is_there() {
    let (mut world, _) = with_tanks("");
    world.insert_resource(Seen::default());
    world.add_system(systems![look]);
    world.spawn_prefab("tank", name("mine")).unwrap();
    let expected = [("muzzle", 2), ("mine", 1), ("turret", 0)];
    let expected = expected.map(|(name, children)| (name.to_owned(), Cause::Spawn, children));
    assert_eq!(world.resource::<Seen>().0, expected);
}

#[test]
fn a_clone_that_panics_in_a_child_spawns_none_of_the_instance() {
    #[derive(Component, Serialize, Deserialize)]
    struct Brittle;

    impl Clone for Brittle {
        fn clone(&self) -> Brittle {
            panic!("it broke")
        }
    }

    let (mut world, _) = loaded::<Brittle>(
        r#"(prefabs: {"p": (Name: "a", children: [(Name: "b"), (Brittle: ())])})"#,
    );
    assert_panics(&["it broke"], || world.spawn_prefab("p", ()));
    assert!(world.is_empty() && world.hierarchy().is_empty());
}

#[test]
fn an_edit_rebuilds_the_files_instances_and_shapes_later_spawns() {
    let text = |children| {
        format!(
            r#"(prefabs: {{"p": (Name: "p", children: [{children}])}}, entities: [(id: "a", prefab: "p")])"#
        )
    };
    let folder = Folder::new();
    let mut world = world();
    let level = world.load_file(folder.write("level.ron", text(r#"(Name: "old")"#))).unwrap();
    let earlier = world.spawn_prefab("p", ()).unwrap();
    folder.write("level.ron", text(r#"(Name: "new", Rival: "b"), (id: "b", Name: "b")"#));
    world.reload_changed();
    let later = world.spawn_prefab("p", ()).unwrap();
    let reloaded = level.get("a").unwrap();
    let trees = [earlier, reloaded, later].map(|root| tree(&world, root));
    assert_eq!(trees, ["p(old)", "p(new b)", "p(new b)"]);
    assert_has(&world, world.children(reloaded)[0], Rival(level.get("a/b").unwrap()));
    assert_eq!(world.len(), 2 + 3 + 3);
}

#[test]
fn an_instance_goes_with_its_level_and_is_right_in_the_next() {
    let (mut world, _) = with_tanks("");
    for _ in 0..2 {
        world
            .change_level(runaway::Level::text("tanks", r#"(entities: [(prefab: "tank")])"#))
            .unwrap();
        assert_eq!(world.len(), 5);
        assert_is_a_tank(&world, world.entities()[0]);
    }
    let (copy, all) = loaded::<Gun>(&world.save_level().unwrap());
    assert_is_a_tank(&copy, all[0]);
}

#[test]
fn a_mistake_gets_its_place_and_its_fix() {
    let tank = r#""tank": (id: "hull", children: [(id: "turret")])"#;
    for (prefab, words) in [
        (r#"children: [(Rival: §"wheal"), (id: "wheel")]"#, "did you mean `wheel`"),
        (r#"children: [(prefab: §"tnak")]"#, "did you mean `tank`"),
        (r#"children: [(§Helth: ())]"#, "did you mean `Health`"),
        (r#"§childern: []"#, "did you mean `children`"),
        (r#"children: §(Name: "a")"#, "`[` to start the list of children"),
        (r#"children: [§"tank"]"#, r#"(prefab: "name")"#),
        (r#"children: [(id: "a"), (id: §"a")]"#, "the id `a` already"),
        (r#"children: [(id: §"/a")]"#, "start with `/`"),
        (r#"children: [(parent: §"later"), (id: "later")]"#, "nothing before this"),
        (r#"children: [(§sibling: 1)]"#, "in the order that you want"),
        (r#"§parent: "a""#, "put it on an entity"),
        (r#"prefab: "tank", children: [(id: §"turret")]"#, "with `overrides`"),
        (r#"prefab: "tank", overrides: {§"turet": ()}"#, "did you mean `turret`"),
        (r#"prefab: "tank", overrides: {§"hull": ()}"#, "no child `hull`"),
        (r#"prefab: "tank", overrides: {"turret": (), "turret": §()}"#, "keep or rename one"),
        (r#"prefab: "tank", overrides: {"turret": (§children: [])}"#, "give it a `parent`"),
        (r#"prefab: "tank", overrides: {"turret": (§overrides: {})}"#, "by a path"),
        (r#"prefab: "tank", overrides: {"turret": (§prefab: "tank")}"#, "only change components"),
        (r#"prefab: "tank", overrides: §(turret: ())"#, "`{` to start a map"),
        (r#"overrides: {§"turret": ()}"#, "add a `prefab`"),
    ] {
        assert_refused(&format!(r#"(prefabs: {{{tank}, "p": ({prefab})}})"#), &[words]);
    }
    for (entities, words) in [
        (r#"(id: "a", prefab: "tank"), (Rival: §"turret")"#, "did you mean `a/turret`"),
        (r#"(id: "a", prefab: "tank"), (id: §"a/turret")"#, "keep or rename one"),
        (r#"(id: "a", prefab: "tank", parent: §"a/turret")"#, "cycle"),
        (r#"(prefab: "tank", overrides: {"turret": (Health: (§nwo: 1))})"#, "did you mean `now`"),
    ] {
        assert_refused(&format!("(prefabs: {{{tank}}}, entities: [{entities}])"), &[words]);
    }
}

#[test]
fn checking_a_folder_goes_on_after_a_broken_prefab_with_children() {
    let folder = Folder::new();
    folder.write(
        "level.ron",
        r#"(prefabs: {
            "ids": (children: [(id: "a"), (id: "a")]),
            "twice": (children: [(), ()]),
            "twice": (children: [(Name: 1), (prefab: "ids")]),
            "user": (children: [(prefab: "ids"), (prefab: "twice"), (prefab: "absent")]),
        }, entities: [(prefab: "user"), (prefab: "ids", Name: 2)])"#,
    );
    let errors = world().check_levels(&folder.0).unwrap_err().errors;
    let lines: Vec<_> = errors.iter().map(|error| error.position.unwrap().0).collect();
    assert_eq!(lines, [2, 4, 4, 5, 6]);
}

#[test]
fn an_instance_is_whole_after_a_restore_and_when_it_is_duplicated() {
    let mut world = world_of::<Gun>();
    let before_prefabs = world.snapshot().unwrap();
    world.load(&format!("({PREFABS})")).unwrap();
    let first = world.spawn_prefab("tank", ()).unwrap();
    let ids = world.entities();
    world.restore(&before_prefabs);
    assert_eq!(world.spawn_prefab("tank", ()).unwrap(), first);
    assert_eq!(world.entities(), ids);
    assert_is_a_tank(&world, first);
    let twin = world.duplicate(first).unwrap();
    assert_eq!(tree(&world, twin), "hull(turret(gun(muzzle)) tracks)");
}

#[test]
fn a_resumed_world_spawns_the_same_instance_even_if_it_refers_to_a_dead_entity() {
    let (mut world, all) = loaded::<Seats>(
        r#"(prefabs: {"car": (Seats: {"seat": "driver"}, children: [(id: "seat")])},
            entities: [(id: "driver"), (prefab: "car")])"#,
    );
    world.despawn(all[0]);
    let mut copy = world_of::<Seats>();
    copy.resume(&world.save().unwrap()).unwrap();
    let cars = [world, copy].map(|mut world| {
        let car = world.spawn_prefab("car", ()).unwrap();
        assert_has(&world, car, Seats([(world.children(car)[0], Some(all[0]))].into()));
        car
    });
    assert_eq!(cars[0], cars[1]);
}
