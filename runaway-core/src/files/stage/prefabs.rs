//! Stages a file's prefabs, each over the one that it extends.

use std::borrow::Cow;

use super::{Parsed, Stager, bases_first, component_codec, merge_with_prefab};
use crate::files::error::{Fault, shortened};
use crate::files::ids::pinning;
use crate::files::outline::Record;
use crate::files::prefab::{self, Part, Prefab};
use crate::files::scan::{Slice, string};
use crate::hash::Map;
use crate::world::World;

const PREFAB_KEYS: &[&str] = &["prefab", "active"];

impl Stager<'_> {
    /// Reads each prefab after the one that it extends, without recursion.
    pub(super) fn read_prefabs(&mut self) -> Option<()> {
        let text = self.text;
        let outline = self.outline;
        let mut defined: Map<Cow<str>, usize> = Map::default();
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
        let base_of = |place: usize| {
            let base = outline.value_of(&outline.prefabs[place].1, "prefab", text)?;
            defined.get(&string(text, base).ok()?).copied()
        };
        let order = match bases_first(outline.prefabs.len(), base_of) {
            Ok(order) => order,
            Err(cycle) => {
                let names = cycle.iter().map(|&member| outline.prefabs[member].0);
                let members = names.map(|name| (name.of(text), name.at()));
                self.faults.push(self.cycle("prefabs extend", members));
                return None;
            }
        };
        let outcome = self.count_uses_by_prefabs(&order, base_of);
        self.require(outcome)?;
        // Every prefab starts out as an empty one, so that a broken one is not also reported as
        // unknown.
        self.staged.prefabs.extend(defined.keys().map(|name| ((**name).into(), Prefab::default())));
        for place in order {
            let outcome = self.read_prefab(&outline.prefabs[place]);
            self.note(outcome)?;
        }
        Some(())
    }

    fn read_prefab(&mut self, (name, record): &(Slice, Record)) -> Result<(), Fault> {
        let mut parsed = Parsed::default();
        self.parse_fields(record.fields.clone(), PREFAB_KEYS, &mut parsed)?;
        let base = base(self.text, &parsed, &self.staged.prefabs, self.world)?;
        let mut prefab = Prefab {
            inactive: self.is_inactive(&parsed, base)?,
            ..base.cloned().unwrap_or_default()
        };
        for &(number, field) in &parsed.components {
            let inherited = prefab.parts.extract_if(.., |part| part.number == number).next();
            let name = field.key.of(self.text);
            let given = merge_with_prefab(self.text, field.value, inherited.as_ref(), &self.scope);
            let value = component_codec(self.registry, number).parse_for_prefab(&given.text);
            let value = value.map_err(|error| given.locate_error(&error, name, &self.scope))?;
            let (text, pinned) = if self.scope.with(|reading| reading.has_read_id) {
                pinning(|| value.to_pinned_text())
            } else {
                (Ok(given.text.into()), Vec::new())
            };
            let text = text.map_err(|error| {
                Fault::new(
                    field.key.at(),
                    format_args!("a prefab cannot keep this `{name}`: {error}"),
                )
            })?;
            prefab.parts.push(Part { number, value, text: text.into(), pinned: pinned.into() });
        }
        self.staged.prefabs.insert(string(self.text, *name)?.into(), prefab);
        Ok(())
    }
}

/// A prefab of this file, or else one that the world has loaded before.
pub(super) fn named<'p>(
    name: &str,
    own: &'p Map<Box<str>, Prefab>,
    world: &'p World,
) -> Option<&'p Prefab> {
    own.get(name).or_else(|| world.extension.files().prefabs.get(name))
}

/// The prefab that a record names.
pub(super) fn base<'p>(
    text: &str,
    parsed: &Parsed,
    own: &'p Map<Box<str>, Prefab>,
    world: &'p World,
) -> Result<Option<&'p Prefab>, Fault> {
    let Some(value) = parsed.key("prefab") else { return Ok(None) };
    let name = string(text, value)?;
    if let Some(prefab) = named(&name, own, world) {
        return Ok(Some(prefab));
    }
    let earlier = &world.extension.files().prefabs;
    let known = own.keys().chain(earlier.keys()).map(|name| &**name);
    Err(Fault::new(value.at(), prefab::unknown(&name, known)))
}
