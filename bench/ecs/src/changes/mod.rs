//! Frames in which one function may change the health of 1% of the movers, and a second runs for
//! those whose health has changed.
//!
//! Each mover is in one of 100 scattered cohorts, and the cohorts take turns.

#[cfg(feature = "bevy_ecs")]
mod bevy;
mod runaway;

use crate::choices::Chooser;
use crate::engines::Field;
use crate::jobs::{Job, timed};
use crate::model::*;
use crate::workloads::Workload;

const COHORTS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Writer {
    /// Visits every mover, and changes those of this frame's cohort.
    Visits,
    /// Looks up this frame's cohort by id.
    LooksUp,
    Nobody,
}

/// Which movers the reader has run for, in which frames and with which health.
#[derive(Clone, Copy, Default, ::runaway::Resource)]
struct Seen {
    frame: usize,
    calls: usize,
    hash: u64,
}

impl Seen {
    fn cohort(&self) -> usize {
        self.frame % COHORTS
    }

    /// A mover's `Position` holds its slot.
    #[inline]
    fn note(&mut self, position: &Position, health: f32) {
        self.calls += 1;
        let sight = mix(mix(self.frame as u64, position.0.x.bits()), health.bits());
        self.hash = self.hash.wrapping_add(sight);
    }
}

trait Watched: 'static {
    fn frame(&mut self);
    fn seen(&self) -> Seen;
}

pub fn enter(field: &mut Field, writer: Writer) {
    add(field, "runaway", writer, runaway::new);
    #[cfg(feature = "bevy_ecs")]
    bevy::enter(field, writer);
}

/// A mover's `Regen` holds its cohort.
fn movers(workload: Workload) -> Vec<Mover> {
    let ranks = Chooser::new(workload.entities).any(workload.entities);
    let mover = |(slot, rank)| {
        let (position, velocity, health, _) =
            mover(Seed { shape: Shape::Mover, number: slot as f32 });
        (position, velocity, health, Regen((rank % COHORTS) as f32))
    };
    ranks.into_iter().enumerate().map(mover).collect()
}

/// Spawns the movers in order, and gives the ids of each cohort.
fn spawn_cohorts<Id: Clone>(
    movers: Vec<Mover>,
    mut spawn: impl FnMut(Mover) -> Id,
) -> Vec<Vec<Id>> {
    let mut cohorts = vec![Vec::new(); COHORTS];
    movers.into_iter().for_each(|mover| cohorts[mover.3.0 as usize].push(spawn(mover)));
    cohorts
}

fn add<W: Watched>(
    field: &mut Field,
    name: &'static str,
    writer: Writer,
    new: fn(Vec<Mover>, Writer) -> W,
) {
    let workload = field.workload;
    field.add_job(name, move || {
        let mut engine = new(movers(workload), writer);
        // In its first frame the reader meets every mover.
        engine.frame();
        Run { engine, workload, writer }
    });
}

struct Run<W> {
    engine: W,
    workload: Workload,
    writer: Writer,
}

impl<W: Watched> Job for Run<W> {
    fn round(&mut self) -> f64 {
        self.engine.frame();
        let repeats = self.workload.repeats;
        timed(|| (0..repeats).for_each(|_| self.engine.frame())).as_secs_f64() / f64::from(repeats)
    }

    fn checksum(&mut self) -> u64 {
        let (seen, entities) = (self.engine.seen(), self.workload.entities);
        let each_frame = if self.writer == Writer::Nobody { 0 } else { entities / COHORTS };
        let expected = entities + (seen.frame - 1) * each_frame;
        assert_eq!(seen.calls, expected, "the reader ran for too many movers, or too few");
        seen.hash
    }
}
