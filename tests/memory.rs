//! What a world asks of the allocator. It is a binary of its own, since it replaces the allocator.

mod heap;

use std::collections::VecDeque;

use heap::{BYTES, CALLS};
use runaway::prelude::*;

#[derive(Component)]
struct Age(u32);
#[derive(Component)]
struct Spark;
#[derive(Component)]
struct Shield(u64);
#[derive(Event)]
struct Pulse;

#[derive(Resource, Default)]
struct Tally {
    born: usize,
    died: usize,
    heard: usize,
    seen: usize,
    frames: usize,
}

#[test]
fn a_million_spawns_and_despawns_keep_memory_flat() {
    let mut world = World::new();
    let mut alive = VecDeque::from(world.spawn_batch((0..100).map(|n| (Age(n), Spark))));
    let mut churn = |cycles| {
        for n in 0..cycles {
            assert!(world.despawn(alive.pop_front().unwrap()));
            alive.push_back(world.spawn((Age(n), Spark)));
        }
        BYTES.get()
    };
    let settled = churn(1000);
    assert_eq!(churn(1_000_000), settled);
}

#[test]
fn a_dropped_world_frees_all_that_it_took() {
    // The first world also pays for what a process sets up once.
    let run = || {
        let mut world = busy_world();
        (0..20).for_each(|_| world.update(0.25));
    };
    run();
    let before = BYTES.get();
    run();
    assert_eq!(BYTES.get(), before);
}

#[test]
fn shrink_to_fit_frees_the_room_of_despawned_components() {
    let mut world = World::new();
    world.spawn_batch((0..10_000).map(Shield));
    world.clear();
    let before = BYTES.get();
    world.shrink_to_fit();
    assert!(before - BYTES.get() >= 10_000 * size_of::<Shield>() as isize);
}

#[update]
fn emit(commands: &mut Commands) {
    let (plain, spark) = (commands.spawn(Age(0)), commands.spawn((Age(0), Spark)));
    commands.send_to(plain, Pulse);
    commands.send_to(spark, Pulse);
    commands.broadcast(Pulse);
}

#[update(ordered)]
fn grow(me: Entity, age: &mut Age, commands: &mut Commands) {
    age.0 += 1;
    match age.0 {
        2 => commands.insert(me, Shield(1)),
        4 => commands.remove::<Shield>(me),
        8 => commands.despawn(me),
        _ => {}
    }
}

#[update(without(Spark))]
fn look(
    shield: &mut Shield,
    others: Others<&Shield>,
    sparks: View<&Age, With<Spark>>,
    tally: &mut Tally,
) {
    shield.0 += others.iter().map(|other| other.0 % 2).sum::<u64>();
    tally.seen += sparks.iter().count();
}

#[late_update]
fn count(mut ages: View<&mut Age>, tally: &mut Tally) {
    ages.for_each_pair(|_, _| tally.seen += 1);
    tally.frames += 1;
}

#[on_add]
fn born(me: Entity, _: &Age, tally: &mut Tally, commands: &mut Commands) {
    tally.born += 1;
    commands.insert(me, Timer::once(1.0));
}

#[on_remove]
fn died(_: &Age, tally: &mut Tally) {
    tally.died += 1;
}

#[on_event]
fn hear(_: &Pulse, _: &Shield, tally: &mut Tally, commands: &mut Commands) {
    tally.heard += 1;
    commands.run(|world| world.resource_mut::<Tally>().seen += 1);
}

/// Two entities are born and two die in each of its eight ticks a second.
fn busy_world() -> World {
    let mut world = World::new();
    world.insert_resource(Tally::default());
    world.add_system(systems![emit, grow, look, count].fixed_step(0.125));
    world.add_system(systems![born, died, hear]);
    world
}

#[test]
fn looking_for_unmatched_functions_allocates_nothing() {
    #[update]
    fn wear(_: &Age, _: &Shield) {}

    let mut world = World::new();
    world.add_system(systems![wear].fixed_step(0.1).time_scale(100.0));
    world.spawn(Age(0));
    // The first update reports the lost ticks, and the third the missing shield.
    let mut calls = [0; 6];
    for calls in &mut calls {
        let before = CALLS.get();
        world.update(1.0);
        *calls = CALLS.get() - before;
    }
    assert_eq!([calls[1], calls[3], calls[4], calls[5]], [0; 4]);
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut world = busy_world();
    (0..50).for_each(|_| world.update(0.25));
    world.insert_resource(Tally::default());
    let before = CALLS.get();
    (0..200).for_each(|_| world.update(0.25));
    assert_eq!(CALLS.get() - before, 0);

    let tally = world.resource::<Tally>();
    // Four entities have a shield when a pulse goes out.
    assert_eq!([tally.frames, tally.born, tally.died, tally.heard], [200, 800, 800, 1600]);
}

#[test]
fn a_restore_gives_large_values_no_room_that_a_crowd_of_small_ones_had() {
    #[derive(Component, Clone)]
    struct Terrain(#[expect(dead_code, reason = "it only needs a size")] [u8; 10_000]);

    let mut map = World::new();
    map.spawn(Terrain([0; 10_000]));
    let snapshot = map.snapshot().unwrap();
    let mut crowded = World::new();
    crowded.spawn_batch((0..1000).map(Age));
    let before = BYTES.get();
    crowded.restore(&snapshot);
    assert!(BYTES.get() - before < 2 * 10_000);
}
