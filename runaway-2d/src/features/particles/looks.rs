//! What a particle looks like at each step of its life.

use runaway::prelude::*;

use super::emitter::Emitter;
use crate::base::{Color, Rect, Sampling};
use crate::features::sprite::Cutout;
use crate::render::Stamp;

/// How many steps a life has.
pub(super) const STEPS: usize = 256;

/// The step that a particle is at, for a progress from 0 to just under 1.
#[inline(always)]
pub(super) fn step_of(progress: f32) -> u8 {
    // From 1 to 2, the top bits of a number's mantissa count even steps.
    ((progress + 1.0).min(2.0f32.next_down()).to_bits() >> 15) as u8
}

/// `frames` must not be empty.
pub(super) fn look_at(step: usize, emitter: &Emitter, frames: &[Cutout]) -> Stamp {
    let frame = &frames[step * frames.len() / STEPS];
    let part = step as f32 / (STEPS - 1) as f32;
    let color = along(&emitter.colors, part, Color::lerp).unwrap_or(Color::WHITE);
    let width = along(&emitter.sizes, part, |from, to, part| from + (to - from) * part);
    let scale = vec2(emitter.stretch, 1.0) * width.map_or(1.0, |width| width / frame.size.x);
    let anchor = frame.pivot.unwrap_or(Vec2::splat(0.5)) * frame.size;
    let (corner, size) = ((frame.filled.min() - anchor) * scale, frame.filled.size() * scale);
    let has_image = emitter.image.is_some() || emitter.atlas.is_some();
    let sampling = emitter.sampling.or((!has_image).then_some(Sampling::Smooth));
    Stamp::new(frame.picture, Rect::new(corner.x, corner.y, size.x, size.y), color, sampling)
}

/// The value that is `part` of the way through a list of evenly spaced ones.
fn along<T: Copy>(values: &[T], part: f32, lerp: impl Fn(T, T, f32) -> T) -> Option<T> {
    let last = values.len().checked_sub(1)?;
    let place = part * last as f32;
    let index = (place as usize).min(last);
    Some(lerp(values[index], values[(index + 1).min(last)], place - index as f32))
}
