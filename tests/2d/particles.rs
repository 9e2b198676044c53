//! When particles are born, how they move, and what they look like.

use runaway::particles::{Area, Burst, Dot, Emitter};

use crate::sheets::*;
use crate::stage::*;

pub fn started(emitter: Emitter) -> (Headless, Entity) {
    let mut game = empty_game();
    let entity = game.spawn((Transform::at(400.0, 300.0), emitter));
    (game, entity)
}

pub fn run(game: &mut Headless, seconds: f32, frames: u32) {
    for _ in 0..frames {
        game.step(seconds / frames as f32).unwrap();
    }
}

pub fn emitter(game: &mut Headless, entity: Entity) -> &mut Emitter {
    game.world_mut().get_mut(entity).unwrap()
}

pub fn positions(game: &Headless, entity: Entity) -> Vec<Vec2> {
    game.world().get::<Emitter>(entity).unwrap().positions().collect()
}

#[track_caller]
pub fn assert_same_places(found: &[Vec2], expected: &[Vec2]) {
    assert!(!expected.is_empty());
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.iter().zip(expected) {
        assert_near(*found, expected.x, expected.y);
    }
}

/// Particles that stay where they are born.
pub fn still(count: u32) -> Emitter {
    Emitter::default().bursts([Burst::new(count)]).speed(0.0)
}

/// It draws on chance in every way.
pub fn lively() -> Emitter {
    let bursts = [Burst::new(7).at(0.3).every(0.37), Burst::new(5).at(0.31)];
    let emitter = Emitter::new(53.0).bursts(bursts).life(0.5..1.5).area(Area::Circle(20.0));
    emitter.gravity(vec2(10.0, 90.0)).drag(1.5).angle(0.0..6.0).spin(-3.0..3.0).scale(0.5..2.0)
}

fn transform(game: &mut Headless, entity: Entity) -> &mut Transform {
    game.world_mut().get_mut(entity).unwrap()
}

#[test]
fn a_rate_keeps_rate_times_life_alive_and_none_is_an_entity() {
    let (mut game, entity) = started(Emitter::new(64.0).life(0.5));
    run(&mut game, 0.25, 4);
    assert_eq!(game.frame().quads().count(), 16);
    run(&mut game, 2.0, 32);
    assert_eq!(game.frame().quads().count(), 32);
    assert_eq!(game.world().entities(), [entity]);
}

#[test]
fn gravity_and_drag_follow_their_equation() {
    for (drag, frames) in [(0.0, 4), (0.01, 4), (2.0, 4), (2.0, 240), (500.0, 4)] {
        let thrown = still(1).life(9.0).direction(vec2(3.0, 0.0)).speed(100.0);
        let (mut game, entity) = started(thrown.gravity(vec2(0.0, 80.0)).drag(drag));
        run(&mut game, 1.0, frames);
        let drag = f64::from(drag);
        let coasted = if drag == 0.0 { 1.0 } else { (1.0 - (-drag).exp()) / drag };
        let fallen = if drag == 0.0 { 0.5 } else { (1.0 - coasted) / drag };
        let found = only(positions(&game, entity));
        assert_near(found, 400.0 + 100.0 * coasted as f32, 300.0 + 80.0 * fallen as f32);
    }
}

#[test]
fn the_frame_rate_changes_no_particle_and_a_warm_up_is_the_same_as_running() {
    let after = |frames: u32, warm_up: f32| {
        let (mut game, _) = started(lively().warm_up(warm_up));
        run(&mut game, 2.0 - warm_up, frames);
        game.frame().quads().flat_map(|quad| quad.corners).collect::<Vec<_>>()
    };
    for (frames, warm_up) in [(60, 0.0), (288, 0.0), (1, 2.0), (30, 1.5)] {
        assert_same_places(&after(frames, warm_up), &after(8, 0.0));
    }
}

