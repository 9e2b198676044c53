//! The pixels of tile maps.

use runaway::maps::{Tile, TileMap};
use runaway::prelude::*;

use crate::picture::*;
use crate::remote::{game, picture_of, play};
use crate::sprites::add_image;

cases![
    no_seam_opens_and_no_neighbour_bleeds_in_at_any_zoom,
    a_flipped_and_turned_tile_shows_the_right_pixels
];

fn no_seam_opens_and_no_neighbour_bleeds_in_at_any_zoom() {
    play(game(200, 100), |remote| {
        let (map, camera) = remote.frame(|world| {
            // Only the middle one of nine tiles is green.
            let sheet = Image::from_fn(48, 48, |x, y| {
                color(if (x / 16, y / 16) == (1, 1) { GREEN } else { RED })
            });
            add_image(world, "tiles", sheet);
            let mut map = TileMap::new("tiles", Grid::new(16, 16));
            map.fill(IVec2::splat(900), IVec2::splat(1100), 4);
            (world.spawn((Transform::IDENTITY, map)), world.spawn(Transform::IDENTITY))
        });
        for (number, zoom) in [0.13, 0.37, 1.0, 1.003, 2.71, 9.3].into_iter().enumerate() {
            let picture = remote.picture_after(move |world| {
                let place = Transform::at(16_000.37, 16_000.5).rotated(number as f32 % 3.0 * 0.3);
                world.insert(camera, (place, Camera::default().zoom(zoom))).unwrap();
                let sampling = [Sampling::Smooth, Sampling::Pixelated][number % 2];
                world.get_mut::<TileMap>(map).unwrap().sampling = Some(sampling);
            });
            picture.assert(|_, _| GREEN);
        }
    });
}

fn a_flipped_and_turned_tile_shows_the_right_pixels() {
    let picture = picture_of(200, 100, |world| {
        let corner = |x, y| color(if y > 0 { BLUE } else { [RED, GREEN][x as usize] });
        add_image(world, "tiles", Image::from_fn(2, 2, corner));
        let mut map = TileMap::new("tiles", Grid::new(2, 2)).sampling(Sampling::Pixelated);
        map.set_row(IVec2::ZERO, [Tile::new(0).flip_y(), Tile::new(0).rotated(1)].map(Some));
        world.spawn((Transform::IDENTITY.scaled(50.0), map));
    });
    let expected = [[BLUE, BLUE, BLUE, RED], [RED, GREEN, BLUE, GREEN]];
    picture.assert(|x, y| expected[y as usize / 50][x as usize / 50]);
}
