//! The outline of a file: which slices of its text are its prefabs, resources and entities.

use std::ops::Range;

use super::error::{Fault, hint, shortened};
use super::scan::{Field, Scanner, Slice};
use super::{FORMAT, advice};

const KEYS: [&str; 4] = ["format", "prefabs", "resources", "entities"];

/// A prefab or an entity.
#[derive(Clone)]
pub(super) struct Record {
    pub at: usize,
    /// A range of the outline's `fields`.
    pub fields: Range<usize>,
}

#[derive(Default)]
pub(super) struct Outline {
    pub fields: Vec<Field>,
    /// Each prefab comes with its name, which is still in quotes.
    pub prefabs: Vec<(Slice, Record)>,
    pub resources: Range<usize>,
    pub entities: Vec<Record>,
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

    fn read(&mut self, text: &str) -> Result<(), Fault> {
        let Some(mut scanner) = start(text)? else { return Ok(()) };
        let mut seen = [None; KEYS.len()];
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
                "format" => check_format(text, scanner.value()?),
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
        scanner.end()
    }

    fn record(&mut self, scanner: &mut Scanner, what: &str) -> Result<Record, Fault> {
        let at = scanner.position();
        let first = self.fields.len();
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
