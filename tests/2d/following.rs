//! Cameras that follow, keep to bounds and scroll by whole pixels.

use runaway::cameras::Follow;

use crate::sheets::assert_logs_once;
use crate::stage::*;

/// A speed along x.
#[derive(Component, Clone, serde::Serialize, serde::Deserialize)]
struct Runs(f32);

#[update]
fn run(transform: &mut Transform, runs: &Runs, dt: f32) {
    transform.position.x += runs.0 * dt;
}

struct Chase {
    game: Headless,
    hero: Entity,
    camera: Entity,
}

impl Chase {
    /// The hero starts at (1000, 500).
    fn new(speed: f32, camera: Camera, follow: impl FnOnce(Follow) -> Follow) -> Chase {
        Chase::with(systems![run], speed, camera, follow)
    }

    fn with(
        system: impl System,
        speed: f32,
        camera: Camera,
        follow: impl FnOnce(Follow) -> Follow,
    ) -> Chase {
        let mut game = setup().register::<Runs>().headless(|_| {}).unwrap();
        game.world_mut().add_system(system);
        let hero = game.spawn((square(1000.0, 500.0), Runs(speed), Smooth::default()));
        let camera = game.spawn((camera, follow(Follow::new(hero))));
        game.step(0.0).unwrap();
        Chase { game, hero, camera }
    }

    fn play(&mut self, seconds: f32, fps: f32) -> &mut Chase {
        for _ in 0..(seconds * fps).round() as u32 {
            self.game.step(fps.recip()).unwrap();
        }
        self
    }

    fn view(&self) -> CameraView {
        self.game.world().resource::<Cameras>().get(self.camera).unwrap()
    }

    fn center(&self) -> Vec2 {
        self.view().visible_bounds().center()
    }

    fn hero_on_screen(&self) -> Vec2 {
        let drawn = self.game.world().resource::<Placements>().position(self.hero).unwrap();
        self.view().world_to_screen(drawn)
    }

    fn get<C: Component>(&mut self, entity: Entity) -> &mut C {
        self.game.world_mut().get_mut(entity).unwrap()
    }

    fn put_hero(&mut self, x: f32, y: f32) {
        self.get::<Transform>(self.hero).position = vec2(x, y);
    }
}

const RATES: [f32; 5] = [4.0, 30.0, 60.0, 144.0, 1000.0];

#[test]
fn a_plain_follower_keeps_its_target_at_the_centre_less_its_offset() {
    let mut chase = Chase::new(90.0, Camera::default(), |follow| follow.offset(30.0, -20.0));
    for _ in 0..5 {
        assert_near(chase.hero_on_screen(), 370.0, 320.0);
        chase.game.draw();
    }
}

#[test]
fn smoothing_trails_by_the_formula_at_any_frame_rate() {
    for fps in RATES {
        let mut chase = Chase::new(200.0, Camera::default(), |follow| follow.smoothing(0.5));
        let gap = 200.0 * 0.5 * (1.0 - (-1.0_f32 / 0.5).exp());
        assert_within(chase.play(1.0, fps).hero_on_screen().x, 400.0 + gap, 0.05);
    }
}

#[test]
fn looking_ahead_leads_by_the_formula_at_any_frame_rate() {
    for fps in RATES {
        let mut chase = Chase::new(200.0, Camera::default(), |follow| follow.look_ahead(0.5, 0.0));
        let lead = 200.0 * 0.5 * (1.0 - (-1.0_f32 / 0.5).exp());
        assert_within(chase.play(1.0, fps).hero_on_screen().x, 400.0 - lead, 0.05);
    }
}

#[test]
fn it_looks_at_most_a_third_of_its_viewport_ahead() {
    let half = Camera::default().viewport(0.0, 0.0, 0.75, 1.0).zoom(2.0);
    let mut chase = Chase::new(5000.0, half, |follow| follow.look_ahead(1.0, 1.0));
    assert_near(chase.play(1.0, 16.0).hero_on_screen(), 300.0 - 200.0, 300.0);
}

#[test]
fn the_target_moves_alone_in_the_dead_zone_and_then_drags_it() {
    let mut chase = Chase::new(40.0, Camera::default(), |follow| follow.dead_zone(100.0, 100.0));
    assert_near(chase.play(1.0, 16.0).center(), 1000.0, 500.0);
    assert_near(chase.play(1.0, 16.0).center(), 1030.0, 500.0);
    chase.get::<Runs>(chase.hero).0 = -40.0;
    assert_near(chase.play(2.0, 16.0).center(), 1030.0, 500.0);
    assert_near(chase.play(1.0, 16.0).center(), 1010.0, 500.0);
}

