//! The solid tiles of tile maps stop rigid bodies.

use std::f32::consts::{FRAC_PI_2, SQRT_2};

use runaway::maps::{Layout, Stagger, Tile, TileMap};

use crate::yard::*;

const SOLID: u32 = 0;
const ONE_WAY: u32 = 1;
/// It fills the lower half of its cell.
const SLAB: u32 = 2;
/// A concave shape that is level on top.
const ARCH: u32 = 3;
const SCENERY: u32 = 4;

/// Its cells have a side of 16.
fn blank() -> TileMap {
    let mut map = TileMap::new("tiles.png", Grid::new(16, 16)).solid([SOLID]).one_way([ONE_WAY]);
    let arch = [(0.0, 0.0), (16.0, 0.0), (16.0, 16.0), (8.0, 6.0), (0.0, 16.0)].map(Vec2::from);
    map.tileset_mut().kind_mut(ARCH).colliders.push(Collider::polygon(arch));
    let slab = Collider::rect(16.0, 8.0).offset(vec2(8.0, 12.0));
    map.tileset_mut().kind_mut(SLAB).colliders.push(slab);
    map
}

/// The top of its cells is at y = 96.
fn row_of(tile: impl Into<Tile>) -> TileMap {
    let mut map = blank();
    map.fill(ivec2(-200, 6), ivec2(200, 6), tile.into());
    map
}

fn ball(x: f32, y: f32, body: RigidBody) -> (Transform, Collider, RigidBody) {
    (Transform::at(x, y), Collider::circle(6.0).solid(), body)
}

fn tiles(world: &mut World, map: Entity) -> &mut TileMap {
    world.get_mut(map).unwrap()
}

#[test]
fn a_body_rests_on_the_shape_of_each_kind_of_tile() {
    let slab = Tile::new(SLAB);
    let tops = [
        (Tile::new(SOLID), 96.0),
        (Tile::new(ONE_WAY), 96.0),
        (Tile::new(ARCH), 96.0),
        (slab, 104.0),
        (slab.flip_y(), 96.0),
        (slab.rotated(1), 96.0),
    ];
    for (tile, top) in tops {
        let mut world = sky();
        world.spawn(row_of(tile));
        let body = world.spawn(block(5.0, 0.0, dynamic()));
        world.run(1.5);
        assert_near(world.at(body), 5.0, top - 16.0);
    }
    assert_eq!(logged(), [""; 0]);
}

#[test]
fn scenery_other_groups_and_the_collider_of_a_map_stop_nothing() {
    for map in [row_of(SCENERY), row_of(SOLID).groups(2)] {
        let mut world = sky();
        world.spawn((floor(), map));
        let (place, collider, body) = block(0.0, 0.0, dynamic());
        let body = world.spawn((place, collider.stopped_by(1), body));
        world.run(1.0);
        assert_within(world.body(body).velocity.y, GRAVITY, 0.1);
    }
}

#[test]
fn a_body_jumps_up_through_one_way_tiles_however_they_are_flipped() {
    for tile in [Tile::new(ONE_WAY), Tile::new(ONE_WAY).flip_y()] {
        let mut world = sky();
        world.spawn(row_of(tile));
        let body = world.spawn(block(0.0, 150.0, dynamic().velocity(vec2(0.0, -450.0))));
        world.run(2.0);
        assert_near(world.at(body), 0.0, 80.0);
    }
}

#[test]
fn a_body_rests_on_the_cells_of_every_layout() {
    // The top of cell (2, 4), and the x of its middle.
    let layouts = [
        (Layout::Isometric, -8.0, 48.0),
        (Layout::Staggered(Stagger::EvenRows), 48.0, 32.0),
        (Layout::Hexagonal(Stagger::OddRows, 8.0), 40.0, 48.0),
        (Layout::Hexagonal(Stagger::EvenColumns, 8.0), 32.0, 72.0),
        (Layout::Oblique(vec2(4.0, 0.0)), 56.0, 64.0),
    ];
    for (layout, x, top) in layouts {
        let mut world = sky();
        let mut map = blank().layout(layout);
        map.set(ivec2(2, 4), SOLID);
        world.spawn(map);
        let body = world.spawn(block(x, 0.0, dynamic().upright()));
        world.run(1.0);
        assert_near(world.at(body), x, top - 16.0);
    }
}

#[test]
fn a_map_turns_scales_and_mirrors_with_its_parent() {
    for mirror in [1.0, -1.0] {
        let mut world = sky();
        let mut map = blank();
        map.fill(ivec2(3, -9), ivec2(3, 9), SOLID);
        let scale = vec2(2.0, 2.0 * mirror);
        let level =
            world.spawn(Transform { position: vec2(900.0, 20.0), rotation: FRAC_PI_2, scale });
        let layer = world.spawn((Transform::at(10.0, 0.0), map));
        world.set_parent(layer, level).unwrap();
        let body = world.spawn(block(900.0, 0.0, dynamic()));
        world.run(1.5);
        assert_near(world.at(body), 900.0, 20.0 + 2.0 * (10.0 + 48.0) - 16.0);
    }
}

