//! However colliders come, go and change, `Collisions` says what a fresh look at the world does.

use std::collections::BTreeSet;

use crate::playground::*;

#[derive(Resource, Clone, Default)]
struct Told(BTreeSet<(Entity, Entity)>);

#[derive(Component, Clone)]
struct Tag;

#[on_event]
fn started(contact: &ContactStarted, me: Entity, told: &mut Told) {
    assert!(told.0.insert((me, contact.other)), "{me} was told of {} twice", contact.other);
}

#[on_event]
fn ended(contact: &ContactEnded, me: Entity, told: &mut Told) {
    assert!(told.0.remove(&(me, contact.other)), "{me} was never told of {}", contact.other);
}

fn arena() -> World {
    let mut world = world_with(systems![collide, started, ended]);
    world.insert_resource(Told::default());
    world
}

/// On whole numbers, so that the model's arithmetic is exact.
fn any_box(random: &mut Random) -> (Transform, Collider) {
    let [x, y] = [(); 2].map(|()| random.range(-60..60) as f32);
    let collider = Collider::rect(random.range(1..15) as f32 * 2.0, 10.0).mask(random.range(0..4));
    (Transform::at(x, y), collider.groups(random.range(1..3)))
}

fn change_something(world: &mut World, all: &mut Vec<Entity>, random: &mut Random) {
    let [entity, other] = [(); 2].map(|()| all[random.range(0..all.len())]);
    let (place, collider) = any_box(random);
    match random.range(0..13) {
        0 | 1 => all.push(world.spawn((place, collider))),
        2 => _ = world.despawn(entity),
        3 => _ = world.get_mut(entity).map(|own: &mut Transform| *own = place),
        4 => _ = world.get_mut(entity).map(|own: &mut Collider| *own = collider),
        5 => _ = world.remove::<Transform>(entity),
        6 => _ = world.remove::<Collider>(entity),
        7 => _ = world.insert(entity, (place, collider)),
        8 => _ = world.set_parent(entity, other),
        9 => _ = world.remove_parent(entity),
        10 => world.set_active(entity, !world.is_active(entity)),
        11 => _ = world.insert(entity, Tag),
        _ => {
            _ = world
                .parent(entity)
                .and_then(|it| world.get_mut(it))
                .map(|own: &mut Transform| *own = place)
        }
    }
}

fn expected_boxes(world: &World) -> Vec<(Entity, Rect, Collider)> {
    let with_bounds = |(entity, collider): (Entity, &Collider)| {
        let lineage = std::iter::once(entity).chain(world.hierarchy().ancestors(entity));
        let position =
            lineage.filter_map(|it| world.get::<Transform>(it)).map(|it| it.position).sum();
        (entity, collider.bounds(position), *collider)
    };
    world.view::<(Entity, &Collider)>().iter().map(with_bounds).collect()
}

#[test]
fn whatever_changes_contacts_and_queries_agree_with_brute_force() {
    for seed in 0..6 {
        let (mut random, mut world) = (Random::new(seed), arena());
        let mut all: Vec<Entity> = (0..60).map(|_| world.spawn(any_box(&mut random))).collect();
        let mut past = world.snapshot().unwrap();
        for tick in 0..300 {
            match random.range(0..60) {
                0 => world.restore(&past),
                1 => past = world.snapshot().unwrap(),
                // In these quiet ticks, colliders settle.
                2..35 => {}
                _ => (0..2).for_each(|_| change_something(&mut world, &mut all, &mut random)),
            }
            world.update(STEP);

            let boxes = expected_boxes(&world);
            let pairs = boxes.iter().flat_map(|a| boxes.iter().map(move |b| (a, b)));
            let touching = pairs
                .filter(|(a, b)| a.0 != b.0 && a.1.overlaps(&b.1) && a.2.mask & b.2.groups != 0);
            let touching: BTreeSet<_> = touching.map(|(a, b)| (a.0, b.0)).collect();
            // An entity that is dead or inactive gets no events.
            world.with_resource(|world, told: &mut Told| told.0.retain(|it| world.is_active(it.0)));
            assert_eq!(world.resource::<Told>().0, touching, "seed {seed}, tick {tick}");
            let collisions = world.resource::<Collisions>();
            assert!(touching.iter().all(|&(a, b)| collisions.is_touching(a, b)));
            let area = Rect::from_center(any_box(&mut random).0.position, Vec2::splat(80.0));
            let inside = boxes.iter().filter(|it| it.1.overlaps(&area)).map(|it| it.0);
            assert_eq!(
                sorted(collisions.in_area(area, ALL)),
                sorted(inside),
                "seed {seed}, tick {tick}"
            );
        }
    }
}

#[test]
fn shapes_that_are_laid_side_by_side_do_not_touch() {
    for collider in [Collider::rect(14.4, 14.4), Collider::capsule(14.4, 30.0).transformed()] {
        let mut world = arena();
        for number in 0..10 {
            world.spawn((Transform::at(number as f32 * 14.4, 0.0), collider));
        }
        world.update(STEP);
        assert_eq!(world.resource::<Told>().0.len(), 0, "{collider:?}");
    }
    let mut world = arena();
    let tile = |number: i32| {
        (Transform::at(number as f32 * 14.4 - 700.3, 0.0), Collider::rect(14.4, 14.4))
    };
    world.spawn_batch((0..3000).map(tile));
    world.update(STEP);
    assert_eq!(world.resource::<Told>().0.len(), 0);
}

/// The benchmark times these. Were they quadratic, this would take many minutes.
#[test]
fn many_points_on_whole_coordinates_and_a_long_chain_of_children_are_found() {
    let mut world = arena();
    let point = |number: i32| Transform::at((number % 300) as f32, (number / 300) as f32);
    let points = world.spawn_batch((0..30_000).map(|it| (point(it), Collider::rect(0.0, 0.0))));
    let top = world.spawn(Transform::at(0.0, -500.0));
    let link = (Transform::at(2.0, 0.0), Collider::rect(1.0, 1.0));
    let last = (0..10_000).fold(top, |parent, _| world.spawn_child(parent, link));
    for y in [-500.0, -600.0] {
        world.get_mut::<Transform>(top).unwrap().position.y = y;
        world.update(STEP);
        let collisions = world.resource::<Collisions>();
        assert_eq!(collisions.in_radius(vec2(7.0, 2.0), 0.5, ALL), [points[607]]);
        assert_eq!(collisions.at_point(vec2(20_000.0, y), ALL), [last]);
    }
}
