//! Antialiased edges, concave polygons, rounded boxes and polylines.

use runaway::effects::{Cap, Join};
use runaway::prelude::*;

use crate::picture::*;
use crate::remote::{game, picture_of, play};

cases![
    soft_shapes_on_whole_pixels_stay_crisp,
    a_soft_edge_covers_its_share_of_each_pixel,
    a_line_thinner_than_a_pixel_is_fainter,
    soft_curves_fade_over_one_pixel_of_the_window,
    a_translucent_polyline_is_even_where_it_bends_and_crosses,
];

fn center(x: u32, y: u32) -> Vec2 {
    uvec2(x, y).as_vec2() + 0.5
}

fn points<const N: usize>(points: [(i16, i16); N]) -> [Vec2; N] {
    points.map(|(x, y)| vec2(x.into(), y.into()))
}

fn soft_shapes_on_whole_pixels_stay_crisp() {
    play(game(200, 100).antialias(true), |remote| {
        let picture = remote.picture_after(|world| {
            world.spawn(block([10, 10, 31, 20], Color::RED));
            world.spawn(block([50, 10, 1, 1], Color::RED));
            let (place, frame) = block([60, 10, 30, 20], Color::GREEN);
            world.spawn((place, frame.outline(1.0)));
            let u =
                [(10, 50), (15, 50), (15, 80), (35, 80), (35, 50), (40, 50), (40, 90), (10, 90)];
            world.spawn(Shape::polygon(points(u), Color::BLUE));
            world.spawn(Shape::polyline(
                points([(100, 50), (150, 50), (150, 90)]),
                4.0,
                Color::YELLOW,
            ));
        });
        picture.assert_blocks(&[
            ([10, 10, 31, 20], RED),
            ([50, 10, 1, 1], RED),
            ([61, 11, 28, 18], BLACK),
            ([60, 10, 30, 20], GREEN),
            ([15, 50, 20, 30], BLACK),
            ([10, 50, 30, 40], BLUE),
            ([100, 48, 52, 4], YELLOW),
            ([148, 48, 4, 42], YELLOW),
        ]);
    });
}

fn a_soft_edge_covers_its_share_of_each_pixel() {
    let picture = picture_of(100, 100, |world| {
        world.spawn((
            Transform::at(50.25, 50.0),
            Shape::rect(40.0, 200.0, Color::WHITE).antialias(true),
        ));
    });
    picture.assert(|x, _| match x {
        30 => [191; 3],
        31..70 => WHITE,
        70 => [64; 3],
        _ => BLACK,
    });
}

fn a_line_thinner_than_a_pixel_is_fainter() {
    let picture = picture_of(100, 100, |world| {
        let across = |y| [vec2(-9.0, y), vec2(109.0, y)];
        let [from, to] = across(20.5);
        world.spawn(Shape::line(from, to, 0.5, Color::WHITE).antialias(true));
        world.spawn(Shape::polyline(across(60.0), 0.5, Color::WHITE).antialias(true));
    });
    picture.assert(|_, y| match y {
        20 => [128; 3],
        59 | 60 => [64; 3],
        _ => BLACK,
    });
}

/// Holds that each pixel is white by the share that lies within an edge, to which `outside` gives the
/// distance in pixels. Straight sides stand for curves, so a little is allowed for them.
fn assert_fades(picture: &Picture, outside: impl Fn(Vec2) -> f32) {
    let share = |x, y| (0.5 - outside(center(x, y))).clamp(0.0, 1.0);
    let is_wrong = |x, y, rgb: Rgb| (f32::from(rgb[0]) / 255.0 - share(x, y)).abs() > 0.22;
    assert_eq!(picture.count(is_wrong), 0);
    assert!(picture.count(|_, _, rgb| (80..176).contains(&rgb[0])) > 20);
}

fn soft_curves_fade_over_one_pixel_of_the_window() {
    play(game(100, 100).antialias(true), |remote| {
        let show = |shape: Shape| {
            remote.picture_after(move |world| {
                let old = world.entities();
                old.into_iter().for_each(|entity| _ = world.despawn(entity));
                world.spawn((shape, Camera::default().zoom(4.0)));
            })
        };
        let radius = |point: Vec2| point.distance(Vec2::splat(50.0));
        assert_fades(&show(Shape::circle(10.0, Color::WHITE)), |point| radius(point) - 40.0);
        let ring = show(Shape::circle(10.0, Color::WHITE).outline(2.0));
        assert_fades(&ring, |point| (radius(point) - 36.0).abs() - 4.0);
        assert_fades(&show(Shape::rounded_rect(20.0, 15.0, 5.0, Color::WHITE)), |point| {
            ((point - 50.0).abs() - vec2(20.0, 10.0)).max(Vec2::ZERO).length() - 20.0
        });
    });
}

fn a_translucent_polyline_is_even_where_it_bends_and_crosses() {
    fn path() -> [Vec2; 6] {
        points([(20, 20), (180, 170), (170, 30), (25, 160), (120, 175), (100, 20)])
    }
    let shape = |antialias| {
        let line = Shape::polyline(path(), 16.0, Color::WHITE.with_alpha(0.5));
        line.join(Join::Round).cap(Cap::Round).antialias(antialias)
    };
    play(game(200, 200), move |remote| {
        let entity = remote.frame(|world| world.spawn(()));
        for antialias in [false, true] {
            let picture =
                remote.picture_after(move |world| _ = world.insert(entity, shape(antialias)));
            picture.assert(|x, y| {
                let to_side = |side: &[Vec2]| {
                    let (along, offset) = (side[1] - side[0], center(x, y) - side[0]);
                    let share = offset.dot(along) / along.length_squared();
                    offset.distance(along * share.clamp(0.0, 1.0))
                };
                match path().windows(2).map(to_side).fold(f32::MAX, f32::min) {
                    ..7.25 => Some([128; 3]),
                    8.75.. => Some(BLACK),
                    _ => None,
                }
            });
            assert_eq!(picture.count(|_, _, rgb| rgb[0] > 130), 0);
        }
    });
}
