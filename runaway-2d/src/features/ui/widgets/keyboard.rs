//! A keyboard on the screen, with which a finger or a pad types into a text field.

use super::Edit;
use crate::features::ui::identity::Id;
use crate::features::ui::input::Signal;
use crate::features::ui::tree::Depth;
use crate::features::ui::{Anchor, Panel, Ui};

/// The keys without Shift and with it, ten to a row.
const KEYS: [&str; 2] =
    ["1234567890qwertyuiopasdfghjkl'zxcvbnm,.-", "!@#+%=&*()QWERTYUIOPASDFGHJKL:ZXCVBNM/?_"];

pub(in crate::features::ui) struct Keyboard {
    pub field: Id,
    /// The field's text, which is shown again since the keyboard may cover it.
    pub text: String,
    is_shifted: bool,
}

impl Ui {
    pub(in crate::features::ui) fn open_keyboard(&mut self, field: Id) {
        self.interaction.keyboard =
            Some(Keyboard { field, text: String::new(), is_shifted: false });
    }

    /// Returns the signals that the field gets in the next frame.
    pub(in crate::features::ui) fn build_keyboard(&mut self) -> Vec<(Id, Signal)> {
        let Some(mut keyboard) = self.interaction.keyboard.take() else { return Vec::new() };
        let mut signals = Vec::new();
        let mut panel = Panel::at(Anchor::BOTTOM);
        panel.depth = Depth::Keyboard;
        let is_done = self.padding(self.em(0.5)).panel(panel, |ui| {
            ui.color(ui.theme.accent).label(format!("{}_", keyboard.text));
            ui.grid(10, |ui| {
                for (place, letter) in KEYS[usize::from(keyboard.is_shifted)].chars().enumerate() {
                    if ui
                        .keyed(place, |ui| {
                            ui.width(ui.em(2.1)).padding(0.0).button(letter.to_string())
                        })
                        .clicked()
                    {
                        signals.push(Signal::Edit(Edit::Type(letter)));
                    }
                }
            });
            ui.row(|ui| {
                keyboard.is_shifted ^= ui.grow().button("Shift").clicked();
                for (name, edit) in [("Space", Edit::Type(' ')), ("Erase", Edit::ERASE_LAST)] {
                    if ui.grow().button(name).clicked() {
                        signals.push(Signal::Edit(edit));
                    }
                }
                ui.grow().button("Done").clicked()
            })
        });
        let field = keyboard.field;
        if is_done {
            signals.push(Signal::Click);
        } else {
            self.interaction.keyboard = Some(keyboard);
        }
        signals.into_iter().map(|signal| (field, signal)).collect()
    }
}
