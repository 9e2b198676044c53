//! The one thing that is drawn: a sprite is a quad, a letter is one, and a circle is a fan of them.
//!
//! Quads are made as the GPU reads them, so that a frame's list of them is uploaded as it is.

use runaway::glam::Vec4Swizzles;
use runaway::prelude::*;

use crate::base::{Rect, Sampling};

/// The left, top, right and bottom of a quad's pixels in its texture, as four 16-bit numbers from the
/// lowest up. Each needs 14 bits. The other two hold marks, which `platform/quad.vert` reads.
#[derive(Clone, Copy, PartialEq, Debug)]
#[repr(transparent)]
pub(crate) struct Texels(u64);

impl Texels {
    pub const NO_MARKS: Texels = Texels(0);
    /// The vertex is on the right of the picture.
    const RIGHT: Texels = Texels(1 << 14);
    const BOTTOM: Texels = Texels(1 << 15);
    pub const PIXELATED: Texels = Texels(1 << 30);
    /// The quad has no texture.
    pub const PLAIN: Texels = Texels(1 << 31);
    /// Its colour is added to what is behind it.
    pub const ADDED: Texels = Texels(1 << 46);
    /// In place of a flash, the vertex has a point of the picture.
    pub const MESH: Texels = Texels(1 << 47);
    /// The quad only softens an edge, and a headless frame does not list it.
    pub const FRINGE: Texels = Texels(1 << 62);

    const EDGE: u64 = (1 << 14) - 1;

    #[inline]
    pub fn new(min: UVec2, max: UVec2) -> Texels {
        let [left, top, right, bottom] =
            [min.x, min.y, max.x, max.y].map(|edge| u64::from(edge).min(Texels::EDGE));
        Texels(left | top << 16 | right << 32 | bottom << 48)
    }

    #[inline(always)]
    pub fn of_sampling(sampling: Sampling) -> Texels {
        match sampling {
            Sampling::Smooth => Texels::NO_MARKS,
            Sampling::Pixelated => Texels::PIXELATED,
        }
    }

    #[inline(always)]
    pub fn with(self, marks: Texels) -> Texels {
        Texels(self.0 | marks.0)
    }

    pub fn has(self, mark: Texels) -> bool {
        self.0 & mark.0 != 0
    }

    #[inline]
    pub fn min(self) -> UVec2 {
        uvec2(self.edge(0), self.edge(1))
    }

    #[inline]
    pub fn size(self) -> UVec2 {
        uvec2(self.edge(2), self.edge(3)) - self.min()
    }

    #[inline]
    fn edge(self, number: u32) -> u32 {
        (self.0 >> (16 * number) & Texels::EDGE) as u32
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Vertex {
    pub position: Vec2,
    pub texels: Texels,
    pub color: [u8; 4],
    /// The colour of a flash, with its amount in place of an alpha.
    pub flash: [u8; 4],
}

/// Its vertices are where the texels' top left, top right, bottom right and bottom left lie in the world.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Quad(pub [Vertex; 4]);

impl Quad {
    #[inline(always)]
    pub fn new(corners: [Vec2; 4], texels: Texels, color: [u8; 4], flash: [u8; 4]) -> Quad {
        let vertex = |position, side| Vertex { position, texels: texels.with(side), color, flash };
        Quad([
            vertex(corners[0], Texels::NO_MARKS),
            vertex(corners[1], Texels::RIGHT),
            vertex(corners[2], Texels::RIGHT.with(Texels::BOTTOM)),
            vertex(corners[3], Texels::BOTTOM),
        ])
    }

    #[inline(always)]
    pub fn corners(&self) -> [Vec2; 4] {
        let [a, b, c, d] = &self.0;
        [a.position, b.position, c.position, d.position]
    }
}

/// The right and bottom edges of what is visible, then the left and top ones negated. In that form all
/// four edges take one comparison.
#[derive(Clone, Copy)]
pub(super) struct Limits(Vec4);

impl Limits {
    pub const NOTHING: Limits = Limits(Vec4::NEG_INFINITY);

    pub fn of(visible: Rect) -> Limits {
        Limits(Vec4::from((visible.max(), -visible.min())))
    }

    /// The smallest that holds both.
    pub fn and(self, other: Limits) -> Limits {
        Limits(self.0.max(other.0))
    }

    #[inline(always)]
    pub fn show(self, [a, b, c, d]: [Vec2; 4]) -> bool {
        let (one, other) = (Vec4::from((a, b)), Vec4::from((c, d)));
        let (min, negated_max) = (one.min(other), -one.max(other));
        let edges =
            Vec4::from((min.xy(), negated_max.xy())).min(Vec4::from((min.zw(), negated_max.zw())));
        self.show_edges(edges)
    }

    /// `edges` has the left and top of a rectangle, then its right and bottom negated.
    #[inline(always)]
    pub fn show_edges(self, edges: Vec4) -> bool {
        edges.cmplt(self.0).all()
    }
}
