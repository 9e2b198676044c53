//! The list of workloads, with their sizes.

use crate::changes::Writer;
use crate::model::{Frame, SHAPES, Seed, Shape};
use crate::snapshots::Call;

/// The entities that a workload starts with.
#[derive(Clone, Copy, PartialEq)]
pub enum Population {
    /// One shape of four components.
    Movers,
    /// Six shapes, spawned interleaved.
    Mixed,
    /// As `Mixed`, but made one insert at a time.
    Built,
    /// As `Mixed`, but all spawned empty first, and then given their components type by type.
    Layered,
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
    /// One frame, on every core.
    Threads,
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
    /// The median of the last 20 of those frames.
    LastFrames,
    /// Nothing is timed: the result is the heap in use for each entity.
    Heap,
    /// One frame of the [game](crate::game), which has its own entities and functions.
    Game,
    /// One call about [snapshots](crate::snapshots).
    Snapshots { call: Call, respawns: bool },
    /// One frame with a reader of [changes](crate::changes).
    Changes(Writer),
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
            Population::Mixed | Population::Built | Population::Layered => {
                SHAPES[slot % SHAPES.len()]
            }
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
    use Population::{Built, Layered, Mixed, Movers, Tagged};
    use Task::*;
    let new = |name, population, entities, frame, task, repeats| {
        Workload { name, population, entities, frame, task, repeats, is_main: false, only: &[] }
    };
    let main = |workload| Workload { is_main: true, ..workload };
    let only = |only, workload| Workload { only, ..workload };
    let iterators = &["hecs", "bevy_ecs, for_each", "sparsey, grouped"];
    let settlers = &["hecs", "bevy_ecs", "sparsey, grouped"];
    let snapshots = |name, call, respawns| {
        new(name, Movers, 100_000, Frame::Advance, Snapshots { call, respawns }, 10)
    };
    let changes = |name, writer| new(name, Movers, 100_000, Frame::Advance, Changes(writer), 50);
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
        new("game 5k", Mixed, 5_000, Frame::Mixed, Game, 200),
        new("8 functions 1M", Mixed, 1_000_000, Frame::Eight, Frames, 4),
        new("8 functions 1M, calling helpers", Mixed, 1_000_000, Frame::EightCalling, Frames, 4),
        new("threads, 8 functions 10k", Mixed, 10_000, Frame::Eight, Threads, 100),
        new("threads, 8 functions 1M", Mixed, 1_000_000, Frame::Eight, Threads, 4),
        new("world.get 100k", Mixed, 100_000, Frame::Mixed, GetByWorld, 2),
        new("remove spawned-with 10k", Movers, 10_000, Frame::Advance, RemoveSpawned, 3),
        new("Option of 1% 100k", Movers, 100_000, Frame::OptionalStatus, Rechoose, 5),
        new("without 1% 100k", Movers, 100_000, Frame::WithoutStatus, Rechoose, 5),
        new("256 shapes of 20", Tagged, 256 * 20, Frame::Advance, SettledFrames, 100),
        new("256 shapes of 20, tags asked for", Tagged, 256 * 20, Frame::Untagged, SettledFrames, 100),
        only(&["hecs", "bevy_ecs"], new("Commands 10k", Movers, 10_000, Frame::Advance, RespawnQueued, 4)),
        new("toggle active 10k", Movers, 10_000, Frame::Active, Toggle, 4),
        only(iterators, new("View for 10k", Movers, 10_000, Frame::ViewFor, Frames, 300)),
        only(iterators, new("View for_each 10k", Movers, 10_000, Frame::ViewForEach, Frames, 300)),
        only(settlers, new("worst settling frame 100k", Built, 100_000, Frame::Mixed, WorstFrame, 1)),
        only(settlers, new("worst settling frame 100k, type by type", Layered, 100_000, Frame::Mixed, WorstFrame, 1)),
        changes("changed 100k, writer visits all", Writer::Visits),
        changes("changed 100k, writer looks up", Writer::LooksUp),
        changes("changed 100k, nobody writes", Writer::Nobody),
        snapshots("snapshot_into 100k", Call::Reused, false),
        snapshots("snapshot_into 100k, one respawned", Call::Reused, true),
        snapshots("snapshot 100k, fresh", Call::Fresh, false),
        snapshots("restore 100k", Call::Restore, false),
        snapshots("restore 100k, one respawned", Call::Restore, true),
        new("iterate 10M", Movers, 10_000_000, Frame::Advance, Reference, 1),
        only(&["hecs"], new("heap per entity", Mixed, 100_000, Frame::Mixed, Heap, 1)),
    ]
}
