//! Emitters in levels, saves and snapshots, and those whose numbers are absurd.

use runaway::particles::{Area, Between, Blend, Burst, Emitter};

use crate::particles::*;
use crate::sheets::*;
use crate::stage::*;

#[test]
fn a_level_names_only_what_it_changes() {
    let mut world = World::new();
    runaway::register_2d(&mut world);
    let level = r##"(entities: [(Emitter: (rate: 5, life: 2, speed: (1, 2.5), spin: -1, area: Ring(3),
        direction: (0, -1), bursts: [(count: 9, every: 2)], colors: ["#ff0000"], blend: Add,
        image: "a.png", grid: (w: 4, h: 4), frames: [1, 0]))])"##;
    world.load(level).unwrap();
    let expected = (Emitter::new(5.0).life(2.0).speed(1.0..2.5).spin(-1.0).area(Area::Ring(3.0)))
        .direction(Vec2::NEG_Y)
        .bursts([Burst::new(9).every(2.0)])
        .colors([Color::RED])
        .blend(Blend::Add)
        .image("a.png")
        .grid(Grid::new(4, 4))
        .frames([1, 0]);
    assert_eq!(world.view::<&Emitter>().single(), Some(&expected));
    for (fields, words) in
        [("rat: 5", ["rat", "rate"]), ("life: (1, 2, 3)", ["3 elements", "(1, 2)"])]
    {
        let error = world.load(&format!("(entities: [(Emitter: ({fields}))])")).unwrap_err();
        assert_mentions(&error.to_string(), &words);
    }
}

#[test]
fn a_resumed_game_has_the_same_particles_and_goes_on_alike() {
    let changes: [fn(&mut Emitter); 4] =
        [|_| {}, |emitter| emitter.burst(20), |emitter| emitter.emitting = false, Emitter::clear];
    for change in changes {
        let (mut game, entity) = started(lively());
        run(&mut game, 2.0, 20);
        change(emitter(&mut game, entity));
        run(&mut game, 0.25, 5);
        let mut resumed = empty_game();
        resumed.world_mut().resume(&game.world().save().unwrap()).unwrap();
        for dt in [0.0, 0.1, 0.2] {
            for game in [&mut game, &mut resumed] {
                game.spawn(Emitter::explosion(3));
                game.step(dt).unwrap();
            }
            assert_same_places(&positions(&resumed, entity), &positions(&game, entity));
            assert_eq!(resumed.world().checksum(), game.world().checksum());
        }
    }
}

#[test]
fn a_save_of_many_particles_is_short_and_keeps_a_burst_where_it_was() {
    let (mut game, entity) = started(still(10_000).despawn());
    game.draw();
    game.world_mut().insert(entity, Transform::at(0.0, 0.0)).unwrap();
    game.draw();
    let save = game.world().save().unwrap();
    assert!(save.len() < 2000, "{save}");
    let mut loaded = empty_game();
    loaded.world_mut().load(&save).unwrap();
    loaded.draw();
    assert_eq!(positions(&loaded, entity), [vec2(400.0, 300.0); 10_000]);
}

#[test]
fn a_snapshot_brings_back_every_bit_of_a_trail() {
    let (mut game, entity) = started(lively());
    let drive = |game: &mut Headless| {
        for _ in 0..8 {
            game.world_mut().get_mut::<Transform>(entity).unwrap().position.x += 9.0;
            game.draw();
        }
        game.quads()
    };
    drive(&mut game);
    let snapshot = game.world().snapshot().unwrap();
    let first = drive(&mut game);
    game.world_mut().restore(&snapshot);
    assert!(first.len() > 20);
    assert_eq!(drive(&mut game), first);
}

