//! The one thing that is drawn: a sprite is a quad, a letter is one, and a circle is a fan of them.
//!
//! A frame's quads lie in three lists. Corners and colours are made as the GPU reads them. Fills seldom
//! change from frame to frame, so they are kept short, and written out for the GPU only when they do.

use runaway::glam::{BVec4A, Vec4Swizzles};
use runaway::prelude::*;

use super::binding::Binding;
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
    /// Each vertex has a point of the picture in place of a colour, and the tint is in place of the flash.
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

/// Where the texels' top left, top right, bottom right and bottom left lie in the world.
pub(crate) type Corners = [Vec2; 4];

/// One for each corner.
pub(crate) type Colors = [[u8; 4]; 4];

/// What a quad's corners have in common.
#[derive(Clone, Copy)]
pub(crate) struct Fill {
    pub texels: Texels,
    /// The colour of a flash, with its amount in place of an alpha.
    pub flash: [u8; 4],
    pub binding: Binding,
}

/// A [`Fill`] as the GPU reads it for one corner.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct VertexFill {
    texels: [u32; 2],
    flash: [u8; 4],
}

impl Fill {
    /// One colour, and no texture.
    pub const PLAIN: Fill =
        Fill { texels: Texels::PLAIN, flash: [0; 4], binding: Binding::ANY_TEXTURE };

    /// Whether the two are the same for the GPU's vertices, which know nothing of bindings.
    #[inline(always)]
    pub fn has_vertices_of(&self, other: &Fill) -> bool {
        (self.texels == other.texels) & (self.flash == other.flash)
    }

    #[inline(always)]
    pub fn vertices(&self) -> [VertexFill; 4] {
        let far_corner = Texels::RIGHT.with(Texels::BOTTOM);
        [Texels::NO_MARKS, Texels::RIGHT, far_corner, Texels::BOTTOM].map(|side| {
            let Texels(bits) = self.texels.with(side);
            VertexFill { texels: [bits as u32, (bits >> 32) as u32], flash: self.flash }
        })
    }
}

/// The lists are equally long.
#[derive(Default)]
pub(crate) struct Quads {
    pub corners: Vec<Corners>,
    pub colors: Vec<Colors>,
    pub fills: Vec<Fill>,
}

impl Quads {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.corners.len()
    }

    #[inline(always)]
    pub fn push(&mut self, corners: Corners, colors: Colors, fill: Fill) {
        self.corners.push(corners);
        self.colors.push(colors);
        self.fills.push(fill);
    }

    pub fn truncate(&mut self, len: usize) {
        self.corners.truncate(len);
        self.colors.truncate(len);
        self.fills.truncate(len);
    }

    /// Drops the quads from `first` on that are outside the limits, and tells `moved` the old and the new
    /// place of each of the rest.
    pub(super) fn keep_seen(
        &mut self,
        first: usize,
        limits: Limits,
        mut moved: impl FnMut(usize, usize),
    ) {
        let mut end = first;
        for quad in first..self.len() {
            if limits.show(self.corners[quad]) {
                self.corners[end] = self.corners[quad];
                self.colors[end] = self.colors[quad];
                self.fills[end] = self.fills[quad];
                moved(quad, end);
                end += 1;
            }
        }
        self.truncate(end);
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

    /// Whether the first corner of each is inside, which is quicker to tell than [`show`](Limits::show).
    #[inline]
    pub fn surely_show_all(self, quads: &[Corners]) -> bool {
        let is_inside = |corners: &Corners| Vec4::from((corners[0], -corners[0])).cmplt(self.0);
        quads.iter().fold(BVec4A::TRUE, |all, corners| all & is_inside(corners)).all()
    }

    /// `edges` has the left and top of a rectangle, then its right and bottom negated.
    #[inline(always)]
    pub fn show_edges(self, edges: Vec4) -> bool {
        edges.cmplt(self.0).all()
    }
}
