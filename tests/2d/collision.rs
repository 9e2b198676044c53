//! Collision: touches, queries, and moving boxes against solids.

use std::collections::BTreeSet;

use crate::stage::*;

const ALL: u32 = u32::MAX;

#[on_event]
fn started(touch: &ContactStarted, me: Entity) {
    note!("{me:?} meets {:?}", touch.other);
}

#[on_event]
fn ended(touch: &ContactEnded, me: Entity) {
    note!("{me:?} leaves {:?}", touch.other);
}

fn meets(me: Entity, other: Entity) -> String {
    format!("{me:?} meets {other:?}")
}

fn leaves(me: Entity, other: Entity) -> String {
    format!("{me:?} leaves {other:?}")
}

fn arena() -> World {
    let mut world = world_with(systems![collide, started, ended]);
    runaway::register_2d(&mut world);
    world
}

fn tick(world: &mut World) -> Vec<String> {
    notes(|| world.update(STEP))
}

fn block(x: f32, y: f32) -> (Transform, Collider) {
    (Transform::at(x, y), Collider::rect(10.0, 10.0))
}

fn solid(x: f32, y: f32, w: f32, h: f32) -> (Transform, Collider) {
    (Transform::at(x, y), Collider::rect(w, h).solid())
}

fn indexed(bodies: impl IntoIterator<Item = (Transform, Collider)>) -> (Collisions, Vec<Entity>) {
    let mut world = world_with(systems![collide]);
    let entities = bodies.into_iter().map(|body| world.spawn(body)).collect();
    world.update(STEP);
    (world.resource::<Collisions>().clone(), entities)
}

#[test]
fn shapes_touch_when_they_share_more_than_an_edge() {
    let (square, disc) = (Collider::rect(10.0, 10.0), Collider::circle(5.0));
    for (a, b, inside, on_the_edge) in [
        (square, square, vec2(9.9, 9.9), vec2(10.0, 0.0)),
        (disc, disc, vec2(6.0, 7.9), vec2(6.0, 8.0)),
        (square, disc, vec2(8.0, 8.9), vec2(8.0, 9.0)),
        (square.offset(vec2(50.0, 0.0)), disc, vec2(59.9, 0.0), vec2(60.0, 0.0)),
    ] {
        let touches = [inside, on_the_edge].map(|at| {
            let (all, ids) = indexed([(Transform::IDENTITY, a), (Transform::at(at.x, at.y), b)]);
            all.is_touching(ids[0], ids[1])
        });
        assert_eq!(touches, [true, false], "{a:?} and {b:?}");
    }
}

#[test]
fn only_the_entity_whose_mask_has_the_other_is_told() {
    let mut world = arena();
    let told = world.spawn(Collider::circle(1.0).groups(1).mask(2));
    let deaf = world.spawn(Collider::circle(1.0).groups(2).mask(4));
    assert_eq!(tick(&mut world), [meets(told, deaf)]);
}

#[test]
fn a_childs_collider_is_where_its_ancestors_put_it() {
    let mut world = arena();
    let top = world.spawn(Transform::at(100.0, 0.0).rotated(FRAC_PI_2));
    let middle = world.spawn_child(top, Transform::at(20.0, 0.0).scaled(2.0));
    let child = world.spawn_child(middle, block(30.0, 0.0));
    tick(&mut world);
    assert_eq!(world.resource::<Collisions>().at_point(vec2(100.0, 80.0), ALL), [child]);
}

#[test]
fn an_inactive_entity_touches_nothing_until_it_is_back() {
    let mut world = arena();
    let [a, b] = [0.0, 5.0].map(|x| world.spawn(block(x, 0.0)));
    world.set_active(b, false);
    assert_eq!(tick(&mut world), [""; 0]);
    world.set_active(b, true);
    assert_eq!(tick(&mut world), [meets(a, b), meets(b, a)]);
}

#[test]
fn a_touch_starts_once_and_ends_once() {
    let mut world = arena();
    let [a, b] = [0.0, 5.0].map(|x| world.spawn(block(x, 0.0)));
    assert_eq!([tick(&mut world), tick(&mut world)].concat(), [meets(a, b), meets(b, a)]);
    world.get_mut::<Transform>(b).unwrap().position.x = 50.0;
    assert_eq!([tick(&mut world), tick(&mut world)].concat(), [leaves(a, b), leaves(b, a)]);
}

#[test]
fn touches_are_told_in_spawn_order_even_when_ids_are_reused() {
    let mut world = arena();
    let [early, _] = numbered(&mut world);
    let a = world.spawn(block(4.0, 0.0));
    world.despawn(early);
    let [b, c] = [-4.0, 0.0].map(|x| world.spawn(block(x, 0.0)));
    let pairs = [(a, b), (a, c), (b, a), (b, c), (c, a), (c, b)];
    assert_eq!(tick(&mut world), pairs.map(|(me, other)| meets(me, other)));
}

