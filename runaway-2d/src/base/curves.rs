//! Penner's easings, for times between 0 and 1.
//!
//! Those that need `sin` or `exp2` are written here, so that they give the same bits on every platform.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use libm::{cosf, exp2f, sinf};
pub(super) use simple_easing::*;

pub(super) fn sine_in(t: f32) -> f32 {
    1.0 - cosf(t * FRAC_PI_2)
}

pub(super) fn sine_out(t: f32) -> f32 {
    sinf(t * FRAC_PI_2)
}

pub(super) fn sine_in_out(t: f32) -> f32 {
    (1.0 - cosf(t * PI)) / 2.0
}

pub(super) fn expo_in(t: f32) -> f32 {
    exp2f(10.0 * (t - 1.0))
}

pub(super) fn expo_out(t: f32) -> f32 {
    1.0 - expo_in(1.0 - t)
}

pub(super) fn expo_in_out(t: f32) -> f32 {
    in_and_out(expo_in, t)
}

pub(super) fn elastic_in(t: f32) -> f32 {
    swing(t, 0.3)
}

pub(super) fn elastic_out(t: f32) -> f32 {
    1.0 - elastic_in(1.0 - t)
}

pub(super) fn elastic_in_out(t: f32) -> f32 {
    in_and_out(|t| swing(t, 0.45), t)
}

/// A wave that grows, and has a crest at time 1.
fn swing(t: f32, period: f32) -> f32 {
    expo_in(t) * cosf((1.0 - t) * TAU / period)
}

fn in_and_out(ease_in: fn(f32) -> f32, t: f32) -> f32 {
    if t < 0.5 { ease_in(2.0 * t) / 2.0 } else { 1.0 - ease_in(2.0 - 2.0 * t) / 2.0 }
}
