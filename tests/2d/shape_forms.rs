//! Concave polygons, rounded boxes, polylines and soft edges. Their entity is at (400, 300).

use runaway::effects::{Cap, Join};

use crate::sheets::assert_logs_once;
use crate::stage::*;

const RED: Color = Color::RED;

fn points<const N: usize>(points: [(i16, i16); N]) -> [Vec2; N] {
    points.map(|(x, y)| vec2(x.into(), y.into()))
}

/// How many triangles hold a point of the entity's coordinates.
fn layers_at(quads: &[DrawnQuad], point: Vec2) -> usize {
    let point = point + vec2(400.0, 300.0);
    let holds = |[a, b, c]: [Vec2; 3]| {
        let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).perp_dot(point - from));
        sides.iter().all(|&side| side > 0.0) || sides.iter().all(|&side| side < 0.0)
    };
    let triangles = |&DrawnQuad { corners: [a, b, c, d], .. }: &DrawnQuad| [[a, b, c], [a, c, d]];
    quads.iter().flat_map(triangles).filter(|&triangle| holds(triangle)).count()
}

#[test]
fn a_concave_polygon_covers_its_area_and_not_its_notch() {
    let u = points([(0, 0), (10, 0), (10, 50), (40, 50), (40, 0), (50, 0), (50, 60), (0, 60)]);
    for shape in [Shape::polygon(u, RED), Shape::polygon(u.into_iter().rev(), RED)] {
        let quads = quads_of(shape);
        assert_within(area(&quads), 50.0 * 60.0 - 30.0 * 50.0, 0.01);
        assert_eq!(layers_at(&quads, vec2(25.3, 20.1)), 0);
    }
}

#[test]
fn a_polygon_whose_corners_see_its_centre_is_a_fan_from_there() {
    let star = points([(0, -30), (5, -5), (30, 0), (5, 5), (0, 30), (-5, 5), (-30, 0), (-5, -5)]);
    let quads = quads_of(Shape::polygon(star, RED));
    assert_eq!(
        quads.iter().map(|quad| quad.corners[0]).collect::<Vec<_>>(),
        [vec2(400.0, 300.0); 4]
    );
}

#[test]
fn a_rounded_box_lacks_only_its_corners() {
    let rounded = |w: f32, h: f32, radius: f32| w * h - (4.0 - PI) * radius * radius;
    let shape = Shape::rounded_rect(200.0, 100.0, 30.0, RED);
    let quads = quads_of(shape.clone());
    assert_rect(bounds(&quads), [300.0, 250.0, 200.0, 100.0]);
    // No more is missing than a rim a quarter of a pixel wide.
    let slack = 2.0 * PI * 30.0 * 0.25;
    assert_within(area(&quads), rounded(200.0, 100.0, 30.0), slack);
    for (thickness, inner_radius) in [(10.0, 20.0), (40.0, 0.0)] {
        let hole = rounded(200.0 - 2.0 * thickness, 100.0 - 2.0 * thickness, inner_radius);
        let outline = quads_of(shape.clone().outline(thickness));
        assert_within(area(&outline), rounded(200.0, 100.0, 30.0) - hole, slack);
    }
    let capsule = quads_of(Shape::rounded_rect(200.0, 60.0, 1e30, RED));
    assert_within(area(&capsule), rounded(200.0, 60.0, 30.0), slack);
}

#[test]
fn joins_and_caps_add_their_areas() {
    let bend = || Shape::polyline(points([(0, 0), (100, 0), (100, 100)]), 20.0, RED);
    // The two arms share a square of 10, and leave another open at the outer corner.
    let arms = 2.0 * 100.0 * 20.0 - 100.0;
    let cases = [
        (bend(), arms + 100.0, 0.01),
        (bend().join(Join::Bevel), arms + 50.0, 0.01),
        (bend().join(Join::Round), arms + PI * 25.0, 4.0),
        (bend().cap(Cap::Square), arms + 100.0 + 400.0, 0.01),
        (bend().cap(Cap::Round), arms + 100.0 + PI * 100.0, 16.0),
    ];
    for (shape, expected, slack) in cases {
        assert_within(area(&quads_of(shape)), expected, slack + 0.05);
    }
    let frame = Shape::polyline(points([(0, 0), (90, 0), (90, 90), (0, 90)]), 10.0, RED).closed();
    assert_within(area(&quads_of(frame)), 100.0 * 100.0 - 80.0 * 80.0, 0.05);
}

#[test]
fn a_scribble_covers_each_point_near_it_exactly_once() {
    for seed in 0..20 {
        let mut random = Random::new(seed);
        let mut point = || vec2(random.range(-80.0..80.0), random.range(-80.0..80.0));
        let path: Vec<Vec2> = (0..12).map(|_| point()).collect();
        let shape = Shape::polyline(path.clone(), 14.0, RED).join(Join::Round).cap(Cap::Round);
        let quads = quads_of(shape);
        for probe in (0..200).map(|_| point()) {
            let to_side = |side: &[Vec2]| {
                let (along, offset) = (side[1] - side[0], probe - side[0]);
                offset
                    .distance(along * (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0))
            };
            let distance = path.windows(2).map(to_side).fold(f32::MAX, f32::min);
            if (distance - 7.0).abs() > 0.3 {
                assert_eq!(
                    layers_at(&quads, probe),
                    usize::from(distance < 7.0),
                    "{seed}: {probe}"
                );
            }
        }
    }
}

