//! Who hears an event, and when.

use crate::support::*;

#[on_event]
fn anyone(ping: &Ping) {
    note!("anyone {}", ping.0);
}

#[on_event(ordered)]
fn each(_: &Ping, hp: &Hp) {
    note!("hp {}", hp.0);
}

/// Who hears `action`, of `Hp(0)`, `Hp(1)`, an inactive entity, a bare one and a dead one.
fn heard(action: impl FnOnce(&mut World, [Entity; 5])) -> Vec<String> {
    let mut world = world_with(systems![anyone, each]);
    let all = numbered(&mut world);
    world.set_active(all[2], false);
    world.remove::<Hp>(all[3]);
    world.despawn(all[4]);
    notes(|| action(&mut world, all))
}

#[test]
fn send_reaches_the_listeners_without_components() {
    assert_eq!(heard(|world, _| world.send(Ping(7))), ["anyone 7"]);
}

#[test]
fn send_to_also_reaches_those_that_match_its_entity() {
    assert_eq!(heard(|world, all| world.send_to(all[1], Ping(7))), ["anyone 7", "hp 1"]);
    for unmatched in [2, 3] {
        assert_eq!(heard(|world, all| world.send_to(all[unmatched], Ping(7))), ["anyone 7"]);
    }
}

#[test]
fn send_to_a_dead_entity_reaches_nobody() {
    assert_eq!(heard(|world, all| world.send_to(all[4], Ping(7))), NOTHING);
}

#[test]
fn broadcast_also_reaches_every_match() {
    assert_eq!(heard(|world, _| world.broadcast(Ping(7))), ["anyone 7", "hp 0", "hp 1"]);
}

#[test]
fn commands_send_in_the_same_three_ways() {
    let seen = heard(|world, all| {
        world.commands(|commands| {
            commands.send(Ping(1));
            commands.send_to(all[1], Ping(2));
            commands.broadcast(Ping(3));
            note!("queued");
        })
    });
    assert_eq!(seen, ["queued", "anyone 1", "anyone 2", "hp 1", "anyone 3", "hp 0", "hp 1"]);
}

#[test]
fn a_listener_hears_only_its_own_type() {
    #[derive(Event)]
    struct Pong;
    assert_eq!(heard(|world, _| world.broadcast(Pong)), NOTHING);
}

#[test]
fn events_are_not_stored() {
    #[derive(Event)]
    struct Parcel {
        _token: Token,
    }
    let drops = Drops::default();
    let mut world = World::new();
    world.send(Parcel { _token: drops.token() });
    assert_eq!(drops.count(), 1);
    world.send(Ping(1));
    assert_eq!(notes(|| (world.add_system(systems![anyone]), world.update(1.0))), NOTHING);
}

#[test]
fn listeners_run_in_system_order() {
    let mut world = world_with(systems![anyone]);
    world.add_system(systems![each].priority(1));
    world.spawn(Hp(1));
    assert_eq!(notes(|| world.broadcast(Ping(7))), ["hp 1", "anyone 7"]);
}

#[test]
fn a_listeners_commands_apply_before_the_next_listener_or_command() {
    #[on_event]
    fn breed(ping: &Ping, commands: &mut Commands) {
        commands.spawn(Hp(ping.0));
    }
    let mut world = world_with(systems![breed, each]);
    assert_eq!(
        notes(|| world.commands(|commands| {
            commands.broadcast(Ping(1));
            commands.run(|world| note!("then {}", world.len()));
        })),
        ["hp 1", "then 1"]
    );
}

#[test]
fn a_fixed_step_list_hears_an_event_once_with_a_dt_of_zero_though_it_does_not_tick() {
    #[on_event]
    fn hear(_: &Ping, dt: f32) {
        note!("{dt}");
    }
    #[update]
    fn shout(time: &Time, commands: &mut Commands) {
        if time.tick() == 1 {
            commands.send(Ping(0));
        }
    }
    let mut world = world_with(systems![shout]);
    world.add_system(systems![hear].fixed_step(0.5));
    assert_eq!(notes(|| world.update(0.1)), ["0"]);
    assert_eq!(notes(|| world.update(1.0)), NOTHING);
}

#[test]
#[cfg_attr(miri, ignore = "too long")]
fn an_endless_echo_panics_naming_the_listener() {
    #[on_event]
    fn echo(_: &Ping, commands: &mut Commands) {
        commands.send(Ping(0));
    }
    let mut world = world_with(systems![echo]);
    assert_panics(&["`echo`"], || world.send(Ping(0)));
}
