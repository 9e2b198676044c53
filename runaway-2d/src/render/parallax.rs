//! Makes an entity seem far away or close by, and repeats it to fill the view.

use std::ops::RangeInclusive;

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::base::Rect;

/// The most copies of one thing that one camera draws.
const MOST_COPIES: f32 = 4096.0;

/// Makes an entity and its descendants scroll slower or faster than the world, for each camera by itself.
///
/// Only the picture moves: [`Placements`](crate::Placements), colliders and `#[draw]` functions do not.
///
/// ```
/// # use runaway::prelude::*;
/// use runaway::effects::Parallax;
///
/// # let mut world = World::new();
/// let far_away = Parallax::new(0.25, 0.1).repeat_x();
/// world.spawn((Transform::at(0.0, 200.0), Sprite::new("hills.png"), far_away, Layer(-2)));
/// ```
#[derive(Component, Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias = "Parallax2D", alias = "ParallaxLayer", alias = "scroll_scale")]
pub struct Parallax {
    /// How fast it scrolls along each axis. At 1 it moves with the world, and at 0 with the camera.
    pub factor: Vec2,
    /// A camera that is centred on this point of the world shows it in its true place. By default that
    /// is the entity's position.
    pub origin: Option<Vec2>,
    /// Whether it repeats to the left and right without end.
    pub repeat_x: bool,
    /// Whether it repeats up and down without end.
    pub repeat_y: bool,
    /// How far apart the copies are, in units of the world. By default each thing repeats at its own size.
    pub period: Option<Vec2>,
}

impl Default for Parallax {
    fn default() -> Parallax {
        Parallax::new(1.0, 1.0)
    }
}

impl Parallax {
    /// With this [`factor`](Self::factor) along x and y, and no repeating.
    pub const fn new(x: f32, y: f32) -> Parallax {
        Parallax {
            factor: vec2(x, y),
            origin: None,
            repeat_x: false,
            repeat_y: false,
            period: None,
        }
    }

    /// Sets [`origin`](Self::origin).
    #[must_use]
    pub const fn origin(self, origin: Vec2) -> Parallax {
        Parallax { origin: Some(origin), ..self }
    }

    /// Sets [`repeat_x`](Self::repeat_x).
    #[must_use]
    pub const fn repeat_x(self) -> Parallax {
        Parallax { repeat_x: true, ..self }
    }

    /// Sets [`repeat_y`](Self::repeat_y).
    #[must_use]
    pub const fn repeat_y(self) -> Parallax {
        Parallax { repeat_y: true, ..self }
    }

    /// Sets [`period`](Self::period).
    #[must_use]
    pub const fn period(self, w: f32, h: f32) -> Parallax {
        Parallax { period: Some(vec2(w, h)), ..self }
    }

    /// How far from its true place a camera that is centred on `camera` shows it, if its entity is at
    /// `position`. Subtract this from the pointer's place to find what is under it.
    pub fn shift(&self, position: Vec2, camera: Vec2) -> Vec2 {
        (camera - self.origin.unwrap_or(position)) * (Vec2::ONE - self.factor)
    }

    /// How far each copy that touches `visible` lies from the thing, whose `bounds` are in the world.
    /// The error is a message.
    pub(super) fn copies(
        &self,
        bounds: Rect,
        visible: Rect,
    ) -> Result<impl Iterator<Item = Vec2> + use<>, &'static str> {
        let period = self.period.unwrap_or(bounds.size()).abs();
        let first = ((visible.min() - bounds.max()) / period).ceil();
        let last = ((visible.max() - bounds.min()) / period).floor();
        let along = |repeats, first, last| if repeats { first..=last } else { 0.0..=0.0 };
        let columns = along(self.repeat_x, first.x, last.x);
        let rows = along(self.repeat_y, first.y, last.y);
        let count = |range: &RangeInclusive<f32>| range.end() - range.start() + 1.0;
        let (across, down) = (count(&columns), count(&rows));
        if !(0.0..=MOST_COPIES).contains(&(across * down)) {
            return Err(
                "a `Parallax` would need more than 4096 copies to fill the view, and is not \
                drawn; give it a larger `period`, or a larger picture",
            );
        }
        let first = vec2(*columns.start(), *rows.start());
        let cell = move |number: u32| uvec2(number % across as u32, number / across as u32);
        Ok((0..(across * down) as u32).map(move |number| (first + cell(number).as_vec2()) * period))
    }
}
