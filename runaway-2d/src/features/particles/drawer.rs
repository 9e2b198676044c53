//! Turns each particle into a stamp.

use std::ops::Range;

use runaway::prelude::*;

use super::emitter::Emitter;
use super::frames::Frames;
use super::looks::{Look, STEPS, step_of};
use super::maths::direction;
use super::swarm::Swarm;
use crate::assets::Assets;
use crate::base::Sampling;
use crate::render::{Blend, Drawer, Painter, Stamp, Textures};
use crate::space::Placements;

#[derive(Default)]
pub(super) struct EmitterDrawer {
    frames: Frames,
    /// By step. Only the steps of the particles that are being drawn are up to date.
    looks: Option<Box<[Look; STEPS]>>,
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
        let look_at = |step: usize| Look::at(step, emitter, frames);
        let looks = self.looks.get_or_insert_with(|| Box::new([look_at(0); STEPS]));
        if swarm.len() < STEPS {
            let steps = swarm.progresses.iter().copied().map(step_of);
            steps.for_each(|step| looks[step] = look_at(step));
        } else {
            (0..STEPS).for_each(|step| looks[step] = look_at(step));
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
        let has_image = emitter.image.is_some() || emitter.atlas.is_some();
        let sampling = emitter.sampling.or((!has_image).then_some(Sampling::Smooth));
        let looks = &**looks;
        if emitter.face_motion {
            painter.stamps(sampling, swarm.len(), |range| {
                let velocities = swarm.velocities[range.clone()].iter();
                stamps(swarm, range, looks, velocities.map(|it| it.normalize_or(Vec2::X)))
            });
        } else {
            painter.stamps(sampling, swarm.len(), |range| {
                let angles = swarm.angles[range.clone()].iter();
                stamps(swarm, range, looks, angles.map(|&angle| direction(angle)))
            });
        }
    }
}

/// `axes` says where each particle's x axis points.
#[inline(always)]
fn stamps(
    swarm: &Swarm,
    range: Range<usize>,
    looks: &[Look; STEPS],
    axes: impl Iterator<Item = Vec2>,
) -> impl Iterator<Item = Stamp> {
    let particles = (swarm.positions[range.clone()].iter())
        .zip(&swarm.progresses[range.clone()])
        .zip(&swarm.scales[range])
        .zip(axes);
    particles.map(|(((&position, &progress), &scale), axis)| {
        let Look { picture, offset, half_size, color } = looks[step_of(progress)];
        let right = axis * scale;
        let down = right.perp();
        let center = position + right * offset.x + down * offset.y;
        Stamp::new(picture, center, right * half_size.x, down * half_size.y, color)
    })
}
