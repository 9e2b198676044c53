//! Levels of other formats, and components from values that have no type.

use std::path::Path;

use runaway::import::{Blueprint, Importer, Value};
use runaway::prelude::*;
use runaway::{Level, Result};
use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
enum Item {
    Knife,
    Boots,
}

#[derive(Component, Clone, Default, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default)]
struct Pack {
    items: Vec<Item>,
    route: Vec<Vec2>,
    label: (String, Option<Item>),
    cell: IVec2,
    friends: Vec<Entity>,
}

struct Built<F>(F);

impl<F: Fn(&mut Blueprint) -> Result + Send + Sync + 'static> Importer for Built<F> {
    fn name(&self) -> &Path {
        "built".as_ref()
    }

    fn build(&self, level: &mut Blueprint) -> Result {
        (self.0)(level)
    }
}

fn pack_of(key: &str, value: Value) -> Result<Pack> {
    let mut world = World::new();
    world.register::<Pack>();
    let fields = Value::Fields(vec![(key.into(), value)]);
    world.import(Built(move |level: &mut Blueprint| {
        let entity = level.spawn(None)?;
        level.set(entity, "Pack", &fields)
    }))?;
    Ok(world.view::<&Pack>().single().unwrap().clone())
}

fn text(text: &str) -> Value {
    Value::Text(text.into())
}

#[test]
fn a_list_is_a_vec_a_tuple_or_a_vector_as_its_field_needs() {
    let point = |x, y| Value::List(vec![Value::Float(x), Value::Float(y)]);
    let items = pack_of("items", Value::List(vec![text("Boots"), text("Knife")])).unwrap().items;
    assert_eq!(items, [Item::Boots, Item::Knife]);
    let route = pack_of("route", Value::List(vec![point(1.5, 2.0); 1000])).unwrap().route;
    assert_eq!(route, [vec2(1.5, 2.0); 1000]);
    let label = pack_of("label", Value::List(vec![text("Boots"), text("Boots")])).unwrap().label;
    assert_eq!(label, ("Boots".into(), Some(Item::Boots)));
    assert_eq!(pack_of("cell", point(3.0, -4.0)).unwrap().cell, ivec2(3, -4));
    assert_eq!(pack_of("cell.y", Value::Int(7)).unwrap().cell, ivec2(0, 7));
}

#[test]
fn any_text_reaches_a_string_as_it_is() {
    for words in ["", " a ", "None", "(1, 2)", "\"", "a\r\n\\", "// é", "[", "r#\"x\"#"] {
        assert_eq!(
            pack_of("label", Value::List(vec![text(words), Value::None])).unwrap().label.0,
            words
        );
    }
}

#[test]
fn a_key_that_is_no_field_or_is_far_too_deep_is_refused() {
    for key in ["", ".", "cell..x", "cell.q", "cell.200", "a b", "items.0", &"cell.".repeat(9999)] {
        assert!(pack_of(key, Value::Int(1)).is_err(), "{key:.20}");
    }
}

#[test]
fn references_hold_when_the_old_level_frees_its_ids() {
    let friends = |level: &mut Blueprint| {
        let (one, other) = (level.spawn(None)?, level.spawn(None)?);
        level.insert(one, Pack { friends: vec![other], ..Pack::default() });
        Ok(())
    };
    let mut world = World::new();
    world.register::<Pack>();
    for _ in 0..2 {
        world.change_level(Level::imported(Built(friends))).unwrap();
        assert_eq!(world.view::<&Pack>().single().unwrap().friends, world.entities()[1..]);
    }
}
