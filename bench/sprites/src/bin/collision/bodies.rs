//! Bodies that walk over tiles and ramps, and turn at walls.
//!
//! Rapier's characters are in no collider set, so its side does nothing but move them. Runaway's also keeps
//! them in its index and finds their contacts with each other.

use rapier2d::control::KinematicCharacterController;
use rapier2d::prelude as rapier;
use runaway::physics::{Body, move_bodies};
use runaway::prelude::*;

use crate::clock::{STEP, median, milliseconds};

const STOREYS: usize = 50;
const TILES_A_STOREY: usize = 400;
const BODIES_A_STOREY: usize = 100;
const TILE: f32 = 16.0;
const SPEED: f32 = 100.0;
const GRAVITY: f32 = 900.0;
const SIZE: Vec2 = vec2(12.0, 20.0);
const TICKS: usize = 120;

enum Solid {
    Tile(Vec2),
    Hump([Vec2; 3]),
}

fn level() -> Vec<Solid> {
    let mut solids = Vec::new();
    for y in (0..STOREYS).map(|storey| storey as f32 * 96.0) {
        for tile in 0..TILES_A_STOREY {
            let x = tile as f32 * TILE;
            solids.push(Solid::Tile(vec2(x, y + TILE / 2.0)));
            if tile % 20 == 10 {
                solids.push(Solid::Hump([vec2(x - 32.0, y), vec2(x, y - 16.0), vec2(x + 32.0, y)]));
            } else if tile % 100 == 0 || tile + 1 == TILES_A_STOREY {
                solids.extend([0.5, 1.5].map(|height| Solid::Tile(vec2(x, y - height * TILE))));
            }
        }
    }
    solids
}

/// The centre of each body, and the way that it walks.
fn starts() -> impl Iterator<Item = (Vec2, f32)> {
    (0..STOREYS * BODIES_A_STOREY).map(|number| {
        let (storey, place) = (number / BODIES_A_STOREY, number % BODIES_A_STOREY);
        let way = if number % 3 == 0 { -1.0 } else { 1.0 };
        (vec2(32.0 + place as f32 * 64.0, storey as f32 * 96.0 - 28.0), way)
    })
}

/// One tick, which returns how far all have walked so far.
type Side = Box<dyn FnMut() -> f32>;

#[derive(Component)]
struct Walker {
    way: f32,
    last_x: f32,
}

#[derive(Resource)]
struct Walked(f64);

#[update]
fn patrol(body: &mut Body, walker: &mut Walker, transform: &Transform, walked: &mut Walked) {
    walked.0 += f64::from((transform.position.x - walker.last_x).abs());
    walker.last_x = transform.position.x;
    if body.on_wall() {
        walker.way = -walker.way;
    }
    body.velocity.x = walker.way * SPEED;
}

fn on_runaway(collider: Collider) -> Side {
    let mut world = World::new();
    world.insert_resource(Walked(0.0));
    world.add_system(systems![patrol, move_bodies]);
    for solid in level() {
        world.spawn(match solid {
            Solid::Tile(center) => (Transform::from(center), Collider::rect(TILE, TILE).solid()),
            Solid::Hump(corners) => (Transform::IDENTITY, Collider::polygon(corners).solid()),
        });
    }
    for (center, way) in starts() {
        let walker = Walker { way, last_x: center.x };
        world.spawn((Transform::from(center), collider, Body::default().gravity(GRAVITY), walker));
    }
    Box::new(move || {
        world.update(STEP);
        world.resource::<Walked>().0 as f32
    })
}

fn on_rapier(shape: rapier::SharedShape) -> Side {
    let vector = |point: Vec2| rapier::Vector::new(point.x, point.y);
    let mut world = rapier::PhysicsWorld::new();
    for solid in level() {
        let collider = match solid {
            Solid::Tile(center) => {
                rapier::ColliderBuilder::cuboid(TILE / 2.0, TILE / 2.0).translation(vector(center))
            }
            Solid::Hump([a, b, c]) => {
                rapier::ColliderBuilder::triangle(vector(a), vector(b), vector(c))
            }
        };
        world.insert_collider(collider, None);
    }
    world.step();
    let controller = KinematicCharacterController { up: -rapier::Vector::Y, ..Default::default() };
    let mut walkers: Vec<_> =
        starts().map(|(center, way)| (vector(center), way, 0.0_f32)).collect();
    let mut walked = 0.0;
    Box::new(move || {
        let queries = world.query_pipeline();
        for (position, way, fall) in &mut walkers {
            *fall += GRAVITY * STEP;
            let (pose, wanted) = (
                rapier::Pose::from_translation(*position),
                rapier::Vector::new(*way * SPEED, *fall),
            );
            let mut has_hit_wall = false;
            let movement =
                controller.move_shape(STEP, &queries, &*shape, &pose, wanted * STEP, |collision| {
                    has_hit_wall |= collision.hit.normal1.x * *way < -0.9;
                });
            *position += movement.translation;
            walked += f64::from(movement.translation.x.abs());
            *way = if has_hit_wall { -*way } else { *way };
            *fall = if movement.grounded { 0.0 } else { *fall };
        }
        walked as f32
    })
}

pub fn compare() {
    let half = SIZE / 2.0;
    let mut sides = [
        ("Runaway, boxes", on_runaway(Collider::rect(SIZE.x, SIZE.y))),
        ("rapier, boxes", on_rapier(rapier::SharedShape::cuboid(half.x, half.y))),
        ("Runaway, capsules", on_runaway(Collider::capsule(SIZE.x, SIZE.y))),
        ("rapier, capsules", on_rapier(rapier::SharedShape::capsule_y(half.y - half.x, half.x))),
    ];
    let mut walked = [0.0; 4];
    let mut tick = |side: usize| milliseconds(|| walked[side] = sides[side].1());
    let ticks: Vec<_> = (0..TICKS).map(|_| [0, 1, 2, 3].map(&mut tick)).collect();
    let times = [0, 1, 2, 3].map(|side| median(ticks.iter().map(|tick| tick[side]).collect()));
    println!(
        "| 5,000 walking bodies | Processor ms a tick | Speed | Mean way walked |\n|---|--:|--:|--:|"
    );
    for (side, (name, _)) in sides.iter().enumerate() {
        let way = walked[side] / (STOREYS * BODIES_A_STOREY) as f32;
        println!(
            "| {name} | {:.2} | {:.2}× | {way:.0} |",
            times[side],
            times[1].min(times[3]) / times[side]
        );
    }
    println!();
}
