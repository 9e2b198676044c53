//! Seeded games of random calls go on from a save just as they do unbroken.
//!
//! `RUNAWAY_SEEDS` sets how many are played.

use std::collections::{BTreeSet, HashMap};

use runaway::params::{Events, Previous};

use crate::support::*;

components! {
    struct Poison(u8);
    struct Grudges(HashMap<Entity, u8>);
}

data! {
    /// What the functions have met, in a form that depends on its order.
    #[derive(Resource, Default)]
    struct Trail(u64);
    #[derive(Resource)]
    struct Night;
    #[derive(Event)]
    struct Hit(Entity);
    struct Tally(u32);
}

impl Trail {
    fn add(&mut self, text: impl std::fmt::Debug) {
        for byte in format!("{text:?}").bytes() {
            self.0 = self.0.wrapping_mul(31).wrapping_add(byte.into());
        }
    }
}

/// Hooks keep both of these, and no save holds them.
#[derive(Resource, Clone, Default, Debug)]
struct Index(BTreeSet<Entity>);
#[derive(Component, Clone)]
#[component(transient)]
struct Cache(#[expect(dead_code, reason = "it is on the heap for valgrind")] Box<u8>);

#[on_add(with(Player))]
fn enter(entity: Entity, index: &mut Index, commands: &mut Commands) {
    assert!(index.0.insert(entity));
    commands.insert(entity, Cache(Box::new(1)));
}

#[on_remove(with(Player))]
fn leave(entity: Entity, index: &mut Index, commands: &mut Commands) {
    assert!(index.0.remove(&entity));
    commands.remove::<Cache>(entity);
}

#[update(allow_unmatched, without(Cache))]
fn suffer(
    entity: Entity,
    health: &mut Health,
    _: &Poison,
    random: &mut Random,
    commands: &mut Commands,
) {
    health.now -= random.range(0..2);
    if random.chance(0.1) {
        commands.remove::<Poison>(entity);
        commands.send_to(entity, Hit(entity));
    }
}

#[update(allow_unmatched, any(Name, Cache))]
fn visit(entity: Entity, time: &Time, trail: &mut Trail) {
    trail.add((entity, time));
}

#[update(allow_unmatched, changed(Health, Name))]
fn notice(entity: Entity, before: Previous<Health>, trail: &mut Trail) {
    trail.add((entity, before));
}

#[update]
fn hear(hits: Events<Hit>, trail: &mut Trail) {
    trail.add(hits.with_targets().collect::<Vec<_>>());
}

#[system]
impl Tally {
    #[on_add(with(Health))]
    fn count(&mut self) {
        self.0 += 1;
    }
}

fn game() -> World {
    let mut world = world_of::<(Poison, Grudges, Trail, Night, Hit)>();
    world.register_system::<Tally>();
    world.insert_resource(Index::default());
    world.add_system(systems![enter, leave, visit].with(Tally(0)));
    let slow = systems![notice, hear].named("slow").fixed_step(0.3);
    world.add_system(systems![suffer].named("fast").fixed_step(0.05).with(slow));
    world.add_system(
        systems![notice, hear].run_if(|it: &World| it.get_resource::<Night>().is_some()),
    );
    world
}

fn new_game(seed: u64) -> World {
    let mut world = game();
    world.load(r#"(prefabs: {"orc": (Health: (now: 9, max: 9), Mood: Eager)})"#).unwrap();
    world.insert_resource(Random::new(seed));
    world.insert_resource(Trail::default());
    world
}

fn step(world: &mut World, seed: u64) {
    let mut random = Random::new(seed);
    let all = world.entities();
    let [one, other] = [(); 2].map(|()| random.pick(&all).copied().unwrap_or(Entity::DEAD));
    let health = Health { now: random.range(0..3), max: 3 };
    let list = world.find_system(["fast", "slow"][random.range(0..2)]).unwrap();
    match random.range(0..26) {
        0 | 1 => _ = world.spawn((name("a"), health)),
        2 => _ = world.spawn((Player, health, Poison(1))),
        3 => _ = world.spawn_child(one, name("b")),
        4 => _ = world.spawn_prefab("orc", name("c")),
        5 | 6 => _ = world.despawn(one),
        7 | 8 => _ = world.insert(one, (Poison(2), health)),
        9 => _ = world.insert(one, (Player, name("d"))),
        10 => _ = world.remove::<Player>(one),
        11 => _ = world.remove::<Name>(one),
        12 => _ = world.remove::<Health>(one),
        13 => _ = world.insert(one, Grudges([(other, 1), (one, 1)].into())),
        14 => world.set_active(one, random.chance(0.6)),
        15 => _ = world.set_parent(one, other),
        16 => _ = world.remove_parent(one),
        17 => world.send_to(one, Hit(other)),
        18 => world.clock_mut(list).unwrap().set_paused(random.chance(0.3)),
        19 => world.clock_mut(list).unwrap().set_time_scale(random.range(0.5..2.0)),
        20 if world.remove_resource::<Night>().is_none() => world.insert_resource(Night),
        21 => _ = world.duplicate(one),
        22 => world.tick(list),
        _ => world.update(random.range(0.0..0.2)),
    }
}

/// All that a game can find out, without the help of `save`.
fn report(world: &World) -> String {
    let entity = |entity| {
        let grudges = world.get::<Grudges>(entity).map(|it| BTreeSet::from_iter(it.0.keys()));
        (
            entity,
            world.spawn_order(entity),
            world.is_active(entity),
            world.children(entity),
            grudges,
        )
    };
    let clock = |name| {
        let clock = world.clock(world.find_system(name).unwrap()).unwrap();
        (clock.tick(), clock.elapsed(), clock.blend(), clock.is_paused(), clock.time_scale())
    };
    format!(
        "{:?}",
        (
            world.entities().into_iter().map(entity).collect::<Vec<_>>(),
            world.view::<Entity>().iter().collect::<Vec<_>>(),
            world.view::<(Entity, &Health, &Name)>().iter().collect::<Vec<_>>(),
            world.view::<(Entity, &Poison)>().iter().collect::<Vec<_>>(),
            ["fast", "slow"].map(clock),
            (world.resource::<Trail>(), world.resource::<Index>(), world.get_resource::<Night>()),
            (world.system::<Tally>(), world.checksum()),
        )
    )
}

#[test]
fn every_continuation_of_a_save_is_that_of_an_unbroken_run() {
    const STEPS: u64 = 300;
    for seed in 0..std::env::var("RUNAWAY_SEEDS").map_or(12, |count| count.parse().unwrap()) {
        let play = |world: &mut World, number: u64| {
            step(world, seed * STEPS + number);
            report(world)
        };
        let mut unbroken = new_game(seed);
        let expected: Vec<_> = (0..STEPS).map(|number| play(&mut unbroken, number)).collect();

        let (mut world, mut random) = (new_game(seed), Random::new(seed));
        for number in 0..STEPS {
            assert_eq!(
                play(&mut world, number),
                expected[number as usize],
                "{seed}, step {number}"
            );
            if !random.chance(0.15) {
                continue;
            }
            let (save, snapshot) = (world.save().unwrap(), world.snapshot().unwrap());
            for _ in 0..random.range(0..20) {
                step(&mut world, random.u64());
            }
            match random.range(0..3) {
                0 => {
                    world = game();
                    world.resume(&save).unwrap();
                }
                1 => world.resume(&save).unwrap(),
                _ => {
                    world.resume(&new_game(0).save().unwrap()).unwrap();
                    world.restore(&snapshot);
                }
            }
            assert_eq!(world.save().unwrap(), save, "{seed}, step {number}");
        }
        assert_eq!(world.save().unwrap(), unbroken.save().unwrap(), "{seed}");
    }
}
