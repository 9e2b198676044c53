//! Shapes, text, large frames and direct calls of macroquad.

use runaway::macroquad::color::Color as TheirColor;
use runaway::macroquad::shapes::draw_rectangle;
use runaway::prelude::*;

use crate::picture::*;
use crate::remote::{game, picture_of, play};

cases![
    world_coordinates_are_pixels_from_the_top_left,
    twenty_thousand_sprites_are_all_drawn,
    a_circle_of_five_thousand_segments_is_whole_and_even,
    text_is_the_right_way_up,
    a_direct_call_takes_its_place_in_the_order,
    a_direct_call_is_in_world_coordinates_and_kept_to_the_viewport,
    a_frame_keeps_nothing_of_the_last,
];

fn world_coordinates_are_pixels_from_the_top_left() {
    let picture = picture_of(200, 100, |world| {
        world.spawn(block([10, 20, 30, 40], Color::hex(0x4080c0)));
    });
    assert_eq!(picture.size(), uvec2(200, 100));
    picture.assert_blocks(&[([10, 20, 30, 40], [0x40, 0x80, 0xc0])]);
}

fn twenty_thousand_sprites_are_all_drawn() {
    // Neighbours differ by more than the tolerance, so a sprite in the wrong place shows too.
    let tint = |column: u32, row: u32| [(column * 37) as u8, (row * 59) as u8, 255];
    play(game(400, 200), move |remote| {
        let picture = remote.picture_after(move |world| {
            world.resource_mut::<Assets>().insert("dot", Image::filled(2, 2, Color::WHITE));
            for (column, row) in (0..20_000).map(|number| (number % 200, number / 200)) {
                let place = Transform::at(column as f32 * 2.0 + 1.0, row as f32 * 2.0 + 1.0);
                world.spawn((place, Sprite::new("dot").tint(color(tint(column, row)))));
            }
        });
        picture.assert(|x, y| tint(x / 2, y / 2));
    });
}

fn a_circle_of_five_thousand_segments_is_whole_and_even() {
    // Being translucent, it would show an overlap of its slices as well as a gap.
    let picture = picture_of(400, 400, |world| {
        let circle = Shape::circle(180.0, Color::WHITE.with_alpha(0.5)).segments(5000);
        world.spawn((Transform::at(200.0, 200.0), circle));
    });
    picture.assert(|x, y| match (uvec2(x, y).as_vec2() + 0.5).distance(Vec2::splat(200.0)) {
        ..179.5 => Some([128; 3]),
        180.5.. => Some(BLACK),
        _ => None,
    });
}

fn text_is_the_right_way_up() {
    let picture = picture_of(200, 200, |world| {
        world.spawn((Transform::at(100.0, 100.0), Text::new("L").size(120.0).color(Color::YELLOW)));
    });
    let is_ink = |x, y| is_near(picture.at(x, y), YELLOW);
    let columns: Vec<_> = (0..200).filter(|&x| (0..200).any(|y| is_ink(x, y))).collect();
    let rows: Vec<_> = (0..200).filter(|&y| (0..200).any(|x| is_ink(x, y))).collect();
    assert!(rows.len() > 60, "a capital is over half the font's size, and this is {}", rows.len());
    let (left, right) = (columns[2], columns[columns.len() - 3]);
    let (top, bottom) = (rows[2], rows[rows.len() - 3]);
    let corners = [(left, top), (left, bottom), (right, bottom), (right, top)];
    assert_eq!(corners.map(|(x, y)| is_ink(x, y)), [true, true, true, false]);
}

/// A rectangle that macroquad draws.
#[derive(Component)]
pub struct Direct(pub [u32; 4], pub Color);

#[draw]
pub fn draw_directly(canvas: &mut Canvas, direct: &Direct) {
    let ([x, y, w, h], Color { r, g, b, a }) = (direct.0.map(|side| side as f32), direct.1);
    canvas.macroquad(move || draw_rectangle(x, y, w, h, TheirColor::new(r, g, b, a)));
}

fn a_direct_call_takes_its_place_in_the_order() {
    let picture = picture_of(200, 100, |world| {
        world.add_system(systems![draw_directly]);
        world.spawn(block([10, 10, 40, 40], Color::RED));
        world.spawn(Direct([20, 20, 40, 40], Color::GREEN));
        world.spawn(block([30, 30, 40, 40], Color::BLUE));
        world.spawn(Direct([40, 40, 40, 40], Color::YELLOW));
    });
    picture.assert_blocks(&[
        ([40, 40, 40, 40], YELLOW),
        ([30, 30, 40, 40], BLUE),
        ([20, 20, 40, 40], GREEN),
        ([10, 10, 40, 40], RED),
    ]);
}

fn a_direct_call_is_in_world_coordinates_and_kept_to_the_viewport() {
    let picture = picture_of(200, 200, |world| {
        world.add_system(systems![draw_directly]);
        let top_right = Camera::default().viewport(0.5, 0.0, 0.5, 0.5).zoom(2.0);
        world.spawn((Transform::at(1000.0, 500.0), top_right));
        world.spawn(Direct([900, 505, 110, 100], Color::GREEN));
    });
    // The viewport's centre is (150, 50), so the top right corner is at (150 + 2·10, 50 + 2·5).
    picture.assert_blocks(&[([100, 60, 70, 40], GREEN)]);
}

fn a_frame_keeps_nothing_of_the_last() {
    play(game(200, 100), |remote| {
        let square = remote.frame(|world| {
            world.spawn((Transform::at(100.0, 50.0), Camera::default().own_canvas()));
            world.spawn(block([10, 10, 20, 20], Color::RED))
        });
        let picture = remote.picture_after(move |world| {
            world.get_mut::<Transform>(square).unwrap().position.x += 100.0;
        });
        picture.assert_blocks(&[([110, 10, 20, 20], RED)]);
    });
}
