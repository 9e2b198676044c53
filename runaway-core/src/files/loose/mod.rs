//! Reads a component from values that come with no Rust type, such as an editor's properties.
//!
//! A list may be a `Vec` or a vector, and a text may be a `String` or a variant. Only the component's type
//! knows which. So the value is written as RON in its likeliest spelling, and where the reader refuses a part,
//! that part's next spelling is tried. A second reader for every registered type would make every game larger.

mod spelling;

use std::fmt::Write;
use std::ops::Range;
use std::sync::Arc;

use ron::error::{Error, SpannedError};

use self::spelling::{Spelling, index_of, is_one_value, items_of, spellings_of, without_some};
use super::MAX_DEPTH;
use super::codec::{ComponentCodec, PrefabValue};
use super::ids::{ReadScope, Reading, pin, pinning};
use super::scan::Slice;
use super::value::{ValueText, named_fields, offset};
use crate::entity::Entity;
use crate::hash::Map;

/// A value for [`Blueprint::set`](super::Blueprint::set), which becomes whatever the component's type asks for.
#[derive(Clone, PartialEq, Debug)]
#[non_exhaustive]
pub enum Value {
    /// An `Option` with nothing in it.
    None,
    /// True or false.
    Bool(bool),
    /// A number of any type.
    Int(i64),
    /// A float, or any number if it is whole.
    Float(f64),
    /// A string, the name of a variant, or any value as a file would write it.
    Text(String),
    /// An entity.
    Entity(Entity),
    /// A list, a tuple or a vector.
    List(Vec<Value>),
    /// Some of the fields of a struct, a tuple or a vector, or entries of a map. A key can be a path, such as
    /// `scale.x`, or `scale_x` if no field has that name.
    Fields(Vec<(String, Value)>),
}

/// Where a part of the value is in the text.
struct Written {
    range: Range<usize>,
    /// The items of a list share a path, and so need only one new try for all.
    path: String,
    spellings: usize,
}

#[derive(Default)]
struct Writer {
    text: String,
    /// Inner parts come before those around them.
    parts: Vec<Written>,
    pinned: Vec<Entity>,
    /// By path, why each of the spellings so far was refused.
    refusals: Map<String, Vec<String>>,
    /// The keys that have turned out to be paths, each with the place of the `_` after its first field.
    joined_keys: Map<String, usize>,
}

/// Lays `value` over `base`, which is the component so far.
pub(super) fn read(
    codec: &dyn ComponentCodec,
    name: &str,
    base: Option<&dyn PrefabValue>,
    value: &Value,
) -> Result<Arc<dyn PrefabValue>, String> {
    let (base, pinned) = pinning(|| base.map(PrefabValue::to_pinned_text).transpose());
    let base = base.map_err(|error| format!("`{name}` cannot be changed: {error}"))?;
    let mut writer = Writer::default();
    loop {
        writer.text.clear();
        writer.parts.clear();
        writer.pinned.clone_from(&pinned);
        writer.write(value, base.as_deref(), name, 0)?;
        let reading = Reading { pinned: writer.pinned.as_slice().into(), ..Reading::default() };
        let scope = ReadScope::enter(reading);
        match codec.parse_for_prefab(&writer.text) {
            Ok(value) => return Ok(value),
            Err(error) => writer.learn_from(&error, &scope)?,
        }
    }
}

impl Writer {
    /// It gives the problem if nothing is left to try.
    fn learn_from(&mut self, error: &SpannedError, scope: &ReadScope) -> Result<(), String> {
        if let Error::NoSuchStructField { expected, found, .. } = &error.code {
            let starts =
                |field: &&&str| found.strip_prefix(**field).is_some_and(|it| it.starts_with('_'));
            if let Some(length) = expected.iter().filter(starts).map(|field| field.len()).max()
                && self.joined_keys.insert(found.clone(), length).is_none()
            {
                return Ok(());
            }
        }
        let at = offset(&self.text, error.span.end);
        let part = self.parts.iter().find(|part| (part.range.start..=part.range.end).contains(&at));
        let part = part.or(self.parts.last()).expect("the whole value is a part");
        let whole = ValueText::new(&self.text, Slice::new(0, self.text.len()), None);
        let problem = whole.locate_error(error, &part.path, scope).problem;
        let had_right_form = matches!(
            error.code,
            Error::Message(_)
                | Error::NoSuchStructField { .. }
                | Error::NoSuchEnumVariant { .. }
                | Error::MissingStructField { .. }
                | Error::InvalidValueForType { .. }
        );
        if had_right_form {
            return Err(problem);
        }
        let refusals = self.refusals.entry(part.path.clone()).or_default();
        refusals.push(problem);
        if refusals.len() < part.spellings { Ok(()) } else { Err(refusals.swap_remove(0)) }
    }

