//! The world after a panic in user code has been caught.

use crate::support::*;

#[update]
fn heal(hp: &mut Hp) {
    hp.0 += 1;
}

#[track_caller]
fn assert_usable(world: &mut World) {
    let orc = world.spawn(Hp(1));
    world.add_system(systems![heal]);
    world.update(0.0);
    assert_eq!(world.get(orc), Some(&Hp(2)));
    assert_eq!(world.entities().len(), world.len());
    assert_eq!(world.view::<Entity>().count(), world.len());
}

#[test]
fn a_panicking_function_loses_its_commands() {
    #[update]
    fn fail(token: &mut Spare, commands: &mut Commands) {
        if let Some(token) = token.0.take() {
            commands.spawn((Enemy, token));
            panic!("on purpose");
        }
    }
    #[derive(Component)]
    struct Spare(Option<Token>);
    let drops = Drops::default();
    let mut world = world_with(systems![fail]);
    world.spawn(Spare(Some(drops.token())));
    assert_panics(&["on purpose"], || world.update(0.0));
    assert_usable(&mut world);
    assert_eq!((world.view::<&Enemy>().count(), drops.count()), (0, 1));
}

#[test]
fn a_panicking_command_loses_only_those_behind_it() {
    let drops = Drops::default();
    let mut world = World::new();
    assert_panics(&["on purpose"], || {
        world.commands(|commands| {
            commands.spawn(Enemy);
            commands.run(|_| panic!("on purpose"));
            commands.spawn((Enemy, drops.token()));
        })
    });
    assert_usable(&mut world);
    assert_eq!((world.view::<&Enemy>().count(), drops.count()), (1, 1));
}

#[test]
fn a_panicking_hook_drops_nothing_twice() {
    #[on_add]
    #[on_remove]
    fn fail(_: &Token) {
        panic!("on purpose");
    }
    let drops = Drops::default();
    let mut world = world_with(systems![fail]);
    assert_panics(&["on purpose"], || world.spawn(drops.token()));
    let orc = world.entities()[0];
    assert_panics(&["on purpose"], || world.despawn(orc));
    assert_usable(&mut world);
    drop(world);
    assert_eq!(drops.count(), 1);
}

#[test]
fn a_panicking_listener_loses_its_commands() {
    #[on_event]
    fn fail(_: &Ping, commands: &mut Commands) {
        commands.spawn(Enemy);
        panic!("on purpose");
    }
    let mut world = world_with(systems![fail]);
    assert_panics(&["on purpose"], || world.send(Ping(0)));
    assert_usable(&mut world);
    assert_eq!(world.view::<&Enemy>().count(), 0);
}

#[test]
fn a_panicking_drop_drops_everything_once() {
    #[derive(Component)]
    struct Bomb {
        armed: bool,
        _token: Token,
    }
    impl Drop for Bomb {
        fn drop(&mut self) {
            assert!(!self.armed, "on purpose");
        }
    }
    let triggers: [fn(&mut World, Entity, Bomb); 4] = [
        |world, orc, _| assert!(world.despawn(orc)),
        |world, orc, dud| world.insert(orc, dud).unwrap(),
        |world, orc, _| world.commands(|commands| commands.remove::<Bomb>(orc)),
        |world, _, _| world.clear(),
    ];
    for trigger in triggers {
        let drops = Drops::default();
        let bomb = |armed| Bomb { armed, _token: drops.token() };
        let mut world = World::new();
        let all = world.spawn_batch([false, true, false].map(|armed| (bomb(armed), drops.token())));
        assert_panics(&["on purpose"], || trigger(&mut world, all[1], bomb(false)));
        assert_usable(&mut world);
        drop(world);
        assert_eq!(drops.count(), 7);
    }
}

#[test]
fn the_id_of_a_spawn_that_a_panic_lost_stays_dead() {
    let (mut world, mut lost) = (World::new(), None);
    assert_panics(&["on purpose"], || {
        world.commands(|commands| {
            lost = Some(commands.spawn(Hp(1)));
            panic!("on purpose")
        })
    });
    numbered::<3>(&mut world);
    assert!(!world.contains(lost.unwrap()));
}

#[test]
fn a_panicking_hook_leaves_the_other_hooks_paired() {
    #[on_add]
    fn opens(_: &Hp) {
        note!("+");
    }
    #[on_remove]
    fn closes(_: &Hp) {
        note!("-");
    }
    #[on_add]
    #[on_remove]
    fn fail(_: &Hp, armed: Option<&Score>) {
        assert!(armed.is_none(), "on purpose");
    }
    let changes: [fn(&mut World, [Entity; 3]); 8] = [
        |world, _| _ = world.spawn(Hp(1)),
        |world, [orc, ..]| _ = world.despawn(orc),
        |world, [orc, ..]| _ = world.remove::<Hp>(orc),
        |world, [orc, ..]| world.set_active(orc, false),
        |world, [_, asleep, _]| world.set_active(asleep, true),
        |world, [.., bare]| _ = world.insert(bare, Hp(1)),
        |world, _| world.clear(),
        |world, _| _ = world.add_system(systems![fail, opens, closes]),
    ];
    for (n, change) in changes.into_iter().enumerate() {
        let mut world = world_with(systems![closes, fail, opens]);
        let seen = notes(|| {
            let all = numbered(&mut world);
            world.set_active(all[1], false);
            world.remove::<Hp>(all[2]);
            world.insert_resource(Score(0));
            assert_panics(&["on purpose"], || change(&mut world, all));
            world.remove_resource::<Score>();
            world.clear();
        });
        assert_eq!(seen.iter().filter(|&sign| sign == "+").count() * 2, seen.len(), "change {n}");
    }
}

#[test]
fn a_hook_that_panics_sits_out_the_rest_of_the_change() {
    #[on_add]
    fn fail(_: &Hp) {
        note!("ran");
        panic!("on purpose");
    }
    let mut world = World::new();
    numbered::<3>(&mut world);
    assert_eq!(
        notes(|| assert_panics(&["on purpose"], || world.add_system(systems![fail]))),
        ["ran"]
    );
}
