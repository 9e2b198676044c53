//! Contacts are told once, through the usual events.

use runaway::physics::move_bodies;

use crate::yard::*;

#[derive(Component, Default)]
struct Told {
    started: Vec<ContactStarted>,
    ended: Vec<Entity>,
}

#[on_event]
fn note_start(contact: &ContactStarted, told: &mut Told) {
    told.started.push(*contact);
}

#[on_event]
fn note_end(contact: &ContactEnded, told: &mut Told) {
    told.ended.push(contact.other);
}

fn told(world: &World, entity: Entity) -> &Told {
    world.get(entity).unwrap()
}

#[test]
fn a_landing_is_told_once_whatever_else_finds_contacts() {
    let lists = [
        systems![move_rigid_bodies],
        systems![collide, move_rigid_bodies],
        systems![move_rigid_bodies, move_bodies],
    ];
    for list in lists {
        let mut world = world_with(list.with(systems![note_start, note_end]));
        let floor = world.spawn((floor(), Told::default()));
        let body = world.spawn((block(7.0, 0.0, dynamic()), Told::default()));
        world.run(2.0);
        let ([on_floor], [under_body]) =
            (&told(&world, body).started[..], &told(&world, floor).started[..])
        else {
            panic!("each is told once");
        };
        assert_eq!((on_floor.other, under_body.other), (floor, body));
        assert!(on_floor.normal.y < -0.99 && under_body.normal.y > 0.99);
        assert_within(on_floor.point.x, 7.0, 16.5);
        assert_within(on_floor.point.y, 100.0, 0.5);
        assert!(world.resource::<Collisions>().is_touching(body, floor));
        assert_eq!(told(&world, body).ended, []);

        world.body(body).velocity.y = -500.0;
        world.run(0.25);
        assert_eq!(told(&world, body).ended, [floor]);
    }
}

#[test]
fn a_collider_that_is_not_solid_is_told_and_stops_nothing() {
    let mut world = world_with(systems![move_rigid_bodies, note_start, note_end]);
    let gate = world.spawn((Transform::at(0.0, 99.0), Collider::rect(99.0, 9.0), Told::default()));
    let body = world.spawn(block(0.0, 0.0, dynamic()));
    world.run(1.0);
    assert_within(world.body(body).velocity.y, GRAVITY, 0.1);
    assert_eq!((told(&world, gate).started.len(), &*told(&world, gate).ended), (1, &[body][..]));
}

#[test]
fn a_mask_says_who_is_told_of_a_solid() {
    let mut world = world_with(systems![move_rigid_bodies, note_start]);
    let (place, solid) = floor();
    let floor = world.spawn((place, solid.mask(0), Told::default()));
    let body = world.spawn((block(0.0, 84.0, dynamic()), Told::default()));
    world.run(0.5);
    assert_eq!([body, floor].map(|it| told(&world, it).started.len()), [1, 0]);
}

#[test]
fn a_listener_can_despawn_a_body() {
    #[on_event(with(RigidBody))]
    fn shatter(_: &ContactStarted, body: Entity, commands: &mut Commands) {
        commands.despawn(body);
    }

    let mut world = world_with(systems![move_rigid_bodies, shatter, note_start, note_end]);
    let floor = world.spawn((floor(), Told::default()));
    let vase = world.spawn(block(0.0, 0.0, dynamic()));
    world.run(1.0);
    assert!(!world.contains(vase));
    assert_eq!(told(&world, floor).ended, [vase]);
}
