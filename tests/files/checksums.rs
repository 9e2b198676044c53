//! What a checksum tells apart, and what it does not.

use std::collections::{HashMap, HashSet};

use runaway::saves::NotSaved;

use crate::support::*;

components! {
    struct Bag { slots: Vec<usize>, price: Option<u64>, counts: HashMap<String, u8> }
    struct Friends(HashSet<Entity>);
    #[component(transient)]
    struct Cache(u8);
    #[derive(Default)]
    #[serde(default)]
    struct Sparse {
        #[serde(skip_serializing_if = "Option::is_none")]
        first: Option<u8>,
        #[serde(skip_serializing_if = "Option::is_none")]
        second: Option<u8>,
    }
}

#[derive(Component)]
struct Secret;

const SAMPLE: &str = r#"(resources: (Wind: (1, -0.0, NaN)), entities: [
    (id: "bob", Health: (now: -3, max: 5), Mood: Chasing(speed: 1.5, range: 8), Rival: "eve"),
    (parent: "bob", active: false, Name: "béret bleu", Rival: "dead:"),
    (id: "eve", Player: (), Bag: (slots: [7, 4294967295], price: 1099511627776, counts: {"gold": 3, "keys": 1})),
])"#;

fn checksum_of(text: &str) -> u64 {
    loaded::<(Bag, Sparse)>(text).0.checksum()
}

/// The number comes from a Python program that follows the rules in `digest.rs` and `checksum.rs`.
#[test]
fn a_checksum_is_the_same_on_every_platform() {
    assert_eq!(checksum_of(SAMPLE), 0x09b7_3681_1d69_6a38);
}

#[test]
fn every_change_that_a_save_would_show_changes_it() {
    let edits = [
        ("", ""),
        ("-0.0", "0.0"),
        ("resources: (Wind: (1, -0.0, NaN)),", ""),
        ("now: -3, max: 5", "now: 5, max: -3"),
        ("Chasing(speed: 1.5, range: 8)", "Eager"),
        ("Chasing(speed: 1.5, range: 8)", "Tired"),
        ("Rival: \"eve\"", "Rival: \"bob\""),
        ("Rival: \"eve\"", "Rival: \"dead:\""),
        ("parent: \"bob\"", "parent: \"eve\""),
        ("parent: \"bob\", ", ""),
        ("active: false, ", ""),
        ("bleu", "bleu\\0"),
        ("Player: (), ", ""),
        ("Player: (), ", "InLevel: (), "),
        ("Player: (), ", "Sparse: (first: 1), "),
        ("Player: (), ", "Sparse: (second: 1), "),
        ("7, 4294967295", "4294967295, 7"),
        ("1099511627776", "None"),
        ("\"gold\": 3, \"keys\": 1", "\"gold\": 1, \"keys\": 3"),
        ("\n])", "()])"),
    ];
    let mut found = HashMap::new();
    for edit @ (old, new) in edits {
        assert_eq!(found.insert(checksum_of(&SAMPLE.replace(old, new)), edit), None, "{edit:?}");
    }
}

#[test]
fn it_tells_who_has_which_value_and_which_child_comes_first() {
    assert_ne!(checksum_of(&level(&["a", "b"])), checksum_of(&level(&["b", "a"])));
    let family = r#"(entities: [(id: "a"), (parent: "a", sibling: N), (parent: "a", sibling: 1)])"#;
    assert_ne!(checksum_of(&family.replace('N', "0")), checksum_of(&family.replace('N', "2")));
}

#[test]
fn ids_storage_and_the_order_of_registering_make_no_difference() {
    let mut plain = world_of::<Friends>();
    let all = plain.spawn_batch((0..50).map(|now| (Health { now, max: 50 }, Player)));
    plain.spawn(Friends(all.iter().copied().collect()));

    let mut worn = World::new();
    worn.register::<(Friends, Player, Health)>();
    worn.spawn_batch([(); 70]);
    worn.clear();
    let all = worn.spawn_batch(vec![Player; 50]);
    for (now, &entity) in all.iter().enumerate().rev() {
        worn.insert(entity, Health { now: now as i32, max: 50 }).unwrap();
    }
    worn.spawn(Friends(all.iter().copied().collect()));
    assert_eq!(worn.checksum(), plain.checksum());
    worn.update(1.0);
    assert_eq!(worn.checksum(), plain.checksum());
}

#[test]
fn what_is_not_saved_does_not_count() {
    let (mut world, all) = loaded::<(Bag, Cache)>(SAMPLE);
    let before = world.checksum();
    world.insert(all[0], (Cache(1), Secret)).unwrap();
    let label = world.spawn_child(all[0], (NotSaved, name("label")));
    world.spawn_child(label, name("letter"));
    world.resource_mut::<Wind>().0.z = -f32::NAN;
    assert_eq!(world.checksum(), before);
}