#[test]
fn an_edited_level_or_image_shows_in_the_particles() {
    let level = |rate: u32| {
        let emitter = format!(r#"Emitter: (rate: {rate}, warm_up: 5, speed: 0, image: "dot.png")"#);
        format!("(entities: [(Transform: (position: (99, 99)), {emitter})])")
    };
    let folder = folder("particles-hot", &[("1.ron", level(8).as_bytes())]);
    Image::filled(4, 4, Color::WHITE).save(folder.join("dot.png")).unwrap();
    let mut game = game_in(&folder);
    game.world_mut().load_asset("1.ron").unwrap();
    let widths = |game: &mut Headless| {
        game.assets().reload_changed();
        game.world_mut().reload_changed();
        game.step(0.0).unwrap().quads().map(|quad| quad.bounds().w).collect::<Vec<_>>()
    };
    assert_eq!(widths(&mut game), [4.0; 8]);
    std::fs::write(folder.join("1.ron"), level(16)).unwrap();
    assert_eq!(widths(&mut game), [4.0; 16]);
    Image::filled(60, 60, Color::RED).save(folder.join("dot.png")).unwrap();
    assert_eq!(widths(&mut game), [60.0; 16]);
}

#[test]
fn an_absurd_emitter_gets_one_message_and_works_once_it_is_mended() {
    let test = "particle_files::an_absurd_emitter_gets_one_message_and_works_once_it_is_mended";
    let cases = [
        (Emitter::new(1e30), "`rate` is 1e30"),
        (Emitter::new(f32::NAN), "`rate` is NaN"),
        (Emitter::new(9.0).life(Between(1.0, -2.0)), "`life` is -2.0"),
        (Emitter::new(9.0).gravity(Vec2::INFINITY), "`gravity` is inf"),
        (Emitter::new(9.0).drag(-1.0), "`drag` is -1.0"),
        (Emitter::new(9.0).warm_up(1e30), "`warm_up` is 1e30"),
        (Emitter::new(9.0).sizes([1.0, f32::NAN]), "`sizes` is NaN"),
        (Emitter::default().bursts([Burst::new(1).every(0.0)]), "`every` is 0.0"),
        (Emitter::new(1e6).life(3.0), "3000000 particles at once"),
        (still(2_000_000), "2000000 particles at once"),
    ];
    if child_role().is_none() {
        let log = run_child(test, "logger");
        assert_eq!(log.lines().count(), cases.len(), "{log}");
        for (line, (_, words)) in log.lines().zip(cases) {
            assert_mentions(line, &["`Emitter`", words]);
        }
        return;
    }
    for (absurd, _) in cases {
        let (mut game, entity) = started(absurd.clone());
        game.spawn(absurd);
        run(&mut game, 1.0, 4);
        assert_eq!(game.quads(), []);
        let mended = emitter(&mut game, entity);
        (mended.rate, mended.life, mended.gravity) = (64.0, 1.0.into(), Vec2::ZERO);
        (mended.drag, mended.warm_up, mended.sizes, mended.bursts) = (0.0, 0.0, vec![], vec![]);
        assert_eq!(game.quads().len(), 4);
    }
}

#[test]
fn a_burst_past_the_limit_is_left_out_with_one_message() {
    let test = "particle_files::a_burst_past_the_limit_is_left_out_with_one_message";
    assert_logs_once(test, &["`Emitter`", "at most 1000000"], || {
        let (mut game, entity) = started(Emitter::new(64.0));
        for (frame, count) in [(1, u32::MAX), (2, 999_999)] {
            emitter(&mut game, entity).burst(count);
            assert_eq!(game.quads().len(), 4 * frame);
        }
        let mut resumed = empty_game();
        emitter(&mut game, entity).rate = 0.0;
        game.draw();
        let save = game.world().save().unwrap();
        assert!(!save.contains("999999"), "{save}");
        resumed.world_mut().resume(&save).unwrap();
        assert_eq!(resumed.quads().len(), 8);
    });
}

#[test]
fn a_missing_image_gets_one_message_and_a_placeholder() {
    let test = "particle_files::a_missing_image_gets_one_message_and_a_placeholder";
    assert_logs_once(test, &["gone.png"], || {
        let (mut game, _) = started(still(3).image("gone.png").grid(Grid::new(4, 4)));
        game.draw();
        assert_eq!(game.quads().len(), 3);
    });
}

#[test]
fn an_edited_history_costs_bounded_work() {
    let histories = [
        "time: NaN",
        "seed: 1, time: 1, flow: (end: 1, rate: 1e17, total: 1e17)",
        "seed: 1, time: 1, flow: (start: 5, end: 1, total: 9)",
        "seed: 1, calls: 18446744073709551615, requested: 4294967295",
        "seed: 1, shots: [(time: 9, count: 4294967295, luck: 0, place: ())]",
    ];
    for history in histories {
        let mut game = empty_game();
        let emitter = format!("Emitter: (rate: 64, history: ({history}))");
        let level = format!("(entities: [(Transform: (position: (400, 300)), {emitter})])");
        game.world_mut().load(&level).unwrap();
        game.draw();
        assert!(game.quads().len() <= 8, "{history}");
    }
}
