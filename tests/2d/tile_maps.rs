//! Tile maps: their cells, their layouts, what they draw, and their files.

use std::collections::HashMap;

use runaway::maps::*;

use crate::sheets::assert_logs_once;
use crate::stage::*;

const LAYOUTS: [Layout; 10] = [
    Layout::Square,
    Layout::Isometric,
    Layout::Staggered(Stagger::OddRows),
    Layout::Staggered(Stagger::EvenRows),
    Layout::Staggered(Stagger::OddColumns),
    Layout::Staggered(Stagger::EvenColumns),
    Layout::Hexagonal(Stagger::OddRows, 8.0),
    Layout::Hexagonal(Stagger::EvenRows, 8.0),
    Layout::Hexagonal(Stagger::OddColumns, 8.0),
    Layout::Hexagonal(Stagger::EvenColumns, 8.0),
];

fn tiles() -> TileMap {
    TileMap::new("tiles", Grid::new(16, 16))
}

/// Its image `tiles` has eight tiles of 16×16.
fn tiled_game() -> Headless {
    let mut game = empty_game();
    game.assets().insert("tiles", Image::filled(64, 32, Color::WHITE));
    game
}

fn drawn(map: TileMap) -> Vec<DrawnQuad> {
    let mut game = tiled_game();
    game.spawn((Transform::at(100.0, 100.0), map));
    game.quads()
}

fn any_tile(random: &mut Random) -> Tile {
    let tile = Tile::new(random.range(0..8))
        .rotated(random.range(0..4))
        .rotated_by_sixths(random.range(0..6));
    if random.chance(0.1) { tile.flip_x().tinted(Color::RED) } else { tile }
}

#[test]
fn cells_hold_what_a_plain_map_does_and_a_copy_keeps_its_own() {
    let mut random = Random::new(1);
    let (mut map, mut model) = (tiles(), HashMap::new());
    let mut past = (map.clone(), model.clone());
    for step in 0..2000 {
        let far = [IVec2::ZERO, IVec2::ZERO, IVec2::MIN + 40, IVec2::MAX - 80][random.range(0..4)];
        let (cell, tile) =
            (far + ivec2(random.range(-40..40), random.range(-20..20)), any_tile(&mut random));
        match random.range(0..8) {
            0..3 => {
                map.set(cell, tile);
                model.insert(cell, tile);
            }
            3..7 => assert_eq!(map.remove(cell), model.remove(&cell)),
            _ => {
                map.fill(cell + ivec2(20, 1), cell, tile);
                model.extend((0..42).map(|it| (cell + ivec2(it / 2, it % 2), tile)));
            }
        }
        if step == 1000 {
            past = (map.clone(), model.clone());
        }
    }
    for (mut map, model) in [past, (map, model)] {
        assert_eq!(map.tiles().collect::<HashMap<_, _>>(), model);
        let mut world = World::new();
        runaway::register_2d(&mut world);
        world.spawn(map.clone());
        let save = world.save().unwrap();
        world.resume(&save).unwrap();
        assert_eq!(
            world.view::<&TileMap>().single().unwrap().tiles().collect::<HashMap<_, _>>(),
            model
        );
        for &cell in model.keys() {
            map.remove(cell);
        }
        assert_eq!(map.block_count(), 0);
    }
}

#[test]
fn each_layout_puts_its_cells_where_tiled_does() {
    // The centres of cells (0, 0), (1, 0) and (1, 1), for cells of 32×16.
    let expected = [
        [(16, 8), (48, 8), (48, 24)],
        [(16, 8), (32, 16), (16, 24)],
        [(16, 8), (48, 8), (64, 16)],
        [(32, 8), (64, 8), (48, 16)],
        [(16, 8), (32, 16), (32, 32)],
        [(16, 16), (32, 8), (32, 24)],
        [(16, 8), (48, 8), (64, 20)],
        [(32, 8), (64, 8), (48, 20)],
        [(16, 8), (36, 16), (36, 32)],
        [(16, 16), (36, 8), (36, 24)],
    ];
    for (layout, expected) in LAYOUTS.into_iter().zip(expected) {
        let map = tiles().layout(layout).cell_size(vec2(32.0, 16.0));
        let centers = [ivec2(0, 0), ivec2(1, 0), ivec2(1, 1)].map(|cell| map.center_of(cell));
        assert_eq!(centers, expected.map(|it| IVec2::from(it).as_vec2()), "{layout:?}");
    }
}

