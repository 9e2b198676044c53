//! `World::tick`.

use runaway::snapshots::Snapshot;

use crate::support::*;

#[update]
fn count(score: &mut Score, time: &Time, dt: f32) {
    score.0 += 1;
    note!("tick {} of {dt}", time.tick());
}

#[test]
fn it_runs_one_tick_even_of_a_paused_list_and_keeps_the_banked_time() {
    #[late_update]
    fn late() {
        note!("late");
    }
    let mut world = World::new();
    world.insert_resource(Score(0));
    let list =
        world.add_system(systems![late].with(systems![count].fixed_step(0.25)).fixed_step(0.5));
    world.update(0.25);
    world.clock_mut(list).unwrap().set_paused(true);
    assert_eq!(notes(|| world.tick(list)), ["tick 1 of 0.25", "tick 2 of 0.25"]);
    assert_eq!(world.clock(list).unwrap().blend(), Some(0.5));
}

#[test]
fn a_function_can_roll_back_and_resimulate_within_a_frame() {
    #[derive(Resource)]
    struct Past(Snapshot);
    #[update]
    fn roll_back(world: &mut World) {
        let physics = world.find_system("physics").unwrap();
        if let Some(Past(past)) = world.remove_resource() {
            world.restore(&past);
            world.tick(physics);
            world.tick(physics);
        }
    }
    let mut world = world_with(systems![roll_back]);
    world.add_system(systems![count].named("physics").fixed_step(1.0));
    world.insert_resource(Score(0));
    let past = world.snapshot().unwrap();
    world.update(1.0);
    world.insert_resource(Past(past));
    assert_eq!(notes(|| world.update(1.0)), ["tick 1 of 1", "tick 2 of 1", "tick 3 of 1"]);
    assert_eq!(world.resource::<Score>().0, 3);
}

#[test]
fn the_order_of_visits_follows_ticks_and_not_frames() {
    #[update]
    fn mark(me: Entity, hp: &Hp, time: &Time, commands: &mut Commands) {
        note!("{me}");
        if hp.0 as u64 % 7 == time.tick() % 7 {
            commands.insert(me, Enemy);
        }
    }
    let visits = |advance: &dyn Fn(&mut World, SystemId)| {
        let mut world = World::new();
        let list = world.add_system(systems![mark].fixed_step(1.0 / 64.0));
        numbered::<20>(&mut world);
        notes(|| advance(&mut world, list))
    };
    let in_one_frame = visits(&|world, _| world.update(0.125));
    assert_eq!(in_one_frame.len(), 8 * 20);
    assert_eq!(visits(&|world, _| (0..32).for_each(|_| world.update(1.0 / 256.0))), in_one_frame);
    assert_eq!(visits(&|world, list| (0..8).for_each(|_| world.tick(list))), in_one_frame);
}

#[test]
fn a_wrong_list_is_refused_and_the_world_goes_on() {
    #[update]
    fn recurse(world: &mut World) {
        if world.remove_resource::<Score>().is_some() {
            world.tick(world.find_system("physics").unwrap());
        }
        note!("ran");
    }
    let mut world = World::new();
    let plain = world.add_system(systems![]);
    let physics = world.add_system(systems![recurse].named("physics").fixed_step(1.0));
    assert_panics(&["`fixed_step`"], || world.tick(plain));
    world.insert_resource(Score(0));
    assert_panics(&["inside a tick of the same list"], || world.tick(physics));
    assert_eq!(notes(|| world.tick(physics)), ["ran"]);
}
