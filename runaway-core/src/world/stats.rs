//! A summary of a world's systems, for people to read.

use std::fmt;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::World;
use super::conditions::Answer;
use super::instruments::Stopwatch;
use crate::function::Memory;
use crate::schedule::{Clock, NodeIndex, Presence, SystemId};

/// What [`World::stats`] found. Print it with `{}`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stats {
    /// The number of entities, inactive ones included.
    pub entities: usize,
    /// Every list, struct system and function in running order, each list before its members.
    pub systems: Vec<SystemStats>,
}

/// One line of [`Stats`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SystemStats {
    /// Its id.
    pub id: SystemId,
    /// Its name, or `(list)`.
    pub name: String,
    /// How many lists it is inside.
    pub depth: usize,
    /// How many entities match, for a function that runs per entity.
    pub matched: Option<usize>,
    /// Its time in the last update, commands included, while profiling is on. Hooks and listeners
    /// count towards the function that set them off.
    pub time: Option<Duration>,
    /// The rest of its line: a function's attribute, its number of matches and how many of those had
    /// changed at its last run, or a list's clock settings and whether its `run_if` holds.
    pub notes: String,
}

impl World {
    /// Turns on or off the timing of functions for [`stats`](World::stats).
    ///
    /// While it is on, functions run one after another, and not block by block or on the threads of
    /// [`SystemList::parallel`](crate::SystemList::parallel).
    ///
    /// The web has no [`Instant`]; there, use [`set_profiler`](World::set_profiler).
    pub fn set_profiling(&mut self, on: bool) {
        static START: OnceLock<Instant> = OnceLock::new();
        let has_instant = !cfg!(all(target_family = "wasm", target_os = "unknown"));
        let stopwatch: Stopwatch = || START.get_or_init(Instant::now).elapsed();
        self.set_profiler((on && has_instant).then_some(stopwatch));
    }

    /// Times functions with a clock of your own, which returns the time since any fixed moment.
    /// `None` turns the timing off.
    pub fn set_profiler(&mut self, now: Option<fn() -> Duration>) {
        self.instruments.set_stopwatch(now);
    }

    /// The tree of lists and functions, with matched entities and, while profiling is on, times.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// # #[derive(Component)] struct Fuel;
    /// # #[update] fn burn(_: &mut Fuel) {}
    /// let mut world = World::new();
    /// world.add_system(systems![burn].named("engines").fixed_step(0.02));
    /// world.spawn(Fuel);
    /// let lines = ["1 entity", "engines  50 Hz", "  burn   update, 1 entity"];
    /// assert_eq!(world.stats().to_string(), lines.join("\n"));
    /// ```
    pub fn stats(&self) -> Stats {
        let nodes = self.schedule.in_order(NodeIndex::ROOT).into_iter().skip(1);
        let systems = nodes.filter(|&index| self.schedule[index].presence != Presence::Gone);
        Stats { entities: self.len(), systems: systems.map(|index| self.stats_of(index)).collect() }
    }

    fn stats_of(&self, index: NodeIndex) -> SystemStats {
        let node = &self.schedule[index];
        let function = node.function.as_deref();
        let matched = function
            .filter(|function| function.per_entity)
            .map(|function| function.terms.count_matches(&self.store));
        let mut notes = match function {
            Some(function) => vec![function.options.trigger.attribute().to_owned()],
            None => clock_notes(&node.clock),
        };
        if let Some(count) = matched {
            notes.push(entity_count(count));
        }
        if let Some((_, on_threads)) = node.ran_in_blocks.filter(|&(frame, _)| frame == self.frames)
        {
            notes.push(if on_threads { "on threads" } else { "in blocks" }.into());
        }
        if let Some(memory) = &node.memory {
            notes.extend(memory_notes(memory));
        }
        if !node.conditions.is_empty() {
            notes.push(match self.answer_of(index) {
                Answer::True => "run_if is true".into(),
                Answer::False => "run_if is false".into(),
                Answer::Needs(resource) => format!("run_if needs {resource}"),
                Answer::NotAsked => "run_if is not asked".into(),
            });
        }
        if node.priority != 0 {
            notes.push(format!("priority {}", node.priority));
        }
        let timed = self.instruments.stopwatch().is_some()
            && function.is_none_or(|f| f.options.trigger.is_update());
        let below = self.schedule.in_order(index).into_iter();
        SystemStats {
            id: node.id,
            name: node.name.clone().unwrap_or_else(|| "(list)".into()),
            // The lineage includes the node itself and the root, and neither counts.
            depth: self.schedule.lineage(index).count() - 2,
            matched,
            time: timed.then(|| below.map(|index| self.schedule[index].spent).sum()),
            notes: notes.join(", "),
        }
    }
}

fn entity_count(count: usize) -> String {
    format!("{count} {}", if count == 1 { "entity" } else { "entities" })
}

fn memory_notes(memory: &Memory) -> impl Iterator<Item = String> {
    let changed = memory.changes.iter().map(|changes| format!("{} changed", changes.last_ran_for));
    let unread = memory.inboxes.iter().filter(|inbox| !inbox.events.is_empty());
    changed.chain(unread.map(|inbox| format!("{} unread {}", inbox.events.len(), (inbox.name)())))
}

fn clock_notes(clock: &Clock) -> Vec<String> {
    let notes = [
        clock.fixed_step().map(|step| format!("{} Hz", (100.0 / step).round() / 100.0)),
        clock.max_step().map(|step| format!("max step {step} s")),
        (clock.time_scale() != 1.0).then(|| format!("time × {}", clock.time_scale())),
        clock.is_paused().then(|| "paused".into()),
    ];
    notes.into_iter().flatten().collect()
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&entity_count(self.entities))?;
        let title = |system: &SystemStats| "  ".repeat(system.depth) + &system.name;
        let width =
            self.systems.iter().map(|system| title(system).chars().count()).max().unwrap_or(0);
        for system in &self.systems {
            let time = match system.time {
                Some(time) => format!("{:7.3} ms  ", time.as_secs_f64() * 1e3),
                None if self.systems.iter().any(|other| other.time.is_some()) => " ".repeat(12),
                None => String::new(),
            };
            let line = format!("{:width$}  {time}{}", title(system), system.notes);
            write!(f, "\n{}", line.trim_end())?;
        }
        Ok(())
    }
}
