//! The pixels of pixel fonts, spans, icons and outlines.

use runaway::prelude::*;
use runaway::text::Span;

use crate::fonts::{Block, font_file, in_bars};
use crate::picture::*;
use crate::remote::{Remote, game, play};

cases![
    a_pixel_font_between_pixels_has_no_grey,
    a_pixel_font_at_five_times_has_no_fringe,
    a_pixel_font_has_no_grey_at_any_size_or_angle,
    a_pixel_fonts_outline_and_shadow_are_whole_pixels,
    any_font_can_be_given_hard_edges,
    an_outline_covers_what_is_within_its_width,
    spans_and_icons_have_their_colours_as_they_are_revealed,
];

/// An F, and a pixel that touches nothing.
const LETTER: [Block; 4] = [[0, 0, 1, 7], [1, 6, 4, 1], [1, 3, 2, 1], [5, 0, 1, 1]];

/// The picture of a scene that has only this text, whose font `bars` has that letter as `F`.
fn show(remote: &Remote, place: Transform, text: Text) -> Picture {
    remote.picture_after(move |world| {
        let font = Font::decode(&font_file(&[('F', LETTER.into())], Vec::new())).unwrap();
        world.resource_mut::<Assets>().insert("bars", font);
        world.resource_mut::<Assets>().insert("icon", Image::filled(4, 2, Color::BLUE));
        let earlier: Vec<Entity> = world.view::<(Entity, &Text)>().iter().map(|it| it.0).collect();
        for entity in earlier {
            world.despawn(entity);
        }
        world.spawn((place, text));
    })
}

/// The rectangles of a row of the letter, from its top left corner, with pixels of this side.
fn letters(count: u32, [left, top]: [u32; 2], side: u32, rgb: Rgb) -> Vec<([u32; 4], Rgb)> {
    let block = |letter: u32, [x, y, w, h]: [u32; 4]| {
        ([left + (8 * letter + x) * side, top + (7 - y - h) * side, w * side, h * side], rgb)
    };
    (0..count).flat_map(|letter| LETTER.map(|it| block(letter, it.map(|n| n as u32)))).collect()
}

fn pixelated(width: u32, height: u32) -> Game {
    game(width, height).sampling(Sampling::Pixelated)
}

#[track_caller]
fn assert_black_and_white(picture: &Picture) {
    assert_eq!(picture.count(|_, _, rgb| rgb != BLACK && rgb != WHITE), 0);
    assert!(picture.count(|_, _, rgb| rgb == WHITE) > 20);
}

fn a_pixel_font_between_pixels_has_no_grey() {
    play(pixelated(160, 90), |remote| {
        let picture = show(remote, Transform::at(80.5, 45.5), in_bars("FFF").align(Align::Center));
        picture.assert_blocks(&letters(3, [81 - 12, 46 - 4], 1, WHITE));
    });
}

fn a_pixel_font_at_five_times_has_no_fringe() {
    play(pixelated(400, 200), |remote| {
        let text = in_bars("FF").size(16.0);
        let picture = show(remote, Transform::at(20.3, 30.0).scaled(5.0), text);
        picture.assert_blocks(&letters(2, [20, 30], 10, WHITE));
    });
}

fn a_pixel_font_has_no_grey_at_any_size_or_angle() {
    play(pixelated(400, 400), |remote| {
        for (size, angle) in [(11.0, 0.0), (300.0, 0.0), (24.0, 0.4)] {
            // The built-in font supplies the `g`.
            let text = in_bars("gF").size(size);
            assert_black_and_white(&show(remote, Transform::at(20.25, 9.5).rotated(angle), text));
        }
    });
}

fn a_pixel_fonts_outline_and_shadow_are_whole_pixels() {
    play(pixelated(100, 100), |remote| {
        let text = in_bars("FF").size(24.0).outline(Color::RED, 2.0).shadow(Color::BLUE);
        let picture = show(remote, Transform::at(20.0, 20.0), text);
        let fill = letters(2, [20, 20], 3, WHITE);
        let grown = |shift: u32, rgb: Rgb| {
            fill.iter()
                .map(move |([x, y, w, h], _)| ([x - 3 + shift, y - 3 + shift, w + 6, h + 6], rgb))
        };
        let all: Vec<_> = fill.iter().copied().chain(grown(0, RED)).chain(grown(3, BLUE)).collect();
        picture.assert_blocks(&all);
    });
}

fn any_font_can_be_given_hard_edges() {
    play(game(200, 100), |remote| {
        let text = Text::new("Sharp").sampling(Sampling::Pixelated);
        assert_black_and_white(&show(remote, Transform::at(100.5, 50.5), text));
    });
}

fn an_outline_covers_what_is_within_its_width() {
    play(game(200, 100), |remote| {
        let text = in_bars("FF").size(64.0).outline(Color::RED, 5.0);
        let picture = show(remote, Transform::at(20.0, 20.0), text);
        let blocks = letters(2, [20, 20], 8, WHITE);
        picture.assert(|x, y| {
            let center = uvec2(x, y).as_vec2() + 0.5;
            let distances = blocks.iter().map(|&([left, top, w, h], _)| {
                let (min, max) = (uvec2(left, top).as_vec2(), uvec2(left + w, top + h).as_vec2());
                center.distance(center.clamp(min, max))
            });
            match distances.fold(f32::MAX, f32::min) {
                0.0 => WHITE,
                distance => [((5.5 - distance).clamp(0.0, 1.0) * 255.0) as u8, 0, 0],
            }
        });
    });
}

fn spans_and_icons_have_their_colours_as_they_are_revealed() {
    play(game(200, 100), |remote| {
        let text = in_bars("F").size(32.0).span(Span::icon("icon"));
        let text = text.span(Span::new("FF").color(Color::GREEN)).reveal(3);
        let picture = show(remote, Transform::at(10.0, 20.0), text);
        let icon = vec![([42, 20, 64, 32], BLUE)];
        let blocks = [letters(1, [10, 20], 4, WHITE), icon, letters(1, [106, 20], 4, GREEN)];
        picture.assert_blocks(&blocks.concat());
    });
}
