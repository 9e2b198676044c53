//! Scrolls by whole pixels, so that neither the world nor the followed entity trembles.
//!
//! If the camera and its target were each rounded alone, they would cross to their next pixels in
//! different frames, and the target would hop back and forth on the screen. So the camera takes its
//! steps when the target does.

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use super::follow::Follow;
use super::lineage::to_world;
use crate::space::{Camera, LocalTransforms, Transform};

/// A whole number of pixels is kept until it is this far from the true one, so that it cannot flicker.
const PATIENCE: f32 = 0.75;

/// A scroll that is further than this from the true one starts afresh.
const LARGEST_ERROR: f32 = 2.0;

fn nearest_pixel(point: Vec2) -> Vec2 {
    (point + 0.5).floor()
}

/// How far a snapping camera has scrolled. All is in design pixels from the world's origin.
#[derive(Clone, Copy, Default, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Scroll {
    /// The whole pixels that it has scrolled.
    pixels: Vec2,
    /// How far it would have scrolled without snapping.
    ideal: Vec2,
    /// Where the target is.
    target: Vec2,
}

impl Scroll {
    pub fn after(last: Option<Scroll>, ideal: Vec2, target: Vec2) -> Scroll {
        // This puts the target on the pixel of the screen that is nearest to its true place there.
        let afresh = nearest_pixel(target) - nearest_pixel(target - ideal);
        let mut next = Scroll { pixels: afresh, ideal, target };
        if let Some(last) = last {
            for axis in 0..2 {
                let pixels = last.pixels[axis] + last.step_to(&next, axis);
                if (pixels - ideal[axis]).abs() <= LARGEST_ERROR {
                    next.pixels[axis] = pixels;
                }
            }
        }
        next
    }

    pub fn pixels(self) -> Vec2 {
        self.pixels
    }

    /// The whole pixels to scroll in one frame. The target's step is shared between the camera and
    /// the target's place on the screen, and neither may go against its true motion.
    fn step_to(&self, next: &Scroll, axis: usize) -> f32 {
        let target_pixel = nearest_pixel(next.target)[axis];
        let target_step = target_pixel - nearest_pixel(self.target)[axis];
        let camera_motion = (next.ideal - self.ideal)[axis];
        let motion_on_screen = (next.target - self.target)[axis] - camera_motion;

        // Whichever of the two moves less is the one that must be seen to hold still.
        let correction = |error: f32| if error.abs() > PATIENCE { error.round() } else { 0.0 };
        let wanted = if camera_motion.abs() > motion_on_screen.abs() {
            let on_screen = target_pixel - (self.pixels[axis] + target_step);
            target_step - correction((next.target - next.ideal)[axis] - on_screen)
        } else {
            correction(next.ideal[axis] - self.pixels[axis])
        };

        let (least, most) = if camera_motion * motion_on_screen >= 0.0 {
            (target_step.min(0.0), target_step.max(0.0))
        } else if camera_motion > 0.0 {
            (target_step.max(0.0), f32::INFINITY)
        } else {
            (f32::NEG_INFINITY, target_step.min(0.0))
        };
        wanted.max(least).min(most)
    }
}

/// Draws on a whole pixel the entity that each snapping camera moves with.
pub(super) fn snap_anchors(world: &World, transforms: &mut LocalTransforms) {
    for (entity, camera, follow) in world.view::<(Entity, &Camera, Option<&Follow>)>() {
        if camera.snap_to_pixels && !camera.hud {
            let carrier = world.parent(entity).unwrap_or(entity);
            snap(world, follow.map_or(carrier, |follow| follow.target), camera.zoom, transforms);
        }
    }
}

fn snap(world: &World, entity: Entity, zoom: f32, transforms: &mut LocalTransforms) {
    let Some(own) = world.get::<Transform>(entity) else { return };
    let mut place = |entity| {
        to_world(world, entity, |entity| Some(*transforms.adjust(entity, world.get(entity)?)))
    };
    let snapped = nearest_pixel(place(Some(entity)).translation * zoom) / zoom;
    let position = place(world.parent(entity)).inverse().transform_point2(snapped);
    if position.is_finite() {
        transforms.adjust(entity, own).position = position;
    }
}