#[test]
fn a_despawn_ends_the_touch_for_the_survivor() {
    let mut world = arena();
    let [a, b] = [0.0, 5.0].map(|x| world.spawn(block(x, 0.0)));
    tick(&mut world);
    world.despawn(b);
    assert_eq!(tick(&mut world), [leaves(a, b)]);
}

#[test]
fn a_coin_that_two_reach_at_once_is_taken_once() {
    #[on_event(with(Enemy))]
    fn take(touch: &ContactStarted, _: Entity, commands: &mut Commands) {
        note!("taken");
        commands.despawn(touch.other);
    }
    let mut world = world_with(systems![collide, take]);
    for _ in 0..2 {
        world.spawn((Collider::circle(1.0).mask(2), Enemy));
    }
    world.spawn(Collider::circle(1.0).groups(2));
    assert_eq!(tick(&mut world), ["taken"]);
}

/// A new world with a save of six blocks that touch, less those that died since the last tick.
fn continued(deaths: usize) -> (World, String) {
    let mut world = arena();
    let blocks = [0.0; 6].map(|x| world.spawn(block(x, 0.0)));
    tick(&mut world);
    blocks[..deaths].iter().for_each(|&dead| _ = world.despawn(dead));
    let (save, mut world) = (world.save().unwrap(), arena());
    world.load(&save).unwrap();
    (world, save)
}

#[test]
fn a_save_in_mid_touch_sends_no_second_start() {
    assert_eq!(tick(&mut continued(0).0), [""; 0]);
}

#[test]
fn a_save_just_after_a_despawn_still_ends_its_touches() {
    let told = tick(&mut continued(1).0);
    assert!(told.len() == 5 && told.iter().all(|note| note.contains("leaves")), "{told:?}");
}

#[test]
fn a_save_after_two_despawns_ends_the_touches_of_both() {
    assert_eq!(tick(&mut continued(2).0).len(), 4 * 2);
}

#[test]
fn the_same_touches_give_the_same_save() {
    assert_eq!(continued(0).1, continued(0).1);
}

#[test]
fn queries_give_those_in_the_mask_nearest_first() {
    let other = (Transform::IDENTITY, Collider::circle(3.0).groups(2));
    let (all, ids) = indexed([block(30.0, 0.0), block(-12.0, 0.0), block(1.0, 0.0), other]);
    assert_eq!(all.at_point(Vec2::ZERO, ALL), [ids[3], ids[2]]);
    assert_eq!(all.in_radius(Vec2::ZERO, 25.0, 1), [ids[2], ids[1]]);
    assert_eq!(all.in_area(Rect::new(-26.0, -1.0, 52.0, 2.0), 1), [ids[2], ids[1], ids[0]]);
}

struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: i64) -> i64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as i64 % limit
    }
}

/// A box or a circle in whole units, so that brute force is exact.
#[derive(Clone, Copy, Debug)]
struct Model {
    center: [i64; 2],
    half: [i64; 2],
    radius: i64,
}

impl Model {
    fn roll(dice: &mut Dice, origin: i64) -> Model {
        let (spread, size) = (4 << dice.below(9), 1 << dice.below(11));
        let center = [origin, -origin].map(|at| at + dice.below(spread) - spread / 2);
        match dice.below(2) {
            0 => Model { center, half: [dice.below(size), dice.below(size)], radius: 0 },
            _ => Model { center, half: [0; 2], radius: dice.below(size) },
        }
    }

    fn overlaps(&self, other: &Model) -> bool {
        let [x, y] = [0, 1].map(|axis| {
            (self.center[axis] - other.center[axis]).abs() - self.half[axis] - other.half[axis]
        });
        x.max(y) < 0 || x.max(0).pow(2) + y.max(0).pow(2) < (self.radius + other.radius).pow(2)
    }

    fn body(&self, unit: f32) -> (Transform, Collider) {
        let [[x, y], [w, h]] = [self.center, self.half].map(|pair| pair.map(|n| n as f32 * unit));
        let collider = match self.radius {
            0 => Collider::rect(w * 2.0, h * 2.0),
            radius => Collider::circle(radius as f32 * unit),
        };
        (Transform::at(x, y), collider)
    }
}

