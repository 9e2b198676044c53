//! `parallel` functions give what serial ones give. Run with `--features parallel` to use threads.

use std::panic::{AssertUnwindSafe, catch_unwind};

use runaway::prelude::*;

#[derive(Component, Clone, Copy, PartialEq, Debug)]
struct Value(u64);
#[derive(Component)]
struct Odd;
#[derive(Component)]
struct Anchor(u64);
#[derive(Resource)]
struct Factor(u64);

macro_rules! breed {
    ($name:ident $($option:ident)?) => {
        #[update($($option)?)]
        fn $name(
            entity: Entity,
            value: &mut Value,
            odd: Option<&Odd>,
            anchor: View<&Anchor>,
            factor: &Factor,
            commands: &mut Commands,
        ) {
            let salt = anchor.single().unwrap().0 + u64::from(odd.is_some());
            value.0 = value.0.wrapping_mul(factor.0).wrapping_add(salt);
            match value.0 >> 60 {
                0 => commands.despawn(entity),
                1 => {
                    let child = commands.spawn(Value(value.0 >> 3));
                    commands.set_parent(child, entity);
                }
                2 => commands.insert(entity, Odd),
                3 => commands.remove::<Odd>(entity),
                _ => {}
            }
        }
    };
}

breed!(breed_serially);
breed!(breed_in_parallel parallel);

fn outcome(list: SystemList, count: u64) -> Vec<(Entity, Option<Value>, Option<Entity>)> {
    let mut world = World::new();
    world.insert_resource(Factor(6_364_136_223_846_793_005));
    world.spawn(Anchor(11));
    world.spawn_batch((0..count).map(Value));
    world.add_system(list);
    (0..8).for_each(|_| world.update(0.1));
    let describe = |entity| (entity, world.get(entity).copied(), world.parent(entity));
    world.entities().into_iter().map(describe).collect()
}

#[test]
fn values_ids_and_spawn_order_equal_the_serial_ones() {
    for count in [0, 1, 2, 33, if cfg!(miri) { 70 } else { 5000 }] {
        assert_eq!(
            outcome(systems![breed_in_parallel], count),
            outcome(systems![breed_serially], count)
        );
    }
}

#[test]
fn a_panic_in_one_chunk_drops_all_commands_and_leaves_the_world_usable() {
    #[update(parallel)]
    fn explode(value: &Value, commands: &mut Commands) {
        assert_ne!(value.0, 3);
        commands.spawn(Odd);
    }

    let mut world = World::new();
    let values = world.spawn_batch((0..100).map(Value));
    world.add_system(systems![explode]);
    assert!(catch_unwind(AssertUnwindSafe(|| world.update(0.1))).is_err());
    assert_eq!(world.len(), 100);
    world.despawn(values[3]);
    world.update(0.1);
    assert_eq!(world.len(), 2 * 99);
}

#[test]
fn a_method_may_read_its_system() {
    struct Adder(u64);

    #[system]
    impl Adder {
        #[update(parallel)]
        fn add(&self, value: &mut Value) {
            value.0 += self.0;
        }
    }

    let mut world = World::new();
    world.spawn_batch((0..100).map(|_| Value(1)));
    world.add_system(Adder(2));
    world.update(0.1);
    assert_eq!(world.view::<&Value>().iter().map(|value| value.0).sum::<u64>(), 300);
}

#[test]
#[should_panic(expected = "`factor` cannot be shared between threads")]
fn writing_a_resource_is_refused() {
    #[update(parallel)]
    fn total(value: &Value, factor: &mut Factor) {
        factor.0 += value.0;
    }

    World::new().add_system(systems![total]);
}

#[test]
#[should_panic(expected = "`anchors` cannot be shared between threads")]
fn a_writing_view_behind_an_alias_is_refused() {
    type Anchors<'a> = View<'a, &'a mut Anchor>;

    #[update(parallel)]
    fn pull(_: &Value, mut anchors: Anchors) {
        anchors.iter_mut().for_each(|anchor| anchor.0 += 1);
    }

    World::new().add_system(systems![pull]);
}

#[test]
fn only_changed_entities_are_shared_out_and_each_once() {
    #[update(parallel, changed(Value))]
    fn add_previous(value: &mut Value, before: runaway::params::Previous<Value>) {
        value.0 += before.map_or(1, |before| before.0);
    }

    let mut world = World::new();
    world.add_system(systems![add_previous]);
    let ids = world.spawn_batch((0..200).map(Value));
    world.update(0.1);
    for &id in ids.iter().step_by(3) {
        world.insert(id, (Value(1000), Odd)).unwrap();
    }
    world.update(0.1);
    world.update(0.1);
    for (number, id) in (0..).zip(ids) {
        let written = if number % 3 == 0 { 1000 } else { 0 };
        assert_eq!(world.get(id), Some(&Value(written + number + 1)));
    }
}
