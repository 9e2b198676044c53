//! Breaks a paragraph into lines, and places each line's letters side by side.

use unicode_linebreak::linebreaks;

use super::letters::{Kind, Letter};
#[cfg(feature = "shaping")]
use super::shaping::visual_order;

/// The index after the last letter of each line. Spaces at a line's end hang over its width.
pub(super) fn line_ends(paragraph: &[Letter], string: &str, wrap: Option<f32>) -> Vec<usize> {
    let mut ends = Vec::new();
    if let Some(width) = wrap {
        let may_start_line = break_opportunities(paragraph, string);
        let mut start = 0;
        while let Some(length) = overflow(&paragraph[start..], &may_start_line[start..], width) {
            start += length;
            ends.push(start);
        }
    }
    ends.push(paragraph.len());
    ends
}

/// For each letter, whether Unicode allows a line to start with it.
fn break_opportunities(paragraph: &[Letter], string: &str) -> Vec<bool> {
    let (start, end) = (paragraph[0].bytes.start, paragraph[paragraph.len() - 1].bytes.start);
    let mut breaks = linebreaks(&string[start..end]).map(|(offset, _)| start + offset).peekable();
    let may_start_line = |letter: &Letter| {
        while breaks.next_if(|&offset| offset < letter.bytes.start).is_some() {}
        breaks.peek() == Some(&letter.bytes.start) && !letter.is_joined
    };
    paragraph.iter().map(may_start_line).collect()
}

/// How many of the letters the first line takes, unless all fit. It takes at least one that is drawn.
fn overflow(letters: &[Letter], may_start_line: &[bool], width: f32) -> Option<usize> {
    let (mut x, mut has_ink) = (0.0, false);
    let mut last_opportunity = None;
    // Where to cut a word that has a line to itself.
    let mut last_cut = None;
    for (index, letter) in letters.iter().enumerate() {
        if has_ink && !letter.is_joined {
            last_cut = Some(index);
            let before = &letters[index - 1];
            let hyphen_fits = before.kind != Kind::SoftHyphen || x + before.width <= width;
            if may_start_line[index] && hyphen_fits {
                last_opportunity = Some(index);
            }
        }
        if letter.kind == Kind::SoftHyphen {
            continue;
        }
        if index > 0 {
            x += letter.kerning;
        }
        x += letter.width;
        if letter.is_drawn() && letter.width > 0.0 && x > width && last_cut.is_some() {
            return last_opportunity.or(last_cut);
        }
        has_ink |= letter.is_drawn();
    }
    None
}

/// Gives the letters of a line their `x`, from 0, and returns its width. `level` is the paragraph's.
pub(super) fn place(line: &mut [Letter], level: u8, wrap: Option<f32>) -> f32 {
    settle_soft_hyphens(line, wrap);
    line[0].kerning = 0.0;
    let length = line.iter().rposition(Letter::is_drawn).map_or(0, |last| last + 1);
    let (words, hanging) = line.split_at_mut(length);
    let (mut x, mut width) = (0.0, 0.0f32);
    for index in visual_order(words) {
        let letter = &mut words[index];
        letter.x = x + letter.kerning;
        x = letter.x + letter.width;
        width = width.max(x);
    }
    let mut left = 0.0;
    for letter in hanging {
        letter.level = level;
        if letter.is_right_to_left() {
            left -= letter.width;
            letter.x = left;
        } else {
            letter.x = x;
            x += letter.width;
        }
    }
    width
}

/// One at the end of a line shows if there is room, which there is unless a word was cut there.
fn settle_soft_hyphens(line: &mut [Letter], wrap: Option<f32>) {
    let (mut x, last) = (-line[0].kerning, line.len() - 1);
    for (index, letter) in line.iter_mut().enumerate() {
        if letter.kind == Kind::SoftHyphen {
            if index == last && wrap.is_some_and(|width| x + letter.width <= width) {
                letter.kind = Kind::Ink;
            } else {
                (letter.kind, letter.width) = (Kind::Invisible, 0.0);
            }
        }
        x = x + letter.kerning + letter.width;
    }
}

#[cfg(not(feature = "shaping"))]
fn visual_order(line: &[Letter]) -> std::ops::Range<usize> {
    0..line.len()
}
