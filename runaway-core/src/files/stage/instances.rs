//! Stages the descendants that an entity of a file gets from its prefab.

use super::library::{Library, Placed};
use super::prefabs::OVERRIDE_KEYS;
use super::{Link, Parsed, Stager};
use crate::files::error::Fault;
use crate::files::registry::TypeNumber;

impl Stager<'_> {
    /// Lets the file refer to the descendants of an entity that has an id, as in `"boss/turret"`.
    pub(super) fn add_ids_inside(
        &mut self,
        placed: &Placed,
        id: &str,
        at: usize,
    ) -> Result<(), Fault> {
        let Some(prefab) = placed.base else { return Ok(()) };
        for (member, place) in prefab.descendants.iter().zip(placed.place + 1..) {
            if let Some(path) = member.id_inside(id) {
                self.add_id(path.into(), place, at)?;
            }
        }
        Ok(())
    }

    pub(super) fn read_descendants(
        &mut self,
        placed: &Placed,
        library: &Library,
        parsed: &mut Parsed,
        types: &mut Vec<TypeNumber>,
    ) -> Result<(), Fault> {
        let overrides = library.overrides(placed)?;
        let Some(prefab) = placed.base else { return Ok(()) };
        for (member, number) in prefab.descendants.iter().zip(1..) {
            self.staged.links.push(Link {
                sibling: 0,
                child: placed.place + number,
                parent: placed.place + member.parent.expect("only the root has no parent"),
                at: placed.record.at,
            });
            let fields = overrides.get(&number).map_or(0..0, |record| record.fields.clone());
            self.parse_fields(fields, OVERRIDE_KEYS, parsed)?;
            self.read_components(placed, number, parsed, types)?;
        }
        Ok(())
    }
}
