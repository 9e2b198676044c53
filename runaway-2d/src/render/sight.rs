//! What a scene's cameras can see.

use runaway::prelude::*;

use super::frame::PassData;
use super::quad::Limits;
use crate::base::Rect;
use crate::screen::Screen;
use crate::space::PlacedCamera;

/// By how many pixels of the window a thing may be larger than its bounds, as a soft edge makes it.
const BOUNDS_SLACK: f32 = 2.0;

/// What one camera can see, and how closely.
#[derive(Clone, Copy)]
pub(super) struct Sight<'a> {
    pub placed: &'a PlacedCamera,
    /// The part of the world that it shows.
    pub visible: Rect,
    /// How many pixels of the window one unit of the world covers.
    pub density: f32,
    pub world_to_window: Affine2,
}

impl<'a> Sight<'a> {
    /// `None` if the camera fills no pixel of the window.
    pub fn of(placed: &'a PlacedCamera, screen: &Screen) -> Option<Sight<'a>> {
        let pass = PassData::new(placed, screen)?;
        let density =
            placed.camera.zoom.abs() * (screen.area().size() / screen.size()).max_element();
        let world_to_window = pass.world_to_window;
        Some(Sight { placed, visible: pass.visible(), density, world_to_window })
    }

    /// What a thing's bounds must touch for it to be worth painting.
    pub fn limits_for_bounds(&self) -> Limits {
        let slack = Vec2::splat(BOUNDS_SLACK / self.density);
        Limits::of(Rect::from_corners(self.visible.min() - slack, self.visible.max() + slack))
    }
}
