//! Breaks text into lines and places its letters.
//!
//! Layout is in the entity's units and never depends on zoom, so lines do not jump as a camera moves.

use ab_glyph::{Font as _, GlyphId};
use runaway::prelude::*;

use super::{Font, Text};

const SPACES_IN_A_TAB: f32 = 4.0;

#[derive(Clone, Copy)]
pub(super) struct Letter {
    pub glyph: GlyphId,
    /// Whether the glyph is the built-in font's.
    pub built_in: bool,
    /// The start of its baseline.
    pub position: Vec2,
    advance: f32,
    line: u32,
}

/// Keeps its memory from one text to the next.
#[derive(Default)]
pub(super) struct Layout {
    /// Without white space.
    pub letters: Vec<Letter>,
}

impl Layout {
    /// Places the letters around the text's point of alignment, and gives the size of the block.
    pub fn arrange(&mut self, text: &Text, font: Option<&Font>) -> Vec2 {
        let lines = self.break_lines(text, font);
        let Font { face, em } = font.unwrap_or_else(|| Font::built_in());
        let scale = text.size / em;
        let line_height =
            (face.height_unscaled() + face.line_gap_unscaled()) * scale * text.line_spacing;
        let mut size = vec2(0.0, face.height_unscaled() * scale + (lines - 1) as f32 * line_height);
        let align = text.align.fraction();
        for line in self.letters.chunk_by_mut(|a, b| a.line == b.line) {
            let width =
                line.iter().map(|letter| letter.position.x + letter.advance).fold(0.0, f32::max);
            let baseline = face.ascent_unscaled() * scale + line[0].line as f32 * line_height;
            let shift = vec2(-width * align.x, baseline - size.y * align.y);
            line.iter_mut().for_each(|letter| letter.position += shift);
            size.x = size.x.max(width);
        }
        size
    }

    /// Gives each letter its line and its place along that, and returns the number of lines.
    fn break_lines(&mut self, text: &Text, font: Option<&Font>) -> u32 {
        let letters = &mut self.letters;
        letters.clear();
        let (mut line, mut pen, mut line_start, mut word_start) = (0, 0.0, 0, 0);
        for character in text.string.chars() {
            if character == '\n' {
                (line, pen, line_start, word_start) = (line + 1, 0.0, letters.len(), letters.len());
                continue;
            }
            if character != '\t'
                && (character.is_control()
                    || matches!(character, '\u{feff}' | '\u{200d}' | '\u{fe0f}'))
            {
                continue;
            }
            let shown = if character.is_whitespace() { ' ' } else { character };
            let own = font.filter(|font| font.face.glyph_id(shown).0 != 0);
            let Font { face, em } = own.unwrap_or_else(|| Font::built_in());
            let (glyph, built_in, scale) = (face.glyph_id(shown), own.is_none(), text.size / em);
            let advance = face.h_advance_unscaled(glyph) * scale;
            if shown == ' ' {
                pen += advance * if character == '\t' { SPACES_IN_A_TAB } else { 1.0 };
                if !matches!(character, '\u{a0}' | '\u{202f}') {
                    word_start = letters.len();
                }
                continue;
            }
            if let Some(before) =
                letters[word_start..].last().filter(|before| before.built_in == built_in)
            {
                pen += face.kern_unscaled(before.glyph, glyph) * scale;
            }
            while text.wrap.is_some_and(|width| pen + advance > width)
                && advance > 0.0
                && line_start < letters.len()
            {
                // The word moves to a new line, unless it has one to itself, and then it is cut.
                word_start = if word_start > line_start { word_start } else { letters.len() };
                let indent = letters.get(word_start).map_or(pen, |first| first.position.x);
                (line, pen, line_start) = (line + 1, pen - indent, word_start);
                for letter in &mut letters[word_start..] {
                    (letter.line, letter.position.x) = (line, letter.position.x - indent);
                }
            }
            letters.push(Letter { glyph, built_in, position: vec2(pen, 0.0), advance, line });
            pen += advance;
        }
        line + 1
    }
}