#[test]
fn all_options_together_give_one_path_at_any_frame_rate() {
    let paths = RATES.map(|fps| {
        let camera = Camera::default().bounds(Rect::new(0.0, 0.0, 1650.0, 1000.0));
        let mut chase = Chase::new(300.0, camera, |follow| {
            follow.smoothing(0.3).dead_zone(70.0, 70.0).look_ahead(0.4, 0.4)
        });
        [300.0, 300.0, -250.0, -250.0, 0.0].map(|speed| {
            chase.get::<Runs>(chase.hero).0 = speed;
            chase.play(0.5, fps).center().x
        })
    });
    assert!(paths[0][1] > 1150.0 && paths[0][4] < 1100.0, "it went there and back: {paths:?}");
    for path in paths {
        path.into_iter().zip(paths[0]).for_each(|(x, expected)| assert_within(x, expected, 0.1));
    }
}

#[test]
fn it_follows_the_smoothed_place_of_a_child() {
    let physics = systems![run].fixed_step(0.25);
    let mut chase = Chase::with(physics, 64.0, Camera::default(), |follow| follow);
    chase.hero = chase.game.spawn_child(chase.hero, square(7.0, -9.0));
    let hero = chase.hero;
    chase.get::<Follow>(chase.camera).target = hero;
    for frame in 1..12_i16 {
        chase.game.draw();
        assert_near(chase.hero_on_screen(), 400.0, 300.0);
        assert_near(chase.center(), 1007.0 + 4.0 * f32::from(frame - 4).max(0.0), 491.0);
    }
}

#[test]
fn a_follower_may_have_a_parent_and_children() {
    let mut chase = Chase::new(64.0, Camera::default(), |follow| follow);
    let rig = chase.game.spawn((Transform::at(-40.0, 9.0).scaled(2.0), Runs(-500.0)));
    chase.game.world_mut().set_parent(chase.camera, rig).unwrap();
    let badge = chase.game.spawn_child(chase.camera, square(10.0, 0.0));
    for _ in 0..3 {
        let quads = chase.game.quads();
        assert_near(chase.hero_on_screen(), 400.0, 300.0);
        let badge = only(quads.iter().filter(|quad| quad.entity == Some(badge)));
        assert_near(badge.bounds().center(), 420.0, 300.0);
    }
}

#[test]
fn a_camera_that_has_been_drawn_glides_to_a_new_target_unless_it_teleports() {
    let mut chase = Chase::new(0.0, Camera::default(), |follow| follow);
    let boss = chase.game.spawn(Transform::at(2000.0, 500.0));
    let follow = Follow::new(boss).smoothing(1.0).look_ahead(1.0, 1.0);
    chase.game.world_mut().insert(chase.camera, follow).unwrap();
    let first = 2000.0 - 1000.0 / 1.0_f32.exp();
    assert_within(chase.play(1.0, 16.0).center().x, first, 0.05);

    let hero = chase.hero;
    chase.get::<Follow>(chase.camera).target = hero;
    assert_within(
        chase.play(1.0, 16.0).center().x,
        1000.0 + (first - 1000.0) / 1.0_f32.exp(),
        0.05,
    );

    chase.put_hero(-300.0, 0.0);
    chase.get::<Follow>(chase.camera).teleport();
    assert_near(chase.play(STEP, 16.0).center(), -300.0, 0.0);
}

#[test]
fn a_new_scene_is_on_its_target_in_its_first_picture() {
    fn level(world: &mut World) {
        let hero = world.spawn(square(5000.0, 0.0));
        world.spawn((Camera::default(), Follow::new(hero).smoothing(9.0)));
    }
    let mut game = empty_game();
    game.scenes().push(level);
    game.scenes().push_overlay(|_| {});
    assert_near(only(game.quads()).bounds().center(), 400.0, 300.0);
}

#[test]
fn a_covered_scene_holds_its_picture() {
    let mut chase = Chase::new(100.0, Camera::default(), |follow| follow.smoothing(1.0));
    chase.play(1.0, 16.0).game.scenes().push_overlay(|_| {});
    let frozen = only(chase.game.quads());
    assert_eq!(only(chase.play(1.0, 16.0).game.quads()), frozen);
}

