//! Two games in one thread, joined by sockets. One that is not stepped makes the other guess.

use std::net::UdpSocket;
use std::time::{Duration, Instant};

use runaway::controls::*;
use runaway::prelude::*;
use runaway::rollback::*;

pub const TICK: f32 = 1.0 / 60.0;
pub const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Component, Controls, Clone, Default)]
pub struct Pad {
    #[bind(Key::Space)]
    pub act: Action,
}

pub fn session(game: &Headless) -> &Session {
    game.world().resource()
}

pub fn start(rollback: Rollback<Pad>, players: Players) -> Headless {
    Game::new("Test", 800, 600).headless(|world| rollback.start(world, players)).unwrap()
}

pub fn spawn_players(world: &mut World) {
    world.spawn_batch([0, 1].map(|seat| (Seat(seat), Pad::default())));
}

/// Two games that have yet to hear of each other.
pub fn strangers(make: impl Fn(usize) -> Rollback<Pad>) -> [Headless; 2] {
    let sockets = [(); 2].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
    let addresses = sockets.each_ref().map(|socket| socket.local_addr().unwrap());
    let mut sockets = sockets.into_iter();
    [0, 1].map(|seat| {
        let players =
            Players::with_socket(sockets.next().unwrap(), addresses[1 - seat], Seat(seat));
        start(make(seat), players.unwrap())
    })
}

/// Two games that are ready for their first tick, with no input delay.
pub fn pair(make: impl Fn() -> Rollback<Pad>) -> [Headless; 2] {
    let mut games = strangers(|_| make().input_delay(0).timeout(PATIENCE));
    connect(&mut games);
    games
}

pub fn connect(games: &mut [Headless; 2]) {
    until(|| {
        games.iter_mut().for_each(|game| _ = game.step(0.0).unwrap());
        games.iter().all(|game| session(game).status() == Status::Playing)
    });
}

pub fn until(mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_done() {
        assert!(started.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_micros(200));
    }
}

/// The frames are half a tick long, so none goes past the goal.
pub fn run_to(game: &mut Headless, tick: u64) {
    until(|| {
        if session(game).tick() < tick {
            game.step(TICK / 2.0).unwrap();
        }
        session(game).tick() >= tick
    });
}

pub fn confirm(games: &mut [Headless; 2], tick: u64) {
    until(|| {
        games.iter_mut().for_each(|game| _ = game.step(TICK / 2.0).unwrap());
        games.iter().all(|game| session(game).confirmed_tick() >= tick)
    });
}
