//! Copies the tree of systems for a snapshot, and puts such a copy back.

use std::any::TypeId;

use super::tree::{Node, Presence, Schedule};
use crate::function::FoundRows;
use crate::storage::StoreImage;
use crate::tracking::Sent;

impl Node {
    fn fork(&self, left_out: &[TypeId]) -> Node {
        let state = self.state.as_ref().filter(|state| !left_out.contains(&state.value_type()));
        Node {
            name: self.name.clone(),
            children: self.children.clone(),
            clock: self.clock.clone(),
            conditions: self.conditions.clone(),
            function: self.function.clone(),
            memory: self.memory.as_ref().map(|memory| memory.fork()),
            found: FoundRows::new(),
            ran_in_blocks: None,
            state: state.and_then(|state| state.try_clone()),
            ..*self
        }
    }

    /// Whether it is a struct system whose struct was not copied.
    pub fn lacks_state(&self) -> bool {
        self.state_type.is_some() && self.state.is_none()
    }
}

impl Schedule {
    /// The type and name of a struct system that cannot be copied and is not left out.
    pub fn find_uncloneable(&self, left_out: &[TypeId]) -> Option<(TypeId, String)> {
        let mut states = self.nodes.iter().filter_map(|node| node.state.as_ref());
        let state =
            states.find(|it| it.blocks_snapshots() && !left_out.contains(&it.value_type()))?;
        Some((state.value_type(), state.name()))
    }

    /// The size of a copy that was made together with `store`. A function with the option `changed` is
    /// taken to have seen every value of its types.
    pub fn estimated_bytes(&self, store: &StoreImage) -> usize {
        let bytes_of = |node: &Node| {
            let state = node.state.as_ref().map_or(0, |state| size_of_val(state.value()));
            let watched = node.function.iter().flat_map(|function| function.terms.watched());
            let seen: usize = watched.map(|term| store.bytes_with_owners(term.info)).sum();
            let inboxes = node.memory.iter().flat_map(|memory| &memory.inboxes);
            let unread: usize = inboxes.map(|inbox| inbox.events.len()).sum();
            size_of::<Node>() + state + seen + unread * size_of::<Sent>()
        };
        self.nodes.iter().map(bytes_of).sum()
    }

    /// A copy, without the structs that are left out or are not `Clone`.
    pub fn fork(&self, left_out: &[TypeId]) -> Schedule {
        Schedule {
            nodes: self.nodes.iter().map(|node| node.fork(left_out)).collect(),
            free: self.free.clone(),
            ..*self
        }
    }

    /// Takes from the tree that it replaces what a snapshot does not hold: the structs that were not
    /// copied, and what the clocks know of the present frame.
    ///
    /// A struct system whose struct is not in the present tree cannot come back. It is marked as gone,
    /// and then this returns `false`, since the tree no longer agrees with its plan.
    pub fn take_over_from(&mut self, present: &mut Schedule, frame: u64) -> bool {
        for (place, node) in self.nodes.iter_mut().enumerate() {
            let twin = present.nodes.get_mut(place).filter(|twin| twin.id == node.id);
            match &twin {
                Some(twin) => node.clock.continue_frame_of(&twin.clock),
                None => node.clock.skip_to_frame(frame),
            }
            if let Some(twin) = twin
                && node.lacks_state()
                && twin.state_type == node.state_type
            {
                node.state = twin.state.take();
            }
        }
        let lost: Vec<_> =
            self.nodes.iter().filter(|n| n.lacks_state()).map(|n| n.id.index).collect();
        for &system in &lost {
            for index in self.in_order(system) {
                self[index].presence = Presence::Gone;
            }
        }
        lost.is_empty()
    }
}
