//! Decodes image files. The size in a file's header is checked before any pixel is decoded.

use std::fmt::Display;
use std::io::Cursor;

use exif::{In, Tag};
use image::io::Reader;
use image::{ImageFormat, RgbaImage, imageops};

use super::file_format;
use super::image::checked_size;

/// Gives the pixels the right way up.
pub(super) fn decode(bytes: &[u8]) -> Result<RgbaImage, String> {
    let pixels = match file_format(bytes).as_deref() {
        Some("PNG") => decode_as(ImageFormat::Png, "PNG", bytes)?,
        Some("JPG") => decode_as(ImageFormat::Jpeg, "JPEG", bytes)?,
        #[cfg(feature = "formats")]
        Some("BMP") => decode_as(ImageFormat::Bmp, "BMP", bytes)?,
        #[cfg(feature = "formats")]
        Some("GIF") => decode_as(ImageFormat::Gif, "GIF", bytes)?,
        #[cfg(feature = "formats")]
        Some("WEBP") => decode_webp(bytes)?,
        #[cfg(not(feature = "formats"))]
        Some(format @ ("ASEPRITE" | "BMP" | "GIF" | "WEBP")) => {
            return Err(format!(
                "this is not a PNG or JPEG file but {format}; turn on the feature `formats` of \
                 `runaway`, or export it as PNG"
            ));
        }
        Some(format) => {
            return Err(format!("this is not a PNG or JPEG file but {format}; export it as PNG"));
        }
        None if bytes.trim_ascii_start().starts_with(b"{") => {
            return Err("this is JSON, not an image; show an atlas with `Sprite::atlas`".into());
        }
        None => return Err("this is not a PNG or JPEG file; export it as one".into()),
    };
    Ok(upright(pixels, exif_orientation(bytes)))
}

fn decode_as(format: ImageFormat, name: &str, bytes: &[u8]) -> Result<RgbaImage, String> {
    let reader = || Reader::with_format(Cursor::new(bytes), format);
    let (width, height) = reader().into_dimensions().map_err(|error| match format {
        ImageFormat::Png | ImageFormat::Jpeg => broken(name, error),
        // The marks of the others are two or three letters, with which any text may start.
        _ => format!(
            "this is not a PNG or JPEG file, nor a whole {name} file ({error}); export it again"
        ),
    })?;
    checked_size(width, height)?;
    Ok(reader().decode().map_err(|error| broken(name, error))?.into_rgba8())
}

#[cfg(feature = "formats")]
fn decode_webp(bytes: &[u8]) -> Result<RgbaImage, String> {
    use image::{DynamicImage, RgbImage};

    let mut decoder =
        image_webp::WebPDecoder::new(Cursor::new(bytes)).map_err(|error| broken("WebP", error))?;
    // The decoder panics on some damaged animations, which would end a game on the web.
    if decoder.is_animated() {
        return Err("this WebP file is animated; export one frame, or a sprite sheet".into());
    }
    let (width, height) = decoder.dimensions();
    checked_size(width, height)?;
    let pixels = if decoder.has_alpha() {
        let mut pixels = RgbaImage::new(width, height);
        decoder.read_image(&mut pixels).map(|()| pixels)
    } else {
        let mut pixels = RgbImage::new(width, height);
        decoder.read_image(&mut pixels).map(|()| DynamicImage::from(pixels).into_rgba8())
    };
    pixels.map_err(|error| broken("WebP", error))
}

fn broken(format: &str, cause: impl Display) -> String {
    format!("this {format} file is broken or cut short ({cause}); export it again")
}

/// Editors often leave other EXIF fields broken, which is no reason to show a photo on its side.
fn exif_orientation(bytes: &[u8]) -> Option<u32> {
    let exif = exif::Reader::new()
        .continue_on_error(true)
        .read_from_container(&mut Cursor::new(bytes))
        .or_else(|error| error.distill_partial_result(drop))
        .ok()?;
    exif.get_field(Tag::Orientation, In::PRIMARY)?.value.get_uint(0)
}

fn upright(pixels: RgbaImage, exif_orientation: Option<u32>) -> RgbaImage {
    match exif_orientation {
        Some(2) => imageops::flip_horizontal(&pixels),
        Some(3) => imageops::rotate180(&pixels),
        Some(4) => imageops::flip_vertical(&pixels),
        Some(5) => imageops::flip_horizontal(&imageops::rotate90(&pixels)),
        Some(6) => imageops::rotate90(&pixels),
        Some(7) => imageops::flip_horizontal(&imageops::rotate270(&pixels)),
        Some(8) => imageops::rotate270(&pixels),
        _ => pixels,
    }
}