#[test]
fn pairs_and_queries_agree_with_brute_force() {
    let (mut touches, mut hits) = (0, 0);
    for seed in 0..60 {
        let mut dice = Dice(seed);
        let origin = [0, -3000, 4_000_000][seed as usize % 3];
        let unit = 2_f32.powi([0, -24, -6, 10, 30][seed as usize % 5]);
        let models: Vec<_> = (0..1 + seed * 4).map(|_| Model::roll(&mut dice, origin)).collect();
        let broken = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY].into_iter().flat_map(|bad| {
            [
                block(bad, 0.0),
                solid(0.0, 0.0, 5.0, bad),
                (Transform::IDENTITY, Collider::circle(bad)),
            ]
        });
        let (all, ids) = indexed(models.iter().map(|model| model.body(unit)).chain(broken));
        let around = |probe: &Model| -> BTreeSet<Entity> {
            let found = models.iter().zip(&ids).filter(|(model, _)| model.overlaps(probe));
            found.map(|(_, &id)| id).collect()
        };
        for (model, &me) in models.iter().zip(&ids) {
            let mut expected = around(model);
            expected.remove(&me);
            let found = ids.iter().copied().filter(|&other| all.is_touching(me, other));
            assert_eq!(found.collect::<BTreeSet<_>>(), expected, "seed {seed}, {model:?}");
            touches += expected.len();

            let probe = Model::roll(&mut dice, origin);
            let (Transform { position, .. }, collider) = probe.body(unit);
            let found = match (probe.half, probe.radius) {
                ([0, 0], 0) => all.at_point(position, ALL),
                (_, 0) => all.in_area(collider.bounds(position), ALL),
                (_, radius) => all.in_radius(position, radius as f32 * unit, ALL),
            };
            hits += found.len();
            assert_eq!(sorted(found), sorted(around(&probe)), "seed {seed}, {probe:?}");
        }
    }
    assert!(touches > 10_000 && hits > 10_000, "the shapes hardly met");
}

#[test]
fn a_query_at_no_real_place_finds_nothing() {
    let (all, _) = indexed((0..50).map(|x| block(x as f32, 0.0)));
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX] {
        assert_eq!(all.at_point(vec2(bad, 0.0), ALL), []);
        assert_eq!(all.in_radius(vec2(0.0, bad), 5.0, ALL), []);
        assert_eq!(all.in_area(Rect::new(bad, bad, 1.0, 1.0), ALL), []);
    }
}

const BODY: Collider = Collider::rect(10.0, 10.0);

/// Slides [`BODY`] at this velocity for a second.
fn push(all: &Collisions, position: &mut Vec2, mut velocity: Vec2) -> runaway::Slide {
    all.slide(Entity::DEAD, &BODY, position, &mut velocity, 1.0)
}

#[test]
fn a_box_names_the_wall_floor_and_ceiling_that_stop_it() {
    let (all, ids) = indexed([
        solid(50.0, 0.0, 10.0, 200.0),
        solid(0.0, 30.0, 200.0, 10.0),
        solid(0.0, -20.0, 200.0, 10.0),
    ]);
    let [down, up] = [99.0, -99.0].map(|y| {
        let slide = all.move_box(BODY.bounds(Vec2::ZERO), vec2(99.0, y), ALL);
        (slide.moved, slide.wall, slide.floor, slide.ceiling)
    });
    assert_eq!(down, (vec2(40.0, 20.0), Some(ids[0]), Some(ids[1]), None));
    assert_eq!(up, (vec2(40.0, -10.0), Some(ids[0]), None, Some(ids[2])));
}

#[test]
fn a_slide_zeroes_only_the_velocity_that_was_stopped() {
    let (all, _) = indexed([solid(0.0, 30.0, 200.0, 10.0)]);
    let (mut position, mut velocity) = (Vec2::ZERO, vec2(8.0, 100.0));
    all.slide(Entity::DEAD, &BODY, &mut position, &mut velocity, 0.5);
    assert_eq!((position, velocity), (vec2(4.0, 20.0), vec2(8.0, 0.0)));
}

#[test]
fn a_box_passes_what_is_not_solid_not_in_its_mask_or_around_it_already() {
    let masked = (Transform::at(40.0, 0.0), BODY.solid().groups(2));
    let (all, _) = indexed([block(20.0, 0.0), masked, solid(6.0, 0.0, 10.0, 10.0)]);
    assert_eq!(all.move_box(BODY.bounds(Vec2::ZERO), vec2(99.0, 0.0), 1).moved, vec2(99.0, 0.0));
}

#[test]
fn a_solid_is_not_stopped_by_where_it_was() {
    let (all, ids) = indexed([solid(0.0, 0.0, 10.0, 10.0)]);
    let mut position = vec2(-20.0, 0.0);
    all.slide(ids[0], &BODY, &mut position, &mut vec2(40.0, 0.0), 1.0);
    assert_eq!(position, vec2(20.0, 0.0));
}