#[test]
fn nothing_catches_on_seams_even_as_it_lands() {
    for tile in [SOLID, ONE_WAY, ARCH] {
        for (speed, height) in [(40.0, 0.0), (300.0, 70.0), (-1500.0, 45.0)] {
            let mut world = sky();
            world.spawn(row_of(tile));
            let sliding = || dynamic().friction(0.0).velocity(vec2(speed, 0.0));
            let bodies = [
                (world.spawn(block(-99.0, 80.0 - height, sliding())), -99.0, 80.0),
                (world.spawn(ball(99.0, 90.0 - height, sliding())), 99.0, 90.0),
            ];
            world.run(1.25);
            for (body, start, y) in bodies {
                let (velocity, at) = (world.body(body).velocity, world.at(body));
                let case = format!("tile {tile}, {speed} from {height}: {velocity} at {at}");
                assert!(velocity.distance(vec2(speed, 0.0)) < 1.0, "{case}");
                // The sweep of a landing can cost up to two ticks of motion.
                let slack = 2.0 * STEP * speed.abs();
                assert!(at.distance(vec2(start + 1.25 * speed, y)) < slack, "{case}");
            }
        }
    }
}

#[test]
fn a_corner_does_not_slip_into_a_seam() {
    for tile in [SOLID, ONE_WAY, ARCH] {
        let mut world = sky();
        world.spawn(row_of(tile));
        let cases = [(0.0, FRAC_PI_2 / 2.0), (96.3, FRAC_PI_2 / 2.0), (191.0, 0.01), (290.0, 0.4)];
        let bodies = cases.map(|(x, angle)| {
            let body = world.spawn(block(x, 0.0, dynamic().upright()));
            world.place(body).rotation = angle;
            body
        });
        world.run(1.0);
        for (body, (x, angle)) in bodies.into_iter().zip(cases) {
            assert_near(world.at(body), x, 96.0 - 16.0 * (angle.sin() + angle.cos()));
        }
    }
}

#[test]
fn a_ball_slides_down_a_line_of_diamonds_as_down_one_slope() {
    let mut world = sky();
    let mut map = blank().layout(Layout::Isometric);
    map.fill(ivec2(-5, 0), ivec2(99, 0), SOLID);
    world.spawn(map);
    // Their upper sides are on the line y = x - 8.
    let body = world.spawn(ball(8.0, -6.0 * SQRT_2, dynamic().friction(0.0)));
    world.run(1.0);
    assert!(world.body(body).velocity.distance(Vec2::splat(GRAVITY / 2.0)) < 2.0);
}

#[test]
fn walls_and_floors_stop_a_fast_body_even_after_the_map_has_moved() {
    let mut world = space();
    let mut map = row_of(SOLID);
    map.fill(ivec2(60, -60), ivec2(60, 6), SOLID);
    let map = world.spawn((Transform::at(0.0, 9.0), map));
    world.run(STEP);
    world.place(map).position.y = 0.0;
    let across = world.spawn(ball(0.0, -300.0, dynamic()));
    let down = world.spawn(ball(-200.0, -500.0, dynamic()));
    world.run(0.25);
    world.body(across).velocity.x = 9000.0;
    world.body(down).apply_impulse(vec2(0.0, 1000.0));
    world.run(0.25);
    assert!(world.at(across).x < 960.0 && world.at(across).x > 900.0);
    assert!(world.at(down).y < 96.0 && world.at(down).y > 40.0);
}

#[test]
fn a_sleeping_body_falls_when_its_tiles_go() {
    let changes: [fn(&mut World, Entity); 6] = [
        |world, map| tiles(world, map).fill(ivec2(-2, 6), ivec2(1, 6), SCENERY),
        |world, map| tiles(world, map).make_passable([SOLID]),
        |world, map| _ = world.despawn(map),
        |world, map| _ = world.remove::<TileMap>(map),
        |world, map| world.place(map).position.y += 999.0,
        |world, map| world.place(map).scale.y = 9.0,
    ];
    for change in changes {
        let mut world = sky();
        let map = world.spawn((Transform::at(0.0, 0.0), row_of(SOLID)));
        let body = world.spawn(block(0.0, 80.0, dynamic()));
        world.run(1.5);
        assert!(world.body(body).is_asleep());
        change(&mut world, map);
        world.run(0.5);
        assert_within(world.body(body).velocity.y, GRAVITY / 2.0, GRAVITY * STEP + 0.1);
    }
}

#[test]
fn a_body_that_is_buried_by_an_edit_does_not_fall_through_the_ground() {
    let mut world = sky();
    let map = world.spawn(row_of(SOLID));
    let body = world.spawn(ball(3.0, 90.0, dynamic()));
    world.run(0.25);
    tiles(&mut world, map).fill(ivec2(-9, 5), ivec2(9, 5), SOLID);
    world.run(2.0);
    assert!(world.at(body).y < 112.0);
}

