//! Makes one particle. Its luck depends only on its number, so it is the same at any frame rate.

use std::f32::consts::TAU;

use runaway::prelude::*;

use super::emitter::{Area, Emitter};
use super::maths::{Flight, direction, direction_of_radians, wrapped};
use super::place::carried;
use super::swarm::Particle;
use crate::space::Transform;

/// A particle as it is `age` seconds after its birth at `place`, unless it has died by then.
pub(super) fn particle(
    emitter: &Emitter,
    seed: u64,
    place: &Transform,
    age: f32,
) -> Option<Particle> {
    let mut random = Random::new(seed);
    let pace = 1.0 / emitter.life.at(random.f32()).max(f32::MIN_POSITIVE);
    let progress = age * pace;
    if progress >= 1.0 {
        return None;
    }
    let start = point_in(emitter.area, random.f32(), random.f32());
    let any_way = direction(random.f32() - 0.5);
    let aim = if emitter.outward { Some(start) } else { emitter.direction };
    let aim = aim.and_then(Vec2::try_normalize).unwrap_or(any_way);
    let heading = direction_of_radians(emitter.spread * (random.f32() - 0.5)).rotate(aim);

    let mut position = place.position + carried(place, start);
    let mut velocity = carried(place, heading * emitter.speed.at(random.f32()));
    Flight::new(age, emitter.gravity, emitter.drag).apply(&mut position, &mut velocity);

    let area_scale = place.scale.element_product();
    let angle = place.rotation + emitter.angle.at(random.f32()) * area_scale.signum();
    let spin = emitter.spin.at(random.f32()) * area_scale.signum() / TAU;
    let angle = wrapped(angle / TAU + spin * age);
    let scale = emitter.scale.at(random.f32()) * area_scale.abs().sqrt();
    Some(Particle { position, velocity, progress, pace, angle, spin, scale })
}

/// Spreads two even numbers from 0 to 1 evenly over the area.
fn point_in(area: Area, first: f32, second: f32) -> Vec2 {
    match area {
        Area::Point => Vec2::ZERO,
        Area::Circle(radius) => direction(first - 0.5) * (radius * second.sqrt()),
        Area::Ring(radius) => direction(first - 0.5) * radius,
        Area::Rect(w, h) => vec2(w * (first - 0.5), h * (second - 0.5)),
        Area::Line(from, to) => from + (to - from) * first,
    }
}
