//! Runs a function that remembers something: one with the option `changed`, or that takes `Events`.

use super::World;
use crate::function::{Memory, RunContext, Target};
use crate::schedule::{Entry, NodeIndex};

/// Holds a function's memory while it runs, and puts it back even if it panics.
struct Borrowed<'w> {
    world: &'w mut World,
    node: NodeIndex,
    memory: Option<Box<Memory>>,
}

impl Drop for Borrowed<'_> {
    fn drop(&mut self) {
        let slot = &mut self.world.schedule[self.node].memory;
        *slot = self.memory.take();
        // An event that made the function panic must not do so again at every run.
        for inbox in slot.iter_mut().flat_map(|memory| &mut memory.inboxes) {
            inbox.clear();
        }
    }
}

impl World {
    /// The function's commands are left in the queue. It cannot take `&mut World`, so nothing can
    /// send it an event or replace the world meanwhile.
    pub(super) fn run_remembering(&mut self, entry: &Entry, dt: f32) {
        let node = entry.id.index;
        let memory = self.schedule[node].memory.take();
        let mut borrowed = Borrowed { world: self, node, memory };
        let Borrowed { world, memory: Some(memory), .. } = &mut borrowed else { return };
        let function = &entry.function;

        if let Some(changes) = &mut memory.changes {
            changes.search(&mut world.store, &function.terms);
            changes.last_ran_for = changes.due().len();
        }
        // A run for no entity would still count as lending the columns that the function writes.
        let has_run = memory.changes.as_ref().is_none_or(|changes| !changes.due().is_empty());
        if has_run {
            let context = RunContext::new(entry.list, Target::All, dt);
            function.run(world, &RunContext { memory: Some(memory), ..context });
        }
        if let Some(changes) = &mut memory.changes {
            changes.record(&world.store);
            if has_run && function.writes_watched_through_view {
                changes.search(&mut world.store, &function.terms);
                changes.record(&world.store);
            } else if function.writes_own_watched {
                changes.suspect_due_again();
            }
        }
    }
}
