//! One of several: choosers and tabs.

use std::panic::Location;

use runaway::prelude::*;

use crate::features::text::{Align, Text};
use crate::features::ui::response::Started;
use crate::features::ui::tree::{Content, Flow, Node, Part, Role, Sizing};
use crate::features::ui::{Response, Surface, Ui};

impl Ui {
    /// One of several options, by its index. Left, Right, its arrows and a click go round them.
    #[track_caller]
    #[doc(alias = "combo_box", alias = "dropdown", alias = "OptionButton", alias = "select")]
    pub fn chooser(
        &mut self,
        label: impl Into<Text>,
        chosen: &mut usize,
        options: &[impl AsRef<str>],
    ) -> Response {
        let label: Text = label.into();
        let Started { node, mut response, .. } = self.start_widget(
            Location::caller(),
            label.whole_string(),
            Role::Adjustable,
            Surface::NONE,
            self.row_sizing(),
        );
        let steps = i64::from(response.steps) + i64::from(response.clicks);
        if steps != 0 && !options.is_empty() {
            let next =
                ((*chosen).min(options.len() - 1) as i64 + steps).rem_euclid(options.len() as i64);
            response.is_changed = std::mem::replace(chosen, next as usize) != next as usize;
        }

        self.open(node);
        let has_label = self.add_setting_label(label);
        self.open(Node { sizing: self.control_sizing(has_label), ..Node::default() });
        self.add_arrow(-1);
        let option = Text::new(options.get(*chosen).map_or("", AsRef::as_ref));
        self.add_text(
            option,
            self.theme.accent,
            Align::Center,
            Sizing { spreads: true, ..Sizing::default() },
        );
        self.add_arrow(1);
        self.close();
        self.end_widget(response)
    }

    fn add_arrow(&mut self, step: i32) {
        self.add(Node {
            sizing: Sizing {
                width: Some(self.em(1.3)),
                height: Some(self.em(1.4)),
                ..Sizing::default()
            },
            part: Part::Step(step),
            content: Content::Arrow(Vec2::X * step as f32, self.theme.dim_text),
            ..Node::default()
        });
    }

    /// A row of tabs, of which one is selected, by its index. A pad's shoulder buttons also go through
    /// them. What lies under the tabs is up to the caller.
    #[track_caller]
    pub fn tabs(&mut self, selected: &mut usize, names: &[impl AsRef<str>]) -> Response {
        let site = Location::caller();
        let sizing = Sizing { flow: Flow::Row, gap: self.theme.gap, ..Sizing::default() };
        let node = self.plain_node(site, sizing);
        self.open(node);
        let (before, mut response) = (*selected, Response::default());
        for (index, name) in names.iter().enumerate() {
            let is_selected = index == before;
            let color = if is_selected { self.theme.text } else { self.theme.dim_text };
            self.builder.next.spreads = true;
            self.color(color);
            let tab = self.add_button(site, Text::new(name.as_ref()), Role::Tab { is_selected });
            response.is_focused |= tab.is_focused;
            if tab.clicked() {
                *selected = index;
                response.clicks += 1;
            }
        }
        response.is_changed = *selected != before;
        self.end_widget(response)
    }
}
