//! Huge and deep input is refused, or handled without recursion.

use crate::support::*;

const LONG: usize = 100_000;

components! { struct Tree(Vec<Tree>); }

fn tree(depth: usize) -> Tree {
    (1..depth).fold(Tree(vec![]), |inner, _| Tree(vec![inner]))
}

#[test]
fn deep_brackets_are_refused() {
    for start in ["(entities: [(Name: ", "(prefabs: {", "(resources: (Wind: ", "(format: "] {
        for bracket in ["(", "[", "{", "Some("] {
            let error = world().load(&(start.to_owned() + &bracket.repeat(LONG))).unwrap_err();
            assert_mentions(error, &["64 deep"]);
        }
    }
}

#[test]
fn saving_has_the_same_depth_limit_as_loading() {
    // The file, its list and the entity are three of the 64.
    let mut world = world_of::<Tree>();
    world.spawn(tree(61));
    let (copy, all) = loaded::<Tree>(&world.save().unwrap());
    assert_has(&copy, all[0], tree(61));
    world.spawn(tree(62));
    assert_mentions(world.save().unwrap_err(), &["Tree", "64 deep"]);
}

#[test]
fn an_oversized_file_is_refused() {
    let folder = Folder::new();
    let path = folder.0.join("huge.ron");
    std::fs::File::create(&path).unwrap().set_len((512 << 20) + 1).unwrap();
    assert_mentions(world().load_file(path).unwrap_err(), &["huge.ron", "512 MiB"]);
}

fn prefab_chain(last: &str) -> String {
    let links: String = (0..LONG).map(|n| format!(r#""{n}": (prefab: "{}"),"#, n + 1)).collect();
    format!(r#"(prefabs: {{{links} "{LONG}": {last}}}, entities: [(prefab: "0")])"#)
}

#[test]
fn a_long_chain_of_prefabs_loads() {
    assert_eq!(names(&loaded::<()>(&prefab_chain(r#"(Name: "root")"#)).0), ["root"]);
}

#[test]
fn a_long_cycle_gets_a_short_error() {
    let error = world().load(&prefab_chain(r#"(prefab: "0")"#)).unwrap_err();
    assert!(error.problem.contains("cycle") && error.problem.len() < 500, "{error}");
}

#[test]
fn a_long_chain_of_parents_loads_saves_and_goes() {
    let links: String =
        (0..LONG).map(|n| format!(r#"(id: "{n}", parent: "{}"),"#, n + 1)).collect();
    let text = format!(r#"(entities: [{links} (id: "{LONG}", active: false)])"#);
    let mut world = world();
    world.change_level(runaway::Level::text("chain", text)).unwrap();
    let mut copy = World::new();
    let chain = copy.load(&world.save_level().unwrap()).unwrap();
    let leaf = chain.entities()[0];
    assert_eq!((copy.hierarchy().ancestors(leaf).count(), copy.is_active(leaf)), (LONG, false));
    copy.unload(chain);
    assert!(copy.is_empty());
}

components! { struct Book { text: String, page: u32 } }

/// Prefabs, of which `big` has a value of exactly 1 MiB.
fn big_prefab(others: &str) -> String {
    let text = "a".repeat((1 << 20) - r#"(text: "", page: 0)"#.len());
    format!(r#"prefabs: {{"big": (Book: (text: "{text}", page: 0)), {others}}}"#)
}

/// Holds that a text with one use of a prefab on each line, from the second, fails at use 513.
#[track_caller]
fn assert_513th_use_is_refused(world: &mut World, text: &str) {
    let error = world.load(text).unwrap_err();
    assert_eq!(error.position.unwrap().0, 514, "{error}");
    assert_mentions(error, &["512 MiB", "1048576 bytes"]);
    assert!(world.is_empty());
}

#[test]
fn entities_take_at_most_512_mib_from_prefabs() {
    let prefabs = big_prefab("");
    for entity in ["\n(prefab: \"big\"),", "\n(prefab: \"big\", Book: (page: 1)),"] {
        let entities = entity.repeat(10_000);
        let mut world = world_of::<Book>();
        assert_513th_use_is_refused(&mut world, &format!("({prefabs}, entities: [{entities}])"));
        world.load(&format!("({prefabs})")).unwrap();
        assert_513th_use_is_refused(&mut world, &format!("(entities: [{entities}])"));
    }
}

#[test]
fn prefabs_take_at_most_512_mib_from_prefabs() {
    for own in ["", "Book: (page: 1)"] {
        let link = |n| format!("\n\"{}\": (prefab: \"{n}\", {own}),", n + 1);
        let chain = (0..10_000).map(link).collect::<String>().replacen("\"0\"", "\"big\"", 1);
        let mut world = world_of::<Book>();
        assert_513th_use_is_refused(&mut world, &format!("({})", big_prefab(&chain)));
        world.load(&format!("({})", big_prefab(""))).unwrap();
        assert_513th_use_is_refused(&mut world, &format!("(prefabs: {{{chain}}})"));
    }
}

#[test]
fn a_value_that_a_prefab_replaces_no_longer_counts() {
    let long = "a".repeat(1 << 20);
    let heirs: String = (0..1000).map(|n| format!(r#""{n}": (prefab: "small"),"#)).collect();
    let text = format!(
        r#"(prefabs: {{"big": (Name: "{long}"), "small": (prefab: "big", Name: "a"), {heirs}}})"#
    );
    assert!(loaded::<()>(&text).0.has_prefab("999"));
}
