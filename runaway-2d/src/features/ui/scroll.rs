//! How far an area is scrolled.

use super::Ui;
use super::tree::Spot;
use crate::base::Rect;

/// A million rows are too long for `f32` to hold a fraction of a pixel.
#[derive(Clone, Copy, Default)]
pub(super) struct Scroll {
    pub offset: f64,
    /// The offset that it eases towards.
    pub target: f64,
    /// The greatest offset.
    pub range: f64,
    /// The height of what can be seen.
    pub window: f32,
    /// For a list, the distance from row to row, and the widest row so far.
    pub pitch: f32,
    pub widest: f32,
    /// Whether the rows may have got lower since `pitch` was measured.
    pub is_pitch_stale: bool,
    pub focused_row: Option<usize>,
    /// A row that is to take the focus, once it is built.
    pub wanted_row: Option<usize>,
}

impl Scroll {
    pub fn glide_by(&mut self, distance: f64) {
        self.target = (self.target + distance).clamp(0.0, self.range);
    }

    pub fn jump_to(&mut self, offset: f64) {
        self.target = offset.clamp(0.0, self.range);
        self.offset = self.target;
    }

    pub fn is_at_end(&self) -> bool {
        self.range - self.target < 0.5
    }

    /// How far it can still go down, or with a negative `sign` up.
    pub fn room(&self, sign: f32) -> f64 {
        if sign > 0.0 { self.range - self.target } else { self.target }
    }

    /// Glides until the stretch from `top` to `bottom` of its contents is in view.
    pub fn show(&mut self, top: f64, bottom: f64) {
        self.target = self.target.max(bottom - f64::from(self.window)).min(top).max(0.0);
    }

    pub fn ease(&mut self, share: f32) {
        let left = (self.target - self.offset) * f64::from(1.0 - share);
        self.offset = if left.abs() < 0.1 { self.target } else { self.target - left };
    }

    /// The thumb of a scroll bar that runs along this track.
    pub fn thumb(&self, track: Rect) -> Rect {
        let share = f64::from(self.window) / (f64::from(self.window) + self.range);
        let h = (track.h * share as f32).max(track.w * 4.0).min(track.h);
        Rect::new(track.x, track.y + (track.h - h) * (self.offset / self.range) as f32, track.w, h)
    }
}

impl Ui {
    pub(super) fn scroll_of(&mut self, spot: Spot) -> &mut Scroll {
        let id = self.node(spot).id.expect("what scrolls has an id");
        &mut self.memory.entry(id).or_default().scroll
    }

    /// The areas at or around a node that have more in them than they show, from the inside.
    pub(super) fn scrollers_around(&self, spot: Spot) -> Vec<Spot> {
        self.lineage(spot).filter(|&around| self.node(around).thumb.is_some()).collect()
    }

    /// Scrolls a node into view, with a little of its neighbours.
    pub(super) fn reveal(&mut self, spot: Spot) {
        let mut area = self.node(spot).area;
        for scroller in self.scrollers_around(spot).into_iter().filter(|&it| it != spot) {
            let window = self.node(scroller).area;
            let margin = self.row_height().min((window.h - area.h) / 2.0).max(0.0);
            let scroll = self.scroll_of(scroller);
            let top = scroll.offset + f64::from(area.y - window.y - margin);
            scroll.show(top, top + f64::from(area.h + margin * 2.0));
            scroll.glide_by(0.0);
            area.y -= (scroll.target - scroll.offset) as f32;
        }
    }
}
