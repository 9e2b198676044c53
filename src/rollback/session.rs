//! What a scene can know of its rollback game.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use super::Seat;
use crate::prelude::*;

const CHECKSUMS_KEPT: usize = 600;

/// How a [`Session`] is going.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Status {
    /// The peer has not answered yet. The scene shows the start, and there is no time limit.
    #[default]
    Waiting,
    /// Ticks are running.
    Playing,
    /// The peer has been silent for half a second, and the game stands still until it is heard again.
    Interrupted,
    /// The peer has been silent for the whole [timeout](super::Rollback::timeout). No more ticks will run.
    Disconnected,
    /// An error has been logged, such as that of a failed sync test. No more ticks will run.
    Failed,
}

/// A resource of a scene in which a [`Rollback`](super::Rollback) game has started.
#[derive(Resource, Debug)]
pub struct Session {
    pub(super) status: Status,
    pub(super) local_seats: Vec<Seat>,
    pub(super) tick: u64,
    pub(super) rollbacks: u64,
    pub(super) ping: Option<Duration>,
    pub(super) desync: Option<u64>,
    pub(super) twins: HashMap<Entity, Entity>,
    confirmed_tick: u64,
    /// Those of the latest confirmed ticks, the newest first.
    checksums: VecDeque<u64>,
}

impl Session {
    pub(super) fn new(status: Status, local_seats: Vec<Seat>, first_checksum: u64) -> Session {
        Session {
            status,
            local_seats,
            tick: 0,
            rollbacks: 0,
            ping: None,
            desync: None,
            twins: HashMap::new(),
            confirmed_tick: 0,
            checksums: VecDeque::from([first_checksum]),
        }
    }

    pub(super) fn confirm_next_tick(&mut self, checksum: u64) {
        self.confirmed_tick += 1;
        self.checksums.push_front(checksum);
        self.checksums.truncate(CHECKSUMS_KEPT);
    }

    /// How it is going.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether this player is at this machine.
    pub fn is_local(&self, seat: Seat) -> bool {
        self.local_seats.contains(&seat)
    }

    /// The number of the tick that the scene shows, counted from 1. It never goes down.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The last tick that no rollback can undo.
    pub fn confirmed_tick(&self) -> u64 {
        self.confirmed_tick
    }

    /// The simulation's checksum after a tick, if that is among the last 600 confirmed ones.
    pub fn checksum(&self, tick: u64) -> Option<u64> {
        let age = usize::try_from(self.confirmed_tick.checked_sub(tick)?).ok()?;
        self.checksums.get(age).copied()
    }

    /// How many times the simulation has gone back.
    pub fn rollbacks(&self) -> u64 {
        self.rollbacks
    }

    /// The time to the peer and back, while the status is `Playing`.
    pub fn ping(&self) -> Option<Duration> {
        self.ping
    }

    /// The first tick after which two checksums were found to differ. Online the game goes on, but the
    /// players no longer see the same one.
    pub fn desync(&self) -> Option<u64> {
        self.desync
    }

    /// The scene's twin of an entity that a shown component or resource refers to.
    pub fn twin(&self, simulated: Entity) -> Option<Entity> {
        self.twins.get(&simulated).copied()
    }
}
