//! Mistakes get one message, and harm nothing else.

use crate::yard::*;

#[test]
fn each_mistake_is_logged_once_and_spares_the_neighbours() {
    type Mistake = fn(&mut World, Entity);
    let mistakes: [(Mistake, &str); 9] = [
        (|world, it| world.body(it).velocity.x = f32::NAN, "`velocity` of a `RigidBody` is NaN"),
        (|world, it| world.body(it).mass = Some(0.0), "`mass` of a `RigidBody` is out of range"),
        (|world, it| world.body(it).apply_force(Vec2::INFINITY), "is not finite, and is dropped"),
        (|world, it| world.place(it).rotation = f32::NAN, "left out of the simulation"),
        (|world, it| _ = world.remove::<Transform>(it), "has no `Transform`"),
        (|world, it| world.insert(it, Collider::circle(5.0)).unwrap(), "add `.solid()`"),
        (|world, it| _ = world.spawn(Joint::hinge(it, it)), "on one body"),
        (|world, _| world.insert_resource(RigidSettings::default().meter(f32::NAN)), "`meter`"),
        (
            |world, it| {
                let hook = world.spawn(Transform::IDENTITY);
                world.spawn(Joint::rope(hook, it, f32::NAN));
            },
            "a `Joint` does nothing",
        ),
    ];
    for (mistake, words) in mistakes {
        let mut world = sky();
        world.spawn(floor());
        let neighbour = world.spawn(block(200.0, 84.0, dynamic()));
        let victim = world.spawn(block(200.0, 52.0, dynamic()));
        world.run(0.25);
        mistake(&mut world, victim);
        world.run(0.5);
        assert_logged_once(words);
        assert_near(world.at(neighbour), 200.0, 84.0);
    }
}

#[test]
fn a_scene_that_never_moves_its_bodies_is_told() {
    sky();
    let scene = |world: &mut World| _ = world.spawn(block(0.0, 0.0, dynamic()));
    let mut game = Game::new("", 800, 600).headless(scene).unwrap();
    for _ in 0..4 {
        game.step(STEP).unwrap();
    }
    assert_logged_once("no list has `move_rigid_bodies`");
}

#[test]
fn a_tick_of_no_length_moves_nothing() {
    let mut world = World::new();
    world.add_system(systems![move_rigid_bodies]);
    let body = world.spawn(block(0.0, 0.0, dynamic().velocity(Vec2::X)));
    world.update(0.0);
    assert_eq!((world.at(body), world.body(body).velocity), (Vec2::ZERO, Vec2::X));
}

struct Wild(Random);

impl Wild {
    fn number(&mut self) -> f32 {
        let odd = [0.0, 1e-30, 1e-6, 9e8, -9e8, 1e30, f32::INFINITY, f32::NAN];
        if self.0.chance(0.08) { *self.0.pick(&odd).unwrap() } else { self.0.range(-20.0..40.0) }
    }

    fn point(&mut self) -> Vec2 {
        vec2(self.number(), self.number())
    }

    fn collider(&mut self) -> Collider {
        let points: Vec<_> = (0..self.0.range(0..7)).map(|_| self.point()).collect();
        let collider = match self.0.range(0..6) {
            0 => Collider::rect(self.number(), self.number()),
            1 => Collider::circle(self.number()),
            2 => Collider::capsule(self.number(), self.number()),
            3 => Collider::segment(self.point(), self.point()),
            4 => Collider::polygon(points),
            _ => Collider::polyline(points),
        };
        let collider = collider.offset(self.point()).solid();
        if self.0.chance(0.2) { collider.one_way() } else { collider }
    }

    fn body(&mut self) -> RigidBody {
        let kinds =
            [dynamic(), dynamic(), dynamic().bullet(), RigidBody::kinematic(), RigidBody::fixed()];
        let body = self.0.pick(&kinds).unwrap().clone().velocity(self.point());
        let mut body = body.angular_velocity(self.number()).density(self.number());
        body.apply_impulse_at(self.point(), self.point());
        body.friction(self.number()).gravity_scale(self.number())
    }

    fn joint(&mut self, first: Entity, second: Entity) -> Joint {
        let joint = match self.0.range(0..5) {
            0 => Joint::fixed(first, second),
            1 => Joint::hinge(first, second).limits(self.number(), self.number()),
            2 => Joint::slider(first, second, self.point()).motor(self.number(), self.number()),
            3 => Joint::rope(first, second, self.number()),
            _ => Joint::spring(first, second, self.number(), self.number(), self.number()),
        };
        joint.anchor(self.point())
    }
}

#[test]
fn wild_numbers_never_panic_or_make_a_place_that_is_not_finite() {
    for seed in 0..60 {
        let (mut world, mut wild) = (sky(), Wild(Random::new(seed)));
        let mut entities = vec![world.spawn(floor())];
        for _ in 0..12 {
            let place = Transform::from(wild.point()).rotated(wild.number());
            let place = place.scaled(wild.point() / 20.0);
            let entity = world.spawn((place, wild.collider()));
            let other = *wild.0.pick(&entities).unwrap();
            match wild.0.range(0..6) {
                0 => world.set_parent(entity, other).unwrap(),
                1 => world.place(other).position = vec2(wild.0.range(0.0..50.0), 0.0),
                2 | 3 => world.insert(entity, (wild.body(), wild.joint(other, entity))).unwrap(),
                _ => world.insert(entity, wild.body()).unwrap(),
            }
            if place.position.is_finite() {
                entities.push(entity);
            }
            world.run(2.0 * STEP);
        }
        assert!(entities.iter().all(|&entity| world.at(entity).is_finite()), "seed {seed}");
    }
}
