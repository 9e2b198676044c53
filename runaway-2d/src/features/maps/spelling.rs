//! Tells a slip of the fingers from a name that is only alike.
//!
//! A class or a property may have any name, so only a slip is an error.

/// The known name that differs only in letter case and in what lies between its words, or else by one letter
/// that is not the first. Names of under four letters are too alike for that, and so are numbered ones.
pub(super) fn meant<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let name = letters_of(name);
    known.filter(|known| is_slip(&name, &letters_of(known))).min()
}

fn letters_of(name: &str) -> Vec<char> {
    name.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn is_slip(one: &[char], other: &[char]) -> bool {
    let start = one.iter().zip(other).take_while(|(a, b)| a == b).count();
    let is_long = one.len().max(other.len()) >= 4;
    let (one, other) = (&one[start..], &other[start..]);
    let end = one.iter().rev().zip(other.iter().rev()).take_while(|(a, b)| a == b).count();
    match (&one[..one.len() - end], &other[..other.len() - end]) {
        ([], []) => start > 0,
        (one, other) if !is_long || one.iter().chain(other).any(|it| it.is_numeric()) => false,
        ([a, b], [c, d]) => (a, b) == (d, c),
        (one, other) => start > 0 && one.len() <= 1 && other.len() <= 1,
    }
}
