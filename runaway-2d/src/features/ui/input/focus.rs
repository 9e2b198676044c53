//! Decides who has the focus when panels and widgets come and go.

use crate::base::{Rect, Set};
use crate::features::ui::Ui;
use crate::features::ui::identity::Id;
use crate::features::ui::tree::{Role, Spot, Tree};

/// What was around the focus in the last frame, in case its widget is gone now.
pub(super) struct LostFocus {
    panel_key: u64,
    /// From the panel's top left.
    area: Rect,
    widgets: Set<Id>,
}

impl Ui {
    pub(super) fn focused(&self) -> Option<Spot> {
        self.find(self.interaction.focus?)
    }

    /// An area that scrolls takes the focus itself if nothing in it does.
    pub(super) fn is_focusable(&self, spot: Spot) -> bool {
        let (tree, node) = (&self.shown[spot.panel], self.node(spot));
        let is_usable =
            |place: usize| tree.nodes[place].is_widget() && !tree.nodes[place].is_disabled;
        let holds_focusable = || {
            tree.descendants(spot.node).any(|it| is_usable(it) || tree.nodes[it].thumb.is_some())
        };
        tree.panel.takes_focus
            && (is_usable(spot.node) || (node.thumb.is_some() && !holds_focusable()))
    }

    pub(super) fn can_hold_focus(&self, spot: Spot) -> bool {
        let node = self.node(spot);
        self.reachable_panels().any(|panel| panel == spot.panel)
            && (self.is_focusable(spot) || (matches!(node.role, Role::Field) && !node.is_disabled))
    }

    fn focusables_in(&self, panel: usize) -> impl Iterator<Item = Spot> + '_ {
        let count =
            if self.shown[panel].panel.takes_focus { self.shown[panel].nodes.len() } else { 0 };
        (0..count).map(move |node| Spot { panel, node }).filter(|&spot| self.is_focusable(spot))
    }

    pub(super) fn focusables(&self) -> impl Iterator<Item = Spot> + '_ {
        self.reachable_panels().flat_map(|panel| self.focusables_in(panel))
    }

    /// A text field in a HUD has the focus only while the player types.
    pub(super) fn leave_pointer_only_field(&mut self) {
        if self.focused().is_some_and(|spot| !self.shown[spot.panel].panel.takes_focus) {
            self.interaction.focus = None;
        }
    }

    pub(in crate::features::ui) fn note_focus_before_change(&mut self) {
        self.interaction.lost_focus = self.focused().map(|spot| LostFocus {
            panel_key: self.shown[spot.panel].key,
            area: self.node(spot).area,
            widgets: self.focusables_in(spot.panel).filter_map(|it| self.node(it).id).collect(),
        });
    }

    pub(super) fn settle_focus(&mut self) {
        let usable = |ui: &Ui, id: Option<Id>| ui.find(id?).filter(|&spot| ui.can_hold_focus(spot));
        let asked = self.interaction.asked_focus.take();
        let kept = usable(self, self.interaction.focus);
        let is_free = kept.is_none() || self.interaction.lost_focus.is_none();
        let spot = usable(self, asked)
            .or_else(|| self.focus_of_new_panel(is_free))
            .or(kept)
            .or_else(|| self.focus_near_lost_one())
            .or_else(|| self.focus_of_latest_panel());
        self.interaction.focus = spot.and_then(|spot| self.node(spot).id);
        self.interaction.focuses_next_widget = false;

        for panel in 0..self.shown.len() {
            let has_focusable = self.focusables_in(panel).next().is_some();
            self.shown[panel].memory.had_focusable = has_focusable;
        }
        for memory in self.memory.values_mut() {
            memory.scroll.focused_row = None;
        }
        let (Some(spot), Some(id)) = (spot, self.interaction.focus) else { return };
        self.shown[spot.panel].memory.last_focus = Some((id, self.frames));
        for inner in self.lineage(spot).collect::<Vec<_>>() {
            if let (Some(row), Some(list)) = (self.node(inner).row, self.node(inner).parent) {
                self.scroll_of(Spot { node: list, ..spot }).focused_row = Some(row);
            }
        }
        if Some(spot) != kept {
            self.reveal(spot);
        }
    }

    /// A panel that opens takes the focus if a click opened it, or if nothing else has the focus.
    fn focus_of_new_panel(&self, is_free: bool) -> Option<Spot> {
        let follows_click =
            self.interaction.last_click_frame.is_some_and(|frame| self.frames - frame <= 2);
        let is_new = |tree: &Tree| !tree.memory.had_focusable;
        let mut new_panels = self.reachable_panels().filter(|&panel| is_new(&self.shown[panel]));
        new_panels
            .find_map(|panel| self.focusables_in(panel).next())
            .filter(|_| is_free || follows_click)
    }

    /// If its panel has turned to another page, that is the first widget. Otherwise it is the nearest.
    fn focus_near_lost_one(&self) -> Option<Spot> {
        let lost = self.interaction.lost_focus.as_ref()?;
        let panel =
            self.reachable_panels().find(|&panel| self.shown[panel].key == lost.panel_key)?;
        let is_old = |&spot: &Spot| self.node(spot).id.is_some_and(|id| lost.widgets.contains(&id));
        let (old, new): (Vec<Spot>, Vec<Spot>) = self.focusables_in(panel).partition(is_old);
        if old.len() + 2 <= lost.widgets.len() && !new.is_empty() {
            return Some(new[0]);
        }
        let distance = |&spot: &Spot| self.node(spot).area.min().distance_squared(lost.area.min());
        self.focusables_in(panel).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The focus goes back to where it last was.
    fn focus_of_latest_panel(&self) -> Option<Spot> {
        let remembered = self.reachable_panels().filter_map(|panel| {
            let (id, frame) = self.shown[panel].memory.last_focus?;
            let spot = Spot { panel, node: self.shown[panel].find(id)? };
            self.is_focusable(spot).then_some((frame, spot))
        });
        let latest = remembered.max_by_key(|&(frame, _)| frame).map(|(_, spot)| spot);
        latest.or_else(|| self.focusables().next())
    }
}
