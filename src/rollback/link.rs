//! The ggrs session, which decides what the simulation does next, and its socket.

use std::io::ErrorKind;
use std::marker::PhantomData;
use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

use ggrs::{
    DesyncDetection, GgrsError, GgrsEvent, GgrsRequest, InputPredictor, InputStatus, Message,
    NonBlockingSocket, P2PSession, PlayerType, SessionBuilder, SyncTestSession,
};

use super::players::Connection;
use super::session::{Session, Status};
use super::{MAX_PREDICTION, Seat, TICKS_PER_SECOND};
use crate::Result;
use crate::controls::{Controls, Devices};

const SYNC_TEST_DISTANCE: usize = MAX_PREDICTION - 1;
const TICKS_BETWEEN_COMPARISONS: u32 = 10;

/// Tells ggrs the types of a game with the controls `C`.
pub(super) struct Types<C>(PhantomData<C>);

impl<C: Controls + Default> ggrs::Config for Types<C> {
    type Input = C::Packed;
    type InputPredictor = Types<C>;
    // The simulation keeps the snapshots, so that it can use their memory again.
    type State = ();
    type Address = SocketAddr;
}

/// To repeat the last input as it is would repeat its presses in every guessed tick.
impl<C: Controls + Default> InputPredictor<C::Packed> for Types<C> {
    fn predict(previous: C::Packed) -> C::Packed {
        let mut controls = C::default();
        controls.unpack(previous);
        controls.keep_holding();
        controls.pack()
    }
}

pub(super) enum Link<C: Controls + Default> {
    Local,
    SyncTest(Box<SyncTestSession<Types<C>>>),
    Online(Box<P2PSession<Types<C>>>),
}

impl<C: Controls + Default> Link<C> {
    pub fn open(
        connection: Connection,
        input_delay: usize,
        timeout: Duration,
        seats: &[(Seat, Devices)],
    ) -> Result<Link<C>> {
        let builder = SessionBuilder::<Types<C>>::new().with_max_prediction_window(MAX_PREDICTION);
        Ok(match connection {
            Connection::None => Link::Local,
            Connection::SyncTest => {
                let builder = builder.with_num_players(seats.len())?;
                let builder = builder.with_check_distance(SYNC_TEST_DISTANCE);
                Link::SyncTest(Box::new(builder.start_synctest_session()?))
            }
            Connection::Peer(socket, peer) => {
                let (Seat(own), _) = seats[0];
                let comparing = DesyncDetection::On { interval: TICKS_BETWEEN_COMPARISONS };
                let builder = builder
                    .with_fps(TICKS_PER_SECOND as usize)?
                    .with_input_delay(input_delay)
                    .with_disconnect_timeout(timeout)
                    .with_desync_detection_mode(comparing)
                    .add_player(PlayerType::Local, own)?
                    .add_player(PlayerType::Remote(peer), 1 - own)?;
                Link::Online(Box::new(builder.start_p2p_session(Socket { socket, peer })?))
            }
        })
    }

    /// Sends and receives, and tells the session what has happened.
    pub fn poll(&mut self, session: &mut Session) {
        if let Link::Online(online) = self {
            online.poll_remote_clients();
            take_events(online, session);
            let stats = online.network_stats(1 - session.local_seats[0].0).ok();
            let stats = stats.filter(|_| session.status == Status::Playing);
            session.ping = stats.map(|stats| Duration::from_millis(stats.ping as u64));
        }
    }

    /// Hands over the local players' input. The requests have no new tick if the peer is too far behind.
    pub fn advance(
        &mut self,
        inputs: &[(Seat, C::Packed)],
        session: &mut Session,
    ) -> Result<Vec<GgrsRequest<Types<C>>>> {
        match self {
            Link::Local => {
                let inputs = inputs.iter().map(|&(_, input)| (input, InputStatus::Confirmed));
                Ok(vec![GgrsRequest::AdvanceFrame { inputs: inputs.collect() }])
            }
            Link::SyncTest(test) => {
                for &(seat, input) in inputs {
                    test.add_local_input(seat.0, input)?;
                }
                test.advance_frame().map_err(|error| match error {
                    GgrsError::MismatchedChecksum { mismatched_frames, .. } => {
                        let tick = mismatched_frames[0] as u64;
                        session.desync = Some(tick);
                        format!(
                            "the sync test failed: tick {tick} had another result when it was run \
                             again; look for state outside the simulation's world, such as a \
                             static, a clock or the order of a `HashMap`"
                        )
                        .into()
                    }
                    other => other.into(),
                })
            }
            Link::Online(online) => {
                for &(seat, input) in inputs {
                    online.add_local_input(seat.0, input)?;
                }
                let requests = online.advance_frame()?;
                take_events(online, session);
                // ggrs would go on with an idle player in the place of the peer, which nobody played.
                Ok(if session.status == Status::Disconnected { Vec::new() } else { requests })
            }
        }
    }

    /// The last tick that cannot be undone, once the requests of `advance` have led to `tick`.
    pub fn confirmed_tick(&self, tick: u64) -> u64 {
        match self {
            Link::Local => tick,
            Link::SyncTest(_) => tick.saturating_sub(SYNC_TEST_DISTANCE as u64),
            // ggrs counts from 0.
            Link::Online(online) => tick.min((online.confirmed_frame() + 1) as u64),
        }
    }

    /// The game that is ahead would do all the rolling back, so it runs a little slower until the two are level.
    pub fn pace(&self) -> f64 {
        match self {
            Link::Online(online) if online.frames_ahead() > 1 => 0.9,
            _ => 1.0,
        }
    }
}

fn take_events<C: Controls + Default>(online: &mut P2PSession<Types<C>>, session: &mut Session) {
    for event in online.events() {
        match event {
            GgrsEvent::Synchronized { .. } | GgrsEvent::NetworkResumed { .. } => {
                session.status = Status::Playing;
            }
            GgrsEvent::NetworkInterrupted { .. } => session.status = Status::Interrupted,
            GgrsEvent::Disconnected { .. } => session.status = Status::Disconnected,
            GgrsEvent::DesyncDetected { frame, .. } => {
                session.desync = Some(session.desync.unwrap_or(u64::MAX).min(frame as u64));
            }
            GgrsEvent::Synchronizing { .. } | GgrsEvent::WaitRecommendation { .. } => {}
        }
    }
}

/// ggrs has a socket of its own, but it knows no IPv6, and cannot take one that is open already.
struct Socket {
    socket: UdpSocket,
    peer: SocketAddr,
}

impl NonBlockingSocket<SocketAddr> for Socket {
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        // A packet that cannot be sent is one more lost packet.
        if let Ok(bytes) = bincode::serialize(message) {
            _ = self.socket.send_to(&bytes, address);
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        /// A flood of packets must not keep the frame from ending.
        const MOST_AT_ONCE: usize = 1024;
        let mut buffer = [0; 4096];
        let mut messages = Vec::new();
        for _ in 0..MOST_AT_ONCE {
            match self.socket.recv_from(&mut buffer) {
                Ok((length, from)) if from == self.peer => {
                    let message = bincode::deserialize(&buffer[..length]);
                    messages.extend(message.map(|message| (from, message)));
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // That is a stranger's packet, or news that one of ours found nobody.
                _ => {}
            }
        }
        messages
    }
}
