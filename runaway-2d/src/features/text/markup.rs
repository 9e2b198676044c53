//! Reads tags such as `[color=#ff0000]` into spans.

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::{Icon, Span, Text};
use crate::assets::FrameId;

impl Text {
    /// Text from a string with tags, for lines that come from a file of dialogue or translations.
    /// No other call reads tags, so what a player has typed is safe in [`Text::new`] and in a [`Span`].
    ///
    /// | Tag | Gives |
    /// |---|---|
    /// | `[color=#ffd700]…[/color]` | a colour, as `#RRGGBB` or `#RRGGBBAA` |
    /// | `[font=bold.ttf]…[/font]` | a font |
    /// | `[size=32]…[/size]` | a size |
    /// | `[icon=key.png]` | an image |
    /// | `[icon=items.json#key]` | a frame of an atlas, by name or by index |
    /// | `[[` | one `[` |
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// use runaway::text::Span;
    ///
    /// let line = Text::from_markup("Mind the [color=#ff0000]lava[/color]!")?;
    /// assert_eq!(line, Text::new("Mind the ").span(Span::new("lava").color(Color::RED)).span("!"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a tag is unknown, has a wrong value, or is not closed in the right order.
    #[doc(alias = "bbcode", alias = "rich_text")]
    pub fn from_markup(markup: &str) -> runaway::Result<Text> {
        let mut reader = Reader::default();
        let mut rest = markup;
        while let Some((words, after)) = rest.split_once('[') {
            reader.add_words(words);
            if let Some(after) = after.strip_prefix('[') {
                reader.add_words("[");
                rest = after;
                continue;
            }
            let (tag, after) = after
                .split_once(']')
                .ok_or("the markup has a `[` with no `]`; write `[[` for a bracket")?;
            reader.add_tag(tag).map_err(|problem| format!("in the markup `[{tag}]`: {problem}"))?;
            rest = after;
        }
        reader.add_words(rest);
        match reader.open.last() {
            Some((name, _)) => Err(format!("the markup lacks `[/{name}]` at its end").into()),
            None => Ok(reader.text),
        }
    }
}

#[derive(Default)]
struct Reader<'a> {
    text: Text,
    /// The names of the tags that are open, each with the look of what is inside it.
    open: Vec<(&'a str, Span)>,
}

impl<'a> Reader<'a> {
    fn look(&self) -> Span {
        self.open.last().map(|(_, look)| look.clone()).unwrap_or_default()
    }

    fn add_words(&mut self, words: &str) {
        if self.open.is_empty() && self.text.spans.is_empty() {
            self.text.string.push_str(words);
        } else if !words.is_empty() {
            self.text.spans.push(Span { string: words.into(), ..self.look() });
        }
    }

    fn add_tag(&mut self, tag: &'a str) -> Result<(), String> {
        if let Some(name) = tag.strip_prefix('/') {
            return match self.open.pop() {
                Some((open, _)) if open == name => Ok(()),
                Some((open, _)) => Err(format!("`[/{open}]` must come first")),
                None => Err("no tag is open".into()),
            };
        }
        let mut look = self.look();
        let (name, value) = tag.split_once('=').unwrap_or(("", ""));
        match name {
            "color" => {
                look.color = Some(read(value).map_err(|_| "write a colour such as `#ff8000`")?);
            }
            "font" => look.font = Some(read(value)?),
            "size" => look.size = Some(value.parse().map_err(|_| "write a number such as `32`")?),
            "icon" => {
                // An icon among coloured words keeps its own colours.
                self.text.spans.push(Span { icon: Some(read_icon(value)?), color: None, ..look });
                return Ok(());
            }
            _ => {
                return Err("the tags are `color=`, `font=`, `size=` and `icon=`; write `[[` for \
                            a bracket"
                    .into());
            }
        }
        self.open.push((name, look));
        Ok(())
    }
}

fn read_icon(value: &str) -> Result<Icon, String> {
    let Some((atlas, frame)) = value.split_once('#') else {
        return Ok(Icon { image: read(value)?, ..Icon::default() });
    };
    let frame = frame.parse::<usize>().map(FrameId::from).or_else(|_| read(frame))?;
    Ok(Icon { atlas: Some(read(atlas)?), frame, ..Icon::default() })
}

/// Reads a value as a level file would, and so with the same limits on names.
fn read<'a, T: Deserialize<'a>>(value: &str) -> Result<T, String> {
    T::deserialize(StrDeserializer::<Error>::new(value)).map_err(|error| error.to_string())
}
