//! Rows, columns, grids and scrolling areas.

use std::panic::Location;

use runaway::prelude::*;

use crate::features::ui::Ui;
use crate::features::ui::tree::{Flow, Node, Sizing};

/// A grid has at most this many columns.
const MOST_COLUMNS: usize = 256;

/// A scrolling area that grows has room for at least this many buttons.
const LEAST_ROWS: f32 = 3.0;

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

    /// Starts the next [`scroll`](Ui::scroll) or [`list`](Ui::list) at its end, and keeps it there as it
    /// gets longer, as a chat or a log needs. While the player has scrolled back, it stays where it is.
    #[doc(alias = "stick_to_bottom", alias = "auto_scroll")]
    pub fn follow_end(&mut self) -> &mut Ui {
        self.builder.next.follows_end = true;
        self
    }

    pub(super) fn scrolling_node(&mut self, site: &Location) -> Node {
        let fills_column = self.builder.next.grows && self.flow() == Flow::Column;
        let next = &mut self.builder.next;
        next.padding = None;
        let follows_end = next.follows_end;
        let greatest_height =
            next.height.take().or((!fills_column).then_some(self.metrics.view.y / 2.0));
        // Its column may have no room to spare.
        let least_height = if fills_column { self.row_height() * LEAST_ROWS } else { 0.0 };
        let sizing = Sizing {
            greatest_height,
            least: vec2(0.0, least_height.min(greatest_height.unwrap_or(f32::MAX))),
            gap: self.theme.gap,
            bar_room: self.bar_room(),
            ..Sizing::default()
        };
        Node { scrolls: true, follows_end, ..self.plain_node(site, sizing) }
    }
}
