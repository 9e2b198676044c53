//! Lists the quads of a pass in drawing order, and cuts them into draw calls.

use std::ops::Range;
use std::sync::Mutex;

use super::binding::Binding;
use super::frame::Frame;
use super::quad::{Fill, Limits};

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

/// What holds for all the things that one scene has painted. It spares a pass from looking at each.
#[derive(Clone, Copy)]
pub(super) struct Regularity {
    /// If each thing is one quad for all cameras, the place of its quad less its own.
    quad_offset: Option<u32>,
    /// The binding of all the quads, if they have the same.
    binding: Option<Binding>,
}

impl Regularity {
    pub const UNKNOWN: Regularity = Regularity { quad_offset: None, binding: None };

    /// That of the frame's things from `first` on. Unless `are_all_quads`, some may be calls, or be
    /// for one camera alone.
    pub fn of(frame: &Frame, first: usize, are_all_quads: bool) -> Regularity {
        if first == frame.things.len() {
            return Regularity::UNKNOWN;
        }
        let first_quad = frame.quads_of(first).start;
        let fills = &frame.quads.fills[first_quad..];
        let are_single = are_all_quads && fills.len() == frame.things.len() - first;
        Regularity {
            quad_offset: are_single.then(|| first_quad.wrapping_sub(first) as u32),
            binding: shared_binding(fills),
        }
    }
}

fn shared_binding(fills: &[Fill]) -> Option<Binding> {
    let first = fills.first()?.binding;
    // A fold has no early exit, and so checks several at once.
    let are_same = |some: &[Fill]| some.iter().fold(true, |all, it| all & (it.binding == first));
    fills.chunks(64).all(are_same).then_some(first)
}

impl Frame {
    /// Adds the quads of these things to the current pass.
    pub(super) fn draw_things(&mut self, things: &[u32], known: Regularity, layer: LayerInPass) {
        let first = self.drawn.len();
        let mut drawn = std::mem::take(&mut self.drawn);
        match (known.quad_offset, layer.limits) {
            (Some(offset), None) => drawn.extend(things.iter().map(|it| it.wrapping_add(offset))),
            (_, limits) => {
                let is_seen = |&quad: &usize| {
                    limits.is_none_or(|limits| limits.show(self.quads.corners[quad]))
                };
                for thing in things.iter().map(|&place| place as usize) {
                    if self.things[thing].is_for(layer.sight) {
                        for quad in self.quads_of(thing).filter(is_seen) {
                            drawn.push(quad as u32);
                        }
                    }
                }
            }
        }
        self.drawn = drawn;
        self.cut_batches(first, known.binding, layer);
    }

    /// Adds these quads, which were made for this pass alone, to the current pass.
    pub(super) fn draw_quads(&mut self, quads: Range<usize>, layer: LayerInPass) {
        let first = self.drawn.len();
        self.drawn.extend(quads.start as u32..quads.end as u32);
        self.cut_batches(first, None, layer);
    }

    pub(super) fn draw_directly(&mut self, call: DirectCall) {
        let place = self.drawn.len();
        self.batches.push(Batch { range: place..place, content: Content::Direct(call) });
    }

    /// Puts what has been drawn from `start` on into batches. All of it has `shared`, if that is given.
    fn cut_batches(&mut self, mut start: usize, shared: Option<Binding>, layer: LayerInPass) {
        while start < self.drawn.len() {
            let buffer_end = (start + 1).next_multiple_of(QUADS_PER_BUFFER).min(self.drawn.len());
            let (binding, len) = match shared {
                Some(binding) => (binding, buffer_end - start),
                None => self.first_run(start..buffer_end),
            };
            self.add_batch(start..start + len, if layer.is_lit { binding.lit() } else { binding });
            start += len;
        }
    }

    /// The binding of the first of these drawn quads, and how many of them have it in a row.
    fn first_run(&self, drawn: Range<usize>) -> (Binding, usize) {
        let quads = &self.drawn[drawn];
        let binding_of = |quad: u32| self.quads.fills[quad as usize].binding;
        let binding = binding_of(quads[0]);
        (binding, quads.iter().take_while(|&&quad| binding_of(quad) == binding).count())
    }

    /// It joins the last batch of the current pass, if it can.
    fn add_batch(&mut self, range: Range<usize>, binding: Binding) {
        let has_batch = self.passes.last().is_some_and(|it| it.first_batch < self.batches.len());
        if has_batch
            && !range.start.is_multiple_of(QUADS_PER_BUFFER)
            && let Some(Batch { range: last, content: Content::Quads(bound) }) =
                self.batches.last_mut()
            && let Some(shared) = bound.shared_with(binding)
        {
            *bound = shared;
            last.end = range.end;
        } else {
            self.batches.push(Batch { range, content: Content::Quads(binding) });
        }
    }
}
