//! Finds the fields in which two texts of one value differ. It reads both `Debug` and RON.

/// Of texts that have no fields to compare, so many bytes are kept before the first difference.
const LEAD: usize = 16;

pub(super) struct Difference {
    /// Such as `stats.speed`. It is empty for the value as a whole.
    pub field: String,
    pub before: String,
    pub after: String,
}

pub(super) fn differences(before: &str, after: &str) -> Vec<Difference> {
    let mut found = Vec::new();
    compare("", before, after, &mut found);
    found
}

fn compare(path: &str, before: &str, after: &str, found: &mut Vec<Difference>) {
    if before == after {
        return;
    }
    if let (Some((kind, old)), Some((new_kind, new))) = (fields_of(before), fields_of(after))
        && kind == new_kind
        && old.iter().map(|field| field.0).eq(new.iter().map(|field| field.0))
    {
        for ((name, before), (_, after)) in old.into_iter().zip(new) {
            let path = if path.is_empty() { name.into() } else { format!("{path}.{name}") };
            compare(&path, before, after, found);
        }
        return;
    }
    let same = before.bytes().zip(after.bytes()).take_while(|(a, b)| a == b).count();
    let start = if same > LEAD * 2 { before.floor_char_boundary(same - LEAD) } else { 0 };
    let dots = if start == 0 { "" } else { "…" };
    let [before, after] = [before, after].map(|text| format!("{dots}{}", &text[start..]));
    found.push(Difference { field: path.into(), before, after });
}

/// The name and the fields of `Name { field: value, .. }` or `Name(field: value, ..)`.
fn fields_of(text: &str) -> Option<(&str, Vec<(&str, &str)>)> {
    let (kind, inside) = text.strip_suffix([')', '}'])?.split_once(['(', '{'])?;
    let fields = split_at_commas(inside).into_iter().map(|part| {
        let (name, value) = part.split_once(':')?;
        is_name(name.trim()).then(|| (name.trim(), value.trim()))
    });
    Some((kind, fields.collect::<Option<_>>()?)).filter(|_| is_name(kind.trim()))
}

fn is_name(text: &str) -> bool {
    text.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}

/// Commas in brackets or quotes do not count.
fn split_at_commas(text: &str) -> Vec<&str> {
    let (mut depth, mut quote, mut is_escaped) = (0, None, false);
    let parts = text.split(|letter| {
        match (quote, letter) {
            _ if is_escaped => is_escaped = false,
            (Some(_), '\\') => is_escaped = true,
            (Some(opening), _) => quote = (letter != opening).then_some(opening),
            (None, '"' | '\'') => quote = Some(letter),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth -= 1,
            (None, _) => return letter == ',' && depth == 0,
        }
        false
    });
    parts.collect()
}
