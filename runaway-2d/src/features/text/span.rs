//! Parts of a text that have a look of their own, and icons among its letters.

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Font, is_default};
use crate::assets::{Assets, Atlas, FrameId, Grid, Handle, Image};
use crate::base::Color;

/// A part of a [`Text`](crate::Text) with its own colour, font or size, or an icon. What it does not
/// set, it takes from the text.
///
/// ```
/// # use runaway::prelude::*;
/// use runaway::text::Span;
///
/// let hint = Text::new("Take the ")
///     .span(Span::new("gold key ").color(Color::YELLOW))
///     .span(Span::icon("key.png"))
///     .span(" to the gate.");
/// ```
#[derive(Clone, Default, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias = "TextSpan", alias = "TextSection", alias = "RichText")]
pub struct Span {
    /// A picture that comes before the string, and counts as one letter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub icon: Option<Icon>,
    /// What it says.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub string: String,
    /// The colour of its letters, and the tint of its icon. It fades with the text's colour.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<Color>,
    /// Its font. The text's fonts supply the letters that this one lacks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub font: Option<Handle<Font>>,
    /// The size of its font and the height of its icon. A line grows to hold it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<f32>,
}

impl Span {
    /// A span that looks like the rest of its text.
    pub fn new(string: impl Into<String>) -> Span {
        Span { string: string.into(), ..Span::default() }
    }

    /// A span of one picture, given as an [`Icon`] or by the path or handle of an image.
    pub fn icon(icon: impl Into<Icon>) -> Span {
        Span { icon: Some(icon.into()), ..Span::default() }
    }

    /// Sets [`color`](Self::color).
    #[must_use]
    pub fn color(self, color: Color) -> Span {
        Span { color: Some(color), ..self }
    }

    /// Sets [`font`](Self::font), by its handle or its path.
    #[must_use]
    pub fn font(self, font: impl Into<Handle<Font>>) -> Span {
        Span { font: Some(font.into()), ..self }
    }

    /// Sets [`size`](Self::size).
    #[must_use]
    pub fn size(self, size: f32) -> Span {
        Span { size: Some(size), ..self }
    }
}

impl From<&str> for Span {
    fn from(string: &str) -> Span {
        Span::new(string)
    }
}

impl From<String> for Span {
    fn from(string: String) -> Span {
        Span::new(string)
    }
}

impl From<Icon> for Span {
    fn from(icon: Icon) -> Span {
        Span::icon(icon)
    }
}

/// A picture among the letters of a text. It is as high as the font's size, and keeps its shape.
///
/// ```
/// # use runaway::prelude::*;
/// use runaway::text::Icon;
///
/// let prompt = Text::new("Press ").span(Icon::atlas("buttons.json", "south")).span(" to jump");
/// ```
#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Icon {
    /// The image.
    #[serde(skip_serializing_if = "has_no_path")]
    pub image: Handle<Image>,
    /// If set, it shows a frame of this in place of the image.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub atlas: Option<Handle<Atlas>>,
    /// If set, it shows one cell of the image.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<Grid>,
    /// The frame of the atlas, or the cell of the grid. A wrong one is logged, and a placeholder drawn.
    #[serde(skip_serializing_if = "is_default")]
    pub frame: FrameId,
}

fn has_no_path(image: &Handle<Image>) -> bool {
    image.path().is_empty()
}

impl Default for Icon {
    /// An icon of no image, which leaves a square gap.
    fn default() -> Icon {
        Icon::new("")
    }
}

impl Icon {
    /// A whole image, given by its handle or its path.
    pub fn new(image: impl Into<Handle<Image>>) -> Icon {
        Icon { image: image.into(), atlas: None, grid: None, frame: FrameId::default() }
    }

    /// A frame of an atlas, by index or by name.
    pub fn atlas(atlas: impl Into<Handle<Atlas>>, frame: impl Into<FrameId>) -> Icon {
        Icon { atlas: Some(atlas.into()), frame: frame.into(), ..Icon::default() }
    }

    /// A cell of a grid over an image.
    pub fn cell(image: impl Into<Handle<Image>>, grid: Grid, index: usize) -> Icon {
        Icon { grid: Some(grid), frame: index.into(), ..Icon::new(image) }
    }

    /// Loads what [`aspect`](Self::aspect) reads.
    pub(super) fn load(&self, assets: &mut Assets) {
        match self.atlas {
            Some(atlas) => _ = assets.get_or_load(atlas),
            None if has_no_path(&self.image) => {}
            None => _ = assets.get_or_load(self.image),
        }
    }

    /// Its width for a height of one. It is square while its size is not known.
    pub(super) fn aspect(&self, assets: &Assets) -> f32 {
        let size = match (self.atlas, self.grid) {
            (Some(atlas), _) => {
                assets.get(atlas).and_then(|atlas| Some(atlas.frame(self.frame).ok()?.size))
            }
            (None, Some(grid)) => Some(vec2(grid.w.into(), grid.h.into())),
            (None, None) => assets.get(self.image).map(|image| image.size().as_vec2()),
        };
        size.filter(|size| size.y > 0.0).map_or(1.0, |size| size.x / size.y)
    }
}

impl<T: Into<Handle<Image>>> From<T> for Icon {
    fn from(image: T) -> Icon {
        Icon::new(image)
    }
}
