//! User code that panics at each point where the world calls it. Nothing is dropped twice.

use std::fmt;
use std::sync::Arc;

use super::*;

/// Its token counts the bombs that have not been dropped.
#[derive(Component)]
struct Bomb {
    _token: Arc<()>,
    armed: bool,
}

impl Drop for Bomb {
    fn drop(&mut self) {
        assert!(!self.armed, "boom");
    }
}

fn bomb(token: &Arc<()>, armed: bool) -> Bomb {
    Bomb { _token: token.clone(), armed }
}

/// Runs `action` on an armed bomb among harmless ones, both grouped and loose.
fn explode(action: impl Fn(&mut World, Entity, &Arc<()>)) {
    for loose in [false, true] {
        let (mut world, token) = (World::new(), Arc::new(()));
        let ids = [false, true, false].map(|armed| match loose {
            true => {
                let id = world.spawn(hp(1));
                world.insert(id, bomb(&token, armed)).unwrap();
                id
            }
            false => world.spawn((bomb(&token, armed), hp(1))),
        });
        assert_panics("boom", || action(&mut world, ids[1], &token));
        world.spawn((bomb(&token, false), hp(1)));
        world.update(0.0);
        assert_eq!(sorted_hp(&world), vec![1; world.len()]);
        drop(world);
        assert_eq!(Arc::strong_count(&token), 1);
    }
}

#[test]
fn a_drop_may_panic_in_a_despawn() {
    explode(|world, armed, _| _ = world.despawn(armed));
}

#[test]
fn a_drop_may_panic_in_an_overwrite() {
    explode(|world, armed, token| world.insert(armed, (bomb(token, false), hp(1))).unwrap());
}

#[test]
fn a_drop_may_panic_in_a_clear() {
    explode(|world, _, _| world.clear());
}

#[test]
fn a_drop_may_panic_between_commands() {
    explode(|world, armed, token| {
        world.commands(|commands| {
            commands.remove::<Bomb>(armed);
            commands.spawn(bomb(token, false));
        });
    });
}

#[test]
fn a_drop_may_panic_while_the_world_drops() {
    let (mut world, token) = (World::new(), Arc::new(()));
    world.spawn_batch([false, true, false].map(|armed| bomb(&token, armed)));
    assert_panics("boom", || drop(world));
    assert_eq!(Arc::strong_count(&token), 1);
}

#[test]
fn a_hook_may_panic_on_either_side_of_an_overwrite() {
    #[on_add(overwrite)]
    fn after(hp: &Hp) {
        assert!(*hp.0 != 2, "boom");
    }
    #[on_remove(overwrite)]
    fn before(hp: &Hp) {
        assert!(*hp.0 != 2, "boom");
    }
    let mut world = World::new();
    world.add_system(systems![after, before]);
    let id = world.spawn(hp(1));
    assert_panics("boom", || world.insert(id, hp(2)));
    assert_panics("boom", || world.insert(id, hp(3)));
    assert_eq!(sorted_hp(&world), [3]);
}

#[test]
fn a_function_that_panics_loses_its_commands() {
    #[update(ordered)]
    fn split(mine: &mut Hp, commands: &mut Commands) {
        commands.spawn(hp(0));
        *mine.0 += 10;
        assert!(*mine.0 != 12, "boom");
    }
    let mut world = World::new();
    world.spawn_batch([hp(1), hp(2), hp(3)]);
    world.add_system(systems![split]);
    assert_panics("boom", || world.update(0.0));
    world.update(0.0);
    assert_eq!(sorted_hp(&world), [0, 0, 0, 13, 21, 22]);
}

#[test]
fn an_error_may_panic_while_it_is_printed() {
    struct Unprintable(Box<u32>);
    impl fmt::Display for Unprintable {
        fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
            panic!("boom {}", self.0)
        }
    }
    #[update]
    fn fail(mine: &mut Hp) -> Result<(), Unprintable> {
        Err(Unprintable(std::mem::take(&mut mine.0)))
    }
    let mut world = World::new();
    world.spawn(hp(7));
    world.add_system(systems![fail]);
    assert_panics("boom 7", || world.update(0.0));
    assert_eq!(sorted_hp(&world), [0]);
}

#[test]
fn a_batch_keeps_what_came_before_its_iterator_panicked() {
    let mut world = World::new();
    let batch = (0..9).inspect(|&points| assert!(points < 5, "boom")).map(hp);
    assert_panics("boom", || world.spawn_batch(batch));
    assert_eq!(sorted_hp(&world), [0, 1, 2, 3, 4]);
}
