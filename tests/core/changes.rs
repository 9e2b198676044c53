//! The option `changed`.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use runaway::params::Previous;

use crate::support::*;

#[update(changed(Hp))]
fn show(hp: &Hp, before: Previous<Hp>) {
    note!("{:?} to {}", before.map(|hp| hp.0), hp.0);
}

fn frame(world: &mut World) -> Vec<String> {
    sorted_notes(|| world.update(1.0))
}

#[test]
fn it_runs_for_a_new_entity_and_then_for_each_change() {
    let mut world = world_with(systems![show]);
    let [_, orc] = numbered(&mut world);
    assert_eq!(frame(&mut world), ["None to 0", "None to 1"]);
    assert_eq!(frame(&mut world), NOTHING);
    world.get_mut::<Hp>(orc).unwrap().0 = 7;
    assert_eq!(frame(&mut world), ["Some(1) to 7"]);
    world.insert(orc, Hp(8)).unwrap();
    assert_eq!(frame(&mut world), ["Some(7) to 8"]);
    assert_eq!(frame(&mut world), NOTHING);
}

#[test]
fn an_equal_value_is_no_change() {
    let mut world = world_with(systems![show]);
    let orc = world.spawn(Hp(3));
    frame(&mut world);
    world.insert(orc, Hp(3)).unwrap();
    assert_eq!(frame(&mut world), NOTHING);
    world.get_mut::<Hp>(orc).unwrap().0 = 4;
    world.get_mut::<Hp>(orc).unwrap().0 = 3;
    assert_eq!(frame(&mut world), NOTHING);
    world.remove::<Hp>(orc);
    world.insert(orc, (Hp(3), Enemy)).unwrap();
    assert_eq!(frame(&mut world), NOTHING);
}

#[test]
fn its_own_writes_do_not_call_it_again() {
    #[update(changed(Hp))]
    fn share(hp: &mut Hp, others: Others<&mut Hp>) {
        note!("ran");
        hp.0 += 1;
        for other in others {
            other.0 += 1;
        }
    }
    let mut world = world_with(systems![share, show]);
    let [first, _] = numbered(&mut world);
    assert_eq!(frame(&mut world), ["None to 2", "None to 3", "ran", "ran"]);
    world.insert(first, Hp(10)).unwrap();
    assert_eq!(frame(&mut world), ["Some(2) to 11", "Some(3) to 4", "ran"]);
    assert_eq!(frame(&mut world), NOTHING);
}

#[test]
fn undoing_its_own_write_is_a_change() {
    #[update(changed(Hp))]
    fn cap(hp: &mut Hp) {
        hp.0 = hp.0.min(100);
    }
    let mut world = world_with(systems![cap]);
    let orc = world.spawn(Hp(0));
    for _ in 0..3 {
        world.insert(orc, Hp(150)).unwrap();
        world.update(1.0);
        assert_eq!(world.get(orc), Some(&Hp(100)));
    }
}

#[test]
fn a_slow_or_paused_list_misses_nothing_that_lasted() {
    let mut world = World::new();
    let list = world.add_system(systems![show].fixed_step(2.0));
    let orc = world.spawn(Hp(0));
    assert_eq!([frame(&mut world), frame(&mut world)].concat(), ["None to 0"]);
    world.clock_mut(list).unwrap().set_paused(true);
    for hp in 1..=5 {
        world.insert(orc, Hp(hp)).unwrap();
        assert_eq!(frame(&mut world), NOTHING);
    }
    world.clock_mut(list).unwrap().set_paused(false);
    assert_eq!([frame(&mut world), frame(&mut world)].concat(), ["Some(0) to 5"]);
}

#[test]
fn a_change_in_any_of_several_types_is_enough() {
    #[late_update(changed(Hp, Armor), ordered)]
    fn either(me: Entity) {
        note!("{}", me.index());
    }
    let mut world = world_with(systems![either]);
    let knights = world.spawn_batch([(Hp(1), Armor(1)); 3]);
    world.spawn(Hp(1));
    assert_eq!(notes(|| world.update(1.0)), ["0", "1", "2"]);
    world.insert(knights[2], Hp(2)).unwrap();
    world.insert(knights[0], (Hp(2), Armor(2))).unwrap();
    assert_eq!(notes(|| world.update(1.0)), ["0", "2"]);
    world.insert(knights[1], Armor(2)).unwrap();
    assert_eq!(notes(|| world.update(1.0)), ["1"]);
}

#[test]
fn a_new_entity_with_an_old_index_is_met_for_the_first_time() {
    let mut world = world_with(systems![show]);
    let orc = world.spawn(Hp(3));
    frame(&mut world);
    world.despawn(orc);
    assert_eq!(world.spawn(Hp(3)).index(), orc.index());
    assert_eq!(frame(&mut world), ["None to 3"]);
}

