//! What types are called in files.

use crate::support::*;

mod other {
    use super::{Component, Deserialize, Serialize};

    components! {
        pub struct Health;
        pub struct Position(pub i32);
    }
}

components! {
    #[component(name = "Shield", alias = "Armour", alias = "Armor")]
    struct Guard(i32);
    #[component(transient)]
    struct Cache(i32);
    #[component(name = "parent")]
    struct Lower;
    #[component(alias = "Player")]
    struct Hero;
    struct Tag<T: Send + Sync + 'static>(T);
}

#[test]
fn a_type_is_read_by_any_alias_and_saved_by_its_name() {
    let (world, _) = loaded::<Guard>("(entities: [(Shield: 1), (Armour: 2), (Armor: 3)])");
    assert_mentions(world.save().unwrap(), &["(Shield: 1)", "(Shield: 2)", "(Shield: 3)"]);
}

#[test]
fn a_name_beside_its_alias_is_one_component_twice() {
    let error = world_of::<Guard>().load("(entities: [(Shield: 1, Armor: 2)])").unwrap_err();
    assert_mentions(error, &["1:25", "1:14"]);
}

#[test]
fn two_types_with_one_name_panic_naming_both() {
    assert_panics(&["support::Health", "other::Health"], world_of::<other::Health>);
    assert_panics(&["support::Player", "Hero"], world_of::<Hero>);
}

#[test]
fn a_name_in_lower_case_panics() {
    assert_panics(&["Lower", "capital"], world_of::<Lower>);
}

#[test]
fn registering_again_changes_nothing() {
    assert_eq!(loaded::<(Health, Position)>(RACE).0.save(), loaded::<()>(RACE).0.save());
}

#[test]
fn a_built_in_type_gives_way_and_stays_reachable() {
    let (world, all) =
        loaded::<other::Position>("(entities: [(Position: 7, Runaway_Position: (1, 0, 0))])");
    assert_has(&world, all[0], other::Position(7));
    assert_has(&world, all[0], Position(Vec3::X));
    assert_mentions(world.save().unwrap(), &["(Position: 7, Runaway_Position: (1.0, 0.0, 0.0))"]);
}

#[test]
fn a_built_in_type_that_comes_later_gives_way_too() {
    let mut world = world();
    world.register_built_in::<other::Health>();
    let all = world
        .load("(entities: [(Health: (now: 1, max: 2)), (Runaway_Health: ())])")
        .unwrap()
        .entities();
    assert!(world.has::<Health>(all[0]) && world.has::<other::Health>(all[1]));
}

#[test]
fn lazy_built_in_types_add_up_before_and_after_the_first_use_of_files() {
    let mut world = World::new();
    world.register_built_in_lazily::<(Guard, Player)>();
    world.register_built_in_lazily::<(Player, Mood)>();
    let first = world.load("(entities: [(Shield: 1, Player: (), Mood: Tired)])").unwrap();
    assert_has(&world, first.entities()[0], Guard(1));
    assert_has(&world, first.entities()[0], Mood::Tired);

    world.register_built_in_lazily::<Name>();
    world.load(r#"(entities: [(Name: "late")])"#).unwrap();
    assert_eq!(names(&world), ["late"]);
}

#[test]
fn lazy_built_in_types_belong_to_one_world() {
    World::new().register_built_in_lazily::<Guard>();
    assert_mentions(World::new().load("(entities: [(Shield: 1)])").unwrap_err(), &["`Shield`"]);
}

#[test]
fn two_lazy_built_in_types_with_one_name_panic_naming_both() {
    let mut world = World::new();
    world.register_built_in_lazily::<Health>();
    world.register_built_in_lazily::<other::Health>();
    assert_panics(&["support::Health", "other::Health", "rename"], || world.save());
}

#[test]
fn two_built_in_types_clash_even_behind_a_users_type_of_that_name() {
    components! { struct Position; }
    let mut world = world_of::<other::Position>();
    assert_panics(&["motion::Position", "rename"], || world.register_built_in_lazily::<Position>());
}

#[test]
fn a_generic_type_is_named_by_its_words() {
    let (world, all) = loaded::<(Tag<u8>, Tag<Mood>)>("(entities: [(Tag_u8: 1, Tag_Mood: Tired)])");
    assert_has(&world, all[0], Tag(1_u8));
    assert_has(&world, all[0], Tag(Mood::Tired));
}

#[test]
fn a_transient_component_is_left_out_whether_registered_or_not() {
    for mut world in [world(), world_of::<Cache>()] {
        world.spawn((Cache(1), Player));
        assert_mentions(world.save().unwrap(), &["(Player: ())"]);
    }
}
