//! Keeping new sounds from being heard, as a replay or a rollback does.

use runaway::Channel;

use crate::sound::{ask, assert_level_after, loudest, studio, wav};
use crate::stage::*;

/// Afterwards, only the music `ramp` and a loop of `eighth` at half volume should be playing.
fn make_noise(sounds: &mut Sounds) {
    sounds.play("half");
    sounds.play_music("half");
    sounds.play_music("ramp");
    let [kept, stopped] = ["eighth", "half"].map(|name| sounds.play(Playback::new(name).looped()));
    sounds.fade(kept, 0.5, 9.0);
    sounds.stop(stopped, 9.0);
}

#[test]
fn only_music_and_loops_outlast_suppression_and_they_start_when_it_ends() {
    let mut game = studio();
    ask(&mut game, |sounds| (sounds.set_suppressed(true), make_noise(sounds)));
    game.draw();
    assert_eq!(loudest(&mut game), 0.0);
    ask(&mut game, |sounds| sounds.set_suppressed(false));
    assert_level_after(&mut game, 0.1, 0.1 + 0.0625);
}

#[test]
fn suppression_may_cover_a_part_of_a_frame() {
    let mut game = studio();
    ask(&mut game, |sounds| {
        sounds.play("eighth");
        sounds.set_suppressed(true);
        make_noise(sounds);
        sounds.set_suppressed(false);
        sounds.play("eighth");
    });
    assert_level_after(&mut game, 0.1, 0.25 + 0.1 + 0.0625);
}

#[test]
fn what_was_playing_goes_on_while_suppressed_and_can_be_stopped() {
    let mut game = studio();
    let voice = ask(&mut game, |sounds| (sounds.play_music("ramp"), sounds.play("half")).1);
    game.listen(0.1);
    ask(&mut game, |sounds| (sounds.set_suppressed(true), sounds.play_music("ramp")));
    assert_level_after(&mut game, 0.1, 0.5 + 0.2);
    ask(&mut game, |sounds| sounds.stop(voice, 0.05));
    assert_level_after(&mut game, 0.1, 0.3);
}

#[test]
fn a_game_reads_the_same_whether_or_not_it_is_heard() {
    let folder = folder("suppressed-sounds", &[("beep.wav", &wav())]);
    let readings = |is_suppressed: bool, is_recorded: bool| {
        let mut game = game_in(&folder);
        if is_recorded {
            game.record_sound();
        }
        let mut read = || {
            let from_sounds = ask(&mut game, |sounds| {
                sounds.set_suppressed(is_suppressed);
                sounds.set_volume(Channel::Music, sounds.volume(Channel::Music) / 2.0);
                let voices =
                    [sounds.play("beep.wav"), sounds.play_music("a.ogg"), sounds.play("b.ogg")];
                (voices, sounds.started().collect::<Vec<_>>(), sounds.volume(Channel::Music))
            });
            game.listen(0.1);
            let assets = game.assets();
            (from_sounds, assets.get::<Sound>("beep.wav").is_some(), assets.errors().len())
        };
        [read(), read()]
    };
    let heard = readings(false, true);
    assert_eq!(readings(true, true), heard);
    assert_eq!(readings(false, false), heard);
}