#[test]
fn nothing_is_compared_while_nobody_borrows_the_type_mutably() {
    static COMPARISONS: AtomicUsize = AtomicUsize::new(0);
    #[derive(Component, Clone)]
    struct Counted(u8);
    impl PartialEq for Counted {
        fn eq(&self, other: &Counted) -> bool {
            COMPARISONS.fetch_add(1, Ordering::Relaxed);
            self.0 == other.0
        }
    }
    #[update(changed(Counted))]
    fn watch(_: &Counted) {}
    #[update]
    fn read(_: &Counted, hp: &mut Hp) {
        hp.0 += 1;
    }

    let mut world = world_with(systems![read, watch]);
    world.spawn_batch((0..100).map(|n| (Counted(n), Hp(0))));
    world.update(1.0);
    assert_ne!(COMPARISONS.swap(0, Ordering::Relaxed), 0);
    world.update(1.0);
    assert_eq!(COMPARISONS.load(Ordering::Relaxed), 0);
}

#[test]
fn a_change_is_not_lost_when_the_function_panics() {
    #[update(changed(Hp))]
    fn fragile(hp: &Hp, score: &mut Score) {
        assert!(std::mem::take(&mut score.0) == 0, "not now");
        note!("{}", hp.0);
    }
    let mut world = world_with(systems![fragile]);
    world.insert_resource(Score(1));
    numbered::<2>(&mut world);
    assert_panics(&["not now"], || world.update(1.0));
    assert_eq!(frame(&mut world), ["0", "1"]);
}

#[test]
fn previous_needs_the_option() {
    #[update(changed(Armor))]
    fn forgetful(_before: Previous<Hp>) {}
    assert_panics(&["`_before`", "changed(Hp)"], || world_with(systems![forgetful]));
}

#[test]
fn explain_and_stats_tell_of_changes() {
    let mut world = world_with(systems![show]);
    let [orc, ..] = numbered::<3>(&mut world);
    assert_mentions(&world.explain(orc).to_string(), &["`show` matches"]);
    frame(&mut world);
    assert_mentions(&world.explain(orc).to_string(), &["`show` waits for a change of `Hp`"]);
    world.insert(orc, Hp(9)).unwrap();
    frame(&mut world);
    assert_mentions(&world.stats().to_string(), &["3 entities, 1 changed"]);
}

/// It owns memory, so that valgrind sees a copy that is dropped twice or used after that.
#[derive(Component, Clone, PartialEq, Debug)]
struct Name(String);

#[test]
fn random_changes_agree_with_a_map_of_the_last_values() {
    #[update(changed(Name), without(Frozen), any(Hp, Armor))]
    fn watch(me: Entity, name: &Name, before: Previous<Name>) {
        note!("{me} {:?} {name:?}", *before);
    }
    #[update(with(Enemy))]
    fn rename(name: &mut Name, hp: &Hp) {
        name.0 = (hp.0 % 3).to_string();
    }

    for seed in 0..if cfg!(miri) { 1 } else { 12 } {
        let mut random = Random::new(seed);
        let mut world = world_with(systems![rename, watch]);
        let mut last: BTreeMap<Entity, Name> = BTreeMap::new();
        for _ in 0..if cfg!(miri) { 10 } else { 150 } {
            for _ in 0..random.range(0..8) {
                change_something(&mut world, &mut random);
            }
            let calls = frame(&mut world);
            let matches = |&entity: &Entity| {
                world.is_active(entity)
                    && !world.has::<Frozen>(entity)
                    && (world.has::<Hp>(entity) || world.has::<Armor>(entity))
            };
            let now: BTreeMap<Entity, Name> = (world.entities().into_iter().filter(matches))
                .filter_map(|entity| Some((entity, world.get::<Name>(entity)?.clone())))
                .collect();
            let changed = now.iter().filter(|(entity, name)| last.get(entity) != Some(name));
            let expected = changed.map(|(me, name)| format!("{me} {:?} {name:?}", last.get(me)));
            assert_eq!(calls, sorted(expected), "seed {seed}");
            last = now;
        }
    }
}

fn change_something(world: &mut World, random: &mut Random) {
    let name = Name(random.range(0..3).to_string());
    let number = random.range(0..9);
    let entity = random.pick(&world.entities()).copied().unwrap_or(Entity::DEAD);
    match random.range(0..18) {
        0 | 1 => _ = world.spawn((name, Hp(number))),
        2 => _ = world.spawn((name, Armor(number), Enemy)),
        3 => _ = world.spawn(Hp(number)),
        4 | 5 => _ = world.despawn(entity),
        6 | 7 => _ = world.insert(entity, name),
        8 => _ = world.get_mut::<Name>(entity).map(|old| *old = name),
        9 => {
            _ = world
                .view_mut::<Option<&mut Name>>()
                .get_mut(entity)
                .flatten()
                .map(|old| *old = name)
        }
        10 => _ = world.remove::<Name>(entity),
        11 => _ = world.insert(entity, Frozen),
        12 => _ = world.remove::<Frozen>(entity),
        13 => _ = world.insert(entity, (Hp(number), Enemy)),
        14 => _ = world.remove::<Hp>(entity),
        15 => world.set_active(entity, random.chance(0.6)),
        16 => _ = world.duplicate(entity),
        _ => {
            let snapshot = world.snapshot().unwrap();
            world.insert(entity, name).ok();
            world.update(1.0);
            world.restore(&snapshot);
        }
    }
}
