//! The tree of lists, struct systems and functions that a world has.
//!
//! Nodes join and leave in two stages. A system that is added during an update gets its id at once,
//! but only runs from the next update. No node is freed while an update runs.

use std::any::TypeId;
use std::cmp::Reverse;
use std::ops::{Index, IndexMut};
use std::sync::Arc;
use std::time::Duration;

use super::clock::{Clock, Time};
use super::condition::Condition;
use super::list::{Member, SystemList};
use super::saved::ClockSettings;
use super::state::State;
use crate::function::{FoundRows, Function, Memory};
use crate::sort;

/// The id of a list, struct system or function in a world. A world never issues the same id twice,
/// unless it is [restored](crate::World::restore) to a time before it did.
///
/// ```
/// # use runaway::prelude::*;
/// let mut world = World::new();
/// let physics = world.add_system(systems![].named("physics"));
/// assert_eq!(world.find_system("physics"), Some(physics));
/// world.remove_system(physics);
/// assert_eq!(world.find_system("physics"), None);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct SystemId {
    pub(crate) index: NodeIndex,
    serial: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub(crate) struct NodeIndex(u32);

impl NodeIndex {
    pub const ROOT: NodeIndex = NodeIndex(0);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Presence {
    Joining,
    Present,
    Leaving,
    /// Removed before it had joined, or a free slot.
    Gone,
}

pub(crate) struct Node {
    pub id: SystemId,
    pub name: Option<String>,
    pub priority: i32,
    pub presence: Presence,
    pub parent: Option<NodeIndex>,
    /// They are kept in the order in which they were written, and sorted by priority when read.
    pub(super) children: Vec<NodeIndex>,
    /// A function runs on its parent's clock, and leaves its own unused.
    pub clock: Clock,
    /// Those that `clock` had when the node was added.
    pub(super) first_settings: ClockSettings,
    pub conditions: Vec<Condition>,
    pub function: Option<Arc<Function>>,
    pub memory: Option<Box<Memory>>,
    pub found: FoundRows,
    /// The last frame in which a function ran block by block, and whether it did so on several threads.
    pub ran_in_blocks: Option<(u64, bool)>,
    /// Whether a list's local functions may use several threads. So may those of the lists inside it.
    pub is_parallel: bool,
    pub(super) state: Option<Box<dyn State>>,
    /// The type of `state`. A snapshot that leaves the struct out still has this.
    pub state_type: Option<TypeId>,
    /// A function's time in the last update, while profiling is on.
    pub spent: Duration,
    pub has_warned_of_lost_ticks: bool,
}

impl Node {
    fn new(name: Option<String>, priority: i32, clock: Clock) -> Node {
        Node {
            id: SystemId { index: NodeIndex::ROOT, serial: 0 },
            name,
            priority,
            presence: Presence::Gone,
            parent: None,
            children: Vec::new(),
            first_settings: clock.settings(),
            clock,
            conditions: Vec::new(),
            function: None,
            memory: None,
            found: FoundRows::new(),
            ran_in_blocks: None,
            is_parallel: false,
            state: None,
            state_type: None,
            spent: Duration::ZERO,
            has_warned_of_lost_ticks: false,
        }
    }

    /// How a message refers to a list.
    pub fn title(&self) -> String {
        self.name.as_ref().map_or("a list".into(), |name| format!("`{name}`"))
    }

    fn blank() -> Node {
        Node::new(None, 0, Clock::new())
    }
}

pub(crate) struct Schedule {
    pub(super) nodes: Vec<Node>,
    pub(super) free: Vec<NodeIndex>,
    pub(super) added: u64,
    /// Whether the tree differs from the plan that was last made of it.
    pub changed: bool,
}

impl Default for Schedule {
    fn default() -> Schedule {
        let root = Node { presence: Presence::Present, ..Node::blank() };
        Schedule { nodes: vec![root], free: Vec::new(), added: 0, changed: false }
    }
}

impl Index<NodeIndex> for Schedule {
    type Output = Node;

    #[inline(always)]
    fn index(&self, index: NodeIndex) -> &Node {
        &self.nodes[index.0 as usize]
    }
}

impl IndexMut<NodeIndex> for Schedule {
    #[inline(always)]
    fn index_mut(&mut self, index: NodeIndex) -> &mut Node {
        &mut self.nodes[index.0 as usize]
    }
}

impl Schedule {
    /// The node, unless it has gone.
    pub fn find(&self, id: SystemId) -> Option<NodeIndex> {
        let node = self.nodes.get(id.index.0 as usize)?;
        (node.id == id && node.presence != Presence::Gone).then_some(id.index)
    }

    /// Adds a list as `Joining`. If one of its functions fails the check, nothing is added.
    pub fn add(&mut self, parent: NodeIndex, list: SystemList) -> Result<SystemId, String> {
        let mut nodes = Vec::new();
        flatten(list, None, &mut nodes)?;
        let leaving = self[parent].presence == Presence::Leaving;
        let mut ids: Vec<SystemId> = Vec::new();
        for (owner, mut node) in nodes {
            let parent = owner.map_or(parent, |owner| ids[owner].index);
            let index = self.free.pop().unwrap_or_else(|| {
                self.nodes.push(Node::blank());
                NodeIndex(self.nodes.len() as u32 - 1)
            });
            self.added += 1;
            node.id = SystemId { index, serial: self.added };
            node.parent = Some(parent);
            node.presence = if leaving { Presence::Gone } else { Presence::Joining };
            ids.push(node.id);
            self[parent].children.push(index);
            self[index] = node;
        }
        self.changed = true;
        Ok(ids[0])
    }

