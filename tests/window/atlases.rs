//! Frames of atlases and cells of grids.

use std::fs;

use runaway::prelude::*;

use crate::assets::empty_folder;
use crate::picture::*;
use crate::remote::{game, picture_of, play};
use crate::sprites::{add_image, from_corner};

cases![
    a_trimmed_and_rotated_frame_draws_like_its_source_however_it_is_flipped,
    frames_meet_with_no_seam_and_no_colour_from_a_neighbour,
    cells_meet_with_no_seam_and_no_colour_from_a_neighbour,
];

/// Assets with `sheet.json`, which has these frames, and `sheet.png`.
fn atlas_of(frames: &str, page: Image) -> Assets {
    let folder = empty_folder();
    fs::write(folder.join("sheet.json"), format!(r#"{{"frames": {{{frames}}}}}"#)).unwrap();
    page.save(folder.join("sheet.png")).unwrap();
    Assets::in_folder(folder)
}

fn a_trimmed_and_rotated_frame_draws_like_its_source_however_it_is_flipped() {
    const FLIPS: [(bool, bool); 4] = [(false, false), (true, false), (false, true), (true, true)];
    /// It is 40×30, with no two pixels alike and a different empty margin on each side.
    fn source(x: u32, y: u32) -> Rgb {
        if within(x, y, [3, 7, 25, 14]) { [x as u8 * 9, y as u8 * 12, 90] } else { BLACK }
    }
    // A quarter turn clockwise takes the bottom left corner to the top left.
    let page = Image::from_fn(64, 64, |x, y| match within(x, y, [5, 9, 14, 25]) {
        true => color(source(3 + (y - 9), 7 + 13 - (x - 5))),
        false => Color::WHITE,
    });
    let frame = r#""turned.png": {
        "frame": {"x": 5, "y": 9, "w": 25, "h": 14}, "rotated": true, "trimmed": true,
        "spriteSourceSize": {"x": 3, "y": 7, "w": 25, "h": 14}, "sourceSize": {"w": 40, "h": 30}
    }"#;
    play(game(160, 60).share(atlas_of(frame, page)), |remote| {
        let picture = remote.picture_after(|world| {
            for (top, sampling) in [(0, Sampling::Smooth), (30, Sampling::Pixelated)] {
                for (left, (x, y)) in (0..).step_by(40).zip(FLIPS) {
                    let sprite = Sprite::atlas("sheet.json").frame("turned").sampling(sampling);
                    world.spawn(from_corner(left, top, sprite.flip_x(x).flip_y(y)));
                }
            }
        });
        picture.assert(|x, y| {
            let ((flip_x, flip_y), x, y) = (FLIPS[x as usize / 40], x % 40, y % 30);
            source(if flip_x { 39 - x } else { x }, if flip_y { 29 - y } else { y })
        });
    });
}

/// A seam between tiles would be black, an overlap brighter than this, and a neighbour red.
const HALF_GREEN: Rgb = [0, 128, 0];

fn sheet_with_tile_at(area: [u32; 4]) -> Image {
    Image::from_fn(64, 64, |x, y| match within(x, y, area) {
        true => Color::GREEN.with_alpha(0.5),
        false => Color::RED,
    })
}

/// Covers a view of 400×300 with tiles of 16×16, none of whose edges is on a pixel's.
fn lay_tiles(world: &mut World, tile: impl Fn(u32) -> Sprite) {
    world.spawn((Transform::at(200.3, 199.6), Camera::default().zoom(1.37)));
    for number in 0..625 {
        let (column, row) = (number % 25, number / 25);
        let sampling = if row < 12 { Sampling::Smooth } else { Sampling::Pixelated };
        let sprite = tile(number).sampling(sampling).flip_x(number % 3 == 0);
        world.spawn(from_corner(column * 16, row * 16, sprite));
    }
}

fn frames_meet_with_no_seam_and_no_colour_from_a_neighbour() {
    let frames = r#""plain": {"frame": {"x": 16, "y": 20, "w": 16, "h": 16}},
        "turned": {"frame": {"x": 16, "y": 20, "w": 16, "h": 16}, "rotated": true}"#;
    let assets = atlas_of(frames, sheet_with_tile_at([16, 20, 16, 16]));
    play(game(400, 300).share(assets), |remote| {
        let tile = |number| Sprite::atlas("sheet.json").frame(number as usize % 2);
        remote.picture_after(move |world| lay_tiles(world, tile)).assert(|_, _| HALF_GREEN);
    });
}

fn cells_meet_with_no_seam_and_no_colour_from_a_neighbour() {
    let picture = picture_of(400, 300, |world| {
        // Cell 5 is the third of the second row: 1 + 2 · 18 across and 1 + 18 down.
        add_image(world, "sheet", sheet_with_tile_at([37, 19, 16, 16]));
        let grid = Grid::new(16, 16).margin(1).spacing(2);
        lay_tiles(world, |_| Sprite::new("sheet").grid(grid).frame(5));
    });
    picture.assert(|_, _| HALF_GREEN);
}
