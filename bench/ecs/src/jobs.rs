//! Drives any engine through a workload, one timed round at a time.

use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::choices::{Changes, Chooser};
use crate::engines::Engine;
use crate::heap;
use crate::model::{DT, SPAWNED_TYPES, Seed, mix};
use crate::workloads::{Population, Task, Workload};

const SETTLING_FRAMES: usize = 120;

pub trait Job {
    /// Gives the seconds that one step took, or for the heap the bytes of one entity.
    fn round(&mut self) -> f64;
    /// A hash of every value that the rounds left or read.
    fn checksum(&mut self) -> u64;
}

/// Hidden from the optimiser, since Runaway too learns it only at run time.
pub fn dt() -> f32 {
    black_box(DT)
}

/// Each digest is tied to its slot, so the sum depends on no engine's order of storage.
pub fn checksum(digests: impl Iterator<Item = u64>, census: [usize; 2], read: u64) -> u64 {
    let values = digests.zip(1..).fold(0u64, |sum, (hash, slot)| sum.wrapping_add(mix(hash, slot)));
    [census[0] as u64, census[1] as u64, read].into_iter().fold(values, mix)
}

pub fn start<E: Engine>(new: impl Fn() -> E + 'static, workload: Workload) -> impl Job {
    let mut run = Run {
        engine: new(),
        new: Box::new(new),
        workload,
        seeds: workload.seeds(),
        ids: Vec::with_capacity(workload.entities),
        chosen: Vec::new(),
        chosen_seeds: Vec::new(),
        chooser: None,
        read: 0,
    };
    run.populate();
    run.prepare();
    run
}

struct Run<E: Engine> {
    engine: E,
    new: Box<dyn Fn() -> E>,
    workload: Workload,
    /// By slot, as `ids` is. A respawned entity keeps its slot.
    seeds: Vec<Seed>,
    ids: Vec<E::Id>,
    chosen: Vec<E::Id>,
    chosen_seeds: Vec<Seed>,
    chooser: Option<Chooser>,
    /// A hash of what look-ups gave along the way.
    read: u64,
}

pub fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

impl<E: Engine> Run<E> {
    fn populate(&mut self) {
        self.ids.clear();
        match self.workload.population {
            Population::Movers | Population::Mixed => self.engine.spawn(&self.seeds, &mut self.ids),
            Population::Built => self.ids.extend(self.seeds.iter().map(|&seed| {
                let id = self.engine.spawn_empty();
                self.engine.insert(id, seed, None);
                id
            })),
            Population::Layered => {
                self.ids.extend(self.seeds.iter().map(|_| self.engine.spawn_empty()));
                for part in SPAWNED_TYPES {
                    for (&id, &seed) in self.ids.iter().zip(&self.seeds) {
                        self.engine.insert(id, seed, Some(part));
                    }
                }
            }
            Population::Tagged => {
                self.engine.spawn(&self.seeds, &mut self.ids);
                for (slot, &id) in self.ids.iter().enumerate() {
                    self.engine.add_tags(id, slot as u8);
                }
            }
        }
    }

    fn prepare(&mut self) {
        let count = self.ids.len();
        match self.workload.task {
            Task::SettledFrames => (0..SETTLING_FRAMES).for_each(|_| self.engine.frame(dt())),
            Task::GetByView | Task::GetByWorld => self.choose(&Chooser::new(count).any(count)),
            Task::Toggle => self.chosen = self.ids.iter().copied().step_by(2).collect(),
            task @ (Task::Churn | Task::Rechoose) => {
                let holders = if task == Task::Churn { count / 10 } else { count / 100 };
                let gain = self.chooser.insert(Chooser::new(count)).gain(holders);
                self.apply(&Changes { gain, ..Changes::default() });
            }
            _ => {}
        }
    }

    fn choose(&mut self, slots: &[usize]) {
        self.chosen.clear();
        self.chosen.extend(slots.iter().map(|&slot| self.ids[slot]));
    }

    /// Gives the time spent in the engine, leaving out the turning of slots into ids.
    fn apply(&mut self, changes: &Changes) -> Duration {
        self.choose(&changes.respawn);
        self.chosen_seeds.clear();
        self.chosen_seeds.extend(changes.respawn.iter().map(|&slot| self.seeds[slot]));
        let mut time = timed(|| {
            self.engine.despawn(&self.chosen);
            self.chosen.clear();
            self.engine.spawn(&self.chosen_seeds, &mut self.chosen);
        });
        for (&slot, &id) in changes.respawn.iter().zip(&self.chosen) {
            self.ids[slot] = id;
        }
        self.choose(&changes.lose);
        time += timed(|| self.engine.remove_status(&self.chosen));
        self.choose(&changes.gain);
        time + timed(|| self.engine.add_status(&self.chosen))
    }

