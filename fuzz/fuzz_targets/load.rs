//! Loads arbitrary text into a world that already holds an earlier file.
//!
//! Nothing may panic. A refusal must say where, and leave the world as it was. What is accepted must
//! save, and that save must load into a new world and save as the same text.

#![no_main]

mod splice;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::OnceLock;

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

macro_rules! savable {
    ($Kind:ident: $($item:item)*) => {$(
        #[derive($Kind, Clone, Serialize, Deserialize)]
        $item
    )*};
}

savable! { Component:
    struct Player;
    struct Name(String);
    struct Rival(Entity);
    struct Target(Option<Entity>);
    struct Grudges(HashMap<Entity, i8>);
    struct Friends(HashSet<Entity>);
    struct Numbers(u8, i64, u128, f32, f64, char, bool);
    #[component(alias = "Life")]
    struct Health { now: u32, max: u32 }
    struct Bag {
        items: Vec<Item>,
        #[serde(default)]
        held: Option<Option<Item>>,
        #[serde(default, alias = "tags")]
        labels: BTreeMap<String, (u8, Mood)>,
    }
    enum Mood { Eager, Tired(f32), Between(Entity, Entity), Chasing { whom: Entity, pace: u8 } }
    enum Tree { Leaf, Wrap(Box<Tree>), Fork(Vec<Tree>) }
    // It takes the name of a built-in type.
    struct Acceleration(i16);
}

savable! { Resource:
    struct Wind(Vec3);
    struct Scores { leader: Option<Entity>, points: BTreeMap<Entity, u32> }
}

#[derive(Clone, Serialize, Deserialize)]
struct Item {
    name: String,
    size: Vec2,
    owner: Option<Entity>,
}

const EARLIER_FILE: &str = r#"(
    prefabs: {
        "base": (Position: (1, 2, 3), Health: (now: 5, max: 5)),
        "guard": (prefab: "base", active: false, Bag: (items: [(name: "key", size: (1, 1), owner: "king")])),
    },
    resources: (Scores: (leader: "king", points: {"king": 1, "gone": 2})),
    entities: [(id: "gone"), (id: "king", prefab: "base", Rival: "gone"), (parent: "king", prefab: "guard")],
)"#;

fn empty_world() -> World {
    let mut world = World::new();
    world.register::<(Player, Name, Rival, Target, Grudges, Friends, Numbers)>();
    world.register::<(Health, Bag, Mood, Tree, Acceleration, Wind, Scores)>();
    world
}

fn assert_save_is_stable(world: &World) {
    let saved = world.save().expect("what was loaded can be saved");
    let mut again = empty_world();
    again.load(&saved).unwrap_or_else(|error| panic!("a save is refused: {error}\n{saved}"));
    assert_eq!(again.save().unwrap(), saved, "save, load, save changes the text");
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut world = empty_world();
    // A dead entity leaves a dead reference, and an index for the load to use again.
    let gone = world.load(EARLIER_FILE).unwrap().get("gone").unwrap();
    world.despawn(gone);
    // This save is the same for every input, and costs more than most loads, so it is made once.
    static BEFORE: OnceLock<String> = OnceLock::new();
    let before = BEFORE.get_or_init(|| world.save().unwrap());

    let mut resumed = empty_world();
    if resumed.resume(text).is_ok() {
        resumed.update(0.1);
        let saved = resumed.save().expect("what was resumed can be saved");
        resumed
            .resume(&saved)
            .unwrap_or_else(|error| panic!("a save is refused: {error}\n{saved}"));
        assert_eq!(resumed.save().unwrap(), saved, "save, resume, save changes the text");
    }

    match world.load(text) {
        Err(error) => {
            assert!(error.position.is_some(), "an error has no place: {error}");
            assert_eq!(&world.save().unwrap(), before, "a failed load changes the world");
        }
        Ok(loaded) => {
            assert_save_is_stable(&world);
            world.unload(loaded);
            world.spawn_prefab("guard", Player).unwrap();
            assert_save_is_stable(&world);
        }
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mut random = Random::new(seed.into());
    let text = str::from_utf8(&data[..size]).ok().filter(|_| random.chance(0.7));
    match text.and_then(|text| splice::mutate(text, &mut random)) {
        Some(text) if text.len() <= max_size => {
            data[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        _ => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
});
