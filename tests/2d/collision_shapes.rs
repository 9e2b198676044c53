//! Segments, capsules and polygons, turned and scaled colliders, normals, and swept contacts.

use crate::playground::*;
use crate::sheets::assert_logs_once;

#[on_event]
fn started(contact: &ContactStarted, me: Entity) {
    note!(
        "{me} meets {} at {} from {}",
        contact.other,
        contact.point.round() + 0.0,
        contact.normal.round() + 0.0
    );
}

#[test]
fn all_forms_touch_where_a_plain_model_says() {
    let (mut touching, mut apart) = (0, 0);
    for seed in 0..12 {
        let mut random = Random::new(seed);
        let parts: Vec<_> = (0..40).map(|_| any_collider(&mut random)).collect();
        let models: Vec<_> =
            parts.iter().map(|(place, collider)| Model::of(place, collider)).collect();
        let (all, ids) = indexed(parts.clone());
        for (a, b) in (0..40).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let gap = models[a].gap(&models[b]);
            if gap.abs() > 0.01 {
                assert_eq!(
                    all.is_touching(ids[a], ids[b]),
                    gap < 0.0,
                    "{:?} {:?}",
                    parts[a],
                    parts[b]
                );
                touching += u32::from(gap < 0.0);
                apart += u32::from((0.0..10.0).contains(&gap));
            }
        }
        for point in [(); 60].map(|()| anywhere(&mut random)) {
            let inside =
                ids.iter().zip(&models).filter(|(_, it)| it.distance(point.as_dvec2()) < 0.0);
            assert_eq!(
                sorted(all.at_point(point, ALL)),
                sorted(inside.map(|(&id, _)| id)),
                "{point}"
            );
        }
    }
    assert!(touching > 500 && apart > 200, "the shapes hardly met: {touching}, {apart}");
}

#[test]
fn only_a_transformed_collider_turns_and_scales_with_its_ancestors() {
    let mut world = world_with(systems![collide]);
    let top = world.spawn(Transform::at(100.0, 0.0).rotated(FRAC_PI_2).scaled(2.0));
    let plank = Collider::rect(40.0, 2.0);
    let [plain, turned] = [plank, plank.transformed()].map(|it| world.spawn_child(top, it));
    world.update(STEP);
    let at = |x, y| world.resource::<Collisions>().at_point(vec2(x, y), ALL);
    assert_eq!(
        [at(119.0, 0.0), at(101.9, 39.0), at(100.0, 41.0)],
        [vec![plain], vec![turned], vec![]]
    );
}

#[test]
fn a_contact_has_the_point_and_the_normal_of_the_other_surface() {
    let mut world = world_with(systems![collide, started]);
    let ball = world.spawn((Transform::at(30.0, -8.0), Collider::circle(10.0)));
    let floor = world.spawn(block(0.0, 0.0, 100.0, 20.0));
    let expected = [
        format!("{ball} meets {floor} at [30, 0] from [0, -1]"),
        format!("{floor} meets {ball} at [30, 2] from [0, 1]"),
    ];
    assert_eq!(notes(|| world.update(STEP)), expected);
}

#[test]
fn a_swept_collider_meets_what_it_crosses_in_that_order_unless_it_teleports() {
    let mut world = world_with(systems![collide, started]);
    let [far, near] = [300.0, 100.0]
        .map(|x| world.spawn((Transform::at(x, 0.0), Collider::rect(2.0, 50.0).mask(0))));
    let bullet = Collider::circle(1.0).groups(0);
    let [plain, swept, jumping] =
        [bullet, bullet.swept(), bullet.swept()].map(|it| world.spawn((Transform::IDENTITY, it)));
    world.update(STEP);
    world.resource_mut::<Collisions>().teleport(jumping);
    for entity in [plain, swept, jumping] {
        world.get_mut::<Transform>(entity).unwrap().position.x = 1000.0;
    }
    let expected = [(near, 99), (far, 299)]
        .map(|(it, x)| format!("{swept} meets {it} at [{x}, 0] from [-1, 0]"));
    assert_eq!(notes(|| world.update(STEP)), expected);
    assert!(world.resource::<Collisions>().is_touching(swept, far));
    world.update(STEP);
    assert!(!world.resource::<Collisions>().is_touching(swept, far));
}

#[test]
fn every_form_is_written_in_a_level_and_survives_a_save() {
    let level = "(entities: [
        (Collider: (form: Capsule(4, 9), swept: true, stopped_by: 2)),
        (Collider: (form: Segment((0, 0), (9, 9)), one_way: true, solid: true)),
        (Collider: (form: Polygon([(0, 0), (9, 0), (0, 9)]), transformed: true)),
        (Collider: (form: Polyline([(0, 0), (9, 0), (0, 9)]))),
    ])";
    let corners = [Vec2::ZERO, vec2(9.0, 0.0), vec2(0.0, 9.0)];
    let expected = [
        Collider::capsule(4.0, 9.0).swept().stopped_by(2),
        Collider::segment(Vec2::ZERO, vec2(9.0, 9.0)).one_way(),
        Collider::polygon(corners).transformed(),
        Collider::polyline(corners),
    ];
    let (mut first, mut second) = (Playground::new(STEP), Playground::new(STEP));
    first.world.load(level).unwrap();
    first.tick();
    second.world.load(&first.world.save().unwrap()).unwrap();
    let found =
        second.world.entities().into_iter().map(|it| *second.world.get::<Collider>(it).unwrap());
    assert_eq!(found.collect::<Vec<_>>(), expected);
}

#[test]
fn a_polygon_with_a_point_that_is_no_number_is_refused() {
    let test = "collision_shapes::a_polygon_with_a_point_that_is_no_number_is_refused";
    assert_logs_once(test, &["`Collider`", "finite"], || {
        let broken = Collider::polygon([Vec2::ZERO, Vec2::X * 9.0, vec2(0.0, f32::NAN)]);
        let (all, _) = indexed([(Transform::IDENTITY, broken), (Transform::IDENTITY, broken)]);
        assert_eq!(all.in_radius(Vec2::ZERO, 99.0, ALL), []);
        let level = "(entities: [(Collider: (form: Polygon([(0, 0), (9, inf), (0, 9)])))])";
        let error = Playground::new(STEP).world.load(level).unwrap_err();
        assert_mentions(&error.to_string(), &["finite"]);
    });
}

#[test]
fn a_swept_collider_meets_a_target_that_has_moved_over_the_start_of_its_way() {
    let mut world = world_with(systems![collide]);
    let bullet = world.spawn((Transform::IDENTITY, Collider::circle(1.0).swept()));
    let target = world.spawn((Transform::at(10.0, 0.0), Collider::rect(16.0, 16.0)));
    world.update(STEP);
    for (entity, x) in [(bullet, 50.0), (target, -3.0)] {
        world.get_mut::<Transform>(entity).unwrap().position.x = x;
    }
    world.update(STEP);
    assert!(world.resource::<Collisions>().is_touching(bullet, target));
}
