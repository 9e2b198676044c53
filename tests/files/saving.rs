//! What a save holds.

use crate::support::*;

#[derive(Component)]
struct Secret;

#[derive(Resource)]
struct Window;

/// Saves of this format must load for ever, so the file is never to be edited.
const FORMAT_1: &str = include_str!("../fixtures/format-1.ron");

#[test]
fn a_format_1_save_keeps_its_meaning() {
    let (mut world, all) = loaded::<()>(FORMAT_1);
    let [cap, bob, shadow, clock] = all[..] else { panic!("four entities") };
    assert_has(&world, cap, name("a \"cap\"\n"));
    assert!(!world.contains(world.get::<Rival>(cap).unwrap().0));
    assert_has(&world, bob, Mood::Chasing { speed: 1.5, range: 8.0 });
    assert_has(&world, bob, Position(vec3(5.0, 0.0, 0.25)));
    assert_has(&world, bob, InLevel);
    assert_has(&world, shadow, Rival(bob));
    assert_eq!(world.children(bob), [shadow, cap]);
    let mut timer = Timer::repeating(2.0);
    timer.tick(0.5);
    assert_has(&world, clock, timer);

    let ghost = world.spawn_prefab("ghost", ()).unwrap();
    assert_has(&world, ghost, Health { now: 1, max: 4 });
    assert_has(&world, ghost, Rival(bob));
    assert_eq!([cap, shadow, ghost].map(|entity| world.is_active(entity)), [true, false, false]);

    let mut random = Random::new(7);
    _ = (random.u32(), random.u32());
    assert_eq!(world.resource_mut::<Random>().u64(), random.u64());
    assert_eq!(world.resource::<CurrentLevel>().number, 3);
    assert_eq!(world.resource::<Wind>().0, vec3(1.0, -0.0, f32::INFINITY));
}

#[test]
fn a_loaded_save_is_saved_as_the_same_text() {
    assert_eq!(loaded::<()>(FORMAT_1).0.save().unwrap(), FORMAT_1.replace("\r\n", "\n"));
}

#[test]
fn an_unregistered_component_is_an_error_that_names_it() {
    let mut world = world();
    let sleeper = world.spawn(Secret);
    world.set_active(sleeper, false);
    assert_mentions(world.save().unwrap_err(), &["Secret", "register", "transient"]);
    world.despawn(sleeper);
    world.save().unwrap();
}

#[test]
fn an_unregistered_resource_is_left_out() {
    let mut with = world();
    with.insert_resource(Window);
    assert_eq!(with.save().unwrap(), world().save().unwrap());
}

#[test]
fn random_numbers_go_on_where_they_stopped() {
    let (mut world, mut random) = (world(), Random::new(3));
    _ = (random.u64(), random.f32(), random.range(0..7), random.direction(), random.fork());
    world.insert_resource(random.clone());
    let (mut copy, _) = loaded::<()>(&world.save().unwrap());
    assert_eq!(copy.resource_mut::<Random>().u64(), random.u64());
}

#[test]
fn a_timer_goes_on_where_it_stopped() {
    let (mut world, mut timer) = (world(), Timer::repeating(1.0));
    timer.tick(2.75);
    world.spawn(timer);
    let (mut copy, all) = loaded::<()>(&world.save().unwrap());
    let timer = copy.get_mut::<Timer>(all[0]).unwrap();
    assert_eq!([timer.tick(0.125), timer.tick(0.125)], [false, true]);
}