#[test]
fn births_are_spread_along_the_path_unless_the_emitter_has_jumped() {
    let after = |jump: fn(&mut Headless, Entity)| {
        let (mut game, entity) = started(Emitter::new(64.0).speed(0.0));
        game.step(0.0).unwrap();
        transform(&mut game, entity).position.x += 80.0;
        jump(&mut game, entity);
        game.draw();
        positions(&game, entity)
    };
    assert_same_places(&after(|_, _| {}), &[410.0, 430.0, 450.0, 470.0].map(|x| vec2(x, 300.0)));
    assert_eq!(after(|game, entity| emitter(game, entity).teleport()), [vec2(480.0, 300.0); 4]);
    let pooled = after(|game, entity| {
        game.world_mut().set_active(entity, false);
        game.draw();
        game.world_mut().set_active(entity, true);
    });
    assert_eq!(pooled, [vec2(480.0, 300.0); 4]);
}

#[test]
fn particles_are_born_where_a_smooth_parent_is_drawn() {
    #[update(with(Smooth))]
    fn drive(transform: &mut Transform) {
        transform.position.x += 100.0;
    }
    let mut game = game_with(systems![drive].fixed_step(2.0 * STEP));
    let car = game.spawn((Transform::at(0.0, 50.0).rotated(FRAC_PI_2), Smooth::default()));
    let pipe = game.spawn_child(car, (Transform::at(10.0, 0.0), Emitter::default()));
    run(&mut game, 2.0 * STEP, 2);
    emitter(&mut game, pipe).burst(1);
    game.draw();
    assert_near(only(positions(&game, pipe)), 50.0, 60.0);
}

#[test]
fn only_local_particles_move_with_their_entity() {
    for (one, x) in [(still(1), 400.0), (still(1).local(), 450.0)] {
        let (mut game, entity) = started(one);
        game.draw();
        transform(&mut game, entity).position.x = 450.0;
        assert_rect(only(game.quads()).bounds(), [x - 4.0, 296.0, 8.0, 8.0]);
    }
}

#[test]
fn particles_in_the_world_scroll_with_their_parallax() {
    let (mut game, entity) = started(still(1));
    game.world_mut().insert(entity, runaway::effects::Parallax::new(0.25, 1.0)).unwrap();
    game.spawn((Transform::at(500.0, 300.0), Camera::default()));
    assert_near(only(game.quads()).bounds().center(), 375.0, 300.0);
}

#[test]
fn direction_and_size_turn_and_scale_with_the_entity() {
    let arrow = still(1).direction(Vec2::X).speed(160.0).sizes([4.0]).stretch(3.0);
    for arrow in [arrow.clone(), arrow.local()] {
        let (mut game, entity) = started(arrow);
        *transform(&mut game, entity) = Transform::at(400.0, 300.0).rotated(FRAC_PI_2).scaled(2.0);
        assert_rect(only(game.quads()).bounds(), [396.0, 308.0, 8.0, 24.0]);
    }
}

#[test]
fn each_area_is_filled_evenly() {
    // For each area: a measure that is spread evenly from 0 to 1 over it.
    type Measure = fn(Vec2) -> f32;
    let cases: [(Area, Measure); 6] = [
        (Area::Circle(50.0), |point| point.length_squared() / 2500.0),
        (Area::Circle(50.0), |point| point.to_angle() / (2.0 * PI) + 0.5),
        (Area::Ring(50.0), |point| (point.x / 50.0).clamp(-1.0, 1.0).acos() / PI),
        (Area::Rect(80.0, 20.0), |point| point.x / 80.0 + 0.5),
        (Area::Rect(80.0, 20.0), |point| point.y / 20.0 + 0.5),
        (Area::Line(vec2(10.0, 0.0), vec2(40.0, 40.0)), |point| {
            point.distance(Vec2::X * 10.0) / 50.0
        }),
    ];
    for (area, measure) in cases {
        let (mut game, entity) = started(still(2000).area(area).local());
        game.draw();
        assert_even(positions(&game, entity).into_iter().map(measure));
    }
}

