//! Text on entities.

mod caret;
mod characters;
mod drawer;
mod font;
mod glyphs;
mod layout;
mod layouts;
mod letters;
mod lines;
mod markup;
mod pixel_font;
mod raster;
mod reveal;
#[cfg(feature = "shaping")]
mod shaping;
mod snapping;
mod span;
mod styles;

use std::borrow::Cow;

pub use font::Font;
pub use layout::{Line, TextLayout};
pub(crate) use layouts::Layouts;
pub use reveal::Reveal;
pub(crate) use reveal::type_letters;
use runaway::prelude::*;
use serde::{Deserialize, Serialize};
pub use span::{Icon, Span};

use self::drawer::TextDrawer;
use crate::assets::{Assets, Handle};
use crate::base::{Color, Sampling};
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
    pub(crate) fn fraction(self) -> Vec2 {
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

/// A border around each letter of a [`Text`]. It fades with the text, and is not measured.
#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias = "stroke")]
pub struct Outline {
    /// Its colour; black by default.
    pub color: Color,
    /// How far it reaches from a letter, in the entity's units; 1 by default. It is drawn no wider
    /// than half of the letter's size.
    pub width: f32,
}

impl Default for Outline {
    fn default() -> Outline {
        Outline { color: Color::BLACK, width: 1.0 }
    }
}

/// Draws text at the entity's place. The module [`text`](crate::text) has its further parts.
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
    /// What it says, before any spans. A newline starts a new line. It is never read as markup.
    pub string: String,
    /// By default it is the built-in font, which also supplies the letters that this one lacks.
    pub font: Option<Handle<Font>>,
    /// The font's size in the entity's units; 20 by default.
    pub size: f32,
    /// Its colour; white by default.
    pub color: Color,
    /// The point of it that sits at the entity's position; the centre by default.
    pub align: Align,
    /// If set, lines break by Unicode's rules to stay within this width. A longer word is cut.
    pub wrap: Option<f32>,
    /// A factor on the font's own distance between lines.
    pub line_spacing: f32,
    /// The colour of a copy behind it, a sixteenth of its size down and to the right. That copy
    /// fades with the text, and is not measured.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shadow: Option<Color>,
    /// A border around each letter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outline: Option<Outline>,
    /// What follows the string, each part with a look of its own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub spans: Vec<Span>,
    /// The fonts that supply the letters that its own font lacks, in the order in which they are
    /// tried. The built-in font comes last.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fallbacks: Vec<Handle<Font>>,
    /// If set, only its first letters show.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reveal: Option<Reveal>,
    /// `Pixelated` gives its letters hard edges, on whole pixels. By default they have those if the
    /// font is a pixel font and [the game's sampling](crate::Game::sampling) is `Pixelated`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sampling: Option<Sampling>,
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
            outline: None,
            spans: Vec::new(),
            fallbacks: Vec::new(),
            reveal: None,
            sampling: None,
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

    /// Sets [`outline`](Self::outline).
    #[must_use]
    pub fn outline(self, color: Color, width: f32) -> Text {
        Text { outline: Some(Outline { color, width }), ..self }
    }

    /// Adds a [`Span`], an [`Icon`] or a plain string to [`spans`](Self::spans).
    #[must_use]
    pub fn span(mut self, span: impl Into<Span>) -> Text {
        self.spans.push(span.into());
        self
    }

    /// Adds a font to [`fallbacks`](Self::fallbacks), by its handle or its path.
    #[must_use]
    pub fn fallback(mut self, font: impl Into<Handle<Font>>) -> Text {
        self.fallbacks.push(font.into());
        self
    }

    /// Sets [`sampling`](Self::sampling).
    #[must_use]
    pub fn sampling(self, sampling: Sampling) -> Text {
        Text { sampling: Some(sampling), ..self }
    }

    /// Its string and those of its spans, joined. An icon is the character U+FFFC there.
    pub fn whole_string(&self) -> Cow<'_, str> {
        if self.spans.is_empty() {
            Cow::Borrowed(&self.string)
        } else {
            self.pieces().map(|piece| piece.string).collect()
        }
    }

    /// Loads its fonts and icons, as drawing it does. Call this to measure it before then.
    pub fn load(&self, assets: &mut Assets) {
        let of_spans = self.spans.iter().filter_map(|span| span.font.as_ref());
        for &font in self.font.iter().chain(&self.fallbacks).chain(of_spans) {
            assets.get_or_load(font);
        }
        for icon in self.spans.iter().filter_map(|span| span.icon) {
            icon.load(assets);
        }
    }

    /// Its width and height in the entity's units. Until its font has loaded, the built-in one is
    /// measured.
    pub fn measure(&self, assets: &Assets) -> Vec2 {
        self.layout(assets).size()
    }

    /// Where its lines and letters are, with the fonts and icons that have [loaded](Self::load).
    pub fn layout(&self, assets: &Assets) -> TextLayout {
        TextLayout::of(self, assets)
    }

    fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        let of_spans = self.spans.iter().zip(1..).flat_map(|(span, part)| {
            let icon = span.icon.map(|_| Piece { part, string: characters::ICON, is_icon: true });
            icon.into_iter().chain([Piece { part, string: &span.string, is_icon: false }])
        });
        [Piece { part: 0, string: &self.string, is_icon: false }].into_iter().chain(of_spans)
    }
}

/// A string or an icon of a text. No letter reaches from one piece into the next.
struct Piece<'a> {
    /// 0 is the text's own string, and 1 its first span.
    part: usize,
    string: &'a str,
    is_icon: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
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

impl From<&String> for Text {
    fn from(string: &String) -> Text {
        Text::new(string)
    }
}
