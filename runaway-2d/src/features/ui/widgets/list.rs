//! A scrolling list that builds only the rows in view.

use std::ops::Range;
use std::panic::Location;

use crate::features::ui::Ui;
use crate::features::ui::identity::hash_of;
use crate::features::ui::scroll::Scroll;
use crate::features::ui::tree::{Node, Sizing};

/// How many rows are built on each side of the focus, so that it finds its neighbours.
const SPARE_ROWS: usize = 2;

impl Ui {
    /// Scrolls the next [`list`](Ui::list) until this row is in view.
    #[doc(alias = "scroll_to")]
    pub fn show_row(&mut self, row: impl Into<Option<usize>>) -> &mut Ui {
        self.builder.next.shown_row = row.into();
        self
    }

    /// A scrolling list of `count` rows, which are all as high as the highest. It calls `row` only with the
    /// indices of those in view, so its length costs nothing. Its height is that of a [`scroll`](Ui::scroll).
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// # use runaway::ui::*;
    /// #[update]
    /// fn levels(ui: &mut Ui) {
    ///     ui.panel(Anchor::CENTER, |ui| {
    ///         ui.list(10_000, |ui, index| {
    ///             if ui.button(format!("Level {}", index + 1)).clicked() {
    ///                 println!("{index}");
    ///             }
    ///         });
    ///     });
    /// }
    /// ```
    #[track_caller]
    #[doc(alias = "virtual", alias = "ItemList", alias = "show_rows")]
    pub fn list(&mut self, count: usize, mut row: impl FnMut(&mut Ui, usize)) {
        self.add_list(Location::caller(), count, &mut row);
    }

    fn add_list(&mut self, site: &Location, count: usize, row: &mut dyn FnMut(&mut Ui, usize)) {
        let shown_row = self.builder.next.shown_row.filter(|&row| row < count);
        let mut node = Node { rows: Some(count), ..self.scrolling_node(site) };
        let (least_pitch, view_height) = (self.em(0.5), self.metrics.view.y);
        let scroll =
            &mut self.memory.entry(node.id.expect("what scrolls has an id")).or_default().scroll;
        let mut wanted_row = scroll.wanted_row.take().filter(|&row| row < count);
        if scroll.pitch == 0.0 {
            node.first_row = shown_row;
            wanted_row = shown_row.filter(|_| self.interaction.focus.is_none());
        }
        if let Some(row) = wanted_row.or(shown_row) {
            let top = row as f64 * f64::from(scroll.pitch);
            scroll.show(top, top + f64::from(scroll.pitch - node.sizing.gap));
        }
        if node.sizing.width.is_none() {
            node.sizing.least.x = scroll.widest + node.sizing.bar_room;
        }
        let most_height = node.sizing.greatest_height.unwrap_or(view_height).min(view_height);
        let first = node.first_row.or((node.follows_end && scroll.is_at_end()).then_some(count));
        let in_view = rows_in_view(scroll, first, count, most_height, least_pitch);
        let near_focus = wanted_row.or(scroll.focused_row).map_or(0..0, |row| {
            row.saturating_sub(SPARE_ROWS)..row.saturating_add(SPARE_ROWS + 1).min(count)
        });
        let before = near_focus.start..near_focus.end.min(in_view.start);
        let after = near_focus.start.max(in_view.end)..near_focus.end;

        self.open(node);
        let outer_row = self.builder.list_row;
        for index in before.chain(in_view).chain(after) {
            self.interaction.focuses_next_widget |= Some(index) == wanted_row;
            let sizing = Sizing { gap: self.theme.gap, ..Sizing::default() };
            self.open(Node { row: Some(index), sizing, ..Node::default() });
            self.builder.list_row = hash_of((outer_row, index));
            row(self, index);
            self.close();
        }
        self.builder.list_row = outer_row;
        self.interaction.focuses_next_widget = false;
        self.close();
    }
}

/// They fill the list's greatest height wherever it is scrolled to, so that the list keeps its size.
/// Until rows have been measured, they are taken to be as low as any can be.
fn rows_in_view(
    scroll: &Scroll,
    first: Option<usize>,
    count: usize,
    height: f32,
    least_pitch: f32,
) -> Range<usize> {
    let pitch = f64::from(scroll.pitch.max(least_pitch).max(1.0));
    let length = (f64::from(height) / pitch).ceil() as usize + 2;
    let first = first.unwrap_or((scroll.offset / pitch) as usize).min(count.saturating_sub(length));
    first..first.saturating_add(length).min(count)
}
