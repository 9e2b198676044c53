//! Sounds at a place in the world. The view is 800×600, so by default a sound fades from 400 to 1,200.

use runaway::sound::Listener;

use crate::sound::{ask, assert_level_after, loudest, studio};
use crate::stage::*;

fn half_at(x: f32, y: f32) -> Playback {
    Playback::new("half").at(vec2(x, y))
}

/// The first sample, as a factor on the sound's own level.
fn gains(game: &mut Headless, playback: Playback) -> Vec2 {
    let voice = ask(game, |sounds| sounds.play(playback));
    let first = Vec2::from(game.listen(0.001)[0]);
    ask(game, |sounds| sounds.stop(voice, 0.0));
    first / 0.5
}

#[track_caller]
fn assert_heard(game: &mut Headless, playback: Playback, volume: f32, pan: f32) {
    assert_near(gains(game, playback), volume * (1.0 - pan).sqrt(), volume * (1.0 + pan).sqrt());
}

#[test]
fn a_sound_is_panned_across_the_view_and_fades_beyond_it() {
    let mut game = studio();
    for (x, y, volume, pan) in [
        (400.0, 300.0, 1.0, 0.0),
        (600.0, 300.0, 1.0, 0.375),
        (0.0, 300.0, 1.0, -0.75),
        (1200.0, 300.0, 0.25, 0.75),
        (400.0, -500.0, 0.25, 0.0),
        (1600.0, 300.0, 0.0, 0.75),
    ] {
        assert_heard(&mut game, half_at(x, y), volume, pan);
    }
}

#[test]
fn a_camera_hears_as_it_sees_from_its_first_frame() {
    let mut game = studio();
    let upside_down = Transform::at(5000.0, 0.0).rotated(std::f32::consts::PI);
    game.spawn((upside_down, Camera::default().zoom(2.0)));
    game.spawn(Camera::hud([10]));
    assert_heard(&mut game, half_at(5400.0, 0.0), 0.25, -0.75);
    assert_heard(&mut game, half_at(5000.0, 30.0).range(20.0, 60.0), 0.75 * 0.75, 0.0);
    assert_heard(&mut game, half_at(400.0, 300.0), 0.0, 0.0);
}

#[test]
fn on_a_split_screen_the_nearest_listener_hears() {
    let mut game = studio();
    let [left, right] = [(0.0, 0.0), (0.5, 5000.0)].map(|(side, x)| {
        game.spawn((Transform::at(x, 0.0), Camera::default().viewport(side, 0.0, 0.5, 1.0)))
    });
    assert_heard(&mut game, half_at(0.0, 0.0), 1.0, 0.0);
    assert_heard(&mut game, half_at(5100.0, 0.0), 1.0, 0.375);
    assert_heard(&mut game, half_at(0.0, 0.0).range(9000.0, 9999.0).heard_by(right), 1.0, -0.75);

    game.world_mut().insert(left, Listener).unwrap();
    assert_heard(&mut game, half_at(0.0, 0.0), 1.0, 0.0);
    assert_heard(&mut game, half_at(5000.0, 0.0), 0.0, 0.0);
    assert_heard(&mut game, half_at(5000.0, 0.0).heard_by(right), 1.0, 0.0);
}

#[test]
fn two_cameras_at_one_place_hear_no_louder_than_one() {
    let mut game = studio();
    (0..2).for_each(|_| _ = game.spawn((Transform::at(0.0, 0.0), Camera::default())));
    assert_heard(&mut game, half_at(0.0, 800.0), 0.25, 0.0);
}

#[test]
fn a_listener_is_saved() {
    let mut game = empty_game();
    game.spawn((Camera::default(), Listener));
    let mut world = World::new();
    runaway::register_2d(&mut world);
    world.load(&game.world().save().unwrap()).unwrap();
    assert_eq!(world.view::<&Listener>().single(), Some(&Listener));
}

#[test]
fn a_sound_follows_a_child_smoothly_however_it_jumps() {
    let mut game = studio();
    let ship = game.spawn(Transform::at(300.0, 300.0));
    let engine = game.spawn_child(ship, Transform::at(100.0, 0.0));
    ask(&mut game, |sounds| sounds.play(Playback::new("half").looped().following(engine)));
    let mut heard = game.listen(0.016);
    assert_eq!(heard[0], [0.5; 2]);
    for x in [-100.0, 9000.0, 700.0, 0.0, 1100.0] {
        game.world_mut().get_mut::<Transform>(ship).unwrap().position.x = x;
        game.draw();
        heard.extend(game.listen(0.016));
    }
    heard.extend(game.listen(0.05));
    assert_near(Vec2::from(*heard.last().unwrap()), 0.125 * 0.5, 0.125 * 1.75_f32.sqrt());
    // The greatest change is from the loudest to silence, which is spread over 2,400 samples.
    let steps = heard.windows(2).map(|pair| (Vec2::from(pair[1]) - Vec2::from(pair[0])).abs());
    assert!(steps.fold(Vec2::ZERO, Vec2::max).max_element() < 0.67 / 2400.0);
}

#[test]
fn when_its_entity_is_despawned_a_loop_stops_and_an_effect_stays() {
    let mut game = studio();
    let enemy = game.spawn(Transform::at(400.0, 1100.0));
    ask(&mut game, |sounds| sounds.play(Playback::new("eighth").looped().following(enemy)));
    assert_level_after(&mut game, 0.1, 0.125 * 0.25);
    game.world_mut().despawn(enemy);
    ask(&mut game, |sounds| sounds.play(Playback::new("half").following(enemy)));
    game.draw();
    assert_level_after(&mut game, 0.1, 0.5 * 0.25);
}

#[test]
fn a_loop_is_silent_while_its_entity_is_inactive() {
    let mut game = studio();
    let fire = game.spawn(Transform::at(400.0, 300.0));
    ask(&mut game, |sounds| sounds.play(Playback::new("half").looped().following(fire)));
    for (is_active, level) in [(false, 0.0), (true, 0.5)] {
        game.world_mut().set_active(fire, is_active);
        game.draw();
        assert_level_after(&mut game, 0.1, level);
    }
}

#[test]
fn a_placed_sound_waits_with_its_scene_and_never_follows_an_entity_of_another() {
    let mut game = studio();
    let fire = game.spawn(Transform::at(400.0, 300.0));
    game.scenes().push(|_| {});
    ask(&mut game, |sounds| sounds.play(Playback::new("half").looped().following(fire)));
    assert_eq!(loudest(&mut game), 0.0);
    game.scenes().pop();
    game.draw();
    assert_level_after(&mut game, 0.001, 0.5);
}

#[test]
fn places_and_ranges_that_make_no_sense_give_numbers() {
    let mut game = studio();
    let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -5.0, 0.0, 500.0];
    for x in odd {
        for (near, far) in odd.into_iter().flat_map(|near| odd.map(|far| (near, far))) {
            let gains = gains(&mut game, half_at(x, 0.0).range(near, far));
            assert!(gains.is_finite() && gains.length_squared() < 2.001, "{x} {near} {far}");
        }
    }
    assert_heard(&mut game, half_at(400.0, 0.0).range(100.0, 50.0), 0.0, 0.0);
}
