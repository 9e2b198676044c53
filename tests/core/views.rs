//! `View` and `Others`.

use crate::support::*;

/// `Hp` 0 to 3, of which 1 and 2 are enemies, 2 is frozen and 3 is inactive.
fn squad() -> (World, [Entity; 4]) {
    let mut world = World::new();
    let all = numbered(&mut world);
    world.insert(all[1], Enemy).unwrap();
    world.insert(all[2], (Enemy, Frozen)).unwrap();
    world.set_active(all[3], false);
    (world, all)
}

fn hps(world: &World, all: [Entity; 4]) -> [i32; 4] {
    all.map(|entity| world.get::<Hp>(entity).unwrap().0)
}

#[test]
fn a_view_has_every_active_match() {
    let (world, all) = squad();
    let view = world.view::<(Entity, &Hp, Option<&Enemy>)>();
    assert_eq!(view.count(), 3);
    assert_eq!(
        sorted(view.iter().map(|(entity, hp, enemy)| (entity, hp.0, enemy.is_some()))),
        [(all[0], 0, false), (all[1], 1, true), (all[2], 2, true)]
    );
}

#[test]
fn get_finds_only_what_matches() {
    let (world, all) = squad();
    let view = world.view::<&Hp>().without::<Frozen>();
    assert_eq!(all.map(|entity| view.get(entity)), [Some(&Hp(0)), Some(&Hp(1)), None, None]);
}

#[test]
fn single_needs_exactly_one_match() {
    let (world, _) = squad();
    assert_eq!(world.view::<&Hp>().with::<Enemy>().single(), None);
    assert_eq!(world.view::<&Armor>().single(), None);
    assert_eq!(world.view::<&Hp>().with::<Enemy>().without::<Frozen>().single(), Some(&Hp(1)));
}

#[test]
fn what_a_read_only_view_gives_outlives_it() {
    let (world, all) = squad();
    let frozen = world.view::<&Hp>().with::<Frozen>().single();
    let first = world.view::<&Hp>().get(all[0]);
    assert_eq!((frozen, first), (Some(&Hp(2)), Some(&Hp(0))));
}

#[test]
fn writing_look_ups_reach_only_what_matches() {
    let (mut world, all) = squad();
    let mut view = world.view_mut::<&mut Hp>();
    view.iter_mut().for_each(|hp| hp.0 += 10);
    view.get_mut(all[0]).unwrap().0 += 100;
    assert!(view.get_mut(all[3]).is_none() && view.single_mut().is_none());
    view.with::<Frozen>().single_mut().unwrap().0 += 1000;
    assert_eq!(hps(&world, all), [110, 11, 1012, 3]);
}

#[test]
fn get_pair_mut_needs_two_different_matches() {
    let (mut world, all) = squad();
    let mut view = world.view_mut::<&mut Hp>();
    assert!(view.get_pair_mut(all[0], all[0]).is_none());
    assert!(view.get_pair_mut(all[0], all[3]).is_none());
    let (a, b) = view.get_pair_mut(all[2], all[0]).unwrap();
    (a.0, b.0) = (20, 30);
    assert_eq!(hps(&world, all), [30, 1, 20, 3]);
}

#[test]
fn for_each_pair_meets_each_pair_once() {
    let (mut world, _) = squad();
    world.spawn(Hp(4));
    let seen = sorted_notes(|| {
        world.view_mut::<&mut Hp>().for_each_pair(|a, b| note!("{}{}", a.0.min(b.0), a.0.max(b.0)))
    });
    assert_eq!(seen, ["01", "02", "04", "12", "14", "24"]);
}

#[test]
fn a_view_that_writes_a_type_twice_panics() {
    assert_panics(&["Hp", "twice"], || World::new().view_mut::<(&mut Hp, &Hp)>().count());
}

#[test]
fn others_never_sees_this_entity() {
    #[update]
    fn flock(me: Entity, mine: &mut Hp, others: Others<&Hp>) {
        note!(
            "{} {:?} {} {:?}",
            mine.0,
            sorted(others.iter().map(|hp| hp.0)),
            others.count(),
            others.get(me)
        );
    }
    let (mut world, _) = squad();
    world.add_system(systems![flock]);
    assert_eq!(
        sorted_notes(|| world.update(0.0)),
        ["0 [1, 2] 2 None", "1 [0, 2] 2 None", "2 [0, 1] 2 None"]
    );
}

#[test]
fn others_may_write_what_this_entity_writes() {
    #[update(with(Frozen))]
    fn sap(mine: &mut Hp, mut others: Others<&mut Hp, With<Enemy>>) {
        mine.0 += 10;
        others.single_mut().unwrap().0 -= 10;
    }
    let (mut world, all) = squad();
    world.add_system(systems![sap]);
    world.update(0.0);
    assert_eq!(hps(&world, all), [0, -9, 12, 3]);
}

#[test]
fn the_pairs_of_others_leave_this_entity_out() {
    let (mut world, all) = squad();
    let mut others = world.view_mut::<&mut Hp>().others(all[0]);
    assert!(others.get_pair_mut(all[0], all[1]).is_none());
    assert_eq!(notes(|| others.for_each_pair(|a, b| note!("{}", a.0 + b.0))), ["3"]);
}