#[test]
fn a_point_is_in_the_cell_with_the_nearest_centre_and_neighbours_are_the_nearest_cells() {
    let mut random = Random::new(2);
    for layout in LAYOUTS {
        // Only regular hexagons and square diamonds are the points that are nearest to their centres.
        let size = match layout {
            Layout::Hexagonal(Stagger::OddRows | Stagger::EvenRows, _) => {
                vec2(8.0 * 3_f32.sqrt(), 16.0)
            }
            Layout::Hexagonal(..) => vec2(16.0, 8.0 * 3_f32.sqrt()),
            _ => Vec2::splat(16.0),
        };
        let map = tiles().layout(layout).cell_size(size);
        let nearest = |point: Vec2| {
            let mut all: Vec<IVec2> =
                (0..31 * 31).map(|it| ivec2(it % 31 - 15, it / 31 - 15)).collect();
            all.sort_by_key(|&cell| (map.center_of(cell).distance(point) * 1e4) as u32);
            all
        };
        for _ in 0..40 {
            let point = vec2(random.range(-70.0..70.0), random.range(-70.0..70.0));
            let cell = map.cell_at(point);
            assert_eq!(cell, nearest(point)[0], "{layout:?} at {point}");
            let count = if matches!(layout, Layout::Hexagonal(..)) { 6 } else { 4 };
            let expected = nearest(map.center_of(cell))[1..=count].to_vec();
            assert_eq!(
                sorted(map.neighbors(cell).map(<[i32; 2]>::from)),
                sorted(expected.into_iter().map(<[i32; 2]>::from))
            );
            let place = Transform::at(9.0, -4.0).rotated(1.0).scaled(3.0).to_affine();
            assert_eq!(map.world_to_cell(place, map.cell_to_world(place, cell)), cell);
        }
    }
}

#[test]
fn all_that_is_in_sight_is_drawn_and_nothing_else_in_every_layout() {
    for layout in LAYOUTS {
        let mut tileset = Tileset::new("tiles", Grid::new(32, 32));
        tileset.sheets[0].offset = vec2(-5.0, 3.0);
        let mut map = TileMap::with_tileset(tileset, vec2(24.0, 16.0)).layout(layout);
        map.fill(IVec2::splat(-45), IVec2::splat(45), 1);
        let in_window = |cell| {
            let corner = map.center_of(cell) + vec2(-17.0, -21.0);
            Rect::new(corner.x * 4.0 + 301.0, corner.y * 4.0 + 203.0, 128.0, 128.0)
        };
        let all = map.tiles().map(|(cell, _)| in_window(cell));
        let mut expected: Vec<Rect> =
            all.filter(|it| it.overlaps(&Rect::new(0.0, 0.0, 800.0, 600.0))).collect();
        expected.sort_by_key(|it| (it.y as i32, it.x as i32));
        let mut game = tiled_game();
        game.spawn((Transform::at(301.0, 203.0).scaled(4.0), map));
        assert_eq!(
            game.quads().iter().map(DrawnQuad::bounds).collect::<Vec<_>>(),
            expected,
            "{layout:?}"
        );
    }
}

#[test]
fn flips_and_turns_put_the_top_left_and_top_right_of_a_picture_where_they_should() {
    let tile = Tile::new(0);
    for (tile, expected) in [
        (tile, [(0, 0), (16, 0)]),
        (tile.flip_x(), [(16, 0), (0, 0)]),
        (tile.flip_y(), [(0, 16), (16, 16)]),
        (tile.transposed(), [(0, 0), (0, 16)]),
        (tile.rotated(1), [(16, 0), (16, 16)]),
        (tile.flip_x().rotated(-1), [(0, 0), (0, 16)]),
        (tile.rotated_by_sixths(2).rotated_by_sixths(1), [(16, 16), (0, 16)]),
        (tile.rotated_by_sixths(1), [(11, -3), (19, 11)]),
    ] {
        let mut map = tiles();
        map.set(IVec2::ZERO, tile);
        let corners =
            only(drawn(map)).corners.map(|it| <(i32, i32)>::from((it - 100.0).round().as_ivec2()));
        assert_eq!(corners[..2], expected, "{tile}");
        assert_eq!(tile.to_string().parse(), Ok(tile));
    }
}

