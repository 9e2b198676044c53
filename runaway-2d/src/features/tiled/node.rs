//! An element of one of Tiled's files, shaped as in its XML, and the reading of its attributes.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use runaway::prelude::*;

use crate::base::Color;

/// No length is greater, so that sums and products of a few are finite.
const LONGEST: f32 = 1e9;

pub(super) struct Node {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Node>,
    pub text: String,
    /// The tiles of a layer or a chunk, if the file lists them one by one.
    pub gids: Vec<u32>,
    /// The path of its file under `assets/`.
    pub file: &'static str,
    pub place: Place,
}

#[derive(Clone)]
pub(super) enum Place {
    LineAndColumn(usize, usize),
    /// The JSON parser tells no lines, so this has words, such as ", layer `Things`, object 12".
    Within(Arc<str>),
}

impl Node {
    pub fn new(tag: &str, file: &'static str, place: Place) -> Node {
        let (attributes, children, text, gids) = Default::default();
        Node { tag: tag.into(), attributes, children, text, gids, file, place }
    }

    pub fn place(&self) -> String {
        match &self.place {
            Place::LineAndColumn(line, column) => format!("{}:{line}:{column}", self.file),
            Place::Within(words) => format!("{}{words}", self.file),
        }
    }

    /// A message about it, with its place.
    pub fn error(&self, problem: impl Display) -> String {
        format!("{}: {problem}", self.place())
    }

    pub fn child(&self, tag: &str) -> Option<&Node> {
        self.children.iter().find(|child| child.tag == tag)
    }

    pub fn all(&self, tag: &'static str) -> impl Iterator<Item = &Node> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    /// About how many bytes it takes, with all that is inside it.
    pub fn weight(&self) -> usize {
        let attributes = self.attributes.iter().map(|(name, value)| name.len() + value.len());
        let inside: usize = attributes.chain(self.children.iter().map(Node::weight)).sum();
        size_of::<Node>() + self.text.len() + self.gids.len() * size_of::<u32>() + inside
    }

    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        self.attributes.retain(|(known, _)| known != name);
        self.attributes.push((name.into(), value.into()));
    }

    /// An empty attribute is the same as none.
    pub fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(known, _)| known == name)?;
        Some(value.as_str()).filter(|value| !value.is_empty())
    }

    pub fn string(&self, name: &str) -> String {
        self.get(name).unwrap_or_default().into()
    }

    /// Tiled 1.9 writes `class` for objects and tiles, and the versions before and after it `type`.
    pub fn class_or_type(&self) -> Option<&str> {
        self.get("class").or(self.get("type"))
    }

    /// An attribute as `parse` reads it. `wanted` says what that takes.
    pub fn parsed<T>(
        &self,
        name: &str,
        wanted: impl Display,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, String> {
        let Some(text) = self.get(name) else { return Ok(None) };
        let wrong = || self.error(format_args!("`{name}` is `{}`; write {wanted}", shown(text)));
        parse(text.trim()).map(Some).ok_or_else(wrong)
    }

    pub fn number(&self, name: &str) -> Result<Option<f32>, String> {
        self.parsed(name, "a number from -1e9 to 1e9", number)
    }

    /// Two numbers, each of which is `default` if it is left out.
    pub fn pair(&self, x: &str, y: &str, default: f32) -> Result<Vec2, String> {
        Ok(vec2(self.number(x)?.unwrap_or(default), self.number(y)?.unwrap_or(default)))
    }

    pub fn whole<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<Option<T>, String>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let wanted = format_args!("a whole number from {} to {}", range.start(), range.end());
        self.parsed(name, wanted, |text| {
            T::try_from(text.parse().ok()?).ok().filter(|number| range.contains(number))
        })
    }

    /// A whole number that must be there.
    pub fn required<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<T, String>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        self.whole(name, range)?.ok_or_else(|| self.lacks(name))
    }

    pub fn lacks(&self, name: &str) -> String {
        self.error(format_args!(
            "this `{}` has no `{name}`; save the file again in Tiled",
            self.tag
        ))
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>, String> {
        self.parsed(name, "`true` or `false`", flag)
    }

    pub fn color(&self, name: &str) -> Result<Option<Color>, String> {
        self.parsed(name, "a colour as `#rrggbb` or `#aarrggbb`", color)
    }

    /// The value that goes with the attribute's word. The first is the default.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<T, String> {
        let words = std::fmt::from_fn(|f| {
            let words: Vec<&str> = choices.iter().map(|(word, _)| *word).collect();
            write!(f, "one of `{}`", words.join("`, `"))
        });
        let find = |text: &str| choices.iter().find(|(word, _)| *word == text);
        Ok(self.parsed(name, words, find)?.unwrap_or(&choices[0]).1)
    }
}

pub(super) fn number(text: &str) -> Option<f32> {
    text.parse().ok().filter(|number: &f32| number.abs() <= LONGEST)
}

pub(super) fn flag(text: &str) -> Option<bool> {
    match text {
        "1" | "true" => Some(true),
        "0" | "false" => Some(false),
        _ => None,
    }
}

/// Tiled puts the alpha first.
pub(super) fn color(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let bits = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
    match digits.len() {
        6 => Some(Color::hex(bits)),
        8 => Some(Color::hex(bits & 0xff_ffff).with_alpha((bits >> 24) as f32 / 255.0)),
        _ => None,
    }
}

/// As much of a text as fits in a message.
pub(super) fn shown(text: &str) -> &str {
    &text[..text.floor_char_boundary(60)]
}
