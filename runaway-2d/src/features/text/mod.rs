//! Text on entities.

mod drawer;
mod font;
mod glyphs;
mod layout;

pub use font::Font;
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use self::drawer::TextDrawer;
use self::layout::Layout;
use crate::assets::{Assets, Handle};
use crate::base::Color;
use crate::plugin::Setup;

pub(crate) fn install(setup: &mut Setup) {
    setup.register::<Text>();
    setup.draw(TextDrawer::default());
}

/// The point of a block of text that sits at its position. Its lines line up on that side.
///
/// ```
/// # use runaway::prelude::*;
/// let score = (Transform::at(790.0, 10.0), Text::new("1200").align(Align::TopRight));
/// ```
#[doc(alias = "Justify", alias = "TextAnchor", alias = "HorizontalAlignment")]
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Align {
    /// The top left corner.
    TopLeft,
    /// The middle of the top edge.
    Top,
    /// The top right corner.
    TopRight,
    /// The middle of the left edge.
    Left,
    /// The centre.
    #[default]
    Center,
    /// The middle of the right edge.
    Right,
    /// The bottom left corner.
    BottomLeft,
    /// The middle of the bottom edge.
    Bottom,
    /// The bottom right corner.
    BottomRight,
}

impl Align {
    /// From (0, 0) top left to (1, 1) bottom right.
    fn fraction(self) -> Vec2 {
        match self {
            Align::TopLeft => vec2(0.0, 0.0),
            Align::Top => vec2(0.5, 0.0),
            Align::TopRight => vec2(1.0, 0.0),
            Align::Left => vec2(0.0, 0.5),
            Align::Center => vec2(0.5, 0.5),
            Align::Right => vec2(1.0, 0.5),
            Align::BottomLeft => vec2(0.0, 1.0),
            Align::Bottom => vec2(0.5, 1.0),
            Align::BottomRight => vec2(1.0, 1.0),
        }
    }
}

/// Draws text at the entity's place. It is laid out left to right, with kerning and no shaping.
///
/// ```
/// # use runaway::prelude::*;
/// # let mut world = World::new();
/// world.spawn((Transform::at(10.0, 10.0), Text::new("Score: 0").size(32.0).align(Align::TopLeft)));
/// ```
#[derive(Component, Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias = "Text2d", alias = "Label", alias = "TextMesh")]
pub struct Text {
    /// What it says. A newline starts a new line.
    pub string: String,
    /// By default it is the built-in font, which also supplies the letters that this one lacks.
    pub font: Option<Handle<Font>>,
    /// The font's size in the entity's units; 20 by default.
    pub size: f32,
    /// Its colour; white by default.
    pub color: Color,
    /// The point of it that sits at the entity's position; the centre by default.
    pub align: Align,
    /// If set, lines break at spaces to stay within this width. A longer word is cut.
    pub wrap: Option<f32>,
    /// A factor on the font's own distance between lines.
    pub line_spacing: f32,
    /// The colour of a copy behind it, a sixteenth of its size down and to the right. That copy
    /// fades with the text, and is not measured.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shadow: Option<Color>,
}

impl Default for Text {
    fn default() -> Text {
        Text::new("")
    }
}

impl Text {
    /// White text of size 20 in the built-in font, centred.
    pub fn new(string: impl Into<String>) -> Text {
        Text {
            string: string.into(),
            font: None,
            size: 20.0,
            color: Color::WHITE,
            align: Align::Center,
            wrap: None,
            line_spacing: 1.0,
            shadow: None,
        }
    }

    /// Sets [`font`](Self::font), by its handle or its path.
    #[must_use]
    pub fn font(self, font: impl Into<Handle<Font>>) -> Text {
        Text { font: Some(font.into()), ..self }
    }

    /// Sets [`size`](Self::size).
    #[must_use]
    pub fn size(self, size: f32) -> Text {
        Text { size, ..self }
    }

    /// Sets [`color`](Self::color).
    #[must_use]
    pub fn color(self, color: Color) -> Text {
        Text { color, ..self }
    }

    /// Sets [`align`](Self::align).
    #[must_use]
    pub fn align(self, align: Align) -> Text {
        Text { align, ..self }
    }

    /// Sets [`wrap`](Self::wrap).
    #[must_use]
    pub fn wrap(self, width: f32) -> Text {
        Text { wrap: Some(width), ..self }
    }

    /// Sets [`line_spacing`](Self::line_spacing).
    #[must_use]
    pub fn line_spacing(self, line_spacing: f32) -> Text {
        Text { line_spacing, ..self }
    }

    /// Sets [`shadow`](Self::shadow).
    #[must_use]
    pub fn shadow(self, color: Color) -> Text {
        Text { shadow: Some(color), ..self }
    }

    /// Its width and height in the entity's units. Until its font has loaded, the built-in one is
    /// measured.
    pub fn measure(&self, assets: &Assets) -> Vec2 {
        Layout::default().arrange(self, self.font.and_then(|font| assets.get(font)))
    }
}

impl From<&str> for Text {
    fn from(string: &str) -> Text {
        Text::new(string)
    }
}

impl From<String> for Text {
    fn from(string: String) -> Text {
        Text::new(string)
    }
}
