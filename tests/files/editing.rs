//! Editing values as text, without naming their types.
#![cfg(any(debug_assertions, feature = "debug-tools"))]

use std::collections::HashMap;

use runaway::inspection::ValueId;
use runaway::motion::Position;
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Serialize, Deserialize, Debug, PartialEq)]
struct Orc {
    hp: u32,
    #[serde(rename = "war-cry")]
    cry: String,
    target: Option<Entity>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    angry: bool,
}

#[derive(Component, Clone, Serialize, Deserialize, Debug, PartialEq)]
enum Mood {
    Calm,
    Hunting { prey: Entity },
}

#[derive(Resource, Clone, Serialize, Deserialize, Debug, PartialEq)]
struct Scores(HashMap<Entity, u32>);

#[derive(Component, Clone, Serialize, Deserialize)]
struct Marker;

fn orc() -> Orc {
    Orc { hp: 5, cry: "0v1".into(), target: None, angry: false }
}

fn world_with_orc() -> (World, Entity, ValueId) {
    let mut world = World::new();
    world.register::<(Orc, Mood, Scores, Marker)>();
    let entity = world.spawn(orc());
    (world, entity, ValueId::component::<Orc>(entity))
}

fn fields(world: &World, value: ValueId) -> Vec<String> {
    world.fields(value).unwrap().iter().map(|it| format!("{}={}", it.name, it.text)).collect()
}

#[test]
fn a_struct_lists_its_fields_and_those_left_out_have_no_text() {
    let (world, _, id) = world_with_orc();
    assert_eq!(fields(&world, id), ["hp=5", "war-cry=\"0v1\"", "target=None", "angry="]);
}

#[test]
fn an_edit_sets_one_field_and_keeps_the_others() {
    let (mut world, entity, id) = world_with_orc();
    assert!(world.set_field(id, "angry", "true").unwrap().lost.is_empty());
    world.set_field(id, "hp", " 7 // lucky").unwrap();
    world.set_field(id, "war-cry", r##"r#"é "1v1" \"#"##).unwrap();
    let edited = Orc { hp: 7, cry: r#"é "1v1" \"#.into(), angry: true, ..orc() };
    assert_eq!(world.get::<Orc>(entity), Some(&edited));
    world.set_field(id, "angry", "").unwrap();
    assert_eq!(world.get::<Orc>(entity), Some(&Orc { angry: false, ..edited }));
}

#[test]
fn an_entity_shows_and_reads_back_as_itself_alive_or_dead() {
    let (mut world, entity, id) = world_with_orc();
    let dead = world.spawn(());
    world.despawn(dead);
    let elf = world.spawn(());
    for (text, target) in [("1v2", elf), ("1v1", dead), ("Entity::DEAD", Entity::DEAD)] {
        world.set_field(id, "target", text).unwrap();
        world.set_field(id, "hp", "5").unwrap();
        assert_eq!(world.get::<Orc>(entity), Some(&Orc { target: Some(target), ..orc() }));
        assert_eq!(fields(&world, id)[2], format!("target={text}"));
    }
}

#[test]
fn a_newtype_or_an_enum_is_one_field_and_a_marker_has_none() {
    let (mut world, orc, _) = world_with_orc();
    world.insert(orc, (Mood::Calm, Position(Vec3::X), Marker)).unwrap();
    world.insert_resource(Scores([(orc, 3)].into()));
    let (mood, scores) = (ValueId::component::<Mood>(orc), ValueId::resource::<Scores>());
    assert_eq!(fields(&world, ValueId::component::<Position>(orc)), ["=(1.0, 0.0, 0.0)"]);
    assert_eq!(fields(&world, scores), ["={0v1: 3}"]);
    assert!(fields(&world, ValueId::component::<Marker>(orc)).is_empty());

    world.set_field(mood, "", "Hunting(prey: 0v1)").unwrap();
    world.set_field(scores, "", "{0v1:4}").unwrap();
    assert_eq!(world.get::<Mood>(orc), Some(&Mood::Hunting { prey: orc }));
    assert_eq!(fields(&world, mood), ["=Hunting(prey: 0v1)"]);
    assert_eq!(world.resource::<Scores>().0[&orc], 4);
}

#[test]
fn a_wrong_edit_names_its_cause_and_changes_nothing() {
    let (mut world, entity, id) = world_with_orc();
    for (field, text, words) in [
        ("hp", "1.5", "whole number"),
        ("hp", "many", "integer"),
        ("hp", "", "lacks the field `hp`"),
        ("hp", "1, angry: true", "expected the end of the text"),
        ("hq", "1", "did you mean `hp`?"),
        ("war-cry", "\"open", "never closed"),
        ("target", "1v0", "such as `3v1`"),
        ("angry", "True", "`true` or `false`"),
    ] {
        let error = world.set_field(id, field, text).unwrap_err().to_string();
        assert!(error.contains(words), "{text}: {error}");
        assert_eq!(world.get::<Orc>(entity), Some(&orc()));
    }
    world.despawn(entity);
    assert_eq!(world.fields(id).unwrap_err().problem, "`Orc` of entity 0v1 is not in this world");
}

#[test]
fn only_registered_types_are_editable_and_lazy_ones_count() {
    let mut world = World::new();
    world.register_built_in_lazily::<Mood>();
    let entity = world.spawn((orc(), Mood::Calm));
    assert!(world.is_editable(ValueId::component::<Mood>(entity)));
    let id = ValueId::component::<Orc>(entity);
    assert!(!world.is_editable(id));
    assert!(world.fields(id).unwrap_err().problem.contains("world.register::<Orc>()"));
}

#[test]
fn an_edit_runs_no_hook_and_counts_as_a_change() {
    #[derive(Resource, Default)]
    struct Calls(Vec<&'static str>);
    #[on_add(overwrite)]
    fn added(_: &Orc, calls: &mut Calls) {
        calls.0.push("added");
    }
    #[update(changed(Orc))]
    fn changed(_: &Orc, calls: &mut Calls) {
        calls.0.push("changed");
    }

    let (mut world, _, id) = world_with_orc();
    world.insert_resource(Calls::default());
    world.add_system(systems![added, changed]);
    world.update(0.0);
    world.insert_resource(Calls::default());
    world.set_field(id, "hp", "1").unwrap();
    world.update(0.0);
    assert_eq!(world.resource::<Calls>().0, ["changed"]);
}

#[test]
fn an_edit_names_the_fields_that_lose_what_files_skip() {
    #[derive(Clone, Serialize, Deserialize, Debug)]
    struct Path {
        #[serde(skip)]
        cache: u32,
    }
    #[derive(Component, Clone, Serialize, Deserialize, Debug)]
    struct Walker {
        speed: u32,
        costs: HashMap<u32, u32>,
        path: Path,
    }

    let mut world = World::new();
    world.register::<Walker>();
    let costs = (0..50).map(|n| (n, n)).collect();
    let walker = world.spawn(Walker { speed: 1, costs, path: Path { cache: 9 } });
    let edited = world.set_field(ValueId::component::<Walker>(walker), "speed", "2").unwrap();
    assert_eq!(edited.lost, ["path"]);
    assert_eq!(world.get::<Walker>(walker).unwrap().path.cache, 0);
}
