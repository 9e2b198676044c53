//! A small colony that uses changes, choices, conditions, events and snapshots together.

use runaway::params::{Events, Previous};
use runaway::snapshots::Snapshot;

use crate::support::*;

#[derive(Component, Clone, PartialEq, Debug)]
struct Health(f32);
#[derive(Component, Clone, PartialEq, Debug)]
struct Bar(f32);
#[derive(Component, Clone, PartialEq, Debug)]
struct Load(u32);
#[derive(Component, Clone)]
struct Burning;
#[derive(Component, Clone)]
struct Poisoned;
#[derive(Resource, Clone)]
struct Day {
    is_light: bool,
}
#[derive(Resource, Clone, Default, PartialEq, Debug)]
struct Ledger {
    grain: u32,
    damage: f32,
    graves: Vec<Entity>,
}
#[derive(Event)]
struct Died;

#[update]
fn turn_the_sky(day: &mut Day, time: &Time) {
    day.is_light = time.tick() % 10 < 6;
}

#[update]
fn farm(load: &mut Load, random: &mut Random) {
    load.0 += random.range(0..3);
}

#[update]
fn haul(load: &mut Load, ledger: &mut Ledger) {
    if load.0 >= 4 {
        ledger.grain += std::mem::take(&mut load.0);
    }
}

#[update]
fn meet_fate(me: Entity, health: &mut Health, random: &mut Random, commands: &mut Commands) {
    match random.range(0..40) {
        0 | 1 => commands.insert(me, Burning),
        2 => commands.insert(me, Poisoned),
        3 => commands.remove::<Burning>(me),
        4 => _ = commands.duplicate(me),
        5..10 if health.0 > 0.7 => health.0 = 2.0,
        _ => {}
    }
}

#[update(any(Burning, Poisoned))]
fn hurt(health: &mut Health, dt: f32) {
    health.0 -= dt;
}

#[update(changed(Health))]
fn judge(
    me: Entity,
    health: &mut Health,
    before: Previous<Health>,
    ledger: &mut Ledger,
    commands: &mut Commands,
) {
    health.0 = health.0.min(0.75);
    ledger.damage += before.map_or(0.0, |before| before.0 - health.0);
    if health.0 <= 0.0 {
        commands.despawn(me);
        commands.send_to(me, Died);
    }
}

#[update(changed(Health))]
fn show_health(health: &Health, bar: &mut Bar) {
    bar.0 = health.0;
}

#[update]
fn bury(deaths: Events<Died>, ledger: &mut Ledger) {
    ledger.graves.extend(deaths.with_targets().filter_map(|(dead, _)| dead));
}

const STEP: f32 = 1.0 / 16.0;

fn colony() -> (World, SystemId) {
    let mut world = World::new();
    world.insert_resource(Day { is_light: true });
    world.insert_resource(Ledger::default());
    world.insert_resource(Random::new(5));
    let life = systems![turn_the_sky, meet_fate, hurt, judge, show_health]
        .with(systems![farm, haul].run_if(|day: &Day| day.is_light))
        .with(systems![bury].fixed_step(4.0 * STEP));
    let life = world.add_system(life.fixed_step(STEP));
    world.spawn_batch((0..30).map(|_| (Health(0.75), Bar(0.0), Load(0))));
    (world, life)
}

/// The ledger, and the colonists in the order of visits.
fn census(world: &World) -> (Ledger, Vec<(Entity, Health, Load)>) {
    let colonists = world.view::<(Entity, &Health, &Bar, &Load)>().into_iter();
    let colonists = colonists.map(|(me, health, bar, load)| {
        assert!(health.0 <= 0.75 && bar.0 == health.0, "{health:?} is shown as {bar:?}");
        (me, health.clone(), load.clone())
    });
    (world.resource::<Ledger>().clone(), colonists.collect())
}

#[test]
fn any_tick_can_be_undone_and_run_again() -> runaway::Result {
    let (mut world, life) = colony();
    let mut history = Vec::new();
    for _ in 0..60 {
        let before = world.snapshot()?;
        world.update(STEP);
        history.push((before, census(&world)));
    }
    let (ledger, colonists) = census(&world);
    assert!(ledger.grain > 0 && !ledger.graves.is_empty() && !colonists.is_empty());

    for start in [50, 3, 59, 0, 27] {
        world.restore(&history[start].0);
        for (_, after) in &history[start..] {
            world.tick(life);
            assert_eq!(census(&world), *after, "from tick {start}");
        }
    }
    Ok(())
}

#[test]
fn rolling_back_in_every_frame_changes_nothing() -> runaway::Result {
    #[derive(Resource)]
    struct Rollback {
        life: SystemId,
        confirmed: Snapshot,
        ticks_ahead: u32,
    }

    #[update]
    fn roll_back(world: &mut World) -> runaway::Result {
        world.with_resource(|world, rollback: &mut Rollback| {
            world.restore(&rollback.confirmed);
            if rollback.ticks_ahead == 5 {
                world.tick(rollback.life);
                world.snapshot_into(&mut rollback.confirmed)?;
            } else {
                rollback.ticks_ahead += 1;
            }
            for _ in 0..rollback.ticks_ahead {
                world.tick(rollback.life);
            }
            Ok(())
        })
    }

    let (mut unbroken, _) = colony();
    let (mut world, life) = colony();
    world.clock_mut(life).unwrap().set_paused(true);
    world.add_system(systems![roll_back]);
    world.leave_out_of_snapshots::<Rollback>();
    world.insert_resource(Rollback { life, confirmed: world.snapshot()?, ticks_ahead: 0 });
    for _ in 0..40 {
        unbroken.update(STEP);
        world.update(STEP);
        assert_eq!(census(&world), census(&unbroken));
    }
    Ok(())
}