/// The Kolmogorov-Smirnov test: 2,000 even numbers stray by 0.05 once in 10,000 tries.
#[track_caller]
fn assert_even(numbers: impl Iterator<Item = f32>) {
    let mut numbers: Vec<f32> = numbers.collect();
    numbers.sort_by(f32::total_cmp);
    assert_eq!(numbers.len(), 2000);
    assert!(numbers[0] > -1e-3 && numbers[1999] < 1.001);
    for (rank, number) in numbers.into_iter().enumerate() {
        assert_within(number, rank as f32 / 2000.0, 0.05);
    }
}

#[test]
fn speed_and_spread_fill_their_ranges_and_outward_particles_leave_the_origin() {
    let fan = still(2000).direction(Vec2::Y).spread(1.0).speed(160.0..320.0).local();
    let (mut game, entity) = started(fan);
    game.draw();
    let points = positions(&game, entity);
    assert_even(points.iter().map(|point| point.length() / 10.0 - 1.0));
    assert_even(points.iter().map(|point| point.to_angle() - FRAC_PI_2 + 0.5));

    let (mut game, entity) =
        started(still(50).area(Area::Ring(20.0)).outward().speed(160.0).local());
    game.draw();
    positions(&game, entity).iter().for_each(|point| assert_within(point.length(), 30.0, 1e-3));
}

#[test]
fn a_particle_spins_or_faces_its_motion() {
    let top_side = |one: Emitter| {
        let (mut game, _) = started(one.life(2.0));
        run(&mut game, 1.0, 16);
        let [left, right, ..] = only(game.frame().quads()).corners;
        right - left
    };
    assert_near(top_side(still(1).angle(0.5).spin(-9.0)), 8.0 * 8.5f32.cos(), -8.0 * 8.5f32.sin());
    let arrow = still(1).direction(Vec2::X).speed(30.0).gravity(Vec2::Y * 40.0).face_motion();
    assert_near(top_side(arrow), 4.8, 6.4);
}

#[test]
fn colour_and_size_go_through_their_lists_for_few_particles_and_for_many() {
    for count in [1, 300] {
        let colors = [Color::RED, Color::GREEN, Color::BLUE.with_alpha(0.0)];
        let (mut game, _) =
            started(still(count).colors(colors).sizes([10.0, 30.0]).dot(Dot::Square));
        for (color, size) in
            [([128, 128, 0, 255], 15.0), ([0, 255, 0, 255], 20.0), ([0, 128, 128, 128], 25.0)]
        {
            let quad = game.step(0.25).unwrap().quads().last().unwrap();
            assert!(quad.color.iter().zip(color).all(|(a, b)| a.abs_diff(b) <= 2), "{quad:?}");
            assert_within(quad.bounds().w, size, 0.1);
        }
        assert_eq!(game.step(0.25).unwrap().quads().count(), 0);
    }
}

#[test]
fn frames_of_an_atlas_share_a_life_evenly_and_keep_their_trimming() {
    let json = r#"{"frames": [
        {"filename": "small", "frame": {"x": 0, "y": 0, "w": 2, "h": 4}, "trimmed": true,
         "spriteSourceSize": {"x": 6, "y": 0, "w": 2, "h": 4}, "sourceSize": {"w": 8, "h": 8}},
        {"filename": "large", "frame": {"x": 8, "y": 0, "w": 8, "h": 6}}
    ], "meta": {"image": "sheet.png"}}"#;
    let (small, large) = ([404.0, 292.0, 4.0, 8.0], [392.0, 294.0, 16.0, 12.0]);
    let puff = still(1).atlas("sheet.json").sizes([16.0]).life(5.0 * STEP);
    for (puff, [first, second]) in
        [(puff.clone(), [small, large]), (puff.frames(["large", "small"]), [large, small])]
    {
        let mut game = game_of(sheet("particles", json));
        game.spawn((Transform::at(400.0, 300.0), puff));
        for expected in [first, first, second, second] {
            assert_rect(only(game.quads()).bounds(), expected);
        }
    }
}

