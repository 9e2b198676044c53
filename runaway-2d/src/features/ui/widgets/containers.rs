//! Rows, columns, grids and scrolling areas.

use std::panic::Location;

use crate::features::ui::Ui;
use crate::features::ui::tree::{Flow, Node, Sizing};

/// A grid has at most this many columns.
const MOST_COLUMNS: usize = 256;

impl Ui {
    /// Puts widgets side by side.
    #[track_caller]
    #[doc(alias = "horizontal", alias = "HBox")]
    pub fn row<T>(&mut self, contents: impl FnOnce(&mut Ui) -> T) -> T {
        self.container(Flow::Row, contents)
    }

    /// Puts widgets one under the other, all equally wide.
    #[track_caller]
    #[doc(alias = "vertical", alias = "VBox")]
    pub fn column<T>(&mut self, contents: impl FnOnce(&mut Ui) -> T) -> T {
        self.container(Flow::Column, contents)
    }

    /// Puts widgets in equal columns, from 1 to 256 of them, row by row.
    #[track_caller]
    #[doc(alias = "table")]
    pub fn grid<T>(&mut self, columns: usize, contents: impl FnOnce(&mut Ui) -> T) -> T {
        self.container(Flow::Grid(columns.clamp(1, MOST_COLUMNS) as u16), contents)
    }

    #[track_caller]
    fn container<T>(&mut self, flow: Flow, contents: impl FnOnce(&mut Ui) -> T) -> T {
        let mut next = self.take_next();
        let mut node =
            self.styled(&mut next, Sizing { flow, gap: self.theme.gap, ..Sizing::default() });
        // Only a tooltip, or the message that there is no panel, needs it to be known.
        if node.tooltip.is_some() || self.builder.open.is_empty() {
            node.id = Some(self.identify_at(Location::caller(), ()));
        }
        self.open(node);
        let result = contents(self);
        self.close();
        result
    }

    /// A column that scrolls when it is higher than its [`height`](Ui::height), or than half of the view.
    /// All of its widgets cost time, so for many use a [`list`](Ui::list).
    #[track_caller]
    #[doc(alias = "ScrollArea", alias = "ScrollContainer")]
    pub fn scroll<T>(&mut self, contents: impl FnOnce(&mut Ui) -> T) -> T {
        let node = self.scrolling_node(Location::caller());
        let sizing = Sizing { gap: node.sizing.gap, ..Sizing::default() };
        self.open(node);
        self.open(Node { sizing, ..Node::default() });
        let result = contents(self);
        self.close();
        self.close();
        result
    }

    pub(super) fn scrolling_node(&mut self, site: &Location) -> Node {
        let next = &mut self.builder.next;
        next.padding = None;
        let greatest_height =
            next.height.take().or((!next.grows).then_some(self.metrics.view.y / 2.0));
        let sizing = Sizing {
            greatest_height,
            gap: self.theme.gap,
            bar_room: self.bar_room(),
            ..Sizing::default()
        };
        Node { scrolls: true, ..self.plain_node(site, sizing) }
    }
}
