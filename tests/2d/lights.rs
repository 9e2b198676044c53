//! What lights reach, and what stops them.

use runaway::lights::{Light, Lighting};

use crate::playground::{Model, any_collider};
use crate::sheets::*;
use crate::stage::*;

const LAMP: Vec2 = vec2(400.0, 300.0);

fn lit_by(light: Light) -> (Headless, Entity) {
    let mut game = game(|world| world.insert_resource(Lighting::ambient(Color::BLACK)));
    let lamp = game.spawn((Transform::from(LAMP), light));
    (game, lamp)
}

fn light_quads(game: &mut Headless) -> Vec<DrawnQuad> {
    game.draw().passes().flat_map(|pass| pass.light_quads()).collect()
}

/// How many of the quads cover a point.
fn cover(quads: &[DrawnQuad], point: Vec2) -> usize {
    let inside = |[a, b, c]: [Vec2; 3]| {
        let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).perp_dot(point - from));
        sides.iter().all(|&side| side > 0.0) || sides.iter().all(|&side| side < 0.0)
    };
    let covers = |[a, b, c, d]: [Vec2; 4]| inside([a, b, c]) || inside([a, c, d]);
    quads.iter().filter(|quad| covers(quad.corners)).count()
}

/// Whether each point is lit, by its distance to the right of the lamp.
fn lit<const N: usize>(game: &mut Headless, distances: [f32; N]) -> [bool; N] {
    let quads = light_quads(game);
    distances.map(|distance| cover(&quads, LAMP + vec2(distance, 1.3)) == 1)
}

fn wall() -> (Transform, Collider) {
    (Transform::at(450.0, 300.0), Collider::rect(20.0, 40.0).solid())
}

/// Where the line from the lamp to a point enters and leaves a box, with 1 at the point.
fn crossing(point: Vec2, area: Rect) -> Option<(f32, f32)> {
    let [a, b] = [area.min(), area.max()].map(|corner| (corner - LAMP) / (point - LAMP));
    let (enters, leaves) = (a.min(b).max_element(), a.max(b).min_element());
    (enters < leaves && leaves > 0.0).then_some((enters, leaves))
}