#[test]
fn neighbours_share_their_very_corners_however_the_map_is_placed() {
    let mut map = tiles();
    map.set_row(ivec2(1000, 1000), (0..20).map(|_| Some(Tile::new(0))));
    let place = Transform::at(-12_000.7, -12_000.3).scaled(0.7777).rotated(0.001);
    let mut game = tiled_game();
    game.spawn((place, map));
    let quads = game.quads();
    assert_eq!(quads.len(), 20);
    assert!(
        quads
            .windows(2)
            .all(|it| it[0].corners[1] == it[1].corners[0] && it[0].corners[2] == it[1].corners[3])
    );
}

#[test]
fn tints_multiply_and_stacked_tiles_come_last_in_their_own_order() {
    let mut map = tiles().tint(Color::rgb(1.0, 1.0, 0.5));
    map.stack(ivec2(20, 0), Tile::new(0).tinted(shade(20)), vec2(3.0, -2.0));
    map.stack(ivec2(0, 0), Tile::new(0).tinted(shade(40)), Vec2::ZERO);
    map.stack(ivec2(1, 0), 0, Vec2::ZERO);
    map.set(ivec2(1, 0), Tile::new(0).tinted(shade(60)));
    let found: Vec<_> = drawn(map).iter().map(|quad| (quad.color[2], quad.corners[0])).collect();
    assert_eq!(
        found,
        [(30, vec2(116.0, 100.0)), (10, vec2(423.0, 98.0)), (20, vec2(100.0, 100.0))]
    );
}

#[test]
fn an_animated_tile_shows_its_frames_by_the_scenes_clock() {
    let mut game = tiled_game();
    game.assets().insert("big", Image::filled(5, 7, Color::WHITE));
    let mut map = tiles();
    map.tileset_mut().kind_mut(9).picture = Some(TilePicture::new("big", vec2(50.0, 70.0)));
    map.tileset_mut().kind_mut(1).frames = vec![(0, 2.0 * STEP), (9, STEP)];
    map.set(ivec2(0, 5), 1);
    game.spawn((Transform::default(), map));
    let tops = [(); 6].map(|()| only(game.quads()).bounds().y);
    assert_eq!(tops, [80.0, 26.0, 80.0, 80.0, 26.0, 80.0]);
}

#[test]
fn the_rows_of_a_map_are_y_sorted_among_sprites() {
    let mut game = tiled_game();
    game.world_mut().insert_resource(YSorted::layers([0]));
    let mut map = tiles();
    for (cell, number) in [(ivec2(17, 0), 1), (ivec2(0, 2), 3), (ivec2(20, 4), 5)] {
        map.set(cell, Tile::new(0).tinted(shade(number)));
    }
    game.spawn((Transform::default(), map));
    for (y, number) in [(49.0, 4), (47.0, 2)] {
        game.spawn((mark(number), Transform::at(50.0, y)));
    }
    assert_eq!(marks(game.draw()), [1, 2, 3, 4, 5]);
}

#[test]
fn a_tile_that_the_image_lacks_is_logged_once_and_the_rest_is_drawn() {
    let test = "tile_maps::a_tile_that_the_image_lacks_is_logged_once_and_the_rest_is_drawn";
    assert_logs_once(test, &["tile 8", "`tiles` has 8"], || {
        let mut map = tiles();
        map.set_row(IVec2::ZERO, [7, 8, 8].map(|it| Some(Tile::new(it))));
        assert_eq!(drawn(map).len(), 3);
    });
}

#[test]
fn a_map_is_written_in_a_level_as_rows_and_a_wrong_tile_is_named() {
    let level = |row: &str| {
        format!(
            r#"(entities: [(TileMap: (image: "tiles", grid: (w: 16, h: 8), solid: [1], rows: [". 3", "{row}"]))])"#
        )
    };
    let mut game = empty_game();
    game.world_mut().load(&level("1x 2#ff0000")).unwrap();
    let map = game.world().view::<&TileMap>().single().unwrap().clone();
    let expected = [
        (ivec2(1, 0), Tile::new(3)),
        (ivec2(0, 1), Tile::new(1).flip_x()),
        (ivec2(1, 1), Tile::new(2).tinted(Color::rgb(1.0, 0.0, 0.0))),
    ];
    assert_eq!(map.tiles().collect::<Vec<_>>(), expected);
    assert_eq!(map.bounds(), Some(Rect::new(0.0, 0.0, 32.0, 16.0)));
    for wrong in ["1z", "-1", "999999999", "1#ff"] {
        let error = game.world_mut().load(&level(wrong)).unwrap_err();
        assert_mentions(&error.to_string(), &["row 1", wrong, "not a tile"]);
    }
}
