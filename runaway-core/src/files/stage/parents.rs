//! Stages the links from children to their parents, and refuses a cycle of them.

use super::{Link, Parsed, Stager, bases_first};
use crate::files::error::{Fault, brief, hint};
use crate::files::scan::{Slice, string};

impl Stager<'_> {
    pub(super) fn read_parent(&mut self, child: usize, parsed: &Parsed) -> Result<(), Fault> {
        let sibling = parsed.key("sibling");
        let Some(value) = parsed.key("parent") else {
            return sibling.map_or(Ok(()), |value| {
                Err(Fault::new(value.at(), "`sibling` needs a `parent` beside it"))
            });
        };
        let id = string(self.text, value)?;
        let Some(&(parent, _)) = self.places.get(&id) else {
            let hint = hint(
                &id,
                self.places.keys().map(|id| &**id),
                "give an entity of this file that `id`",
            );
            return Err(Fault::new(
                value.at(),
                format_args!("unknown id `{}`; {hint}", brief(&id)),
            ));
        };
        let number = |value: Slice| {
            value
                .of(self.text)
                .parse()
                .map_err(|_| Fault::new(value.at(), "`sibling` is a whole number, from 0"))
        };
        self.staged.links.push(Link {
            sibling: sibling.map_or(Ok(0), number)?,
            child,
            parent,
            at: value.at(),
        });
        Ok(())
    }

    pub(super) fn check_parents(&self) -> Result<(), Fault> {
        // Links are in the order of their children.
        let links = &self.staged.links;
        let link_above =
            |link: usize| links.binary_search_by_key(&links[link].parent, |link| link.child).ok();
        bases_first(links.len(), link_above).map(drop).map_err(|cycle| {
            self.cycle(
                "entities are parents of",
                cycle.iter().map(|&link| ("the `parent`", links[link].at)),
            )
        })
    }
}
