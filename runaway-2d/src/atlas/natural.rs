//! Sorts names as people count: `run_2` comes before `run_10`.

use std::cmp::Ordering;

pub(crate) fn natural_order(a: &str, b: &str) -> Ordering {
    pieces(a).cmp(pieces(b)).then_with(|| a.cmp(b))
}

/// Runs of digits and of other bytes. A number sorts by its length first, and before any text.
fn pieces(name: &str) -> impl Iterator<Item = (usize, &[u8])> {
    name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(|piece| {
        if !piece[0].is_ascii_digit() {
            return (usize::MAX, piece);
        }
        let digits = &piece[piece.iter().take_while(|&&digit| digit == b'0').count()..];
        (digits.len(), digits)
    })
}
