//! The links between parents and their children.
//!
//! Both sides of a link always agree, there is no cycle, and nothing here recurses. An entity with
//! neither parent nor children has no node.

use crate::entity::Entity;
use crate::hash::Map;

/// The parents and children of a world's entities. A function takes `&Hierarchy` to read them.
///
/// ```
/// # use runaway::prelude::*;
/// # #[derive(Component)] struct Boss;
/// #[update(with(Boss))]
/// fn die_without_minions(boss: Entity, hierarchy: &Hierarchy, commands: &mut Commands) {
///     if hierarchy.children(boss).is_empty() {
///         commands.despawn(boss);
///     }
/// }
/// ```
#[doc(alias("ChildOf", "Children", "Parent", "SceneTree"))]
#[derive(Default)]
pub struct Hierarchy {
    nodes: Map<Entity, Node>,
}

#[derive(Default)]
struct Node {
    parent: Option<Entity>,
    /// Whether this child is itself switched off. For a root, its group's active flag says that.
    switched_off: bool,
    /// The children start at `first`, so that the oldest can leave without moving the rest.
    children: Vec<Entity>,
    first: usize,
}

impl Node {
    fn children(&self) -> &[Entity] {
        &self.children[self.first..]
    }

    /// Searches for the child from both ends, and closes the gap from the nearer end.
    fn remove_child(&mut self, child: Entity) {
        let children = &mut self.children[self.first..];
        for from_front in 0..children.len() {
            let from_back = children.len() - 1 - from_front;
            if children[from_back] == child {
                self.children.remove(self.first + from_back);
                break;
            }
            if children[from_front] == child {
                children.copy_within(..from_front, 1);
                self.first += 1;
                break;
            }
        }
        if self.first * 2 >= self.children.len() {
            self.children.drain(..self.first);
            self.first = 0;
        }
    }
}

impl Hierarchy {
    /// The entity's parent, if it is alive and has one.
    #[inline]
    pub fn parent(&self, entity: Entity) -> Option<Entity> {
        self.nodes.get(&entity)?.parent
    }

    /// The entity's children, in the order in which they were attached.
    #[inline]
    pub fn children(&self, entity: Entity) -> &[Entity] {
        self.nodes.get(&entity).map_or(&[], Node::children)
    }

    /// The entity's parent, that one's parent, and so on.
    pub fn ancestors(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::successors(self.parent(entity), |&child| self.parent(child))
    }

    /// The entities that have children and no parent, in the order of their ids.
    pub fn roots(&self) -> Vec<Entity> {
        let roots = self.nodes.iter().filter(|(_, node)| node.parent.is_none());
        let mut roots: Vec<_> = roots.map(|(&root, _)| root).collect();
        roots.sort_unstable();
        roots
    }

    /// Whether no entity has a parent.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Whether the entity has a parent or children.
    #[inline]
    pub(crate) fn has_relatives(&self, entity: Entity) -> bool {
        !self.is_empty() && self.nodes.contains_key(&entity)
    }

    /// A child's own active flag, or `None` for a root.
    pub(crate) fn own_active_flag(&self, entity: Entity) -> Option<bool> {
        let node = self.nodes.get(&entity)?;
        node.parent.map(|_| !node.switched_off)
    }

    pub(crate) fn set_own_active_flag(&mut self, entity: Entity, active: bool) {
        if let Some(node) = self.nodes.get_mut(&entity) {
            node.switched_off = !active;
        }
    }

    pub(crate) fn would_cycle(&self, child: Entity, parent: Entity) -> bool {
        // Checking for children first keeps building a long chain linear.
        child == parent
            || !self.children(child).is_empty()
                && self.ancestors(parent).any(|ancestor| ancestor == child)
    }

    /// Makes `child` the last child of `parent`, or a root. The caller rules out a cycle.
    pub(crate) fn link(&mut self, child: Entity, parent: Option<Entity>, own_active_flag: bool) {
        let node = self.nodes.entry(child).or_default();
        node.switched_off = !own_active_flag;
        if let Some(former) = std::mem::replace(&mut node.parent, parent) {
            self.nodes.get_mut(&former).expect("a parent has a node").remove_child(child);
            self.prune(former);
        }
        match parent {
            Some(parent) => self.nodes.entry(parent).or_default().children.push(child),
            None => self.prune(child),
        }
    }

    /// Removes the entity's node if it has neither a parent nor children.
    fn prune(&mut self, entity: Entity) {
        if self.parent(entity).is_none() && self.children(entity).is_empty() {
            self.nodes.remove(&entity);
        }
    }

    /// Removes one entity's node without updating its relatives. That is only right when its whole
    /// tree is being despawned, and the tree's root has been unlinked from its parent.
    pub(crate) fn erase(&mut self, entity: Entity) {
        self.nodes.remove(&entity);
    }

    /// Appends `root` and its descendants: each entity before its children, siblings in order.
    /// A child that `enter` refuses is left out with all below it.
    pub(crate) fn top_down(
        &self,
        root: Entity,
        list: &mut Vec<Entity>,
        enter: impl Fn(Entity) -> bool,
    ) {
        let mut next = list.len();
        list.push(root);
        while let Some(&entity) = list.get(next) {
            list.extend(self.children(entity).iter().filter(|&&child| enter(child)));
            next += 1;
        }
    }

    /// Like `top_down`, but each entity comes after its children.
    pub(crate) fn bottom_up(
        &self,
        root: Entity,
        list: &mut Vec<Entity>,
        enter: impl Fn(Entity) -> bool,
    ) {
        let start = list.len();
        let mut next = start;
        list.push(root);
        while let Some(&entity) = list.get(next) {
            list.extend(self.children(entity).iter().rev().filter(|&&child| enter(child)));
            next += 1;
        }
        list[start..].reverse();
    }
}
