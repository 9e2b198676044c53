//! Reads and writes one value on its own, such as a game's settings, in the notation of files.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::codec::parse;
use super::error::{Fault, LoadError, SaveError};
use super::ids::{ReadScope, Reading};
use super::scan::{Scanner, Slice};
use super::stage::{normalize_line_ends, too_long};
use super::value::ValueText;
use super::{MAX_BYTES, advice, outline, round_trip};
use crate::kind::name_of;

/// Writes a value as RON that [`from_text`] reads back. Each of its fields or items gets a line.
///
/// ```
/// use runaway::values::{from_text, to_text};
///
/// let text = to_text(&vec![(1, true), (2, false)])?;
/// assert_eq!(text, "[\n    (1, true),\n    (2, false),\n]\n");
/// assert_eq!(from_text::<Vec<(u8, bool)>>(&text)?, [(1, true), (2, false)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the value could not be read again as it was written, or holds an [`Entity`](crate::Entity).
pub fn to_text<T: Serialize + DeserializeOwned>(value: &T) -> Result<String, SaveError> {
    let refusal = |problem| SaveError { problem: format!("`{}`: {problem}", name_of::<T>()) };
    let mut text = String::new();
    round_trip::write_on_lines(value, &mut text).map_err(|error| refusal(error.to_string()))?;
    text.push('\n');
    if text.len() > MAX_BYTES {
        return Err(refusal("its text would be longer than the 512 MiB that can be read".into()));
    }
    match only_value(&text) {
        Ok(_) => Ok(text),
        Err(fault) => Err(refusal(format!("it could not be read again: {}", fault.problem))),
    }
}

/// Reads a value from RON, by the rules for a component in a level. So the text may have comments,
/// a byte order mark and any line endings, and an unknown field is an error.
///
/// # Errors
/// If the text is not one `T`. The error has the line and column.
pub fn from_text<T: DeserializeOwned>(text: &str) -> Result<T, LoadError> {
    if text.len() > MAX_BYTES {
        return Err(too_long());
    }
    let text = &*normalize_line_ends(text);
    let slice = only_value(text).map_err(|fault| fault.locate(text))?;
    parse(slice.of(text)).map_err(|error| {
        let no_ids = ReadScope::enter(Reading::default());
        ValueText::new(text, slice, None)
            .locate_error(&error, &name_of::<T>(), &no_ids)
            .locate(text)
    })
}

/// Finds the value, and applies the rules that files have beyond those of its own type.
pub(super) fn only_value(text: &str) -> Result<Slice, Fault> {
    let Some(mut scanner) = outline::start(text)? else {
        return Err(Fault::new(0, "there is no value in this text"));
    };
    let slice = scanner.value()?;
    scanner.end().map_err(|fault| fault.advised(advice::for_outline(text, scanner.position())))?;
    Scanner::repeated_key(text, slice).map_or(Ok(slice), Err)
}
