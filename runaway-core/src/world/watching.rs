//! Finds out who changes a watched value.
//!
//! A write through `&mut T` cannot be trapped. So each watched value's text is compared with its last
//! one whenever a function or a command starts or ends, and a difference is put down to whoever was
//! running until then.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use super::instruments::{RunEntry, WatchCalls};
use super::watch_report::{Change, Changer, ListTick, WatchReport, excerpts};
use super::{ValueId, World};
use crate::function::RunContext;
use crate::schedule::{Entry, Node, NodeIndex};

/// How many reports a world keeps.
const MAX_REPORTS: usize = 1000;

/// Gives the text by which a value that exists is compared.
pub(crate) type ReadValue = fn(&World, ValueId) -> String;

static CALLS: WatchCalls = WatchCalls { run_entry, run_outside_lists, apply_from, check };

struct Watch {
    value: ValueId,
    read: ReadValue,
    text: Option<String>,
}

#[derive(Clone)]
struct Running {
    changer: Changer,
    list: Option<ListTick>,
}

struct Watches {
    list: Vec<Watch>,
    reports: VecDeque<WatchReport>,
    running: Running,
    /// How many functions are running, one inside another.
    open_functions: usize,
    /// The world's count when the values were last read.
    restores: u64,
}

impl World {
    fn watch_state(&self) -> Option<&Watches> {
        self.instruments.watches.as_ref()?.downcast_ref()
    }

    fn watch_state_mut(&mut self) -> Option<&mut Watches> {
        self.instruments.watches.as_mut()?.downcast_mut()
    }

    pub(crate) fn start_watch(&mut self, value: ValueId, read: ReadValue) {
        self.check_watches();
        let restores = self.restores;
        self.instruments.watches.get_or_insert_with(|| {
            let running = Running { changer: Changer::Outside, list: None };
            let (list, reports) = Default::default();
            Box::new(Watches { list, reports, running, open_functions: 0, restores })
        });
        let text = self.has_value(value).then(|| read(self, value));
        let watches = self.watch_state_mut().expect("it has just been made");
        watches.restores = restores;
        if watches.list.iter().all(|watch| watch.value != value) {
            watches.list.push(Watch { value, read, text });
        }
        self.instruments.set_watch_calls(Some(&CALLS));
    }

    /// Ends the watch of a value, and returns whether there was one. Its reports stay.
    pub fn unwatch(&mut self, value: ValueId) -> bool {
        self.check_watches();
        let Some(Watches { list, .. }) = self.watch_state_mut() else { return false };
        let Some(place) = list.iter().position(|watch| watch.value == value) else { return false };
        list.remove(place);
        if list.is_empty() {
            self.instruments.set_watch_calls(None);
        }
        true
    }

    /// The values that are [watched](World::watch), in the order in which their watches began.
    pub fn watches(&self) -> Vec<ValueId> {
        self.watch_state().iter().flat_map(|it| &it.list).map(|watch| watch.value).collect()
    }

    /// The last 1,000 reports of all [watches](World::watch), oldest first.
    pub fn watch_reports(&self) -> impl DoubleEndedIterator<Item = &WatchReport> {
        self.watch_state().into_iter().flat_map(|watches| &watches.reports)
    }

    /// Forgets the reports so far. The watches go on.
    pub fn clear_watch_reports(&mut self) {
        if let Some(watches) = self.watch_state_mut() {
            watches.reports.clear();
        }
    }

    pub(crate) fn as_edit(&mut self, edit: impl FnOnce(&mut World)) {
        self.blaming(Changer::Edit, None, edit);
    }

    /// Puts down to `changer` what changes during `work`. With no `list`, the one that is running stays.
    fn blaming(&mut self, changer: Changer, list: Option<ListTick>, work: impl FnOnce(&mut World)) {
        check(self);
        let serial = self.serial;
        let Some(watches) = self.watch_state_mut() else { return work(self) };
        let is_function = usize::from(!matches!(changer, Changer::Command(_)));
        let list = list.or_else(|| watches.running.list.clone());
        let outer = std::mem::replace(&mut watches.running, Running { changer, list });
        watches.open_functions += is_function;

        // What a function changed before it panicked is still its doing.
        let outcome = catch_unwind(AssertUnwindSafe(|| work(self)));
        if self.serial == serial
            && let Some(watches) = self.watch_state_mut()
        {
            watches.open_functions -= is_function;
            let inner = std::mem::replace(&mut watches.running, outer);
            self.report_changes(&inner);
        }
        if let Err(panic) = outcome {
            resume_unwind(panic);
        }
    }

