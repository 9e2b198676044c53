//! What the keys are called on the player's keyboard.

use super::key::Key::{self, *};

const COUNT: usize = 47;

/// The keys that layouts differ in, row by row.
#[rustfmt::skip]
pub(crate) const TYPING_KEYS: [Key; COUNT] = [
    Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0, Minus, Equal,
    Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket,
    A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, Backquote,
    Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash,
];

const AMERICAN: &[u8; COUNT] = b"1234567890-=QWERTYUIOP[]ASDFGHJKL;'`\\ZXCVBNM,./";

/// The scripts from here on are not Latin.
const GREEK: char = '\u{370}';

/// The characters on the keys of a keyboard. [`Input::key_labels`](crate::Input::key_labels) has the
/// player's, and the default is the American layout.
///
/// A [`Key`] is a position, so `Key::W` lies above `Key::S` everywhere. Its label is what to show.
///
/// ```
/// # use runaway::prelude::*;
/// use runaway::controls::KeyLabels;
///
/// let french = KeyLabels::default().with(Key::W, 'Z').with(Key::Z, 'W');
/// assert_eq!([Key::W, Key::S, Key::F1].map(|key| french.get(key)), [Some('Z'), Some('S'), None]);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[doc(alias = "layout", alias = "AZERTY", alias = "logical_key")]
pub struct KeyLabels([char; COUNT]);

impl Default for KeyLabels {
    fn default() -> KeyLabels {
        KeyLabels(AMERICAN.map(char::from))
    }
}

impl KeyLabels {
    /// The label of a letter, digit or punctuation key. `A` to `Z` are capitals.
    pub fn get(&self, key: Key) -> Option<char> {
        place_of(key).map(|place| self.0[place])
    }

    /// These labels with one changed. A key that has no label gets none.
    #[must_use]
    pub fn with(mut self, key: Key, label: char) -> KeyLabels {
        if let Some(place) = place_of(key) {
            self.0[place] = label.to_ascii_uppercase();
        }
        self
    }

    /// The labels of a layout, from what each of the [`TYPING_KEYS`] types in it without Shift.
    ///
    /// Digits stay digits, even where they need Shift. A keyboard for another script than Latin has
    /// the American labels beside its own, and those are in every font.
    #[cfg_attr(target_os = "macos", allow(dead_code))]
    pub(crate) fn of_layout(typed: impl Iterator<Item = Option<char>>) -> KeyLabels {
        let mut labels = KeyLabels::default();
        for (label, typed) in labels.0.iter_mut().zip(typed) {
            match typed {
                Some(GREEK..) if label.is_ascii_alphabetic() => return KeyLabels::default(),
                Some(typed @ ('!'..='~' | '¡'..)) if !label.is_ascii_digit() => {
                    *label = typed.to_ascii_uppercase();
                }
                _ => {}
            }
        }
        labels
    }

    /// All labels, in the order of the keys. Recordings hold this.
    pub(crate) fn to_text(self) -> String {
        self.0.iter().collect()
    }

    pub(crate) fn from_text(text: &str) -> Option<KeyLabels> {
        text.chars().collect::<Vec<_>>().try_into().ok().map(KeyLabels)
    }
}

fn place_of(key: Key) -> Option<usize> {
    TYPING_KEYS.iter().position(|&other| other == key)
}

#[cfg(test)]
mod tests {
    use super::{Key, KeyLabels};

    fn labels(rows: &str) -> KeyLabels {
        KeyLabels::of_layout(rows.chars().map(Some))
    }

    #[test]
    fn a_french_keyboard_has_its_own_letters_and_the_usual_digits() {
        let french = labels("&é\"'(-è_çà)=azertyuiop^$qsdfghjklmù²*wxcvbn,;:!");
        let keys = [Key::W, Key::A, Key::Semicolon, Key::M, Key::Apostrophe, Key::Digit2];
        assert_eq!(keys.map(|key| french.get(key).unwrap()), ['Z', 'Q', 'M', ',', 'ù', '2']);
    }

    #[test]
    fn a_russian_keyboard_has_the_american_labels() {
        let russian = labels("1234567890-=йцукенгшщзхъфывапролджэё\\ячсмитьбю.");
        assert_eq!(russian, KeyLabels::default());
    }
}
