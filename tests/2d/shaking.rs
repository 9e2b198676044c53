//! Shaking cameras. Theirs is at the origin, which is drawn at (400, 300) while nothing shakes.

use runaway::cameras::{Shake, Shaking};

use crate::sheets::assert_logs_once;
use crate::stage::*;

fn shaken(camera: Camera, shake: Shake) -> (Headless, Entity) {
    let mut game = empty_game();
    let camera = game.spawn((Transform::default(), camera));
    game.world_mut().shake(camera, shake);
    (game, camera)
}

fn offset_after(game: &mut Headless, dt: f32) -> Vec2 {
    game.step(dt).unwrap().passes().next().unwrap().view().world_to_screen(Vec2::ZERO)
        - vec2(400.0, 300.0)
}

fn path(game: &mut Headless) -> [Vec2; 8] {
    [(); 8].map(|()| offset_after(game, STEP))
}

#[test]
fn it_dies_down_within_its_envelope_and_is_removed() {
    let (mut game, camera) = shaken(Camera::default().zoom(5.0), Shake::new(20.0, 2.0));
    let mut largest_share = 0.0_f32;
    for frame in 1..128_u8 {
        let envelope = 20.0 * (1.0 - f32::from(frame) / 128.0).powi(2);
        let offset = offset_after(&mut game, 1.0 / 64.0).abs().max_element();
        assert!(offset <= envelope + 1e-3, "{offset} in frame {frame}");
        largest_share = largest_share.max(offset / envelope);
        assert_eq!(game.world().get(camera), Some(&Transform::default()));
    }
    assert!(largest_share > 0.8);
    assert_eq!(offset_after(&mut game, 1.0 / 64.0), Vec2::ZERO);
    assert!(!game.world().has::<Shake>(camera));
}

#[test]
fn its_path_depends_on_the_seed_and_not_on_the_frame_rate() {
    let start = |seed| shaken(Camera::default(), Shake::new(20.0, 1.0).seed(seed)).0;
    let mut quick = start(1);
    for expected in path(&mut start(1)) {
        let found = [(); 8].map(|()| offset_after(&mut quick, STEP / 8.0))[7];
        assert_near(found, expected.x, expected.y);
    }
    assert_ne!(path(&mut start(1)), path(&mut start(2)));
}

#[test]
fn it_shakes_at_the_edge_of_a_level_and_by_whole_pixels_if_the_camera_snaps() {
    let tight = Rect::from_center(Vec2::ZERO, vec2(800.0, 600.0));
    let path = path(
        &mut shaken(Camera::default().bounds(tight).snap_to_pixels(), Shake::new(20.0, 9.0)).0,
    );
    assert!(path.iter().all(|&offset| offset == offset.round()), "{path:?}");
    assert!(path.iter().any(|offset| offset.length() > 5.0), "{path:?}");
}

#[test]
fn a_turn_is_about_the_centre_of_the_viewport() {
    let (mut game, _) = shaken(Camera::default(), Shake::new(0.0, f32::INFINITY).rotation(0.1));
    let angles = [(); 16].map(|()| {
        assert_near(offset_after(&mut game, STEP), 0.0, 0.0);
        game.frame().passes().next().unwrap().view().matrix().matrix2.x_axis.to_angle().abs()
    });
    assert!(angles.iter().all(|&angle| angle <= 0.1) && angles.iter().any(|&angle| angle > 0.05));
}

#[test]
fn a_shake_in_every_frame_keeps_moving_and_a_weaker_one_is_ignored() {
    let (mut game, camera) = shaken(Camera::default(), Shake::new(20.0, 1.0));
    let offsets = [(); 4].map(|()| {
        game.world_mut().shake(camera, Shake::new(20.0, 1.0));
        offset_after(&mut game, STEP)
    });
    assert!(offsets.windows(2).all(|pair| pair[0] != pair[1]), "{offsets:?}");
    game.world_mut().shake(camera, Shake::new(2.0, 1.0));
    assert_eq!(game.world().get::<Shake>(camera).unwrap().strength, 20.0);
}

#[test]
fn it_goes_on_from_a_save_and_waits_under_an_overlay() {
    let (mut game, _) = shaken(Camera::default(), Shake::new(20.0, 2.0).seed(9));
    path(&mut game);
    let mut resumed = empty_game();
    resumed.world_mut().resume(&game.world().save().unwrap()).unwrap();
    resumed.scenes().push_overlay(|_| {});
    resumed.step(0.0).unwrap();
    resumed.step(0.25).unwrap();
    resumed.scenes().pop();
    resumed.step(0.25).unwrap();
    assert_eq!(path(&mut resumed), path(&mut game));
}

#[test]
fn a_strength_that_is_no_number_is_logged_once_and_moves_nothing() {
    let test = "shaking::a_strength_that_is_no_number_is_logged_once_and_moves_nothing";
    assert_logs_once(test, &["`Shake`", "strength"], || {
        let (mut game, _) = shaken(Camera::default(), Shake::new(f32::NAN, 1.0));
        assert_eq!(path(&mut game), [Vec2::ZERO; 8]);
    });
}

#[test]
fn huge_and_negative_settings_leave_a_picture() {
    for number in [1e30, -1e30, 0.0, -1.0] {
        let shake = Shake::new(8.0, number).frequency(number);
        let path = path(&mut shaken(Camera::default(), shake).0);
        assert!(path.iter().all(|offset| offset.abs().max_element() <= 8.0), "{path:?}");
    }
}
