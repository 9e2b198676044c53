//! The one thing that is drawn: a sprite is a quad, a letter is one, and a circle is a fan of them.

use runaway::prelude::*;

use super::textures::TextureId;
use crate::base::{Color, Sampling};

/// How a quad is filled. The shader reads these numbers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    Smooth = 0,
    Pixelated = 1,
    /// It has no texture, and so joins any batch.
    Plain = 2,
}

impl From<Sampling> for Style {
    #[inline(always)]
    fn from(sampling: Sampling) -> Style {
        match sampling {
            Sampling::Smooth => Style::Smooth,
            Sampling::Pixelated => Style::Pixelated,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Quad {
    /// Where the texels' top left, top right, bottom right and bottom left lie in the world.
    pub corners: [Vec2; 4],
    /// `Entity::DEAD` if it belongs to no entity.
    pub entity: Entity,
    /// Left, top, right and bottom.
    pub texels: [u16; 4],
    pub texture: TextureId,
    pub color: [u8; 4],
    pub style: Style,
}

impl Quad {
    #[inline]
    pub(super) fn plain(entity: Entity, corners: [Vec2; 4], color: Color) -> Quad {
        Quad {
            corners,
            entity,
            texels: [0; 4],
            texture: TextureId(0),
            color: color.to_bytes(),
            style: Style::Plain,
        }
    }
}
