//! The UI's units, and the sizes that follow from the theme.

use runaway::prelude::*;

use super::{Theme, Ui};
use crate::base::Rect;
use crate::screen::{ScaleMode, Screen};

/// Without a scale from the theme, the view is at least this large in the UI's units.
const USUAL_VIEW: Vec2 = vec2(560.0, 600.0);

/// Below this, the usual text would be less than 9 pixels high.
const SMALLEST_SCALE: f32 = 0.45;

#[derive(Clone, Copy)]
pub(super) struct Metrics {
    /// Design pixels for each unit.
    pub scale: f32,
    pub view: Vec2,
    /// The step that edges snap to, in units: a pixel of the window, or of the theme's pixel art.
    pub pixel: f32,
    is_pixel_art: bool,
}

impl Default for Metrics {
    fn default() -> Metrics {
        Metrics { scale: 1.0, view: vec2(800.0, 600.0), pixel: 1.0, is_pixel_art: false }
    }
}

impl Metrics {
    fn of(theme: &Theme, screen: &Screen) -> Metrics {
        let density = screen.area().h / screen.size().y;
        let fitting =
            (screen.size() / USUAL_VIEW).min_element().max(SMALLEST_SCALE / density.min(1.0));
        let chosen = theme.scale.filter(|scale| *scale > 0.0 && scale.is_finite());
        let scale = chosen.unwrap_or(fitting);
        let is_pixel_art = chosen.is_some() && screen.scale_mode() == ScaleMode::PixelPerfect;
        let density = if is_pixel_art { density.min(1.0) } else { density };
        Metrics {
            scale,
            view: screen.size() / scale,
            pixel: (scale * density).recip(),
            is_pixel_art,
        }
    }

    pub fn snap(&self, point: Vec2) -> Vec2 {
        (point / self.pixel).round() * self.pixel
    }

    pub fn snap_rect(&self, area: Rect) -> Rect {
        Rect::from_corners(self.snap(area.min()), self.snap(area.max()))
    }

    /// A thickness or a text size in whole pixels, and at least one.
    pub fn whole(&self, length: f32) -> f32 {
        (length / self.pixel).round().max(1.0) * self.pixel
    }

    pub fn to_design(self, area: Rect) -> Rect {
        Rect::from_corners(area.min() * self.scale, area.max() * self.scale)
    }
}

impl Ui {
    pub(super) fn fit(&mut self, screen: &Screen) {
        self.metrics = Metrics::of(&self.theme, screen);
    }

    /// A multiple of the theme's text size, so that widgets grow with their text.
    pub(super) fn em(&self, count: f32) -> f32 {
        self.theme.text_size * count
    }

    /// The size of tooltips and of sliders' numbers. A pixel font is only even at the size that it was made for.
    pub(super) fn small_text_size(&self) -> f32 {
        self.em(if self.metrics.is_pixel_art { 1.0 } else { 0.85 })
    }

    /// The height of a button or a row of settings.
    pub(super) fn row_height(&self) -> f32 {
        self.em(1.8)
    }

    /// The width of the part of a setting that holds its slider, choice or text.
    pub(super) fn control_width(&self) -> f32 {
        self.em(9.0)
    }

    /// The room that a scroll bar takes.
    pub(super) fn bar_room(&self) -> f32 {
        self.em(0.6)
    }

    /// Moves a value on its way to a target, over the theme's time for a change.
    pub(super) fn easing(&self) -> f32 {
        if self.theme.transition > 0.0 {
            (self.dt * 2.0 / self.theme.transition).min(1.0)
        } else {
            1.0
        }
    }
}

pub(super) fn moved(area: Rect, by: Vec2) -> Rect {
    Rect::new(area.x + by.x, area.y + by.y, area.w, area.h)
}

pub(super) fn grown(area: Rect, by: f32) -> Rect {
    Rect::from_center(area.center(), (area.size() + by * 2.0).max(Vec2::ZERO))
}

/// The part that two rectangles share, which has no size if they are apart.
pub(super) fn shared(a: Rect, b: Rect) -> Rect {
    let min = a.min().max(b.min());
    Rect::from_corners(min, a.max().min(b.max()).max(min))
}
