//! Pausing voices and channels, and sounds that are tied to their scene.
//!
//! The level of `ramp` is its time, so it shows where a voice is. A pause takes 8 ms.

use runaway::Channel;

use crate::sound::{ask, assert_level_after, loudest, studio};
use crate::stage::*;

const PAUSE_TIME: f32 = 0.008;

fn tied(name: &str) -> Playback {
    Playback::new(name).with_scene()
}

fn change(game: &mut Headless, change: impl FnOnce(&mut Scenes)) {
    change(game.scenes());
    game.draw();
}

fn plays(name: &'static str) -> impl FnOnce(&mut World) + Send {
    move |world| _ = world.resource_mut::<Sounds>().play(tied(name).looped())
}

fn plays_music(music: Playback) -> impl FnOnce(&mut World) + Send {
    move |world| _ = world.resource_mut::<Sounds>().play_music(music)
}

#[test]
fn a_paused_voice_goes_on_from_where_it_was_with_no_click() {
    let mut game = studio();
    let voice = ask(&mut game, |sounds| sounds.play("ramp"));
    let mut heard = game.listen(0.5);
    ask(&mut game, |sounds| sounds.pause(voice));
    heard.extend(game.listen(0.7));
    assert_eq!(loudest(&mut game), 0.0);
    ask(&mut game, |sounds| sounds.resume(voice));
    heard.extend(game.listen(0.1));
    assert_within(heard.last().unwrap()[0], 0.6 + PAUSE_TIME, 0.001);
    assert!(heard.windows(2).all(|pair| (pair[1][0] - pair[0][0]).abs() < 0.002));
}

#[test]
fn a_fade_waits_with_its_voice_and_a_stop_does_not() {
    let mut game = studio();
    let voice = ask(&mut game, |sounds| sounds.play(Playback::new("half").looped()));
    ask(&mut game, |sounds| (sounds.pause(voice), sounds.fade(voice, 0.25, 1.0)));
    game.listen(1.0);
    ask(&mut game, |sounds| sounds.resume(voice));
    assert_level_after(&mut game, 0.5 - PAUSE_TIME, 0.25);
    ask(&mut game, |sounds| (sounds.pause(voice), sounds.stop(voice, 9.0)));
    game.listen(0.1);
    ask(&mut game, |sounds| sounds.resume(voice));
    assert_eq!(loudest(&mut game), 0.0);
}

#[test]
fn a_paused_channel_holds_its_own_voices_and_new_ones() {
    for (channel, level) in [(Channel::Effects, 0.125), (Channel::Music, 0.1), (Channel::All, 0.0)]
    {
        let mut game = studio();
        ask(&mut game, |sounds| (sounds.play_music("eighth"), sounds.pause_channel(channel)));
        assert!(
            ask(&mut game, |sounds| (sounds.play("ramp"), sounds.is_channel_paused(channel))).1
        );
        assert_level_after(&mut game, 0.1, level);
        ask(&mut game, |sounds| sounds.resume_channel(channel));
        let ramp = if channel == Channel::Music { 0.2 } else { 0.1 };
        assert_level_after(&mut game, 0.1, 0.125 + ramp);
    }
}

#[test]
fn a_tied_sound_waits_while_its_scene_is_covered_and_others_do_not() {
    let mut game = studio();
    ask(&mut game, |sounds| (sounds.play(tied("ramp")), sounds.play("eighth")));
    game.listen(0.2);
    change(&mut game, |scenes| scenes.push_overlay(|_| {}));
    assert_level_after(&mut game, 0.3, 0.125);
    change(&mut game, Scenes::pop);
    assert_level_after(&mut game, 0.1, 0.125 + 0.3 + PAUSE_TIME);
}

#[test]
fn uncovering_a_scene_does_not_resume_what_the_game_has_paused() {
    let mut game = studio();
    let voice = ask(&mut game, |sounds| sounds.play(tied("half")));
    ask(&mut game, |sounds| sounds.pause(voice));
    change(&mut game, |scenes| scenes.push(|_| {}));
    change(&mut game, Scenes::pop);
    assert_level_after(&mut game, 0.1, 0.0);
}

