//! The option `any`, and the filter `AnyOf`.

use runaway::params::AnyOf;

use crate::support::*;

/// One entity for each set of `Armor`, `Enemy` and `Frozen`, with the set's bits as its `Hp`.
fn every_combination(world: &mut World) {
    for bits in 0..8 {
        let entity = world.spawn(Hp(bits));
        if bits & 1 != 0 {
            world.insert(entity, Armor(0)).unwrap();
        }
        if bits & 2 != 0 {
            world.insert(entity, Enemy).unwrap();
        }
        if bits & 4 != 0 {
            world.insert(entity, Frozen).unwrap();
        }
    }
}

#[test]
fn it_runs_once_for_each_entity_with_one_of_the_types() {
    #[update(any(Armor, Enemy))]
    fn visit(hp: &Hp) {
        note!("{}", hp.0);
    }
    let mut world = world_with(systems![visit]);
    every_combination(&mut world);
    assert_eq!(sorted_notes(|| world.update(1.0)), ["1", "2", "3", "5", "6", "7"]);
}

#[test]
fn each_choice_must_be_met_whether_values_are_loose_or_settled() {
    let mut world = World::new();
    every_combination(&mut world);
    for _ in 0..2 {
        let view = world.view::<&Hp>().with_any::<(Armor, Enemy)>().with_any::<(Enemy, Frozen)>();
        assert_eq!(sorted(view.iter().map(|hp| hp.0)), [2, 3, 5, 6, 7]);
        let found = world.entities().into_iter().filter_map(|entity| view.get(entity));
        assert_eq!(sorted(found.map(|hp| hp.0)), [2, 3, 5, 6, 7]);
        let alone = world.view::<Entity>().with_any::<(Armor, Frozen)>();
        assert_eq!(alone.without::<Enemy>().count(), 3);
        world.update(1.0);
    }
}

#[test]
fn hooks_run_for_the_first_type_gained_and_the_last_one_lost() {
    #[on_add(any(Enemy, Frozen))]
    fn enter() {
        note!("enter");
    }
    #[on_remove(any(Enemy, Frozen))]
    fn leave() {
        note!("leave");
    }
    let mut world = world_with(systems![enter, leave]);
    let orc = world.spawn(());
    assert_eq!(notes(|| world.insert(orc, Enemy)), ["enter"]);
    assert_eq!(notes(|| world.insert(orc, Frozen)), NOTHING);
    assert_eq!(notes(|| world.remove::<Enemy>(orc)), NOTHING);
    assert_eq!(notes(|| world.remove::<Frozen>(orc)), ["leave"]);
    assert_eq!(notes(|| world.spawn((Enemy, Frozen))), ["enter"]);
}

#[test]
fn a_view_is_kept_apart_only_by_excluding_every_choice() {
    #[update(without(Enemy, Frozen))]
    fn apart(_: &mut Hp, _: View<&Hp, AnyOf<(Enemy, Frozen)>>) {}
    #[update(without(Enemy))]
    fn overlapping(_: &mut Hp, _: View<&Hp, AnyOf<(Enemy, Frozen)>>) {}
    assert!(world_with(systems![apart]).find_system("apart").is_some());
    assert_panics(&["could both reach one `Hp`"], || world_with(systems![overlapping]));
}

#[test]
fn explain_and_stats_know_of_choices() {
    #[update(any(Armor, Enemy))]
    fn hurt(_: &mut Hp) {}
    let mut world = world_with(systems![hurt]);
    every_combination(&mut world);
    let bare = world.entities()[0];
    assert_mentions(&world.explain(bare).to_string(), &["`hurt` needs `Armor` or `Enemy`"]);
    assert_mentions(&world.stats().to_string(), &["update, 6 entities"]);
}
