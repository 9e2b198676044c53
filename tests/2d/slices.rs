//! Nine-slice and tiled sprites. Their entity is at (400, 300), and their image is 64×32.

use crate::sheets::*;
use crate::stage::*;

fn game_showing(sprite: Sprite) -> Headless {
    let mut game = empty_game();
    game.assets().insert("panel", Image::filled(64, 32, Color::WHITE));
    game.spawn((Transform::at(400.0, 300.0), sprite));
    game
}

fn panel() -> Sprite {
    Sprite::new("panel").anchor(Vec2::ZERO)
}

/// For each quad of the first row: where its pixels begin and end along x, and how many they are.
fn columns(quads: &[DrawnQuad]) -> Vec<(f32, f32, u32)> {
    let row = quads.iter().filter(|quad| quad.corners[0].y == quads[0].corners[0].y);
    row.map(|quad| (quad.corners[0].x - 400.0, quad.corners[1].x - 400.0, quad.texels.unwrap().x))
        .collect()
}

fn columns_of(sprite: Sprite) -> Vec<(f32, f32, u32)> {
    columns(&game_showing(sprite).quads())
}

#[test]
fn borders_keep_their_thickness_and_the_middle_stretches() {
    let quads = game_showing(panel().nine_slice([4, 5, 6, 7]).size(200.0, 100.0)).quads();
    assert_eq!(quads.len(), 9);
    assert_eq!(columns(&quads), [(0.0, 4.0, 4), (4.0, 194.0, 54), (194.0, 200.0, 6)]);
    assert_rect(quads[4].bounds(), [404.0, 305.0, 190.0, 88.0]);
    assert_eq!(quads[4].texels, Some(uvec2(54, 20)));
}

#[test]
fn borders_that_do_not_fit_shrink_together() {
    assert_eq!(
        columns_of(panel().nine_slice([4, 0, 12, 0]).size(8.0, 9.0)),
        [(0.0, 2.0, 4), (2.0, 8.0, 12)]
    );
}

#[test]
fn tiles_start_at_the_top_left_and_the_last_is_cut() {
    let expected = [(0.0, 64.0, 64), (64.0, 128.0, 64), (128.0, 150.0, 22), (150.0, 150.5, 1)];
    assert_eq!(columns_of(panel().tiled().size(150.5, 32.0)), expected);
    let framed = [(0.0, 2.0, 2), (2.0, 62.0, 60), (62.0, 98.0, 36), (98.0, 100.0, 2)];
    assert_eq!(columns_of(panel().nine_slice(2).tiled().size(100.0, 32.0)), framed);
}

#[test]
fn a_part_of_an_image_or_a_cell_of_a_grid_is_sliced_too() {
    for sprite in [panel().source(8.0, 0.0, 16.0, 8.0), panel().grid(Grid::new(16, 8)).frame(5)] {
        assert_eq!(columns_of(sprite.tiled().size(24.0, 8.0)), [(0.0, 16.0, 16), (16.0, 24.0, 8)]);
    }
}

#[test]
fn a_flip_mirrors_it_where_it_stands_and_an_anchor_moves_it() {
    let bar = panel().nine_slice([4, 0, 6, 0]).size(100.0, 32.0).anchor(vec2(0.25, 0.0));
    let flipped = [(75.0, 71.0, 4), (71.0, -19.0, 54), (-19.0, -25.0, 6)];
    assert_eq!(columns_of(bar.flip_x(true)), flipped);
}

