//! Lists the members of a file's prefabs, with their ids and parents but without their values.
//!
//! Values come later, because they may refer to the file's entities, and the ids of those depend on
//! how many members each prefab has.

use std::slice;

use super::Stager;
use super::library::{Library, Placed};
use super::order::Defined;
use crate::files::error::{Fault, hint, shortened};
use crate::files::ids::OF_FILE;
use crate::files::outline::Record;
use crate::files::prefab::{Member, Prefab};
use crate::files::scan::string;

impl Stager<'_> {
    /// Returns the prefabs whose values are to be read, each after those that it uses.
    pub(super) fn list_members(&mut self, library: &mut Library) -> Option<Vec<usize>> {
        let text = self.text;
        let outline = self.outline;
        let mut defined = Defined::default();
        for (place, (name, _)) in outline.prefabs.iter().enumerate() {
            let outcome =
                string(text, *name).and_then(|string| match defined.insert(string, place) {
                    None => Ok(()),
                    Some(first) => {
                        let what = format_args!("the prefab {}", shortened(name.of(text)));
                        Err(Fault::twice(text, what, outline.prefabs[first].0.at(), name.at()))
                    }
                });
            self.note(outcome)?;
        }
        let order = self.order_of_prefabs(&defined);
        let order = self.require(order)?;
        let outcome = self.count_uses_by_prefabs(&order, &defined, library);
        self.require(outcome)?;

        // Every prefab starts out as an empty one, so that a broken one is not also reported as
        // unknown.
        library.own.extend(defined.keys().map(|name| ((**name).into(), Prefab::default())));
        let mut listed = Vec::new();
        for place in order {
            let (name, record) = &outline.prefabs[place];
            // A bad name, or one that is given twice, has been reported.
            let Ok(name) = string(text, *name) else { continue };
            if defined[&name] != place {
                continue;
            }
            let outcome = self.members_of(record, library).map(|prefab| {
                library.own.insert(name.into(), prefab);
                listed.push(place);
            });
            self.note(outcome)?;
        }
        Some(listed)
    }

    fn members_of(&self, record: &Record, library: &Library) -> Result<Prefab, Fault> {
        let mut prefab = Prefab::default();
        for placed in library.placed(slice::from_ref(record)) {
            let id = self.id_of(placed.record)?;
            if let Some((id, at)) = &id
                && (id.is_empty() || id.starts_with(OF_FILE))
            {
                let problem = "an id in a prefab cannot be empty or start with `/`; choose another";
                return Err(Fault::new(*at, problem));
            }
            let at = id.as_ref().map_or(placed.record.at, |&(_, at)| at);
            let id = id.as_ref().map(|(id, _)| &**id);
            let inherited = placed.base.map_or(&[][..], |base| &base.descendants);
            let is_root = placed.holder.is_none();
            if is_root {
                let inherited_id = placed.base.and_then(|base| base.root.id.as_deref());
                set_id(&mut prefab, 0, id.or(inherited_id), at)?;
            } else {
                let parent = self.parent_of_member(&placed, &prefab)?;
                prefab.descendants.push(Member { parent, ..Member::default() });
                set_id(&mut prefab, placed.place, id, at)?;
            }
            for (member, number) in inherited.iter().zip(placed.place + 1..) {
                let parent = member.parent.map(|parent| placed.place + parent);
                prefab.descendants.push(Member { parent, ..Member::default() });
                if is_root {
                    set_id(&mut prefab, number, member.id.as_deref(), at)?;
                } else if let Some(id) = id {
                    set_id(&mut prefab, number, member.id_inside(id).as_deref(), at)?;
                }
            }
        }
        Ok(prefab)
    }

    /// Only an earlier member can be named as a parent, so there can be no cycle.
    fn parent_of_member(&self, placed: &Placed, so_far: &Prefab) -> Result<Option<usize>, Fault> {
        let Some(value) = self.outline.value_of(placed.record, "parent", self.text) else {
            return Ok(placed.holder);
        };
        let id = string(self.text, value)?;
        if let Some(&parent) = so_far.numbers.get(&*id) {
            return Ok(Some(parent));
        }
        let ids = so_far.numbers.keys().map(|id| &**id);
        let hint = hint(&id, ids, "list a parent before its children");
        Err(Fault::new(
            value.at(),
            format_args!(
                "nothing before this in the prefab has the id `{}`; {hint}",
                shortened(&id)
            ),
        ))
    }
}

fn set_id(prefab: &mut Prefab, number: usize, id: Option<&str>, at: usize) -> Result<(), Fault> {
    let Some(id) = id else { return Ok(()) };
    let shared = std::sync::Arc::<str>::from(id);
    if prefab.numbers.insert(shared.clone(), number).is_some() {
        return Err(Fault::new(
            at,
            format_args!(
                "this prefab has the id `{}` already; choose another, or change an inherited \
                 child with `overrides`",
                shortened(id)
            ),
        ));
    }
    prefab.member_mut(number).id = Some(shared);
    Ok(())
}
