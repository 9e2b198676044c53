//! Edits one line of text: the caret, the selection, and what each key does to them.
//!
//! Offsets count bytes, and stop only between letters as a reader sees them.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use crate::features::ui::identity::Id;
use crate::input::{Input, Key};

/// However few letters it makes, a field holds no more bytes than this for each. Marks can be piled on a
/// letter without end.
const BYTES_A_LETTER: usize = 32;

#[derive(Clone, Copy)]
pub(in crate::features::ui) enum Reach {
    Letter,
    Word,
    Line,
}

#[derive(Clone, Copy)]
pub(in crate::features::ui) enum Edit {
    Type(char),
    Move { reach: Reach, is_forward: bool, extends: bool },
    MoveTo { offset: usize, extends: bool },
    Erase { reach: Reach, is_forward: bool },
    SelectAll,
    Copy,
    Cut,
}

impl Edit {
    pub const ERASE_LAST: Edit = Edit::Erase { reach: Reach::Letter, is_forward: false };

    /// Control and Command both work on every system, so a recording means the same on all.
    pub fn of_key(key: Key, input: &Input) -> Option<Edit> {
        let extends = input.down([Key::LeftShift, Key::RightShift]);
        let has_alt = input.down([Key::LeftAlt, Key::RightAlt]);
        let has_control = input.down([Key::LeftControl, Key::RightControl]);
        let has_command = input.down([Key::LeftSuper, Key::RightSuper]);
        let is_shortcut = (has_control && !has_alt) || has_command;
        let reach = match (has_command, has_control || has_alt) {
            (true, _) => Reach::Line,
            (false, true) => Reach::Word,
            (false, false) => Reach::Letter,
        };
        Some(match key {
            Key::Left | Key::Right => Edit::Move { reach, is_forward: key == Key::Right, extends },
            Key::Home | Key::End => {
                Edit::Move { reach: Reach::Line, is_forward: key == Key::End, extends }
            }
            Key::Backspace | Key::Delete => Edit::Erase { reach, is_forward: key == Key::Delete },
            // A shortcut goes by the letter, wherever that is on the keyboard.
            _ => match input.key_labels().get(key).filter(|_| is_shortcut)? {
                'A' => Edit::SelectAll,
                'C' => Edit::Copy,
                'X' => Edit::Cut,
                _ => return None,
            },
        })
    }
}

#[derive(Clone, Copy)]
pub(in crate::features::ui) struct Editing {
    pub field: Id,
    pub caret: usize,
    /// The other end of the selection.
    anchor: usize,
    /// How far the text is moved left.
    pub shift: f32,
    pub last_change: f64,
}

impl Editing {
    pub fn at_end(field: Id, text: &str, time: f64) -> Editing {
        Editing { field, caret: text.len(), anchor: text.len(), shift: 0.0, last_change: time }
    }

    pub fn selection(&self) -> Range<usize> {
        self.caret.min(self.anchor)..self.caret.max(self.anchor)
    }

    /// The game may have changed the text since the last frame.
    pub fn fit(&mut self, text: &str) {
        self.caret = text.floor_char_boundary(self.caret);
        self.anchor = text.floor_char_boundary(self.anchor);
    }

    /// Returns the text that is to go on the clipboard, if any.
    pub fn apply(&mut self, edit: Edit, text: &mut String, most_letters: usize) -> Option<String> {
        let selection = self.selection();
        match edit {
            Edit::Type(letter) => {
                let mut typed = text.clone();
                typed.replace_range(selection.clone(), letter.encode_utf8(&mut [0; 4]));
                if typed.len() <= most_letters.saturating_mul(BYTES_A_LETTER)
                    && typed.graphemes(true).count() <= most_letters
                {
                    *text = typed;
                    self.move_to(selection.start + letter.len_utf8(), false);
                }
            }
            Edit::Move { reach: Reach::Letter, is_forward, extends: false }
                if !selection.is_empty() =>
            {
                self.move_to(if is_forward { selection.end } else { selection.start }, false);
            }
            Edit::Move { reach, is_forward, extends } => {
                self.move_to(self.reached(text, reach, is_forward), extends)
            }
            Edit::MoveTo { offset, extends } => {
                self.move_to(text.floor_char_boundary(offset), extends)
            }
            Edit::Erase { reach, is_forward } => {
                if selection.is_empty() {
                    self.move_to(self.reached(text, reach, is_forward), true);
                }
                self.take_selected(text);
            }
            Edit::SelectAll => (self.anchor, self.caret) = (0, text.len()),
            Edit::Copy | Edit::Cut if selection.is_empty() => {}
            Edit::Copy => return Some(text[selection].to_string()),
            Edit::Cut => return Some(self.take_selected(text)),
        }
        None
    }

    fn move_to(&mut self, offset: usize, extends: bool) {
        self.caret = offset;
        if !extends {
            self.anchor = offset;
        }
    }

    fn take_selected(&mut self, text: &mut String) -> String {
        let selection = self.selection();
        self.move_to(selection.start, false);
        text.drain(selection).collect()
    }

    fn reached(&self, text: &str, reach: Reach, is_forward: bool) -> usize {
        let pieces: Vec<(usize, &str)> = match reach {
            Reach::Letter => text.grapheme_indices(true).collect(),
            Reach::Word => text.unicode_word_indices().collect(),
            Reach::Line => Vec::new(),
        };
        if is_forward {
            let mut ends = pieces.iter().map(|(start, piece)| start + piece.len());
            ends.find(|&end| end > self.caret).unwrap_or(text.len())
        } else {
            pieces.iter().map(|&(start, _)| start).rfind(|&start| start < self.caret).unwrap_or(0)
        }
    }
}
