//! The outline of a file: which slices of its text are its prefabs, resources and entities.

use std::ops::Range;

use super::error::{Fault, hint, shortened};
use super::scan::{Field, Scanner, Slice};
use super::{FORMAT, advice};
use crate::hash::Map;

const KEYS: [&str; 5] = ["format", "prefabs", "resources", "entities", "exact"];

const NOT_A_SAVE: &str = "format 2 is for a save that ends with the block `exact`, and this file has \
                          none; write `format: 1`";

/// A prefab, an entity, a child or an override.
#[derive(Clone)]
pub(super) struct Record {
    pub at: usize,
    /// A range of the outline's `fields`.
    pub fields: Range<usize>,
    /// The value of its key `prefab`, which several passes need.
    pub prefab: Option<Slice>,
}

#[derive(Default)]
pub(super) struct Outline {
    pub fields: Vec<Field>,
    /// Each prefab comes with its name, which is still in quotes.
    pub prefabs: Vec<(Slice, Record)>,
    pub resources: Range<usize>,
    /// Only those at the top, and not their `children`.
    pub entities: Vec<Record>,
    pub exact: Option<Slice>,
    /// Few records have these two, so they are kept apart, by the record's `at`.
    children: Map<usize, Vec<Record>>,
    overrides: Map<usize, Vec<(Slice, Record)>>,
}

impl Outline {
    pub fn of(text: &str) -> Result<Outline, Fault> {
        let mut outline = Outline::default();
        // A newer format would explain any other error, so it is reported first, even if `format`
        // comes later in the text.
        outline.read(text).map_err(|fault| {
            let advice = advice::for_outline(text, fault.at);
            newer_format(text).unwrap_or(fault.advised(advice))
        })?;
        Ok(outline)
    }

    /// The value that a record has for a key.
    pub fn value_of(&self, record: &Record, key: &str, text: &str) -> Option<Slice> {
        let mut fields = self.fields[record.fields.clone()].iter();
        Some(fields.find(|field| field.key.of(text) == key)?.value)
    }

    /// These records and all the children that they list, in the order of the text. Each comes with
    /// the number of records that it is inside.
    pub fn with_children<'a>(
        &'a self,
        records: &'a [Record],
    ) -> impl Iterator<Item = (&'a Record, usize)> {
        let mut lists = vec![records.iter()];
        std::iter::from_fn(move || {
            loop {
                let Some(record) = lists.last_mut()?.next() else {
                    lists.pop();
                    continue;
                };
                let depth = lists.len() - 1;
                if let Some(children) = self.children.get(&record.at) {
                    lists.push(children.iter());
                }
                return Some((record, depth));
            }
        })
    }

    /// Each override comes with the id of its child, which is still in quotes.
    pub fn overrides_of(&self, record: &Record) -> &[(Slice, Record)] {
        self.overrides.get(&record.at).map_or(&[], Vec::as_slice)
    }

    fn read(&mut self, text: &str) -> Result<(), Fault> {
        let Some(mut scanner) = start(text)? else { return Ok(()) };
        let mut seen = [None; KEYS.len()];
        let mut format = None;
        scanner.keys("the file", |scanner, key| {
            let name = key.of(text);
            let Some(number) = KEYS.iter().position(|&known| known == name) else {
                let hint = hint(name, KEYS.into_iter(), "components go inside `entities: [(..)]`");
                return Err(Fault::new(
                    key.at(),
                    format_args!("unknown key `{}`; {hint}", shortened(name)),
                ));
            };
            if let Some(first) = seen[number].replace(key.at()) {
                return Err(Fault::twice(text, format_args!("`{name}`"), first, key.at()));
            }
            match name {
                "format" => check_format(text, *format.insert(scanner.value()?)),
                "exact" => scanner.value().map(|block| self.exact = Some(block)),
                "resources" => {
                    self.resources = self.record(scanner, "the resources")?.fields;
                    Ok(())
                }
                "entities" => scanner.list(b'[', "the list of entities", |scanner| {
                    let record = self.record(scanner, "an entity")?;
                    self.entities.push(record);
                    Ok(())
                }),
                _ => scanner.list(b'{', "the map of prefabs", |scanner| {
                    let name = scanner.value()?;
                    scanner.colon()?;
                    let record = self.record(scanner, "a prefab")?;
                    self.prefabs.push((name, record));
                    Ok(())
                }),
            }
        })?;
        scanner.end()?;
        match format.filter(|format| format.of(text) == "2" && self.exact.is_none()) {
            Some(format) => Err(Fault::new(format.at(), NOT_A_SAVE)),
            None => Ok(()),
        }
    }

    fn record(&mut self, scanner: &mut Scanner, what: &str) -> Result<Record, Fault> {
        let at = scanner.position();
        let first = self.fields.len();
        scanner.fields(what, &mut self.fields)?;
        let fields = first..self.fields.len();
        let mut prefab = None;
        for place in fields.clone() {
            let text = scanner.text();
            let Field { key, value } = self.fields[place];
            // Cutting out the value has checked how deep it nests, which bounds this recursion.
            let inside = || Scanner::new(text, value.at(), 0);
            match key.of(text) {
                "prefab" => prefab = prefab.or(Some(value)),
                "children" => self.read_children(at, &mut inside())?,
                "overrides" => self.read_overrides(at, &mut inside())?,
                _ => Scanner::repeated_key(text, value).map_or(Ok(()), Err)?,
            }
        }
        Ok(Record { at, fields, prefab })
    }

    fn read_children(&mut self, holder_at: usize, scanner: &mut Scanner) -> Result<(), Fault> {
        scanner.list(b'[', "the list of children", |scanner| {
            let start = scanner.position();
            if scanner.text()[start..].starts_with('"') {
                let problem = "a child is written like an entity; write `(prefab: \"name\")`, or \
                               give an entity of the file a `parent`";
                return Err(Fault::new(start, problem));
            }
            let child = self.record(scanner, "a child")?;
            self.children.entry(holder_at).or_default().push(child);
            Ok(())
        })
    }

    fn read_overrides(&mut self, holder_at: usize, scanner: &mut Scanner) -> Result<(), Fault> {
        scanner.list(b'{', "a map from the ids of children to their components", |scanner| {
            let id = scanner.value()?;
            scanner.colon()?;
            let record = self.record(scanner, "an override")?;
            self.overrides.entry(holder_at).or_default().push((id, record));
            Ok(())
        })
    }
}

/// A scanner at the file's opening bracket, or `None` if it has nothing but comments.
pub(super) fn start(text: &str) -> Result<Option<Scanner<'_>>, Fault> {
    let mut scanner = Scanner::new(text, 0, 0);
    scanner.header()?;
    Ok((!scanner.is_at_end()?).then_some(scanner))
}

fn check_format(text: &str, value: Slice) -> Result<(), Fault> {
    let problem = match value.of(text).parse::<u64>() {
        Ok(1..=FORMAT) => return Ok(()),
        Ok(newer @ 1..) => {
            format!(
                "this file has format {newer}, and this version reads up to {FORMAT}; update the game"
            )
        }
        _ => format!(
            "`format` is a whole number from 1 to {FORMAT}, and this is `{}`",
            shortened(value.of(text))
        ),
    };
    Err(Fault::new(value.at(), problem))
}

fn newer_format(text: &str) -> Option<Fault> {
    let mut fields = Vec::new();
    let mut scanner = start(text).ok().flatten()?;
    // The fields that come before any error are enough.
    _ = scanner.fields("", &mut fields);
    let format = fields.iter().find(|field| field.key.of(text) == "format")?;
    check_format(text, format.value).err()
}