#[test]
fn without_a_target_the_camera_stays() {
    let mut chase = Chase::new(16.0, Camera::default(), |follow| follow);
    let hero = chase.hero;
    chase.play(1.0, 16.0).game.world_mut().set_active(hero, false);
    chase.put_hero(0.0, 0.0);
    assert_near(chase.play(1.0, 16.0).center(), 1016.0, 500.0);
    chase.game.world_mut().despawn(chase.hero);
    assert_near(chase.play(1.0, 16.0).center(), 1016.0, 500.0);
}

#[test]
fn a_save_or_a_snapshot_goes_on_along_the_same_path() {
    let start = || {
        let camera = Camera::default().bounds(Rect::new(0.0, 0.0, 9e3, 9e3)).snap_to_pixels();
        Chase::new(77.0, camera, |follow| {
            follow.smoothing(0.4).dead_zone(9.0, 9.0).look_ahead(0.7, 0.0).offset(3.0, 4.0)
        })
    };
    let path = |chase: &mut Chase| [(); 20].map(|()| chase.play(0.02, 50.0).view());
    let mut chase = start();
    chase.play(0.5, 50.0);
    let (save, snapshot) =
        (chase.game.world().save().unwrap(), chase.game.world().snapshot().unwrap());
    let expected = path(&mut chase);

    chase.game.world_mut().restore(&snapshot);
    assert_eq!(path(&mut chase), expected);
    let mut resumed = start();
    resumed.game.world_mut().resume(&save).unwrap();
    assert_eq!(path(&mut resumed), expected);
}

#[test]
fn absurd_numbers_do_the_camera_no_lasting_harm() {
    for number in [f32::NAN, f32::INFINITY, 3e38, -1e30, 1e-40, -1.0] {
        let mut chase = Chase::new(0.0, Camera::default().snap_to_pixels(), |follow| follow);
        for change in [
            |follow: Follow, number| follow.smoothing(number),
            |follow: Follow, number| follow.offset(number, number),
            |follow: Follow, number| follow.dead_zone(number, number),
            |follow: Follow, number| follow.look_ahead(number, number),
        ] {
            let follow = chase.get::<Follow>(chase.camera);
            *follow = change(follow.clone(), number);
            chase.put_hero(number, -number);
            chase.game.draw();
            chase.put_hero(-number, 8.0);
            chase.game.draw();
        }
        let follow = chase.get::<Follow>(chase.camera);
        *follow =
            follow.clone().smoothing(0.0).offset(0.0, 0.0).dead_zone(0.0, 0.0).look_ahead(0.0, 0.0);
        chase.put_hero(12.0, 34.0);
        assert_near(chase.play(0.5, 16.0).center(), 12.0, 34.0);
    }
}

#[test]
fn a_setting_that_is_no_number_is_logged_once() {
    let test = "following::a_setting_that_is_no_number_is_logged_once";
    assert_logs_once(test, &["`Follow`", "smoothing"], || {
        Chase::new(1.0, Camera::default(), |follow| follow.smoothing(f32::NAN)).play(1.0, 4.0);
    });
}

const LEVEL: Rect = Rect::new(100.0, 50.0, 2000.0, 400.0);

fn shown(camera: Camera, place: Transform) -> Rect {
    camera.bounds(LEVEL).view(&place, vec2(800.0, 600.0)).visible_bounds()
}

#[test]
fn bounds_count_the_zoom_and_the_viewport() {
    let camera = || Camera::default().viewport(0.5, 0.0, 0.5, 1.0).zoom(4.0);
    assert_rect(shown(camera(), Transform::at(-999.0, -999.0)), [100.0, 50.0, 100.0, 150.0]);
    assert_rect(shown(camera(), Transform::at(9999.0, 9999.0)), [2000.0, 300.0, 100.0, 150.0]);
    assert_rect(shown(camera(), Transform::at(500.0, 200.0)), [450.0, 125.0, 100.0, 150.0]);
}

#[test]
fn a_level_that_is_smaller_than_the_view_is_centred() {
    assert_rect(shown(Camera::default(), Transform::at(0.0, 999.0)), [100.0, -50.0, 800.0, 600.0]);
}

#[test]
fn a_turned_camera_keeps_its_corners_in_bounds() {
    let turned = Transform::at(0.0, 0.0).rotated(2.0);
    assert_near(shown(Camera::default().zoom(4.0), turned).min(), 100.0, 50.0);
}

