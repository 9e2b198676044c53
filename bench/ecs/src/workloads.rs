//! The list of workloads, with their sizes.

use crate::model::{Frame, SHAPES, Seed, Shape};

/// The entities that a workload starts with.
#[derive(Clone, Copy, PartialEq)]
pub enum Population {
    /// One shape of four components.
    Movers,
    /// Six shapes, spawned interleaved.
    Mixed,
    /// As `Mixed`, but made one insert at a time.
    Built,
    /// Movers with each combination of eight tags.
    Tagged,
}

/// What one timed step does.
#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    /// One frame.
    Frames,
    /// One frame, compared only with the plain loops.
    Reference,
    /// One frame, in a world that has already run 120.
    SettledFrames,
    /// 100 frames.
    HundredFrames,
    /// 1% respawn, 1% gain and 1% lose the status that 10% hold; then a frame.
    Churn,
    /// The status moves to a new 1%; then a frame.
    Rechoose,
    /// Inserts the status on each entity, then removes it from each.
    AddRemove,
    /// Despawns each entity, then spawns each singly.
    Respawn,
    /// The same through a command queue.
    RespawnQueued,
    /// Reads one component of each entity, in shuffled order, through a view.
    GetByView,
    /// The same, starting from the world each time.
    GetByWorld,
    /// Removes from each entity a component that it was spawned with.
    RemoveSpawned,
    /// Deactivates every other entity, runs a frame, and activates them again.
    Toggle,
    /// The slowest of a new world's first 120 frames.
    WorstFrame,
    /// Nothing is timed: the result is the heap in use for each entity.
    Heap,
}

#[derive(Clone, Copy)]
pub struct Workload {
    pub name: &'static str,
    pub population: Population,
    pub entities: usize,
    pub frame: Frame,
    pub task: Task,
    /// Steps in one round.
    pub repeats: u32,
    /// Whether it is one of the nine main workloads, which make up the chart and the mean.
    pub is_main: bool,
    /// The peers that take part. If it is empty, all of them do.
    pub only: &'static [&'static str],
}

impl Workload {
    pub fn seeds(&self) -> Vec<Seed> {
        (0..self.entities).map(|slot| self.seed(slot)).collect()
    }

    pub fn seed(&self, slot: usize) -> Seed {
        let shape = match self.population {
            Population::Movers | Population::Tagged => Shape::Mover,
            Population::Mixed | Population::Built => SHAPES[slot % SHAPES.len()],
        };
        Seed { shape, number: (slot % 1009) as f32 }
    }

    /// Whether the way in which a peer iterates is worth varying.
    #[allow(dead_code, reason = "a build may have no peer that asks")]
    pub fn iterates(&self) -> bool {
        use Task::*;
        matches!(self.task, Frames | SettledFrames | HundredFrames | Churn | Rechoose | Toggle)
    }

    /// Whether the way in which a peer stores the status is worth varying.
    #[allow(dead_code, reason = "a build may have no peer that asks")]
    pub fn has_status(&self) -> bool {
        matches!(self.task, Task::Churn | Task::Rechoose | Task::AddRemove | Task::Toggle)
    }

    /// Caps the rounds of workloads whose rounds are long or all alike.
    pub fn rounds(&self, asked: usize) -> usize {
        match self.task {
            Task::Heap => 1,
            Task::WorstFrame => asked.min(7),
            _ => asked,
        }
    }
}

#[rustfmt::skip]
pub fn all() -> Vec<Workload> {
    use Population::{Built, Mixed, Movers, Tagged};
    use Task::*;
    let new = |name, population, entities, frame, task, repeats| {
        Workload { name, population, entities, frame, task, repeats, is_main: false, only: &[] }
    };
    let main = |workload| Workload { is_main: true, ..workload };
    let only = |only, workload| Workload { only, ..workload };
    let iterators = &["hecs", "bevy_ecs, for_each", "sparsey, grouped"];
    vec![
        main(new("iterate 10k", Movers, 10_000, Frame::Advance, Frames, 300)),
        main(new("iterate 1M", Movers, 1_000_000, Frame::Advance, Frames, 4)),
        main(new("mixed 100k", Mixed, 100_000, Frame::Mixed, Frames, 20)),
        main(new("built 100k", Built, 100_000, Frame::Mixed, SettledFrames, 20)),
        main(new("churn 100k", Mixed, 100_000, Frame::Churn, Churn, 10)),
        main(new("add/remove 10k", Movers, 10_000, Frame::Advance, AddRemove, 8)),
        main(new("respawn 10k", Movers, 10_000, Frame::Advance, Respawn, 8)),
        main(new("get 100k", Mixed, 100_000, Frame::Mixed, GetByView, 4)),
        main(new("tiny", Mixed, 64, Frame::Mixed, HundredFrames, 50)),
        new("world.get 100k", Mixed, 100_000, Frame::Mixed, GetByWorld, 2),
        new("remove spawned-with 10k", Movers, 10_000, Frame::Advance, RemoveSpawned, 3),
        new("Option of 1% 100k", Movers, 100_000, Frame::OptionalStatus, Rechoose, 5),
        new("without 1% 100k", Movers, 100_000, Frame::WithoutStatus, Rechoose, 5),
        new("256 shapes of 20", Tagged, 256 * 20, Frame::Advance, SettledFrames, 100),
        only(&["hecs", "bevy_ecs"], new("Commands 10k", Movers, 10_000, Frame::Advance, RespawnQueued, 4)),
        new("toggle active 10k", Movers, 10_000, Frame::Active, Toggle, 4),
        only(iterators, new("View for 10k", Movers, 10_000, Frame::ViewFor, Frames, 300)),
        only(iterators, new("View for_each 10k", Movers, 10_000, Frame::ViewForEach, Frames, 300)),
        only(&["hecs", "bevy_ecs", "sparsey, grouped"], new("worst settling frame 100k", Built, 100_000, Frame::Mixed, WorstFrame, 1)),
        new("iterate 10M", Movers, 10_000_000, Frame::Advance, Reference, 1),
        only(&["hecs"], new("heap per entity", Mixed, 100_000, Frame::Mixed, Heap, 1)),
    ]
}