#[test]
fn a_tied_sound_stops_with_its_scene_even_a_covered_or_the_last_one() {
    type Ending = fn(&mut Scenes);
    let endings: [(Ending, f32); 4] = [
        (Scenes::pop, 0.5),
        (|scenes| scenes.replace_below(|_| {}), 0.125),
        (|scenes| scenes.replace_all(|_| {}), 0.0),
        (Scenes::quit, 0.0),
    ];
    for (ending, level) in endings {
        let mut game = studio();
        change(&mut game, |scenes| scenes.replace(plays("half")));
        change(&mut game, |scenes| scenes.push(plays("eighth")));
        assert_level_after(&mut game, 0.1, 0.125);
        change(&mut game, ending);
        assert_level_after(&mut game, 0.1, level);
    }
}

#[test]
fn a_sound_is_tied_to_the_scene_whose_code_asked_for_it() {
    let mut game = studio();
    game.world_mut().resource_mut::<Sounds>().play(tied("ramp"));
    change(&mut game, |scenes| scenes.push(plays("eighth")));
    Scenes::below(game.world_mut(), plays("half"));
    game.draw();
    assert_eq!(loudest(&mut game), 0.125);
    change(&mut game, Scenes::pop);
    assert_level_after(&mut game, 0.1, 0.5 + 0.1);
}

#[test]
fn tied_music_starts_again_with_a_scene_that_replaces_its_own() {
    let mut game = studio();
    for _ in 0..2 {
        change(&mut game, |scenes| scenes.replace(plays_music(tied("ramp"))));
        assert_level_after(&mut game, 0.25, 0.25);
    }
}

#[test]
fn the_music_of_a_covered_scene_outlasts_tied_music_but_not_any_other() {
    for (menu_music, level) in [(tied("eighth"), 0.5), ("eighth".into(), 0.0)] {
        let mut game = studio();
        ask(&mut game, |sounds| sounds.play_music(tied("half")));
        change(&mut game, |scenes| scenes.push(plays_music(menu_music)));
        assert_level_after(&mut game, 0.1, 0.125);
        ask(&mut game, |sounds| sounds.stop_music(0.0));
        change(&mut game, Scenes::pop);
        assert_level_after(&mut game, 0.1, level);
    }
}

#[test]
fn the_sounds_of_a_covered_scene_leave_room_for_a_menus() {
    let mut game = studio();
    ask(&mut game, |sounds| (0..128).for_each(|_| _ = sounds.play(tied("half").volume(0.01))));
    change(&mut game, |scenes| scenes.push(plays("eighth")));
    assert_level_after(&mut game, 0.02, 0.125);
}

#[test]
fn a_tied_sound_plays_on_through_a_restore_and_a_resume() {
    let mut game = studio();
    let (snapshot, save) = (game.world().snapshot().unwrap(), game.world().save().unwrap());
    ask(&mut game, |sounds| sounds.play(tied("half")));
    game.world_mut().restore(&snapshot);
    game.world_mut().resume(&save).unwrap();
    game.draw();
    assert_level_after(&mut game, 0.1, 0.5);
}

#[test]
fn a_voice_that_is_paused_while_it_fades_out_goes_on_fading() {
    let mut game = studio();
    let voice = ask(&mut game, |sounds| sounds.play("ramp"));
    game.listen(0.5);
    ask(&mut game, |sounds| sounds.stop(voice, 5.0));
    game.listen(0.1);
    ask(&mut game, |sounds| sounds.pause(voice));
    game.listen(0.1);
    assert_eq!(loudest(&mut game), 0.0);
    ask(&mut game, |sounds| sounds.resume(voice));
    assert!(game.listen(0.1).last().unwrap()[0] > 0.1);
}
