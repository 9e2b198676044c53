//! What the workloads ask of an engine, and the ways in which each engine is entered.

#[cfg(feature = "bevy_ecs")]
mod bevy;
#[cfg(feature = "flecs_ecs")]
mod flecs;
#[cfg(feature = "hecs")]
mod hecs;
mod plain;
mod runaway;
#[cfg(feature = "shipyard")]
mod shipyard;
#[cfg(feature = "sparsey")]
mod sparsey;

use crate::jobs::{self, Job};
use crate::model::{Frame, Seed};
use crate::workloads::{Task, Workload};

/// Each method takes many entities, so that an engine may hold its views across them, but makes
/// one call of the engine for each.
pub trait Engine: 'static {
    type Id: Copy;

    /// Spawns each entity whole, and appends its id.
    fn spawn(&mut self, seeds: &[Seed], ids: &mut Vec<Self::Id>);
    /// Spawns an empty entity, and inserts its components one at a time.
    fn build(&mut self, seed: Seed) -> Self::Id;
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
}

/// One way to use one engine, set up for one workload.
pub struct Entrant {
    pub name: &'static str,
    pub role: Role,
    pub start: Box<dyn Fn() -> Box<dyn Job>>,
}

/// The entrants of one workload, Runaway first.
pub struct Field {
    workload: Workload,
    pub entrants: Vec<Entrant>,
}

impl Field {
    pub fn of(workload: Workload) -> Field {
        let mut field = Field { workload, entrants: Vec::new() };
        runaway::enter(&mut field);
        if workload.task == Task::Reference {
            plain::enter(&mut field);
            return field;
        }
        #[cfg(feature = "hecs")]
        hecs::enter(&mut field);
        #[cfg(feature = "bevy_ecs")]
        bevy::enter(&mut field);
        #[cfg(feature = "flecs_ecs")]
        flecs::enter(&mut field);
        #[cfg(feature = "shipyard")]
        shipyard::enter(&mut field);
        #[cfg(feature = "sparsey")]
        sparsey::enter(&mut field);
        if (workload.task, workload.frame) == (Task::Frames, Frame::Advance) {
            plain::enter(&mut field);
        }
        field
    }

    fn add<E: Engine>(&mut self, name: &'static str, new: impl Fn(Frame) -> E + Copy + 'static) {
        let workload = self.workload;
        if workload.only.is_empty() || name == "runaway" || workload.only.contains(&name) {
            let role = if name == "runaway" { Role::Runaway } else { Role::Peer };
            let start = Box::new(move || jobs::start(move || new(workload.frame), workload));
            self.entrants.push(Entrant { name, role, start });
        }
    }
}
