//! Nine-slice and tiled sprites, of a picture each of whose pixels has a colour of its own.

use std::path::Path;

use runaway::prelude::*;

use crate::picture::*;
use crate::remote::{game, play};
use crate::sprites::{add_image, from_corner};

cases![
    each_pixel_of_a_sliced_sprite_comes_from_its_place_in_the_picture,
    a_trimmed_and_turned_frame_is_sliced_like_its_original,
];

fn rgb(x: u32, y: u32) -> Rgb {
    [40 + x as u8 * 20, 40 + y as u8 * 20, 255]
}

/// The pixel of a picture of `pixels` that is shown at `place` in a sprite of `size`.
fn source(place: u32, size: u32, pixels: u32, [first, last]: [u32; 2], is_tiled: bool) -> u32 {
    let middle = pixels - first - last;
    match place {
        _ if place < first => place,
        _ if place >= size - last => pixels - (size - place),
        _ if is_tiled => first + (place - first) % middle,
        _ => first + (place - first) * middle / (size - first - last),
    }
}

/// Shows a sprite of a 10×8 picture in each way, at three times its size. `pixel` gives the picture.
fn assert_sliced(game: Game, sprite: Sprite, pixel: fn(u32, u32) -> Rgb) {
    play(game.sampling(Sampling::Pixelated), move |remote| {
        let entity = remote.frame(|world| {
            add_image(world, "dots", Image::from_fn(10, 8, |x, y| color(rgb(x, y))));
            world.spawn(())
        });
        let ways = [([2, 1, 3, 4], false), ([2, 1, 3, 4], true), ([0; 4], true)];
        for (([left, top, right, bottom], is_tiled), flip) in
            ways.into_iter().flat_map(|way| [(way, false), (way, true)])
        {
            let mut sprite = sprite.clone().size(45.0, 26.0).flip_x(flip).flip_y(flip);
            sprite.nine_slice = [left, top, right, bottom].map(|side: u32| side as u16).into();
            sprite.tiled = is_tiled;
            let picture = remote.picture_after(move |world| {
                let (place, sprite) = from_corner(6, 9, sprite);
                world.insert(entity, (place.scaled(3.0), sprite)).unwrap();
            });
            picture.assert(|x, y| {
                if !within(x, y, [6, 9, 135, 78]) {
                    return BLACK;
                }
                let (x, y) = ((x - 6) / 3, (y - 9) / 3);
                let (x, y) = if flip { (44 - x, 25 - y) } else { (x, y) };
                pixel(
                    source(x, 45, 10, [left, right], is_tiled),
                    source(y, 26, 8, [top, bottom], is_tiled),
                )
            });
        }
    });
}

fn each_pixel_of_a_sliced_sprite_comes_from_its_place_in_the_picture() {
    assert_sliced(game(150, 100), Sprite::new("dots"), rgb);
}

fn a_trimmed_and_turned_frame_is_sliced_like_its_original() {
    // The picture's 8×5 pixels from (1, 2) lie a quarter turn clockwise at (3, 4) of the sheet.
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("window/sliced-frame");
    std::fs::create_dir_all(&folder).unwrap();
    let sheet = Image::from_fn(16, 16, |x, y| {
        color(if within(x, y, [3, 4, 5, 8]) { rgb(1 + (y - 4), 2 + (7 - x)) } else { RED })
    });
    sheet.save(folder.join("sheet.png")).unwrap();
    let json = r#"{"frames": [{"frame": {"x": 3, "y": 4, "w": 8, "h": 5}, "rotated": true, "trimmed": true,
        "spriteSourceSize": {"x": 1, "y": 2, "w": 8, "h": 5}, "sourceSize": {"w": 10, "h": 8}}]}"#;
    std::fs::write(folder.join("sheet.json"), json).unwrap();

    let game = game(150, 100).share(Assets::in_folder(folder));
    let pixel = |x, y| if within(x, y, [1, 2, 8, 5]) { rgb(x, y) } else { BLACK };
    assert_sliced(game, Sprite::atlas("sheet.json"), pixel);
}
