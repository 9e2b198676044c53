//! Events on single frames of a clip.

use runaway::animation::FrameEvent;

use crate::sheets::*;
use crate::stage::*;

#[on_event]
fn note_frame(event: &FrameEvent) {
    note!("{} {}", event.name, event.frame);
}

fn empty_world() -> World {
    let mut world = animated_world();
    world.insert_resource(Assets::new());
    world.add_system(systems![note_frame]);
    world
}

fn world_playing(animation: Animation) -> (World, Entity) {
    let mut world = empty_world();
    let entity = world.spawn((Sprite::default().grid(Grid::new(1, 1)), animation));
    (world, entity)
}

/// Four frames of an eighth of a second, which are not the first of their sheet.
fn walk() -> Clip {
    Clip::frames([5, 6, 7, 8]).fps(8.0).named("walk")
}

fn with_event_on_each_frame(clip: Clip) -> Animation {
    (0..4).fold(Animation::new(clip), |animation, frame| animation.event("walk", frame, "at"))
}

#[test]
fn each_frame_that_is_reached_sends_its_event_once_at_any_rate_speed_and_mode() {
    let cases: [(PlayMode, &[usize], bool); 6] = [
        (PlayMode::Once, &[0, 1, 2, 3], false),
        (PlayMode::OnceReversed, &[3, 2, 1, 0], false),
        (PlayMode::Loop, &[0, 1, 2, 3], true),
        (PlayMode::LoopReversed, &[3, 2, 1, 0], true),
        (PlayMode::PingPong, &[0, 1, 2, 3, 2, 1], true),
        (PlayMode::PingPongReversed, &[3, 2, 1, 0, 1, 2], true),
    ];
    for (mode, lap, loops) in cases {
        for (updates, speed) in [(1, 1), (7, 1), (500, 1), (3, 41), (200, 41)] {
            let animation = with_event_on_each_frame(walk().mode(mode)).speed(speed as f32);
            let (mut world, _) = world_playing(animation);
            // It ends in the middle of a frame.
            let seconds = 2.0625 / updates as f32;
            let found = notes(|| (0..updates).for_each(|_| world.update(seconds)));

            let reached = if loops { 1 + 33 * speed / 2 } else { 4 };
            let mut expected: Vec<_> =
                lap.iter().cycle().take(reached).map(|frame| format!("at {frame}")).collect();
            expected.extend((!loops).then(|| "clip walk".to_owned()));
            assert_eq!(found, expected, "{mode:?} in {updates} updates at speed {speed}");
        }
    }
}

#[test]
fn events_outlast_a_change_of_clip_and_come_again_after_a_restart() {
    let (mut world, entity) = world_playing(Animation::new(0..2).event("walk", 0, "step"));
    let mut after = |change: fn(&mut Animation)| {
        change(world.get_mut(entity).unwrap());
        notes(|| world.update(0.01))
    };
    assert_eq!(after(|_| {}), NOTHING);
    assert_eq!(after(|animation| animation.play(walk())), ["step 0"]);
    assert_eq!(after(|animation| animation.play(walk())), NOTHING);
    assert_eq!(after(Animation::restart), ["step 0"]);
}

#[test]
fn a_save_neither_repeats_nor_loses_an_event() {
    let (mut world, _) = world_playing(with_event_on_each_frame(walk()));
    let mut found = Vec::new();
    for _ in 0..11 {
        let save = world.save().unwrap();
        world = empty_world();
        world.resume(&save).unwrap();
        found.extend(notes(|| world.update(0.05)));
    }
    assert_eq!(found, ["at 0", "at 1", "at 2", "at 3", "at 0"]);
}

#[test]
fn a_level_names_events_and_an_animation_without_any_saves_none() {
    let mut world = empty_world();
    let level = r#"(entities: [(
        Sprite: (grid: (w: 1, h: 1)),
        Animation: (clip: (frames: [0, 1, 2]), events: [(frame: 1, name: "hit")]),
    )])"#;
    world.load(level).unwrap();
    assert_eq!(notes(|| world.update(0.15)), ["hit 1"]);

    let (mut world, _) = world_playing(Animation::new(walk()));
    world.update(0.2);
    let save = world.save().unwrap();
    assert!(!save.contains("events: [(") && !save.contains("announced"), "{save}");
}

#[test]
fn an_event_past_the_end_of_its_clip_is_logged_once() {
    let test = "frame_events::an_event_past_the_end_of_its_clip_is_logged_once";
    assert_logs_once(test, &["`thud`", "frame 4", "`walk`", "only 4"], || {
        let (mut world, _) = world_playing(Animation::new(walk()).event("walk", 4, "thud"));
        assert_eq!(notes(|| (0..9).for_each(|_| world.update(0.125))), NOTHING);
    });
}

#[test]
fn an_absurd_speed_sends_10_000_events_and_one_message() {
    let test = "frame_events::an_absurd_speed_sends_10_000_events_and_one_message";
    assert_logs_once(test, &["10000 events", "speed"], || {
        let (mut world, _) =
            world_playing(Animation::new(walk()).event("walk", 2, "a").speed(1e30));
        for _ in 0..2 {
            assert_eq!(notes(|| world.update(STEP)).len(), 10_000);
        }
    });
}
