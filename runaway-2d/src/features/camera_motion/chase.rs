//! The motion of a following camera, in the world's coordinates.
//!
//! The target is taken to move in a straight line from one frame to the next. Easing has an exact
//! formula for that. The dead zone and the bounds bend the line, so a frame is cut into short slices.

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use super::follow::Follow;
use super::snap::Scroll;
use crate::space::{Camera, Transform};

const SLICES_PER_SECOND: f32 = 240.0;
const MOST_SLICES: f32 = 256.0;

/// The share of the viewport by which a camera may look ahead, so that the target stays in sight.
const LONGEST_LEAD: f32 = 1.0 / 3.0;

/// What a follower shows. One that is not a camera has no limits.
pub(super) struct Lens<'a> {
    pub camera: Option<&'a Camera>,
    pub rotation: f32,
    pub view_size: Vec2,
}

impl Lens<'_> {
    pub fn keep_in_bounds(&self, position: Vec2) -> Vec2 {
        let place = Transform::from(position).rotated(self.rotation);
        self.camera.map_or(position, |camera| camera.keep_in_bounds(&place, self.view_size))
    }

    fn longest_lead(&self) -> Vec2 {
        self.camera.map_or(Vec2::INFINITY, |camera| {
            (camera.viewport.size() * self.view_size / camera.zoom).abs() * LONGEST_LEAD
        })
    }
}

/// What a follower remembers from one frame to the next.
#[derive(Clone, Copy, Default, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Chase {
    /// The target of the last frame, and where it was.
    seen: Option<(Entity, Vec2)>,
    /// How far ahead of the target it looks.
    lead: Vec2,
    /// The centre of the dead zone, which the target drags along.
    focus: Vec2,
    /// Where it is, before any snapping.
    position: Vec2,
    #[serde(skip_serializing_if = "Option::is_none")]
    scroll: Option<Scroll>,
}

impl Chase {
    /// At rest.
    pub fn at(position: Vec2) -> Chase {
        Chase { focus: position, position, ..Chase::default() }
    }

    pub fn lose_sight(&mut self) {
        self.seen = None;
    }

    /// Moves on by a frame at whose end the target is at `target`, and gives where to put the camera.
    pub fn advance(&mut self, follow: &Follow, target: Vec2, lens: &Lens, dt: f32) -> Vec2 {
        let start = match self.seen {
            Some((entity, position)) if entity == follow.target => position,
            _ => target,
        };
        self.seen = Some((follow.target, target));

        // A new target, offset or zoom counts from the start of the frame.
        self.slice(follow, start, Vec2::ZERO, lens, 0.0);
        let slices = (dt * SLICES_PER_SECOND).ceil().clamp(1.0, MOST_SLICES);
        let stride = (target - start) / slices;
        for left in (0..slices as u32).rev() {
            self.slice(follow, target - stride * left as f32, stride, lens, dt / slices);
        }

        let Some(camera) = lens.camera.filter(|camera| camera.snap_to_pixels) else {
            self.scroll = None;
            return self.position;
        };
        let center = camera.viewport.center() * lens.view_size;
        let ideal = self.position * camera.zoom - center;
        let scroll = Scroll::after(self.scroll, ideal, target * camera.zoom);
        self.scroll = Some(scroll);
        (scroll.pixels() + center) / camera.zoom
    }

    /// In these seconds the target has moved by `stride`, and has reached `target`.
    fn slice(&mut self, follow: &Follow, target: Vec2, stride: Vec2, lens: &Lens, seconds: f32) {
        // The lead is how far a point that trails the target by `look_ahead` lies behind it.
        let lead =
            |axis: usize| lag(self.lead[axis], stride[axis], follow.look_ahead[axis], seconds);
        self.lead = vec2(lead(0), lead(1)).max(-lens.longest_lead()).min(lens.longest_lead());

        let aim = target + follow.offset + self.lead;
        let slack = follow.dead_zone.abs() / 2.0;
        let focus = lens.keep_in_bounds(self.focus.max(aim - slack).min(aim + slack));

        let (gap, moved) = (self.focus - self.position, focus - self.focus);
        let gap = |axis: usize| lag(gap[axis], moved[axis], follow.smoothing, seconds);
        self.position = lens.keep_in_bounds(focus - vec2(gap(0), gap(1)));
        self.focus = focus;
    }
}

/// How far one thing lies behind another after `seconds`, in which the other moves steadily by
/// `moved`. It starts `gap` behind, and its speed is always the gap divided by `delay`.
fn lag(gap: f32, moved: f32, delay: f32, seconds: f32) -> f32 {
    if delay <= 0.0 {
        return 0.0;
    }
    let delays = seconds / delay;
    let closed = -libm::expm1f(-delays);
    let share_left_behind = if delays > 0.0 { closed / delays } else { 1.0 };
    gap * (1.0 - closed) + moved * share_left_behind
}
