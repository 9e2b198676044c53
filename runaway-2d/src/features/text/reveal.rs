//! Shows a text letter by letter.

use runaway::prelude::*;
use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use super::{Text, is_default};

/// How much of a [`Text`] shows. The whole text is laid out all along, so no word moves as it appears.
///
/// A letter is what a reader takes for one: a grapheme cluster of Unicode, or an icon. Spaces count.
#[derive(Clone, Copy, Default, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias = "visible_characters", alias = "maxVisibleCharacters")]
pub struct Reveal {
    /// How many letters show. The fraction is the progress towards the next.
    #[serde(skip_serializing_if = "is_default")]
    pub letters: f32,
    /// How many more show each second, on the clock of the list `animation`.
    #[serde(skip_serializing_if = "is_default")]
    pub speed: f32,
}

impl Text {
    /// Makes it appear letter by letter, at this many letters a second.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// let mut game = Game::new("Talk", 800, 600).headless(|_| {})?;
    /// let line = game.world_mut().spawn(Text::new("Who goes there?").typewriter(20.0));
    /// game.step(0.25)?;
    ///
    /// let text = game.world_mut().get_mut::<Text>(line).unwrap();
    /// assert_eq!((text.letters_shown(), text.is_typing()), (5, true));
    /// text.skip_typing();
    /// assert_eq!((text.letters_shown(), text.is_typing()), (15, false));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn typewriter(self, letters_per_second: f32) -> Text {
        Text { reveal: Some(Reveal { letters: 0.0, speed: letters_per_second }), ..self }
    }

    /// Shows only its first letters, until [`reveal`](Self::reveal) is changed.
    #[must_use]
    pub fn reveal(self, letters: usize) -> Text {
        Text { reveal: Some(Reveal { letters: letters as f32, speed: 0.0 }), ..self }
    }

    /// Whether some of its letters do not show yet.
    #[doc(alias = "is_finished")]
    pub fn is_typing(&self) -> bool {
        self.most_letters_shown() < self.letter_count()
    }

    /// Shows the rest of its letters at once.
    pub fn skip_typing(&mut self) {
        let count = self.letter_count();
        if let Some(reveal) = &mut self.reveal {
            reveal.letters = count as f32;
        }
    }

    /// Gives it other words, which a typewriter starts to type from the beginning. They are a string,
    /// or the string and spans of another text. All else stays as it is.
    pub fn retype(&mut self, words: impl Into<Text>) {
        Text { string: self.string, spans: self.spans, .. } = words.into();
        if let Some(reveal) = &mut self.reveal {
            reveal.letters = 0.0;
        }
    }

    /// How many letters it has, as a [`Reveal`] counts them.
    pub fn letter_count(&self) -> usize {
        self.pieces().map(|piece| piece.string.graphemes(true).count()).sum()
    }

    /// How many of its letters show.
    pub fn letters_shown(&self) -> usize {
        self.most_letters_shown().min(self.letter_count())
    }

    pub(super) fn most_letters_shown(&self) -> usize {
        // Steps of time that should add up to a whole letter may fall just short of it.
        self.reveal.map_or(usize::MAX, |reveal| (reveal.letters + 1e-3) as usize)
    }
}

/// It stops at the last letter, so that words that are added later are typed too.
///
/// It writes through a command, since taking `&mut Text` would have all texts count as perhaps
/// changed in every frame.
#[late_update(allow_unmatched)]
pub(crate) fn type_letters(entity: Entity, text: &Text, commands: &mut Commands, dt: f32) {
    let Some(reveal) = text.reveal.filter(|reveal| reveal.speed != 0.0 && dt != 0.0) else {
        return;
    };
    // `min` comes first, so a speed that is not a number shows all.
    let letters = (reveal.letters + reveal.speed * dt).min(text.letter_count() as f32).max(0.0);
    if letters != reveal.letters {
        commands.run(move |world: &mut World| {
            if let Some(text) = world.get_mut::<Text>(entity) {
                text.reveal = Some(Reveal { letters, ..reveal });
            }
        });
    }
}
