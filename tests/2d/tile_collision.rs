//! Solid tiles stop all that colliders do.

use runaway::lights::{Light, Lighting};
use runaway::maps::*;

use crate::playground::*;

const RAMP: [Vec2; 3] = [vec2(0.0, 16.0), vec2(16.0, 0.0), vec2(16.0, 16.0)];

/// Tile 0 is solid, 1 is one-way, 2 is a ramp that rises to the right, and 3 is nothing.
fn tiles() -> TileMap {
    let mut map = TileMap::new("tiles", Grid::new(16, 16)).solid([0]).one_way([1]);
    map.tileset_mut().kind_mut(2).colliders.push(Collider::polygon(RAMP));
    map
}

fn collisions_of(map: TileMap, place: Transform) -> Collisions {
    let mut world = world_with(systems![collide]);
    world.spawn((place, map));
    world.update(STEP);
    world.resource::<Collisions>().clone()
}

#[test]
fn a_body_walks_over_tiles_and_flipped_ramps_and_knows_their_cells() {
    for dt in STEPS {
        let mut map = tiles();
        map.fill(ivec2(-20, 0), ivec2(20, 3), 0);
        map.set_row(
            ivec2(2, -1),
            [Tile::new(2), Tile::new(0), Tile::new(2).flip_x(), Tile::new(3)].map(Some),
        );
        map.set(ivec2(9, -2), 0);
        let mut ground = Playground::new(dt);
        let floor = ground.world.spawn((Transform::IDENTITY, map));
        let hero = ground.hero(-200.0, -3.0);
        ground.run(0.2);
        ground.give(hero, Walk(200.0));
        ground.watch(2.0, |ground| {
            let feet = ground.feet(hero);
            assert_within(feet.y, -(30.0 - (feet.x - 56.0).abs()).clamp(0.0, 16.0), 0.01);
            assert_eq!(ground.body(hero).floor().unwrap().entity, floor);
        });
        assert_near(ground.feet(hero), 138.0, 0.0);
        assert_eq!(ground.body(hero).wall().unwrap().cell, Some(ivec2(9, -2)));
        assert_eq!(ground.body(hero).floor().unwrap().cell, Some(ivec2(8, 0)));
    }
}

#[test]
fn one_way_tiles_are_passed_from_below_and_dropped_through_one_level_at_a_time() {
    for mut ground in Playground::floors() {
        let mut map = tiles();
        for y in [-1, -3] {
            map.fill(ivec2(-2, y), ivec2(2, y), Tile::new(1).flip_y());
        }
        ground.world.spawn((Transform::IDENTITY, map));
        let hero = ground.hero(0.0, 0.0);
        ground.body(hero).velocity.y = -320.0;
        for feet in [-48.0, -16.0, 0.0] {
            ground.run(1.0);
            assert_near(ground.feet(hero), 0.0, feet);
            ground.body(hero).drop_through();
        }
    }
}

#[test]
fn a_scaled_map_that_moves_carries_a_body_until_its_tile_is_removed() {
    let mut ground = Playground::new(1.0 / 60.0);
    let mut map = tiles();
    map.set(ivec2(0, 1), 0);
    let ship = ground.world.spawn((Transform::IDENTITY.scaled(3.0), map));
    let hero = ground.hero(24.0, 40.0);
    ground.run(0.5);
    ground.give(ship, Glide(vec2(50.0, -20.0)));
    ground.run(1.0);
    assert_near(ground.feet(hero), 74.0, 28.0);
    ground.world.get_mut::<TileMap>(ship).unwrap().remove(ivec2(0, 1));
    ground.tick();
    assert!(!ground.body(hero).on_floor());
}