#[test]
fn bursts_come_at_their_times_while_emitting_and_within_the_duration() {
    let bursts = [Burst::new(10).at(0.3).every(0.5), Burst::new(1)];
    let waiting = Emitter::default().bursts(bursts).life(99.0).duration(1.0).emitting(false);
    let (mut game, entity) = started(waiting);
    let counts = |game: &mut Headless| {
        [(); 6].map(|()| {
            game.step(0.25).unwrap();
            emitter(game, entity).count()
        })
    };
    assert_eq!(counts(&mut game), [0; 6]);
    emitter(&mut game, entity).emitting = true;
    assert_eq!(counts(&mut game), [1, 11, 11, 21, 21, 21]);
    emitter(&mut game, entity).clear();
    emitter(&mut game, entity).restart();
    emitter(&mut game, entity).burst(100);
    assert_eq!(counts(&mut game), [101, 111, 111, 121, 121, 121]);
}

#[test]
fn an_emitter_that_despawns_does_so_with_its_last_particle() {
    let late = Emitter::default().bursts([Burst::new(1).at(1.0)]).despawn();
    let brief = Emitter::new(64.0).duration(0.5).despawn();
    for (emitter, seconds) in [(Emitter::explosion(9), 0.5), (late, 1.5), (brief, 1.0)] {
        let (mut game, entity) = started(emitter.life(0.5));
        run(&mut game, seconds - STEP, 16);
        assert!(game.world().contains(entity));
        run(&mut game, 2.0 * STEP, 1);
        assert!(!game.world().contains(entity));
    }
}

#[test]
fn emitters_differ_unless_they_are_given_one_seed() {
    let mut game = empty_game();
    let [a, b] = [(); 2].map(|()| game.spawn(lively()));
    let [c, d, e] = [7, 7, 8].map(|seed| game.spawn(lively().seed(seed)));
    game.draw();
    let newest = |game: &Headless, entity| *positions(game, entity).last().unwrap();
    assert_ne!(newest(&game, a), newest(&game, b));
    assert_eq!(positions(&game, c), positions(&game, d));
    assert_ne!(newest(&game, d), newest(&game, e));

    let first_of_b = newest(&game, b);
    game.world_mut().despawn(b);
    let successor = game.spawn(lively());
    let copy = game.world_mut().duplicate(a).unwrap();
    game.draw();
    assert_ne!(newest(&game, successor), first_of_b);
    assert_ne!(newest(&game, copy), newest(&game, a));
}

#[test]
fn particles_follow_the_animation_clock_and_stop_in_a_covered_scene() {
    let (mut game, entity) = started(still(1).direction(Vec2::X).speed(160.0));
    let list = game.world().find_system("animation").unwrap();
    let x = |game: &mut Headless| only(game.quads()).bounds().center().x - 400.0;
    assert_eq!(x(&mut game), 10.0);
    game.world_mut().clock_mut(list).unwrap().set_time_scale(0.5);
    assert_eq!(x(&mut game), 15.0);
    game.world_mut().clock_mut(list).unwrap().set_paused(true);
    assert_eq!(x(&mut game), 15.0);
    game.world_mut().clock_mut(list).unwrap().set_paused(false);
    game.scenes().push_overlay(|_: &mut World| {});
    assert_eq!([x(&mut game), x(&mut game), x(&mut game)], [20.0; 3]);
    game.scenes().pop();
    assert_eq!([x(&mut game), x(&mut game)], [20.0, 25.0]);
    assert!(game.world().contains(entity));
}

#[test]
fn a_warm_up_shows_in_the_first_frame_of_a_pushed_scene() {
    let mut game = empty_game();
    game.scenes().push(|world: &mut World| {
        world.spawn((Transform::at(400.0, 300.0), Emitter::new(64.0).warm_up(1e6)));
    });
    assert_eq!(game.quads().len(), 64);
}
