//! Adding, finding and removing systems.
//!
//! A change made during an update takes effect at the start of the next, and any other at once.

use std::any::TypeId;
use std::sync::Arc;

use super::World;
use super::hooks::Cause;
use crate::function::Trigger;
use crate::schedule::{Clock, Entry, Node, NodeIndex, Plan, Presence, System, SystemId};

impl World {
    /// Adds a list or a struct system, to run after those of the same priority that the world has.
    /// Its `#[on_add]` hooks run for the entities that match already, in spawn order.
    ///
    /// # Panics
    /// If a function has parameters that could alias, or that its attribute cannot supply.
    #[doc(alias = "add_systems")]
    #[track_caller]
    pub fn add_system(&mut self, system: impl System) -> SystemId {
        self.add_system_to(self.schedule[NodeIndex::ROOT].id, system)
    }

    /// Like [`add_system`](World::add_system), but inside a list, and so on its clock.
    ///
    /// # Panics
    /// If `list` has been removed or is a function, and wherever `add_system` panics.
    #[track_caller]
    pub fn add_system_to(&mut self, list: SystemId, system: impl System) -> SystemId {
        let Some(parent) = self.list(list) else {
            panic!(
                "`add_system_to` needs a list that is in this world; this one is a function, or was removed"
            )
        };
        match self.schedule.add(parent, system.into_list()) {
            Ok(id) => {
                self.commit_unless_updating();
                id
            }
            Err(problem) => panic!("{problem}"),
        }
    }

    /// Removes a list, a struct system or a function, after running its `#[on_remove]` hooks for
    /// the entities that match. It returns `false` if it had already been removed.
    pub fn remove_system(&mut self, id: SystemId) -> bool {
        let staying = |&index: &NodeIndex| self.schedule[index].presence != Presence::Leaving;
        let Some(index) = self.schedule.find(id).filter(staying) else { return false };
        self.schedule.mark_leaving(index);
        self.commit_unless_updating();
        true
    }

    /// Finds a named list, a struct system by its type's name, or a function by its own. Of several
    /// with one name, it returns the one that was added first.
    pub fn find_system(&self, name: &str) -> Option<SystemId> {
        self.schedule.earliest(|node| node.name.as_deref() == Some(name))
    }

    /// Sets the place of a system within its list. A higher priority runs first, and equal ones run
    /// in the order in which they were written. It does nothing to a system that has been removed.
    pub fn set_priority(&mut self, id: SystemId, priority: i32) {
        if let Some(index) = self.schedule.find(id) {
            self.schedule[index].priority = priority;
            self.schedule.changed = true;
            self.commit_unless_updating();
        }
    }

    /// The clock of a list or a struct system.
    pub fn clock(&self, id: SystemId) -> Option<&Clock> {
        Some(&self.schedule[self.list(id)?].clock)
    }

    /// The clock of a list or a struct system, to pause or to change.
    pub fn clock_mut(&mut self, id: SystemId) -> Option<&mut Clock> {
        let list = self.list(id)?;
        Some(&mut self.schedule[list].clock)
    }

    /// The struct system of type `S`. If there are several, it is the one that was added first.
    pub fn system<S: System>(&self) -> Option<&S> {
        self.schedule.state(self.struct_system::<S>()?)
    }

    /// Like [`system`](World::system), but returns a mutable reference.
    pub fn system_mut<S: System>(&mut self) -> Option<&mut S> {
        self.schedule.state_mut(self.struct_system::<S>()?)
    }

    fn struct_system<S: System>(&self) -> Option<NodeIndex> {
        let is_it = |node: &Node| node.state_type == Some(TypeId::of::<S>());
        Some(self.schedule.earliest(is_it)?.index)
    }

    fn list(&self, id: SystemId) -> Option<NodeIndex> {
        self.schedule.find(id).filter(|&index| self.schedule[index].function.is_none())
    }

    fn commit_unless_updating(&mut self) {
        if !self.is_updating() {
            self.commit_systems();
        }
    }

    /// Makes the plan agree with the tree.
    pub(super) fn commit_systems(&mut self) {
        self.cascade(|world| {
            let leaving = world.hooks_that_are(Presence::Leaving, Trigger::OnRemove);
            let joining = world.hooks_that_are(Presence::Joining, Trigger::OnAdd);
            let any_hook = !(leaving.is_empty() && joining.is_empty());
            let entities = if any_hook { world.entities() } else { Vec::new() };
            // A system is removed even if one of its hooks panics. Otherwise that hook would be
            // tried again at every update.
            world.with_hooks(|world, held| {
                let mut commit = Commit { world, departed: Vec::new(), done: false };
                commit.world.run_these_hooks(leaving.iter(), &entities, Cause::SystemRemoved, held);
                commit.finish();
                commit.world.prepare_resources();
                commit.world.run_these_hooks(joining.iter(), &entities, Cause::SystemAdded, held);
            });
        });
    }

    /// Calls the `prepare` function of each resource that some function needs, once.
    fn prepare_resources(&mut self) {
        let mut due = Vec::new();
        for &(ty, prepare) in self.schedule.functions().flat_map(|(_, it)| &it.preparations) {
            if due.iter().all(|&(listed, _)| listed != ty) {
                due.push((ty, prepare));
            }
        }
        for (_, prepare) in due {
            prepare(self);
        }
    }

    fn hooks_that_are(&self, presence: Presence, trigger: Trigger) -> Vec<Entry> {
        self.schedule
            .in_order(NodeIndex::ROOT)
            .into_iter()
            .filter(|&index| self.schedule[index].presence == presence)
            .filter_map(|index| Entry::of(&self.schedule, index))
            .filter(|entry| entry.function.options.trigger == trigger)
            .collect()
    }
}

/// Swaps in the new plan between the two rounds of hooks, or while a panic unwinds.
struct Commit<'w> {
    world: &'w mut World,
    /// Dropping a struct system is user code, so it waits until the end.
    departed: Vec<Node>,
    done: bool,
}

impl Commit<'_> {
    fn finish(&mut self) {
        if !self.done {
            self.done = true;
            self.departed = self.world.schedule.commit();
            self.world.set_plan(Arc::new(Plan::of(&self.world.schedule)));
        }
    }
}

impl Drop for Commit<'_> {
    fn drop(&mut self) {
        self.finish();
    }
}
