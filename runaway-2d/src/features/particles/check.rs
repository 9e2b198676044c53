//! Finds the setting that makes an emitter absurd.

use runaway::prelude::*;

use super::between::Between;
use super::emitter::{Area, Emitter};

/// No number of an emitter may be larger, so that no product of a few of them overflows.
const LARGEST: f32 = 1e9;
const LONGEST_LIFE: f32 = 3600.0;
const SHORTEST_REPEAT: f32 = 0.001;

pub(super) fn check(emitter: &Emitter) -> Result<(), String> {
    let pair = |between: Between| [between.0, between.1];
    let signed = |field, numbers: &[f32]| within(field, numbers, -LARGEST, LARGEST);
    let unsigned = |field, numbers: &[f32]| within(field, numbers, 0.0, LARGEST);

    within("life", &pair(emitter.life), 0.0, LONGEST_LIFE)?;
    unsigned("rate", &[emitter.rate])?;
    unsigned("duration", emitter.duration.as_slice())?;
    unsigned("warm_up", &[emitter.warm_up])?;
    for burst in &emitter.bursts {
        unsigned("at", &[burst.at])?;
        within("every", burst.every.as_slice(), SHORTEST_REPEAT, LARGEST)?;
    }
    signed("area", &numbers_of(emitter.area))?;
    signed("direction", &emitter.direction.unwrap_or(Vec2::ZERO).to_array())?;
    signed("spread", &[emitter.spread])?;
    signed("speed", &pair(emitter.speed))?;
    signed("gravity", &emitter.gravity.to_array())?;
    unsigned("drag", &[emitter.drag])?;
    signed("angle", &pair(emitter.angle))?;
    signed("spin", &pair(emitter.spin))?;
    unsigned("sizes", &emitter.sizes)?;
    unsigned("scale", &pair(emitter.scale))?;
    unsigned("stretch", &[emitter.stretch])?;
    for color in &emitter.colors {
        signed("colors", &[color.r, color.g, color.b, color.a])?;
    }

    // Births that are no further apart than this can be alive together.
    let together = emitter.life.most().min(emitter.duration.unwrap_or(f32::INFINITY));
    let repeats = |every: Option<f32>| every.map_or(1.0, |every| (together / every).ceil());
    let bursts = emitter.bursts.iter().map(|burst| burst.count as f32 * repeats(burst.every));
    let most = emitter.rate * together + bursts.fold(0.0, f32::max);
    if most > Emitter::MAX_PARTICLES as f32 {
        return Err(format!(
            "it would have {most:.0} particles at once, and the limit is {}; lower its `rate`, \
             `life` or `bursts`",
            Emitter::MAX_PARTICLES
        ));
    }
    Ok(())
}

fn within(field: &str, numbers: &[f32], least: f32, most: f32) -> Result<(), String> {
    match numbers.iter().find(|number| !(least..=most).contains(*number)) {
        Some(wrong) => Err(format!("its `{field}` is {wrong:?}; make it from {least} to {most}")),
        None => Ok(()),
    }
}

fn numbers_of(area: Area) -> [f32; 4] {
    match area {
        Area::Point => [0.0; 4],
        Area::Circle(radius) | Area::Ring(radius) => [radius; 4],
        Area::Rect(w, h) => [w, h, w, h],
        Area::Line(from, to) => [from.x, from.y, to.x, to.y],
    }
}
