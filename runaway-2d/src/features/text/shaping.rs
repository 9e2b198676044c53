//! Finds the glyphs and directions of scripts whose letters join, change places or run from right
//! to left.

use ab_glyph::GlyphId;
use harfrust::{Buffer, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};
use runaway::prelude::*;
use unicode_bidi::{BidiInfo, Level};

use super::characters;
use super::letters::{Glyph, Kind, Letter};
use super::styles::{Styles, Typeface};

/// A font as the shaper reads it, which is `None` if it cannot.
#[derive(Clone)]
pub(super) struct Tables(Option<harfrust::Font>);

impl Tables {
    pub fn of(file: &[u8]) -> Tables {
        Tables(harfrust::Font::new(file.to_vec(), 0))
    }
}

impl std::fmt::Debug for Tables {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Tables")
    }
}

/// What letters must share to be shaped together. Colour is not part of it, so that a word stays
/// joined across spans.
#[derive(Clone, Copy)]
struct Run<'a> {
    typeface: Typeface<'a>,
    size: f32,
    level: u8,
    script: Option<Script>,
}

impl PartialEq for Run<'_> {
    fn eq(&self, other: &Run) -> bool {
        let key = |run: &Run| (run.typeface.handle, run.size, run.level, run.script);
        key(self) == key(other)
    }
}

/// Gives the letters of a paragraph their levels, glyphs and widths.
pub(super) fn shape(
    paragraph: &mut [Letter],
    string: &str,
    styles: &Styles,
    glyphs: &mut Vec<Glyph>,
) {
    find_levels(paragraph, string);
    let runs = runs_of(paragraph, string, styles);
    let mut shaper = Shaper::default();
    let mut start = 0;
    for same in runs.chunk_by(|a, b| a == b) {
        if let Some(run) = &same[0] {
            let letters = &mut paragraph[start..start + same.len()];
            shaper.fill(run, letters, string);
            if shaper.shape(run).is_some() {
                take_glyphs(&shaper.buffer, run, letters, string, glyphs);
            }
        }
        start += same.len();
    }
}

/// The paragraph's own level goes to its last letter.
fn find_levels(paragraph: &mut [Letter], string: &str) {
    let [letters @ .., end] = paragraph else { return };
    let start = letters.first().unwrap_or(end).bytes.start;
    let bidi = BidiInfo::new(&string[start..end.bytes.start], None);
    end.level = bidi.paragraphs.first().map_or(0, |first| first.level.number());
    for letter in letters {
        letter.level = bidi.levels[letter.bytes.start - start].number();
    }
}

/// The run of each letter. Icons and the paragraph's end have none.
fn runs_of<'a>(paragraph: &[Letter], string: &str, styles: &Styles<'a>) -> Vec<Option<Run<'a>>> {
    let mut runs: Vec<Option<Run>> = Vec::with_capacity(paragraph.len());
    for letter in paragraph {
        let grapheme = &string[letter.bytes.clone()];
        let before = runs.last().copied().flatten();
        let shown = || characters::shown_characters(grapheme);
        let has_all = |typeface: &Typeface| shown().all(|character| typeface.has(character));
        // A space stays in the font of the words around it, so that they make one run.
        let typeface = (before.map(|run| run.typeface))
            .filter(|typeface| letter.kind != Kind::Ink && has_all(typeface))
            .or_else(|| styles.find(letter.part, has_all))
            .unwrap_or_else(|| styles.typeface_for(letter.part, shown().next().unwrap_or(' ')));
        let script = script_of(grapheme).or(before.and_then(|run| run.script));
        let run =
            Run { typeface, size: styles.parts[letter.part].size, level: letter.level, script };
        runs.push((!matches!(letter.kind, Kind::Icon | Kind::End)).then_some(run));
    }
    runs
}

