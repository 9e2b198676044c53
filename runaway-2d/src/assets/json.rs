//! Reads JSON for every kind of asset, so that no file can overflow the stack.

use serde::de::DeserializeOwned;

const MOST_DEPTH: usize = 64;

/// Reads JSON into any type that serde can. Comments and trailing commas are allowed.
///
/// ```
/// use runaway::plugins::parse_json;
///
/// assert_eq!(parse_json::<Vec<u8>>("[1, 2]")?, [1, 2]);
/// # Ok::<(), String>(())
/// ```
///
/// # Errors
/// If the text is not JSON of that type, with the line, or if its brackets nest more than 64 deep.
pub fn parse_json<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    if text.trim().is_empty() {
        return Err("it is empty from line 1 on".into());
    }
    // The parser recurses, and has no limit of its own.
    if nests_too_deep(text) {
        return Err(format!("its brackets nest more than {MOST_DEPTH} deep"));
    }
    json5::from_str(text).map_err(|error| match error.position() {
        Some(_) => error.to_string(),
        None => format!("{error} at line {}", text.lines().count().max(1)),
    })
}

/// The parser reads JSON5, so this skips its two kinds of string and its two kinds of comment.
fn nests_too_deep(text: &str) -> bool {
    let mut depth = 0_usize;
    let mut rest = text;
    while let Some(start) = rest.find(['[', '{', ']', '}', '"', '\'', '/']) {
        let (mark, after) = rest[start..].split_at(1);
        rest = after;
        match mark {
            "[" | "{" if depth == MOST_DEPTH => return true,
            "[" | "{" => depth += 1,
            "]" | "}" => depth = depth.saturating_sub(1),
            "\"" => rest = after_string(after, '"'),
            "'" => rest = after_string(after, '\''),
            _ => rest = after_comment(after),
        }
    }
    false
}

/// `text` starts after the opening quote.
fn after_string(text: &str, quote: char) -> &str {
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        if character == quote {
            break;
        }
        if character == '\\' {
            characters.next();
        }
    }
    characters.as_str()
}

/// `text` starts after the first slash.
fn after_comment(text: &str) -> &str {
    let comment_and_rest = match text.strip_prefix('*') {
        Some(block) => block.split_once("*/"),
        None => text.split_once(['\n', '\r', '\u{2028}', '\u{2029}']),
    };
    comment_and_rest.map_or("", |(_, rest)| rest)
}
