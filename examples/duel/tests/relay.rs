//! A bad network between two games on this machine.

use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use runaway::Random;

/// Each game sends to a socket of its own here, and hears the other from it.
pub struct Relay {
    sockets: [UdpSocket; 2],
    games: [Option<SocketAddr>; 2],
    /// When each packet is due, and for which game.
    in_flight: Vec<(Instant, usize, Vec<u8>)>,
    random: Random,
    pub dropped: usize,
}

impl Relay {
    pub fn new() -> Relay {
        let sockets = [(); 2].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
        sockets.iter().for_each(|socket| socket.set_nonblocking(true).unwrap());
        Relay {
            sockets,
            games: [None; 2],
            in_flight: Vec::new(),
            random: Random::new(1),
            dropped: 0,
        }
    }

    pub fn address_for(&self, seat: usize) -> SocketAddr {
        self.sockets[seat].local_addr().unwrap()
    }

    /// Drops a tenth of the packets, and holds the others for 15 to 45 ms, which also reorders them.
    pub fn pump(&mut self) {
        let mut buffer = [0; 4096];
        for (seat, socket) in self.sockets.iter().enumerate() {
            while let Ok((length, sender)) = socket.recv_from(&mut buffer) {
                self.games[seat] = Some(sender);
                if self.random.chance(0.1) {
                    self.dropped += 1;
                } else {
                    let due =
                        Instant::now() + Duration::from_secs_f32(self.random.range(0.015..0.045));
                    self.in_flight.push((due, 1 - seat, buffer[..length].to_vec()));
                }
            }
        }
        for (_, seat, packet) in self.in_flight.extract_if(.., |(due, ..)| *due <= Instant::now()) {
            if let Some(game) = self.games[seat] {
                _ = self.sockets[seat].send_to(&packet, game);
            }
        }
    }
}