#[test]
fn at_its_own_size_a_sliced_frame_lies_where_the_plain_one_does() {
    let json = |more: &str| {
        format!(
            r#"{{"frames": [{{"frame": {{"x": 2, "y": 3, "w": 12, "h": 6}}, "trimmed": true, {more}
            "spriteSourceSize": {{"x": 1, "y": 2, "w": 12, "h": 6}}, "sourceSize": {{"w": 20, "h": 10}}}}]}}"#
        )
    };
    for more in ["", r#""rotated": true,"#, r#""pivot": {"x": 0.2, "y": 0.9},"#] {
        for (flip, w) in [(false, 20.0), (true, 20.0), (true, -20.0)] {
            let plain = Sprite::atlas("sheet.json").size(w, 10.0).flip_x(flip).flip_y(flip);
            let [plain, sliced] = [plain.clone(), plain.nine_slice(3)].map(|sprite| {
                let mut game = game_of(sheet("slices", &json(more)));
                game.spawn((Transform::at(400.0, 300.0), sprite));
                game.quads()
            });
            let Rect { x, y, w, h, .. } = bounds(&plain);
            assert_rect(bounds(&sliced), [x, y, w, h]);
            let texels = sliced.iter().map(|quad| quad.texels.unwrap().element_product());
            assert_eq!((sliced.len(), texels.sum()), (6, 12 * 6), "with {more}");
        }
    }
}

#[test]
fn a_huge_tiled_sprite_covers_the_view_with_whole_tiles() {
    for size in [1e4, 1e9, 1e30] {
        let quads = game_showing(Sprite::new("panel").tiled().size(size, size)).quads();
        assert!((13 * 19..=14 * 20).contains(&quads.len()), "{} at {size}", quads.len());
        assert_eq!(area(&quads), quads.len() as f32 * 64.0 * 32.0);
        let covered = bounds(&quads);
        assert!(
            covered.min().cmple(Vec2::ZERO).all() && covered.max().cmpge(vec2(800.0, 600.0)).all()
        );
    }
}

#[test]
fn tiles_stay_in_place_as_a_camera_moves() {
    let mut game = game_showing(panel().tiled().size(1e6, 32.0));
    game.spawn((Transform::at(400.0 + 64.0 * 1000.0 + 410.0, 300.0), Camera::default()));
    assert_rect(game.quads()[0].bounds(), [-10.0, 300.0, 64.0, 32.0]);
}

#[test]
fn cameras_that_are_far_apart_each_see_their_tiles_once() {
    let mut game = game_showing(panel().tiled().size(1e7, 1e7));
    for (x, y) in [(6400.0, 3200.0), (6464.0, 3232.0), (640_000.0, 320_000.0)] {
        let camera = Camera::default().viewport(0.0, 0.0, 0.3, 0.2);
        game.spawn((Transform::at(400.0 + x, 300.0 + y), camera));
    }
    let counts: Vec<usize> = game.draw().passes().map(|pass| pass.quads().count()).collect();
    assert_eq!(counts, [16; 3]);
}

#[test]
fn what_cannot_be_sliced_is_logged_once_and_stretched() {
    let test = "slices::what_cannot_be_sliced_is_logged_once_and_stretched";
    let cases = [
        (["leave no middle", "`panel`", "64×32"], panel().nine_slice(16).size(90.0, 90.0)),
        (["not a finite", "`panel`", "`size`"], panel().tiled().size(f32::NAN, 90.0)),
        (["in sight", "`panel`", "1000000"], panel().tiled().size(1e9, 1e9)),
    ];
    for (words, sprite) in cases {
        assert_logs_once(test, &words, || {
            let mut game = game_showing(sprite);
            game.spawn(Camera::default().zoom(1e-4));
            assert!(game.quads().len() <= 1 && game.quads().len() <= 1);
        });
    }
}

#[test]
fn slices_are_read_from_a_level_and_survive_a_save() {
    let mut game = empty_game();
    let level = r#"(entities: [
        (Sprite: (image: "a", nine_slice: 8, tiled: true)),
        (Sprite: (image: "b", nine_slice: (1, 2, 3, 4))),
        (Sprite: (image: "c")),
    ])"#;
    game.world_mut().load(level).unwrap();
    let save = game.world().save().unwrap();
    assert_eq!((save.matches("nine_slice").count(), save.matches("tiled").count()), (2, 1));
    game.world_mut().resume(&save).unwrap();
    let sprites =
        game.world().entities().into_iter().map(|entity| game.world().get(entity).cloned());
    let expected = [
        Sprite::new("a").nine_slice(8).tiled(),
        Sprite::new("b").nine_slice([1, 2, 3, 4]),
        Sprite::new("c"),
    ];
    assert_eq!(sprites.collect::<Vec<_>>(), expected.map(Some));
}
