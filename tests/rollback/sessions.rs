//! How a session starts, and the ways in which it goes wrong.

use std::net::UdpSocket;
use std::time::Duration;

use runaway::controls::Devices;
use runaway::prelude::*;
use runaway::rollback::*;

use crate::pair::*;

fn empty() -> Rollback<Pad> {
    Rollback::new(|_| Ok(systems![]))
}

#[test]
fn a_silent_peer_interrupts_the_game_and_then_is_disconnected() {
    let mut games = pair(empty);
    let status_after_a_frame = |game: &mut Headless| {
        game.step(TICK).unwrap();
        session(game).status()
    };
    until(|| status_after_a_frame(&mut games[0]) == Status::Interrupted);
    confirm(&mut games, 20);
    connect(&mut games);

    let mut games = strangers(|_| empty().timeout(Duration::from_millis(600)));
    until(|| {
        games.iter_mut().for_each(|game| _ = game.step(0.0).unwrap());
        session(&games[0]).status() != Status::Waiting
    });
    until(|| status_after_a_frame(&mut games[0]) == Status::Disconnected);
    let last_tick = session(&games[0]).tick();
    games[0].step(0.2).unwrap();
    assert_eq!(session(&games[0]).tick(), last_tick);
}

#[test]
fn the_game_that_is_ahead_lets_the_other_catch_up() {
    let mut games = pair(empty);
    run_to(&mut games[0], 6);
    until(|| {
        games.iter_mut().for_each(|game| _ = game.step(TICK / 2.0).unwrap());
        session(&games[0]).tick() <= session(&games[1]).tick() + 3
    });
}

#[test]
fn both_games_report_a_desync_at_the_first_comparison_after_it() {
    #[update]
    fn drift(place: &mut Transform, seat: &Seat, time: &Time) {
        if time.tick() == 25 {
            place.position.x = seat.0 as f32;
        }
    }
    let mut games = strangers(|seat| {
        let rules = move |world: &mut World| {
            world.spawn((Transform::default(), Seat(seat)));
            Ok(systems![drift])
        };
        Rollback::new(rules).timeout(PATIENCE)
    });
    confirm(&mut games, 60);
    assert_eq!(games.each_ref().map(|game| session(game).desync()), [Some(30); 2]);
    let agree = |tick| session(&games[0]).checksum(tick) == session(&games[1]).checksum(tick);
    assert!(agree(24) && !agree(25));
}

#[test]
fn packets_that_are_not_of_the_protocol_are_ignored() {
    let [own, peer] = [(); 2].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
    peer.connect(own.local_addr().unwrap()).unwrap();
    let players = Players::with_socket(own, peer.local_addr().unwrap(), Seat(0)).unwrap();
    let mut game = start(empty(), players);
    for packet in [&[][..], b"hello", &[0xff; 5000]] {
        peer.send(packet).unwrap();
        game.step(TICK).unwrap();
    }
    assert_eq!(session(&game).status(), Status::Waiting);
}

#[test]
fn the_game_with_the_lower_port_has_the_first_seat() {
    // Another program may take a port between its release here and its use.
    until(|| {
        let sockets = [(); 2].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
        let mut ports = sockets.map(|socket| socket.local_addr().unwrap().port());
        ports.sort();
        let open = |own: u16, peer| Players::parse([own.to_string(), format!("127.0.0.1:{peer}")]);
        let (Ok(low), Ok(high)) = (open(ports[0], ports[1]), open(ports[1], ports[0])) else {
            return false;
        };
        let mut games = [low, high].map(|players| start(empty().timeout(PATIENCE), players));
        connect(&mut games);
        assert_eq!(games.each_ref().map(|game| session(game).is_local(Seat(0))), [true, false]);
        true
    });
}

#[test]
fn wrong_arguments_are_refused_with_their_cause() {
    let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    for (arguments, cause) in [
        ("7000".to_owned(), "`PORT PEER`"),
        (format!("70000 127.0.0.1:{port}"), "`70000` is not a port"),
        (format!("0 127.0.0.1:{port}"), "port 0"),
        ("7000 127.0.0.1".to_owned(), "give a host and a port"),
        (format!("7000 127.0.0.1:{port} 2"), "the seat is 0 or 1"),
        (format!("{port} 127.0.0.1:{port}"), "this game itself"),
        (format!("{port} 127.0.0.1:{port} 1"), "cannot listen on port"),
    ] {
        let error = Players::parse(arguments.split(' ')).unwrap_err().to_string();
        assert!(error.contains(cause), "{arguments}: {error}");
    }
}

#[test]
fn a_session_that_cannot_work_is_refused_at_its_start() {
    #[derive(Component)]
    struct Unique;

    let mut game = Game::new("Test", 800, 600).headless(|_| {}).unwrap();
    let mut start = |rollback: Rollback<Pad>, players: usize| {
        let outcome = rollback.start(game.world_mut(), Players::local(vec![Devices::ANY; players]));
        outcome.map_or_else(|error| error.to_string(), |()| String::new())
    };
    let unique = Rollback::new(|world| {
        world.spawn(Unique);
        Ok(systems![])
    });
    assert!(start(unique, 1).contains("Unique"));
    assert!(start(empty(), 0).contains("needs a player"));
    assert!(start(empty().input_delay(31), 1).contains("at most 30"));
    assert_eq!(start(empty(), 1), "");
    assert!(start(empty(), 1).contains("already"));
}
