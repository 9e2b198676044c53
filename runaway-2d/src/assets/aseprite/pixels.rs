//! Turns the stored bytes of cels and tilesets into colours, and never inflates more than was stated.

use std::borrow::Cow;

use runaway::prelude::*;

use super::bytes::Read;
use super::document::{ColorMode, Content, Encoding, Palette, Rgba, TileMasks};

/// How the bytes of one layer in one frame stand for colours.
pub(super) struct Colors<'a> {
    pub mode: ColorMode,
    pub palette: &'a Palette,
    /// On the background, the transparent index is a colour like any other.
    pub is_background: bool,
}

impl Colors<'_> {
    /// The colour of the pixel with this number.
    pub fn at(&self, bytes: &[u8], pixel: usize) -> Rgba {
        match self.mode {
            ColorMode::Rgba => bytes.as_chunks().0[pixel],
            ColorMode::Grayscale => {
                let [grey, alpha] = bytes.as_chunks().0[pixel];
                [grey, grey, grey, alpha]
            }
            ColorMode::Indexed { transparent } => match bytes[pixel] {
                index if index == transparent && !self.is_background => [0; 4],
                index => self.palette[usize::from(index)],
            },
        }
    }
}

pub(super) fn area(size: UVec2) -> u64 {
    u64::from(size.x) * u64::from(size.y)
}

/// All the pixels or tiles of a cel, whose size has been checked against the limits.
pub(super) fn unpack<'a>(content: &Content<'a>, mode: ColorMode) -> Read<Cow<'a, [u8]>> {
    let count = area(content.size) as usize;
    let length = count * mode.bytes_per_pixel();
    match content.encoding {
        Encoding::Raw => content.data.get(..length).map(Cow::from).ok_or("it has too few pixels"),
        Encoding::Compressed => inflate(content.data, length).map(Cow::from),
        Encoding::Tiles(_) => inflate(content.data, count * 4).map(Cow::from),
    }
}

pub(super) fn inflate(data: &[u8], length: usize) -> Read<Vec<u8>> {
    // With no room to spare, the inflater would stop before it had seen the end.
    match fdeflate::decompress_to_vec_bounded(data, length + 1) {
        Ok(bytes) if bytes.len() == length => Ok(bytes),
        Err(fdeflate::BoundedDecompressionError::DecompressionError { .. }) => {
            Err("its compressed pixels are damaged")
        }
        _ => Err("its pixels are not as many as its size says"),
    }
}

/// The number, within its tileset, of the pixel that a tile shows at a place within its cell.
pub(super) fn pixel_of_tile(
    tile: u32,
    masks: TileMasks,
    size: UVec2,
    mut at: UVec2,
) -> Option<u64> {
    if tile & masks.flip_x != 0 {
        at.x = size.x - 1 - at.x;
    }
    if tile & masks.flip_y != 0 {
        at.y = size.y - 1 - at.y;
    }
    if tile & masks.flip_diagonal != 0 {
        at = at.yx();
    }
    let start = u64::from(tile & masks.index) * area(size);
    at.cmplt(size).all().then(|| start + u64::from(at.y * size.x + at.x))
}
