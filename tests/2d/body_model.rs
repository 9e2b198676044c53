//! Throws bodies through random levels of slopes, seams and moving platforms.

use crate::playground::*;

const WIDTH: f32 = 14.4 * 30.0;
const ROOF: f32 = -330.0;

/// A platform that goes to and fro, high enough above all else that it crushes nothing.
#[derive(Component, Clone, serde::Serialize, serde::Deserialize)]
struct Swing {
    center: Vec2,
    reach: Vec2,
    phase: f32,
}

#[update]
fn swing(transform: &mut Transform, swing: &mut Swing, dt: f32) {
    swing.phase = (swing.phase + dt) % 4.0;
    transform.position = swing.center + swing.reach * ((swing.phase - 2.0).abs() - 1.0);
}

fn empty_level(dt: f32) -> Playground {
    let mut level = Playground::new(dt);
    level.world.add_system(systems![swing].priority(1));
    level.world.register::<Swing>();
    level
}

/// Ground of one of four makes, between walls of tiles and under a thin roof. Returns its profile.
fn build(level: &mut Playground, origin: Vec2, random: &mut Random) -> Vec<Vec2> {
    let mut heights = vec![vec2(0.0, 0.0)];
    for number in 1..=30 {
        let rise = [0.0, 0.0, 14.4, -14.4, 7.2, -5.0, 30.0, -30.0][random.range(0..8)];
        heights.push(vec2(number as f32 * 14.4, (heights[number - 1].y + rise).clamp(-60.0, 30.0)));
    }
    let mut solids = Vec::new();
    let bottom = |point: Vec2| point.with_y(60.0);
    match random.range(0..4) {
        0 => solids.push(Collider::polyline(heights.clone())),
        1 => solids.push(Collider::polygon(
            [&heights[..], &[vec2(WIDTH, 60.0), vec2(0.0, 60.0)]].concat(),
        )),
        2 => solids.extend(heights.windows(2).map(|it| Collider::segment(it[0], it[1]))),
        _ => solids.extend(
            heights
                .windows(2)
                .map(|it| Collider::polygon([it[0], it[1], bottom(it[1]), bottom(it[0])])),
        ),
    }
    solids.push(Collider::segment(vec2(0.0, ROOF), vec2(WIDTH, ROOF)));
    level.world.spawn_batch(solids.into_iter().map(|it| (Transform::from(origin), it.solid())));
    for (x, row) in [-14.4, WIDTH].into_iter().flat_map(|x| (-25..5).map(move |row| (x, row))) {
        level.block(origin.x + x, origin.y + row as f32 * 14.4, 14.4, 14.4);
    }
    for x in [70.0, 210.0, 350.0] {
        let forms = [
            Collider::circle(12.0),
            Collider::capsule(40.0, 9.0),
            Collider::rect(30.0, 9.0).transformed(),
            Collider::rect(40.0, 4.0).one_way(),
        ];
        let place = Transform::from(origin + vec2(x, -115.0)).rotated(random.range(-0.5..0.5));
        level.world.spawn((place, forms[random.range(0..4)].solid()));
        let (center, reach) =
            (origin + vec2(x, -230.0), vec2(random.range(-15.0..15.0), random.range(-55.0..55.0)));
        let swing = Swing { center, reach, phase: 0.0 };
        level.world.spawn((
            Transform::from(center + reach),
            forms[random.range(0..4)].solid(),
            swing,
        ));
    }
    heights.into_iter().map(|point| point + origin).collect()
}

fn add_bodies(level: &mut Playground, origin: Vec2, random: &mut Random) -> Vec<Entity> {
    let forms = [Collider::rect(12.0, 20.0), Collider::circle(7.0), Collider::capsule(10.0, 20.0)];
    let mut add = |number: usize| {
        let body = match number {
            0..3 => Body::default().gravity(900.0).step_height(random.range(0..2) as f32 * 4.0),
            3 => Body::default().gravity(500.0).bounce(0.6).corner_correction(3.0),
            _ => Body::default().drag(1.0),
        };
        let place =
            Transform::from(origin + vec2([15.0, 140.0, 280.0, 415.0, 140.0][number], -150.0));
        level.world.spawn((place, forms[random.range(0..3)], body))
    };
    (0..5).map(&mut add).collect()
}

fn shake(level: &mut Playground, bodies: &[Entity], random: &mut Random) {
    for &body in bodies {
        if random.chance(level.dt * 3.0) {
            let speed = [100.0, 400.0, 900.0, 20_000.0][random.range(0..4)];
            level.body(body).velocity = Vec2::from_angle(random.range(0.0..7.0)) * speed;
            level.body(body).drop_through();
            level.world.remove::<Walk>(body);
        } else if random.chance(level.dt) {
            level.give(body, Walk(random.range(-300.0..300.0)));
        }
    }
}

