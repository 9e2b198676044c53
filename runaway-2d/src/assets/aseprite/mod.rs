//! Reads Aseprite's own files, and flattens their layers into pictures.
//!
//! Reading a file decompresses no cel. What painting will cost is worked out from the sizes that the
//! file states, and checked against the limits before any of it is done.

mod blend;
pub(super) mod bytes;
mod document;
mod layers;
mod paint;
mod pixels;
mod read;

pub(super) use document::Document;
pub(super) use paint::Flattener;
pub(super) use read::read;

/// Splits a path such as `hero.aseprite#Body` into the file and the layers to show. In the path of
/// any other file, `#` is a letter like the rest.
pub(super) fn split_path(path: &str) -> (&str, Option<&str>) {
    let ends_with = |file: &[u8], ending: &[u8]| {
        file[file.len().saturating_sub(ending.len())..].eq_ignore_ascii_case(ending)
    };
    for (at, letter) in path.bytes().enumerate() {
        let before = &path.as_bytes()[..at];
        if letter == b'#' && (ends_with(before, b".aseprite") || ends_with(before, b".ase")) {
            return (&path[..at], Some(&path[at + 1..]));
        }
    }
    (path, None)
}

/// The picture of a file's first frame.
#[cfg(feature = "formats")]
pub(super) fn first_frame(bytes: &[u8], layers: Option<&str>) -> Result<super::Image, String> {
    let document = read(bytes)?;
    let pixels = Flattener::new(&document, layers, 1)?.frame(0)?;
    Ok(super::Image::from_pixels(document.size, pixels))
}
