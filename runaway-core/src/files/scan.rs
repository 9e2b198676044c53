//! Cuts a text at its brackets and commas into slices, for ron to read one by one.
//!
//! The keys of a file are only known at run time, and each value's type depends on its key, which a
//! serde visitor handles badly. Cutting first also gives every error its true place, and refuses
//! deep nesting before anything recurses.

use std::borrow::Cow;

use super::error::{Fault, place, shortened};
use super::{MAX_DEPTH, advice};
use crate::hash::Map;

/// A range of bytes in a text.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) struct Slice {
    start: u32,
    end: u32,
}

impl Slice {
    pub fn new(start: usize, end: usize) -> Slice {
        Slice { start: start as u32, end: end as u32 }
    }

    pub fn at(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn of(self, text: &str) -> &str {
        &text[self.start as usize..self.end as usize]
    }
}

#[derive(Clone, Copy)]
pub(super) struct Field {
    pub key: Slice,
    pub value: Slice,
}

pub(super) struct Scanner<'t> {
    text: &'t str,
    at: usize,
    /// How many brackets are open around `at`.
    depth: usize,
}

pub(super) fn is_name(letter: char) -> bool {
    // Accents that are stored apart from their letters are not alphanumeric.
    letter.is_alphanumeric() || letter == '_' || ('\u{300}'..='\u{36f}').contains(&letter)
}

