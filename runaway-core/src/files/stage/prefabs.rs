//! Stages a file's prefabs, each over the one that it extends.

use std::borrow::Cow;

use super::{Parsed, Stager, bases_first, component_codec};
use crate::World;
use crate::files::error::{Fault, brief};
use crate::files::ids::ReadScope;
use crate::files::outline::Record;
use crate::files::prefab::{self, Part, Prefab};
use crate::files::scan::{Slice, string};
use crate::files::value::ValueText;
use crate::kind::Map;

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
        let base = base(self.text, &parsed, &self.staged.prefabs, self.world, &self.scope)?;
        let mut prefab = Prefab {
            inactive: self.is_inactive(&parsed, base)?,
            ..base.cloned().unwrap_or_default()
        };
        self.scope.with(|reading| reading.used = Some(prefab.ids.to_vec()));
        for &(number, field) in &parsed.components {
            let inherited = prefab.parts.extract_if(.., |part| part.number == number).next();
            let text =
                ValueText::new(self.text, field.value, inherited.as_ref().map(|part| &*part.text));
            let value = component_codec(self.registry, number).original(&text.text);
            let value =
                value.map_err(|error| text.blame(&error, field.key.of(self.text), &self.scope))?;
            prefab.parts.push(Part { number, value, text: text.text.into() });
        }
        let mut ids = self.scope.with(|reading| reading.used.take()).unwrap_or_default();
        ids.sort_unstable();
        ids.dedup();
        prefab.ids = ids.into();
        self.staged.prefabs.insert(string(self.text, *name)?.into(), prefab);
        Ok(())
    }
}

/// The prefab that a record names. If an earlier file defined it, its ids keep their meaning.
pub(super) fn base<'p>(
    text: &str,
    parsed: &Parsed,
    own: &'p Map<Box<str>, Prefab>,
    world: &'p World,
    scope: &ReadScope,
) -> Result<Option<&'p Prefab>, Fault> {
    let find = |value: Slice| {
        let (name, earlier) = (string(text, value)?, &world.files.prefabs);
        own.get(&*name).or_else(|| earlier.get(&*name)).ok_or_else(|| {
            Fault::new(
                value.at(),
                prefab::unknown(&name, own.keys().chain(earlier.keys()).map(|name| &**name)),
            )
        })
    };
    let prefab = parsed.key("prefab").map(find).transpose()?;
    scope.with(|reading| {
        reading.unknown = None;
        reading.inherited.clear();
        reading.inherited.extend(prefab.iter().flat_map(|prefab| prefab.ids.iter().cloned()));
    });
    Ok(prefab)
}
