//! The tree of systems, sorted and split by attribute: what the world's hot paths read.
//!
//! A plan never changes. Whoever runs user code holds a clone of its `Arc`, so that the code may
//! change the lists, or replace the whole world, meanwhile.

use std::sync::Arc;

use super::tree::{NodeIndex, Schedule, SystemId};
use crate::function::{Function, LocalRun, Trigger};
use crate::kind::TypeIndex;

/// A function, with its id and the list that holds it.
#[derive(Clone)]
pub(crate) struct Entry {
    pub id: SystemId,
    pub list: NodeIndex,
    pub function: Arc<Function>,
}

pub(crate) enum Step {
    Run(Entry),
    /// A function that has a memory.
    Remember(Entry),
    Local(LocalRun),
    List(ListPlan),
}

pub(crate) struct ListPlan {
    pub list: NodeIndex,
    pub has_conditions: bool,
    pub steps: Vec<Step>,
}

impl ListPlan {
    /// The plan of this list, or of one inside it.
    pub fn find(&self, list: NodeIndex) -> Option<&ListPlan> {
        if self.list == list {
            return Some(self);
        }
        self.steps.iter().find_map(|step| match step {
            Step::List(inner) => inner.find(list),
            _ => None,
        })
    }
}

pub(crate) struct Plan {
    pub updates: ListPlan,
    /// Only the lists that have a late update somewhere below them.
    pub late_updates: ListPlan,
    pub hooks: Vec<Entry>,
    pub draws: Vec<Entry>,
    /// For each type index, the listeners to that event.
    listeners: Vec<Vec<Entry>>,
    /// For each type index, the functions that take that event as `Events`.
    readers: Vec<Vec<NodeIndex>>,
    /// For each type index, whether some hook names the type.
    watched: Vec<bool>,
    /// For each type index, whether some function other than a hook names the type.
    named: Vec<bool>,
    /// Whether some hook requires no type, and so may match any entity.
    pub has_catch_all_hook: bool,
}

impl Plan {
    pub fn of(schedule: &Schedule) -> Plan {
        let mut plan = Plan {
            updates: list_plan(schedule, NodeIndex::ROOT, Trigger::Update),
            late_updates: list_plan(schedule, NodeIndex::ROOT, Trigger::LateUpdate),
            hooks: Vec::new(),
            draws: Vec::new(),
            listeners: Vec::new(),
            readers: Vec::new(),
            watched: Vec::new(),
            named: Vec::new(),
            has_catch_all_hook: false,
        };
        let nodes = schedule.in_order(NodeIndex::ROOT);
        for entry in nodes.into_iter().filter_map(|index| Entry::of(schedule, index)) {
            if !entry.function.options.trigger.is_hook() {
                for &ty in &entry.function.named_types {
                    *entry_for(&mut plan.named, ty) = true;
                }
            }
            for &(event, _) in &entry.function.reads_events {
                entry_for(&mut plan.readers, event).push(entry.id.index);
            }
            if let Some(event) = entry.function.event {
                entry_for(&mut plan.listeners, event).push(entry);
            } else if entry.function.options.trigger == Trigger::Draw {
                plan.draws.push(entry);
            } else if entry.function.options.trigger.is_hook() {
                let terms = &entry.function.terms;
                for term in &terms.0 {
                    *entry_for(&mut plan.watched, term.ty) = true;
                }
                plan.has_catch_all_hook |= terms.need_no_type();
                plan.hooks.push(entry);
            }
        }
        plan
    }

    pub fn listeners(&self, event: TypeIndex) -> &[Entry] {
        self.listeners.get(event.get()).map_or(&[], Vec::as_slice)
    }

    pub fn readers(&self, event: TypeIndex) -> &[NodeIndex] {
        self.readers.get(event.get()).map_or(&[], Vec::as_slice)
    }

    #[inline(always)]
    pub fn watches(&self, ty: TypeIndex) -> bool {
        matches!(self.watched.get(ty.get()), Some(true))
    }

    pub fn names(&self, ty: TypeIndex) -> bool {
        matches!(self.named.get(ty.get()), Some(true))
    }

    /// The hooks with one attribute, in system order.
    pub fn hooks(&self, trigger: Trigger) -> impl Iterator<Item = &Entry> + Clone {
        self.hooks.iter().filter(move |hook| hook.function.options.trigger == trigger)
    }
}

impl Entry {
    pub fn of(schedule: &Schedule, index: NodeIndex) -> Option<Entry> {
        let node = &schedule[index];
        Some(Entry { id: node.id, list: node.parent?, function: node.function.clone()? })
    }
}

fn entry_for<T: Default>(by_type: &mut Vec<T>, ty: TypeIndex) -> &mut T {
    if by_type.len() <= ty.get() {
        by_type.resize_with(ty.get() + 1, T::default);
    }
    &mut by_type[ty.get()]
}

fn list_plan(schedule: &Schedule, list: NodeIndex, trigger: Trigger) -> ListPlan {
    let is_parallel = schedule.lineage(list).any(|node| node.is_parallel);
    let mut steps = Vec::new();
    for child in schedule.children(list) {
        if let Some(entry) = Entry::of(schedule, child) {
            if entry.function.options.trigger == trigger {
                add_function(&mut steps, entry, is_parallel);
            }
        } else {
            let inner = list_plan(schedule, child, trigger);
            // Every clock ticks, even with no update to run, because hooks and late updates read
            // it.
            if trigger == Trigger::Update || !inner.steps.is_empty() {
                steps.push(Step::List(inner));
            }
        }
    }
    ListPlan { list, has_conditions: !schedule[list].conditions.is_empty(), steps }
}

fn add_function(steps: &mut Vec<Step>, entry: Entry, is_parallel: bool) {
    if let Some(Step::Local(run)) = steps.last_mut()
        && run.try_add(&entry)
    {
        return;
    }
    steps.push(match LocalRun::new(&entry, is_parallel) {
        Some(run) => Step::Local(run),
        None if entry.function.remembers() => Step::Remember(entry),
        None => Step::Run(entry),
    });
}