impl<'t> Scanner<'t> {
    pub fn new(text: &'t str, at: usize, depth: usize) -> Scanner<'t> {
        Scanner { text, at, depth }
    }

    fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    #[cold]
    fn expected(&self, what: &str) -> Fault {
        let found = match self.rest().chars().next() {
            None => "the end of the text".into(),
            Some('“' | '”' | '„' | '‘' | '’') => "a curly quote; use a plain `\"`".into(),
            Some(odd) if !odd.is_ascii_graphic() && !odd.is_alphanumeric() => {
                format!(
                    "the character U+{:04X}; delete it, or type a plain one in its place",
                    u32::from(odd)
                )
            }
            Some(letter) => format!("`{letter}`"),
        };
        Fault::new(self.at, format_args!("expected {what}, found {found}"))
    }

    /// Skips white space and comments.
    pub fn skip_blanks(&mut self) -> Result<(), Fault> {
        loop {
            match self.peek() {
                Some(b' ' | b'\n' | b'\t' | 0x0b | 0x0c) => self.at += 1,
                Some(b'/') if self.comment()? => {}
                _ => return Ok(()),
            }
        }
    }

    /// Skips a comment, and returns whether there was one.
    fn comment(&mut self) -> Result<bool, Fault> {
        let bytes = self.text.as_bytes();
        let start = self.at;
        if self.rest().starts_with("//") {
            self.at += self.rest().find('\n').unwrap_or(self.rest().len());
        } else if self.rest().starts_with("/*") {
            let mut at = start + 2;
            let mut open_comments = 1usize;
            while open_comments != 0 {
                match bytes.get(at..at + 2) {
                    Some(b"/*") => {
                        open_comments += 1;
                        at += 2;
                    }
                    Some(b"*/") => {
                        open_comments -= 1;
                        at += 2;
                    }
                    Some(_) => at += 1,
                    None => return Err(Fault::new(start, "this comment never ends; add `*/`")),
                }
            }
            self.at = at;
        }
        Ok(self.at != start)
    }

    pub fn is_at_end(&mut self) -> Result<bool, Fault> {
        self.skip_blanks()?;
        Ok(self.peek().is_none())
    }

    pub fn end(&mut self) -> Result<(), Fault> {
        if self.is_at_end()? { Ok(()) } else { Err(self.expected("the end of the text")) }
    }

    /// Skips the `#![enable(..)]` lines. They may only name extensions that are always on.
    pub fn header(&mut self) -> Result<(), Fault> {
        self.skip_blanks()?;
        while self.rest().starts_with("#!") {
            let len = self.rest().find(']').map_or(0, |end| end + 1);
            let mut words = self.rest()[..len].split(|letter| !is_name(letter));
            if len == 0
                || !words
                    .all(|word| matches!(word, "" | "enable" | "implicit_some" | "unwrap_newtypes"))
            {
                let problem = "only `implicit_some` and `unwrap_newtypes` can be enabled, and always are; remove this line";
                return Err(Fault::new(self.at, problem));
            }
            self.at += len;
            self.skip_blanks()?;
        }
        Ok(())
    }

    /// Skips a name, which may be empty.
    pub fn name(&mut self) -> Slice {
        let is_raw = self.rest().starts_with("r#");
        let is_name = |letter| is_name(letter) || is_raw && matches!(letter, '-' | '+' | '.');
        if is_raw {
            self.at += "r#".len();
        }
        let start = self.at;
        self.at += self.rest().find(|letter| !is_name(letter)).unwrap_or(self.rest().len());
        Slice::new(start, self.at)
    }

    /// Skips a string or a character, from its opening quote.
    fn quoted(&mut self) -> Result<(), Fault> {
        let bytes = self.text.as_bytes();
        let start = self.at;
        let hashes = bytes[..start].iter().rev().take_while(|&&byte| byte == b'#').count();
        let quote = bytes[start];
        let is_raw = bytes[..start - hashes].ends_with(b"r");
        let mut at = start + 1;
        while let Some(&byte) = bytes.get(at) {
            at += if byte == b'\\' && !is_raw { 2 } else { 1 };
            if byte == quote {
                let wanted = if is_raw { hashes } else { 0 };
                let closing_hashes =
                    bytes[at..].iter().take(wanted).take_while(|&&byte| byte == b'#').count();
                if closing_hashes == wanted {
                    self.at = at + wanted;
                    return Ok(());
                }
            }
        }
        Err(Fault::new(start, format_args!("this `{}` is never closed", quote as char)))
    }

    /// Skips one value, up to the comma, colon or closing bracket after it.
    pub fn value(&mut self) -> Result<Slice, Fault> {
        let bytes = self.text.as_bytes();
        let start = self.at;
        // The position of each bracket that is open.
        let mut open = [0u32; MAX_DEPTH];
        let mut depth = 0;
        let mut end = start;
        // What may follow a finished value is left for the caller, who knows what to expect.
        let mut is_finished = false;
        while let Some(&byte) = bytes.get(self.at) {
            match byte {
                b' ' | b'\n' | b'\t' | 0x0b | 0x0c => {
                    self.at += 1;
                    continue;
                }
                b'/' if self.comment()? => continue,
                b',' | b':' | b')' | b']' | b'}' if depth == 0 => break,
                // After a space, only a `(` continues a value, as in `Name (..)`.
                _ if depth == 0
                    && (is_finished || end != start && end != self.at && byte != b'(') =>
                {
                    break;
                }
                b'(' | b'[' | b'{' => {
                    if self.depth + depth >= MAX_DEPTH {
                        return Err(Fault::new(
                            self.at,
                            format_args!("brackets nest more than {MAX_DEPTH} deep here"),
                        ));
                    }
                    open[depth] = self.at as u32;
                    depth += 1;
                    self.at += 1;
                }
                b')' | b']' | b'}' => {
                    depth -= 1;
                    if byte != closer(bytes[open[depth] as usize]) {
                        return Err(self.unclosed(open[depth] as usize));
                    }
                    is_finished = depth == 0;
                    self.at += 1;
                }
                b'"' | b'\'' => self.quoted()?,
                b'!'..=b'~' => self.at += 1,
                _ => match self.rest().chars().next().filter(|&letter| is_name(letter)) {
                    Some(letter) => self.at += letter.len_utf8(),
                    None => return Err(self.expected("a value")),
                },
            }
            end = self.at;
        }
        match depth {
            0 if end == start => Err(self.expected("a value")),
            0 => Ok(Slice::new(start, end)),
            _ => Err(self.unclosed(open[depth - 1] as usize)),
        }
    }

    #[cold]
    fn unclosed(&self, opened: usize) -> Fault {
        let bracket = self.text.as_bytes()[opened];
        let opener = bracket as char;
        let closer = closer(bracket) as char;
        self.expected(&format!(
            "`{closer}` to close the `{opener}` at {}",
            place(self.text, opened)
        ))
    }

    /// Reads items between brackets, with commas between them and perhaps after the last.
    pub fn list(
        &mut self,
        bracket: u8,
        what: &str,
        mut item: impl FnMut(&mut Self) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let opened = self.at;
        if !self.eat(bracket) {
            return Err(self.expected(&format!("`{}` to start {what}", bracket as char)));
        }
        self.depth += 1;
        loop {
            self.skip_blanks()?;
            if self.eat(closer(bracket)) {
                self.depth -= 1;
                return Ok(());
            } else if matches!(self.peek(), None | Some(b')' | b']' | b'}')) {
                return Err(self.unclosed(opened));
            }
            item(self)?;
            self.skip_blanks()?;
            if !self.eat(b',') && !matches!(self.peek(), None | Some(b')' | b']' | b'}')) {
                return Err(self.expected(&format!("`,` or `{}`", closer(bracket) as char)));
            }
        }
    }

    pub fn colon(&mut self) -> Result<(), Fault> {
        self.skip_blanks()?;
        if self.eat(b':') { self.skip_blanks() } else { Err(self.expected("`:` and a value")) }
    }

    /// Reads `(key: .., key: ..)`. `value` is given the key, and must move past the value.
    pub fn keys(
        &mut self,
        what: &str,
        mut value: impl FnMut(&mut Self, Slice) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        self.list(b'(', what, |scanner| {
            let key = scanner.name();
            if key.of(scanner.text).is_empty() {
                return Err(scanner.expected(match scanner.peek() {
                    Some(b'(') => "a name, or a `)` before this",
                    _ => "a name without quotes",
                }));
            }
            scanner.skip_blanks()?;
            if scanner.peek() != Some(b':') {
                let advice = advice::for_key(key.of(scanner.text), scanner.rest());
                return Err(scanner.expected("`:` and a value").advised(advice));
            }
            scanner.colon()?;
            value(scanner, key)
        })
    }

    /// Finds a key that is written twice in a map, at any depth of a value. A map would keep only
    /// the second, and say nothing. Any other fault is left for ron.
    pub fn repeated_key(text: &str, value: Slice) -> Option<Fault> {
        if !value.of(text).contains('{') {
            return None;
        }
        let mut scanner = Scanner::new(text, value.at(), 0);
        scanner.name();
        scanner.skip_blanks().ok()?;
        let bracket = scanner.peek().filter(|byte| b"([{".contains(byte))?;
        let mut keys = Map::default();
        let mut found = None;
        _ = scanner.list(bracket, "", |scanner| {
            let mut item = scanner.value()?;
            if bracket == b'{'
                && let Some(first) = keys.insert(item.of(text), item.at())
            {
                let what = format_args!("the key `{}`", shortened(item.of(text)));
                found = Some(Fault::twice(text, what, first, item.at()));
            } else {
                scanner.skip_blanks()?;
                if scanner.peek() == Some(b':') {
                    scanner.colon()?;
                    item = scanner.value()?;
                }
                found = Scanner::repeated_key(text, item);
            }
            // Any error ends the list.
            if found.is_some() { Err(Fault::new(0, "")) } else { Ok(()) }
        });
        found
    }

    /// Appends the fields of `(key: value, ..)`.
    pub fn fields(&mut self, what: &str, fields: &mut Vec<Field>) -> Result<(), Fault> {
        self.keys(what, |scanner, key| {
            fields.push(Field { key, value: scanner.value()? });
            Ok(())
        })
    }

    pub fn text(&self) -> &'t str {
        self.text
    }

    pub fn position(&self) -> usize {
        self.at
    }
}

fn closer(bracket: u8) -> u8 {
    match bracket {
        b'(' => b')',
        b'[' => b']',
        _ => b'}',
    }
}

/// The contents of a string, such as an id.
pub(super) fn string(text: &str, slice: Slice) -> Result<Cow<'_, str>, Fault> {
    let written = slice.of(text);
    match written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(plain) if !plain.contains(['\\', '"']) => Ok(Cow::Borrowed(plain)),
        _ => ron::from_str(written).map(Cow::Owned).map_err(|_| {
            Fault::new(
                slice.at(),
                format_args!("expected a name in double quotes, found `{}`", shortened(written)),
            )
        }),
    }
}
