//! Prefabs that contain themselves, multiply, or nest very deep.

use crate::support::*;

#[test]
fn a_prefab_that_contains_itself_is_refused() {
    assert_refused(
        r#"(prefabs: {§"a": (children: [(children: [(prefab: "a")])])})"#,
        &[r#""a" contains itself"#],
    );
    assert_refused(
        "(prefabs: {\"z\": (prefab: \"a\"), §\"a\": (children: [(prefab: \"b\")]),\n\"b\": (prefab: \"a\")})",
        &["contain each other", r#""b" at 2:1"#],
    );
}

/// Prefabs `0` to `last`, a line each, in which each has ten children of the one before.
fn tenfold(last: usize, leaf: &str) -> String {
    let prefab = |n: usize| {
        let children = format!(r#"(prefab: "{}"),"#, n - 1).repeat(10);
        format!("\n\"{n}\": (children: [{children}]),")
    };
    format!(r#""0": ({leaf}),{}"#, (1..=last).map(prefab).collect::<String>())
}

#[test]
fn prefabs_that_multiply_are_refused_at_the_first_one_that_is_too_large() {
    let mut world = world();
    let error = world.load(&format!("(prefabs: {{{}}})", tenfold(100, ""))).unwrap_err();
    assert_mentions(error, &[r#"prefab "5""#, "100,000", "adds 11111"]);
    assert!(!world.has_prefab("0"));
}

#[test]
fn a_prefab_has_at_most_100_000_entities_whichever_file_they_come_from() {
    let mut world = world();
    world.load(&format!("(prefabs: {{{}}})", tenfold(4, ""))).unwrap();
    // That makes 1 + 9 × 11,111 entities.
    let children = r#"(prefab: "4"),"#.repeat(9);
    world.load(&format!(r#"(prefabs: {{"full": (children: [{children}])}})"#)).unwrap();
    world.spawn_prefab("full", ()).unwrap();
    assert_eq!(world.len(), 100_000);
    let error = world.load(r#"(prefabs: {"more": (prefab: "full", children: [()])})"#).unwrap_err();
    assert_mentions(error, &[r#""more""#, "100,000"]);
}

#[test]
fn a_child_counts_as_64_bytes_towards_what_a_file_takes_from_prefabs() {
    let mut world = world();
    let children = "(),".repeat(1 << 14);
    world.load(&format!(r#"(prefabs: {{"p": (children: [{children}])}})"#)).unwrap();
    // Each use is 2¹⁴ × 64 bytes, which is 1 MiB.
    let entities = "\n(prefab: \"p\"),".repeat(10_000);
    let prefabs: String = (0..10_000).map(|n| format!("\n\"{n}\": (prefab: \"p\"),")).collect();
    for text in [format!("(entities: [{entities}])"), format!("(prefabs: {{{prefabs}}})")] {
        let error = world.load(&text).unwrap_err();
        assert_eq!(error.position.unwrap().0, 1 + 513, "{error}");
        assert_mentions(error, &["512 MiB"]);
    }
}

#[test]
fn large_values_and_long_ids_count_for_each_child_that_gets_them() {
    let long = "a".repeat(1 << 20);
    let values = format!("(prefabs: {{{}}})", tenfold(3, &format!("Name: {long:?}")));
    let children: String = (0..1000).map(|n| format!(r#"(id: "{n}"),"#)).collect();
    let wide = format!(r#""wide": (children: [{children}])"#);
    let instance = format!(r#"(id: "{long}", prefab: "wide")"#);
    let in_prefab = format!(r#"(prefabs: {{{wide}, "p": (children: [{instance}])}})"#);
    let in_level = format!("(prefabs: {{{wide}}}, entities: [{instance}])");
    for text in [values, in_prefab, in_level] {
        assert_mentions(world().load(&text).unwrap_err(), &["512 MiB"]);
    }
}

/// Each prefab has the next as its only child, and refers to it.
fn chain(depth: usize) -> String {
    let link = |n| format!(r#""{n}": (Rival: "a", children: [(id: "a", prefab: "{}")]),"#, n + 1);
    format!(r#"(prefabs: {{{} "{depth}": ()}})"#, (0..depth).map(link).collect::<String>())
}

#[test]
fn prefabs_nest_deeper_than_brackets_can_and_are_saved_so() {
    let (world, _) = loaded::<()>(&chain(100));
    let (mut copy, _) = loaded::<()>(&world.save().unwrap());
    let mut entity = copy.spawn_prefab("0", ()).unwrap();
    for _ in 0..100 {
        let child = copy.children(entity)[0];
        assert_has(&copy, entity, Rival(child));
        entity = child;
    }
    assert_eq!(copy.len(), 101);
}

#[test]
fn endless_nesting_is_refused_without_recursion() {
    assert_mentions(world().load(&chain(20_000)).unwrap_err(), &["512 MiB"]);
    let nested =
        |depth| format!("(entities: [{}(){}])", "(children: [".repeat(depth), "])".repeat(depth));
    assert_eq!(loaded::<()>(&nested(30)).1.len(), 31);
    for depth in [31, 100_000] {
        assert_mentions(world().load(&nested(depth)).unwrap_err(), &["64 deep"]);
    }
}

#[test]
fn a_value_that_is_too_deep_for_a_child_is_not_saved() {
    components! { struct Tree(Vec<Tree>); }
    let value = "[".repeat(61) + &"]".repeat(61);
    let (world, _) = loaded::<Tree>(&format!(
        r#"(prefabs: {{"a": (Tree: {value}), "b": (children: [(prefab: "a")])}})"#
    ));
    assert_mentions(world.save().unwrap_err(), &[r#"prefab "b""#, "64 deep"]);
}
