//! Rays and shape casts, against a model that only knows how far apart things are.

use crate::playground::*;

/// How far a ray from outside goes before it is in a shape, by trying each side and each corner.
fn ray_distance(model: &Model, from: DVec2, direction: DVec2) -> Option<f64> {
    let mut found = Vec::new();
    for (a, b) in model.sides() {
        for shift in
            [1.0, -1.0].map(|sign| (b - a).perp().normalize_or_zero() * model.radius * sign)
        {
            let crossing = direction.perp_dot(b - a);
            let part = direction.perp_dot(from - a - shift) / crossing;
            found.extend(
                (0.0..=1.0).contains(&part).then(|| (a + shift - from).perp_dot(b - a) / crossing),
            );
        }
    }
    for &corner in &model.corners {
        let room = model.radius.powi(2) - direction.perp_dot(corner - from).powi(2);
        found.extend((room > 0.0).then(|| direction.dot(corner - from) - room.sqrt()));
    }
    found.into_iter().filter(|&distance| distance >= 0.0).min_by(f64::total_cmp)
}

#[test]
fn rays_agree_with_brute_force() {
    let mut count = 0;
    for seed in 0..10 {
        let mut random = Random::new(seed);
        let parts: Vec<_> = (0..3 + seed * 6).map(|_| any_collider(&mut random)).collect();
        let models: Vec<_> =
            parts.iter().map(|(place, collider)| Model::of(place, collider)).collect();
        let (all, ids) = indexed(parts);
        for ray in 0..100 {
            let (from, mut to) = (anywhere(&mut random) * 1.6, anywhere(&mut random));
            if ray % 5 == 0 {
                to[ray % 2] = from[ray % 2];
            }
            let (start, way) = (from.as_dvec2(), (to - from).as_dvec2());
            if models.iter().any(|model| model.distance(start) < 0.0) {
                continue;
            }
            let distances = models.iter().map(|model| ray_distance(model, start, way.normalize()));
            let mut expected: Vec<(f64, usize)> = (distances.enumerate())
                .filter_map(|(place, distance)| {
                    Some((distance.filter(|&it| it <= way.length())?, place))
                })
                .collect();
            expected.sort_by(|a, b| a.0.total_cmp(&b.0));
            let hits = all.raycast_all(from, to, ALL);
            assert_eq!(hits.len(), expected.len(), "seed {seed}, {from} to {to}");
            assert_eq!(all.raycast(from, to, ALL), hits.first().copied());
            for (hit, (distance, place)) in hits.into_iter().zip(expected) {
                assert_eq!(hit.entity, ids[place]);
                assert_within(hit.distance, distance as f32, 0.01);
                let point = (start + way.normalize() * distance).as_vec2();
                assert_near(hit.point, point.x, point.y);
                // A step along the normal leads straight away from the surface.
                let beside = start + way.normalize() * distance + hit.normal.as_dvec2() * 0.01;
                assert_within(models[place].distance(beside) as f32, 0.01, 0.001);
                assert!(hit.normal.dot(to - from) < 0.0);
                count += 1;
            }
        }
    }
    assert!(count > 1000, "only {count} hits");
}

