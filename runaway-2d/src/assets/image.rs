//! Images in memory.

use std::path::Path;

use image::{ColorType, ImageFormat};
use runaway::prelude::*;

use super::{Asset, AssetFile, aseprite, color_key, image_file};
use crate::base::Color;

/// Pixels with 8 bits each of red, green, blue and straight alpha, in rows from the top.
///
/// A path such as `tiles.png?transparent=ff00ff` gives that file's image with one colour made
/// transparent. One such as `hero.aseprite#Body` gives only some layers, as for an
/// [`Atlas`](crate::Atlas).
///
/// ```
/// # use runaway::prelude::*;
/// let stripes = Image::from_fn(8, 8, |x, _| if x % 2 == 0 { Color::RED } else { Color::WHITE });
/// assert_eq!(stripes.pixel(0, 0), Some([255, 0, 0, 255]));
///
/// let mut assets = Assets::new();
/// let sprite = Sprite::new(assets.insert("stripes", stripes));
/// ```
#[derive(Clone, PartialEq, Eq)]
#[doc(alias = "Texture", alias = "Texture2D", alias = "ImageTexture", alias = "Bitmap")]
pub struct Image {
    size: UVec2,
    pixels: Vec<[u8; 4]>,
}

impl Image {
    /// The most pixels that an image may have on a side.
    pub const MAX_SIDE: u32 = 8192;

    /// An image whose pixels `color_at(x, y)` gives.
    ///
    /// # Panics
    /// If a side is 0 or more than [`MAX_SIDE`](Image::MAX_SIDE).
    #[track_caller]
    pub fn from_fn(width: u32, height: u32, mut color_at: impl FnMut(u32, u32) -> Color) -> Image {
        let size = checked_size(width, height).unwrap_or_else(|problem| panic!("{problem}"));
        let pixels = (0..width * height).map(|at| color_at(at % width, at / width).to_bytes());
        Image { size, pixels: pixels.collect() }
    }

    /// An image of one colour.
    ///
    /// # Panics
    /// If a side is 0 or more than [`MAX_SIDE`](Image::MAX_SIDE).
    #[track_caller]
    pub fn filled(width: u32, height: u32, color: Color) -> Image {
        Image::from_fn(width, height, |_, _| color)
    }

    /// Reads the bytes of an image file, such as those that `include_bytes!` gives.
    ///
    /// It reads PNG and JPEG, and with the default feature `formats` also BMP, GIF, WebP and
    /// Aseprite's own files. A photo is turned as its EXIF orientation says, and an animated GIF or
    /// an Aseprite file gives its first frame.
    ///
    /// # Errors
    /// If the file is of another format, is an animated WebP, is damaged, or has a
    /// side of more than [`MAX_SIDE`](Image::MAX_SIDE) pixels.
    pub fn decode(bytes: &[u8]) -> runaway::Result<Image> {
        Image::decode_layers(bytes, None)
    }

    /// `layers` are those to show of an Aseprite file.
    #[cfg_attr(not(feature = "formats"), expect(unused_variables))]
    fn decode_layers(bytes: &[u8], layers: Option<&str>) -> runaway::Result<Image> {
        #[cfg(feature = "formats")]
        if super::file_format(bytes).as_deref() == Some("ASEPRITE") {
            return Ok(aseprite::first_frame(bytes, layers)?);
        }
        let rgba = image_file::decode(bytes)?;
        let size = uvec2(rgba.width(), rgba.height());
        Ok(Image { size, pixels: rgba.pixels().map(|pixel| pixel.0).collect() })
    }

    /// Its width and height.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The pixels, in rows from the top.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// The pixels, to change.
    pub fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        &mut self.pixels
    }

    /// One pixel, if it is inside.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        (x < self.size.x && y < self.size.y).then(|| self.pixels[(y * self.size.x + x) as usize])
    }

    /// Writes it as a PNG file.
    ///
    /// # Errors
    /// If the file cannot be written, for example because its folder does not exist.
    #[doc(alias = "save_png", alias = "EncodeToPNG")]
    pub fn save(&self, path: impl AsRef<Path>) -> runaway::Result {
        let path = path.as_ref();
        image::save_buffer_with_format(
            path,
            self.pixels.as_flattened(),
            self.size.x,
            self.size.y,
            ColorType::Rgba8,
            ImageFormat::Png,
        )
        .map_err(|error| format!("cannot write {}: {error}", path.display()).into())
    }

    /// The size has been checked, and there is a pixel for each place.
    pub(super) fn from_pixels(size: UVec2, pixels: Vec<[u8; 4]>) -> Image {
        Image { size, pixels }
    }

    /// Takes the rows of a window, which come from the bottom and have a meaningless alpha.
    pub(crate) fn from_window(size: UVec2, bytes: &[u8]) -> Image {
        let rows = bytes.chunks_exact(size.x as usize * 4).rev();
        let pixels =
            rows.flat_map(|row| row.chunks_exact(4)).map(|rgb| [rgb[0], rgb[1], rgb[2], 255]);
        Image { size, pixels: pixels.collect() }
    }

    /// What stands in for an image that could not be loaded.
    pub(crate) fn placeholder() -> Image {
        let is_magenta = |x: u32, y: u32| (x / 8 + y / 8).is_multiple_of(2);
        Image::from_fn(32, 32, |x, y| if is_magenta(x, y) { Color::MAGENTA } else { Color::BLACK })
    }
}

pub(super) fn checked_size(width: u32, height: u32) -> Result<UVec2, String> {
    let most = Image::MAX_SIDE;
    if !(1..=most).contains(&width) || !(1..=most).contains(&height) {
        return Err(format!(
            "an image has 1 to {most} pixels a side, and this has {width}×{height}; resize or split it"
        ));
    }
    Ok(uvec2(width, height))
}

impl Asset for Image {
    fn load(file: &mut AssetFile) -> runaway::Result<Image> {
        let (path, transparent) = color_key::split_path(file.path());
        let mut image = Image::decode_layers(file.bytes(), aseprite::split_path(path).1)?;
        if let Some(color) = transparent {
            color_key::clear(&mut image.pixels, color);
        }
        Ok(image)
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({}×{})", self.size.x, self.size.y)
    }
}
