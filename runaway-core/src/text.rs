//! Reads text files however an editor saved them.

use std::borrow::Cow;
use std::fmt;

/// Bytes that are not text in an encoding that can be told for sure.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct NotText {
    /// The line of the first bad character, from 1.
    pub line: usize,
    /// Its column, from 1.
    pub column: usize,
}

impl NotText {
    pub(crate) const PROBLEM: &str = "this is not UTF-8 text; save the file as UTF-8";

    fn after(good: &str) -> NotText {
        let (line, column) = line_and_column(good);
        NotText { line, column }
    }
}

impl fmt::Display for NotText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line, self.column, NotText::PROBLEM)
    }
}

impl std::error::Error for NotText {}

/// Where the character after `before` stands, counting from 1.
pub(crate) fn line_and_column(before: &str) -> (usize, usize) {
    let last_line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
    let ends = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
    (ends + 1, last_line.chars().count() + 1)
}

/// Reads UTF-8, or UTF-16 that has a byte order mark, and drops the mark.
///
/// ```
/// assert_eq!(runaway::decode_text(b"\xef\xbb\xbfok")?, "ok");
/// assert_eq!(runaway::decode_text(b"\xff\xfeo\0k\0")?, "ok");
/// assert_eq!(runaway::decode_text(b"caf\xe9").unwrap_err().column, 4);
/// # Ok::<(), runaway::NotText>(())
/// ```
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, NotText> {
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => Cow::Owned(utf16(rest, u16::from_le_bytes)?),
        [0xfe, 0xff, rest @ ..] => Cow::Owned(utf16(rest, u16::from_be_bytes)?),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            Cow::Borrowed(str::from_utf8(rest).map_err(|error| {
                NotText::after(&String::from_utf8_lossy(&rest[..error.valid_up_to()]))
            })?)
        }
    };
    // UTF-16 with no mark, and UTF-32, decode without error, but to text that is full of zeros.
    match text.chars().take(2).any(|letter| letter == '\0') {
        true => Err(NotText::after("")),
        false => Ok(text),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, NotText> {
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::new();
    for letter in char::decode_utf16(pairs.iter().map(|&pair| unit(pair))) {
        text.push(letter.map_err(|_| NotText::after(&text))?);
    }
    if odd.is_empty() { Ok(text) } else { Err(NotText::after(&text)) }
}
