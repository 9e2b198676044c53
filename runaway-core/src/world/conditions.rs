//! What a list's `run_if` says now, for `explain` and `stats`.

use std::cell::Cell;

use super::World;
use crate::schedule::{Node, NodeIndex};

pub(super) enum Answer {
    True,
    False,
    /// The name of a resource that a condition takes, and that the world lacks.
    Needs(String),
    NotAsked,
}

thread_local! {
    /// A condition may itself call `explain` or `stats`. That call asks none, or it would never end.
    static IS_ASKING: Cell<bool> = const { Cell::new(false) };
}

struct Asking;

impl Drop for Asking {
    fn drop(&mut self) {
        IS_ASKING.set(false);
    }
}

impl World {
    /// Asks a list's conditions only if an update would. They may rely on those of the lists around
    /// them, or on a pause, and panic without that.
    pub(super) fn answer_of(&self, list: NodeIndex) -> Answer {
        if IS_ASKING.replace(true) {
            return Answer::NotAsked;
        }
        let _asking = Asking;
        let lineage: Vec<_> = self.schedule.lineage(list).collect();
        let is_held_back = lineage.iter().any(|node| node.clock.is_paused())
            || lineage[1..].iter().rev().any(|outer| !matches!(self.ask(outer), Answer::True));
        if is_held_back { Answer::NotAsked } else { self.ask(lineage[0]) }
    }

    fn ask(&self, list: &Node) -> Answer {
        let refusal = list.conditions.iter().find_map(|condition| match condition.check(self) {
            Some(true) => None,
            Some(false) => Some(Answer::False),
            None => Some(Answer::Needs((condition.input)())),
        });
        refusal.unwrap_or(Answer::True)
    }
}
