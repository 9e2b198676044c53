//! The ways in which RON can write some fields, and what a value's text so far says about them.

use super::Value;
use crate::files::scan::{Scanner, is_name};

#[derive(Clone, Copy, PartialEq)]
pub enum Spelling {
    Named,
    Tuple,
    /// The only field of a newtype.
    Bare,
    Map,
}

/// The likeliest comes first, and there is at least one.
pub fn spellings_of(fields: &[(String, Value)], base: Option<&str>) -> Vec<Spelling> {
    let keys = || fields.iter().map(|(key, _)| key.as_str());
    let is_word =
        |key: &str| key.starts_with(|it: char| !it.is_ascii_digit()) && key.chars().all(is_name);
    let is_tuple = !fields.is_empty() && keys().all(|key| index_of(key).is_some());
    let all = [
        (Spelling::Named, keys().all(is_word)),
        (Spelling::Tuple, is_tuple),
        (Spelling::Bare, keys().eq(["0"])),
        (Spelling::Map, true),
    ];
    let base = base.unwrap_or_default();
    let is_ruled_out = |spelling| match spelling {
        Spelling::Named => base.starts_with('{') || is_tuple && items_of(base).is_some(),
        Spelling::Tuple => base.starts_with('{'),
        Spelling::Bare | Spelling::Map => false,
    };
    all.into_iter().filter(|&(it, fits)| fits && !is_ruled_out(it)).map(|(it, _)| it).collect()
}

pub fn index_of(key: &str) -> Option<usize> {
    let of_vector = ["x", "y", "z", "w"].iter().position(|axis| *axis == key);
    of_vector.or_else(|| key.parse::<u8>().ok().map(usize::from))
}

pub fn without_some(text: &str) -> &str {
    text.strip_prefix("Some(").and_then(|it| it.strip_suffix(')')).map_or(text, without_some)
}

/// The name before the bracket, and the items, if the text is a tuple with any.
pub fn items_of(text: &str) -> Option<(&str, Vec<&str>)> {
    let mut scanner = Scanner::new(text, 0, 0);
    let (name, mut items) = (scanner.name().of(text), Vec::new());
    let item = |scanner: &mut Scanner| scanner.value().map(|item| items.push(item.of(text)));
    scanner.list(b'(', "", item).ok()?;
    (!items.is_empty()).then_some((name, items))
}

pub fn is_one_value(text: &str) -> bool {
    Scanner::new(text, 0, 0).value().is_ok_and(|value| value.of(text) == text)
}