    /// Marks a node and all below it as on their way out.
    pub fn mark_leaving(&mut self, index: NodeIndex) {
        for index in self.in_order(index) {
            let presence = &mut self[index].presence;
            *presence = match *presence {
                Presence::Present | Presence::Leaving => Presence::Leaving,
                Presence::Joining | Presence::Gone => Presence::Gone,
            };
        }
        self.changed = true;
    }

    /// Lets the joining nodes in, and takes out the leaving ones for the caller to drop.
    pub fn commit(&mut self) -> Vec<Node> {
        let mut departed = Vec::new();
        for index in self.in_order(NodeIndex::ROOT).into_iter().rev() {
            if matches!(self[index].presence, Presence::Joining | Presence::Present) {
                self[index].presence = Presence::Present;
                continue;
            }
            let node = std::mem::replace(&mut self[index], Node::blank());
            if let Some(parent) = node.parent {
                self[parent].children.retain(|&child| child != index);
            }
            self.free.push(index);
            departed.push(node);
        }
        self.changed = false;
        departed
    }

    /// A node's children in the order in which they run.
    pub fn children(&self, index: NodeIndex) -> Vec<NodeIndex> {
        let mut children = self[index].children.clone();
        sort::sort_by_key(&mut children, |&child| Reverse(self[child].priority));
        children
    }

    /// A node and all below it, in the order in which they run.
    pub fn in_order(&self, index: NodeIndex) -> Vec<NodeIndex> {
        let mut list = Vec::new();
        let mut stack = vec![index];
        while let Some(index) = stack.pop() {
            list.push(index);
            stack.extend(self.children(index).into_iter().rev());
        }
        list
    }

    /// The functions that are running, in no useful order.
    pub fn functions(&self) -> impl Iterator<Item = (NodeIndex, &Function)> {
        let present = self.nodes.iter().filter(|node| node.presence == Presence::Present);
        present.filter_map(|node| Some((node.id.index, node.function.as_deref()?)))
    }

    /// Of the nodes that pass `test`, the one that was added first. A node that is leaving is only
    /// chosen if there is no other.
    pub fn earliest(&self, test: impl Fn(&Node) -> bool) -> Option<SystemId> {
        let found = self.nodes.iter().filter(|node| node.presence != Presence::Gone && test(node));
        found
            .min_by_key(|node| (node.presence == Presence::Leaving, node.id.serial))
            .map(|node| node.id)
    }

    #[inline]
    pub fn state<S: 'static>(&self, index: NodeIndex) -> Option<&S> {
        self[index].state.as_ref()?.value().downcast_ref()
    }

    #[inline]
    pub fn state_mut<S: 'static>(&mut self, index: NodeIndex) -> Option<&mut S> {
        self[index].state.as_mut()?.value_mut().downcast_mut()
    }

    /// A node, its parent, and so on up to the root.
    pub fn lineage(&self, index: NodeIndex) -> impl Iterator<Item = &Node> {
        std::iter::successors(Some(&self[index]), |node| Some(&self[node.parent?]))
    }

    pub fn time(&self, list: NodeIndex) -> Time {
        let blend = self.lineage(list).find_map(|node| node.clock.blend());
        Time::new(self[list].clock.elapsed(), self[list].clock.tick(), blend.unwrap_or(1.0))
    }

    /// Whether some list's ticks settle the store, so that frames need not.
    pub fn has_settling_clock(&self) -> bool {
        let mut present = self.nodes.iter().filter(|node| node.presence == Presence::Present);
        present.any(|node| node.clock.ticks_per_settling().is_some())
    }

    pub fn reset_profile(&mut self) {
        for node in &mut self.nodes {
            node.spent = Duration::ZERO;
        }
    }
}

/// Checks every function, and lists the nodes, each with the place of its parent in that list.
fn flatten(
    list: SystemList,
    owner: Option<usize>,
    nodes: &mut Vec<(Option<usize>, Node)>,
) -> Result<(), String> {
    let here = Some(nodes.len());
    let node = Node {
        state_type: list.state.as_ref().map(|state| state.value_type()),
        state: list.state,
        conditions: list.conditions,
        is_parallel: list.is_parallel,
        ..Node::new(list.name, list.priority, list.clock)
    };
    nodes.push((owner, node));
    for member in list.members {
        match member {
            Member::List(inner) => flatten(inner, here, nodes)?,
            Member::Function(declared) => {
                let function = declared.check()?;
                let node =
                    Node::new(Some(function.name.clone()), function.options.priority, Clock::new());
                let memory = Memory::for_function(&function);
                nodes.push((here, Node { function: Some(Arc::new(function)), memory, ..node }));
            }
        }
    }
    Ok(())
}
