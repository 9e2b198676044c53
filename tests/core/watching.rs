//! Finding out who changes a value.
#![cfg(any(debug_assertions, feature = "debug-tools"))]

use std::panic::{AssertUnwindSafe, catch_unwind};

use runaway::inspection::{Change, Changer, ValueId};
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
struct Hp(i32);
#[derive(Component, Clone)]
struct Cursed;
#[derive(Resource, Clone, Debug)]
struct Score(u32);
#[derive(Event)]
struct Hit;

#[update]
fn poison(hp: &mut Hp) {
    hp.0 -= 1;
}

#[update]
fn heal(hp: &mut Hp) {
    hp.0 += 1;
}

#[update]
fn rewrite(hp: &mut Hp) {
    hp.0 = hp.0.min(1000);
}

fn watched_orc(list: SystemList) -> (World, Entity) {
    let mut world = World::new();
    world.add_system(list);
    let orc = world.spawn(Hp(5));
    world.watch::<Hp>(orc).unwrap();
    (world, orc)
}

/// Each report since the last call, as who did it and what the value then was.
fn take(world: &mut World) -> Vec<String> {
    world.check_watches();
    let reports = world.watch_reports();
    let lines = reports.map(|it| match &it.after {
        Some(after) => format!("{}: {after}", it.by),
        None => format!("{}: {:?}", it.by, it.change),
    });
    let lines = lines.collect();
    world.clear_watch_reports();
    lines
}

#[test]
fn a_report_has_the_frame_the_list_its_tick_and_both_values() {
    let (mut world, _) =
        watched_orc(systems![].with(systems![poison]).named("physics").fixed_step(0.25));
    world.update(0.5);
    world.tick(world.find_system("physics").unwrap());
    let expected = (1..=3).map(|tick| {
        let values = format!("from Hp({}) to Hp({})", 6 - tick, 5 - tick);
        format!("frame 1, tick {tick} of `physics`: `poison` changed `Hp` of entity 0v1 {values}")
    });
    let reports: Vec<_> = world.watch_reports().map(ToString::to_string).collect();
    assert_eq!(reports, expected.collect::<Vec<_>>());
}

#[test]
#[cfg_attr(miri, ignore = "it needs many entities")]
fn functions_that_would_run_in_blocks_are_told_apart_until_the_watch_ends() {
    for list in [systems![poison, rewrite, heal], systems![poison, rewrite, heal].parallel()] {
        let (mut world, orc) = watched_orc(list);
        world.spawn_batch((0..20_000).map(Hp));
        world.set_profiling(false);
        world.update(0.1);
        assert_eq!(take(&mut world), ["`poison`: Hp(4)", "`heal`: Hp(5)"]);
        let ran_together = |world: &World| {
            ["in blocks", "on threads"].iter().any(|it| world.stats().to_string().contains(it))
        };
        assert!(!ran_together(&world));

        assert!(world.unwatch(ValueId::component::<Hp>(orc)));
        world.update(0.1);
        assert!(ran_together(&world));
        assert_eq!((take(&mut world), world.watches()), (vec![], vec![]));
    }
}

#[test]
fn hooks_listeners_and_their_commands_are_each_named() {
    #[update(with(Hp))]
    fn attack(orc: Entity, commands: &mut Commands) {
        commands.insert(orc, Hp(10));
        commands.send_to(orc, Hit);
        commands.remove::<Hp>(orc);
        commands.insert(orc, Hp(50));
        commands.despawn(orc);
    }
    #[on_event]
    fn hurt(_: &Hit, orc: Entity, hp: &mut Hp, commands: &mut Commands) {
        hp.0 = 20;
        commands.insert(orc, (Hp(30), Cursed));
        commands.insert(orc, Hp(45));
    }
    #[on_add(with(Cursed))]
    fn curse(orc: Entity, commands: &mut Commands) {
        commands.insert(orc, Hp(40));
    }
    #[on_remove]
    fn drain(hp: &mut Hp) {
        hp.0 = 0;
    }

    let (mut world, _) = watched_orc(systems![attack, hurt, curse, drain].named("fight"));
    world.update(0.1);
    assert!(world.watch_reports().all(|it| it.to_string().contains("tick 1 of `fight`")));
    let expected = [
        "a command of `attack`: Hp(10)",
        "the listener `hurt`: Hp(20)",
        "a command of `hurt`: Hp(30)",
        "a command of `curse`: Hp(40)",
        "a command of `hurt`: Hp(45)",
        "the hook `drain`: Hp(0)",
        "a command of `attack`: Removed",
        "a command of `attack`: Hp(50)",
        "the hook `drain`: Hp(0)",
        "a command of `attack`: Despawned",
    ];
    assert_eq!(take(&mut world), expected);
}

#[test]
fn a_change_between_updates_belongs_to_no_function_and_no_list() {
    let (mut world, orc) = watched_orc(systems![poison]);
    world.get_mut::<Hp>(orc).unwrap().0 = 9;
    world.update(0.1);
    let first = world.watch_reports().next().unwrap();
    assert_eq!((&first.by, first.frame, &first.list), (&Changer::Outside, 0, &None));
    assert!(world.watch_reports().last().unwrap().to_string().starts_with("frame 1: `poison`"));
    assert_eq!(take(&mut world), ["code outside any function: Hp(9)", "`poison`: Hp(8)"]);
}

