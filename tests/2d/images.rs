//! Image files, good and bad. `fixtures/make.sh` says what each holds.

use crate::stage::*;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const HALF_BLUE: [u8; 4] = [0, 0, 255, 128];

fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(fixtures().join(name)).unwrap()
}

#[track_caller]
fn assert_halves(name: &str, halves: [[u8; 4]; 2], slack: u8) {
    let mut assets = Assets::in_folder(fixtures());
    let handle = assets.load::<Image>(name);
    let image = assets.get(handle).unwrap();
    assert_eq!(image.size(), uvec2(16, 8));
    for (place, pixel) in image.pixels().iter().enumerate() {
        let is_near = pixel.iter().zip(halves[place % 16 / 8]).all(|(a, b)| a.abs_diff(b) <= slack);
        assert!(is_near, "pixel {place} is {pixel:?}");
    }
}

/// Holds that a sprite of `path` gives one error with these words, and a placeholder in its place.
#[track_caller]
fn assert_refused(mut game: Headless, path: &str, words: &[&str]) {
    game.spawn((Transform::at(400.0, 300.0), Sprite::new(path)));
    game.draw();
    let placeholder = only(game.quads());
    assert!(placeholder.texels.is_some() && placeholder.bounds().contains(vec2(400.0, 300.0)));
    let error = only(game.assets().errors());
    assert_eq!(error.path, path);
    assert_mentions(&error.to_string(), words);
}

#[test]
fn a_png_keeps_its_straight_alpha() {
    assert_halves("rgba.png", [RED, HALF_BLUE], 0);
}

#[test]
fn a_16_bit_png_loads() {
    assert_halves("16-bit.png", [RED, HALF_BLUE], 0);
}

#[test]
fn an_interlaced_png_loads() {
    assert_halves("interlaced.png", [RED, HALF_BLUE], 0);
}

#[test]
fn a_palette_png_loads_with_its_transparency() {
    assert_halves("palette.png", [RED, [0; 4]], 0);
}

#[test]
fn a_grey_png_loads() {
    assert_halves("grey.png", [[64, 64, 64, 255], [192, 192, 192, 255]], 0);
}

#[test]
fn a_jpeg_loads() {
    assert_halves("photo.jpg", [RED, BLUE], 3);
}

#[test]
fn a_format_is_told_by_its_bytes_and_not_its_name() {
    let mut game = game_in(&folder("misnamed", &[("photo.png", &bytes("photo.jpg"))]));
    game.spawn(Sprite::new("photo.png"));
    assert_eq!(only(game.quads()).texels, Some(uvec2(16, 8)));
}

#[test]
fn a_missing_file_is_refused() {
    let tried = fixtures().join("absent.png").display().to_string();
    assert_refused(empty_game(), "absent.png", &["no such file", &tried]);
}

#[test]
fn a_truncated_png_is_refused() {
    let whole = bytes("rgba.png");
    let game = game_in(&folder("truncated", &[("cut.png", &whole[..whole.len() - 30])]));
    assert_refused(game, "cut.png", &["cut.png", "cut short"]);
}

#[test]
fn a_png_cut_anywhere_is_an_error_or_whole() {
    for name in ["rgba.png", "interlaced.png", "palette.png"] {
        let bytes = bytes(name);
        let whole = Image::decode(&bytes).unwrap();
        for end in 0..bytes.len() {
            let decoded = Image::decode(&bytes[..end]).ok();
            assert!(decoded.is_none_or(|image| image == whole), "{name} cut at {end}");
        }
    }
}

#[test]
fn a_file_of_another_format_is_refused() {
    let game = game_in(&folder("gif", &[("a.gif", b"GIF89a")]));
    assert_refused(game, "a.gif", &["not a PNG or JPEG", "GIF"]);
}

#[test]
#[cfg(feature = "formats")]
fn a_bmp_loads_plain_with_alpha_or_with_run_lengths() {
    assert_halves("rgb.bmp", [RED, BLUE], 0);
    assert_halves("rgba.bmp", [RED, HALF_BLUE], 0);
    assert_halves("run-lengths.bmp", [RED, BLUE], 0);
}

#[test]
#[cfg(feature = "formats")]
fn a_gif_gives_its_first_frame_with_its_transparency() {
    assert_halves("animated.gif", [RED, [0; 4]], 0);
}

#[test]
#[cfg(feature = "formats")]
fn a_webp_loads_lossless_or_lossy() {
    assert_halves("lossless.webp", [RED, HALF_BLUE], 0);
    // Lossy WebP keeps colour at half the resolution, so the two halves blur where they meet.
    for (name, right) in [("lossy.webp", HALF_BLUE), ("opaque.webp", BLUE)] {
        let image = Image::decode(&bytes(name)).unwrap();
        let found = [image.pixel(2, 4).unwrap(), image.pixel(13, 4).unwrap()].concat();
        let is_near = found.iter().zip([RED, right].concat()).all(|(a, b)| a.abs_diff(b) <= 8);
        assert!(is_near, "{name} has {found:?}");
    }
}

#[test]
#[cfg(feature = "formats")]
fn an_animated_webp_is_refused() {
    assert_refused(empty_game(), "animated.webp", &["is animated", "sprite sheet"]);
}

/// A JPEG file with an EXIF segment that has only this orientation.
fn with_orientation(jpeg: &[u8], orientation: u8) -> Vec<u8> {
    let header = b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08";
    let directory = [0, 1, 0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0, 0, 0, 0, 0];
    [&jpeg[..2], header, &directory, &jpeg[2..]].concat()
}

#[test]
fn a_photo_is_turned_as_its_exif_orientation_says() {
    let jpeg = bytes("corner.jpg");
    let stored = Image::decode(&jpeg).unwrap();
    // EXIF defines each value by the sides on which the stored first row and first column belong.
    for orientation in 0..=9 {
        let image = Image::decode(&with_orientation(&jpeg, orientation)).unwrap();
        let size = if (5..=8).contains(&orientation) { uvec2(8, 16) } else { uvec2(16, 8) };
        assert_eq!(image.size(), size);
        for (row, column) in (0..8).flat_map(|row| (0..16).map(move |column| (row, column))) {
            let (x, y) = match orientation {
                2 => (15 - column, row),
                3 => (15 - column, 7 - row),
                4 => (column, 7 - row),
                5 => (row, column),
                6 => (7 - row, column),
                7 => (7 - row, 15 - column),
                8 => (row, 15 - column),
                _ => (column, row),
            };
            assert_eq!(image.pixel(x, y), stored.pixel(column, row), "orientation {orientation}");
        }
    }
}

#[test]
fn a_path_in_the_wrong_letter_case_is_refused_with_the_right_one() {
    let folder = folder("case", &[("Art/Hero.png", &bytes("rgba.png"))]);
    for path in ["Art/hero.png", "art/Hero.png"] {
        assert_refused(game_in(&folder), path, &["`Art/Hero.png`", "letter case"]);
    }
}

#[test]
fn an_oversized_image_is_refused_with_its_size_and_the_limit() {
    assert_refused(empty_game(), "too-wide.png", &["8193×1", "8192"]);
}

#[test]
fn a_placeholder_has_the_size_of_the_sprites_source() {
    let quad = only(quads_of(Sprite::new("absent.png").source(500.0, 500.0, 20.0, 10.0)));
    assert_rect(quad.bounds(), [390.0, 295.0, 20.0, 10.0]);
}
