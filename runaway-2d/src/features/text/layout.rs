//! Puts a text's letters on lines, around its point of alignment.
//!
//! Layout is in the entity's units and never depends on zoom, so lines do not jump as a camera moves.

use std::ops::Range;

use ab_glyph::Font as _;
use runaway::prelude::*;

use super::letters::{self, Glyph, Kind, Letter};
use super::pixel_font::Design;
use super::styles::Styles;
use super::{Text, characters, lines};
use crate::assets::Assets;
use crate::base::Rect;

/// Where the lines and letters of a [`Text`] are, from [`Text::layout`]. A text field finds its caret
/// and selection with it.
///
/// Places are in the entity's coordinates. Offsets count the bytes of [`Text::whole_string`], which
/// is just `string` for a text with no spans. Letters that are not revealed yet have their places too.
///
/// ```
/// # use runaway::prelude::*;
/// let layout = Text::new("one\ntwo").align(Align::TopLeft).layout(&Assets::new());
/// let caret = layout.caret(4);
/// assert_eq!((caret.x, caret.y), (0.0, caret.h));
/// assert_eq!(layout.offset_at(caret.center()), 4);
/// ```
#[doc(alias = "TextLayoutInfo", alias = "Galley")]
pub struct TextLayout {
    pub(super) letters: Vec<Letter>,
    pub(super) glyphs: Vec<Glyph>,
    /// There is at least one.
    pub(super) lines: Vec<Line>,
    /// The text's own comes first, and then one for each span.
    pub(super) parts: Vec<Part>,
    /// That of the text's own font.
    pub(super) design: Design,
    /// Whether it has a script that only the feature `shaping` lays out rightly.
    pub(super) lacks_shaping: bool,
    bounds: Rect,
}

/// The measures of a text's own string, or of one of its spans.
pub(super) struct Part {
    pub size: f32,
    /// How far below the baseline the top of its icon is.
    pub icon_top: f32,
}

/// One line of a [`TextLayout`].
#[derive(Clone, PartialEq, Debug)]
#[non_exhaustive]
pub struct Line {
    /// The offsets of its letters, with the spaces at its end and without the newline.
    pub bytes: Range<usize>,
    /// The room that it takes, without the spaces at its end.
    pub area: Rect,
    /// The y at which its letters stand.
    pub baseline: f32,
    /// It has at least one.
    pub(super) letters: Range<usize>,
}

impl TextLayout {
    pub(super) fn of(text: &Text, assets: &Assets) -> TextLayout {
        let styles = Styles::of(text, assets);
        let parts = styles.parts.iter().map(|style| Part {
            size: style.size,
            icon_top: (style.descent() - style.ascent() - style.size) / 2.0,
        });
        let mut layout = TextLayout {
            letters: letters::letters_of(text, &styles),
            glyphs: Vec::with_capacity(text.string.len()),
            lines: Vec::new(),
            parts: parts.collect(),
            design: styles.parts[0].typeface.font.design,
            lacks_shaping: false,
            bounds: Rect::default(),
        };
        let string = text.whole_string();
        let mut start = 0;
        while let Some(last) = layout.letters[start..].iter().position(|it| it.kind == Kind::End) {
            let paragraph = start..start + last + 1;
            start = paragraph.end;
            layout.find_glyphs(paragraph.clone(), &string, &styles);
            layout.add_lines(paragraph, &string, text.wrap);
        }
        let size = layout.stack_lines(text, &styles);
        layout.align(size, text.align.fraction());
        layout
    }

    /// Its width and height, as [`Text::measure`] gives them.
    pub fn size(&self) -> Vec2 {
        self.bounds.size()
    }

    /// The rectangle that its lines fill. An outline or a shadow is not counted.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Its lines from top to bottom. Even an empty text has one.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Only a paragraph that needs it is shaped, so the feature leaves all others as they are.
    fn find_glyphs(&mut self, paragraph: Range<usize>, string: &str, styles: &Styles) {
        let paragraph = &mut self.letters[paragraph];
        let bytes = paragraph[0].bytes.start..paragraph[paragraph.len() - 1].bytes.start;
        let needs_shaping = string[bytes].contains(characters::needs_shaping);
        #[cfg(feature = "shaping")]
        if needs_shaping {
            return super::shaping::shape(paragraph, string, styles, &mut self.glyphs);
        }
        self.lacks_shaping |= needs_shaping;
        letters::find_glyphs(paragraph, string, styles, &mut self.glyphs);
    }

    /// The lines have only a width so far.
    fn add_lines(&mut self, paragraph: Range<usize>, string: &str, wrap: Option<f32>) {
        let level = self.letters[paragraph.end - 1].level;
        let mut start = paragraph.start;
        for end in lines::line_ends(&self.letters[paragraph.clone()], string, wrap) {
            let letters = start..paragraph.start + end;
            start = letters.end;
            let line = &mut self.letters[letters.clone()];
            let area = Rect::new(0.0, 0.0, lines::place(line, level, wrap), 0.0);
            let last = &line[line.len() - 1];
            let end = if last.kind == Kind::End { last.bytes.start } else { last.bytes.end };
            self.lines.push(Line { bytes: line[0].bytes.start..end, area, baseline: 0.0, letters });
        }
    }

    /// Puts each line under the last, from y = 0, and gives the size of them all. The text's own font
    /// sets their distance, and a taller span adds to it.
    fn stack_lines(&mut self, text: &Text, styles: &Styles) -> Vec2 {
        let own = styles.parts[0];
        let face = &own.typeface.font.face;
        let (ascent, descent) = (own.ascent(), own.descent());
        let height = face.height_unscaled() * own.scale();
        let distance =
            (face.height_unscaled() + face.line_gap_unscaled()) * own.scale() * text.line_spacing;
        let (mut size, mut added) = (Vec2::ZERO, 0.0);
        for (number, line) in self.lines.iter_mut().enumerate() {
            let (mut above, mut below) = (0.0f32, 0.0f32);
            for letter in self.letters[line.letters.clone()].iter().filter(|it| it.part > 0) {
                let style = &styles.parts[letter.part];
                above = above.max(style.ascent() - ascent);
                below = below.max(style.descent() - descent);
                // Some fonts have lines that are lower than their size, and so than an icon.
                if letter.kind == Kind::Icon {
                    let Part { size, icon_top } = self.parts[letter.part];
                    above = above.max(-icon_top - ascent);
                    below = below.max(icon_top + size - descent);
                }
            }
            line.area.y = number as f32 * distance + added;
            line.area.h = height + above + below;
            line.baseline = line.area.y + ascent + above;
            added += above + below;
            size = vec2(size.x.max(line.area.w), line.area.y + line.area.h);
        }
        size
    }

    fn align(&mut self, size: Vec2, fraction: Vec2) {
        let corner = -size * fraction;
        self.bounds = Rect::new(corner.x, corner.y, size.x, size.y);
        for line in &mut self.lines {
            line.area.x = -line.area.w * fraction.x;
            line.area.y += corner.y;
            line.baseline += corner.y;
            for letter in &mut self.letters[line.letters.clone()] {
                letter.x += line.area.x;
            }
        }
    }
}

impl std::fmt::Debug for TextLayout {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("TextLayout").field("lines", &self.lines).finish_non_exhaustive()
    }
}
