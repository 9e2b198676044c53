//! Cuts a text into letters, and finds the glyphs of those that need no shaping.

use std::ops::Range;

use ab_glyph::{Font as _, GlyphId};
use runaway::prelude::*;
use unicode_segmentation::UnicodeSegmentation;

use super::characters::{self, SOFT_HYPHEN};
use super::pixel_font::Design;
use super::styles::{Styles, Typeface};
use super::{Font, Text};
use crate::assets::Handle;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Ink,
    Icon,
    Space,
    Invisible,
    /// It becomes ink if a line ends with it, and is otherwise invisible.
    SoftHyphen,
    /// The end of a paragraph: a newline, or an empty letter after the whole text.
    End,
}

/// A grapheme cluster, or an icon.
pub(super) struct Letter {
    pub kind: Kind,
    /// Where it is in the text's whole string.
    pub bytes: Range<usize>,
    /// 0 is the text's own string, and 1 its first span.
    pub part: usize,
    pub glyphs: Range<usize>,
    /// The gap before it, unless it starts a line.
    pub kerning: f32,
    pub width: f32,
    /// Its left edge.
    pub x: f32,
    /// Its level in Unicode's bidirectional algorithm.
    pub level: u8,
    /// Whether it shares a glyph with the letter before it, as in a ligature.
    pub is_joined: bool,
}

impl Letter {
    fn new(kind: Kind, bytes: Range<usize>, part: usize) -> Letter {
        let (kerning, width, x) = (0.0, 0.0, 0.0);
        Letter { kind, bytes, part, glyphs: 0..0, kerning, width, x, level: 0, is_joined: false }
    }

    pub fn is_drawn(&self) -> bool {
        matches!(self.kind, Kind::Ink | Kind::Icon)
    }

    pub fn is_right_to_left(&self) -> bool {
        self.level % 2 == 1
    }
}

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    /// `None` is the built-in font.
    pub font: Option<Handle<Font>>,
    pub design: Design,
    pub id: GlyphId,
    /// From the left end of its letter's baseline.
    pub offset: Vec2,
}

impl Glyph {
    pub fn new(typeface: Typeface, id: GlyphId, offset: Vec2) -> Glyph {
        Glyph { font: typeface.handle, design: typeface.font.design, id, offset }
    }
}

/// Letters that have no glyphs or places yet. The last is always an [`End`](Kind::End).
pub(super) fn letters_of(text: &Text, styles: &Styles) -> Vec<Letter> {
    let mut letters = Vec::with_capacity(text.string.len() + 1);
    let mut start = 0;
    for piece in text.pieces() {
        for grapheme in piece.string.graphemes(true) {
            let mut letter =
                Letter::new(kind_of(grapheme), start..start + grapheme.len(), piece.part);
            if piece.is_icon {
                letter.kind = Kind::Icon;
                letter.width = styles.parts[piece.part].icon_width;
            }
            start = letter.bytes.end;
            letters.push(letter);
        }
    }
    letters.push(Letter::new(Kind::End, start..start, 0));
    letters
}

fn kind_of(grapheme: &str) -> Kind {
    if grapheme.ends_with(characters::ends_line) {
        Kind::End
    } else if grapheme == SOFT_HYPHEN {
        Kind::SoftHyphen
    } else if characters::shown_characters(grapheme).any(|character| character != ' ') {
        Kind::Ink
    } else if characters::shown_characters(grapheme).next().is_some() {
        Kind::Space
    } else {
        Kind::Invisible
    }
}

/// Gives each character of a paragraph its own glyph, with kerning.
pub(super) fn find_glyphs(
    paragraph: &mut [Letter],
    string: &str,
    styles: &Styles,
    glyphs: &mut Vec<Glyph>,
) {
    // The glyph to kern against, and its size.
    let mut before: Option<(Glyph, f32)> = None;
    for letter in paragraph {
        let characters = match letter.kind {
            Kind::Ink | Kind::Space => &string[letter.bytes.clone()],
            Kind::SoftHyphen => "-",
            Kind::Invisible => continue,
            Kind::Icon | Kind::End => {
                before = None;
                continue;
            }
        };
        let size = styles.parts[letter.part].size;
        let first_glyph = glyphs.len();
        for character in characters.chars().filter(|&each| !characters::is_invisible(each)) {
            let shown = characters::as_shown(character);
            let typeface = styles.typeface_for(letter.part, shown);
            let face = &typeface.font.face;
            let (id, scale) = (face.glyph_id(shown), size / typeface.font.em);
            if shown == ' ' {
                before = before.filter(|_| characters::is_no_break_space(character));
            } else if letter.kind == Kind::SoftHyphen {
                glyphs.push(Glyph::new(typeface, id, Vec2::ZERO));
            } else {
                let kerning = before
                    .filter(|&(glyph, its_size)| glyph.font == typeface.handle && its_size == size)
                    .map_or(0.0, |(glyph, _)| face.kern_unscaled(glyph.id, id) * scale);
                if glyphs.len() == first_glyph {
                    letter.kerning = kerning;
                } else {
                    letter.width += kerning;
                }
                let glyph = Glyph::new(typeface, id, vec2(letter.width, 0.0));
                glyphs.push(glyph);
                before = Some((glyph, size));
            }
            letter.width +=
                face.h_advance_unscaled(id) * scale * characters::width_factor(character);
        }
        letter.glyphs = first_glyph..glyphs.len();
    }
}
