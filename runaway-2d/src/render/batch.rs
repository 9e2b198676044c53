//! Lists the quads of a pass in drawing order, and cuts them into draw calls.

use std::ops::Range;
use std::sync::Mutex;

use super::binding::Binding;
use super::frame::Frame;
use super::quad::Limits;

/// No batch crosses a multiple of it, so that each has one buffer of indices.
pub(crate) const QUADS_PER_BUFFER: usize = 16_384;

/// A game's own call of macroquad. The lock only lets a resource hold it.
pub(crate) type DirectCall = Mutex<Option<Box<dyn FnOnce() + Send>>>;

pub(crate) enum Content {
    Quads(Binding),
    Direct(DirectCall),
}

/// One draw call.
pub(crate) struct Batch {
    /// A part of the frame's `drawn`.
    pub range: Range<usize>,
    pub content: Content,
}

/// How the quads of one layer go into one pass.
#[derive(Clone, Copy)]
pub(super) struct LayerInPass {
    /// The place of the pass's camera among the scene's.
    pub sight: u16,
    /// Quads are culled as they are made, so this is only set if they were made for several cameras.
    pub limits: Option<Limits>,
    pub is_lit: bool,
}

impl Frame {
    /// Adds the quads of these things to the current pass.
    pub(super) fn draw_things(&mut self, things: &[u32], layer: LayerInPass) {
        let mut batcher = Batcher::open(self, layer);
        for &place in things {
            let thing = &self.things[place as usize];
            if thing.is_for(layer.sight) {
                batcher.add(self, self.quads_of(place as usize));
            }
        }
        batcher.close(self);
    }

    /// Adds these quads to the current pass.
    pub(super) fn draw_quads(&mut self, quads: Range<usize>, layer: LayerInPass) {
        let mut batcher = Batcher::open(self, layer);
        batcher.add(self, quads);
        batcher.close(self);
    }

    pub(super) fn draw_directly(&mut self, call: DirectCall) {
        let place = self.drawn.len();
        self.batches.push(Batch { range: place..place, content: Content::Direct(call) });
    }
}

/// Has a frame's lists while it adds to them. As locals, they stay in registers.
struct Batcher {
    drawn: Vec<u32>,
    batches: Vec<Batch>,
    /// Where the open batch starts in `drawn`.
    start: usize,
    bound: Binding,
    is_lit: bool,
    limits: Option<Limits>,
}

impl Batcher {
    /// Takes back the last batch of the current pass, if more quads may join it.
    #[inline(always)]
    fn open(frame: &mut Frame, layer: LayerInPass) -> Batcher {
        let drawn = std::mem::take(&mut frame.drawn);
        let mut batches = std::mem::take(&mut frame.batches);
        let (mut start, mut bound) = (drawn.len(), Binding::ANY_TEXTURE);
        let has_batch = frame.passes.last().is_some_and(|pass| pass.first_batch < batches.len());
        if has_batch && let Some(Batch { range, content: Content::Quads(binding) }) = batches.last()
        {
            (start, bound) = (range.start, *binding);
            batches.pop();
        }
        Batcher { drawn, batches, start, bound, is_lit: layer.is_lit, limits: layer.limits }
    }

    #[inline(always)]
    fn add(&mut self, frame: &Frame, quads: Range<usize>) {
        for quad in quads {
            if self.limits.is_some_and(|limits| !limits.show(frame.quads[quad].corners())) {
                continue;
            }
            let binding = frame.bindings[quad];
            let binding = if self.is_lit { binding.lit() } else { binding };
            let starts_buffer = self.drawn.len().is_multiple_of(QUADS_PER_BUFFER);
            if binding != self.bound || starts_buffer {
                match self.bound.shared_with(binding).filter(|_| !starts_buffer) {
                    Some(shared) => self.bound = shared,
                    None => {
                        self.end_batch();
                        self.bound = binding;
                    }
                }
            }
            self.drawn.push(quad as u32);
        }
    }

    #[inline(always)]
    fn end_batch(&mut self) {
        let range = self.start..self.drawn.len();
        self.start = range.end;
        if !range.is_empty() {
            self.batches.push(Batch { range, content: Content::Quads(self.bound) });
        }
    }

    #[inline(always)]
    fn close(mut self, frame: &mut Frame) {
        self.end_batch();
        frame.drawn = self.drawn;
        frame.batches = self.batches;
    }
}
