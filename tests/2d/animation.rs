//! Frame animation: which frame a sprite shows when.

use crate::sheets::*;
use crate::stage::*;

/// How long most frames last here.
const BEAT: f32 = 0.125;

const TAGS: &str = r#"{"name": "slow", "from": 3, "to": 4, "direction": "forward"},
    {"name": "back", "from": 0, "to": 2, "direction": "reverse"},
    {"name": "sway", "from": 0, "to": 2, "direction": "pingpong", "repeat": "2"},
    {"name": "dip", "from": 0, "to": 2, "direction": "pingpong_reverse"},
    {"name": "twice", "from": 1, "to": 2, "repeat": "2"},
    {"name": "endless", "from": 1, "to": 2, "repeat": "0"}"#;

fn assets() -> Assets {
    let frames = [("run_10", 125), ("run_2", 125), ("run_1", 125), ("sit", 125), ("nap", 375)];
    sheet(&std::thread::current().name().unwrap().replace(':', "-"), &strip(&frames, TAGS))
}

struct Player {
    world: World,
    entity: Entity,
}

impl Player {
    fn of(sprite: Sprite, clip: impl Into<Clip>) -> Player {
        let mut world = animated_world();
        world.insert_resource(assets());
        let entity = world.spawn((sprite, Animation::new(clip)));
        Player { world, entity }
    }

    fn new(clip: impl Into<Clip>) -> Player {
        Player::of(Sprite::atlas("sheet.json"), clip)
    }

    fn animation(&mut self) -> &mut Animation {
        self.world.get_mut(self.entity).unwrap()
    }

    fn after(&mut self, dt: f32) -> usize {
        self.world.update(dt);
        self.world.get::<Sprite>(self.entity).unwrap().frame.index().unwrap()
    }

    /// The frame now, and after each of the next beats.
    fn beats<const N: usize>(&mut self) -> [usize; N] {
        std::array::from_fn(|n| self.after(if n == 0 { 0.0 } else { BEAT }))
    }
}

#[test]
fn a_tag_shows_each_frame_for_its_duration() {
    assert_eq!(Player::new("slow").beats(), [3, 4, 4, 4, 3, 4]);
}

#[test]
fn a_tag_has_its_direction() {
    assert_eq!(Player::new("back").beats(), [2, 1, 0, 2, 1]);
    assert_eq!(Player::new("dip").beats(), [2, 1, 0, 1, 2, 1]);
}

#[test]
fn a_tag_stops_after_its_repeats() {
    assert_eq!(Player::new("twice").beats(), [1, 2, 1, 2, 2, 2]);
    assert_eq!(Player::new("sway").beats(), [0, 1, 2, 1, 0, 0, 0]);
    assert_eq!(Player::new("endless").beats(), [1, 2, 1, 2, 1, 2]);
}

#[test]
fn a_clips_own_mode_and_rate_win_over_the_tags() {
    assert_eq!(Player::new(Clip::from("twice").mode(PlayMode::Loop)).beats(), [1, 2, 1, 2, 1]);
    assert_eq!(Player::new(Clip::from("slow").fps(8.0)).beats(), [3, 4, 3, 4]);
}

#[test]
fn a_prefix_plays_in_natural_order() {
    assert_eq!(Player::new("run_").beats(), [2, 1, 0, 2]);
}

#[test]
fn a_clip_from_code_shows_its_frames() {
    assert_eq!(Player::new(Clip::frames([3, 0, 0, 1])).beats(), [3, 0, 0, 1, 3]);
}

#[test]
fn a_clip_of_names_has_the_durations_of_those_frames() {
    let mut player = Player::new(Clip::frames(["nap", "sit"]));
    let names = [0.25, BEAT].map(|dt| {
        player.world.update(dt);
        player.world.get::<Sprite>(player.entity).unwrap().frame.name()
    });
    assert_eq!(names, [Some("nap"), Some("sit")]);
}

#[test]
fn a_grid_loops_over_all_cells_at_ten_a_second() {
    let mut player = Player::of(Sprite::new("sheet.png").grid(Grid::new(20, 32)), Clip::default());
    assert_eq!([0.09, 0.01, 0.1, 0.1].map(|dt| player.after(dt)), [0, 1, 2, 0]);
}