    fn report_changes(&mut self, running: &Running) {
        let Some(watches) = self.watch_state() else { return };
        let is_restored = watches.restores != self.restores;
        // `with_resource` takes a resource out for a while, and that is no removal.
        let is_hook = matches!(running.changer, Changer::Hook(_) | Changer::Listener(_));
        let may_be_lent = !is_restored
            && (is_hook
                || watches.open_functions != 0
                || self.queue.nesting > 1
                || !self.is_updating());
        let mut found = Vec::new();
        for (place, Watch { value, read, text: before }) in watches.list.iter().enumerate() {
            let after = self.has_value(*value).then(|| read(self, *value));
            let change = match (before, &after, value.entity()) {
                _ if *before == after => continue,
                (None, ..) => Change::Added,
                (_, Some(_), _) => Change::Changed,
                (.., Some(entity)) if !self.contains(entity) => Change::Despawned,
                (.., None) if may_be_lent => continue,
                _ => Change::Removed,
            };
            let texts = excerpts([before.as_deref(), after.as_deref()]);
            let by = if is_restored { Changer::Restore } else { running.changer.clone() };
            let (value, frame, list) = (*value, self.frames, running.list.clone());
            found.push((place, after, {
                let [before, after] = texts;
                WatchReport { value, change, by, frame, list, before, after }
            }));
        }

        let restores = self.restores;
        let watches = self.watch_state_mut().expect("it has just been read");
        watches.restores = restores;
        for (place, text, report) in found {
            watches.list[place].text = text;
            log(&report);
            if watches.reports.len() == MAX_REPORTS {
                watches.reports.pop_front();
            }
            watches.reports.push_back(report);
        }
    }

    fn tick_of(&self, list: NodeIndex) -> Option<ListTick> {
        let stands_out = |node: &&Node| {
            node.state_type.is_none() && (node.name.is_some() || !node.clock.follows_parent())
        };
        let list = self.schedule.lineage(list).find(stands_out)?;
        Some(ListTick { id: list.id, name: list.name.clone(), tick: list.clock.tick() })
    }
}

/// A `Reporter` would drop repeated messages, and every report counts.
fn log(report: &WatchReport) {
    if log::max_level() == log::LevelFilter::Off {
        eprintln!("watch: {report}");
    } else {
        log::info!(target: "runaway", "{report}");
    }
}

fn check(world: &mut World) {
    if let Some(running) = world.watch_state().map(|watches| watches.running.clone()) {
        world.report_changes(&running);
    }
}

fn run_entry(world: &mut World, entry: &Entry, dt: f32, run: RunEntry) -> ControlFlow<()> {
    let (epoch, name) = (world.epoch, &entry.function.name);
    world.blaming(Changer::Command(name.clone()), world.tick_of(entry.list), |world| {
        world.cascade(|world| {
            world.blaming(Changer::Function(name.clone()), None, |world| run(world, entry, dt));
        });
    });
    world.unless_replaced(epoch)
}

fn run_outside_lists(world: &mut World, entry: &Entry, context: &RunContext) {
    let changer = match context {
        RunContext { cause: Some(_), .. } => Changer::Hook,
        RunContext { event: Some(_), .. } => Changer::Listener,
        _ => Changer::Function,
    };
    let changer = changer(entry.function.name.clone());
    world.blaming(changer, None, |world| entry.function.run(world, context));
}

fn apply_from(world: &mut World, start: usize) {
    world.apply_each_from(start, |world, command, batch_start| {
        if let Some(source) = world.queue.source_of(command, batch_start) {
            let changer = Changer::Command(source.name.clone());
            world.blaming(changer, None, |world| world.apply_command(command));
        } else {
            world.apply_command(command);
            check(world);
        }
    });
}
