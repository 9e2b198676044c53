//! Stages the links from children to their parents, and refuses a cycle of them.

use super::{Link, Parsed, Stager, bases_first};
use crate::files::error::{Fault, hint, shortened};
use crate::files::scan::string;

impl Stager<'_> {
    pub(super) fn read_parent(&mut self, child: usize, parsed: &Parsed) -> Result<(), Fault> {
        let sibling = parsed.key("sibling");
        let Some(value) = parsed.key("parent") else {
            return match sibling {
                Some(value) => Err(Fault::new(value.at(), "`sibling` needs a `parent` beside it")),
                None => Ok(()),
            };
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
                format_args!("unknown id `{}`; {hint}", shortened(&id)),
            ));
        };
        let sibling = match sibling {
            Some(number) => number
                .of(self.text)
                .parse()
                .map_err(|_| Fault::new(number.at(), "`sibling` is a whole number, from 0"))?,
            None => 0,
        };
        self.staged.links.push(Link { sibling, child, parent, at: value.at() });
        Ok(())
    }

    pub(super) fn check_parents(&self) -> Result<(), Fault> {
        // Links are in the order of their children.
        let links = &self.staged.links;
        let link_above =
            |link: usize| links.binary_search_by_key(&links[link].parent, |link| link.child).ok();
        let Err(cycle) = bases_first(links.len(), link_above) else { return Ok(()) };
        let members = cycle.iter().map(|&link| ("the `parent`", links[link].at));
        Err(self.cycle("entities are parents of", members))
    }
}