#[test]
fn a_moving_map_carries_a_body() {
    for is_kinematic in [false, true] {
        let mut world = sky();
        let map = world.spawn((Transform::at(0.0, 0.0), row_of(SOLID)));
        let body = world.spawn(block(0.0, 80.0, dynamic()));
        world.run(1.5);
        let velocity = vec2(32.0, -64.0);
        if is_kinematic {
            world.insert(map, RigidBody::kinematic().velocity(velocity)).unwrap();
        }
        for _ in 0..128 {
            if !is_kinematic {
                world.place(map).position += velocity * STEP;
            }
            world.run(STEP);
        }
        assert_near(world.body(body).velocity, velocity.x, velocity.y);
        assert_within(world.at(body).y, 80.0 - 128.0, 0.5);
    }
}

#[test]
fn a_dynamic_map_weighs_all_its_tiles_and_lands_on_another() {
    let mut world = sky();
    world.spawn(row_of(SOLID));
    let mut raft = blank();
    raft.fill(ivec2(0, 0), ivec2(19, 0), SOLID);
    let raft = world.spawn((Transform::at(3.0, 60.0), raft, dynamic()));
    world.run(1.0);
    assert_near(world.at(raft), 3.0, 80.0);
    assert_within(world.body(raft).total_mass(), 20.0 / 4.0, 0.001);
}

#[derive(Component, Default)]
struct Told(Vec<ContactStarted>);

#[on_event]
fn note_start(contact: &ContactStarted, told: &mut Told) {
    told.0.push(*contact);
}

#[test]
fn a_body_is_told_of_the_map_and_the_cell_once_however_far_it_slides() {
    let mut world = world_with(systems![move_rigid_bodies, note_start]);
    let map = world.spawn(row_of(SOLID));
    let body = world.spawn((ball(40.0, 70.0, dynamic()), Told::default()));
    world.run(0.5);
    world.body(body).velocity.x = 200.0;
    world.run(1.0);
    let [contact] = world.get::<Told>(body).unwrap().0[..] else { panic!("it is told once") };
    assert_eq!((contact.other, contact.cell), (map, Some(ivec2(2, 6))));
    assert!(contact.normal.y < -0.99);
    assert!(world.resource::<Collisions>().is_touching(body, map));
}

#[test]
fn the_saved_simulation_does_not_grow_with_the_map() {
    let [small, large] = [20, 300].map(|half| {
        let mut world = sky();
        let mut map = blank();
        map.fill(ivec2(-half, 6), ivec2(half, half / 5 + 20), SOLID);
        world.spawn(map);
        world.spawn(block(0.0, 80.0, dynamic()));
        world.run(0.25);
        let save = world.save().unwrap();
        save.split("state: \"").nth(1).unwrap().find('"').unwrap()
    });
    assert_eq!(small, large);
}

/// Digs, builds, throws and shifts.
#[update]
fn quarry(world: &mut World) {
    let maps: Vec<_> = world.view::<Entity>().with::<TileMap>().into_iter().collect();
    let random = world.resource_mut::<Random>();
    let (x, choice, map) = (random.range(-6..6), random.range(0..12), *random.pick(&maps).unwrap());
    let thrown = dynamic().velocity(vec2(x as f32 * 40.0, 0.0));
    match choice {
        0 => _ = tiles(world, map).remove(ivec2(x, 6)),
        1 => tiles(world, map).set(ivec2(x, 5), x.unsigned_abs() % 4),
        2 => _ = world.spawn(ball(x as f32 * 16.0, 30.0, thrown)),
        3 => world.place(map).position.y += x as f32 / 8.0,
        _ => {}
    }
}

#[test]
fn restored_and_resumed_worlds_go_on_with_the_same_bits() {
    let empty = || world_with(systems![move_rigid_bodies, quarry]);
    let busy = || {
        let mut world = empty();
        world.insert_resource(Random::new(5));
        world.spawn((Transform::at(0.0, 0.0), row_of(SOLID)));
        world.spawn((Transform::at(0.0, 40.0), row_of(ARCH)));
        world.spawn(block(0.0, 50.0, dynamic()));
        world
    };
    let checksums = |world: &mut World| -> Vec<u64> {
        let tick = |_| {
            world.update(STEP);
            world.checksum()
        };
        (0..25).map(tick).collect()
    };
    let (mut undisturbed, mut world) = (busy(), busy());
    for _ in 0..5 {
        let expected = checksums(&mut undisturbed);
        let (past, save) = (world.snapshot().unwrap(), world.save().unwrap());
        assert_eq!(checksums(&mut world), expected);
        world.restore(&past);
        assert_eq!(checksums(&mut world), expected);
        world = empty();
        world.resume(&save).unwrap();
        assert_eq!(checksums(&mut world), expected);
    }
    assert_eq!(logged(), [""; 0]);
}
