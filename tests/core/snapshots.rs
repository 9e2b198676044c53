//! `snapshot` and `restore`. The model test compares whole continuations.

use std::cell::Cell;
use std::marker::PhantomData;
use std::sync::Arc;

use runaway::params::Events;

use crate::support::*;

#[derive(Clone)]
struct Counter(u32);

#[system]
impl Counter {
    #[update]
    fn count(&mut self, time: &Time, pings: Events<Ping>) {
        self.0 += 1;
        note!("{} at {} with {}", self.0, time.elapsed(), pings.len());
    }
}

#[test]
fn entities_parents_resources_and_later_ids_come_back() {
    let mut world = World::new();
    let [a, b, c] = numbered(&mut world);
    world.despawn(c);
    world.set_parent(b, a).unwrap();
    world.insert(b, Armor(5)).unwrap();
    let past = world.snapshot().unwrap();

    let first_ids: [Entity; 2] = numbered(&mut world);
    world.despawn(a);
    world.insert_resource(Score(1));
    for _ in 0..2 {
        world.restore(&past);
        assert_eq!(world.entities(), [a, b]);
        assert_eq!((world.parent(b), world.get(b)), (Some(a), Some(&Armor(5))));
        assert_eq!(world.get_resource::<Score>(), None);
        assert_eq!(numbered(&mut world), first_ids);
    }
    assert_eq!(world.restores(), 2);
}

#[test]
fn clocks_structs_and_unread_events_come_back() {
    let mut world = world_with(systems![].with(Counter(0)).fixed_step(1.0));
    world.update(1.0);
    world.update(0.5);
    world.send(Ping(0));
    let past = world.snapshot().unwrap();
    for _ in 0..2 {
        assert_eq!(notes(|| world.update(0.75)), ["2 at 2 with 1"]);
        assert_eq!(notes(|| world.update(0.75)), ["3 at 3 with 0"]);
        world.restore(&past);
    }
}

#[test]
fn no_hook_runs_and_the_systems_are_those_of_the_snapshot() {
    #[on_add(with(Hp))]
    #[on_remove(with(Hp))]
    fn hook() {
        note!("hook");
    }
    let mut world = world_with(systems![hook]);
    let counter = world.add_system(Counter(0));
    world.spawn(Hp(0));
    let past = world.snapshot().unwrap();
    world.clear();
    world.remove_system(counter);
    let later = world.add_system(systems![hook]);
    assert_eq!(notes(|| world.restore(&past)), NOTHING);
    assert!(world.clock(later).is_none());
    assert_eq!(notes(|| world.update(1.0)), ["1 at 1 with 0"]);
    assert_eq!(notes(|| world.clear()), ["hook"]);
}

#[test]
fn another_world_can_be_restored_from_it() {
    let mut world = world_with(Counter(4));
    let orc = world.spawn((Hp(1), Enemy));
    let mut other = World::new();
    other.spawn((Armor(1), Hp(2)));
    other.restore(&world.snapshot().unwrap());
    assert_eq!((other.entities(), other.get(orc)), (vec![orc], Some(&Hp(1))));
    assert_eq!(notes(|| other.update(1.0)), ["5 at 1 with 0"]);
}

