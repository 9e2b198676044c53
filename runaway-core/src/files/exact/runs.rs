//! Lists of numbers and of ids, as short strings: `"0-99 104 120-110"` and `"0-99v1 104v2"`.

use std::fmt::Write;

use crate::entity::Entity;
use crate::files::error::shortened;

pub(super) fn write_numbers(numbers: impl IntoIterator<Item = u64>) -> String {
    write(numbers.into_iter().map(|number| (number, None)))
}

pub(super) fn write_ids(ids: &[Entity]) -> String {
    write(ids.iter().map(|id| (id.index().into(), Some(id.generation()))))
}

fn write(items: impl Iterator<Item = (u64, Option<u64>)>) -> String {
    let mut text = String::new();
    let mut items = items.peekable();
    while let Some((first, generation)) = items.next() {
        let rises = items.peek().is_some_and(|&(second, _)| second > first);
        let after = |last: u64| if rises { last.wrapping_add(1) } else { last.wrapping_sub(1) };
        let mut last = first;
        while let Some((next, _)) = items.next_if_eq(&(after(last), generation)) {
            last = next;
        }
        _ = write!(text, "{}{first}", if text.is_empty() { "" } else { " " });
        if last != first {
            _ = write!(text, "-{last}");
        }
        if let Some(generation) = generation {
            _ = write!(text, "v{generation}");
        }
    }
    text
}

/// It fails before it has made more than `most`.
pub(super) fn read_numbers(text: &str, most: usize) -> Result<Vec<u64>, String> {
    read(text, most, |number, generation| generation.is_none().then_some(number))
}

pub(super) fn read_ids(text: &str, most: usize) -> Result<Vec<Entity>, String> {
    read(text, most, |index, generation| {
        Entity::with_generation(index.try_into().ok()?, generation?)
    })
}

/// Reads places in `entities`, and gives the entities at them.
pub(super) fn read_places(text: &str, entities: &[Entity]) -> Result<Vec<Entity>, String> {
    read(text, entities.len(), |place, generation| {
        entities.get(usize::try_from(place).ok()?).copied().filter(|_| generation.is_none())
    })
}

fn read<T>(
    text: &str,
    most: usize,
    item: impl Fn(u64, Option<u64>) -> Option<T>,
) -> Result<Vec<T>, String> {
    let mut items = Vec::new();
    for word in text.split_whitespace() {
        let wrong = || format!("`{}` is out of range, or is not a number", shortened(word));
        let (first, last, generation) = split_run(word).ok_or_else(wrong)?;
        let steps = first.abs_diff(last);
        if steps >= (most - items.len()) as u64 {
            return Err(format!("`{}` makes a list of more than {most}", shortened(word)));
        }
        for step in 0..=steps {
            let number = if last > first { first + step } else { first - step };
            items.push(item(number, generation).ok_or_else(wrong)?);
        }
    }
    Ok(items)
}

fn split_run(word: &str) -> Option<(u64, u64, Option<u64>)> {
    let (run, generation) = match word.split_once('v') {
        Some((run, generation)) => (run, Some(generation.parse().ok()?)),
        None => (word, None),
    };
    let (first, last) = run.split_once('-').unwrap_or((run, run));
    Some((first.parse().ok()?, last.parse().ok()?, generation))
}
