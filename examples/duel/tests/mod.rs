//! Plays the example without a window, from a script.

mod network;
mod relay;

use std::sync::atomic::{AtomicU32, Ordering};

use runaway::controls::Devices;
use runaway::particles::Emitter;
use runaway::prelude::*;
use runaway::rollback::{Players, Rollback, Seat, Session, Status};

use crate::rules::{self, Cue, Round, Ship};
use crate::{Pad, duel, game, scene};

const TICKS: u64 = 420;
const HALVES: [Devices; 2] = [Devices::KEYBOARD_LEFT, Devices::KEYBOARD_RIGHT];
/// Up, left, right, fire and dash, for each seat.
const KEYS: [[Key; 5]; 2] = [
    [Key::W, Key::A, Key::D, Key::Space, Key::LeftShift],
    [Key::Up, Key::Left, Key::Right, Key::Enter, Key::RightShift],
];

/// Which of its keys a seat holds in a tick. Both fly to the top wall, and fight along it.
fn script(seat: usize, tick: u64) -> [bool; 5] {
    let (is_fighting, turn) = (tick > 50, tick / 15 + seat as u64);
    [
        !is_fighting,
        is_fighting && turn.is_multiple_of(4),
        is_fighting && turn % 4 == 2,
        is_fighting && tick % [20, 60][seat] < 3,
        is_fighting && tick % 130 == 40 * seat as u64,
    ]
}

fn hold_keys_for_the_next_tick(game: &mut Headless, seat: usize) {
    let tick = session(game).tick() + 1;
    for (key, is_held) in KEYS[seat].into_iter().zip(script(seat, tick)) {
        match (game.world().resource::<Input>().down(key), is_held) {
            (false, true) => _ = game.press(key),
            (true, false) => _ = game.release(key),
            _ => {}
        }
    }
}

fn session(game: &Headless) -> &Session {
    game.world().resource()
}

fn start(duel: Rollback<Pad>, players: Players) -> Headless {
    game().headless(|world| scene(world, duel, players)).unwrap()
}

fn play_a_frame(game: &mut Headless) {
    hold_keys_for_the_next_tick(game, 0);
    hold_keys_for_the_next_tick(game, 1);
    game.step(1.0 / 60.0).unwrap();
}

#[derive(Resource, Clone, Default, PartialEq, Debug)]
struct Tally {
    cues: Vec<Cue>,
    sounds: usize,
    bursts: usize,
}

#[on_event]
fn count_cues(cue: &Cue, tally: &mut Tally) {
    tally.cues.push(*cue);
}

#[late_update]
fn count_sounds(sounds: &Sounds, tally: &mut Tally) {
    tally.sounds += sounds.started().count();
}

#[on_add]
fn count_bursts(emitter: &Emitter, tally: &mut Tally) {
    tally.bursts += usize::from(emitter.despawn);
}

/// The script on the bare rules, with no session: the checksum at the end, and the cues on the way.
fn plain_run() -> (u64, Vec<Cue>) {
    let mut world = World::new();
    runaway::register_2d(&mut world);
    let rules = rules::fill(&mut world).unwrap();
    let rules = world.add_system(rules.fixed_step(1.0 / 60.0));
    world.insert_resource(Tally::default());
    world.add_system(systems![count_cues]);
    let mut pads = [Pad::default(), Pad::default()];
    for tick in 1..=TICKS {
        for (pad, &Seat(seat)) in world.view_mut::<(&mut Pad, &Seat)>() {
            let [up, left, right, fire, dash] = script(seat, tick);
            pads[seat].fly = vec2(f32::from(right) - f32::from(left), 0.0 - f32::from(up));
            pads[seat].fire.set(fire);
            pads[seat].dash.set(dash);
            *pad = pads[seat].clone();
        }
        world.tick(rules);
    }
    (world.checksum(), world.remove_resource::<Tally>().unwrap().cues)
}

#[test]
fn the_duel_passes_the_sync_test_and_no_sound_or_particle_repeats() {
    let mut games = [Players::sync_test(HALVES), Players::local(HALVES)].map(|players| {
        let mut game = start(duel(), players);
        game.world_mut().insert_resource(Tally::default());
        game.world_mut().add_system(systems![count_cues, count_sounds, count_bursts]);
        game
    });
    for frame in 1..=TICKS {
        games.iter_mut().for_each(play_a_frame);
        // The end of a round waits for its confirmation, and so comes later in a sync test.
        if games[1].world().resource::<Round>().scores == [0, 0] {
            assert!(games[0].frame().quads().eq(games[1].frame().quads()), "frame {frame} differs");
        }
    }
    let (checksum, cues) = plain_run();
    let hits = cues.iter().filter(|cue| matches!(cue, Cue::Hit(_))).count();
    assert!(hits >= 5, "the script must have a fight in it: {cues:?}");
    for game in &mut games {
        let rounds = game.world().resource::<Round>().scores.iter().sum::<u32>() as usize;
        assert_eq!(rounds, 1);
        let effects = cues.len() + rounds;
        let expected = Tally { cues: cues.clone(), sounds: effects, bursts: effects };
        assert_eq!(game.world().resource::<Tally>(), &expected);
        (0..7).for_each(|_| play_a_frame(game));
        assert_eq!(session(game).status(), Status::Playing);
        assert_eq!(session(game).checksum(TICKS), Some(checksum));
    }
    // The sync test goes back before each tick but the first eight.
    assert_eq!(games.each_ref().map(|game| session(game).rollbacks()), [TICKS + 7 - 8, 0]);
}

#[test]
fn the_sync_test_catches_a_rule_that_keeps_state_outside_the_world() {
    static CALLS: AtomicU32 = AtomicU32::new(0);

    #[update]
    fn jam_the_gun(ship: &mut Ship, time: &Time) {
        if time.tick() == 30 {
            ship.ammo = 1.0 / CALLS.fetch_add(1, Ordering::Relaxed).max(1) as f32;
        }
    }

    let flawed = Rollback::new(|world| Ok(rules::fill(world)?.with(systems![jam_the_gun])));
    let mut game = start(flawed.show_resource::<Round>(), Players::sync_test(HALVES));
    (0..40).for_each(|_| play_a_frame(&mut game));
    assert_eq!((session(&game).status(), session(&game).desync()), (Status::Failed, Some(30)));
    game.widget("Out of sync since tick 30").unwrap();
}
