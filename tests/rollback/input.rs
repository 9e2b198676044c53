//! Each press reaches the rules once.

use runaway::controls::Devices;
use runaway::prelude::*;
use runaway::rollback::*;

use crate::pair::*;

/// The ticks in which seat 0 pressed, and how often it released.
#[derive(Resource, Clone, Default)]
struct Log {
    presses: Vec<u64>,
    releases: usize,
    last_held: u64,
}

#[update]
fn note(pad: &Pad, seat: &Seat, time: &Time, log: &mut Log) {
    if seat.0 == 0 {
        log.presses.extend(pad.act.pressed().then_some(time.tick()));
        log.releases += usize::from(pad.act.released());
        log.last_held = if pad.act.down() { time.tick() } else { log.last_held };
    }
}

fn logging() -> Rollback<Pad> {
    let rules = |world: &mut World| {
        spawn_players(world);
        world.insert_resource(Log::default());
        Ok(systems![note])
    };
    Rollback::new(rules).show_resource::<Log>()
}

fn log(game: &Headless) -> &Log {
    game.world().resource()
}

#[test]
fn each_press_counts_once_and_a_second_has_sixty_ticks_at_any_frame_rate() {
    for frames_a_second in [5, 30, 60, 145, 1000] {
        for players in [Players::local([Devices::ANY]), Players::sync_test([Devices::ANY])] {
            let mut game = start(logging(), players);
            for frame in 0..frames_a_second {
                if frame % (frames_a_second / 5) == 0 {
                    game.tap(Key::Space);
                }
                game.step(1.0 / frames_a_second as f32).unwrap();
            }
            game.step(TICK / 2.0).unwrap();
            let counts = (log(&game).presses.len(), log(&game).releases, session(&game).tick());
            assert_eq!(counts, (5, 5, 60), "at {frames_a_second} frames a second");
        }
    }
}

#[test]
fn presses_made_while_the_peer_holds_up_a_tick_are_neither_lost_nor_doubled() {
    let mut games = pair(logging);
    run_to(&mut games[0], 8);
    // The first goes with the tick that is held up, and the second must wait for the one after.
    for _ in 0..2 {
        games[0].tap(Key::Space);
        (0..20).for_each(|_| _ = games[0].step(TICK).unwrap());
    }
    assert_eq!(session(&games[0]).tick(), 8);
    confirm(&mut games, 30);
    assert_eq!(games.each_ref().map(|game| &log(game).presses[..]), [[9, 10]; 2]);
}

#[test]
fn a_guess_keeps_a_button_held_and_does_not_press_it_again() {
    let mut games = pair(logging);
    run_to(games[0].press(Key::Space), 1);
    until(|| {
        games[1].step(TICK).unwrap();
        session(&games[1]).tick() >= 7 && session(&games[1]).confirmed_tick() == 1
    });
    assert_eq!(log(&games[1]).presses, [1]);
    assert_eq!(log(&games[1]).last_held, session(&games[1]).tick());
}

#[test]
fn input_is_two_ticks_late_online_and_what_is_pressed_while_waiting_is_dropped() {
    let mut games = strangers(|_| logging().timeout(PATIENCE));
    games[0].tap(Key::Space).step(0.2).unwrap();
    assert_eq!((session(&games[0]).status(), session(&games[0]).tick()), (Status::Waiting, 0));
    connect(&mut games);
    run_to(&mut games[0], 3);
    games[0].tap(Key::Space);
    confirm(&mut games, 20);
    assert_eq!(games.each_ref().map(|game| &log(game).presses[..]), [[4 + 2]; 2]);
}
