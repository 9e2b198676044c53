//! The numbers of the typing keys on a PC's keyboard, which Windows and Linux share.

/// In the order of [`TYPING_KEYS`](crate::input::TYPING_KEYS).
pub(super) fn scan_codes() -> impl Iterator<Item = u8> {
    [2..=13, 16..=27, 30..=41, 43..=53].into_iter().flatten()
}

#[cfg(test)]
mod tests {
    use crate::input::{Key, TYPING_KEYS};

    /// The numbers are those of Linux's `input-event-codes.h`.
    #[test]
    fn each_typing_key_has_its_number() {
        let pairs: Vec<_> = TYPING_KEYS.into_iter().zip(super::scan_codes()).collect();
        let known = [(Key::Digit0, 11), (Key::W, 17), (Key::Backquote, 41), (Key::Slash, 53)];
        assert!(known.iter().all(|pair| pairs.contains(pair)), "{pairs:?}");
    }
}
