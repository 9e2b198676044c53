//! A line of speech that appears letter by letter.

use std::panic::Location;

use runaway::prelude::*;

use crate::base::Color;
use crate::features::text::{Align, Text};
use crate::features::ui::identity::hash_of;
use crate::features::ui::response::Started;
use crate::features::ui::theme::Cue;
use crate::features::ui::tree::{Backing, Content, Node, Role, Side, Sizing};
use crate::features::ui::{Response, Surface, Ui};

/// The theme's sound plays once for this many letters.
const LETTERS_A_SOUND: f32 = 3.0;

impl Ui {
    /// A line of speech under its speaker's name, typed at the theme's speed. A click while it is being
    /// typed shows the rest. Only a click after that counts as [`clicked`](Response::clicked), which is
    /// the time for the next line.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// # use runaway::ui::*;
    /// #[derive(Resource)]
    /// struct Talk(Vec<String>);
    ///
    /// #[update]
    /// fn talk(ui: &mut Ui, talk: &mut Talk) {
    ///     if let Some(line) = talk.0.first()
    ///         && ui.panel(Anchor::BOTTOM, |ui| ui.dialogue("Mole", line)).clicked()
    ///     {
    ///         talk.0.remove(0);
    ///     }
    /// }
    /// ```
    #[track_caller]
    #[doc(alias = "typewriter", alias = "speech")]
    pub fn dialogue(&mut self, speaker: &str, line: impl Into<Text>) -> Response {
        self.add_dialogue(Location::caller(), speaker, line.into())
    }

    fn add_dialogue(&mut self, site: &Location, speaker: &str, line: Text) -> Response {
        let width =
            self.em(26.0).min(self.metrics.view.x - 2.0 * (self.theme.margin + self.theme.padding));
        let sizing =
            Sizing { least: vec2(width, self.em(4.6)), gap: self.em(0.2), ..Sizing::default() };
        let Started { id, node, mut response, .. } =
            self.start_widget(site, (), Role::Button, Surface::NONE, sizing);

        let (key, count) = (hash_of((speaker, line.whole_string())), line.letter_count() as f32);
        let typed = &mut self.memory.entry(id).or_default().typed;
        let before = if typed.0 == key { typed.1 } else { 0.0 };
        let mut letters = (before + self.theme.letters_per_second * self.dt).min(count);
        if before < count && response.clicked() {
            letters = count;
            response.clicks = 0;
        }
        // The next line starts afresh, even if it says the same.
        *typed = if response.clicked() { (0, 0.0) } else { (key, letters) };
        if (letters / LETTERS_A_SOUND).ceil() > (before / LETTERS_A_SOUND).ceil() {
            self.cue(Cue::Letter);
        }

        self.open(Node { backing: Backing::Nothing, hides_focus: true, ..node });
        if !speaker.is_empty() {
            self.add_text(Text::new(speaker), self.theme.accent, Align::Left, Sizing::default());
        }
        let sizing = Sizing { spreads: true, ..Sizing::default() };
        self.add_text(
            line.reveal((letters + 1e-3) as usize),
            self.theme.text,
            Align::TopLeft,
            sizing,
        );
        let is_ready = letters >= count && response.is_focused;
        let color = if is_ready { self.theme.accent } else { Color::TRANSPARENT };
        let sizing =
            Sizing { least: Vec2::splat(self.em(0.6)), side: Some(Side::End), ..Sizing::default() };
        self.add(Node { sizing, content: Content::Arrow(Vec2::Y, color), ..Node::default() });
        self.end_widget(response)
    }
}
