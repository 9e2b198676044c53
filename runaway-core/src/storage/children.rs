//! One parent's children, in the order in which they were attached.
//!
//! Taking a child out of the middle of a list costs a search and a move, so emptying a long list in
//! random order would take quadratic time. Once searches have cost too much, children that leave
//! are only noted, and are then taken out together.

use std::sync::OnceLock;

use crate::entity::Entity;
use crate::hash::Map;

/// How many steps searches may take, for each child, before departures are noted instead.
const STEPS_PER_CHILD: usize = 16;

/// A list of up to this length is always searched.
const SHORT: usize = 64;

#[derive(Clone, Default)]
pub(super) struct Children {
    /// The children start at `first`, so that the oldest can leave without moving the rest.
    list: Vec<Entity>,
    first: usize,
    /// The steps that searches have taken since departures were last applied.
    steps: usize,
    departures: Option<Box<Departures>>,
}

/// The children that have left, but are still in the list. They are at most half of it.
#[derive(Clone, Default)]
struct Departures {
    /// How often each has left. One that has come back is in the list again, further on.
    times: Map<Entity, usize>,
    total: usize,
    /// The list without them. It is made when someone first asks, which may be on any thread.
    remaining: OnceLock<Vec<Entity>>,
}

impl Departures {
    #[cold]
    fn remaining_of(&self, list: &[Entity]) -> Vec<Entity> {
        let mut times = self.times.clone();
        let mut remaining = list.to_vec();
        remaining.retain(|child| match times.get_mut(child) {
            Some(times @ 1..) => {
                *times -= 1;
                false
            }
            _ => true,
        });
        remaining
    }
}

impl Children {
    #[inline]
    pub fn as_slice(&self) -> &[Entity] {
        let list = &self.list[self.first..];
        match &self.departures {
            None => list,
            Some(departures) => departures.remaining.get_or_init(|| departures.remaining_of(list)),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.list.len() == self.first
    }

    pub fn push(&mut self, child: Entity) {
        self.apply_departures_if_read();
        self.list.push(child);
    }

    /// `child` must be one of the children.
    pub fn remove(&mut self, child: Entity) {
        self.apply_departures_if_read();
        let len = self.list.len() - self.first;
        let may_search = len <= SHORT || self.steps / STEPS_PER_CHILD < len;
        if may_search && self.departures.is_none() {
            self.search_and_remove(child);
            return;
        }
        let departures = self.departures.get_or_insert_default();
        *departures.times.entry(child).or_default() += 1;
        departures.total += 1;
        if departures.total * 2 > len {
            self.apply_departures();
        }
    }

    /// Searches for the child from both ends, and closes the gap from the nearer end.
    fn search_and_remove(&mut self, child: Entity) {
        let children = &mut self.list[self.first..];
        let last = children.len() - 1;
        let distance = (0..=last)
            .find(|&distance| children[distance] == child || children[last - distance] == child)
            .expect("both sides of a link agree");
        self.steps = self.steps.saturating_add(distance);
        if children[last - distance] == child {
            self.list.remove(self.first + last - distance);
        } else {
            children.copy_within(..distance, 1);
            self.first += 1;
        }
        if self.first * 2 >= self.list.len() {
            self.list.drain(..self.first);
            self.first = 0;
        }
    }

    /// A reader has paid for the list without the departed, so it is kept.
    fn apply_departures_if_read(&mut self) {
        if self.departures.as_ref().is_some_and(|departures| departures.remaining.get().is_some()) {
            self.apply_departures();
        }
    }

    fn apply_departures(&mut self) {
        let Some(mut departures) = self.departures.take() else { return };
        let read = departures.remaining.take();
        let list = read.unwrap_or_else(|| departures.remaining_of(&self.list[self.first..]));
        *self = Children { list, ..Children::default() };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Random, World};

    const LEN: usize = 20_000;

    fn family() -> (Vec<Entity>, Children) {
        let all = World::new().spawn_batch(vec![(); LEN]);
        (all.clone(), Children { list: all, ..Children::default() })
    }

    /// Removes a child, and returns how many entries that has searched or copied.
    fn cost_of_removing(children: &mut Children, child: Entity) -> usize {
        let steps = children.steps;
        let len = children.list.len();
        children.remove(child);
        children.steps.checked_sub(steps).unwrap_or(len)
    }

    #[test]
    fn leaving_in_random_order_costs_a_fixed_amount_for_each_child() {
        let (mut all, mut children) = family();
        Random::new(1).shuffle(&mut all);
        let cost: usize = all.iter().map(|&child| cost_of_removing(&mut children, child)).sum();
        // Each round halves the list, so all rounds together see twice its length. A round uses up
        // its steps, overshoots by less than one pass, and copies the list once.
        assert!(cost <= 2 * LEN * (STEPS_PER_CHILD + 2) + SHORT * SHORT, "{cost}");
        assert!(children.is_empty());
    }

    #[test]
    fn reading_and_removing_the_first_in_turn_copies_the_list_only_once() {
        let (all, mut children) = family();
        for &child in &all[LEN / 2..][..100] {
            children.remove(child);
        }
        assert!(children.departures.is_some());
        while let Some(&first) = children.as_slice().first() {
            children.remove(first);
            assert!(children.departures.is_none() && children.steps == 0);
        }
    }
}
