//! Shapes, judged by their bounds and area. Their entity is at (400, 300).

use crate::stage::*;

const RED: Color = Color::RED;

#[test]
fn a_rectangle_is_centred_and_of_its_colour() {
    let quad = only(quads_of(Shape::rect(200.0, 20.0, RED)));
    let expected = (Rect::new(300.0, 290.0, 200.0, 20.0), [255, 0, 0, 255], None);
    assert_eq!((quad.bounds(), quad.color, quad.texels), expected);
}

#[test]
fn a_circle_is_centred_and_round() {
    let quads = quads_of(Shape::circle(100.0, RED));
    assert_rect(bounds(&quads), [300.0, 200.0, 200.0, 200.0]);
    // No more is missing than a rim a quarter of a pixel wide.
    assert_within(area(&quads), PI * 100.0 * 100.0, 2.0 * PI * 100.0 * 0.25);
}

#[test]
fn a_small_circle_is_still_round_under_a_zoom() {
    let mut game = empty_game();
    game.spawn((Transform::default(), Shape::circle(1.0, RED), Camera::default().zoom(100.0)));
    assert_within(area(&game.quads()), PI * 100.0 * 100.0, 2.0 * PI * 100.0 * 0.25);
}

#[test]
fn a_circle_with_few_segments_is_a_regular_polygon() {
    for sides in [3, 4, 5, 6] {
        let expected = f32::from(sides) * 50.0 * (2.0 * PI / f32::from(sides)).sin();
        assert_within(area(&quads_of(Shape::circle(10.0, RED).segments(sides))), expected, 0.01);
    }
}

#[test]
fn an_outline_lies_inside_the_edge_and_never_overlaps_itself() {
    let corners = [vec2(-20.0, -10.0), vec2(20.0, -10.0), vec2(20.0, 10.0), vec2(-20.0, 10.0)];
    let backwards = Shape::polygon(corners.into_iter().rev(), RED);
    for shape in [Shape::rect(40.0, 20.0, RED), Shape::polygon(corners, RED), backwards] {
        let quads = quads_of(shape.outline(2.0));
        assert_rect(bounds(&quads), [380.0, 290.0, 40.0, 20.0]);
        assert_within(area(&quads), 40.0 * 20.0 - 36.0 * 16.0, 0.01);
    }
}

#[test]
fn the_outline_of_a_circle_is_a_ring() {
    let quads = quads_of(Shape::circle(100.0, RED).outline(10.0));
    assert_within(area(&quads), PI * (100.0 * 100.0 - 90.0 * 90.0), 30.0);
}

#[test]
fn an_outline_thicker_than_its_shape_fills_it() {
    assert_within(area(&quads_of(Shape::rect(40.0, 20.0, RED).outline(15.0))), 800.0, 0.01);
}

#[test]
fn a_line_runs_between_its_points_at_its_thickness() {
    let line = only(quads_of(Shape::line(vec2(10.0, 0.0), vec2(10.0, 50.0), 4.0, RED)));
    assert_rect(line.bounds(), [408.0, 300.0, 4.0, 50.0]);
}

#[test]
fn a_polygon_covers_its_area() {
    let triangle = Shape::polygon([Vec2::ZERO, vec2(30.0, 0.0), vec2(0.0, 40.0)], RED);
    assert_within(area(&quads_of(triangle)), 600.0, 0.01);
}

#[test]
fn a_shape_with_no_extent_covers_nothing() {
    let point = Shape::line(Vec2::ONE, Vec2::ONE, 3.0, RED);
    for shape in
        [point, Shape::circle(0.0, RED), Shape::circle(f32::NAN, RED), Shape::polygon([], RED)]
    {
        assert_eq!(area(&quads_of(shape)), 0.0);
    }
}
