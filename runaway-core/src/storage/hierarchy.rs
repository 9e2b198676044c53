//! The links between parents and their children.
//!
//! Both sides of a link always agree, there is no cycle, and nothing here recurses. An entity with
//! neither parent nor children has no node.

use super::children::Children;
use super::stamp::Era;
use crate::entity::Entity;
use crate::hash::Map;
use crate::sort;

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
    version: HierarchyVersion,
}

/// While it stays equal, no entity has been given a parent or has lost one.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub struct HierarchyVersion {
    era: Era,
    changes: u64,
}

#[derive(Clone, Default)]
struct Node {
    parent: Option<Entity>,
    /// Whether this child is itself switched off. For a root, its group's active flag says that.
    switched_off: bool,
    children: Children,
}

impl Hierarchy {
    pub(crate) fn copy_from(&mut self, other: &Hierarchy) {
        self.nodes.clone_from(&other.nodes);
        self.version = HierarchyVersion::default();
    }

    /// Each node is counted as being in one list of children.
    pub(crate) fn estimated_bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<(Entity, Node)>() + self.nodes.len() * size_of::<Entity>()
    }

    /// Tells a cache of what depends on parents whether it is out of date.
    pub fn version(&self) -> HierarchyVersion {
        self.version
    }

    /// The entity's parent, if it is alive and has one.
    #[inline]
    pub fn parent(&self, entity: Entity) -> Option<Entity> {
        self.nodes.get(&entity)?.parent
    }

    /// The entity's children, in the order in which they were attached.
    #[inline]
    pub fn children(&self, entity: Entity) -> &[Entity] {
        self.nodes.get(&entity).map_or(&[], |node| node.children.as_slice())
    }

    /// The entity's parent, that one's parent, and so on.
    pub fn ancestors(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::successors(self.parent(entity), |&child| self.parent(child))
    }

    /// The entities that have children and no parent, in the order of their ids.
    pub fn roots(&self) -> Vec<Entity> {
        let roots = self.nodes.iter().filter(|(_, node)| node.parent.is_none());
        let mut roots: Vec<_> = roots.map(|(&root, _)| root).collect();
        sort::sort(&mut roots);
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
        child == parent || self.ancestors_in_reach(child, parent).any(|above| above == child)
    }

    /// Those ancestors of `parent` that are near enough to be `child`: to be `n` steps above
    /// `parent`, it needs at least `n` descendants. Joining two trees so costs no more than the
    /// smaller one's size, in whichever order a chain is built.
    fn ancestors_in_reach(&self, child: Entity, parent: Entity) -> impl Iterator<Item = Entity> {
        self.ancestors(parent).zip(self.descendants(child)).map(|(ancestor, _)| ancestor)
    }

    /// The descendants in no particular order. Only those that are asked for are visited.
    fn descendants(&self, root: Entity) -> impl Iterator<Item = Entity> {
        let mut siblings = self.children(root).iter();
        let mut visited = Vec::new();
        std::iter::from_fn(move || {
            loop {
                if let Some(&next) = siblings.next() {
                    visited.push(next);
                    return Some(next);
                }
                siblings = self.children(visited.pop()?).iter();
            }
        })
    }

    /// Makes `child` the last child of `parent`, or a root. The caller rules out a cycle.
    pub(crate) fn link(&mut self, child: Entity, parent: Option<Entity>, own_active_flag: bool) {
        self.version.changes += 1;
        let node = self.nodes.entry(child).or_default();
        node.switched_off = !own_active_flag;
        if let Some(former) = std::mem::replace(&mut node.parent, parent) {
            self.nodes.get_mut(&former).expect("a parent has a node").children.remove(child);
            self.prune(former);
        }
        match parent {
            Some(parent) => self.nodes.entry(parent).or_default().children.push(child),
            None => self.prune(child),
        }
    }

    /// Removes the entity's node if it has neither a parent nor children.
    fn prune(&mut self, entity: Entity) {
        let is_alone = |node: &Node| node.parent.is_none() && node.children.is_empty();
        if self.nodes.get(&entity).is_some_and(is_alone) {
            self.nodes.remove(&entity);
        }
    }

    /// Removes one entity's node without updating its relatives. That is only right when its whole
    /// tree is being despawned, and the tree's root has been unlinked from its parent.
    pub(crate) fn erase(&mut self, entity: Entity) {
        self.version.changes += u64::from(self.nodes.remove(&entity).is_some());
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

#[cfg(test)]
mod tests {
    use crate::World;

    #[test]
    fn a_link_of_a_chain_costs_one_step_at_either_end() {
        for grows_down in [true, false] {
            let mut world = World::new();
            let links = world.spawn_batch([(); 1000]);
            for &link in &links {
                world.spawn_child(link, ());
            }
            for pair in links.windows(2) {
                let (child, parent) =
                    if grows_down { (pair[1], pair[0]) } else { (pair[0], pair[1]) };
                assert!(world.hierarchy().ancestors_in_reach(child, parent).count() <= 1);
                world.set_parent(child, parent).unwrap();
            }
        }
    }
}
