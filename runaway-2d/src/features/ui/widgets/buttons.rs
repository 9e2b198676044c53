//! Buttons and toggles.

use std::panic::Location;

use crate::features::text::{Align, Text};
use crate::features::ui::response::Started;
use crate::features::ui::tree::{Content, Node, Role, Sizing};
use crate::features::ui::{Response, Surface, Ui};

impl Ui {
    /// A button. Ask its response whether it was [`clicked`](Response::clicked).
    #[track_caller]
    pub fn button(&mut self, label: impl Into<Text>) -> Response {
        self.add_button(Location::caller(), label.into(), Role::Button)
    }

    pub(super) fn add_button(&mut self, site: &Location, label: Text, role: Role) -> Response {
        let sizing = Sizing { centers: true, ..self.row_sizing() };
        let Started { node, next, response, .. } =
            self.start_widget(site, label.whole_string(), role, self.theme.button, sizing);
        self.open(node);
        self.add_text(
            label,
            next.color.unwrap_or(self.theme.text),
            Align::Center,
            Sizing::default(),
        );
        self.end_widget(response)
    }

    /// A button with a row of anything on it, such as a picture and two labels.
    #[track_caller]
    #[doc(alias = "image_button")]
    pub fn clickable(&mut self, contents: impl FnOnce(&mut Ui)) -> Response {
        let sizing = Sizing { gap: self.theme.gap, ..self.row_sizing() };
        let Started { node, response, .. } =
            self.start_widget(Location::caller(), (), Role::Button, self.theme.button, sizing);
        self.open(node);
        contents(self);
        self.end_widget(response)
    }

    /// A switch that a click turns on or off.
    #[track_caller]
    #[doc(alias = "checkbox", alias = "switch")]
    pub fn toggle(&mut self, label: impl Into<Text>, is_on: &mut bool) -> Response {
        let label: Text = label.into();
        let Started { node, next, mut response, .. } = self.start_widget(
            Location::caller(),
            label.whole_string(),
            Role::Button,
            Surface::NONE,
            self.row_sizing(),
        );
        response.is_changed = response.clicks % 2 == 1;
        *is_on ^= response.is_changed;

        self.open(Node { level: Some(f32::from(*is_on)), ..node });
        self.add_setting_label(label);
        let height = Some(self.metrics.whole(self.em(1.1)));
        let sizing = Sizing { width: Some(self.em(2.0)), height, ..Sizing::default() };
        let content = Content::Switch(next.color.unwrap_or(self.theme.accent));
        self.add(Node { sizing, content, ..Node::default() });
        self.end_widget(response)
    }
}
