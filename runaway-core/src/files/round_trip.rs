//! Writes a value so that it reads back, or fails.
//!
//! Some of serde's forms do not survive a round trip through ron, and a type may refuse some of its
//! own values, as with `try_from`. Nothing in a type says so, and so every value is read again.

use std::cell::Cell;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::de::DeserializeOwned;
use serde::ser::{Error, Serialize};

use super::codec::parse;
use super::error::shortened;
use super::ids::reading_back;
use super::ron_options;
use super::sorted::Sorted;

thread_local! { static IS_AMBIGUOUS: Cell<bool> = const { Cell::new(false) }; }

/// Notes that the text being read might be taken for another value.
pub(super) fn note_ambiguity() {
    IS_AMBIGUOUS.set(true);
}

pub(super) fn write<T: Serialize + DeserializeOwned>(
    value: &T,
    text: &mut String,
) -> ron::Result<()> {
    let one_line =
        || PrettyConfig::new().compact_arrays(true).compact_structs(true).compact_maps(true);
    write_checked(value, one_line, text)
}

/// Like `write`, with a line for each of the value's own fields or items.
pub(super) fn write_on_lines<T: Serialize + DeserializeOwned>(
    value: &T,
    text: &mut String,
) -> ron::Result<()> {
    write_checked(value, || PrettyConfig::new().depth_limit(1).new_line("\n"), text)
}

fn write_checked<T: Serialize + DeserializeOwned>(
    value: &T,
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
    value: &impl Serialize,
    layout: PrettyConfig,
    options: &ron::Options,
    text: &mut String,
) -> ron::Result<()> {
    let start = text.len();
    let mut serializer = ron::Serializer::with_options(&mut *text, Some(layout), options)?;
    Sorted(value).serialize(&mut serializer)?;
    drop(serializer);
    // Ron leaves a `char` unescaped, and loading would take this one for a line end.
    if text[start..].contains('\r') {
        let line = text.split_off(start);
        *text += &line.replace('\r', "\\r");
    }
    Ok(())
}

fn reads_back<T: Serialize + DeserializeOwned>(value: &T, text: &str) -> ron::Result<()> {
    IS_AMBIGUOUS.set(false);
    let problem = match reading_back(|| parse::<T>(text)) {
        Ok(read)
            if !IS_AMBIGUOUS.get()
                || sorted_explicit_bytes(&read)? == sorted_explicit_bytes(value)? =>
        {
            return Ok(());
        }
        Ok(_) => "it would load as another value".into(),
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
fn sorted_explicit_bytes(value: &impl Serialize) -> ron::Result<Vec<u8>> {
    sorted_bytes_written_by(&|options, layout| options.to_string_pretty(&Sorted(value), layout))
}

type Writer<'a> = &'a dyn Fn(ron::Options, PrettyConfig) -> ron::Result<String>;

fn sorted_bytes_written_by(write: Writer) -> ron::Result<Vec<u8>> {
    let explicit = PrettyConfig::new().depth_limit(0).struct_names(true).number_suffixes(true);
    let options = ron_options().without_default_extension(Extensions::IMPLICIT_SOME);
    let mut bytes = write(options, explicit)?.into_bytes();
    bytes.sort_unstable();
    Ok(bytes)
}