    fn respawn(&mut self) {
        self.engine.despawn(&self.ids);
        self.ids.clear();
        self.engine.spawn(&self.seeds, &mut self.ids);
    }

    fn repeat(&mut self, count: u32, step: impl Fn(&mut Self)) -> Duration {
        timed(|| (0..count).for_each(|_| step(black_box(&mut *self))))
    }

    fn steps(&mut self, count: u32) -> Duration {
        match self.workload.task {
            Task::Frames | Task::Reference | Task::Threads | Task::SettledFrames | Task::Heap => {
                self.repeat(count, |run| run.engine.frame(dt()))
            }
            Task::HundredFrames => self.repeat(100 * count, |run| run.engine.frame(dt())),
            Task::AddRemove => self.repeat(count, |run| {
                run.engine.add_status(&run.ids);
                run.engine.remove_status(&run.ids);
            }),
            Task::Respawn => self.repeat(count, Self::respawn),
            Task::RespawnQueued => {
                self.repeat(count, |run| run.engine.respawn_queued(&run.seeds, &mut run.ids))
            }
            Task::GetByView => self.repeat(count, |run| {
                run.read = mix(run.read, run.engine.get_by_view(&run.chosen));
            }),
            Task::GetByWorld => self.repeat(count, |run| {
                run.read = mix(run.read, run.engine.get_by_world(&run.chosen));
            }),
            Task::Toggle => self.repeat(count, |run| {
                run.engine.deactivate(&run.chosen);
                run.engine.frame(dt());
                run.engine.activate(&run.chosen);
            }),
            Task::Churn | Task::Rechoose => {
                let percent = self.ids.len() / 100;
                let respawns = if self.workload.task == Task::Churn { percent } else { 0 };
                let chooser = self.chooser.as_mut().expect("`prepare` made one");
                let plan: Vec<_> = (0..count).map(|_| chooser.changes(respawns, percent)).collect();
                let frame = |changes| self.apply(changes) + timed(|| self.engine.frame(dt()));
                plan.iter().map(frame).sum()
            }
            Task::RemoveSpawned => {
                let step = |_| {
                    self.respawn();
                    timed(|| self.engine.remove_velocity(&self.ids))
                };
                (0..count).map(step).sum()
            }
            Task::WorstFrame => self.first_frames().into_iter().max().unwrap_or_default(),
            Task::LastFrames => {
                let mut last = self.first_frames().split_off(SETTLING_FRAMES - 20);
                last.sort();
                last[last.len() / 2]
            }
            Task::Game | Task::Snapshots { .. } | Task::Changes(_) => {
                unreachable!("this task has jobs of its own")
            }
        }
    }

    /// Makes a new world, and times each of its first frames.
    fn first_frames(&mut self) -> Vec<Duration> {
        self.engine = (self.new)();
        self.populate();
        (0..SETTLING_FRAMES).map(|_| timed(|| self.engine.frame(dt()))).collect()
    }

    fn heap_per_entity(&mut self) -> f64 {
        let mut old = None;
        let bytes = heap::growth(|| {
            old = Some(std::mem::replace(&mut self.engine, (self.new)()));
            self.populate();
            self.engine.frame(dt());
        });
        bytes as f64 / self.ids.len() as f64
    }
}

impl<E: Engine> Job for Run<E> {
    fn round(&mut self) -> f64 {
        match self.workload.task {
            Task::Heap => return self.heap_per_entity(),
            Task::WorstFrame | Task::LastFrames => {}
            // One untimed step wins the caches back from the engine that ran before.
            _ => _ = self.steps(1),
        }
        let repeats = self.workload.repeats;
        self.steps(repeats).as_secs_f64() / f64::from(repeats)
    }

    fn checksum(&mut self) -> u64 {
        // A step of this task leaves no trace, so half of one is added.
        if self.workload.task == Task::AddRemove {
            self.engine.add_status(&self.ids[..self.ids.len() / 2]);
        }
        let census = self.engine.census();
        checksum(self.ids.iter().map(|&id| self.engine.digest(id)), census, self.read)
    }
}
