//! Writes a value so that it reads back, or fails.
//!
//! Some of serde's forms do not survive a round trip through ron, and nothing in a type says which
//! forms it uses. So what is written is read again. That is slow, so values of one type that differ
//! only in their numbers and strings share one trial. Values that serde reads without knowing their
//! type, such as untagged enums, each get their own.

use std::any::TypeId;
use std::cell::Cell;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::de::DeserializeOwned;
use serde::ser::{Error, Serialize};

use super::codec::parse;
use super::ids::{reading_back, with_writing};
use super::ron_options;
use super::sorted::Sorted;

thread_local! { static IS_AMBIGUOUS: Cell<bool> = const { Cell::new(false) }; }

/// Notes that the text being read might be taken for another value.
pub(super) fn note_ambiguity() {
    IS_AMBIGUOUS.set(true);
}

pub(super) fn write<T>(value: &T, text: &mut String) -> ron::Result<()>
where
    T: Serialize + DeserializeOwned + 'static,
{
    let start = text.len();
    write_line(value, &ron_options(), text)?;
    let trial = (TypeId::of::<T>(), structure_hash(&text[start..]));
    if with_writing(|writing| writing.passed.contains(&trial)) {
        return Ok(());
    }
    IS_AMBIGUOUS.set(false);
    if reads_back(value, &text[start..]).is_ok() {
        if !IS_AMBIGUOUS.get() {
            with_writing(|writing| writing.passed.insert(trial));
        }
        return Ok(());
    }
    // Where serde reads without knowing the type, only `Some(..)` tells `Some(())` from `None`.
    text.truncate(start);
    write_line(value, &ron_options().without_default_extension(Extensions::IMPLICIT_SOME), text)?;
    reads_back(value, &text[start..])
}

fn write_line(
    value: &impl Serialize,
    options: &ron::Options,
    text: &mut String,
) -> ron::Result<()> {
    let start = text.len();
    let one_line =
        PrettyConfig::new().compact_arrays(true).compact_structs(true).compact_maps(true);
    let mut serializer = ron::Serializer::with_options(&mut *text, Some(one_line), options)?;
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
    let problem = match reading_back(|| parse::<T>(text)) {
        Ok(read)
            if !IS_AMBIGUOUS.get()
                || sorted_explicit_bytes(&read)? == sorted_explicit_bytes(value)? =>
        {
            return Ok(());
        }
        Ok(_) => "it would load as another value".into(),
        Err(error) => format!("it could not be loaded again ({})", error.code),
    };
    Err(Error::custom(format_args!(
        "{problem}; simplify its serde attributes, such as `untagged`, `tag`, `flatten` or `skip_deserializing`"
    )))
}

/// The bytes of a value's most explicit text, sorted, since a flattened map comes in any order.
fn sorted_explicit_bytes(value: &impl Serialize) -> ron::Result<Vec<u8>> {
    let explicit = PrettyConfig::new().depth_limit(0).struct_names(true).number_suffixes(true);
    let options = ron_options().without_default_extension(Extensions::IMPLICIT_SOME);
    let mut bytes = options.to_string_pretty(value, explicit)?.into_bytes();
    bytes.sort_unstable();
    Ok(bytes)
}

/// A hash of a text without the digits of its numbers and the contents of its strings.
fn structure_hash(text: &str) -> u64 {
    // These are the constants of FNV-1a, which takes one byte at a time.
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x100_0000_01b3;

    let mut hash = OFFSET_BASIS;
    let mut in_word = false;
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'0'..=b'9' | b'-' if !in_word => continue,
            // The character `'"'` opens no string.
            b'\'' if bytes.clone().next() == Some(b'"') => _ = bytes.next(),
            b'"' => {
                while let Some(inner) = bytes.next().filter(|&inner| inner != b'"') {
                    if inner == b'\\' {
                        bytes.next();
                    }
                }
            }
            _ => {}
        }
        in_word = byte.is_ascii_alphanumeric() || byte == b'_';
        hash = (hash ^ u64::from(byte)).wrapping_mul(PRIME);
    }
    hash
}
