//! Mutates a text by whole fields, entities and strings.
//!
//! Nearly every change of bytes is a syntax error, and the rules about saves only apply to a text
//! that loads.

use std::ops::Range;

use runaway::Random;

const SEEDS: [&str; 6] = [
    include_str!("../seeds/built-ins.ron"),
    include_str!("../seeds/earlier.ron"),
    include_str!("../seeds/overrides.ron"),
    include_str!("../seeds/race.ron"),
    include_str!("../seeds/references.ron"),
    include_str!("../seeds/values.ron"),
];

/// Finds each comma-separated item, and the brackets that are open around it. It does not know
/// about strings or comments, because a wrong cut only makes another input.
fn items(text: &str) -> Vec<(Vec<u8>, Range<usize>)> {
    let mut items = Vec::new();
    let mut open = Vec::new();
    let mut starts = Vec::new();
    for (at, byte) in text.bytes().enumerate() {
        if b"([{".contains(&byte) {
            open.push(byte);
            starts.push(at + 1);
        } else if b",)]}".contains(&byte)
            && let Some(start) = starts.pop()
        {
            if !text[start..at].trim().is_empty() {
                items.push((open.clone(), start..at));
            }
            if byte == b',' {
                starts.push(at + 1);
            } else {
                open.pop();
            }
        }
    }
    items
}

fn swap_string(text: &str, random: &mut Random) -> Option<String> {
    let mut pieces: Vec<_> = text.split('"').collect();
    let strings: Vec<_> = (1..pieces.len()).step_by(2).collect();
    let to = *random.pick(&strings)?;
    let from = *random.pick(&strings)?;
    pieces[to] = *random.pick(&[pieces[from], pieces[from], "king", "guard", "dead:0v1"])?;
    Some(pieces.join("\""))
}

/// Replaces, adds or removes one item, or swaps a string. A new item comes from a place with the
/// same open brackets, so it is likely to fit.
pub fn mutate(text: &str, random: &mut Random) -> Option<String> {
    let own = items(text);
    let (brackets, range) = random.pick(&own)?;
    let before = &text[..range.start];
    let item = &text[range.clone()];
    let after = &text[range.end..];

    let donor = if random.chance(0.3) { text } else { random.pick(&SEEDS)? };
    let mut fitting = items(donor);
    fitting.retain(|(other, _)| other == brackets);
    let new = &donor[random.pick(&fitting)?.1.clone()];

    match random.range(0..4) {
        0 => Some(format!("{before}{new}{after}")),
        1 => Some(format!("{before}{new},{item}{after}")),
        2 => Some(format!("{before}{}", after.strip_prefix(',').unwrap_or(after))),
        _ => swap_string(text, random),
    }
}