#[test]
fn what_is_not_clone_is_named() {
    #[derive(Resource)]
    struct Socket;
    struct Brain(#[expect(dead_code, reason = "it only needs a size")] u8);
    #[system]
    impl Brain {}

    let mut world = World::new();
    let holder = world.spawn(Drops::default().token());
    let error = |world: &World| world.snapshot().unwrap_err().to_string();
    assert_mentions(&error(&world), &["component `Token`", "derive(Clone)", "leave_out_of"]);
    world.despawn(holder);
    world.insert_resource(Socket);
    assert_mentions(&error(&world), &["resource `Socket`"]);
    world.leave_out_of_snapshots::<Socket>();
    world.add_system(Brain(0));
    assert_mentions(&error(&world), &["system `Brain`"]);
    world.leave_out_of_snapshots::<Brain>();
    world.restore(&world.snapshot().unwrap());
    assert!(world.get_resource::<Socket>().is_some() && world.system::<Brain>().is_some());
}

#[test]
fn a_generic_type_needs_a_bound_or_the_option() {
    #[derive(Component, Clone)]
    struct Bounded<T: Clone>(T);
    #[derive(Component, Clone)]
    #[component(clone)]
    struct Opted<T>(T);
    #[derive(Component, Clone)]
    struct Unknown<T>(PhantomData<T>);

    let mut world = World::new();
    let original = world.spawn((Bounded(1_u8), Opted(2_u8)));
    let twin = world.duplicate(original).unwrap();
    assert_eq!(world.get::<Opted<u8>>(twin).unwrap().0, 2);
    world.spawn(Unknown::<u8>(PhantomData));
    assert_mentions(
        &world.snapshot().unwrap_err().to_string(),
        &["Unknown<u8>", "#[component(clone)]"],
    );
}

#[test]
fn a_component_that_is_left_out_stays_as_it_is_now() {
    let drops = Drops::default();
    let mut world = World::new();
    world.leave_out_of_snapshots::<Token>();
    let [keeps, loses, dies] = [0, 1, 2].map(|hp| world.spawn((Hp(hp), drops.token())));
    let gains = world.spawn(Hp(3));
    let past = world.snapshot().unwrap();

    world.remove::<Token>(loses);
    world.despawn(dies);
    world.insert(gains, drops.token()).unwrap();
    world.spawn(drops.token());
    world.restore(&past);
    let all = [keeps, loses, dies, gains];
    assert_eq!(all.map(|it| world.get::<Hp>(it).unwrap().0), [0, 1, 2, 3]);
    assert_eq!(all.map(|it| world.has::<Token>(it)), [true, false, false, true]);
    assert_eq!(drops.count(), 3);
    drop((world, past));
    assert_eq!(drops.count(), 5);
}

#[test]
fn a_clone_that_panics_half_way_changes_and_leaks_nothing() {
    thread_local!(static CLONES_LEFT: Cell<u32> = const { Cell::new(u32::MAX) });
    #[derive(Component)]
    struct Brittle(Arc<()>);
    impl Clone for Brittle {
        fn clone(&self) -> Brittle {
            CLONES_LEFT.set(CLONES_LEFT.get().checked_sub(1).expect("it broke"));
            Brittle(self.0.clone())
        }
    }

    let alive = Arc::new(());
    let mut world = World::new();
    let root = world.spawn(Hp(0));
    for _ in 0..5 {
        world.spawn_child(root, Brittle(alive.clone()));
    }
    let whole = world.snapshot().unwrap();
    let mut half = world.snapshot().unwrap();
    world.insert(root, Hp(1)).unwrap();

    let mut assert_breaks = |action: &mut dyn FnMut(&mut World)| {
        CLONES_LEFT.set(3);
        assert_panics(&["it broke"], || action(&mut world));
        assert_eq!((world.len(), world.get(root)), (6, Some(&Hp(1))));
    };
    assert_breaks(&mut |world| drop(world.snapshot()));
    assert_breaks(&mut |world| world.restore(&whole));
    assert_breaks(&mut |world| drop(world.duplicate(root)));
    assert_breaks(&mut |world| drop(world.snapshot_into(&mut half)));
    CLONES_LEFT.set(u32::MAX);
    assert_panics(&["half made"], || world.restore(&half));
    world.restore(&whole);
    assert_eq!(world.get(root), Some(&Hp(0)));
    drop((world, whole, half));
    assert_eq!(Arc::strong_count(&alive), 1);
}

#[test]
fn commands_behind_a_restore_are_dropped() {
    let mut world = World::new();
    let past = world.snapshot().unwrap();
    world.commands(|commands| {
        commands.spawn(Hp(1));
        commands.run(move |world| world.restore(&past));
        commands.spawn(Hp(2));
    });
    assert!(world.is_empty());
    assert_eq!(numbered::<2>(&mut world).map(Entity::index), [0, 1]);
}

#[test]
fn inspect_prints_the_values_that_have_debug() {
    let mut world = World::new();
    let orc = world.spawn((Hp(3), Enemy));
    let values =
        if cfg!(any(debug_assertions, feature = "debug-tools")) { "\n  Hp(3)" } else { "" };
    assert_eq!(format!("{:#}", world.inspect(orc)), format!("entity 0v1: Hp, Enemy{values}"));
}

#[test]
fn a_struct_without_fields_that_cannot_come_back_is_reported() {
    struct Referee;
    #[system]
    impl Referee {}

    if child_role().is_none() {
        let stderr = run_child(std::thread::current().name().unwrap(), "warn");
        assert_eq!(stderr.lines().count(), 1, "{stderr}");
        return assert_mentions(&stderr, &["warning", "`Referee`", "derive(Clone)"]);
    }
    let mut world = World::new();
    world.leave_out_of_snapshots::<Counter>();
    let systems = [world.add_system(Referee), world.add_system(Counter(0))];
    let past = world.snapshot().unwrap();
    world.restore(&past);
    assert!(systems.into_iter().all(|system| world.remove_system(system)));
    world.restore(&past);
    assert!(world.system::<Referee>().is_none());
}
