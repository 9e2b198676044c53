//! Goes between offsets in a text and places in its layout.

use std::ops::Range;

use runaway::prelude::*;

use super::layout::{Line, TextLayout};
use super::letters::Letter;
use crate::base::{Rect, sort_by};

impl TextLayout {
    /// Where a caret stands before the letter at this offset: a rectangle with no width, as high as
    /// the line. An offset inside a letter counts as its start, and one past the text as its end.
    #[doc(alias = "cursor")]
    pub fn caret(&self, offset: usize) -> Rect {
        let letter = &self.letters[self.letter_at(offset)];
        let line = self.lines[self.line_at(offset)].area;
        let x = if letter.is_right_to_left() { letter.x + letter.width } else { letter.x };
        Rect::new(x, line.y, 0.0, line.h)
    }

    /// The offset at which a click on this point puts the caret. That is always on the nearest line,
    /// so beyond the end of a wrapped line it is before the line's last letter, usually a space.
    #[doc(alias = "hit_test")]
    pub fn offset_at(&self, point: Vec2) -> usize {
        let line = nearest(&self.lines, point.y, |line| (line.area.y, line.area.h));
        let letters = &self.letters[self.lines[line].letters.clone()];
        let index = nearest(letters, point.x, |letter| (letter.x, letter.width));
        let letter = &letters[index];
        let is_past = (point.x > letter.x + letter.width / 2.0) != letter.is_right_to_left();
        if is_past && index + 1 < letters.len() { letter.bytes.end } else { letter.bytes.start }
    }

    /// The index in [`lines`](Self::lines) of the line that has the caret of this offset.
    pub fn line_at(&self, offset: usize) -> usize {
        let letter = self.letter_at(offset);
        self.lines.partition_point(|line| line.letters.end <= letter)
    }

    /// The offset one letter later, or that of the end.
    pub fn next_offset(&self, offset: usize) -> usize {
        self.letters[self.letter_at(offset)].bytes.end
    }

    /// The offset one letter earlier, or 0.
    pub fn previous_offset(&self, offset: usize) -> usize {
        let end = self.letters[self.letters.len() - 1].bytes.end;
        self.letters[self.letter_at(offset.min(end).saturating_sub(1))].bytes.start
    }

    /// The rectangles that cover the letters that start between these offsets. There is one for each
    /// line, or more where a line runs in both directions.
    pub fn selection(&self, offsets: Range<usize>) -> Vec<Rect> {
        let is_selected = |letter: &&Letter| offsets.contains(&letter.bytes.start);
        let mut areas = Vec::new();
        for Line { area, letters, .. } in &self.lines {
            let mut letters: Vec<&Letter> = self.letters[letters.clone()].iter().collect();
            letters.retain(|letter| letter.width > 0.0);
            sort_by(&mut letters, |a, b| a.x.total_cmp(&b.x));
            for run in letters.split(|letter| !is_selected(letter)) {
                if let (Some(first), Some(last)) = (run.first(), run.last()) {
                    areas.push(Rect::new(first.x, area.y, last.x + last.width - first.x, area.h));
                }
            }
        }
        areas
    }

    fn letter_at(&self, offset: usize) -> usize {
        self.letters.partition_point(|letter| letter.bytes.start <= offset) - 1
    }
}

/// The index of the item whose stretch, a start and a length, is nearest. The later wins a tie.
fn nearest<T>(items: &[T], place: f32, stretch: impl Fn(&T) -> (f32, f32)) -> usize {
    // Far from the text, all distances would round to the same.
    let ends = items.iter().map(&stretch).map(|(start, length)| (start, start + length));
    let (least, most) = ends.fold((f32::MAX, f32::MIN), |a, b| (a.0.min(b.0), a.1.max(b.1)));
    let place = place.max(least).min(most);
    let distance = |&index: &usize| {
        let (start, length) = stretch(&items[index]);
        // Edges that should meet may be a rounding error apart.
        ((start - place).max(place - (start + length)) - (most - least) * 1e-6).max(0.0)
    };
    (0..items.len()).rev().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
}
