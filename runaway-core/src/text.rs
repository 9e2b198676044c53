//! Turns the bytes of a text file into a string, in whichever Unicode encoding an editor saved it.

use std::borrow::Cow;
use std::fmt;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

/// The error of [`decode_text`]: the bytes are neither UTF-8 nor UTF-16 with a byte order mark.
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

/// The line and column of the character that follows `before`, counting from 1.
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
///
/// # Errors
/// If the bytes are in another encoding, or are damaged. The error has the line and column of the
/// first bad character.
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, NotText> {
    // `Encoding::decode` would do all of this, but it links the tables of every Chinese, Japanese
    // and Korean encoding, which add 160 kB to a web game.
    let (encoding, mark_len) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let body = &bytes[mark_len..];
    let text = if encoding == UTF_8 {
        Cow::Borrowed(decode_utf8(body)?)
    } else if encoding == UTF_16BE {
        Cow::Owned(decode_utf16(body, u16::from_be_bytes)?)
    } else {
        Cow::Owned(decode_utf16(body, u16::from_le_bytes)?)
    };
    // UTF-32, and UTF-16 with no mark, decode without an error, but to text that is full of zeros.
    if text.chars().take(2).any(|letter| letter == '\0') {
        return Err(NotText::after(""));
    }
    Ok(text)
}

fn decode_utf8(bytes: &[u8]) -> Result<&str, NotText> {
    str::from_utf8(bytes)
        .map_err(|error| NotText::after(&String::from_utf8_lossy(&bytes[..error.valid_up_to()])))
}

fn decode_utf16(bytes: &[u8], read_unit: fn([u8; 2]) -> u16) -> Result<String, NotText> {
    let (pairs, _odd_byte) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().map(|&pair| read_unit(pair)).collect();
    let valid_len = encoding_rs::mem::utf16_valid_up_to(&units);
    let text = String::from_utf16_lossy(&units[..valid_len]);
    if valid_len * 2 == bytes.len() { Ok(text) } else { Err(NotText::after(&text)) }
}
