//! Moves the focus as the player asks: by direction, in order, or a page at a time.

use runaway::prelude::*;

use super::Signal;
use crate::base::Rect;
use crate::features::ui::Ui;
use crate::features::ui::metrics::shared;
use crate::features::ui::theme::Cue;
use crate::features::ui::tree::{Role, Spot};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Leap {
    Page,
    End,
}

impl Ui {
    pub(super) fn move_focus_to(&mut self, spot: Spot) {
        let id = self.node(spot).id;
        if std::mem::replace(&mut self.interaction.focus, id) != id {
            self.cue(Cue::Focus);
        }
    }

    fn go_to(&mut self, spot: Spot) {
        self.move_focus_to(spot);
        self.reveal(spot);
    }

    /// It looks in the innermost scrolling area first, and shows all of that before it leaves.
    pub(super) fn navigate(&mut self, direction: Vec2) {
        let Some(from) = self.focused() else { return };
        let node = self.node(from);
        if let (Role::Adjustable, Some(id), 0.0) = (&node.role, node.id, direction.y) {
            return self.step(id, direction.x as i32);
        }
        let mut area = self.area_of(from);
        for scroller in self.scrollers_around(from) {
            let inside = self.shown[from.panel].descendants(scroller.node);
            let is_inside = |spot: &Spot| spot.panel == from.panel && inside.contains(&spot.node);
            let is_waiting = self.scroll_of(scroller).wanted_row.is_some();
            let next = self.nearest(from, area, direction, is_inside).filter(|_| !is_waiting);
            if let Some(next) = next {
                return self.go_to(next);
            }
            if direction.y != 0.0 && self.go_on_within(scroller, from, direction.y) {
                return;
            }
            area = nearest_part(self.area_of(scroller), area);
        }
        let in_panel = self.nearest(from, area, direction, |spot| spot.panel == from.panel);
        if let Some(next) = in_panel.or_else(|| self.nearest(from, area, direction, |_| true)) {
            self.go_to(next);
        }
    }

    /// Goes to a row that is not built yet, or scrolls on to what takes no focus.
    fn go_on_within(&mut self, scroller: Spot, from: Spot, sign: f32) -> bool {
        let step = f64::from(self.row_height() + self.theme.gap);
        if self.want_row(scroller, from, sign as isize) {
            return true;
        }
        let scroll = self.scroll_of(scroller);
        let room = scroll.room(sign);
        scroll.glide_by(f64::from(sign) * step);
        room > if scroller == from { 0.5 } else { step }
    }

    /// Asks a list to give the focus to the row this far from the one that has it, if that is another.
    fn want_row(&mut self, list: Spot, from: Spot, distance: isize) -> bool {
        let own = self.lineage(from).find(|&it| self.node(it).parent == Some(list.node));
        let (Some(rows), Some(row)) = (self.node(list).rows, own.and_then(|it| self.node(it).row))
        else {
            return false;
        };
        let built = self.shown[list.panel].descendants(list.node).map(|node| Spot { node, ..list });
        let built: Vec<usize> = built.filter_map(|it| self.node(it).row).collect();
        let scroll = self.scroll_of(list);
        let start = scroll.wanted_row.unwrap_or(row);
        let wanted = start.saturating_add_signed(distance).min(rows - 1);
        // The next row has nothing to focus, or it would have been found.
        let is_barren =
            distance.abs() == 1 && scroll.wanted_row.is_none() && built.contains(&wanted);
        if wanted != row && !is_barren {
            scroll.wanted_row = Some(wanted);
            self.cue(Cue::Focus);
        }
        wanted != row && !is_barren
    }

