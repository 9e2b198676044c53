//! Snapshots, saves, levels, scenes and clocks.

use crate::yard::*;

/// Keeps things coming, going and moving.
#[update]
fn stir(world: &mut World) {
    let random = world.resource_mut::<Random>();
    let (x, choice) = (random.range(-90.0..90.0), random.range(0..24));
    let bodies: Vec<_> = world.view::<Entity>().with::<RigidBody>().into_iter().collect();
    let chosen = *world.resource_mut::<Random>().pick(&bodies).unwrap();
    let notch = [vec2(-20.0, -20.0), Vec2::ZERO, vec2(20.0, -20.0), vec2(0.0, 20.0)];
    let dropped = |collider: Collider| (Transform::at(x, -120.0), collider.solid(), dynamic());
    match choice {
        0 => _ = world.spawn(dropped(Collider::polygon(notch))),
        1 => _ = world.spawn(dropped(Collider::circle(9.0))),
        2 => _ = world.despawn(chosen),
        3 => world.body(chosen).apply_impulse(vec2(x, -900.0)),
        4 if chosen != bodies[0] => _ = world.spawn(Joint::rope(bodies[0], chosen, 150.0)),
        _ => {}
    }
}

fn stirred() -> World {
    world_with(systems![move_rigid_bodies, stir])
}

fn busy() -> World {
    let mut world = stirred();
    world.insert_resource(Random::new(11));
    world.spawn(floor());
    world.spawn((Transform::at(60.0, -40.0), Collider::rect(60.0, 4.0).one_way()));
    world.spawn(
        Collider::polyline([vec2(-200.0, 0.0), vec2(-120.0, 80.0), vec2(-60.0, 99.0)]).solid(),
    );
    for number in 0..9 {
        world.spawn(block(
            (number % 3) as f32 * 33.0,
            84.0 - (number / 3) as f32 * 32.0,
            dynamic(),
        ));
    }
    world.spawn(block(900.0, 84.0, dynamic()));
    let hub = world.spawn(Transform::at(-50.0, 0.0));
    let mill = world.spawn(block(-50.0, 0.0, dynamic()));
    world.spawn(Joint::hinge(hub, mill).motor(2.0, 1e5));
    world
}

fn checksums(world: &mut World, ticks: usize) -> Vec<u64> {
    let tick = |_| {
        world.update(STEP);
        world.checksum()
    };
    (0..ticks).map(tick).collect()
}

#[test]
fn a_restored_world_goes_on_with_the_same_bits() {
    let mut world = busy();
    let undisturbed = checksums(&mut busy(), 200);
    for expected in undisturbed.chunks(40) {
        let past = world.snapshot().unwrap();
        assert_eq!(checksums(&mut world, 40), expected);
        world.restore(&past);
        assert_eq!(checksums(&mut world, 40), expected);
    }
}

#[test]
fn a_resumed_world_goes_on_with_the_same_bits() {
    let mut world = busy();
    for expected in checksums(&mut busy(), 240).chunks(30) {
        let save = world.save().unwrap();
        world = stirred();
        world.resume(&save).unwrap();
        assert_eq!(checksums(&mut world, 30), expected);
    }
    assert_eq!(logged(), [""; 0]);
}

#[test]
fn a_save_with_a_damaged_or_foreign_simulation_goes_on_from_its_components() {
    for (old, new) in [("state: \"", "state: \"AAAA"), ("rapier 0.", "rapier 9.")] {
        let mut world = space();
        let body = world.spawn(block(0.0, 0.0, dynamic().velocity(vec2(100.0, 0.0))));
        world.run(0.5);
        let save = world.save().unwrap();
        assert!(save.contains(old));
        world.resume(&save.replace(old, new)).unwrap();
        assert_logged_once("damaged or from another version");
        world.run(0.5);
        assert_near(world.at(body), 100.0, 0.0);
    }
}

#[test]
fn a_save_can_be_loaded_beside_other_bodies() {
    let mut saved = space();
    saved.spawn(block(0.0, 0.0, dynamic().velocity(vec2(100.0, 0.0))));
    saved.run(0.5);
    let mut world = space();
    let own = world.spawn(block(0.0, 500.0, dynamic().velocity(vec2(-100.0, 0.0))));
    world.run(0.5);
    let loaded = world.load(&saved.save().unwrap()).unwrap().entities()[0];
    world.run(0.5);
    assert_near(world.at(own), -100.0, 500.0);
    assert_near(world.at(loaded), 100.0, 0.0);
}

#[test]
fn a_body_that_is_not_saved_is_in_nobodys_way_after_a_resume() {
    let mut world = space();
    world.spawn((block(80.0, 0.0, dynamic()), runaway::saves::NotSaved));
    world.spawn((block(140.0, 0.0, RigidBody::fixed()), runaway::saves::NotSaved));
    let body = world.spawn(block(0.0, 0.0, dynamic().velocity(vec2(100.0, 0.0))));
    world.run(0.25);
    world.resume(&world.save().unwrap()).unwrap();
    world.run(1.75);
    assert_near(world.at(body), 200.0, 0.0);
}

#[test]
fn a_duplicate_is_a_body_of_its_own() {
    let mut world = space();
    let body = world.spawn(block(0.0, 0.0, dynamic().velocity(vec2(100.0, 0.0))));
    world.run(0.5);
    let twin = world.duplicate(body).unwrap();
    world.place(twin).position.y = 100.0;
    world.run(0.5);
    assert_near(world.at(body), 100.0, 0.0);
    assert_near(world.at(twin), 100.0, 100.0);
}

#[test]
fn the_frame_rate_changes_nothing() {
    let (mut slow, mut fast) = (busy(), busy());
    for _ in 0..16 {
        slow.update(4.0 * STEP);
        for _ in 0..8 {
            fast.update(STEP / 2.0);
        }
    }
    assert_eq!(slow.checksum(), fast.checksum());
}

fn drifting(world: &mut World) -> runaway::Result {
    world.add_system(systems![move_rigid_bodies].fixed_step(0.125));
    world.load(
        "(resources: (RigidSettings: (gravity: (0, 0))), entities: [(Transform: (position: (100, 100)), \
         Collider: (form: Circle(5), solid: true), RigidBody: (velocity: (80, 0)), Smooth: ())])",
    )?;
    let ball = world.entities()[0];
    world.insert(ball, Shape::rect(2.0, 2.0, Color::WHITE))?;
    Ok(())
}

#[test]
fn a_smooth_body_is_drawn_between_ticks() {
    let mut game = Game::new("", 800, 600).with(rigid_bodies).headless(drifting).unwrap();
    let drawn = game.step(0.1875).unwrap().quads().next().unwrap().bounds().center();
    assert_near(drawn, 105.0, 100.0);
}

#[test]
fn each_scene_has_its_own_simulation() {
    let mut game = Game::new("", 800, 600).with(rigid_bodies).headless(drifting).unwrap();
    let x = |game: &Headless| game.world().at(game.world().entities()[0]).x;
    game.world_mut().resource_mut::<Scenes>().push(drifting);
    game.step(0.0).unwrap();
    game.step(0.25).unwrap();
    assert_within(x(&game), 120.0, 0.01);
    game.world_mut().resource_mut::<Scenes>().pop();
    game.step(0.0).unwrap();
    game.step(0.125).unwrap();
    assert_within(x(&game), 110.0, 0.01);
}
