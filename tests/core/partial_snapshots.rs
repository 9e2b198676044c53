//! Snapshots for tools, which must work with any game and bound their memory.

use runaway::prelude::*;

#[derive(Component, Clone)]
struct Gold(u32);
#[derive(Component)]
struct Voice(u32);
#[derive(Resource)]
struct Socket(u32);

struct Counter(u32);

#[system]
impl Counter {
    #[update]
    fn count(&mut self, gold: &mut Gold, voice: &mut Voice, socket: &mut Socket) {
        self.0 += 1;
        (gold.0, voice.0, socket.0) = (self.0, self.0, self.0);
    }
}

#[test]
fn what_is_not_clone_is_named_and_left_as_it_is() {
    let mut world = World::new();
    world.add_system(Counter(0));
    world.insert_resource(Socket(0));
    let orc = world.spawn((Gold(0), Voice(0)));
    world.update(0.1);
    let (snapshot, passed_over) = world.partial_snapshot();
    assert_eq!(passed_over, ["Voice", "Socket", "Counter"]);

    let values = |world: &World| {
        let (gold, voice) = (world.get::<Gold>(orc).unwrap(), world.get::<Voice>(orc).unwrap());
        (gold.0, voice.0, world.resource::<Socket>().0)
    };
    world.update(0.1);
    world.restore(&snapshot);
    assert_eq!(values(&world), (1, 2, 2));
    world.update(0.1);
    assert_eq!(values(&world), (3, 3, 3));
}

#[test]
fn the_games_own_snapshots_are_as_strict_as_before() {
    let mut world = World::new();
    world.insert_resource(Socket(0));
    world.leave_out_of_snapshots::<Voice>();
    world.spawn(Voice(0));
    let (mut snapshot, passed_over) = world.partial_snapshot();
    assert_eq!(passed_over, ["Socket"]);
    world.restore(&snapshot);
    assert_eq!(world.snapshot().unwrap_err().type_name, "Socket");

    world.remove_resource::<Socket>();
    assert!(world.partial_snapshot_into(&mut snapshot).is_empty());
}

#[test]
fn the_estimate_counts_each_value_and_little_else() {
    #[derive(Component, Clone, PartialEq)]
    struct Kilobyte([u8; 1000]);
    #[derive(Resource, Clone)]
    struct Table(#[expect(dead_code, reason = "only its size counts")] [u8; 50_000]);
    #[update(changed(Kilobyte))]
    fn notice(_: &Kilobyte) {}

    #[track_caller]
    fn assert_about(world: &World, bytes: usize) {
        let estimate = world.snapshot().unwrap().estimated_bytes();
        assert!((bytes..bytes + bytes / 4).contains(&estimate), "{estimate}");
    }

    let mut world = World::new();
    world.spawn_batch(vec![Kilobyte([0; 1000]); 100]);
    assert_about(&world, 100_000);
    world.insert_resource(Table([0; 50_000]));
    assert_about(&world, 150_000);
    world.add_system(systems![notice]);
    world.update(0.1);
    assert_about(&world, 250_000);
}
