//! Shows an entity inside an edited value as it prints, such as `3v1`, and reads that back.
//!
//! RON has no such token, so ron itself sees a string.

use super::scan::is_name;
use crate::entity::Entity;

/// Tells the string of an entity from a string of the user's that has the same letters.
const MARK: &str = "runaway-entity:";

const DEAD: &str = "Entity::DEAD";

pub(super) fn marked(entity: Entity) -> String {
    format!("{MARK}{entity}")
}

/// Reads an id, with or without the mark.
pub(super) fn parse(id: &str) -> Option<Entity> {
    let id = id.strip_prefix(MARK).unwrap_or(id);
    if id == DEAD {
        return Some(Entity::DEAD);
    }
    let (index, generation) = id.split_once('v')?;
    let entity = Entity::with_generation(index.parse().ok()?, generation.parse().ok()?)?;
    entity.stands_for().is_none().then_some(entity)
}

/// Takes the quotes and the mark from each entity in a text that ron has written.
pub(super) fn without_quotes(text: &str) -> String {
    let bare = |token| str::strip_prefix(token, '"')?.strip_prefix(MARK)?.strip_suffix('"');
    tokens(text).map(|token| bare(token).unwrap_or(token)).collect()
}

/// Puts quotes around each bare entity in a text that a person has typed.
pub(super) fn with_quotes(text: &str) -> String {
    let mut quoted = String::new();
    for token in tokens(text) {
        let is_number = |part: &str| part.parse::<u128>().is_ok();
        let is_id = token.split_once('v').is_some_and(|(a, b)| is_number(a) && is_number(b));
        let quote = if is_id || token == DEAD { "\"" } else { "" };
        quoted.extend([quote, token, quote]);
    }
    quoted
}

/// Cuts a text into strings, words and single characters.
fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let len = match rest.chars().next()? {
            quote @ ('"' | '\'') => quoted_len(rest, quote),
            _ if rest.starts_with(DEAD) => DEAD.len(),
            first if is_name(first) => raw_string_len(rest)
                .unwrap_or_else(|| rest.find(|letter| !is_name(letter)).unwrap_or(rest.len())),
            other => other.len_utf8(),
        };
        let token;
        (token, rest) = rest.split_at(len);
        Some(token)
    })
}

fn quoted_len(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    let end = text[1..].find(|letter| {
        let is_end = letter == quote && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        is_end
    });
    end.map_or(text.len(), |end| end + 2)
}

/// The length of the `r#".."#` that starts a text, if one does.
fn raw_string_len(text: &str) -> Option<usize> {
    let opened = text.strip_prefix('r')?;
    let hashes = &opened[..opened.len() - opened.trim_start_matches('#').len()];
    let inside = opened[hashes.len()..].strip_prefix('"')?;
    let after = inside.split_once(&format!("\"{hashes}")).map_or("", |(_, after)| after);
    Some(text.len() - after.len())
}
