//! Whatever `save` writes loads back equal, or `save` gives an error.

use std::collections::{BTreeMap, HashMap};
use std::ffi::CString;
use std::fmt::Debug;

use serde::de::DeserializeOwned;

use crate::support::*;

components! {
    #[component(name = "Held")]
    struct Held<T: Send + Sync + 'static>(T);
}

/// Saves the values on one entity each, and holds that a save, if there is one, gives them back.
#[track_caller]
fn try_trip<T>(values: impl IntoIterator<Item = T>) -> Result<(), SaveError>
where
    T: Clone + PartialEq + Debug + Serialize + DeserializeOwned + Send + Sync + 'static,
{
    let (mut world, values) =
        (world_of::<Held<T>>(), values.into_iter().map(Held).collect::<Vec<_>>());
    world.spawn_batch(values.clone());
    let text = world.save()?;
    let (copy, all) = loaded::<Held<T>>(&text);
    let read: Vec<_> =
        all.iter().map(|&entity| copy.get::<Held<T>>(entity).unwrap().clone()).collect();
    assert_eq!(read, values, "{text}");
    Ok(())
}

data! {
    struct Maybe(Option<u8>);
    enum Weapon { None, Some(u8), Sword, Bow(u8, f32), Wand { mana: Option<u8> }, Pair((u8, u8)), Kit(Health), Bare() }
    #[serde(tag = "kind")]
    enum Inner<T> { Unit, Full { value: T } }
    #[serde(tag = "kind", content = "of")]
    enum Adjacent<T> { Unit, Full(T) }
    #[serde(untagged)]
    enum Untagged<A, B> { A(A), B(B) }
    struct Flat<T> { level: u8, #[serde(flatten)] rest: T }
    struct Field<T> { value: T }
    struct Derived { #[serde(skip_deserializing)] area: u8 }
}

#[test]
fn strings_come_back_as_they_went_in() {
    let strings = [
        "",
        "\"",
        "\\",
        "a\nb",
        "\r",
        "\r\n",
        ")]},",
        "((",
        "// a",
        "/* a",
        "*/",
        "r#\"",
        "'",
        "\0\t\u{feff}\u{a0}\u{2028}",
        "e\u{301}日🐇",
        "dead:",
    ];
    try_trip(strings.map(String::from)).unwrap();
    try_trip([strings.concat().repeat(9)]).unwrap();
}

#[test]
fn characters_come_back_as_they_went_in() {
    try_trip(('\0'..='\u{ff}').chain(['\u{301}', '\u{feff}', '\u{2028}', '🐇'])).unwrap();
}

#[test]
fn bytes_come_back_as_they_went_in() {
    try_trip([CString::default(), CString::new((1..=255).collect::<Vec<u8>>()).unwrap()]).unwrap();
}

#[test]
fn whole_numbers_keep_their_limits() {
    try_trip([(u64::MAX, i64::MIN, u128::MAX, i128::MIN, i128::MAX)]).unwrap();
}

#[test]
fn floats_keep_their_bits() {
    let floats = [f32::INFINITY, f32::NEG_INFINITY, f32::NAN, -0.0, f32::MAX, 1e-45, 0.1];
    let mut world = world_of::<Held<[f32; 7]>>();
    world.spawn(Held(floats));
    let (copy, all) = loaded::<Held<[f32; 7]>>(&world.save().unwrap());
    assert_eq!(
        copy.get::<Held<[f32; 7]>>(all[0]).unwrap().0.map(f32::to_bits),
        floats.map(f32::to_bits)
    );
}

#[test]
fn nested_options_stay_apart() {
    try_trip([None, Some(None), Some(Some(1))]).unwrap();
    try_trip([None, Some(Maybe(None)), Some(Maybe(Some(1)))]).unwrap();
    try_trip([None, Some(())]).unwrap();
}

#[test]
fn every_kind_of_variant_survives() {
    use Weapon::{Bare, Bow, Kit, Pair, Sword, Wand};
    try_trip([
        Sword,
        Bow(1, 0.5),
        Wand { mana: Some(1) },
        Pair((1, 2)),
        Kit(Health { now: 1, max: 2 }),
        Bare(),
    ])
    .unwrap();
}

#[test]
fn a_variant_called_none_is_not_taken_for_an_empty_option() {
    try_trip([None, Some(Weapon::None), Some(Weapon::Some(1)), Some(Weapon::Sword)]).unwrap();
}

#[test]
fn maps_take_any_keys() {
    try_trip([BTreeMap::from([((1, -1), Some(1)), ((0, 2), None)]), BTreeMap::new()]).unwrap();
}

#[test]
fn tagged_and_untagged_enums_survive() {
    try_trip([Inner::Unit, Inner::Full { value: (0.1_f32, Some(u64::MAX), name("a")) }]).unwrap();
    try_trip([Adjacent::Unit, Adjacent::Full(Weapon::Bow(1, 2.0))]).unwrap();
    try_trip([Untagged::A(1), Untagged::B(Health { now: 1, max: 2 })]).unwrap();
}

#[test]
fn an_option_of_nothing_survives_in_a_tagged_enum() {
    try_trip([Inner::Full { value: Some(()) }, Inner::Full { value: None }]).unwrap();
}

#[test]
fn flattened_fields_survive() {
    try_trip([Flat { level: 1, rest: Health { now: 1, max: 2 } }]).unwrap();
    try_trip([Flat {
        level: 1,
        rest: (0..30).map(|n| (format!("k{n}"), n)).collect::<HashMap<_, _>>(),
    }])
    .unwrap();
}

#[test]
fn a_value_that_would_not_come_back_is_an_error_that_names_its_type() {
    for outcome in [
        try_trip([Inner::Unit, Inner::Full { value: u128::MAX }]),
        try_trip([Flat { level: 1, rest: Field { value: i128::MIN } }]),
        try_trip([Untagged::<u8, u32>::B(300), Untagged::B(3)]),
        try_trip([Derived { area: 1 }]),
    ] {
        assert_mentions(outcome.unwrap_err(), &["`Held`", "serde"]);
    }
}

#[test]
fn nested_values_survive_inside_every_attribute_form() {
    macro_rules! in_every_form {
        ($($value:expr),*) => {$(
            try_trip([Inner::Full { value: $value }]).unwrap();
            try_trip([Adjacent::Full($value)]).unwrap();
            try_trip([Untagged::<bool, _>::B($value)]).unwrap();
            try_trip([Flat { level: 1, rest: Field { value: $value } }]).unwrap();
        )*};
    }
    for weapon in [
        Weapon::None,
        Weapon::Sword,
        Weapon::Some(1),
        Weapon::Pair((1, 2)),
        Weapon::Wand { mana: None },
    ] {
        in_every_form!(Some(weapon.clone()));
    }
    in_every_form!(
        Some(None::<u8>),
        ('\r', Player, [1_u8; 1]),
        (Maybe(Some(1)), vec![Maybe(None)])
    );
}

/// Where serde reads a value without knowing its type, `Bare()` looks like a unit variant.
#[test]
fn an_empty_tuple_variant_is_refused_in_the_forms_that_would_lose_it() {
    let value = Some(Weapon::Bare());
    try_trip([Adjacent::Full(value.clone())]).unwrap();
    for outcome in [
        try_trip([Inner::Full { value: value.clone() }]),
        try_trip([Untagged::<bool, _>::B(value.clone())]),
        try_trip([Flat { level: 1, rest: Field { value } }]),
    ] {
        assert_mentions(outcome.unwrap_err(), &["`Held`", "could not be loaded again"]);
    }
}

#[test]
fn an_unknown_field_is_an_error_at_any_depth() {
    let text = "(entities: [(Held: [Kit((now: 1, max: 2, min: 0))])])";
    assert_mentions(
        world_of::<Held<Vec<Weapon>>>().load(text).unwrap_err(),
        &["unknown field `min`"],
    );
}

#[test]
fn a_map_key_that_is_written_twice_is_an_error() {
    let mut world = world_of::<Held<Vec<BTreeMap<String, u8>>>>();
    let text = r#"(entities: [(Held: [{"a": 1}, {"a": 1, "b": 2, "a": 3}])])"#;
    let error = world.load(text).unwrap_err().to_string();
    assert_eq!(error, "1:48: the key `\"a\"` is here and at 1:32; keep or rename one");
}

components! {
    #[serde(try_from = "f32")]
    struct Share(f32);
}

impl TryFrom<f32> for Share {
    type Error = &'static str;

    fn try_from(share: f32) -> Result<Share, &'static str> {
        if (0.0..=1.0).contains(&share) { Ok(Share(share)) } else { Err("a share is from 0 to 1") }
    }
}

#[test]
fn a_value_that_its_type_refuses_is_an_error_and_the_old_save_stays() {
    let folder = Folder::new();
    let path = folder.0.join("1.ron");
    let mut world = world_of::<Share>();
    world.spawn(Share(0.5));
    world.save_file(&path).unwrap();
    let culprit = world.spawn(Share(1.5));
    let error = world.save_file(&path).unwrap_err();
    assert_mentions(error, &[&format!("entity {culprit}"), "`Share`", "`1.5`", "from 0 to 1"]);
    assert_eq!(world_of::<Share>().load_file(&path).unwrap().entities().len(), 1);
}

#[test]
fn a_map_whose_keys_are_written_the_same_is_an_error() {
    data! {
        #[derive(Eq, PartialOrd, Ord)]
        struct Key { shown: u8, #[serde(skip)] hidden: u8 }
    }
    let map = BTreeMap::from([0, 1].map(|hidden| (Key { shown: 1, hidden }, ())));
    assert_mentions(try_trip([map]).unwrap_err(), &["`Held`", "two keys"]);
}