#[test]
fn rays_hit_tiles_as_they_would_a_collider_for_each() {
    let mut count = 0;
    for seed in 0..16 {
        let mut random = Random::new(seed);
        let layouts = [
            Layout::Square,
            Layout::Isometric,
            Layout::Hexagonal(Stagger::EvenRows, 8.0),
            Layout::Oblique(vec2(-6.0, 2.0)),
        ];
        let layout = layouts[seed as usize % 4];
        let cell_corners: &[(f32, f32)] = match layout {
            Layout::Square => &[(-8.0, -8.0), (8.0, -8.0), (8.0, 8.0), (-8.0, 8.0)],
            Layout::Isometric => &[(0.0, -8.0), (8.0, 0.0), (0.0, 8.0), (-8.0, 0.0)],
            Layout::Oblique(_) => &[(-5.0, -9.0), (11.0, -7.0), (5.0, 9.0), (-11.0, 7.0)],
            _ => &[(0.0, -8.0), (8.0, -4.0), (8.0, 4.0), (0.0, 8.0), (-8.0, 4.0), (-8.0, -4.0)],
        };
        let place = Transform::from(anywhere(&mut random)).rotated((seed / 4) as f32).scaled(0.5);
        let (mut map, mut cells) = (tiles().layout(layout), Vec::new());
        for _ in 0..150 {
            map.set(
                ivec2(random.range(-25..25), random.range(-25..25)),
                [0, 2, 3][random.range(0..3)],
            );
        }
        // A picture stands on this point, from the centre of its cell.
        let foot =
            if matches!(layout, Layout::Oblique(_)) { vec2(-11.0, 7.0) } else { vec2(-8.0, 8.0) };
        let collider_of = |(cell, tile): (IVec2, Tile)| {
            let corners = match tile.index() {
                0 => cell_corners.iter().map(|&it| Vec2::from(it)).collect(),
                2 => RAMP.map(|it| it + foot - vec2(0.0, 16.0)).to_vec(),
                _ => return None,
            };
            cells.push(cell);
            Some((place, Collider::polygon(corners).offset(map.center_of(cell)).transformed()))
        };
        let (model, ids) = indexed(map.tiles().filter_map(collider_of).collect::<Vec<_>>());
        let tiled = collisions_of(map, place);
        for _ in 0..60 {
            let (from, to) = (anywhere(&mut random) * 3.0, anywhere(&mut random) * 3.0);
            let ball = Collider::circle(5.0);
            let rays = [&tiled, &model].map(|it| it.raycast(from, to, ALL));
            for [found, expected] in
                [rays, [&tiled, &model].map(|it| it.shape_cast(&ball, from, to, ALL))]
            {
                assert_eq!(found.is_some(), expected.is_some(), "seed {seed}");
                if let (Some(found), Some(expected)) = (found, expected) {
                    assert_within(found.distance, expected.distance, 0.01);
                    // Where two tiles are hit at once, either may be named.
                    let near = model.in_radius(found.point, 0.01, ALL);
                    let mut places = (0..ids.len()).filter(|&place| near.contains(&ids[place]));
                    assert!(places.any(|place| Some(cells[place]) == found.cell));
                    count += 1;
                }
            }
            assert_eq!(
                tiled.in_radius(from, 9.0, ALL).is_empty(),
                model.in_radius(from, 9.0, ALL).is_empty()
            );
        }
    }
    assert!(count > 500, "only {count} hits");
}

#[test]
fn a_long_ray_finds_a_far_tile_and_a_point_on_a_seam_is_inside() {
    let mut map = tiles();
    map.fill(ivec2(0, 5), ivec2(1, 6), 0);
    for x in [-2_000_000_000, 1_000_000] {
        map.set(ivec2(x, 0), 0);
    }
    map.set(ivec2(1, 4), 1);
    let all = collisions_of(map, Transform::IDENTITY);
    let hit = all.raycast(vec2(0.0, 8.0), vec2(1e30, 8.0), ALL).unwrap();
    assert_eq!((hit.cell, hit.distance), (Some(ivec2(1_000_000, 0)), 16e6));
    assert_eq!(all.at_point(vec2(16.0, 96.0), ALL).len(), 1);
    assert_eq!(
        all.move_box(Rect::new(11.0, 60.0, 10.0, 10.0), vec2(0.0, 999.0), ALL).moved.y,
        10.0
    );
    assert!(!all.has_room(Entity::DEAD, &Collider::rect(4.0, 4.0), vec2(16.0, 79.0)));
    assert!(all.has_room(Entity::DEAD, &Collider::rect(4.0, 4.0), vec2(16.0, 78.0)));
}

#[test]
fn a_bullet_is_told_which_cell_it_has_crossed() {
    #[on_event]
    fn started(contact: &ContactStarted, _: Entity) {
        note!("{}", contact.cell.unwrap());
    }
    let mut world = world_with(systems![collide, started]);
    let mut map = tiles();
    map.fill(ivec2(5, -9), ivec2(5, 9), 0);
    world.spawn((Transform::IDENTITY, map));
    let bullet = world.spawn((Transform::at(0.0, 40.0), Collider::circle(1.0).swept()));
    world.update(STEP);
    world.get_mut::<Transform>(bullet).unwrap().position.x = 500.0;
    assert_eq!(notes(|| world.update(STEP)), ["[5, 2]"]);
}

#[test]
fn a_resumed_game_finds_its_tiles_before_its_first_tick() {
    let mut map = tiles();
    map.set(ivec2(3, 0), 0);
    let (mut first, mut second) = (Playground::new(STEP), Playground::new(STEP));
    first.world.spawn((Transform::IDENTITY, map));
    first.tick();
    second.world.resume(&first.world.save().unwrap()).unwrap();
    let hit =
        second.world.resource::<Collisions>().raycast(vec2(-9.0, 0.25), vec2(99.0, 0.25), ALL);
    assert_eq!(hit.unwrap().distance, 57.0);
    assert_eq!(first.world.checksum(), second.world.checksum());
}

#[test]
fn a_wall_of_tiles_casts_the_shadow_of_one_box() {
    let lit_area = |wall: fn(&mut World)| {
        let mut game = game(wall);
        game.assets().insert("tiles", Image::filled(64, 16, Color::WHITE));
        game.world_mut().insert_resource(Lighting::ambient(Color::BLACK));
        game.spawn((Transform::at(400.0, 300.0), Light::point(200.0)));
        area(&game.draw().passes().next().unwrap().light_quads().collect::<Vec<_>>())
    };
    let of_tiles = lit_area(|world| {
        let mut map = tiles();
        map.fill(ivec2(28, 16), ivec2(29, 20), 0);
        world.spawn((Transform::IDENTITY, map));
    });
    assert_within(
        of_tiles,
        lit_area(|world| _ = world.spawn(block(448.0, 256.0, 32.0, 80.0))),
        1.0,
    );
    assert!(of_tiles < lit_area(|_| {}) * 0.9);
}
