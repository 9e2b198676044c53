//! Leaves out the quads that a camera cannot see, and cuts the rest into draw calls.

use std::ops::Range;
use std::sync::Mutex;

use runaway::glam::Vec4Swizzles;
use runaway::prelude::*;

use super::frame::Frame;
use super::quad::{Quad, Style};
use super::textures::TextureId;
use crate::base::Rect;

/// As many as 16-bit indices can reach. No batch crosses a multiple of it.
pub(crate) const QUADS_PER_BUFFER: usize = 16_384;

/// A game's own call of macroquad. The lock only lets a resource hold it.
pub(crate) type DirectCall = Mutex<Option<Box<dyn FnOnce() + Send>>>;

pub(crate) enum Content {
    Quads(Option<TextureId>),
    Direct(DirectCall),
}

/// One draw call.
pub(crate) struct Batch {
    /// A part of the frame's `drawn`.
    pub range: Range<usize>,
    pub content: Content,
}

/// The id of the texture that a quad needs, or one of the constants below.
///
/// It is not an enum, because that would take eight bytes, and one is read for every quad in an
/// order that the cache cannot foresee.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Binding(u32);

impl Binding {
    /// The quad is out of sight.
    const CULLED: Binding = Binding(u32::MAX);
    /// The quad has no texture, and can be drawn whichever is bound.
    const ANY_TEXTURE: Binding = Binding(u32::MAX - 1);

    fn of(texture: Option<TextureId>) -> Binding {
        texture.map_or(Binding::ANY_TEXTURE, |texture| Binding(texture.0))
    }

    fn texture(self) -> Option<TextureId> {
        (self != Binding::ANY_TEXTURE).then_some(TextureId(self.0))
    }
}

/// `limits` holds the right and bottom edges of what is visible, then the left and top ones negated.
/// In that form all four edges take one comparison.
#[inline(always)]
fn is_in_sight(quad: &Quad, limits: Vec4) -> bool {
    let [a, b, c, d] = quad.corners;
    let (one, other) = (Vec4::from((a, b)), Vec4::from((c, d)));
    let (min, negated_max) = (one.min(other), -one.max(other));
    let edges =
        Vec4::from((min.xy(), negated_max.xy())).min(Vec4::from((min.zw(), negated_max.zw())));
    edges.cmplt(limits).all()
}

fn close(batches: &mut Vec<Batch>, range: Range<usize>, bound: Binding) {
    if !range.is_empty() {
        batches.push(Batch { range, content: Content::Quads(bound.texture()) });
    }
}

impl Frame {
    /// Works out the binding of each quad from `first` on, for the current pass. Doing that in the
    /// order in which they lie leaves only four bytes of each to be looked up in drawing order.
    pub(super) fn cull(&mut self, first: usize, visible: Rect) {
        let (near, far) = (visible.min(), visible.max());
        let limits = vec4(far.x, far.y, -near.x, -near.y);
        self.bindings.resize(first, Binding::CULLED);
        self.bindings.extend(self.quads[first..].iter().map(|quad| {
            if !is_in_sight(quad, limits) {
                Binding::CULLED
            } else if quad.style == Style::Plain {
                Binding::ANY_TEXTURE
            } else {
                Binding(quad.texture.0)
            }
        }));
    }

    /// Adds to the current pass those of these quads that [`cull`](Frame::cull) found in sight.
    #[inline(always)]
    pub(super) fn draw(&mut self, quads: impl Iterator<Item = u32>) {
        let (mut start, mut bound) = self.reopen_batch();
        // As locals, these stay in registers.
        let mut drawn = std::mem::take(&mut self.drawn);
        let bindings = &self.bindings[..];
        // `for_each` runs nested iterators as nested loops, which `for` does not.
        quads.for_each(|quad| {
            let binding = bindings[quad as usize];
            if binding == Binding::CULLED {
                return;
            }
            let place = drawn.len();
            let starts_buffer = place.is_multiple_of(QUADS_PER_BUFFER);
            if binding != bound || starts_buffer {
                let clashes = binding != Binding::ANY_TEXTURE && bound != Binding::ANY_TEXTURE;
                if clashes || starts_buffer {
                    close(&mut self.batches, start..place, bound);
                    start = place;
                    bound = binding;
                } else if bound == Binding::ANY_TEXTURE {
                    bound = binding;
                }
            }
            drawn.push(quad);
        });
        close(&mut self.batches, start..drawn.len(), bound);
        self.drawn = drawn;
    }

    /// Takes back the last batch of this pass if more quads can join it, and returns its start and
    /// binding. Otherwise it returns those of a new batch.
    fn reopen_batch(&mut self) -> (usize, Binding) {
        let has_batch =
            self.passes.last().is_some_and(|pass| pass.first_batch < self.batches.len());
        if has_batch
            && let Some(Batch { range, content: Content::Quads(texture) }) = self.batches.last()
        {
            let reopened = (range.start, Binding::of(*texture));
            self.batches.pop();
            return reopened;
        }
        (self.drawn.len(), Binding::ANY_TEXTURE)
    }

    /// Culls and draws the quads from `first` on.
    pub(super) fn draw_from(&mut self, first: usize, visible: Rect) {
        self.cull(first, visible);
        self.draw(first as u32..self.quads.len() as u32);
    }

    pub(super) fn draw_directly(&mut self, call: DirectCall) {
        let place = self.drawn.len();
        self.batches.push(Batch { range: place..place, content: Content::Direct(call) });
    }
}
