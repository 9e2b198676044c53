//! The steps of a resume that reach inside the world. The layer of files puts them in order.

use std::any::TypeId;

use super::World;
use crate::entity::Ids;
use crate::function::Memory;
use crate::schedule::SavedClock;
use crate::storage::{Arrangement, Store};

impl World {
    /// Makes a world that has just been cleared like one that has never had an entity, and whose
    /// systems have never run. Its resources and the structs of its systems stay.
    pub(crate) fn start_over(&mut self) {
        // They hold ids that are about to be issued again.
        self.queue.commands.cancel();
        self.restores += 1;
        // Dropping these is user code, so it comes last.
        let mut memories = Vec::new();
        for node in self.schedule.nodes_mut() {
            node.resume_clock(&SavedClock::default());
            let blank = node.function.as_deref().and_then(Memory::for_function);
            memories.push(std::mem::replace(&mut node.memory, blank));
        }
        self.ids = Ids::default();
        self.hierarchy = Default::default();
        self.store = Store::default();
    }

    pub(crate) fn rearrange(&mut self, arrangement: &Arrangement) {
        self.store.rearrange(arrangement);
        let memories = self.schedule.nodes_mut().filter_map(|node| node.memory.as_mut());
        for changes in memories.filter_map(|memory| memory.changes.as_mut()) {
            changes.distrust_mirrors();
        }
    }

    pub(crate) fn drop_unread_events(&mut self) {
        let memories = self.schedule.nodes_mut().filter_map(|node| node.memory.as_mut());
        for inbox in memories.flat_map(|memory| &mut memory.inboxes) {
            inbox.clear();
        }
    }

    pub(crate) fn is_left_out_of_snapshots(&self, ty: TypeId) -> bool {
        self.left_out_of_snapshots.contains(&ty)
    }
}
