//! Functions that take `Events`.

use runaway::params::Events;

use crate::support::*;

#[update]
fn read(pings: Events<Ping>) {
    note!("{:?}", pings.iter().map(|ping| ping.0).collect::<Vec<_>>());
}

#[test]
fn each_reader_sees_each_event_once_whatever_its_clock() {
    let mut world = world_with(systems![read].fixed_step(0.5));
    world.add_system(systems![read].fixed_step(2.0));
    world.send(Ping(1));
    assert_eq!(notes(|| world.update(1.0)), ["[1]", "[]"]);
    world.broadcast(Ping(2));
    world.send(Ping(3));
    assert_eq!(notes(|| world.update(1.0)), ["[2, 3]", "[]", "[1, 2, 3]"]);
}

#[test]
fn an_event_about_a_dead_entity_is_read_with_its_target() {
    #[update]
    fn die(me: Entity, _: &Hp, commands: &mut Commands) {
        commands.despawn(me);
        commands.send_to(me, Ping(5));
    }
    #[late_update]
    fn mourn(pings: Events<Ping>) {
        for (target, ping) in pings.with_targets() {
            note!("{} {}", target.unwrap(), ping.0);
        }
    }
    let mut world = world_with(systems![mourn, die]);
    let orc = world.spawn(Hp(0));
    assert_eq!(notes(|| world.update(1.0)), [format!("{orc} 5")]);
}

#[test]
fn a_function_reads_its_own_events_at_its_next_run_and_listeners_still_hear_them() {
    #[update]
    fn echo(pings: Events<Ping>, commands: &mut Commands) {
        for ping in pings {
            commands.send(Ping(ping.0 + 1));
        }
    }
    #[on_event]
    fn hear(ping: &Ping) {
        note!("{}", ping.0);
    }
    let mut world = world_with(systems![echo, hear]);
    assert_eq!(notes(|| world.send(Ping(0))), ["0"]);
    assert_eq!(notes(|| world.update(1.0)), ["1"]);
    assert_eq!(notes(|| world.update(1.0)), ["2"]);
}

#[test]
fn each_entity_gets_all_the_events() {
    #[update]
    fn suffer(hp: &mut Hp, pings: Events<Ping>) {
        hp.0 -= pings.iter().map(|ping| ping.0).sum::<i32>();
    }
    let mut world = world_with(systems![suffer]);
    numbered::<2>(&mut world);
    world.send(Ping(10));
    world.send(Ping(20));
    world.update(1.0);
    world.update(1.0);
    assert_eq!(sorted(world.view::<&Hp>().iter().map(|hp| hp.0)), [-30, -29]);
}

#[test]
#[cfg_attr(miri, ignore = "262,144 events")]
fn a_reader_that_never_runs_keeps_only_the_newest() {
    #[update]
    fn count(pings: Events<Ping>) {
        note!(
            "{} from {:?}, missed {}",
            pings.len(),
            pings.iter().next().map(|p| p.0),
            pings.missed()
        );
    }
    let mut world = world_with(systems![count]);
    for number in 0..262_144 + 3 {
        world.send(Ping(number));
    }
    assert_mentions(&world.stats().to_string(), &["262144 unread Ping"]);
    assert_eq!(notes(|| world.update(1.0)), ["262144 from Some(3), missed 3"]);
    assert_eq!(notes(|| world.update(1.0)), ["0 from None, missed 0"]);
}

#[test]
fn an_event_is_dropped_once_all_have_read_it() {
    #[derive(Event)]
    struct Gift(#[expect(dead_code, reason = "only its drop counts")] Token);
    #[update]
    fn take(_: Events<Gift>) {}
    let drops = Drops::default();
    let mut world = world_with(systems![take]);
    world.add_system(systems![take].fixed_step(2.0));
    world.send(Gift(drops.token()));
    world.update(1.0);
    assert_eq!(drops.count(), 0);
    world.update(1.0);
    assert_eq!(drops.count(), 1);
}

#[test]
fn a_listener_cannot_take_them() {
    #[on_event]
    fn greedy(_: &Ping, _all: Events<Ping>) {}
    assert_panics(&["`_all`", "only `#[update]`"], || world_with(systems![greedy]));
}
