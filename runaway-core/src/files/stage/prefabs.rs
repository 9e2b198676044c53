//! Stages the values of a file's prefabs, each over those that it gets from other prefabs.

use std::slice;
use std::sync::Arc;

use super::library::Library;
use super::{Parsed, Stager, component_codec, merge_with_prefab};
use crate::entity::Entity;
use crate::files::error::Fault;
use crate::files::ids::pinning;
use crate::files::outline::Record;
use crate::files::prefab::{Member, Part, Prefab, Source};
use crate::files::scan::string;
use crate::hash::Map;
use crate::sort;

const PREFAB_KEYS: &[&str] = &["prefab", "active", "id", "children", "overrides"];
const CHILD_KEYS: &[&str] = &["prefab", "active", "id", "children", "overrides", "parent"];
pub(super) const OVERRIDE_KEYS: &[&str] = &["active"];

/// The problem with a key that an entity may have, in a record that may only have `keys`.
pub(super) fn misplaced_key(name: &str, keys: &[&str]) -> String {
    let (what, advice) = match (keys, name) {
        (OVERRIDE_KEYS, "children") => (
            "an override",
            "list the new child in `children` beside `overrides`, and give it a `parent`",
        ),
        (OVERRIDE_KEYS, "overrides") => {
            ("an override", "name the inner child by a path, such as \"gun/muzzle\"")
        }
        (OVERRIDE_KEYS, _) => ("an override", "it can only change components and `active`"),
        (CHILD_KEYS, _) => ("a prefab's child", "list the children in the order that you want"),
        _ => ("a prefab", "put it on an entity"),
    };
    format!("{what} cannot have `{name}`; {advice}")
}

impl Stager<'_> {
    /// `order` comes from `list_members`.
    pub(super) fn read_prefabs(&mut self, order: &[usize], library: &mut Library) -> Option<()> {
        for &place in order {
            let (name, record) = &self.outline.prefabs[place];
            let name = string(self.text, *name).expect("only good names are listed");
            let (name, mut prefab) = library.own.remove_entry(&*name).expect("it is listed");
            self.scope.with(|reading| reading.members = Some(prefab.numbers.clone()));
            let outcome = self.read_prefab(record, &mut prefab, library);
            self.scope.with(|reading| reading.members = None);
            library.own.insert(name, prefab);
            self.note(outcome)?;
        }
        Some(())
    }

    fn read_prefab(
        &self,
        record: &Record,
        prefab: &mut Prefab,
        library: &Library,
    ) -> Result<(), Fault> {
        let mut parsed = Parsed::default();
        for placed in library.placed(slice::from_ref(record)) {
            let keys = if placed.holder.is_none() { PREFAB_KEYS } else { CHILD_KEYS };
            self.parse_fields(placed.record.fields.clone(), keys, &mut parsed)?;
            library.check_name(&placed, &parsed)?;
            let overrides = library.overrides(&placed)?;
            let moved = |number| Entity::stand_in(placed.place + number);
            for (number, inherited) in placed.base.into_iter().flat_map(Prefab::members).enumerate()
            {
                let member = prefab.member_mut(placed.place + number);
                member.inactive = inherited.inactive;
                member.parts = inherited.parts.iter().map(|part| part.mapped(moved)).collect();
            }
            self.lay_over(prefab.member_mut(placed.place), &parsed)?;
            let mut overrides: Vec<_> = overrides.into_iter().collect();
            sort::sort_by_key(&mut overrides, |(_, record)| record.at);
            for (number, record) in overrides {
                self.parse_fields(record.fields.clone(), OVERRIDE_KEYS, &mut parsed)?;
                self.lay_over(prefab.member_mut(placed.place + number), &parsed)?;
            }
        }
        prefab.is_plain = prefab.descendants.is_empty()
            && prefab.root.parts.iter().all(|part| part.source.is_none());
        Ok(())
    }

    /// Lays what a record says over what a member has inherited.
    fn lay_over(&self, member: &mut Member, parsed: &Parsed) -> Result<(), Fault> {
        member.inactive = self.is_inactive(parsed, Some(member))?;
        for &(number, field) in &parsed.components {
            let inherited = member.parts.extract_if(.., |part| part.number == number).next();
            let name = field.key.of(self.text);
            let given = merge_with_prefab(self.text, field.value, inherited.as_ref(), &self.scope);
            self.scope.with(|reading| reading.met = Map::default());
            let value = component_codec(self.registry, number).parse_for_prefab(&given.text);
            let value = value.map_err(|error| given.locate_error(&error, name, &self.scope))?;
            let ids = self.scope.with(|reading| std::mem::take(&mut reading.met));
            let given: Arc<str> = given.text.into();
            let (text, pinned) = if ids.is_empty() {
                (Ok(given.clone()), Vec::new())
            } else {
                pinning(|| value.to_pinned_text().map(Arc::from))
            };
            let text = text.map_err(|error| {
                Fault::new(
                    field.key.at(),
                    format_args!("a prefab cannot keep this `{name}`: {error}"),
                )
            })?;
            let refers_to_member = ids.values().any(|entity| entity.stands_for().is_some());
            let source = refers_to_member.then(|| Arc::new(Source { text: given, ids }));
            member.parts.push(Part { number, value, text, pinned: pinned.into(), source });
        }
        Ok(())
    }
}