    fn nearest(
        &self,
        from: Spot,
        area: Rect,
        direction: Vec2,
        admits: impl Fn(&Spot) -> bool,
    ) -> Option<Spot> {
        let around = self.scrollers_around(from);
        // What is scrolled away in another area cannot be seen, so it is no neighbour.
        let can_be_seen = |&spot: &Spot| {
            let mut others =
                self.scrollers_around(spot).into_iter().filter(|it| !around.contains(it));
            others.all(|other| self.node(other).area.overlaps(&self.node(spot).area))
        };
        let candidates =
            self.focusables().filter(|&spot| spot != from).filter(admits).filter(can_be_seen);
        let scored = candidates.filter_map(|spot| {
            let is_selected_tab = matches!(self.node(spot).role, Role::Tab { is_selected: true });
            let other = self.area_of(spot);
            let bonus = if is_selected_tab && direction.y != 0.0 { area.w * 0.02 } else { 0.0 };
            Some((distance(area, other, direction)? - bonus, spot))
        });
        scored.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, spot)| spot)
    }

    /// Goes to the next widget in the order of the code, or with −1 to the one before.
    pub(super) fn focus_next(&mut self, step: isize) {
        let all: Vec<Spot> = self.focusables().collect();
        let focused = self.focused();
        if let Some(place) = all.iter().position(|&spot| Some(spot) == focused) {
            self.go_to(all[(place + all.len()).wrapping_add_signed(step) % all.len()]);
        }
    }

    /// Whether there is anything to scroll.
    pub(super) fn leap(&mut self, leap: Leap, sign: f32) -> bool {
        let Some(from) = self.focused() else { return false };
        let Some(&scroller) = self.scrollers_around(from).first() else { return false };
        let scroll = self.scroll_of(scroller);
        let length = if leap == Leap::Page { f64::from(scroll.window) * 0.9 } else { f64::MAX };
        let rows = (length / f64::from(scroll.pitch.max(1.0))).clamp(2.0, 1e15) as isize;
        if !self.want_row(scroller, from, rows * sign as isize) {
            self.scroll_of(scroller).glide_by(length * f64::from(sign));
            self.focus_within_window(scroller, from);
        }
        true
    }

    /// After a leap, the focus goes to the nearest widget that will be in view.
    fn focus_within_window(&mut self, scroller: Spot, from: Spot) {
        let scroll = *self.scroll_of(scroller);
        let moved = (scroll.target - scroll.offset) as f32;
        let inside = self.shown[from.panel].descendants(scroller.node);
        let miss = |&spot: &Spot| (self.node(spot).area.y - self.node(from).area.y - moved).abs();
        let candidates =
            self.focusables().filter(|it| it.panel == from.panel && inside.contains(&it.node));
        if let Some(next) = candidates.min_by(|a, b| miss(a).total_cmp(&miss(b))) {
            self.move_focus_to(next);
        }
    }

    /// Selects the tab after the selected one, in the panel that has the focus.
    pub(super) fn switch_tab(&mut self, step: isize) -> bool {
        let Some(focused) = self.focused() else { return false };
        let nodes = &self.shown[focused.panel].nodes;
        let is_selected = |role: &Role| matches!(role, Role::Tab { is_selected: true });
        let Some(selected) = nodes.iter().find(|node| is_selected(&node.role)) else {
            return false;
        };
        let tabs: Vec<_> = nodes.iter().filter(|node| node.parent == selected.parent).collect();
        let place = tabs.iter().position(|tab| is_selected(&tab.role)).unwrap_or(0);
        let next = tabs[(place + tabs.len()).wrapping_add_signed(step) % tabs.len()].id;
        if matches!(self.node(focused).role, Role::Tab { .. }) {
            self.interaction.focus = next;
        }
        self.signals.extend(next.map(|tab| (tab, Signal::Click)));
        self.cue(Cue::Step);
        true
    }
}

/// How far it is from one area to another that lies wholly in a direction. Straying from a row counts for
/// more than straying from a column, since the widgets of a column seldom line up.
fn distance(from: Rect, to: Rect, direction: Vec2) -> Option<f32> {
    let gaps = (to.min() - from.max()).max(from.min() - to.max());
    let (along, across) = if direction.x == 0.0 { (1, 0) } else { (0, 1) };
    let is_ahead = gaps[along] > -1.0 && (to.center() - from.center()).dot(direction) > 0.0;
    let stray = gaps[across].max(0.0) * if direction.x == 0.0 { 0.3 } else { 4.0 };
    is_ahead.then(|| gaps[along] + stray + (to.min() - from.min())[across].abs() * 0.01)
}

/// The part of `window` that `area` covers, or the nearest edge of it.
fn nearest_part(window: Rect, area: Rect) -> Rect {
    let part = shared(window, area);
    Rect::new(part.x, part.y.min(window.max().y), part.w, part.h)
}