#[test]
fn a_point_is_lit_once_exactly_if_a_ray_reaches_it() {
    let mut random = Random::new(5);
    let mut counts = [0; 2];
    for round in 0..24 {
        let (lights_solids, cone) =
            (round % 2 == 0, (round % 3 == 0).then_some(random.range(0.5..6.0)));
        let light = cone.map_or(Light::point(250.0), |cone| Light::cone(250.0, cone));
        let (mut game, lamp) = lit_by(light.lights_solids(lights_solids));
        let scale = vec2(random.range(0.6..1.1), if round % 4 == 0 { -1.0 } else { 1.0 });
        let place = Transform::from(LAMP).rotated(random.range(0.0..6.0)).scaled(scale);
        game.world_mut().insert(lamp, place).unwrap();
        let boxes = [(); 25].map(|()| {
            let center = LAMP + random.direction() * random.range(50.0..280.0);
            let size = vec2(random.range(2.0..60.0), random.range(2.0..60.0));
            game.spawn((Transform::from(center), Collider::rect(size.x, size.y).solid()));
            Rect::from_center(center, size)
        });
        let is_reached = |point: Vec2| {
            let own = place.to_affine().inverse().transform_point2(point);
            let mut crossings = boxes.iter().filter_map(|&area| crossing(point, area));
            cone.is_none_or(|cone| own.to_angle().abs() < cone / 2.0)
                && crossings
                    .all(|(enters, leaves)| 1.0 < if lights_solids { leaves } else { enters })
        };
        let quads = light_quads(&mut game);
        for _ in 0..200 {
            let point =
                place.to_affine().transform_point2(random.direction() * random.range(5.0..250.0));
            let expected = is_reached(point);
            let around =
                [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|step| point + step * 0.05);
            if around.into_iter().all(|near| is_reached(near) == expected) {
                assert_eq!(cover(&quads, point), usize::from(expected), "{point} in round {round}");
                counts[usize::from(expected)] += 1;
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 1000), "{counts:?}");
}

#[test]
fn a_circle_casts_the_shadow_between_its_tangents() {
    let (mut game, _) = lit_by(Light::point(200.0));
    game.spawn((
        Transform::at(440.0, 300.0),
        Collider::circle(30.0).offset(Vec2::X * 20.0).solid(),
    ));
    let quads = light_quads(&mut game);
    // The sine of the tangents' angle is 30 / 60.
    for (degrees, expected) in [(-30.5f32, 1), (-29.5, 0), (0.3, 0), (29.5, 0), (30.5, 1)] {
        assert_eq!(cover(&quads, LAMP + Vec2::from_angle(degrees.to_radians()) * 150.0), expected);
    }
}

#[test]
fn every_form_of_collider_casts_its_own_shadow() {
    let mut random = Random::new(11);
    let mut counts = [0; 2];
    for round in 0..120 {
        let lights_solids = round % 2 == 0;
        let (mut game, _) = lit_by(Light::point(250.0).lights_solids(lights_solids));
        let (mut place, collider) = any_collider(&mut random);
        place.position = LAMP + random.direction() * random.range(70.0..120.0);
        game.spawn((place, collider.solid()));
        let (model, quads) = (Model::of(&place, &collider), light_quads(&mut game));
        for _ in 0..30 {
            let turn = Vec2::from_angle(random.range(-0.5..0.5));
            let point = LAMP + turn.rotate(place.position - LAMP).normalize() * 220.0;
            let ray = |aside: f32| Model {
                corners: vec![LAMP.into(), (point + (point - LAMP).perp() * aside).into()],
                is_closed: false,
                radius: 0.0,
            };
            let [left, middle, right] = [-0.01, 0.0, 0.01].map(|it| model.gap(&ray(it)) > 0.0);
            if left == middle && middle == right {
                assert_eq!(cover(&quads, point), usize::from(middle), "{place:?} {collider:?}");
                counts[usize::from(middle)] += 1;
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 800), "{counts:?}");
}

#[test]
fn a_shadow_starts_at_the_near_or_the_far_side_of_any_form() {
    let notched = [(-10, -20), (10, -20), (10, 20), (0, 15), (-10, 20)];
    let notched = notched.map(|(x, y)| ivec2(x, y).as_vec2());
    let place = Transform::at(450.0, 300.0);
    // Each reaches from 40 to 60 to the right of the lamp.
    let solids = [
        (place, Collider::capsule(20.0, 60.0)),
        (place, Collider::polygon(notched)),
        (place, Collider::polygon(notched.into_iter().rev())),
        (place.scaled(vec2(-1.0, 1.0)), Collider::polygon(notched).transformed()),
        (place.rotated(PI / 2.0).scaled(2.0), Collider::rect(30.0, 10.0).transformed()),
    ];
    for (place, collider) in solids {
        for lights_solids in [true, false] {
            let (mut game, _) = lit_by(Light::point(200.0).lights_solids(lights_solids));
            game.spawn((place, collider.solid()));
            let expected = [true, lights_solids, lights_solids, false];
            assert_eq!(lit(&mut game, [39.0, 41.0, 59.0, 61.0]), expected, "{collider:?}");
        }
    }
}

#[test]
fn a_line_along_the_side_of_a_box_leaves_that_side_closed() {
    let (mut game, _) = lit_by(Light::point(200.0));
    game.spawn(wall());
    game.spawn(Collider::segment(vec2(460.0, 320.0), vec2(460.0, 280.0)).solid());
    assert_eq!(lit(&mut game, [59.0, 61.0]), [true, false]);
}

#[test]
fn a_one_way_platform_stops_only_the_light_from_above() {
    let arch = [(-40, -4), (40, -4), (40, 4), (0, 2), (-40, 4)].map(|(x, y)| ivec2(x, y).as_vec2());
    let line = Collider::segment(vec2(-40.0, -4.0), vec2(40.0, -4.0));
    for platform in [Collider::rect(80.0, 8.0), line, Collider::polygon(arch)] {
        for (below_lamp, lit_above_and_below) in [(30.0, [1, 0]), (0.0, [1, 1]), (-30.0, [1, 1])] {
            let (mut game, _) = lit_by(Light::point(200.0));
            game.spawn((Transform::from(LAMP + Vec2::Y * below_lamp), platform.one_way()));
            let quads = light_quads(&mut game);
            let found = [-80.0, 80.0].map(|y| cover(&quads, LAMP + vec2(1.3, y)));
            assert_eq!(found, lit_above_and_below, "{platform:?}, {below_lamp} below the lamp");
        }
    }
}

#[test]
fn only_active_solids_of_the_chosen_groups_cast_shadows() {
    let (place, solid) = wall();
    let cases =
        [(solid.groups(6), false), (solid, true), (Collider::rect(20.0, 40.0).groups(2), true)];
    for (collider, is_lit) in cases {
        let (mut game, _) = lit_by(Light::point(200.0).shadows(2));
        let wall = game.spawn((place, collider));
        assert_eq!(lit(&mut game, [30.0, 50.0, 70.0]), [true, true, is_lit]);
        game.world_mut().set_active(wall, false);
        assert_eq!(lit(&mut game, [70.0]), [true]);
    }
}

#[test]
fn a_light_shines_through_its_bearers_and_is_shut_in_by_other_solids() {
    let body = || (Transform::from(LAMP), Collider::rect(20.0, 20.0).solid());
    let (mut game, lamp) = lit_by(Light::point(200.0));
    game.world_mut().insert(lamp, body()).unwrap();
    assert_eq!(lit(&mut game, [5.0, 70.0]), [true, true]);
    let other = game.spawn(body());
    assert_eq!(lit(&mut game, [5.0, 70.0]), [true, false]);
    game.world_mut().insert(lamp, Transform::IDENTITY).unwrap();
    game.world_mut().set_parent(lamp, other).unwrap();
    assert_eq!(lit(&mut game, [5.0, 70.0]), [true, true]);
}

#[test]
fn a_wall_of_tiles_is_lit_as_one_and_lets_nothing_through() {
    let (mut game, _) = lit_by(Light::point(280.0));
    for column in -30..30 {
        let x = 400.0 + column as f32 * 10.1;
        game.spawn((Transform::at(x, 325.0), Collider::rect(10.1, 10.0).solid()));
    }
    let quads = light_quads(&mut game);
    assert_within(bounds(&quads).max().y, 330.0, 0.01);
    for step in 0..100 {
        assert_eq!(cover(&quads, vec2(200.3 + step as f32 * 4.0, 329.1)), 1);
    }
}

#[test]
fn a_shadow_follows_where_a_smooth_solid_is_drawn() {
    #[update(with(Smooth))]
    fn slide(transform: &mut Transform) {
        transform.position.x += 40.0;
    }
    let (mut game, _) = lit_by(Light::point(200.0));
    game.world_mut().add_system(systems![slide].fixed_step(2.0 * STEP));
    game.spawn((wall(), Smooth::default()));
    game.step(2.0 * STEP).unwrap();
    assert_eq!(lit(&mut game, [79.0, 81.0]), [true, false]);
}

#[test]
fn a_solid_out_of_sight_casts_its_shadow_into_view_beside_a_small_light() {
    let (mut game, _) = lit_by(Light::point(5.0));
    game.spawn((Transform::at(-3000.0, 300.0), Light::point(4000.0)));
    game.spawn((Transform::at(-2000.0, 300.0), Collider::rect(10.0, 20.0).solid()));
    let quads = light_quads(&mut game);
    assert_eq!([290.0, 250.0].map(|y| cover(&quads, vec2(100.0, y))), [0, 1]);
}

#[test]
fn each_visible_scene_has_its_own_shadows() {
    let (mut game, _) = lit_by(Light::point(200.0));
    game.scenes().push_overlay(|world: &mut World| {
        world.insert_resource(Lighting::ambient(Color::BLACK));
        world.spawn((Transform::from(LAMP), Light::point(200.0)));
        world.spawn(wall());
    });
    let quads = light_quads(&mut game);
    assert_eq!([30.0, 70.0].map(|x| cover(&quads, LAMP + vec2(x, 1.3))), [2, 1]);
}

#[test]
fn lights_and_shadows_survive_a_save() {
    let light = Light::cone(200.0, 2.0).color(Color::ORANGE).intensity(2.0).lights_solids(false);
    let (mut game, _) = lit_by(light.softness(0.25).shadows(3));
    game.spawn(wall());
    let mut resumed = empty_game();
    resumed.world_mut().resume(&game.world().save().unwrap()).unwrap();
    let quads = light_quads(&mut resumed);
    assert_eq!([30.0, 50.0].map(|x| cover(&quads, LAMP + vec2(x, 1.3))), [2, 0]);
    assert_eq!(quads, light_quads(&mut game));
}

#[test]
fn a_light_with_no_lighting_is_reported_once() {
    let test = "lights::a_light_with_no_lighting_is_reported_once";
    assert_logs_once(test, &["`Light`", "Lighting::ambient"], || {
        let mut game = game(|world| _ = world.spawn(Light::default()));
        game.draw();
        assert_eq!(light_quads(&mut game), []);
    });
}

#[test]
fn an_absurd_light_is_reported_once_and_an_empty_one_shows_nothing() {
    let test = "lights::an_absurd_light_is_reported_once_and_an_empty_one_shows_nothing";
    assert_logs_once(test, &["`Light`", "`intensity`", "16"], || {
        let (mut game, _) = lit_by(Light::default().intensity(1e30));
        for light in [Light::point(-1.0), Light::cone(99.0, 0.0), Light::default().intensity(-1.0)]
        {
            game.spawn((Transform::from(LAMP), light));
        }
        game.spawn((Transform::from(LAMP).scaled(0.0), Light::default()));
        game.spawn((Transform::at(f32::NAN, 0.0), Light::default()));
        game.draw();
        assert_eq!(light_quads(&mut game), []);
    });
}