#[test]
fn a_cast_shape_stops_where_it_first_touches() {
    let mut count = 0;
    for seed in 0..600 {
        let mut random = Random::new(seed);
        let (place, solid) = any_collider(&mut random);
        let triangle = Collider::polygon([vec2(-9.0, 4.0), vec2(12.0, 7.0), vec2(0.0, -8.0)]);
        let shapes = [
            Collider::rect(12.0, 20.0),
            Collider::circle(7.0),
            Collider::capsule(8.0, 22.0),
            triangle,
        ];
        let shape = shapes[seed as usize % 4];
        let (from, to) =
            (anywhere(&mut random) * 2.0, place.position + anywhere(&mut random) / 3.0);
        let solid_model = Model::of(&place, &solid);
        let model_at = |distance: f32| {
            Model::of(&Transform::from(from + (to - from).normalize() * distance), &shape)
        };
        if model_at(0.0).gap(&solid_model) < 0.1 {
            continue;
        }
        let (all, _) = indexed([(place, solid)]);
        let hit = all.shape_cast(&shape, from, to, ALL);
        assert_eq!(all.shape_cast_all(&shape, from, to, ALL), Vec::from_iter(hit));
        let free = hit.map_or(from.distance(to), |hit| hit.distance - 0.01);
        for part in 0..=40 {
            assert!(model_at(free * part as f32 / 40.0).gap(&solid_model) > -0.003, "seed {seed}");
        }
        if let Some(hit) = hit {
            assert!(model_at(hit.distance - 0.001).gap(&solid_model) < 0.005, "seed {seed}");
            assert_within(solid_model.distance(hit.point.as_dvec2()) as f32, 0.0, 0.005);
            assert_within(model_at(hit.distance).distance(hit.point.as_dvec2()) as f32, 0.0, 0.02);
            count += 1;
        }
    }
    assert!(count > 300, "only {count} hits");
}

#[test]
fn a_ray_passes_what_it_starts_in_and_what_is_not_asked_for() {
    let at = |x: f32, collider: Collider| (Transform::at(x, 0.0), collider);
    let ball = Collider::circle(5.0);
    let (all, ids) =
        indexed([at(0.0, ball), at(20.0, ball.groups(2)), at(40.0, ball), at(60.0, ball.solid())]);
    let to = vec2(100.0, 0.0);
    assert_eq!(all.raycast(Vec2::ZERO, to, 1).unwrap().entity, ids[2]);
    assert_eq!(all.raycast_where(Vec2::ZERO, to, |_, it| it.solid).unwrap().entity, ids[3]);
    assert_eq!(all.shape_cast(&ball, Vec2::ZERO, to, ALL).unwrap().distance, 10.0);
    assert_eq!(
        all.shape_cast_where(&ball, Vec2::ZERO, to, |it, _| it == ids[2]).unwrap().distance,
        30.0
    );
}

#[test]
fn no_ray_leaks_through_a_seam_and_no_cast_shape_catches_on_one() {
    let corners = [vec2(200.0, -10.0), vec2(210.3, 0.7), vec2(200.0, 10.0)];
    let tiles = (0..10).map(|number| block(number as f32 * 16.0, 0.0, 16.0, 16.0));
    let (all, _) = indexed(tiles.chain([(Transform::IDENTITY, Collider::polyline(corners))]));
    assert_eq!(all.raycast(vec2(32.0, -9.0), vec2(32.0, 99.0), ALL).unwrap().distance, 9.0);
    for y in -20..20 {
        let from = vec2(250.0, y as f32 * 0.37);
        assert!(all.raycast(from, from + (corners[1] - from) * 2.0, ALL).is_some());
    }
    assert_eq!(
        all.shape_cast(&Collider::rect(8.0, 8.0), vec2(5.0, -4.0), vec2(150.0, -4.0), ALL),
        None
    );
}

#[test]
fn casts_with_no_real_numbers_hit_nothing_and_very_long_ones_hit_the_right_place() {
    let mut random = Random::new(1);
    let (all, _) = indexed((0..50).map(|_| any_collider(&mut random)));
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        assert_eq!(all.raycast(vec2(bad, 0.0), Vec2::ZERO, ALL), None);
        assert_eq!(all.raycast_all(Vec2::ZERO, vec2(0.0, bad), ALL), []);
        assert_eq!(all.shape_cast(&Collider::circle(bad), Vec2::ZERO, Vec2::ONE, ALL), None);
    }
    let from = vec2(-300.0, 3.0);
    let near = all.raycast(from, vec2(300.0, 3.0), ALL).unwrap();
    let far = all.raycast(from, vec2(f32::MAX, 3.0), ALL).unwrap();
    assert_eq!(far.entity, near.entity);
    assert_near(far.point, near.point.x, near.point.y);
}