#[test]
fn a_restore_is_reported_as_such_and_the_watch_outlives_it() {
    let (mut world, orc) = watched_orc(systems![poison]);
    let snapshot = world.snapshot().unwrap();
    world.despawn(orc);
    world.restore(&snapshot);
    world.update(0.1);
    let expected = ["code outside any function: Despawned", "a restore: Hp(5)", "`poison`: Hp(4)"];
    assert_eq!(take(&mut world), expected);
}

#[test]
fn resuming_a_save_is_reported_as_a_restore() {
    let (mut world, _) = watched_orc(systems![poison]);
    world.register::<Hp>();
    let save = world.save().unwrap();
    world.update(0.1);
    world.resume(&save).unwrap();
    world.update(0.1);
    assert_eq!(take(&mut world), ["`poison`: Hp(4)", "a restore: Hp(5)", "`poison`: Hp(4)"]);
}

#[test]
fn a_function_that_restores_and_ticks_is_told_from_what_it_runs() {
    #[update]
    fn roll_back(world: &mut World) {
        let snapshot = world.snapshot().unwrap();
        world.tick(world.find_system("physics").unwrap());
        world.restore(&snapshot);
        world.view_mut::<&mut Hp>().iter_mut().for_each(|hp| hp.0 = 7);
    }

    let physics = systems![poison].named("physics").fixed_step(100.0);
    let (mut world, _) = watched_orc(physics);
    world.add_system(systems![roll_back]);
    world.update(0.1);
    assert_eq!(take(&mut world), ["`poison`: Hp(4)", "a restore: Hp(5)", "`roll_back`: Hp(7)"]);
}

#[test]
fn a_resource_is_watched_and_lending_it_is_no_removal() {
    #[update]
    fn lend(world: &mut World) {
        world.with_resource(|world, score: &mut Score| {
            world.send(Hit);
            score.0 += 1;
        });
    }
    #[on_event]
    fn listen(_: &Hit) {}
    #[update]
    fn forfeit(world: &mut World) {
        world.remove_resource::<Score>();
    }

    let mut world = World::new();
    world.add_system(systems![lend, listen, forfeit]);
    world.insert_resource(Score(0));
    world.watch_resource::<Score>().unwrap();
    world.update(0.1);
    assert_eq!(take(&mut world), ["`lend`: Score(1)", "`forfeit`: Removed"]);
}

#[test]
fn a_type_without_debug_is_watched_if_it_is_a_marker_or_savable() {
    #[derive(Component, Clone, Serialize, Deserialize)]
    struct Target(Entity);

    let mut world = World::new();
    let orc = world.spawn(());
    let error = world.watch::<Target>(orc).unwrap_err().problem;
    assert!(error.contains("`Target` of entity 0v1") && error.contains("derive(Debug)"), "{error}");
    assert!(world.watch::<Hp>(Entity::DEAD).unwrap_err().problem.contains("not alive"));

    world.register::<Target>();
    let watches = [world.watch::<Target>(orc).unwrap(), world.watch::<Cursed>(orc).unwrap()];
    world.watch::<Cursed>(orc).unwrap();
    assert_eq!(world.watches(), watches);
    world.insert(orc, (Target(orc), Cursed)).unwrap();
    world.set_field(watches[0], "", "7v1").unwrap();
    assert_eq!(world.watch_reports().next().unwrap().change, Change::Added);
    let expected =
        ["code outside any function: 0v1", "code outside any function: Cursed", "an edit: 7v1"];
    assert_eq!(take(&mut world), expected);
}

#[test]
fn a_function_that_panics_is_blamed_only_for_its_own_change() {
    #[update]
    fn crash(hp: &mut Hp) {
        hp.0 = 0;
        panic!("on purpose");
    }

    let (mut world, orc) = watched_orc(systems![crash]);
    catch_unwind(AssertUnwindSafe(|| world.update(0.1))).unwrap_err();
    world.insert(orc, Hp(1)).unwrap();
    assert_eq!(take(&mut world), ["`crash`: Hp(0)", "code outside any function: Hp(1)"]);
}

#[test]
fn a_function_may_replace_the_world_that_watches() {
    #[update]
    fn replace(world: &mut World) {
        *world = watched_orc(systems![poison]).0;
    }

    let (mut world, _) = watched_orc(systems![replace, heal]);
    world.update(0.1);
    world.update(0.1);
    assert_eq!(take(&mut world), ["`poison`: Hp(4)"]);
}

#[test]
#[cfg_attr(miri, ignore = "a thousand updates")]
fn only_the_last_thousand_reports_are_kept() {
    let (mut world, _) = watched_orc(systems![poison]);
    for _ in 0..1010 {
        world.update(0.1);
    }
    assert!(world.watch_reports().map(|it| it.frame).eq(11..=1010));
}

#[test]
fn a_long_value_is_reported_where_it_differs() {
    #[derive(Resource, Debug)]
    struct Tiles(Vec<u8>);

    let mut world = World::new();
    world.insert_resource(Tiles(vec![0; 2000]));
    world.watch_resource::<Tiles>().unwrap();
    world.resource_mut::<Tiles>().0[1500] = 77;
    world.check_watches();
    let after = world.watch_reports().next().unwrap().after.as_deref().unwrap();
    assert!(
        after.starts_with('…') && after.ends_with('…') && after.contains("0, 77, 0"),
        "{after}"
    );
    assert_eq!(after.chars().count(), 402);
}
