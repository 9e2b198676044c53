//! Finds the prefab that a record names, and so how many entities the record stands for.

use super::Parsed;
use crate::files::error::{Fault, hint, shortened};
use crate::files::outline::{Outline, Record};
use crate::files::prefab::{self, Prefab};
use crate::files::scan::{Slice, string};
use crate::hash::Map;

/// The prefabs that a file can use.
pub(super) struct Library<'a> {
    pub text: &'a str,
    pub outline: &'a Outline,
    /// Those of the file, which hide earlier ones of the same name.
    pub own: Map<Box<str>, Prefab>,
    pub earlier: &'a Map<Box<str>, Prefab>,
}

/// A record's place among the entities of its file, or among the members of its prefab. The
/// descendants that it gets from its `base` come right after it, and then its own children.
pub(super) struct Placed<'a> {
    pub record: &'a Record,
    pub place: usize,
    /// The place of the record that lists it in `children`.
    pub holder: Option<usize>,
    /// It is also `None` for a bad name, which [`Library::check_name`] reports.
    pub base: Option<&'a Prefab>,
}

impl Library<'_> {
    pub fn named(&self, name: Slice) -> Option<&Prefab> {
        let name = string(self.text, name).ok()?;
        self.own.get(&*name).or_else(|| self.earlier.get(&*name))
    }

    /// These records and all the children that they list, in the order of the text.
    pub fn placed<'s>(&'s self, records: &'s [Record]) -> impl Iterator<Item = Placed<'s>> {
        let mut next_place = 0;
        let mut holders = Vec::new();
        self.outline.with_children(records).map(move |(record, depth)| {
            let base = record.prefab.and_then(|name| self.named(name));
            let place = next_place;
            next_place += base.map_or(1, Prefab::len);
            holders.truncate(depth);
            let holder = holders.last().copied();
            holders.push(place);
            Placed { record, place, holder, base }
        })
    }

    /// Refuses a record that names a prefab, and has found none.
    pub fn check_name(&self, placed: &Placed, parsed: &Parsed) -> Result<(), Fault> {
        let (Some(value), None) = (parsed.key("prefab"), placed.base) else { return Ok(()) };
        let known = self.own.keys().chain(self.earlier.keys()).map(|name| &**name);
        Err(Fault::new(value.at(), prefab::unknown(&string(self.text, value)?, known)))
    }

    /// The records of a record's `overrides`, by the numbers of their members in its prefab.
    pub fn overrides(&self, placed: &Placed) -> Result<Map<usize, &Record>, Fault> {
        let mut overrides: Map<usize, &Record> = Map::default();
        for (key, record) in self.outline.overrides_of(placed.record) {
            let id = string(self.text, *key)?;
            let Some(base) = placed.base else {
                let problem =
                    "`overrides` changes the children of a prefab; add a `prefab` beside it";
                return Err(Fault::new(key.at(), problem));
            };
            let Some(&number @ 1..) = base.numbers.get(&*id) else {
                let ids = base.descendants.iter().filter_map(|member| member.id.as_deref());
                let hint = hint(&id, ids, "give one of its children that `id`");
                return Err(Fault::new(
                    key.at(),
                    format_args!("the prefab has no child `{}`; {hint}", shortened(&id)),
                ));
            };
            if let Some(first) = overrides.insert(number, record) {
                let what = format_args!("an override of `{}`", shortened(&id));
                return Err(Fault::twice(self.text, what, first.at, record.at));
            }
        }
        Ok(overrides)
    }
}
