//! `run_if`.

use crate::support::*;

#[update]
fn early(dt: f32) {
    note!("early {dt}");
}

#[late_update]
fn late(dt: f32) {
    note!("late {dt}");
}

fn is_positive(score: &Score) -> bool {
    score.0 > 0
}

#[test]
fn a_list_is_as_if_paused_while_its_condition_is_false() {
    #[on_event]
    fn hear(_: &Ping) {
        note!("heard");
    }
    let mut world = World::new();
    let list = world.add_system(systems![early, late, hear].fixed_step(1.0).run_if(is_positive));
    world.insert_resource(Score(1));
    assert_eq!(notes(|| world.update(0.5)), ["late 0"]);
    world.insert_resource(Score(0));
    assert_eq!(notes(|| world.update(1.0)), NOTHING);
    assert_eq!(notes(|| world.send(Ping(0))), ["heard"]);
    world.insert_resource(Score(1));
    assert_eq!(notes(|| world.update(0.5)), ["early 1", "late 1"]);
    assert_eq!(world.clock(list).unwrap().elapsed(), 1.0);
}

#[test]
fn it_is_asked_at_each_tick_of_the_parent() {
    #[update]
    fn spend(score: &mut Score) {
        score.0 -= 1;
    }
    let mut world =
        world_with(systems![].with(systems![spend].run_if(is_positive)).fixed_step(0.125));
    world.insert_resource(Score(3));
    world.update(1.0);
    assert_eq!(world.resource::<Score>().0, 0);
}

#[test]
fn a_late_update_follows_what_the_updates_were_told() {
    #[update]
    fn stop(score: &mut Score) {
        score.0 = 0;
    }
    let mut world = world_with(systems![stop, late].run_if(is_positive));
    world.insert_resource(Score(1));
    assert_eq!(notes(|| world.update(1.0)), ["late 1"]);
    assert_eq!(notes(|| world.update(1.0)), NOTHING);
}

#[test]
fn all_conditions_must_hold_and_one_may_take_the_world() {
    let list = systems![early].run_if(|world: &World| !world.is_empty()).run_if(is_positive);
    let mut world = world_with(list);
    assert_eq!(notes(|| world.update(1.0)), NOTHING);
    world.spawn(());
    world.insert_resource(Score(0));
    assert_eq!(notes(|| world.update(1.0)), NOTHING);
    world.insert_resource(Score(1));
    assert_eq!(notes(|| world.update(1.0)), ["early 1"]);
}

#[test]
fn a_missing_resource_is_named() {
    let mut world = world_with(systems![early].named("farm").run_if(is_positive));
    assert_panics(&["`run_if` of `farm`", "`Score`", "insert_resource"], || world.update(1.0));
}

#[test]
fn explain_and_stats_know_of_conditions() {
    #[update]
    fn heal(_: &mut Hp) {}
    let mut world = world_with(systems![heal].named("rest").run_if(is_positive));
    let orc = world.spawn(Hp(1));
    world.insert_resource(Score(0));
    assert_mentions(
        &world.explain(orc).to_string(),
        &["`heal` is in `rest` whose `run_if` is false"],
    );
    assert_mentions(&world.stats().to_string(), &["run_if is false"]);
    world.insert_resource(Score(1));
    assert_mentions(&world.explain(orc).to_string(), &["`heal` matches"]);
}

#[test]
fn explain_and_stats_do_not_ask_what_an_update_would_not() {
    #[update]
    fn heal(_: &mut Hp) {}
    let needs_score = |world: &World| world.resource::<Score>().0 > 0;
    let has_score = |world: &World| world.get_resource::<Score>().is_some();
    let mut world = World::new();
    let orc = world.spawn(Hp(1));
    let inner = systems![heal].run_if(needs_score);
    world.add_system(systems![].with(inner).named("guard").run_if(has_score));
    let paused = world.add_system(systems![heal].run_if(needs_score));
    world.clock_mut(paused).unwrap().set_paused(true);
    world.update(1.0);

    assert_mentions(
        &world.explain(orc).to_string(),
        &["`guard` whose `run_if` is false", "paused"],
    );
    assert_mentions(&world.stats().to_string(), &["run_if is false", "run_if is not asked"]);
}

#[test]
fn a_condition_may_read_the_stats() {
    let mut world = world_with(systems![early].run_if(|world: &World| world.stats().entities == 1));
    assert_eq!(notes(|| world.update(1.0)), NOTHING);
    world.spawn(());
    assert_eq!(notes(|| world.update(1.0)), ["early 1"]);
    assert_mentions(&world.stats().to_string(), &["run_if is true"]);
}