#[test]
fn bounds_that_are_no_numbers_hold_nothing_back() {
    let camera = Camera::default().bounds(Rect::new(f32::NAN, 0.0, f32::NAN, f32::INFINITY));
    let view = camera.view(&Transform::at(-70.0, 900.0), vec2(800.0, 600.0));
    assert_near(view.visible_bounds().center(), -70.0, 900.0);
}

#[test]
fn a_follower_leaves_the_edge_of_the_level_as_soon_as_its_target_does() {
    let mut chase =
        Chase::new(0.0, Camera::default().bounds(LEVEL), |follow| follow.smoothing(1.0));
    chase.put_hero(-5000.0, 0.0);
    assert_near(chase.play(20.0, 4.0).center(), 500.0, 250.0);
    chase.put_hero(600.0, 0.0);
    chase.game.step(0.0).unwrap();
    assert_within(chase.play(1.0, 4.0).center().x, 600.0 - 100.0 / 1.0_f32.exp(), 0.05);
}

/// The whole pixels of the screen on which the world's origin and the hero lie, frame by frame.
fn pixels(chase: &mut Chase, frames: usize) -> Vec<[i32; 2]> {
    let mut random = Random::new(3);
    let mut next = || {
        chase.game.step(random.range(0.004..0.03)).unwrap();
        [chase.view().world_to_screen(Vec2::ZERO).x, chase.hero_on_screen().x].map(|x| {
            assert_within(x, x.round(), 0.01);
            x.round() as i32
        })
    };
    (0..frames).map(|_| next()).collect()
}

#[test]
fn with_snapping_a_followed_sprite_holds_still() {
    for (zoom, width) in [(1.0, 1.0), (3.0, 1.0), (2.0, 321.0 / 800.0)] {
        let camera = Camera::default().zoom(zoom).viewport(0.0, 0.0, width, 1.0).snap_to_pixels();
        let physics = systems![run].fixed_step(0.02);
        let mut chase = Chase::with(physics, 37.3, camera, |follow| follow.offset(0.5, 0.0));
        let pixels = pixels(&mut chase, 200);
        assert!(pixels.iter().all(|&[_, hero]| hero == pixels[0][1]), "{pixels:?}");
        assert!(pixels[199][0] < pixels[0][0] - 100);
    }
}

#[test]
fn with_snapping_nothing_ever_steps_backwards() {
    // A speed of 60 leaves the hero exactly between two pixels.
    for speed in [7.0, 37.3, 60.0, 211.0] {
        let follow = |follow: Follow| follow.smoothing(0.125).dead_zone(10.0, 10.0);
        let mut chase = Chase::new(speed, Camera::default().snap_to_pixels(), follow);
        let running = pixels(&mut chase, 300);
        assert!(running.is_sorted_by(|a, b| a[0] >= b[0] && a[1] <= b[1]), "{speed}: {running:?}");
        assert_within(running[299][1] as f32, 405.0 + speed * 0.125, 1.0);

        chase.get::<Runs>(chase.hero).0 = 0.0;
        let resting = pixels(&mut chase, 100);
        assert!(resting.is_sorted_by(|a, b| a[0] >= b[0] && a[1] >= b[1]), "{speed}: {resting:?}");
        assert_within(resting[99][1] as f32, 405.0, 1.0);
    }
}

#[test]
fn with_snapping_the_world_holds_still_at_the_edge_of_the_level() {
    let camera = Camera::default().bounds(LEVEL).snap_to_pixels();
    let mut chase = Chase::new(-37.3, camera, |follow| follow);
    chase.put_hero(520.0, 200.0);
    let pixels = pixels(&mut chase, 200);
    assert!(pixels[60..].iter().all(|&[origin, _]| origin == -100), "{pixels:?}");
}

#[test]
fn with_snapping_a_cameras_parent_holds_still() {
    let mut chase = Chase::new(37.3, Camera::default().snap_to_pixels(), |follow| follow);
    chase.game.world_mut().remove::<Follow>(chase.camera);
    chase.game.world_mut().set_parent(chase.camera, chase.hero).unwrap();
    *chase.get(chase.camera) = Transform::at(20.0, 0.0);
    assert!(pixels(&mut chase, 100).iter().all(|&[_, hero]| hero == 380));
}

#[test]
fn a_camera_with_no_new_options_is_saved_without_them() {
    let save = game(|world| _ = world.spawn(Camera::default())).world().save().unwrap();
    assert!(!save.contains("bounds") && !save.contains("snap"), "{save}");
}
