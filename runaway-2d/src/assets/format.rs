//! Names a file's format, so that an error can say what was found.

/// The format that a file's first bytes show, as its usual extension in capitals.
///
/// An [`Asset`](crate::Asset) can use it to tell the user what a wrong file really is.
///
/// ```
/// use runaway::plugins::file_format;
///
/// assert_eq!(file_format(b"GIF89a").as_deref(), Some("GIF"));
/// assert_eq!(file_format(b"some words"), None);
/// ```
#[doc(alias = "sniff", alias = "magic", alias = "mime")]
pub fn file_format(bytes: &[u8]) -> Option<String> {
    let extension = match bytes {
        // An Aseprite file starts with its length, which may look like the mark of another format.
        [_, _, _, _, 0xe0, 0xa5, ..] if bytes.get(132..134) == Some(&[0xfa, 0xf1]) => "aseprite",
        // `infer` misses WOFF with CFF outlines, MP3 at low rates or with checksums, and Aseprite.
        [b'w', b'O', b'F', b'F', ..] => "woff",
        [b'w', b'O', b'F', b'2', ..] => "woff2",
        [0xff, 0xe2 | 0xe3 | 0xfa, ..] => "mp3",
        _ => match infer::get(bytes) {
            Some(format) => format.extension(),
            None if bytes.get(4..6) == Some(&[0xe0, 0xa5]) => "aseprite",
            None => return None,
        },
    };
    Some(extension.to_ascii_uppercase())
}
