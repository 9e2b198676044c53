//! Writes a value so that it reads back, or fails.
//!
//! Some of serde's forms do not survive a round trip through ron, and a type may refuse some of its
//! own values, as with `try_from`. Nothing in a type says so, and so every value is read again.

use std::cell::Cell;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::de::DeserializeOwned;
use serde::ser::{Error, Serialize};

use super::codec::{Parsed, parse};
use super::error::shortened;
use super::ids::reading_back;
use super::ron_options;
use super::sorted::Sorted;

thread_local! { static IS_AMBIGUOUS: Cell<bool> = const { Cell::new(false) }; }

/// Notes that the text being read might be taken for another value.
pub(super) fn note_ambiguity() {
    IS_AMBIGUOUS.set(true);
}

type Writer<'a> = ron::Serializer<&'a mut String>;

/// All that depends on a value's type, so that the rest of this file is compiled once.
trait Value {
    fn write(&self, writer: &mut Writer) -> ron::Result<()>;

    /// Reads another value of the same type, and lends it.
    fn read(&self, text: &str, then: &mut dyn FnMut(&dyn Value)) -> Parsed<()>;
}

impl<T: Serialize + DeserializeOwned> Value for T {
    fn write(&self, writer: &mut Writer) -> ron::Result<()> {
        Sorted(self).serialize(writer)
    }

    fn read(&self, text: &str, then: &mut dyn FnMut(&dyn Value)) -> Parsed<()> {
        then(&reading_back(|| parse::<T>(text))?);
        Ok(())
    }
}

pub(super) fn write<T: Serialize + DeserializeOwned>(
    value: &T,
    text: &mut String,
) -> ron::Result<()> {
    write_checked(value, one_line, text)
}

/// Like `write`, with a line for each of the value's own fields or items.
pub(super) fn write_on_lines<T: Serialize + DeserializeOwned>(
    value: &T,
    text: &mut String,
) -> ron::Result<()> {
    write_checked(value, || PrettyConfig::new().depth_limit(1).new_line("\n"), text)
}

fn one_line() -> PrettyConfig {
    PrettyConfig::new().compact_arrays(true).compact_structs(true).compact_maps(true)
}

fn write_checked(
    value: &dyn Value,
    layout: fn() -> PrettyConfig,
    text: &mut String,
) -> ron::Result<()> {
    let start = text.len();
    write_unchecked(value, layout(), &ron_options(), text)?;
    if reads_back(value, &text[start..]).is_ok() {
        return Ok(());
    }
    // Where serde reads without knowing the type, only `Some(..)` tells `Some(())` from `None`.
    text.truncate(start);
    let explicit = ron_options().without_default_extension(Extensions::IMPLICIT_SOME);
    write_unchecked(value, layout(), &explicit, text)?;
    reads_back(value, &text[start..])
}

fn write_unchecked(
    value: &dyn Value,
    layout: PrettyConfig,
    options: &ron::Options,
    text: &mut String,
) -> ron::Result<()> {
    let start = text.len();
    value.write(&mut Writer::with_options(text, Some(layout), options)?)?;
    // Ron leaves a `char` unescaped, and loading would take this one for a line end.
    if text[start..].contains('\r') {
        let line = text.split_off(start);
        *text += &line.replace('\r', "\\r");
    }
    Ok(())
}

fn reads_back(value: &dyn Value, text: &str) -> ron::Result<()> {
    IS_AMBIGUOUS.set(false);
    let mut doubtful = None;
    let outcome = value.read(text, &mut |read| {
        doubtful = IS_AMBIGUOUS.get().then(|| sorted_explicit_bytes(read));
    });
    let problem = match outcome {
        Ok(()) => {
            let Some(read) = doubtful else { return Ok(()) };
            if read? == sorted_explicit_bytes(value)? {
                return Ok(());
            }
            "it would load as another value".into()
        }
        Err(error) if matches!(error.code, ron::Error::Message(_)) && !IS_AMBIGUOUS.get() => {
            return Err(Error::custom(format_args!(
                "`{}` could not be loaded again ({}); correct the value, or let the type's serde code accept it",
                shortened(text),
                error.code
            )));
        }
        Err(error) => format!("it could not be loaded again ({})", error.code),
    };
    Err(Error::custom(format_args!(
        "{problem}; simplify its serde attributes, such as `untagged`, `tag`, `flatten` or `skip_deserializing`"
    )))
}

/// The bytes of a value's most explicit text, sorted, since a flattened map comes in any order.
fn sorted_explicit_bytes(value: &dyn Value) -> ron::Result<Vec<u8>> {
    let explicit = PrettyConfig::new().depth_limit(0).struct_names(true).number_suffixes(true);
    let options = ron_options().without_default_extension(Extensions::IMPLICIT_SOME);
    let mut text = String::new();
    write_unchecked(value, explicit, &options, &mut text)?;
    let mut bytes = text.into_bytes();
    bytes.sort_unstable();
    Ok(bytes)
}
