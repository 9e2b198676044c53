//! The world that goes back, and its snapshots.

use ggrs::GgrsRequest;

use super::events::Tell;
use super::link::Types;
use super::mirror::Mirror;
use super::session::Session;
use super::{MAX_PREDICTION, TICKS_PER_SECOND};
use crate::Result;
use crate::controls::Controls;
use crate::prelude::*;
use crate::snapshots::Snapshot;

/// How many of the latest ticks are remembered. It is more than a rollback can undo.
const REMEMBERED: usize = MAX_PREDICTION + 2;

/// Says which player controls an entity of a simulation. The session fills that entity's controls before
/// each tick. Seats count from 0.
#[derive(Component, Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[doc(alias = "PlayerHandle")]
pub struct Seat(pub usize);

pub(super) struct Simulation {
    world: World,
    rules: SystemId,
    tick: u64,
    snapshots: Vec<Snapshot>,
    checksums: [u64; REMEMBERED],
    ledgers: Vec<Box<dyn Tell>>,
    mirror: Mirror,
}

fn slot(tick: u64) -> usize {
    (tick % REMEMBERED as u64) as usize
}

impl Simulation {
    pub fn new(
        mut world: World,
        rules: SystemList,
        ledgers: Vec<Box<dyn Tell>>,
        mirror: Mirror,
    ) -> Result<Simulation> {
        // This brings the noting of `Smooth` moves. Its own list is of late updates, which never run here.
        crate::add_animation(&mut world);
        let rules = world.add_system(rules.fixed_step(1.0 / TICKS_PER_SECOND as f32));
        ledgers.iter().for_each(|ledger| ledger.listen(&mut world));
        mirror.note_births(&mut world, 0);
        let snapshots = (0..REMEMBERED).map(|_| world.snapshot()).collect::<Result<_, _>>()?;
        let checksums = [world.checksum(); REMEMBERED];
        Ok(Simulation { world, rules, tick: 0, snapshots, checksums, ledgers, mirror })
    }

    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The checksum after one of the latest ticks.
    pub fn checksum(&self, tick: u64) -> u64 {
        self.checksums[slot(tick)]
    }

    /// ggrs numbers a state by the ticks that have led to it, as this does.
    pub fn obey<C: Controls + Default>(
        &mut self,
        request: GgrsRequest<Types<C>>,
        session: &mut Session,
    ) -> Result {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                self.world.snapshot_into(&mut self.snapshots[slot(self.tick)])?;
                cell.save(frame, Some(()), Some(self.checksum(self.tick).into()));
            }
            GgrsRequest::LoadGameState { frame, .. } => {
                self.tick = frame as u64;
                self.world.restore(&self.snapshots[slot(self.tick)]);
                self.ledgers.iter_mut().for_each(|ledger| ledger.undo_after(self.tick));
                session.rollbacks += 1;
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                for (controls, seat) in self.world.view_mut::<(&mut C, &Seat)>() {
                    if let Some(&(input, _)) = inputs.get(seat.0) {
                        controls.unpack(input);
                    }
                }
                self.run_tick();
            }
        }
        Ok(())
    }

    fn run_tick(&mut self) {
        self.world.tick(self.rules);
        self.tick += 1;
        self.checksums[slot(self.tick)] = self.world.checksum();
        self.mirror.note_births(&mut self.world, self.tick);
        for ledger in &mut self.ledgers {
            ledger.note(&mut self.world, self.tick);
        }
    }

    /// Brings the scene up to date, and then sends it the events, so that listeners find what they are about.
    pub fn show(&mut self, scene: &mut World, blend: f32) {
        self.mirror.show(&self.world, scene, blend);
        let confirmed_tick = scene.resource::<Session>().confirmed_tick();
        for ledger in &mut self.ledgers {
            ledger.tell(scene, confirmed_tick);
        }
    }
}
