//! Turns each particle into a stamp.

use std::ops::Range;

use runaway::prelude::*;

use super::emitter::Emitter;
use super::frames::Frames;
use super::looks::{STEPS, look_at, step_of};
use super::maths::direction;
use crate::assets::Assets;
use crate::render::{Blend, Drawer, Painter, Stamp, Textures};
use crate::space::Placements;

/// Few enough to stay in the cache.
const PARTICLES_AT_A_TIME: usize = 256;

#[derive(Default)]
pub(super) struct EmitterDrawer {
    frames: Frames,
    /// By step. Only the steps of the particles that are being drawn are up to date.
    looks: Option<Box<[Stamp; STEPS]>>,
    steps: Vec<u8>,
    x_axes: Vec<Vec2>,
}

impl Drawer<Emitter> for EmitterDrawer {
    fn start_frame(&mut self, assets: &Assets, _: &mut Textures) {
        self.frames.forget_changed(assets);
    }

    fn draw(&mut self, emitter: &Emitter, painter: &mut Painter) {
        // This comes first, so that an image is loading before the first burst needs it.
        let frames = self.frames.of(emitter, painter);
        let swarm = &emitter.live.swarm;
        if frames.is_empty() || swarm.len() == 0 {
            return;
        }
        let look = |step: usize| look_at(step, emitter, frames);
        let looks = self.looks.get_or_insert_with(|| Box::new([look(0); STEPS]));
        if swarm.len() < STEPS {
            for step in swarm.progresses.iter().map(|&progress| usize::from(step_of(progress))) {
                looks[step] = look(step);
            }
        } else {
            **looks = std::array::from_fn(look);
        }

        if !emitter.local {
            // Of the painter's matrix, only what a `Parallax` has added to the entity's place is kept.
            let placements = painter.world().resource::<Placements>();
            let place = painter.entity().and_then(|entity| placements.position(entity));
            let shift = painter.to_world().translation - place.unwrap_or_default();
            painter.set_to_world(Affine2::from_translation(shift));
        }
        if emitter.blend != Blend::Normal {
            painter.set_blend(emitter.blend);
        }
        for start in (0..swarm.len()).step_by(PARTICLES_AT_A_TIME) {
            let some = start..swarm.len().min(start + PARTICLES_AT_A_TIME);
            self.steps.clear();
            self.steps.extend(swarm.progresses[some.clone()].iter().copied().map(step_of));
            find_x_axes(emitter, some.clone(), &mut self.x_axes);
            painter.stamps(&looks[..], &self.steps, &swarm.positions[some], &self.x_axes);
        }
    }
}

/// Each is as long as its particle's scale.
fn find_x_axes(emitter: &Emitter, particles: Range<usize>, x_axes: &mut Vec<Vec2>) {
    let swarm = &emitter.live.swarm;
    let (scales, angles) = (&swarm.scales[particles.clone()], &swarm.angles[particles.clone()]);
    x_axes.clear();
    if emitter.face_motion {
        let velocities = swarm.velocities[particles].iter().zip(scales);
        x_axes.extend(velocities.map(|(velocity, &scale)| velocity.normalize_or(Vec2::X) * scale));
    } else if angles.iter().fold(true, |all, &angle| all & (angle == 0.0)) {
        x_axes.extend(scales.iter().map(|&scale| vec2(scale, 0.0)));
    } else {
        x_axes.extend(angles.iter().zip(scales).map(|(&angle, &scale)| direction(angle) * scale));
    }
}