#[test]
fn no_speed_from_no_distance_passes_a_thin_wall() {
    let mut dice = Dice(1);
    for _ in 0..300 {
        let wall = dice.below(2000) as f32 / 7.0;
        let (all, _) = indexed([solid(wall, 0.0, 0.01, 100.0)]);
        let side = [-1.0, 1.0][dice.below(2) as usize];
        let distance = 6.3 * 1.7_f32.powi(dice.below(30) as i32);
        let speed = distance * 3.0_f32.powi(1 + dice.below(50) as i32);
        let mut position = vec2(wall + side * distance, 0.0);
        (0..4).for_each(|_| _ = push(&all, &mut position, vec2(-side * speed, 0.0)));
        assert_within(position.x, wall + side * 5.005, 0.002);
    }
}

#[test]
fn seams_between_tiles_catch_nothing() {
    for origin in [0.0, -777.7, 100_000.3] {
        let tiles = (0..100).map(|n| solid(origin + n as f32 * 16.1, origin + 20.3, 16.1, 16.1));
        let (all, _) = indexed(tiles);
        let mut position = Vec2::splat(origin);
        for _ in 0..400 {
            let slide = push(&all, &mut position, vec2(3.7, 9.1));
            assert_eq!((slide.wall, slide.floor.is_some()), (None, true), "at {position}");
        }
    }
}

#[test]
fn a_resting_box_stays_put_far_from_the_origin_and_on_a_huge_floor() {
    for (top, depth) in [(0.3, 1.0), (123_456.7, 3.3), (-2_000_000.1, 9.0), (0.37, 300_000.7)] {
        let (all, ids) = indexed([solid(top, top + depth / 2.0, 100.0, depth)]);
        let mut position = vec2(top, top - 8.7);
        push(&all, &mut position, vec2(0.0, 10.0));
        let rest = position;
        for _ in 0..1000 {
            assert_eq!(push(&all, &mut position, vec2(0.0, 0.3)).floor, Some(ids[0]));
            assert_near(position, rest.x, rest.y);
        }
    }
}

#[test]
fn a_circle_stops_a_box_at_its_curve() {
    let (all, _) = indexed([(Transform::at(0.0, 100.0), Collider::circle(50.0).solid())]);
    // The box's corner is 30 aside, where the circle is 40 high.
    let falls = [0.0, 35.0, 55.0].map(|x| push(&all, &mut vec2(x, 0.0), vec2(0.0, 200.0)).moved.y);
    assert_eq!(falls, [45.0, 55.0, 200.0]);
}

#[test]
fn a_box_that_walks_up_a_large_circle_never_sinks_in() {
    let (all, _) = indexed([(Transform::at(0.0, 1000.0), Collider::circle(1000.0).solid())]);
    for start in 0..200 {
        let mut position = vec2(-8.0 - start as f32 * 0.37, -20.0);
        for _ in 0..20 {
            assert!(push(&all, &mut position, vec2(1.3, 30.0)).floor.is_some(), "at {position}");
        }
    }
}

fn hold(world: &mut World, pairs: &[(Entity, Entity)]) {
    let told = |other| ContactStarted::new(other, Vec2::ZERO, Vec2::Y);
    Collisions::collide_with(world, pairs.iter().map(|&(entity, other)| (entity, told(other))));
}

#[test]
fn a_contact_lasts_while_it_overlaps_or_a_plugin_holds_it_and_is_told_once() {
    let mut world = arena();
    let a = world.spawn((Transform::IDENTITY, Collider::rect(10.0, 10.0)));
    let b = world.spawn((Transform::IDENTITY, Collider::rect(10.0, 10.0).mask(0)));
    let (mut random, mut was_touching, mut is_held) = (Random::new(5), false, false);
    for _ in 0..300 {
        let overlaps = random.chance(0.5);
        world.get_mut::<Transform>(b).unwrap().position.x = if overlaps { 5.0 } else { 20.0 };
        let told = if random.chance(0.3) {
            world.resume(&world.save().unwrap()).unwrap();
            notes(|| world.update(0.1))
        } else {
            is_held = random.chance(0.5);
            let pairs = if is_held { vec![(b, a), (a, b)] } else { vec![] };
            notes(|| hold(&mut world, &pairs))
        };
        let expected = match (was_touching, overlaps || is_held) {
            (false, true) => vec![meets(a, b)],
            (true, false) => vec![leaves(a, b)],
            _ => vec![],
        };
        assert_eq!(told, expected);
        was_touching = overlaps || is_held;
        assert_eq!(world.resource::<Collisions>().is_touching(a, b), was_touching);
    }
}

#[test]
fn a_held_contact_ends_when_a_collider_goes() {
    let mut world = arena();
    let a = world.spawn(Collider::circle(1.0));
    let b = world.spawn((Transform::at(9.0, 0.0), Collider::circle(1.0)));
    assert_eq!(notes(|| hold(&mut world, &[(a, b)])), [meets(a, b), meets(b, a)]);
    world.despawn(b);
    assert_eq!(notes(|| world.update(0.1)), [leaves(a, b)]);
}
