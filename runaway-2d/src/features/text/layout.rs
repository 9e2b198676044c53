//! Breaks text into lines and places its letters.
//!
//! Layout is in the entity's units and never depends on zoom, so lines do not jump as a camera moves.

use ab_glyph::{Font as _, GlyphId};
use runaway::prelude::*;

use super::{Font, Text};

const SPACES_IN_A_TAB: f32 = 4.0;
const NO_BREAK_SPACES: [char; 2] = ['\u{a0}', '\u{202f}'];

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
    /// The letters that are drawn. White space has none.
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
            for letter in line {
                letter.position += shift;
            }
            size.x = size.x.max(width);
        }
        size
    }

    /// Gives each letter its line and its place along that, and returns the number of lines.
    fn break_lines(&mut self, text: &Text, font: Option<&Font>) -> u32 {
        self.letters.clear();
        let mut pen = Pen::default();
        for character in text.string.chars() {
            if character == '\n' {
                let next = self.letters.len();
                pen = Pen { line: pen.line + 1, x: 0.0, line_start: next, word_start: next };
                continue;
            }
            if is_invisible(character) {
                continue;
            }
            let shown = if character.is_whitespace() { ' ' } else { character };
            let own_font = font.filter(|font| font.face.glyph_id(shown).0 != 0);
            let built_in = own_font.is_none();
            let Font { face, em } = own_font.unwrap_or_else(|| Font::built_in());
            let glyph = face.glyph_id(shown);
            let scale = text.size / em;
            let advance = face.h_advance_unscaled(glyph) * scale;
            if shown == ' ' {
                pen.x += advance * if character == '\t' { SPACES_IN_A_TAB } else { 1.0 };
                if !NO_BREAK_SPACES.contains(&character) {
                    pen.word_start = self.letters.len();
                }
                continue;
            }
            if let Some(before) = self.letters[pen.word_start..].last()
                && before.built_in == built_in
            {
                pen.x += face.kern_unscaled(before.glyph, glyph) * scale;
            }
            while text.wrap.is_some_and(|width| pen.x + advance > width)
                && advance > 0.0
                && pen.line_start < self.letters.len()
            {
                self.wrap_word(&mut pen);
            }
            let position = vec2(pen.x, 0.0);
            self.letters.push(Letter { glyph, built_in, position, advance, line: pen.line });
            pen.x += advance;
        }
        pen.line + 1
    }

    /// Moves the word that is being written to a new line. One that has a line to itself is cut.
    fn wrap_word(&mut self, pen: &mut Pen) {
        if pen.word_start <= pen.line_start {
            pen.word_start = self.letters.len();
        }
        let word = &mut self.letters[pen.word_start..];
        let indent = word.first().map_or(pen.x, |first| first.position.x);
        pen.line += 1;
        pen.x -= indent;
        pen.line_start = pen.word_start;
        for letter in word {
            letter.line = pen.line;
            letter.position.x -= indent;
        }
    }
}

/// Where the next letter goes.
#[derive(Default)]
struct Pen {
    line: u32,
    x: f32,
    /// The index of the first letter of this line.
    line_start: usize,
    /// The index of the first letter of this word.
    word_start: usize,
}

fn is_invisible(character: char) -> bool {
    (character.is_control() && character != '\t') || is_default_ignorable(character)
}

/// Unicode's property `Default_Ignorable_Code_Point`. Its ranges already reserve room for characters
/// to come, and ICU would bring a game over a dozen more crates for it.
fn is_default_ignorable(character: char) -> bool {
    matches!(
        character,
        '\u{ad}'
            | '\u{34f}'
            | '\u{61c}'
            | '\u{115f}'..='\u{1160}'
            | '\u{17b4}'..='\u{17b5}'
            | '\u{180b}'..='\u{180f}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{3164}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
            | '\u{ffa0}'
            | '\u{fff0}'..='\u{fff8}'
            | '\u{1bca0}'..='\u{1bca3}'
            | '\u{1d173}'..='\u{1d17a}'
            | '\u{e0000}'..='\u{e0fff}'
    )
}
