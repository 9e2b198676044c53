//! Snapshots, restores and `changed`, with unusual types, at awkward moments and with user code that
//! panics.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;

use runaway::params::Previous;
use runaway::snapshots::Snapshot;

use super::*;

#[derive(Component, Clone, PartialEq, Debug)]
#[repr(align(256))]
struct Wide(Box<u32>);

#[derive(Component, Clone, PartialEq, Debug)]
#[repr(align(4096))]
struct Page;

/// Like `Hp`, it is left out of snapshots. It counts the values that have not been dropped.
#[derive(Component)]
struct Socket(#[expect(dead_code, reason = "it is only counted")] Arc<()>);

fn world_that_leaves_out_hp() -> World {
    let mut world = World::new();
    world.leave_out_of_snapshots::<Hp>();
    world.leave_out_of_snapshots::<Socket>();
    world
}

fn copied_values(world: &World) -> Vec<(Entity, Option<Wide>, bool)> {
    let values = |entity| {
        let page = world.get::<Page>(entity);
        assert!(page.is_none_or(|page| std::hint::black_box(&raw const *page).is_aligned()));
        (entity, world.get::<Wide>(entity).cloned(), page.is_some())
    };
    world.entities().into_iter().map(values).collect()
}

fn hp_by_entity(world: &World) -> BTreeMap<Entity, u32> {
    let value = |entity| Some((entity, *world.get::<Hp>(entity)?.0));
    world.entities().into_iter().filter_map(value).collect()
}

#[test]
fn two_worlds_may_trade_snapshots_that_leave_types_out() {
    let token = Arc::new(());
    for seed in 0..if cfg!(miri) { 1 } else { 8 } {
        let mut random = Random::new(seed);
        let mut worlds = [world_that_leaves_out_hp(), world_that_leaves_out_hp()];
        let mut taken = [0, 1, 1].map(|which| (worlds[which].snapshot().unwrap(), Vec::new()));
        for number in 0..if cfg!(miri) { 80 } else { 500 } {
            let world = &mut worlds[random.range(0..2_usize)];
            let (snapshot, values) = &mut taken[random.range(0..3_usize)];
            let entity = random.pick(&world.entities()).copied().unwrap_or(Entity::DEAD);
            let wide = Wide(Box::new(number));
            match random.range(0..16) {
                0 => _ = world.spawn((wide, hp(number), Socket(token.clone()))),
                1 => _ = world.spawn((Page, wide)),
                2 => _ = world.spawn(hp(number)),
                3 => _ = world.insert(entity, (hp(number), Page)),
                4 => _ = world.insert(entity, (Socket(token.clone()), wide)),
                5 => _ = world.remove::<Hp>(entity),
                6 => _ = world.remove::<Socket>(entity),
                7 => _ = world.despawn(entity),
                8 => _ = world.duplicate(entity),
                9 => world.set_active(entity, random.chance(0.5)),
                10 => world.update(0.0),
                11 => world.shrink_to_fit(),
                12 | 13 => {
                    world.snapshot_into(snapshot).unwrap();
                    *values = copied_values(world);
                }
                _ => {
                    let mut left_out = hp_by_entity(world);
                    world.restore(snapshot);
                    left_out.retain(|&entity, _| world.contains(entity));
                    assert_eq!(copied_values(world), *values, "seed {seed}");
                    assert_eq!(hp_by_entity(world), left_out, "seed {seed}");
                }
            }
        }
    }
    assert_eq!(Arc::strong_count(&token), 1);
}

#[test]
#[cfg_attr(miri, ignore = "thousands of groups")]
fn a_left_out_type_may_need_a_group_past_the_limit() {
    #[derive(Component, Clone)]
    #[component(clone)]
    struct Tag<const BIT: u8>;

    let mut world = world_that_leaves_out_hp();
    let token = Arc::new(());
    macro_rules! spawn_without_bits {
        ($mask:expr; $($bit:literal)*) => {{
            let values = (hp($mask), Wide(Box::new($mask)), Socket(token.clone()));
            let entity = world.spawn((values, ($(Tag::<$bit>,)*)));
            $(if $mask >> $bit & 1 == 1 {
                world.remove::<Tag<$bit>>(entity);
            })*
            entity
        }};
    }
    let all: Vec<_> =
        (0..1 << 12).map(|mask| spawn_without_bits!(mask; 0 1 2 3 4 5 6 7 8 9 10 11)).collect();
    let snapshot = world.snapshot().unwrap();
    let values = copied_values(&world);
    for &entity in all.iter().step_by(2) {
        world.despawn(entity);
    }
    let left_out = hp_by_entity(&world);

    world.restore(&snapshot);
    world.update(0.0);
    assert_eq!(copied_values(&world), values);
    assert_eq!(hp_by_entity(&world), left_out);
    assert_eq!(Arc::strong_count(&token), 1 + all.len() / 2);
}

thread_local! {
    /// How many more calls of a `Fuse`'s `clone`, `eq` or `drop` succeed before one panics.
    static CALLS_LEFT: Cell<u32> = const { Cell::new(u32::MAX) };
}

#[derive(Component, Debug)]
struct Fuse(Box<u32>);

#[derive(Resource, Clone)]
struct FuseBox(#[expect(dead_code, reason = "it is only cloned and dropped")] Fuse);

fn burn() {
    assert!(CALLS_LEFT.replace(CALLS_LEFT.get().wrapping_sub(1)) != 0, "boom");
}

impl Clone for Fuse {
    fn clone(&self) -> Fuse {
        burn();
        Fuse(self.0.clone())
    }
}

impl PartialEq for Fuse {
    fn eq(&self, other: &Fuse) -> bool {
        burn();
        self.0 == other.0
    }
}

impl Drop for Fuse {
    fn drop(&mut self) {
        burn();
    }
}

#[test]
fn any_clone_comparison_or_drop_may_panic() {
    #[update(changed(Fuse))]
    fn mirror(fuse: &Fuse, before: Previous<Fuse>, wide: &mut Wide) {
        std::hint::black_box(before.map(|before| *before.0));
        *wide.0 = *fuse.0;
    }

    for calls in 0.. {
        let mut world = World::new();
        world.add_system(systems![mirror]);
        world.insert_resource(FuseBox(Fuse(Box::new(0))));
        let ids = [1, 2].map(|number| world.spawn((Fuse(Box::new(number)), Wide(Box::new(0)))));
        world.update(0.0);
        let mut snapshot = world.snapshot().unwrap();

        CALLS_LEFT.set(calls);
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let loose = world.spawn(Wide(Box::new(0)));
            world.insert(loose, Fuse(Box::new(3))).unwrap();
            world.snapshot_into(&mut snapshot).unwrap();
            *world.get_mut::<Fuse>(ids[0]).unwrap().0 = 4;
            world.duplicate(loose).unwrap();
            world.despawn(ids[1]);
            world.update(0.0);
            world.restore(&snapshot);
            world.update(0.0);
        }));
        CALLS_LEFT.set(u32::MAX);

        world.update(0.0);
        assert!(world.view::<(&Fuse, &Wide)>().iter().all(|(fuse, wide)| fuse.0 == wide.0));
        world.restore(&world.snapshot().unwrap());
        if outcome.is_ok() {
            break;
        }
    }
}

#[test]
fn a_function_or_a_hooks_command_may_restore_a_world_without_it() {
    #[derive(Resource)]
    struct Past(Snapshot);
    fn go_back(world: &mut World) {
        world.with_resource(|world, past: &mut Past| world.restore(&past.0));
    }
    #[update]
    fn in_a_tick(world: &mut World) {
        go_back(world);
    }
    #[on_add]
    fn in_a_hook(entity: Entity, _: &Hp, commands: &mut Commands) {
        commands.run(go_back);
        commands.insert(entity, hp(9));
        commands.spawn(hp(9));
    }
    #[update]
    fn spawn(commands: &mut Commands) {
        commands.spawn(hp(9));
    }

    let mut source = World::new();
    source.spawn((Page, Wide(Box::new(7))));
    for list in [systems![in_a_tick, spawn], systems![in_a_hook, spawn]] {
        let mut world = World::new();
        world.leave_out_of_snapshots::<Past>();
        world.insert_resource(Past(source.snapshot().unwrap()));
        world.add_system(systems![].with(list.fixed_step(0.25)));
        world.update(1.0);
        world.update(1.0);
        assert_eq!(copied_values(&world), copied_values(&source));
        assert_eq!(sorted_hp(&world), []);
    }
}
