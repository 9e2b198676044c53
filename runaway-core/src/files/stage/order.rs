//! Puts a file's prefabs in an order in which each comes after those that it extends or contains.

use std::borrow::Cow;
use std::slice;

use super::Stager;
use crate::files::error::{Fault, shortened};
use crate::files::scan::string;
use crate::hash::Map;

/// The place of each of a file's prefabs in its outline, by name.
pub(super) type Defined<'a> = Map<Cow<'a, str>, usize>;

/// One prefab's mention of another of the same file.
struct Use {
    prefab: usize,
    is_child: bool,
}

/// A prefab that waits for others, and how many of its uses have been followed.
struct Step {
    prefab: usize,
    followed: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    NotYet,
    Waiting,
    Done,
}

impl Stager<'_> {
    /// It does not recurse, since a chain of prefabs can be long.
    pub(super) fn order_of_prefabs(&self, defined: &Defined) -> Result<Vec<usize>, Fault> {
        let count = self.outline.prefabs.len();
        let uses: Vec<_> = (0..count).map(|prefab| self.uses_by(prefab, defined)).collect();
        let mut visits = vec![Visit::NotYet; count];
        let mut order = Vec::new();
        let mut path = Vec::new();
        for first in 0..count {
            if visits[first] == Visit::NotYet {
                path.push(Step { prefab: first, followed: 0 });
            }
            while let Some(step) = path.last_mut() {
                let Some(&Use { prefab: next, .. }) = uses[step.prefab].get(step.followed) else {
                    visits[step.prefab] = Visit::Done;
                    order.push(step.prefab);
                    path.pop();
                    continue;
                };
                visits[step.prefab] = Visit::Waiting;
                step.followed += 1;
                match visits[next] {
                    Visit::NotYet => path.push(Step { prefab: next, followed: 0 }),
                    Visit::Waiting => {
                        let before = path.iter().take_while(|step| step.prefab != next).count();
                        return Err(self.cycle_of_prefabs(&path[before..], &uses));
                    }
                    Visit::Done => {}
                }
            }
        }
        Ok(order)
    }

    fn uses_by(&self, prefab: usize, defined: &Defined) -> Vec<Use> {
        let records = self.outline.with_children(slice::from_ref(&self.outline.prefabs[prefab].1));
        let uses = records.filter_map(|(record, depth)| {
            let name = record.prefab?;
            let &prefab = defined.get(&string(self.text, name).ok()?)?;
            Some(Use { prefab, is_child: depth > 0 })
        });
        uses.collect()
    }

    #[cold]
    fn cycle_of_prefabs(&self, cycle: &[Step], uses: &[Vec<Use>]) -> Fault {
        let name_of = |step: &Step| self.outline.prefabs[step.prefab].0;
        let is_containing = cycle.iter().any(|step| uses[step.prefab][step.followed - 1].is_child);
        if is_containing && let [only] = cycle {
            return Fault::new(
                name_of(only).at(),
                format_args!(
                    "the prefab {} contains itself, so it would never end; base that child on \
                     another prefab",
                    shortened(name_of(only).of(self.text))
                ),
            );
        }
        let members = cycle.iter().map(name_of).map(|name| (name.of(self.text), name.at()));
        self.cycle(if is_containing { "prefabs contain" } else { "prefabs extend" }, members)
    }
}