/// Spaces, digits and punctuation have none of their own.
fn script_of(grapheme: &str) -> Option<Script> {
    let mut scripts = grapheme.chars().map(|character| harfrust::unicode::script(character.into()));
    scripts.find(|script| ![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(script))
}

#[derive(Default)]
struct Shaper<'a> {
    buffer: Buffer,
    /// Making a plan costs more than shaping a word, and a paragraph has few kinds of run.
    plans: Vec<(Run<'a>, ShapePlan)>,
}

impl<'a> Shaper<'a> {
    /// Each character's cluster is the index of its letter.
    fn fill(&mut self, run: &Run, letters: &[Letter], string: &str) {
        self.buffer.clear();
        for (index, letter) in letters.iter().enumerate() {
            let grapheme = string[letter.bytes.clone()].chars();
            for character in grapheme.filter(|&each| !each.is_control() || each == '\t') {
                self.buffer.push(characters::as_shown(character).into(), index as u32);
            }
        }
        self.buffer.set_pre_context(&string[..letters[0].bytes.start]);
        self.buffer.set_post_context(&string[letters[letters.len() - 1].bytes.end..]);
        self.buffer.set_script(run.script);
        self.buffer.set_direction(match letters[0].is_right_to_left() {
            true => Direction::RightToLeft,
            false => Direction::LeftToRight,
        });
    }

    /// Turns the buffer's characters into glyphs, unless the font is too damaged for that.
    fn shape(&mut self, run: &Run<'a>) -> Option<()> {
        let font = run.typeface.font.tables().0.as_ref()?;
        let plan = self.plans.iter().rposition(|(known, _)| known == run).unwrap_or_else(|| {
            let plan = ShapePlan::new(font, self.buffer.direction(), run.script, None, &[]);
            self.plans.push((*run, plan));
            self.plans.len() - 1
        });
        let options = ShapeOptions::new().plan(Some(&self.plans[plan].1));
        harfrust::shape(&ShaperFont::new(font), &mut self.buffer, options).ok()
    }
}

fn take_glyphs(
    buffer: &Buffer,
    run: &Run,
    letters: &mut [Letter],
    string: &str,
    glyphs: &mut Vec<Glyph>,
) {
    let scale = run.size / run.typeface.font.em;
    // The glyphs come from left to right, whichever way the letters run.
    let shaped: Vec<_> = buffer.glyph_infos().iter().zip(buffer.glyph_positions()).collect();
    let mut clusters: Vec<_> = shaped.chunk_by(|a, b| a.0.cluster == b.0.cluster).collect();
    clusters.sort_by_key(|cluster| cluster[0].0.cluster);
    for (number, cluster) in clusters.iter().enumerate() {
        let (first_glyph, mut width) = (glyphs.len(), 0.0);
        for (info, place) in *cluster {
            let offset =
                vec2(width + place.x_offset as f32 * scale, -place.y_offset as f32 * scale);
            glyphs.push(Glyph::new(run.typeface, GlyphId(info.glyph_id as u16), offset));
            width += place.x_advance as f32 * scale;
        }
        let end = clusters.get(number + 1).map_or(letters.len(), |next| next[0].0.cluster as usize);
        let sharers = &mut letters[cluster[0].0.cluster as usize..end];
        share(sharers, width, first_glyph, glyphs, string);
    }
}

/// Gives the glyphs from `first_glyph` on to the first of the letters that they stand for. Those
/// share the width, so that a caret can stand inside a ligature.
fn share(
    letters: &mut [Letter],
    width: f32,
    first_glyph: usize,
    glyphs: &mut [Glyph],
    string: &str,
) {
    let takes_room = |letter: &Letter| matches!(letter.kind, Kind::Ink | Kind::Space);
    let each = width / letters.iter().filter(|letter| takes_room(letter)).count() as f32;
    for (number, letter) in letters.iter_mut().filter(|letter| takes_room(letter)).enumerate() {
        let character = string[letter.bytes.clone()].chars().next().unwrap_or(' ');
        letter.width = each * characters::width_factor(character);
        letter.is_joined = number > 0;
        if number == 0 {
            letter.glyphs = first_glyph..glyphs.len();
            if letter.is_right_to_left() {
                glyphs[first_glyph..].iter_mut().for_each(|glyph| glyph.offset.x -= width - each);
            }
        }
    }
}

/// The indices of a line's letters, from left to right.
pub(super) fn visual_order(line: &[Letter]) -> Vec<usize> {
    let levels: Vec<Level> = line.iter().map(|letter| letter.level.into()).collect();
    BidiInfo::reorder_visual(&levels)
}
