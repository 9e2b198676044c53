//! The text of one component. It is merged with its prefab's text before ron reads it, and ron's
//! errors are traced back to their places in the file.

use std::borrow::Cow;

use ron::error::{Error, Position, SpannedError};

use super::advice;
use super::error::{Fault, hint, shortened};
use super::ids::ReadScope;
use super::scan::{Field, Scanner, Slice};

pub(super) struct ValueText<'t> {
    pub text: Cow<'t, str>,
    /// Where it is in the file.
    at: usize,
    /// If `text` was merged with a prefab's: the fields that came from the file, each with its
    /// place in `text`.
    spliced: Vec<(usize, Slice)>,
}

/// The name before the bracket, and the fields, if the value has named fields or is `()`.
pub(super) fn named_fields(text: &str) -> Option<(&str, Vec<Field>)> {
    let mut scanner = Scanner::new(text, 0, 0);
    let name = scanner.name().of(text);
    scanner.skip_blanks().ok()?;
    // Making an error is slow, so the commonest other values are ruled out first.
    let first = text[scanner.position()..].strip_prefix('(')?.trim_start();
    if first.starts_with(|first: char| first.is_ascii_digit() || "-+.\"([{".contains(first)) {
        return None;
    }
    let mut fields = Vec::new();
    scanner.fields("", &mut fields).ok()?;
    Some((name, fields))
}

/// Whether this value is laid over its prefab's field by field.
pub(super) fn has_named_fields(text: &str) -> bool {
    named_fields(text).is_some()
}

impl<'t> ValueText<'t> {
    /// Named fields override those of `inherited` one by one; any other value replaces it whole.
    pub fn new(file: &'t str, value: Slice, inherited: Option<&str>) -> ValueText<'t> {
        let whole =
            ValueText { text: Cow::Borrowed(value.of(file)), at: value.at(), spliced: Vec::new() };
        inherited.and_then(|inherited| ValueText::merged(file, value, inherited)).unwrap_or(whole)
    }

    fn merged(file: &str, value: Slice, inherited: &str) -> Option<ValueText<'t>> {
        let (name, own) = named_fields(value.of(file))?;
        let (inherited_name, kept) = named_fields(inherited)?;
        // Two names that differ are two variants of an enum.
        if name != inherited_name && !name.is_empty() && !inherited_name.is_empty() {
            return None;
        }
        let key_and_value = |field: &Field, text: &str| {
            let before = &text[..field.key.at()];
            Slice::new(before.strip_suffix("r#").unwrap_or(before).len(), field.value.end())
        };
        let name = if name.is_empty() { inherited_name } else { name };
        let raw_prefix = if name.contains(['-', '+', '.']) { "r#" } else { "" };
        let mut text = format!("{raw_prefix}{name}(");
        let mut spliced = Vec::new();
        for field in &kept {
            if own.iter().all(|own| own.key.of(value.of(file)) != field.key.of(inherited)) {
                text.extend([key_and_value(field, inherited).of(inherited), ","]);
            }
        }
        for field in &own {
            let field = key_and_value(field, value.of(file));
            let field = Slice::new(value.at() + field.at(), value.at() + field.end());
            spliced.push((text.len(), field));
            text.extend([field.of(file), ","]);
        }
        Some(ValueText { text: Cow::Owned(text + ")"), at: value.at(), spliced })
    }

    /// Says what is wrong with the value of `owner`, and where in the file.
    #[cold]
    pub fn locate_error(&self, error: &SpannedError, owner: &str, scope: &ReadScope) -> Fault {
        let is_of_last_token = matches!(
            error.code,
            Error::Message(_)
                | Error::NoSuchStructField { .. }
                | Error::NoSuchEnumVariant { .. }
                | Error::DuplicateStructField { .. }
                | Error::InvalidValueForType { .. }
                | Error::ExpectedDifferentStructName { .. }
                | Error::IntegerOutOfBounds
        );
        let end = offset(&self.text, error.span.end);
        let at = if is_of_last_token { start_of_last_token(&self.text[..end]) } else { end };
        let in_file = match &self.text {
            Cow::Borrowed(_) => self.at + at,
            Cow::Owned(_) => self
                .spliced
                .iter()
                .rfind(|(start, _)| *start <= at)
                .map_or(self.at, |(start, field)| (field.at() + at - start).min(field.end())),
        };
        if self.text[end..].starts_with('.')
            && self.text[..end].ends_with(|digit: char| digit.is_ascii_digit())
        {
            return Fault::new(
                in_file,
                format_args!("bad value for `{owner}`: expected a whole number"),
            );
        }
        let advice = advice::for_value(&error.code, owner, &self.text, at);
        Fault::new(in_file, describe(&error.code, owner, advice, scope))
    }
}

pub(super) fn offset(text: &str, position: Position) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(position.line - 1).map(str::len).sum();
    let in_line = text[line_start..].char_indices().nth(position.col - 1);
    in_line.map_or(text.len(), |(at, _)| line_start + at)
}

/// Ron reports the position after the word or string that it refused. This finds where that starts.
fn start_of_last_token(before: &str) -> usize {
    let before = before.trim_end();
    match before.strip_suffix('"') {
        Some(string) => string.rfind('"').unwrap_or(0),
        None => before
            .trim_end_matches(|letter: char| letter.is_alphanumeric() || "_-+.".contains(letter))
            .len(),
    }
}

fn describe(error: &Error, owner: &str, advice: Option<String>, scope: &ReadScope) -> String {
    let unknown = |what, found: &str, known: &[&str]| {
        let nearest = || hint(found, known.iter().copied(), "remove or rename it");
        format!(
            "unknown {what} `{}` in `{owner}`; {}",
            shortened(found),
            advice.clone().unwrap_or_else(nearest)
        )
    };
    match error {
        Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
        Error::NoSuchEnumVariant { expected, found, .. } => unknown("variant", found, expected),
        Error::MissingStructField { field, .. } => {
            format!("`{owner}` lacks the field `{field}`; add it, or give it a `#[serde(default)]`")
        }
        Error::ExpectedBoolean => {
            format!("bad value for `{owner}`: expected `true` or `false`, in lower case")
        }
        Error::DuplicateStructField { field, .. } => {
            format!("`{owner}` has the field `{field}` twice; keep one")
        }
        _ => {
            let mut detail = match error {
                // Ron's own message suggests writing `r#1`.
                Error::SuggestRawIdentifier(_) if advice.is_some() => "expected a name".into(),
                _ => error.to_string(),
            };
            detail.truncate(detail.floor_char_boundary(300));
            if let Some(first) = detail.get_mut(..1) {
                first.make_ascii_lowercase();
            }
            let id_hint = scope.with(|reading| {
                let unknown = reading.unknown.take()?;
                Some(hint(&unknown, reading.known_ids(), "give an entity of this file that `id`"))
            });
            match (id_hint, advice) {
                (Some(hint), _) => format!("{detail} in `{owner}`; {hint}"),
                (None, Some(advice)) => format!("bad value for `{owner}`: {detail}; {advice}"),
                (None, None) => format!("bad value for `{owner}`: {detail}"),
            }
        }
    }
}
