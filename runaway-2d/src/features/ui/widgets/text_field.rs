//! A line of text that the player types.

use std::panic::Location;

use runaway::prelude::*;

use super::Editing;
use crate::assets::Assets;
use crate::features::text::{Align, Text};
use crate::features::ui::input::Signal;
use crate::features::ui::response::Started;
use crate::features::ui::tree::{Backing, Content, FieldText, Node, Part, Role, Sizing, Tree};
use crate::features::ui::{Response, Surface, Ui};

const USUAL_MOST_LETTERS: usize = 256;

impl Ui {
    /// Sets how many letters can be typed into the next text field, in place of 256.
    #[doc(alias = "max_length", alias = "char_limit")]
    pub fn max_letters(&mut self, count: usize) -> &mut Ui {
        self.builder.next.most_letters = Some(count);
        self
    }

    /// One line of text, with a caret, a selection and the clipboard. While it has the focus, the keys that
    /// type do not reach the game. Enter counts as [`clicked`](Response::clicked).
    ///
    /// A finger or a pad's South button opens a keyboard on the screen.
    #[track_caller]
    #[doc(alias = "text_edit", alias = "LineEdit", alias = "input")]
    pub fn text_field(&mut self, label: impl Into<Text>, text: &mut String) -> Response {
        self.add_text_field(Location::caller(), label.into(), text)
    }

    fn add_text_field(&mut self, site: &Location, label: Text, text: &mut String) -> Response {
        let Started { id, node, next, mut response, signals } = self.start_widget(
            site,
            label.whole_string(),
            Role::Field,
            Surface::NONE,
            self.row_sizing(),
        );
        let interaction = &mut self.interaction;
        let keyboard = interaction.keyboard.as_mut().filter(|keyboard| keyboard.field == id);
        let is_active = response.is_focused || keyboard.is_some();
        let own = interaction.editing.take_if(|editing| editing.field == id);
        let mut editing = own.unwrap_or_else(|| Editing::at_end(id, text, self.time));
        editing.fit(text);
        let before = (!signals.is_empty()).then(|| text.clone());
        for signal in signals {
            if let Signal::Edit(edit) = signal {
                let copied =
                    editing.apply(edit, text, next.most_letters.unwrap_or(USUAL_MOST_LETTERS));
                interaction.copied = copied.or(interaction.copied.take());
                editing.last_change = self.time;
            }
        }
        response.is_changed = before.is_some_and(|before| before != *text);
        if let Some(keyboard) = keyboard {
            keyboard.text.clone_from(text);
        }
        if is_active {
            interaction.editing = Some(editing);
        }

        self.open(node);
        let has_label = self.add_setting_label(label);
        let sizing = Sizing {
            padding: vec2(self.em(0.35), 0.0),
            height: Some(self.em(1.4)),
            ..self.control_sizing(has_label)
        };
        self.open(Node {
            sizing,
            part: Part::Grip,
            backing: Backing::Still(self.theme.well),
            ..Node::default()
        });
        // A line break from the game's own code would leave the box.
        let line = Text::new(text.replace(['\n', '\r'], " "));
        let text = self.themed(line, next.color.unwrap_or(self.theme.text)).align(Align::Left);
        self.add(Node {
            sizing: Sizing { spreads: true, height: Some(self.em(1.3)), ..Sizing::default() },
            content: Content::Field(Box::new(FieldText {
                text,
                shift: 0.0,
                caret: None,
                selection: Vec::new(),
            })),
            ..Node::default()
        });
        self.close();
        self.end_widget(response)
    }

    /// Finds the caret and the selection of the field that is being edited.
    pub(in crate::features::ui) fn lay_out_fields(&mut self, tree: &mut Tree, assets: &mut Assets) {
        let Some(editing) = &mut self.interaction.editing else { return };
        let Some(widget) = tree.find(editing.field) else { return };
        for part in tree.descendants(widget) {
            let Node { content: Content::Field(field), area, .. } = &mut tree.nodes[part] else {
                continue;
            };
            let layout = self.layouts.get(&field.text, assets);
            let caret = layout.caret(editing.caret);
            let end = layout.caret(usize::MAX).x.max(layout.size().x);
            editing.shift =
                editing.shift.min(end - area.w).max(caret.x - area.w).min(caret.x).max(0.0);
            field.shift = editing.shift;
            field.caret = Some(caret);
            field.selection = layout.selection(editing.selection());
        }
    }
}
