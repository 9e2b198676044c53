//! A rectangle of pixels on the GPU, in the form that a quad needs.

use runaway::prelude::*;

use super::binding::Binding;
use super::quad::Texels;
use super::textures::TextureId;

/// Pixels on the GPU, which [`Painter::picture`](super::Painter::picture) draws. It comes from
/// [`Painter::image`](super::Painter::image) or from a [`Patch`](super::Patch).
///
/// The picture of an image is good until [`Assets::revision`](crate::Assets::revision) changes.
#[derive(Clone, Copy, Debug)]
pub struct Picture {
    pub(super) binding: Binding,
    pub(super) texels: Texels,
    size: Vec2,
    pub(super) is_placeholder: bool,
    pub(super) is_turned: bool,
}

impl Picture {
    /// It needs no texture, and so joins any batch.
    pub(super) const WHITE: Picture = Picture {
        binding: Binding::ANY_TEXTURE,
        texels: Texels::PLAIN,
        size: Vec2::ONE,
        is_placeholder: false,
        is_turned: false,
    };

    pub(super) fn new(texture: TextureId, at: UVec2, size: UVec2) -> Picture {
        let texels = Texels::new(at, at + size);
        Picture { binding: Binding::of(texture), texels, size: size.as_vec2(), ..Picture::WHITE }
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
        if self.texels.has(Texels::PLAIN) {
            return self;
        }
        let to = to.min(self.texels.size());
        let from = from.min(to);
        let texels = Texels::new(self.texels.min() + from, self.texels.min() + to);
        Picture { texels, size: (to - from).as_vec2(), ..self }
    }

    /// Marks pixels that lie turned a quarter clockwise, as atlas packers leave some. They are turned
    /// back when they are drawn.
    #[inline]
    #[must_use]
    pub fn turned(self) -> Picture {
        Picture { is_turned: true, ..self }
    }
}
