//! Makes one colour of an image transparent, for a path such as `tiles.png?transparent=ff00ff`.
//!
//! The colour is a part of the path, so such an image is saved, fetched and reloaded like any other.

/// The path of the image itself, and the red, green and blue that are to be transparent.
pub(super) fn split_path(path: &str) -> (&str, Option<[u8; 3]>) {
    let split = || {
        let (image, digits) = path.rsplit_once("?transparent=")?;
        let is_color = digits.len() == 6 && digits.bytes().all(|it| it.is_ascii_hexdigit());
        let [_, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        is_color.then_some((image, Some([r, g, b])))
    };
    split().unwrap_or((path, None))
}

pub(super) fn clear(pixels: &mut [[u8; 4]], [r, g, b]: [u8; 3]) {
    for pixel in pixels.iter_mut().filter(|pixel| **pixel == [r, g, b, 255]) {
        *pixel = [0; 4];
    }
}