const MODES: [(PlayMode, [usize; 8]); 6] = [
    (PlayMode::Once, [0, 1, 2, 3, 3, 3, 3, 3]),
    (PlayMode::OnceReversed, [3, 2, 1, 0, 0, 0, 0, 0]),
    (PlayMode::Loop, [0, 1, 2, 3, 0, 1, 2, 3]),
    (PlayMode::LoopReversed, [3, 2, 1, 0, 3, 2, 1, 0]),
    (PlayMode::PingPong, [0, 1, 2, 3, 2, 1, 0, 1]),
    (PlayMode::PingPongReversed, [3, 2, 1, 0, 1, 2, 3, 2]),
];

#[test]
fn each_mode_has_its_order() {
    for (mode, order) in MODES {
        assert_eq!(Player::new(Clip::from(0..4).mode(mode)).beats(), order, "{mode:?}");
    }
}

#[test]
fn a_single_frame_stays_in_each_mode() {
    for (mode, _) in MODES {
        assert_eq!(Player::new(Clip::frames([2]).mode(mode)).beats(), [2; 4], "{mode:?}");
    }
}

#[test]
fn playing_the_running_clip_does_not_restart_it() {
    let mut player = Player::new("back");
    player.after(BEAT);
    player.animation().play("back");
    assert_eq!(player.beats(), [1, 0]);
}

#[test]
fn playing_another_clip_starts_it_afresh() {
    let mut player = Player::new("back");
    player.after(1.5 * BEAT);
    player.animation().play("slow");
    assert_eq!(player.after(0.75 * BEAT), 3);
}

#[test]
fn a_pause_holds_the_frame_and_its_time() {
    let mut player = Player::new(0..4);
    player.after(1.5 * BEAT);
    player.animation().pause();
    assert_eq!(player.beats(), [1; 3]);
    player.animation().resume();
    assert_eq!(player.after(0.5 * BEAT), 2);
}

#[test]
fn speed_is_a_factor_on_time() {
    for (speed, order) in [(2.0, [0, 2, 0]), (0.5, [0, 0, 1]), (-1.0, [0; 3]), (f32::NAN, [0; 3])] {
        let mut player = Player::new(0..4);
        player.animation().speed = speed;
        assert_eq!(player.beats(), order, "at {speed}");
    }
}

#[test]
fn the_end_comes_once_when_the_last_frame_is_over() {
    let mut player = Player::new("twice");
    let ends = [3.5 * BEAT, 0.5 * BEAT, 9.0].map(|dt| notes(|| player.after(dt)).join(","));
    assert_eq!(ends, ["", "clip twice", ""]);
}

#[test]
fn a_restarted_clip_ends_again() {
    let mut player = Player::new("twice");
    player.after(9.0);
    player.animation().restart();
    assert_eq!(notes(|| player.after(9.0)), ["clip twice"]);
}

fn once() -> Clip {
    Clip::from(0..3).mode(PlayMode::Once)
}

#[test]
fn playing_a_clip_that_has_ended_leaves_it_on_its_last_frame_and_sends_no_event() {
    let mut player = Player::new(once());
    player.after(9.0);
    player.animation().play(once());
    assert_eq!(notes(|| assert_eq!(player.beats(), [2; 5])), NOTHING);
    assert!(player.animation().is_finished());
}

#[test]
fn a_clip_that_has_ended_replays_after_a_restart_or_another_clip() {
    let ways: [fn(&mut Animation); 2] = [Animation::restart, |animation| animation.play("slow")];
    for start_afresh in ways {
        let mut player = Player::new(once());
        player.after(9.0);
        start_afresh(player.animation());
        player.animation().play(once());
        assert_eq!(notes(|| assert_eq!(player.beats(), [0, 1, 2, 2])), ["clip "]);
    }
}

#[test]
fn a_loop_never_ends() {
    assert_eq!(notes(|| Player::new("back").after(1000.0)), NOTHING);
}

#[test]
fn one_long_frame_equals_many_short_ones() {
    for (mode, _) in MODES {
        for repeat in [3, 1000] {
            let clip = Clip::from(1..5).mode(mode).repeat(repeat);
            let (mut long, mut short) = (Player::new(clip.clone()), Player::new(clip));
            long.after(333.0 / 32.0);
            (0..333).for_each(|_| _ = short.after(1.0 / 32.0));
            assert_eq!(long.beats::<12>(), short.beats(), "{mode:?} {repeat} times");
        }
    }
}

#[test]
fn a_wrong_clip_is_logged_once_with_the_nearest() {
    let test = "animation::a_wrong_clip_is_logged_once_with_the_nearest";
    assert_logs_once(test, &["`endles_`", "sheet.json", "`endless`"], || {
        let mut game = game_of(assets());
        game.spawn((Sprite::atlas("sheet.json"), Animation::new("endles_")));
        (0..3).for_each(|_| _ = game.draw());
    });
}
