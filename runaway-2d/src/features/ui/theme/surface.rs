//! The background of a panel or a widget.

use serde::Deserialize;

use crate::assets::{Handle, Image};
use crate::base::{Color, Rect};
use crate::features::shape::Shape;
use crate::features::sprite::{Borders, Sprite};
use crate::render::Canvas;

/// A shadow is this many faint shapes, each larger than the last.
const SHADOW_STEPS: u8 = 4;

/// The background of a panel or a widget: a box with round corners, or a nine-slice picture.
///
/// ```
/// use runaway::prelude::*;
/// use runaway::ui::Surface;
///
/// let flat = Surface::new(Color::BLUE).radius(4.0).border(Color::WHITE, 1.0);
/// let wooden = Surface::image("wood.png", 6);
/// ```
#[derive(Clone, Copy, PartialEq, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias = "StyleBox")]
pub struct Surface {
    /// Its colour, or the tint of its picture; white by default.
    pub color: Color,
    /// The radius of its corners.
    pub radius: f32,
    /// The colour of a line inside its edge.
    pub border: Color,
    /// The thickness of that line; 0 by default.
    pub border_width: f32,
    /// How far its shadow reaches; 0 by default.
    pub shadow: f32,
    /// If set, this picture is drawn in place of the box.
    pub image: Option<Handle<Image>>,
    /// The borders of that picture, which keep their thickness.
    pub nine_slice: Borders,
}

impl Default for Surface {
    fn default() -> Surface {
        Surface::new(Color::WHITE)
    }
}

impl Surface {
    /// Nothing at all.
    pub const NONE: Surface = Surface::new(Color::TRANSPARENT);

    /// A plain box.
    pub const fn new(color: Color) -> Surface {
        Surface {
            color,
            radius: 0.0,
            border: Color::WHITE,
            border_width: 0.0,
            shadow: 0.0,
            image: None,
            nine_slice: Borders::NONE,
        }
    }

    /// A picture, with borders as for [`Sprite::nine_slice`].
    pub fn image(image: impl Into<Handle<Image>>, borders: impl Into<Borders>) -> Surface {
        Surface { image: Some(image.into()), nine_slice: borders.into(), ..Surface::default() }
    }

    /// Sets [`radius`](Self::radius).
    #[must_use]
    pub fn radius(self, radius: f32) -> Surface {
        Surface { radius, ..self }
    }

    /// Sets [`border`](Self::border) and [`border_width`](Self::border_width).
    #[must_use]
    pub fn border(self, color: Color, width: f32) -> Surface {
        Surface { border: color, border_width: width, ..self }
    }

    /// Sets [`shadow`](Self::shadow).
    #[must_use]
    pub fn shadow(self, shadow: f32) -> Surface {
        Surface { shadow, ..self }
    }

    /// Draws it over an area, as a widget of your own may want to.
    pub fn draw(&self, area: Rect, canvas: &mut Canvas) {
        if let Some(image) = self.image {
            let sprite = Sprite::new(image).nine_slice(self.nine_slice).tint(self.color);
            return canvas.draw(area.center(), sprite.size(area.w, area.h));
        }
        let shape = |extra: f32, color: Color| {
            let (w, h) = (area.w + extra * 2.0, area.h + extra * 2.0);
            if self.radius > 0.0 {
                Shape::rounded_rect(w, h, self.radius + extra, color).antialias(true)
            } else {
                Shape::rect(w, h, color).antialias(false)
            }
        };
        if self.shadow > 0.0 {
            let center = area.center().with_y(area.center().y + self.shadow / 2.0);
            for step in 1..=SHADOW_STEPS {
                let extra = self.shadow * f32::from(step) / f32::from(SHADOW_STEPS);
                canvas.draw(center, shape(extra, Color::BLACK.with_alpha(0.07 * self.color.a)));
            }
        }
        if self.color.a > 0.0 {
            canvas.draw(area.center(), shape(0.0, self.color));
        }
        if self.border_width > 0.0 && self.border.a > 0.0 {
            canvas.draw(area.center(), shape(0.0, self.border).outline(self.border_width));
        }
    }

    pub(in crate::features::ui) fn faded(self, opacity: f32) -> Surface {
        let fade = |color: Color| color.with_alpha(color.a * opacity);
        Surface { color: fade(self.color), border: fade(self.border), ..self }
    }
}
