//! The fonts and sizes of a text's parts, as far as they have loaded.

use ab_glyph::Font as _;

use super::{Font, Span, Text};
use crate::assets::{Assets, Handle};

#[derive(Clone, Copy)]
pub(super) struct Typeface<'a> {
    /// `None` is the built-in font.
    pub handle: Option<Handle<Font>>,
    pub font: &'a Font,
}

impl Typeface<'_> {
    fn built_in() -> Typeface<'static> {
        Typeface { handle: None, font: Font::built_in() }
    }

    pub fn has(&self, character: char) -> bool {
        self.font.face.glyph_id(character).0 != 0
    }
}

/// The look of a text's own string, or of one of its spans.
#[derive(Clone, Copy)]
pub(super) struct Style<'a> {
    pub typeface: Typeface<'a>,
    pub size: f32,
    pub icon_width: f32,
}

impl Style<'_> {
    /// The entity's units in one of the font's.
    pub fn scale(&self) -> f32 {
        self.size / self.typeface.font.em
    }

    /// How far its line reaches above the baseline.
    pub fn ascent(&self) -> f32 {
        self.typeface.font.face.ascent_unscaled() * self.scale()
    }

    /// How far its line reaches below the baseline.
    pub fn descent(&self) -> f32 {
        -self.typeface.font.face.descent_unscaled() * self.scale()
    }
}

pub(super) struct Styles<'a> {
    /// The text's own comes first, and then one for each span.
    pub parts: Vec<Style<'a>>,
    /// Where to look for a letter that a part's font lacks, in order.
    fallbacks: Vec<Typeface<'a>>,
}

impl<'a> Styles<'a> {
    pub fn of(text: &Text, assets: &'a Assets) -> Styles<'a> {
        let loaded = |handle| Some(Typeface { handle: Some(handle), font: assets.get(handle)? });
        let typeface = text.font.and_then(loaded).unwrap_or_else(|| Typeface::built_in());
        let of_span = |span: &Span| {
            let size = match span.size {
                Some(size) if size.is_finite() => size.max(0.0),
                Some(_) => 0.0,
                None => text.size,
            };
            let icon_width = span.icon.map_or(0.0, |icon| icon.aspect(assets) * size);
            Style { typeface: span.font.and_then(loaded).unwrap_or(typeface), size, icon_width }
        };
        let mut parts = vec![Style { typeface, size: text.size, icon_width: 0.0 }];
        parts.extend(text.spans.iter().map(of_span));
        let mut fallbacks = vec![typeface];
        fallbacks.extend(text.fallbacks.iter().copied().filter_map(loaded));
        fallbacks.push(Typeface::built_in());
        Styles { parts, fallbacks }
    }

    /// The first font of a part that `fits`.
    pub fn find(&self, part: usize, fits: impl Fn(&Typeface) -> bool) -> Option<Typeface<'a>> {
        [self.parts[part].typeface].iter().chain(&self.fallbacks).copied().find(|face| fits(face))
    }

    /// The first font of a part that has a character. If none has, the built-in one draws a box.
    pub fn typeface_for(&self, part: usize, character: char) -> Typeface<'a> {
        self.find(part, |typeface| typeface.has(character)).unwrap_or_else(|| Typeface::built_in())
    }
}
