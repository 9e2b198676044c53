//! The widgets. Each takes its signals, changes the game's value, and adds its nodes.

mod buttons;
mod choices;
mod containers;
mod custom;
mod dialogue;
mod editing;
mod keyboard;
mod labels;
mod list;
mod rebind;
mod slider;
mod slot;
mod text_field;
mod tooltip;

pub use custom::Sense;
pub(super) use editing::{Edit, Editing};
pub(super) use keyboard::Keyboard;
use runaway::prelude::*;
pub use slider::SliderValue;

use super::Ui;
use super::tree::{Flow, Sizing};
use crate::features::text::{Align, Text};

impl Ui {
    /// The sizing of a button, or of a setting with its label on the left.
    fn row_sizing(&self) -> Sizing {
        Sizing {
            flow: Flow::Row,
            least: vec2(0.0, self.row_height()),
            padding: vec2(self.em(0.6), self.em(0.2)),
            gap: self.em(0.8),
            ..Sizing::default()
        }
    }

    /// Adds the label of a setting. It takes the row's spare room, unless it is empty.
    fn add_setting_label(&mut self, label: Text) -> bool {
        let has_label = !label.whole_string().is_empty();
        if has_label {
            self.add_text(
                label,
                self.theme.text,
                Align::Left,
                Sizing { spreads: true, ..Sizing::default() },
            );
        }
        has_label
    }

    /// The sizing of the right part of a setting. Without a label, that fills the row.
    fn control_sizing(&self, has_label: bool) -> Sizing {
        Sizing {
            flow: Flow::Row,
            least: vec2(if has_label { self.control_width() } else { self.em(3.0) }, 0.0),
            spreads: !has_label,
            ..Sizing::default()
        }
    }
}
