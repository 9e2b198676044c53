//! What must be set on the GPU to draw a quad. Quads that agree on it share a draw call.

use super::appearance::Blend;
use super::textures::TextureId;

/// A texture, a way of blending, whether there is light, and a material.
///
/// They are packed in four bytes, because every quad has one.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Binding(u32);

impl Binding {
    /// Adds nothing to another.
    pub(super) const NOTHING: Binding = Binding(0);
    /// The quad can be drawn whichever texture is bound.
    pub(crate) const ANY_TEXTURE: Binding = Binding(0xffff);
    const MULTIPLY: Binding = Binding(1 << 16);
    const SCREEN: Binding = Binding(1 << 17);
    const LIT: Binding = Binding(1 << 18);
    const MATERIAL_SHIFT: u32 = 19;

    /// How many different materials a frame can have.
    pub(super) const MOST_MATERIALS: usize = (1 << (u32::BITS - Binding::MATERIAL_SHIFT)) - 1;

    pub(super) fn of(texture: TextureId) -> Binding {
        assert!(texture.0 < Binding::ANY_TEXTURE.0, "a game has at most 65,535 textures");
        Binding(texture.0)
    }

    /// `place` is one in the frame's materials.
    pub(super) fn of_material(place: usize) -> Binding {
        Binding((place as u32 + 1) << Binding::MATERIAL_SHIFT)
    }

    #[inline(always)]
    pub(super) fn with(self, other: Binding) -> Binding {
        Binding(self.0 | other.0)
    }

    /// What multiplies is left unlit, since the colour behind it has had the light already.
    #[inline(always)]
    pub(super) fn lit(self) -> Binding {
        if self.has(Binding::MULTIPLY) { self } else { self.with(Binding::LIT) }
    }

    /// Adding needs no setting of its own: it is normal blending of a colour whose alpha is zero.
    #[inline]
    pub(super) fn with_blend(self, blend: Blend) -> Binding {
        let others = Binding(self.0 & !Binding::MULTIPLY.with(Binding::SCREEN).0);
        match blend {
            Blend::Normal | Blend::Add => others,
            Blend::Multiply => others.with(Binding::MULTIPLY),
            Blend::Screen => others.with(Binding::SCREEN),
        }
    }

    /// The binding that serves the quads of both, if there is one.
    #[inline]
    pub(super) fn shared_with(self, other: Binding) -> Option<Binding> {
        if self.with(Binding::ANY_TEXTURE) == other {
            Some(self)
        } else if other.with(Binding::ANY_TEXTURE) == self || other == self {
            Some(other)
        } else {
            None
        }
    }

    pub fn texture(self) -> Option<TextureId> {
        let id = self.0 & Binding::ANY_TEXTURE.0;
        (id != Binding::ANY_TEXTURE.0).then_some(TextureId(id))
    }

    pub fn blend(self) -> Blend {
        if self.has(Binding::MULTIPLY) {
            Blend::Multiply
        } else if self.has(Binding::SCREEN) {
            Blend::Screen
        } else {
            Blend::Normal
        }
    }

    pub fn is_lit(self) -> bool {
        self.has(Binding::LIT)
    }

    pub fn material(self) -> Option<usize> {
        ((self.0 >> Binding::MATERIAL_SHIFT) as usize).checked_sub(1)
    }

    fn has(self, bit: Binding) -> bool {
        self.0 & bit.0 != 0
    }
}