#[test]
fn a_polyline_that_changes_is_drawn_anew() {
    let line = |length, thickness| Shape::polyline([Vec2::ZERO, vec2(length, 0.0)], thickness, RED);
    let mut game = empty_game();
    let entity = game.spawn(Transform::at(400.0, 300.0));
    for (length, thickness) in [(50.0, 2.0), (80.0, 2.0), (80.0, 6.0), (80.0, 6.0)] {
        game.world_mut().insert(entity, line(length, thickness)).unwrap();
        assert_within(area(&game.quads()), length * thickness, 0.01);
    }
}

#[test]
fn the_tip_of_a_corner_is_drawn_while_its_points_are_out_of_sight() {
    let arrow = Shape::polyline(points([(-200, -60), (-10, 0), (-200, 60)]), 20.0, RED);
    let quads = game(|world| _ = world.spawn((Transform::at(0.0, 300.0), arrow))).quads();
    let tip = 10.0 * vec2(190.0, 60.0).length() / 60.0 - 10.0;
    assert_within(bounds(&quads).max().x, tip, 0.01);
}

#[test]
fn the_solid_part_of_a_soft_shape_ends_half_a_pixel_of_the_window_inside_its_edge() {
    let mut game = setup().antialias(true).window_size(1600, 1200).headless(|_| {}).unwrap();
    let squashed = Transform::at(400.0, 300.0).scaled(vec2(-4.0, 0.5));
    game.spawn((squashed, Shape::rect(10.0, 40.0, RED)));
    game.spawn((squashed, Shape::rect(10.0, 40.0, RED).antialias(false)));
    let quads = game.quads();
    assert_rect(quads[0].bounds(), [380.25, 290.25, 39.5, 19.5]);
    assert_rect(quads[1].bounds(), [380.0, 290.0, 40.0, 20.0]);
}

fn all_forms(number: f32) -> [Shape; 8] {
    let zigzag =
        [Vec2::ZERO, vec2(number, 9.0), vec2(30.0, -number), vec2(-9.0, 40.0), vec2(50.0, 50.0)];
    [
        Shape::rect(number, 20.0, RED),
        Shape::circle(number, RED),
        Shape::line(Vec2::ZERO, zigzag[1], 2.0, RED),
        Shape::rounded_rect(30.0, 20.0, number, RED),
        Shape::rounded_rect(number, 20.0, 5.0, RED),
        Shape::polygon(zigzag, RED),
        Shape::polyline(zigzag, 3.0, RED).join(Join::Round).cap(Cap::Round),
        Shape::polyline(zigzag, 3.0, RED).closed(),
    ]
}

#[test]
fn absurd_numbers_and_crossing_sides_draw_few_quads_and_never_panic() {
    let numbers = [f32::NAN, f32::INFINITY, 1e30, 9e8, -7.0, 0.0, 1e-30, 25.0];
    let mut game = empty_game();
    let entity = game.spawn(Transform::at(400.0, 300.0));
    for shape in numbers.into_iter().flat_map(all_forms) {
        for thickness in numbers.map(Some).into_iter().chain([None]) {
            for antialias in [false, true] {
                let mut shape = shape.clone().antialias(antialias);
                shape.thickness = thickness;
                game.world_mut().insert(entity, shape.clone()).unwrap();
                assert!(game.draw().quads().count() <= 2048, "{shape:?}");
            }
        }
    }
    let mut random = Random::new(1);
    for count in (0..40).chain([300]) {
        let mut coordinate = || random.range(-3..4) as f32 * 20.0;
        let tangle: Vec<Vec2> = (0..count).map(|_| vec2(coordinate(), coordinate())).collect();
        for antialias in [false, true] {
            for shape in
                [Shape::polygon(tangle.clone(), RED), Shape::polyline(tangle.clone(), 1.0, RED)]
            {
                let quads = quads_of(shape.antialias(antialias));
                let is_near = |corner: Vec2| corner.distance(vec2(400.0, 300.0)) < 90.0;
                assert!(quads.iter().flat_map(|quad| quad.corners).all(is_near));
            }
        }
    }
}

#[test]
fn a_polyline_with_an_absurd_point_is_logged_once() {
    let test = "shape_forms::a_polyline_with_an_absurd_point_is_logged_once";
    assert_logs_once(test, &["polyline", "not a number"], || {
        let mut game = empty_game();
        game.spawn(Shape::polyline([Vec2::ZERO, vec2(1e30, 0.0)], 2.0, RED));
        assert_eq!([game.quads(), game.quads()], [[], []]);
    });
}

#[test]
fn every_form_survives_a_save_and_a_plain_shape_saves_nothing_new() {
    let shapes = all_forms(25.0).map(|shape| shape.antialias(true));
    let mut saved = game(|world| _ = world.spawn_batch(shapes));
    let mut resumed = empty_game();
    resumed.world_mut().resume(&saved.world().save().unwrap()).unwrap();
    assert_eq!(resumed.quads(), saved.quads());

    let save = game(|world| _ = world.spawn(Shape::default())).world().save().unwrap();
    assert!(!save.contains("antialias"), "{save}");
}