/// A little smaller than the body, so that resting on something is no overlap.
fn model_of(level: &Playground, body: Entity, slack: f32) -> Model {
    let collider = level.world.get::<Collider>(body).unwrap().transformed();
    Model::of(&Transform::from(level.at(body)).scaled(1.0 - slack), &collider)
}

#[test]
fn no_body_ends_inside_a_solid_leaves_the_level_or_gets_stuck() {
    for seed in 0..std::env::var("RUNAWAY_SEEDS").map_or(18, |count| count.parse().unwrap()) {
        let mut random = Random::new(seed);
        let mut level =
            empty_level(1.0 / [30.0, 60.0, 240.0, 45.0, 120.0, 30.0][seed as usize % 6]);
        let origin =
            [Vec2::ZERO, vec2(-3000.3, 777.7), vec2(20_000.0, -9000.1)][seed as usize / 6 % 3];
        let profile = build(&mut level, origin, &mut random);
        let bodies = add_bodies(&mut level, origin, &mut random);
        let room = [&profile[..], &[origin + vec2(WIDTH, ROOF), origin + vec2(0.0, ROOF)]].concat();
        let room = Model::of(&Transform::IDENTITY, &Collider::polygon(room));
        let crushes = notes(|| {
            level.watch(4.0, |level| {
                let solids = level.world.view::<(&Transform, &Collider)>();
                for &body in &bodies {
                    let (at, model) = (level.at(body), model_of(level, body, 0.005));
                    assert!(
                        room.distance(at.as_dvec2()) < 0.0,
                        "seed {seed}: {body} has left, to {at}"
                    );
                    let is_near = |place: &Transform, it: &Collider| {
                        it.transformed
                            || it
                                .bounds(place.position)
                                .overlaps(&Rect::from_center(at, Vec2::splat(22.0)))
                    };
                    for (place, solid) in solids
                        .iter()
                        .filter(|(place, it)| it.solid && !it.one_way && is_near(place, it))
                    {
                        let gap = model.gap(&Model::of(place, solid));
                        assert!(
                            gap > 0.0,
                            "seed {seed}: {body} at {at} is in {solid:?} at {place:?}"
                        );
                    }
                }
                shake(level, &bodies, &mut random);
            });
        });
        assert_eq!(crushes, [""; 0], "seed {seed}");

        // Left alone, each body with gravity comes to rest on a floor, from which it can jump.
        for &body in &bodies[..3] {
            level.give(body, Walk(0.0));
            level.body(body).velocity = Vec2::ZERO;
        }
        let mut waiting = bodies[..3].to_vec();
        while let Some(body) = waiting.pop() {
            let mut ticks = 0..(3.0 / level.dt) as u32;
            while !level.body(body).on_floor() {
                assert!(ticks.next().is_some(), "seed {seed}: {body} hangs at {}", level.at(body));
                level.tick();
            }
            // Its floor may be sinking, and carries it for one more tick.
            let floor = level.body(body).floor().unwrap().entity;
            let height = |level: &Playground| level.at(floor).y - level.at(body).y;
            let before = height(&level);
            level.body(body).velocity.y = -90.0;
            level.tick();
            assert!(height(&level) > before + 45.0 * level.dt, "seed {seed}: {body} cannot jump");
        }
    }
}

#[test]
fn a_game_goes_on_exactly_after_a_snapshot_and_after_a_save() {
    for seed in 0..4 {
        let mut random = Random::new(seed);
        let mut level = empty_level(1.0 / 30.0);
        build(&mut level, Vec2::ZERO, &mut random);
        let bodies = add_bodies(&mut level, Vec2::ZERO, &mut random);
        level.give(bodies[0], (Platformer::default(), Collider::rect(12.0, 20.0).solid()));
        level.give(bodies[1], Collider::circle(7.0).solid().swept());
        let play = |level: &mut Playground, mut random: Random| {
            let mut places = Vec::new();
            level.watch(2.0, |level| {
                shake(level, &bodies, &mut random);
                places.extend(bodies.iter().map(|&body| level.at(body)));
            });
            (places, level.world.checksum())
        };
        play(&mut level, Random::new(seed));
        let (snapshot, save) = (level.world.snapshot().unwrap(), level.world.save().unwrap());
        let expected = play(&mut level, random.clone());

        level.world.restore(&snapshot);
        assert!(play(&mut level, random.clone()) == expected, "seed {seed}, restored");
        let mut other = empty_level(1.0 / 30.0);
        other.world.resume(&save).unwrap();
        assert!(play(&mut other, random.clone()) == expected, "seed {seed}, resumed");
    }
}
