//! Snapshots of movers, beside copying the same components between four `Vec`s.
//!
//! Before each call, and outside its time, a value of each type is changed, so that no column can
//! be skipped.

use std::hint::black_box;

use runaway::prelude::{Entity, World};
use runaway::snapshots::Snapshot;

use crate::engines::{Field, Role};
use crate::jobs::{Job, checksum, timed};
use crate::model::*;
use crate::workloads::Workload;

#[derive(Clone, Copy, PartialEq)]
pub enum Call {
    /// Takes a snapshot in the memory of the last.
    Reused,
    /// Takes a snapshot in new memory. Freeing the last is not timed.
    Fresh,
    Restore,
}

/// `respawns` despawns one entity and spawns another before each call.
pub fn enter(field: &mut Field, call: Call, respawns: bool) {
    let workload = field.workload;
    field.add_job("runaway", move || Run::<Runaway>::new(workload, call, respawns));
    let name = if call == Call::Fresh { "cloning four Vecs" } else { "copying four Vecs" };
    field.add_as(Role::Reference, name, move || Run::<Vecs>::new(workload, call, respawns));
}

/// Holds movers by slot, and one copy of them.
trait Keeper {
    fn new(movers: Vec<Mover>) -> Self;
    fn get(&self, slot: usize) -> Mover;
    fn set(&mut self, slot: usize, mover: Mover);
    fn respawn(&mut self, slot: usize, mover: Mover);
    /// Gives the seconds that the call took.
    fn call(&mut self, call: Call) -> f64;
}

struct Run<K> {
    keeper: K,
    workload: Workload,
    call: Call,
    respawns: bool,
    steps: usize,
}

impl<K: Keeper> Run<K> {
    fn new(workload: Workload, call: Call, respawns: bool) -> Self {
        let keeper = K::new(workload.seeds().into_iter().map(mover).collect());
        Run { keeper, workload, call, respawns, steps: 0 }
    }

    fn disturb(&mut self) {
        self.steps += 1;
        let number = -(self.steps as f32);
        let (position, velocity, health, _) = mover(Seed { shape: Shape::Mover, number });
        let mover = (position, velocity, health, Regen(number));
        let slot = self.steps * 7919 % (self.workload.entities - 1);
        self.keeper.set(slot, mover);
        if self.respawns {
            self.keeper.respawn(slot + 1, mover);
        }
    }

    fn step(&mut self) -> f64 {
        self.disturb();
        self.keeper.call(self.call)
    }
}

impl<K: Keeper> Job for Run<K> {
    fn round(&mut self) -> f64 {
        self.step();
        let repeats = self.workload.repeats;
        (0..repeats).map(|_| self.step()).sum::<f64>() / f64::from(repeats)
    }

    /// Hashes the last snapshot, by restoring it over one more change.
    fn checksum(&mut self) -> u64 {
        self.disturb();
        self.keeper.call(Call::Restore);
        let digests = (0..self.workload.entities).map(|slot| {
            let (p, v, h, r) = self.keeper.get(slot);
            [p.0.bits(), v.0.bits(), h.0.bits(), r.0.bits()].into_iter().fold(0, mix)
        });
        checksum(digests, [0, 0], 0)
    }
}

struct Runaway {
    world: World,
    snapshot: Snapshot,
    ids: Vec<Entity>,
    /// The slot that has respawned since the last call, and the id that it had.
    replaced: Option<(usize, Entity)>,
}

impl Keeper for Runaway {
    fn new(movers: Vec<Mover>) -> Runaway {
        let mut world = World::new();
        let ids = movers.into_iter().map(|mover| world.spawn(mover)).collect();
        Runaway { snapshot: world.snapshot().unwrap(), world, ids, replaced: None }
    }

    fn get(&self, slot: usize) -> Mover {
        let (world, id) = (&self.world, self.ids[slot]);
        let get = || Some((*world.get(id)?, *world.get(id)?, *world.get(id)?, *world.get(id)?));
        get().expect("each slot holds a mover")
    }

    fn set(&mut self, slot: usize, (position, velocity, health, regen): Mover) {
        let id = self.ids[slot];
        *self.world.get_mut(id).unwrap() = position;
        *self.world.get_mut(id).unwrap() = velocity;
        *self.world.get_mut(id).unwrap() = health;
        *self.world.get_mut(id).unwrap() = regen;
    }

    fn respawn(&mut self, slot: usize, mover: Mover) {
        self.replaced = Some((slot, self.ids[slot]));
        self.world.despawn(self.ids[slot]);
        self.ids[slot] = self.world.spawn(mover);
    }

    fn call(&mut self, call: Call) -> f64 {
        if let (Some((slot, id)), Call::Restore) = (self.replaced.take(), call) {
            self.ids[slot] = id;
        }
        let mut old = None;
        let time = timed(|| match call {
            Call::Reused => self.world.snapshot_into(&mut self.snapshot).unwrap(),
            Call::Fresh => {
                old = Some(std::mem::replace(&mut self.snapshot, self.world.snapshot().unwrap()));
            }
            Call::Restore => self.world.restore(&self.snapshot),
        });
        time.as_secs_f64()
    }
}

type Columns = (Vec<Position>, Vec<Velocity>, Vec<Health>, Vec<Regen>);

struct Vecs {
    live: Columns,
    kept: Columns,
}

fn copy(from: &Columns, to: &mut Columns) {
    to.0.copy_from_slice(&from.0);
    to.1.copy_from_slice(&from.1);
    to.2.copy_from_slice(&from.2);
    to.3.copy_from_slice(&from.3);
    black_box(to);
}

impl Keeper for Vecs {
    fn new(movers: Vec<Mover>) -> Vecs {
        let live: Columns = movers.into_iter().collect();
        Vecs { kept: live.clone(), live }
    }

    fn get(&self, slot: usize) -> Mover {
        (self.live.0[slot], self.live.1[slot], self.live.2[slot], self.live.3[slot])
    }

    fn set(&mut self, slot: usize, mover: Mover) {
        (self.live.0[slot], self.live.1[slot], self.live.2[slot], self.live.3[slot]) = mover;
    }

    fn respawn(&mut self, slot: usize, mover: Mover) {
        self.set(slot, mover);
    }

    fn call(&mut self, call: Call) -> f64 {
        let mut old = None;
        let time = timed(|| match call {
            Call::Reused => copy(&self.live, &mut self.kept),
            Call::Fresh => {
                old = Some(std::mem::replace(&mut self.kept, black_box(self.live.clone())))
            }
            Call::Restore => copy(&self.kept, &mut self.live),
        });
        time.as_secs_f64()
    }
}