    fn write(
        &mut self,
        value: &Value,
        base: Option<&str>,
        path: &str,
        depth: usize,
    ) -> Result<(), String> {
        if depth > MAX_DEPTH {
            return Err(format!("the value nests more than {MAX_DEPTH} deep"));
        }
        let (start, tries) = (self.text.len(), self.refusals.get(path).map_or(0, Vec::len));
        let mut spellings = 1;
        match value {
            Value::None => self.text += "None",
            Value::Bool(value) => _ = write!(self.text, "{value}"),
            Value::Int(value) => _ = write!(self.text, "{value}"),
            Value::Float(value) => _ = write!(self.text, "{value}"),
            Value::Entity(entity) => {
                _ = write!(self.text, "\"{}\"", pin(self.pinned.len()));
                self.pinned.push(*entity);
            }
            Value::Text(text) => {
                let is_value = is_one_value(text.trim());
                spellings += usize::from(is_value);
                if is_value && text.starts_with(['(', '[', '{']) == (tries == 0) {
                    self.text += text.trim();
                } else {
                    self.write_string(text);
                }
            }
            Value::List(items) => {
                spellings = 2;
                self.text.push(if tries == 0 { '[' } else { '(' });
                for (index, item) in items.iter().enumerate() {
                    let path =
                        if tries == 0 { format!("{path}[]") } else { format!("{path}.{index}") };
                    self.write(item, None, &path, depth + 1)?;
                    self.text.push(',');
                }
                self.text.push(if tries == 0 { ']' } else { ')' });
            }
            Value::Fields(fields) => {
                let (fields, base) = (self.grouped(fields), base.map(without_some));
                let possible = spellings_of(&fields, base);
                spellings = possible.len();
                self.write_fields(&fields, possible[tries.min(spellings - 1)], base, path, depth)?;
            }
        }
        self.parts.push(Written { range: start..self.text.len(), path: path.into(), spellings });
        Ok(())
    }

    fn write_string(&mut self, text: &str) {
        self.text += &ron::to_string(text).expect("any string can be written");
    }

    /// Gives each first step of a path one entry. Of two values for one place, the later counts.
    fn grouped(&self, fields: &[(String, Value)]) -> Vec<(String, Value)> {
        let mut grouped: Vec<(String, Value)> = Vec::new();
        for (key, value) in fields {
            let first = key.split('.').next().unwrap_or(key);
            let end = self.joined_keys.get(first).copied().unwrap_or(first.len());
            let value = match key.get(end + 1..) {
                Some(rest) => Value::Fields(vec![(rest.into(), value.clone())]),
                None => value.clone(),
            };
            match (grouped.iter_mut().find(|(other, _)| *other == key[..end]), value) {
                (Some((_, Value::Fields(earlier))), Value::Fields(later)) => earlier.extend(later),
                (Some((_, earlier)), later) => *earlier = later,
                (None, value) => grouped.push((key[..end].into(), value)),
            }
        }
        grouped
    }

    fn write_fields(
        &mut self,
        fields: &[(String, Value)],
        spelling: Spelling,
        base: Option<&str>,
        path: &str,
        depth: usize,
    ) -> Result<(), String> {
        let write = |writer: &mut Writer, (key, value): &(String, Value), base: Option<&str>| {
            writer.write(value, base, &format!("{path}.{key}"), depth + 1)
        };
        let base_text = base.unwrap_or_default();
        match spelling {
            Spelling::Bare => write(self, &fields[0], base)?,
            Spelling::Named => {
                let (name, kept) = named_fields(base_text).unwrap_or_default();
                let kept = || kept.iter().map(|it| (it.key.of(base_text), it.value.of(base_text)));
                _ = write!(self.text, "{name}(");
                for (key, value) in kept().filter(|(key, _)| fields.iter().all(|it| it.0 != *key)) {
                    _ = write!(self.text, "r#{key}:{value},");
                }
                for field in fields {
                    _ = write!(self.text, "{}:", field.0);
                    write(self, field, kept().find(|(key, _)| *key == field.0).map(|it| it.1))?;
                    self.text.push(',');
                }
                self.text.push(')');
            }
            Spelling::Tuple => {
                let (name, kept) = items_of(base_text).unwrap_or_default();
                // A vector that has no value so far has at least an x and a y.
                let least = if fields[0].0 == "x" { 2 } else { 0 };
                let last = fields.iter().filter_map(|(key, _)| index_of(key)).max();
                _ = write!(self.text, "{name}(");
                for index in 0..kept.len().max(last.unwrap_or(0) + 1).max(least) {
                    let kept = kept.get(index).copied();
                    match fields.iter().find(|(key, _)| index_of(key) == Some(index)) {
                        Some(field) => write(self, field, kept)?,
                        None => self.text += kept.unwrap_or("0"),
                    }
                    self.text.push(',');
                }
                self.text.push(')');
            }
            Spelling::Map => {
                // Of two entries with one key, a map keeps the later.
                let kept = base_text.strip_prefix('{').and_then(|it| it.strip_suffix('}'));
                let kept = kept.unwrap_or_default();
                _ = write!(self.text, "{{{kept}{}", if kept.is_empty() { "" } else { "," });
                for field in fields {
                    self.write_string(&field.0);
                    self.text.push(':');
                    write(self, field, None)?;
                    self.text.push(',');
                }
                self.text.push('}');
            }
        }
        Ok(())
    }
}
