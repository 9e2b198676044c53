//! How images are sampled, cut, flipped and packed.

use runaway::prelude::*;

use crate::picture::*;
use crate::remote::picture_of;

cases![
    sprites_of_eight_images_in_turn_each_show_their_own,
    smooth_sampling_blends_neighbouring_pixels,
    pixelated_sampling_keeps_sharp_squares,
    transparent_pixels_lend_no_colour,
    a_tint_multiplies_colour_and_opacity,
    flips_mirror_the_image_where_it_stands,
    parts_of_a_sheet_meet_with_no_seam_and_no_colour_from_a_neighbour,
    large_images_keep_their_order_among_packed_ones,
];

pub fn add_image(world: &mut World, name: &str, image: Image) {
    world.resource_mut::<Assets>().insert(name, image);
}

/// A sprite by its top left corner.
pub fn from_corner(x: u32, y: u32, sprite: Sprite) -> (Transform, Sprite) {
    (Transform::at(x as f32, y as f32), sprite.anchor(Vec2::ZERO))
}

fn sprites_of_eight_images_in_turn_each_show_their_own() {
    fn rgb(image: u32) -> Rgb {
        [1, 2, 4].map(|bit| if image & bit == 0 { 60 } else { 255 })
    }
    let picture = picture_of(250, 100, |world| {
        for image in 0..8 {
            add_image(world, &image.to_string(), Image::filled(3 + image, 7, color(rgb(image))));
        }
        for number in 0..250 {
            let sprite = Sprite::new((number % 8).to_string().as_str()).size(10.0, 10.0);
            world.spawn(from_corner(number % 25 * 10, number / 25 * 10, sprite));
        }
    });
    picture.assert(|x, y| rgb((y / 10 * 25 + x / 10) % 8));
}

/// A red pixel and a blue one, each 100 wide.
fn red_and_blue(world: &mut World, sampling: Sampling) {
    add_image(world, "pair", Image::from_fn(2, 1, |x, _| color([RED, BLUE][x as usize])));
    world.spawn(from_corner(0, 0, Sprite::new("pair").size(200.0, 100.0).sampling(sampling)));
}

/// How far column `x` is from the centre of the first of those pixels to that of the second, of 255.
fn blend_at(x: u32) -> u8 {
    (((x as f32 + 0.5 - 50.0) / 100.0).clamp(0.0, 1.0) * 255.0).round() as u8
}

fn smooth_sampling_blends_neighbouring_pixels() {
    let picture = picture_of(200, 100, |world| red_and_blue(world, Sampling::Smooth));
    picture.assert(|x, _| [255 - blend_at(x), 0, blend_at(x)]);
}

fn pixelated_sampling_keeps_sharp_squares() {
    let picture = picture_of(200, 100, |world| red_and_blue(world, Sampling::Pixelated));
    picture.assert(|x, _| if x < 100 { RED } else { BLUE });
}

fn transparent_pixels_lend_no_colour() {
    let picture = picture_of(200, 100, |world| {
        let pixels = [Color::RED, Color::GREEN.with_alpha(0.0)];
        add_image(world, "edge", Image::from_fn(2, 1, |x, _| pixels[x as usize]));
        world.spawn(block([0, 0, 200, 100], Color::BLUE));
        world.spawn(from_corner(0, 0, Sprite::new("edge").size(200.0, 100.0)));
    });
    picture.assert(|x, _| [255 - blend_at(x), 0, blend_at(x)]);
}

fn a_tint_multiplies_colour_and_opacity() {
    let picture = picture_of(200, 100, |world| {
        add_image(world, "grey", Image::filled(200, 100, color([200, 200, 200]).with_alpha(0.8)));
        world.spawn(block([0, 0, 200, 100], color([0, 0, 100])));
        world.spawn(from_corner(0, 0, Sprite::new("grey").tint(Color::rgba(1.0, 0.5, 0.0, 0.5))));
    });
    // 0.8 · 0.5 of (200, 100, 0), and the other 0.6 of (0, 0, 100).
    picture.assert(|_, _| [80, 40, 60]);
}

fn flips_mirror_the_image_where_it_stands() {
    const QUARTERS: [[Rgb; 2]; 2] = [[RED, GREEN], [BLUE, YELLOW]];
    const FLIPS: [(bool, bool); 4] = [(false, false), (true, false), (false, true), (true, true)];
    let picture = picture_of(160, 40, |world| {
        let image =
            Image::from_fn(40, 40, |x, y| color(QUARTERS[y as usize / 20][x as usize / 20]));
        add_image(world, "quarters", image);
        for (left, (x, y)) in (0..).step_by(40).zip(FLIPS) {
            world.spawn(from_corner(left, 0, Sprite::new("quarters").flip_x(x).flip_y(y)));
        }
    });
    picture.assert(|x, y| {
        let (flip_x, flip_y) = FLIPS[x as usize / 40];
        QUARTERS[usize::from((y >= 20) != flip_y)][usize::from((x % 40 >= 20) != flip_x)]
    });
}

fn parts_of_a_sheet_meet_with_no_seam_and_no_colour_from_a_neighbour() {
    // A seam would be black, an overlap brighter, and a neighbour red.
    let picture = picture_of(400, 300, |world| {
        let tile_or_neighbour = |x, y| match within(x, y, [16, 16, 16, 16]) {
            true => Color::GREEN.with_alpha(0.5),
            false => Color::RED,
        };
        add_image(world, "sheet", Image::from_fn(48, 48, tile_or_neighbour));
        world.spawn((Transform::at(200.3, 199.6), Camera::default().zoom(1.37)));
        for (column, row) in (0..625).map(|number| (number % 25, number / 25)) {
            let sampling = if row < 12 { Sampling::Smooth } else { Sampling::Pixelated };
            let tile = Sprite::new("sheet").source(16.0, 16.0, 16.0, 16.0).sampling(sampling);
            world.spawn(from_corner(column * 16, row * 16, tile));
        }
    });
    picture.assert(|_, _| [0, 128, 0]);
}

fn large_images_keep_their_order_among_packed_ones() {
    fn stripes(x: u32, y: u32) -> Rgb {
        [(x * 7) as u8, (y * 11) as u8, (x / 256 * 20) as u8]
    }
    let picture = picture_of(200, 100, |world| {
        add_image(world, "wide", Image::from_fn(3001, 60, |x, y| color(stripes(x, y))));
        add_image(world, "tall", Image::filled(20, 2500, Color::BLUE));
        add_image(world, "small", Image::filled(40, 80, Color::GREEN));
        world.spawn(from_corner(0, 0, Sprite::new("small")));
        world.spawn((Transform::at(200.0, 0.0), Sprite::new("wide").anchor(vec2(1.0, 0.0))));
        world.spawn(from_corner(100, 10, Sprite::new("small")));
        world.spawn(from_corner(130, 20, Sprite::new("tall")));
    });
    picture.assert(|x, y| {
        let wide = ([0, 0, 200, 60], stripes(x + 2801, y));
        let (tall, small) = (([130, 20, 20, 80], BLUE), ([100, 10, 40, 80], GREEN));
        topmost(x, y, &[tall, small, wide, ([0, 0, 40, 80], GREEN)])
    });
}
