//! Says what to write in place of a refused text, where that text looks like Rust, JSON or another
//! habit. It only adds to errors, and never changes what loads.

use ron::error::Error;

use super::error::shortened;
use super::scan::{Scanner, is_name};

const FIELDS_IN_ROUND_BRACKETS: &str =
    "fields go in round brackets, and their names have no quotes: `(name: value, ..)`";

/// The word at the start of a text, and what follows it.
fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(text.find(|letter| !is_name(letter)).unwrap_or(text.len()));
    (word, rest.trim_start())
}

/// The value at the start of a text.
fn first_value(text: &str) -> Option<&str> {
    Some(Scanner::new(text, 0, 0).value().ok()?.of(text))
}

/// How a file writes what Rust has in brackets after a type's name: one value has no brackets.
fn unwrapped(brackets: &str) -> Option<&str> {
    let whole = first_value(brackets)?;
    let inside = whole.strip_prefix('(')?.strip_suffix(')')?.trim();
    let value = if first_value(inside) == Some(inside) { inside } else { whole };
    let is_short = shortened(value) == value && !value.contains('\n');
    Some(if is_short { value } else { "(..)" })
}

/// For a key that is followed by `rest`, and not by a colon.
pub(super) fn for_key(key: &str, rest: &str) -> Option<String> {
    let key = shortened(key);
    if key.starts_with(|first: char| first.is_ascii_digit()) {
        return Some("write a fraction with a point, and several numbers in brackets".into());
    }
    match rest.chars().next()? {
        ',' | ')' if key.starts_with(char::is_uppercase) => {
            Some(format!("write `{key}: ()` if it has no fields, or else its value after the `:`"))
        }
        '(' => Some(format!("write `{key}: {}`", unwrapped(rest)?)),
        '{' => Some(format!("write `{key}: (..)`, with round brackets")),
        _ => None,
    }
}

/// For a file whose brackets, keys or commas are wrong at the byte `at`.
pub(super) fn for_outline(text: &str, at: usize) -> Option<&'static str> {
    let (before, rest) = text.split_at_checked(at)?;
    let before = before.trim_end();
    let follows_word = before.ends_with(is_name);
    Some(match rest.chars().next()? {
        '<' if rest.starts_with("<<<<<<<") => "resolve this merge conflict",
        '#' if !rest.starts_with("#!") => "a comment starts with `//`",
        ';' => "separate values with `,`",
        _ if before.ends_with(';') => "separate values with `,` and not with `;`",
        '*' | '+' | '-' | '/' if follows_word => "a file cannot calculate, so write the result",
        '{' if before.is_empty() => "a level is RON, not JSON: `(entities: [(Name: value), ..])`",
        '{' if before.rsplit(|letter| !is_name(letter)).next()?.starts_with(char::is_uppercase) => {
            FIELDS_IN_ROUND_BRACKETS
        }
        _ if before.is_empty() && text.ends_with(".ron") && !text.contains('\n') => {
            "this looks like a path, so pass it to `load_file`"
        }
        _ if before.is_empty() && !rest.starts_with(['/', '#']) => {
            "a level looks like `(entities: [(Name: value), ..])`"
        }
        _ => return for_punctuation(rest),
    })
}

fn for_punctuation(rest: &str) -> Option<&'static str> {
    if rest.starts_with("::") {
        Some(
            "a file has no paths, calls or constants, so write a variant without its enum, and \
             anything else as its values, such as `(1, 2, 3)`",
        )
    } else {
        rest.starts_with('=').then_some("write `:` in place of `=`")
    }
}

/// For the value of `owner`, which ron has refused at the byte `at`.
pub(super) fn for_value(error: &Error, owner: &str, value: &str, at: usize) -> Option<String> {
    let (before, rest) = value.split_at_checked(at)?;
    let (word, after_word) = split_word(rest);
    if let Some(advice) = for_punctuation(after_word) {
        return Some(advice.into());
    }
    // Any other unknown variant is more likely misspelt, and gets the nearest name.
    let may_be_wrapper = word == owner
        || !matches!(error, Error::NoSuchEnumVariant { .. } | Error::NoSuchStructField { .. })
            && !matches!(error, Error::ExpectedComma | Error::Message(_))
            && word.starts_with(char::is_alphabetic);
    if may_be_wrapper && let Some(inner) = unwrapped(after_word) {
        let key = if at == 0 { format!("{owner}: ") } else { String::new() };
        return Some(format!("write `{key}{inner}`, without `{}` around it", shortened(word)));
    }

    let wants_number = matches!(error, Error::ExpectedFloat | Error::ExpectedInteger);
    let advice = match error {
        _ if matches!(word, "null" | "nil") => "an empty option is written `None`",
        Error::ExpectedUnit => "it has no fields, so write `()`",
        Error::ExpectedDifferentStructName { .. } if matches!(word, "true" | "false") => {
            "write its fields in round brackets, or `()` if it has none"
        }
        Error::ExpectedString if !rest.starts_with(['(', '[', '{']) => "put it in double quotes",
        Error::InvalidEscape(_) => r"write `/` in a path, and `\\` for a backslash",
        Error::ExpectedIdentifier if rest.starts_with('"') => "write the name without quotes",
        _ if wants_number && rest.starts_with('"') => "write the number without quotes",
        _ if wants_number && after_word.starts_with(':') => {
            "write the values in order and without names, such as `(1, 2, 3)`"
        }
        _ if wants_number && rest.starts_with('(') => "write one number, without brackets",
        Error::SuggestRawIdentifier(_) if !word.starts_with(char::is_alphabetic) => {
            "give each field its name: `(name: value, ..)`"
        }
        Error::ExpectedNamedStructLike(_) | Error::ExpectedStructLike if rest.starts_with('{') => {
            FIELDS_IN_ROUND_BRACKETS
        }
        Error::ExpectedStructLikeEnd if before.trim_end().ends_with(',') => {
            "it has too many values"
        }
        Error::TrailingCharacters if before.ends_with(|last: char| last.is_ascii_digit()) => {
            "write the number with nothing after it"
        }
        _ => return None,
    };
    Some(advice.into())
}
