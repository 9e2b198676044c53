//! Who plays, on which devices, and where.

use std::cmp::Ordering;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};

use super::Seat;
use crate::Result;
use crate::controls::Devices;

const USAGE: &str = "give no arguments for two players in one window, `PORT PEER` to play online, as in \
                     `7000 192.168.1.5:7000`, or `sync-test`";

/// Who takes part in a [`Rollback`](super::Rollback) game.
#[derive(Debug)]
pub struct Players {
    /// The players at this machine.
    pub(super) seats: Vec<(Seat, Devices)>,
    pub(super) connection: Connection,
}

#[derive(Debug)]
pub(super) enum Connection {
    None,
    SyncTest,
    Peer(UdpSocket, SocketAddr),
}

impl Players {
    /// Reads the program's arguments.
    ///
    /// | Arguments | Give |
    /// |---|---|
    /// | none | two [`local`](Self::local) players, each with half of the keyboard and a gamepad |
    /// | `sync-test` | the same two in a [`sync_test`](Self::sync_test) |
    /// | `PORT PEER` | a game [`online`](Self::online) |
    /// | `PORT PEER SEAT` | the same, in seat 0 or 1 |
    ///
    /// # Errors
    /// If they are none of those, or wherever `online` fails.
    pub fn from_args() -> Result<Players> {
        let arguments = std::env::args_os().skip(1);
        Players::parse(arguments.map(|argument| argument.to_string_lossy().into_owned()))
    }

    /// Like [`from_args`](Self::from_args), for words from elsewhere, such as a text field.
    ///
    /// # Errors
    /// Wherever `from_args` fails.
    pub fn parse(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Players> {
        let halves =
            [Devices::KEYBOARD_LEFT | Devices::pad(0), Devices::KEYBOARD_RIGHT | Devices::pad(1)];
        let words: Vec<_> = words.into_iter().collect();
        let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
        let (port, peer, seat) = match words[..] {
            [] => return Ok(Players::local(halves)),
            ["sync-test"] => return Ok(Players::sync_test(halves)),
            [port, peer] => (port, peer, None),
            [port, peer, "0"] => (port, peer, Some(Seat(0))),
            [port, peer, "1"] => (port, peer, Some(Seat(1))),
            [_, _, seat] => return Err(format!("the seat is 0 or 1, not `{seat}`").into()),
            _ => return Err(USAGE.into()),
        };
        let port = port.parse().map_err(|_| format!("`{port}` is not a port; {USAGE}"))?;
        Players::connect(port, peer, seat)
    }

    /// Players at this machine, in seats from 0 up. There is no delay, and no tick is run again.
    pub fn local(devices: impl IntoIterator<Item = Devices>) -> Players {
        Players { seats: (0..).map(Seat).zip(devices).collect(), connection: Connection::None }
    }

    /// Local players in ggrs's SyncTest, which goes back seven ticks before each tick, and compares the
    /// checksums. If the rules are not deterministic, the game stops with a
    /// [`desync`](super::Session::desync).
    pub fn sync_test(devices: impl IntoIterator<Item = Devices>) -> Players {
        Players { connection: Connection::SyncTest, ..Players::local(devices) }
    }

    /// One player here, with every device, against one at `peer`, such as `"192.168.1.5:7000"`. This
    /// game listens on the UDP port `port`.
    ///
    /// The lower port has seat 0, or with equal ports the lower address. A router that translates
    /// addresses can make the two games disagree on that, so across one, name the seats.
    ///
    /// # Errors
    /// If `peer` is not an address with a port, or is this game itself, or if the port is taken.
    pub fn online(port: u16, peer: &str) -> Result<Players> {
        Players::connect(port, peer, None)
    }

    /// Like [`online`](Self::online), with a socket that you have opened, and a seat that the two games
    /// have agreed on.
    ///
    /// # Errors
    /// If the seat is not 0 or 1, or if the system refuses to make the socket non-blocking.
    pub fn with_socket(socket: UdpSocket, peer: SocketAddr, seat: Seat) -> Result<Players> {
        if seat.0 > 1 {
            return Err(format!("the seat is 0 or 1, not `{}`", seat.0).into());
        }
        socket.set_nonblocking(true)?;
        Ok(Players {
            seats: vec![(seat, Devices::ANY)],
            connection: Connection::Peer(socket, peer),
        })
    }

    fn connect(port: u16, peer: &str, seat: Option<Seat>) -> Result<Players> {
        let peer = resolve(peer)?;
        if port == 0 || peer.port() == 0 {
            return Err("no game can be reached at port 0; choose one such as 7000".into());
        }
        let seat = seat.map_or_else(|| seat_by_address(port, peer), Ok)?;
        let socket = UdpSocket::bind((interface_for(peer), port))
            .map_err(|error| format!("cannot listen on port {port}: {error}; choose another"))?;
        Players::with_socket(socket, peer, seat)
    }
}

/// IPv4 comes first, so that two games which both name `localhost` find each other.
fn resolve(peer: &str) -> Result<SocketAddr> {
    let advice = "give a host and a port, as in `192.168.1.5:7000`";
    let addresses = peer
        .to_socket_addrs()
        .map_err(|error| format!("`{peer}` is not the address of a peer: {error}; {advice}"))?;
    let address = addresses.min_by_key(SocketAddr::is_ipv6);
    Ok(address.ok_or_else(|| format!("`{peer}` has no address; {advice}"))?)
}

/// A game against this same machine is not opened to the network.
fn interface_for(peer: SocketAddr) -> IpAddr {
    match peer.ip() {
        own if own.is_loopback() => own,
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    }
}

fn seat_by_address(port: u16, peer: SocketAddr) -> Result<Seat> {
    let mut order = port.cmp(&peer.port());
    if order.is_eq() {
        // This sends nothing. It makes the system choose the address that the peer will see.
        let probe = UdpSocket::bind((interface_for(peer), 0))?;
        probe.connect(peer).map_err(|error| format!("cannot reach {peer}: {error}"))?;
        order = probe.local_addr()?.ip().cmp(&peer.ip());
    }
    match order {
        Ordering::Less => Ok(Seat(0)),
        Ordering::Greater => Ok(Seat(1)),
        Ordering::Equal => {
            Err(format!("{peer} is this game itself; two games on one machine need two ports")
                .into())
        }
    }
}
