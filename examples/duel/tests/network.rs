//! Two processes play the script through a bad network. Each is this test's own program, started again.

use std::io::{BufRead, BufReader};
use std::net::UdpSocket;
use std::process::{Child, Command, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use runaway::rollback::{Players, Seat};

use super::relay::Relay;
use super::{TICKS, duel, game, hold_keys_for_the_next_tick, plain_run, session};

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(180);
/// The variable that gives a process its seat and the relay's address.
const ROLE: &str = "DUEL_TEST_ROLE";
const RESULT: &str = "checksum and rollbacks: ";

#[test]
fn two_processes_agree_through_a_bad_network() {
    if let Ok(role) = std::env::var(ROLE) {
        return play(&role);
    }
    let mut relay = Relay::new();
    let mut processes = [0, 1].map(|seat| Process::start(seat, &relay));
    let readers = processes.each_mut().map(Process::read_result);
    while !readers.iter().all(JoinHandle::is_finished) {
        for Process(child) in &mut processes {
            assert_eq!(child.try_wait().unwrap(), None, "a process has failed or given up");
        }
        relay.pump();
        thread::sleep(Duration::from_millis(1));
    }
    let [first, second] = readers.map(|reader| reader.join().unwrap());
    let (checksum, _) = plain_run();
    assert_eq!([first.0, second.0], [checksum; 2]);
    assert!(first.1 + second.1 >= 10, "there were only {} and {} rollbacks", first.1, second.1);
    assert!(relay.dropped > 0);
    println!("{} and {} rollbacks, and {} packets dropped", first.1, second.1, relay.dropped);
}

/// It goes on after its report until it is ended, since the other may still need its input.
fn play(role: &str) {
    let (seat, relay) = role.split_once(' ').unwrap();
    let seat = seat.parse().unwrap();
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    let players = Players::with_socket(socket, relay.parse().unwrap(), Seat(seat)).unwrap();
    // With no delay, whoever runs a tick first must guess, however slow the machine is.
    let duel = duel().input_delay(0).timeout(PATIENCE);
    // Drawing is left out, as it would take most of the time.
    let mut game = game().headless(|world| duel.start(world, players)).unwrap();
    let (started, mut has_reported) = (Instant::now(), false);
    while started.elapsed() < PATIENCE {
        hold_keys_for_the_next_tick(&mut game, seat);
        // A little less than a tick, so that no frame has two.
        game.step(0.016).unwrap();
        let session = session(&game);
        assert_eq!(session.desync(), None);
        if let Some(checksum) = session.checksum(TICKS).filter(|_| !has_reported) {
            println!("{RESULT}{checksum} {}", session.rollbacks());
            has_reported = true;
        }
        thread::sleep(Duration::from_millis(1));
    }
}

struct Process(Child);

impl Process {
    fn start(seat: usize, relay: &Relay) -> Process {
        let name = "tests::network::two_processes_agree_through_a_bad_network";
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args([name, "--exact", "--nocapture"]).stdout(Stdio::piped());
        Process(command.env(ROLE, format!("{seat} {}", relay.address_for(seat))).spawn().unwrap())
    }

    fn read_result(&mut self) -> JoinHandle<(u64, u64)> {
        let mut lines = BufReader::new(self.0.stdout.take().unwrap()).lines();
        thread::spawn(move || {
            let result = lines.find_map(|line| Some(line.ok()?.split_once(RESULT)?.1.to_owned()));
            let result = result.expect("a process ended without a result");
            let (checksum, rollbacks) = result.split_once(' ').unwrap();
            (checksum.parse().unwrap(), rollbacks.parse().unwrap())
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
