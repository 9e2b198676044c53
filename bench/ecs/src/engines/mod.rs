//! What the workloads ask of an engine, and the ways in which each engine is entered.

#[cfg(feature = "bevy_ecs")]
mod bevy;
#[cfg(feature = "bevy_ecs")]
mod bevy_threads;
#[cfg(feature = "flecs_ecs")]
mod flecs;
#[cfg(feature = "flecs_ecs")]
mod flecs_threads;
mod functions;
#[cfg(feature = "hecs")]
mod hecs;
mod plain;
mod runaway;
#[cfg(feature = "shipyard")]
mod shipyard;
#[cfg(feature = "sparsey")]
mod sparsey;

use std::any::TypeId;

use crate::jobs::{self, Job};
use crate::model::{Frame, Seed};
use crate::workloads::{Task, Workload};
use crate::{changes, game, snapshots};

/// Each method takes many entities, so that an engine may hold its views across them, but makes
/// one call of the engine for each.
pub trait Engine: 'static {
    type Id: Copy;

    /// Spawns each entity whole, and appends its id.
    fn spawn(&mut self, seeds: &[Seed], ids: &mut Vec<Self::Id>);
    fn spawn_empty(&mut self) -> Self::Id;
    /// Inserts the seed's components one at a time, or only the one of the given type.
    fn insert(&mut self, id: Self::Id, seed: Seed, only: Option<TypeId>);
    fn add_tags(&mut self, id: Self::Id, mask: u8);
    fn despawn(&mut self, ids: &[Self::Id]);
    fn add_status(&mut self, ids: &[Self::Id]);
    fn remove_status(&mut self, ids: &[Self::Id]);
    fn remove_velocity(&mut self, ids: &[Self::Id]);
    fn frame(&mut self, dt: f32);
    /// Sums the bits of each `Position`'s x, read through one view.
    fn get_by_view(&mut self, ids: &[Self::Id]) -> u64;
    /// The same sum, with each look-up starting from the world.
    fn get_by_world(&mut self, ids: &[Self::Id]) -> u64;
    /// A hash of the entity's values, other than its status.
    fn digest(&mut self, id: Self::Id) -> u64;
    /// How many entities hold a `Position`, and how many a `Status`.
    fn census(&mut self) -> [usize; 2];

    /// Despawns `ids` and replaces them by `seeds`, through a command queue if the engine has one.
    fn respawn_queued(&mut self, seeds: &[Seed], ids: &mut Vec<Self::Id>) {
        self.despawn(ids);
        ids.clear();
        self.spawn(seeds, ids);
    }

    fn deactivate(&mut self, ids: &[Self::Id]) {
        self.add_status(ids);
    }

    fn activate(&mut self, ids: &[Self::Id]) {
        self.remove_status(ids);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Runaway,
    Peer,
    /// A hand-written loop: shown, and never counted as the best peer.
    Reference,
    /// Runaway in another state, such as settled, which its own time is given as a multiple of.
    Baseline,
}

/// One way to use one engine, set up for one workload.
pub struct Entrant {
    pub name: &'static str,
    pub role: Role,
    pub start: Box<dyn Fn() -> Box<dyn Job>>,
}

/// The entrants of one workload, Runaway first.
pub struct Field {
    pub workload: Workload,
    pub entrants: Vec<Entrant>,
}

impl Field {
    pub fn of(workload: Workload) -> Field {
        let mut field = Field { workload, entrants: Vec::new() };
        match workload.task {
            Task::Game => game::enter(&mut field),
            Task::Snapshots { call, respawns } => snapshots::enter(&mut field, call, respawns),
            Task::Changes(writer) => changes::enter(&mut field, writer),
            Task::Threads => field.enter_threaded(),
            _ => field.enter_engines(),
        }
        field
    }

    fn enter_threaded(&mut self) {
        runaway::enter_threaded(self);
        #[cfg(feature = "bevy_ecs")]
        bevy::enter_threaded(self);
        #[cfg(feature = "flecs_ecs")]
        flecs::enter_threaded(self);
    }

    fn enter_engines(&mut self) {
        runaway::enter(self);
        if self.workload.task == Task::Reference {
            return plain::enter(self);
        }
        #[cfg(feature = "hecs")]
        hecs::enter(self);
        #[cfg(feature = "bevy_ecs")]
        bevy::enter(self);
        #[cfg(feature = "flecs_ecs")]
        flecs::enter(self);
        #[cfg(feature = "shipyard")]
        shipyard::enter(self);
        #[cfg(feature = "sparsey")]
        sparsey::enter(self);
        if (self.workload.task, self.workload.frame) == (Task::Frames, Frame::Advance) {
            plain::enter(self);
        }
    }

    fn add<E: Engine>(&mut self, name: &'static str, new: impl Fn(Frame) -> E + Copy + 'static) {
        let workload = self.workload;
        self.add_job(name, move || jobs::start(move || new(workload.frame), workload));
    }

    /// Enters Runaway, or a peer if the workload takes it.
    pub fn add_job<J: Job + 'static>(
        &mut self,
        name: &'static str,
        start: impl Fn() -> J + 'static,
    ) {
        let only = self.workload.only;
        if name == "runaway" {
            self.add_as(Role::Runaway, name, start);
        } else if only.is_empty() || only.contains(&name) {
            self.add_as(Role::Peer, name, start);
        }
    }

    pub fn add_as<J: Job + 'static>(
        &mut self,
        role: Role,
        name: &'static str,
        start: impl Fn() -> J + 'static,
    ) {
        self.entrants.push(Entrant { name, role, start: Box::new(move || Box::new(start())) });
    }
}
