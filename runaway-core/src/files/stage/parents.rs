//! Stages the links from children to their parents, and refuses a cycle of them.

use std::iter::successors;

use super::library::Placed;
use super::{Link, Parsed, Stager};
use crate::files::error::{Fault, hint, shortened};
use crate::files::scan::{Slice, string};

impl Stager<'_> {
    pub(super) fn read_parent(&mut self, placed: &Placed, parsed: &Parsed) -> Result<(), Fault> {
        let sibling = parsed.key("sibling");
        let (parent, at) = match (parsed.key("parent"), placed.holder, sibling) {
            (Some(id), _, _) => (self.place_of(id)?, id.at()),
            (None, Some(holder), _) => (holder, placed.record.at),
            (None, None, Some(value)) => {
                return Err(Fault::new(value.at(), "`sibling` needs a `parent` beside it"));
            }
            (None, None, None) => return Ok(()),
        };
        let sibling = match sibling {
            Some(number) => number
                .of(self.text)
                .parse()
                .map_err(|_| Fault::new(number.at(), "`sibling` is a whole number, from 0"))?,
            None => 0,
        };
        self.staged.links.push(Link { sibling, child: placed.place, parent, at });
        Ok(())
    }

    fn place_of(&self, value: Slice) -> Result<usize, Fault> {
        let id = string(self.text, value)?;
        let Some(&(parent, _)) = self.places.get(&id) else {
            let hint = hint(
                &id,
                self.places.keys().map(|id| &**id),
                "give an entity of this file that `id`",
            );
            return Err(Fault::new(
                value.at(),
                format_args!("unknown id `{}`; {hint}", shortened(&id)),
            ));
        };
        Ok(parent)
    }

    pub(super) fn check_parents(&self) -> Result<(), Fault> {
        // Links are in the order of their children.
        let links = &self.staged.links;
        let link_above =
            |link: usize| links.binary_search_by_key(&links[link].parent, |link| link.child).ok();
        let Some(cycle) = find_cycle(links.len(), link_above) else { return Ok(()) };
        let members = cycle.iter().map(|&link| ("the `parent`", links[link].at));
        Err(self.cycle("entities are parents of", members))
    }
}

/// The members of a cycle, if following `next` from any of `0..len` leads into one.
fn find_cycle(len: usize, next: impl Fn(usize) -> Option<usize>) -> Option<Vec<usize>> {
    let mut reached_from = vec![None; len];
    for first in 0..len {
        for member in successors(Some(first), |&member| next(member)) {
            match reached_from[member] {
                Some(from) if from == first => {
                    let unless_back = |&other: &usize| next(other).filter(|&next| next != member);
                    return Some(successors(Some(member), unless_back).collect());
                }
                Some(_) => break,
                None => reached_from[member] = Some(first),
            }
        }
    }
    None
}
