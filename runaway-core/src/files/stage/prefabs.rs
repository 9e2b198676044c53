//! Stages a file's prefabs, each over the one that it extends.

use std::borrow::Cow;

use super::{Parsed, Stager, bases_first, component_codec, laid_over};
use crate::files::error::{Fault, brief};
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
        let (text, outline) = (self.text, self.outline);
        let mut defined: Map<Cow<str>, usize> = Map::default();
        for (place, (name, _)) in outline.prefabs.iter().enumerate() {
            let outcome =
                string(text, *name).and_then(|string| match defined.insert(string, place) {
                    None => Ok(()),
                    Some(first) => {
                        let what = format_args!("the prefab {}", brief(name.of(text)));
                        Err(Fault::twice(text, what, outline.prefabs[first].0.at(), name.at()))
                    }
                });
            self.note(outcome)?;
        }
        let base_of = |place: usize| {
            let mut fields = outline.fields[outline.prefabs[place].1.fields.clone()].iter();
            let base = fields.find(|field| field.key.of(text) == "prefab")?.value;
            defined.get(&string(text, base).ok()?).copied()
        };
        let order = bases_first(outline.prefabs.len(), base_of).map_err(|cycle| {
            let names = cycle.iter().map(|&member| outline.prefabs[member].0);
            self.cycle("prefabs extend", names.map(|name| (name.of(text), name.at())))
        });
        let order = order.map_err(|fault| self.faults.push(fault)).ok()?;
        // Each is there from the start, so that a broken one is not also reported as unknown.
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
            let given = laid_over(self.text, field.value, inherited.as_ref(), &self.scope);
            let value = component_codec(self.registry, number).original(&given.text);
            let value = value.map_err(|error| given.blame(&error, name, &self.scope))?;
            let (text, pinned) = match self.scope.with(|reading| reading.has_read_id) {
                true => pinning(|| value.to_pinned_text()),
                false => (Ok(given.text.into()), Vec::new()),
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

/// The prefab that a record names.
pub(super) fn base<'p>(
    text: &str,
    parsed: &Parsed,
    own: &'p Map<Box<str>, Prefab>,
    world: &'p World,
) -> Result<Option<&'p Prefab>, Fault> {
    let find = |value: Slice| {
        let (name, earlier) = (string(text, value)?, &world.extension.files().prefabs);
        own.get(&*name).or_else(|| earlier.get(&*name)).ok_or_else(|| {
            Fault::new(
                value.at(),
                prefab::unknown(&name, own.keys().chain(earlier.keys()).map(|name| &**name)),
            )
        })
    };
    parsed.key("prefab").map(find).transpose()
}
