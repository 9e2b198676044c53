//! The outline of a file: which slices of its text are its prefabs, resources and entities.

use std::ops::Range;

use super::FORMAT;
use super::error::{Fault, brief, hint};
use super::scan::{Field, Scanner, Slice};

const KEYS: [&str; 4] = ["format", "prefabs", "resources", "entities"];

/// A prefab or an entity.
#[derive(Clone)]
pub(super) struct Record {
    pub at: usize,
    /// Of the outline's `fields`.
    pub fields: Range<usize>,
}

#[derive(Default)]
pub(super) struct Outline {
    pub fields: Vec<Field>,
    /// Each with its name, still in quotes.
    pub prefabs: Vec<(Slice, Record)>,
    pub resources: Range<usize>,
    pub entities: Vec<Record>,
}

impl Outline {
    pub fn of(text: &str) -> Result<Outline, Fault> {
        let mut outline = Outline::default();
        // A newer format explains any other error, wherever its number stands.
        outline.read(text).map_err(|fault| newer_format(text).unwrap_or(fault))?;
        Ok(outline)
    }

    fn read(&mut self, text: &str) -> Result<(), Fault> {
        let Some(mut scanner) = start(text)? else { return Ok(()) };
        let mut seen = [None; KEYS.len()];
        scanner.keys("the file", |scanner, key| {
            let name = key.of(text);
            let Some(number) = KEYS.iter().position(|&known| known == name) else {
                let hint = hint(name, KEYS.into_iter(), "components go inside `entities: [(..)]`");
                return Err(Fault::new(
                    key.at(),
                    format_args!("unknown key `{}`; {hint}", brief(name)),
                ));
            };
            if let Some(first) = seen[number].replace(key.at()) {
                return Err(Fault::twice(text, format_args!("`{name}`"), first, key.at()));
            }
            match name {
                "format" => check_format(text, scanner.value()?),
                "resources" => self
                    .record(scanner, "the resources")
                    .map(|record| self.resources = record.fields),
                "entities" => scanner.list(b'[', "the list of entities", |scanner| {
                    self.record(scanner, "an entity").map(|record| self.entities.push(record))
                }),
                _ => scanner.list(b'{', "the map of prefabs", |scanner| {
                    let name = scanner.value()?;
                    scanner.colon()?;
                    self.record(scanner, "a prefab").map(|record| self.prefabs.push((name, record)))
                }),
            }
        })?;
        scanner.end()
    }

    fn record(&mut self, scanner: &mut Scanner, what: &str) -> Result<Record, Fault> {
        let (at, first) = (scanner.position(), self.fields.len());
        scanner.fields(what, &mut self.fields)?;
        let mut values = self.fields[first..].iter().map(|field| field.value);
        if let Some(fault) = values.find_map(|value| Scanner::repeated_key(scanner.text(), value)) {
            return Err(fault);
        }
        Ok(Record { at, fields: first..self.fields.len() })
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
            brief(value.of(text))
        ),
    };
    Err(Fault::new(value.at(), problem))
}

fn newer_format(text: &str) -> Option<Fault> {
    let mut fields = Vec::new();
    // The fields before any error are enough.
    _ = start(text).ok()??.fields("", &mut fields);
    check_format(text, fields.iter().find(|field| field.key.of(text) == "format")?.value).err()
}
