//! A rectangle of pixels on the GPU, in the form that a quad needs.

use runaway::prelude::*;

use super::textures::TextureId;

/// Pixels on the GPU, which [`Painter::picture`](super::Painter::picture) draws. It comes from
/// [`Painter::image`](super::Painter::image) or from a [`Patch`](super::Patch).
///
/// The picture of an image is good until [`Assets::revision`](crate::Assets::revision) changes.
#[derive(Clone, Copy, Debug)]
pub struct Picture {
    pub(super) texture: TextureId,
    /// Left, top, right and bottom.
    pub(super) texels: [u16; 4],
    size: Vec2,
    pub(super) is_placeholder: bool,
    pub(super) is_turned: bool,
}

impl Picture {
    pub(super) fn new(texture: TextureId, at: UVec2, size: UVec2) -> Picture {
        let texels = [at.x, at.y, at.x + size.x, at.y + size.y].map(|texel| texel as u16);
        Picture { texture, texels, size: size.as_vec2(), is_placeholder: false, is_turned: false }
    }

    /// Its width and height in pixels, as they lie on the GPU.
    #[inline(always)]
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Whether it is the checkerboard that stands in for something missing.
    #[inline]
    pub fn is_placeholder(&self) -> bool {
        self.is_placeholder
    }

    /// The pixels from one corner up to another. What lies outside the picture is left out.
    #[inline]
    #[must_use]
    pub fn part(self, from: UVec2, to: UVec2) -> Picture {
        let [left, top, right, bottom] = self.texels.map(u32::from);
        let to = to.min(uvec2(right - left, bottom - top));
        let from = from.min(to);
        let part = Picture::new(self.texture, uvec2(left, top) + from, to - from);
        Picture { texels: part.texels, size: part.size, ..self }
    }

    /// Marks pixels that lie turned a quarter clockwise, as atlas packers leave some. They are turned
    /// back when they are drawn.
    #[inline]
    #[must_use]
    pub fn turned(self) -> Picture {
        Picture { is_turned: true, ..self }
    }
}
